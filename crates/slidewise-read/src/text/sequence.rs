//! The parts of a text in their order: rows are gathered into blocks, and each grid gets its name
//! and is checked against its header.

use std::collections::VecDeque;

use super::aligned;
use super::block::{Block, Moment};
use super::header::{self, Headers};
use super::line::Part;
use super::names::{Name, Role, is_closing};
use super::one_line::not_a_board;
use super::pairing::Pairing;
use super::row::Row;
use super::titles::{Titles, check_not_a_row};
use crate::grid::GridResult;
use crate::options::Hints;
use crate::{Error, Grid, Puzzle, Record, Size};

#[derive(Default)]
pub(super) struct Sequence {
    block: Block,
    /// The cells in the last row.
    last_width: usize,
    /// Whether the last line was empty, and whether one has followed each row of the block.
    after_empty: bool,
    is_spaced: bool,
    titles: Titles,
    headers: Headers,
    pairing: Pairing,
}

impl Sequence {
    pub fn push(&mut self, part: Part, hints: Hints<'_>) {
        let follows_rows = !self.block.rows.is_empty() && !self.after_empty;
        let is_keyword = |row: &Row| is_closing(&row.text) || Role::of(&row.text).is_some();
        let part = match part {
            Part::Row(row) if row.may_be_title() && is_keyword(&row) => {
                Part::Title(Name::of_title(row.line, &row.text))
            }
            Part::Row(row) => return self.push_row(row, hints),
            Part::Name(name) if name.is_row_number() => return,
            part => part,
        };
        self.close(hints);
        // A board that is one row short of a square may have lost that row to this line.
        let short_width = self.pairing.newest().and_then(|it| short_width(&it.start));
        match (part, short_width.filter(|_| follows_rows)) {
            (Part::Grid(Err(error)), Some(_)) => self.pairing.refuse_newest(error),
            (Part::Grid(grid), _) => self.push_grid(grid, hints),
            (Part::Title(title), width) => match width.map(|it| check_not_a_row(&title, it, hints))
            {
                Some(Err(error)) if !is_closing(&title.text) => self.pairing.refuse_newest(error),
                _ => self.push_title(title, hints),
            },
            (Part::Name(name), _) => self.titles.set(name, false),
            (Part::Goal(line, goal), _) => self.pairing.push_goal(line, goal, hints.options),
            (Part::Arrow | Part::Row(_), _) => {
                self.titles.next.get_or_insert_default().role = Some(Role::Goal)
            }
        }
        self.after_empty = false;
    }

    /// Adds a puzzle that has a line to itself.
    pub fn push_puzzle(&mut self, puzzle: Result<Puzzle, Error>, hints: Hints<'_>) {
        self.close(hints);
        self.headers.count(1);
        self.pairing.push_start(self.titles.take(), puzzle, hints.options);
    }

    /// Takes an empty line. It ends a block, except where a source puts one after every row.
    pub fn push_gap(&mut self, hints: Hints<'_>) {
        self.is_spaced |= self.block.is_short_row(hints);
        if !self.is_spaced || self.after_empty {
            self.close(hints);
        }
        self.after_empty = true;
    }

    /// Takes a line with only a comment. It may stand between the rows of a board.
    pub fn push_comment(&mut self, comment: Name, hints: Hints<'_>) {
        let is_square = |grid: Grid| grid.size.is_square() && hints.accepts(&grid);
        let ends_board = || aligned::grid(&self.block.rows, hints).is_ok_and(is_square);
        if comment.role.is_some() || (self.titles.is_comment && ends_board()) {
            self.close(hints);
        }
        if self.block.rows.is_empty() {
            self.titles.set_comment(comment);
        }
    }

    /// Takes a line of a frame or a code fence.
    pub fn push_rule(&mut self, text: &str, hints: Hints<'_>) {
        let (rows, is_bottom) = (&self.block.rows[..], text.trim_start().starts_with('└'));
        let is_framed = |row: &Row| row.text.trim_start().starts_with('|');
        // Coordinates may follow a frame, but only if they stand beside it too.
        let ends_frame = is_bottom && rows.iter().all(|it| is_framed(it) || !it.text.contains('|'));
        if let ([row], true) = (rows, ends_frame) {
            let hints = hints.or_size(Some(Size::new(row.cells.len(), 1)));
            let grid = Grid::flat(row.line, row.cells.clone(), hints);
            self.block = Block::default();
            self.push_grid(grid, hints);
        } else if ends_frame || text.contains('`') || self.block.lone_word().is_some() {
            self.close(hints);
        }
    }

    fn push_title(&mut self, title: Name, hints: Hints<'_>) {
        if is_closing(&title.text) || !title.text.contains(char::is_alphanumeric) {
            self.titles.set(title, true);
        } else if self.pairing.starts > 0 && self.titles.is_stray(&title) {
            self.push_error(not_a_board(title.line, &title.text));
        } else {
            if self.titles.next.as_ref().is_some_and(|name| name.stem() == title.stem()) {
                self.refuse_unused_title(hints);
            }
            self.titles.set(title, false);
        }
    }

    fn refuse_unused_title(&mut self, hints: Hints<'_>) {
        match self.titles.take_unused() {
            Some((Some(Role::Goal), error)) if self.pairing.newest().is_some() => {
                self.pairing.push_goal(
                    error.line.unwrap_or(1),
                    Err(error.in_goal()),
                    hints.options,
                );
            }
            Some((_, error)) => self.push_error(error),
            None => {}
        }
    }

    /// Adds an error in the place of a board.
    fn push_error(&mut self, error: Error) {
        self.headers.count(1);
        self.pairing.fail(error);
    }

    fn push_row(&mut self, row: Row, hints: Hints<'_>) {
        if row.filled().is_empty() && row.with_hashes.is_none() && row.cells.len() != 1 {
            // `,,` is an empty line, but `| | |` is the header that Markdown wants.
            if !row.cells.is_empty() && !row.text.contains('|') {
                self.push_gap(hints);
            }
            return;
        }
        self.is_spaced &= std::mem::take(&mut self.after_empty);
        if !row.cells.is_empty() {
            let is_header = self.headers.may_recur(&row, self.last_width)
                && self.block.is_whole(self.hints_for_block(hints));
            if is_header || self.block.is_ended_by(&row, hints) {
                self.close(hints);
            }
            if is_header {
                return self.headers.push(&row, &mut self.pairing);
            }
            if header::are_above(&self.block, Some(&row), hints) {
                self.take_headers(self.block.rows.len());
            }
            self.last_width = row.cells.len();
        }
        self.block.push(row);
        self.settle(Moment::More, hints);
    }

    /// Takes the first rows of the block as headers.
    fn take_headers(&mut self, count: usize) {
        for row in self.block.rows.drain(..count) {
            self.headers.push(&row, &mut self.pairing);
        }
        self.is_spaced = false;
    }

    /// The hints with the size that the header states for the block.
    fn hints_for_block<'a>(&self, hints: Hints<'a>) -> Hints<'a> {
        self.headers.hints(hints, self.block.width())
    }

    /// The same for a board on one line.
    pub fn hints_for_line<'a>(&self, hints: Hints<'a>) -> Hints<'a> {
        self.headers.hints(hints, 0)
    }

    /// Ends the block, since something other than a row follows.
    fn close(&mut self, hints: Hints<'_>) {
        if let Some(word) = self.block.lone_word().filter(|word| !word.may_be_board(hints)) {
            let title = Name::of_title(word.line, &word.text);
            self.block = Block::default();
            return self.push_title(title, hints);
        }
        let may_have_header = self.pairing.starts == 0 || self.headers.is_any();
        if may_have_header && header::are_above(&self.block, None, hints) {
            self.take_headers(self.block.rows.len());
        }
        self.settle(Moment::End, hints);
        self.is_spaced = false;
    }

    /// Passes on the grids of the block that are certain.
    fn settle(&mut self, moment: Moment, hints: Hints<'_>) {
        if header::opens_narrow_block(&self.block, moment, hints) {
            self.take_headers(1);
        }
        let first_line = self.block.rows.first().map(|row| row.line);
        let has_arrow = moment == Moment::End && self.block.rows.iter().any(|row| row.has_arrow);
        for mut grids in self.block.take(moment, self.hints_for_block(hints)) {
            if grids.len() > 1 {
                let mut names = self.titles.side_by_side(grids.len(), has_arrow).into_iter();
                for grid in grids {
                    self.titles.next = names.next().or(self.titles.next.take());
                    self.push_grid(grid, hints);
                }
            } else if let Some(grid) = grids.pop() {
                let is_above =
                    |name: &&Name| Some(name.line + 1) == first_line && name.role.is_none();
                let title =
                    self.titles.next.as_ref().filter(is_above).filter(|_| !self.titles.is_comment);
                let doubt = title.zip(grid.as_ref().ok().and_then(short_width));
                let checked =
                    doubt.map_or(Ok(()), |(title, width)| check_not_a_row(title, width, hints));
                self.push_grid(checked.and(grid), hints);
            }
        }
    }

    fn push_grid(&mut self, grid: GridResult, hints: Hints<'_>) {
        let name = self.titles.take();
        let grid = grid.and_then(|grid| match name.role.is_some() || hints.accepts(&grid) {
            true => self.headers.check(grid),
            false => Ok(grid),
        });
        self.headers.count(usize::from(!self.pairing.is_goal(&name, hints.options)));
        self.pairing.push(name, grid, hints.options);
    }

    /// Answers what can be answered, since the writer may wait for that.
    pub fn pause(&mut self, hints: Hints<'_>) {
        self.settle(Moment::Pause, hints);
        let is_doubted = !hints.options.terminal && self.headers.doubt_first();
        let is_second_begun = self.pairing.starts == 1 && !self.block.rows.is_empty();
        let may_be_goal = |name: &Name| name.role.is_some() || is_second_begun;
        let is_named =
            self.block.lone_word().is_some() || self.titles.next.as_ref().is_some_and(may_be_goal);
        if !is_doubted && !is_named && !self.pairing.expects_more(hints.options) {
            self.pairing.release();
        }
    }

    pub fn finish(&mut self, hints: Hints<'_>) {
        self.close(hints);
        if self.pairing.starts > 0 || !self.headers.is_any() {
            self.refuse_unused_title(hints);
        }
        self.headers.finish(&mut self.pairing);
        self.pairing.finish(hints.options);
    }

    pub fn drain(&mut self, out: &mut VecDeque<Record>) {
        self.pairing.drain(out);
    }

    /// Whether plain boards on the next lines are puzzles as they stand, and then whether flat ones are.
    #[inline]
    pub fn takes_plain(&self, hints: Hints<'_>) -> Option<bool> {
        let is_idle = self.block.rows.is_empty() && self.titles.next.is_none();
        let is_plain = hints.blank().is_none() && hints.options.columns.is_none();
        (is_idle
            && is_plain
            && self.pairing.is_simple(hints.options)
            && self.block.height < Some(2))
        .then_some(self.block.height == Some(1))
    }

    /// Whether the header allows a plain board of this size.
    #[inline]
    pub fn admits(&mut self, size: Size) -> bool {
        self.headers.admit(size)
    }

    /// Counts plain boards that went past.
    pub fn skip(&mut self, count: usize) {
        self.headers.count(count);
        self.pairing.skip(count);
    }

    /// Hands on the newest puzzle, and says whether there was one.
    pub fn release_into(&mut self, out: &mut VecDeque<Record>) -> bool {
        self.pairing.release();
        self.drain(out);
        !out.is_empty()
    }
}

/// The width of a grid that is one row short of a square, unless its size was stated.
fn short_width(grid: &Grid) -> Option<usize> {
    (grid.size.height + 1 == grid.size.width && !grid.is_sized).then_some(grid.size.width)
}
