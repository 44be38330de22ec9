//! The finder for rows under each other. The other two finders also hand it the rows that they find.

use std::ops::Range;

use super::row::{Row, SEPARATORS, Spelling, is_arrow};
use crate::token::whole_number;
use crate::{Error, Grid, GridResult, Hints, Note, Size, Token};

/// The grid of some rows. Of the ways to read them, it takes the first that is sound, or else the
/// plainest: all in the spelling of the longest row.
pub(super) fn grid(rows: &[Row], hints: Hints<'_>) -> GridResult {
    let longest = rows.iter().rev().max_by_key(|row| (row.cells.len(), row.is_spelled()));
    let usual = longest.ok_or_else(Error::no_board)?.spelling;
    let as_usual = |row: &Row| row.spelled(usual, hints).unwrap_or_else(|| row.clone());
    let plain = match rows.iter().all(|row| row.spelling == usual) {
        true => rectangle(rows, hints),
        false => rectangle(&rows.iter().map(as_usual).collect::<Vec<_>>(), hints),
    };
    if hints.is_sound(&plain) {
        return plain;
    }
    // A space may stand for the blank, but only once.
    let has_spaces = rows.iter().filter(|row| row.text.trim().contains(' ')).count() > 1;
    let spellings = [Spelling::Words, Spelling::Characters].into_iter();
    let respelled = spellings.filter(|&it| it != usual && !has_spaces).map(|spelling| {
        rows.iter().map(|row| row.spelled(spelling, hints)).collect::<Option<Vec<_>>>()
    });
    let others = respelled.chain([groups(rows, hints), without_coordinates(rows)]);
    let mut others = others.flatten().map(|rows| rectangle(&rows, hints));
    others.find(|grid| hints.is_sound(grid)).unwrap_or(plain)
}

/// The rows as they stand, without empty columns, and with a blank in a gap that they line up around.
fn rectangle(rows: &[Row], hints: Hints<'_>) -> GridResult {
    if let [row] = rows {
        // An empty cell at one end is padding, unless the board lacks a cell and a blank.
        let grid = Grid::flat(row.line, row.filled().to_vec(), hints);
        let may_lack_blank = row.cells.len() == row.filled().len() + 1
            && !row.filled().iter().any(Token::may_be_blank);
        return match grid {
            Err(_) if may_lack_blank => Grid::flat(row.line, row.cells.clone(), hints).or(grid),
            _ => grid,
        };
    }
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or_default();
    let is_filled = |cell: &Token| width == 1 || *cell != Token::Empty;
    let is_used =
        |&column: &usize| rows.iter().filter_map(|it| it.cells.get(column)).any(is_filled);
    let used: Vec<_> = (0..width).filter(is_used).collect();
    let short = rows.iter().position(|row| row.cells.len() + 1 == width);
    let cells = |(index, row): (usize, &Row)| {
        let mut cells = row.cells.clone();
        if let Some(column) = (short == Some(index)).then(|| gap(row, rows)).flatten() {
            cells.insert(column, Token::Empty);
        }
        (row.line, used.iter().filter_map(|&column| cells.get(column).cloned()).collect())
    };
    let mut grid = Grid::of_rows(rows.iter().enumerate().map(cells).collect(), hints)?;
    if grid.size.width == 1 && !rows[0].text.contains('|') {
        grid.note = Size::square(grid.size.height).map(Note::Column);
    }
    Ok(grid)
}

/// The column of cells in which `row` has only spaces, if it lines up with the others.
pub(super) fn gap(row: &Row, rows: &[Row]) -> Option<usize> {
    let mut lanes = lanes(rows);
    if row.spelling == Spelling::Characters {
        lanes = lanes.into_iter().flatten().map(|column| column..column + 1).collect();
    }
    let shown = as_shown(row);
    let is_free =
        |lane: &Range<usize>| shown.get(lane.clone()).is_some_and(|it| !it.iter().any(is_ink));
    lanes.iter().position(is_free).filter(|_| lanes.len() == row.cells.len() + 1)
}

/// A character for each column of a row on the screen. Arrows are left out, and a tab is a comma.
fn as_shown(row: &Row) -> Vec<char> {
    const TAB_STOP: usize = 8;
    let mut shown = Vec::new();
    for word in row.text.split_inclusive([' ', '\t']) {
        let is_hidden = is_arrow(word.trim_end());
        shown.extend(word.chars().map(|c| if is_hidden { ' ' } else { c }));
        if word.ends_with('\t') {
            shown.splice(shown.len() - 1.., [',']);
            shown.resize(shown.len().next_multiple_of(TAB_STOP), ' ');
        }
    }
    shown
}

fn is_ink(c: &char) -> bool {
    *c != ' ' && !SEPARATORS.contains(c)
}

/// The runs of columns on the screen in which some row has a part of a cell.
fn lanes(rows: &[Row]) -> Vec<Range<usize>> {
    let mut is_used = Vec::new();
    for shown in rows.iter().map(as_shown) {
        is_used.resize(is_used.len().max(shown.len()), false);
        is_used.iter_mut().zip(&shown).for_each(|(is_used, c)| *is_used |= is_ink(c));
    }
    let (mut lanes, mut start) = (Vec::new(), 0);
    for run in is_used.chunk_by(|left, right| left == right) {
        lanes.extend(run[0].then_some(start..start + run.len()));
        start += run.len();
    }
    lanes
}

/// The middle of each gap that runs through all rows and is at least `margin` wider than the narrowest.
/// Between rows that are one word each, every gap counts.
pub(super) fn borders(rows: &[Row], margin: usize) -> Vec<usize> {
    let lanes = lanes(rows);
    let gaps = || lanes.windows(2).map(|pair| pair[0].end..pair[1].start);
    let narrowest = gaps().map(|gap| gap.len()).min().unwrap_or_default();
    let widest = gaps().map(|gap| gap.len()).max().unwrap_or_default();
    let is_wide = |gap: &Range<usize>| {
        (gap.len() >= narrowest + margin && gap.len() * 2 > narrowest + widest)
            || lanes.iter().all(|lane| lane.len() == rows.len() && lane.len() > 2)
    };
    gaps().filter(is_wide).map(|gap| gap.start.midpoint(gap.end)).collect()
}

/// The grids between the borders, if they have one size, and one is sound or an arrow parts them.
pub(super) fn side_by_side(rows: &[Row], hints: Hints<'_>) -> Option<Vec<GridResult>> {
    let borders = Some(borders(rows, 1)).filter(|it| !it.is_empty() && rows.len() > 1)?;
    let shown: Vec<_> = rows.iter().map(as_shown).collect();
    let strip = |(&start, &end): (&usize, &usize)| {
        let cut = |(row, shown): (&Row, &Vec<char>)| {
            Row::new(row.line, &shown.iter().take(end).skip(start).collect::<String>(), hints)
        };
        let rows: Vec<_> = rows.iter().zip(&shown).map(cut).collect();
        // A word between two boards may say how they belong together.
        rows.iter().all(|row| !row.filled().is_empty()).then(|| grid(&rows, hints))
    };
    let bounds = [0].iter().chain(&borders).zip(borders.iter().chain(&[usize::MAX]));
    let grids: Vec<_> = bounds.map(strip).collect::<Option<_>>()?;
    let first = grids.iter().flatten().find(|grid| hints.accepts(grid) || has_arrow(rows))?.size;
    (first.width > 1 && grids.iter().flatten().all(|grid| grid.size == first)).then_some(grids)
}

pub(super) fn has_arrow(rows: &[Row]) -> bool {
    rows.iter().any(|row| row.text.split_whitespace().any(is_arrow))
}

/// The words of a single row as the rows of a board, if they are equally long: `103 425 786`.
fn groups(rows: &[Row], hints: Hints<'_>) -> Option<Vec<Row>> {
    let [row] = rows else { return None };
    let words = row.text.split([' ', ',', '\t', '"', '\'']).filter(|word| !word.is_empty());
    let spelled = |word| Row::of_words(row.line, word, hints).spelled(Spelling::Characters, hints);
    let rows: Vec<_> = words.map(spelled).collect::<Option<_>>()?;
    (rows.len() > 1 && rows[0].cells.len() > 1).then_some(rows)
}

/// The rows without the coordinates around them: a first or last row that counts the columns, and a
/// first column that counts the rows. A bare column needs such a row, or a frame beside it.
fn without_coordinates(rows: &[Row]) -> Option<Vec<Row>> {
    let width = rows.get(2).and(rows.iter().map(|row| row.cells.len()).max())?;
    let (top, bottom) = (&rows[0], &rows[rows.len() - 1]);
    let has_header = counts(top.filled().iter()) || top.filled().is_empty();
    let has_footer = counts(bottom.filled().iter()) && bottom.filled().len() < width;
    let mut body = rows[usize::from(has_header)..rows.len() - usize::from(has_footer)].to_vec();
    let is_outside_frame = |row: &Row| row.text.ends_with('|') && !row.text.trim().starts_with('|');
    let has_corner = if has_header { top.filled().len() < width } else { has_footer };
    if (has_corner || body.iter().all(is_outside_frame))
        && counts(body.iter().map(|row| row.cells.first().unwrap_or(&Token::Empty)))
    {
        for row in &mut body {
            // Spaces take the number's place, so that the other cells stay lined up.
            let number = row.text.split(|c| !is_ink(&c)).find(|word| !word.is_empty())?;
            row.text = row.text.replacen(number, &" ".repeat(number.len()), 1);
            row.cells.remove(0);
        }
        return Some(body);
    }
    // A header by itself must not be the first row of a damaged square.
    let is_marked = top.text.contains(|c: char| c == '|' || c.is_alphabetic());
    (has_header && is_marked && body.len() + 1 != width).then_some(body)
}

/// Whether some cells count up or down in steps of one, and start or end with 0, 1, A or R's V1.
fn counts<'a>(cells: impl Iterator<Item = &'a Token>) -> bool {
    let value = |cell: &Token| match cell {
        Token::Word(name) => whole_number(name.trim_start_matches(char::is_alphabetic)),
        _ => cell.digit(),
    };
    let Some(values) = cells.map(value).collect::<Option<Vec<_>>>() else { return false };
    let steps = |from: usize, to: usize| {
        values.windows(2).all(|pair| pair[to].checked_sub(pair[from]) == Some(1))
    };
    values.len() > 1
        && (steps(0, 1) || steps(1, 0))
        && [0, 1, 10].contains(&values[0].min(values[values.len() - 1]))
}
