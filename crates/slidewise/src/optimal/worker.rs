//! The threads that run a [`Search`].

use std::time::Duration;

use super::expand::{Batch, CAPACITY};
use super::refuter::Refuter;
use super::search::Search;
use super::transitions::Transitions;
use crate::budget::Control;
use crate::platform::parallel;

/// The batches between looks at the other threads, which is some tens of microseconds, and
/// between readings of the clock.
const BATCHES_PER_REVIEW: usize = 16;
const BATCHES_PER_READING: usize = 128;
/// An idle thread yields so many times, and then sleeps for so long between looks for work.
const IDLE_YIELDS: usize = 100;
const IDLE_SLEEP: Duration = Duration::from_micros(50);

impl Search {
    /// Searches until every position is settled or at the node limit, or `control` expires.
    /// Another call goes on from there.
    pub fn run(&mut self, control: &Control, threads: usize) {
        if self.running() > 0 {
            let transitions = Transitions::new(&self.heuristic);
            self.logging(|| {
                parallel::workers(threads, || work(self, &transitions, control));
            });
        }
    }
}

/// Works on parts of a search until it is over, or `control` expires.
fn work(search: &Search, transitions: &Transitions, control: &Control) {
    // The spare tree is that of the last part, whose memory the next one uses again.
    let (mut batch, mut held, mut spare) = (Batch::new(transitions), None, None);
    let refuter = |cache| Refuter::new(cache, search.filter.as_ref(), search.is_scout);
    let mut refuter = search.move_cache.as_deref().and_then(refuter);
    let (mut batches, mut unread, mut idle) = (0, 0, 0);
    while search.running() > 0 {
        let Some(mut part) = held.take().or_else(|| search.take(&mut batch, &mut spare)) else {
            // Another thread has work to share. A lone worker never has to wait.
            idle += 1;
            if idle < IDLE_YIELDS {
                std::thread::yield_now()
            } else {
                std::thread::sleep(IDLE_SLEEP)
            }
            if control.expired() {
                return;
            }
            continue;
        };
        let mut solution = None;
        while batches < BATCHES_PER_REVIEW && solution.is_none() && part.tree.open() > 0 {
            let counts;
            (counts, solution) =
                part.tree.expand(&mut batch, search.filter.as_ref(), refuter.as_mut());
            part.counts += counts;
            batches += (counts.generated as usize).div_ceil(CAPACITY);
        }
        let goes_on = solution.is_none() && part.tree.open() > 0 && search.review(&mut part);
        held = if goes_on {
            Some(part)
        } else {
            search.conclude(part, solution, &mut batch, &mut spare)
        };
        if batches >= BATCHES_PER_REVIEW {
            (batches, unread, idle) = (0, unread + batches, 0);
        }
        if unread >= BATCHES_PER_READING {
            unread = 0;
            if control.expired() {
                break;
            }
        }
    }
    held.into_iter().for_each(|part| search.put(part));
}
