//! Chooses the beam width at which a search ends on time.

use std::time::Duration;

use crate::budget::Budget;
use crate::platform::Instant;

/// Divides the remaining time among the remaining moves, at the speed measured so far.
///
/// Work is counted in the buckets of a window search. At 10 million buckets a second, with 1 s and
/// 5,000 moves to go, the width is 2,000.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    /// When the work should end. Without that, the width is always `widest`.
    end: Option<Instant>,
    widest: usize,
    since: Instant,
    /// Moving sums of the time spent and of the buckets filled, whose ratio is the speed.
    seconds: f64,
    buckets: f64,
}

impl Pace {
    /// Starts from a cautious guess at the speed.
    pub fn new(time: Option<Duration>, widest: usize) -> Self {
        let since = Instant::now();
        Self { end: time.map(|time| since + time), widest, since, seconds: 1e-4, buckets: 2e3 }
    }

    /// For work that should leave half of a budget's time to what follows.
    pub fn for_half_of(budget: &Budget, widest: usize) -> Self {
        Self::new(budget.deadline.map(|_| budget.remaining() / 2), widest)
    }

    /// A pace with the speed measured so far, for new work that may take `time`.
    pub fn ending_in(self, time: Duration) -> Self {
        let since = Instant::now();
        Self { end: Some(since + time), since, ..self }
    }

    /// A pace with the same end, for work whose speed is not yet known.
    pub fn restarted(self) -> Self {
        Self { end: self.end, ..Self::new(None, self.widest) }
    }

    /// Records that so many buckets were filled since the last call.
    pub fn record(&mut self, buckets: usize) {
        let now = Instant::now();
        let seconds = (now - std::mem::replace(&mut self.since, now)).as_secs_f64();
        // Older measurements fade, with a time constant of 50 ms.
        let memory = 1.0 / (1.0 + seconds * 20.0);
        self.seconds = self.seconds * memory + seconds;
        self.buckets = self.buckets * memory + buckets as f64;
    }

    /// The width at which `moves` more would use up the time.
    pub fn width(&self, moves: f64) -> usize {
        let left = |end: Instant| end.saturating_duration_since(self.since).as_secs_f64();
        let width = self.end.map(|end| left(end) * self.buckets / self.seconds / moves.max(1.0));
        width.map_or(self.widest, |width| self.widest.min(width as usize))
    }
}
