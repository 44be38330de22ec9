//! The one record of what is known about a position. The engines take turns to narrow it.

use std::sync::Arc;
use std::time::Duration;

use super::branch::Branch;
use super::report::{Counts, Direction, Iteration, IterationLog, Route};
use crate::puzzle::{Instance, Metric, Move, Position};

/// Is called with each shorter solution, and the lower bound at that time.
type OnImproved = Arc<dyn Fn(&[Move], usize) + Send + Sync>;

/// The proven lower bound and the best solution of a solvable position, and how far the search for
/// a solution of the lower bound's length has come.
#[derive(Clone)]
pub(crate) struct Bounds<P = Position> {
    pub position: P,
    pub metric: Metric,
    lower: usize,
    /// Only solutions shorter than this are of interest: the length of `best`, if there is one.
    upper: usize,
    /// It is shared, since a large board's solution takes megabytes and records are often copied.
    best: Option<Arc<Vec<Move>>>,
    /// What is left to search of the iteration whose threshold is the lower bound. An empty list
    /// means that all of it is.
    pub open: Vec<Branch>,
    /// Where the paths of `open` start.
    direction: Direction,
    /// The nodes that all engines have expanded.
    pub nodes: u64,
    /// The nodes that the optimal searches of this run have generated.
    generated: u64,
    /// The time that the optimal searches have taken.
    pub elapsed: Duration,
    listener: Option<OnImproved>,
    /// The iterations, if a report is wanted.
    log: Option<Box<IterationLog>>,
}

impl<P: Instance> Bounds<P> {
    /// Nothing is known yet, unless the position is solved.
    pub fn new(position: P, metric: Metric) -> Self {
        let best = position.is_solved().then(Arc::default);
        Self {
            position,
            metric,
            lower: 0,
            upper: if best.is_some() { 0 } else { usize::MAX },
            best,
            open: Vec::new(),
            direction: Direction::Forward,
            nodes: 0,
            generated: 0,
            elapsed: Duration::ZERO,
            listener: None,
            log: None,
        }
    }

    /// For a search of one iteration: solutions longer than `threshold` are of no interest, and the
    /// first one that is found settles it.
    pub fn at_threshold(position: P, metric: Metric, threshold: usize) -> Self {
        let bounds = Self { lower: threshold, ..Self::new(position, metric) };
        match threshold {
            0 => Self { upper: bounds.upper.min(1), ..bounds },
            _ => Self { upper: threshold + 1, best: None, ..bounds },
        }
    }

    /// Calls `listener` with each shorter solution from now on, and the lower bound at that time.
    pub fn listen(&mut self, listener: impl Fn(&[Move], usize) + Send + Sync + 'static) {
        self.listener = Some(Arc::new(listener));
    }

    pub fn counts(&self) -> Counts {
        Counts { nodes: self.nodes, generated: self.generated }
    }

    /// Adds the work of an optimal search.
    pub fn count(&mut self, work: Counts) {
        Counts { nodes: self.nodes, generated: self.generated } = self.counts() + work;
    }

    /// Keeps a log of the iterations from now on.
    pub fn keep_log(&mut self) {
        self.log = cfg!(feature = "native").then(Box::default);
    }

    /// Leaves out of the answer all work but that of finished iterations, as the rest depends on
    /// the clock and the threads.
    pub fn log_only_finished(&mut self) {
        if let Some(log) = self.log() {
            log.is_reproducible = true;
        }
    }

    pub fn has_log(&self) -> bool {
        self.log.is_some()
    }

    fn log(&mut self) -> Option<&mut IterationLog> {
        self.log.as_deref_mut().filter(|_| cfg!(feature = "native"))
    }

    /// Logs the nodes and the time from now on as those of a search in the present direction.
    pub fn log_start(&mut self, is_two_ended: bool, tables: impl FnOnce() -> Vec<String>) {
        let (route, counts) = (Route { direction: self.direction, is_two_ended }, self.counts());
        if let Some(log) = self.log() {
            log.start(route, tables(), counts);
        }
    }

    fn log_progress(&mut self) {
        let (threshold, counts) = (self.lower, self.counts());
        if let Some(log) = self.log() {
            log.enter(threshold, counts);
        }
    }

    /// Logs that the search has paused or ended.
    pub fn log_stop(&mut self) {
        self.log_progress();
        self.log().map(IterationLog::stop);
    }

    /// The nodes and the iterations that the answer gives.
    pub fn take_report(&mut self) -> (u64, Vec<Iteration>) {
        let Some(log) = self.log().map(std::mem::take) else { return (self.nodes, Vec::new()) };
        let (is_reproducible, iterations) = (log.is_reproducible, log.into_iterations(self.lower));
        let nodes =
            if is_reproducible { iterations.iter().map(|it| it.nodes).sum() } else { self.nodes };
        (nodes, iterations)
    }

    /// No solution is shorter than this.
    pub fn lower(&self) -> usize {
        self.lower
    }

    /// The length of the best solution. Without one, it is above any length of interest.
    pub fn upper(&self) -> usize {
        self.upper
    }

    /// The best solution.
    pub fn moves(&self) -> Option<&[Move]> {
        self.best.as_deref().map(Vec::as_slice)
    }

    pub fn into_moves(self) -> Option<Vec<Move>> {
        self.best.map(Arc::unwrap_or_clone)
    }

    /// Whether the bounds have met, so that there is nothing more to search for.
    pub fn is_settled(&self) -> bool {
        self.lower >= self.upper
    }

    /// Whether it is settled, or has taken `node_limit` nodes.
    pub fn is_over(&self, node_limit: u64) -> bool {
        self.is_settled() || self.nodes >= node_limit
    }

    /// The iterations of IDA* that would take the lower bound up to the best solution.
    pub fn iterations_left(&self) -> usize {
        self.upper.saturating_sub(self.lower) / self.position.length_step(self.metric)
    }

    /// Keeps a solution if it is the shortest so far, and says whether it is.
    pub fn offer(&mut self, moves: Vec<Move>) -> bool {
        let length = self.metric.length(&moves);
        let is_shorter = length < self.upper;
        if is_shorter {
            self.listener.as_ref().inspect(|listener| listener(&moves, self.lower));
            (self.best, self.upper) = (Some(Arc::new(moves)), length);
        }
        is_shorter
    }

    /// Notes a proven lower bound. If all solutions have one parity, it has that too.
    pub fn raise(&mut self, lower: usize) {
        if lower > self.lower {
            self.log_progress();
            self.lower = lower;
            self.open.clear();
        }
    }

    /// Notes that the iteration at the lower bound has ended with no solution.
    pub fn refute(&mut self) {
        self.raise(self.lower + self.position.length_step(self.metric));
    }

    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// Prepares for a search in `direction`. Open branches of the other one are of no use to it.
    pub fn turn(&mut self, direction: Direction) {
        if std::mem::replace(&mut self.direction, direction) != direction {
            self.open.clear();
        }
    }
}
