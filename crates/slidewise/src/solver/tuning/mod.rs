//! The constants by which the solver shares out time and memory, each with its reason. None of them
//! can make an answer wrong.
//!
//! Those of long proofs are in [`long_proofs`]. The engines keep their own, and `tables/cost.rs` has
//! the estimated costs of pattern databases.

mod long_proofs;

use std::time::Duration;

pub use long_proofs::*;

use crate::puzzle::{Metric, Size};
use crate::tables::complete;

const fn millis(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

// Default limits

/// The time limit when no proof is asked for: about the longest that a person waits without noticing.
pub const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// The time limit of a proof on a board too large for tables, where most proofs would never end.
pub const DEFAULT_PROOF_TIME: Duration = Duration::from_secs(60);
/// The share of the free memory that the solver takes, which leaves room for other programs.
pub const FREE_MEMORY_SHARE: f64 = 2.0 / 3.0;

// Memory

/// The bytes that a process needs beside its tables and searches.
pub const PROCESS_OVERHEAD: u64 = 12 << 20;
/// The bytes that a search gets even under a lower cap. It cannot work with much less.
pub const LEAST_SEARCH_MEMORY: u64 = 1 << 20;
/// The bytes that a search for a shorter solution takes, for each move of the best one. It holds
/// that solution, the next, and the parts from which the next is joined.
pub const BYTES_PER_MOVE: u64 = 3;
/// Solutions of boards of up to this many cells take under a megabyte, so they are copied without
/// asking the system how much memory is free.
pub const CELLS_OF_SMALL_SOLUTIONS: usize = 1024;

// One board's time

/// Up to this many cells, IDA* is usually the quickest way to a short solution too.
pub const QUICK_PROOF_CELLS: usize = 16;
/// [`QUICK_PROOF_CELLS`] for a target, which is often far easier than a whole board.
pub const QUICK_TARGET_CELLS: usize = 36;
/// The *reserve* is the share of a time limit that is kept for the search for a short solution,
/// however long proofs and tables take.
pub const RESERVE_SHARE: f64 = 0.5;
/// The reserve when a proof was asked for.
pub const RESERVE_SHARE_IN_PROOF: f64 = 0.25;
/// The reserve is at most this for each unit of a random board's Manhattan distance. That is 0.2 s
/// on 5x5, after which more time gains less than a move.
pub const RESERVE_PER_STEP: Duration = Duration::from_micros(2500);
/// The longest first try at a proof. Before a longer proof, the solver makes a solution to fall back on.
pub const FIRST_PROOF: Duration = millis(300);
/// Before a long proof of a large board, the first try searches only this long, since it cannot choose
/// its direction. Its tables may take the whole [`FIRST_PROOF`].
pub const FIRST_OF_LONG_PROOF: Duration = millis(60);
/// With an observer, the first try pauses after this long to report a first solution. It is enough
/// to prove an easy board.
pub const AWAITED_FIRST_PROOF: Duration = millis(10);
/// The first try's share of the time outside the reserve, where a proof is wanted or likely.
pub const FIRST_PROOF_SHARE: f64 = 0.5;
/// The first try's share of that time on a large board of which no proof is wanted.
pub const UNLIKELY_PROOF_SHARE: f64 = 1.0 / 16.0;
/// The longest beam search before the main proof. It comes within a few moves of a 4x4 or 5x5 optimum.
pub const BRIEF_SEARCH: Duration = millis(20);
/// The greatest share of the time limit that this first beam search takes.
pub const BRIEF_SEARCH_SHARE: f64 = 0.02;
/// The iterations of IDA* below the best solution that a forecast leaves out. A short solution is
/// rarely optimal, so the proof usually ends that much earlier.
pub const ITERATIONS_SPARED: i32 = 2;
/// A proof that was not asked for starts only if its forecast is under this, however long the limit.
pub const LONGEST_UNASKED_PROOF: Duration = Duration::from_secs(60);
/// The time to check one move of the answer by replaying it, which counts towards the limit.
pub const REPLAY_PER_MOVE: Duration = Duration::from_nanos(6);

/// About how many times longer each iteration of IDA* takes than the one before.
pub fn iteration_growth(metric: Metric) -> f64 {
    if metric == Metric::Single { 4.0 } else { 3.0 }
}

// Batches

/// The most boards that are searched together, which bounds the memory that they take.
pub const BOARDS_TOGETHER: usize = 8192;
/// The most boards of up to 10 cells that are searched together. They soon pay for a complete table,
/// after which the rest are looked up.
pub const SMALL_BOARDS_TOGETHER: usize = 256;
/// The boards that a thread looks up in a complete table as one job, beside which taking a job is cheap.
pub const LOOK_UPS_PER_JOB: usize = 4096;
/// The jobs for each thread between deliveries of answers, so that no thread waits long for the others.
pub const JOBS_PER_THREAD: usize = 4;
/// The share of a batch's pooled time that goes to proofs that are neither wanted nor likely.
pub const UNLIKELY_BATCH_SHARE: f64 = 1.0 / 8.0;
/// The nodes that a board of up to [`QUICK_PROOF_CELLS`] may expand in a batch's shared search, for
/// each second of its time limit. Even without tables, they take a small share of that second.
pub const QUICK_NODES_PER_SECOND: f64 = 5e6;
/// The most nodes of such a board in the shared search. A harder one gains from a long proof.
pub const MOST_QUICK_NODES: f64 = 2e8;
/// [`QUICK_NODES_PER_SECOND`] for larger boards, most of which need a turn of their own anyway.
pub const LARGE_NODES_PER_SECOND: f64 = 1e5;
/// [`MOST_QUICK_NODES`] for larger boards.
pub const MOST_LARGE_NODES: f64 = 5e5;
/// Each better tier of tables multiplies that limit on nodes by this, so that a board is not given
/// up for the nodes that it spent with weak tables.
pub const NODE_LIMIT_GROWTH: u64 = 2;

// Slices: IDA* pauses between them to report progress and to take better tables

/// The first slice without tables. On a small board it proves even the farthest 3x3 board. A larger
/// board that outlasts a fraction of that is likely to gain from cached tables, which are quick to read.
pub fn first_slice(size: Size) -> Duration {
    if size.cells() <= complete::MAX_CELLS { millis(2) } else { Duration::from_micros(400) }
}

/// The first slice with tables, which runs on one thread. Starting more costs a fraction of this.
pub const ONE_THREAD_SLICE: Duration = Duration::from_micros(500);
/// A batch of this many boards uses all threads from its first slice.
pub const BOARDS_WORTH_THREADS: usize = 16;
/// The longest slice, and so the longest wait for answers and progress.
pub const LONGEST_SLICE: Duration = millis(100);
/// Without tables, the next iteration takes about this many times as long as all before it.
pub const GROWTH_WITHOUT_TABLES: f64 = 6.0;

// When to build tables

/// The least time in which any tables can be had. Shorter searches do not even estimate their cost.
pub const CHEAPEST_TABLES: Duration = millis(2);
/// The costliest tables that forecast work may pay for, as opposed to work already done. A forecast
/// made with weak tables is far too high.
pub const LONGEST_SPECULATIVE_BUILD: Duration = millis(80);
/// Forecast work may also pay for tables of up to this many times the cost of the cheapest next tier.
pub const NEXT_TIER_MARGIN: u32 = 2;
/// A build must fit this many times into the time left, since its estimate may be off by as much.
pub const BUILD_MARGIN: u32 = 2;
/// If tables that take longer than this were missed, the solver suggests building them ahead.
pub const WORTH_BUILDING_AHEAD: Duration = millis(160);
/// The time to build a complete table, for each permutation of the board's cells.
pub const COMPLETE_TABLE_PER_ORDER: Duration = Duration::from_nanos(20);
/// The most ladders of tables that the solver keeps track of. Beyond that it forgets those of targets.
pub const LADDERS_REMEMBERED: usize = 4096;

// Targets

/// A target that up to this many boards match is proven by searching each as an ordinary goal, whose
/// tables are far stronger. Six identical tiles give 720 such completions.
pub const MOST_COMPLETIONS: usize = 720;
/// If a table in this many lowest tiers holds a target's exact distances, it is used in place of
/// the completions: it is cheap, and leaves nothing to search.
pub const CHEAP_TARGET_TIERS: usize = 2;
/// A second of search pays for this many seconds of building a target's tables. Each tier makes the
/// search about ten times quicker, so waiting longer rarely pays.
pub const TARGET_SEARCH_WEIGHT: u32 = 4;
/// The shortest slice of a target's search, so that pausing wastes little.
pub const SHORTEST_TARGET_SLICE: Duration = Duration::from_micros(500);
/// The longest slice of a target's search, and so the longest wait for a checkpoint.
pub const LONGEST_TARGET_SLICE: Duration = Duration::from_secs(5);
/// In a batch, each board first gets a try of this long on one thread.
pub const TARGET_TRY: Duration = millis(50);
/// The most such tries between two chances to take better tables and deliver answers.
pub const MOST_TARGET_TRIES: usize = 1024;
