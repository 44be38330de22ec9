//! What a reader cannot tell from the text alone.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::grid::LabelGrid;
use super::matching;
use crate::text::names::whole_number;
use crate::{Board, Goal, ParseError, ParseErrorKind, Size};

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
    /// Whether a board from a JSON object comes with that object's [text](crate::Entry::json), and so
    /// does its error. A line may then take up to 1 GiB.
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

    /// Whether `grid` is a board: its labels have a natural order, or are those of the goal.
    /// Readings of a text are told apart by this.
    pub(super) fn accepts(&self, grid: &LabelGrid) -> bool {
        grid.is_natural()
            || (self.goal_size().is_some() && matching::entry(grid, self.goal.as_ref()).is_ok())
    }

    /// Whether the goal has a tile with this label.
    pub(super) fn has_label(&self, label: &str) -> bool {
        let labels = self.goal.as_ref().and_then(matching::example).and_then(Board::labels);
        labels.is_some_and(|labels| labels.iter().any(|other| other == label))
    }

    /// The size of a target, or of a goal that has labels of its own.
    pub(super) fn goal_size(&self) -> Option<Size> {
        matching::example(self.goal.as_ref()?).map(Board::size)
    }
}

/// The columns that hold a board: `2-17`, `2-` or `1,3-5`, as `cut` counts them, or else the name in
/// a header or the key in JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    pub(super) name: String,
    /// The columns counted from 1, if the name is a list of them.
    pub(super) ranges: Option<Vec<RangeInclusive<usize>>>,
}

impl FromStr for Columns {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let end = |text: &str, open| if text.is_empty() { Some(open) } else { whole_number(text) };
        let range = |text: &str| match text.split_once('-') {
            Some((first, last)) => Some(end(first, 1)?..=end(last, usize::MAX)?),
            None => whole_number(text).map(|column| column..=column),
        };
        let name = text.trim();
        let ranges: Option<Vec<_>> = name.split(',').map(range).collect();
        let is_bad = |range: &RangeInclusive<usize>| range.is_empty() || range.contains(&0);
        if name.is_empty() || ranges.iter().flatten().any(is_bad) {
            let what = "a name, or columns such as 2-17, counted from 1";
            return Err(ParseError::expected(ParseErrorKind::Columns, text, what));
        }
        Ok(Self { name: name.into(), ranges })
    }
}
