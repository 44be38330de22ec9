//! Boards, and sliding tiles on them.

use std::borrow::Cow;
use std::fmt;

use smallvec::SmallVec;

use super::labels::Labels;
use super::{Cell, Move, Size, SizeError};

/// Boards of up to this many cells need no allocation.
const INLINE: usize = 16;

/// A numbered tile, or the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tile(u16);

impl Tile {
    /// The gap that tiles slide into. Its number is 0.
    pub const BLANK: Self = Self(0);

    /// The number on the tile.
    pub fn number(self) -> u16 {
        self.0
    }

    /// Whether this is the blank.
    pub fn is_blank(self) -> bool {
        self == Self::BLANK
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An arrangement of tiles. A board of `n` cells always holds each of `0..n` once; 0 is the blank.
///
/// A board also remembers what people call its tiles, for drawings and for moves in
/// [numbers](crate::Notation::Number). Boards that differ only in these [labels](Self::labels) are equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    blank: Cell,
    tiles: SmallVec<[Tile; INLINE]>,
    pub(super) labels: Labels,
}

/// Why some numbers are not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A side is 0 or too long.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// There are more or fewer numbers than cells.
    #[error("a {size} board has {} cells, not {found}", size.cells())]
    #[non_exhaustive]
    Count {
        /// The size of the board.
        size: Size,
        /// How many numbers there were.
        found: usize,
    },
    /// The rows differ in length.
    #[error("row {} has {found} tiles, but the first row has {width}", row + 1)]
    #[non_exhaustive]
    Ragged {
        /// The first row that differs, counted from 0.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of the first row.
        width: usize,
    },
    /// A number is too high for the size.
    #[error("{number} is too high for a {size} board, and {missing} is missing")]
    #[non_exhaustive]
    TooHigh {
        /// The size of the board.
        size: Size,
        /// Where the number stands.
        cell: Cell,
        /// The number.
        number: u16,
        /// The lowest number that does not appear.
        missing: u16,
    },
    /// A number appears more than once.
    #[error("{number} appears twice and {missing} is missing")]
    #[non_exhaustive]
    Repeated {
        /// Where the number stands the second time.
        cell: Cell,
        /// The number.
        number: u16,
        /// The lowest number that does not appear.
        missing: u16,
    },
}

/// A move for which there is no tile, since the blank is at that edge.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {} is illegal: the blank is in the {}", index + 1, match step {
    Move::Up => "bottom row, so no tile can slide up",
    Move::Down => "top row, so no tile can slide down",
    Move::Left => "last column, so no tile can slide left",
    Move::Right => "first column, so no tile can slide right",
})]
#[non_exhaustive]
pub struct IllegalMove {
    /// How many single-tile moves came before it.
    pub index: usize,
    /// The move.
    pub step: Move,
}

impl Board {
    /// A board from its numbers in reading order.
    #[inline]
    pub fn new(size: Size, numbers: impl IntoIterator<Item = u16>) -> Result<Self, BoardError> {
        // Bulk input has millions of small boards, so those are checked as they are copied.
        let (mut numbers, mut first) = (numbers.into_iter().map(Tile), [Tile::BLANK; INLINE]);
        let (mut count, mut seen, mut blank) = (0, 0_u32, 0);
        for (slot, tile) in first.iter_mut().zip(&mut numbers) {
            (*slot, seen) = (tile, seen | 1 << tile.0.min(31));
            blank = if tile.is_blank() { count } else { blank };
            count += 1;
        }
        let mut tiles = SmallVec::from_buf_and_len(first, count);
        if count == INLINE {
            tiles.extend(numbers);
        }
        if tiles.len() == count && count == size.cells() && seen == (1 << count) - 1 {
            return Ok(Self { size, blank: Cell::new(blank), tiles, labels: Labels::default() });
        }
        Self::checked(size, tiles)
    }

    /// A board from numbers that are known to be each of `0..size.cells()` once.
    #[cfg(feature = "read")]
    #[inline(always)]
    pub(crate) fn from_permutation(size: Size, numbers: &[u8]) -> Self {
        let tile = |index: usize| Tile(numbers.get(index).map_or(0, |&number| number.into()));
        let tiles = match numbers.len() {
            // The 8-puzzle comes by the million, and a fixed length leaves no loop.
            9 => SmallVec::from_buf_and_len(std::array::from_fn(tile), 9),
            count => (0..count).map(tile).collect(),
        };
        // A sum has no branch to mispredict.
        let blank = (0..).zip(numbers).map(|(cell, &number)| cell * usize::from(number == 0)).sum();
        Self { size, blank: Cell::new(blank), tiles, labels: Labels::default() }
    }

    fn checked(size: Size, tiles: SmallVec<[Tile; INLINE]>) -> Result<Self, BoardError> {
        if tiles.len() != size.cells() {
            return Err(BoardError::Count { size, found: tiles.len() });
        }
        let (mut seen, mut blank, mut fault) = (vec![false; tiles.len()], 0, None);
        for (cell, tile) in tiles.iter().enumerate() {
            match seen.get_mut(tile.index()) {
                Some(seen) if !*seen => *seen = true,
                _ => fault = fault.or(Some(cell)),
            }
            blank = if tile.is_blank() { cell } else { blank };
        }
        let Some(cell) = fault else {
            return Ok(Self { size, blank: Cell::new(blank), tiles, labels: Labels::default() });
        };
        let missing = seen.iter().take_while(|&&seen| seen).count() as u16;
        let (cell, number) = (Cell::new(cell), tiles[cell].0);
        Err(if usize::from(number) < size.cells() {
            BoardError::Repeated { cell, number, missing }
        } else {
            BoardError::TooHigh { size, cell, number, missing }
        })
    }

    /// A board from its rows, top first.
    pub fn from_rows<R: AsRef<[u16]>>(rows: &[R]) -> Result<Self, BoardError> {
        let rows = || rows.iter().map(AsRef::as_ref);
        let width = rows().next().map_or(0, <[u16]>::len);
        if let Some((row, ragged)) = rows().enumerate().find(|(_, row)| row.len() != width) {
            return Err(BoardError::Ragged { row, found: ragged.len(), width });
        }
        Self::new(Size::new(width, rows().len())?, rows().flatten().copied())
    }

    /// The board's width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles in reading order, the blank included.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The rows, top first.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Tile]> {
        self.tiles.chunks(self.size.width())
    }

    /// Where the blank is.
    pub fn blank(&self) -> Cell {
        self.blank
    }

    /// The label of each tile by its number, so the blank's comes first, unless each is called by
    /// its number. Labels may be letters, numbers from 0 or numbers with a gap, and may repeat.
    ///
    /// ```
    /// let board: slidewise::Board = "a _ c/d b e/g h f".parse()?;
    /// assert_eq!(board, "1 0 3/4 2 5/7 8 6".parse()?);
    /// assert_eq!(board.labels().unwrap()[3], "c");
    /// # Ok::<(), slidewise::ReadError>(())
    /// ```
    #[inline]
    pub fn labels(&self) -> Option<&[String]> {
        self.labels.list()
    }

    /// The labels, unless they are consecutive numbers. Output for programs keeps only these.
    #[inline]
    pub(crate) fn own_labels(&self) -> Option<&[String]> {
        self.labels().filter(|_| !self.labels.is_renumbering())
    }

    /// What people call a tile.
    pub fn label(&self, tile: Tile) -> impl fmt::Display {
        self.labels.of(tile.0)
    }

    /// The same board with other [labels](Self::labels). It has none unless there is one for each cell.
    #[must_use]
    pub fn with_labels(self, labels: Vec<String>) -> Self {
        let labels = (labels.len() == self.tiles.len()).then(|| Labels::new(labels));
        Self { labels: labels.unwrap_or_default(), ..self }
    }

    /// The board as records and [`Display`](fmt::Display) have it: without labels that are only
    /// consecutive numbers, such as those from 0.
    #[must_use]
    pub fn renumbered(&self) -> Cow<'_, Self> {
        match self.labels.is_renumbering() {
            true => Cow::Owned(self.clone().with_labels(Vec::new())),
            false => Cow::Borrowed(self),
        }
    }

    /// The same board with the labels of another, if that has as many cells.
    #[must_use]
    pub fn labelled_as(self, other: &Self) -> Self {
        let labels = (other.tiles.len() == self.tiles.len()).then(|| other.labels.clone());
        Self { labels: labels.unwrap_or_default(), ..self }
    }

    /// The tile that `step` would slide, if the move is legal.
    pub fn mover(&self, step: Move) -> Option<Tile> {
        Some(self.tiles[self.size.source(self.blank.index(), step)?])
    }

    /// Makes a move and returns the tile that slid. An illegal move changes nothing.
    pub fn slide(&mut self, step: Move) -> Option<Tile> {
        let blank = self.blank.index();
        let source = self.size.source(blank, step)?;
        self.tiles.swap(blank, source);
        self.blank = Cell::new(source);
        Some(self.tiles[blank])
    }

    /// The board after some moves.
    pub fn after(&self, moves: &[Move]) -> Result<Self, IllegalMove> {
        let mut board = self.clone();
        let (width, height) = (self.size.width(), self.size.height());
        let (mut row, mut column) = self.size.locate(self.blank);
        let (tiles, mut blank) = (&mut board.tiles[..], self.blank.index());
        for (index, &step) in moves.iter().enumerate() {
            // A step off the top or the left edge wraps around to a huge number.
            row = row.wrapping_add_signed([1, -1, 0, 0][step as usize]);
            column = column.wrapping_add_signed([0, 0, 1, -1][step as usize]);
            if row >= height || column >= width {
                return Err(IllegalMove { index, step });
            }
            let source = row * width + column;
            tiles[blank] = tiles[source];
            blank = source;
        }
        tiles[blank] = Tile::BLANK;
        board.blank = Cell::new(blank);
        Ok(board)
    }
}
