//! A checked puzzle: its pieces, where they are, and where they must go. Cells are numbered row by
//! row, from 0. A piece's place is given by its *anchor*, which is the first of its cells.

mod build;
mod error;
mod goal;
mod moves;

use std::ops::Range;
use std::sync::Arc;

pub use error::{Place, PuzzleError};
pub(crate) use goal::Want;
pub use moves::{Metric, Slide, UnknownMetric};
use slidewise::{Move, PuzzleKind};

/// A position of a sliding puzzle, with its rules, its goal and its metric.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) rules: Arc<Rules>,
    metric: Metric,
    pub(crate) cells: Vec<Content>,
    /// The anchor of each piece.
    pub(crate) anchors: Vec<usize>,
}

/// All that moves leave unchanged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub kind: PuzzleKind,
    pub grid: Grid,
    pub shapes: Vec<Shape>,
    /// What the goal wants in each cell.
    pub goal: Vec<Want>,
    /// The goal's name, if it is `last` or `first`.
    pub goal_name: Option<&'static str>,
    pub has_one_blank: bool,
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Empty,
    Wall,
    Piece(u16),
}

/// A piece, apart from its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub label: String,
    /// The first piece with this label. Only identical tiles share one.
    pub label_id: u16,
    /// The piece's cells, less its anchor, in ascending order.
    pub offsets: Vec<usize>,
    /// The ways that it may slide.
    pub steps: &'static [Move],
}

/// The rectangle of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub width: usize,
    pub height: usize,
}

impl Grid {
    /// The row and the column of a cell.
    pub fn locate(self, cell: usize) -> (usize, usize) {
        (cell / self.width, cell % self.width)
    }

    /// The cell one step away, unless that is off the board.
    pub fn beside(self, cell: usize, step: Move) -> Option<usize> {
        match step {
            Move::Up => cell.checked_sub(self.width),
            Move::Down => Some(cell + self.width).filter(|&to| to < self.width * self.height),
            Move::Left => (!cell.is_multiple_of(self.width)).then(|| cell - 1),
            Move::Right => Some(cell + 1).filter(|to| !to.is_multiple_of(self.width)),
        }
    }

    /// The rows and the columns of the least rectangle that holds the cells.
    pub fn extent(self, cells: &[usize]) -> (Range<usize>, Range<usize>) {
        let (mut top, mut left, mut bottom, mut right) = (self.height, self.width, 0, 0);
        for &cell in cells {
            let (row, column) = self.locate(cell);
            (top, bottom) = (top.min(row), bottom.max(row + 1));
            (left, right) = (left.min(column), right.max(column + 1));
        }
        (top..bottom, left..right)
    }
}

/// A piece where it lies, for a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece<'a> {
    /// What the piece is called.
    pub label: &'a str,
    /// Its cells, in ascending order.
    pub cells: Vec<usize>,
    /// Whether the goal names it.
    pub has_home: bool,
    /// Whether it lies where the goal wants it.
    pub is_home: bool,
}

/// The gap in the frame through which the piece of a Klotski or a Rush Hour leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exit {
    /// The way out.
    pub side: Move,
    /// The cells that border on the gap.
    pub cells: Vec<usize>,
}

impl Puzzle {
    /// The most cells along a side.
    pub const MAX_SIDE: usize = 32;
    /// The most cells, apart from walls, of a puzzle of tiles.
    pub const MAX_TILE_CELLS: usize = 256;
    /// The most cells of a puzzle of blocks. Rows and columns of walls around it do not count.
    pub const MAX_BLOCK_CELLS: usize = 64;

    /// The rules.
    pub fn kind(&self) -> PuzzleKind {
        self.rules.kind
    }

    /// How moves are counted. By default tiles count each cell, and the others each piece.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The same puzzle, with its moves counted by `metric`.
    #[must_use]
    pub fn with_metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.rules.grid.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.rules.grid.height
    }

    /// Whether it has one blank and only single cells, so that a direction alone names a move.
    pub fn has_one_blank(&self) -> bool {
        self.rules.has_one_blank
    }

    /// Whether a cell is a wall.
    pub fn is_wall(&self, cell: usize) -> bool {
        self.cells.get(cell) == Some(&Content::Wall)
    }

    /// Whether the goal is reached.
    pub fn is_solved(&self) -> bool {
        (0..self.cells.len()).all(|cell| self.rules.goal[cell].admits(self.label_id_at(cell)))
    }

    /// The pieces, in the order by which a [`Slide`] names them. Moves do not change that order.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = Piece<'_>> {
        self.rules.shapes.iter().enumerate().map(|(piece, shape)| {
            let (cells, want) = (self.cells_of(piece), Want::Label(shape.label_id));
            let cells: Vec<usize> = cells.collect();
            Piece {
                label: &shape.label,
                has_home: self.rules.goal.contains(&want),
                is_home: cells.iter().all(|&cell| self.rules.goal[cell] == want),
                cells,
            }
        })
    }

    /// The exit of a Klotski or a Rush Hour, if the goal is one piece at the bottom or the right edge.
    pub fn exit(&self) -> Option<Exit> {
        let side = match self.kind() {
            PuzzleKind::Klotski => Move::Down,
            PuzzleKind::RushHour => Move::Right,
            _ => return None,
        };
        let goal = &self.rules.goal;
        let mut cells: Vec<usize> =
            (0..goal.len()).filter(|&cell| goal[cell] != Want::Any).collect();
        let is_one_piece = cells.iter().all(|&cell| goal[cell] == goal[cells[0]]);
        cells.retain(|&cell| {
            goal[cell] != Want::Empty && self.rules.grid.beside(cell, side).is_none()
        });
        (is_one_piece && !cells.is_empty()).then_some(Exit { side, cells })
    }

    pub(crate) fn cells_of(&self, piece: usize) -> impl Iterator<Item = usize> + use<'_> {
        let anchor = self.anchors[piece];
        self.rules.shapes[piece].offsets.iter().map(move |offset| anchor + offset)
    }

    /// The cells that are no walls.
    pub(crate) fn open_cells(&self) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| !self.is_wall(cell)).collect()
    }

    pub(crate) fn blanks(&self) -> impl Iterator<Item = usize> + use<'_> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell] == Content::Empty)
    }

    pub(crate) fn piece_at(&self, cell: usize) -> Option<u16> {
        match self.cells[cell] {
            Content::Piece(piece) => Some(piece),
            Content::Empty | Content::Wall => None,
        }
    }

    pub(crate) fn label_id_at(&self, cell: usize) -> Option<u16> {
        self.piece_at(cell).map(|piece| self.rules.shapes[usize::from(piece)].label_id)
    }

    pub(crate) fn label(&self, piece: u16) -> &str {
        &self.rules.shapes[usize::from(piece)].label
    }

    /// Whether every piece is one cell that may slide in any direction.
    pub(crate) fn has_only_tiles(&self) -> bool {
        self.rules.shapes.iter().all(|shape| shape.offsets.len() == 1)
    }

    /// The same puzzle with its pieces at other anchors, where they must not overlap.
    pub(crate) fn rearranged(&self, anchors: Vec<usize>) -> Self {
        let bare = |&cell: &Content| if cell == Content::Wall { cell } else { Content::Empty };
        let cells = self.cells.iter().map(bare).collect();
        let mut puzzle = Self { rules: self.rules.clone(), metric: self.metric, cells, anchors };
        for piece in 0..puzzle.anchors.len() as u16 {
            puzzle.fill(piece, Content::Piece(piece));
        }
        puzzle
    }

    /// Writes `content` to the cells of a piece.
    fn fill(&mut self, piece: u16, content: Content) {
        let piece = usize::from(piece);
        for offset in &self.rules.shapes[piece].offsets {
            self.cells[self.anchors[piece] + offset] = content;
        }
    }
}
