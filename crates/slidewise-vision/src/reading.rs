//! What was read from an image, and how far it can be trusted.

use std::fmt::{self, Display, Formatter};
use std::ops::Range;

use crate::SpareSlot;
use crate::assignment::Margin;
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
        self.text(&self.tiles, self.is_slot_empty())
    }

    /// The goal as slidewise reads it: `last` for 1, 2, ..., blank, and otherwise a board.
    pub fn goal_text(&self) -> String {
        if self.spare.is_none() && self.goal == blank_last(self.goal.len()) {
            "last".to_owned()
        } else {
            self.text(&self.goal, true)
        }
    }

    /// The columns and the rows of the rectangle and of a spare slot.
    pub(crate) fn bounds(&self) -> [Range<isize>; 2] {
        let (column, row) = self.spare.map_or((0, 0), |slot| (slot.column, slot.row));
        [(column, self.width), (row, self.height)]
            .map(|(slot, count)| slot.min(0)..(slot + 1).max(count as isize))
    }

    fn text(&self, tiles: &[u16], is_slot_empty: bool) -> String {
        let [columns, rows] = self.bounds();
        let cells = self.open_cells(tiles, is_slot_empty);
        let cell = |place| {
            let found = cells.iter().find(|(other, _)| *other == place);
            found.map_or("#".to_owned(), |(_, tile)| tile.to_string())
        };
        let line = |row| columns.clone().map(|column| cell((column, row))).collect::<Vec<_>>();
        rows.map(|row| line(row).join(" ")).collect::<Vec<_>>().join("/")
    }

    /// The column and the row of each cell with its tile, given the rectangle's `tiles`. A spare
    /// slot comes last.
    pub(crate) fn open_cells(
        &self,
        tiles: &[u16],
        is_slot_empty: bool,
    ) -> Vec<((isize, isize), u16)> {
        let place = |cell: usize| ((cell % self.width) as isize, (cell / self.width) as isize);
        let mut cells: Vec<_> = (0..).map(place).zip(tiles.iter().copied()).collect();
        if let Some(SpareSlot { row, column, .. }) = self.spare {
            let blank = |tiles: &[u16]| tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
            let mut in_slot = blank(&self.goal) as u16 + 1;
            if is_slot_empty {
                std::mem::swap(&mut in_slot, &mut cells[blank(tiles)].1);
            }
            cells.push(((column, row), in_slot));
        }
        cells
    }

    pub(crate) fn is_slot_empty(&self) -> bool {
        self.spare.is_some_and(|slot| slot.is_empty)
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
    pub(crate) fn doubt_cells(&mut self, margins: &[Margin], enough: SureMargins) {
        let below = |other_parity: f32| {
            let is_low = |margin: Margin| {
                margin.same_parity < enough.same_parity || margin.other_parity < other_parity
            };
            (0..margins.len()).filter(|&cell| is_low(margins[cell])).collect()
        };
        self.doubtful = below(enough.over_unsolvable);
        if !self.doubtful.is_empty() {
            self.doubts.push(Doubt::Cells);
        } else if !self.is_solvable() {
            self.doubtful = below(enough.over_solvable);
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

/// The margins that each cell of a sure reading needs. Most boards can be solved, and the commonest
/// misreading, a swap of two tiles, makes one unsolvable. So parity checks a solvable reading, and
/// speaks against an unsolvable one.
#[derive(Clone, Copy)]
pub(crate) struct SureMargins {
    /// Over boards that can be solved just if the reading can.
    pub same_parity: f32,
    /// That of a solvable reading over unsolvable boards.
    pub over_unsolvable: f32,
    /// That of an unsolvable reading over solvable boards.
    pub over_solvable: f32,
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
