//! What the classes `Board`, `Layout` and `Solution` hold. Their methods take one another as
//! arguments, so those are in the modules `board`, `layout` and `solution`, above `input`.

use pyo3::prelude::*;
use slidewise::{Board, Notation};
use slidewise_blocks::Puzzle;

use crate::play::{AnyPuzzle, Play};

/// An arrangement of tiles, with 0 for the blank. It is always valid, and never changes.
///
/// `board` is text in any form that the command line reads, nested or flat lists, or an array.
/// `size` (width first) and `blank` are needed only where that is ambiguous.
#[pyclass(name = "Board", module = "slidewise", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyBoard(pub Board);

/// A position of a puzzle with walls, several blanks or blocks, with its rules and its goal. It is
/// always valid, and never changes.
///
/// `board` is text or nested lists. The keywords are as for `Solver`.
#[pyclass(name = "Layout", module = "slidewise", frozen)]
pub struct PyLayout(pub Puzzle);

/// Moves that take a board to its goal, with a proven bound on how few could.
///
/// Solutions that differ only in `nodes`, `seconds` and `iterations` are equal. A notebook plays the moves.
#[pyclass(name = "Solution", module = "slidewise", frozen)]
pub struct PySolution {
    pub play: Play,
    pub notation: Notation,
    /// No solution is shorter than this.
    #[pyo3(get)]
    pub lower_bound: usize,
    /// The number of boards that the search expanded.
    #[pyo3(get)]
    pub nodes: u64,
    /// The time spent on this board.
    #[pyo3(get)]
    pub seconds: f64,
    /// The iterations of its proof as JSON, unless it has none.
    pub iterations: Option<String>,
}

/// A `Board` or a `Layout`.
#[derive(IntoPyObject)]
pub enum PyPuzzle {
    Board(PyBoard),
    Layout(PyLayout),
}

impl From<AnyPuzzle> for PyPuzzle {
    fn from(puzzle: AnyPuzzle) -> Self {
        match puzzle {
            AnyPuzzle::Board(board) => Self::Board(PyBoard(board)),
            AnyPuzzle::Layout(puzzle) => Self::Layout(PyLayout(puzzle)),
        }
    }
}
