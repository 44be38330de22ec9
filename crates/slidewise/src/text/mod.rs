//! Boards, moves and settings as text: the one reader, and the writers. It relies on `puzzle` alone.

mod names;
mod notation;
mod write;

pub use names::ParseError;
pub use notation::{MovesError, Notation};
