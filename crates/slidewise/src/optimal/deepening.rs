//! IDA* for any size, one move at a time, over any board that can bound its own distance.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::transpositions::Transpositions;
use crate::budget::{Control, Event};
use crate::platform::Instant;
use crate::platform::parallel::{self, lock};
use crate::proof::Bounds;
use crate::puzzle::{Instance, Metric, Move};
use crate::tables::alternating;

/// The nodes between readings of the clock.
const POLL: u64 = 256;
/// An iteration is shared among threads once the search has taken this many nodes.
const WORTH_SHARING: u64 = 50_000;
/// The depth at which a shared iteration is cut into jobs.
const JOB_DEPTH: usize = 10;

/// A board that a depth-first search changes in place.
pub(super) trait SearchBoard: Clone + Sync {
    /// What it takes to undo a move.
    type Undo;

    /// The moves after `last` that are worth making, a bit for each. Without slack, only those
    /// after which the bound may fall are.
    fn onward(&self, last: Option<Move>, has_slack: bool) -> u8;
    fn slide(&mut self, step: Move) -> Self::Undo;
    fn undo(&mut self, undo: &Self::Undo);
    /// A lower bound on the moves still to count. A push in direction `last` may go on for free.
    fn bound(&self, last: Option<Move>) -> usize;
    fn is_goal(&self) -> bool;

    /// A number of up to [`KEY_BITS`](super::transpositions::KEY_BITS) that no other board has, if
    /// the search is to remember where it has been.
    fn key(&self) -> Option<u128> {
        None
    }
}

/// How far a search may go, and what it may use.
#[derive(Clone, Copy)]
pub(crate) struct Effort<'a> {
    pub control: &'a Control<'a>,
    pub node_limit: u64,
    pub threads: usize,
    /// The bytes for remembering boards.
    pub memory: u64,
}

/// The bound of a board on which any solution has at least `needs[step]` single-tile moves in each
/// direction. `sides` are its rows and columns, and a push in direction `last` may go on for free.
#[inline]
pub(super) fn bound_from_needs(
    needs: [usize; 4],
    sides: [usize; 2],
    metric: Metric,
    last: Option<Move>,
) -> usize {
    if metric == Metric::Single {
        return needs.iter().sum();
    }
    let pushes = Move::ALL.map(|step| {
        let longest = (sides[step as usize / 2] - 1).max(1);
        needs[step as usize]
            .saturating_sub(if last == Some(step) { longest - 1 } else { 0 })
            .div_ceil(longest)
    });
    let (vertical, horizontal) = (pushes[0] + pushes[1], pushes[2] + pushes[3]);
    match last.map(Move::is_vertical) {
        None => alternating(vertical, horizontal),
        Some(true) => (2 * vertical).max((2 * horizontal).saturating_sub(1)),
        Some(false) => (2 * horizontal).max((2 * vertical).saturating_sub(1)),
    }
}

enum AtNode {
    Enter,
    Skip,
    Stop,
}

/// One thread's search of one iteration.
struct DepthFirst<B> {
    board: B,
    metric: Metric,
    threshold: usize,
    seen: Transpositions,
}

impl<B: SearchBoard> DepthFirst<B> {
    /// Searches for a solution within the threshold that begins with `path`. `visit` sees the path
    /// to each node, and decides what happens there. Unless it stops or succeeds, the board ends
    /// as it began.
    fn search(
        &mut self,
        mut path: Vec<Move>,
        mut visit: impl FnMut(&[Move]) -> AtNode,
    ) -> Option<Vec<Move>> {
        let Self { board, metric, threshold, seen } = self;
        let (mut length, mut above) = (metric.length(&path), Vec::new());
        let prefix: Vec<_> = path.iter().map(|&step| board.slide(step)).collect();
        let mut untried = board.onward(path.last().copied(), true);
        loop {
            if untried == 0 {
                let Some(parent) = above.pop() else {
                    prefix.iter().rev().for_each(|undo| board.undo(undo));
                    return None;
                };
                let undo;
                (undo, untried, length) = parent;
                board.undo(&undo);
                path.pop();
                continue;
            }
            let step = Move::from_bits(untried.trailing_zeros() as usize);
            untried &= untried - 1;
            let undo = board.slide(step);
            let longer =
                length + usize::from(*metric == Metric::Single || path.last() != Some(&step));
            // A push that may go on for free makes a different node of the same board.
            let pushing = if *metric == Metric::Single { Move::Up } else { step };
            let slack = threshold.checked_sub(longer + board.bound(Some(step)));
            let is_new = |_: &usize| board.key().is_none_or(|key| seen.enter(key, pushing, longer));
            let Some(slack) = slack.filter(is_new) else {
                board.undo(&undo);
                continue;
            };
            above.push((undo, untried, std::mem::replace(&mut length, longer)));
            path.push(step);
            if board.is_goal() {
                return Some(path);
            }
            untried = match visit(&path) {
                AtNode::Enter => board.onward(Some(step), slack > 0),
                AtNode::Skip => 0,
                AtNode::Stop => return None,
            };
        }
    }
}

/// Searches from `root` until the bounds meet or the effort is spent. Their lower bound is a length
/// that a solution can have.
pub(super) fn search<P: Instance>(root: &impl SearchBoard, bounds: &mut Bounds<P>, effort: Effort) {
    let (start, metric) = (Instant::now(), bounds.metric);
    let Effort { control, node_limit, threads, memory } = effort;
    let (nodes, stopped) = (AtomicU64::new(bounds.nodes), AtomicBool::new(false));
    bounds.log_start(false, Vec::new);
    while !bounds.is_settled() && !stopped.load(Relaxed) {
        // The root counts as a node.
        let (threshold, so_far) = (bounds.lower(), nodes.fetch_add(1, Relaxed));
        let threads = if so_far >= WORTH_SHARING { threads } else { 1 };
        let depth_first = |nodes| {
            let nodes = if root.key().is_some() { nodes } else { 0 };
            let seen = Transpositions::new(nodes, memory / threads as u64);
            DepthFirst { board: root.clone(), metric, threshold, seen }
        };
        let (mut jobs, mut shallow) = (vec![Vec::new()], None);
        if threads > 1 {
            control.report(Event::Searching {
                lower_bound: threshold,
                nodes: so_far,
                remaining: None,
            });
            jobs.clear();
            shallow = depth_first(WORTH_SHARING).search(Vec::new(), |path| {
                nodes.fetch_add(1, Relaxed);
                if path.len() < JOB_DEPTH {
                    return AtNode::Enter;
                }
                jobs.push(path.to_vec());
                AtNode::Skip
            });
            stopped.store(shallow.is_some(), Relaxed);
        }
        let jobs = Mutex::new(jobs.into_iter());
        let found = parallel::workers(threads, || {
            let (mut search, mut count) = (depth_first(so_far.max(POLL)), 0);
            let mut visit = |_: &[Move]| {
                count += 1;
                if count < POLL {
                    return AtNode::Enter;
                }
                count = 0;
                if nodes.fetch_add(POLL, Relaxed) >= node_limit || control.expired() {
                    stopped.store(true, Relaxed);
                }
                if stopped.load(Relaxed) { AtNode::Stop } else { AtNode::Enter }
            };
            let next_job = || lock(&jobs).next().filter(|_| !stopped.load(Relaxed));
            let solution =
                std::iter::from_fn(next_job).find_map(|path| search.search(path, &mut visit));
            nodes.fetch_add(count, Relaxed);
            solution.inspect(|_| stopped.store(true, Relaxed))
        });
        bounds.nodes = nodes.load(Relaxed);
        if let Some(moves) = shallow.or(found.into_iter().flatten().next()) {
            bounds.offer(moves);
        } else if !stopped.load(Relaxed) {
            bounds.refute();
            stopped.store(control.expired(), Relaxed);
        }
    }
    bounds.log_stop();
    bounds.elapsed += start.elapsed();
}
