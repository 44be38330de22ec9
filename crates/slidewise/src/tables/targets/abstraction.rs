//! What a target's table follows, and so its name, its size and its index.

use std::fmt;

use twox_hash::XxHash3_128;

use super::sets::subsets;
use crate::puzzle::{Metric, Size};
use crate::tables::cost::SMALL_TABLE;

/// All that a table depends on. It displays as the table's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Abstraction {
    pub(super) size: Size,
    pub(super) metric: Metric,
    /// Whether only the moves of its own tiles count.
    pub(super) is_additive: bool,
    /// For each group: its homes, the cells in which its tiles may end, and the number of its tiles.
    pub(super) groups: Vec<(u64, u64, usize)>,
    /// The cells in which the blank may end.
    pub(super) blank_homes: u64,
}

/// An [`Abstraction`], and the numbers of its groups in one target.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TargetPattern {
    pub abstraction: Abstraction,
    pub(super) groups: Vec<usize>,
}

impl fmt::Display for Abstraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups =
            self.groups.iter().flat_map(|&(homes, ends, tiles)| [homes, ends, tiles as u64]);
        let numbers = groups.chain([self.blank_homes, self.is_additive.into()]);
        let hash = XxHash3_128::oneshot(&numbers.flat_map(u64::to_le_bytes).collect::<Vec<_>>());
        let metric = if self.metric == Metric::Single { "single" } else { "multi" };
        write!(f, "{}-target-{metric}-{hash:032x}", self.size)
    }
}

impl Abstraction {
    fn ways(&self) -> impl Iterator<Item = u64> {
        self.groups.iter().map(|&(.., tiles)| subsets(self.size.cells(), tiles))
    }

    /// The number of its entries.
    pub fn bytes(&self) -> u64 {
        self.ways().fold(self.size.cells() as u64, u64::saturating_mul)
    }

    /// Whether its table belongs in the cache.
    pub fn is_stored(&self) -> bool {
        self.bytes() >= SMALL_TABLE
    }

    /// The bytes that building it takes beside those.
    pub fn scratch_bytes(&self) -> u64 {
        8 * self.ways().sum::<u64>()
    }

    /// The entries in which no two tiles share a cell.
    pub fn entries_in_use(&self) -> u64 {
        let (mut left, mut entries) = (self.size.cells(), 1);
        for &(.., tiles) in &self.groups {
            entries *= subsets(left, tiles);
            left -= tiles;
        }
        entries * left as u64
    }

    /// What a unit of each group's rank adds to an index.
    pub(super) fn strides(&self) -> Vec<usize> {
        let (mut strides, mut stride) = (Vec::new(), self.size.cells());
        for ways in self.ways() {
            strides.push(stride);
            stride *= ways as usize;
        }
        strides
    }
}
