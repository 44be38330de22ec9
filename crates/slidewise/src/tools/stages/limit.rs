//! One time limit for the many searches of a solve in stages.
//!
//! Even a search with no time takes a while to set up, and a 256x256 board has 509 stages. So a search
//! whose share of the limit would not cover that is not started, and the caller does without.

use std::time::Duration;

use crate::budget::Control;
use crate::tools::oracle::for_other_boards;
use crate::{Board, Goal, Metric, Options, Size, Stage};

/// Without a time limit, each search has this long, and all together have that.
const DEFAULT_EACH: Duration = Duration::from_secs(1);
const DEFAULT_IN_ALL: Duration = Duration::from_secs(10);
/// A generous estimate of the time to set up a search and check its answer, for each cell.
const SETUP_PER_CELL: Duration = Duration::from_micros(1);

pub(super) struct SharedLimit<'a> {
    options: Options,
    control: Control<'a>,
    setup: Duration,
}

impl<'a> SharedLimit<'a> {
    /// Starts the clock, for searches on boards of one size.
    pub fn new(options: &'a Options, size: Size) -> Self {
        let default = if options.optimal { Duration::MAX } else { DEFAULT_IN_ALL };
        Self {
            options: for_other_boards(options),
            control: options.control().within(options.time_limit.unwrap_or(default)),
            setup: SETUP_PER_CELL * size.cells() as u32,
        }
    }

    /// The options for the next of so many `searches`, which must leave `reserve` of the limit; or
    /// `None` if there is no time for it, or the work was cancelled.
    pub fn next(&self, goal: Goal, searches: usize, reserve: Duration) -> Option<Options> {
        let share = self.control.remaining().saturating_sub(reserve) / searches.max(1) as u32;
        let time_limit = match self.options.time_limit {
            Some(_) => Some(share),
            None if self.options.optimal => None,
            None => Some(share.min(DEFAULT_EACH)),
        };
        let options = || Options { goal, time_limit, ..self.options.clone() };
        (share >= self.setup && !self.control.cancelled()).then(options)
    }

    /// The options for a search that is needed whatever the time. Without any, it still gets a
    /// solution and a lower bound.
    pub fn next_or_instant(&self, goal: Goal, searches: usize) -> Options {
        let options = self.next(goal.clone(), searches, Duration::ZERO);
        options.unwrap_or_else(|| self.instant(goal))
    }

    /// The options for a solution without a search.
    pub fn instant(&self, goal: Goal) -> Options {
        self.options.clone().goal(goal).time_limit(Duration::ZERO)
    }
}

/// A lower bound on the moves of a stage that needs no search: a single move fills one cell.
pub(super) fn least_moves(stage: &Stage, board: &Board, metric: Metric) -> usize {
    let wrong = stage.wrong_cells(board).filter(|&cell| stage.target.blank_home() != Some(cell));
    let cells = if metric == Metric::Single { wrong.count() } else { 0 };
    cells.max((!stage.is_home(board)).into())
}
