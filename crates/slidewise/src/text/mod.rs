//! Boards, moves and settings as text: the readers and the writers. It relies on `puzzle` alone.

mod moves;
mod names;
mod notation;
pub mod quantities;
mod read;
mod remedy;
mod write;
mod write_moves;

pub use moves::MovesError;
pub use names::{ParseError, ParseErrorKind};
pub use notation::Notation;
pub use read::{Columns, Entry, Note, ReadError, ReadErrorKind, ReadOptions, Reader};
pub use remedy::Remedy;
pub use write_moves::WrittenMoves;
