//! The fast path: a valid board on one line, as plain numbers with 0 for the blank.
//!
//! It declines anything else, and the general path then reads the line or says what is wrong.

use crate::{Board, Size};

/// Boards beyond this take so long to solve that reading does not matter.
const MAX_CELLS: usize = 36;

/// The board on `line`, and whether slashes gave its shape.
#[inline]
pub(super) fn read(line: &[u8], size: Option<Size>) -> Option<(Board, bool)> {
    let (mut numbers, mut count) = ([0_u16; MAX_CELLS], 0);
    let (mut width, mut rows) = (0, 0);
    let mut rest = line.trim_ascii();
    if rest.len() == 9 && rest.iter().all(u8::is_ascii_digit) {
        count = rest.len();
        numbers.iter_mut().zip(rest).for_each(|(number, digit)| *number = (digit - b'0').into());
        rest = &[];
    }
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
    let board = Board::new(shape, numbers[..count].iter().copied()).ok()?;
    size.is_none_or(|size| size == shape).then_some((board, rows > 0))
}
