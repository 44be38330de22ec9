//! A search of the part of an iteration's tree that most likely holds a solution. It proves nothing.
//!
//! A bound is furthest below the true distance at the root, so an optimal path has moves to spare
//! for most of its first half. Few other paths do. The scout therefore demands a *margin* of spare
//! moves near the root, and waives it step by step. With under a tenth of the iteration's nodes, it
//! finds about three in four of the solutions that a beam search has missed.

use super::search::Search;
use crate::budget::Budget;
use crate::proof::Bounds;
use crate::puzzle::{Metric, Move};

/// Up to each of these shares of the threshold, in percent, a path needs two more moves to spare.
const MARGIN_DEPTHS: [usize; 2] = [32, 42];
/// The margin at the root.
pub(super) const MARGIN: usize = 2 * MARGIN_DEPTHS.len();

/// The moves that a node must have to spare at some depth.
pub(super) fn margin(threshold: usize, depth: usize) -> usize {
    2 * MARGIN_DEPTHS.iter().filter(|&&percent| 100 * depth < percent * threshold).count()
}

impl Search {
    /// Scouts the iteration of its first position, if it has a move cache, which this warms.
    /// Returns a solution within that iteration's threshold if it meets one, and its nodes.
    pub fn scout(&mut self, budget: &Budget) -> (Option<Vec<Move>>, u64) {
        let iteration = self.bounds(0);
        if self.move_cache.is_none() || iteration.lower() <= MARGIN {
            return (None, 0);
        }
        let bounds =
            Bounds::at_threshold(iteration.position.clone(), Metric::Single, iteration.lower());
        let mut scout =
            Self::new(self.heuristic.clone(), vec![bounds], u64::MAX).without_frontier();
        (scout.is_scout, scout.move_cache) = (true, self.move_cache.take());
        scout.run(budget, budget.threads);
        self.move_cache = scout.move_cache.take();
        // Its lower bound is false, and must not leave this function.
        let outcome = scout.bounds(0);
        let nodes = outcome.nodes;
        (outcome.into_moves(), nodes)
    }
}
