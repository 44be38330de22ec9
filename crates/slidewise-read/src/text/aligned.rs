//! The finder for rows under each other: it makes grids of all the rows that it is given.

use super::row::Row;
use crate::grid::GridResult;
use crate::options::Hints;
use crate::{Grid, Note, Size, Token};

/// The one grid of some rows, or several if they stand side by side.
pub(super) fn grids(rows: &[Row], hints: Hints<'_>) -> Vec<GridResult> {
    let whole = grid(rows, hints);
    let parts = || side_by_side(rows, hints).or_else(|| spelled_side_by_side(rows, hints));
    let parts = (!hints.is_sound(&whole)).then(parts).flatten();
    parts.unwrap_or_else(|| vec![whole])
}

/// The grid of some rows. Of the ways to read them, it takes the first that is sound, or else the
/// plainest.
pub(super) fn grid(rows: &[Row], hints: Hints<'_>) -> GridResult {
    let with_hashes = with_hashes(rows, hints);
    let cells: Vec<_>;
    let rows = match rows.iter().any(|row| row.cells.is_empty()) {
        true => {
            cells = rows.iter().filter(|row| !row.cells.is_empty()).cloned().collect();
            &cells
        }
        false => rows,
    };
    let plain = rectangle(rows, hints);
    match with_hashes {
        // A `#` with nothing after it in every row is more likely to be a comment than a wall.
        Some((grid, has_tiles))
            if !hints.is_sound(&plain) || (has_tiles && hints.accepts(&grid)) =>
        {
            return Ok(grid);
        }
        _ if hints.is_sound(&plain) => return plain,
        _ => {}
    }
    let others = [respelled, unspelled, grouped, without_coordinates];
    let mut others = others.iter().filter_map(|other| Some(rectangle(&other(rows, hints)?, hints)));
    others.find(|grid| hints.is_sound(grid)).unwrap_or(plain)
}

/// The grid in which each doubtful `#` is a cell, if that is a rectangle; and whether it has more tiles.
fn with_hashes(rows: &[Row], hints: Hints<'_>) -> Option<(Grid, bool)> {
    rows.iter().any(|row| row.with_hashes.is_some()).then_some(())?;
    let whole: Vec<_> = rows.iter().map(|row| row.whole().clone()).collect();
    let tiles = |rows: &[Row]| {
        rows.iter().flat_map(|row| &row.cells).filter(|it| **it != Token::Wall).count()
    };
    Some((rectangle(&whole, hints).ok()?, hints.options.any_pieces || tiles(&whole) > tiles(rows)))
}

/// The rows as they stand, without padding, and with a blank in a gap that the others line up around.
fn rectangle(rows: &[Row], hints: Hints<'_>) -> GridResult {
    if let [row] = rows {
        return flat(row, hints);
    }
    // Beside `1-0-3`, the dash in `4-2` is no blank.
    let dashes = |row: &&Row| if row.is_spelled { row.text.matches('-').count() } else { 0 };
    if let Some(row) =
        rows.iter().find(|row| dashes(row) == 1).filter(|_| rows.iter().any(|it| dashes(&it) > 1))
    {
        return Err(crate::Error::at(row.line, "this row has 2 tiles, but others have more"));
    }
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or_default();
    let is_used = |column: &usize| {
        width == 1
            || rows.iter().any(|row| row.cells.get(*column).is_some_and(|it| *it != Token::Empty))
    };
    let used: Vec<_> = (0..width).filter(is_used).collect();
    let fulls: Vec<_> = rows.iter().filter(|row| row.cells.len() == width).take(4).collect();
    let cells = |row: &Row| {
        let with_gap =
            fulls.iter().filter(|_| row.cells.len() < width).find_map(|full| row.with_gap(full));
        let cells = &with_gap.as_ref().unwrap_or(row).cells;
        (row.line, used.iter().filter_map(|&column| cells.get(column).cloned()).collect())
    };
    let mut grid = Grid::of_rows(rows.iter().map(cells).collect(), hints)?;
    if grid.size.width == 1 && !rows[0].text.contains('|') {
        grid.note = Size::square(grid.size.height).map(Note::Column);
    }
    Ok(grid)
}

/// A single row, in which an empty cell at one end is the blank if the board needs one more cell.
fn flat(row: &Row, hints: Hints<'_>) -> GridResult {
    let filled = if row.cells.len() == 1 { &row.cells } else { row.filled() };
    let grid = Grid::flat(row.line, filled.to_vec(), hints);
    let is_one_sided =
        (row.cells.first() == Some(&Token::Empty)) != (row.cells.last() == Some(&Token::Empty));
    if grid.is_err()
        && is_one_sided
        && row.cells.len() == filled.len() + 1
        && !filled.iter().any(Token::may_be_blank)
    {
        return Grid::flat(row.line, row.cells.clone(), hints).or(grid);
    }
    grid
}

/// Every row as a word: `10` above `32`, or `1 3` above `425`.
fn respelled(rows: &[Row], hints: Hints<'_>) -> Option<Vec<Row>> {
    let has_space = |row: &&Row| row.text.trim().contains(' ');
    (rows.iter().filter(has_space).count() <= 1)
        .then(|| rows.iter().map(|row| row.spelled(hints)).collect())?
}

/// Every word as one tile, as in a column that reaches 100.
fn unspelled(rows: &[Row], hints: Hints<'_>) -> Option<Vec<Row>> {
    let words = || rows.iter().map(|row| Row::of_words(row.line, &row.text, hints)).collect();
    rows.iter().any(|row| row.is_spelled).then(words)
}

fn grouped(rows: &[Row], hints: Hints<'_>) -> Option<Vec<Row>> {
    if let [row] = rows { row.groups(hints) } else { None }
}

/// The rows without the coordinates around them: a first or last row that counts the columns, and a
/// first column that counts the rows. A bare column needs such a row, or a frame beside it.
fn without_coordinates(rows: &[Row], _: Hints<'_>) -> Option<Vec<Row>> {
    let is_heading = |row: &Row| row.filled().is_empty() || counts(row.filled().iter());
    let has_header = rows.len() > 2 && is_heading(&rows[0]);
    let body = &rows[usize::from(has_header)..];
    let has_footer = body.len() > 2
        && is_heading(&body[body.len() - 1])
        && body[body.len() - 1].filled().len() < body[0].cells.len().max(body[1].cells.len());
    let mut body = body[..body.len() - usize::from(has_footer)].to_vec();
    let is_outside_frame = |row: &Row| {
        row.text.split_once('|').is_some_and(|(before, after)| {
            before.split_whitespace().count() == 1 && after.trim_end().ends_with('|')
        })
    };
    let has_row_numbers = (has_header || has_footer || body.iter().all(is_outside_frame))
        && counts(body.iter().filter_map(|row| row.cells.first()))
        && rows[0].filled().len()
            <= body.iter().map(|row| row.cells.len()).max()? - usize::from(has_header);
    let width = body.iter().map(|row| row.cells.len()).max()?;
    if has_row_numbers {
        body.iter_mut().for_each(|row| row.retain(|index| index > 0));
    } else if !has_header
        || body.len() + 1 == width
        || !(rows[0].text.contains('|') || rows[0].text.contains(char::is_alphabetic))
    {
        return None;
    }
    Some(body)
}

/// Whether some cells count up or down in steps of one, and start or end with 0, 1 or A.
fn counts<'a>(cells: impl Iterator<Item = &'a Token>) -> bool {
    let Some(values) = cells.map(Token::digit).collect::<Option<Vec<_>>>() else { return false };
    let steps =
        |(from, to): (usize, usize)| values.windows(2).all(|pair| pair[from] + 1 == pair[to]);
    values.len() > 1
        && (steps((0, 1)) || steps((1, 0)))
        && [0, 1, 10].contains(&values[0].min(values[values.len() - 1]))
}

/// The grids between the widest gaps that run through all rows, if one of them is sound.
fn side_by_side(rows: &[Row], hints: Hints<'_>) -> Option<Vec<GridResult>> {
    let borders = if rows.iter().all(Row::is_placed) { borders(rows) } else { return None };
    let part = |index: usize| {
        let cut = |row: &Row| {
            let mut part = row.clone();
            part.retain(|cell| {
                borders.partition_point(|&border| border <= row.places[cell].start) == index
            });
            // The line goes on, so a blank at the end of this part has its spaces.
            part.text += if index < borders.len() { "\t\t\t\t" } else { "" };
            part
        };
        rectangle(
            &rows.iter().filter(|row| !row.cells.is_empty()).map(cut).collect::<Vec<_>>(),
            hints,
        )
    };
    let parts: Vec<_> =
        (0..=borders.len()).filter(|_| rows.len() > 1 && !borders.is_empty()).map(part).collect();
    let is_board = |part: &GridResult| {
        part.as_ref().is_ok_and(|grid| {
            grid.size.width > 1 && (hints.accepts(grid) || rows.iter().any(|row| row.has_arrow))
        })
    };
    let sizes: Vec<_> = parts.iter().flatten().map(|grid| grid.size).collect();
    (parts.iter().any(is_board) && sizes.iter().all(|&size| size == sizes[0])).then_some(parts)
}

/// The same for rows of words, where each word is a row of another board: `103 123`.
fn spelled_side_by_side(rows: &[Row], hints: Hints<'_>) -> Option<Vec<GridResult>> {
    let words: Vec<_> = rows.iter().map(|row| row.groups(hints)).collect::<Option<_>>()?;
    let count =
        words.first().map(Vec::len).filter(|&it| words.iter().all(|row| row.len() == it))?;
    let part = |index: usize| {
        rectangle(&words.iter().map(|row| row[index].clone()).collect::<Vec<_>>(), hints)
    };
    Some((0..count).map(part).collect::<Vec<_>>())
        .filter(|parts| rows.len() > 2 && parts.iter().all(|part| hints.is_sound(part)))
}

/// The middle column of each gap that runs through all rows and is clearly wider than the narrowest.
pub(super) fn borders(rows: &[Row]) -> Vec<usize> {
    let places = || rows.iter().flat_map(|row| &row.places);
    let mut is_used = vec![false; places().map(|place| place.end).max().unwrap_or_default()];
    places().for_each(|place| is_used[place.clone()].fill(true));
    let mut gaps = Vec::new();
    for column in (1..is_used.len()).filter(|&column| is_used[column] && !is_used[column - 1]) {
        gaps.extend(is_used[..column].iter().rposition(|&used| used).map(|last| last + 1..column));
    }
    let narrowest = gaps.iter().map(|gap| gap.len()).min().unwrap_or_default();
    let widest = gaps.iter().map(|gap| gap.len()).max().unwrap_or_default();
    let is_wide = |gap: &&std::ops::Range<usize>| {
        gap.len() >= narrowest + 2 && gap.len() * 2 > narrowest + widest
    };
    gaps.iter().filter(is_wide).map(|gap| gap.start.midpoint(gap.end)).collect()
}
