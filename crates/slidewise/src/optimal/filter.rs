//! The set of positions that the backward search of a [`TwoEnded`](super::TwoEnded) has reached.
//!
//! It is a Bloom filter with three bits of one word for each position. It may claim a position that
//! it was never given, and more often as it fills up, but it never forgets one.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::atomic_words::AtomicWords;
use super::expand::{Batch, CAPACITY};
use super::node::Nodes;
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

/// A new node, as the filter sees it.
pub(super) struct Candidate {
    /// The home of the tile in each cell, a byte for each. The blank's cell may hold anything, and
    /// the bytes beyond the board are 0.
    pub board: [u64; 4],
    pub blank: usize,
    pub depth: usize,
    /// The bounds on its distance to the far end of the search, and back to its root.
    pub ahead: usize,
    pub behind: usize,
}

/// A candidate's bits in a word of the filter. One that needs no look at the filter has no bits, of
/// word 0, which stays in the cache.
#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    word: &'a AtomicU64,
    bits: u64,
}

impl Filter {
    #[inline(always)]
    pub fn no_key(&self) -> Key<'_> {
        Key { word: &self.words.get()[0], bits: 0 }
    }

    #[inline(always)]
    pub fn key(&self, candidate: &Candidate, threshold: usize) -> Key<'_> {
        let (&Candidate { depth, ahead, behind, .. }, words) = (candidate, self.words.get());
        let is_heavy = 2 * depth + ahead > self.limit + behind;
        let hash = hash(candidate, if self.fills { depth } else { threshold - depth });
        let bits = 1 << (hash >> 58) | 1 << (hash >> 52 & 63) | 1 << (hash >> 46 & 63);
        // The goal is the backward search's root, which it does not enter.
        let wanted = usize::from(if self.fills { !is_heavy } else { is_heavy & (ahead > 0) });
        let word = &words[hash as usize & ((words.len() - 1) * wanted)];
        Key { word, bits: bits * wanted as u64 }
    }

    /// Starts to load the words of some keys.
    #[inline(always)]
    pub fn prefetch(keys: &[Key]) {
        keys.iter().for_each(|key| prefetch(key.word));
    }

    /// Whether the search keeps a node. A backward search drops its heavy nodes, and enters the others.
    /// A forward search drops those of its heavy nodes that were not entered.
    #[inline(always)]
    pub fn keeps(&self, Key { word, bits }: Key) -> bool {
        let lacks = bits & !word.load(Relaxed) != 0;
        if self.fills && lacks {
            word.fetch_or(bits, Relaxed);
        }
        if self.fills { bits != 0 } else { !lacks }
    }

    /// Drops the children of a batch that the search does not keep.
    pub fn sift(&self, batch: &mut Batch, nodes: &Nodes, threshold: usize) {
        let heuristic = batch.transitions.heuristic;
        let mut keys = [self.no_key(); CAPACITY];
        for (key, child) in keys.iter_mut().zip(batch.children()) {
            let node = nodes.node(child.node());
            let (board, blank) = (node.board(heuristic.family.size.cells()), child.source());
            let depth = node.head().depth as usize;
            let [ahead, behind] = heuristic.highest(node.values(nodes.layout)).map(|it| it - depth);
            *key = self.key(&Candidate { board, blank, depth, ahead, behind }, threshold);
        }
        Self::prefetch(&keys[..batch.children().len()]);
        batch.retain(|place| self.keeps(keys[place]));
    }
}

/// The hash of a position at so many moves from the goal.
#[inline(always)]
fn hash(&Candidate { board, blank, .. }: &Candidate, from_goal: usize) -> u64 {
    /// An odd number with no pattern in its bits: 2^64 over the golden ratio.
    const FACTOR: u64 = 0x9E37_79B9_7F4A_7C15;
    let mix = |hash: u64, word: u64| {
        let product = (hash ^ word).wrapping_mul(FACTOR);
        product ^ product >> 32
    };
    let word = |at: usize| board[at] | (u64::from(blank / 8 == at) * 0xFF) << (blank % 8 * 8);
    mix(mix(mix(mix(word(3) | (from_goal as u64) << 8, 0), word(0)), word(1)), word(2))
}
