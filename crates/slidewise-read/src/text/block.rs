//! Rows with nothing between them, which are one board or a stack of boards.
//!
//! The rows of one board never repeat each other's tiles, and those of two boards do. So the first
//! rows show how many make a board, and that number then holds for the whole block.

use super::aligned;
use super::row::Row;
use crate::token::{FLAT_BOARD, NEARLY_FLAT_BOARD, repeats};
use crate::{Error, ErrorKind, Grid, GridResult, Hints, Note, Remedy, Size, Token};

/// Around a bad board in a stack, this many boards are looked at to see where the later ones start.
const LOOKAHEAD: usize = 4;

/// How much of the input is known to follow some rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moment {
    /// More lines are at hand.
    More,
    /// The writer may be waiting for an answer.
    Pause,
    /// The block has ended.
    End,
}

#[derive(Default)]
pub(super) struct Block {
    /// The rows that have not been made into grids. A `#` ends each.
    pub rows: Vec<Row>,
    /// The same lines where `#` is a wall, with those that start with it. A stack has none.
    pub with_walls: Vec<Row>,
    /// The rows of each board, once the block is known to be a stack.
    pub height: Option<usize>,
    /// Whether the block has too many rows, so that the rest of it is skipped.
    is_too_high: bool,
}

impl Block {
    pub fn push(&mut self, row: Row) {
        if self.height.is_none() && self.with_walls.len() <= Size::MAX_SIDE {
            self.with_walls.push(row.whole().clone());
        }
        if !self.is_too_high && !row.cells.is_empty() {
            self.rows.push(row);
        }
    }

    /// The only row, if it is a word that may just as well be a title.
    pub fn lone_word(&self) -> Option<&Row> {
        self.rows
            .first()
            .filter(|row| self.rows.len() == 1 && self.height.is_none() && row.may_be_title())
    }

    /// Whether the rows at hand are whole boards.
    pub fn is_whole(&self, hints: Hints<'_>) -> bool {
        match self.height {
            Some(height) => self.rows.len().is_multiple_of(height),
            None => hints.is_sound(&aligned::grid(&self.rows, hints)),
        }
    }

    /// Whether a row cannot belong to the rows above it: one of them is a word of another length, or
    /// it is a flat board below short rows.
    pub fn is_ended_by(&self, row: &Row, hints: Hints<'_>) -> bool {
        let Some(last) = self.rows.last() else { return false };
        if row.may_be_title() || self.lone_word().is_some() {
            let [above, below] = [last, row].map(|row| row.text.trim());
            return above.len().abs_diff(below.len()) > 1
                || [above, below].iter().any(|it| it.matches(' ').count() > 1);
        }
        row.filled().len() >= FLAT_BOARD
            && self.height != Some(1)
            && self.width() <= NEARLY_FLAT_BOARD
            && hints.is_board(row.filled())
    }

    /// The number of cells in a row, as most of the first three have it.
    pub fn width(&self) -> usize {
        // Among single digits, `105` is one tile.
        let is_digit = |row: &&Row| row.text.trim().len() == 1;
        let length = |row: &Row| row.filled().len().max(row.cells.len().min(2));
        match &self.rows[..] {
            rows if rows.iter().take(Size::MAX_SIDE).filter(is_digit).count() > 1 => 1,
            [_, second, third, ..] if length(second) == length(third) => length(second),
            [first, second, ..] if length(second) == length(first) + 1 => length(second),
            rows => rows.first().map_or(0, length),
        }
    }

    /// Takes the next grid if it is certain at this moment, or several that stand side by side.
    pub fn take(&mut self, moment: Moment, hints: Hints<'_>) -> Option<Vec<GridResult>> {
        if self.height.is_none() {
            let is_typed = hints.options.terminal && moment == Moment::Pause && self.rows.len() > 1;
            let whole = (moment == Moment::End || is_typed).then(|| self.as_one(hints)).flatten();
            let sound = whole.iter().flatten().flatten().find(|grid| hints.accepts(grid));
            self.height = sound.map_or_else(|| self.find_height(moment, hints), |_| None);
            if self.height.is_none() {
                let is_over = moment == Moment::End || sound.is_some_and(|it| it.size.is_square());
                if is_over {
                    *self = Self::default();
                }
                return if is_over { whole } else { self.refuse_too_many_rows() };
            }
            self.with_walls.clear();
        }
        let (count, mut grid) = self.next_in_stack(moment, hints)?;
        if let Ok(grid) = &mut grid
            && grid.line() == 1
            && self.rows[0].text.starts_with("0,")
            && grid.cells.iter().zip(0..).all(|(cell, index)| *cell == Token::Number(index))
        {
            grid.note = Some(Note::CountingLine);
        }
        self.rows.drain(..count);
        Some(vec![grid])
    }

    /// The grid in which `#` is a wall, if there is one and they make a rectangle.
    pub fn walled(&self, hints: Hints<'_>) -> Option<Grid> {
        let has_walls = cells(&self.with_walls).count() > cells(&self.rows).count();
        has_walls.then(|| aligned::grid(&self.with_walls, hints))?.ok()
    }

    /// All rows as one grid, or as grids side by side. Comments alone are none.
    fn as_one(&self, hints: Hints<'_>) -> Option<Vec<GridResult>> {
        let plain = aligned::grid(&self.rows, hints);
        let is_bad = !self.rows.is_empty() && !hints.is_sound(&plain);
        // A `#` with nothing after it in every row is more likely to be a comment than a wall.
        let tiles = |rows| cells(rows).filter(|cell| **cell != Token::Wall).count();
        let has_more = || tiles(&self.with_walls) > tiles(&self.rows) || hints.options.any_pieces;
        let walled = self.walled(hints).filter(|it| is_bad || (has_more() && hints.accepts(it)));
        let several = || is_bad.then(|| aligned::side_by_side(&self.rows, hints))?;
        walled.map(|it| vec![Ok(it)]).or_else(several).or(self.rows.first().map(|_| vec![plain]))
    }

    fn refuse_too_many_rows(&mut self) -> Option<Vec<GridResult>> {
        // A frame may add a header and a footer, and one tile a line makes a row of each cell.
        let rows = self.rows.len().saturating_sub(2);
        (rows > Size::MAX_SIDE && (self.width() > 1 || rows > Size::MAX_SIDE.pow(2))).then(|| {
            let reason = format!("a board may have at most {} rows", Size::MAX_SIDE);
            let error = Error::new(ErrorKind::TooLarge, self.rows[0].line, reason);
            *self = Self { is_too_high: true, ..Self::default() };
            vec![Err(error.mended_by(Remedy::Size(None)))]
        })
    }

    /// The rows of each board, if the block is a stack.
    fn find_height(&self, moment: Moment, hints: Hints<'_>) -> Option<usize> {
        let (rows, width, is_end) = (&self.rows, self.width(), moment == Moment::End);
        // The first row of a narrow block may be its size, which only more rows show.
        let is_due = width > 2 || is_end || rows.len() > Size::MAX_SIDE;
        // Coordinates are understood only along with the whole board, so a stack must be longer.
        let is_stack = |high| is_due && rows.len() >= if is_end { high + 1 } else { 2 * high };
        let has_borders = || !aligned::borders(&rows[..rows.len().min(3)], 2).is_empty();
        let height = match hints.size {
            Some(size) if width == size.width => size.height,
            Some(size) if width == 1 => size.cells(),
            Some(size) if width + 1 >= size.cells() && !has_borders() => return Some(1),
            _ if self.is_flat(has_borders, hints) => return Some(1),
            None if width > 1 && is_stack(width) && !hints.options.any_pieces => {
                let square: Vec<_> = rows[..width].iter().flat_map(Row::filled).cloned().collect();
                let is_board = hints.is_like_board(&square)
                    || hints.is_sound(&aligned::grid(&rows[..width], hints));
                return (is_board && repeats(&square, rows[width].filled())).then_some(width);
            }
            _ => return None,
        };
        let may_be_all = rows.len() == height && (is_due || moment == Moment::Pause);
        (is_stack(height) || (may_be_all && self.is_whole(hints))).then_some(height)
    }

    /// Whether each row is a board by itself, as two of the first three show.
    fn is_flat(&self, has_borders: impl Fn() -> bool, hints: Hints<'_>) -> bool {
        [(0, 1), (0, 2), (1, 2)].into_iter().any(|(above, below)| {
            let Some(below) = self.rows.get(below).map(Row::filled) else { return false };
            let above = self.rows[above].filled();
            // Short rows, and those of boards side by side, may repeat tiles by chance.
            let is_weak = || above.len() < NEARLY_FLAT_BOARD || has_borders();
            repeats(above, below)
                && hints.is_like_board(above)
                && (!is_weak() || (hints.is_board(above) && hints.is_board(below)))
        })
    }

    /// The next grid of a stack, and how many rows it uses up.
    ///
    /// If a row was lost or added, the boards after it start elsewhere, and rows of two boards may
    /// happen to make a third. So a board counts only if those after it are in step with it.
    fn next_in_stack(&self, moment: Moment, hints: Hints<'_>) -> Option<(usize, GridResult)> {
        let (rows, height, line) = (&self.rows, self.height?, self.rows.first()?.line);
        let at = |start: usize| aligned::grid(&rows[start..start + height], hints);
        let is_sound = |start: usize| start + height <= rows.len() && hints.is_sound(&at(start));
        let is_in_step = height == 1
            || (moment == Moment::Pause && rows.len().is_multiple_of(height))
            || (rows.len() == 2 * height && is_sound(height) && is_sound(0));
        if is_in_step {
            return Some((height, at(0)));
        } else if moment != Moment::End && rows.len() < (LOOKAHEAD + 1) * height {
            return None;
        }
        let score = |&shift: &usize| {
            let sound = (0..LOOKAHEAD).filter(|board| is_sound(shift + board * height)).count();
            (sound, moment == Moment::End && rows.len() % height == shift, shift == 0)
        };
        let shift = (0..height).filter(|_| self.width() > 1).max_by_key(score).unwrap_or(0);
        if rows.len() >= height && (shift == 0 || (is_sound(0) && !is_sound(shift))) {
            return Some((height, at(0)));
        }
        let lost = if !is_sound(0) && is_sound(shift) { shift } else { shift + height };
        let reason =
            format!("each board here has {height} rows, but one is missing or extra nearby");
        Some((lost.min(rows.len()), Err(Error::at(line, reason))))
    }
}

fn cells(rows: &[Row]) -> impl Iterator<Item = &Token> {
    rows.iter().flat_map(|row| &row.cells)
}
