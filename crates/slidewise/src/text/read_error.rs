//! Why some text is not a board.

use std::fmt;

use crate::Remedy;

/// Why some text is not a board. It displays as `line 3: 8 appears twice and 6 is missing`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub(super) line: Option<usize>,
    pub(super) kind: ReadErrorKind,
    pub(super) reason: String,
    pub(super) remedy: Option<Remedy>,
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

    /// Where a second board may be a goal: the setting that says that it is not.
    pub fn other_remedy(&self) -> Option<&Remedy> {
        matches!(self.remedy, Some(Remedy::Pairs | Remedy::GoalColumn(_)))
            .then_some(&Remedy::UsualGoal)
    }

    /// The fields of the record at fault, as `Entry::json` has them.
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
