//! A goal as the engines see it.

use crate::puzzle::{Board, Metric, Reduction};
use crate::tables::Family;

/// One goal and metric, for boards of one size.
pub(super) struct ReducedGoal {
    pub goal: Board,
    pub reduction: Reduction,
    pub family: Family,
}

impl ReducedGoal {
    pub fn new(goal: Board, metric: Metric) -> Self {
        let reduction = Reduction::new(&goal);
        let (size, blank_home) = reduction.target();
        Self { family: Family { size, blank_home, metric }, goal, reduction }
    }
}
