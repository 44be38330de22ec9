//! Boards, moves and settings as text: the one reader, and the writers. It relies on `puzzle` alone.

mod names;
mod notation;
mod read;
mod write;

pub use names::ParseError;
pub use notation::{MovesError, Notation};
pub use read::{Entry, ReadError, ReadOptions, Reader};
