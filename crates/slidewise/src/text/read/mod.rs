//! The one reader of boards. It needs no format flag, never guesses between two readings, and
//! never makes a damaged board a good or a smaller one.
//!
//! | Step | Files |
//! |---|---|
//! | Bytes become lines. The commonest are boards at once. | `lines`, `quick` |
//! | The `parser` tells the form of any other line. | `clean`, `title`, `nested`, `record`, `one_line`, `row`, `token`, `spelling` |
//! | Rows that belong together are found, with their titles. | `group`, `block`, `captions`, `word_rows` |
//! | Rows become a grid of people's labels. | `assemble`, `drawing`, `grid` |
//! | A line that is no grid may have one among its columns. A header is checked. | `sequence`, `table`, `columns`, `header` |
//! | A grid meets its goal, and both are numbered. | `pairing`, `matching` |

mod assemble;
mod block;
mod captions;
mod clean;
mod columns;
mod drawing;
mod error;
mod grid;
mod group;
mod header;
mod lines;
mod link;
mod matching;
mod nested;
mod one_line;
mod options;
mod pairing;
mod parser;
mod quick;
mod record;
mod row;
mod sequence;
mod spelling;
mod table;
mod title;
mod token;
mod word_rows;

use std::io::Read;
use std::str::FromStr;

pub use error::{Note, ReadError, ReadErrorKind};
use grid::LabelGrid;
use lines::LineBuffer;
pub use matching::Entry;
pub use options::{Columns, ReadOptions};
use parser::Parser;

use crate::{Board, Goal, ParseError, ParseErrorKind};

/// How many boards are parsed in one go. A board that is handed on as soon as it has been written
/// stalls the processor on each copy.
const AHEAD: usize = 32;

impl ReadOptions {
    /// Reads text that holds exactly one board, perhaps with its goal.
    pub fn read_one(&self, text: &str) -> Result<Entry, ReadError> {
        self.read_bytes(text.as_bytes())
    }

    /// As [`read_one`](Self::read_one), from the bytes of a file.
    pub fn read_bytes(&self, bytes: &[u8]) -> Result<Entry, ReadError> {
        // To set up a reader takes longer than to solve a small board.
        let is_quick = self.blank.is_none() && self.columns.is_none() && !self.pairs;
        let is_first_line = bytes.first().is_some_and(u8::is_ascii_digit);
        if is_quick
            && is_first_line
            && let Some((board, _)) = quick::read(bytes, self.size)
        {
            return self.match_board(board);
        }
        let mut reader = Reader::with(bytes, self.clone());
        let first = reader.next().unwrap_or_else(|| Err(ReadError::no_board()))?;
        match reader.next().transpose()? {
            Some(second) => Err(ReadError::second_board(second.line)),
            None => Ok(first),
        }
    }

    /// Matches a board that was made without these options to their [goal](#structfield.goal), by
    /// its [labels](Board::labels), as if it had been read with them.
    pub fn match_board(&self, board: Board) -> Result<Entry, ReadError> {
        match &self.goal {
            Some(goal) if board.own_labels().is_some() || !matching::takes_numbers(goal) => {
                matching::entry(&LabelGrid::of_board(1, &board), Some(goal))
            }
            goal => Ok(Entry { board, goal: goal.clone(), line: 1, note: None, json: None }),
        }
    }

    /// Reads a goal: `last`, `first`, `spiral`, a board with any labels, or a target. Of a start and its
    /// goal, it takes the goal. The size and the blank apply as they do to boards, but a goal may
    /// also write its blank in the usual way.
    ///
    /// ```
    /// let options = slidewise::ReadOptions::new();
    /// let goal = options.read_goal("R A T E/Y O U _")?;
    /// let entry = options.goal(goal).read_one("R A T _/Y O U E")?;
    /// assert_eq!(entry.board, "4 1 5 0/7 3 6 2".parse()?);
    /// # Ok::<(), slidewise::ReadError>(())
    /// ```
    pub fn read_goal(&self, text: &str) -> Result<Goal, ReadError> {
        parser::goal_of(text, self, false)
    }
}

/// Reads boards in any form from a stream, in constant memory. It does its own buffering.
///
/// A bad board is an error in its place, and reading goes on. It ends early only if the stream
/// fails, is not text, is in a format that is not supported, or has a board of over 16 MiB.
/// An input without any board is an error too.
///
/// ```
/// let text = "1 0 3\n4 2 5\n7 8 8\n\n[[4, 1, 2], [5, 0, 3]]\n";
/// let mut reader = slidewise::Reader::new(text.as_bytes());
/// let error = reader.next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "line 3: 8 appears twice and 6 is missing");
/// assert_eq!(reader.next().unwrap()?.board.to_string(), "4 1 2/5 0 3");
/// # Ok::<(), slidewise::ReadError>(())
/// ```
pub struct Reader<R> {
    lines: LineBuffer<R>,
    parser: Parser,
}

impl<R: Read> Reader<R> {
    /// A reader with the default [`ReadOptions`].
    pub fn new(source: R) -> Self {
        Self::with(source, ReadOptions::new())
    }

    /// A reader with `options`.
    pub fn with(source: R, options: ReadOptions) -> Self {
        Self { lines: LineBuffer::new(source, options.keep_json), parser: Parser::new(options) }
    }

    /// The next board that needs no more of the stream, so this never blocks.
    ///
    /// With [`refill`](Self::refill), it lets a caller deal with the boards at hand before it
    /// waits for a slow source.
    #[inline]
    pub fn next_buffered(&mut self) -> Option<Result<Entry, ReadError>> {
        if self.parser.grouper.sequence.pairing.ready() == 0 {
            self.parse_ahead();
        }
        self.parser.grouper.sequence.pairing.pop()
    }

    fn parse_ahead(&mut self) {
        while self.parser.grouper.sequence.pairing.ready() < AHEAD && !self.parser.is_finished() {
            if let Some((number, line)) = self.lines.next() {
                self.parser.line(number, line);
            } else if self.lines.is_exhausted() {
                self.parser.finish();
            } else {
                // The line that has begun may be the title of the first board's goal.
                if self.parser.grouper.sequence.count != 1 || !self.lines.is_within_line() {
                    self.parser.grouper.pause();
                }
                return;
            }
        }
    }

    /// Reads from the stream once, which may block. Call it when
    /// [`next_buffered`](Self::next_buffered) has no board.
    pub fn refill(&mut self) {
        if !self.parser.is_finished()
            && let Err(error) = self.lines.refill()
        {
            self.parser.abort(error);
        }
    }

    /// Whether the stream will not be read again, so that only buffered boards can follow.
    pub fn is_finished(&self) -> bool {
        self.parser.is_finished()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let entry = self.next_buffered();
            if entry.is_some() || self.is_finished() {
                return entry;
            }
            self.refill();
        }
    }
}

/// One board, in any form that [`Reader`] takes.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(ReadOptions::new().read_one(text)?.board)
    }
}

/// `last`, `first`, `spiral`, or a board in any form: see [`ReadOptions::read_goal`].
impl FromStr for Goal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ReadOptions::new()
            .read_goal(text)
            .map_err(|error| ParseError::new(ParseErrorKind::Goal, error.reason()))
    }
}
