//! What the reader cannot tell from the text alone.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::token::{FLAT_BOARD, NEARLY_FLAT_BOARD, are_nearly_distinct, has_word, whole_number};
use crate::{Error, ErrorKind, Family, Grid, GridResult, Size, Tiles, Token, quoted};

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
        match name.trim().to_ascii_lowercase().as_str() {
            "json" => Ok(Self::Json),
            "table" => Ok(Self::Table),
            "text" => Ok(Self::Text),
            _ => {
                let reason = format!("{} is not a format: use json, table or text", quoted(name));
                Err(Error::of_input(ErrorKind::Unsupported, reason))
            }
        }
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
    /// The columns counted from 1. There are none unless the name is a list of them.
    pub(crate) ranges: Vec<RangeInclusive<usize>>,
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
        let ranges = name.split(',').map(range).collect::<Option<Vec<_>>>().unwrap_or_default();
        let is_bad = name.is_empty() || ranges.iter().any(|it| it.is_empty() || it.contains(&0));
        (!is_bad).then(|| Self { name: name.into(), ranges })
    }

    /// The listed fields of the row on `line`.
    pub(crate) fn pick(&self, line: usize, row: &[String]) -> Result<Vec<String>, Error> {
        let fields = |range: &RangeInclusive<usize>| {
            let end = if *range.end() == usize::MAX { row.len() } else { *range.end() };
            row.get(range.start() - 1..end).filter(|fields| !fields.is_empty())
        };
        let picked = self.ranges.iter().map(fields).collect::<Option<Vec<_>>>();
        let reason = || format!("this line does not have the columns {}", self.name);
        Ok(picked.ok_or_else(|| Error::at(line, reason()))?.concat())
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

    /// The caller's columns, if they are given by number.
    pub fn listed_columns(self) -> Option<&'a Columns> {
        self.options.columns.as_ref().filter(|columns| !columns.ranges.is_empty())
    }

    pub fn goal_size(self) -> Option<Size> {
        self.options.goal.as_ref()?.size
    }

    /// Whether a token is a word of some language, and not a label of the caller's goal.
    pub fn is_prose(self, token: &Token) -> bool {
        matches!(token, Token::Word(word) if has_word(word))
            && !self.options.goal.as_ref().is_some_and(|goal| goal.labels.contains(token))
    }

    /// Whether a grid is a puzzle as it stands. Readings of a text are told apart by this.
    pub fn accepts(self, grid: &Grid) -> bool {
        let tiles = Tiles::new(grid.clone(), self.blank());
        let fits = |it: &GoalHint| it.size == Some(grid.size) && tiles.lacks(&it.labels).is_empty();
        let is_given = || self.options.goal.as_ref().is_some_and(fits);
        let takes_any = self.options.any_pieces && grid.size.height > 1;
        (tiles.is_consecutive() && !tiles.has(Token::Wall))
            || (tiles.has(Token::Blank) && (takes_any || is_given()))
            || Family::of(grid).is_some()
    }

    pub fn is_sound(self, reading: &GridResult) -> bool {
        reading.as_ref().is_ok_and(|grid| self.accepts(grid))
    }

    /// Whether a grid may be the goal of the board before it, since the options do not say.
    pub fn may_find_goal(self) -> bool {
        self.options.goal.is_none() && !self.options.pairs
    }

    /// Whether some cells are the tiles of one board, in whatever shape.
    pub fn is_whole(self, cells: &[Token]) -> bool {
        let in_a_row = |_| Grid::new(Size::new(cells.len(), 1), cells.to_vec(), 1);
        self.accepts(&Grid::flat(1, cells.to_vec(), self).unwrap_or_else(in_a_row))
    }

    /// The same, where they are enough to be meant as a board: a few need a marked blank.
    pub fn is_board(self, cells: &[Token]) -> bool {
        let has_blank = cells.len() >= 4 && cells.iter().any(Token::may_be_blank);
        (has_blank || cells.len() >= FLAT_BOARD) && self.is_whole(cells)
    }

    /// Whether some cells are a board, or look like one with a slip.
    pub fn is_like_board(self, cells: &[Token]) -> bool {
        let is_long = cells.len() >= NEARLY_FLAT_BOARD;
        (is_long && are_nearly_distinct(cells.iter())) || self.is_board(cells)
    }
}
