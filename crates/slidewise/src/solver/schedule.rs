//! How one board's time is shared between proving and finding short solutions.
//!
//! It only decides. The clock comes with its [`Control`] and the engines come as a function, so
//! tests can drive it with neither a search nor a wait.

use std::time::Duration;

use super::options::Options;
use super::tuning::*;
use crate::budget::Control;
use crate::platform::Instant;
use crate::proof::Bounds;
use crate::puzzle::{Instance, Size};
use crate::short::{self, learned};
use crate::tables;

/// A piece of work on a board's bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Work {
    /// Runs IDA*, with the tables that pay.
    Prove,
    /// Runs IDA* only for a moment, because an observer awaits a first solution or a long proof is to
    /// follow. Tables may take `build_time` all the same, since the proof goes on afterwards.
    BriefProof { build_time: Duration },
    /// Runs IDA* on a hard board, with a choice of route and with checkpoints.
    LongProof,
    /// Makes a solution without a search.
    Construct,
    /// Makes one narrow beam search, which takes a millisecond or two.
    NarrowBeam,
    /// Retraces the walk of a large shuffled board, which may take seconds.
    RetraceLongWalk,
    /// Solves spans of the best solution again.
    Shorten,
    /// Searches for shorter solutions.
    Improve,
}

/// What the options mean for boards of one size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule {
    /// Whether the time goes to a proof, rather than to a short solution.
    pub wants_proof: bool,
    pub limit: Duration,
    /// The part of the limit that no proof or table may take.
    pub reserve: Duration,
    is_proof_quick: bool,
    /// Whether the limit is only the default for a short solution, which a long walk may exceed.
    may_overrun: bool,
}

fn share(time: Duration, share: f64) -> Duration {
    Duration::try_from_secs_f64(time.as_secs_f64() * share).unwrap_or(Duration::MAX)
}

impl Schedule {
    pub fn new(options: &Options, size: Size, needs_proof: bool) -> Self {
        let wants_proof = needs_proof || options.optimal || options.reproducible;
        let limit = options.time_limit.unwrap_or(match wants_proof {
            true if size.cells() <= tables::MAX_CELLS => Duration::MAX,
            true => DEFAULT_PROOF_TIME,
            false => DEFAULT_TIME,
        });
        let mean_manhattan = size.cells() * (size.width() + size.height()) / 3;
        let reserve =
            share(limit, if wants_proof { RESERVE_SHARE_IN_PROOF } else { RESERVE_SHARE })
                .min(RESERVE_PER_STEP * mean_manhattan as u32);
        let quick =
            if options.goal.target().is_some() { QUICK_TARGET_CELLS } else { QUICK_PROOF_CELLS };
        let may_overrun =
            options.time_limit.is_none() && !wants_proof && short::has_long_walks(size);
        Self { wants_proof, limit, reserve, is_proof_quick: size.cells() <= quick, may_overrun }
    }

    fn expects_proof(self) -> bool {
        self.wants_proof || self.is_proof_quick
    }

    /// The nodes that a board may take while it is searched together with others.
    pub fn nodes_together(self) -> u64 {
        let (per_second, most) = match self.is_proof_quick {
            true => (QUICK_NODES_PER_SECOND, MOST_QUICK_NODES),
            false => (LARGE_NODES_PER_SECOND, MOST_LARGE_NODES),
        };
        (self.limit.as_secs_f64() * per_second).min(most) as u64
    }

    /// The time of a board's first try at a proof.
    pub fn first_proof_time(self) -> Duration {
        let part = if self.expects_proof() { FIRST_PROOF_SHARE } else { UNLIKELY_PROOF_SHARE };
        share(self.limit - self.reserve, part).min(FIRST_PROOF)
    }

    /// How much of the time left in their pool boards may spend on a search together, while
    /// `unproven` of them may still need time of their own.
    pub fn time_together(self, pool: Duration, unproven: usize) -> Duration {
        let kept = match self.expects_proof() {
            true => self.reserve,
            false => self.limit - share(self.limit, UNLIKELY_BATCH_SHARE),
        };
        pool.saturating_sub(kept.saturating_mul(unproven as u32))
    }

    /// The schedule of one of `unproven` boards that share what is left of a pool.
    pub fn for_one_of(self, unproven: usize, pool: Duration) -> Self {
        Self { limit: (pool / unproven as u32).clamp(self.reserve, self.limit), ..self }
    }

    /// Narrows the bounds until they meet or the time is up. They end with a solution.
    ///
    /// A solution that they already have was given, to be shortened, unless they are `resumed`.
    pub fn run<P: Instance>(
        self,
        bounds: &mut Bounds<P>,
        is_resumed: bool,
        control: Control,
        mut work: impl FnMut(Work, &mut Bounds<P>, &Control),
    ) {
        let mut work = |task, bounds: &mut Bounds<P>, control: Control| {
            if !bounds.is_settled() {
                work(task, bounds, &control);
            }
        };
        let (start, mut control) = (control.now(), control.within(self.limit));
        let (is_given, has_beam) =
            (bounds.moves().is_some() && !is_resumed, learned::suits(bounds.position.size()));

        // 1. Try a proof, which settles most small boards and shallow large ones. If an observer
        // awaits a first solution, most of the try comes after that.
        let proof_time = self.first_proof_time();
        let is_awaited = control.observer.is_some() && bounds.moves().is_none();
        let is_long = self.wants_proof && !self.is_proof_quick;
        let search_time = if is_long { proof_time.min(FIRST_OF_LONG_PROOF) } else { proof_time };
        let early = if is_awaited { search_time.min(AWAITED_FIRST_PROOF) } else { search_time };
        if !(is_resumed && self.wants_proof) {
            let brief = Work::BriefProof { build_time: proof_time };
            work(
                if early < proof_time { brief } else { Work::Prove },
                bounds,
                control.within(early),
            );
        }
        let mut first_proof = control.since(start);

        // 2. Get a solution to fall back on. Replaying it will take time too.
        work(Work::Construct, bounds, control);
        control = control.leaving(REPLAY_PER_MOVE * bounds.moves().map_or(0, <[_]>::len) as u32);
        if is_given {
            work(Work::Shorten, bounds, control.within(control.remaining() / 2));
        }
        if self.may_overrun && !is_given {
            work(Work::RetraceLongWalk, bounds, Control { deadline: None, ..control });
        }
        // The beam's first searches are so brief that they go ahead on a busy machine, and after a
        // cancellation.
        if has_beam && !self.limit.is_zero() {
            work(Work::NarrowBeam, bounds, Control { deadline: None, cancel: None, ..control });
        }
        if early < search_time {
            let start = control.now();
            work(Work::Prove, bounds, control.within(search_time.saturating_sub(first_proof)));
            first_proof += control.since(start);
        }
        if has_beam || self.wants_proof {
            let time = share(self.limit, BRIEF_SEARCH_SHARE).min(BRIEF_SEARCH);
            work(Work::Improve, bounds, Control { cancel: None, ..control.within(time) });
        }

        // 3. Prove, if that is wanted or likely to end in time.
        if self.wants_proof {
            work(Work::LongProof, bounds, control.leaving(self.reserve));
        } else if self.is_proof_quick || looks_provable(bounds, first_proof, control.remaining()) {
            let half = control.within(control.remaining() / 2);
            work(Work::Prove, bounds, half.leaving(self.reserve.saturating_sub(half.remaining())));
        }

        // 4. Search for a shorter solution, for a moment even if a table's build has overrun.
        let least = if has_beam { self.reserve.min(BRIEF_SEARCH) } else { Duration::ZERO };
        let time = control.remaining().max(least);
        work(Work::Improve, bounds, Control { deadline: None, ..control }.within(time));

        // 5. That may end early, for want of memory. What it leaves goes to the lower bound.
        if !control.expired() {
            work(if self.wants_proof { Work::LongProof } else { Work::Prove }, bounds, control);
        }
    }
}

/// The time limits of several boards, pooled so that they can build a table that none could afford.
pub(super) struct TimePool {
    start: Instant,
    total: Duration,
}

impl TimePool {
    pub fn new(limit: Duration, boards: usize, control: &Control) -> Self {
        Self { start: control.now(), total: limit.saturating_mul(boards as u32) }
    }

    pub fn left(&self, control: &Control) -> Duration {
        self.total.saturating_sub(control.since(self.start))
    }

    /// Does something that is not these boards' work, such as the caller's handling of an answer.
    pub fn excluding<T>(&mut self, control: &Control, work: impl FnOnce() -> T) -> T {
        let (start, result) = (control.now(), work());
        self.total = self.total.saturating_add(control.since(start));
        result
    }
}

/// Whether a proof is likely to end in the time left, given the time that it has taken so far.
fn looks_provable(bounds: &Bounds<impl Instance>, so_far: Duration, left: Duration) -> bool {
    let iterations = i32::try_from(bounds.iterations_left()).unwrap_or(i32::MAX);
    let growth = iteration_growth(bounds.metric).powi(iterations - ITERATIONS_SPARED);
    so_far.as_secs_f64() * growth < left.min(LONGEST_UNASKED_PROOF).as_secs_f64()
}
