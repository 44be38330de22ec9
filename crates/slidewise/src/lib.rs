//! Optimal and short solutions of sliding-tile puzzles of any size.

mod beam;
mod best;
mod budget;
mod lanes;
mod optimal;
mod platform;
mod puzzle;
mod short;
mod solver;
pub mod study;
mod tables;
#[cfg(test)]
mod testing;
mod text;
mod tools;

pub use budget::{Cancel, Event};
pub use puzzle::{
    Board, BoardError, Cell, Goal, GoalMismatch, IllegalMove, Metric, Move, Moves, Size, SizeError,
    Tile, Unsolvable,
};
pub use solver::{Distance, Error, Options, Resources, Solution, Solver};
pub use tables::{Cache, Damage, TableFile};
pub use text::*;
pub use tools::*;
