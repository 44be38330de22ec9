//! The nodes of a [`Refuter`](super::refuter::Refuter), as they lie in memory. A node's bytes are
//!
//! ```text
//! 0-24     the board: the home of the tile in each cell, and anything in the blank's
//! 25       the blank's cell
//! 28-31    the automaton's state; in a new node, its index
//! 32-39    a byte for the value of each view, and then one for the moves that are left
//! 40-47    a byte for each view, with a bit for each move that goes uphill
//! 48-      nine bytes for each of four patterns of each view: its key, and its entry's borders
//! ```
//!
//! A pattern's last eight bytes are therefore its entry. Only one pattern of a view has a tile at
//! any one border of the blank, so the XOR of the view's entries says which moves go downhill.

use bytemuck::{Pod, Zeroable};

use super::downhill::MOST_PATTERNS;

pub(super) const BLANK: usize = 25;
pub(super) const STATE: usize = 28;
pub(super) const VALUES: usize = 32;
pub(super) const UPHILL: usize = 40;
pub(super) const PATTERN_BYTES: usize = 9;

/// Where the patterns of a view begin.
#[inline(always)]
pub(super) const fn patterns(view: usize) -> usize {
    48 + view * MOST_PATTERNS * PATTERN_BYTES
}

/// The bytes of a node with so many views.
pub(super) const fn node_bytes(views: usize) -> usize {
    patterns(views).next_multiple_of(32)
}

/// A node and the bytes after it, so that no offset of one byte needs checking.
pub(super) type Window = [u8; WINDOW];
pub(super) const WINDOW: usize = 256 + PATTERN_BYTES;

#[inline(always)]
pub(super) fn get<T: Pod>(node: &[u8], at: usize) -> T {
    bytemuck::pod_read_unaligned(&node[at..at + size_of::<T>()])
}

#[inline(always)]
pub(super) fn set<T: Pod>(node: &mut [u8], at: usize, value: T) {
    node[at..at + size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&value));
}

#[inline(always)]
pub(super) fn window(bytes: &[u8], at: usize) -> &Window {
    bytes[at..at + WINDOW].try_into().expect("as many bytes")
}

#[inline(always)]
pub(super) fn window_mut(bytes: &mut [u8], at: usize) -> &mut Window {
    (&mut bytes[at..at + WINDOW]).try_into().expect("as many bytes")
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u8; 64]);

#[derive(Default)]
pub(super) struct Stack {
    lines: Vec<Line>,
    /// The bytes in use.
    pub top: usize,
}

impl Stack {
    /// Its bytes, with room for so many more.
    #[inline(always)]
    pub fn with_room(&mut self, more: usize) -> &mut [u8] {
        let lines = (self.top + more + WINDOW).div_ceil(64);
        if lines > self.lines.len() {
            self.lines.resize(2 * lines, Line::zeroed());
        }
        bytemuck::must_cast_slice_mut(&mut self.lines)
    }

    /// So many bytes from its top on, and a [`Window`] more.
    #[inline(always)]
    pub fn above_top(&mut self, bytes: usize) -> &mut [u8] {
        let top = self.top;
        &mut self.with_room(bytes)[top..][..bytes + WINDOW]
    }
}
