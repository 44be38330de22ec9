//! IDA* for any size, one move at a time, over any board that can bound its own distance.
//!
//! A search that is stopped leaves the open branches of its iteration in the bounds, and the next one
//! goes on from those.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::transpositions::Transpositions;
use crate::budget::Control;
use crate::platform::Instant;
use crate::platform::parallel::{self, lock};
use crate::proof::{Bounds, Branch, Counts};
use crate::puzzle::{Instance, Metric, Move};
use crate::tables::alternating;

/// The nodes between readings of the clock.
const POLL: u64 = 256;
/// An iteration is shared among threads once the search has taken this many nodes.
const WORTH_SHARING: u64 = 50_000;
/// The depth at which a shared iteration is cut into jobs.
const JOB_DEPTH: usize = 10;
/// A job that is stopped deeper than this is begun again. The list of its open branches would take
/// memory quadratic in the depth.
const DEEPEST_LISTED: usize = 1024;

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

    /// The tables behind its bound, as a report names them.
    fn table_names(&self) -> Vec<String> {
        Vec::new()
    }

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

/// How the search of one branch ended.
enum Outcome {
    Refuted,
    Solved(Vec<Move>),
    /// These branches of it are still open, the deepest first.
    Stopped(Vec<Branch>),
}

/// One thread's search of one iteration.
struct DepthFirst<B> {
    board: B,
    metric: Metric,
    threshold: usize,
    seen: Transpositions,
    counts: Counts,
}

impl<B: SearchBoard> DepthFirst<B> {
    /// Searches a branch for a solution within the threshold. `visit` sees the path to each node and
    /// the moves from it, and decides what happens there. After a refutation the board is as it began.
    fn search(&mut self, branch: &Branch, mut visit: impl FnMut(&[Move], u8) -> AtNode) -> Outcome {
        let (Self { board, metric, threshold, seen, counts }, mut path) =
            (self, branch.moves.clone());
        let (mut length, mut above) = (metric.length(&path), Vec::new());
        let prefix: Vec<_> = path.iter().map(|&step| board.slide(step)).collect();
        let mut untried = board.onward(path.last().copied(), true) & branch.onward;
        loop {
            if untried == 0 {
                let Some(parent) = above.pop() else {
                    prefix.iter().rev().for_each(|undo| board.undo(undo));
                    return Outcome::Refuted;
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
            counts.generated += 1;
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
            counts.nodes += 1;
            above.push((undo, untried, std::mem::replace(&mut length, longer)));
            path.push(step);
            if board.is_goal() {
                return Outcome::Solved(path);
            }
            untried = board.onward(Some(step), slack > 0);
            match visit(&path, untried) {
                AtNode::Enter => {}
                AtNode::Skip => untried = 0,
                AtNode::Stop if above.len() > DEEPEST_LISTED => {
                    return Outcome::Stopped(vec![branch.clone()]);
                }
                AtNode::Stop => {
                    let levels = above.iter().map(|&(_, untried, _)| untried).chain([untried]);
                    let open = levels.zip(prefix.len()..).filter(|&(onward, _)| onward != 0);
                    let branch = |(onward, depth)| Branch { moves: path[..depth].into(), onward };
                    let mut open: Vec<_> = open.map(branch).collect();
                    open.reverse();
                    return Outcome::Stopped(open);
                }
            }
        }
    }

    /// Cuts branches into jobs that begin at [`JOB_DEPTH`] or below, unless it comes upon a solution.
    fn cut_into_jobs(&mut self, open: Vec<Branch>) -> Result<Vec<Branch>, Vec<Move>> {
        let mut jobs = Vec::new();
        for branch in open {
            if branch.moves.len() >= JOB_DEPTH {
                jobs.push(branch);
                continue;
            }
            let visit = |path: &[Move], onward| {
                if path.len() < JOB_DEPTH {
                    return AtNode::Enter;
                }
                jobs.push(Branch { moves: path.to_vec(), onward });
                AtNode::Skip
            };
            if let Outcome::Solved(moves) = self.search(&branch, visit) {
                return Err(moves);
            }
        }
        Ok(jobs)
    }
}

/// Searches from `root` until the bounds meet or the effort is spent. Their lower bound is a length
/// that a solution can have.
pub(super) fn search<P: Instance>(root: &impl SearchBoard, bounds: &mut Bounds<P>, effort: Effort) {
    let start = Instant::now();
    bounds.log_start(false, || root.table_names());
    while !bounds.is_settled() {
        iterate(root, bounds, effort);
        if !bounds.open.is_empty() || effort.control.expired() {
            break;
        }
    }
    bounds.log_stop();
    bounds.elapsed += start.elapsed();
}

/// Searches what is open of the iteration at the lower bound, for as long as the effort allows.
fn iterate<P: Instance>(root: &impl SearchBoard, bounds: &mut Bounds<P>, effort: Effort) {
    let Effort { control, node_limit, threads, memory } = effort;
    let (metric, threshold, so_far) = (bounds.metric, bounds.lower(), bounds.nodes);
    let threads = if so_far >= WORTH_SHARING { threads } else { 1 };
    let depth_first = |nodes| {
        let nodes = if root.key().is_some() { nodes } else { 0 };
        let seen = Transpositions::new(nodes, memory / threads as u64);
        DepthFirst { board: root.clone(), metric, threshold, seen, counts: Counts::default() }
    };

    let mut jobs = std::mem::take(&mut bounds.open);
    if jobs.is_empty() {
        jobs.push(Branch::ROOT);
        bounds.nodes += 1;
    }
    if threads > 1 {
        let mut search = depth_first(WORTH_SHARING);
        let cut = search.cut_into_jobs(jobs);
        bounds.count(search.counts);
        jobs = match cut {
            Ok(jobs) => jobs,
            Err(solution) => {
                bounds.offer(solution);
                return;
            }
        };
    }

    let jobs = Mutex::new(jobs.into_iter());
    let (nodes, stopped) = (AtomicU64::new(bounds.nodes), AtomicBool::new(false));
    let results = parallel::workers(threads, || {
        let (mut search, mut unpolled) = (depth_first(so_far.max(POLL)), 0);
        let mut visit = |_: &[Move], _| {
            unpolled += 1;
            if unpolled < POLL {
                return AtNode::Enter;
            }
            unpolled = 0;
            if nodes.fetch_add(POLL, Relaxed) >= node_limit || control.expired() {
                stopped.store(true, Relaxed);
            }
            if stopped.load(Relaxed) { AtNode::Stop } else { AtNode::Enter }
        };
        let next_job = || (!stopped.load(Relaxed)).then(|| lock(&jobs).next())?;
        let outcome = std::iter::from_fn(next_job)
            .map(|job| search.search(&job, &mut visit))
            .find(|outcome| !matches!(outcome, Outcome::Refuted))
            .inspect(|_| stopped.store(true, Relaxed));
        (search.counts, outcome.unwrap_or(Outcome::Refuted))
    });

    for (counts, outcome) in results {
        bounds.count(counts);
        match outcome {
            Outcome::Refuted => {}
            Outcome::Solved(moves) => _ = bounds.offer(moves),
            Outcome::Stopped(open) => bounds.open.extend(open),
        }
    }
    bounds.open.extend(&mut *lock(&jobs));
    if bounds.is_settled() {
        bounds.open.clear();
    } else if bounds.open.is_empty() {
        bounds.refute();
    }
}
