//! Estimates the size of a search tree without searching it (Knuth 1975; Chen 1992).
//!
//! The tree is walked level by level. Whenever a level grows too wide, a random few of its nodes
//! stand in for the rest, and carry their weight. Nodes with slack to spare have far larger subtrees,
//! so they are kept more readily.

use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::budget::Budget;
use crate::puzzle::Position;
use crate::tables::Heuristic;

/// About how many times larger a subtree is for each two moves of slack.
const GROWTH: f64 = 5.0;

#[derive(Clone, Copy)]
struct Node {
    state: u32,
    blank: usize,
    /// How many nodes of the tree it stands for.
    weight: f64,
    /// Its weight times a guess at the size of its subtree.
    promise: f64,
}

/// The number of nodes that refuting `bound` takes in the single-tile metric, from about `width`
/// nodes a level; or `None` if the budget expires.
pub(crate) fn tree_size(
    heuristic: &Heuristic,
    position: &Position,
    bound: usize,
    width: usize,
    budget: &Budget,
) -> Option<f64> {
    let (reader, per_node) = (heuristic.reader(), heuristic.words);
    let mut random = SplitMix64::seed_from_u64(0);
    let state = heuristic.automaton.start(position.blank);
    let mut nodes = vec![Node { state, blank: position.blank, weight: 1.0, promise: 1.0 }];
    let (mut words, mut total) = (heuristic.locate(&[position]), 1.0);
    for left in (0..bound).rev() {
        // Systematic sampling: a node is kept with a chance of `promise / spacing`, at most 1.
        let spacing = if nodes.len() > width {
            nodes.iter().map(|node| node.promise).sum::<f64>() / width as f64
        } else {
            0.0
        };
        let mut credit = f64::from(random.next_u32()) / f64::from(u32::MAX);
        let (mut children, mut child_words) = (Vec::new(), Vec::new());
        for (node, words) in nodes.iter().zip(words.chunks(per_node)) {
            let chance = (node.promise / spacing).min(1.0);
            credit += chance;
            if credit < 1.0 {
                continue;
            }
            credit -= 1.0;
            for (step, source) in position
                .size
                .moves(node.blank)
                .filter(|&(step, _)| node.state >> step as u32 & 1 == 1)
            {
                let start = child_words.len();
                child_words.extend_from_slice(words);
                reader.slide(&mut child_words[start..], node.blank, source);
                let Some(slack) = left.checked_sub(heuristic.bound(&child_words[start..])) else {
                    child_words.truncate(start);
                    continue;
                };
                let (state, weight) =
                    (heuristic.automaton.after(node.state, step), node.weight / chance);
                children.push(Node {
                    state,
                    blank: source,
                    weight,
                    promise: weight * GROWTH.powi(slack as i32 / 2),
                });
                total += weight;
            }
        }
        if budget.expired() {
            return None;
        }
        (nodes, words) = (children, child_words);
    }
    Some(total)
}
