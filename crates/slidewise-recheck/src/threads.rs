//! Work on all cores.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// Calls `work` once with each number below `jobs`, and returns when all calls have.
pub fn for_each(jobs: usize, work: impl Fn(usize) + Sync) {
    let next = AtomicUsize::new(0);
    let take_jobs = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        numbers.take_while(|&job| job < jobs).for_each(&work);
    };
    thread::scope(|scope| {
        for _ in 1..jobs.min(thread::available_parallelism().map_or(1, usize::from)) {
            scope.spawn(take_jobs);
        }
        take_jobs();
    });
}
