//! The puzzles of a stream, one at a time and in constant memory.

use std::io::Read;

use crate::detect::Detector;
use crate::json::Json;
use crate::source::{MAX_KEPT_OBJECT, MAX_TEXT, Source, too_long};
use crate::table::Table;
use crate::text::Text;
use crate::token::FLAT_BOARD;
use crate::{Error, Grid, Hints, Link, Options, PlainBoard, quoted};

/// A goal as the input gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// `last`.
    Last,
    /// `first`.
    First,
    /// `spiral` or `snail`.
    Spiral,
    /// An arrangement.
    Grid(Grid),
}

impl Goal {
    pub(crate) fn named(name: &str) -> Option<Self> {
        match name.trim().trim_matches(['"', '\'']).to_ascii_lowercase().as_str() {
            "last" => Some(Self::Last),
            "first" => Some(Self::First),
            "spiral" | "snail" => Some(Self::Spiral),
            _ => None,
        }
    }
}

/// A start with what the input says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The starting arrangement.
    pub start: Grid,
    /// Its goal, if the input gives one, or what is wrong with that.
    pub goal: Option<Result<Goal, Error>>,
    /// The text of the record's field `puzzle`, which may name the rules.
    pub rules: Option<String>,
    /// The link that it came from, if that has labels or ignored tiles.
    pub link: Option<Box<Link>>,
}

impl From<Grid> for Puzzle {
    fn from(start: Grid) -> Self {
        Self { start, goal: None, rules: None, link: None }
    }
}

/// One place in the input that holds a puzzle, or should.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The puzzle, or why there is none.
    pub puzzle: Result<Puzzle, Error>,
    /// The top-level fields of a JSON object or of a row under a header, as an object in strict
    /// JSON, if the options [keep it](Options::keep_json).
    pub json: Option<Box<str>>,
}

impl From<Result<Puzzle, Error>> for Record {
    fn from(puzzle: Result<Puzzle, Error>) -> Self {
        Self { puzzle, json: None }
    }
}

/// A parser's next record. There is none if it needs more text, or has used up the last window.
/// After an error, the rest of the input cannot be read.
pub(crate) type Next = Result<Option<Record>, Error>;

/// The parser for the input's format.
pub(crate) enum Parser {
    Undecided(Detector),
    Json(Json),
    Table(Box<Table>),
    Text(Box<Text>),
    /// The records that are left of an input that is not read any further.
    Finished(std::vec::IntoIter<Record>),
}

/// The records of a stream. A bad record is an error in its place, and reading goes on.
///
/// An input without any record gives one error.
pub struct Records<R> {
    source: Source<R>,
    options: Options,
    parser: Parser,
    has_any: bool,
}

impl<R: Read> Records<R> {
    /// Reads `stream`, with its own buffering.
    pub fn new(stream: R, options: Options) -> Self {
        let (source, parser) = (Source::new(stream), Parser::Undecided(Detector::default()));
        Self { source, options, parser, has_any: false }
    }

    /// Passes the next records to `take` with their lines, as long as they are small, plain boards
    /// without a goal, and at most `limit` of them. This is the fast path for bulk input.
    #[inline]
    pub fn take_plain(&mut self, limit: usize, take: impl FnMut(&PlainBoard, usize)) {
        if let Parser::Text(text) = &mut self.parser {
            text.take_plain(&mut self.source.window, Hints::new(&self.options), limit, take);
        }
    }

    /// The next record that needs no more of the stream, so this never blocks.
    pub fn next_buffered(&mut self) -> Option<Record> {
        let (window, hints) = (&mut self.source.window, Hints::new(&self.options));
        let next = match &mut self.parser {
            Parser::Undecided(detector) => match detector.step(window, hints).transpose()? {
                Ok(parser) => {
                    self.parser = parser;
                    return self.next_buffered();
                }
                Err(error) => Err(error),
            },
            Parser::Json(json) => json.next(window, hints),
            Parser::Table(table) => table.next(window, hints),
            Parser::Text(text) => text.next(window, hints),
            Parser::Finished(left) => return left.next(),
        };
        self.has_any |= !matches!(next, Ok(None));
        match next {
            Ok(None) if window.is_last => self.end((!self.has_any).then(Error::no_board)),
            Ok(record) => return record,
            Err(error) => self.end(Some(error)),
        }
        self.next_buffered()
    }

    fn end(&mut self, error: Option<Error>) {
        let mut left = if let Parser::Text(it) = &mut self.parser { it.abandon() } else { vec![] };
        left.extend(error.map(|error| Err(error).into()));
        self.parser = Parser::Finished(left.into_iter());
    }

    /// Reads from the stream once, which may block. Call it when
    /// [`next_buffered`](Self::next_buffered) has no record.
    pub fn refill(&mut self) {
        let (window, mut most) = (&mut self.source.window, MAX_TEXT);
        match &mut self.parser {
            Parser::Finished(_) => return,
            Parser::Json(_) if self.options.keep_json => most = MAX_KEPT_OBJECT,
            Parser::Json(json) if window.rest().len() > most => json.drop_moves(window),
            _ => {}
        }
        let overflow = (window.rest().len() > most).then(|| too_long(window.line));
        if let Some(error) = overflow.or_else(|| self.source.refill().err()) {
            self.end(Some(error));
        }
    }

    /// Whether the stream will not be read again, so that only buffered records can follow.
    pub fn is_finished(&self) -> bool {
        matches!(self.parser, Parser::Finished(_))
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        loop {
            let record = self.next_buffered();
            if record.is_some() || self.is_finished() {
                return record;
            }
            self.refill();
        }
    }
}

/// Reads a goal: a name, or one grid. Of a start and its goal, it takes the goal.
pub fn read_goal(text: &str, options: &Options) -> Result<Goal, Error> {
    let Options { size, blank, any_pieces, .. } = options.clone();
    let options = Options { size, blank, any_pieces, ..Options::default() };
    goal_in(1, text, || only(Records::new(text.as_bytes(), options)))
}

/// The puzzle of the only record.
pub(crate) fn only(mut records: impl Iterator<Item = Record>) -> Result<Puzzle, Error> {
    let first = records.next().ok_or_else(Error::no_board)?.puzzle?;
    records.next().map_or(Ok(first), |next| Err(Error::second_board(next.puzzle?.start.line())))
}

/// The goal that `text` names, or else the one in the puzzle that `read` finds there.
pub(crate) fn goal_in(
    line: usize,
    text: &str,
    read: impl FnOnce() -> Result<Puzzle, Error>,
) -> Result<Goal, Error> {
    if let Some(goal) = Goal::named(text) {
        return Ok(goal);
    }
    let word = text.trim();
    if word.chars().all(char::is_alphabetic) && word.len() < FLAT_BOARD {
        let reason = format!("{} is not a goal: use last, first, spiral or a board", quoted(word));
        return Err(Error::at(line, reason));
    }
    let puzzle = read().map_err(Error::in_goal)?;
    puzzle.goal.unwrap_or(Ok(Goal::Grid(puzzle.start)))
}
