//! The finder for a board on one line: after its size, between slashes, or as one word.

use super::aligned;
use super::block::FLAT_BOARD;
use super::line::one_grid;
use super::row::Row;
use crate::grid::{GridResult, other_size};
use crate::options::Hints;
use crate::token::whole_number;
use crate::{Error, Grid, Remedy, Size, Token, quoted};

pub(super) fn not_a_board(line: usize, text: &str) -> Error {
    Error::at(line, format!("{} is not a board", quoted(text.trim())))
}

pub(super) fn either_order(line: usize, first: usize, second: usize) -> Error {
    let reason = format!("{first} and {second} may be the width and the height in either order");
    Error::ambiguous(line, reason, Remedy::Size(None))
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

/// A grid with its size in front: `3x2:4,1,2,5,0,3`, `(3x2)412503`, `3:103425786` or `3,2,412503`.
pub(super) fn sized(line: usize, text: &str, hints: Hints<'_>) -> Option<GridResult> {
    let read = |size: Size, tiles: &str| match hints.size {
        Some(given) if given != size => Err(other_size(line, size, given)),
        _ => {
            let tiles = tiles.trim_matches(['[', ']', '(', ')']);
            one_grid(line, tiles, hints.or_size(Some(size.checked(line)?)))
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
        "x" | "X" => read(size, tiles).ok().map(Ok),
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

/// The grid of a row that needs no other: `103425786`, `103 425 786` or `4,1,2|5,0,3`.
pub(super) fn complete(row: &Row, hints: Hints<'_>) -> Option<Grid> {
    let text = row.text.trim().trim_end_matches(';');
    let rows = if row.is_spelled {
        (row.cells.len() >= FLAT_BOARD).then(|| vec![row.clone()])?
    } else if text.contains([';', '|']) {
        let row = |text| Some(Row::new(row.line, text, hints)).filter(|it| it.filled().len() > 1);
        text.split([';', '|']).map(row).collect::<Option<_>>()?
    } else {
        // Fewer or shorter groups may be numbers.
        row.groups(hints).filter(|rows| rows.len() > 2 && rows[0].cells.len() > 2)?
    };
    aligned::grid(&rows, hints).ok().filter(|grid| hints.accepts(grid))
}

/// The grid of rows between slashes, unless they are prose, a date or one damaged row.
pub(super) fn with_slashes(line: usize, text: &str, hints: Hints<'_>) -> Option<GridResult> {
    let text = text.trim().trim_matches(['"', '\'']).trim_end_matches(['/', ',', ';', '"']);
    if !text.contains('/') || is_date(text) {
        return None;
    }
    // A gap is no blank here, where nothing lines up.
    let row = |piece: &str| Row { places: Vec::new(), ..Row::new(line, piece.trim(), hints) };
    let rows: Vec<_> = text.split('/').map(row).collect();
    let all = Row::of_cells(line, rows.iter().flat_map(|row| row.cells.clone()).collect());
    let (grid, has_tiles) = (aligned::grid(&rows, hints), all.has_tiles());
    let has_slip = all.cells.iter().any(Token::is_slip);
    let is_grid = match &grid {
        _ if has_slip && (rows.len() == 2 || text.contains(['#', ':'])) => false,
        Ok(grid) => has_tiles || grid.size.height > 2 || hints.accepts(grid),
        Err(_) if all.cells.len() <= 4 || hints.is_prose(&all.cells[0]) => false,
        Err(_) => all.is_mostly_cells(hints) && (has_tiles || !is_mixed_case(text)),
    };
    is_grid.then_some(grid)
}

fn is_date(text: &str) -> bool {
    let lengths = text.split('/').map(|piece| whole_number(piece).map(|_| piece.len()));
    matches!(
        lengths.collect::<Option<Vec<_>>>().as_deref(),
        Some([1 | 2, 1 | 2, 4] | [4, 1 | 2, 1 | 2])
    )
}

/// Whether a word is capitalised like one of a language. Rush Hour has small `o` and `x`.
pub(super) fn is_mixed_case(text: &str) -> bool {
    let is_small = |c: char| c.is_lowercase() && !"ox".contains(c);
    text.contains(char::is_uppercase) && text.contains(is_small)
}
