//! Spends a time limit on a shuffled board, whose best solution retraces the blank's random walk.
//!
//! Where the walk crossed itself, a beam search may take the branches in the wrong order. The
//! mistake shows only hundreds of moves later, so a wider beam hardly helps. But a span of the
//! solution has fewer crossings than the whole, and a search from its other end makes other
//! mistakes. So narrow beams solve spans of every length again and again, and each gain is kept.

use super::descend::BUCKETS_PER_NODE;
use super::pace::Pace;
use super::pipeline::{affordable, solve_from_either_end};
use super::run::Run;
use super::shorten::Sweep;
use crate::budget::Budget;
use crate::platform::parallel;
use crate::proof::Bounds;

/// The beam width of the first search over the whole board, and of the first ones over spans.
const BOARD_NODES: usize = 64;
const SPAN_NODES: usize = 24;
/// The moves in the shortest span. Each further length is twice the last.
const SHORTEST_SPAN: usize = 50;

/// Offers `bounds` ever shorter solutions, until one is optimal, the budget has expired, or the
/// widest beams gain nothing.
pub(super) fn improve(bounds: &mut Bounds, budget: &Budget) {
    let (position, metric) = (&bounds.position.clone(), bounds.metric);
    let (threads, widest) = affordable(position, metric, budget);
    let budget = &Budget { threads, ..*budget };
    let runs = parallel::map(threads, 0..2, |seed| {
        let alone = Budget { threads: 1, memory: budget.memory / threads.min(2) as u64, ..*budget };
        let pace = Pace::for_half_of(budget, widest.min(BOARD_NODES * BUCKETS_PER_NODE));
        let mut run = Run::new(metric, alone, pace, seed);
        (solve_from_either_end(&mut run, position), run.nodes)
    });
    for (moves, nodes) in runs {
        bounds.nodes += nodes;
        moves.map(|moves| bounds.offer(moves));
    }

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
            Sweep { size: position.size, metric, budget, width, round }.shorten(bounds, span);
        }
        if bounds.upper() == before {
            if width >= widest {
                return;
            }
            width += width / 2;
        }
    }
}
