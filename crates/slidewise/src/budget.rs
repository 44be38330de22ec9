//! When a piece of work stops, what it may use, and how it reports its progress.
//!
//! Limits narrow on their way down to an engine:
//!
//! | Type | Holds | For |
//! |---|---|---|
//! | [`Resources`](crate::Resources) | Threads, memory and the cache | All calls of a solver |
//! | [`Options`](crate::Options) | A time limit for each board, the token and the observer | One call |
//! | [`Control`] | A deadline, the token and the observer | One piece of work |
//! | [`Budget`] | A `Control`, and that piece's threads and memory | Work that runs in parallel or allocates |

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::platform::Instant;
use crate::platform::clock::Clock;
use crate::{Moves, Size};

/// A cancellation token, which stops work from another thread. Its clones are the same token.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A token that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the work that holds this token, which returns what it knows so far.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// News from work in progress. It may come from any thread.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A table is being built.
    #[non_exhaustive]
    Building {
        /// The size of the boards that it is for, possibly transposed.
        size: Size,
        /// The share that is done, from 0 to 1.
        done: f64,
    },
    /// A proof is under way.
    #[non_exhaustive]
    Searching {
        /// No solution is shorter than this.
        lower_bound: usize,
        /// The nodes expanded for this board so far.
        nodes: u64,
        /// An estimate of the time that the proof still needs.
        remaining: Option<Duration>,
    },
    /// A solution was found that is shorter than all before it.
    #[non_exhaustive]
    Improved {
        /// The solution.
        moves: &'a Moves,
        /// Its length in the metric asked for.
        length: usize,
        /// No solution is shorter than this.
        lower_bound: usize,
    },
    /// A table would have helped, but building it did not fit the time limit.
    /// [`Solver::build_tables`](crate::Solver::build_tables) builds it ahead.
    TableWanted,
    /// Something went wrong that does not affect the answer, such as a cache that is read-only.
    Warning(&'a str),
}

/// When a piece of work must stop, and where its progress goes. Engines poll
/// [`expired`](Self::expired) every millisecond or so.
#[derive(Clone, Copy)]
pub(crate) struct Control<'a> {
    pub clock: &'a dyn Clock,
    pub deadline: Option<Instant>,
    pub cancel: Option<&'a Cancel>,
    pub observer: Option<&'a (dyn Fn(Event<'_>) + Sync)>,
}

impl Control<'_> {
    /// Work that never has to stop, and that nobody watches.
    #[cfg(any(test, feature = "unstable-fitting"))]
    pub const UNLIMITED: Self = Self {
        clock: &crate::platform::clock::WallClock,
        deadline: None,
        cancel: None,
        observer: None,
    };

    pub fn now(&self) -> Instant {
        self.clock.now()
    }

    /// The time that has passed since `start`, by this clock.
    pub fn since(&self, start: Instant) -> Duration {
        self.now().saturating_duration_since(start)
    }

    /// Whether the work must stop now.
    pub fn expired(&self) -> bool {
        self.cancelled() || self.deadline.is_some_and(|deadline| self.now() >= deadline)
    }

    #[inline]
    pub fn cancelled(&self) -> bool {
        self.cancel.is_some_and(Cancel::is_cancelled)
    }

    /// The time until the deadline, or [`Duration::MAX`] without one.
    pub fn remaining(&self) -> Duration {
        self.deadline.map_or(Duration::MAX, |end| end.saturating_duration_since(self.now()))
    }

    /// The same, but for at most `limit` from now.
    pub fn within(self, limit: Duration) -> Self {
        let deadline = self.now().checked_add(limit).into_iter().chain(self.deadline).min();
        Self { deadline, ..self }
    }

    /// The same, but ending `reserve` before the deadline, if there is one.
    pub fn leaving(self, reserve: Duration) -> Self {
        match self.deadline {
            Some(_) => self.within(self.remaining().saturating_sub(reserve)),
            None => self,
        }
    }

    pub fn report(&self, event: Event<'_>) {
        if let Some(observer) = self.observer {
            observer(event);
        }
    }
}

/// A [`Control`], with what the work may use of the machine.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub control: Control<'a>,
    pub threads: usize,
    /// The bytes that the work may allocate.
    pub memory: u64,
}

impl Budget<'_> {
    /// No limit but the number of threads.
    #[cfg(any(test, feature = "unstable-fitting"))]
    pub fn unlimited(threads: usize) -> Self {
        Self { control: Control::UNLIMITED, threads, memory: u64::MAX }
    }

    /// The same budget, but for at most `limit` from now.
    pub fn within(self, limit: Duration) -> Self {
        Self { control: self.control.within(limit), ..self }
    }
}

impl<'a> Deref for Budget<'a> {
    type Target = Control<'a>;

    fn deref(&self) -> &Control<'a> {
        &self.control
    }
}
