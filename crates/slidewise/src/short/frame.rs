//! A rectangle of the board, seen from one of its corners, so that code written for the top row
//! serves every side.

use crate::puzzle::{Move, Size};

/// A place in a frame: `x` along the top row, and `y` away from it.
pub(super) type Point = (i32, i32);

/// The steps of the blank within a frame, in the order of the [`Move`]s that make them in an
/// upright one.
pub(super) const STEPS: [Point; 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];

/// A rectangle of cells, possibly flipped or transposed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub width: i32,
    pub height: i32,
    /// The cell at `(0, 0)`.
    origin: i32,
    /// For each of [`STEPS`], what it adds to a cell, and the move that it is on the board.
    steps: [(i32, Move); 4],
    board: Size,
}

impl Frame {
    /// The whole board, upright.
    pub fn whole(board: Size) -> Self {
        let (width, height) = (board.width() as i32, board.height() as i32);
        let steps = [(width, Move::Up), (-width, Move::Down), (1, Move::Left), (-1, Move::Right)];
        Self { width, height, origin: 0, steps, board }
    }

    pub fn cell(&self, (x, y): Point) -> usize {
        (self.origin + x * self.steps[2].0 + y * self.steps[0].0) as usize
    }

    /// Where a cell of the board is, which may be outside the frame.
    pub fn point(&self, cell: usize) -> Point {
        let (row, column) = self.board.row_column(cell);
        let (top, left) = self.board.row_column(self.origin as usize);
        let (down, right) = (row as i32 - top as i32, column as i32 - left as i32);
        let along = |step: usize| [down, -down, right, -right][self.steps[step].1 as usize];
        (along(2), along(0))
    }

    /// What one of [`STEPS`] adds to a cell, and the move that it is on the board.
    pub fn step(&self, step: usize) -> (i32, Move) {
        self.steps[step]
    }

    pub fn contains(&self, (x, y): Point) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    /// The rectangle of this frame that starts at `corner`.
    pub fn part(self, corner: Point, width: i32, height: i32) -> Self {
        Self { width, height, origin: self.cell(corner) as i32, ..self }
    }

    pub fn transposed(self) -> Self {
        let [down, up, right, left] = self.steps;
        Self { width: self.height, height: self.width, steps: [right, left, down, up], ..self }
    }

    pub fn upside_down(self) -> Self {
        let [down, up, right, left] = self.steps;
        let origin = self.cell((0, self.height - 1)) as i32;
        Self { origin, steps: [up, down, right, left], ..self }
    }

    pub fn mirrored(self) -> Self {
        self.transposed().upside_down().transposed()
    }

    /// The same cells, turned so that the top row is the next to solve: a short side, and the one
    /// farther from the blank's home. It starts at the end that is nearer to the blank.
    pub fn facing_next_row(self, blank: usize, blank_home: usize) -> Self {
        let tall = if self.width > self.height { self.transposed() } else { self };
        let away =
            if tall.point(blank_home).1 * 2 < tall.height { tall.upside_down() } else { tall };
        if away.point(blank).0 * 2 >= away.width { away.mirrored() } else { away }
    }

    pub fn without_top_row(self) -> Self {
        self.part((0, 1), self.width, self.height - 1)
    }
}
