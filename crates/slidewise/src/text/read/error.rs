//! What the reader has to say about an input: errors, and notes on readings that may surprise.

use std::fmt;

use crate::{Remedy, Size};

/// The most text that one board may take.
pub(super) const MAX_TEXT: usize = 16 << 20;

/// Why some text is not a board. It displays as `line 3: 8 appears twice and 6 is missing`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: Option<usize>,
    kind: ReadErrorKind,
    reason: String,
    remedy: Option<Remedy>,
    pub(super) json: Option<Box<str>>,
}

/// The kinds of [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The stream failed.
    Io,
    /// The input is not text. It may be an image.
    NotText,
    /// The input holds no board at all.
    NoBoard,
    /// The text is past a limit.
    TooLarge,
    /// The text has several readings.
    Ambiguous,
    /// The text describes a puzzle, or is in a format, that is not supported.
    Unsupported,
    /// The text is not a board.
    Invalid,
}

impl ReadError {
    pub(super) fn of_input(kind: ReadErrorKind, reason: impl ToString) -> Self {
        Self { line: None, kind, reason: reason.to_string(), remedy: None, json: None }
    }

    pub(super) fn at(line: usize, reason: impl ToString) -> Self {
        Self::of_input(ReadErrorKind::Invalid, reason).on_line(line)
    }

    pub(super) fn ambiguous(line: usize, reason: impl ToString) -> Self {
        Self::of_input(ReadErrorKind::Ambiguous, reason).on_line(line)
    }

    pub(super) fn unsupported(line: usize, reason: impl ToString) -> Self {
        Self::of_input(ReadErrorKind::Unsupported, reason).on_line(line)
    }

    pub(super) fn no_board() -> Self {
        Self::of_input(ReadErrorKind::NoBoard, "there is no board in the input")
    }

    pub(super) fn second_board(line: usize) -> Self {
        Self::at(line, "expected one board, but here is a second")
    }

    pub(super) fn too_long(line: usize) -> Self {
        let reason = format!("a board may take at most {} MiB of text", MAX_TEXT >> 20);
        Self::of_input(ReadErrorKind::TooLarge, reason).on_line(line)
    }

    pub(super) fn too_high(line: usize) -> Self {
        let reason = format!("a board may have at most {} rows", Size::MAX_SIDE);
        Self::of_input(ReadErrorKind::TooLarge, reason).on_line(line)
    }

    pub(super) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(super) fn mended_by(self, remedy: impl Into<Option<Remedy>>) -> Self {
        Self { remedy: remedy.into(), ..self }
    }

    /// The same fault, found in a goal.
    pub(super) fn in_goal(self) -> Self {
        Self { reason: format!("the goal is not a board: {}", self.reason), ..self }
    }

    /// The line at fault, counted from 1, unless the fault lies with the input as a whole.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The kind of fault.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// The setting that may mend it.
    pub fn remedy(&self) -> Option<&Remedy> {
        self.remedy.as_ref()
    }

    /// The JSON object at fault, if the options [keep it](crate::ReadOptions::keep_json).
    pub fn json(&self) -> Option<&str> {
        self.json.as_deref()
    }

    /// What is wrong, without the line.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.reason),
            None => f.write_str(&self.reason),
        }
    }
}

impl std::error::Error for ReadError {}

/// A remark on how a board was read, where its writer may have meant something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// The board stands among other columns, which were ignored.
    #[non_exhaustive]
    Columns {
        /// The board's first column, counted from 1.
        // It is narrow so that an entry fits in 128 bytes, which bulk input copies without a call.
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
}

impl Note {
    /// The setting that would say what is meant.
    pub fn remedy(&self) -> Option<Remedy> {
        match *self {
            Self::Columns { .. } | Self::OnlyKey => None,
            Self::Column(size) => Some(Remedy::Size(Some(size))),
            Self::GoalForOne => Some(Remedy::Goal),
        }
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
            Self::OnlyKey => f.write_str("the board is read from the only key that holds one"),
            Self::Column(size) => write!(f, "one tile a line is read as a column, not as {size}"),
            Self::GoalForOne => {
                f.write_str("the goal after this board is not applied to the boards before it")
            }
        }
    }
}
