//! The inner loop: sixteen moves at a time, from the top of a stack.
//!
//! [`Batch::begin`] makes the moves and asks memory for their table entries. Some time later,
//! [`Batch::finish`] reads the entries and pushes the children that are still within the bound.

use super::stack::{self, HEURISTIC, STATE, Stack, TRAIL, Trail};
use crate::lanes::{Lanes, Small, WIDTH};
use crate::puzzle::{Metric, Move, Size};
use crate::tables::{Probe, Reader};

/// For each move, what it adds to the blank's cell.
pub(super) fn offsets(size: Size) -> Small {
    let width = size.width() as u32;
    std::array::from_fn(|step| [width, width.wrapping_neg(), 1, u32::MAX][step % 4])
}

/// Children whose table entries are on their way.
pub(super) struct Batch<'a, L: Lanes> {
    /// How many lanes hold a child.
    pub count: usize,
    /// Their words, row by row as on a stack.
    rows: Vec<L>,
    probes: Vec<Probe<'a, L>>,
}

#[inline(always)]
fn window(row: &mut [u32], start: usize) -> &mut [u32; WIDTH] {
    row[start..].first_chunk_mut().expect("a stack has room for a full set of lanes")
}

impl<'a, L: Lanes> Batch<'a, L> {
    pub fn new() -> Self {
        Self { count: 0, rows: Vec::new(), probes: Vec::new() }
    }

    /// Takes the last untried moves off a stack that is not empty.
    #[inline(always)]
    pub fn begin(
        &mut self,
        metric: Metric,
        reader: &Reader<'a>,
        offsets: &Small,
        stack: &mut Stack,
    ) {
        // 1. Find the moves among the top nodes.
        let start = stack.len.saturating_sub(WIDTH);
        let states = window(&mut stack.words, start);
        let untried = L::load(states).nibbles() & u64::MAX >> (4 * (start + WIDTH - stack.len));
        self.count = WIDTH.min(untried.count_ones() as usize);
        if untried == 0 {
            stack.len = start;
            return;
        }
        let (taken, left) = L::take_bits(untried);
        let (parents, steps) = (taken >> 2, taken & 3);

        // 2. Copy each move's parent, and drop the nodes that have no move left.
        self.rows.resize(stack.rows, steps);
        for (number, child) in self.rows.iter_mut().enumerate() {
            *child = parents.pick(window(&mut stack.words, number * stack.stride + start));
        }
        let kept = (64 - left.leading_zeros() as usize).div_ceil(4);
        stack.len = start + kept;
        if kept > 0 {
            let state = &mut stack.words[stack.len - 1];
            *state = *state & !15 | (left >> (4 * (kept - 1))) as u32;
        }

        // 3. Make the moves.
        let heuristic = reader.heuristic;
        let (own, rest) = self.rows.split_at_mut(HEURISTIC);
        let (words, path) = rest.split_at_mut(heuristic.words);
        let trail = Trail(own[TRAIL]);
        let source = trail.blank() + steps.look_up(offsets);
        self.probes.clear();
        for view in 0..heuristic.views.len() {
            self.probes.push(reader.begin(metric, view, words, trail.blank(), source));
        }
        own[STATE] = heuristic.automaton.after(own[STATE], steps);
        own[TRAIL] = trail.after(steps, source).0;
        let mut shift = trail.steps() << 1;
        for row in path {
            // In the rows before and after the right one, the shift is out of range and gives 0.
            *row = *row | steps.shift_left(shift);
            shift = shift - 32;
        }
    }

    /// Pushes the children that may lead to a solution of `bound` moves. Returns one if it is there.
    #[inline(always)]
    pub fn finish(
        &mut self,
        metric: Metric,
        reader: &Reader<'a>,
        bound: u32,
        stack: &mut Stack,
    ) -> Option<Vec<Move>> {
        let in_use = ((1_u32 << std::mem::take(&mut self.count)) - 1) as u16;
        // The highest value of the views that are not transposed, and of those that are.
        let mut highest = [L::splat(0); 2];
        for (view, probe) in reader.heuristic.views.iter().zip(&self.probes) {
            let value = &mut self.rows[HEURISTIC + view.value];
            *value = Reader::finish(metric, *value, probe);
            if metric == Metric::Multi && view.transposed {
                highest[1] = max(highest[1], *value);
            } else {
                highest[0] = max(highest[0], *value);
            }
        }
        let trail = Trail(self.rows[TRAIL]);
        let (alive, solved) = match metric {
            Metric::Single => {
                let needed = highest[0] >> 16;
                (
                    L::bits((trail.steps() + needed).below(L::splat(bound + 1))),
                    needed.equals(L::splat(0)),
                )
            }
            Metric::Multi => {
                let allowed = pushes_allowed(trail, highest, bound);
                self.rows[STATE] = self.rows[STATE] & (allowed | !15);
                let none = L::splat(0);
                (L::bits(none.below(allowed)), (highest[0] | highest[1]).equals(none))
            }
        };
        let (alive, solved) = (alive & in_use, L::bits(solved) & alive & in_use);
        if solved != 0 {
            return Some(
                self.path(solved.trailing_zeros() as usize, HEURISTIC + reader.heuristic.words),
            );
        }
        if alive != 0 {
            let (survivors, _) = L::take_bits(alive.into());
            stack.reserve();
            for (number, row) in self.rows.iter().enumerate() {
                *window(&mut stack.words, number * stack.stride + stack.len) =
                    survivors.pick(&row.to_array()).to_array();
            }
            stack.len += alive.count_ones() as usize;
        }
        None
    }

    #[inline(always)]
    fn path(&self, lane: usize, first_row: usize) -> Vec<Move> {
        let mut words = Vec::new();
        for row in &self.rows {
            words.push(row.to_array()[lane]);
        }
        stack::path(words[TRAIL], &words[first_row..])
    }
}

#[inline(always)]
fn max<L: Lanes>(a: L, b: L) -> L {
    L::select(a.below(b), b, a)
}

/// The moves that a node may go on with in the multi-tile metric, a bit for each, given the
/// vertical and the horizontal pushes that it needs.
///
/// The search slides one tile at a time. Turning starts a new push, after which the axes take turns.
/// Going straight on is free, and may do the work of one of the pushes needed along that axis.
#[inline(always)]
fn pushes_allowed<L: Lanes>(trail: Trail<L>, [vertical, horizontal]: [L; 2], bound: u32) -> L {
    let was_vertical = trail.last_move().below(L::splat(2));
    let along = L::select(was_vertical, vertical, horizontal) << 1;
    let across = L::select(was_vertical, horizontal, vertical) << 1;
    let (left, none) = (L::splat(bound) - trail.pushes(), L::splat(0));
    let may_go_on = across.below(left + 2) & along.below(left + 3) & none.below(left + 1);
    let may_turn = may_go_on & along.below(left + 1) & none.below(left);
    L::select(
        may_turn,
        L::splat(15),
        L::select(may_go_on, L::splat(1).shift_left(trail.last_move()), none),
    )
}
