//! The set of positions that the backward search of a [`TwoEnded`](super::TwoEnded) has reached.
//!
//! It is a Bloom filter with three bits of one word for each position. It may claim a position that
//! it was never given, and more often as it fills up, but it never forgets one.

use std::sync::atomic::Ordering::Relaxed;

use super::atomic_words::AtomicWords;
use super::expand::{Batch, CAPACITY};
use super::node::{Node, Nodes};
use crate::platform::prefetch;

/// A filter, and the weight at which a search turns to it.
pub(super) struct Filter {
    /// Their number is a power of two.
    pub words: AtomicWords,
    /// Whether the search fills the filter, or consults it.
    pub fills: bool,
    /// A node is *heavy* if `2 g + h(ahead) - h(behind)` is above this.
    pub limit: usize,
}

impl Filter {
    /// A backward search drops its heavy children, and enters the others. A forward search drops
    /// those of its heavy children that were not entered.
    pub fn sift(&self, batch: &mut Batch, nodes: &Nodes, threshold: usize) {
        let (heuristic, layout) = (batch.transitions.heuristic, nodes.layout);
        let words = self.words.get();
        let patterns = [0, heuristic.views[0].tables.len()].map(|number| layout.pattern(number));
        // The children that need no key have no bits, of word 0, which stays in the cache.
        let mut keys = [(&words[0], 0); CAPACITY];
        for (key, child) in keys.iter_mut().zip(batch.children()) {
            let node = nodes.node(child.node());
            let ([ahead, behind], depth) =
                (heuristic.highest(node.values(layout)), node.head().depth as usize);
            let is_heavy = 2 * depth + ahead > self.limit + behind;
            let hash = hash(node, patterns, if self.fills { depth } else { threshold - depth });
            let bits = 1 << (hash >> 58) | 1 << (hash >> 52 & 63) | 1 << (hash >> 46 & 63);
            // The goal is the backward search's root, which it does not enter.
            let wanted =
                usize::from(if self.fills { !is_heavy } else { is_heavy & (ahead > depth) });
            *key = (&words[hash as usize & ((words.len() - 1) * wanted)], bits * wanted as u64);
        }
        let keys = &keys[..batch.children().len()];
        keys.iter().for_each(|&(word, _)| prefetch(word));
        if self.fills {
            batch.retain(|place| keys[place].1 != 0);
            for (word, bits) in keys.iter().filter(|(_, bits)| *bits != 0) {
                word.fetch_or(*bits, Relaxed);
            }
        } else {
            batch.retain(|place| keys[place].1 & !keys[place].0.load(Relaxed) == 0);
        }
    }
}

/// The hash of a position at so many moves from the goal. The patterns of one view spell it out.
#[inline(always)]
fn hash(node: &Node, [first, end]: [u8; 2], from_goal: usize) -> u64 {
    /// An odd number with no pattern in its bits: 2^64 over the golden ratio.
    const FACTOR: u64 = 0x9E37_79B9_7F4A_7C15;
    let mix = |hash: u64, word: u64| {
        let product = (hash ^ word).wrapping_mul(FACTOR);
        product ^ product >> 32
    };
    mix((first..end).map(|at| node.get(at)).fold(0, mix), from_goal as u64)
}
