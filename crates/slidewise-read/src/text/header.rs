//! A line of one or two numbers above boards: their size or their count. It must check out.

use super::row::Row;
use crate::{Error, Grid, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    /// The side of every board, or the number of boards.
    Number(usize),
    /// The sides, in either order.
    Sides(usize, usize),
    /// `3x2`.
    Size(Size),
}

#[derive(Clone, Debug)]
pub(super) struct Header {
    line: usize,
    pub claim: Claim,
    /// The boards under it so far.
    pub boards: usize,
    /// Whether a board has shown that a single number is not the side.
    is_count: bool,
}

impl Header {
    fn new(line: usize, claim: Claim) -> Self {
        Self { line, claim, boards: 0, is_count: false }
    }

    /// The header that a row could be.
    pub fn of(row: &Row) -> Option<Self> {
        if let Some(size) = Size::parse(row.text.trim().trim_end_matches(':')) {
            return size.checked(row.line).ok().map(|size| Self::new(row.line, Claim::Size(size)));
        }
        let claim = match row.numbers()?[..] {
            [number] if number > 0 => Claim::Number(number),
            [first @ 1..=Size::MAX_SIDE, second @ 1..=Size::MAX_SIDE] => {
                Claim::Sides(first, second)
            }
            _ => return None,
        };
        Some(Self::new(row.line, claim))
    }

    /// Whether this header, which is `row`, cannot be the first row of a board that goes on with `next`.
    pub fn is_above(&self, row: &Row, next: &Row) -> bool {
        let (length, below) = (row.cells.len(), next.cells.len());
        match self.claim {
            _ if row
                .with_hashes
                .as_ref()
                .is_some_and(|it| it.cells.len() == next.whole().cells.len()) =>
            {
                false
            }
            Claim::Size(size) => !next.is_spelled || size.is_square() || length != below,
            Claim::Sides(first, second) if first == second => first > 1,
            // `1   3` and `1,,3` are rows with a blank.
            Claim::Sides(..) => {
                below > length && row.with_gap(next).is_none() && !(next.is_spelled && below == 3)
            }
            Claim::Number(_) if next.is_spelled => row.text.trim().len().abs_diff(below) > 1,
            Claim::Number(_) => {
                next.filled().len() > 2
                    || (length == 1 && below > 1 && row.with_gap(next).is_none())
            }
        }
    }

    /// The size that it states for boards whose rows have `width` cells.
    pub fn size_for(&self, width: usize) -> Option<Size> {
        match self.claim {
            Claim::Number(side) => (width == 1 && !self.is_count).then_some(Size::new(side, side)),
            Claim::Sides(first, second) if width == first || first == second => {
                Some(Size::new(first, second))
            }
            Claim::Sides(first, second) => (width == second).then_some(Size::new(second, first)),
            Claim::Size(size) => Some(size),
        }
    }

    /// Refuses a grid whose size contradicts the header.
    pub fn check(&mut self, grid: &Grid) -> Result<(), Error> {
        self.check_size(grid.size).map_err(|reason| Error::at(grid.line(), reason))
    }

    pub fn check_size(&mut self, size: Size) -> Result<(), String> {
        match self.claim {
            Claim::Number(side) => self.is_count |= size != Size::new(side, side),
            _ if self.size_for(size.width) == Some(size) => {}
            _ => {
                return Err(format!(
                    "the board is {size}, but line {} gives another size",
                    self.line
                ));
            }
        }
        Ok(())
    }

    /// Whether the only board so far contradicts the header unless others follow.
    pub fn doubts_first(&self) -> bool {
        self.boards == 1 && self.verdict().is_err()
    }

    /// Checks the header against all boards under it.
    pub fn verdict(&self) -> Result<(), Error> {
        let boards = self.boards;
        match self.claim {
            Claim::Number(number) if boards != number && (self.is_count || boards == 0) => {
                let follow =
                    if boards == 1 { "board of another size follows" } else { "boards follow" };
                let reason = format!(
                    "{number} should be the size or the number of boards, but {boards} {follow}"
                );
                Err(Error::at(self.line, reason))
            }
            _ if boards == 0 => Err(Error::at(self.line, "no board follows this size")),
            _ => Ok(()),
        }
    }

    /// The same header over other headers, where it can only be a count.
    pub fn into_count(self) -> Self {
        Self { is_count: true, ..self }
    }
}
