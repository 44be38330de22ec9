//! The boards of a selection where there is no list of them: candidates are made, and filtered.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use twox_hash::XxHash3_128;

use super::exact::{DEFAULT_LIMIT, SLOW_CENSUS_CELLS};
use super::{Scramble, ScrambleError, Scrambles, SeededRng, Selection, board_of};
use crate::{Board, Cell, Error, Metric, Move, Options, Size, Solver};

/// Half of all shuffles are of the wrong parity, so only more failures in a row have another cause.
const USUAL_FAILURES: usize = 64;

/// What a selection asks of each board, apart from its distance.
#[derive(Clone)]
pub(super) struct Filter {
    size: Size,
    options: Arc<Options>,
    blank_at: Option<Cell>,
    unsolvable: bool,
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
    fn is_of_kind(&self, board: &Board) -> bool {
        let goal = &self.options.goal;
        board.is_solvable(goal) != self.unsolvable && !goal.is_reached_by(board)
    }

    fn has_blank(&self, board: &Board) -> bool {
        self.blank_at.is_none_or(|cell| cell == board.blank())
    }

    /// The first candidate that has its blank in place and is new, within the time for a board.
    fn first_of(
        &mut self,
        mut candidate: impl FnMut(&Self) -> Result<Option<Board>, ScrambleError>,
    ) -> Result<Board, ScrambleError> {
        let options = self.options.clone();
        let control = options.control().within(options.time_limit.unwrap_or(DEFAULT_LIMIT));
        // The clock is read only after a failure, and a few are the rule however short the time.
        for failures in 0_usize.. {
            if let Some(board) = candidate(self)?.filter(|board| self.has_blank(board)) {
                let hash = || XxHash3_128::oneshot(board.to_string().as_bytes());
                if self.seen.as_mut().is_none_or(|seen| seen.insert(hash())) {
                    return Ok(board);
                }
            }
            if failures > USUAL_FAILURES && control.expired() {
                break;
            }
        }
        Err(Error::Stopped.into())
    }

    /// How many boards there are of any distance, unless the goal is a target.
    fn available(&self, goal: &Board) -> Option<u64> {
        let orders = (1..self.size.cells() as u64).fold(1, u64::saturating_mul);
        let solvable = if self.size.is_line() { 1 } else { orders / 2 };
        let each_cell = if self.unsolvable { orders - solvable } else { solvable };
        let cells = if self.blank_at.is_some() { 1 } else { self.size.cells() as u64 };
        let has_goal = !self.unsolvable && self.has_blank(goal);
        let available = each_cell.saturating_mul(cells) - u64::from(has_goal);
        self.options.goal.target().is_none().then_some(available)
    }
}

/// Uniform boards of any distance.
pub(super) fn shuffled(
    mut scrambles: Scrambles,
    mut filter: Filter,
    count: usize,
) -> Result<impl Iterator<Item = Result<Scramble, ScrambleError>>, ScrambleError> {
    if let Some(available) = filter.available(&scrambles.goal) {
        ScrambleError::unless_enough(Some(count), filter.seen.is_some(), available)?;
    }
    let is_plain = !filter.unsolvable && filter.blank_at.is_none();
    let mut candidate = move |filter: &Filter| {
        if is_plain {
            return Ok(scrambles.next().map(|board| board.labelled_as(&scrambles.goal)));
        }
        let mut position =
            if filter.unsolvable { scrambles.any_position() } else { scrambles.shuffle() };
        // Moves pair the boards of two cells of the blank one to one, so they add no bias.
        let (size, wanted) = (position.size, filter.blank_at.map_or(position.blank, Cell::index));
        let nearest = |&(_, cell): &(Move, usize)| size.steps(cell, wanted);
        while position.blank != wanted {
            position.slide(size.moves(position.blank).min_by_key(nearest).expect("two cells").0);
        }
        let board = board_of(&position, &scrambles.goal).labelled_as(&scrambles.goal);
        Ok(filter.is_of_kind(&board).then_some(board))
    };
    Ok(std::iter::repeat_with(move || {
        let board = match is_plain && filter.seen.is_none() {
            true => candidate(&filter)?.expect("scrambles never end"),
            false => filter.first_of(&mut candidate)?,
        };
        Ok(Scramble { board, distance: None, uniform: true })
    }))
}

/// Boards at a distance, from random walks.
pub(super) fn walked(
    solver: &Solver,
    distance: usize,
    mut filter: Filter,
    mut rng: SeededRng,
) -> impl Iterator<Item = Result<Scramble, ScrambleError>> {
    std::iter::repeat_with(move || {
        let board = filter.first_of(|Filter { size, options, .. }| {
            let board = solver.scrambles_at(*size, distance, rng.seed(), options)?.next();
            let goal = options.goal.board(*size)?;
            Ok(board.transpose()?.map(|board| board.labelled_as(&goal)))
        })?;
        Ok(Scramble { board, distance: Some(distance), uniform: false })
    })
}

/// Each board that fits.
pub(super) fn every_board(
    goal: Board,
    filter: Filter,
) -> Result<impl Iterator<Item = Result<Scramble, ScrambleError>>, ScrambleError> {
    let size = goal.size();
    let boards: Box<dyn Iterator<Item = Board>> = if size.is_line() && !filter.unsolvable {
        Box::new(
            goal.neighbours(Metric::Multi).map(|(.., board)| board).collect::<Vec<_>>().into_iter(),
        )
    } else if size.cells() <= SLOW_CENSUS_CELLS {
        Box::new(std::iter::successors(
            Board::new(size, 0..size.cells() as u16).ok(),
            next_in_order,
        ))
    } else {
        return Err(ScrambleError::TooMany { size });
    };
    Ok(boards
        .filter(move |board| filter.has_blank(board) && filter.is_of_kind(board))
        .map(|board| Ok(Scramble { board, distance: None, uniform: true })))
}

/// The next permutation in lexicographic order.
fn next_in_order(board: &Board) -> Option<Board> {
    let mut tiles = board.tiles().to_vec();
    let pivot = tiles.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let successor = tiles.iter().rposition(|&tile| tile > tiles[pivot])?;
    tiles.swap(pivot, successor);
    tiles[pivot + 1..].reverse();
    Board::new(board.size(), tiles.into_iter().map(|tile| tile.number())).ok()
}
