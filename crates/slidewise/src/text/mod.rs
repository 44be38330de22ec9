//! Boards, moves and settings as text: the readers and the writers. It relies on `puzzle` alone.

mod moves;
mod names;
mod notation;
pub mod quantities;
#[cfg(feature = "read")]
mod read;
mod read_error;
mod remedy;
#[cfg(any(test, not(feature = "read")))]
mod slashes;
mod write;
mod write_moves;

pub use moves::MovesError;
pub use names::{ParseError, ParseErrorKind};
pub use notation::Notation;
#[cfg(feature = "read")]
pub use read::{
    AnyEntry, Columns, Entry, Format, LayoutEntry, Link, LinkError, Note, ReadOptions, Reader,
};
pub use read_error::{ReadError, ReadErrorKind};
pub use remedy::Remedy;
pub use write_moves::WrittenMoves;
