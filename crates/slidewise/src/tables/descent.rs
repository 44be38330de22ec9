//! Finds the exact distance of a board. An entry holds only part of it, so this counts the moves of a
//! walk downhill to the goal.

use super::order::{self, MAX_TILES, SORTED};
use super::pattern::{Table, decode};
use super::shape::Placement;
use super::subset::bits;
use crate::puzzle::Metric;

/// A walk starts from this height plus the distance modulo 4 or 3. No distance comes near it.
const HIGH: u32 = 12 << 10;

const STUCK: &str = "some move of an intact table leads downhill";

impl Table {
    /// The distance of a board, given as the home of what stands in each cell.
    pub fn distance(&self, homes: &[u8], blank: u32) -> u32 {
        match self.pattern.metric {
            Metric::Single => self.descend_by_tiles(homes, blank),
            Metric::Multi => self.descend_by_pushes(homes, blank),
        }
    }

    /// Reads entries, each shifted down to bit 0.
    #[inline(always)]
    fn reader(&self, metric: Metric) -> impl Fn(usize, usize) -> u32 {
        let entries = self.entries();
        move |shape, rank| {
            let bit = self.indexing.bit(metric, shape, rank);
            (entries[bit / 64] >> (bit % 64)) as u32
        }
    }

    /// A tile that nears its home is nearly always downhill, so those moves are tried first. Sets of
    /// moves have bit `32 * move + cell` for the tile in each cell.
    fn descend_by_tiles(&self, homes: &[u8], mut blank: u32) -> u32 {
        let (Self { pattern, shapes, .. }, entry) = (self, self.reader(Metric::Single));
        let (size, goal) = (pattern.size, shapes.number(pattern.homes, pattern.blank));
        let homeward = |cell: usize, home: u8| {
            let ([row, column], [home_row, home_column]) =
                (shapes.grid.places[cell], shapes.grid.places[usize::from(home)]);
            let steps =
                [row > home_row, row < home_row, column > home_column, column < home_column];
            u128::from_le_bytes(bytemuck::must_cast(
                steps.map(|is_homeward| (u32::from(is_homeward) << cell).to_le_bytes()),
            ))
        };
        let Placement { mut cells, order } = pattern.placement(homes);
        // Each cell's tile and its home. Other cells have no tile that changes the order.
        let (mut tiles, mut likely, mut rank) = ([(MAX_TILES, 0); 32], 0, order::rank(order));
        for cell in bits(cells).map(|cell| cell as usize) {
            tiles[cell] = (pattern.tile(homes[cell]).expect("its own tile"), homes[cell]);
            likely |= homeward(cell, homes[cell]);
        }
        let steps = ((cells ^ pattern.homes) & shapes.grid.odd).count_ones();
        let mut shape = shapes.number(cells, blank);
        let start = HIGH + ((entry(shape, rank) & 1) << 1 | steps & 1);
        let (mut height, width) = (start, size.width() as isize);
        while (shape, rank) != (goal, 0) {
            let region = shapes.grid.region(cells, blank);
            let mut untried: u128 = bytemuck::must_cast(shapes.grid.sliding_into(cells, region));
            loop {
                assert!(untried != 0, "{STUCK}");
                let slide =
                    if untried & likely != 0 { untried & likely } else { untried }.ilog2() as usize;
                untried ^= 1 << slide;
                let (from, by) = (slide % 32, [-width, width, -1, 1][slide / 32]);
                let (to, (tile, home)) = (from.wrapping_add_signed(by), tiles[from]);
                let passed = tiles[from.min(to) + 1..from.max(to)].iter();
                let change: isize =
                    passed.map(|&(other, _)| isize::from(order::rank_change(tile, other))).sum();
                let (new_cells, new_rank) =
                    (cells ^ (1 << from | 1 << to), rank.wrapping_add_signed(change * by.signum()));
                shape = shapes.number(new_cells, from as u32);
                if decode(Metric::Single, entry(shape, new_rank), height) < height {
                    (cells, rank, blank, height) = (new_cells, new_rank, from as u32, height - 1);
                    likely ^= homeward(from, home) | homeward(to, home);
                    tiles.swap(from, to);
                    break;
                }
            }
        }
        start - height
    }

    fn descend_by_pushes(&self, homes: &[u8], mut blank: u32) -> u32 {
        let (Self { pattern, shapes, .. }, entry) = (self, self.reader(Metric::Multi));
        let near = |at: Placement, blank, height| {
            decode(
                Metric::Multi,
                entry(shapes.number(at.cells, blank), order::rank(at.order)),
                height,
            )
        };
        let (mut at, goal) =
            (pattern.placement(homes), shapes.number(pattern.homes, pattern.blank));
        let start = HIGH + near(at, blank, 1);
        let mut height = start;
        while (shapes.number(at.cells, blank), at.order) != (goal, SORTED) {
            let mut found = None;
            shapes.grid.each_move(Metric::Multi, at, blank, |to, source| {
                if found.is_none() && near(to, source, height) < height {
                    found = Some((to, source));
                }
            });
            ((at, blank), height) = (found.expect(STUCK), height - 1);
        }
        start - height
    }
}
