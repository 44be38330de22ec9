//! The nodes that a depth-first search has yet to expand, stored word by word.
//!
//! ```text
//! row 0            the automaton's state; its low four bits are the moves still to try
//! row 1            the node's `Trail`
//! rows 2..         the heuristic's words
//! the last rows    the moves from the root, sixteen to a word
//! ```

use crate::lanes::{Scalar, WIDTH, Word};
use crate::puzzle::Move;

pub(super) const STATE: usize = 0;
pub(super) const TRAIL: usize = 1;
pub(super) const HEURISTIC: usize = 2;

/// How a node was reached.
///
/// ```text
/// pushes << 20 | single-tile moves << 8 | last move << 5 | the blank's cell
/// ```
///
/// Only the multi-tile metric keeps the pushes and the last move, which is 4 at the root.
#[derive(Clone, Copy)]
pub(super) struct Trail<W>(pub W);

impl<W: Word> Trail<W> {
    pub const STEP: u32 = 1 << 8;
    pub const PUSH: u32 = 1 << 20;

    pub fn root(blank: usize) -> Self {
        Self(W::splat(4 << 5 | blank as u32))
    }

    #[inline(always)]
    pub fn blank(self) -> W {
        self.0 & 31
    }

    #[inline(always)]
    pub fn last_move(self) -> W {
        self.0 >> 5 & 7
    }

    #[inline(always)]
    pub fn steps(self) -> W {
        self.0 >> 8 & 0xFFF
    }

    #[inline(always)]
    pub fn pushes(self) -> W {
        self.0 >> 20
    }

    /// After `step`, which takes the blank to `source`.
    #[inline(always)]
    pub fn after(self, step: W, source: W) -> Self {
        let push = W::select(step.equals(self.last_move()), W::splat(0), W::splat(Self::PUSH));
        Self((self.0 & !0xFF | step << 5 | source) + Self::STEP + push)
    }
}

/// The moves from the root to a node, given the node's words from its first path row on.
pub(super) fn path(trail: u32, rows: &[u32]) -> Vec<Move> {
    let steps = Trail(Scalar(trail)).steps().0 as usize;
    (0..steps).map(|at| Move::from_bits(rows[at / 16] as usize >> (at % 16 * 2))).collect()
}

pub(super) struct Stack {
    pub len: usize,
    pub rows: usize,
    /// The words in a row. An odd number of cache lines keeps the rows' tops in different sets.
    pub stride: usize,
    pub words: Vec<u32>,
}

impl Stack {
    pub fn new(rows: usize) -> Self {
        Self::with_stride(rows, 7 * WIDTH)
    }

    fn with_stride(rows: usize, stride: usize) -> Self {
        Self { len: 0, rows, stride, words: vec![0; rows * stride] }
    }

    /// Makes room for a full set of lanes above the top.
    #[inline(always)]
    pub fn reserve(&mut self) {
        if self.len + WIDTH > self.stride {
            *self = self.copy(0..self.len, 2 * self.stride + WIDTH);
        }
    }

    #[cold]
    fn copy(&self, nodes: std::ops::Range<usize>, stride: usize) -> Self {
        let mut copy = Self::with_stride(self.rows, stride);
        for (to, from) in copy.words.chunks_mut(stride).zip(self.words.chunks(self.stride)) {
            to[..nodes.len()].copy_from_slice(&from[nodes.clone()]);
        }
        Self { len: nodes.len(), ..copy }
    }

    /// Adds a node. Rows that it lacks are 0.
    pub fn push(&mut self, node: &[u32]) {
        self.reserve();
        for (row, words) in self.words.chunks_mut(self.stride).enumerate() {
            words[self.len] = node.get(row).copied().unwrap_or(0);
        }
        self.len += 1;
    }

    pub fn node(&self, index: usize) -> Vec<u32> {
        self.words.chunks(self.stride).map(|row| row[index]).collect()
    }

    /// Gives away the bottom nodes, which are the shallowest and so hold most of the work.
    pub fn split(&mut self) -> Self {
        let count = self.len.div_ceil(8);
        let bottom = self.copy(0..count, self.stride);
        for row in self.words.chunks_mut(self.stride) {
            row.copy_within(count..self.len, 0);
        }
        self.len -= count;
        bottom
    }
}
