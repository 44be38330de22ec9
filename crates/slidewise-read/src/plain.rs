//! The fast path: a valid board on one line, as plain numbers with 0 for the blank.
//!
//! It declines anything else, and the general path then reads the line or says what is wrong.

use crate::{Grid, Size, Token};

/// Boards beyond this take so long to solve that reading does not matter.
const MAX_CELLS: usize = 36;

/// A small board that holds each number below its count of cells once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlainBoard {
    width: u8,
    height: u8,
    /// Whether it is a flat line of numbers, which could also be one row of a larger board.
    pub(crate) is_flat: bool,
    numbers: [u8; MAX_CELLS],
}

impl PlainBoard {
    /// The board that `line` is, if it has the given size.
    #[inline(always)]
    pub fn read(line: &[u8], size: Option<Size>) -> Option<Self> {
        let line = line.trim_ascii();
        let eight = match line.len() {
            9 => Self::eight_puzzle::<1>(line, false),
            17 => {
                let marks: [u8; 8] = std::array::from_fn(|index| line[2 * index + 1]);
                let is_flat = marks == [b' '; 8] || marks == [b','; 8];
                let is_plain = is_flat || marks == *b"  /  /  ";
                is_plain.then(|| Self::eight_puzzle::<2>(line, is_flat)).flatten()
            }
            _ => None,
        };
        let board = eight.or_else(|| Self::any_size(line, size))?;
        size.is_none_or(|size| size == board.size()).then_some(board)
    }

    /// The same for the text of a field, which may also be a list or a list of rows, as JSON has them.
    pub(crate) fn read_field(text: &str, size: Option<Size>) -> Option<Self> {
        let Some(list) = text.strip_prefix('[').filter(|_| !text.contains('/')) else {
            return Self::read(text.as_bytes(), size);
        };
        let list = list.strip_suffix(']')?.replace(", ", ",");
        match list.strip_prefix('[') {
            Some(rows) => {
                let rows = rows.strip_suffix(']')?.replace("],[", "/");
                Self::any_size(rows.as_bytes(), size).filter(|board| !board.is_flat)
            }
            None => Self::any_size(list.as_bytes(), size),
        }
        .filter(|board| size.is_none_or(|size| size == board.size()))
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        Size::new(self.width.into(), self.height.into())
    }

    /// The numbers in reading order.
    #[inline]
    pub fn numbers(&self) -> &[u8] {
        &self.numbers[..usize::from(self.width * self.height)]
    }

    /// The same board as the general path gives it.
    pub(crate) fn to_grid(self, line: usize, is_sized: bool) -> Grid {
        let cells = self.numbers().iter().map(|&number| Token::Number(number.into()));
        let mut grid = Grid::new(self.size(), cells.collect(), line);
        grid.is_sized = is_sized;
        grid
    }

    /// A 3x3 board with a digit at every `STEP`th byte. They come by the million, and fixed places
    /// leave no loop.
    #[inline(always)]
    fn eight_puzzle<const STEP: usize>(line: &[u8], is_flat: bool) -> Option<Self> {
        let (mut numbers, mut seen) = ([0; MAX_CELLS], 0_u32);
        for (index, number) in numbers[..9].iter_mut().enumerate() {
            *number = line[STEP * index].wrapping_sub(b'0');
            seen |= 1 << (*number).min(31);
        }
        (seen == (1 << 9) - 1).then_some(Self { width: 3, height: 3, is_flat, numbers })
    }

    fn any_size(mut rest: &[u8], size: Option<Size>) -> Option<Self> {
        let (mut numbers, mut count, mut seen) = ([0; MAX_CELLS], 0, 0_u64);
        let (mut width, mut rows) = (0, 0);
        while let [first @ b'0'..=b'9', after @ ..] = rest {
            let mut number = first - b'0';
            rest = after;
            if let [second @ b'0'..=b'9', after @ ..] = rest {
                (number, rest) = (number * 10 + (second - b'0'), after);
            }
            *numbers.get_mut(count)? = number;
            (count, seen) = (count + 1, seen | 1 << number.min(63));
            rest = match rest {
                [] => break,
                [b' ' | b',', after @ ..] => after,
                [b'/', after @ ..] => {
                    (width, rows) = (if rows == 0 { count } else { width }, rows + 1);
                    (count == width * rows).then_some(after)?
                }
                _ => return None,
            };
        }
        let size =
            if rows > 0 { Size::new(width, rows + 1) } else { size.or(Size::square(count))? };
        let is_board =
            rest.is_empty() && count >= 4 && size.cells() == count && seen == (1 << count) - 1;
        let (width, height) = (size.width as u8, size.height as u8);
        is_board.then_some(Self { width, height, is_flat: rows == 0, numbers })
    }
}
