//! The places in one row of a table that hold a board: a field, or a run of fields.

use std::ops::Range;

use crate::fields::board_in;
use crate::options::Hints;
use crate::token::{count_on, numbers_in, whole_number};
use crate::{Grid, Size, Token};

/// A board with a column for each tile is not looked for behind more columns than this.
const MAX_OFFSET: usize = 32;

/// Consecutive fields, by their indices.
pub(super) type Span = Range<usize>;

/// The text of the board in a span. Fields that are single tiles may be empty.
pub(super) fn text(fields: &[String], delimiter: u8) -> String {
    fields.join(if delimiter == b' ' { " " } else { "," })
}

/// Every span that holds a board, and is not a part of a larger board that is damaged.
pub(super) fn find(fields: &[String], delimiter: u8, hints: Hints<'_>) -> Vec<Span> {
    let is_board = |span: &Span| {
        let board = board_in(&text(&fields[span.clone()], delimiter), hints);
        board.is_some_and(|board| {
            let around = fields[..span.start].iter().chain(&fields[span.end..]);
            !count_on(
                board.cells.len(),
                around.flat_map(|field| numbers_in(field)).take(MAX_OFFSET * 8),
            )
        })
    };
    let mut spans: Vec<_> =
        (0..fields.len()).map(|index| index..index + 1).filter(is_board).collect();
    if delimiter == b' ' && spans.is_empty() {
        spans.extend(around_slashes(fields).filter(is_board));
    }
    spans.extend(runs_of_tiles(fields, hints).into_iter().filter(is_board));
    spans
}

/// The spans that take in all slashes, and as many words before them as after them.
fn around_slashes(fields: &[String]) -> impl Iterator<Item = Span> {
    let has_slash = |field: &String| {
        field.contains('/')
            && field.starts_with(char::is_alphanumeric)
            && field.matches('/').count() == 1
    };
    let ends = fields.iter().position(has_slash).zip(fields.iter().rposition(has_slash));
    ends.into_iter().flat_map(|(first, last)| {
        let most = first.min(fields.len() - 1 - last);
        (most.saturating_sub(MAX_OFFSET).max(1)..=most)
            .map(move |more| first - more..last + more + 1)
    })
}

/// The runs of fields that are the tiles of a board of the stated size, or else of the largest square.
fn runs_of_tiles(fields: &[String], hints: Hints<'_>) -> Vec<Span> {
    let tokens: Vec<_> = fields.iter().map(|field| hints.token(field)).collect();
    let stated = hints.size.or(hints.goal_size());
    let squares = (3..=fields.len().isqrt()).rev().map(|side| Size::new(side, side));
    for size in stated.into_iter().chain(squares.filter(|_| stated.is_none())) {
        let count = size.cells();
        let is_tile = |token: &Token| {
            !hints.is_prose(token)
                && (stated.is_some() || token.number().is_none_or(|it| it <= count))
        };
        let is_board = |span: &Span| {
            let cells = &tokens[span.clone()];
            cells.iter().all(is_tile) && hints.is_sound(&Grid::flat(1, cells.to_vec(), hints))
        };
        let starts = 0..(tokens.len() + 1).saturating_sub(count).min(MAX_OFFSET + 1);
        let mut spans: Vec<_> = starts.map(|start| start..start + count).filter(is_board).collect();
        let has_blank = |span: &Span| tokens[span.clone()].iter().any(Token::may_be_blank);
        if spans.iter().any(has_blank) {
            spans.retain(has_blank);
        }
        if !spans.is_empty() {
            return spans;
        }
    }
    Vec::new()
}

/// How many fields after a span are numbers. A tile that is lost or added changes this.
pub(super) fn numbers_after(fields: &[String], span: &Span) -> usize {
    fields.iter().skip(span.end).take_while(|field| whole_number(field).is_some()).count()
}
