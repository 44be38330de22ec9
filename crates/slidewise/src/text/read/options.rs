//! What a reader cannot tell from the text alone.

use std::str::FromStr;

use slidewise_read::{self as read, Format, GoalHint, Token};

use super::entry::to_sides;
use super::matching;
use crate::{Goal, Layout, ParseError, ParseErrorKind, PuzzleKind, Size, Square};

/// What a [`Reader`](crate::Reader) cannot tell from the text alone.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The size of every board. Only a flat list that is not a square needs it.
    pub size: Option<Size>,
    /// The token that stands for the blank. The other tiles are numbered from 1 in their order.
    pub blank: Option<String>,
    /// Whether a person is typing, so that a complete square should not wait for another row.
    pub terminal: bool,
    /// The goal of every board, in place of any in the input. Boards may have its labels.
    pub goal: Option<Goal>,
    /// Whether boards come as start, goal, start, goal.
    pub pairs: bool,
    /// The columns, or the JSON key, that hold the board.
    pub columns: Option<Columns>,
    /// The format of the input, in place of the one that its first records suggest.
    pub format: Option<Format>,
    /// The column, or the JSON key, that holds each board's goal.
    pub goal_column: Option<String>,
    /// The rules of every puzzle. Several blanks and blocks of any shape need them.
    pub puzzle: Option<PuzzleKind>,
    /// The goal of every puzzle with walls, several blanks or blocks, in place of
    /// [`goal`](#structfield.goal). [`with_goal_text`](Self::with_goal_text) sets it.
    pub layout_goal: Option<Layout>,
    /// Whether a board from a JSON object or a table comes with the record's
    /// [fields](crate::Entry::json), and so does its error. An object may then take up to 1 GiB.
    pub keep_json: bool,
}

impl ReadOptions {
    /// The defaults, which read every form that is not ambiguous.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`size`](#structfield.size).
    #[must_use]
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Sets [`blank`](#structfield.blank).
    #[must_use]
    pub fn blank(self, token: impl Into<String>) -> Self {
        Self { blank: Some(token.into()), ..self }
    }

    /// Sets [`terminal`](#structfield.terminal).
    #[must_use]
    pub fn terminal(self, terminal: bool) -> Self {
        Self { terminal, ..self }
    }

    /// Sets [`goal`](#structfield.goal).
    #[must_use]
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// Sets [`pairs`](#structfield.pairs).
    #[must_use]
    pub fn pairs(self, pairs: bool) -> Self {
        Self { pairs, ..self }
    }

    /// Sets [`columns`](#structfield.columns).
    #[must_use]
    pub fn columns(self, columns: Columns) -> Self {
        Self { columns: Some(columns), ..self }
    }

    /// Sets [`format`](#structfield.format).
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Sets [`goal_column`](#structfield.goal_column).
    #[must_use]
    pub fn goal_column(self, name: impl Into<String>) -> Self {
        Self { goal_column: Some(name.into()), ..self }
    }

    /// Sets [`puzzle`](#structfield.puzzle).
    #[must_use]
    pub fn puzzle(self, kind: PuzzleKind) -> Self {
        Self { puzzle: Some(kind), ..self }
    }

    /// The options for the part of the reader that knows no boards.
    pub(super) fn for_records(&self) -> read::Options {
        let of_goal = |goal: &Goal| GoalHint {
            size: match goal {
                Goal::Board(board) => Some(to_sides(board.size())),
                Goal::Target(target) => Some(to_sides(target.size())),
                _ => None,
            },
            labels: matching::wanted_cells(goal),
        };
        let of_layout = |Layout { width, squares }: &Layout| {
            let label = |square: &Square| match square {
                Square::Piece(label) => Some(Token::new(label, None)),
                _ => None,
            };
            let size = squares.len().checked_div(*width).map(|rows| read::Size::new(*width, rows));
            GoalHint { size, labels: squares.iter().filter_map(label).collect() }
        };
        read::Options {
            format: self.format,
            size: self.size.map(to_sides),
            blank: self.blank.clone(),
            terminal: self.terminal,
            goal: self.goal.as_ref().map(of_goal).or(self.layout_goal.as_ref().map(of_layout)),
            pairs: self.pairs,
            columns: self.columns.clone().map(|columns| columns.0),
            goal_column: self.goal_column.clone(),
            any_pieces: self.puzzle.is_some(),
            keep_json: self.keep_json,
        }
    }
}

/// The columns that hold a board: `2-17`, `2-` or `1,3-5`, as `cut` counts them, or else the name in
/// a header or the key in JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns(read::Columns);

impl FromStr for Columns {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let what = "a name, or columns such as 2-17, counted from 1";
        let columns = read::Columns::new(text).map(Self);
        columns.ok_or_else(|| ParseError::expected(ParseErrorKind::Columns, text, what))
    }
}
