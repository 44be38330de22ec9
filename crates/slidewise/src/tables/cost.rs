//! Estimates of the time and memory that tables take, before any is built.
//!
//! The rates were measured on one fast core. A factor of two either way only moves the moment at
//! which a table is built.

use std::time::Duration;

use super::order;
use super::pattern::Pattern;
use super::plan::Plan;
use super::shape::{self, RegionField};
use super::subset::CHOOSE;
use crate::puzzle::{Metric, Size};
use crate::simd::Level;

/// Smaller tables are built on one thread, in a few milliseconds, and are not worth a file.
pub(super) const SMALL_TABLE: u64 = 512 << 10;
/// Building gains little from more threads than this, and an automaton from more than that.
const USEFUL_THREADS: f64 = 8.0;
const USEFUL_AUTOMATON_THREADS: f64 = 4.0;
/// Nanoseconds to read and check a byte of a stored table, and to number a shape.
pub(super) const LOAD_BYTE: f64 = 0.4;
const LOAD_SHAPE: f64 = 20.0;
/// Nanoseconds to list the moves from a shape, and the bytes that they take.
const GRAPH_SHAPE: f64 = 400.0;
const GRAPH_SHAPE_BYTES: u64 = 200;
/// Nanoseconds for each byte and each shape of a table, times the board's height, with which the
/// depth of the breadth-first search grows.
const BUILD_BYTE_ROW: f64 = 3.5;
const BUILD_SHAPE_ROW: f64 = 175.0;
/// Nanoseconds for each path that an automaton's build visits, and the bytes that it takes.
const AUTOMATON_PATH: f64 = 60.0;
const AUTOMATON_PATH_BYTES: f64 = 100.0;

/// What it takes to get the tables of a plan.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    pub time: Duration,
    /// The most bytes in use at once, with those of its tables that are in memory already.
    pub memory: u64,
}

/// Where a table would come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Memory,
    Cache,
    /// The cache has it in format 1. Converting it takes a second copy. Its time is left out:
    /// it is spent once, and a user of short runs would otherwise never get the table back.
    Conversion,
    Build,
}

/// The size of a pattern's table, before its shapes are numbered.
pub(super) struct TableSize {
    shapes: u64,
    pub bytes: u64,
    /// The bytes of the directory of its shapes.
    directory: u64,
}

impl TableSize {
    pub fn of(pattern: Pattern) -> Self {
        let (size, tiles) = (pattern.size, pattern.tiles());
        let sets = u64::from(CHOOSE[tiles][size.cells()]);
        let (shapes, planes, directory) = match pattern.metric {
            Metric::Single => (
                (sets as f64 * shape::mean_regions(size, tiles)) as u64,
                1,
                sets * RegionField::words(size) as u64 * 8,
            ),
            Metric::Multi => {
                (u64::from(CHOOSE[tiles][size.cells() - 1]) * size.height() as u64, 2, 0)
            }
        };
        Self { shapes, bytes: shapes * order::blocks(tiles) as u64 * 16 * planes, directory }
    }
}

/// Whether two patterns can share the numbering of their shapes.
pub(super) fn same_shapes(a: &Pattern, b: &Pattern) -> bool {
    (a.size, a.metric, a.tiles()) == (b.size, b.metric, b.tiles())
}

/// The cost of a plan, given where each table and the automaton would come from.
pub(super) fn estimate(
    plan: &Plan,
    origin: impl Fn(Pattern) -> Origin,
    automaton: Origin,
    level: Level,
    threads: usize,
) -> Cost {
    let (size, threads) = (plan.family.size, (threads as f64).clamp(1.0, USEFUL_THREADS));
    let (mut nanoseconds, mut kept, mut scratch) = (0.0, 0, 0);
    for group in plan.patterns().chunk_by(same_shapes) {
        let table = TableSize::of(group[0]);
        let (shapes, bytes) = (table.shapes as f64, table.bytes as f64);
        let origins: Vec<_> = group.iter().map(|&pattern| origin(pattern)).collect();
        let count = |wanted| origins.iter().filter(|&&origin| origin == wanted).count() as f64;
        let (to_load, to_build) =
            (count(Origin::Cache) + count(Origin::Conversion), count(Origin::Build));
        kept += table.bytes * group.len() as u64 + table.directory;
        nanoseconds += (to_load + to_build) * (LOAD_BYTE * bytes / threads + LOAD_SHAPE * shapes);
        if count(Origin::Conversion) > 0.0 {
            scratch = scratch.max(table.bytes);
        }
        if to_build > 0.0 {
            let per_row = BUILD_BYTE_ROW * bytes * level.slowness() + BUILD_SHAPE_ROW * shapes;
            let threads = if table.bytes < SMALL_TABLE { 1.0 } else { threads };
            nanoseconds +=
                (GRAPH_SHAPE * shapes + to_build * per_row * size.height() as f64) / threads;
            let second_plane = if plan.family.metric == Metric::Single { table.bytes } else { 0 };
            scratch = scratch.max(second_plane + GRAPH_SHAPE_BYTES * table.shapes);
        }
    }
    if automaton == Origin::Build {
        let (paths, threads) = (paths(size, plan.pruning), threads.min(USEFUL_AUTOMATON_THREADS));
        nanoseconds += AUTOMATON_PATH * paths * size.cells() as f64 / threads;
        scratch = scratch.max((AUTOMATON_PATH_BYTES * paths * threads) as u64);
    }
    Cost { time: Duration::from_nanos(nanoseconds as u64), memory: kept + scratch }
}

/// About how many paths of up to `depth` moves start from a cell.
fn paths(size: Size, depth: usize) -> f64 {
    // Of the three moves that do not undo the last, the walls take this many in each dimension.
    const BLOCKED: f64 = 1.65;
    let branching = 3.0 - BLOCKED / size.width() as f64 - BLOCKED / size.height() as f64;
    2.0 * branching.powi(depth as i32)
}
