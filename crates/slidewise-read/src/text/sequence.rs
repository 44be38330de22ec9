//! The parts of a text in their order: rows are gathered into blocks, and each grid gets its name
//! and is checked against its header.

use super::aligned;
use super::block::{Block, Moment};
use super::header::Header;
use super::line::Part;
use super::names::{Name, Role, is_closing};
use super::pairing::Pairing;
use super::row::Row;
use crate::sides::Sides;
use crate::token::NEARLY_FLAT_BOARD;
use crate::{Error, Grid, GridResult, Hints, Puzzle, Size, Token, quoted};

/// A name keeps the role that a title gave within so many lines above it.
const ROLE_LINES: usize = 2;

#[derive(Default)]
pub(super) struct Sequence {
    block: Block,
    /// The cells in the last row.
    last_width: usize,
    /// Whether the last line was empty, and whether one has followed each row of the block.
    after_empty: bool,
    is_spaced: bool,
    /// The name of the next grid, and that of the last. Titles are expected only where it had one.
    name: Option<Name>,
    last_name: Option<Name>,
    /// The sides that the names so far have given.
    sides: Sides,
    header: Option<Header>,
    /// A count above boards that each have a header of their own.
    total: Option<Header>,
    pub pairing: Pairing,
}

impl Sequence {
    pub fn push(&mut self, part: Part, hints: Hints<'_>) {
        let is_keyword = |text| is_closing(text) || Role::of(text).is_some();
        match part {
            Part::Row(row) if row.may_be_title() && is_keyword(&row.text) => {
                self.push(Part::Title(Name::of_title(row.line, &row.text)), hints);
            }
            Part::Row(row) => self.push_row(row, hints),
            Part::Name(name) if name.is_row_number() => {}
            Part::Name(name) => self.close(hints).set_name(name),
            Part::Goal(line, goal) => {
                self.close(hints).pairing.push_goal(line, goal, hints.options)
            }
            // A board that is one row short of a square may have lost that row to this line.
            Part::Grid(grid) => match (self.close_short(hints), grid) {
                (Some(_), Err(error)) => self.pairing.refuse_newest(error),
                (_, grid) => self.push_grid(grid, hints),
            },
            Part::Title(title) => match as_damaged_row(&title, self.close_short(hints), hints) {
                Some(error) => self.pairing.refuse_newest(error),
                None => self.push_title(title, hints),
            },
        }
    }

    /// Adds a puzzle that has a line to itself.
    pub fn push_puzzle(&mut self, puzzle: Result<Puzzle, Error>, hints: Hints<'_>) {
        let name = self.close(hints).name.take().unwrap_or_default();
        self.pairing.push_start(name, puzzle, hints);
    }

    /// Takes an empty line. It ends a block, except where a source puts one after every row.
    pub fn push_gap(&mut self, hints: Hints<'_>) {
        let is_short = |row: &Row| row.cells.len() < NEARLY_FLAT_BOARD && !row.may_be_title();
        let rows = &self.block.rows;
        self.is_spaced |= rows.len() == 1 && is_short(&rows[0]) && !self.block.is_whole(hints);
        if !self.is_spaced || self.after_empty {
            self.close(hints);
        }
        self.after_empty = true;
    }

    /// Takes a line with only a comment. It may stand between the rows of a board.
    pub fn push_comment(&mut self, comment: Name, hints: Hints<'_>) {
        let has_comment = self.name.as_ref().map(|name| name.is_aside);
        let is_square = |grid: Grid| grid.size.is_square() && hints.accepts(&grid);
        let ends_board = || aligned::grid(&self.block.rows, hints).is_ok_and(is_square);
        if comment.role.is_some() || (has_comment == Some(true) && ends_board()) {
            self.close(hints);
        }
        if self.block.rows.is_empty() && (comment.role.is_some() || has_comment != Some(false)) {
            self.set_name(Name { is_aside: true, ..comment });
        }
    }

    /// Takes a line of a frame or a code fence.
    pub fn push_rule(&mut self, text: &str, hints: Hints<'_>) {
        // Coordinates may follow a frame, but only if they stand beside it too.
        let is_bare = |row: &Row| row.text.trim_start().starts_with('|') || !row.text.contains('|');
        let ends_frame = text.trim_start().starts_with('└') && self.block.rows.iter().all(is_bare);
        if let ([row], true) = (&self.block.rows[..], ends_frame) {
            let one_row = hints.or_size(Some(Size::new(row.cells.len(), 1)));
            let grid = Grid::flat(row.line, row.cells.clone(), one_row);
            self.block = Block::default();
            self.push_grid(grid, hints);
        } else if ends_frame || text.contains('`') || self.block.lone_word().is_some() {
            self.close(hints);
        }
    }

    fn set_name(&mut self, name: Name) {
        if self.pairing.starts == 0 && !name.is_aside && name.speaks_of_start() {
            self.pairing.start_line = Some(name.line);
        }
        self.sides.note_all(&name.text);
        let above = self.name.take().filter(|above| above.line + ROLE_LINES >= name.line);
        self.name = Some(Name { role: name.role.or(above.and_then(|above| above.role)), ..name });
    }

    fn push_title(&mut self, title: Name, hints: Hints<'_>) {
        // After boards without names, a line of words stands in the place of a board.
        let has_names = self.last_name.is_some() || self.name.is_some() || title.role.is_some();
        if self.pairing.starts > 0 && self.last_name.is_none() && title.speaks_of_both() {
            return self.pairing.push_caption(&title, hints);
        } else if !(has_names || self.pairing.starts == 0 || title.is_aside || title.has_colon()) {
            self.pairing.starts += 1;
            return self.pairing.fail(Error::not_a_board(title.line, &title.text));
        }
        if !title.is_aside && self.name.as_ref().is_some_and(|name| name.stem() == title.stem()) {
            self.refuse_unused_title(hints);
        }
        self.set_name(title);
    }

    /// Reports a title that no grid followed, if it promised one: it says no more than "goal", it
    /// has the goal among its words, or it is like the last board's.
    fn refuse_unused_title(&mut self, hints: Hints<'_>) {
        let Some(name) = self.name.take().filter(|name| !name.is_aside) else { return };
        let is_goal = name.role == Some(Role::Goal)
            && (name.word_count() <= 2 || name.hidden_board().is_some());
        let error = Error::not_a_board(name.line, &name.text);
        if is_goal && self.pairing.newest().is_some() {
            self.pairing.push_goal(name.line, Err(error.in_goal()), hints.options);
        } else if is_goal || self.last_name.as_ref().is_none_or(|last| last.stem() == name.stem()) {
            self.pairing.starts += 1;
            self.pairing.fail(error);
        }
    }

    fn push_row(&mut self, row: Row, hints: Hints<'_>) {
        if row.filled().is_empty() && row.with_walls.is_none() && row.cells.len() != 1 {
            // `,,` is an empty line, but `| | |` is the header that Markdown wants.
            if !row.cells.is_empty() && !row.text.contains('|') {
                self.push_gap(hints);
            }
            return;
        }
        self.is_spaced &= std::mem::take(&mut self.after_empty);
        if let Some(header) = self.header.as_ref().filter(|_| row.cells.len() <= 2) {
            let is_whole = || self.block.is_whole(self.with_size(hints, self.block.width()));
            let is_closing = self.block.rows.is_empty() && Header::of(&row).is_none();
            if header.recurs(&row, self.last_width) && (is_closing || is_whole()) {
                self.close(hints);
                return Header::of(&row).into_iter().for_each(|header| self.push_header(header));
            }
        }
        if !row.cells.is_empty() && self.block.is_ended_by(&row, hints) {
            self.close(hints);
        }
        self.last_width = row.cells.len();
        self.block.push(row);
        self.settle(Moment::More, hints);
    }

    fn push_header(&mut self, mut header: Header) {
        header.above = self.pairing.starts;
        let Some(last) = self.header.replace(header) else { return };
        match last.as_total().filter(|_| self.total.is_none() && last.above == self.pairing.starts)
        {
            Some(total) => self.total = Some(total),
            None => self.end_header(&last),
        }
    }

    /// Reports a header that does not check out, in the place of its board if it has only one.
    fn end_header(&mut self, header: &Header) {
        match header.fault(self.pairing.starts) {
            Some(error) if self.pairing.starts == header.above + 1 => {
                self.pairing.refuse_newest(error)
            }
            error => error.into_iter().for_each(|error| self.pairing.fail(error)),
        }
    }

    /// The hints with the size that the header states for boards whose rows have `width` cells.
    pub fn with_size<'a>(&self, hints: Hints<'a>, width: usize) -> Hints<'a> {
        hints.or_size(self.header.as_ref().and_then(|header| header.size_for(width)))
    }

    /// Whether the header allows a board of this size.
    #[inline]
    pub fn admits(&mut self, size: Size) -> bool {
        self.header.as_mut().is_none_or(|header| header.admit(size))
    }

    /// Ends the block, since something other than a row follows.
    fn close(&mut self, hints: Hints<'_>) -> &mut Self {
        /// No word of a title is as long as a 5x5 board.
        const LONG_WORD: usize = 25;
        let is_like =
            |cells: &[Token]| cells.iter().any(Token::is_tile) && hints.is_like_board(cells);
        match self.block.lone_word().filter(|it| it.cells.len() < LONG_WORD && !is_like(&it.cells))
        {
            Some(word) => self.push_title(Name::of_title(word.line, &word.text), hints),
            None => self.settle(Moment::End, hints),
        }
        (self.block, self.is_spaced, self.after_empty) = (Block::default(), false, false);
        self
    }

    /// The same, and gives the width of the board just above if it lacks a row.
    fn close_short(&mut self, hints: Hints<'_>) -> Option<usize> {
        let follows_rows = !self.block.rows.is_empty() && !self.after_empty;
        self.close(hints).pairing.newest().and_then(short_width).filter(|_| follows_rows)
    }

    /// Passes on the headers and grids of the block that are certain.
    fn settle(&mut self, moment: Moment, hints: Hints<'_>) {
        // A number by itself after boards without a header is a bad board.
        let is_stray =
            self.header.is_none() && self.pairing.starts > 0 && self.block.rows.len() < 2;
        while let Some(header) = Header::opening(&self.block, moment, hints).filter(|_| !is_stray) {
            self.block.rows.remove(0);
            self.block.with_walls.retain(|row| row.line > header.line);
            self.is_spaced = false;
            self.push_header(header);
        }
        let has_arrow = moment == Moment::End && aligned::has_arrow(&self.block.rows);
        while let Some(grids) = self.block.take(moment, self.with_size(hints, self.block.width())) {
            let title = self.name.clone().unwrap_or_default();
            let mut names = match grids.len() {
                1 => Vec::new().into_iter(),
                2 if has_arrow => Name::new(title.line, "start goal").split(2).into_iter(),
                count => title.split(count).into_iter(),
            };
            for grid in grids {
                self.name = names.next().or(self.name.take());
                let is_below = |grid: &&Grid| title.line + 1 == grid.line() && title.role.is_none();
                let width = grid.iter().find(is_below).and_then(short_width);
                self.push_grid(as_damaged_row(&title, width, hints).map_or(grid, Err), hints);
            }
        }
    }

    fn push_grid(&mut self, mut grid: GridResult, hints: Hints<'_>) {
        self.last_name = self.name.clone().filter(|name| !name.is_aside);
        let name = self.name.take().unwrap_or_default();
        // A damaged board has an error of its own, and says nothing about the header.
        if let (Some(header), Ok(found @ Grid { size, .. })) = (&mut self.header, &grid)
            && (name.role.is_some() || hints.accepts(found))
            && !header.admit(*size)
        {
            let reason =
                format!("the board is {size}, but line {} gives another size", header.line);
            grid = Err(Error::at(found.line(), reason));
        }
        let grid = grid.and_then(|grid| self.sides.check(name.check(grid)?));
        self.pairing.push(name, grid, hints);
    }

    /// Answers what can be answered, since the writer may wait for that.
    pub fn pause(&mut self, hints: Hints<'_>) {
        self.settle(Moment::Pause, hints);
        // An only board that contradicts its header may take hours to solve.
        let starts = self.pairing.starts;
        let is_doubted = |it: &Header| starts == it.above + 1 && it.fault(starts).is_some();
        let is_second_begun = starts == 1 && !self.block.rows.is_empty();
        let must_wait = (!hints.options.terminal && self.header.as_ref().is_some_and(is_doubted))
            || self.name.as_ref().is_some_and(|name| name.role.is_some() || is_second_begun)
            || self.block.lone_word().is_some()
            || self.pairing.expects_more(hints.options);
        if !must_wait {
            self.pairing.release();
        }
    }

    pub fn finish(&mut self, hints: Hints<'_>) {
        self.close(hints);
        if self.pairing.starts > 0 || self.header.is_none() {
            self.refuse_unused_title(hints);
        }
        [self.header.take(), self.total.take()].iter().flatten().for_each(|it| self.end_header(it));
        self.pairing.finish(hints.options);
    }

    /// Whether plain boards on the next lines are puzzles as they stand, and then whether flat ones are.
    #[inline]
    pub fn takes_plain(&self, hints: Hints<'_>) -> Option<bool> {
        let is_idle = self.block.with_walls.is_empty() && self.name.is_none();
        let is_plain = hints.blank().is_none()
            && hints.options.columns.is_none()
            && self.sides.size().is_none_or(Size::is_square);
        let is_simple = self.pairing.is_simple(hints.options) && self.block.height < Some(2);
        (is_idle && is_plain && is_simple).then_some(self.block.height == Some(1))
    }
}

/// The width of a grid that is one row short of a square, unless its size was stated.
fn short_width(grid: &Grid) -> Option<usize> {
    (grid.size.height + 1 == grid.size.width && !grid.is_sized).then_some(grid.size.width)
}

/// The error for a title that has as many words, or digits, as the rows beside it have cells.
fn as_damaged_row(title: &Name, width: Option<usize>, hints: Hints<'_>) -> Option<Error> {
    let (width, text) = (width.filter(|_| !title.is_aside)?, &title.text);
    let last = text.rsplit([' ', ':']).next().filter(|last| !last.is_empty())?;
    let is_spelled = last.len() == width && last.contains(char::is_numeric);
    let reason = format!("{} may be a damaged row of the board beside it", quoted(text.trim()));
    (is_spelled || Row::of_words(1, text, hints).filled().len() == width)
        .then(|| Error::at(title.line, reason))
}
