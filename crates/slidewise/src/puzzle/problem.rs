//! The puzzle as a search problem: states, and the neighbours of each.

use std::hash::Hash;

use super::{Board, Metric, Move, Moves, Position, Size};

/// A board, with each tile named by the cell in which it belongs.
pub(crate) trait SearchState: Clone + Ord + Hash {
    fn new(homes: &[u16]) -> Self;
    /// Where the tile in `cell` belongs.
    fn home(&self, cell: usize) -> usize;
    fn swap(&mut self, a: usize, b: usize);
    /// The bytes that a board allocates for itself.
    fn own_bytes(cells: usize) -> usize;

    /// The board that this is, on its way to `goal`.
    fn board(&self, goal: &Board) -> Board {
        let numbers = (0..goal.size().cells()).map(|cell| goal.tiles()[self.home(cell)].number());
        Board::new(goal.size(), numbers).expect("a state holds each tile once")
    }
}

/// Up to 16 cells, four bits each. Such a board is copied, compared and hashed as one number.
impl SearchState for u64 {
    fn new(homes: &[u16]) -> Self {
        homes.iter().rev().fold(0, |packed, &home| packed << 4 | u64::from(home))
    }

    fn home(&self, cell: usize) -> usize {
        (self >> (4 * cell) & 15) as usize
    }

    fn swap(&mut self, a: usize, b: usize) {
        let difference = (self.home(a) ^ self.home(b)) as u64;
        *self ^= difference << (4 * a) | difference << (4 * b);
    }

    fn own_bytes(_: usize) -> usize {
        0
    }
}

/// Any number of cells, at the price of an allocation for each board.
impl SearchState for Vec<u16> {
    fn new(homes: &[u16]) -> Self {
        homes.to_vec()
    }

    fn home(&self, cell: usize) -> usize {
        self[cell].into()
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.as_mut_slice().swap(a, b);
    }

    fn own_bytes(cells: usize) -> usize {
        cells * size_of::<u16>()
    }
}

pub(crate) struct Problem<S> {
    pub size: Size,
    pub start: S,
    pub goal: S,
    pub blank_home: usize,
    /// The most tiles that slide in one move.
    pub longest_push: usize,
}

impl Problem<u64> {
    /// The most cells that fit one number.
    pub const PACKED_CELLS: usize = 16;
}

impl<S: SearchState> Problem<S> {
    pub fn new(start: &Position, metric: Metric) -> Self {
        let (size, blank_home) = (start.size, start.blank_home());
        let longest_push = match metric {
            Metric::Single => 1,
            Metric::Multi => (size.width().max(size.height()) - 1).max(1),
        };
        let goal = S::new(&Position::solved(size, blank_home).homes);
        Self { size, start: S::new(&start.homes), goal, blank_home, longest_push }
    }

    /// The boards that are one move from `state`.
    pub fn neighbours(&self, state: &S) -> Vec<S> {
        let (mut neighbours, start) = (Vec::with_capacity(4), self.blank(state));
        for step in Move::ALL {
            let (mut next, mut blank) = (state.clone(), start);
            for _ in 0..self.longest_push {
                let Some(source) = self.size.source(blank, step) else { break };
                next.swap(blank, source);
                blank = source;
                neighbours.push(next.clone());
            }
        }
        neighbours
    }

    /// The moves that lead along a path of neighbours. Tiles go the opposite way to the blank.
    pub fn moves(&self, path: &[S]) -> Moves {
        let mut moves = Vec::new();
        for pair in path.windows(2) {
            let (from, to) = (self.blank(&pair[0]), self.blank(&pair[1]));
            let sideways = from / self.size.width() == to / self.size.width();
            let onward = if sideways { Move::Left } else { Move::Up };
            let step = if to > from { onward } else { onward.opposite() };
            moves.extend(std::iter::repeat_n(step, self.size.steps(from, to)));
        }
        moves.into()
    }

    pub fn blank(&self, state: &S) -> usize {
        (0..self.size.cells()).take_while(|&cell| state.home(cell) != self.blank_home).count()
    }
}
