//! What one line says for the input being text, and not a table.

use super::block::FLAT_BOARD;
use super::header::Header;
use super::line::{Part, parts};
use super::row::Row;
use super::{brackets, clean};
use crate::options::Hints;
use crate::{Link, PlainBoard, Remedy, Size, Token};

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// The kinds of line, from the weakest evidence to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    Empty,
    Comment,
    /// A title, a header or a count.
    Words,
    /// Many cells, which may be a board among other columns.
    Cells,
    /// A short row, or a damaged board.
    Row,
    /// A sound board and nothing else but its name.
    Board,
}

pub(crate) fn evidence(line: &[u8], hints: Hints<'_>) -> Evidence {
    let is_link = || Link::find(&String::from_utf8_lossy(line)).is_some();
    if PlainBoard::read(line, hints.size).is_some() || is_link() {
        return Evidence::Board;
    }
    let whole = clean::normalize(line);
    let text = clean::split_comment(&whole).0.trim_end();
    if whole.trim().is_empty() {
        return Evidence::Empty;
    } else if text.is_empty() || clean::is_rule(text) {
        return Evidence::Comment;
    } else if brackets::open_lists(text, 0) > 0 {
        return Evidence::Row;
    }
    let parts = parts(1, text, hints);
    // A name that ends at a delimiter, and any text around a list, may be other columns.
    let is_alone = match &parts[0] {
        Part::Name(name) => name.role.is_some() || !name.text.contains(DELIMITERS),
        _ => text.split_once(brackets::OPENERS).is_none_or(|(before, _)| {
            !before.contains(DELIMITERS) && text.ends_with([']', ')', '}', ',', ';'])
        }),
    };
    let has_fields = text.contains(DELIMITERS) && !text.contains(['=', ':', '[']);
    let of_part = |part: &Part| match part {
        Part::Grid(grid) if is_alone && hints.is_sound(grid) => Evidence::Board,
        Part::Grid(Err(error)) if is_alone && error.remedy == Some(Remedy::Pairs) => {
            Evidence::Board
        }
        Part::Grid(Err(_)) if has_fields => Evidence::Cells,
        Part::Grid(_) => Evidence::Row,
        Part::Row(row) => of_row(row, hints),
        _ => Evidence::Words,
    };
    parts.iter().map(of_part).max().unwrap_or(Evidence::Words)
}

fn of_row(row: &Row, hints: Hints<'_>) -> Evidence {
    let cells = row.filled();
    // The header that pandas writes counts from 0, and 0 to 9 may be a board beside its index.
    let may_be_other = row.text.starts_with(",0,1,2,")
        || (hints.size.is_none() && Size::square(cells.len().saturating_sub(1)).is_some());
    if cells.is_empty() {
        Evidence::Comment
    } else if cells.len() >= 4
        && !may_be_other
        && !cells.iter().any(Token::is_word)
        && hints.is_whole(cells)
    {
        Evidence::Board
    } else if row.may_be_title() || (hints.size.is_none() && Header::of(row).is_some()) {
        Evidence::Words
    } else if cells.len() < FLAT_BOARD && row.places.iter().all(|place| place.len() <= 3) {
        Evidence::Row
    } else {
        Evidence::Cells
    }
}
