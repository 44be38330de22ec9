//! Cuts the open branches of an iteration into units of about equal size, in the single-tile metric.
//!
//! It expands the edge whose subtree looks largest, until each is a small share of a unit, and then
//! deals the edges out in turn. The guess for one edge is poor, but the errors of many even out.

use std::collections::BinaryHeap;

use super::expand::Batch;
use super::node::{Edge, Nodes};
use super::transitions::Transitions;
use super::tree::Tree;
use crate::proof::{Bounds, Branch, Pieces};
use crate::tables::PatternHeuristic;

/// No edge should look larger than one in so many of a unit.
const EDGES_PER_UNIT: f64 = 8.0;
/// About how many times larger a subtree is for each move of slack.
const GROWTH: f64 = 2.4;
/// About how many times smaller a subtree with the same slack is, one move deeper.
const SHRINKAGE: f64 = 1.25;
/// It ends after so many nodes in any case, which bounds its memory.
const MOST_NODES: u64 = 1 << 19;

/// At most `count` units, for the open branches of bounds [at a threshold](Bounds::at_threshold).
pub(crate) fn split(heuristic: &PatternHeuristic, iteration: &Bounds, count: usize) -> Pieces {
    let (transitions, threshold) = (Transitions::new(heuristic), iteration.lower());
    let (mut batch, mut tree) = (Batch::new(&transitions), Tree::new(&transitions));
    tree.set_root(heuristic, &iteration.position);
    tree.resume(&mut batch, threshold, &iteration.open);
    let (mut nodes, mut new_edges) = tree.into_open();

    // The length of a node's path, and that plus its bound.
    let lengths = |nodes: &Nodes, edge: Edge| {
        let node = nodes.node(edge.node());
        (node.head().depth as i32, heuristic.combine(node.values(nodes.layout)) as i32)
    };
    let (mut pieces, mut total) = (Pieces::default(), 0.0);
    // Positive floats are in the order of their bits.
    let mut edges = BinaryHeap::<(u64, u32)>::new();
    loop {
        for edge in new_edges.drain(..) {
            let (depth, length) = lengths(&nodes, edge);
            let size = GROWTH.powi(threshold as i32 - length) / SHRINKAGE.powi(depth);
            edges.push((size.to_bits(), edge.0));
            total += size;
        }
        let Some(&(size, edge)) = edges.peek() else { break };
        let size = f64::from_bits(size);
        if size * EDGES_PER_UNIT * count as f64 <= total || pieces.counts.nodes >= MOST_NODES {
            break;
        }
        edges.pop();
        total -= size;
        batch.expand(&mut nodes, &[Edge(edge)], threshold);
        pieces.counts.generated += 1;
        let Some(&child) = batch.children().first() else { continue };
        pieces.counts.nodes += 1;
        let (depth, length) = lengths(&nodes, child);
        if depth == length {
            return Pieces { solution: Some(nodes.path(child.node())), ..pieces };
        }
        let moves = nodes.lines().node(child.node()).resolve_state(transitions.states);
        let (onward, onward_count) = transitions.edges(child, moves);
        new_edges.extend(&onward[..onward_count]);
    }

    pieces.units.resize(count.min(edges.len()), Vec::new());
    for (turn, (_, edge)) in edges.into_sorted_vec().into_iter().rev().enumerate() {
        let (moves, onward) = (nodes.path(Edge(edge).node()), 1 << Edge(edge).step() as u8);
        pieces.units[turn % count].push(Branch { moves, onward });
    }
    pieces
}
