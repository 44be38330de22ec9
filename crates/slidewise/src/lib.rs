//! Optimal and short solutions of sliding-tile puzzles, from 1x1 to 256x256 and to any goal.
//!
//! ```
//! use slidewise::{Board, Distance, Move, Options, Solver};
//!
//! let solver = Solver::new();
//! let board: Board = "1 0 3/4 2 5/7 8 6".parse()?;
//! assert_eq!(solver.distance(&board, &Options::new())?, Distance::Exact(3));
//!
//! let solution = solver.solve(&board, &Options::new())?;
//! assert!(solution.is_optimal());
//! assert_eq!(*solution.moves, [Move::Up, Move::Left, Move::Up]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every solvable board gets a solution within the time limit, with a proven lower bound:
//!
//! ```
//! use std::time::Duration;
//!
//! use slidewise::{Goal, Options, Resources, Scrambles, Size, Solver};
//!
//! let board = Scrambles::new(Size::new(10, 10)?, &Goal::Spiral, 7)?.next().unwrap();
//! let solver = Solver::with(Resources::new().threads(2).memory(256 << 20));
//! let options = Options::new().goal(Goal::Spiral).time_limit(Duration::from_millis(50));
//! let solution = solver.solve(&board, &options)?;
//! assert!(solution.lower_bound <= solution.length);
//! assert_eq!(board.after(&solution.moves)?, Goal::Spiral.board(board.size())?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Read boards and moves | [`Board`]'s `parse`, [`Reader`], [`Notation`] |
//! | Check a board without a search | [`Board::is_solvable`], [`Board::why_unsolvable`] |
//! | Solve one board, or many on all threads | [`Solver::solve`], [`Solver::distance`], [`Solver::solve_each`], [`Solver::solve_all`] |
//! | Watch and stop the work | [`Options::observe`], [`Cancel`] |
//! | Count the nodes of a proof, or spread it over machines | [`Options::report`], [`Options::cluster`] |
//! | Help a player | [`Solver::hint`], [`Solver::verify`], [`Solver::grade`], [`Solver::shorten`] |
//! | Teach a beginner, or grade a model's answer | [`lessons::teach`], [`grading`] |
//! | Ignore tiles, or solve in stages | [`Target`], [`Solver::solve_in_stages`], [`Solver::verify_stages`] |
//! | Make puzzles and pictures | [`Scrambles`], [`Solver::scrambles_at`], [`Solver::select_scrambles`], [`Board::to_svg`] |
//! | Write answers as JSON; read times and sizes | [`records`], [`quantities`] |
//! | Study the puzzle | [`study::compare`], [`study::compare_depths`], [`study::bounds`], [`study::census`] |
//!
//! # Features
//!
//! All are on by default. With none, the library parses the slash form, `1 0 3/4 2 5`, and solves.
//!
//! | Feature | Adds |
//! |---|---|
//! | `read` | [`Reader`], and every other form in [`Board`]'s `parse` |
//! | `tools` | Hints, verdicts, stages, scrambles, pictures and [`lessons`] |
//! | `study` | [`study`], and `tools`, whose scrambles it uses |
//! | `serde` | [`records`], and the serialisation of a [`Unit`]; with `read` and `tools`, [`grading`] |
//! | `native` | Reports, reproducible proofs and clusters, which a browser has no use for |
//!
//! Other crates have the rest: `slidewise-blocks` solves a [`LayoutPuzzle`], such as Klotski,
//! `slidewise-vision` reads images, and `slidewise-cli` is the command.
//!
//! # Debug builds
//!
//! The searches are about a hundred times slower without optimisation. For debug builds, add this to
//! your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package.slidewise]
//! opt-level = 3
//! ```

// The core has helpers that only the optional parts call.
#![cfg_attr(
    not(all(feature = "read", feature = "serde", feature = "study", feature = "tools")),
    allow(dead_code, unused_imports)
)]

mod allowance;
mod budget;
mod error;
#[cfg(all(feature = "read", feature = "tools", feature = "serde"))]
pub mod grading;
#[cfg(feature = "tools")]
pub mod lessons;
mod optimal;
mod platform;
mod proof;
mod puzzle;
#[cfg(feature = "serde")]
pub mod records;
mod short;
mod simd;
mod solver;
#[cfg(feature = "study")]
pub mod study;
mod tables;
#[cfg(test)]
mod testing;
mod text;
#[cfg(feature = "tools")]
mod tools;

pub use allowance::Allowance;
pub use budget::{Cancel, Event};
pub use error::Error;
pub use proof::{Cluster, Direction, Iteration, Unit, UnitOutcome};
pub use puzzle::{
    Board, BoardError, Cell, Goal, GoalMismatch, IllegalMove, Layout, LayoutGoal, LayoutPuzzle,
    Metric, Move, Moves, PuzzleKind, Size, SizeError, Square, Stage, Staging, Target, Tile,
    Unsolvable,
};
#[cfg(feature = "unstable-fitting")]
#[doc(hidden)]
pub use short::fitting;
#[cfg(feature = "unstable-separate-weights")]
#[doc(hidden)]
pub use short::learned::provide_multi_tile_weights;
/// Scenes and timelines, of which pictures in every format are made.
#[cfg(feature = "tools")]
pub use slidewise_draw as draw;
pub use solver::{Distance, Options, Resources, Solution, Solver};
pub use tables::{Cache, Damage, TableFile};
#[cfg(feature = "read")]
pub use text::{
    AnyEntry, Columns, Entry, Format, LayoutEntry, Link, LinkError, Note, ReadOptions, Reader,
};
pub use text::{
    MovesError, Notation, ParseError, ParseErrorKind, ReadError, ReadErrorKind, Remedy,
    WrittenMoves, quantities,
};
#[cfg(feature = "tools")]
pub use tools::{
    BestMoves, Choice, Hint, JudgedStage, OwnStages, Rejection, Replay, Review, ReviewRequest,
    Scramble, ScrambleError, Scrambles, ScramblesAt, Selection, SolvedStage, StageOrder,
    StagedSolution, Verdict, Waste,
};

/// The README's Rust examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
