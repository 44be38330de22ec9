//! What each move does to a node, worked out ahead so that the inner loops only look it up.

use super::node::{Edge, Layout};
use crate::puzzle::{Metric, Move};
use crate::tables::{Indexing, PatternHeuristic, Ranks, RegionField, Table, View, order};

/// The most tiles that a vertical move passes in reading order: on a board of 16 cells, 8 wide.
pub(super) const MOST_PASSED: usize = 7;

/// A heuristic in the form that a [`Batch`](super::expand::Batch) reads.
pub(super) struct Transitions<'a> {
    pub heuristic: &'a PatternHeuristic,
    pub layout: Layout,
    /// The automaton's entries.
    pub states: &'a [u32],
    /// For each [`Edge::slide`], where the blank's cell before it is in a node.
    pub blank_at: [u8; Edge::SLIDES],
    /// A child's look-ups, in the order that they are made.
    pub lookups: Vec<Lookup<'a>>,
    /// For each set of moves, how many they are, and what each adds to an edge.
    onward: [([u32; 4], usize); 16],
}

/// The number of values of a [`tile_index`].
const TILES: usize = 128;

/// A moving tile, known by its home and its move.
#[inline(always)]
pub(super) fn tile_index(home: u8, edge: Edge) -> usize {
    (usize::from(home) * 4 + edge.step() as usize) % TILES
}

/// One look-up for each child. Which view it is in depends on the move.
///
/// Each property of a slide has an array of its own, with room for any byte as its index, so that
/// reading it is one instruction.
pub(super) struct Lookup<'a> {
    /// The most tiles that a move passes in reading order.
    pub passed: usize,
    /// Whether its views bound the way ahead, rather than the way back to the root.
    pub cuts: bool,

    /// By [`Edge::slide`], the bits of a pattern's cells that change. Single-tile: the two to flip.
    /// Multi-tile: a run to rotate by one place, with the shifts right and left that do that.
    pub cells: [u32; Edge::SLIDES],
    pub shifts: [[u8; 2]; Edge::SLIDES],
    /// The blank's part in the number of the new shape, in each metric.
    pub regions: [RegionField; Edge::SLIDES],
    pub first_of_row: [u32; Edge::SLIDES],
    /// Where the tiles that it passes are in a node. Spare places hold the moving tile itself.
    pub passed_at: [[u8; MOST_PASSED + 1]; Edge::SLIDES],

    /// By [`tile_index`].
    pub tiles: [MovingTile<'a>; TILES],
    /// What passing a tile adds to the rank of the order, at 32 times that index plus the other's home.
    pub rank_changes: [i16; 32 * TILES + 256],
}

/// A tile, and the pattern whose distance its move changes in one view: the parts of that pattern's
/// table, and where the pattern and the view's value are in a node.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct MovingTile<'a> {
    pub ranks: &'a Ranks,
    pub directory: &'a [u64],
    pub entries: &'a [u64],
    pub indexing: Indexing,
    pub home: u8,
    pub pattern_at: u8,
    pub value_at: u8,
}

impl<'a> Transitions<'a> {
    pub fn new(heuristic: &'a PatternHeuristic) -> Self {
        let (layout, size) = (Layout::new(heuristic), heuristic.family.size);
        let (mut blank_at, mut lookups) = ([0; _], Vec::new());
        for step in Move::ALL {
            let legal =
                (0..size.cells()).filter_map(|blank| Some([blank, size.source(blank, step)?]));
            let example = legal.clone().next().expect("a board with tables has every move");
            for (number, (view, passed)) in lookup_order(heuristic, example).into_iter().enumerate()
            {
                if number == lookups.len() {
                    lookups.push(Lookup::new(heuristic, view));
                }
                let lookup = &mut lookups[number];
                lookup.passed = lookup.passed.max(passed);
                lookup.set_tiles(heuristic, layout, view, step, example);
                for [blank, source] in legal.clone() {
                    blank_at[Edge::new(0, source, step).slide()] = Layout::cell(blank);
                    lookup.set_slide(heuristic, view, step, [blank, source]);
                }
            }
        }
        let width = size.width() as i32;
        let onward = std::array::from_fn(|moves| {
            let mut steps = (0..4).filter(|step| moves >> step & 1 == 1);
            let change =
                |step: usize| ([width, -width, 1, -1][step] << 2 | step as i32).cast_unsigned();
            ([(); 4].map(|()| steps.next().map_or(0, change)), moves.count_ones() as usize)
        });
        Self { heuristic, layout, states: heuristic.automaton.entries(), blank_at, lookups, onward }
    }

    /// The edges from a node, in the first so many places. `arrival` has that node, with the slide
    /// that made it. The low four bits of `moves` say which are wanted.
    #[inline(always)]
    pub fn edges(&self, arrival: Edge, moves: u32) -> ([Edge; 4], usize) {
        let (mut edges, count) = self.onward[moves as usize % 16];
        // `map` is not always inlined, as in the page's build.
        for edge in &mut edges {
            *edge = edge.wrapping_add(arrival.0 & !3);
        }
        (bytemuck::must_cast(edges), count)
    }
}

/// The views whose values a slide changes, each with the number of tiles that it passes there.
///
/// A sideways move passes none. It is free in a multi-tile table. In a single-tile one its entry is
/// near the parent's, so it is read first, and often saves a look-up that would miss the cache.
fn lookup_order(heuristic: &PatternHeuristic, [blank, source]: [usize; 2]) -> Vec<(usize, usize)> {
    let passed = |view: &View| usize::from(view.cells[blank].abs_diff(view.cells[source])) - 1;
    let mut views: Vec<_> = heuristic.views.iter().map(passed).enumerate().collect();
    views.retain(|&(_, passed)| passed > 0 || heuristic.family.metric == Metric::Single);
    tiny_sort::stable::sort_by_key(&mut views, |&(view, passed)| {
        (heuristic.views[view].is_second, passed)
    });
    views
}

impl<'a> Lookup<'a> {
    /// One whose moves are yet to be set, in views of the same group as view `index`.
    fn new(heuristic: &'a PatternHeuristic, index: usize) -> Self {
        let view = &heuristic.views[index];
        Self {
            passed: 0,
            cuts: heuristic.family.metric == Metric::Multi || !view.is_second,
            cells: [0; _],
            shifts: [[0; 2]; _],
            regions: [RegionField::default(); _],
            first_of_row: [0; _],
            passed_at: [[0; _]; _],
            tiles: [MovingTile::new(&view.tables[0]); _],
            rank_changes: [0; _],
        }
    }

    fn set_slide(
        &mut self,
        heuristic: &PatternHeuristic,
        index: usize,
        step: Move,
        [blank, source]: [usize; 2],
    ) {
        let (view, slide) = (&heuristic.views[index], Edge::new(0, source, step).slide());
        let [from, to] = [source, blank].map(|cell| view.cells[cell]);
        let (first, last) = (from.min(to), from.max(to));
        self.passed_at[slide].fill(Layout::cell(source));
        for (cell, &seen) in view.cells[..heuristic.family.size.cells()].iter().enumerate() {
            if first < seen && seen < last {
                self.passed_at[slide][usize::from(seen - first - 1)] = Layout::cell(cell);
            }
        }
        match heuristic.family.metric {
            Metric::Single => {
                self.cells[slide] = 1 << from | 1 << to;
                self.regions[slide] = RegionField::of(from.into());
            }
            Metric::Multi => {
                let passed = last - first - 1;
                self.cells[slide] = (1 << last) - (1 << first);
                self.shifts[slide] = if from < to { [1, passed] } else { [passed, 1] };
                self.first_of_row[slide] = view.tables[0].shapes.first_of_row(from.into()) as u32;
            }
        }
    }

    /// Sets what each tile does when it makes `step`, of which `example` is one slide.
    fn set_tiles(
        &mut self,
        heuristic: &'a PatternHeuristic,
        layout: Layout,
        index: usize,
        step: Move,
        example: [usize; 2],
    ) {
        let (view, cells) = (&heuristic.views[index], heuristic.family.size.cells());
        let first_pattern: usize =
            heuristic.views[..index].iter().map(|view| view.tables.len()).sum();
        let [to, from] = example.map(|cell| view.cells[cell]);
        for (home, &seen) in (0..).zip(&view.homes[..cells]) {
            // A multi-tile view has one pattern, whose shape the other tiles change too.
            let number = view
                .tables
                .iter()
                .position(|table| table.pattern.tile(seen).is_some())
                .unwrap_or(0);
            let (table, tile) = (&view.tables[number], tile_index(home, Edge::new(0, 0, step)));
            let (pattern_at, value_at) =
                (layout.pattern(first_pattern + number), layout.value(index));
            self.tiles[tile] = MovingTile { home, pattern_at, value_at, ..MovingTile::new(table) };
            for (change, &other) in
                self.rank_changes[32 * tile..].iter_mut().zip(&view.homes[..cells])
            {
                if let Some((own, other)) = table.pattern.tile(seen).zip(table.pattern.tile(other))
                {
                    *change = order::rank_change(own, other) * if from < to { 1 } else { -1 };
                }
            }
        }
    }
}

impl<'a> MovingTile<'a> {
    fn new(table: &'a Table) -> Self {
        Self {
            ranks: &table.shapes.ranks,
            directory: table.shapes.directory(),
            entries: table.entries(),
            indexing: table.indexing,
            home: 0,
            pattern_at: 0,
            value_at: 0,
        }
    }
}
