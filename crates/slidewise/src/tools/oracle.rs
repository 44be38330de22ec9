//! Proven distances of further boards, for a question that takes several searches in one time limit.

use std::sync::Arc;
use std::time::Duration;

use crate::budget::Control;
use crate::tables::complete;
use crate::{Board, Error, Event, Options, Solver};

/// The options for searches of boards other than the user's own. The checkpoint, and reports of
/// solutions and bounds, belong to that one.
pub(super) fn for_other_boards(options: &Options) -> Options {
    let observer = options.observer.clone().map(|observer| {
        Arc::new(move |event: Event<'_>| {
            if !matches!(event, Event::Improved { .. } | Event::Searching { .. }) {
                observer(event);
            }
        }) as _
    });
    Options { observer, checkpoint: None, ..options.clone() }
}

/// Proves the distances of boards other than the one that the user asked about.
pub(super) struct DistanceOracle<'a> {
    solver: &'a Solver,
    options: Options,
    control: Control<'a>,
}

impl<'a> DistanceOracle<'a> {
    /// Starts the clock. Without a time limit, each search has the default one.
    pub fn new(solver: &'a Solver, options: &'a Options) -> Self {
        let control = options.control();
        let control = options.time_limit.map_or(control, |limit| control.within(limit));
        let optimal = options.optimal || options.time_limit.is_some();
        Self { solver, options: for_other_boards(options).optimal(optimal), control }
    }

    pub fn expired(&self) -> bool {
        self.control.expired()
    }

    pub fn remaining(&self) -> Duration {
        self.control.remaining()
    }

    /// The distance of a solvable board, if it can be proven in the time that is left.
    pub fn prove(&mut self, board: &Board) -> Result<Option<usize>, Error> {
        if self.expired() {
            return Ok(None);
        }
        self.options.time_limit = self.options.time_limit.map(|_| self.remaining());
        // A small board is always proven at once, and its distance alone is quicker to look up.
        if board.size().cells() <= complete::MAX_CELLS {
            return Ok(self.solver.distance(board, &self.options)?.exact());
        }
        let solution = self.solver.solve(board, &self.options)?;
        Ok(solution.is_optimal().then_some(solution.length))
    }
}
