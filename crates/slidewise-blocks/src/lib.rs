//! Solves Klotski, Rush Hour, and sliding puzzles with walls, several blanks or blocks of any shape.
//!
//! ```
//! use slidewise::{Notation, Options, PuzzleKind, Solver};
//! use slidewise_blocks::{Engine, Puzzle};
//!
//! let puzzle = Puzzle::parse(PuzzleKind::RushHour, ". . B ./A A B ./. . . ./. . . .", None)?;
//! let solution = Engine::new(&Solver::new()).solve(&puzzle, &Options::new())?;
//! assert!(solution.is_optimal());
//! assert_eq!(puzzle.write_moves(&solution.moves, Notation::Tile)?, "B:D2 A:R2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Check what [`slidewise::Reader`] has read | [`Puzzle::new`] |
//! | Read, play and write moves | [`Puzzle::read_moves`], [`Puzzle::after`], [`Puzzle::write_moves`] |
//! | Solve one puzzle, or many on all threads | [`Engine::solve`], [`Engine::distance`], [`Engine::solve_each`] |
//! | Help a player | [`Engine::check`], [`Engine::hint`], [`Engine::verify`] |
//! | Make puzzles | [`Engine::levels`], [`Engine::scrambles`] |
//! | Draw a puzzle | [`Puzzle::grid`], [`Puzzle::pieces`], [`Puzzle::exit`] |
//!
//! Two features are on by default: `serde` adds the module `records`, and `draw` adds pictures.

mod answer;
mod cutoff;
mod engine;
#[cfg(feature = "grading")]
mod grading;
mod hint;
mod levels;
#[cfg(feature = "draw")]
mod picture;
mod puzzle;
mod random;
#[cfg(feature = "serde")]
pub mod records;
mod scramble;
mod shapes;
mod text;
mod tiles;
mod verify;
mod work;

pub use answer::{Distance, Limit, NoSolution, Solution, Undecided, Unsolvable};
pub use engine::Engine;
pub use hint::{Choice, Hint};
pub use puzzle::{Exit, Metric, Piece, Place, Puzzle, PuzzleError, Slide, UnknownMetric};
pub use scramble::{Scramble, ScrambleError, Scrambles, Selection};
pub use text::MovesError;
pub use verify::{Verdict, Waste};

/// The README's example runs as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
