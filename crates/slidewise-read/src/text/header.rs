//! A line of one or two numbers above boards: their size or their count. It must check out.

use super::aligned;
use super::block::{Block, Moment};
use super::row::Row;
use crate::{Error, Hints, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Claim {
    /// The side of every board, unless one has another size and shows it to be a count.
    Side(usize),
    /// The number of boards.
    Count(usize),
    /// The sides, in either order.
    Sides(usize, usize),
    /// `3x2`.
    Size(Size),
}

#[derive(Clone, Debug)]
pub(super) struct Header {
    pub line: usize,
    claim: Claim,
    /// The number of boards above it.
    pub above: usize,
}

impl Header {
    /// The header that a row could be.
    pub fn of(row: &Row) -> Option<Self> {
        let claim = match Size::parse(row.text.trim().trim_end_matches(':')) {
            // `1 x 3` is a row with a blank.
            Some(size) if size.is_square() || row.cells.len() == 1 || row.is_spelled() => {
                Claim::Size(size.checked(row.line).ok()?)
            }
            _ => match row.numbers().filter(|numbers| !numbers.contains(&0))?[..] {
                [side] => Claim::Side(side),
                [one, other] if one.max(other) <= Size::MAX_SIDE => Claim::Sides(one, other),
                _ => return None,
            },
        };
        Some(Self { line: row.line, claim, above: 0 })
    }

    /// The header that the first row of a block is, if that is certain at this moment.
    pub fn opening(block: &Block, moment: Moment, hints: Hints<'_>) -> Option<Self> {
        let ([first, rest @ ..], None) = (&block.rows[..], block.height) else { return None };
        let (header, is_end, width) = (Self::of(first)?, moment == Moment::End, block.width());
        let is_first_of = |rows: &[Row]| match rows {
            [row, _, ..] => Self::of(row).is_some_and(|header| header.stands_out(&rows[..2])),
            last => is_end && last.first().and_then(Self::of).is_some(),
        };
        // A count may stand above a size.
        let is_count = first.cells.len() == 1 && is_first_of(rest) && !block.is_whole(hints);
        // One that looks like a row is a header only if the others are boards without it: `3` above
        // one tile a line, or `3 2` above rows of two.
        let is_size = |size: Size| {
            let (height, stated) = (size.cells() / width, hints.or_size(Some(size)));
            let is_due = match height {
                1 => is_end && rest.len() == 1,
                _ if is_end => rest.len() >= height && rest.len().is_multiple_of(height),
                _ => rest.len() == height,
            };
            is_due
                && stated.is_sound(&aligned::grid(&rest[..height], stated))
                && (height == 1 || !block.is_whole(hints))
        };
        let is_narrow = || header.size_for(width).filter(|_| width <= 3).is_some_and(is_size);
        let is_header = is_first_of(&block.rows) || is_count || is_narrow();
        (is_header && block.walled(hints).is_none()).then_some(header)
    }

    /// Whether this header, the first of two rows, cannot be a row of the same board as the second.
    fn stands_out(&self, rows: &[Row]) -> bool {
        let [row, next] = rows else { return false };
        match self.claim {
            Claim::Sides(first, second) if first == second => first > 1,
            Claim::Size(size) if size.is_square() || !next.is_spelled() => true,
            _ if next.is_spelled() => row.text.trim().len().abs_diff(next.cells.len()) > 1,
            Claim::Side(_) if next.filled().len() > 2 => true,
            // `1   3` is a row with a blank.
            _ => row.cells.len() < next.cells.len() && aligned::gap(row, rows).is_none(),
        }
    }

    /// Whether a row below whole boards of this width is another header like this one, or the
    /// zeroes that close the input.
    pub fn recurs(&self, row: &Row, width: usize) -> bool {
        match (self.claim, row.numbers().as_deref()) {
            (_, Some([0, 0])) => true,
            (Claim::Side(_) | Claim::Count(_), Some([_])) | (_, Some([0])) => width > 1,
            // Under `2 2`, other pairs of numbers are the rows of the next board.
            (Claim::Sides(2, 2), Some([first, second])) => first == second,
            (Claim::Sides(..), Some([first, second])) => *first.min(second) > 1,
            _ => false,
        }
    }

    /// The same number as the count of boards that each have a header of their own, if it can be.
    pub fn as_total(&self) -> Option<Self> {
        let Claim::Side(count) = self.claim else { return None };
        Some(Self { claim: Claim::Count(count), ..*self })
    }

    /// The size that it states for boards whose rows have `width` cells.
    pub fn size_for(&self, width: usize) -> Option<Size> {
        match self.claim {
            Claim::Side(side) if width == 1 => Some(Size::new(side, side)),
            Claim::Sides(one, other) if width == other => Some(Size::new(other, one)),
            Claim::Sides(one, other) if width == one || one == other => Some(Size::new(one, other)),
            Claim::Size(size) => Some(size),
            _ => None,
        }
    }

    /// Whether a board under it may have this size.
    #[inline]
    pub fn admit(&mut self, size: Size) -> bool {
        match self.claim {
            Claim::Side(side) if size != Size::new(side, side) => self.claim = Claim::Count(side),
            Claim::Side(_) | Claim::Count(_) => {}
            _ => return self.size_for(size.width) == Some(size),
        }
        true
    }

    /// What is wrong with the header, if no more boards follow the first `starts` of the input.
    pub fn fault(&self, starts: usize) -> Option<Error> {
        let reason = match (self.claim, starts - self.above) {
            (Claim::Count(count), boards) if count == boards => return None,
            (Claim::Count(it), boards) | (Claim::Side(it), boards @ 0) => {
                let follow =
                    if boards == 1 { "board of another size follows" } else { "boards follow" };
                format!("{it} should be the size or the number of boards, but {boards} {follow}")
            }
            (_, 0) => "no board follows this size".into(),
            _ => return None,
        };
        Some(Error::at(self.line, reason))
    }
}
