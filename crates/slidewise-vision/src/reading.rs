//! What was read from an image, and how far it can be trusted.

use std::fmt::{self, Display, Formatter};

use crate::geometry::{Homography, Point, encloses, point, rectangle};

/// The most cells along a side of a board.
pub const MAX_SIDE: usize = 10;

/// A board as an image shows it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The tiles in reading order, with 0 for the blank. A piece of a picture has the number of its
    /// home cell, from 1. Pieces that look alike all have the lowest of their numbers.
    pub tiles: Vec<u16>,
    /// The same tiles when the puzzle is solved. For numbers, it is taken to be 1, 2, ..., blank.
    pub goal: Vec<u16>,
    /// The slot that a toy has outside its rectangle. [`tiles`](Self::tiles) and
    /// [`goal`](Self::goal) show the rectangle while that slot holds its piece.
    pub spare: Option<SpareSlot>,
    /// How the tiles were told apart.
    pub method: Method,
    /// Why the reading is not safe to act on. It is empty if the reading is sure.
    pub doubts: Vec<Doubt>,
    /// The cells that may be wrong, as indices into `tiles`.
    pub doubtful: Vec<usize>,
    /// The board's corners in pixels, as `[x, y]`, clockwise from its top left.
    pub corners: [[f32; 2]; 4],
}

/// A cell beside a corner of the rectangle, which only that corner's piece can enter. It is empty
/// when the toy is solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpareSlot {
    /// Its row, where -1 is above the rectangle.
    pub row: isize,
    /// Its column, where -1 is left of the rectangle.
    pub column: isize,
    /// Whether the piece is in its corner, and the rectangle full.
    pub is_empty: bool,
}

/// How tiles were told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// By the numbers on them.
    Numbers,
    /// By the letters on them, where A is tile 1.
    Letters,
    /// By matching them to the finished picture.
    Picture,
    /// By fitting their edges together.
    Edges,
}

/// A reason not to trust a reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// Some cells could hold other tiles.
    Cells,
    /// The board may have other rows or columns than those that were read.
    Extent,
    /// The image shows another board too.
    SeveralBoards,
    /// The board cannot be solved, and a near miss would explain that.
    Unsolvable,
    /// The pieces were fitted together with no finished picture to check them against.
    Unconfirmed,
}

impl Display for Doubt {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cells => "some cells are unclear",
            Self::Extent => "it is unclear where the board ends",
            Self::SeveralBoards => "the image shows more than one board",
            Self::Unsolvable => "the board cannot be solved as it was read",
            Self::Unconfirmed => "the pieces were fitted together without the finished picture",
        })
    }
}

impl Reading {
    /// A reading with no doubts yet. `grid` takes columns and rows to pixels.
    pub(crate) fn new(
        width: usize,
        tiles: Vec<u16>,
        goal: Vec<u16>,
        method: Method,
        grid: &Homography,
    ) -> Self {
        let height = tiles.len() / width;
        let corners = rectangle(0.0, 0.0, width as f32, height as f32);
        let corners = corners.map(|corner| grid.apply(corner)).map(|at| [at.x, at.y]);
        Self {
            width,
            height,
            tiles,
            goal,
            spare: None,
            method,
            doubts: Vec::new(),
            doubtful: Vec::new(),
            corners,
        }
    }

    /// Whether the reading is safe to act on.
    pub fn is_sure(&self) -> bool {
        self.doubts.is_empty()
    }

    /// The board as slidewise reads and writes it, such as `1 0 3/4 2 5/7 8 6`. A spare slot
    /// stands in a line of walls: `0 # #/1 2 3/4 5 6`.
    pub fn board_text(&self) -> String {
        self.text(&self.tiles, self.spare.is_some_and(|slot| slot.is_empty))
    }

    /// The goal as slidewise reads it: `last` for 1, 2, ..., blank, and otherwise a board.
    pub fn goal_text(&self) -> String {
        if self.spare.is_none() && self.goal == blank_last(self.goal.len()) {
            "last".to_owned()
        } else {
            self.text(&self.goal, true)
        }
    }

    fn text(&self, tiles: &[u16], is_slot_empty: bool) -> String {
        let (mut rows, mut columns) = (0..self.height as isize, 0..self.width as isize);
        if let Some(SpareSlot { row, column, .. }) = self.spare {
            rows = row.min(0)..rows.end.max(row + 1);
            columns = column.min(0)..columns.end.max(column + 1);
        }
        let corner_piece = self.goal.iter().position(|&tile| tile == 0).unwrap_or(0) + 1;
        let cell = |row: isize, column: isize| {
            let is_slot = self.spare.is_some_and(|slot| (slot.row, slot.column) == (row, column));
            let is_within = (0..self.height as isize).contains(&row)
                && (0..self.width as isize).contains(&column);
            match is_within.then(|| tiles[row as usize * self.width + column as usize]) {
                Some(0) if self.spare.is_some() && is_slot_empty => corner_piece.to_string(),
                Some(tile) => tile.to_string(),
                None if is_slot && is_slot_empty => "0".to_owned(),
                None if is_slot => corner_piece.to_string(),
                None => "#".to_owned(),
            }
        };
        let line = |row| columns.clone().map(|column| cell(row, column)).collect::<Vec<_>>();
        rows.map(|row| line(row).join(" ")).collect::<Vec<_>>().join("/")
    }

    pub(crate) fn centre(&self) -> Point {
        (self.outline()[0] + self.outline()[2]) * 0.5
    }

    /// Whether either board covers the middle of the other.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        encloses(&self.outline(), other.centre()) || encloses(&other.outline(), self.centre())
    }

    pub(crate) fn outline(&self) -> [Point; 4] {
        self.corners.map(|[x, y]| point(x, y))
    }

    /// Doubts the cells whose `margins` are too small.
    pub(crate) fn doubt_cells(&mut self, margins: &[f32], enough: SureMargins) {
        let below = |least| (0..margins.len()).filter(|&cell| margins[cell] < least).collect();
        self.doubtful = below(enough.solvable);
        if !self.doubtful.is_empty() {
            self.doubts.push(Doubt::Cells);
        } else if !self.is_solvable() {
            self.doubtful = below(enough.unsolvable);
            self.doubts.extend(self.doubtful.first().map(|_| Doubt::Unsolvable));
        }
    }

    /// Whether parity lets the tiles reach the goal. Identical tiles can absorb it.
    pub(crate) fn is_solvable(&self) -> bool {
        let place =
            |tiles: &[u16], tile| tiles.iter().position(|&other| other == tile).unwrap_or(0);
        let homes: Vec<usize> = self.tiles.iter().map(|&tile| place(&self.goal, tile)).collect();
        let pairs = || (0..homes.len()).flat_map(|a| (0..a).map(move |b| (b, a)));
        let inversions = pairs().filter(|&(a, b)| homes[a] > homes[b]).count();
        let colour = |cell: usize| cell / self.width + cell % self.width;
        let blank_moves = colour(place(&self.tiles, 0)) + colour(place(&self.goal, 0));
        (inversions + blank_moves).is_multiple_of(2) || pairs().any(|(a, b)| homes[a] == homes[b])
    }
}

/// The margin that each cell of a sure reading needs. Most boards can be solved, and the commonest
/// misreading, a swap of two tiles, makes one unsolvable. So parity checks a solvable reading, and
/// speaks against an unsolvable one.
#[derive(Clone, Copy)]
pub(crate) struct SureMargins {
    pub solvable: f32,
    pub unsolvable: f32,
}

/// A reading, and the natural logarithm of how much likelier its cells are as that board than as
/// clutter. For pictures that is a rough figure, scaled to compare with that for numbers.
#[derive(Clone)]
pub(crate) struct Weighed {
    pub reading: Reading,
    pub evidence: f32,
}

/// The goal 1, 2, ..., blank.
pub(crate) fn blank_last(cells: usize) -> Vec<u16> {
    (1..cells as u16).chain([0]).collect()
}
