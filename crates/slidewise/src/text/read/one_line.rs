//! A line that gives a board with its shape: `4 1 2/5 0 3`, or `3x2:4,1,2,5,0,3`.

use super::assemble::{self, OneRow};
use super::row::Row;
use super::{Entry, ReadError, ReadOptions};
use crate::Size;
use crate::text::names::sides;

/// The board that `text` holds, unless it is in neither form.
pub(super) fn read(
    line: usize,
    text: &str,
    options: &ReadOptions,
) -> Option<Result<Entry, ReadError>> {
    let blank = options.blank.as_deref();
    let is_prose = |text| Row::new(line, text, blank).is_prose(text);
    let board = if let Some(((width, height), tiles)) = split_size(text) {
        if is_prose(tiles) {
            return None;
        }
        let rows =
            split_rows(line, tiles, blank).unwrap_or_else(|| vec![Row::new(line, tiles, blank)]);
        match (Size::new(width, height), options.size) {
            (Err(error), _) => Err(ReadError::at(line, error)),
            (Ok(size), Some(given)) if size != given => {
                Err(ReadError::at(line, format!("the board is {size}, not {given}")))
            }
            (Ok(size), _) => assemble::board(&rows, OneRow::Flat, &options.clone().size(size)),
        }
    } else {
        let rows = split_rows(line, text, blank)?;
        // A title may hold a date.
        if text.trim_start().starts_with(char::is_alphabetic) && is_prose(text) {
            return None;
        }
        assemble::board(&rows, OneRow::Flat, options)
    };
    Some(board.map(|board| Entry::new(board, line)))
}

/// The rows of a board that is written on one line, if `text` has separators for rows: slashes,
/// or semicolons or bars between groups of tiles, as in `[4 1 2; 5 0 3]`.
pub(super) fn split_rows(line: usize, text: &str, blank: Option<&str>) -> Option<Vec<Row>> {
    let mark = ['/', ';', '|'].into_iter().find(|&mark| text.contains(mark))?;
    // A damaged cell such as `n/a` or `#DIV/0!` parts no rows.
    let in_word = |three: &[u8]| matches!(three, [a, b'/', b] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic());
    if text.contains('#') || text.as_bytes().windows(3).any(in_word) {
        return None;
    }
    let parts = text.trim().trim_matches(['"', '\'']).trim_matches(mark).split(mark);
    // One row too many is enough to refuse the board.
    let rows: Vec<_> =
        parts.take(Size::MAX_SIDE + 1).map(|part| Row::of_words(line, part, blank)).collect();
    let groups = rows.iter().filter(|row| row.filled > 1).count();
    (rows.len() > 1 && (mark == '/' || groups * 2 > rows.len())).then_some(rows)
}

/// The size before the colon of `3x2:4,1,2,5,0,3`, and the text after it.
fn split_size(text: &str) -> Option<((usize, usize), &str)> {
    let (size, tiles) = text.split_once(':')?;
    Some((sides(size.trim_start_matches(['"', '\'']))?, tiles))
}
