//! Lists the boards at each distance, by a census of a small size or a breadth-first search near the goal.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::{ScrambleError, SeededRng, Selection};
use crate::budget::Budget;
use crate::puzzle::{Position, Problem, SearchState};
use crate::tables::census::Layers;
use crate::{Board, Error, Metric};

/// Up to this many cells, a census takes milliseconds.
pub(super) const QUICK_CENSUS_CELLS: usize = 10;
/// Up to this many cells, a census takes about a second.
pub(super) const SLOW_CENSUS_CELLS: usize = 12;
/// A search holds about this many times its last layer: the layers before, and all their neighbours.
const WORKING_SET: u64 = 3;

/// The boards that a selection takes from one list.
pub(super) type Boards = Box<dyn Iterator<Item = Board> + Send + Sync>;

/// The boards at one distance, numbered.
struct Listing {
    distance: usize,
    len: u64,
    bytes: u64,
    board: Box<dyn Fn(u64) -> Board + Send + Sync>,
}

impl Listing {
    /// All boards in order, or draws up to the selection's count; and the bytes that this holds.
    fn select(self, selection: &Selection, mut rng: SeededRng) -> (Boards, u64) {
        let Self { len, bytes, board, .. } = self;
        let Some(count) = selection.count.filter(|_| len > 0) else {
            return (Box::new((0..len).map(board)), bytes);
        };
        let (distinct, mut drawn) = (selection.distinct, FxHashSet::default());
        let draws = std::iter::repeat_with(move || rng.below(len as usize) as u64)
            .filter(move |&number| !distinct || drawn.insert(number))
            .take(if distinct { count.min(len as usize) } else { count })
            .map(board);
        // All that may be drawn from a large layer can take less room than the layer.
        match (count as u64).saturating_mul(size_of::<Board>() as u64) {
            ahead if ahead < bytes => (Box::new(draws.collect::<Vec<_>>().into_iter()), ahead),
            _ => (Box::new(draws), bytes),
        }
    }
}

/// Which boards to list.
pub(super) struct Lister<'a> {
    pub goal: &'a Board,
    pub metric: Metric,
    pub selection: &'a Selection,
    pub budget: Budget<'a>,
}

type ListingSink<'a> = dyn FnMut(Listing) -> Result<(), ScrambleError> + 'a;

impl Lister<'_> {
    /// What the selection takes from each of `distances`, and the number of boards that fit it.
    ///
    /// Those up to `last_searched` are listed by a search, and the others by a census. `rng` gives
    /// the random numbers of a distance.
    pub fn list(
        &self,
        distances: RangeInclusive<usize>,
        last_searched: Option<usize>,
        rng: impl Fn(usize) -> SeededRng,
    ) -> Result<(Vec<Boards>, u64), ScrambleError> {
        let (mut lists, mut available, mut held) = (Vec::new(), 0, 0);
        let mut take = |listing: Listing| {
            let (rng, allowed) = (rng(listing.distance), self.budget.memory);
            available += listing.len;
            let (boards, bytes) = listing.select(self.selection, rng);
            lists.push(boards);
            held += bytes;
            if held <= allowed {
                Ok(())
            } else {
                Err(Error::Memory { needed: held, allowed }.into())
            }
        };
        let (first, last) = distances.into_inner();
        if let Some(last_searched) = last_searched {
            self.by_search(first..=last_searched, &mut take)?;
        }
        if last_searched != Some(last) {
            self.by_census(last_searched.map_or(first, |it| it + 1)..=last, &mut take)?;
        }
        Ok((lists, available))
    }

    /// Lists each of `distances` by a census, which takes three bits for every board of the size.
    fn by_census(
        &self,
        distances: RangeInclusive<usize>,
        take: &mut ListingSink<'_>,
    ) -> Result<(), ScrambleError> {
        let mut layers = Layers::new(self.goal, self.metric, self.budget)?;
        for distance in 0..=*distances.end() {
            if distance > 0 && layers.advance()?.is_none() {
                let (size, limit) = (self.goal.size(), distance - 1);
                return Err(ScrambleError::TooFar { size, distance: *distances.end(), limit });
            }
            if distances.contains(&distance) {
                let layer = layers.layer(self.selection.blank_at);
                let (len, bytes) = (layer.len(), layer.bytes());
                take(Listing { distance, len, bytes, board: Box::new(move |n| layer.board(n)) })?;
            }
        }
        Ok(())
    }

    /// Whether a census leaves as much memory again for its listings.
    pub fn has_census_room(&self) -> bool {
        Layers::bytes(self.goal) <= self.budget.memory / 2
    }

    /// Lists each of `distances` by a search, which holds only the boards that it meets.
    fn by_search(
        &self,
        distances: RangeInclusive<usize>,
        take: &mut ListingSink<'_>,
    ) -> Result<(), ScrambleError> {
        match self.goal.size().cells() {
            ..=Problem::PACKED_CELLS => self.search::<u64>(distances, take),
            _ => self.search::<Vec<u16>>(distances, take),
        }
    }

    fn search<S: SearchState + Send + Sync + 'static>(
        &self,
        distances: RangeInclusive<usize>,
        take: &mut ListingSink<'_>,
    ) -> Result<(), ScrambleError> {
        let solved = Position::solved(self.goal.size(), self.goal.blank().index());
        let problem = Problem::<S>::new(&solved, self.metric);
        let (mut nearer, mut layer) = (Vec::new(), vec![problem.goal.clone()]);
        for distance in 0..=*distances.end() {
            if distance > 0 {
                let farther = self.next_layer(&problem, &nearer, &layer)?;
                nearer = std::mem::replace(&mut layer, farther);
            }
            if distances.contains(&distance) {
                let fits = |state: &&S| {
                    self.selection.blank_at.is_none_or(|cell| cell.index() == problem.blank(state))
                };
                let states: Vec<_> = layer.iter().filter(fits).cloned().collect();
                let (len, goal) = (states.len() as u64, self.goal.clone());
                let board = Box::new(move |number| states[number as usize].board(&goal));
                take(Listing { distance, len, bytes: len * self.board_bytes(), board })?;
            }
        }
        Ok(())
    }

    /// The neighbours of `layer` that are neither in it nor `nearer`. All three are sorted.
    fn next_layer<S: SearchState>(
        &self,
        problem: &Problem<S>,
        nearer: &[S],
        layer: &[S],
    ) -> Result<Vec<S>, Error> {
        let mut farther = Vec::new();
        for state in layer {
            if self.budget.cancelled() {
                return Err(Error::Stopped);
            }
            farther.extend(problem.neighbours(state));
        }
        farther.sort_unstable();
        farther.dedup();
        for known in [nearer, layer] {
            let mut known = known.iter().peekable();
            farther.retain(|state| {
                while known.next_if(|&other| other < state).is_some() {}
                known.peek() != Some(&state)
            });
        }
        Ok(farther)
    }

    /// The bytes that a search takes for one board.
    fn board_bytes(&self) -> u64 {
        match self.goal.size().cells() {
            ..=Problem::PACKED_CELLS => size_of::<u64>() as u64,
            cells => (size_of::<Vec<u16>>() + <Vec<u16>>::own_bytes(cells)) as u64,
        }
    }

    /// The most boards in a layer that a search can list within the budget's memory.
    pub fn capacity(&self) -> u64 {
        self.budget.memory / self.board_bytes() / WORKING_SET
    }
}
