//! What to ask of the solver, and what it may use.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::budget::Control;
use crate::platform::clock::{Clock, WallClock};
use crate::proof::{Cluster, Route};
use crate::{Cache, Cancel, Error, Event, Goal, Metric};

/// What a [`Solver`](crate::Solver) may use of the machine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Resources {
    /// The number of threads. The default is all cores.
    pub threads: Option<usize>,
    /// A cap in bytes on tables and search together. The default is a share of the free memory.
    /// A solution takes a byte a move. If that alone may pass the cap, a warning says so beforehand.
    pub memory: Option<u64>,
    /// Where costly tables are kept between runs. The default is [`Cache::standard`].
    pub cache: Option<Cache>,
    /// How many calls may run at once, each from a thread of the caller's. They share the tables, and
    /// each gets an equal part of the memory that those leave. The default is 1.
    pub concurrency: usize,
}

impl Default for Resources {
    fn default() -> Self {
        Self { threads: None, memory: None, cache: Cache::standard(), concurrency: 1 }
    }
}

impl Resources {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`threads`](#structfield.threads).
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Sets [`memory`](#structfield.memory).
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Sets [`cache`](#structfield.cache). With `None`, no file is read or written.
    #[must_use]
    pub fn cache(self, cache: Option<Cache>) -> Self {
        Self { cache, ..self }
    }

    /// Sets [`concurrency`](#structfield.concurrency).
    #[must_use]
    pub fn concurrency(self, calls: usize) -> Self {
        Self { concurrency: calls, ..self }
    }
}

type Observer = dyn Fn(Event<'_>) + Send + Sync;

/// What to ask of a [`Solver`](crate::Solver).
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// The arrangement to reach.
    pub goal: Goal,
    /// How moves are counted.
    pub metric: Metric,
    /// Whether `solve` spends its time on a proof rather than on a short solution.
    pub optimal: bool,
    /// The time for each board, table building included. [`Duration::MAX`] means no limit.
    ///
    /// By default a proof has no limit up to 25 cells and a minute beyond. Otherwise `solve` proves
    /// boards of up to 16 cells when that is quick, and gives its best after a second. A part of
    /// any limit is kept for a short solution, in case the proof does not end.
    pub time_limit: Option<Duration>,
    /// A token that stops the work early.
    pub cancel: Option<Cancel>,
    /// A file in which proofs record their progress, and from which they resume.
    pub checkpoint: Option<PathBuf>,
    /// Whether a solution lists the [`iterations`](crate::Solution::iterations) of its proof. Boards
    /// are then searched one at a time. It needs the feature `native`.
    pub report: bool,
    /// Whether each finished iteration must have the same nodes in every run and on any number of
    /// threads. It implies `optimal` and `report`, is slower, uses no cluster and is not for targets.
    pub reproducible: bool,
    pub(crate) cluster: Option<Arc<dyn Cluster>>,
    pub(crate) observer: Option<Arc<Observer>>,
    /// A clock to use in place of the real one.
    pub(crate) clock: Option<Arc<dyn Clock>>,
    /// The route of every iteration of a long proof, in place of the one that sampling picks.
    pub(crate) route: Option<Route>,
}

impl Options {
    /// The defaults: the blank last, and each tile counted.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`goal`](#structfield.goal).
    #[must_use]
    pub fn goal(self, goal: impl Into<Goal>) -> Self {
        Self { goal: goal.into(), ..self }
    }

    /// Sets [`metric`](#structfield.metric).
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Sets [`optimal`](#structfield.optimal).
    #[must_use]
    pub fn optimal(self, optimal: bool) -> Self {
        Self { optimal, ..self }
    }

    /// Sets [`time_limit`](#structfield.time_limit).
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Sets [`cancel`](#structfield.cancel).
    #[must_use]
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Sets [`checkpoint`](#structfield.checkpoint).
    #[must_use]
    pub fn checkpoint(self, file: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(file.into()), ..self }
    }

    /// Sets [`report`](#structfield.report).
    #[must_use]
    pub fn report(self, report: bool) -> Self {
        Self { report, ..self }
    }

    /// Sets [`reproducible`](#structfield.reproducible).
    #[must_use]
    pub fn reproducible(self, reproducible: bool) -> Self {
        Self { reproducible, ..self }
    }

    /// Has the iterations of a long proof searched by `cluster`, which serves one call at a time.
    /// The solver itself plans them, looks for short solutions and keeps the checkpoint.
    ///
    /// Only single-tile proofs of up to 25 cells are split, and none without the feature `native`.
    #[must_use]
    pub fn cluster(self, cluster: Arc<dyn Cluster>) -> Self {
        Self { cluster: Some(cluster), ..self }
    }

    /// Whether iterations are listed.
    pub(crate) fn reports(&self) -> bool {
        cfg!(feature = "native") && (self.report || self.reproducible)
    }

    pub(crate) fn is_reproducible(&self) -> bool {
        cfg!(feature = "native") && self.reproducible
    }

    /// Fails if something is asked for that the goal cannot have.
    pub(crate) fn check(&self) -> Result<(), Error> {
        match self.goal.target() {
            Some(_) if self.is_reproducible() => Err(Error::NotForTargets("a reproducible proof")),
            Some(_) if self.cluster.is_some() => Err(Error::NotForTargets("a proof on a cluster")),
            _ => Ok(()),
        }
    }

    /// Calls `observer` with progress, improved solutions and warnings.
    #[must_use]
    pub fn observe(self, observer: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// The clock, the cancellation token and the observer, with no deadline.
    pub(crate) fn control(&self) -> Control<'_> {
        Control {
            clock: self.clock.as_deref().unwrap_or(&WallClock),
            deadline: None,
            cancel: self.cancel.as_ref(),
            observer: self.observer.as_deref().map(|observer| observer as _),
        }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("goal", &self.goal)
            .field("metric", &self.metric)
            .field("optimal", &self.optimal)
            .field("time_limit", &self.time_limit)
            .field("checkpoint", &self.checkpoint)
            .field("report", &self.report)
            .field("reproducible", &self.reproducible)
            .finish_non_exhaustive()
    }
}
