//! The finder for cells on one line: after a size, between slashes, or as a single row.

use super::aligned;
use super::line::Part;
use super::row::{Row, Spelling, are_tiles};
use crate::grid::{GridResult, other_size};
use crate::token::{FLAT_BOARD, has_word, is_date, whole_number};
use crate::{Error, Grid, Hints, Remedy, Size, Token};

/// What a spreadsheet writes for a cell that it could not compute. Each is a damaged tile.
pub(super) const FAILED_CELLS: [&str; 7] =
    ["#N/A", "n/a", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"];

fn either_order(line: usize, first: usize, second: usize) -> Error {
    let reason = format!("{first} and {second} may be the width and the height in either order");
    Error::ambiguous(line, reason, Remedy::Size(None))
}

/// Refuses a flat list that was taken for a square, if two numbers beside it give it another shape.
pub(crate) fn check_shape(grid: &Grid, numbers: &[usize]) -> Result<(), Error> {
    match *numbers {
        [first, second]
            if first.saturating_mul(second) == grid.cells.len()
                && !(grid.is_sized
                    || numbers.contains(&grid.size.width)
                    || numbers.contains(&1)) =>
        {
            Err(either_order(grid.line(), first, second))
        }
        _ => Ok(()),
    }
}

/// The grid that some text is, where no other rows can follow.
pub(super) fn grid(line: usize, text: &str, hints: Hints<'_>) -> GridResult {
    match cells(line, text, hints) {
        Some(Part::Grid(grid)) => grid,
        Some(Part::Row(row)) => aligned::grid(&[row], hints),
        _ => Err(Error::not_a_board(line, text)),
    }
}

/// The row or the grid that some text is, unless it is prose.
pub(super) fn cells(line: usize, whole: &str, hints: Hints<'_>) -> Option<Part> {
    let has_failed_cell = whole.split([' ', ',', ';', '\t']).any(|it| FAILED_CELLS.contains(&it));
    if has_failed_cell && whole.matches('/').count() <= 1 {
        return Some(Part::Row(Row::of_words(line, whole, hints)));
    }
    // A `#` here is a wall, the blank, or the start of a comment without words.
    let text = whole.split('#').next().filter(|_| hints.blank() != Some("#")).unwrap_or(whole);
    let has_hash = text.len() < whole.len();
    let with_walls = has_hash.then(|| with_slashes(line, whole, hints)?.ok()).flatten();
    if let Some(grid) = with_walls.map(Ok).or_else(|| with_slashes(line, text, hints)) {
        return Some(Part::Grid(grid));
    }
    let mut row = Row::new(line, text, hints);
    if has_hash {
        let with_walls = Box::new(Row::new(line, whole, hints));
        row.with_walls = Some(with_walls).filter(|row| !row.cells.iter().any(Token::is_slip));
    } else if !row.is_spelled() && !are_tiles(&row.cells, hints) {
        // "PK OS" is a row with a blank, but "case 1" is not.
        let is_numbered = text.contains(char::is_lowercase) && text.contains(char::is_numeric);
        row =
            row.spelled(Spelling::Characters, hints).filter(|_| has_word(text) && !is_numbered)?;
    }
    if row.may_be_title() && is_mixed_case(text) {
        return None;
    }
    // A row needs no others if it is a sound board with rows of its own, or in one long word.
    let pieces = text.trim().trim_end_matches(';').split([';', '|']);
    let rows: Vec<_> = pieces.map(|piece| Row::new(line, piece, hints)).collect();
    let is_grouped = || row.cells.len() > 2 && text.split_whitespace().all(|word| word.len() > 2);
    let is_complete = match &rows[..] {
        [row] if row.is_spelled() => row.cells.len() >= FLAT_BOARD,
        [_] => is_grouped() && !text.contains([',', '.', '*']) && row.cells.len() < FLAT_BOARD,
        rows => rows.iter().all(|row| row.filled().len() > 1),
    };
    let grid = is_complete.then(|| aligned::grid(&rows, hints)).filter(|grid| hints.is_sound(grid));
    Some(grid.map_or(Part::Row(row), Part::Grid))
}

/// The grid of rows between slashes, unless they are prose, a date or one damaged row.
fn with_slashes(line: usize, text: &str, hints: Hints<'_>) -> Option<GridResult> {
    let text = text.trim().trim_matches(['"', '\'']).trim_end_matches(['/', ',', ';', '"']);
    if !text.contains('/') || is_date(text) {
        return None;
    }
    let rows: Vec<_> = text.split('/').map(|piece| Row::new(line, piece.trim(), hints)).collect();
    let (grid, cells) = (aligned::grid(&rows, hints), || rows.iter().flat_map(|row| &row.cells));
    let has_tiles = cells().any(Token::is_tile);
    let is_grid = match &grid {
        _ if cells().any(Token::is_slip) && (rows.len() == 2 || text.contains(['#', ':'])) => false,
        Ok(grid) => has_tiles || grid.size.height > 2 || hints.accepts(grid),
        Err(_) if cells().count() <= 4 || cells().take(1).any(|it| hints.is_prose(it)) => false,
        Err(_) => are_tiles(cells(), hints) && (has_tiles || !is_mixed_case(text)),
    };
    is_grid.then_some(grid)
}

/// Whether a word is capitalised like one of a language. Rush Hour has small `o` and `x`.
fn is_mixed_case(text: &str) -> bool {
    let is_small = |c: char| c.is_lowercase() && !"ox".contains(c);
    text.contains(char::is_uppercase) && text.contains(is_small)
}

/// A grid with its size in front: `3x2:4,1,2,5,0,3`, `(3x2)412503`, `3:103425786` or `3,2,412503`.
pub(super) fn sized(line: usize, text: &str, hints: Hints<'_>) -> Option<GridResult> {
    let read = |size: Size, tiles: &str| match hints.size {
        Some(given) if given != size => Err(other_size(line, size, given)),
        _ => {
            let tiles = tiles.trim_matches(['[', ']', '(', ')']);
            grid(line, tiles, hints.or_size(Some(size.checked(line)?)))
        }
    };
    let text = text.trim().trim_matches('"').trim_start_matches(['(', '[']);
    let (width, between, rest) = split_number(text)?;
    if between.contains(':') {
        // Otherwise the number is an index.
        return read(Size::new(width, width), rest).ok().map(Ok);
    }
    let (height, marks, tiles) = split_number(rest)?;
    let size = Size::new(width, height);
    let is_word = !tiles.contains([' ', ',', '\t', '/']) && tiles.len() > 3;
    match between.trim() {
        "x" | "X" if marks.contains([':', ')', ']']) => Some(read(size, tiles)),
        "x" | "X" => read(size, tiles).ok().filter(|_| !tiles.starts_with("[[")).map(Ok),
        _ if width.min(height) < 2 || tiles.len() + 1 < size.cells() => None,
        "," if is_word && tiles.len() <= size.cells() + 1 => Some(read(size, tiles)),
        // Without a mark of their own, two numbers are a size only if they check out.
        _ => {
            let stated = hints.size.filter(|&it| it == Size::new(height, width)).unwrap_or(size);
            let grid = read(stated, tiles).ok()?;
            (grid.cells.iter().any(Token::may_be_blank) && hints.accepts(&grid)).then_some(())?;
            let is_width_first = between.contains(',') && !marks.starts_with(',');
            let is_clear = size.is_square() || hints.size.is_some() || is_width_first;
            Some(if is_clear { Ok(grid) } else { Err(either_order(line, width, height)) })
        }
    }
}

/// The number that `text` starts with, the marks after it, and the rest.
fn split_number(text: &str) -> Option<(usize, &str, &str)> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let is_cross = rest.starts_with(['x', 'X']) || rest.starts_with(" x ") && text.contains(':');
    let after = match is_cross {
        true => rest.trim_start()[1..].trim_start(),
        false => rest.trim_start_matches([')', ']', ':', ',', ' ', ';', '\t']),
    };
    let marks = &rest[..rest.len() - after.len()];
    Some((whole_number(digits)?, marks, after)).filter(|_| !marks.is_empty() && !after.is_empty())
}
