//! The options with which `verify` shows where a solve lost its moves.

use clap::Args;
use slidewise::{ReviewRequest, StageOrder};

#[derive(Args)]
pub struct ReviewArgs {
    /// Compare each stage with the fewest moves that it needed: rows, fringe, columns, your own
    /// targets or tiles with `;` between them, or auto for the order that the moves follow
    #[arg(long, value_name = "ORDER", num_args = 0..=1, default_missing_value = "auto")]
    stages: Option<StageOrder>,
    /// Give the distance after every move; with --stages, to the end of its stage
    #[arg(long)]
    steps: bool,
}

impl ReviewArgs {
    /// What to find out. With stages, only JSON has the distances to the goal as well.
    pub fn request(&self, is_json: bool) -> ReviewRequest {
        let mut request = ReviewRequest::default();
        (request.order, request.stage_steps) = (self.stages.clone(), self.steps);
        request.steps = self.steps && (is_json || self.stages.is_none());
        request
    }
}
