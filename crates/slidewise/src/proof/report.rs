//! How each iteration of a proof was searched, and what it took.

use std::ops::{Add, AddAssign, Sub};
use std::time::Duration;

use crate::platform::Instant;

/// Which way a search goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// From the board to the goal.
    Forward,
    /// From the goal to the board.
    Backward,
}

impl Direction {
    pub(crate) const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    pub(crate) fn opposite(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// `forward` or `backward`.
    pub fn name(self) -> &'static str {
        ["forward", "backward"][self as usize]
    }
}

/// How an iteration is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Route {
    pub direction: Direction,
    /// Whether a search the other way goes first, to meet this one.
    pub is_two_ended: bool,
}

/// The work of a search, as an [`Iteration`] counts it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub nodes: u64,
    pub generated: u64,
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { nodes: self.nodes + other.nodes, generated: self.generated + other.generated }
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Counts {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { nodes: self.nodes - other.nodes, generated: self.generated - other.generated }
    }
}

/// One iteration of IDA*, as [`Options::report`](crate::Options::report) lists it.
///
/// If the search changed its way midway, the nodes and the time are those of all ways, and the
/// direction and the tables those of the last.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Iteration {
    /// It looked for a solution of this length.
    pub threshold: usize,
    /// Whether it ran to its end, and so proved that there is none.
    pub is_finished: bool,
    /// The nodes that it expanded: the paths that no bound or rule cut.
    pub nodes: u64,
    /// The nodes that it generated: the children whose bound it worked out, cut or not.
    pub generated: u64,
    /// The time that it searched for, without that for building tables.
    pub elapsed: Duration,
    /// Which way it went.
    pub direction: Direction,
    /// Whether a search the other way went first, to meet it.
    pub is_two_ended: bool,
    /// For each view of the board, the tiles in its pattern databases, such as `6-6-6-6`. With none,
    /// the bound was the Manhattan distance with linear conflicts.
    pub tables: Vec<String>,
}

/// The iterations so far.
#[derive(Clone, Default)]
pub(super) struct IterationLog {
    iterations: Vec<Iteration>,
    running: Option<RunningSearch>,
    /// Whether the report is to hold only counts that are the same in every run.
    pub is_reproducible: bool,
}

/// A search, and the moment and the board's counts up to which it has been entered.
#[derive(Clone)]
struct RunningSearch {
    route: Route,
    tables: Vec<String>,
    since: Instant,
    counts: Counts,
}

impl IterationLog {
    /// A search starts, when the board has taken so much work.
    pub fn start(&mut self, route: Route, tables: Vec<String>, counts: Counts) {
        self.running = Some(RunningSearch { route, tables, since: Instant::now(), counts });
    }

    /// Enters under `threshold` what the running search has done since the last entry.
    pub fn enter(&mut self, threshold: usize, counts: Counts) {
        let Some(search) = &mut self.running else { return };
        let Counts { nodes, generated } = counts - std::mem::replace(&mut search.counts, counts);
        let mut iteration = Iteration {
            threshold,
            is_finished: false,
            nodes,
            generated,
            elapsed: std::mem::replace(&mut search.since, Instant::now()).elapsed(),
            direction: search.route.direction,
            is_two_ended: search.route.is_two_ended,
            tables: search.tables.clone(),
        };
        if nodes + generated > 0 {
            if let Some(before) = self.iterations.pop_if(|last| last.threshold == threshold) {
                iteration.nodes += before.nodes;
                iteration.generated += before.generated;
                iteration.elapsed += before.elapsed;
            }
            self.iterations.push(iteration);
        }
    }

    pub fn stop(&mut self) {
        self.running = None;
    }

    /// All iterations, given the lower bound that they led to.
    pub fn into_iterations(mut self, lower: usize) -> Vec<Iteration> {
        self.iterations.iter_mut().for_each(|it| it.is_finished = it.threshold < lower);
        self.iterations.retain(|it| it.is_finished || !self.is_reproducible);
        self.iterations
    }
}
