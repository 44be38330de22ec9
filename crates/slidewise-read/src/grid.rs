//! A rectangle of cells as they were written, before it is known to be a puzzle.

use std::fmt;

use crate::token::whole_number;
use crate::{Error, ErrorKind, Hints, Note, Options, Remedy, Token};

pub(crate) type GridResult = Result<Grid, Error>;

/// A width and a height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Size {
    /// The longest side of a grid that is read.
    pub const MAX_SIDE: usize = 256;

    /// A size, which is not checked.
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    /// The size that is written as `3x2`, which may be absurd.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (width, height) = text.split_once(['x', 'X', '*'])?;
        Some(Self::new(whole_number(width)?, whole_number(height)?))
    }

    /// The square that has so many cells.
    pub(crate) fn square(cells: usize) -> Option<Self> {
        Some(Self::new(cells.isqrt(), cells.isqrt())).filter(|size| size.cells() == cells)
    }

    pub(crate) fn cells(self) -> usize {
        self.width.saturating_mul(self.height)
    }

    pub(crate) fn is_square(self) -> bool {
        self.width == self.height
    }

    /// Refuses a size that no board has.
    pub(crate) fn checked(self, line: usize) -> Result<Self, Error> {
        let (sides, most) = ([self.width, self.height], Self::MAX_SIDE);
        if sides.iter().all(|side| (1..=most).contains(side)) {
            return Ok(self);
        }
        let kind = if sides.contains(&0) { ErrorKind::Invalid } else { ErrorKind::TooLarge };
        let reason = format!("{self} is not a possible size: each side is from 1 to {most}");
        Err(Error::new(kind, line, reason))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A token for each cell of a rectangle. Labels may be anything, and may repeat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// Its size.
    pub size: Size,
    /// The cells in reading order.
    pub cells: Vec<Token>,
    /// A remark on how it was found.
    pub note: Option<Note>,
    /// Whether the size was stated, so that no row can have been lost.
    pub(crate) is_sized: bool,
    /// The line of each row, or the only line.
    lines: Vec<usize>,
}

impl Grid {
    /// A grid on one line. The cells must fill the size.
    pub fn new(size: Size, cells: Vec<Token>, line: usize) -> Self {
        Self { size, cells, note: None, is_sized: false, lines: vec![line] }
    }

    /// The grid of cells that a program has already told apart, in rows of `width` or else as a flat
    /// list. Each is one label or the blank, so nothing is left to find.
    pub fn of_cells(cells: &[String], width: Option<usize>, options: &Options) -> GridResult {
        let hints = Hints::new(options);
        let size = width.map(|width| Size::new(width, cells.len() / width.max(1)));
        match size.zip(hints.size) {
            _ if cells.is_empty() => Err(Error::no_board()),
            Some((size, given)) if size != given => Err(other_size(1, size, given)),
            _ => {
                Self::flat(1, cells.iter().map(|it| hints.token(it)).collect(), hints.or_size(size))
            }
        }
    }

    /// The line on which the grid starts.
    pub fn line(&self) -> usize {
        self.lines[0]
    }

    pub(crate) fn line_of(&self, cell: usize) -> usize {
        *self.lines.get(cell / self.size.width).unwrap_or(&self.lines[0])
    }

    /// Refuses `?`, which only a goal may have.
    pub fn check_is_start(&self) -> Result<(), Error> {
        let Some(cell) = self.cells.iter().position(|it| *it == Token::Any) else { return Ok(()) };
        let reason = "\"?\" is for a goal's cells that do not matter, not for a board";
        Err(Error::at(self.line_of(cell), reason))
    }

    /// The grid of a flat list, which has the stated size, or else the goal's, or else is a square.
    pub(crate) fn flat(line: usize, cells: Vec<Token>, hints: Hints<'_>) -> GridResult {
        let count = cells.len();
        if count == 1 && hints.size.is_none() && cells[0].is_label() && !cells[0].may_be_blank() {
            return Err(Error::not_a_board(line, &cells[0].to_string()));
        }
        let stated = hints.size.or(hints.goal_size().filter(|size| size.cells() == count));
        let size = stated.or(Size::square(count)).ok_or_else(|| not_a_square(line, &cells))?;
        if size.checked(line)?.cells() != count {
            let reason = format!("a {size} board has {} cells, not {count}", size.cells());
            return Err(Error::at(line, reason));
        }
        Ok(Self { is_sized: stated.is_some(), ..Self::new(size, cells, line) })
    }

    /// The grid of some rows, each with its line. A single row is a flat list.
    pub(crate) fn of_rows(rows: Vec<(usize, Vec<Token>)>, hints: Hints<'_>) -> GridResult {
        let line = rows.first().ok_or_else(Error::no_board)?.0;
        let size = Size::new(rows[0].1.len(), rows.len());
        if rows.iter().any(|(_, row)| row.len() != size.width) {
            return Err(ragged(&rows));
        }
        let lines = rows.iter().map(|(line, _)| *line).collect();
        let cells: Vec<_> = rows.into_iter().flat_map(|(_, row)| row).collect();
        match hints.size {
            _ if size.height == 1 => Self::flat(line, cells, hints),
            Some(_) if size.width == 1 => Self::flat(line, cells, hints),
            Some(stated) if stated != size => Err(other_size(line, size, stated)),
            stated => {
                let is_sized = stated.or(hints.goal_size()) == Some(size);
                Ok(Self { size: size.checked(line)?, cells, note: None, is_sized, lines })
            }
        }
    }
}

pub(crate) fn other_size(line: usize, found: Size, stated: Size) -> Error {
    Error::at(line, format!("the board is {found}, but its size is given as {stated}"))
}

/// Names the first row whose length differs from that of most.
fn ragged(rows: &[(usize, Vec<Token>)]) -> Error {
    let length = |row: usize| rows[row].1.len();
    let usual = usize::from(rows.len() > 2 && length(1) == length(2));
    let odd = (0..rows.len()).find(|&row| length(row) != length(usual)).unwrap_or_default();
    let (count, plural) = (length(odd), if length(odd) == 1 { "" } else { "s" });
    let mut reason = format!("row {} has {count} tile{plural}", odd + 1);
    reason += &format!(", but row {} has {}", usual + 1, length(usual));
    let has_blank = rows.iter().flat_map(|(_, row)| row).any(Token::may_be_blank);
    if length(odd) + 1 == length(usual) && !has_blank {
        reason += "; if the blank is left out, write it as 0";
    }
    Error::at(rows[odd].0, reason)
}

/// Says what a flat list lacks to be a square, or else the rectangle that it could be.
fn not_a_square(line: usize, cells: &[Token]) -> Error {
    let count = cells.len();
    let mut reason = format!("{count} tiles in a line do not make a square");
    let mut likely = (2..=count.isqrt()).rev().find(|height| count.is_multiple_of(*height));
    if let Some(square) = Size::square(count + 1) {
        let mut is_missing = vec![true; count + 1];
        let number = |token: &Token| if token.may_be_blank() { Some(0) } else { token.number() };
        cells.iter().filter_map(number).filter(|&n| n <= count).for_each(|n| is_missing[n] = false);
        if let [missing] = (0..=count).filter(|&n| is_missing[n]).collect::<Vec<_>>()[..] {
            let name = if missing == 0 { "the blank".into() } else { missing.to_string() };
            reason += &format!("; a {square} board has {} cells, and {name} is missing", count + 1);
            if missing < count {
                return Error::at(line, reason);
            }
            likely = None;
        }
    }
    let size = likely.map(|height| Size::new(count / height, height));
    Error::ambiguous(line, reason, Remedy::Size(size.filter(|size| size.checked(line).is_ok())))
}
