//! IDA* with no table, for any size: Manhattan distance with linear conflicts (Hansson, Mayer and
//! Yung 1992).

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use smallvec::SmallVec;

use super::Claim;
use crate::budget::{Budget, Event};
use crate::platform::{Instant, parallel};
use crate::puzzle::{Metric, Move, Position};
use crate::tables::alternating;

/// The nodes between readings of the clock.
const POLL: u64 = 256;
/// An iteration is shared among threads once the search has taken this many nodes.
const WORTH_SHARING: u64 = 50_000;
/// The depth at which a shared iteration is cut into jobs.
const JOB_DEPTH: usize = 10;

/// A position with the single-tile moves that it needs in each direction.
#[derive(Clone)]
struct Tally {
    metric: Metric,
    /// The rows and the columns.
    sides: [usize; 2],
    /// For each cell, the row and the column of its tile's home. The blank has none.
    homes: Vec<[u16; 2]>,
    /// The blank's row and column.
    blank: [usize; 2],
    /// For each row and each column, how many tiles must leave it so that the others can pass.
    conflicts: [Vec<usize>; 2],
    /// For each [`Move`], the least number of them in any solution.
    needs: [usize; 4],
}

const NO_HOME: [u16; 2] = [u16::MAX; 2];

impl Tally {
    fn new(position: &Position, metric: Metric) -> Self {
        let size = position.size;
        let place = |cell| <[usize; 2]>::from(size.row_column(cell));
        let sides = [size.height(), size.width()];
        let (homes, conflicts) = (vec![NO_HOME; size.cells()], sides.map(|side| vec![0; side]));
        let mut tally =
            Self { metric, sides, homes, blank: place(position.blank), conflicts, needs: [0; 4] };
        for (cell, home) in position.tiles() {
            let (at, home) = (place(cell), place(home));
            tally.homes[cell] = home.map(|line| line as u16);
            for axis in 0..2 {
                tally.needs[2 * axis + usize::from(at[axis] < home[axis])] +=
                    at[axis].abs_diff(home[axis]);
            }
        }
        for axis in 0..2 {
            (0..sides[axis]).for_each(|line| tally.recount(axis, line));
        }
        tally
    }

    /// Counts the conflicts in a row (axis 0) or a column (axis 1) afresh. Of the tiles at home in
    /// that line, all but a longest run in the right order must step out of it and back.
    fn recount(&mut self, axis: usize, line: usize) {
        let (first, stride) =
            if axis == 0 { (line * self.sides[1], 1) } else { (line, self.sides[1]) };
        let (mut run_ends, mut conflicts) = (SmallVec::<[u16; 32]>::new(), 0);
        for home in (0..self.sides[1 - axis]).map(|at| self.homes[first + at * stride]) {
            if usize::from(home[axis]) == line {
                let place = home[1 - axis];
                if run_ends.last().is_none_or(|&last| last < place) {
                    run_ends.push(place);
                } else {
                    let run = run_ends.partition_point(|&end| end < place);
                    run_ends[run] = place;
                    conflicts += 1;
                }
            }
        }
        let before = std::mem::replace(&mut self.conflicts[axis][line], conflicts);
        for needs in &mut self.needs[2 * axis..][..2] {
            *needs = *needs + conflicts - before;
        }
    }

    /// Makes a move, if it is legal.
    fn slide(&mut self, step: Move) -> bool {
        let (axis, to) = (step as usize / 2, self.blank);
        let mut from = to;
        from[axis] = to[axis].wrapping_add_signed(if step as usize % 2 == 0 { 1 } else { -1 });
        if from[axis] >= self.sides[axis] {
            return false;
        }
        let tile = std::mem::replace(&mut self.homes[from[0] * self.sides[1] + from[1]], NO_HOME);
        self.homes[to[0] * self.sides[1] + to[1]] = tile;
        self.blank = from;
        let home = usize::from(tile[axis]);
        if to[axis].abs_diff(home) < from[axis].abs_diff(home) {
            self.needs[step as usize] -= 1;
        } else {
            self.needs[step.opposite() as usize] += 1;
        }
        if home == to[axis] || home == from[axis] {
            self.recount(axis, home);
        }
        true
    }

    /// A lower bound on the moves still to count. A push in direction `last` may go on for free.
    fn bound(&self, last: Option<Move>) -> usize {
        if self.metric == Metric::Single {
            return self.needs.iter().sum();
        }
        let pushes = Move::ALL.map(|step| {
            let longest = (self.sides[step as usize / 2] - 1).max(1);
            self.needs[step as usize]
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

    /// Searches depth-first for a solution of `bound` moves that begins with `path`, which has been
    /// played. `visit` sees the path to each node, and decides what happens there.
    fn search(
        &mut self,
        mut path: Vec<Move>,
        bound: usize,
        mut visit: impl FnMut(&[Move]) -> Visit,
    ) -> Option<Vec<Move>> {
        let (floor, metric) = (path.len(), self.metric);
        let cost =
            |last: Option<Move>, step| usize::from(metric == Metric::Single || last != Some(step));
        let (mut length, mut next) = (metric.length(&path), 0);
        loop {
            if next == Move::ALL.len() {
                let step = (path.len() > floor).then(|| path.pop())??;
                self.slide(step.opposite());
                length -= cost(path.last().copied(), step);
                next = step as usize + 1;
                continue;
            }
            let (step, last) = (Move::from_bits(next), path.last().copied());
            next += 1;
            if last == Some(step.opposite()) || !self.slide(step) {
                continue;
            }
            if length + cost(last, step) + self.bound(Some(step)) > bound {
                self.slide(step.opposite());
                continue;
            }
            path.push(step);
            length += cost(last, step);
            if self.needs == [0; 4] {
                return Some(path);
            }
            next = match visit(&path) {
                Visit::Enter => 0,
                Visit::Skip => Move::ALL.len(),
                Visit::Stop => return None,
            };
        }
    }
}

enum Visit {
    Enter,
    Skip,
    Stop,
}

/// No solution is shorter than this.
pub(crate) fn lower_bound(position: &Position, metric: Metric) -> usize {
    Tally::new(position, metric).bound(None)
}

/// Searches until the claim is settled, has taken `allowance` nodes, or the budget expires.
pub(crate) fn search(claim: &mut Claim, metric: Metric, allowance: u64, budget: &Budget) {
    let (start, root) = (Instant::now(), Tally::new(&claim.position, metric));
    claim.raise(root.bound(None));
    let (nodes, stopped) = (AtomicU64::new(claim.nodes), AtomicBool::new(false));
    while !claim.is_settled() && !stopped.load(Relaxed) {
        let (bound, mut jobs) = (claim.lower_bound, vec![Vec::new()]);
        if budget.threads > 1 && nodes.load(Relaxed) >= WORTH_SHARING {
            budget.report(Event::Searching {
                lower_bound: bound,
                nodes: nodes.load(Relaxed),
                remaining: None,
            });
            jobs.clear();
            claim.solution = root.clone().search(Vec::new(), bound, |path| {
                if path.len() < JOB_DEPTH {
                    return Visit::Enter;
                }
                jobs.push(path.to_vec());
                Visit::Skip
            });
        }
        let found = parallel::map(budget.threads, jobs, |path| {
            let mut tally = (!stopped.load(Relaxed)).then(|| root.clone())?;
            path.iter().for_each(|&step| _ = tally.slide(step));
            let mut count = 1;
            let solution = tally.search(path, bound, |_| {
                count += 1;
                if count < POLL {
                    return Visit::Enter;
                }
                count = 0;
                if nodes.fetch_add(POLL, Relaxed) >= allowance || budget.expired() {
                    stopped.store(true, Relaxed);
                }
                if stopped.load(Relaxed) { Visit::Stop } else { Visit::Enter }
            });
            nodes.fetch_add(count, Relaxed);
            solution.inspect(|_| stopped.store(true, Relaxed))
        });
        claim.solution = claim.solution.take().or(found.into_iter().flatten().next());
        if claim.solution.is_none() && !stopped.load(Relaxed) {
            claim.raise(bound + Position::length_step(metric));
            stopped.store(budget.expired(), Relaxed);
        }
    }
    claim.nodes = nodes.into_inner();
    claim.elapsed += start.elapsed();
}
