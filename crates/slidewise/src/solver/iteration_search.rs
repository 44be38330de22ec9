//! What a [long proof](super::long_proof) asks of the search of one iteration, wherever that runs.

use std::time::Duration;

use super::cluster::ClusterSearch;
use super::tuning::REPORT_INTERVAL;
use crate::budget::Budget;
use crate::optimal::Search;
use crate::proof::{Bounds, Counts};

/// The search of one iteration, on this machine or on a cluster.
pub(super) trait IterationSearch {
    fn is_over(&self) -> bool;
    /// Goes on until it is over or the budget expires.
    fn advance(&mut self, budget: &Budget);
    fn counts(&self) -> Counts;
    /// Its nodes a second, if they can be told after it has run for so long.
    fn speed(&self, elapsed: Duration) -> Option<f64>;
    /// What it has found, refuted and left open.
    fn progress(&self) -> Bounds;
}

impl IterationSearch for Search {
    fn is_over(&self) -> bool {
        self.running() == 0
    }

    fn advance(&mut self, budget: &Budget) {
        self.run(budget, budget.threads);
    }

    fn counts(&self) -> Counts {
        self.bounds(0).counts()
    }

    fn speed(&self, elapsed: Duration) -> Option<f64> {
        (elapsed >= REPORT_INTERVAL).then(|| self.counts().nodes as f64 / elapsed.as_secs_f64())
    }

    fn progress(&self) -> Bounds {
        self.all_bounds().remove(0)
    }
}

impl IterationSearch for ClusterSearch<'_> {
    fn is_over(&self) -> bool {
        self.coverage.is_settled()
    }

    fn advance(&mut self, budget: &Budget) {
        self.run(budget);
    }

    fn counts(&self) -> Counts {
        self.coverage.counts()
    }

    fn speed(&self, _: Duration) -> Option<f64> {
        self.measured_speed()
    }

    fn progress(&self) -> Bounds {
        self.coverage.bounds()
    }
}
