//! The puzzles of a stream, one at a time and in constant memory.

use std::collections::VecDeque;
use std::io::Read;

use crate::detect::Detector;
use crate::json::Json;
use crate::options::Hints;
use crate::source::{MAX_TEXT, Source};
use crate::table::Table;
use crate::text::{self, Text};
use crate::{Error, Grid, Link, Options, PlainBoard, quoted};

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
        let name = name.trim().trim_matches(['"', '\'']);
        let goals = [
            ("last", Self::Last),
            ("first", Self::First),
            ("spiral", Self::Spiral),
            ("snail", Self::Spiral),
        ];
        goals.into_iter().find(|(it, _)| it.eq_ignore_ascii_case(name)).map(|(_, goal)| goal)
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

/// What a parser did with the window.
pub(crate) enum Step {
    /// It used some text, and may have queued records.
    Advanced,
    /// It needs more text. In the last window, it has ended.
    Starved,
    /// The rest of the input cannot be read.
    Failed(Error),
}

/// The parser for the input's format.
pub(crate) enum Parser {
    Undecided(Detector),
    Json(Json),
    Table(Box<Table>),
    Text(Box<Text>),
    Finished,
}

/// The records of a stream. A bad record is an error in its place, and reading goes on.
///
/// An input without any record gives one error.
pub struct Records<R> {
    source: Source<R>,
    options: Options,
    parser: Parser,
    ready: VecDeque<Record>,
    has_any: bool,
}

impl<R: Read> Records<R> {
    /// Reads `stream`, with its own buffering.
    pub fn new(stream: R, options: Options) -> Self {
        let parser = Parser::Undecided(Detector::default());
        Self {
            source: Source::new(stream),
            options,
            parser,
            ready: VecDeque::new(),
            has_any: false,
        }
    }

    /// Passes the next records to `take` with their lines, as long as they are small, plain boards
    /// without a goal, and at most `limit` of them. This is the fast path for bulk input.
    #[inline]
    pub fn take_plain(&mut self, limit: usize, take: impl FnMut(&PlainBoard, usize)) {
        if let (Parser::Text(text), true) = (&mut self.parser, self.ready.is_empty()) {
            let hints = Hints::new(&self.options);
            text.take_plain(&mut self.source.window, hints, &mut self.ready, limit, take);
        }
    }

    /// The next record that needs no more of the stream, so this never blocks.
    pub fn next_buffered(&mut self) -> Option<Record> {
        while self.ready.is_empty() && self.advance() {}
        self.has_any |= !self.ready.is_empty();
        self.ready.pop_front()
    }

    /// Runs the parser once, and says whether it can go on without more of the stream.
    fn advance(&mut self) -> bool {
        let (window, hints) = (&mut self.source.window, Hints::new(&self.options));
        let step = match &mut self.parser {
            Parser::Undecided(detector) => match detector.step(window, hints) {
                Ok(Some(parser)) => {
                    self.parser = parser;
                    Step::Advanced
                }
                Ok(None) => Step::Starved,
                Err(error) => Step::Failed(error),
            },
            Parser::Json(json) => json.step(window, hints, &mut self.ready),
            Parser::Table(table) => table.step(window, hints, &mut self.ready),
            Parser::Text(text) => text.step(window, hints, &mut self.ready),
            Parser::Finished => return false,
        };
        match step {
            Step::Advanced => return true,
            Step::Starved if !window.is_last => {}
            Step::Starved if self.has_any || !self.ready.is_empty() => {
                self.parser = Parser::Finished
            }
            Step::Starved => self.fail(Error::no_board()),
            Step::Failed(error) => self.fail(error),
        }
        false
    }

    /// Ends the input early.
    fn fail(&mut self, error: Error) {
        if let Parser::Text(text) = &mut self.parser {
            text.abandon(&mut self.ready);
        }
        self.ready.push_back(Err(error).into());
        self.parser = Parser::Finished;
    }

    /// Reads from the stream once, which may block. Call it when
    /// [`next_buffered`](Self::next_buffered) has no record.
    pub fn refill(&mut self) {
        let (window, mut keeps_object) = (&mut self.source.window, false);
        match &mut self.parser {
            Parser::Finished => return,
            Parser::Json(_) if self.options.keep_json => keeps_object = true,
            Parser::Json(json) if window.rest().len() > MAX_TEXT && window.drop_moves() => {
                json.rescan()
            }
            _ => {}
        }
        if let Err(error) = window.check_length(keeps_object).and_then(|()| self.source.refill()) {
            self.fail(error);
        }
    }

    /// Whether the stream will not be read again, so that only buffered records can follow.
    pub fn is_finished(&self) -> bool {
        matches!(self.parser, Parser::Finished)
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
    goal_in(1, text, || text::only(Records::new(text.as_bytes(), options)))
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
    if text.trim().chars().all(char::is_alphabetic) && text.trim().len() < 9 {
        let reason =
            format!("{} is not a goal: use last, first, spiral or a board", quoted(text.trim()));
        return Err(Error::at(line, reason));
    }
    let puzzle = read().map_err(Error::in_goal)?;
    puzzle.goal.unwrap_or(Ok(Goal::Grid(puzzle.start)))
}
