//! Boards from text, tables and JSON. The crate `slidewise-read` finds grids of labels; here they
//! are matched to their goals and numbered, or become puzzles with walls and blocks.

mod entry;
mod layout;
mod link;
mod matching;
mod options;

use std::collections::VecDeque;
use std::io::Read;
use std::mem::{Discriminant, discriminant};
use std::str::FromStr;

pub use entry::{AnyEntry, Entry, LayoutEntry, Note};
pub use options::{Columns, ReadOptions};
use slidewise_read::{Error, Grid, PlainBoard, Puzzle, Record, Records, Tiles};
pub use slidewise_read::{Format, Link, LinkError};

use crate::{Board, Goal, ParseError, ParseErrorKind, ReadError, Size};

/// How many plain boards are parsed in one go. A board that is handed on as soon as it has been
/// written stalls the processor on each copy.
const AHEAD: usize = 64;

impl ReadOptions {
    /// Reads text that holds exactly one board, perhaps with its goal. Walls and blocks are refused.
    pub fn read_one(&self, text: &str) -> Result<Entry, ReadError> {
        self.read_bytes(text.as_bytes())
    }

    /// As [`read_one`](Self::read_one), from the bytes of a file.
    pub fn read_bytes(&self, bytes: &[u8]) -> Result<Entry, ReadError> {
        self.read_any(bytes)?.into_board()
    }

    /// Reads text that holds exactly one puzzle of any kind.
    ///
    /// ```
    /// use slidewise::{AnyEntry, PuzzleKind, ReadOptions};
    ///
    /// let entry = ReadOptions::new().read_any("BAAC/BAAC/DFFE/DGHE/I..J")?;
    /// assert!(matches!(entry, AnyEntry::Layout(it) if it.puzzle.kind == PuzzleKind::Klotski));
    /// # Ok::<(), slidewise::ReadError>(())
    /// ```
    pub fn read_any(&self, text: impl AsRef<[u8]>) -> Result<AnyEntry, ReadError> {
        let bytes = text.as_ref();
        // To set up a reader takes longer than to solve a small board.
        let has_fields = self.columns.is_some() || self.pairs || self.goal_column.is_some();
        if self.blank.is_none()
            && !has_fields
            && self.takes_plain()
            && bytes.first().is_some_and(u8::is_ascii_digit)
            && let Some(board) = PlainBoard::read(bytes, self.size.map(entry::to_sides))
        {
            return Ok(AnyEntry::Board(self.plain_entry(plain_board(&board), 1)));
        }
        let mut entries = Reader::with(bytes, self.clone()).into_any();
        let first = entries.next().unwrap_or_else(|| Err(Error::no_board().into()))?;
        match entries.next().transpose()? {
            Some(second) => Err(Error::second_board(second.line()).into()),
            None => Ok(first),
        }
    }

    /// Reads a puzzle whose cells a program has already told apart, in rows of `width` or else as a
    /// flat list. Unlike text, they are never taken for a size, a name or other columns.
    ///
    /// ```
    /// let cells = ["1", "_", "2", "3"].map(String::from);
    /// let entry = slidewise::ReadOptions::new().read_cells(&cells, Some(4))?.into_board()?;
    /// assert_eq!(entry.board.to_string(), "4x1:1,0,2,3");
    /// # Ok::<(), slidewise::ReadError>(())
    /// ```
    pub fn read_cells(
        &self,
        cells: &[String],
        width: Option<usize>,
    ) -> Result<AnyEntry, ReadError> {
        Ok(self.entry(Grid::of_cells(cells, width, &self.for_records())?.into())?)
    }

    /// Matches a board that was made without these options to their [goal](#structfield.goal), by
    /// its [labels](Board::labels), as if it had been read with them.
    pub fn match_board(&self, board: Board) -> Result<Entry, ReadError> {
        match &self.goal {
            Some(goal) if board.own_labels().is_some() || !matching::takes_numbers(goal) => {
                Ok(matching::entry(&matching::tiles_of(&board), Some(goal))?)
            }
            _ => Ok(self.plain_entry(board, 1)),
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
        let written = slidewise_read::read_goal(text, &self.for_records())?;
        Ok(matching::goal(written, self.blank.as_deref())?)
    }

    /// The options with the goal that `text` gives for puzzles of any kind. It sets
    /// [`goal`](#structfield.goal), [`layout_goal`](#structfield.layout_goal) or both.
    pub fn with_goal_text(self, text: &str) -> Result<Self, ReadError> {
        let written = slidewise_read::read_goal(text, &self.for_records())?;
        self.with_written_goal(written)
    }

    /// As [`with_goal_text`](Self::with_goal_text), for cells as [`read_cells`](Self::read_cells) takes them.
    pub fn with_goal_cells(
        self,
        cells: &[String],
        width: Option<usize>,
    ) -> Result<Self, ReadError> {
        let grid = Grid::of_cells(cells, width, &self.for_records()).map_err(Error::in_goal)?;
        self.with_written_goal(slidewise_read::Goal::Grid(grid))
    }

    fn with_written_goal(mut self, written: slidewise_read::Goal) -> Result<Self, ReadError> {
        self.layout_goal = match &written {
            slidewise_read::Goal::Grid(grid) => layout::layout(grid, self.puzzle).ok(),
            _ => None,
        };
        let is_layout =
            self.layout_goal.as_ref().is_some_and(|it| layout::is_meant(it, self.puzzle));
        let goal = matching::goal(written, self.blank.as_deref());
        self.goal = if is_layout { goal.ok() } else { Some(goal?) };
        Ok(self)
    }

    /// Whether a board of plain numbers is an entry as it stands.
    fn takes_plain(&self) -> bool {
        self.puzzle.is_none()
            && self.goal.as_ref().map_or(self.layout_goal.is_none(), matching::takes_numbers)
    }

    #[inline]
    fn plain_entry(&self, board: Board, line: usize) -> Entry {
        Entry { board, goal: self.goal.clone(), line, note: None, json: None }
    }

    fn entry(&self, puzzle: Puzzle) -> Result<AnyEntry, Error> {
        if let Some(entry) = layout::entry(&puzzle, self)? {
            return Ok(AnyEntry::Layout(entry));
        }
        let blank = self.blank.as_deref();
        let mut tiles = Tiles::new(puzzle.start, blank);
        let mut goal = match (&self.goal, puzzle.goal) {
            (Some(_), _) if puzzle.link.is_none() => None,
            (_, goal) => goal.map(|goal| matching::goal(goal?, blank)).transpose()?,
        };
        if let Some(link) = &puzzle.link {
            let labelled = link::labelled(link, &tiles, &goal.unwrap_or_default())?;
            (tiles, goal) = (labelled.0, Some(labelled.1));
        }
        Ok(AnyEntry::Board(matching::entry(&tiles, self.goal.as_ref().or(goal.as_ref()))?))
    }
}

#[inline(always)]
fn plain_board(board: &PlainBoard) -> Board {
    let size = Size::new(board.size().width, board.size().height).expect("a plain board is small");
    Board::from_permutation(size, board.numbers())
}

/// Reads boards in any form from a stream, in constant memory. It does its own buffering.
///
/// A bad board is an error in its place, and reading goes on. It ends early only if the stream
/// fails, is not text, is in a format that is not supported, or has a board of over 16 MiB.
/// An input without any board is an error too. Puzzles with walls or blocks are errors that name
/// them, except to [`into_any`](Self::into_any).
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
    records: Records<R>,
    options: ReadOptions,
    takes_plain: bool,
    /// The boards from the fast path that have not been handed on, with their lines.
    plain: VecDeque<(Board, usize)>,
    noted: Vec<Discriminant<Note>>,
}

impl<R: Read> Reader<R> {
    /// A reader with the default [`ReadOptions`].
    pub fn new(source: R) -> Self {
        Self::with(source, ReadOptions::new())
    }

    /// A reader with `options`.
    pub fn with(source: R, options: ReadOptions) -> Self {
        let records = Records::new(source, options.for_records());
        let takes_plain = options.takes_plain();
        Self { records, options, takes_plain, plain: VecDeque::new(), noted: Vec::new() }
    }

    /// The next board that needs no more of the stream, so this never blocks.
    ///
    /// With [`refill`](Self::refill), it lets a caller deal with the boards at hand before it
    /// waits for a slow source.
    pub fn next_buffered(&mut self) -> Option<Result<Entry, ReadError>> {
        Some(self.next_any_buffered()?.and_then(AnyEntry::into_board))
    }

    /// As [`next_buffered`](Self::next_buffered), for puzzles of any kind.
    pub fn next_any_buffered(&mut self) -> Option<Result<AnyEntry, ReadError>> {
        if self.plain.is_empty() && self.takes_plain {
            self.records
                .take_plain(AHEAD, |it, line| self.plain.push_back((plain_board(it), line)));
        }
        if let Some((board, line)) = self.plain.pop_front() {
            return Some(Ok(AnyEntry::Board(self.options.plain_entry(board, line))));
        }
        let Record { puzzle, json } = self.records.next_buffered()?;
        Some(match puzzle.and_then(|puzzle| self.options.entry(puzzle)) {
            Ok(mut entry) => {
                let (AnyEntry::Board(Entry { note, json: kept, .. })
                | AnyEntry::Layout(LayoutEntry { note, json: kept, .. })) = &mut entry;
                (*note, *kept) = (note.filter(|it| !self.noted.contains(&discriminant(it))), json);
                self.noted.extend(note.as_ref().map(discriminant));
                Ok(entry)
            }
            Err(error) => Err(ReadError { json, ..error.into() }),
        })
    }

    /// Passes the next boards to `take` with their lines, as long as they are at hand and are small
    /// boards of plain numbers, and at most `limit` of them. Their goal is that of the options.
    ///
    /// This spares bulk input an [`Entry`] for each board. Where it stops, go on with
    /// [`next_buffered`](Self::next_buffered).
    #[inline]
    pub fn take_plain(&mut self, limit: usize, mut take: impl FnMut(Board, usize)) {
        let waiting = self.plain.len().min(limit);
        self.plain.drain(..waiting).for_each(|(board, line)| take(board, line));
        if self.takes_plain {
            self.records.take_plain(limit - waiting, |board, line| take(plain_board(board), line));
        }
    }

    /// The puzzles of any kind.
    pub fn into_any(mut self) -> impl Iterator<Item = Result<AnyEntry, ReadError>> {
        std::iter::from_fn(move || self.next_any())
    }

    fn next_any(&mut self) -> Option<Result<AnyEntry, ReadError>> {
        loop {
            let entry = self.next_any_buffered();
            if entry.is_some() || self.is_finished() {
                return entry;
            }
            self.refill();
        }
    }

    /// Reads from the stream once, which may block. Call it when
    /// [`next_buffered`](Self::next_buffered) has no board.
    pub fn refill(&mut self) {
        self.records.refill();
    }

    /// Whether the stream will not be read again, so that only buffered boards can follow.
    pub fn is_finished(&self) -> bool {
        self.records.is_finished()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_any()?.and_then(AnyEntry::into_board))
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
