//! One thread of a [`Search`]. It takes turns among several parts, so that each one's table entries
//! have arrived from memory when its turn comes again.

use std::time::Duration;

use super::expand::{self, Batch};
use super::search::{Part, Search};
use crate::budget::Budget;
use crate::lanes::{Kernel, Lanes, Small};
use crate::puzzle::Metric;
use crate::tables::Reader;

/// The parts in hand. More hide no more latency, and overflow the first-level cache.
const STRANDS: usize = 4;
/// The turns that each part has between looks at the other threads: a few microseconds.
const TURNS: usize = 16;
/// The looks between readings of the clock.
const LOOKS: usize = 16;

pub(super) struct Worker<'a> {
    pub search: &'a Search,
    pub budget: &'a Budget<'a>,
}

struct Strand<'a, L: Lanes> {
    part: Option<Part>,
    batch: Batch<'a, L>,
}

impl<'a, L: Lanes> Strand<'a, L> {
    /// Finishes the batch in flight. A part that ends gives way to the next thing to do.
    #[inline(always)]
    fn land(&mut self, metric: Metric, search: &Search, reader: &Reader<'a>) {
        let Some(part) = &mut self.part else { return };
        let mut solution = None;
        if self.batch.count > 0 {
            let before = part.stack.len;
            solution = self.batch.finish(metric, reader, part.bound, &mut part.stack);
            part.nodes += (part.stack.len - before) as u64;
        }
        if part.stack.len == 0 || solution.is_some() {
            self.part = self
                .part
                .take()
                .and_then(|part| search.conclude(part, solution))
                .or_else(|| search.take());
        }
    }

    #[inline(always)]
    fn launch(&mut self, metric: Metric, reader: &Reader<'a>, offsets: &Small) {
        if let Some(part) = self.part.as_mut().filter(|part| part.stack.len > 0) {
            self.batch.begin(metric, reader, offsets, &mut part.stack);
        }
    }
}

impl Worker<'_> {
    #[inline(always)]
    fn work<L: Lanes>(self, metric: Metric) {
        let Self { search, budget } = self;
        let (reader, offsets) =
            (search.heuristic.reader(), expand::offsets(search.heuristic.family.size));
        let mut strands = [(); STRANDS].map(|()| Strand::<L> { part: None, batch: Batch::new() });
        let (mut looks, mut idle_looks, mut stopping) = (0, 0, false);
        while !stopping {
            looks += 1;
            stopping = search.running() == 0 || (looks % LOOKS == 0 && budget.expired());
            for strand in &mut strands {
                if strand.part.as_mut().is_some_and(|part| !search.review(part)) {
                    strand.part.take().and_then(|part| search.conclude(part, None));
                    strand.batch.count = 0;
                }
                strand.part = strand.part.take().or_else(|| search.take());
            }
            if strands.iter().all(|strand| strand.part.is_none()) {
                idle_looks += 1;
                rest(idle_looks);
                continue;
            }
            idle_looks = 0;
            // A strand launches a turn after it lands, when the stores to its stack have settled.
            for turn in 0..if stopping { STRANDS } else { STRANDS * TURNS } {
                strands[(turn + 1) % STRANDS].land(metric, search, &reader);
                if !stopping {
                    strands[turn % STRANDS].launch(metric, &reader, &offsets);
                }
            }
        }
        strands.into_iter().filter_map(|strand| strand.part).for_each(|part| search.put(part));
    }
}

/// Waits for another thread to share its work. A lone worker never has to.
fn rest(idle_looks: usize) {
    match idle_looks {
        ..100 => std::thread::yield_now(),
        _ => std::thread::sleep(Duration::from_micros(50)),
    }
}

impl Kernel for Worker<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        // Each arm is compiled for its own metric.
        match self.search.heuristic.family.metric {
            Metric::Single => self.work::<L>(Metric::Single),
            Metric::Multi => self.work::<L>(Metric::Multi),
        }
    }
}
