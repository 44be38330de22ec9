//! Picks the best nodes of a beam's layer in linear time, by counting their ranks.

/// Ranks beyond this count as equal.
const WORST_RANK: usize = 1 << 16;

/// Admits so many of some ranks: the lowest, and among equal ones the first to ask.
pub(crate) struct Cutoff {
    /// The highest rank that is admitted.
    rank: usize,
    /// How many more of that rank are admitted.
    ties: usize,
}

impl Cutoff {
    pub fn new(ranks: impl Iterator<Item = usize>, width: usize) -> Self {
        let mut counts: Vec<usize> = Vec::new();
        for rank in ranks.map(|rank| rank.min(WORST_RANK)) {
            if rank >= counts.len() {
                counts.resize(rank + 1, 0);
            }
            counts[rank] += 1;
        }
        let mut ties = width;
        for (rank, count) in counts.into_iter().enumerate() {
            if count >= ties {
                return Self { rank, ties };
            }
            ties -= count;
        }
        Self { rank: WORST_RANK, ties }
    }

    #[inline]
    pub fn admits(&mut self, rank: usize) -> bool {
        let is_tie = (rank.min(WORST_RANK) == self.rank) & (self.ties > 0);
        self.ties -= usize::from(is_tie);
        is_tie | (rank < self.rank)
    }
}
