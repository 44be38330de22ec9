//! Proven distances of further boards, for a question that takes several searches in one time limit.

use std::sync::Arc;
use std::time::Duration;

use crate::budget::Control;
use crate::tables::complete;
use crate::{Board, Error, Event, Goal, Options, Solution, Solver};

/// Without a time limit, each of several searches has this long, and all together have that.
const DEFAULT_EACH: Duration = Duration::from_secs(1);
const DEFAULT_IN_ALL: Duration = Duration::from_secs(10);

/// Proves the distances of boards other than the one that the user asked about.
pub(super) struct DistanceOracle<'a> {
    solver: &'a Solver,
    options: Options,
    control: Control<'a>,
    /// The searches that are still to share the time.
    searches: usize,
}

impl<'a> DistanceOracle<'a> {
    /// Starts the clock. Without a time limit, each search has the default one.
    pub fn new(solver: &'a Solver, options: &'a Options) -> Self {
        let control = options.control();
        let control = options.time_limit.map_or(control, |limit| control.within(limit));
        // The checkpoint, and reports of solutions and bounds, belong to the user's own board.
        let observer = options.observer.clone().map(|observer| {
            Arc::new(move |event: Event<'_>| {
                if !matches!(event, Event::Improved { .. } | Event::Searching { .. }) {
                    observer(event);
                }
            }) as _
        });
        let optimal = options.optimal || options.time_limit.is_some();
        let options = Options { observer, optimal, checkpoint: None, ..options.clone() };
        Self { solver, options, control, searches: 1 }
    }

    /// Starts the clock for so many calls of [`solve_next`](Self::solve_next).
    pub fn sharing(solver: &'a Solver, options: &'a Options, searches: usize) -> Self {
        let oracle = Self { searches, ..Self::new(solver, options) };
        let has_default = options.time_limit.is_none() && !options.optimal;
        Self {
            control: if has_default {
                oracle.control.within(DEFAULT_IN_ALL)
            } else {
                oracle.control
            },
            ..oracle
        }
    }

    /// Solves a board in its share of the time that is left.
    pub fn solve_next(
        &mut self,
        board: &Board,
        goal: Goal,
        optimal: bool,
    ) -> Result<Solution, Error> {
        let share = self.remaining() / self.searches.max(1) as u32;
        self.searches = self.searches.saturating_sub(1);
        let time_limit = match self.options.time_limit {
            Some(_) => Some(share),
            None if optimal => None,
            None => Some(share.min(DEFAULT_EACH)),
        };
        self.solver.solve(board, &Options { goal, optimal, time_limit, ..self.options.clone() })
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
