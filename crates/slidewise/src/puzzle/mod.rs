//! The puzzle itself: sizes, boards, goals, moves and solvability. It relies on no other module.

mod board;
mod completion;
mod goal;
mod instance;
mod labels;
mod layout;
mod moves;
mod neighbours;
mod orientation;
mod position;
mod problem;
mod size;
mod solvability;
mod staging;
mod target;
#[cfg(test)]
mod tests;

pub use board::{Board, BoardError, IllegalMove, Tile};
pub use goal::{Goal, GoalMismatch};
pub(crate) use instance::{Instance, TargetPosition};
pub use layout::{Layout, LayoutGoal, LayoutPuzzle, PuzzleKind, Square};
pub use moves::{Metric, Move, Moves};
pub(crate) use orientation::Reduction;
pub(crate) use position::Position;
pub(crate) use problem::{Problem, SearchState};
pub use size::{Cell, Size, SizeError};
pub use solvability::Unsolvable;
pub(crate) use staging::{Side, StageList};
pub use staging::{Stage, Staging};
pub(crate) use target::Group;
pub use target::Target;
