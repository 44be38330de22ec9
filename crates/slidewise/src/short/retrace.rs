//! Spends a time limit on a shuffled board, whose best solution retraces the blank's random walk.
//!
//! Where the walk crossed itself, a beam search may take the branches in the wrong order. The
//! mistake shows only hundreds of moves later, so a wider beam hardly helps. But a span of the
//! solution has fewer crossings than the whole, and a search from its other end makes other
//! mistakes. So narrow beams solve spans of every length again and again, and each gain is kept.

use std::time::Duration;

use super::descend::BUCKETS_PER_NODE;
use super::pace::Pace;
use super::pipeline::{NEAR_STEPS, affordable, looks_shuffled, solve_from_either_end};
use super::run::Run;
use super::shorten::Sweep;
use crate::budget::Budget;
use crate::platform::parallel;
use crate::proof::Bounds;
use crate::puzzle::Size;

/// The beam width of the first search over the whole board, and of the first ones over spans.
const BOARD_NODES: usize = 64;
const SPAN_NODES: usize = 24;
/// The moves in the shortest span. Each further length is twice the last.
const SHORTEST_SPAN: usize = 50;
/// From this Manhattan distance on, a walk is *long*: the first search over it may take seconds.
const LONG_WALK: usize = 2000;
/// The beam width and the most time for a long walk, when the user has given no time limit.
const LONG_WALK_NODES: usize = 32;
const LONG_WALK_TIME: Duration = Duration::from_secs(60);
/// A solution of a long walk has retraced it if it is at most this many times the Manhattan distance.
const RETRACED: usize = 3;

/// Whether a board of this size can be a long walk from the goal.
pub(crate) fn has_long_walks(size: Size) -> bool {
    NEAR_STEPS * size.cells() >= LONG_WALK
}

/// If the board is a long walk from the goal, offers `bounds` a solution that retraces it. Any other
/// way is many times as long, so this is worth more time than a short solution gets by default.
pub(crate) fn retrace_long_walk(bounds: &mut Bounds, budget: &Budget) {
    if bounds.position.manhattan() >= LONG_WALK && looks_shuffled(&bounds.position) {
        search_whole(
            bounds,
            &budget.within(LONG_WALK_TIME),
            LONG_WALK_NODES,
            budget.threads.min(2),
        );
    }
}

/// Offers `bounds` the solutions of `ends` runs over the whole board, from alternate ends.
fn search_whole(bounds: &mut Bounds, budget: &Budget, nodes: usize, ends: usize) {
    let (position, metric) = (&bounds.position, bounds.metric);
    let (threads, widest) = affordable(position, metric, budget);
    let runs = parallel::map(threads, 0..ends as u64, |seed| {
        let memory = budget.memory / threads.min(ends) as u64;
        let pace = Pace::for_half_of(budget, widest.min(nodes * BUCKETS_PER_NODE));
        let mut run = Run::new(metric, Budget { threads: 1, memory, ..*budget }, pace, seed);
        (solve_from_either_end(&mut run, position), run.nodes)
    });
    for (moves, nodes) in runs {
        bounds.nodes += nodes;
        moves.map(|moves| bounds.offer(moves));
    }
}

/// Offers `bounds` ever shorter solutions, until one is optimal, the budget has expired, or the widest
/// beams gain nothing.
pub(super) fn improve(bounds: &mut Bounds, budget: &Budget) {
    let manhattan = bounds.position.manhattan();
    let is_retraced = bounds.moves().is_some_and(|moves| moves.len() <= RETRACED * manhattan);
    if manhattan < LONG_WALK || !is_retraced {
        search_whole(bounds, budget, BOARD_NODES, 2);
    }
    let (size, metric) = (bounds.position.size, bounds.metric);
    let (threads, widest) = affordable(&bounds.position, metric, budget);
    let budget = &Budget { threads, ..*budget };
    let mut width = SPAN_NODES * BUCKETS_PER_NODE;
    for turn in 0.. {
        let before = bounds.upper();
        let doubled = |&span: &usize| Some(2 * span).filter(|_| span < before / 3 * 2);
        for (span, round) in std::iter::successors(Some(SHORTEST_SPAN), doubled).zip(turn..) {
            if bounds.is_settled() || budget.expired() {
                return;
            }
            // The search is deterministic, so the width varies to make it try other paths.
            let width = widest.min(width + width * (round as usize * 5 % 8) / 8);
            Sweep { size, metric, budget, width, round }.shorten(bounds, span);
        }
        if bounds.upper() == before {
            if width >= widest {
                return;
            }
            width += width / 2;
        }
    }
}
