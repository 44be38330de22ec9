//! Sizes, goals, metrics and notations as the words that options and JSON use.

use std::fmt;
use std::str::FromStr;

use super::Notation;
use super::write::ChunkWriter;
use crate::{Cell, Goal, Layout, Metric, PuzzleKind, Size, Square, Staging, Target};

/// Some text is not a [`Size`], [`Goal`], [`Metric`], [`Notation`] or one of the
/// [quantities](crate::quantities).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    kind: ParseErrorKind,
    message: String,
}

/// What the text of a [`ParseError`] should have been.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// A [`Size`].
    Size,
    /// A [`Goal`].
    Goal,
    /// A [`Metric`].
    Metric,
    /// A [`Notation`].
    Notation,
    /// Some columns of a table.
    Columns,
    /// A [`Staging`].
    Staging,
    /// A [`PuzzleKind`].
    Puzzle,
    /// A time.
    Time,
    /// An amount of memory.
    Bytes,
    /// A number of threads.
    Threads,
}

impl ParseError {
    pub(super) fn new(kind: ParseErrorKind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub(super) fn expected(kind: ParseErrorKind, text: &str, what: &str) -> Self {
        Self::new(kind, format!("{} is not {what}", quoted(text)))
    }

    /// What the text should have been.
    pub fn kind(&self) -> ParseErrorKind {
        self.kind
    }
}

/// A piece of the user's text for a message: in quotes, cut short, and safe for a terminal.
pub(super) fn quoted(text: &str) -> String {
    const LONGEST: usize = 24;
    let shown: String = text.chars().take(LONGEST).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}

/// The width and height in `3x2`, which may be absurd.
fn sides(text: &str) -> Option<(usize, usize)> {
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    Some((whole_number(width)?, whole_number(height)?))
}

/// A run of digits as a number, or as the highest number if it has too many.
pub(super) fn whole_number(text: &str) -> Option<usize> {
    let text = text.trim();
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| text.parse().unwrap_or(usize::MAX))
}

/// `4x3` is four wide and three high. `4` is `4x4`.
impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (width, height) = sides(text)
            .or_else(|| whole_number(text).map(|side| (side, side)))
            .ok_or_else(|| {
            ParseError::expected(
                ParseErrorKind::Size,
                text,
                "a size such as 4x3 (width first) or 4",
            )
        })?;
        Self::new(width, height).map_err(|error| ParseError::new(ParseErrorKind::Size, error))
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Last => f.pad("last"),
            Self::First => f.pad("first"),
            Self::Spiral => f.pad("spiral"),
            Self::Board(board) => board.fmt(f),
            Self::Target(target) => target.fmt(f),
        }
    }
}

/// Its rows as its example's are written, with `?` for a cell that does not matter.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, renumbered) = (self.size(), self.example().renumbered());
        let names = if f.alternate() { self.example() } else { &renumbered };
        let between = if size.height() == 1 { write!(f, "{size}:").map(|()| b',')? } else { b' ' };
        let mut text = ChunkWriter::new(f);
        for cell in 0..size.cells() {
            let separator =
                (cell > 0).then_some(if cell % size.width() == 0 { b'/' } else { between });
            match (self.wanted(Cell::new(cell)), names.labels()) {
                (Some(tile), Some(labels)) => text.label(separator, &labels[tile.index()])?,
                (Some(tile), None) => text.item(separator, Some(tile.number()))?,
                (None, _) => {
                    text.item(separator, None).and_then(|()| text.item(Some(b'?'), None))?
                }
            }
        }
        text.flush()
    }
}

/// Its rows between slashes, with `.` for an empty cell, `#` for a wall and `?` for any.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_one_row = self.squares.len() == self.width;
        let between = if is_one_row { write!(f, "{}x1:", self.width).map(|()| ",")? } else { " " };
        self.squares.iter().enumerate().try_for_each(|(cell, square)| {
            if cell > 0 {
                f.write_str(if cell.is_multiple_of(self.width) { "/" } else { between })?;
            }
            f.write_str(match square {
                Square::Empty => ".",
                Square::Wall => "#",
                Square::Any => "?",
                Square::Piece(label) => label,
            })
        })
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tiles => "tiles",
            Self::Klotski => "klotski",
            Self::RushHour => "rush-hour",
            Self::Blocks => "blocks",
        })
    }
}

/// `tiles`, `klotski`, `rush-hour` or `blocks`.
impl FromStr for PuzzleKind {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "tiles" => Ok(Self::Tiles),
            "klotski" => Ok(Self::Klotski),
            "rush-hour" => Ok(Self::RushHour),
            "blocks" => Ok(Self::Blocks),
            _ => Err(ParseError::expected(
                ParseErrorKind::Puzzle,
                text,
                "a puzzle: use tiles, klotski, rush-hour or blocks",
            )),
        }
    }
}

impl Metric {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Single => "single",
            Self::Multi => "multi",
        }
    }

    /// A length in words: `1 move`, or `4 multi-tile moves`.
    pub fn describe(self, length: usize) -> String {
        let kind = if self == Self::Multi { "multi-tile " } else { "" };
        format!("{length} {kind}move{}", if length == 1 { "" } else { "s" })
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// `single` or `stm`; `multi` or `mtm`.
impl FromStr for Metric {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "single" | "stm" => Ok(Self::Single),
            "multi" | "mtm" => Ok(Self::Multi),
            _ => Err(ParseError::expected(
                ParseErrorKind::Metric,
                text,
                "a metric: use single or multi",
            )),
        }
    }
}

impl fmt::Display for Staging {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rows => "rows",
            Self::Fringe => "fringe",
            Self::Columns => "columns",
        })
    }
}

/// `rows`, `fringe` or `columns`.
impl FromStr for Staging {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "rows" => Ok(Self::Rows),
            "fringe" => Ok(Self::Fringe),
            "columns" => Ok(Self::Columns),
            _ => Err(ParseError::expected(
                ParseErrorKind::Staging,
                text,
                "an order of stages: use rows, fringe, columns, auto, or targets with ; between them",
            )),
        }
    }
}

impl Notation {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Tile => "tile",
            Self::Blank => "blank",
            Self::Number => "number",
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// `tile`, `blank` or `number`.
impl FromStr for Notation {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "tile" => Ok(Self::Tile),
            "blank" => Ok(Self::Blank),
            "number" => Ok(Self::Number),
            _ => Err(ParseError::expected(
                ParseErrorKind::Notation,
                text,
                "a notation: use tile, blank or number",
            )),
        }
    }
}
