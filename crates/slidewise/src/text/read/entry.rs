//! What a reader yields: puzzles and notes, and its errors in the library's terms.

use std::fmt;

use slidewise_read as read;

use crate::{
    Board, Goal, LayoutPuzzle, PuzzleKind, ReadError, ReadErrorKind, Remedy, Size, Square,
};

/// A board as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The board, with the [labels](Board::labels) that the text gives its tiles.
    pub board: Board,
    /// Its goal, if the options or the input give one.
    pub goal: Option<Goal>,
    /// The line on which it starts, counted from 1.
    pub line: usize,
    /// A remark for the user. An input gets each kind of note once.
    pub note: Option<Note>,
    /// The top-level fields of its record as an object in strict JSON, if the options
    /// [keep it](crate::ReadOptions::keep_json). A table's row has a string for each named column.
    pub json: Option<Box<str>>,
}

/// A puzzle with walls, several blanks or blocks, as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayoutEntry {
    /// The puzzle with its goal.
    pub puzzle: LayoutPuzzle,
    /// The line on which it starts, counted from 1.
    pub line: usize,
    /// As [`Entry::note`].
    pub note: Option<Note>,
    /// As [`Entry::json`].
    pub json: Option<Box<str>>,
}

/// A puzzle of any kind, as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyEntry {
    /// Tiles around one blank.
    Board(Entry),
    /// Walls, several blanks or blocks.
    Layout(LayoutEntry),
}

impl AnyEntry {
    /// The line on which it starts, counted from 1.
    pub fn line(&self) -> usize {
        let (Self::Board(Entry { line, .. }) | Self::Layout(LayoutEntry { line, .. })) = self;
        *line
    }

    /// The ordinary board, or an error that names the other kind of puzzle.
    #[inline]
    pub fn into_board(self) -> Result<Entry, ReadError> {
        let LayoutEntry { puzzle, line, json, .. } = match self {
            Self::Board(entry) => return Ok(entry),
            Self::Layout(entry) => entry,
        };
        let kind = match puzzle.kind {
            PuzzleKind::Tiles if puzzle.start.squares.contains(&Square::Wall) => {
                "a board with walls (#)"
            }
            PuzzleKind::Tiles => "a board with several blanks",
            PuzzleKind::Klotski => "Klotski",
            PuzzleKind::RushHour => "Rush Hour",
            PuzzleKind::Blocks => "a puzzle of blocks",
        };
        let reason = format!(
            "this is {kind}, but only tiles with one blank and no walls are supported here"
        );
        Err(ReadError {
            json,
            ..read::Error::new(read::ErrorKind::Unsupported, line, reason).into()
        })
    }
}

/// A remark on how a board was read, where its writer may have meant something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// The board stands among other columns, which were ignored.
    #[non_exhaustive]
    Columns {
        /// The board's first column, counted from 1.
        first: u16,
        /// Its last column.
        last: u32,
    },
    /// The board was under the only JSON key that holds one, and the key does not say so.
    OnlyKey,
    /// One tile a line was read as a single column, but could be a square of this size.
    Column(Size),
    /// The board has a goal of its own, but the boards before it have none.
    GoalForOne,
    /// No blank is marked, so this number, the highest, was taken for it.
    HighestIsBlank(u32),
    /// The first of several lines counts from 0, as the header that pandas writes does.
    CountingLine,
    /// The board would be an ordinary one if its only wall were the highest tile.
    Wall,
}

impl Note {
    /// The setting that would say what is meant.
    pub fn remedy(&self) -> Option<Remedy> {
        match *self {
            Self::Columns { .. } | Self::OnlyKey | Self::HighestIsBlank(_) | Self::CountingLine => {
                None
            }
            Self::Column(size) => Some(Remedy::Size(Some(size))),
            Self::GoalForOne => Some(Remedy::Goal),
            Self::Wall => Some(Remedy::Puzzle(PuzzleKind::Tiles)),
        }
    }

    pub(super) fn of(grid: &read::Grid) -> Option<Self> {
        Some(match grid.note? {
            read::Note::Columns(first, last) => {
                Self::Columns { first: first.try_into().ok()?, last: last as u32 }
            }
            read::Note::CountingLine => Self::CountingLine,
            read::Note::OnlyKey => Self::OnlyKey,
            read::Note::Column(sides) => Self::Column(to_size(sides)?),
            read::Note::GoalForOne => Self::GoalForOne,
            read::Note::HighestIsBlank(number) => Self::HighestIsBlank(number as u32),
        })
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Columns { first, last } if u32::from(first) == last => {
                write!(f, "the board is read from column {first}")
            }
            Self::Columns { first, last } => {
                write!(f, "the board is read from columns {first}-{last}")
            }
            Self::CountingLine => {
                f.write_str("this line is read as a board; if it is a header, remove it")
            }
            Self::OnlyKey => f.write_str("the board is read from the only key that holds one"),
            Self::Column(size) => write!(f, "one tile a line is read as a column, not as {size}"),
            Self::GoalForOne => {
                f.write_str("the goal after this board is not applied to the boards before it")
            }
            Self::Wall => {
                f.write_str("# is read as a wall, and not as a slip for the highest tile")
            }
            Self::HighestIsBlank(number) => {
                write!(f, "no blank is marked, so {number} is read as the blank")
            }
        }
    }
}

pub(super) fn to_size(sides: read::Size) -> Option<Size> {
    Size::new(sides.width, sides.height).ok()
}

pub(super) fn to_sides(size: Size) -> read::Size {
    read::Size::new(size.width(), size.height())
}

#[doc(hidden)]
impl From<read::Error> for ReadError {
    fn from(error: read::Error) -> Self {
        let kind = match error.kind {
            read::ErrorKind::Io => ReadErrorKind::Io,
            read::ErrorKind::NotText => ReadErrorKind::NotText,
            read::ErrorKind::NoBoard => ReadErrorKind::NoBoard,
            read::ErrorKind::TooLarge => ReadErrorKind::TooLarge,
            read::ErrorKind::Ambiguous => ReadErrorKind::Ambiguous,
            read::ErrorKind::Unsupported => ReadErrorKind::Unsupported,
            read::ErrorKind::Invalid => ReadErrorKind::Invalid,
        };
        let remedy = error.remedy.and_then(|remedy| {
            Some(match remedy {
                read::Remedy::Size(sides) => Remedy::Size(sides.and_then(to_size)),
                read::Remedy::Blank(token) => Remedy::Blank(token),
                read::Remedy::Columns(columns) => Remedy::Columns(columns),
                read::Remedy::Goal => Remedy::Goal,
                read::Remedy::GoalColumn(name) => Remedy::GoalColumn(name),
                read::Remedy::Pairs => Remedy::Pairs,
                read::Remedy::Puzzle(name) => Remedy::Puzzle(name.parse().ok()?),
            })
        });
        Self { line: error.line, kind, reason: error.reason, remedy, json: None }
    }
}
