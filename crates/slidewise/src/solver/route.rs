//! The ways to run an iteration of a long proof, and the choice among them by sampling: from which
//! end or from both, and with which tables.
//!
//! A *cost* is a number of nodes, scaled to the time of a node with two views and no move cache.

use std::sync::Arc;
use std::time::Duration;

use super::table_policy::TablePolicy;
use super::tuning::*;
use crate::budget::Budget;
use crate::optimal::{Search, TwoEnded, WeightSplit, estimate};
use crate::platform::parallel;
use crate::puzzle::{Metric, Move, Position, Reduction};
use crate::tables::{Family, PatternHeuristic, ViewPlan};

/// The search from one end: from the board to the goal, or from the goal to the board.
#[derive(Clone)]
pub(super) struct End {
    pub position: Position,
    /// From the goal, the way back to the reversed position.
    reversed: Option<Reduction>,
}

impl End {
    /// From the board, and from the goal.
    pub fn both(position: &Position) -> [Self; 2] {
        let (reversed, back) = position.reversed().reduced();
        [
            Self { position: position.clone(), reversed: None },
            Self { position: reversed, reversed: Some(back) },
        ]
    }

    pub fn family(&self) -> Family {
        Family::of(&self.position, Metric::Single)
    }

    /// The board's solution, from this end's.
    pub fn solution(&self, moves: Vec<Move>) -> Vec<Move> {
        match &self.reversed {
            Some(back) => back.restore(moves).inverted().into(),
            None => moves,
        }
    }
}

/// The highest tier of a family's usual tables that fits the budget and takes at most `worth` to get,
/// with the tiles in its patterns.
pub(super) fn usual_tables(
    policy: &TablePolicy,
    family: Family,
    worth: Duration,
    budget: &Budget,
) -> Option<(usize, Arc<PatternHeuristic>)> {
    let fetch = |&tiles| Some((tiles, policy.fetch_within(&family.plan(tiles), worth, budget)?));
    family.tiers().iter().rev().find_map(fetch)
}

/// The cost of one node of a long search with some tables.
pub(super) fn node_cost_with(heuristic: &PatternHeuristic) -> f64 {
    let share = if Search::can_cache(heuristic) { CACHED_NODE_COST } else { 1.0 };
    share * node_cost(heuristic.views.len())
}

/// Compares ways to refute one threshold.
pub(super) struct Sampler<'a> {
    pub policy: &'a TablePolicy,
    pub budget: &'a Budget<'a>,
    pub threshold: usize,
    /// The nodes on each level of a sample.
    pub width: usize,
}

/// A search from both ends, ready to run.
pub(super) struct TwoEndedPlan {
    pub search: TwoEnded,
    pub split: WeightSplit,
    pub filter_bytes: usize,
    pub cost: f64,
}

impl Sampler<'_> {
    /// The cost from one end, or infinity if the budget expires.
    pub fn cost(&self, end: &End, heuristic: &PatternHeuristic) -> f64 {
        let nodes = estimate::tree_size(
            heuristic,
            &end.position,
            self.threshold,
            None,
            self.width,
            self.budget,
        );
        nodes.unwrap_or(f64::INFINITY) * node_cost_with(heuristic)
    }

    /// The best tables for an end among its usual ones that take at most `first` to get, and further
    /// ones that take at most `further` together.
    pub fn tables(
        &self,
        end: &End,
        first: Duration,
        further: Duration,
    ) -> Option<Arc<PatternHeuristic>> {
        let family = end.family();
        let (tiles, usual) = usual_tables(self.policy, family, first.max(LOAD_TIME), self.budget)?;
        if further < LEAST_FOR_OTHER_TABLES {
            return Some(usual);
        }
        let (mut views, start) = (family.views(tiles), self.budget.now());
        views.truncate(MOST_VIEWS);
        views.retain(|view| {
            let worth = further.saturating_sub(self.budget.since(start)).max(LOAD_TIME);
            self.policy
                .fetch_within(&family.plan_of(vec![view.clone()], tiles), worth, self.budget)
                .is_some()
        });
        let is_better = |(cost, _): &(f64, _)| *cost < self.cost(end, &usual);
        let combined =
            (views.len() > usual.views.len()).then(|| self.combine(end, tiles, views)).flatten();
        Some(combined.filter(is_better).map_or(usual, |(_, heuristic)| heuristic))
    }

    /// Adds the view that helps most, for as long as that lowers the cost.
    fn combine(
        &self,
        end: &End,
        tiles: usize,
        mut spare: Vec<ViewPlan>,
    ) -> Option<(f64, Arc<PatternHeuristic>)> {
        let (mut chosen, mut cheapest) = (Vec::new(), None::<(f64, Arc<PatternHeuristic>)>);
        loop {
            let with = |(index, view): (usize, &ViewPlan)| {
                let plan =
                    end.family().plan_of([&chosen[..], std::slice::from_ref(view)].concat(), tiles);
                Some((index, self.policy.fetch_within(&plan, LOAD_TIME, self.budget)?))
            };
            let candidates: Vec<_> = spare.iter().enumerate().filter_map(with).collect();
            let costs = parallel::map(self.budget.threads, candidates, |(index, tables)| {
                (self.cost(end, &tables), index, tables)
            });
            match costs.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)) {
                // One view alone is hardly ever best, and a sample that says so is likely to be off.
                Some((cost, index, tables))
                    if chosen.len() < 2
                        || cheapest.as_ref().is_none_or(|(least, _)| cost < *least) =>
                {
                    chosen.push(spare.swap_remove(index));
                    cheapest = Some((cost, tables));
                }
                _ => return cheapest,
            }
        }
    }

    /// The cheapest search from both ends whose filter fits in `memory`, and whose backward half
    /// costs at most `most_backward`. With less of either, the forward half does more of the work.
    pub fn two_ended(
        &self,
        search: TwoEnded,
        memory: u64,
        most_backward: f64,
    ) -> Option<TwoEndedPlan> {
        let (total, node_cost) =
            (search.total_weight(self.threshold), node_cost_with(search.heuristic()));
        let most_bytes =
            1_u64 << memory.clamp(SMALLEST_FILTER, LARGEST_FILTER).min(isize::MAX as u64).ilog2();
        let (mut range, mut cheapest) = (0..total, None);
        // The forward half grows with the weight and the backward half shrinks, so bisect.
        while !range.is_empty() {
            let split =
                WeightSplit { bound: self.threshold, weight: (range.start + range.end) / 2 };
            let [forward, backward] = search.sizes(split, self.width, self.budget)?;
            let fits = backward * LEAST_FILTER_BYTES_PER_NODE <= most_bytes as f64
                && backward * node_cost <= most_backward;
            let cost = (forward + BACKWARD_NODE_COST * backward) * node_cost;
            if fits && cheapest.is_none_or(|(least, _, _)| cost < least) {
                let bytes = ((backward * FILTER_BYTES_PER_NODE) as u64)
                    .next_power_of_two()
                    .clamp(SMALLEST_FILTER, most_bytes);
                cheapest = Some((cost, split, bytes as usize));
            }
            if fits && forward > BACKWARD_NODE_COST * backward {
                range.end = split.weight;
            } else {
                range.start = split.weight + 1;
            }
        }
        cheapest.map(|(cost, split, filter_bytes)| TwoEndedPlan {
            search,
            split,
            filter_bytes,
            cost,
        })
    }
}
