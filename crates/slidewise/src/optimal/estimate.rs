//! Estimates the size of a search tree without searching it (Knuth 1975; Chen 1992).
//!
//! The tree is walked level by level. Whenever a level grows too wide, a random few of its nodes
//! stand in for the rest, and carry their weight. Nodes with slack to spare and with more moves have
//! larger subtrees, so they are kept more readily.

use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::expand::{Batch, CAPACITY};
use super::node::{Edge, Nodes};
use super::transitions::Transitions;
use crate::budget::Budget;
use crate::puzzle::Position;
use crate::tables::PatternHeuristic;

/// How many times more readily a node is kept for each move of slack, or each unit of weight to spare,
/// and for each move of further slack in its weakest view. These gave the steadiest estimates.
const FOR_SLACK: f64 = 2.0;
const FOR_FURTHER_SLACK: f64 = 1.2;

struct SampledNode {
    /// Its node, with the slide that made it.
    arrival: Edge,
    /// How many nodes of the tree it stands for.
    weight: f64,
    /// Its weight times a guess at the size of its subtree.
    promise: f64,
}

/// The number of nodes that refuting `bound` takes in the single-tile metric, from about `width`
/// nodes a level; or `None` if the budget expires. One half of a two-ended search has a `limit` on
/// weight too.
pub(crate) fn tree_size(
    heuristic: &PatternHeuristic,
    position: &Position,
    bound: usize,
    limit: Option<usize>,
    width: usize,
    budget: &Budget,
) -> Option<f64> {
    let transitions = Transitions::new(heuristic);
    let (mut batch, layout) = (Batch::new(&transitions), transitions.layout);
    let (mut nodes, mut next, mut random) =
        (Nodes::new(layout), Nodes::new(layout), SplitMix64::seed_from_u64(0));
    nodes.start(heuristic, position);
    let arrival = nodes.node(0).head().from.with_node(0);
    let (mut level, mut total) = (vec![SampledNode { arrival, weight: 1.0, promise: 1.0 }], 1.0);
    let (mut edges, mut weights) = (Vec::new(), Vec::new());
    for depth in 1..=bound {
        // Systematic sampling: a node is kept with a chance of `promise / spacing`, at most 1.
        let promise: f64 = level.iter().map(|node| node.promise).sum();
        let spacing = if level.len() > width { promise / width as f64 } else { 0.0 };
        let mut credit = f64::from(random.next_u32()) / f64::from(u32::MAX);
        for sampled in level.drain(..) {
            let chance = (sampled.promise / spacing).min(1.0);
            credit += chance;
            if credit >= 1.0 {
                credit -= 1.0;
                let node = nodes.node(sampled.arrival.node());
                let arrival = sampled.arrival.with_node(next.push(node));
                let (onward, count) = transitions.edges(arrival, node.head().state);
                edges.extend(&onward[..count]);
                weights.push(sampled.weight / chance);
            }
        }
        for edges in edges.chunks(CAPACITY) {
            batch.expand(&mut next, edges, bound);
            for &arrival in batch.children() {
                let state = next.lines().node(arrival.node()).resolve_state(transitions.states);
                let node = next.node(arrival.node());
                let weight = weights[(node.head().from.node() / layout.lines) as usize];
                let [ahead, behind] = heuristic.highest(node.values(layout));
                let lightness = limit.map_or(Some(usize::MAX), |limit| {
                    (limit + behind).checked_sub(2 * depth + ahead)
                });
                if let Some(lightness) = lightness {
                    let values = node.values(layout).zip(&heuristic.views);
                    let weakest =
                        values.filter(|it| !it.1.is_second).fold(ahead, |low, it| low.min(it.0));
                    let promise = weight
                        * f64::from((state % 16).count_ones())
                        * FOR_SLACK.powi((bound - ahead).min(lightness / 2) as i32)
                        * FOR_FURTHER_SLACK.powi((ahead - weakest) as i32);
                    level.push(SampledNode { arrival, weight, promise });
                    total += weight;
                }
            }
        }
        if budget.expired() {
            return None;
        }
        std::mem::swap(&mut nodes, &mut next);
        next.top = 0;
        edges.clear();
        weights.clear();
    }
    Some(total)
}
