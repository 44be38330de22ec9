//! The solver's decisions, on a simulated clock.

mod long_proofs;
mod schedule;
mod tables;

use std::time::Duration;

use super::Resources;

fn millis(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn uncached(threads: usize) -> Resources {
    Resources::new().cache(None).threads(threads)
}
