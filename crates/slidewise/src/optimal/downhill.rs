//! Works out the entries of a [`MoveCache`](super::move_cache::MoveCache) from the pattern databases.
//!
//! An entry belongs to one placement of one pattern's tiles, and says which of their moves go
//! *downhill*, that is, lower the pattern's distance. A placement's *key* has the cell of each tile as
//! a digit, so a move adds a constant to it. An entry is
//!
//! ```text
//! bits 0-23     the key without its low byte
//! bits 24-63    a bit for each border between two cells: set if one of the pattern's tiles goes
//!               downhill by crossing it into a cell that holds none of them
//! ```
//!
//! The borders are numbered row by row: those within a row, and then those below it. A move implies
//! the blank's region, so an entry holds for all regions.

use std::sync::Arc;

use crate::platform::prefetch;
use crate::puzzle::{Metric, Size};
use crate::simd::{Kernel, Level};
use crate::tables::{CellMap, NARROW_CELLS, RegionField, Table, View, bits, order};

/// The most patterns in a view.
pub(super) const MOST_PATTERNS: usize = 4;
/// The bit of the first border in an entry.
pub(super) const FIRST_BORDER: usize = 24;
/// Keys begin here, so that an entry of 0 belongs to none.
const FIRST_KEY: u32 = 256;
/// The entries that are worked out together, and room for the moves from their placements.
const TOGETHER: usize = 16;
const CROSSINGS: usize = TOGETHER * 4 * order::MAX_TILES;

/// Whether an entry is that of `key`, given that its own key has the same low byte.
#[inline(always)]
pub(super) fn is_entry_of(entry: u64, key: u32) -> bool {
    ((entry as u32) << 8 ^ key) < 256
}

/// The number of the border to the right of a cell. The one below it is `width - 1` higher.
pub(super) fn right_border(size: Size, cell: usize) -> usize {
    let (row, column) = size.row_column(cell);
    row * (2 * size.width() - 1) + column
}

/// The keys of one view's placements. They speak of the board's own cells.
pub(super) struct Keys {
    /// For each pattern, the key that has cell 0 as every digit.
    pub first: Vec<u32>,
    /// For each tile, by its home, its pattern and what its digit is worth. The blank's is worth 0.
    pub digits: [(u8, u32); 32],
    base: u32,
    seen: CellMap,
    tables: Vec<Arc<Table>>,
    /// By a tile's move times 32 plus its cell, both as the view sees them.
    slides: [Slide; 128],
}

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Slide {
    /// A bit for each of its two cells.
    cells: u32,
    /// The cells between those in reading order. Spare places hold the tile's own.
    passed: [u8; 4],
    /// Where the blank is before it and after it.
    before: RegionField,
    after: RegionField,
    border: u8,
}

impl Keys {
    /// `None` if the view has too many patterns or placements.
    pub fn new(size: Size, view: &View) -> Option<Self> {
        let (base, seen, tables) = (size.cells() as u32, view.cells, view.tables.clone());
        let (mut first, mut digits, mut next_key) = (Vec::new(), [(0, 0); 32], FIRST_KEY);
        for (number, table) in (0..).zip(&tables) {
            first.push(next_key);
            next_key = next_key.checked_add(base.checked_pow(table.pattern.tiles() as u32)?)?;
            for (digit, &home) in digits.iter_mut().zip(&view.homes[..size.cells()]) {
                if let Some(tile) = table.pattern.tile(home) {
                    *digit = (number, base.pow(tile as u32));
                }
            }
        }
        let mut slides = [Slide::default(); _];
        for blank in 0..size.cells() {
            for (step, source) in size.moves(blank) {
                let below = if step.is_vertical() { size.width() - 1 } else { 0 };
                let [to, from] = [seen[blank], seen[source]];
                let (step, _) = size.moves(to.into()).find(|&(_, it)| it == usize::from(from))?;
                let mut passed = from.min(to) + 1..from.max(to);
                slides[step as usize * 32 + usize::from(from)] = Slide {
                    cells: 1 << from | 1 << to,
                    passed: [(); 4].map(|()| passed.next().unwrap_or(from)),
                    before: RegionField::of(to.into()),
                    after: RegionField::of(from.into()),
                    border: (FIRST_BORDER + right_border(size, blank.min(source)) + below) as u8,
                };
            }
        }
        let fits = tables.len() <= MOST_PATTERNS;
        fits.then_some(Self { first, digits, base, seen, tables, slides })
    }
}

/// An entry that is wanted.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub keys: &'a Keys,
    pub key: u32,
    /// It is there once [`Downhill::work_out`] has returned.
    pub entry: u64,
}

/// One tile's move from a placement.
#[derive(Clone, Copy)]
struct Crossing<'a> {
    /// The word of the shapes' directory after the move, and then that of the table, and the place
    /// in that word.
    word: &'a u64,
    shift: u8,
    slide: u8,
    /// The rank of the order after the move.
    rank: u16,
}

/// A placement in the terms of its table.
struct Placement<'a> {
    table: &'a Table,
    cells: u32,
    rank: usize,
    /// The directory's words for its cells.
    words: [&'a u64; 2],
    /// Its moves, among all [`Crossing`]s.
    crossings: std::ops::Range<usize>,
}

/// Room to work out several entries at a time, in loops that prefetch what the next one reads.
pub(super) struct Downhill<'a> {
    placements: Vec<Placement<'a>>,
    crossings: Box<[Crossing<'a>; CROSSINGS]>,
}

struct Work<'a, 'b>(&'b mut Downhill<'a>, &'b mut [Request<'a>]);

impl Kernel for Work<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run(self, _: Level) {
        for requests in self.1.chunks_mut(TOGETHER) {
            self.0.placements.clear();
            for request in &*requests {
                self.0.list_crossings(request);
            }
            self.0.locate();
            self.0.read(requests);
        }
    }
}

impl<'a> Downhill<'a> {
    pub fn new() -> Self {
        let crossings = Box::new([Crossing { word: &0, shift: 0, slide: 0, rank: 0 }; _]);
        Self { placements: Vec::new(), crossings }
    }

    pub fn work_out(&mut self, requests: &mut [Request<'a>], level: Level) {
        level.run(Work(self, requests));
    }

    /// Adds a placement and the moves from it, and prefetches their words of the directory.
    #[inline(always)]
    fn list_crossings(&mut self, &Request { keys, key, .. }: &Request<'a>) {
        let pattern = keys.first[1..].iter().filter(|&&first| first <= key).count();
        let table = &*keys.tables[pattern];
        let (shapes, directory) = (&*table.shapes, table.shapes.directory());
        let is_wide = shapes.grid.size.cells() > NARROW_CELLS;
        let word = |cells, field: RegionField| {
            &directory[field.word(is_wide, shapes.ranks.of_known(is_wide, cells))]
        };

        // Cells without a tile hold one that changes no order.
        let (mut tiles, mut cells, mut rank) = ([order::MAX_TILES as u8; 256], 0_u32, 0);
        let (mut digits, mut worth) = (key - keys.first[pattern], 1);
        for tile in 0..shapes.tiles {
            let cell = keys.seen[(digits % keys.base) as usize % 32];
            digits /= keys.base;
            rank += worth * (cells >> cell).count_ones() as usize;
            worth *= tile + 1;
            tiles[usize::from(cell)] = tile as u8;
            cells |= 1 << cell;
        }
        let words = [word(cells, RegionField::of(0)), word(cells, RegionField::of(keys.base - 1))];
        prefetch(words[0]);

        let start = self.placements.last().map_or(0, |last| last.crossings.end);
        let (mut end, crossings) = (start, &mut *self.crossings);
        let mut cross = |slide: usize, rank: usize| {
            let Slide { cells: flipped, after, .. } = keys.slides[slide];
            let word = word(cells ^ flipped, after);
            prefetch(word);
            crossings[end % CROSSINGS] =
                Crossing { word, shift: after.shift, slide: slide as u8, rank: rank as u16 };
            end += 1;
        };
        let [up, down, left, right] = shapes.grid.sliding_into(cells, shapes.grid.all & !cells);
        for slide in bits(u64::from(up) | u64::from(down) << 32).map(|it| it as usize % 64) {
            let (tile, mut change) = (tiles[slide % 32].into(), 0);
            for cell in keys.slides[slide].passed {
                change += isize::from(order::rank_change(tile, tiles[usize::from(cell)].into()));
            }
            cross(slide, rank.wrapping_add_signed(if slide < 32 { -change } else { change }));
        }
        for slide in bits(u64::from(left) | u64::from(right) << 32) {
            cross(64 + slide as usize % 64, rank);
        }
        self.placements.push(Placement { table, cells, rank, words, crossings: start..end });
    }

    /// Finds where the table has each move's placement, and prefetches it.
    #[inline(always)]
    fn locate(&mut self) {
        for Placement { table, crossings, .. } in &self.placements {
            let (entries, indexing) = (table.entries(), table.indexing);
            for crossing in &mut self.crossings[crossings.clone()] {
                let shape = RegionField::shape(*crossing.word, crossing.shift);
                let bit = indexing.bit(Metric::Single, shape, crossing.rank.into());
                (crossing.word, crossing.shift) = (&entries[bit / 64], bit as u8);
                prefetch(crossing.word);
            }
        }
    }

    /// Compares the table's bits before and after each move. They are bit 1 of the distance, which
    /// changes as an even distance falls by 1, and as an odd one rises.
    #[inline(always)]
    fn read(&self, requests: &mut [Request]) {
        for (request, placement) in requests.iter_mut().zip(&self.placements) {
            let Placement { table, cells, rank, words, crossings } = placement;
            let (entries, words) = (table.entries(), [*words[0], *words[1]]);
            let is_odd = ((cells ^ table.pattern.homes) & table.shapes.grid.odd).count_ones();
            // The bits for its regions follow each other, perhaps into the next word.
            let first = table.indexing.bit(Metric::Single, RegionField::first(words[0]), *rank);
            let next = entries.get(first / 64 + 1).map_or(0, |&next| next);
            let regions =
                (u128::from(next) << 64 | u128::from(entries[first / 64])) >> (first % 64);
            let regions = regions as u64 ^ u64::from(is_odd % 2).wrapping_neg();
            let mut entry = u64::from(request.key >> 8);
            for crossing in &self.crossings[crossings.clone()] {
                let slide = &request.keys.slides[usize::from(crossing.slide) % 128];
                let before = regions >> slide.before.region(words);
                let after = crossing.word.wrapping_shr(crossing.shift.into());
                entry |= ((before ^ after) & 1).wrapping_shl(slide.border.into());
            }
            request.entry = entry;
        }
    }
}
