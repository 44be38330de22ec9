//! Why a layout is no puzzle.

use std::fmt;

use super::{Grid, Puzzle};

/// A cell, as a message names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The row, from 1.
    pub row: usize,
    /// The column, from 1.
    pub column: usize,
}

impl Grid {
    pub fn place(self, cell: usize) -> Place {
        let (row, column) = self.locate(cell);
        Place { row: row + 1, column: column + 1 }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.column)
    }
}

/// Why a layout is no puzzle. It displays as the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum PuzzleError {
    #[error("the rows are empty, or differ in length")]
    NoRectangle,
    #[error(
        "the board is {width}x{height}, and a side of this puzzle has at most {} cells",
        Puzzle::MAX_SIDE
    )]
    LongSide { width: usize, height: usize },
    #[error("the board has {cells} cells, and a puzzle of this kind has at most {most}, apart from walls{}",
        if *most == Puzzle::MAX_BLOCK_CELLS { " around it" } else { "" })]
    TooManyCells { cells: usize, most: usize },
    #[error("the board has no empty cell")]
    NoBlank,
    #[error("{0}: only a goal may have a ?")]
    AnyInStart(Place),
    #[error(
        "{0}: a label has no spaces, control characters or any of / , ; : and is none of . _ 0 # = ?"
    )]
    BadLabel(Place),
    #[error("{place}: piece {label} is in two parts, and the other is at {other}")]
    InTwoParts { label: String, place: Place, other: Place },
    #[error("{place}: car {label} is not straight")]
    BentCar { label: String, place: Place },
    #[error("{place}: car {label} has one cell, and so no direction; a wall is written #")]
    ShortCar { label: String, place: Place },
    #[error(
        "{place}: tile {label} is also at {other}, and identical tiles need one blank and a written goal"
    )]
    RepeatedTile { label: String, place: Place, other: Place },
    #[error("this puzzle needs a written goal, since {0}")]
    NeedsGoal(&'static str),
    #[error("the goal is {}x{}, and the board is {}x{}", goal.0, goal.1, board.0, board.1)]
    GoalSize { goal: (usize, usize), board: (usize, usize) },
    #[error("{place} of the goal: the board has {} wall there", if *board_has_wall { "a" } else { "no" })]
    GoalWall { place: Place, board_has_wall: bool },
    #[error("{place} of the goal: the board has no piece {label}")]
    UnknownInGoal { label: String, place: Place },
    #[error("{place} of the goal: piece {label} has another shape on the board")]
    GoalShape { label: String, place: Place },
    #[error("{place} of the goal: the board has fewer tiles {label}")]
    SurplusInGoal { label: String, place: Place },
    #[error(
        "the goal has {goal} empty cells, and the board has {board}; write ? for a cell that may hold anything"
    )]
    GoalBlanks { goal: usize, board: usize },
}
