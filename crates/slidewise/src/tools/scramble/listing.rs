//! Lists the boards at each distance, by a census of a small size or a breadth-first search near the goal.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::ScrambleError;
use crate::budget::Budget;
use crate::puzzle::{Position, Problem, SearchState};
use crate::tables::census::Layers;
use crate::{Board, Cell, Error, Metric, Move};

/// A search holds about this many times its last layer: the layers before, and all their neighbours.
const WORKING_SET: f64 = 3.0;

/// The boards at one distance, numbered.
pub(super) struct Listing {
    pub distance: usize,
    pub len: u64,
    pub bytes: u64,
    pub board: Box<dyn Fn(u64) -> Board>,
}

/// Which boards to list.
pub(super) struct Lister<'a> {
    pub goal: &'a Board,
    pub metric: Metric,
    pub blank_at: Option<Cell>,
    pub budget: Budget<'a>,
}

type ListingSink<'a> = dyn FnMut(Listing) -> Result<(), ScrambleError> + 'a;

impl Lister<'_> {
    /// Lists each of `distances` by a census, which takes three bits for every board of the size.
    pub fn by_census(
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
                let layer = layers.layer(self.blank_at);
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
    pub fn by_search(
        &self,
        distances: RangeInclusive<usize>,
        take: &mut ListingSink<'_>,
    ) -> Result<(), ScrambleError> {
        match self.goal.size().cells() {
            ..=Problem::PACKED_CELLS => self.search::<u64>(distances, take),
            _ => self.search::<Vec<u16>>(distances, take),
        }
    }

    fn search<S: SearchState + 'static>(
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
                    self.blank_at.is_none_or(|cell| cell.index() == problem.blank(state))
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
    pub fn board_bytes(&self) -> u64 {
        match self.goal.size().cells() {
            ..=Problem::PACKED_CELLS => size_of::<u64>() as u64,
            cells => (size_of::<Vec<u16>>() + <Vec<u16>>::own_bytes(cells)) as u64,
        }
    }

    /// The most boards in a layer that a search can list within the budget's memory.
    pub fn capacity(&self) -> f64 {
        self.budget.memory as f64 / self.board_bytes() as f64 / WORKING_SET
    }

    /// For each distance from 0, a bound on the number of boards there: the sequences of so many
    /// moves in which none undoes the last, nor continues it if pushes count once.
    pub fn most_boards(&self) -> impl Iterator<Item = f64> {
        let (size, is_multi) = (self.goal.size(), self.metric == Metric::Multi);
        let mut ends = FxHashMap::from_iter([((self.goal.blank().index(), None::<Move>), 1.0)]);
        let farther = std::iter::repeat_with(move || {
            for ((blank, last), count) in std::mem::take(&mut ends) {
                let is_new = |&step: &Move| {
                    last != Some(step.opposite()) && !(is_multi && last == Some(step))
                };
                for step in Move::ALL.into_iter().filter(is_new) {
                    let cells = std::iter::successors(Some(blank), |&cell| size.source(cell, step));
                    for cell in cells.skip(1).take(if is_multi { usize::MAX } else { 1 }) {
                        *ends.entry((cell, Some(step))).or_default() += count;
                    }
                }
            }
            ends.values().sum()
        });
        std::iter::once(1.0).chain(farther)
    }
}
