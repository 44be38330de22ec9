//! Lines in, boards out: which lines are titles, headers, rows or whole boards, and which belong
//! together.

use std::collections::VecDeque;

use super::assemble::{self, OneRow};
use super::block::{self, Block, SURELY_FLAT};
use super::header::{Claim, Header};
use super::nested::{self, Content, Nest};
use super::row::{Row, Token};
use super::{Entry, MAX_TEXT, ReadError, ReadOptions, clean, one_line, quick};
use crate::Size;
use crate::text::names::quoted;

type Outcome = Result<Entry, ReadError>;

/// Prose above a board.
struct Title {
    row: Row,
    text: String,
}

#[derive(Default)]
pub(super) struct Parser {
    /// The caller's options, with the size from a header where the caller gave none.
    options: ReadOptions,
    given_size: Option<Size>,
    ready: VecDeque<Outcome>,

    // At most one of these four holds the board under way.
    /// A flat line that is a board, unless it turns out to be the first row of a larger one.
    flat: Option<Entry>,
    block: Block,
    nest: Option<Nest>,
    /// The width of the rows of a board that has been refused as too high.
    refused: Option<usize>,
    /// The bytes that the board under way has taken.
    taken: usize,

    header: Option<Header>,
    /// A board that contradicts the header unless others follow. It may take hours to solve.
    doubted: Option<Entry>,
    title: Option<Title>,
    /// The letters of the first board's title. Later boards can only have one if it did.
    first_title: Option<String>,
    /// Whether the last board took one line, with no empty line since.
    in_list: bool,
    any_board: bool,
    finished: bool,
}

impl Parser {
    pub fn new(mut options: ReadOptions) -> Self {
        options.blank = options.blank.map(|blank| clean::normalize(blank.trim().as_bytes()).into());
        Self { given_size: options.size, options, ..Self::default() }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Outcome> {
        self.ready.pop_front()
    }

    /// The number of boards that can be popped.
    pub fn ready(&self) -> usize {
        self.ready.len()
    }

    pub fn is_finished(&self) -> bool {
        self.finished
    }

    pub fn line(&mut self, line: usize, bytes: &[u8]) {
        // Two lines that each hold a board are never rows of one.
        if (self.block.is_empty() || self.block.is_flat_board())
            && self.nest.is_none()
            && self.refused.is_none()
            && self.options.blank.is_none()
            && let Some((board, shaped)) = quick::read(bytes, self.options.size)
        {
            if let Some(flat) = self.flat.take() {
                self.emit_line(Ok(flat));
            } else if !self.block.is_empty() {
                self.close_block(true);
            }
            if shaped || self.options.size.is_some() {
                self.emit_line(Ok(Entry::new(board, line)));
            } else {
                self.flat = Some(Entry::new(board, line));
            }
        } else {
            self.general_line(line, bytes);
        }
    }

    /// Ends the input.
    pub fn finish(&mut self) {
        self.release_flat();
        self.close_nest();
        self.close_block(false);
        self.close_header();
        if let Some(title) = self.title.take() {
            self.ready.push_back(Err(not_a_board(title.row.line, &title.text)));
        } else if !self.any_board {
            self.ready.push_back(Err(ReadError::no_board()));
        }
        self.finished = true;
    }

    /// Ends the input early. Rows that wait are dropped, since the rest of them may be lost.
    pub fn abort(&mut self, error: ReadError) {
        self.ready.extend(self.doubted.take().into_iter().chain(self.flat.take()).map(Ok));
        self.ready.push_back(Err(error));
        self.finished = true;
    }

    fn general_line(&mut self, line: usize, bytes: &[u8]) {
        let text = clean::normalize(bytes);
        let is_between = self.nest.is_none() && clean::before_comment(&text).trim().is_empty();
        if !is_between && !text.starts_with("{\"") {
            self.taken += bytes.len() + 1;
        }
        if self.taken > MAX_TEXT {
            return self.abort(ReadError::too_long(line));
        }
        self.release_flat();
        text.split('\n').for_each(|text| self.text(line, text));
        if self.block.is_empty() && self.nest.is_none() && self.refused.is_none() {
            self.taken = 0;
        }
    }

    fn release_flat(&mut self) {
        if let Some(Entry { board, line, .. }) = self.flat.take() {
            self.block.push(Row::of_board(line, &board), board.size().cells() >= SURELY_FLAT);
        }
    }

    fn text(&mut self, line: usize, whole: &str) {
        if let Some(nest) = &self.nest {
            let given_up = self.options.terminal && whole.is_empty();
            if !given_up
                && !nest.is_restarted_by(whole)
                && !nested::stands_alone(whole, &self.options)
            {
                return self.gather(whole);
            }
            self.close_nest();
        }
        let text = clean::before_comment(whole);
        if clean::is_rule(text) {
            return self.rule(text);
        }
        // The moves in our JSON can be long, and are not worth splitting.
        let is_json = text.starts_with("{\"");
        let row = Row::new(line, if is_json { "{" } else { text }, self.options.blank.as_deref());
        // In a drawn column, the blank is a whole row.
        if row.filled == 0 && !(self.block.framed && row.tokens.len() == 1 && text.contains('|')) {
            if text.len() == whole.len() {
                self.gap();
            }
            return;
        }
        if let Some(brackets) = nested::start(text) {
            self.nest = Some(Nest::new(line, brackets));
            self.gather(&whole[text.len() - brackets.len()..]);
        } else if let Some(outcome) = one_line::read(line, text, &self.options)
            && (outcome.is_ok() || !self.block.lacks(&row, &self.options) || !self.block.fits(&row))
        {
            self.whole_board(outcome);
        } else if row.is_prose(text) && !self.block.lacks(&row, &self.options) {
            self.prose(row, text);
        } else {
            self.row(row);
        }
    }

    fn gather(&mut self, text: &str) {
        if self.nest.as_mut().is_some_and(|nest| nest.push(text)) {
            self.close_nest();
        }
    }

    fn close_nest(&mut self) {
        let Some(nest) = self.nest.take() else { return };
        match nest.read(&self.options) {
            Ok(Content::List(row)) => {
                // Lists on successive lines are rows too, as a loop prints them.
                let has_blank =
                    row.tiles().any(|tile| matches!(tile, Token::Blank | Token::Number(0)));
                let is_whole = has_blank && (self.options.terminal || row.filled >= SURELY_FLAT);
                self.row(row);
                if is_whole && self.block.rows.len() == 1 && self.block.board(&self.options).is_ok()
                {
                    self.close_block(false);
                }
            }
            Ok(Content::Boards(boards)) => {
                boards.into_iter().for_each(|board| self.whole_board(board))
            }
            Err(error) => self.whole_board(Err(error)),
        }
    }

    fn rule(&mut self, text: &str) {
        let is_heading = |row: &Row| row.fault.is_some() && row.tiles().next().is_none();
        match (&self.block.rows[..], text.trim_start().chars().next()) {
            (_, Some('└')) => self.close_block(false),
            ([], Some('+')) => self.block.framed = true,
            ([row], _) if text.contains('|') && is_heading(row) => self.block.clear(),
            ([row], Some('+')) if row.claim.is_some() && !self.block.framed => {
                self.take_header(None);
                self.block.framed = true;
            }
            _ => {}
        }
        if let Some(title) = &mut self.title {
            title.row.filled = 0;
        }
    }

    fn gap(&mut self) {
        if !self.block.is_empty() {
            self.block.gaps += 1;
            if self.block.gaps <= 2 && self.block.ends_at_gap(&self.options) {
                self.close_block(false);
            }
        }
        (self.in_list, self.refused) = (false, None);
    }

    fn prose(&mut self, row: Row, text: &str) {
        let after_gap = self.block.gaps > 0;
        self.close_block(false);
        let letters = || text.chars().filter(|c| c.is_alphabetic()).collect::<String>();
        if !self.any_board {
            self.first_title = Some(letters());
        }
        // Among boards that take a line each, only a series such as "Board 1", "Board 2" is titles.
        let in_list = self.in_list && !after_gap;
        if self.first_title.as_ref().is_some_and(|first| !in_list || *first == letters()) {
            self.title = Some(Title { row, text: text.into() });
        } else {
            self.emit(Err(not_a_board(row.line, text)));
        }
    }

    fn row(&mut self, row: Row) {
        if self.refused.is_some_and(|width| width == row.filled) {
            return;
        }
        self.refused = None;
        self.take_header(Some(&row));
        let flat = block::is_flat(&row, &self.options);
        if !self.block.is_empty() && self.block.ends_before(&row, flat, &self.options) {
            self.close_block(flat);
        }
        if self.block.rows.len() == Size::MAX_SIDE {
            self.block.clear();
            self.emit(Err(ReadError::too_high(row.line)));
            self.refused = Some(row.filled);
            return;
        }
        self.block.push(row, flat);
        if self.block.is_complete(&self.options) {
            self.close_block(false);
        }
    }

    /// Makes a header of the row that waits, if it is one. `next` is the plain row after it.
    fn take_header(&mut self, next: Option<&Row>) {
        // Among boards that take a line each, a lone number is a damaged board.
        let Some(claim) =
            self.block.header(next).filter(|_| !self.in_list || self.header.is_some())
        else {
            return;
        };
        let line = self.block.rows[0].line;
        self.block.clear();
        self.close_header();
        self.header = Some(Header::new(line, claim));
        self.options.size = match claim {
            Claim::Sides(width, height) => self.given_size.or(Size::new(width, height).ok()),
            _ => self.given_size,
        };
    }

    fn close_header(&mut self) {
        let doubted = self.doubted.take();
        match self.header.take().map(|header| header.verdict()) {
            Some(Err(error)) => self.ready.push_back(Err(error)),
            _ => self.ready.extend(doubted.map(Ok)),
        }
    }

    /// Turns the rows that wait into a board. `before_list` says that a one-line board follows.
    fn close_block(&mut self, before_list: bool) {
        if self.options.size.is_none() {
            self.block.drop_size_of_one();
        }
        let mut block = std::mem::take(&mut self.block);
        if let Some(first) = block.rows.first() {
            let (width, height) = (block.width(), block.rows.len());
            match block.board(&self.options) {
                Ok(board) => {
                    let outcome = self.check_title(Entry::new(board, first.line));
                    self.emit(outcome);
                    self.doubt_first();
                    self.in_list = height == 1 && block.gaps == 0;
                }
                // They were no block, but lines of a list, and each is owed an answer.
                Err(_) if height > 1 && height != width && (self.in_list || before_list) => {
                    for row in block.rows.chunks(1) {
                        let board = assemble::board(row, OneRow::Flat, &self.options);
                        self.emit_line(board.map(|board| Entry::new(board, row[0].line)));
                    }
                }
                Err(error) => {
                    self.emit(Err(explain(error, &block.rows)));
                    self.in_list = height == 1 && block.gaps == 0;
                }
            }
        }
        block.clear();
        (self.block, self.taken) = (block, 0);
    }

    /// Refuses a rectangle whose title could be a row of it, damaged past recognition.
    fn check_title(&self, entry: Entry) -> Outcome {
        let size = entry.board.size();
        match &self.title {
            Some(Title { row, text })
                if row.line + 1 == entry.line
                    && row.filled == size.width()
                    && size.width() > size.height() =>
            {
                let reason = "may be a damaged row; if it is a title, start it with #";
                Err(ReadError::at(row.line, format!("{} {reason}", quoted(text.trim()))))
            }
            _ => Ok(entry),
        }
    }

    fn doubt_first(&mut self) {
        if !self.options.terminal && self.header.as_ref().is_some_and(Header::doubts_first) {
            self.doubted = self.ready.pop_back().and_then(Result::ok);
        }
    }

    /// Takes a board that is complete in itself, after whatever waited.
    fn whole_board(&mut self, outcome: Outcome) {
        self.take_header(None);
        self.close_block(self.block.gaps == 0 && self.block.width() >= SURELY_FLAT - 1);
        self.refused = None;
        self.emit_line(outcome);
    }

    #[inline(always)]
    fn emit_line(&mut self, outcome: Outcome) {
        self.emit(outcome);
        self.in_list = true;
    }

    #[inline(always)]
    fn emit(&mut self, outcome: Outcome) {
        (self.title, self.any_board) = (None, true);
        if self.header.is_some() {
            self.emit_under_header(outcome);
        } else {
            self.ready.push_back(outcome);
        }
    }

    fn emit_under_header(&mut self, mut outcome: Outcome) {
        self.ready.extend(self.doubted.take().map(Ok));
        let size = outcome.as_ref().ok().map(|entry| entry.board.size());
        let counted = self.header.as_mut().map(|header| header.count(size));
        if let (Ok(entry), Some(Err(reason))) = (&outcome, counted) {
            outcome = Err(ReadError::at(entry.line, reason));
        }
        self.ready.push_back(outcome);
    }
}

fn not_a_board(line: usize, text: &str) -> ReadError {
    ReadError::at(line, format!("{} is not a board; start a comment with #", quoted(text.trim())))
}

/// A better reason than `error` for a line that looks like a header.
fn explain(error: ReadError, rows: &[Row]) -> ReadError {
    match rows {
        [Row { claim: Some(Claim::Sides(width, height)), line, .. }] => {
            match Size::new(*width, *height) {
                Ok(_) => ReadError::at(*line, "no board follows this size"),
                Err(error) => ReadError::at(*line, error),
            }
        }
        [Row { claim: Some(Claim::Number(number)), filled: 1, line, .. }] => ReadError::at(
            *line,
            format!("{number} is not a board, nor the size of one that follows"),
        ),
        _ => error,
    }
}
