//! Every number that steers the solver, with its reason. None of them can make an answer wrong.

use std::time::Duration;

use crate::puzzle::Metric;

const fn millis(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

// Default limits

/// The time for a short solution: about the longest that a person waits without noticing.
pub const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// The time for a proof on a board too large for tables, where most proofs would never end.
pub const DEFAULT_PROOF_TIME: Duration = Duration::from_secs(60);
/// The share of the free memory that the solver takes, which leaves room for other programs.
pub const FREE_MEMORY_SHARE: f64 = 2.0 / 3.0;
/// The bytes that a process needs beside its tables and searches.
pub const PROCESS_OVERHEAD: u64 = 12 << 20;
/// The bytes that a search gets even under a lower cap. It cannot work with much less.
pub const LEAST_SEARCH_MEMORY: u64 = 1 << 20;
/// The bytes that looking for a shorter solution takes, for each move of the first one: that
/// solution, the next, and the parts from which the next is joined.
pub const BYTES_PER_MOVE: u64 = 3;

// One board's time

/// Up to this many cells, a proof is usually the quickest way to a short solution too.
pub const QUICK_PROOF_CELLS: usize = 16;
/// The same for a target, which is often far easier than a whole board.
pub const QUICK_TARGET_CELLS: usize = 36;
/// The share of a time limit that is kept for a short solution, whatever proofs and tables take.
/// It is smaller when a proof was asked for.
pub const RESERVE_SHARE: f64 = 0.5;
pub const RESERVE_SHARE_IN_PROOF: f64 = 0.25;
/// The reserve is at most this for each step of a random board's Manhattan distance. That is 0.2 s
/// on 5x5, after which more time gains less than a move.
pub const RESERVE_PER_STEP: Duration = Duration::from_micros(2500);
/// The first try at a proof lasts at most this long. A longer proof is worth a solution to fall back on.
pub const FIRST_PROOF: Duration = millis(300);
/// An observer gets that solution after this much of the try, which is enough for an easy board.
pub const AWAITED_FIRST_PROOF: Duration = millis(10);
/// The try's share of the time outside the reserve: where a proof is wanted or likely, and if not.
pub const FIRST_PROOF_SHARE: f64 = 0.5;
pub const UNLIKELY_PROOF_SHARE: f64 = 1.0 / 16.0;
/// The first search for a short solution lasts at most this long, and this share of the limit. It
/// is enough to come within a few moves of a 4x4 or 5x5 optimum.
pub const BRIEF_SEARCH: Duration = millis(20);
pub const BRIEF_SEARCH_SHARE: f64 = 0.02;
/// A short solution is rarely optimal, so this many of the iterations below it are never run.
pub const ITERATIONS_SPARED: i32 = 2;
/// However long the limit, a proof that looks longer than this waits for a shorter solution.
pub const LONGEST_UNASKED_PROOF: Duration = Duration::from_secs(60);
/// The time to replay one move of the answer, which counts towards the limit.
pub const REPLAY_PER_MOVE: Duration = Duration::from_nanos(6);

/// About how many times longer each iteration of IDA* takes than the one before.
pub fn iteration_growth(metric: Metric) -> f64 {
    if metric == Metric::Single { 4.0 } else { 3.0 }
}

// Batches

/// The most boards that are searched together, which bounds the memory that they take.
pub const BOARDS_TOGETHER: usize = 8192;
/// The same for small boards. They soon pay for a complete table, which is far quicker.
pub const SMALL_BOARDS_TOGETHER: usize = 256;
/// The boards that a thread looks up in a complete table at a time: far more work than taking them.
pub const LOOK_UPS_PER_JOB: usize = 4096;
/// The jobs for each thread between deliveries, so that none waits long for the others.
pub const JOBS_PER_THREAD: usize = 4;
/// The share of the boards' pooled time that goes to proofs that are neither wanted nor likely.
pub const UNLIKELY_BATCH_SHARE: f64 = 1.0 / 8.0;

/// The nodes that a board may take among others, before it gets all threads to itself.
pub struct NodeLimit {
    /// For each second of its time limit. Even without tables, they take a small share of it.
    pub per_second: f64,
    /// In all. A harder board gains from the methods of a long proof.
    pub most: f64,
}

pub const QUICK_NODE_LIMIT: NodeLimit = NodeLimit { per_second: 5e6, most: 2e8 };
pub const LARGE_NODE_LIMIT: NodeLimit = NodeLimit { per_second: 1e5, most: 2e6 };
/// The limit grows by this factor with better tables, as what weaker ones used should not count.
pub const NODE_LIMIT_GROWTH: u64 = 2;

// Slices of a search

/// Even the farthest 3x3 board is done within it, with no table and no thread.
pub const FIRST_SLICE: Duration = millis(2);
/// A search with tables starts threads after this long, which is a few times what that costs.
pub const ONE_THREAD_SLICE: Duration = Duration::from_micros(500);
/// So many boards are worth threads from the start.
pub const BOARDS_WORTH_THREADS: usize = 16;
/// Answers and progress come at least this often from a search that can pause.
pub const LONGEST_SLICE: Duration = millis(100);
/// Without tables, one more iteration takes about this many times as long as all before it.
pub const GROWTH_WITHOUT_TABLES: f64 = 6.0;

// When to build tables

/// No table is cheaper than this.
pub const CHEAPEST_TABLES: Duration = millis(2);
/// Weak tables overestimate the work ahead by far. So that work pays at most for tables that cost
/// this much, or else for the next tier, with this factor to spare.
pub const LONGEST_SPECULATIVE_BUILD: Duration = millis(80);
pub const NEXT_TIER_MARGIN: u32 = 2;
/// A build must fit this many times into the time left, since its estimate may be off by as much.
pub const BUILD_MARGIN: u32 = 2;
/// Tables that take longer than this are worth suggesting `tables build` for.
pub const WORTH_BUILDING_AHEAD: Duration = millis(160);
/// The time to build a complete table, for each order of the board's cells.
pub const COMPLETE_TABLE_PER_ORDER: Duration = Duration::from_nanos(20);

// Targets

/// Up to this many completions are each searched as an ordinary goal, whose tables are far stronger.
/// It is the number for six identical tiles.
pub const MOST_COMPLETIONS: usize = 720;
/// Unless the table of one of so many lowest tiers is exact, and needs no search at all.
pub const CHEAP_TARGET_TIERS: usize = 2;
/// A tier is built once the search has taken this share of its cost. Each makes the search about
/// ten times quicker, so waiting longer rarely pays.
pub const TARGET_WAIT_SHARE: f64 = 0.25;
/// The shortest search between looks at the tables, so that starting again wastes little.
pub const SHORTEST_TARGET_SLICE: Duration = Duration::from_micros(500);
/// In a batch, each board first has this long on one thread, beside the others.
pub const TARGET_TRY: Duration = millis(50);
/// The boards that try at a time double up to this many, so that better tables come early.
pub const TARGETS_TOGETHER: usize = 1024;
/// The targets whose search times are remembered, which bounds the memory of that record.
pub const TARGETS_REMEMBERED: usize = 4096;

// Long proofs

/// How often progress is reported.
pub const REPORT_INTERVAL: Duration = millis(200);
/// How long a proof that cannot be sampled runs between searches for a shorter solution.
pub const UNSAMPLED_TURN: Duration = Duration::from_secs(2);
/// Its time remaining is a guess: this growth, over at most so many iterations.
pub const UNSAMPLED_GROWTH: f64 = 3.0;
pub const MOST_ITERATIONS_GUESSED: usize = 20;
/// The share of an iteration's time that the beam search gets first. If it finds a solution of that
/// iteration's length, the iteration is never run.
pub const BEAM_SHARE: f64 = 0.08;
/// Another beam search is worth starting if it is this many times longer than the longest so far.
pub const BEAM_GROWTH: f64 = 2.0;
/// Until a beam search has had these seconds, the best solution is often too long, and the
/// iterations below it count for at most this many times the next one.
pub const TRUSTED_BEAM_SECONDS: f64 = 0.5;
pub const MOST_LATER_UNTRUSTED: f64 = 20.0;
/// Tables are chosen for at most this many times the next iteration, as a solution may turn up.
pub const MOST_LATER_PLANNED: f64 = 100.0;
/// All iterations together take about this many times as long as the last.
pub const ALL_OVER_LAST: f64 = 7.0 / 6.0;
/// An iteration that has outrun its estimate is taken to need this share of its work again.
pub const OVERRUN_SHARE: f64 = 0.1;
/// The most seconds of work that a checkpoint cannot hold: a beam search, or the backward half of a
/// two-ended search.
pub const MOST_UNSAVED_SECONDS: f64 = 150.0;
/// The nodes that one thread expands in a second, until the search has measured its own rate.
pub const FIRST_RATE: f64 = 2.5e7;
/// A lower measured rate means that the process was suspended.
pub const LEAST_RATE: f64 = 1e5;

// Units on a cluster

/// The units of an iteration for each thread. At its end, threads wait for a few units' time.
pub const UNITS_PER_THREAD: f64 = 32.0;
/// Sending out a unit takes a few milliseconds, which is little beside this.
pub const SHORTEST_UNIT_SECONDS: f64 = 0.25;
/// Units are also long enough that no more than this many end in a second, which is well within what
/// a scheduler such as Dask's can handle.
pub const UNITS_PER_SECOND: f64 = 200.0;
/// The work that is lost with a worker, and is missing from a checkpoint for each thread.
pub const LONGEST_UNIT_SECONDS: f64 = 30.0;
/// More units than this would make checkpoints too large to write every few seconds.
pub const MOST_UNITS: f64 = 8192.0;
/// A unit that takes this many times its estimate comes back unfinished.
pub const UNIT_OVERRUN: f64 = 2.0;
/// Its rest is split into a unit for each idle thread, within these limits.
pub const FEWEST_UNITS_OF_REST: usize = 2;
pub const MOST_UNITS_OF_REST: usize = 16;
/// How often a worker looks at the nodes of its unit.
pub const UNIT_SLICE: Duration = millis(50);

// The route and the tables of a long proof

/// Iterations of fewer seconds are not worth comparing routes for.
pub const WORTH_SAMPLING_SECONDS: f64 = 0.15;
/// A longer iteration that is partly done is finished in its direction, rather than begun again.
pub const WORTH_FINISHING_SECONDS: f64 = 2.0;
/// A sample takes about 30 microseconds for each node of width, so this width for each second of
/// search keeps it under 1% of the time. Narrower samples are often off by a factor of two.
pub const SAMPLE_WIDTH_PER_SECOND: f64 = 250.0;
pub const NARROWEST_SAMPLE: f64 = 400.0;
pub const WIDEST_SAMPLE: f64 = 50_000.0;
/// Choosing tables takes about this many samples, which are narrower by as much.
pub const SAMPLES_FOR_TABLES: f64 = 10.0;
/// Tables are chosen again when the time to come has grown by this factor.
pub const REPLAN_GROWTH: f64 = 3.0;
/// The shares of the time to come that may go to a direction's usual tables, and to other partitions.
pub const USUAL_TABLES_SHARE: f64 = 0.3;
pub const OTHER_TABLES_SHARE: f64 = 0.03;
/// Other partitions save about a fifth of the work, which pays only if they may take this long.
pub const LEAST_FOR_OTHER_TABLES: Duration = Duration::from_secs(5);
/// Tables that are in memory or in the cache are always worth this long.
pub const LOAD_TIME: Duration = millis(50);
/// The most views that are tried in each direction. More rarely help.
pub const MOST_VIEWS: usize = 8;
/// A node of a backward half costs this many of a forward one. It writes to the filter, and cannot
/// stop early at a solution.
pub const BACKWARD_NODE_COST: f64 = 1.15;
/// The filter's bytes for each node, given the memory and at the least. Six bits let about 8% too
/// many nodes through.
pub const FILTER_BYTES_PER_NODE: f64 = 0.75;
pub const LEAST_FILTER_BYTES_PER_NODE: f64 = 0.4;
/// The sizes of filter that can be indexed.
pub const SMALLEST_FILTER: u64 = 16;
pub const LARGEST_FILTER: u64 = 8 << 30;

/// The time of a node with so many views, as a multiple of that with two. It grows faster than the
/// work does, as the nodes in hand outgrow the first-level cache.
pub fn node_cost(views: usize) -> f64 {
    (views as f64 / 2.0).powf(1.2).max(0.6)
}
