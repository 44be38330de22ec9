//! The parts of a text in their order: rows are gathered into blocks, and each grid gets its name
//! and is checked against its header.

use std::collections::VecDeque;

use super::aligned;
use super::block::{Block, FLAT_BOARD, Moment};
use super::header::{Claim, Header};
use super::line::{Part, not_a_board};
use super::names::{Name, Role, is_closing};
use super::pairing::Pairing;
use super::row::Row;
use crate::grid::GridResult;
use crate::options::Hints;
use crate::token::are_nearly_distinct;
use crate::{Error, Grid, Puzzle, Record, Size, Token, quoted};

/// A title keeps the role that one of so many lines above it gave.
const TITLE_LINES: usize = 3;

#[derive(Default)]
pub(super) struct Sequence {
    block: Block,
    /// Whether the last line was empty, and whether one has followed each row of the block.
    after_empty: bool,
    is_spaced: bool,
    /// The name of the next grid.
    name: Option<Name>,
    /// Whether that name is a comment, which needs no board.
    is_comment: bool,
    /// The name of the last grid. Titles are expected only where it had one.
    last_name: Option<Name>,
    /// The line on which the last grid's rows ended.
    last_line: usize,
    header: Option<Header>,
    /// A count above boards that each have a header of their own.
    count: Option<Header>,
    pairing: Pairing,
}

impl Sequence {
    pub fn push(&mut self, part: Part, hints: Hints<'_>) {
        match part {
            Part::Row(row) if is_closing(&row.text) => {
                self.push_title(Name::of_title(row.line, &row.text), hints)
            }
            Part::Row(row) if row.may_be_title() && Role::of(&row.text).is_some() => {
                self.push_title(Name::of_title(row.line, &row.text), hints);
            }
            Part::Row(row) => self.push_row(row, hints),
            Part::Title(title) => self.push_title(title, hints),
            Part::Name(name) if name.is_row_number() => {}
            Part::Name(name) => {
                self.close(hints);
                self.set_name(name, false);
            }
            Part::Grid(grid) => {
                let follows_rows = !self.block.rows.is_empty() && !self.after_empty;
                self.close(hints);
                match grid {
                    Err(error) if follows_rows && self.short_width().is_some() => {
                        self.pairing.refuse_newest(error)
                    }
                    grid => self.push_grid(grid, hints),
                }
            }
            Part::Arrow => {
                self.close(hints);
                self.name =
                    Some(Name { role: Some(Role::Goal), ..self.name.take().unwrap_or_default() });
            }
            Part::Goal(goal) => {
                self.close(hints);
                self.pairing.push_goal(self.last_line + 1, goal, hints.options);
            }
        }
        self.after_empty = false;
    }

    /// Adds a puzzle that has a line to itself.
    pub fn push_puzzle(&mut self, puzzle: Result<Puzzle, Error>, hints: Hints<'_>) {
        self.close(hints);
        self.name = None;
        self.headers().for_each(|header| header.boards += 1);
        self.pairing.push_start(Name::default(), puzzle, hints.options);
    }

    /// Takes an empty line, or one with only a comment.
    pub fn push_gap(&mut self, comment: Option<Name>, hints: Hints<'_>) {
        let Some(comment) = comment else {
            // Some sources put an empty line after every row.
            let is_short_row = |row: &Row| {
                row.cells.len() < 7
                    && !row.may_be_title()
                    && !hints.is_sound(&aligned::grid(std::slice::from_ref(row), hints))
            };
            self.is_spaced |= matches!(&self.block.rows[..], [row] if is_short_row(row))
                && self.block.height.is_none();
            if !self.is_spaced || self.after_empty {
                self.close(hints);
            }
            self.after_empty = true;
            return;
        };
        let is_square = |grid: Grid| grid.size.is_square() && hints.accepts(&grid);
        let ends_named_board = self.is_comment
            && self.name.is_some()
            && aligned::grid(&self.block.rows, hints).is_ok_and(is_square);
        if comment.role.is_some() || ends_named_board {
            self.close(hints);
        }
        let is_name = comment.role.is_some() || comment.stem().split(' ').count() <= 3;
        if self.block.rows.is_empty()
            && is_name
            && (self.name.is_none() || self.is_comment || comment.role.is_some())
        {
            self.set_name(comment, true);
        }
    }

    /// Takes a line of a frame or a code fence.
    pub fn push_rule(&mut self, text: &str, hints: Hints<'_>) {
        let is_bottom = text.trim_start().starts_with('└');
        // Coordinates may follow a frame, but only if they stand beside it too.
        let has_coordinates =
            |row: &Row| row.text.contains('|') && !row.text.trim_start().starts_with('|');
        if let ([row], true) = (&self.block.rows[..], is_bottom)
            && row.text.matches('|').count() > row.cells.len()
        {
            let size = Size::new(row.cells.len(), 1);
            let grid = Grid::flat(row.line, row.cells.clone(), hints.or_size(Some(size)));
            self.block = Block::default();
            self.push_grid(grid, hints);
        } else if self.is_lone_word()
            || text.contains('`')
            || (is_bottom && !self.block.rows.iter().any(has_coordinates))
        {
            self.close(hints);
        }
    }

    fn push_title(&mut self, title: Name, hints: Hints<'_>) {
        let follows_rows = self.block.rows.last().is_some_and(|row| row.line + 1 == title.line);
        self.close(hints);
        if is_closing(&title.text) || !title.text.contains(char::is_alphanumeric) {
            return self.set_name(title, true);
        }
        if let Some(error) = self
            .short_width()
            .filter(|_| follows_rows)
            .and_then(|width| damaged_row(&title, width, hints))
        {
            return self.pairing.refuse_newest(error);
        }
        let introduces =
            title.role.is_some() || title.text.trim_end_matches([' ', '*']).ends_with(':');
        if self.pairing.starts > 0 && self.last_name.is_none() && self.name.is_none() && !introduces
        {
            return self.push_error(not_a_board(title.line, &title.text));
        }
        if self.name.as_ref().is_some_and(|name| name.stem() == title.stem()) {
            self.refuse_unused_name(hints);
        }
        self.set_name(title, false);
    }

    fn set_name(&mut self, mut name: Name, is_comment: bool) {
        if let Some(above) = self.name.take().filter(|above| above.line + TITLE_LINES > name.line) {
            name.role = name.role.or(above.role);
        }
        (self.name, self.is_comment) = (Some(name), is_comment);
    }

    /// Refuses a title that no board followed, if it is like those of the boards or says "goal".
    fn refuse_unused_name(&mut self, hints: Hints<'_>) {
        let Some(name) = self.name.take().filter(|_| !self.is_comment) else { return };
        let error = not_a_board(name.line, &name.text);
        match &self.last_name {
            _ if name.role == Some(Role::Goal)
                && self.pairing.newest().is_some()
                && name.stem().split(' ').count() <= 2 =>
            {
                self.pairing.push_goal(name.line, Err(error.in_goal()), hints.options);
            }
            Some(last) if last.stem() != name.stem() => {}
            _ => self.push_error(error),
        }
    }

    /// Adds an error in the place of a board.
    fn push_error(&mut self, error: Error) {
        self.headers().for_each(|header| header.boards += 1);
        self.pairing.fail(error);
    }

    fn push_row(&mut self, row: Row, hints: Hints<'_>) {
        if row.filled().is_empty() && row.with_hashes.is_none() && row.cells.len() != 1 {
            // `,,` is an empty line, and `| | |` the header that Markdown wants.
            if !row.cells.is_empty() && !row.text.contains('|') {
                self.push_gap(None, hints);
            }
            return;
        }
        self.is_spaced &= self.after_empty;
        if !row.cells.is_empty() && self.starts_other_block(&row, hints) {
            self.close(hints);
        }
        let is_zeroes =
            row.numbers().is_some_and(|numbers| numbers.iter().all(|&number| number == 0));
        let has_boards = self.header.as_ref().is_some_and(|header| header.boards > 0);
        if is_zeroes
            && has_boards
            && self.block.rows.is_empty()
            && self.block.height.is_none_or(|height| height <= Size::MAX_SIDE)
        {
            return;
        }
        if !row.cells.is_empty() {
            self.take_headers_above(&row);
        }
        self.block.push(row);
        self.settle(Moment::More, hints);
    }

    /// Whether a row cannot belong to the rows above it.
    fn starts_other_block(&self, row: &Row, hints: Hints<'_>) -> bool {
        let last = self.block.rows.iter().rfind(|row| !row.cells.is_empty());
        let is_like = |a: &Row, b: &Row| {
            a.text.trim().len().abs_diff(b.text.trim().len()) <= 1
                && b.text.trim().matches(' ').count() <= 1
        };
        let (length, width) = (row.filled().len(), self.block.width());
        let is_next_header = || {
            let is_whole =
                self.block.rows.len().is_multiple_of(self.block.height.unwrap_or(usize::MAX))
                    || hints
                        .is_sound(&aligned::grid(&self.block.rows, self.hints_for_block(hints)));
            let has_boards =
                self.header.as_ref().is_some_and(|it| it.boards > 0 || !self.block.rows.is_empty());
            let numbers = row.numbers().filter(|_| has_boards && (!row.is_spelled));
            let is_like_header = |numbers: Vec<usize>| {
                (numbers.len() == 1)
                    == matches!(self.header.as_ref().map(|it| it.claim), Some(Claim::Number(_)))
                    || numbers[0] == 0
            };
            numbers.is_some_and(is_like_header)
                && (length < width
                    || (length == 2 && row.cells[0] == row.cells[1])
                    || (self.block.rows.is_empty() && length == 2 && self.block.height.is_some()))
                && is_whole
        };
        match last {
            Some(last) if row.may_be_title() && !is_like(row, last) => true,
            Some(last) if self.is_lone_word() && !is_like(last, row) => true,
            Some(_)
                if length >= FLAT_BOARD
                    && length.abs_diff(width) > 1
                    && self.block.height != Some(1)
                    && width < FLAT_BOARD
                    && hints.is_whole(row.filled()) =>
            {
                self.block.rows.iter().any(|row| Header::of(row).is_none())
                    || self.pairing.starts > 0
            }
            _ => length <= 2 && is_next_header(),
        }
    }

    fn is_lone_word(&self) -> bool {
        matches!(&self.block.rows[..], [row] if row.may_be_title())
    }

    /// Takes the block's one or two rows for headers, if they are numbers and unlike the next row.
    fn take_headers_above(&mut self, next: &Row) {
        let is_header =
            |row: &Row| Header::of(row).is_some_and(|header| header.is_above(row, next));
        let mut rows = self.block.rows.iter().filter(|row| !row.cells.is_empty());
        if self.block.height.is_none()
            && self.block.rows.len() <= 8
            && rows.clone().count() <= 2
            && rows.all(is_header)
            && self.block.width() > 0
        {
            self.take_headers();
        }
    }

    fn take_headers(&mut self) {
        for header in std::mem::take(&mut self.block.rows).iter().filter_map(Header::of) {
            self.set_header(header);
        }
        self.is_spaced = false;
    }

    /// Takes the first row of a narrow block for its header, if only then the rest are boards.
    fn take_narrow_header(&mut self, moment: Moment, hints: Hints<'_>) {
        let ([first, rest @ ..], None) = (&self.block.rows[..], self.block.height) else { return };
        let Some(header) = Header::of(first) else { return };
        let width = self.block.width();
        let Some(size) = header.size_for(width).filter(|_| (1..=3).contains(&width)) else {
            return;
        };
        let (height, stated) = (size.cells() / width, hints.or_size(Some(size)));
        if height == 0 || rest.is_empty() || !rest.len().is_multiple_of(height) {
            return;
        }
        let is_header = match height {
            1 => moment == Moment::End && rest.len() == 1,
            _ => !hints.is_sound(&aligned::grid(&self.block.rows, hints)),
        };
        let is_long_column = moment == Moment::End && width == 1 && height >= FLAT_BOARD;
        if is_header && (is_long_column || stated.is_sound(&aligned::grid(&rest[..height], stated)))
        {
            self.block.rows.remove(0);
            self.set_header(header);
        }
    }

    fn headers(&mut self) -> impl Iterator<Item = &mut Header> {
        self.header.iter_mut().chain(&mut self.count)
    }

    fn set_header(&mut self, header: Header) {
        match self.header.replace(header) {
            Some(above)
                if above.boards == 0
                    && self.count.is_none()
                    && matches!(above.claim, Claim::Number(_)) =>
            {
                self.count = Some(above.into_count());
            }
            above => self.check_header(above),
        }
    }

    fn check_header(&mut self, header: Option<Header>) {
        match header.map(|header| (header.verdict(), header.boards)) {
            Some((Err(error), 1)) => self.pairing.refuse_newest(error),
            Some((Err(error), _)) => self.pairing.fail(error),
            _ => {}
        }
    }

    /// The hints with the size that the header states for the block.
    fn hints_for_block<'a>(&self, hints: Hints<'a>) -> Hints<'a> {
        hints.or_size(self.header.as_ref().and_then(|header| header.size_for(self.block.width())))
    }

    /// The same for a board on one line.
    pub fn hints_for_line<'a>(&self, hints: Hints<'a>) -> Hints<'a> {
        hints.or_size(self.header.as_ref().and_then(|header| header.size_for(0)))
    }

    /// Ends the block, since something other than a row follows.
    fn close(&mut self, hints: Hints<'_>) {
        let rows = &self.block.rows;
        if let [row] = &rows[..]
            && self.is_lone_word()
            && self.block.height.is_none()
        {
            let is_damaged = row.cells.len() >= 8
                && row.cells.iter().any(|cell| cell.is_plain() && !cell.is_cross())
                && (are_nearly_distinct(row.cells.iter()) || row.cells.len() > 30);
            if !is_damaged && row.cells.len() < 25 && !hints.is_sound(&aligned::grid(rows, hints)) {
                let title = Name::of_title(row.line, &row.text);
                self.block = Block::default();
                return self.push_title(title, hints);
            }
        }
        let may_have_header = self.pairing.starts == 0 || self.header.is_some();
        let are_headers = !rows.is_empty()
            && rows.len() <= 2
            && rows.iter().all(|row| {
                Header::of(row).is_some()
                    && (!row.is_spelled || self.pairing.starts == 0 || row.numbers().is_none())
            });
        if may_have_header
            && are_headers
            && self.block.height.is_none()
            && !hints.is_sound(&aligned::grid(rows, hints))
            && (rows.len() == 1 || rows[0].cells.len() == 1)
        {
            self.take_headers();
        }
        self.settle(Moment::End, hints);
        self.is_spaced = false;
    }

    /// Passes on the grids of the block that are certain.
    fn settle(&mut self, moment: Moment, hints: Hints<'_>) {
        if moment != Moment::More || self.block.rows.len() > Size::MAX_SIDE.pow(2) {
            self.take_narrow_header(moment, hints);
        }
        let (first, last) = (
            self.block.rows.first().map(|row| row.line),
            self.block.rows.last().map(|row| row.line),
        );
        let has_arrow = moment == Moment::End && self.block.rows.iter().any(|row| row.has_arrow);
        self.last_line = last.unwrap_or(self.last_line);
        for mut grids in self.block.take(moment, self.hints_for_block(hints)) {
            let title = self.name.as_ref().filter(|name| {
                Some(name.line + 1) == first && !self.is_comment && name.role.is_none()
            });
            if let ([Ok(grid)], Some(title)) = (&grids[..], title)
                && grid.size.height + 1 == grid.size.width
                && !grid.is_sized
                && let Some(error) = damaged_row(title, grid.size.width, hints)
            {
                grids = vec![Err(error)];
            }
            let mut names = self.names_for(grids.len(), has_arrow).into_iter();
            for grid in grids {
                self.name = names.next().or(self.name.take());
                self.push_grid(grid, hints);
            }
        }
    }

    /// The names of grids that stand side by side: the parts of the title, or start and goal.
    fn names_for(&self, count: usize, has_arrow: bool) -> Vec<Name> {
        let Some(title) = self.name.clone().or(has_arrow.then(Name::default)).filter(|_| count > 1)
        else {
            return Vec::new();
        };
        let split = |mark: &str| {
            title
                .text
                .replace(['\t', '|'], "  ")
                .split(mark)
                .filter(|part| part.contains(char::is_alphanumeric))
                .map(|part| Name::new(title.line, part))
                .collect::<Vec<_>>()
        };
        let mut names = ["  ", " "]
            .map(split)
            .into_iter()
            .find(|names| names.len() == count)
            .unwrap_or_default();
        if has_arrow {
            names = (0..count)
                .map(|index| Name {
                    role: Some(if index == 0 { Role::Start } else { Role::Goal }),
                    ..title.clone()
                })
                .collect();
        }
        names
    }

    fn push_grid(&mut self, mut grid: GridResult, hints: Hints<'_>) {
        let name = self.name.take();
        self.last_name = name.clone().filter(|_| !std::mem::take(&mut self.is_comment));
        let name = name.unwrap_or_default();
        self.last_line = self.last_line.max(grid.as_ref().map_or(0, |grid| grid.line()));
        if let (Some(header), Ok(found)) = (&mut self.header, &grid)
            && (name.role.is_some() || hints.accepts(found))
            && let Err(error) = header.check(found)
        {
            grid = Err(error);
        }
        if !self.pairing.is_goal(&name, hints.options) {
            self.headers().for_each(|header| header.boards += 1);
        }
        self.pairing.push(name, grid, hints.options);
    }

    /// The width of the newest board, if it is one row short of a square and its size was not stated.
    fn short_width(&self) -> Option<usize> {
        let start = &self.pairing.newest()?.start;
        (start.size.height + 1 == start.size.width && !start.is_sized).then_some(start.size.width)
    }

    /// Answers what can be answered, since the writer may wait for that.
    pub fn pause(&mut self, hints: Hints<'_>) {
        self.settle(Moment::Pause, hints);
        let is_doubted =
            !hints.options.terminal && self.header.as_ref().is_some_and(Header::doubts_first);
        let is_named = self.is_lone_word()
            || self.name.as_ref().is_some_and(|name| {
                name.role.is_some() || self.pairing.starts == 1 && !self.block.rows.is_empty()
            });
        if !is_doubted && !is_named && !self.pairing.expects_more(hints.options) {
            self.pairing.release();
        }
    }

    pub fn finish(&mut self, hints: Hints<'_>) {
        self.close(hints);
        if self.header.as_ref().is_none_or(|header| header.boards > 0) {
            self.refuse_unused_name(hints);
        }
        let (header, count) = (self.header.take(), self.count.take());
        self.check_header(header);
        self.check_header(count);
        self.pairing.finish(hints.options);
    }

    pub fn drain(&mut self, out: &mut VecDeque<Record>) {
        self.pairing.drain(out);
    }

    /// Whether plain boards on the next lines are puzzles as they stand, and then whether flat ones are.
    #[inline]
    pub fn takes_plain(&self, hints: Hints<'_>) -> Option<bool> {
        let is_idle = self.block.rows.is_empty() && self.name.is_none() && self.pairing.starts > 1;
        let is_simple = self.pairing.is_simple(hints.options)
            && hints.blank().is_none()
            && hints.options.columns.is_none();
        (is_idle && is_simple && self.block.height.is_none_or(|height| height == 1))
            .then_some(self.block.height == Some(1))
    }

    /// Whether the header allows a plain board of this size.
    #[inline]
    pub fn admits(&mut self, size: Size) -> bool {
        self.header.as_mut().is_none_or(|header| header.check_size(size).is_ok())
    }

    /// Counts plain boards that went past.
    pub fn skip(&mut self, count: usize) {
        self.headers().for_each(|header| header.boards += count);
        self.pairing.skip(count);
    }

    /// Hands on the newest puzzle, and says whether there was one.
    pub fn release_into(&mut self, out: &mut VecDeque<Record>) -> bool {
        self.pairing.release();
        self.drain(out);
        !out.is_empty()
    }
}

/// The error for a title that may be the missing row of a square of this width.
fn damaged_row(title: &Name, width: usize, hints: Hints<'_>) -> Option<Error> {
    let words = Row::of_words(title.line, &title.text, hints).cells;
    let last = title.text.split([' ', ':']).next_back().unwrap_or_default();
    let is_spelled = last.len() == width && last.contains(char::is_numeric);
    let is_row = (words.iter().filter(|word| **word != Token::Empty).count() == width
        || is_spelled)
        && !last.is_empty();
    is_row.then(|| {
        Error::at(
            title.line,
            format!("{} may be a damaged row of the board beside it", quoted(title.text.trim())),
        )
    })
}
