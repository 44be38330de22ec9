//! A board and its goal, reduced to the one form that the engines see.

use smallvec::SmallVec;

use super::{Metric, Move, Size};

/// A board whose tiles are named by their home cells, so that the goal is `0, 1, 2, ...`.
///
/// The blank is named by its home too: it is the "tile" `homes[blank]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub size: Size,
    /// For each cell, the home of what stands in it.
    pub homes: SmallVec<[u16; 32]>,
    pub blank: usize,
}

impl Position {
    /// The goal, with the blank at home in `blank`.
    pub fn solved(size: Size, blank: usize) -> Self {
        Self { size, homes: (0..size.cells()).map(|cell| cell as u16).collect(), blank }
    }

    pub fn home(&self, cell: usize) -> usize {
        self.homes[cell].into()
    }

    pub fn blank_home(&self) -> usize {
        self.home(self.blank)
    }

    pub fn is_solved(&self) -> bool {
        self.homes.is_sorted()
    }

    /// Makes a move, which must be legal.
    pub fn slide(&mut self, step: Move) {
        let source = self.size.source(self.blank, step).expect("engines make only legal moves");
        self.homes.swap(self.blank, source);
        self.blank = source;
    }

    /// The position after some moves, if they are legal.
    pub fn after(&self, moves: &[Move]) -> Option<Self> {
        let mut position = self.clone();
        for &step in moves {
            self.size.source(position.blank, step)?;
            position.slide(step);
        }
        Some(position)
    }

    /// The way back: the goal as a board, with this position as its goal. Its solutions are this
    /// position's, [inverted](super::Moves::inverted).
    pub fn reversed(&self) -> Self {
        let mut homes = self.homes.clone();
        for (cell, &home) in self.homes.iter().enumerate() {
            homes[usize::from(home)] = cell as u16;
        }
        Self { size: self.size, homes, blank: self.blank_home() }
    }

    /// The tiles, without the blank, each as its cell and its home.
    pub fn tiles(&self) -> impl Iterator<Item = (usize, usize)> {
        let tiles = self.homes.iter().map(|&home| usize::from(home)).enumerate();
        tiles.filter(|&(cell, _)| cell != self.blank)
    }

    /// The sum of the tiles' distances from home.
    pub fn manhattan(&self) -> usize {
        self.tiles().map(|(cell, home)| self.size.steps(cell, home)).sum()
    }

    /// The number of tiles that are not home.
    pub fn astray(&self) -> usize {
        self.tiles().filter(|(cell, home)| cell != home).count()
    }

    /// By how much the lengths of solutions differ. Every single-tile move takes the blank to the
    /// other colour of a chessboard, so those lengths all have one parity.
    pub fn length_step(metric: Metric) -> usize {
        match metric {
            Metric::Single => 2,
            Metric::Multi => 1,
        }
    }

    /// Whether the goal can be reached, in time linear in the number of cells.
    ///
    /// A move swaps two cells and takes the blank one step, so the parity of the permutation and
    /// that of the blank's distance from home change together. They agree at the goal, and every
    /// position where they agree is solvable (Johnson and Story 1879), except on a single line.
    #[inline]
    pub fn is_solvable(&self) -> bool {
        if self.size.is_line() {
            return self.tiles().map(|(_, home)| home).is_sorted();
        }
        self.is_odd() == (self.size.steps(self.blank, self.blank_home()) % 2 == 1)
    }

    /// Whether it takes an odd number of swaps to sort the cells.
    fn is_odd(&self) -> bool {
        if self.homes.len() <= 64 {
            // Counting inversions in a word has no branch to mispredict.
            let (mut seen, mut above) = (0_u64, 0);
            for &home in &self.homes {
                above ^= seen >> home;
                seen |= 1 << home;
            }
            return above.count_ones() % 2 == 1;
        }
        let (mut homes, mut odd) = (self.homes.to_vec(), false);
        for cell in 0..homes.len() {
            while usize::from(homes[cell]) != cell {
                let home = homes[cell].into();
                homes.swap(cell, home);
                odd = !odd;
            }
        }
        odd
    }
}
