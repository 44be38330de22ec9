//! Spends a budget on a board that was shuffled from the goal.
//!
//! Where the blank's trail crosses itself, a pass may take the strands in the wrong order, and a wider
//! one is hardly less likely to. But a span of a solution holds fewer strands than the whole, and a
//! pass from its other end errs elsewhere. So narrow passes solve spans of every length again and
//! again, and each gain is kept.

use super::attempts::affordable;
use super::shorten::Sweep;
use super::windowed::{Attempt, BUCKETS_PER_NODE, Pace};
use crate::budget::Budget;
use crate::platform::parallel;
use crate::proof::Bounds;

/// The widths, in nodes of the beam, of the first passes over the board and over its spans.
const BOARD_NODES: usize = 64;
const SPAN_NODES: usize = 24;
/// Spans double from this many moves.
const SHORTEST_SPAN: usize = 50;

/// Offers `bounds` ever shorter solutions, until one is optimal, the budget has expired, or the widest
/// passes gain nothing.
pub(super) fn improve(bounds: &mut Bounds, budget: &Budget) {
    let (position, metric) = (&bounds.position.clone(), bounds.metric);
    let (threads, widest) = affordable(position, metric, budget);
    let budget = &Budget { threads, ..*budget };
    let attempts = parallel::map(threads, 0..2, |seed| {
        let alone = Budget { threads: 1, memory: budget.memory / threads.min(2) as u64, ..*budget };
        let pace = Pace::for_half_of(budget, widest.min(BOARD_NODES * BUCKETS_PER_NODE));
        let mut attempt = Attempt::new(metric, alone, pace, seed);
        (attempt.solve_from_either_end(position), attempt.nodes)
    });
    for (moves, nodes) in attempts {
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
            // Passes of one width would make the same mistakes each time.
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
