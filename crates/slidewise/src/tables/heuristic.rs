//! Lower bounds from pattern databases, kept up to date move by move.
//!
//! A search holds some *words* for each node. For each view they are:
//!
//! ```text
//! value     the view's bound << 16 | the distance of pattern p modulo 4 << 2 p   (single-tile)
//!           the pattern's distance                                               (multi-tile)
//! cells     of pattern 0       (see `Placement`)
//! order     of pattern 0
//! ...       and so on for each further pattern
//! ```
//!
//! A move is made in two halves, [`Reader::begin`] and [`Reader::finish`], so that a search can do
//! other work while the table's entry comes from memory.

use std::sync::Arc;

use super::automaton::Automaton;
use super::order;
use super::pattern::{self, Descent, Table};
use super::plan::{Family, Plan};
use super::shape::{self, Placement};
use crate::lanes::{Kernel, Lanes, Level, Scalar, Small, Sources, Word};
use crate::puzzle::{Metric, Position};

/// The tables of a [`Plan`], ready for use.
pub(crate) struct Heuristic {
    pub family: Family,
    pub automaton: Arc<Automaton>,
    pub views: Vec<View>,
    /// The number of words for a node.
    pub words: usize,
    pub level: Level,
    /// The most tiles in a pattern.
    pub tiles: usize,
    /// The directories of all the tables' shapes, one after another.
    directory: Vec<u32>,
}

pub(crate) struct View {
    /// The index of its value among a node's words.
    pub value: usize,
    pub transposed: bool,
    cells: Small,
    tables: Vec<Arc<Table>>,
    /// For each pattern, where its directory starts. In the multi-tile metric: `row_starts`.
    starts: Small,
    /// For each pattern, the blocks in a shape.
    blocks: Small,
}

impl Heuristic {
    /// `tables` holds those of the plan, in any order.
    pub fn new(
        plan: &Plan,
        tables: &[Arc<Table>],
        automaton: Arc<Automaton>,
        level: Level,
    ) -> Self {
        let (mut directory, mut start_by_tiles) = (Vec::new(), [None; order::MAX_TILES + 1]);
        for table in tables {
            start_by_tiles[table.shapes.tiles].get_or_insert_with(|| {
                directory.extend_from_slice(&table.shapes.directory);
                (directory.len() - table.shapes.directory.len()) as u32
            });
        }
        let (mut views, mut words) = (Vec::new(), 0);
        for view in &plan.views {
            let find = |&pattern| {
                tables.iter().find(|table| table.pattern == pattern).expect("a planned table")
            };
            let tables: Vec<_> = view.patterns.iter().map(find).cloned().collect();
            let tiles = |pattern: usize| tables[pattern % tables.len()].shapes.tiles;
            let starts = match plan.family.metric {
                Metric::Single => {
                    std::array::from_fn(|pattern| start_by_tiles[tiles(pattern)].unwrap_or(0))
                }
                Metric::Multi => tables[0].shapes.row_starts(),
            };
            let blocks = std::array::from_fn(|pattern| order::blocks(tiles(pattern)) as u32);
            views.push(View {
                value: words,
                transposed: view.transposed,
                cells: view.cells,
                tables,
                starts,
                blocks,
            });
            words += 1 + 2 * view.patterns.len();
        }
        let tiles = tables.iter().map(|table| table.shapes.tiles).max().unwrap_or(0);
        Self { family: plan.family, automaton, views, words, level, tiles, directory }
    }

    /// The words of each position, one after another. Several at once are quicker than one by one.
    pub fn locate(&self, positions: &[&Position]) -> Vec<Scalar> {
        self.level.run(Locate { heuristic: self, positions })
    }

    /// No solution is shorter than this from a node with these words.
    #[inline(always)]
    pub fn bound(&self, words: &[Scalar]) -> usize {
        let highest = |counts: &dyn Fn(&View) -> bool| {
            self.views
                .iter()
                .filter(|view| counts(view))
                .map(|view| words[view.value].0 as usize)
                .max()
                .unwrap_or(0)
        };
        match self.family.metric {
            Metric::Single => highest(&|_| true) >> 16,
            Metric::Multi => {
                alternating(highest(&|view| view.transposed), highest(&|view| !view.transposed))
            }
        }
    }

    pub fn reader(&self) -> Reader<'_> {
        let sources = self
            .views
            .iter()
            .map(|view| Sources::new(view.tables.iter().map(|table| table.bytes.words())));
        Reader { heuristic: self, sources: sources.collect() }
    }
}

/// The fewest pushes that hold so many along each axis, given that the axes take turns.
pub(crate) fn alternating(one: usize, other: usize) -> usize {
    (one + other).max((2 * one.max(other)).saturating_sub(1))
}

struct Locate<'a> {
    heuristic: &'a Heuristic,
    positions: &'a [&'a Position],
}

impl Kernel for Locate<'_> {
    type Output = Vec<Scalar>;

    /// It needs no lanes, but gains from the bit instructions that come with them.
    #[inline(always)]
    fn run<L: Lanes>(self) -> Vec<Scalar> {
        let Self { heuristic, positions } = self;
        let mut words = Vec::with_capacity(positions.len() * heuristic.words);
        let mut descents = Vec::with_capacity(words.capacity() / 2);
        for position in positions {
            for view in &heuristic.views {
                let mut homes = [0; 32];
                for (cell, &home) in position.homes.iter().enumerate() {
                    homes[view.cells[cell] as usize] = view.cells[usize::from(home)] as u8;
                }
                let (homes, value) = (&homes[..position.homes.len()], words.len());
                words.push(Scalar(0));
                for (number, table) in view.tables.iter().enumerate() {
                    let Placement { cells, order } = table.pattern.placement(homes);
                    words.extend([cells, order]);
                    descents.push((
                        value,
                        number,
                        Descent::new(table, homes, view.cells[position.blank] as usize),
                    ));
                }
            }
        }
        let mut walking = true;
        while std::mem::take(&mut walking) {
            for (_, _, descent) in &mut descents {
                walking |= descent.advance();
            }
        }
        for (value, number, descent) in &descents {
            words[*value].0 += match heuristic.family.metric {
                Metric::Single => descent.distance << 16 | (descent.distance % 4) << (2 * number),
                Metric::Multi => descent.distance,
            };
        }
        words
    }
}

/// A heuristic with its tables' addresses at hand.
pub(crate) struct Reader<'a> {
    pub heuristic: &'a Heuristic,
    sources: Vec<Sources<'a>>,
}

/// One view's look-up, between the two halves of a move.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a, W: Word> {
    request: W::Request<'a>,
    /// The entry's bit in the word requested.
    bit: W,
    /// The pattern that the tile belongs to.
    pattern: W,
}

impl<'a> Reader<'a> {
    /// Slides the tile in cell `source` into `blank` in one view's words, but for the value.
    #[inline(always)]
    pub fn begin<W: Word>(
        &self,
        metric: Metric,
        view: usize,
        words: &mut [W],
        blank: W,
        source: W,
    ) -> Probe<'a, W> {
        let (heuristic, sources) = (self.heuristic, &self.sources[view]);
        let (view, tiles) = (&heuristic.views[view], heuristic.tiles);
        let (blank, source) = (blank.look_up(&view.cells), source.look_up(&view.cells));
        let placements = &mut words[view.value + 1..].as_chunks_mut().0[..view.tables.len()];
        let (mut pattern, mut moved) =
            (W::splat(0), Placement { cells: placements[0][0], order: placements[0][1] });
        let (shape, half);
        match metric {
            Metric::Single => {
                for (number, &[cells, order]) in (1..).zip(&placements[1..]) {
                    let own = Placement { cells, order }.holds(source);
                    pattern = W::select(own, W::splat(number), pattern);
                    moved = Placement {
                        cells: W::select(own, cells, moved.cells),
                        order: W::select(own, order, moved.order),
                    };
                }
                moved = moved.slide(blank, source);
                let start = pattern.look_up(&view.starts);
                shape = shape::by_region(
                    &heuristic.directory,
                    start,
                    heuristic.family.size,
                    tiles,
                    moved.cells,
                    source,
                );
                half = W::splat(0);
            }
            Metric::Multi => {
                moved = moved.after(blank, source);
                shape = shape::by_row(source.look_up(&view.starts), tiles, moved.cells, source);
                half = W::splat(sources.len(0) as u32 / 2);
            }
        }
        for (number, [cells, order]) in (0..).zip(placements) {
            let own = pattern.equals(W::splat(number));
            (*cells, *order) =
                (W::select(own, moved.cells, *cells), W::select(own, moved.order, *order));
        }
        let (word, bit) = pattern::address(
            metric,
            half,
            shape * pattern.look_up(&view.blocks),
            moved.order,
            tiles,
        );
        Probe { request: W::request(sources, pattern, word), bit, pattern }
    }

    /// The view's value after the move that made `probe`, given its value before.
    #[inline(always)]
    pub fn finish<W: Word>(metric: Metric, value: W, probe: &Probe<'a, W>) -> W {
        let entry = W::receive(&probe.request).shift_right(probe.bit);
        match metric {
            Metric::Single => {
                // The entry is bit 1 of the new distance, in which one less and one more differ.
                let shift = probe.pattern << 1;
                let before = value.shift_right(shift);
                let change = ((entry << 1 ^ (before - 1)) & 2) - 1;
                (value ^ (((before + change) ^ before) & 3).shift_left(shift)) + (change << 16)
            }
            Metric::Multi => pattern::multi_distance(entry, value),
        }
    }

    /// Makes a whole move in one node's words.
    #[inline(always)]
    pub fn slide(&self, words: &mut [Scalar], blank: usize, source: usize) {
        let metric = self.heuristic.family.metric;
        for (number, view) in self.heuristic.views.iter().enumerate() {
            let probe =
                self.begin(metric, number, words, Scalar(blank as u32), Scalar(source as u32));
            words[view.value] = Self::finish(metric, words[view.value], &probe);
        }
    }
}
