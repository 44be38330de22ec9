//! The ways to run an iteration of a long proof, and the choice among them by sampling: from which
//! end or from both, and with which views.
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

    /// The cheapest tables for an end, with their cost, among its best usual views and those of their
    /// variants that take at most `worth` to get. Each usual view is replaced in turn, since the two
    /// must stay unlike each other.
    pub fn varied(&self, end: &End, worth: Duration) -> Option<(f64, Arc<PatternHeuristic>)> {
        let (family, start) = (end.family(), self.budget.now());
        let tiles = *family.tiers().last()?;
        let fetch = |views: &[ViewPlan], worth: Duration| {
            let plan = family.plan_of(views.to_vec(), tiles);
            self.policy.fetch_within(&plan, worth.max(LOAD_TIME), self.budget)
        };
        let mut chosen = family.plan(tiles).views;
        let (usual, mut variants) =
            (fetch(&chosen, Duration::ZERO)?, vec![Vec::new(); chosen.len()]);
        for (index, view) in family.views(tiles).into_iter().enumerate().skip(chosen.len()) {
            let left = worth.saturating_sub(self.budget.since(start));
            let has_room = self.policy.spare_memory(self.budget) >= ROOM_FOR_VARIANTS;
            if has_room && fetch(std::slice::from_ref(&view), left).is_some() {
                variants[index % chosen.len()].push(view);
            }
        }
        let mut cheapest = (self.cost(end, &usual), usual);
        for (place, variants) in variants.into_iter().enumerate() {
            let with = |view: ViewPlan| {
                let mut views = chosen.clone();
                views[place] = view;
                Some((fetch(&views, Duration::ZERO)?, views))
            };
            let candidates: Vec<_> = variants.into_iter().filter_map(with).collect();
            let sample = |(tables, views): (Arc<_>, _)| (self.cost(end, &tables), tables, views);
            for (cost, tables, views) in parallel::map(self.budget.threads, candidates, sample) {
                if cost < cheapest.0 {
                    (cheapest, chosen) = ((cost, tables), views);
                }
            }
        }
        Some(cheapest)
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
