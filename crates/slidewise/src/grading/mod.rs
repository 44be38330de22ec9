//! Grades attempts at puzzles, as people, programs and language models write them.
//!
//! [`FinalAnswer`] takes the answer out of free text, a [`Grade`] judges it, and a [`Summary`] or a
//! [`Breakdown`] counts many grades. They work for every kind of puzzle that is [`Gradable`].
//!
//! ```
//! use slidewise::grading::{Grade, Summary};
//! use slidewise::{Board, Notation, Options, Solver};
//!
//! let (solver, options, mut summary) = (Solver::new(), Options::new(), Summary::default());
//! let board: Board = "1 0 3/4 2 5/7 8 6".parse()?;
//! for reply in ["D is illegal, so I start with U.\nAnswer: ULU", "It is unsolvable."] {
//!     let grade = Grade::new(&solver, &board, reply, Notation::Tile, &options)?;
//!     summary.add(Some(&grade.score));
//! }
//! assert_eq!((summary.attempts, summary.correct, summary.gave_up), (2, 1, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod board;
mod fields;
mod grade;
mod summary;

pub use answer::{FinalAnswer, NO_MOVES, PIECES_LEGEND};
pub use fields::RecordFields;
pub use grade::{AttemptError, Claim, Gradable, Grade, Outcome, Score};
pub use summary::{Breakdown, Group, Summary};
