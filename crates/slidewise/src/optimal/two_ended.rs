//! Search from both ends, in the single-tile metric, with the bound of BAE* (Sadhukhan 2013).
//!
//! Let `hF` bound the moves from a node to the goal `t`, and `hB` those to the start `s`. A node `g`
//! moves from the start *weighs* `(2g + hF(n) - hF(s) - hB(n)) / 2`, and likewise from the goal. A
//! move changes each bound by exactly 1, so weight never falls along a path. On a solution of `C`
//! moves, a node's two weights add up to `T = (2C - hF(s) - hB(t)) / 2`.
//!
//! Pick any `X` below `T`. The backward search enters each node of weight below `T - X` in a filter.
//! The forward search is the ordinary one, but drops a node that weighs more than `X` unless the
//! filter has it.
//!
//! **Why it is exact.** No solution is shorter than `C`; suppose that one has `C` moves, and take the
//! one that the automaton keeps. A node `n` of it that weighs more than `X` weighs less than `T - X`
//! from the goal. The rest of the solution is a shortest path between `n` and `t`, so the backward
//! automaton keeps some path as short. Weight and `g + hB` never fall along that path, and are within
//! their limits at its end, so the backward search reaches `n` and enters it. The filter never
//! forgets, so the forward search drops no node of the solution, and finds it by the ordinary goal
//! test. A filter that is full, or hashes that collide, only let more nodes through.

use std::sync::Arc;

use super::atomic_words::AtomicWords;
use super::estimate;
use super::filter::Filter;
use super::search::Search;
use crate::budget::Budget;
use crate::proof::Bounds;
use crate::puzzle::{Metric, Position};
use crate::tables::PatternHeuristic;

/// The two searches of one position.
pub(crate) struct TwoEnded {
    /// Forward and backward. They have the same views, of which each counts its own as ahead.
    ends: [Half; 2],
}

struct Half {
    root: Position,
    heuristic: Arc<PatternHeuristic>,
    root_bound: usize,
}

/// One iteration of a [`TwoEnded`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct WeightSplit {
    pub bound: usize,
    /// The greatest weight of the forward search: `X`, which is below `T`.
    pub weight: usize,
}

impl TwoEnded {
    /// `own` is for the position's family, and `other` for that of its reduced reverse.
    pub fn new(position: &Position, own: &PatternHeuristic, other: &PatternHeuristic) -> Self {
        let [forward, backward] = PatternHeuristic::two_ended(position, own, other);
        let end = |root: Position, heuristic: PatternHeuristic| Half {
            root_bound: heuristic.bound(&root),
            root,
            heuristic: Arc::new(heuristic),
        };
        Self {
            ends: [
                end(position.clone(), forward),
                end(Position::solved(position.size, position.blank_home()), backward),
            ],
        }
    }

    /// The tables of the forward search. The backward one has the same views.
    pub fn heuristic(&self) -> &PatternHeuristic {
        &self.ends[0].heuristic
    }

    /// The weight `T` of a solution of `bound` moves.
    pub fn total_weight(&self, bound: usize) -> usize {
        (2 * bound).saturating_sub(self.ends[0].root_bound + self.ends[1].root_bound) / 2
    }

    /// The [`Filter::limit`] of the forward and the backward search.
    fn limits(&self, WeightSplit { bound, weight }: WeightSplit) -> [usize; 2] {
        assert!(weight < self.total_weight(bound));
        [
            2 * weight + self.ends[0].root_bound,
            2 * (self.total_weight(bound) - weight - 1) + self.ends[1].root_bound,
        ]
    }

    /// About how many nodes the forward and the backward search take.
    pub fn sizes(&self, split: WeightSplit, width: usize, budget: &Budget) -> Option<[f64; 2]> {
        let size = |(end, limit): (&Half, usize)| {
            estimate::tree_size(&end.heuristic, &end.root, split.bound, Some(limit), width, budget)
        };
        let sizes = crate::platform::parallel::map(
            budget.threads,
            self.ends.iter().zip(self.limits(split)),
            size,
        );
        Some([sizes[0]?, sizes[1]?])
    }

    /// The backward search, with a filter of `bytes`, a power of two; or `None` without the memory.
    pub fn backward(&self, split: WeightSplit, bytes: usize) -> Option<Search> {
        assert!(bytes.is_power_of_two() && bytes >= size_of::<u64>());
        let Half { root, heuristic, .. } = &self.ends[1];
        let bounds = Bounds::at_threshold(root.clone(), Metric::Single, split.bound);
        let filter = Filter {
            words: AtomicWords::zeroed(bytes / size_of::<u64>())?,
            fills: true,
            limit: self.limits(split)[1],
        };
        Some(Search::new(heuristic.clone(), vec![bounds], u64::MAX).with_filter(filter))
    }

    /// The forward search, once the backward one has ended. `bounds` are
    /// [`at_threshold`](Bounds::at_threshold) of the split.
    pub fn forward(&self, split: WeightSplit, backward: Search, bounds: Bounds) -> Search {
        assert!(
            backward.running() == 0 && [bounds.lower(), bounds.upper() - 1] == [split.bound; 2]
        );
        let words = backward.filter.expect("a backward search has a filter").words;
        let filter = Filter { words, fills: false, limit: self.limits(split)[0] };
        Search::new(self.ends[0].heuristic.clone(), vec![bounds], u64::MAX).with_filter(filter)
    }
}
