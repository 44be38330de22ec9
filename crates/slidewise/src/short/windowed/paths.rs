//! The moves that led to each state of a window search, packed into 64-bit words that form a tree.

use crate::puzzle::Metric;

/// The moves to one state: the latest in a word, and a link to those before.
///
/// A single move takes two bits, its step. A push takes a byte, `(length - 1) << 2 | step`.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub(crate) struct PackedPath {
    recent: u64,
    earlier: u32,
}

impl PackedPath {
    #[inline(always)]
    pub fn then<const PUSHES: bool>(self, push: u8) -> Self {
        Self { recent: self.recent << if PUSHES { 8 } else { 2 } | u64::from(push), ..self }
    }
}

/// The words that have been filled. Paths with a common start share them.
pub(super) struct PathTree {
    moves_per_word: usize,
    depth: usize,
    words: Vec<PackedPath>,
}

impl PathTree {
    pub fn new(metric: Metric) -> Self {
        let moves_per_word = if metric == Metric::Single { 32 } else { 8 };
        Self { moves_per_word, depth: 0, words: Vec::new() }
    }

    /// The bytes that each state of a beam adds over `depth` moves, with room for a vector to grow.
    pub fn bytes(metric: Metric, depth: usize) -> usize {
        2 * size_of::<PackedPath>() * depth / Self::new(metric).moves_per_word
    }

    pub fn clear(&mut self) {
        self.depth = 0;
        self.words.clear();
    }

    /// Records that `paths` have each grown by a move, and stores their words if those are now
    /// full.
    pub fn deepen<'a>(&mut self, paths: impl Iterator<Item = &'a mut PackedPath>) {
        self.depth += 1;
        if self.depth.is_multiple_of(self.moves_per_word) {
            for path in paths {
                self.words.push(*path);
                path.earlier = self.words.len() as u32 - 1;
            }
        }
    }

    /// The blank's steps along a path of `depth` moves.
    pub fn steps(&self, mut path: PackedPath, depth: usize) -> Vec<u8> {
        let (bits, mut steps) = (64 / self.moves_per_word, Vec::with_capacity(depth));
        for left in (1..=depth).rev() {
            if left.is_multiple_of(self.moves_per_word) {
                path = self.words[path.earlier as usize];
            }
            let push = (path.recent & ((1 << bits) - 1)) as u8;
            steps.extend(std::iter::repeat_n(push & 3, usize::from(push / 4 + 1)));
            path.recent >>= bits;
        }
        steps.reverse();
        steps
    }
}
