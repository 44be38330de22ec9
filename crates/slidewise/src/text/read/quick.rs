//! The fast path: a valid board on one line, as plain numbers with 0 for the blank.
//!
//! It declines anything else, and the general path then reads the line or says what is wrong.

use crate::{Board, Size};

/// Boards beyond this take so long to solve that reading does not matter.
const MAX_CELLS: usize = 36;

/// The board on `line`, and whether slashes gave its shape.
#[inline(always)]
pub(super) fn read(line: &[u8], size: Option<Size>) -> Option<(Board, bool)> {
    let line = line.trim_ascii();
    let eight = match line.len() {
        9 => eight_puzzle::<1>(line).map(|board| (board, false)),
        17 => {
            let marks: [u8; 8] = std::array::from_fn(|index| line[2 * index + 1]);
            let shaped = marks == *b"  /  /  ";
            let is_plain = shaped || marks == [b' '; 8] || marks == [b','; 8];
            is_plain.then(|| Some((eight_puzzle::<2>(line)?, shaped))).flatten()
        }
        _ => None,
    };
    let (board, shaped) = eight.or_else(|| any_size(line, size))?;
    size.is_none_or(|size| size == board.size()).then_some((board, shaped))
}

/// A 3x3 board with a digit at every `STEP`th byte. They come by the million, and fixed places
/// leave no loop.
#[inline(always)]
fn eight_puzzle<const STEP: usize>(line: &[u8]) -> Option<Board> {
    // Any other byte makes a number that is too high for the board.
    let numbers: [u16; 9] =
        std::array::from_fn(|index| line[STEP * index].wrapping_sub(b'0').into());
    Board::new(Size::new(3, 3).ok()?, numbers).ok()
}

fn any_size(mut rest: &[u8], size: Option<Size>) -> Option<(Board, bool)> {
    let (mut numbers, mut count) = ([0_u16; MAX_CELLS], 0);
    let (mut width, mut rows) = (0, 0);
    while let [first @ b'0'..=b'9', after @ ..] = rest {
        let mut number = first - b'0';
        rest = after;
        if let [second @ b'0'..=b'9', after @ ..] = rest {
            (number, rest) = (number * 10 + (second - b'0'), after);
        }
        *numbers.get_mut(count)? = number.into();
        count += 1;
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
    if !rest.is_empty() || count < 4 {
        return None;
    }
    let shape = match size {
        _ if rows > 0 => Size::new(width, rows + 1).ok()?,
        Some(size) => size,
        None => Size::new(count.isqrt(), count.isqrt()).ok()?,
    };
    Some((Board::new(shape, numbers[..count].iter().copied()).ok()?, rows > 0))
}
