//! The bound that the pattern databases give, for those who want to see it.

use std::time::Duration;

use super::Solver;
use super::reduced_goal::ReducedGoal;
use crate::budget::Budget;
use crate::{Board, Metric};

impl Solver {
    /// The bound of a solvable board by the highest tier of pattern databases, if there are any
    /// within the budget. A lower tier will not do, since the bound would then depend on the cache.
    pub(crate) fn pattern_bound(
        &self,
        goal: &Board,
        metric: Metric,
        budget: &Budget,
    ) -> Option<impl Fn(&Board) -> usize + Sync + use<>> {
        let ReducedGoal { reduction, family, .. } = ReducedGoal::new(goal.clone(), metric);
        let plan = family.plan(*family.tiers().last()?);
        let heuristic = self.machine().tables.fetch_within(&plan, Duration::MAX, budget)?;
        Some(move |board: &Board| heuristic.bound(&reduction.position(board)))
    }
}
