//! A table-guided search of one position or many, which threads share and which can pause.
//!
//! An iteration of IDA* on one position begins as one [`Part`]. Parts split whenever some worker
//! has nothing to do, and whoever ends the last part of an iteration starts the next. So one scheme
//! spreads a batch, its last stragglers and a single hard board over all threads. This module keeps
//! the account of the parts, and [`worker`](super::worker) runs them.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::expand::Batch;
use super::filter::Filter;
use super::move_cache::MoveCache;
use super::scout;
use super::tree::{self, Tree};
use crate::budget::Budget;
use crate::platform::Instant;
use crate::platform::parallel::lock;
use crate::proof::{Bounds, Counts, Direction};
use crate::puzzle::Move;
use crate::tables::{PatternHeuristic, View};

/// A part reports its nodes so many at a time, which keeps threads from queueing for the lock.
const COUNTED_TOGETHER: u64 = 4096;
/// Listing an open edge and following it again takes about as long as so many nodes. A list of up to
/// [`SHORT_LIST`] edges takes no time to speak of.
const NODES_PER_LISTED_EDGE: u64 = 8;
const SHORT_LIST: usize = 2048;

pub(crate) struct Search {
    pub heuristic: Arc<PatternHeuristic>,
    tasks: Vec<Task>,
    /// The nodes after which a position is left as it is.
    node_limit: u64,
    /// The first task that has not been started.
    next: AtomicUsize,
    /// How many tasks are not over.
    running: AtomicUsize,
    /// The parts that no worker holds. During a pause, that is all of them.
    pool: Mutex<VecDeque<Part>>,
    /// Whether a worker found nothing to do.
    wanted: AtomicBool,
    /// Where it meets the search from the other end, if there is one.
    pub(super) filter: Option<Filter>,
    /// What makes a long search faster, if it has one.
    pub(super) move_cache: Option<Box<MoveCache>>,
    /// The size at which a tree freezes its frontier, or 0 if it is to have none.
    pub(super) frontier_lines: u32,
    /// Whether it is a [`scout`], whose lower bounds are false.
    pub(super) is_scout: bool,
}

struct Task {
    over: AtomicBool,
    state: Mutex<TaskState>,
}

struct TaskState {
    bounds: Bounds,
    /// The tree with the frontier, while it waits for the other parts of this iteration.
    waiting: Option<Box<Tree>>,
    /// The nodes before this iteration, unless an earlier search began it.
    nodes_before: Option<u64>,
    started: Option<Instant>,
    /// The parts of this iteration that have not ended.
    parts: usize,
}

/// Some nodes of one iteration of one task.
pub(super) struct Part {
    task: usize,
    pub tree: Box<Tree>,
    /// The work that it has not yet reported.
    pub counts: Counts,
}

impl Search {
    /// The positions are of the heuristic's family.
    pub fn new(heuristic: Arc<PatternHeuristic>, all: Vec<Bounds>, node_limit: u64) -> Self {
        assert!(all.iter().all(|bounds| bounds.direction() == Direction::Forward));
        let task = |bounds: Bounds| Task {
            over: bounds.is_over(node_limit).into(),
            state: Mutex::new(TaskState {
                bounds,
                waiting: None,
                nodes_before: None,
                started: None,
                parts: 0,
            }),
        };
        let tasks: Vec<_> = all.into_iter().map(task).collect();
        let running = tasks.iter().filter(|task| !task.over.load(Relaxed)).count().into();
        Self {
            frontier_lines: tree::frontier_lines(heuristic.family),
            heuristic,
            tasks,
            node_limit,
            next: 0.into(),
            running,
            pool: Mutex::default(),
            wanted: false.into(),
            filter: None,
            move_cache: None,
            is_scout: false,
        }
    }

    /// Whether a long search with these tables can read them through a cache, which is far faster.
    pub fn can_cache(heuristic: &PatternHeuristic) -> bool {
        cfg!(feature = "native") && MoveCache::keys(heuristic).is_some()
    }

    /// Gives it a cache that suits about so many more nodes, if that pays and the budget has the
    /// memory. It keeps the one that it has unless that is much too small.
    pub fn expect_nodes(&mut self, nodes: f64, budget: &Budget) {
        let held = self.move_cache.as_ref().map_or(0, |cache| cache.slot_bits);
        let wanted = MoveCache::slot_bits_for(self.heuristic.views.len(), nodes, budget);
        if let Some(bits) = wanted.filter(|&bits| bits > held + 1 && cfg!(feature = "native")) {
            self.drop_cache();
            self.move_cache = MoveCache::new(&self.heuristic, bits);
        }
    }

    /// Frees the memory of its cache.
    pub fn drop_cache(&mut self) {
        self.move_cache = None;
    }

    /// Makes each iteration start from the root.
    pub fn without_frontier(self) -> Self {
        Self { frontier_lines: 0, ..self }
    }

    /// The tiles in the patterns of each view, as a report gives them.
    pub fn table_names(heuristic: &PatternHeuristic) -> Vec<String> {
        let name = |view: &View| {
            let mut tiles: Vec<_> = view.tables.iter().map(|table| table.pattern.tiles()).collect();
            tiles.sort_unstable();
            tiles.iter().rev().map(usize::to_string).collect::<Vec<_>>().join("-")
        };
        heuristic.views.iter().map(name).collect()
    }

    /// Makes it one half of a [`TwoEnded`](super::TwoEnded). Its filter is for one threshold, so it has
    /// no frontier from lower ones.
    pub(super) fn with_filter(self, filter: Filter) -> Self {
        Self { filter: Some(filter), ..self.without_frontier() }
    }

    /// Runs `search`, and logs its work if a report is wanted. A board with a log is searched alone.
    pub(super) fn logging(&self, search: impl FnOnce()) {
        let first = || lock(&self.tasks[0].state);
        first().bounds.log_start(false, || Self::table_names(&self.heuristic));
        search();
        first().bounds.log_stop();
    }

    /// How many positions are still being searched.
    pub fn running(&self) -> usize {
        self.running.load(Relaxed)
    }

    /// Whether a position is settled or has reached the node limit.
    pub fn is_over(&self, index: usize) -> bool {
        self.tasks[index].over.load(Relaxed)
    }

    /// Whether a position's bounds have met.
    pub fn is_settled(&self, index: usize) -> bool {
        self.is_over(index) && lock(&self.tasks[index].state).bounds.is_settled()
    }

    /// A position's bounds as they stand, without the open branches.
    pub fn bounds(&self, index: usize) -> Bounds {
        let state = lock(&self.tasks[index].state);
        let so_far = state.started.map(|started| started.elapsed()).unwrap_or_default();
        let mut bounds = state.bounds.clone();
        bounds.elapsed += so_far;
        bounds
    }

    /// All bounds during a pause. Another search, with any tables, can go on from them.
    pub fn all_bounds(&self) -> Vec<Bounds> {
        let mut all: Vec<_> = (0..self.tasks.len()).map(|index| self.bounds(index)).collect();
        let mut pool = lock(&self.pool);
        tiny_sort::stable::sort_by_key(pool.make_contiguous(), |part| part.task);
        for parts in pool.make_contiguous().chunk_by(|a, b| a.task == b.task) {
            let task = parts[0].task;
            // With no open branch, all of the iteration is open.
            if !self.is_over(task) && self.is_worth_listing(parts) {
                all[task].open.extend(parts.iter().flat_map(|part| part.tree.branches()));
            }
        }
        all
    }

    /// Whether going on from the open edges of a task's parts beats beginning its iteration again.
    fn is_worth_listing(&self, parts: &[Part]) -> bool {
        let state = lock(&self.tasks[parts[0].task].state);
        let done = state.nodes_before.map_or(u64::MAX, |before| state.bounds.nodes - before);
        let edges: usize = parts.iter().map(|part| part.tree.open()).sum();
        !parts[0].tree.is_catching_up()
            && (edges <= SHORT_LIST || done >= NODES_PER_LISTED_EDGE * edges as u64)
    }

    /// Something to do, if there is anything. It may use up the spare tree.
    pub(super) fn take(&self, batch: &mut Batch, spare: &mut Option<Box<Tree>>) -> Option<Part> {
        loop {
            if let Some(part) = lock(&self.pool).pop_front() {
                return Some(part);
            }
            let claim = |next| (next < self.tasks.len()).then_some(next + 1);
            let Ok(task) = self.next.fetch_update(Relaxed, Relaxed, claim) else {
                self.wanted.store(true, Relaxed);
                return None;
            };
            if self.is_over(task) {
                continue;
            }
            let mut state = lock(&self.tasks[task].state);
            let mut tree = spare.take().unwrap_or_else(|| Box::new(Tree::new(batch.transitions)));
            state.started = Some(Instant::now());
            let bound = tree.set_root(&self.heuristic, &state.bounds.position);
            state.bounds.raise(bound);
            state.bounds.nodes += 1;
            if let Some(part) = self.begin(task, &mut state, tree, batch) {
                return Some(part);
            }
        }
    }

    /// The one part that begins the search at a position's lower bound, unless it is settled.
    fn begin(
        &self,
        task: usize,
        state: &mut TaskState,
        mut tree: Box<Tree>,
        batch: &mut Batch,
    ) -> Option<Part> {
        if state.bounds.is_settled() {
            self.end(task, state);
            return None;
        }
        // A scout's trees keep the whole margin, and leave it to the refuter to waive it.
        let threshold = state.bounds.lower() - if self.is_scout { scout::MARGIN } else { 0 };
        let open = std::mem::take(&mut state.bounds.open);
        if open.is_empty() {
            tree.begin(batch.transitions, threshold, self.frontier_lines);
        } else {
            tree.resume(batch, threshold, &open);
        }
        (state.parts, state.nodes_before) = (1, open.is_empty().then_some(state.bounds.nodes));
        Some(Part { task, tree, counts: Counts::default() })
    }

    fn end(&self, task: usize, state: &mut TaskState) {
        if !self.tasks[task].over.swap(true, Relaxed) {
            state.bounds.elapsed +=
                state.started.take().map(|started| started.elapsed()).unwrap_or_default();
            state.waiting = None;
            self.running.fetch_sub(1, Relaxed);
        }
    }

    /// Takes in a part that has run empty, found a solution or become needless. It may return the
    /// next iteration, and leave a spare tree.
    pub(super) fn conclude(
        &self,
        Part { task, tree, counts }: Part,
        solution: Option<Vec<Move>>,
        batch: &mut Batch,
        spare: &mut Option<Box<Tree>>,
    ) -> Option<Part> {
        let mut state = lock(&self.tasks[task].state);
        state.bounds.count(counts);
        state.parts -= 1;
        if let Some(moves) = solution.filter(|_| !self.is_over(task)) {
            state.bounds.offer(moves);
            self.end(task, &mut state);
        }
        if self.is_over(task) || (state.parts > 0 && !tree.has_frontier()) {
            *spare = Some(tree);
            return None;
        }
        if state.parts > 0 {
            state.waiting = Some(tree);
            return None;
        }
        state.bounds.refute();
        let tree = state.waiting.take().unwrap_or(tree);
        // Without a frontier, the next iteration expands the root again.
        state.bounds.nodes += u64::from(self.frontier_lines == 0 && !state.bounds.is_settled());
        self.begin(task, &mut state, tree, batch)
    }

    /// Whether a part is still worth searching. Also adds its nodes to the total, and splits off
    /// work if a thread is idle.
    pub(super) fn review(&self, part: &mut Part) -> bool {
        let share = part.tree.can_split(self.move_cache.is_some()) && self.wanted.load(Relaxed);
        if share || part.counts.nodes >= COUNTED_TOGETHER {
            let mut state = lock(&self.tasks[part.task].state);
            state.bounds.count(std::mem::take(&mut part.counts));
            if state.bounds.nodes >= self.node_limit {
                self.end(part.task, &mut state);
            } else if share {
                self.wanted.store(false, Relaxed);
                state.parts += 1;
                drop(state);
                self.put(Part { tree: Box::new(part.tree.split()), ..*part });
            }
        }
        !self.is_over(part.task)
    }

    pub(super) fn put(&self, part: Part) {
        lock(&self.pool).push_back(part);
    }
}
