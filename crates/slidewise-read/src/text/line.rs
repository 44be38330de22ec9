//! What one line of text holds: names, and after them a row or whole grids.

use super::header::Header;
use super::names::{Name, is_just_goal};
use super::row::{Row, is_arrow};
use super::{brackets, clean, one_line};
use crate::records::goal_in;
use crate::token::{FLAT_BOARD, has_word};
use crate::{Error, Goal, GridResult, Hints, PlainBoard, Size, Token};

/// A line with more of `:` and `=` than this is not searched for names.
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
    /// `goal: spiral`, or a word that names no goal, with its line.
    Goal(usize, Result<Goal, Error>),
}

/// The parts of a line that has no comment, and whose brackets are closed.
pub(super) fn parts(line: usize, text: &str, hints: Hints<'_>) -> Vec<Part> {
    if let Some(grid) = one_line::sized(line, text, hints) {
        return vec![Part::Grid(grid)];
    }
    if brackets::are_side_by_side(text) {
        return unnamed(line, &text.replace(['[', ']', ','], " "), hints);
    }
    let listed = text.contains(brackets::OPENERS).then(|| brackets::parts(line, text, hints));
    let parts = match listed {
        Some(Err(error)) => vec![Part::Grid(Err(error))],
        Some(Ok(parts)) if !parts.is_empty() => parts,
        _ => named(line, text, hints),
    };
    if parts.is_empty() { vec![Part::Title(Name::of_title(line, text))] } else { parts }
}

/// The parts of a line whose names end with `:` or `=`: `Start: 103425786, Goal: 123804765`.
fn named(line: usize, text: &str, hints: Hints<'_>) -> Vec<Part> {
    let Some((head, name, body)) = split_last_name(text) else {
        return after_words(line, text, hints).unwrap_or_else(|| unnamed(line, text, hints));
    };
    let mut parts = named(line, head.trim_end_matches([' ', ',', ';']), hints);
    // "Start: board =" is one name.
    let name =
        Name::new(line, if parts.is_empty() { &text[..head.len() + name.len()] } else { name });
    // The marks that close a bold name are no cells.
    let body = body.strip_prefix("**").filter(|_| name.text.contains("**")).unwrap_or(body);
    let body = body.trim_end_matches(';');
    let word = body.trim().trim_matches(['"', '\'']);
    let is_word = !word.is_empty() && word.chars().all(char::is_lowercase);
    let is_goal_variable = name.text.trim_end().rsplit([' ', '.']).next().is_some_and(is_just_goal);
    if is_just_goal(&name.text) && (is_word || Goal::named(word).is_some()) {
        let read = || one_line::grid(line, body, hints).map(Into::into);
        parts.push(Part::Goal(line, goal_in(line, body, read)));
        return parts;
    }
    let sized = one_line::sized(line, body, hints).map(|grid| vec![Part::Grid(grid)]);
    let found = sized.unwrap_or_else(|| unnamed(line, body, hints));
    if !found.is_empty() && !matches!(&found[..], [Part::Row(row)] if is_value(&name, row, hints)) {
        parts.extend([Part::Name(name)].into_iter().chain(found));
    } else if is_goal_variable && text.contains('=') && word.contains(['(', '[', '"']) {
        // Code computes this goal, as in `goal = list(range(9))`.
        parts.push(Part::Goal(line, Err(Error::not_a_board(line, body).in_goal())));
    }
    parts
}

/// The text before the last name, that name, and the text after its mark.
fn split_last_name(text: &str) -> Option<(&str, &str, &str)> {
    let marks = || text.rmatch_indices([':', '=']);
    marks().filter(|_| marks().nth(MAX_NAMES).is_none()).find_map(|(at, _)| {
        let (before, rest) = text.split_at(at);
        // A name at the start may be numbered: "Puzzle 7:". A later one is the words after the cells.
        let undecorated = before.trim_start_matches([' ', '\t', '*', '"', '\'', '$', '-', '>']);
        let is_first = undecorated.starts_with(char::is_alphabetic) && !before.contains([':', '=']);
        let pieces = before.split_inclusive([' ', ',', ';', '\t', ':']).rev();
        let words =
            pieces.take_while(|it| (has_word(it) && !it.ends_with(':')) || it.trim().is_empty());
        let (head, name) =
            before.split_at(if is_first { 0 } else { at - words.map(str::len).sum::<usize>() });
        // `=` may also be a wall, or a part of an arrow.
        let is_among_letters =
            !name.contains(char::is_lowercase) && rest.contains(char::is_uppercase);
        let is_wall = rest.starts_with('=') && (name.contains('/') || is_among_letters);
        (name.contains(char::is_alphabetic) && !is_wall && !rest.starts_with("=>"))
            .then(|| (head, name, &rest[1..]))
    })
}

/// Whether a row only completes a title: "Output: 3", "Seed: 12345", "Goal distance: 120",
/// "int x = 1, y = 0".
fn is_value(name: &Name, row: &Row, hints: Hints<'_>) -> bool {
    let is_number = row.numbers().is_some_and(|numbers| numbers.len() == 1);
    if row.text.contains('=') && row.text.contains(char::is_lowercase) {
        true
    } else if name.role.is_some() || name.is_row_number() {
        row.filled().len() < 2 || (is_number && name.stem().contains(' '))
    } else if row.is_spelled() {
        row.cells.len() < FLAT_BOARD - 1 || !hints.is_like_board(&row.cells)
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
    let (name, grid) = (Name::new(line, name), one_line::grid(line, body, hints).ok()?);
    let is_board = hints.accepts(&grid) && (grid.cells.len() >= FLAT_BOARD || body.contains('/'));
    (is_board || (name.role.is_some() && grid.cells.len() >= 4))
        .then(|| vec![Part::Name(name), Part::Grid(Ok(grid))])
}

/// The parts of some text without a name: a row, a grid, or a start and its goal. Those stand on
/// either side of an arrow, or under the option `pairs` in the two halves of the line.
fn unnamed(line: usize, text: &str, hints: Hints<'_>) -> Vec<Part> {
    let spaced = text.replace("->", if text.contains(' ') { "->" } else { " -> " });
    let words: Vec<_> = spaced.split_whitespace().collect();
    let arrow = words.iter().position(|word| is_arrow(word));
    let middle = arrow.or(hints.options.pairs.then_some(words.len() / 2));
    // Without slashes, a few tiles are one row of boards that stand side by side.
    let least = if text.contains('/') { 4 } else { FLAT_BOARD };
    if let Some((left, right)) = middle.map(|middle| words.split_at(middle))
        && left.concat().len().min(right.concat().len()) >= least
    {
        let halves = [left, &right[usize::from(arrow.is_some())..]];
        let [start, goal] = halves.map(|words| one_line::grid(line, &words.join(" "), hints));
        let is_even = matches!((&start, &goal), (Ok(start), Ok(goal)) if start.size == goal.size);
        if (hints.is_sound(&start) || hints.is_sound(&goal)) && (is_even || arrow.is_some()) {
            return vec![Part::Grid(start), Part::Name(Name::new(line, "->")), Part::Grid(goal)];
        }
    }
    one_line::cells(line, text, hints).into_iter().collect()
}

/// What one line says for the input being text and not a table, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    /// A title, a comment, a header or a count.
    Words,
    /// Many cells, which may be a board among other columns.
    Cells,
    /// A short row, or a damaged board.
    Row,
    /// A sound board by itself, or any grid in code.
    Board,
}

pub(crate) fn evidence(line: &[u8], hints: Hints<'_>) -> Evidence {
    const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
    if PlainBoard::read(line, hints.size).is_some() || super::linked(1, line, hints).is_some() {
        return Evidence::Board;
    }
    let whole = clean::normalize(line);
    let text = clean::split_comment(&whole).0.trim_end();
    if brackets::open_lists(text, 0) > 0 {
        return Evidence::Row;
    }
    let parts = if clean::is_rule(text) { Vec::new() } else { parts(1, text, hints) };
    // A name that ends at a delimiter, and any text around a list, may be other columns.
    let is_in_columns = |it: &str| {
        !it.contains(" = ") && it.split(['(', '=', '<']).take(1).any(|it| it.contains(DELIMITERS))
    };
    let (is_alone, is_code) = match (parts.first(), text.split_once(brackets::OPENERS)) {
        (Some(Part::Name(name)), _) if name.role.is_some() => (true, true),
        (Some(Part::Name(name)), _) => {
            (!is_in_columns(&name.text), text.contains('=') || name.text.contains('('))
        }
        (_, Some((before, _))) => {
            (!is_in_columns(before) && !text.ends_with(char::is_alphanumeric), true)
        }
        _ => (true, false),
    };
    let has_fields = text.contains(DELIMITERS) && !text.contains(['=', ':', '[']);
    // The header that pandas writes counts from 0, and 0 to 9 may be a board beside its index.
    let is_board = |cells: &[Token]| {
        let may_have_index = hints.size.is_none() && Size::square(cells.len().max(1) - 1).is_some();
        !text.starts_with(",0,1,2,") && !may_have_index && hints.is_board(cells)
    };
    let of_part = |part: &Part| match part {
        Part::Grid(grid) if is_alone && (is_code || hints.is_sound(grid)) => Evidence::Board,
        Part::Grid(Err(_)) if has_fields => Evidence::Cells,
        Part::Grid(_) => Evidence::Row,
        Part::Row(row) if is_board(row.filled()) => Evidence::Board,
        Part::Row(row) if row.filled().is_empty() || row.may_be_title() => Evidence::Words,
        Part::Row(row) if hints.size.is_none() && Header::of(row).is_some() => Evidence::Words,
        Part::Row(row)
            if row.filled().len() < FLAT_BOARD
                && row.cells.iter().all(|it| it.may_be_blank() || it.to_string().len() <= 3) =>
        {
            Evidence::Row
        }
        Part::Row(_) => Evidence::Cells,
        _ => Evidence::Words,
    };
    parts.iter().map(of_part).max().unwrap_or(Evidence::Words)
}
