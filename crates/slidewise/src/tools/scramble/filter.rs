//! What a selection asks of each board, apart from its distance.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;
use twox_hash::XxHash3_128;

use super::{ScrambleError, Selection};
use crate::{Board, Cell, Error, Metric, Options, Size};

/// The time for each board unless the options say otherwise, so that nothing hangs by accident.
pub(super) const DEFAULT_LIMIT: Duration = Duration::from_secs(60);
/// Half of all shuffles are of the wrong parity, so only more failures in a row have another cause.
const USUAL_FAILURES: usize = 64;

pub(super) struct Filter {
    size: Size,
    options: Arc<Options>,
    pub blank_at: Option<Cell>,
    pub unsolvable: bool,
    /// The hashes of the boards so far, if they must be distinct. Their text is hashed, since tiles
    /// with one label are alike.
    seen: Option<FxHashSet<u128>>,
}

impl Filter {
    pub fn new(size: Size, selection: &Selection, options: &Options) -> Self {
        let Selection { blank_at, unsolvable, distinct, .. } = *selection;
        let (options, seen) = (Arc::new(options.clone()), distinct.then(FxHashSet::default));
        Self { size, options, blank_at, unsolvable, seen }
    }

    /// Whether so many moves from `goal` can take the blank to its cell.
    pub fn may_admit(&self, goal: &Board, distance: usize) -> bool {
        let is_plain =
            self.options.metric == Metric::Single && self.options.goal.target().is_none();
        self.blank_at.filter(|_| is_plain).is_none_or(|cell| {
            let steps = self.size.steps(goal.blank().index(), cell.index());
            steps <= distance && steps % 2 == distance % 2
        })
    }

    /// Whether a board of any distance is of the kind asked for.
    pub fn is_of_kind(&self, board: &Board) -> bool {
        let goal = &self.options.goal;
        board.is_solvable(goal) != self.unsolvable && !goal.is_reached_by(board)
    }

    pub fn has_blank(&self, board: &Board) -> bool {
        self.blank_at.is_none_or(|cell| cell == board.blank())
    }

    pub fn is_distinct(&self) -> bool {
        self.seen.is_some()
    }

    /// Whether a board may be given now. If boards must be distinct, it may not be given again.
    pub fn is_new(&mut self, board: &Board) -> bool {
        let hash = || XxHash3_128::oneshot(board.to_string().as_bytes());
        self.seen.as_mut().is_none_or(|seen| seen.insert(hash()))
    }

    /// The first candidate that has its blank in place and is new, within the time for a board.
    pub fn first_of(
        &mut self,
        mut candidate: impl FnMut(&Self) -> Result<Option<Board>, ScrambleError>,
    ) -> Result<Board, ScrambleError> {
        let options = self.options.clone();
        let control = options.control().within(options.time_limit.unwrap_or(DEFAULT_LIMIT));
        // The clock is read only after a failure, and a few are the rule however short the time.
        for failures in 0_usize.. {
            if let Some(board) = candidate(self)?.filter(|it| self.has_blank(it) && self.is_new(it))
            {
                return Ok(board);
            }
            if failures > USUAL_FAILURES && control.expired() {
                break;
            }
        }
        Err(Error::Stopped.into())
    }

    /// How many boards there are of any distance, unless the goal is a target.
    pub fn available(&self, goal: &Board) -> Option<u64> {
        let orders = (1..self.size.cells() as u64).fold(1, u64::saturating_mul);
        let solvable = if self.size.is_line() { 1 } else { orders / 2 };
        let each_cell = if self.unsolvable { orders - solvable } else { solvable };
        let cells = if self.blank_at.is_some() { 1 } else { self.size.cells() as u64 };
        let has_goal = !self.unsolvable && self.has_blank(goal);
        let available = each_cell.saturating_mul(cells) - u64::from(has_goal);
        self.options.goal.target().is_none().then_some(available)
    }
}
