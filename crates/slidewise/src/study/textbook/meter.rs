//! Counts the work of a search, and stops it at its limits.

use std::collections::BinaryHeap;
use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::puzzle::{Problem, SearchState};
use crate::study::Outcome;
use crate::{Board, Size};

/// The counters of [`Trial`](crate::study::Trial).
pub(in crate::study) struct Meter<'a> {
    pub expanded: u64,
    pub generated: u64,
    pub peak_states: u64,
    pub peak_bytes: u64,
    /// Each board that was expanded while tracing, with the moves that led to it.
    pub traced: Vec<(Board, usize)>,
    /// While tracing, the goal and the number of boards after which the search stops.
    tracing: Option<(&'a Board, usize)>,
    budget: Budget<'a>,
    cells: usize,
    /// The cells of the boards generated since the clock was last read.
    unclocked: usize,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget<'a>, size: Size) -> Self {
        let cells = size.cells();
        Self {
            expanded: 0,
            generated: 0,
            peak_states: 1,
            peak_bytes: 0,
            traced: Vec::new(),
            tracing: None,
            budget,
            cells,
            unclocked: 0,
        }
    }

    /// Lets the meter note the first `count` expansions on the way to `goal`, and then stop the search.
    pub fn tracing(self, goal: &'a Board, count: usize) -> Self {
        Self { tracing: Some((goal, count)), ..self }
    }

    /// The neighbours of `state`, unless the time is up. A trace shows the `moves` that led to it.
    pub(super) fn expand<S: SearchState>(
        &mut self,
        problem: &Problem<S>,
        state: &S,
        moves: impl FnOnce() -> usize,
    ) -> Result<Vec<S>, Outcome> {
        if self.unclocked == 0 && self.budget.expired() {
            return Err(if self.budget.cancelled() {
                Outcome::Cancelled
            } else {
                Outcome::OutOfTime
            });
        }
        match self.tracing {
            Some((_, count)) if self.traced.len() == count => return Err(Outcome::Cancelled),
            Some((goal, _)) => self.traced.push((state.board(goal), moves())),
            None => {}
        }
        let neighbours = problem.neighbours(state);
        self.expanded += 1;
        self.generated += neighbours.len() as u64;
        self.unclocked += neighbours.len() * self.cells;
        if self.unclocked > 1 << 14 {
            self.unclocked = 0;
        }
        Ok(neighbours)
    }

    /// Notes that the search holds `states` boards, as `copies` in all, in containers of `bytes`.
    pub(super) fn hold<S: SearchState>(
        &mut self,
        states: usize,
        copies: usize,
        bytes: usize,
    ) -> Result<(), Outcome> {
        let total = bytes as u64 + (copies * S::own_bytes(self.cells)) as u64;
        self.peak_states = self.peak_states.max(states as u64);
        self.peak_bytes = self.peak_bytes.max(total);
        // A full container moves into one of twice its size, and for a moment needs both.
        if total + 2 * bytes as u64 > self.budget.memory {
            Err(Outcome::OutOfMemory)
        } else {
            Ok(())
        }
    }
}

/// A container that knows the size of its allocation.
pub(super) trait HeapSize {
    fn bytes(&self) -> usize;
}

impl<T> HeapSize for Vec<T> {
    fn bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

impl<T> HeapSize for VecDeque<T> {
    fn bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

impl<T> HeapSize for BinaryHeap<T> {
    fn bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

impl<K, V> HeapSize for FxHashMap<K, V> {
    /// The table keeps an eighth of its slots empty, and a control byte for each slot.
    fn bytes(&self) -> usize {
        self.capacity().next_power_of_two() * (size_of::<(K, V)>() + 1)
    }
}
