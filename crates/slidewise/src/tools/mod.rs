//! Tools for players and game makers: hints, verdicts, scrambles and pictures.
//!
//! They ask the solver as any user would, and know nothing of its engines.

mod best_moves;
mod hint;
mod oracle;
mod render;
mod replay;
mod scramble;
mod stages;
mod verify;

pub use best_moves::BestMoves;
pub use hint::{Choice, Hint};
pub use replay::Replay;
pub use scramble::{Scramble, ScrambleError, Scrambles, ScramblesAt, Selection};
pub use stages::{
    JudgedStage, OwnStages, Review, ReviewRequest, SolvedStage, StageOrder, StagedSolution,
};
pub use verify::{Rejection, Verdict, Waste};
