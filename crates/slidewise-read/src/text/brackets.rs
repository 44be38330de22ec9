//! The finder for lists of cells in brackets, in whatever code surrounds them.
//!
//! Only the innermost lists hold cells. Those that follow each other closely are the rows of one
//! grid, and the text before them is its name.

use super::aligned;
use super::line::Part;
use super::names::{Name, Role};
use super::one_line::check_shape;
use super::pairing::unplaced;
use super::row::{Row, are_tiles, is_arrow};
use crate::records::goal_in;
use crate::token::{FLAT_BOARD, NEARLY_FLAT_BOARD, cell_count, count_on, numbers_in, repeats};
use crate::{Error, ErrorKind, Grid, GridResult, Hints, Remedy, Size, Token};

const MAX_DEPTH: usize = 8;
const OUTSIDE_ROWS: &str = "some tiles are outside the rows in these brackets";
pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
/// What may stand between two lists.
const BETWEEN: [char; 7] = [' ', '\t', '\n', ',', ';', '"', '&'];
const QUOTES: [char; 2] = ['"', '\''];
const CLOSERS: [char; 3] = [']', ')', '}'];

/// How many lists a line leaves open, of those that can hold cells: not the block of a function,
/// and not the mouth of a smiley.
pub(super) fn open_lists(text: &str, depth: usize) -> usize {
    let opens_list = |before: &str, opener: char, after: &str| {
        opener == '['
            || after.starts_with(|c: char| c.is_ascii_digit() || OPENERS.contains(&c))
            || (opener == '(' && after.is_empty() && before.ends_with(char::is_alphanumeric))
            || ((before.trim().is_empty() || before.trim_end().ends_with(['=', ']']))
                && (opener == '{' || after.is_empty()))
    };
    text.char_indices().fold(depth, |depth, (at, c)| match c {
        ']' | ')' | '}' => depth.saturating_sub(1),
        '[' | '(' | '{' if depth > 0 || opens_list(&text[..at], c, text[at + 1..].trim_start()) => {
            depth + 1
        }
        _ => depth,
    })
}

/// Innermost lists that follow each other closely.
struct Group<'a> {
    /// Where the first list opens and the last one closes.
    start: usize,
    end: usize,
    /// The line and the content of each list.
    lists: Vec<(usize, &'a str)>,
}

/// The names and grids in some text that starts on `line`. There are none if its brackets are prose.
pub(super) fn parts(line: usize, text: &str, hints: Hints<'_>) -> Result<Vec<Part>, Error> {
    if text.trim_start().starts_with('[') && !text.contains(char::is_alphanumeric) {
        return Err(Error::at(line, "the brackets hold no tiles"));
    } else if is_by_columns(text) {
        let reason = "this code fills or turns its grid column by column; give the rows";
        return Err(Error::at(line, reason));
    }
    let text = &with_plain_cells(line, &with_strings_as_lists(text))?;
    let (mut parts, mut name_start, mut is_batch) = (Vec::new(), 0, false);
    for group in groups(line, text) {
        let (before, after) = (text[name_start..group.start].trim_end(), &text[group.end..]);
        let (name, rows) = (Name::new(line, before), rows(&group, before, hints));
        let next = after.trim_start_matches(BETWEEN);
        let is_row = before.ends_with(['[', '{']) && rows[0].cells.iter().all(Token::is_plain);
        if is_row && !next.starts_with(OPENERS) && !next.starts_with(CLOSERS) {
            return Err(Error::at(line, OUTSIDE_ROWS));
        }
        let is_alone = parts.is_empty() && next.is_empty() && rows.len() == 1;
        let found: Vec<_> = match is_alone && may_have_more_rows(&rows[0], &name, hints) {
            true => rows.into_iter().map(Part::Row).collect(),
            false => grids(rows, before, hints).into_iter().map(Part::Grid).collect(),
        };
        if !found.is_empty() {
            // The boards of a batch are in a list, apart from the one around the rows of each.
            let own = usize::from(found.len() < group.lists.len());
            (name_start, is_batch) = (group.end, after.matches([']', '}']).take(2).count() > own);
            let is_named = name.role.is_some() || name.word_count() > 0;
            parts.extend(is_named.then_some(Part::Name(name)).into_iter().chain(found));
            // Two boards that make a tuple may be a pair, also where more tuples follow.
            let rest = after.trim_start_matches(BETWEEN).get(own..).unwrap_or_default();
            if rest.trim_start().starts_with(')') && !before.contains(')') {
                refuse_pair(line, &parts, hints)?;
            }
        }
    }
    // A goal after the last list must not be overlooked: `solve([...], goal="spiral")`.
    let (name, value) = text[name_start..].split_once([':', '=']).unwrap_or_default();
    if name_start > 0 && Role::of(name) == Some(Role::Goal) {
        let value = value.split([',', ')', '}']).next().unwrap_or(value);
        parts.push(Part::Goal(line, goal_in(line, value, || Err(Error::not_a_board(line, value)))));
    }
    if let [Part::Grid(Ok(grid))] | [Part::Name(_), Part::Grid(Ok(grid))] = &parts[..]
        && hints.accepts(grid)
    {
        check_numbers_around(grid, text)?;
    } else if !is_batch {
        refuse_pair(line, &parts, hints)?;
    }
    Ok(parts)
}

/// Refuses two grids of which the second has no name, unless the options say what it is.
fn refuse_pair(line: usize, parts: &[Part], hints: Hints<'_>) -> Result<(), Error> {
    let grids = &parts[usize::from(matches!(parts.first(), Some(Part::Name(_))))..];
    match grids {
        [Part::Grid(_), Part::Grid(_)] if hints.may_find_goal() => Err(unplaced(line)),
        _ => Ok(()),
    }
}

/// Whether a line has a short row of each of several boards: `[1, 0, 3]    [1, 2, 3]`.
pub(super) fn are_side_by_side(text: &str) -> bool {
    let Some((row, rest)) = text.trim().strip_prefix('[').and_then(|it| it.split_once(']')) else {
        return false;
    };
    let gap = rest.split_once('[').map_or("", |(gap, _)| gap);
    (2..NEARLY_FLAT_BOARD).contains(&cell_count(row))
        && !row.contains('[')
        && (gap.len() > 1 && gap.trim().is_empty() && !gap.contains('\n') || is_arrow(gap.trim()))
}

/// Whether code lists the columns of a grid, as R, MATLAB and Julia do, or transposes it.
fn is_by_columns(text: &str) -> bool {
    let code: String = text.split_whitespace().collect();
    let has = |marks: &[&str]| marks.iter().any(|mark| code.contains(mark));
    let ends = code.trim_end_matches(';');
    numbers_in(text).count() >= 4
        && ((has(&["matrix(c(", "array(c("]) && !has(&["byrow=T"]))
            || has(&["cbind(", "=reshape(", "transpose(", "order='F'", "order=\"F\""])
            || ends.ends_with(").T")
            || (ends.ends_with("]'") && code.matches('\'').count() == 1))
}

/// The text with brackets around each string that holds several cells, as in `solve("103425786")`.
fn with_strings_as_lists(text: &str) -> String {
    let (mut listed, mut rest) = (String::new(), text);
    while let Some(at) = rest.find(QUOTES) {
        let string = rest[at + 1..].find(&rest[at..=at]).map(|length| &rest[at..at + length + 2]);
        let string = string.filter(|it| !it.contains(['[', '(', '\n'])).unwrap_or(&rest[at..=at]);
        let is_key = rest[at + string.len()..].trim_start().starts_with([':', '=']);
        // One with slashes is a list of rows.
        let depth = if string.contains('/') { 2 } else { 1 };
        let depth = if is_key || cell_count(string) < 2 { 0 } else { depth };
        listed.extend([&rest[..at], &"(("[..depth], string, &"))"[..depth]]);
        rest = &rest[at + string.len()..];
    }
    listed + rest
}

/// The text without the brackets that are no lists. A call such as `np.int64(1)` becomes its
/// argument, `[]` among cells becomes a blank, and the `[]` of a type is dropped.
fn with_plain_cells(line: usize, text: &str) -> Result<String, Error> {
    const LONGEST_CELL: usize = 8;
    let (mut plain, mut open) = (String::new(), Vec::new());
    for c in text.chars() {
        plain.push(c);
        if OPENERS.contains(&c) {
            open.push(plain.len() - 1);
        }
        if open.len() > MAX_DEPTH {
            let reason = format!("brackets are nested more than {MAX_DEPTH} deep");
            return Err(Error::new(ErrorKind::TooLarge, line, reason));
        }
        let Some(start) = open.pop_if(|_| CLOSERS.contains(&c)) else { continue };
        let (before, inner) = (&plain[..start], &plain[start + 1..plain.len() - 1]);
        let name = before.trim_end_matches(|c: char| c.is_alphanumeric() || "._".contains(c)).len();
        let is_cell = inner.len() <= LONGEST_CELL && !inner.contains([',', ' ', '(', '[']);
        if inner.is_empty() && name < start {
            plain.truncate(start);
        } else if inner.trim().is_empty() && before.trim_end().ends_with(['[', ',']) {
            plain.replace_range(start.., "_");
        } else if c == ')' && name < start && is_cell && !open.is_empty() {
            plain.pop();
            plain.replace_range(name..=start, "");
        }
    }
    Ok(plain)
}

/// The innermost lists in groups. Between two of a group there are only separators, and perhaps the
/// words that also stand before the first: `listOf(1, 0), listOf(3, 2)`.
fn groups(mut line: usize, text: &str) -> Vec<Group<'_>> {
    let (mut groups, mut opener) = (Vec::<Group<'_>>::new(), None);
    for (at, c) in text.char_indices() {
        line += usize::from(c == '\n');
        opener = if OPENERS.contains(&c) { Some((at, line)) } else { opener };
        let Some((start, line)) = opener.take_if(|_| CLOSERS.contains(&c)) else { continue };
        let (list, end) = ((line, &text[start + 1..at]), at + 1);
        let goes_on = |group: &&mut Group<'_>| {
            let between = text[group.end..start].trim_matches(BETWEEN);
            text[..group.start].trim_end().ends_with(between) && !between.contains(CLOSERS)
        };
        match groups.last_mut().filter(goes_on) {
            Some(group) => {
                group.lists.push(list);
                group.end = end;
            }
            None => groups.push(Group { start, end, lists: vec![list] }),
        }
    }
    groups
}

/// The rows of a group: one for each list, or several where `;`, `/` or `|` parts them.
fn rows(group: &Group<'_>, before: &str, hints: Hints<'_>) -> Vec<Row> {
    let row = |line, text: &str| Row::of_words(line, text.trim().trim_end_matches(','), hints);
    // Some languages part cells with those marks, and `[1][ ][3]` is one row.
    let join_cells = |rows: Vec<Row>| match &rows[..] {
        [first, _, ..] if rows.iter().all(|row| row.cells.len() <= 1) => {
            let cells: Vec<_> = rows.iter().map(|row| row.text.as_str()).collect();
            vec![Row::of_words(first.line, &cells.join(","), hints)]
        }
        _ => rows,
    };
    let of_list = |&(line, list): &(usize, &str)| {
        let pieces = list.trim_matches([';', '|', '/', '\n']).split([';', '/', '|']);
        // Only a string may be spelled. The 100 in `int seen[100]` is a number.
        match list.starts_with(QUOTES)
            && list.ends_with(QUOTES)
            && list.matches(QUOTES).count() == 2
        {
            true => pieces.map(|piece| Row::new(line, piece.trim(), hints)).collect(),
            // A slash within a quoted cell, as in "N/A", parts no rows.
            false if list.contains(QUOTES) && list.contains(',') && !list.contains(';') => {
                vec![row(line, list)]
            }
            false => join_cells(pieces.map(|piece| row(line, piece)).collect()),
        }
    };
    let rows = group.lists.iter().flat_map(of_list).collect();
    if before.ends_with(OPENERS) { rows } else { join_cells(rows) }
}

/// Whether a flat list that is alone on its line, after `name`, may be one row of a board.
fn may_have_more_rows(row: &Row, name: &Name, hints: Hints<'_>) -> bool {
    let is_heading = name.is_row_number() || (name.role.is_some() && name.has_colon());
    (is_heading || name.text.trim_matches([' ', '\t', '-', '"']).is_empty())
        && are_tiles(&row.cells, hints)
        && !(row.cells.len() >= FLAT_BOARD && hints.is_board(&row.cells))
}

/// The grids of a group's rows, which follow the text `before`. Prose and a few arguments have none.
fn grids(mut rows: Vec<Row>, before: &str, hints: Hints<'_>) -> Vec<GridResult> {
    let (is_nested, mut hints) = (before.ends_with('['), hints);
    // The rows of one board do not repeat each other.
    let is_like_board = |row: &Row| hints.is_like_board(&row.cells);
    let are_boards = matches!(&rows[..], [first, second, ..] if is_like_board(first)
        && is_like_board(second) && repeats(&first.cells, &second.cells));
    if are_boards {
        return rows.chunks(1).map(|rows| aligned::grid(rows, hints)).collect();
    }
    if let [row] = &mut rows[..] {
        // The arguments of a call may start with the side, once or twice.
        let side = row.cells.len().isqrt();
        let sides = &row.cells[..row.cells.len() - side * side];
        let are_sides =
            side > 2 && sides.len() <= 2 && sides.iter().all(|it| it.number() == Some(side));
        if are_sides && before.ends_with(char::is_alphanumeric) {
            row.cells.drain(..sides.len());
        }
        // `[[...]]` is one row, or a list of one flat board. A prime length can only be the
        // first, and a square of 3x3 or more is taken for the second.
        let count = row.cells.len();
        if is_nested && !row.text.starts_with(QUOTES) && hints.size.or(hints.goal_size()).is_none()
        {
            if (2..count).all(|height| !count.is_multiple_of(height)) {
                hints = hints.or_size(Some(Size::new(count, 1)));
            } else if count < FLAT_BOARD || Size::square(count).is_none() {
                let reason = "this may be a board of one row, or a list of one flat board";
                let doubt = Error::ambiguous(row.line, reason, Remedy::Size(None));
                return hints.is_like_board(&row.cells).then_some(Err(doubt)).into_iter().collect();
            }
        }
    }
    let (grid, cells) = (aligned::grid(&rows, hints), || rows.iter().flat_map(|row| &row.cells));
    let is_meant = |grid: &Grid| grid.cells.len() >= 4 || grid.is_sized || is_nested;
    let is_sound = hints.is_sound(&grid) && grid.iter().all(is_meant);
    let has_tiles = cells().count() >= 4
        && cells().any(Token::is_tile)
        && (rows.len() > 1 || are_tiles(cells(), hints) || rows[0].text.starts_with(QUOTES));
    if is_sound || has_tiles { vec![grid] } else { Vec::new() }
}

/// Refuses a grid if the other numbers in its text are more of its tiles, or give it another shape.
fn check_numbers_around(grid: &Grid, text: &str) -> Result<(), Error> {
    let (cells, numbers) = (grid.cells.len(), numbers_in(text).collect::<Vec<_>>());
    if numbers.len() >= cells + 2 {
        check_shape(grid, &numbers[..2])?;
        check_shape(grid, &numbers[numbers.len() - 2..])?;
    }
    match count_on(cells, numbers.iter().copied()) {
        true => Err(Error::at(grid.line(), OUTSIDE_ROWS)),
        false => Ok(()),
    }
}
