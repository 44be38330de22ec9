//! The beam's own view of a board: the home of what stands in each cell, in one orientation.

use crate::puzzle::Size;

/// The most cells of a small grid, and its longest side.
pub const SMALL_CELLS: usize = 64;
const SMALL_SIDE: usize = 16;

/// The shape of a board and its goal. It is no wider than high, and the blank's home is in the top
/// left quarter: the network is fitted to that orientation alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BeamGrid {
    pub width: usize,
    pub height: usize,
    pub blank_home: usize,
}

impl BeamGrid {
    /// The grid of a size, with the blank's home in a corner.
    pub(crate) fn upright(size: Size) -> Self {
        let (width, height) = (size.width().min(size.height()), size.width().max(size.height()));
        Self { width, height, blank_home: 0 }
    }

    #[inline]
    pub fn cells(self) -> usize {
        self.width * self.height
    }

    /// Whether the network was fitted to random boards of this size.
    #[inline]
    pub fn is_small(self) -> bool {
        self.cells() <= SMALL_CELLS && self.height <= SMALL_SIDE
    }

    #[inline]
    pub fn row_column(self, cell: usize) -> (usize, usize) {
        let (cell, width) = (cell as u32, self.width as u32);
        ((cell / width) as usize, (cell % width) as usize)
    }

    /// The rows and columns from one cell to another.
    #[inline]
    pub fn offset(self, from: usize, to: usize) -> (isize, isize) {
        let (from, to) = (self.row_column(from), self.row_column(to));
        (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize)
    }

    #[inline]
    pub fn steps(self, from: usize, to: usize) -> usize {
        let (rows, columns) = self.offset(from, to);
        rows.unsigned_abs() + columns.unsigned_abs()
    }

    /// The number of cells above, below, to the left and to the right of a cell.
    #[inline]
    pub fn room(self, cell: usize) -> [usize; 4] {
        let (row, column) = self.row_column(cell);
        [row, self.height - 1 - row, column, self.width - 1 - column]
    }

    pub fn blank(self, homes: &[u16]) -> usize {
        let blank = homes.iter().position(|&home| usize::from(home) == self.blank_home);
        blank.expect("a board has a blank")
    }

    pub fn manhattan(self, homes: &[u16]) -> usize {
        let tiles = homes.iter().map(|&home| usize::from(home)).enumerate();
        let tiles = tiles.filter(|&(_, home)| home != self.blank_home);
        tiles.map(|(cell, home)| self.steps(cell, home)).sum()
    }

    /// Calls `slide` with the cell that the blank leaves and the one that it enters, for each step
    /// of its way along a row or a column.
    #[inline(always)]
    pub fn push(self, mut blank: usize, to: usize, mut slide: impl FnMut(usize, usize)) {
        let stride = if blank.abs_diff(to) < self.width { 1 } else { self.width as isize };
        let step = if to < blank { -stride } else { stride };
        while blank != to {
            let next = blank.wrapping_add_signed(step);
            slide(blank, next);
            blank = next;
        }
    }
}
