//! Sets of cells, a bit for each, and their ranks among the sets of as many cells.

use super::order::MAX_TILES;

/// `CHOOSE[k][n]` is the number of ways to choose `k` of `n`.
pub(crate) const CHOOSE: [[u32; 32]; MAX_TILES + 1] = {
    let (mut table, mut at) = ([[1; 32]; MAX_TILES + 1], 32);
    while at < (MAX_TILES + 1) * 32 {
        let (k, n) = (at / 32, at % 32);
        table[k][n] = if n == 0 { 0 } else { table[k][n - 1] + table[k - 1][n - 1] };
        at += 1;
    }
    table
};

/// Boards with more cells are *wide*. The others need smaller tables to number their shapes.
pub(crate) const NARROW_CELLS: usize = 16;

/// A rank is the sum of two look-ups, one for this many cells and one for the rest.
const fn low_cells(is_wide: bool) -> usize {
    if is_wide { super::MAX_CELLS.div_ceil(2) } else { NARROW_CELLS / 2 }
}

/// The indices of the bits of a set, lowest first.
pub(crate) fn bits(set: impl Into<u64>) -> impl Iterator<Item = u32> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(lowest)
    })
}

/// The sets of `count` out of `cells` bits, in numerical order (Gosper's hack).
pub(crate) fn subsets(cells: usize, count: usize) -> impl Iterator<Item = u32> {
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << count) - 1), next).take(CHOOSE[count][cells] as usize)
}

/// The place of each set in [`subsets`].
pub(crate) struct Ranks {
    is_wide: bool,
    low: [u16; 1 << low_cells(true)],
    high: [u32; 1 << (super::MAX_CELLS - low_cells(true))],
}

impl Ranks {
    pub fn new(cells: usize, count: usize) -> Box<Self> {
        let is_wide = cells > NARROW_CELLS;
        let (mut ranks, split) =
            (Box::new(Self { is_wide, low: [0; _], high: [0; _] }), low_cells(is_wide));
        // The rank is a sum of binomials: the `k`th lowest member `n` adds `n` choose `k`.
        for low in 1..1_usize << cells.min(split) {
            let highest = low.ilog2() as usize;
            let added = CHOOSE.get(low.count_ones() as usize).map_or(0, |choose| choose[highest]);
            ranks.low[low] = ranks.low[low ^ 1 << highest] + added as u16;
        }
        for high in 1..1_usize << cells.saturating_sub(split) {
            let place = (count + 1).saturating_sub(high.count_ones() as usize);
            let added = CHOOSE[place][split + high.trailing_zeros() as usize];
            ranks.high[high] = ranks.high[high & (high - 1)] + added;
        }
        ranks
    }

    #[inline(always)]
    pub fn of(&self, set: u32) -> usize {
        self.of_known(self.is_wide, set)
    }

    /// The same, for a loop that is compiled for wide boards or for narrow ones.
    #[inline(always)]
    pub fn of_known(&self, is_wide: bool, set: u32) -> usize {
        debug_assert_eq!(is_wide, self.is_wide);
        let (set, split) = (set as usize, low_cells(is_wide));
        let (low, high) = (
            set % (1 << split),
            (set >> split) % if is_wide { self.high.len() } else { 1 << split },
        );
        usize::from(self.low[low]) + self.high[high] as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_are_ranked_in_numerical_order() {
        for (cells, count) in [(3, 1), (9, 8), (12, 4), (16, 8), (20, 7), (25, 1), (25, 6)] {
            let (ranks, sets) = (Ranks::new(cells, count), Vec::from_iter(subsets(cells, count)));
            assert!(
                sets.is_sorted_by(|a, b| a < b)
                    && sets.last() == Some(&((1 << cells) - (1 << (cells - count))))
            );
            for (rank, set) in sets.into_iter().enumerate() {
                assert_eq!((ranks.of(set), set.count_ones() as usize), (rank, count));
            }
        }
    }
}
