//! A rectangle of the board, seen from one of its corners, so that code written for the top row
//! serves every side.

use crate::puzzle::{Move, Side, Size};

/// A place in a frame: `x` along the top row, and `y` away from it.
pub(crate) type FramePoint = (i32, i32);

/// The steps of the blank within a frame. Bit 0 of an index reverses a step, and bit 1 turns it.
pub(crate) const STEPS: [FramePoint; 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];
pub(crate) const DOWN: usize = 0;
pub(crate) const UP: usize = 1;
pub(crate) const RIGHT: usize = 2;
pub(crate) const LEFT: usize = 3;

/// A rectangle of cells, possibly flipped or transposed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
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

    pub fn cell(&self, (x, y): FramePoint) -> usize {
        (self.origin + x * self.steps[2].0 + y * self.steps[0].0) as usize
    }

    /// Where a cell of the board is, which may be outside the frame.
    pub fn point(&self, cell: usize) -> FramePoint {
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

    pub fn contains(&self, (x, y): FramePoint) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    /// The rectangle of this frame that starts at `corner`.
    pub fn part(self, corner: FramePoint, width: i32, height: i32) -> Self {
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

    pub fn cells(&self) -> usize {
        (self.width * self.height) as usize
    }

    /// The points in reading order.
    pub fn points(&self) -> impl Iterator<Item = FramePoint> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    /// The point of the frame that is nearest to `(x, y)`.
    pub fn nearest(&self, (x, y): FramePoint) -> FramePoint {
        (x.clamp(0, self.width - 1), y.clamp(0, self.height - 1))
    }

    /// The part of at most this size that starts as near to `(x, y)` as it can.
    pub fn window(self, (x, y): FramePoint, width: i32, height: i32) -> Self {
        let (width, height) = (width.min(self.width), height.min(self.height));
        self.part((x.clamp(0, self.width - width), y.clamp(0, self.height - height)), width, height)
    }

    /// The smallest part that holds `points` and `margin` cells around them.
    pub fn around(self, points: impl IntoIterator<Item = FramePoint>, margin: i32) -> Self {
        let (mut low, mut high) = ((self.width, self.height), (0, 0));
        for (x, y) in points {
            (low, high) = ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)));
        }
        let low = self.nearest((low.0 - margin, low.1 - margin));
        let high = self.nearest((high.0 + margin, high.1 + margin));
        self.part(low, high.0 - low.0 + 1, high.1 - low.1 + 1)
    }

    /// The same cells, flipped so that `cell` is in the top left quarter.
    pub fn starting_near(self, cell: usize) -> Self {
        let (x, y) = self.point(cell);
        let frame = if x * 2 >= self.width { self.mirrored() } else { self };
        if y * 2 >= self.height { frame.upside_down() } else { frame }
    }

    /// The order in which to solve a frame of at least 2x2, one side at a time. Each item is the
    /// unsolved rectangle, turned so that its top row is the side to solve next. The last is the
    /// 2x2 square with the blank's home. On 3x3, the items are 3x3, 2x3 and 2x2.
    ///
    /// The next side is always a short one. Unless the blank's home is in the way, it starts at the
    /// end where the side before it was finished.
    pub fn peel(self, blank_home: usize) -> Vec<Self> {
        let is_clear = |frame: &Self| frame.point(blank_home).1 > 0;
        let (mut frames, mut rest) = (Vec::new(), self.starting_near(blank_home).upside_down());
        while rest.cells() > 4 {
            let turn = rest.width > rest.height || rest.width == rest.height && !is_clear(&rest);
            let tall = if turn { rest.transposed() } else { rest };
            let next = if is_clear(&tall) { tall } else { tall.upside_down() };
            frames.push(next);
            rest = next.part((0, 1), next.width, next.height - 1).mirrored();
        }
        frames.push(rest);
        frames
    }

    /// A [`peel`](Self::peel) that takes the given sides off an upright frame, in their order.
    pub fn peel_sides(mut self, sides: impl IntoIterator<Item = Side>) -> Vec<Self> {
        let mut frames = Vec::new();
        for side in sides {
            let Self { width, height, .. } = self;
            let (turned, rest) = match side {
                Side::Top => (self, self.part((0, 1), width, height - 1)),
                Side::Bottom => (self.upside_down(), self.part((0, 0), width, height - 1)),
                Side::Left => (self.transposed(), self.part((1, 0), width - 1, height)),
                Side::Right => {
                    (self.transposed().upside_down(), self.part((0, 0), width - 1, height))
                }
            };
            frames.push(turned);
            self = rest;
        }
        frames.push(self);
        frames
    }
}

/// The number of steps between two points.
pub(crate) fn distance(from: FramePoint, to: FramePoint) -> i32 {
    (from.0 - to.0).abs() + (from.1 - to.1).abs()
}

/// The steps from one point to the row of another, and then along it.
pub(crate) fn route(from: FramePoint, to: FramePoint) -> impl Iterator<Item = u8> {
    let leg = |by: i32, forward: usize| {
        std::iter::repeat_n(forward as u8 ^ u8::from(by < 0), by.unsigned_abs() as usize)
    };
    leg(to.1 - from.1, DOWN).chain(leg(to.0 - from.0, RIGHT))
}
