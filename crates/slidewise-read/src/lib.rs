//! Finds sliding puzzles in bytes, and gives each as a grid of labels with its goal.
//!
//! An input has one format, which its first records decide. Each is then parsed strictly: a damaged
//! board is an error in its place, and what has two readings is an error that names the option.
//!
//! | Step | Modules |
//! |---|---|
//! | Bytes are decoded, and the format is chosen. | `source`, `detect` |
//! | JSON and tables become named fields, of which one holds the board. | `json`, `table`, `fields` |
//! | Text, and the text of a field, becomes grids with their goals. | `text`, `link`, `plain` |
//! | A grid's labels are put in order, or are seen to be walls and blocks. | `tiles`, `pieces` |

mod detect;
mod error;
mod fields;
mod grid;
mod json;
mod link;
mod options;
mod pieces;
mod plain;
mod records;
mod sides;
mod source;
mod table;
mod text;
mod tiles;
mod token;

pub use error::{Error, ErrorKind, Note, Remedy, quoted};
use grid::GridResult;
pub use grid::{Grid, Size};
pub use link::{Link, LinkError};
use options::Hints;
pub use options::{Columns, Format, GoalHint, Options};
pub use pieces::{Family, squares};
pub use plain::PlainBoard;
pub use records::{Goal, Puzzle, Record, Records, read_goal};
use source::Window;
pub use tiles::{Alphabet, Tiles};
pub use token::Token;

/// The README's example runs as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
