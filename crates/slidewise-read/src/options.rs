//! What the reader cannot tell from the text alone.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::grid::GridResult;
use crate::token::whole_number;
use crate::{Error, ErrorKind, Family, Grid, Size, Tiles, Token, quoted};

/// What the reader cannot tell from the text alone.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The format of the input, in place of the one that its first records suggest.
    pub format: Option<Format>,
    /// The size of every board.
    pub size: Option<Size>,
    /// The token that stands for the blank.
    pub blank: Option<String>,
    /// Whether a person is typing, so that a complete square should not wait for another row.
    pub terminal: bool,
    /// The caller's goal, which makes any goal in the input irrelevant.
    pub goal: Option<GoalHint>,
    /// Whether boards come as start, goal, start, goal.
    pub pairs: bool,
    /// The columns, or the JSON key, that hold the board.
    pub columns: Option<Columns>,
    /// The column or the JSON key that holds the goal.
    pub goal_column: Option<String>,
    /// Whether grids may have several blanks and blocks of any shape.
    pub any_pieces: bool,
    /// Whether records come with their fields as [JSON](crate::Record::json).
    pub keep_json: bool,
}

/// The formats of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// JSON values, one after the other or in a list. Python's literals count too.
    Json,
    /// Rows of fields, of which some hold the board.
    Table,
    /// Anything else: rows under each other, boards on one line, and lists in code.
    Text,
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let formats = [("json", Self::Json), ("table", Self::Table), ("text", Self::Text)];
        let found = formats.into_iter().find(|(it, _)| it.eq_ignore_ascii_case(name.trim()));
        let reason = || format!("{} is not a format: use json, table or text", quoted(name));
        found
            .map(|(_, format)| format)
            .ok_or_else(|| Error::of_input(ErrorKind::Unsupported, reason()))
    }
}

/// What the caller's goal says about the boards. A goal such as `last` says nothing.
#[derive(Clone, Debug, Default)]
pub struct GoalHint {
    /// The size of the goal.
    pub size: Option<Size>,
    /// The labels that every board must have.
    pub labels: Vec<Token>,
}

/// The columns that hold a board: `2-17`, `2-` or `1,3-5`, as `cut` counts them, or else a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    pub(crate) name: String,
    /// The columns counted from 1, if the name is a list of them.
    pub(crate) ranges: Option<Vec<RangeInclusive<usize>>>,
}

impl Columns {
    /// The columns that `text` names, unless it is empty or has an impossible range.
    pub fn new(text: &str) -> Option<Self> {
        let end = |text: &str, open| if text.is_empty() { Some(open) } else { whole_number(text) };
        let range = |text: &str| match text.split_once('-') {
            Some((first, last)) => Some(end(first, 1)?..=end(last, usize::MAX)?),
            None => whole_number(text).map(|column| column..=column),
        };
        let name = text.trim();
        let ranges: Option<Vec<_>> = name.split(',').map(range).collect();
        let is_bad = |range: &RangeInclusive<usize>| range.is_empty() || range.contains(&0);
        (!name.is_empty() && !ranges.iter().flatten().any(is_bad))
            .then(|| Self { name: name.into(), ranges })
    }

    /// The indices of the listed columns among `count`, unless some are beyond those.
    pub(crate) fn indices(&self, count: usize) -> Option<Vec<usize>> {
        let mut indices = Vec::new();
        for range in self.ranges.as_ref()? {
            let last = if *range.end() == usize::MAX { count } else { *range.end() };
            (last.max(*range.start()) <= count).then(|| indices.extend(range.start() - 1..last))?;
        }
        Some(indices)
    }
}

/// The options, with the size that holds at some place in the input.
#[derive(Clone, Copy)]
pub(crate) struct Hints<'a> {
    pub options: &'a Options,
    pub size: Option<Size>,
}

impl<'a> Hints<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { options, size: options.size }
    }

    /// The same hints with a size that the input states. The caller's size comes first.
    pub fn or_size(self, size: Option<Size>) -> Self {
        Self { size: self.size.or(size), ..self }
    }

    pub fn blank(self) -> Option<&'a str> {
        self.options.blank.as_deref()
    }

    pub fn token(self, word: &str) -> Token {
        Token::new(word, self.blank())
    }

    pub fn goal_size(self) -> Option<Size> {
        self.options.goal.as_ref()?.size
    }

    /// Whether a token is a word of some language, and not a label of the caller's goal.
    pub fn is_prose(self, token: &Token) -> bool {
        matches!(token, Token::Word(word) if crate::token::has_word(word))
            && !self.options.goal.as_ref().is_some_and(|goal| goal.labels.contains(token))
    }

    /// Whether a grid is a puzzle as it stands. Readings of a text are told apart by this.
    pub fn accepts(self, grid: &Grid) -> bool {
        let tiles = Tiles::new(grid.clone(), self.blank());
        let fits = |goal: &GoalHint| {
            goal.size == Some(grid.size)
                && tiles.has_blank()
                && tiles.lacks(&goal.labels).is_empty()
        };
        tiles.is_natural()
            || self.options.goal.as_ref().is_some_and(fits)
            || Family::of(grid).is_some()
            || (self.options.any_pieces && grid.size.height > 1 && tiles.has_blank())
    }

    pub fn is_sound(self, reading: &GridResult) -> bool {
        reading.as_ref().is_ok_and(|grid| self.accepts(grid))
    }

    /// Whether some cells are the tiles of one board, in whatever shape.
    pub fn is_whole(self, cells: &[Token]) -> bool {
        let flat = Grid::flat(1, cells.to_vec(), self);
        let in_a_row = || Grid::new(Size::new(cells.len(), 1), cells.to_vec(), 1);
        flat.map_or_else(
            |_| Tiles::new(in_a_row(), self.blank()).is_natural(),
            |grid| self.accepts(&grid),
        )
    }
}
