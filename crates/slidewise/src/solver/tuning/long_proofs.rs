//! The constants of [long proofs](crate::solver::long_proof), which plan each iteration of IDA* from
//! a sample of its tree.

use std::time::Duration;

use super::millis;

// Progress, forecasts and the beam search

/// How often progress is reported.
pub const REPORT_INTERVAL: Duration = millis(200);
/// How long a proof that cannot be sampled runs between beam searches for a shorter solution.
pub const UNSAMPLED_TURN: Duration = Duration::from_secs(2);
/// The growth from one iteration to the next that such a proof assumes for its time remaining.
pub const UNSAMPLED_GROWTH: f64 = 3.0;
/// The most iterations that this guess covers.
pub const MOST_ITERATIONS_GUESSED: usize = 20;
/// The share of an iteration's time that the beam search gets first. If it finds a solution of that
/// iteration's length, the iteration is never run.
pub const BEAM_SHARE: f64 = 0.03;
/// Another beam search is worth starting if it is this many times longer than the longest so far.
pub const LEAST_BEAM_GROWTH: f64 = 2.0;
/// A long one is reached in steps of this factor, since any of them may make the rest needless.
pub const BEAM_GROWTH: f64 = 4.0;
/// The seconds of beam search after which the best solution is trusted to be nearly optimal.
pub const TRUSTED_BEAM_SECONDS: f64 = 0.15;
/// A scout usually ends within a third of this share of its iteration's time, and is stopped after it.
pub const MOST_SCOUT_SHARE: f64 = 0.3;
/// Tables are chosen for work of at most this many times the next iteration, as a shorter solution
/// may end the proof early.
pub const MOST_LATER_PLANNED: f64 = 20.0;
/// All iterations together take about this many times as long as the last.
pub const ALL_OVER_LAST: f64 = 7.0 / 6.0;
/// The most iterations that are skipped before the last. Earlier ones raise the bound for next to nothing.
pub const MOST_SKIPPED: usize = 2;
/// The costliest last iteration before which any are skipped: a minute or two of one thread. Beyond it,
/// a search from both ends gains more.
pub const COSTLIEST_SKIP: f64 = 1.2e9;
/// That iteration must also fit so many times into the time left, as its estimate may be low.
pub const SKIP_MARGIN: f64 = 4.0;
/// An iteration that has outrun its estimate is taken to need this share of its work again.
pub const OVERRUN_SHARE: f64 = 0.1;
/// The most seconds of work that a checkpoint cannot hold: a beam search, or the backward half of a
/// two-ended search.
pub const MOST_UNSAVED_SECONDS: f64 = 150.0;
/// The nodes that one thread expands in a second, until the search has measured its own rate.
pub const FIRST_RATE: f64 = 2.5e7;
/// The lowest rate that is believed. A lower one means that the process was suspended.
pub const LEAST_RATE: f64 = 1e5;

// Units on a cluster

/// The units of an iteration for each thread. At its end, threads wait for a few units' time.
pub const UNITS_PER_THREAD: f64 = 32.0;
/// Sending out a unit takes a few milliseconds, which is little beside this.
pub const SHORTEST_UNIT_SECONDS: f64 = 0.25;
/// Units are also long enough that no more than this many end in a second, which is well within what
/// a scheduler such as Dask's can handle.
pub const UNITS_PER_SECOND: f64 = 200.0;
/// The longest unit. It bounds the work that each thread loses if its worker or the run dies.
pub const LONGEST_UNIT_SECONDS: f64 = 30.0;
/// More units than this would make checkpoints too large to write every few seconds.
pub const MOST_UNITS: f64 = 8192.0;
/// A unit that takes this many times its estimate comes back unfinished.
pub const UNIT_OVERRUN: f64 = 2.0;
/// What is left of it is split into a unit for each idle thread, within these limits.
pub const FEWEST_UNITS_OF_REST: usize = 2;
pub const MOST_UNITS_OF_REST: usize = 16;
/// How often a worker looks at the nodes of its unit.
pub const UNIT_SLICE: Duration = millis(50);

// The route and the tables of a long proof

/// Iterations of fewer seconds are not worth comparing routes for.
pub const WORTH_SAMPLING_SECONDS: f64 = 0.15;
/// A longer iteration that is partly done is finished in its direction, rather than begun again.
pub const WORTH_FINISHING_SECONDS: f64 = 2.0;
/// The width of the samples before a search of one second, of which each takes about 10 ms. It grows
/// as the square root of the time, which balances their cost against that of a poor choice.
pub const SAMPLE_WIDTH: f64 = 1000.0;
/// Narrower samples are often off by a factor of two.
pub const NARROWEST_SAMPLE: f64 = 400.0;
pub const WIDEST_SAMPLE: f64 = 50_000.0;
/// Tables are chosen again when the time to come has grown by this factor.
pub const REPLAN_GROWTH: f64 = 3.0;
/// The share of the time to come that may go to a direction's usual tables. The choice of direction
/// saves about a third of that time, and the cache keeps the tables.
pub const USUAL_TABLES_SHARE: f64 = 0.5;
/// Tables that are in memory or in the cache are always worth this long.
pub const LOAD_TIME: Duration = millis(250);
/// Variants of the usual views are compared before an iteration of at least so many seconds.
pub const WORTH_VARYING_SECONDS: f64 = 1.0;
/// The share of an iteration's time that may go to their tables. The first variant saves more than that.
pub const VARIANTS_SHARE: f64 = 0.25;
/// The costlier direction has its variants compared too, unless it costs this many times as much.
pub const RIVAL_DIRECTION: f64 = 1.5;
/// A variant's tables are taken only while so many bytes are spare, as the move cache gains more.
pub const ROOM_FOR_VARIANTS: u64 = 640 << 20;
/// A search from both ends is seldom chosen, so it is sampled as if it were this many times shorter.
pub const TWO_ENDED_DISCOUNT: f64 = 16.0;
/// The cost of a node in the backward half of a two-ended search, in forward nodes. It writes to the
/// filter, and cannot stop early at a solution.
pub const BACKWARD_NODE_COST: f64 = 1.15;
/// The Bloom filter's bytes for each backward node. Six bits give about 8% false positives.
pub const FILTER_BYTES_PER_NODE: f64 = 0.75;
/// The fewest bytes for each node that are accepted when memory is short.
pub const LEAST_FILTER_BYTES_PER_NODE: f64 = 0.4;
/// The sizes of filter that can be indexed.
pub const SMALLEST_FILTER: u64 = 16;
pub const LARGEST_FILTER: u64 = 8 << 30;

/// The time of a node that is read through a move cache, as a share of the time without one.
pub const CACHED_NODE_COST: f64 = 0.42;

/// The time of a node with so many views, as a multiple of that with two. It grows faster than the
/// work does, as the nodes in hand outgrow the first-level cache.
pub fn node_cost(views: usize) -> f64 {
    (views as f64 / 2.0).powf(1.2).max(0.6)
}
