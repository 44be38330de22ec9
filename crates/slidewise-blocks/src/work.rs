//! The work on one puzzle: its limits, and the bounds that the searches narrow in turn.

use std::sync::Mutex;
use std::time::Duration;

use slidewise::{Allowance, Cancel, Options, Solver};
use web_time::Instant;

use crate::{Limit, NoSolution, Puzzle, Slide, Solution, Undecided, Unsolvable};

/// By default, `solve` gives its best solution after this time.
const DEFAULT_SOLVE_TIME: Duration = Duration::from_secs(1);
/// The default limit of the search for a first solution, and of a proof on a large board.
pub(crate) const DEFAULT_PROOF_TIME: Duration = Duration::from_secs(60);
/// Up to this many open cells, a proof has no default limit.
const UNLIMITED_PROOF_CELLS: usize = 25;
/// The time between two reports of progress.
const REPORT_PERIOD: Duration = Duration::from_millis(50);

/// Hears of expanded nodes, and says whether a search must end.
pub(crate) type Poll<'a> = dyn FnMut(usize) -> Result<(), Limit> + 'a;

/// What a call may use. The puzzles of a batch share one.
pub(crate) struct Means<'a> {
    pub solver: &'a Solver,
    pub options: &'a Options,
    /// Its memory is that of one puzzle.
    pub allowance: Allowance,
    /// The main engine uses all threads, so the puzzles of a batch take turns at it.
    pub main_engine: Mutex<()>,
    /// Stops the work, beside the token of the options, once a batch wants no more answers.
    pub abandon: Cancel,
}

impl<'a> Means<'a> {
    pub fn new(solver: &'a Solver, options: &'a Options) -> Self {
        let allowance = solver.allowance(options);
        Self { solver, options, allowance, main_engine: Mutex::new(()), abandon: Cancel::new() }
    }

    pub fn memory(&self) -> usize {
        self.allowance.memory.try_into().unwrap_or(usize::MAX)
    }

    pub fn is_cancelled(&self) -> bool {
        self.abandon.is_cancelled()
            || self.options.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }
}

/// Why a search ended with the distance still open.
pub(crate) enum Halt {
    Limit(Limit),
    Unsolvable(Unsolvable),
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

pub(crate) struct Work<'a> {
    pub puzzle: &'a Puzzle,
    pub means: &'a Means<'a>,
    pub start: Instant,
    /// The time limit while no solution is known.
    limit: Duration,
    /// The time limit once one is known.
    pub limit_with_solution: Duration,
    best: Option<Vec<Slide>>,
    /// The length of `best`, or `usize::MAX`.
    pub upper_bound: usize,
    pub lower_bound: usize,
    pub nodes: u64,
    next_report: Duration,
}

impl<'a> Work<'a> {
    pub fn new(puzzle: &'a Puzzle, means: &'a Means<'a>) -> Self {
        let (limit, limit_with_solution) = match means.options.time_limit {
            Some(limit) => (limit, limit),
            None if !means.options.optimal => (DEFAULT_PROOF_TIME, DEFAULT_SOLVE_TIME),
            None if puzzle.open_cells().len() <= UNLIMITED_PROOF_CELLS => {
                (Duration::MAX, Duration::MAX)
            }
            None => (DEFAULT_PROOF_TIME, DEFAULT_PROOF_TIME),
        };
        let is_solved = puzzle.is_solved();
        Self {
            puzzle,
            means,
            start: Instant::now(),
            limit,
            limit_with_solution,
            best: is_solved.then(Vec::new),
            upper_bound: if is_solved { 0 } else { usize::MAX },
            lower_bound: usize::from(!is_solved),
            nodes: 0,
            next_report: REPORT_PERIOD,
        }
    }

    /// The time from the start at which the work must end, as things stand.
    pub fn time_limit(&self) -> Duration {
        if self.best.is_some() { self.limit_with_solution } else { self.limit }
    }

    pub fn is_settled(&self) -> bool {
        self.lower_bound >= self.upper_bound
    }

    /// Counts expanded nodes, reports progress, and says whether the work must end, at the latest
    /// `until` after its start. Searches call it every millisecond or so.
    pub fn poll(&mut self, nodes: usize, until: Duration) -> Result<(), Limit> {
        self.nodes += nodes as u64;
        let elapsed = self.start.elapsed();
        if elapsed >= self.next_report {
            self.next_report = elapsed + REPORT_PERIOD;
            self.means.allowance.report_search(self.lower_bound, self.nodes, None);
        }
        if self.means.is_cancelled() {
            Err(Limit::Cancel)
        } else if elapsed >= self.time_limit().min(until) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    /// Records a proof that no solution is shorter than `lower_bound`.
    pub fn raise(&mut self, lower_bound: usize) {
        self.lower_bound = self.lower_bound.max(lower_bound.min(self.upper_bound));
    }

    /// Replays a solution, and keeps it if it is the shortest so far.
    pub fn offer(&mut self, slides: Vec<Slide>) {
        let length = self.puzzle.metric().length(&slides);
        if length >= self.upper_bound {
            return;
        }
        let solves = self.puzzle.after(&slides).is_ok_and(|end| end.is_solved());
        assert!(solves && length >= self.lower_bound, "a search went wrong on {}", self.puzzle);
        let steps = slides.iter().map(|slide| slide.step).collect();
        self.means.allowance.report_solution(&steps, length, self.lower_bound);
        (self.best, self.upper_bound) = (Some(slides), length);
    }

    /// The answer, given how the searches ended.
    pub fn finish(self, ended: Result<(), Halt>) -> Result<Solution, NoSolution> {
        let Self { lower_bound, nodes, upper_bound: length, .. } = self;
        let (metric, elapsed) = (self.puzzle.metric(), self.start.elapsed());
        match (self.best, ended) {
            (Some(moves), _) => Ok(Solution { moves, metric, length, lower_bound, nodes, elapsed }),
            (None, Err(Halt::Unsolvable(why))) => Err(NoSolution::Unsolvable(why)),
            (None, Err(Halt::Limit(limit))) => {
                Err(NoSolution::Undecided(Undecided { lower_bound, limit, nodes, elapsed }))
            }
            (None, Ok(())) => unreachable!("a search that is not halted has a solution"),
        }
    }
}
