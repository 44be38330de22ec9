//! What the network sees of a board, and where each weight lies in its file.
//!
//! A board's score, which is lower for a more promising board, is the sum of three parts:
//!
//! - For each cell, a few *terms* that depend on the cell and the home of what stands in it,
//!   and on a large board the tile's [`far_cost`].
//! - The view by cell. For the 3x3 window around each cell, `output · max(0, sums)`, where `sums`
//!   adds the window's [`biases`] and, for each tile in it, the row for its [`token`] and place.
//! - The view by home: the same with other weights, and with each tile's token put at its home. It
//!   is what a search from the goal would see, and errs in other ways than the first.
//!
//! A view is a convolution with one hidden layer. It sees offsets and walls, so one set of weights
//! serves every rectangle and every goal. `crates/slidewise-fit` fits them.
//!
//! A file is little-endian `i16`: for each view [`ROWS`] rows of [`CHANNELS`], then the terms.

use super::grid::{BeamGrid, SMALL_CELLS};

/// The hidden units of a window.
pub const CHANNELS: usize = 32;
/// The cells of a window.
pub const PLACES: usize = 9;
/// A window cannot tell offsets from home beyond this many rows or columns apart.
pub const REACH: usize = 3;
/// The kinds of tile that a window tells apart. The rows start with [`PLACES`] for each.
pub const TOKENS: usize = (2 * REACH + 1).pow(2);

/// A term counts this many times.
pub const TERM_FACTOR: i32 = 64;
/// No weight in a row is greater in size, so that sums of them fit in 16 bits.
pub const MAX_WEIGHT: i16 = 255;

/// Beyond [`REACH`], each further row or column from home adds `FAR_SLOPE`, plus `FAR_GROWTH` times
/// the distance, which counts up to [`FARTHEST`]. The cost is convex, so that no tile is left far
/// from home.
const FAR_SLOPE: usize = 128;
const FAR_GROWTH: usize = 10;
const FARTHEST: usize = 24;

/// The number of values of [`walls`], of [`remoteness`] and of [`near`].
pub const WALLS: usize = 16;
pub const RINGS: usize = 16;
pub const NEAR: usize = 8;

const WIDEST: usize = SMALL_CELLS.isqrt();
const BIAS_TABLES: [usize; 5] = [WALLS, WALLS, 16, BLANK_OFFSETS, WIDEST + 1];
/// The first two are by the rows and by the columns between a tile and its home.
pub const TERM_TABLES: [usize; 6] =
    [SMALL_CELLS / 2, WIDEST, 15 * 15, RINGS * NEAR, 2 * WALLS * WALLS, BLANK_OFFSETS];
const BLANK_OFFSETS: usize = 11 * 11;

/// The row that weighs the hidden units.
pub const OUTPUT: usize = TOKENS * PLACES + total(&BIAS_TABLES);
pub const ROWS: usize = OUTPUT + 1;

/// The *token* of a tile: the index of its offset from home, clipped to [`REACH`]. The blank has
/// none, and adds nothing to a window.
pub fn token(offset: (isize, isize)) -> usize {
    square(offset, REACH, REACH)
}

/// The rows that tell the window around `cell` where on the board it is.
pub fn biases(grid: BeamGrid, cell: usize) -> [usize; BIAS_TABLES.len()] {
    let [vertical, horizontal] = walls(grid, cell);
    let touching = grid.room(cell).iter().fold(0, |sides, &room| 2 * sides + room.min(1));
    let entries =
        [vertical, horizontal, touching, blank_offset(grid, cell), grid.width.min(WIDEST)];
    std::array::from_fn(|table| TOKENS * PLACES + total(&BIAS_TABLES[..table]) + entries[table])
}

/// The terms for the tile, but not the blank, that stands in `cell`.
#[cfg(any(test, feature = "unstable-fitting"))]
pub fn terms(grid: BeamGrid, cell: usize, home: usize) -> [usize; 6] {
    let [rows, columns, both] = offset_terms(grid, grid.offset(cell, home));
    let ring = ring_term(remoteness(grid, home), near(grid, grid.steps(cell, home)));
    let [vertical, horizontal] =
        [0, 1].map(|axis| wall_term(axis, walls(grid, cell)[axis], walls(grid, home)[axis]));
    [rows, columns, both, ring, vertical, horizontal]
}

/// The terms for a tile's offset from home. On a large board the offset is clipped to [`REACH`]:
/// the entries beyond were fitted to few examples, and a search gets stuck in their local minima.
pub fn offset_terms(grid: BeamGrid, (rows, columns): (isize, isize)) -> [usize; 3] {
    let reach = if grid.is_small() { isize::MAX } else { REACH as isize };
    let (rows, columns) = (rows.clamp(-reach, reach), columns.clamp(-reach, reach));
    let entries = [rows.unsigned_abs(), columns.unsigned_abs(), square((rows, columns), 7, 7)];
    std::array::from_fn(|table| total(&TERM_TABLES[..table]) + entries[table])
}

/// What a tile's rows, or its columns, from home add on a large board, in the units of a term.
pub fn far_cost(grid: BeamGrid, offset: isize) -> i32 {
    let steps = REACH..if grid.is_small() { 0 } else { offset.unsigned_abs() };
    steps.map(|step| FAR_SLOPE + FAR_GROWTH * step.min(FARTHEST)).sum::<usize>() as i32
}

/// A tile's steps from home, as far as [`ring_term`] tells them apart.
pub fn near(grid: BeamGrid, steps: usize) -> usize {
    steps.min(if grid.is_small() { NEAR - 1 } else { REACH })
}

/// The term for a tile whose home has the [`remoteness`] `ring`.
pub fn ring_term(ring: usize, near: usize) -> usize {
    total(&TERM_TABLES[..3]) + ring * NEAR + near
}

/// The term for the [`walls`] around a tile and those around its home.
pub fn wall_term(axis: usize, here: usize, there: usize) -> usize {
    total(&TERM_TABLES[..4]) + (axis * WALLS + here) * WALLS + there
}

/// The one term for the blank.
pub fn blank_term(grid: BeamGrid, cell: usize) -> usize {
    total(&TERM_TABLES[..5]) + blank_offset(grid, cell)
}

/// How near a cell is to the top and the bottom, and to the two sides.
pub fn walls(grid: BeamGrid, cell: usize) -> [usize; 2] {
    let [above, below, left, right] = grid.room(cell).map(|room| room.min(3));
    [above * 4 + below, left * 4 + right]
}

/// The steps from a cell to the blank's home, scaled down on a large board, and below [`RINGS`].
pub fn remoteness(grid: BeamGrid, cell: usize) -> usize {
    let farthest = if grid.is_small() { RINGS } else { grid.width + grid.height - 1 };
    (grid.steps(cell, grid.blank_home) * RINGS / farthest).min(RINGS - 1)
}

fn blank_offset(grid: BeamGrid, cell: usize) -> usize {
    square(grid.offset(grid.blank_home, cell), 3, 7)
}

/// The index of an offset in a square table that runs from `-before` to `after` both ways.
fn square((rows, columns): (isize, isize), before: usize, after: usize) -> usize {
    let clip = |offset: isize| before.saturating_add_signed(offset).min(before + after);
    clip(rows) * (before + after + 1) + clip(columns)
}

const fn total(lengths: &[usize]) -> usize {
    let (mut sum, mut table) = (0, 0);
    while table < lengths.len() {
        (sum, table) = (sum + lengths[table], table + 1);
    }
    sum
}
