//! Rows with nothing between them, which are one board or a stack of boards.
//!
//! The rows of one board never repeat each other's tiles, and those of two boards do. So the first
//! rows show how many make a board, and that number then holds for the whole block.

use super::aligned;
use super::row::Row;
use crate::grid::GridResult;
use crate::options::Hints;
use crate::token::{are_nearly_distinct, repeats};
use crate::{Error, ErrorKind, Size, Token};

/// Around a bad board in a stack, this many boards are looked at to see where the later ones start.
const LOOKAHEAD: usize = 4;
/// A row of so many tiles that is a board by itself is unlikely to be a part of a larger one.
pub(super) const FLAT_BOARD: usize = 9;

/// A row of so many tiles that hardly repeats one is likely to be such a board with a slip.
pub(super) const NEARLY_FLAT_BOARD: usize = 7;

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
    /// The rows that have not been made into grids.
    pub rows: Vec<Row>,
    /// The rows of each board, once the block is known to be a stack.
    pub height: Option<usize>,
    /// Whether the block has too many rows, so that the rest of it is skipped.
    is_too_high: bool,
}

impl Block {
    pub fn push(&mut self, row: Row) {
        if !self.is_too_high && (self.height.is_none() || !row.cells.is_empty()) {
            self.rows.push(row);
        }
    }

    /// The rows that have cells for certain. The others are comments or rows of walls.
    pub fn sure_rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.rows.iter().filter(|row| !row.cells.is_empty())
    }

    /// The only row, if it is a word that may just as well be a title.
    pub fn lone_word(&self) -> Option<&Row> {
        self.rows
            .first()
            .filter(|row| self.rows.len() == 1 && self.height.is_none() && row.may_be_title())
    }

    /// Whether the block is one row that is too short to be meant as a board.
    pub fn is_short_row(&self, hints: Hints<'_>) -> bool {
        matches!(&self.rows[..], [row] if row.cells.len() < NEARLY_FLAT_BOARD && !row.may_be_title())
            && !self.is_whole(hints)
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
        let Some(last) = self.rows.iter().rfind(|row| !row.cells.is_empty()) else { return false };
        if row.may_be_title() || self.lone_word().is_some() {
            let [above, below] = [last, row].map(|row| row.text.trim());
            return above.len().abs_diff(below.len()) > 1
                || [above, below].iter().any(|it| it.matches(' ').count() > 1);
        }
        let length = row.filled().len();
        length >= FLAT_BOARD
            && self.width() < FLAT_BOARD - 1
            && self.height != Some(1)
            && hints.is_whole(row.filled())
    }

    /// The number of cells in a row, as most of the first three have it.
    pub fn width(&self) -> usize {
        let is_one_digit = |row: &&Row| row.cells.len() == 1 && row.text.trim().len() == 1;
        let is_word = |row: &Row| row.is_spelled || row.cells.len() == 1;
        let first = || self.sure_rows().take(Size::MAX_SIDE);
        if first().all(is_word) && first().filter(is_one_digit).count() > 1 {
            return 1;
        }
        let length = |row: &Row| row.filled().len().max(usize::from(row.cells.len() > 1) * 2);
        match self.sure_rows().take(3).map(length).collect::<Vec<_>>()[..] {
            [_, second, third] if second == third => second,
            [first, second, ..] if second == first + 1 => second,
            [first, ..] => first,
            [] => 0,
        }
    }

    /// Takes the grids that are certain at this moment. Those in one list stood side by side.
    pub fn take(&mut self, moment: Moment, hints: Hints<'_>) -> Vec<Vec<GridResult>> {
        let mut taken = Vec::new();
        if self.height.is_none() && !self.rows.is_empty() {
            let is_last =
                moment == Moment::End || (hints.options.terminal && moment == Moment::Pause);
            let whole = is_last.then(|| aligned::grids(&self.rows, hints));
            let is_sound = whole.iter().flatten().any(|grid| hints.is_sound(grid));
            self.height = if is_sound { None } else { self.find_height(moment, hints) };
            let is_square = |grid: &GridResult| {
                grid.as_ref().is_ok_and(|it| it.size.is_square() && self.rows.len() > 1)
            };
            match whole {
                _ if self.height.is_some() => self.rows.retain(|row| !row.cells.is_empty()),
                // Comments alone are no grid, unless they are rows that all start with a wall.
                Some(_) if moment == Moment::End && !is_sound && self.sure_rows().count() == 0 => {}
                Some(grids)
                    if moment == Moment::End || (is_sound && grids.iter().all(is_square)) =>
                {
                    taken.push(grids);
                    self.rows.clear();
                }
                _ => taken.extend(self.refuse_too_many_rows()),
            }
        }
        while let Some(height) = self.height {
            let Some((count, grid)) = self.next_in_stack(height, moment, hints) else { break };
            self.rows.drain(..count);
            taken.push(grid);
        }
        if moment == Moment::End {
            *self = Self::default();
        }
        taken
    }

    fn refuse_too_many_rows(&mut self) -> Option<Vec<GridResult>> {
        // A frame may add a header and a footer, and one tile a line makes a row of each cell.
        let most = |width| if width <= 2 { Size::MAX_SIDE.pow(2) } else { Size::MAX_SIDE } + 2;
        (self.rows.len() > most(3) && self.rows.len() > most(self.width())).then(|| {
            let reason = format!("a board may have at most {} rows", Size::MAX_SIDE);
            let error = Error::new(ErrorKind::TooLarge, self.rows[0].line, reason);
            *self = Self { is_too_high: true, ..Self::default() };
            vec![Err(error.mended_by(crate::Remedy::Size(None)))]
        })
    }

    /// The rows of each board, if the block is a stack.
    fn find_height(&self, moment: Moment, hints: Hints<'_>) -> Option<usize> {
        let (width, is_end) = (self.width(), moment == Moment::End);
        // The first row of a narrow block may be its size, which only the whole block shows.
        let is_due = width > 2 || is_end || self.rows.len() > Size::MAX_SIDE.pow(2);
        if !is_due && moment != Moment::Pause {
            return None;
        }
        let rows: Vec<_> = self.sure_rows().collect();
        let is_board = |height| hints.is_sound(&aligned::grid(&self.rows[..height], hints));
        // Coordinates are understood only along with the whole board, so a stack must be longer.
        let is_stack =
            |height: usize| is_due && rows.len() >= if is_end { height + 1 } else { 2 * height };
        let height = match hints.size {
            Some(size) if width == size.width => size.height,
            Some(size) if width == 1 => size.cells(),
            Some(size) if width + 1 >= size.cells() && aligned::borders(&self.rows).is_empty() => {
                return Some(1);
            }
            _ if self.is_flat(hints) => return Some(1),
            None if width > 1 && is_stack(width) && !hints.options.any_pieces => {
                let square = || rows[..width].iter().flat_map(|row| row.filled());
                let has_letters = square().any(|cell| matches!(cell, Token::Letter(_)));
                let is_square = (!has_letters && are_nearly_distinct(square())) || is_board(width);
                return (is_square && repeats(square(), rows[width].filled())).then_some(width);
            }
            _ => return None,
        };
        let is_complete = || rows.len() == height && self.rows.len() == height && is_board(height);
        (is_stack(height) || is_complete()).then_some(height)
    }

    /// Whether each row is a board by itself.
    fn is_flat(&self, hints: Hints<'_>) -> bool {
        let rows: Vec<_> = self.sure_rows().take(3).map(Row::filled).collect();
        let [first, later @ ..] = &rows[..] else { return false };
        let is_repeat = |row: &&[Token]| repeats(first.iter(), row);
        if first.len() < 4 {
            false
        } else if !aligned::borders(&self.rows[..self.rows.len().min(3)]).is_empty() {
            // Boards that stand side by side repeat tiles within a row.
            hints.is_whole(first) && later.iter().any(|row| hints.is_whole(row))
        } else if first.len() < NEARLY_FLAT_BOARD {
            let is_twin =
                later.first().is_some_and(|row| row.len() == first.len() && is_repeat(row));
            is_twin && first.iter().any(Token::may_be_blank) && hints.is_whole(first)
        } else {
            later.iter().any(is_repeat)
                && (are_nearly_distinct(first.iter()) || hints.is_whole(first))
        }
    }

    /// The next grid of a stack, and how many rows it uses up.
    ///
    /// If a row was lost or added, the boards after it start elsewhere, and rows of two boards may
    /// happen to make a third. So a board counts only if those after it are in step with it.
    fn next_in_stack(
        &self,
        height: usize,
        moment: Moment,
        hints: Hints<'_>,
    ) -> Option<(usize, Vec<GridResult>)> {
        let rows = &self.rows;
        let at = |start: usize| aligned::grid(&rows[start..rows.len().min(start + height)], hints);
        let is_sound = |start: usize| start + height <= rows.len() && hints.is_sound(&at(start));
        let is_exact = rows.len() == height && (moment != Moment::More || height == 1);
        if is_exact
            || (height == 1 && !rows.is_empty())
            || (rows.len() == 2 * height && is_sound(0) && is_sound(height))
        {
            return Some((height, vec![at(0)]));
        }
        if rows.is_empty() || (moment != Moment::End && rows.len() < (LOOKAHEAD + 1) * height) {
            let is_sure = moment == Moment::Pause
                && rows.len() >= height
                && rows.len().is_multiple_of(height);
            return is_sure.then(|| (height, vec![at(0)]));
        }
        let is_board_high = height <= Size::MAX_SIDE && rows.iter().any(|row| row.cells.len() > 1);
        let score = |shift: usize| {
            let sound = (0..LOOKAHEAD).filter(|board| is_sound(shift + board * height)).count();
            (sound, moment == Moment::End && rows.len() % height == shift, shift == 0)
        };
        let shift =
            (0..height).filter(|_| is_board_high).max_by_key(|&shift| score(shift)).unwrap_or(0);
        let uneven = |count: usize| {
            let reason = format!(
                "each board here has {height} rows, but a row is missing or extra near this one"
            );
            Some((count.min(rows.len()), vec![Err(Error::at(rows[0].line, reason))]))
        };
        match (is_sound(0), is_sound(shift)) {
            _ if rows.len() < height => uneven(height),
            (true, false) => Some((height, vec![at(0)])),
            _ if shift == 0 => Some((height, vec![at(0)])),
            (false, true) => uneven(shift),
            _ => uneven(shift + height),
        }
    }
}
