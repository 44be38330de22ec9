//! Solving and judging stage by stage, as people solve.

mod limit;
mod order;
mod review;
mod solve;

pub use order::{OwnStages, StageOrder};
pub use review::{JudgedStage, Review, ReviewRequest};
pub use solve::{SolvedStage, StagedSolution};
