//! What one line of text holds, and the finder for a board that is written on one line.

use super::block::FLAT_BOARD;
use super::header::Header;
use super::names::{self, Name};
use super::row::{Row, is_arrow};
use super::{aligned, brackets, clean};
use crate::grid::GridResult;
use crate::options::Hints;
use crate::token::{are_nearly_distinct, has_word, whole_number};
use crate::{Error, Goal, Grid, Remedy, Size, Token, quoted};

/// A piece of a line.
#[derive(Clone, Debug)]
pub(super) enum Part {
    /// A line without tiles, such as "Puzzle 7".
    Title(Name),
    /// The words before the next part.
    Name(Name),
    /// Cells that may have more rows above or below.
    Row(Row),
    /// A grid whose writing shows where it ends.
    Grid(GridResult),
    /// An arrow between a start and its goal.
    Arrow,
    /// `goal: spiral`, or a word that names no goal.
    Goal(Result<Goal, Error>),
}

/// The parts of a line that has no comment, and whose brackets are closed.
pub(super) fn parts(line: usize, text: &str, hints: Hints<'_>) -> Vec<Part> {
    // A list in YAML or Markdown.
    let text =
        text.trim_start().strip_prefix("- ").filter(|item| item.starts_with('[')).unwrap_or(text);
    if let Some(grid) = sized(line, text, hints) {
        return vec![Part::Grid(grid)];
    }
    let mut parts = if text.contains(brackets::OPENERS) {
        brackets::parts(line, text, hints)
    } else {
        Vec::new()
    };
    if parts.is_empty() {
        for (name, body) in segments(text) {
            parts.extend(named(line, name, body, hints));
        }
    }
    if text.split(' ').any(is_arrow)
        && let [.., Part::Grid(_), Part::Grid(_)] = parts[..]
    {
        parts.insert(parts.len() - 1, Part::Arrow);
    }
    if parts.is_empty() {
        parts.push(Part::Title(Name::of_title(line, text)));
    }
    parts
}

/// The one grid in a string.
pub(super) fn one_grid(line: usize, text: &str, hints: Hints<'_>) -> GridResult {
    match cells(line, text, hints).pop() {
        Some(Part::Grid(grid)) => grid,
        Some(Part::Row(row)) => aligned::grid(&[row], hints),
        _ => Err(not_a_board(line, text)),
    }
}

pub(super) fn not_a_board(line: usize, text: &str) -> Error {
    Error::at(line, format!("{} is not a board", quoted(text.trim())))
}

pub(super) fn either_order(line: usize, first: usize, second: usize) -> Error {
    let reason = format!("{first} and {second} may be the width and the height in either order");
    Error::ambiguous(line, reason, Remedy::Size(None))
}

/// Replaces two boards on one line, from the part at `first` on, with an error if nothing says
/// whether the second is the goal.
pub(super) fn doubt_pair(parts: &mut Vec<Part>, first: usize, line: usize, hints: Hints<'_>) {
    let is_settled = hints.options.pairs || hints.options.goal.is_some();
    if let [Part::Name(_), Part::Grid(_), Part::Grid(_)] | [Part::Grid(_), Part::Grid(_)] =
        parts[first..]
        && !is_settled
    {
        let reason = "the two boards here may be a start and its goal";
        parts.splice(first.., [Part::Grid(Err(Error::ambiguous(line, reason, Remedy::Pairs)))]);
    }
}

/// Splits a line at its names, which end with `:` or `=`: `Start: 103425786, Goal: 123804765`.
fn segments(text: &str) -> Vec<(&str, &str)> {
    let (mut segments, mut name, mut start) = (Vec::new(), "", 0);
    for (at, mark) in text.match_indices([':', '=']) {
        let before = &text[start..at];
        let own = before.trim_start_matches([' ', '\t', '*', '"', '\'', '$', '-', '>']);
        // The first name may be numbered: "Puzzle 7:". A later one is the words after the cells.
        let cells = match own.starts_with(char::is_alphabetic)
            && (start == 0 || own.split(' ').all(has_word))
        {
            true => "",
            false => before
                .split_inclusive([' ', ',', ';', '\t'])
                .rev()
                .take_while(|it| has_word(it) || it.trim().is_empty())
                .fold(before, |rest, word| &rest[..rest.len() - word.len()]),
        };
        let words = &before[cells.len()..];
        let is_wall = mark == "="
            && (!has_word(words) && text[at..].contains(char::is_alphabetic)
                || words.contains('/')
                || !text.trim().contains([' ', '_']) && !words.contains(char::is_lowercase));
        if !words.contains(char::is_alphabetic) || is_wall || text[at + 1..].starts_with('>') {
            continue;
        }
        segments.extend(
            (!cells.trim().is_empty()).then_some((name, cells.trim_end_matches([' ', ',', ';']))),
        );
        name = if cells.trim().is_empty() {
            &text[start - name.len().min(start).saturating_add(1).min(start)..at]
        } else {
            words
        };
        start = at + 1;
    }
    // The marks that close a bold name are no cells.
    let body =
        text[start..].strip_prefix("**").filter(|_| name.contains("**")).unwrap_or(&text[start..]);
    segments.push((name, body));
    segments
}

/// The parts of some text with its name, which may be empty. There are none if it has no cells.
fn named(line: usize, name: &str, body: &str, hints: Hints<'_>) -> Vec<Part> {
    if name.is_empty() {
        return after_words(line, body, hints).unwrap_or_else(|| cells(line, body, hints));
    }
    let name = Name::new(line, name);
    let is_word = !body.trim().is_empty()
        && body.trim().trim_matches(['"', '\'']).chars().all(char::is_lowercase);
    if name.role == Some(names::Role::Goal) && is_word && name.stem().split(' ').count() == 1 {
        let read = || one_grid(line, body, hints).map(Into::into);
        return vec![Part::Goal(crate::records::goal_in(line, body, read))];
    }
    let parts = sized(line, body, hints)
        .map_or_else(|| cells(line, body, hints), |grid| vec![Part::Grid(grid)]);
    let is_said = name.role.is_some() || name.is_row_number();
    // "Output: 3" and "Seed: 12345" are titles.
    let is_value = |part: &Part| match part {
        Part::Row(row) if is_said => {
            row.filled().len() < 2
                || (row.numbers().is_some_and(|it| it.len() == 1) && name.stem().contains(' '))
        }
        Part::Row(row) if row.is_spelled => {
            row.cells.len() < 8 || !are_nearly_distinct(row.cells.iter())
        }
        Part::Row(row) => row.filled().len() < 3 || !row.cells.iter().any(Token::is_plain),
        _ => false,
    };
    if parts.is_empty() || parts.iter().any(is_value) {
        return Vec::new();
    }
    [Part::Name(name)].into_iter().chain(parts).collect()
}

/// A board after words that have no mark to end them: `goal 1 2 3/4 5 0`.
fn after_words(line: usize, text: &str, hints: Hints<'_>) -> Option<Vec<Part>> {
    let is_prose = |word: &&str| {
        word.trim().is_empty()
            || (has_word(word)
                && hints.is_prose(&hints.token(word.trim_end_matches([' ', ',', '\t'])))
                && !word.contains(['/', '#']))
    };
    let length: usize =
        text.split_inclusive([' ', '\t', ',']).take_while(is_prose).map(str::len).sum();
    let (name, body) = text.split_at(length);
    if name.trim().is_empty() || body.is_empty() {
        return None;
    }
    let (name, grid) = (Name::new(line, name), one_grid(line, body, hints));
    let is_sure = grid.as_ref().is_ok_and(|grid| {
        let is_said = name.role.is_some() && grid.cells.len() >= 4;
        is_said
            || (hints.accepts(grid)
                && (grid.cells.len() >= FLAT_BOARD || body.contains('/'))
                && !name.text.contains([',', '\t']))
    });
    is_sure.then(|| vec![Part::Name(name), Part::Grid(grid)])
}

/// A grid with its size in front: `3x2:4,1,2,5,0,3`, `(3x2)412503`, `3:103425786` or `3,2,412503`.
fn sized(line: usize, text: &str, hints: Hints<'_>) -> Option<GridResult> {
    let text = text.trim().trim_matches('"').trim_start_matches(['(', '[']);
    let (first, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let (width, mark) = (whole_number(first)?, rest.chars().next()?);
    let rest = rest[mark.len_utf8()..].trim_start();
    let (second, after) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let tiles = after.trim_start_matches([')', ']', ':', ',', ' ', ';', '\t']);
    let read = |size: Size, tiles: &str| {
        let size = size.checked(line)?;
        if let Some(given) = hints.size.filter(|&given| given != size) {
            return Err(Error::at(
                line,
                format!("the board is {size}, but its size is given as {given}"),
            ));
        }
        let tiles = tiles.trim_matches(['[', ']', '(', ')']);
        let words = Row::of_words(line, tiles, hints);
        let hints = hints.or_size(Some(size));
        if size.cells() == 1 {
            Grid::flat(line, words.cells, hints)
        } else {
            one_grid(line, tiles, hints)
        }
    };
    if mark == ':' {
        let grid = read(Size::new(width, width), rest);
        return grid.is_ok().then_some(grid);
    }
    let size = Size::new(
        width,
        whole_number(second).filter(|_| !tiles.is_empty() && tiles.len() < after.len())?,
    );
    let is_word = !tiles.contains([' ', ',', '\t', '/']);
    match mark {
        'x' | 'X' if after.trim_start().starts_with([':', ')', ']']) => Some(read(size, tiles)),
        'x' | 'X' => Some(read(size, tiles)).filter(Result::is_ok),
        _ if size.width.min(size.height) < 2 || !", \t;".contains(mark) => None,
        ',' if is_word && tiles.len().abs_diff(size.cells()) <= 1 && tiles.len() > 3 => {
            Some(read(size, tiles))
        }
        // Without a mark of their own, two numbers are a size only if they check out.
        _ if tiles.len() < size.cells() => None,
        _ => {
            let swapped = Size::new(size.height, size.width);
            let stated = if hints.size == Some(swapped) { swapped } else { size };
            let grid = read(stated, tiles)
                .ok()
                .filter(|grid| grid.cells.iter().any(Token::may_be_blank) && hints.accepts(grid))?;
            let is_clear = size.is_square()
                || hints.size.is_some()
                || tiles.contains('/')
                || (mark == ',' && !after.starts_with(','));
            Some(if is_clear { Ok(grid) } else { Err(either_order(line, size.width, size.height)) })
        }
    }
}

/// The row or the grids in some text without a name. There are none if it is prose.
fn cells(line: usize, text: &str, hints: Hints<'_>) -> Vec<Part> {
    if clean::has_failed_cell(text) {
        return vec![Part::Row(Row::of_words(line, text, hints))];
    }
    if let Some(grid) =
        text.contains('#').then(|| with_slashes(line, text, hints)).flatten().filter(Result::is_ok)
    {
        return vec![Part::Grid(grid)];
    }
    let (whole, text) =
        (text, text.split('#').next().filter(|_| hints.blank() != Some("#")).unwrap_or(text));
    let unframed = without_stars(text);
    let text = unframed.as_deref().unwrap_or(text);
    if let Some(grids) = several(line, text, hints) {
        return grids;
    }
    if let Some(grid) = with_slashes(line, text, hints) {
        return vec![Part::Grid(grid)];
    }
    let mut row = Row::new(line, text, hints);
    if row.is_spelled && has_word(text) && is_mixed_case(text) {
        return Vec::new();
    }
    if !row.is_mostly_cells(hints) && whole.len() == text.len() {
        return Vec::from_iter(
            row.spelled(hints)
                .filter(|_| !is_mixed_case(text) && !is_numbered(text))
                .map(Part::Row),
        );
    }
    if whole.len() > text.len() && unframed.is_none() {
        let with_hashes = Row::new(line, whole, hints);
        row.with_hashes = with_hashes
            .cells
            .iter()
            .all(|cell| !cell.is_word() || cell.is_label())
            .then(|| Box::new(with_hashes));
    }
    vec![complete(&row, hints).map_or(Part::Row(row), Part::Grid)]
}

/// The row with bars for a frame of stars. Two stars cannot both be the blank.
fn without_stars(text: &str) -> Option<String> {
    let inner = text.trim().strip_prefix("* ")?.strip_suffix(" *")?;
    Some(format!("{}| {inner} |", &text[..text.find('*')?]))
}

/// Whether a word is capitalised like one of a language. Rush Hour has small `o` and `x`.
fn is_mixed_case(text: &str) -> bool {
    text.contains(char::is_uppercase)
        && text.contains(|c: char| c.is_lowercase() && !"oxv".contains(c))
}

/// Whether a text is a word and a number, as in `case 1`.
fn is_numbered(text: &str) -> bool {
    text.contains(char::is_lowercase) && text.contains(char::is_numeric)
}

/// The grid of a row that needs no other: `103425786`, `103 425 786` or `4,1,2|5,0,3`.
fn complete(row: &Row, hints: Hints<'_>) -> Option<GridResult> {
    let rows = match row.text.trim().find([';', '|']) {
        _ if row.is_spelled => (row.cells.len() >= FLAT_BOARD).then(|| vec![row.clone()]),
        Some(1..) => {
            let rows = row
                .text
                .trim()
                .trim_end_matches(';')
                .split([';', '|'])
                .map(|text| Row::new(row.line, text, hints));
            Some(rows.collect::<Vec<_>>())
                .filter(|rows| rows.len() > 1 && rows.iter().all(|row| row.filled().len() > 1))
        }
        _ if row.cells.len() > 2 && row.cells.len() < 7 => {
            row.groups(hints).filter(|rows| rows[0].cells.len() > 2)
        }
        _ => None,
    };
    Some(aligned::grid(&rows?, hints)).filter(|grid| hints.is_sound(grid))
}

/// The grid of rows between slashes, unless they are prose, a date or one damaged row.
fn with_slashes(line: usize, text: &str, hints: Hints<'_>) -> Option<GridResult> {
    let text = text.trim().trim_matches(['"', '\'']).trim_end_matches(['/', ',', ';', '"']);
    let lengths: Vec<_> =
        text.split('/').map(|piece| whole_number(piece).map(|_| piece.len())).collect();
    if lengths.len() < 2
        || matches!(
            lengths[..],
            [Some(..=2), Some(..=2), Some(4)] | [Some(4), Some(..=2), Some(..=2)]
        )
    {
        return None;
    }
    // A gap is no blank here, where nothing lines up.
    let row = |piece: &str| Row { places: Vec::new(), ..Row::new(line, piece.trim(), hints) };
    let rows: Vec<_> = text.split('/').map(row).collect();
    let all = Row::of_cells(line, rows.iter().flat_map(|row| row.cells.clone()).collect());
    let grid = aligned::grid(&rows, hints);
    let has_tiles = all.cells.iter().any(|cell| cell.is_plain() && !cell.is_cross());
    let has_slip = all.cells.iter().any(|cell| cell.is_word() && !cell.is_label());
    let is_grid = match &grid {
        _ if has_slip && (rows.len() == 2 || text.contains(['#', ':'])) => false,
        Ok(grid) => has_tiles || grid.size.height > 2 || hints.accepts(grid),
        Err(_) if all.cells.len() <= 4 || hints.is_prose(&all.cells[0]) => false,
        Err(_) => all.is_mostly_cells(hints) && (has_tiles || !is_mixed_case(text)),
    };
    is_grid.then_some(grid)
}

/// Two boards on a line, with an arrow between them, or as a start and its goal.
fn several(line: usize, text: &str, hints: Hints<'_>) -> Option<Vec<Part>> {
    let words: Vec<_> = text.split([' ', '\t']).filter(|word| !word.is_empty()).collect();
    let arrow = words.iter().position(|word| is_arrow(word));
    let (first, second) = match arrow {
        Some(0) if words.len() == 1 => return Some(vec![Part::Arrow]),
        Some(at) => (&words[..at], &words[at + 1..]),
        None if words.len() == 2 || hints.options.pairs => words.split_at(words.len() / 2),
        None => return None,
    };
    let is_long = |words: &[&str]| words.concat().len() >= if text.contains('/') { 4 } else { 8 };
    let grids = (is_long(first) && is_long(second))
        .then(|| [first, second].map(|words| one_grid(line, &words.join(" "), hints)))?;
    let is_board = |grid: &GridResult| {
        hints.is_sound(grid)
            && grid.as_ref().is_ok_and(|it| it.cells.len() >= FLAT_BOARD || text.contains('/'))
    };
    let is_even = matches!(&grids, [Ok(first), Ok(second)] if first.size == second.size);
    let mut parts = (grids.iter().any(is_board) && (is_even || arrow.is_some()))
        .then(|| Vec::from(grids.map(Part::Grid)))?;
    if arrow.is_none() {
        doubt_pair(&mut parts, 0, line, hints);
    }
    Some(parts)
}

/// What a line says for the input being text, from the weakest to the strongest.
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

/// Weighs a line by itself.
pub(crate) fn evidence(line: &[u8], hints: Hints<'_>) -> Evidence {
    if crate::PlainBoard::read(line, hints.size).is_some()
        || crate::Link::find(&String::from_utf8_lossy(line)).is_some()
    {
        return Evidence::Board;
    }
    let text = clean::normalize(line);
    let (text, comment) = clean::split_comment(&text);
    if text.trim().is_empty() || clean::is_rule(text) {
        return if comment.is_none() && text.trim().is_empty() {
            Evidence::Empty
        } else {
            Evidence::Comment
        };
    }
    let is_code = |name: &Name| {
        name.text.contains(['=', ':'])
            || name.text.ends_with(|c: char| c.is_alphanumeric() || c == '\'')
    };
    let (parts, is_open) = (parts(1, text, hints), brackets::open_lists(text, 0) > 0);
    let is_list =
        text.trim().starts_with(brackets::OPENERS) && text.trim().ends_with(brackets::CLOSERS);
    let is_named =
        matches!(parts.first(), Some(Part::Name(name)) if is_code(name) || name.role.is_some());
    let is_alone = !text.contains(brackets::OPENERS) || is_list || is_named;
    let of_part = |part: &Part| match part {
        _ if is_open => Evidence::Row,
        Part::Grid(grid)
            if hints.is_sound(grid)
                && is_alone
                && (is_named || !matches!(parts[0], Part::Name(_))) =>
        {
            Evidence::Board
        }
        Part::Grid(Err(_)) if text.contains([',', '\t', ';']) && !is_list && !is_named => {
            Evidence::Cells
        }
        Part::Grid(_) => Evidence::Row,
        // A header of pandas numbers the columns from 0.
        Part::Row(_) if text.starts_with(",0,1,2,") => Evidence::Cells,
        Part::Row(row)
            if row.cells.len() >= 4
                && hints.is_whole(row.filled())
                && row.cells.iter().all(|cell| !cell.is_word())
                && (row.filled().len() != 10 || hints.size.is_some())
                && Size::square(row.filled().len() - 1).is_none() =>
        {
            Evidence::Board
        }
        Part::Row(row) if row.cells.is_empty() => Evidence::Comment,
        Part::Row(row)
            if row.may_be_title() || (Header::of(row).is_some() && hints.size.is_none()) =>
        {
            Evidence::Words
        }
        Part::Row(row)
            if row.cells.len() < FLAT_BOARD && row.places.iter().all(|place| place.len() <= 3) =>
        {
            Evidence::Row
        }
        Part::Row(_) => Evidence::Cells,
        _ => Evidence::Words,
    };
    parts.iter().map(of_part).max().unwrap_or(Evidence::Words)
}
