//! The slot that some toys have outside their rectangle.

/// A step out of a board: to the left, to the right, up and down.
pub(crate) const SIDES: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// A cell beside a corner of the rectangle, which only that corner's piece can enter. It is empty
/// when the toy is solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpareSlot {
    /// Its row, where -1 is above the rectangle.
    pub row: isize,
    /// Its column, where -1 is left of the rectangle.
    pub column: isize,
    /// Whether the piece is in its corner, and the rectangle full.
    pub is_empty: bool,
}

/// One of the eight places where a rectangle may have a spare slot: either end of the line of cells
/// beyond one of its sides.
#[derive(Clone, Copy)]
pub(crate) struct SlotPlace {
    /// One of [`SIDES`].
    pub side: (isize, isize),
    /// The slot's index in the line, from the left or the top.
    pub end: usize,
    /// The index of the corner beside it.
    pub corner: usize,
    size: (usize, usize),
}

impl SlotPlace {
    pub fn all(size @ (width, height): (usize, usize)) -> impl Iterator<Item = Self> {
        SIDES.into_iter().flat_map(move |side @ (right, down)| {
            let edge = |step: isize, count: usize| if step < 0 { 0 } else { count - 1 };
            [0, if right == 0 { width } else { height } - 1].map(|end| {
                let (row, column) =
                    if right == 0 { (edge(down, height), end) } else { (end, edge(right, width)) };
                Self { side, end, corner: row * width + column, size }
            })
        })
    }

    /// The slot's column and row.
    pub fn cell(&self) -> (isize, isize) {
        let (column, row) = (self.corner % self.size.0, self.corner / self.size.0);
        (column as isize + self.side.0, row as isize + self.side.1)
    }

    /// The columns and rows of the other cells in its line.
    pub fn walls(self) -> impl Iterator<Item = (isize, isize)> {
        let ((column, row), is_row) = (self.cell(), self.side.0 == 0);
        let others =
            (0..if is_row { self.size.0 } else { self.size.1 }).filter(move |&at| at != self.end);
        others.map(move |at| if is_row { (at as isize, row) } else { (column, at as isize) })
    }

    pub fn slot(&self, is_empty: bool) -> SpareSlot {
        let (column, row) = self.cell();
        SpareSlot { row, column, is_empty }
    }
}
