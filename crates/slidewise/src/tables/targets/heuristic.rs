//! The bound that a target's tables give.

use std::sync::Arc;

use super::abstraction::TargetPattern;
use crate::tables::file::Bytes;

/// The tables of one tier, ready for use. The default has none.
#[derive(Default)]
pub(crate) struct TargetHeuristic(Vec<LookUp>);

struct LookUp {
    table: Arc<Bytes>,
    /// Each group's number in the target, and its stride.
    digits: Vec<(usize, usize)>,
    is_additive: bool,
    tiles: usize,
}

impl TargetHeuristic {
    /// The additive patterns among these share no group.
    pub fn new(patterns: &[TargetPattern], tables: Vec<Arc<Bytes>>) -> Self {
        let look_up =
            |(TargetPattern { abstraction, groups }, table): (&TargetPattern, _)| LookUp {
                table,
                digits: groups.iter().copied().zip(abstraction.strides()).collect(),
                is_additive: abstraction.is_additive,
                tiles: abstraction.groups.iter().map(|&(.., tiles)| tiles).sum(),
            };
        Self(patterns.iter().zip(tables).map(look_up).collect())
    }

    /// For a report: the tiles in each table. Those of tables that add up are joined, as in `4-4-3`.
    pub fn names(&self) -> Vec<String> {
        let sums = self.0.chunk_by(|a, b| a.is_additive && b.is_additive);
        let tiles = |sum: &[LookUp]| sum.iter().map(|it| it.tiles.to_string()).collect::<Vec<_>>();
        sums.map(|sum| tiles(sum).join("-")).collect()
    }

    /// No solution is shorter than this, given the [`rank`](super::rank) of each group's cells.
    #[inline]
    pub fn bound(&self, ranks: &[u64], blank: usize) -> usize {
        let (mut sum, mut highest) = (0, 0);
        for LookUp { table, digits, is_additive, .. } in &self.0 {
            let digits = digits.iter().map(|&(group, stride)| ranks[group] as usize * stride);
            let entries: &[u8] = bytemuck::cast_slice(table.words());
            let distance = usize::from(entries[blank + digits.sum::<usize>()].saturating_sub(1));
            if *is_additive { sum += distance } else { highest = highest.max(distance) }
        }
        highest.max(sum)
    }
}
