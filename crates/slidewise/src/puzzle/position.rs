//! A board and its goal, reduced to the one form that the engines see.

use smallvec::{SmallVec, smallvec};

use super::{Board, Metric, Move, Moves, Size};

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

    /// `board` on its way to `goal`, which has the same size, neither flipped nor transposed.
    pub fn new(board: &Board, goal: &Board) -> Self {
        Reduction::oriented(goal, Orientation::default()).position(board)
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

    /// The way back: the goal as a board, with this position as its goal. Its solutions are this
    /// position's, [inverted](Moves::inverted).
    pub fn reversed(&self) -> Self {
        let mut homes = self.homes.clone();
        for (cell, &home) in self.homes.iter().enumerate() {
            homes[usize::from(home)] = cell as u16;
        }
        Self { size: self.size, homes, blank: self.blank_home() }
    }

    /// The position as a [`Reduction`] would have it, and that reduction.
    pub fn reduced(&self) -> (Self, Reduction) {
        let blank_home = self.blank_home() as u16;
        let number =
            |&home: &u16| if home == blank_home { 0 } else { home + u16::from(home < blank_home) };
        let board = |position: &Self| {
            Board::new(self.size, position.homes.iter().map(number)).expect("each tile once")
        };
        let reduction = Reduction::new(&board(&Self::solved(self.size, blank_home.into())));
        (reduction.position(&board(self)), reduction)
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

/// Clearing a whole inline buffer is quicker than sizing one.
#[inline]
fn zeros(count: usize) -> SmallVec<[u16; 32]> {
    if count <= 32 { SmallVec::from_buf_and_len([0; 32], count) } else { smallvec![0; count] }
}

/// A symmetry of the rectangle: the flips, and then the transposition.
#[derive(Clone, Copy, Debug, Default)]
struct Orientation {
    flip_rows: bool,
    flip_columns: bool,
    transpose: bool,
}

/// Turns the boards of one goal into [`Position`]s, and their solutions back.
///
/// It flips and transposes so that the board is no wider than high, and the blank's home is in the
/// top left quarter, on or above the diagonal of a square. All goals of a size then fall into a few
/// classes (3 on 4x4, 6 on 5x5), and those of a class share their tables.
#[derive(Clone, Debug)]
pub(crate) struct Reduction {
    orientation: Orientation,
    size: Size,
    /// For each cell of the board, its cell in the position.
    cells: SmallVec<[u16; 32]>,
    /// For each tile, its home in the position.
    homes: SmallVec<[u16; 32]>,
}

impl Reduction {
    #[inline]
    pub fn new(goal: &Board) -> Self {
        let (width, height) = (goal.size().width(), goal.size().height());
        let (row, column) = goal.size().locate(goal.blank());
        let (top, left) = (row.min(height - 1 - row), column.min(width - 1 - column));
        let transpose = width > height || (width == height && top > left);
        let orientation =
            Orientation { flip_rows: top < row, flip_columns: left < column, transpose };
        Self::oriented(goal, orientation)
    }

    #[inline]
    fn oriented(goal: &Board, orientation: Orientation) -> Self {
        let (width, height) = (goal.size().width(), goal.size().height());
        let (mut cells, mut homes) = (zeros(width * height), zeros(width * height));
        let (home_of, flip) =
            (&mut homes[..], |is_on, at, side| if is_on { side - 1 - at } else { at });
        for (row, (cells, tiles)) in cells.chunks_mut(width).zip(goal.rows()).enumerate() {
            let row = flip(orientation.flip_rows, row, height);
            for (column, (cell, tile)) in cells.iter_mut().zip(tiles).enumerate() {
                let column = flip(orientation.flip_columns, column, width);
                *cell = if orientation.transpose {
                    column * height + row
                } else {
                    row * width + column
                } as u16;
                home_of[tile.index()] = *cell;
            }
        }
        let size = if orientation.transpose { goal.size().transposed() } else { goal.size() };
        Self { orientation, size, cells, homes }
    }

    /// Where a cell of the board is in the position.
    pub fn cell(&self, cell: usize) -> usize {
        self.cells[cell].into()
    }

    /// The size of its positions, and the blank's home in them.
    pub fn target(&self) -> (Size, usize) {
        (self.size, self.homes[0].into())
    }

    /// The cells of a board's position, in any order, each with the home of what stands in it.
    #[inline]
    pub fn placed(&self, board: &Board) -> impl Iterator<Item = (usize, usize)> {
        let (tiles, homes) = (board.tiles().iter(), &self.homes[..]);
        tiles.zip(&self.cells).map(|(tile, &cell)| (cell.into(), homes[tile.index()].into()))
    }

    /// The reduced form of a board, which has the goal's size.
    pub fn position(&self, board: &Board) -> Position {
        let mut homes = zeros(self.homes.len());
        let slots = &mut homes[..];
        self.placed(board).for_each(|(cell, home)| slots[cell] = home as u16);
        Position { size: self.size, homes, blank: self.cell(board.blank().index()) }
    }

    /// The moves on the board that match moves on its position.
    pub fn restore(&self, mut moves: Vec<Move>) -> Moves {
        let on_board = Move::ALL.map(|step| self.on_board(step));
        moves.iter_mut().for_each(|step| *step = on_board[*step as usize]);
        moves.into()
    }

    /// The moves on the position that match moves on its board.
    pub fn reduce(&self, moves: &[Move]) -> Vec<Move> {
        let mut reduced = Move::ALL;
        for step in Move::ALL {
            reduced[self.on_board(step) as usize] = step;
        }
        moves.iter().map(|&step| reduced[step as usize]).collect()
    }

    fn on_board(&self, step: Move) -> Move {
        let Orientation { flip_rows, flip_columns, transpose } = self.orientation;
        let step = if transpose { Move::from_bits(step as usize ^ 2) } else { step };
        let flipped = if step.is_vertical() { flip_rows } else { flip_columns };
        if flipped { step.opposite() } else { step }
    }
}
