//! The edges at which a search stopped, sorted by how near the goal they look.

use super::node::{Edge, Nodes};
use crate::puzzle::Metric;

#[derive(Default)]
pub(super) struct Frontier {
    /// The edges that are not yet sorted. Most never are, since their iteration finds a solution.
    unsorted: Vec<Edge>,
    /// The threshold that cut them.
    threshold: usize,
    /// The other edges, for each guess at their distance from the goal.
    buckets: Vec<Vec<Edge>>,
    count: usize,
}

impl Frontier {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn clear(&mut self) {
        self.unsorted.clear();
        self.buckets.iter_mut().for_each(Vec::clear);
        self.count = 0;
    }

    /// Adds edges from nodes that are within `threshold`, which is the same for all its edges.
    pub fn add(&mut self, edges: &[Edge], threshold: usize) {
        self.unsorted.extend_from_slice(edges);
        (self.threshold, self.count) = (threshold, self.count + edges.len());
    }

    /// Replaces the edges of a stack with these, the nearest on top.
    pub fn copy_to(&mut self, stack: &mut Vec<Edge>, nodes: &Nodes, metric: Metric) {
        for edge in self.unsorted.drain(..) {
            let node = nodes.node(edge.node());
            // A single-tile edge is cut only if its node's bound is all the moves that are left. Finer
            // guesses, such as the sum of the views or the Manhattan distance, save under 1% there.
            let distance = match metric {
                Metric::Single => self.threshold - node.head().depth as usize,
                Metric::Multi => node.values(nodes.layout).sum(),
            };
            if distance >= self.buckets.len() {
                self.buckets.resize_with(distance + 1, Vec::new);
            }
            self.buckets[distance].push(edge);
        }
        stack.clear();
        self.buckets.iter().rev().for_each(|edges| stack.extend_from_slice(edges));
    }
}
