//! Beam search: short solutions for boards of up to 64 cells, guided by a small fitted network.
//!
//! This file chooses the passes and their widths. [`pass`] makes one, and [`features`] says how
//! boards are scored.

mod course;
mod expand;
mod features;
mod grid;
mod hidden;
mod history;
mod network;
mod pass;
#[cfg(test)]
mod tests;

use crate::best::Best;
use crate::budget::Budget;
use crate::platform::Instant;
use crate::puzzle::{Metric, Move, Position, Size};
use course::Course;
use expand::Rules;
use pass::{Pass, Step};

/// The width of the first pass, which takes a millisecond or two.
const FIRST_WIDTH: usize = 16;
/// Each pass is about this many times wider than the one before.
const GROWTH: f64 = 8.0;

/// Whether the beam can search boards of this size.
pub(crate) fn suits(size: Size) -> bool {
    !size.is_line() && size.cells() <= grid::MAX_CELLS
}

/// One pass of about `width` nodes a layer, whose result does not depend on the clock or the number
/// of threads. It gives `None` if it is stopped or loses its way.
pub(crate) fn search(
    position: &Position,
    metric: Metric,
    width: usize,
    budget: &Budget,
) -> Option<Vec<Move>> {
    if position.is_solved() {
        return Some(Vec::new());
    }
    let mut best = Best::new(metric, 0, None);
    run(&Course::forward(position, metric), width, budget, &mut best, |_, _| usize::MAX);
    best.into_moves()
}

/// Offers `best` ever shorter solutions, until it is optimal, the budget has expired, or no wider
/// pass is possible.
pub(crate) fn improve(position: &Position, budget: &Budget, best: &mut Best) {
    if position.is_solved() {
        best.offer(Vec::new());
    }
    // The two ends lead a pass into different mistakes, so they take turns.
    let mut ends = [Course::forward, Course::backward].into_iter().cycle();
    let mut width = FIRST_WIDTH;
    while let Some(end) = ends.next().filter(|_| !best.is_optimal() && !budget.expired()) {
        let start = Instant::now();
        let pace = |expanded, layers_left| pace(start, expanded, layers_left, budget);
        let Some(extent) = run(&end(position, best.metric), width, budget, best, pace) else {
            return;
        };
        let affordable = pace(extent.expanded, extent.layers.min(best.length()));
        width = next_width(width, affordable);
    }
}

/// The width at which so many layers would end just before the deadline, at the rate so far.
fn pace(start: Instant, expanded: u64, layers: usize, budget: &Budget) -> usize {
    let rate = expanded as f64 / start.elapsed().as_secs_f64().max(1e-6);
    (rate * budget.remaining().as_secs_f64() / (layers + 1) as f64) as usize
}

/// The width of the next pass, such that one of those after it has the `affordable` width.
fn next_width(last: usize, affordable: usize) -> usize {
    let mut width = affordable as f64;
    while width > 3.0 * GROWTH * last as f64 {
        width /= GROWTH;
    }
    // Wide passes are quicker than narrow ones for each node, and `pace` holds them back.
    (width * 1.25) as usize + 1
}

/// How far a pass went.
struct Extent {
    expanded: u64,
    layers: usize,
}

/// Makes a pass, and offers `best` its solution. Gives `None` if a wider one would be no better.
///
/// `pace` may narrow each layer, given the nodes expanded and the most layers that are left.
fn run(
    course: &Course,
    width: usize,
    budget: &Budget,
    best: &mut Best,
    pace: impl Fn(u64, usize) -> usize,
) -> Option<Extent> {
    let (rules, grid) = (Rules::new(&course.network, best.metric), course.network.grid);
    // A pass that is this far beyond any good solution has lost its way.
    let lost = 4 * grid.cells() * grid.height;
    let longest = best.length().saturating_sub(Position::length_step(best.metric)).min(lost);
    let widest = Pass::widest(&rules, budget.memory);
    let width = width.clamp(1, widest);
    let mut pass = Pass::new(&rules, &course.root, width, longest);
    loop {
        let paced = match pass.expanded {
            // The first layers are too small to tell the rate.
            expanded if expanded < 4 * width as u64 => width,
            expanded => pace(expanded, longest - pass.history.depth()),
        };
        match pass.step(paced.max(FIRST_WIDTH), budget.threads, &|| budget.expired()) {
            Step::Deeper => continue,
            Step::Solved(path) => _ = best.offer(course.moves(&path)),
            Step::Ended => {}
        }
        best.nodes += pass.expanded;
        let extent = Extent { expanded: pass.expanded, layers: pass.history.depth() };
        return (pass.narrowed && width < widest).then_some(extent);
    }
}
