//! Beam search, guided by a small fitted network.
//!
//! A [`pass`] is one beam search, on a board of any size, and [`features`] says how boards are
//! scored. This file spends a time limit on passes of growing width, for boards of up to 64 cells.

mod expand;
pub mod features;
pub(super) mod grid;
mod hidden;
mod history;
pub(super) mod network;
pub(super) mod oriented;
pub(super) mod pass;
mod scorer;
#[cfg(test)]
mod tests;

use crate::budget::Budget;
use crate::platform::{Instant, parallel};
use crate::proof::Bounds;
use crate::puzzle::{Move, Position, Size};
use oriented::Oriented;
#[cfg(feature = "unstable-separate-weights")]
pub use oriented::provide_multi_tile_weights;
use pass::Pass;

/// The width of the first pass, which takes a millisecond or two.
const FIRST_WIDTH: usize = 16;
/// Each pass is about this many times wider than the one before.
const GROWTH: f64 = 8.0;

/// Whether the beam alone is enough for boards of this size. On others a pass may leave tiles behind.
pub(crate) fn suits(size: Size) -> bool {
    !size.is_line() && grid::BeamGrid::upright(size).is_small()
}

/// Offers `bounds` ever shorter solutions, until one is optimal, the budget has expired, or no
/// wider pass is possible.
///
/// Each round makes a pass from the board and one from the goal. They make different mistakes, so
/// the better of the two is at least as good as one pass of twice the width, and two threads need
/// not wait for each other.
pub(super) fn improve(bounds: &mut Bounds, budget: &Budget) {
    let position = &bounds.position.clone();
    let mut width = FIRST_WIDTH;
    while !bounds.is_settled() && !budget.expired() {
        let (metric, start) = (bounds.metric, budget.now());
        let longest = bounds.upper().saturating_sub(Position::length_step(metric));
        let outcomes = parallel::map(budget.threads, [false, true], |backward| {
            let share = share(budget, backward);
            let oriented = if backward { Oriented::backward } else { Oriented::forward };
            let start = budget.now();
            let pace = |expanded, layers| pace(start, expanded, layers, &share);
            run(&oriented(position, metric), width, longest, &share, pace)
        });
        let [forward, backward] = [&outcomes[0], &outcomes[1]];
        let (expanded, layers) =
            (forward.expanded + backward.expanded, forward.layers + backward.layers);
        let is_last = forward.is_last || backward.is_last;
        bounds.nodes += expanded;
        for moves in outcomes.into_iter().filter_map(|outcome| outcome.moves) {
            bounds.offer(moves);
        }
        if is_last {
            return;
        }
        width = next_width(width, pace(start, expanded, layers, budget));
    }
}

/// Offers `bounds` the solution of one narrow pass, whose work does not depend on the clock.
pub(crate) fn narrow_pass(bounds: &mut Bounds, budget: &Budget) {
    let oriented = Oriented::forward(&bounds.position, bounds.metric);
    let longest = bounds.upper().saturating_sub(Position::length_step(bounds.metric));
    let budget = Budget { threads: 1, ..*budget };
    let result = run(&oriented, FIRST_WIDTH, longest, &budget, |_, _| FIRST_WIDTH);
    bounds.nodes += result.expanded;
    if let Some(moves) = result.moves {
        bounds.offer(moves);
    }
}

/// The part of a budget that goes to the pass from one end.
fn share<'a>(budget: &Budget<'a>, is_second: bool) -> Budget<'a> {
    match budget.threads {
        ..=1 if is_second => *budget,
        ..=1 => budget.within(budget.remaining() / 2),
        threads => {
            let threads = (threads + usize::from(is_second)) / 2;
            Budget { threads, memory: budget.memory / 2, ..*budget }
        }
    }
}

/// The width at which so many layers would end just before the deadline, at the rate so far.
fn pace(start: Instant, expanded: u64, layers: usize, budget: &Budget) -> usize {
    let rate = expanded as f64 / budget.since(start).as_secs_f64().max(1e-6);
    (rate * budget.remaining().as_secs_f64() / (layers + 1) as f64) as usize
}

/// The width of the next pass, chosen so that growing by [`GROWTH`] each round ends at
/// `affordable`.
fn next_width(last: usize, affordable: usize) -> usize {
    let mut width = affordable as f64;
    while width > 3.0 * GROWTH * last as f64 {
        width /= GROWTH;
    }
    // It aims a little high, since the speed varies and `pace` narrows a pass that runs late.
    (width * 1.25) as usize + 1
}

/// What came of a pass.
struct PassResult {
    moves: Option<Vec<Move>>,
    expanded: u64,
    layers: usize,
    /// Whether a wider pass would be no better, or would not fit.
    is_last: bool,
}

/// Makes a pass in search of a solution whose length is at most `longest`.
///
/// `pace` may narrow each layer, given the nodes expanded and the most layers that are left.
fn run(
    oriented: &Oriented,
    width: usize,
    longest: usize,
    budget: &Budget,
    pace: impl Fn(u64, usize) -> usize,
) -> PassResult {
    let Oriented { network, metric, root, .. } = oriented;
    let widest = Pass::widest(network.grid, *metric, budget.memory, budget.threads).max(1);
    let width = width.clamp(1, widest);
    let mut pass = Pass::new(network, *metric, root, width, longest);
    let paced = |pass: &Pass| match pass.expanded {
        // The first layers are too small to tell the rate.
        expanded if expanded < 4 * width as u64 => width,
        expanded => pace(expanded, longest - pass.history.depth()).max(FIRST_WIDTH),
    };
    while pass.step(paced(&pass), budget.threads, &|| budget.expired()) {}
    PassResult {
        moves: (pass.least == 0).then(|| oriented.moves(&pass.path())),
        expanded: pass.expanded,
        layers: pass.history.depth(),
        is_last: width == widest || !(pass.narrowed || budget.expired()),
    }
}
