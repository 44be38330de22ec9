//! What the reader has to say about an input: errors, and notes on readings that may surprise.

use std::fmt;

use crate::Size;

/// Why some text is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The line at fault, counted from 1, unless the fault lies with the input as a whole.
    pub line: Option<usize>,
    /// The kind of fault.
    pub kind: ErrorKind,
    /// What is wrong. It names no flag.
    pub reason: String,
    /// The option that may mend it.
    pub remedy: Option<Remedy>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The stream failed.
    Io,
    /// The input is not text.
    NotText,
    /// The input holds no board at all.
    NoBoard,
    /// The text is past a limit.
    TooLarge,
    /// The text has several readings.
    Ambiguous,
    /// The format is not supported.
    Unsupported,
    /// The text is not a board.
    Invalid,
}

/// An option that settles what some text means, with its likely value if the text suggests one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// The size of the board.
    Size(Option<Size>),
    /// The token that stands for the blank.
    Blank(Option<String>),
    /// The columns that hold the board.
    Columns(Option<String>),
    /// The goal, as a board.
    Goal,
    /// The field that holds the goal.
    GoalColumn(String),
    /// That boards come as start, goal, start, goal.
    Pairs,
    /// That the grid is a puzzle with walls, several blanks or blocks, of this name.
    Puzzle(&'static str),
}

/// A remark on how a board was read, where its writer may have meant something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// The board stands in the columns from the first to the last, counted from 1, among others.
    Columns(usize, usize),
    /// The board was under the only JSON key that holds one, and the key does not say so.
    OnlyKey,
    /// One tile a line was read as a single column, but could be a square of this size.
    Column(Size),
    /// The board has a goal of its own, but the boards before it have none.
    GoalForOne,
    /// No blank is marked, so this number, the highest, was taken for it.
    HighestIsBlank(usize),
    /// The first of several lines counts from 0, as the header that pandas writes does.
    CountingLine,
}

impl Error {
    /// A fault of the input as a whole.
    pub fn of_input(kind: ErrorKind, reason: impl ToString) -> Self {
        Self { line: None, kind, reason: reason.to_string(), remedy: None }
    }

    /// A fault of some kind on a line.
    pub fn new(kind: ErrorKind, line: usize, reason: impl ToString) -> Self {
        Self { line: Some(line), ..Self::of_input(kind, reason) }
    }

    /// Text that is not a board.
    pub fn at(line: usize, reason: impl ToString) -> Self {
        Self::new(ErrorKind::Invalid, line, reason)
    }

    /// Text with several readings, and the option that picks one.
    pub fn ambiguous(line: usize, reason: impl ToString, remedy: Remedy) -> Self {
        Self::new(ErrorKind::Ambiguous, line, reason).mended_by(remedy)
    }

    /// An input without any board.
    pub fn no_board() -> Self {
        Self::of_input(ErrorKind::NoBoard, "there is no board in the input")
    }

    /// Text that is nothing like a board.
    pub(crate) fn not_a_board(line: usize, text: &str) -> Self {
        Self::at(line, format!("{} is not a board", quoted(text.trim())))
    }

    /// A second board where one was expected.
    pub fn second_board(line: usize) -> Self {
        Self::at(line, "expected one board, but here is a second")
    }

    /// The same error with a remedy.
    #[must_use]
    pub fn mended_by(self, remedy: impl Into<Option<Remedy>>) -> Self {
        Self { remedy: remedy.into(), ..self }
    }

    /// The same fault, found in a goal.
    #[must_use]
    pub fn in_goal(self) -> Self {
        Self { reason: format!("the goal is not a board: {}", self.reason), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.map_or(Ok(()), |line| write!(f, "line {line}: "))?;
        f.write_str(&self.reason)
    }
}

impl std::error::Error for Error {}

/// A piece of the user's text for a message: in quotes, cut short, and safe for a terminal.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 24;
    let shown: String = text.chars().take(LONGEST).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}
