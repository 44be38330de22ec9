//! Additive pattern databases (Korf and Felner 2002), a byte an entry.
//!
//! A *pattern* is some of the tiles, and a *placement* is a cell for each of them. Its table has,
//! for each placement, the fewest moves *of those tiles* that bring them home. The patterns of a
//! [`PatternView`] have no tile in common, so no solution is shorter than the sum of their entries.
//!
//! A placement's index has its cells as digits, in the base of the number of cells.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU32, Ordering::Relaxed};

use crate::puzzle::Geometry;
use crate::threads;

/// A set of cells is a `u32`, with two bits to spare. Larger boards would take years anyway.
pub const MOST_CELLS: usize = 25;
/// The placements that a thread looks through at a time.
const JOB: usize = 1 << 16;

pub type Database = Vec<AtomicU8>;

/// One way to bound the distance of a board.
pub struct PatternView {
    pub tables: Arc<Vec<Database>>,
    /// For each cell, the digit that stands for it.
    pub digits: Vec<usize>,
    /// For each tile, its table, and the place value of its digit in that table's index.
    pub tiles: Vec<(usize, usize)>,
}

/// Two views, whose patterns have at most `most` tiles.
pub fn views(geometry: Geometry, most: usize) -> [PatternView; 2] {
    let first = PatternView::new(geometry, most, false);
    let mirror = |cell: usize| cell % geometry.width * geometry.width + cell / geometry.width;
    if geometry.width != geometry.height || mirror(geometry.blank_home) != geometry.blank_home {
        return [first, PatternView::new(geometry, most, true)];
    }
    // The board's mirror image in the diagonal is as far from the same goal.
    let digits: Vec<_> = (0..geometry.cells()).map(mirror).collect();
    let tiles = digits.iter().map(|&home| first.tiles[home]).collect();
    let tables = first.tables.clone();
    [first, PatternView { tables, digits, tiles }]
}

impl PatternView {
    fn new(geometry: Geometry, most: usize, by_columns: bool) -> Self {
        let all = (0..geometry.cells()).filter(|&home| home != geometry.blank_home).collect();
        let (mut tables, mut tiles) = (Vec::new(), vec![(0, 0); geometry.cells()]);
        for pattern in partition(geometry, all, most, by_columns) {
            for (place, &home) in (0..).zip(&pattern) {
                tiles[home] = (tables.len(), geometry.cells().pow(place));
            }
            tables.push(build(geometry, &pattern));
        }
        Self { tables: Arc::new(tables), digits: (0..geometry.cells()).collect(), tiles }
    }
}

/// Halves some tiles, between rows and between columns in turn, which keeps neighbours together.
fn partition(
    geometry: Geometry,
    mut homes: Vec<usize>,
    most: usize,
    by_columns: bool,
) -> Vec<Vec<usize>> {
    if homes.len() <= most {
        return vec![homes];
    }
    homes.sort_by_key(|&home| (if by_columns { home % geometry.width } else { 0 }, home));
    let rest = homes.split_off(homes.len().div_ceil(most) / 2 * most);
    [homes, rest].map(|half| partition(geometry, half, most, !by_columns)).concat()
}

/// The table of a pattern, by breadth-first search from the goal.
///
/// Moving the other tiles is free, so the blank is at once in every cell that it can reach without
/// moving one of the pattern's. An entry is the least distance for any cell of the blank.
fn build(geometry: Geometry, pattern: &[usize]) -> Database {
    let (cells, moves) = (geometry.cells(), geometry.moves());
    let neighbours: Vec<u32> =
        moves.iter().map(|moves| moves.iter().map(|&(_, cell)| 1 << cell).sum()).collect();
    let places: Vec<usize> = (0..).zip(pattern).map(|(place, _)| cells.pow(place)).collect();
    let entries = cells.pow(pattern.len() as u32);
    let table: Database = (0..entries).map(|_| AtomicU8::new(u8::MAX)).collect();

    // For each placement, the cells in which the blank has been. Above those, a flag says that the
    // search must go on from it at some distance: there is one for even, and one for odd distances.
    let seen: Vec<AtomicU32> = (0..entries).map(|_| AtomicU32::new(0)).collect();
    let flag = |distance: usize| 1 << (MOST_CELLS + distance % 2);
    let goal: usize = pattern.iter().zip(&places).map(|(home, place)| home * place).sum();
    seen[goal].store(1 << geometry.blank_home | flag(0), Relaxed);

    let go_on_from = |index: usize, distance: usize| {
        let tiles = || places.iter().map(|place| (index / place % cells, place));
        let free = tiles().fold((1 << cells) - 1, |free, (cell, _)| free & !(1 << cell));
        let blanks = spread(seen[index].load(Relaxed) & free, free, &neighbours);
        seen[index].fetch_or(blanks, Relaxed);
        seen[index].fetch_and(!flag(distance), Relaxed);
        table[index].fetch_min(distance.min(u8::MAX.into()) as u8, Relaxed);
        for (from, place) in tiles() {
            for to in members(neighbours[from] & blanks) {
                let next = &seen[index - from * place + to * place];
                if next.load(Relaxed) & 1 << from == 0 {
                    next.fetch_or(1 << from | flag(distance + 1), Relaxed);
                }
            }
        }
    };
    for distance in 0.. {
        let (goes_on, flag) = (AtomicBool::new(false), flag(distance));
        threads::for_each(entries.div_ceil(JOB), |job| {
            let mut any = false;
            for (index, word) in (job * JOB..).zip(seen[job * JOB..].iter().take(JOB)) {
                if word.load(Relaxed) & flag != 0 {
                    go_on_from(index, distance);
                    any = true;
                }
            }
            goes_on.fetch_or(any, Relaxed);
        });
        if !goes_on.into_inner() {
            break;
        }
    }
    table
}

/// Some cells, and all that they lead to through `free` ones.
fn spread(mut cells: u32, free: u32, neighbours: &[u32]) -> u32 {
    let mut new = cells;
    while new != 0 {
        new = members(new).fold(0, |near, cell| near | neighbours[cell]) & free & !cells;
        cells |= new;
    }
    cells
}

/// The cells of a set.
fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}
