//! Puzzles and moves as text.

mod drawing;
mod layout;
mod moves;

pub use moves::MovesError;
pub(crate) use moves::Replay;
use slidewise::Move;

/// A direction as a word.
pub(crate) fn word(step: Move) -> &'static str {
    ["up", "down", "left", "right"][step as usize]
}
