//! Answers as [serde] records. The command's JSON, Python's answers and the page are made of these.
//!
//! A record begins with its [`Subject`]'s `board` and `goal`, so the [reader](crate::Reader) reads
//! it back. What is unknown or does not apply is null, and positions of moves count from 1. A later
//! release may add fields.
//!
//! ```
//! use slidewise::records::Subject;
//! use slidewise::{Board, Notation, Options, Solver};
//!
//! let (board, options): (Board, _) = ("1 0 3/4 2 5/7 8 6".parse()?, Options::new());
//! let solution = Solver::new().solve(&board, &options)?;
//! let subject = Subject::new(&board, &options).notation(Notation::Blank);
//! let json = serde_json::to_value(subject.solution(Ok(&solution)))?;
//! assert_eq!((&json["moves"], &json["optimal"]), (&"DRD".into(), &true.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod fields;
#[cfg(feature = "tools")]
mod lessons;
#[doc(hidden)]
pub mod shared;
#[cfg(feature = "tools")]
mod stages;
#[cfg(feature = "study")]
mod study;
mod subject;
#[cfg(feature = "tools")]
mod tools;

pub use fields::Seconds;
pub use subject::Subject;
