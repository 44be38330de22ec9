//! Counts the work of a search, and stops it at its limits.

use std::collections::BinaryHeap;
use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::Size;
use crate::budget::Budget;
use crate::puzzle::{Problem, SearchState};
use crate::study::Outcome;

/// The counters of [`Trial`](crate::study::Trial).
pub(in crate::study) struct Meter<'a> {
    pub expanded: u64,
    pub generated: u64,
    pub peak_states: u64,
    pub peak_bytes: u64,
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
            budget,
            cells,
            unclocked: 0,
        }
    }

    /// The neighbours of `state`, unless the time is up.
    pub(super) fn expand<S: SearchState>(
        &mut self,
        problem: &Problem<S>,
        state: &S,
    ) -> Result<Vec<S>, Outcome> {
        if self.unclocked == 0 && self.budget.expired() {
            return Err(if self.budget.cancelled() {
                Outcome::Cancelled
            } else {
                Outcome::OutOfTime
            });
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
