//! What an engine in another crate needs to keep a solver's limits and to report its progress.

use std::time::Duration;

use crate::{Event, Moves, Options, Solver};

/// The threads, the memory and the observer of one call, for an engine such as `slidewise-blocks`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Allowance {
    /// The number of threads that the call may use.
    pub threads: usize,
    /// The bytes that the call may allocate: its part of what the solver's tables leave.
    pub memory: u64,
    options: Options,
}

impl Solver {
    /// What a call under `options` may use of this solver's [`Resources`](crate::Resources).
    pub fn allowance(&self, options: &Options) -> Allowance {
        let budget = self.search_budget(options);
        Allowance { threads: budget.threads, memory: budget.memory, options: options.clone() }
    }
}

impl Allowance {
    /// Passes an event on to the observer.
    pub fn report(&self, event: Event<'_>) {
        self.options.control().report(event);
    }

    /// Reports an [`Event::Searching`].
    pub fn report_search(&self, lower_bound: usize, nodes: u64, remaining: Option<Duration>) {
        self.report(Event::Searching { lower_bound, nodes, remaining });
    }

    /// Reports an [`Event::Improved`].
    pub fn report_solution(&self, moves: &Moves, length: usize, lower_bound: usize) {
        self.report(Event::Improved { moves, length, lower_bound });
    }
}
