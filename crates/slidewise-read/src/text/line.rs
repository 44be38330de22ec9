//! What one line of text holds: names, and after them a row or whole grids.

use super::block::FLAT_BOARD;
use super::names::Name;
use super::one_line::{self, not_a_board};
use super::row::{Row, is_arrow};
use super::{aligned, brackets, clean};
use crate::grid::GridResult;
use crate::options::Hints;
use crate::records::goal_in;
use crate::token::{are_nearly_distinct, has_word};
use crate::{Error, Goal, Remedy, Token};

/// A line is not searched for more names than this.
const MAX_NAMES: usize = 64;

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
    /// `goal: spiral`, or a word that names no goal, with its line.
    Goal(usize, Result<Goal, Error>),
}

/// The parts of a line that has no comment, and whose brackets are closed.
pub(super) fn parts(line: usize, text: &str, hints: Hints<'_>) -> Vec<Part> {
    if let Some(grid) = one_line::sized(line, text, hints) {
        return vec![Part::Grid(grid)];
    }
    let mut parts = brackets::parts(line, text, hints);
    if parts.is_empty() {
        for (name, body) in segments(text) {
            parts.extend(named(line, name, body, hints));
        }
    }
    match parts[..] {
        [] => parts.push(Part::Title(Name::of_title(line, text))),
        [.., Part::Grid(_), Part::Grid(_)] if text.split(' ').any(is_arrow) => {
            parts.insert(parts.len() - 1, Part::Arrow);
        }
        // Side by side on one line, two boards are more often a start and its goal than not.
        [Part::Name(_), Part::Grid(_), Part::Grid(_)] | [Part::Grid(_), Part::Grid(_)]
            if !hints.options.pairs
                && hints.options.goal.is_none()
                && !brackets::is_one_list(text) =>
        {
            let reason = "the two boards here may be a start and its goal";
            parts = vec![Part::Grid(Err(Error::ambiguous(line, reason, Remedy::Pairs)))];
        }
        _ => {}
    }
    parts
}

/// The one grid in a string without a name.
pub(super) fn one_grid(line: usize, text: &str, hints: Hints<'_>) -> GridResult {
    match cells(line, text, hints) {
        Some(Part::Grid(grid)) => grid,
        Some(Part::Row(row)) => aligned::grid(&[row], hints),
        _ => Err(not_a_board(line, text)),
    }
}

/// Splits a line at its names, which end with `:` or `=`: `Start: 103425786, Goal: 123804765`.
fn segments(text: &str) -> Vec<(&str, &str)> {
    let (mut segments, mut name, mut body_start) = (Vec::new(), 0..0, 0);
    for (at, _) in text.match_indices([':', '=']).take(MAX_NAMES) {
        let before = &text[body_start..at];
        // A name at the start may be numbered: "Puzzle 7:". A later one is the words after the cells.
        let is_first = body_start == 0 && undecorated(before).starts_with(char::is_alphabetic);
        let pieces = before.split_inclusive([' ', ',', ';', '\t']).rev();
        let words = pieces.take_while(|piece| has_word(piece) || piece.trim().is_empty());
        let start = if is_first { 0 } else { at - words.map(str::len).sum::<usize>() };
        if !ends_name(&text[start..at], &text[at..]) {
            continue;
        }
        match text[body_start..start].trim_end_matches([' ', ',', ';']) {
            // "Input: board =" is one name.
            "" => name.end = at,
            cells => segments.push((&text[std::mem::replace(&mut name, start..at)], cells)),
        }
        body_start = at + 1;
    }
    let (name, body) = (&text[name], &text[body_start..]);
    // The marks that close a bold name are no cells.
    segments.push((name, body.strip_prefix("**").filter(|_| name.contains("**")).unwrap_or(body)));
    segments
}

fn undecorated(text: &str) -> &str {
    text.trim_start_matches([' ', '\t', '*', '"', '\'', '$', '-', '>'])
}

/// Whether the mark that `rest` starts with ends a name, and is not a wall or a part of an arrow.
fn ends_name(name: &str, rest: &str) -> bool {
    let is_among_letters = !name.contains(char::is_lowercase) && rest.contains(char::is_uppercase);
    let is_wall = rest.starts_with('=') && (name.contains('/') || is_among_letters);
    name.contains(char::is_alphabetic) && !is_wall && !rest.starts_with("=>")
}

/// The parts of some text with its name, which may be empty. There are none if it has no cells.
fn named(line: usize, name: &str, body: &str, hints: Hints<'_>) -> Vec<Part> {
    if name.is_empty() {
        return after_words(line, body, hints).unwrap_or_else(|| unnamed(line, body, hints));
    }
    let (name, word) = (Name::new(line, name), body.trim().trim_matches(['"', '\'']));
    let is_word = !word.is_empty() && word.chars().all(char::is_lowercase);
    if is_word && ["goal", "target"].contains(&name.stem().as_str()) {
        let read = || one_grid(line, body, hints).map(Into::into);
        return vec![Part::Goal(line, goal_in(line, body, read))];
    }
    let parts = match one_line::sized(line, body, hints) {
        Some(grid) => vec![Part::Grid(grid)],
        None => unnamed(line, body, hints),
    };
    match &parts[..] {
        [] => parts,
        [Part::Row(row)] if is_value(&name, row) => Vec::new(),
        _ => [Part::Name(name)].into_iter().chain(parts).collect(),
    }
}

/// Whether a row only completes a title: "Output: 3", "Seed: 12345", "Goal distance: 120".
fn is_value(name: &Name, row: &Row) -> bool {
    let is_number = row.numbers().is_some_and(|numbers| numbers.len() == 1);
    if name.role.is_some() || name.is_row_number() {
        row.filled().len() < 2 || (is_number && name.stem().contains(' '))
    } else if row.is_spelled {
        row.cells.len() < FLAT_BOARD - 1 || !are_nearly_distinct(row.cells.iter())
    } else {
        row.filled().len() < 3 || !row.cells.iter().any(Token::is_plain)
    }
}

/// A board after words that have no mark to end them: `goal 1 2 3/4 5 0`.
fn after_words(line: usize, text: &str, hints: Hints<'_>) -> Option<Vec<Part>> {
    const SEPARATORS: [char; 3] = [' ', '\t', ','];
    let is_prose = |piece: &&str| match piece.trim_end_matches(SEPARATORS) {
        "" => true,
        word => hints.is_prose(&hints.token(word)) && !word.contains(['/', '#']),
    };
    let length = text.split_inclusive(SEPARATORS).take_while(is_prose).map(str::len).sum();
    let (name, body) = Some(text.split_at(length)).filter(|(name, _)| has_word(name))?;
    let (name, grid) = (Name::new(line, name), one_grid(line, body, hints).ok()?);
    let is_board = hints.accepts(&grid) && (grid.cells.len() >= FLAT_BOARD || body.contains('/'));
    (is_board || (name.role.is_some() && grid.cells.len() >= 4))
        .then(|| vec![Part::Name(name), Part::Grid(Ok(grid))])
}

fn unnamed(line: usize, text: &str, hints: Hints<'_>) -> Vec<Part> {
    match two_boards(line, text, hints) {
        Some(grids) => grids.map(Part::Grid).into(),
        None if is_arrow(text.trim()) => vec![Part::Arrow],
        None => cells(line, text, hints).into_iter().collect(),
    }
}

/// The boards on either side of an arrow, or in the two halves of a line.
fn two_boards(line: usize, text: &str, hints: Hints<'_>) -> Option<[GridResult; 2]> {
    let words: Vec<_> = text.split('#').next()?.split_whitespace().collect();
    let arrow = words.iter().position(|word| is_arrow(word));
    let halves = match arrow {
        Some(at) => [&words[..at], &words[at + 1..]],
        None if words.len() == 2 || hints.options.pairs => words.split_at(words.len() / 2).into(),
        None => return None,
    };
    // Without slashes, a few tiles are one row of boards that stand side by side.
    let least = if text.contains('/') { 4 } else { FLAT_BOARD };
    halves.iter().all(|words| words.concat().len() >= least).then_some(())?;
    let grids = halves.map(|words| one_grid(line, &words.join(" "), hints));
    let is_even = matches!(&grids, [Ok(first), Ok(second)] if first.size == second.size);
    (grids.iter().any(|grid| hints.is_sound(grid)) && (is_even || arrow.is_some())).then_some(grids)
}

/// The row or the grid in some text without a name, unless it is prose.
fn cells(line: usize, whole: &str, hints: Hints<'_>) -> Option<Part> {
    if clean::has_failed_cell(whole) {
        return Some(Part::Row(Row::of_words(line, whole, hints)));
    }
    // A `#` here is a wall, the blank, or the start of a comment without words.
    let text = whole.split('#').next().filter(|_| hints.blank() != Some("#")).unwrap_or(whole);
    let has_hash = text.len() < whole.len();
    let with_walls = has_hash.then(|| one_line::with_slashes(line, whole, hints)?.ok()).flatten();
    if let Some(grid) = with_walls.map(Ok).or_else(|| one_line::with_slashes(line, text, hints)) {
        return Some(Part::Grid(grid));
    }
    let mut row = Row::new(line, &clean::without_stars(text), hints);
    if has_hash {
        let row_with_hashes = Row::new(line, whole, hints);
        let has_slip = row_with_hashes.cells.iter().any(Token::is_slip);
        row.with_hashes = (!has_slip).then(|| Box::new(row_with_hashes));
    } else if !row.is_mostly_cells(hints) {
        // "PK OS" is a row with a blank, but "case 1" is not.
        let is_numbered = text.contains(char::is_lowercase) && text.contains(char::is_numeric);
        row = row.spelled(hints).filter(|_| !is_numbered)?;
    }
    if row.may_be_title() && one_line::is_mixed_case(text) {
        return None;
    }
    Some(one_line::complete(&row, hints).map_or(Part::Row(row), |grid| Part::Grid(Ok(grid))))
}
