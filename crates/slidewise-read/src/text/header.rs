//! A line of one or two numbers above boards: their size or their count. It must check out.

use super::aligned;
use super::block::{Block, FLAT_BOARD, Moment};
use super::pairing::Pairing;
use super::row::Row;
use crate::grid::GridResult;
use crate::options::Hints;
use crate::{Error, Grid, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Claim {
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
    claim: Claim,
    /// The boards under it so far.
    boards: usize,
    /// Whether a single number has turned out not to be the side.
    is_count: bool,
}

impl Header {
    /// The header that a row could be.
    pub fn of(row: &Row) -> Option<Self> {
        let claim = match Size::parse(row.text.trim().trim_end_matches(':')) {
            // `1 x 3` is a row with a blank.
            Some(size) if row.text.trim().contains([' ', '\t']) && !size.is_square() => {
                return None;
            }
            Some(size) => Claim::Size(size.checked(row.line).ok()?),
            None => match row.numbers().filter(|numbers| !numbers.contains(&0))?[..] {
                [first, second] if first.max(second) > Size::MAX_SIDE => return None,
                [first, second] => Claim::Sides(first, second),
                ref numbers => Claim::Number(numbers[0]),
            },
        };
        Some(Self { line: row.line, claim, boards: 0, is_count: false })
    }

    /// Whether this header, which is `row`, cannot be the first row of a board that goes on with `next`.
    fn is_above(&self, row: &Row, next: &Row) -> bool {
        let (length, below) = (row.cells.len(), next.cells.len());
        // `1   3` is a row with a blank.
        let is_narrower = length < below && row.with_gap(next).is_none();
        match self.claim {
            _ if row.with_hashes.is_some()
                && row.whole().cells.len() == next.whole().cells.len() =>
            {
                false
            }
            Claim::Size(size) => !next.is_spelled || size.is_square() || length != below,
            Claim::Sides(first, second) if first == second => first > 1,
            Claim::Sides(..) => is_narrower && !(next.is_spelled && below == 3),
            Claim::Number(_) if next.is_spelled => row.text.trim().len().abs_diff(below) > 1,
            Claim::Number(_) => next.filled().len() > 2 || is_narrower,
        }
    }

    /// The size that it states for boards whose rows have `width` cells.
    fn size_for(&self, width: usize) -> Option<Size> {
        match self.claim {
            Claim::Number(side) => (width == 1 && !self.is_count).then_some(Size::new(side, side)),
            Claim::Sides(first, second) if width == second => Some(Size::new(second, first)),
            Claim::Sides(first, second) => {
                (width == first || first == second).then_some(Size::new(first, second))
            }
            Claim::Size(size) => Some(size),
        }
    }

    /// Checks the header against all boards under it.
    fn verdict(&self) -> Result<(), Error> {
        let reason = match (self.claim, self.boards) {
            (Claim::Number(number), boards)
                if boards != number && (self.is_count || boards == 0) =>
            {
                let follow =
                    if boards == 1 { "board of another size follows" } else { "boards follow" };
                format!(
                    "{number} should be the size or the number of boards, but {boards} {follow}"
                )
            }
            (_, 0) => "no board follows this size".into(),
            _ => return Ok(()),
        };
        Err(Error::at(self.line, reason))
    }

    /// Reports a header that does not check out, in the place of its board if it has only one.
    fn close(self, pairing: &mut Pairing) {
        match self.verdict() {
            Err(error) if self.boards == 1 => pairing.refuse_newest(error),
            Err(error) => pairing.fail(error),
            Ok(()) => {}
        }
    }
}

/// Whether the block so far is only headers, of the row `next` or else of what is not a row.
pub(super) fn are_above(block: &Block, next: Option<&Row>, hints: Hints<'_>) -> bool {
    // A count and a size, perhaps among comments.
    let rows: Vec<_> = block.sure_rows().take(3).collect();
    let is_header = |row: &&Row| {
        Header::of(row).is_some_and(|it| next.is_none_or(|next| it.is_above(row, next)))
    };
    let is_board = || match rows[..] {
        [first, _] if first.cells.len() > 1 => true,
        _ => hints.is_sound(&aligned::grid(&block.rows, hints)),
    };
    block.height.is_none()
        && (1..=2).contains(&rows.len())
        && rows.iter().all(is_header)
        && (next.is_some() || !is_board())
}

/// Whether the first row of a block is a header although it looks like the others, since only
/// without it are they boards: `3` above one tile a line, or `3 2` above rows of two.
pub(super) fn opens_narrow_block(block: &Block, moment: Moment, hints: Hints<'_>) -> bool {
    let ([first, rest @ ..], None) = (&block.rows[..], block.height) else { return false };
    let Some(header) = Header::of(first) else { return false };
    let width = block.width();
    let size = header.size_for(width).filter(|_| (1..=3).contains(&width));
    let height = size.map_or(0, |size| size.cells() / width);
    let is_due =
        rest.len() == height || (moment == Moment::End && rest.len().is_multiple_of(height));
    if rest.is_empty() || !is_due {
        return false;
    }
    let (stated, is_end) = (hints.or_size(size), moment == Moment::End);
    let has_board = (is_end && width == 1 && height >= FLAT_BOARD)
        || stated.is_sound(&aligned::grid(&rest[..height], stated));
    match height {
        1 => has_board && is_end && rest.len() == 1,
        _ => has_board && !hints.is_sound(&aligned::grid(&block.rows, hints)),
    }
}

/// The headers that hold at some place in the input.
#[derive(Default)]
pub(super) struct Headers {
    newest: Option<Header>,
    /// A count above boards that each have a header of their own.
    total: Option<Header>,
}

impl Headers {
    pub fn is_any(&self) -> bool {
        self.newest.is_some()
    }

    /// Takes a row as the newest header, if it can be one.
    pub fn push(&mut self, row: &Row, pairing: &mut Pairing) {
        let Some(above) = Header::of(row).and_then(|header| self.newest.replace(header)) else {
            return;
        };
        match (above.claim, above.boards, &self.total) {
            (Claim::Number(_), 0, None) => self.total = Some(Header { is_count: true, ..above }),
            _ => above.close(pairing),
        }
    }

    /// Whether a row below one of `width` cells is a header like the last, or the closing zeroes.
    pub fn may_recur(&self, row: &Row, width: usize) -> bool {
        let Some(newest) = self.newest.as_ref().filter(|_| row.cells.len() <= 2) else {
            return false;
        };
        match row.numbers().as_deref() {
            Some([0, 0]) => true,
            Some([number]) => {
                width > 1 && (*number == 0 || matches!(newest.claim, Claim::Number(_)))
            }
            // Under `2 2`, other pairs of numbers are the rows of the next board.
            Some([first, second]) => match newest.claim {
                Claim::Sides(2, 2) => first == second,
                claim => matches!(claim, Claim::Sides(..)) && *first.min(second) > 1,
            },
            _ => false,
        }
    }

    /// The hints with the size that is stated for boards whose rows have `width` cells.
    pub fn hints<'a>(&self, hints: Hints<'a>, width: usize) -> Hints<'a> {
        hints.or_size(self.newest.as_ref().and_then(|header| header.size_for(width)))
    }

    /// Whether a board may have this size.
    #[inline]
    pub fn admit(&mut self, size: Size) -> bool {
        let Some(header) = &mut self.newest else { return true };
        let Claim::Number(side) = header.claim else {
            return header.size_for(size.width) == Some(size);
        };
        header.is_count |= size != Size::new(side, side);
        true
    }

    /// Refuses a grid whose size contradicts the header.
    pub fn check(&mut self, grid: Grid) -> GridResult {
        let (size, line) = (grid.size, self.newest.as_ref().map_or(0, |header| header.line));
        match self.admit(size) {
            true => Ok(grid),
            false => Err(Error::at(
                grid.line(),
                format!("the board is {size}, but line {line} gives another size"),
            )),
        }
    }

    pub fn count(&mut self, boards: usize) {
        self.newest.iter_mut().chain(&mut self.total).for_each(|header| header.boards += boards);
    }

    /// Whether the only board so far contradicts the header unless others follow. It may take hours
    /// to solve.
    pub fn doubt_first(&self) -> bool {
        self.newest.as_ref().is_some_and(|header| header.boards == 1 && header.verdict().is_err())
    }

    pub fn finish(&mut self, pairing: &mut Pairing) {
        self.newest.take().into_iter().chain(self.total.take()).for_each(|it| it.close(pairing));
    }
}
