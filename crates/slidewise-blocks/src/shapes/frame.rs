//! Sets of cells as the bits of a word, row by row within the least rectangle round the open cells.

use slidewise::Move;

use crate::Puzzle;
use crate::puzzle::{Grid, Want};

#[derive(Clone, Copy)]
pub(super) struct Frame {
    board: Grid,
    top: usize,
    left: usize,
    /// The rectangle.
    pub grid: Grid,
    /// The cells that are no walls.
    pub floor: u64,
    /// For each way, the cells from which a step leads to another open cell.
    leaving: [u64; 4],
}

impl Frame {
    /// The frame of a puzzle, if it fits in a word.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let (board, open) = (puzzle.rules.grid, puzzle.open_cells());
        let (rows, columns) = board.extent(&open);
        let grid = Grid { width: columns.len(), height: rows.len() };
        if grid.width * grid.height > Puzzle::MAX_BLOCK_CELLS {
            return None;
        }
        let mut frame =
            Self { board, top: rows.start, left: columns.start, grid, floor: 0, leaving: [0; 4] };
        for cell in open {
            let bit = 1 << frame.bit(cell);
            frame.floor |= bit;
            for step in Move::ALL {
                if board.beside(cell, step).is_some_and(|to| !puzzle.is_wall(to)) {
                    frame.leaving[step as usize] |= bit;
                }
            }
        }
        Some(frame)
    }

    pub fn bit(&self, cell: usize) -> usize {
        let (row, column) = self.board.locate(cell);
        (row - self.top) * self.grid.width + column - self.left
    }

    pub fn cell(&self, bit: usize) -> usize {
        let (row, column) = self.grid.locate(bit);
        (row + self.top) * self.board.width + column + self.left
    }

    pub fn set(&self, cells: impl Iterator<Item = usize>) -> u64 {
        cells.fold(0, |set, cell| set | 1 << self.bit(cell))
    }

    /// The cells in which the goal has `want`.
    pub fn wanting(&self, puzzle: &Puzzle, want: Want) -> u64 {
        self.set((0..puzzle.cells.len()).filter(|&cell| puzzle.rules.goal[cell] == want))
    }

    /// The leftward rotation of a word that takes each bit one step.
    #[inline]
    pub fn rotation(&self, step: Move) -> u32 {
        let width = self.grid.width as u32;
        [64 - width, width, 63, 1][step as usize]
    }

    /// The cells after a step, unless one of them would leave the floor.
    pub fn stepped(&self, cells: u64, step: Move) -> Option<u64> {
        (cells & !self.leaving[step as usize] == 0).then(|| cells.rotate_left(self.rotation(step)))
    }

    /// The cells with left and right exchanged.
    pub fn mirrored(&self, cells: u64) -> u64 {
        let width = self.grid.width;
        bits(cells).fold(0, |set, bit| set | 1 << (bit + width - 1 - 2 * (bit % width)))
    }
}

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}
