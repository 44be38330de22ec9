//! The weights, laid out for one grid in tables that grow only with its area. [`features`] defines
//! the score.

use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::features::{
    self, CHANNELS, MAX_WEIGHT, NEAR, OUTPUT, PLACES, RINGS, ROWS, TOKENS, WALLS,
};
use super::grid::BeamGrid;
use super::hidden::Hidden;

/// The sums of a window whose centre is in the margin: no tiles can lift them above 0.
const OFF_BOARD: Hidden = Hidden([-(PLACES as i16) * MAX_WEIGHT; CHANNELS]);
/// The token of the blank, whose stamp is all zeros.
pub(super) const BLANK: u8 = TOKENS as u8;

/// What a tile adds to the windows that hold it, in reading order.
pub(super) type Stamp = [Hidden; PLACES];

/// What the search needs to know of a cell, and of the tile whose home it is.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct CellFacts {
    /// A board's hash is the sum over its tiles of `tile_key` times their cells' `cell_key`.
    pub tile_key: u32,
    pub cell_key: u32,
    /// The top left of the windows that hold the cell.
    pub corner: u32,
    /// The difference between two cells' locations indexes their offset in `displacements`.
    location: u32,
    pub blank_term: i32,
    /// See [`BeamGrid::room`].
    pub room: [u8; 4],
    walls: [u8; 2],
    ring: u8,
}

/// The precomputed values for a tile at one offset from its home.
#[derive(Clone, Copy)]
pub(super) struct Displacement {
    term: i32,
    pub steps: u16,
    pub token: u8,
    /// See [`features::near`].
    near: u8,
}

/// The weights of one view.
pub(super) struct ViewWeights {
    pub stamps: Vec<Stamp>,
    /// The windows of a board without tiles, row by row, with a margin of one around the board.
    pub biases: Vec<Hidden>,
}

pub(crate) struct Network {
    pub grid: BeamGrid,
    pub(super) views: [ViewWeights; 2],
    pub(super) outputs: [Hidden; 2],
    pub(super) cells: Vec<CellFacts>,
    /// By offset, with no offset in the middle.
    displacements: Vec<Displacement>,
    wall_terms: [[[i16; WALLS]; WALLS]; 2],
    ring_terms: [[i16; NEAR]; RINGS],
}

impl Network {
    /// The bytes that a network takes for each cell.
    pub const BYTES_PER_CELL: usize =
        2 * size_of::<Hidden>() + size_of::<CellFacts>() + 4 * size_of::<Displacement>();

    /// `file` is laid out as [`features`] says.
    pub fn new(file: &[u8], grid: BeamGrid) -> Self {
        let (rows, terms) = file.as_chunks().0.split_at(2 * ROWS * CHANNELS);
        let term = |index: usize| i16::from_le_bytes(terms[index]);
        let row = |index: usize| Hidden(rows.as_chunks().0[index].map(i16::from_le_bytes));

        let mut keys = SplitMix64::seed_from_u64(0);
        let facts = |cell| {
            let (row, column) = grid.row_column(cell);
            CellFacts {
                tile_key: keys.next_u32() | 1,
                cell_key: keys.next_u32(),
                corner: (row * (grid.width + 2) + column) as u32,
                location: (row * (2 * grid.width - 1) + column) as u32,
                blank_term: term(features::blank_term(grid, cell)).into(),
                room: grid.room(cell).map(|room| room as u8),
                walls: features::walls(grid, cell).map(|walls| walls as u8),
                ring: features::remoteness(grid, cell) as u8,
            }
        };
        let cells: Vec<_> = (0..grid.cells()).map(facts).collect();

        let offsets = |side: usize| -> Vec<_> {
            (1 - side as isize..side as isize)
                .map(|it| (it, features::far_cost(grid, it)))
                .collect()
        };
        let (mut displacements, across) =
            (Vec::with_capacity(4 * grid.cells()), offsets(grid.width));
        for (rows, vertical) in offsets(grid.height) {
            for &(columns, horizontal) in &across {
                let steps = rows.unsigned_abs() + columns.unsigned_abs();
                let terms = features::offset_terms(grid, (rows, columns)).map(term).map(i32::from);
                displacements.push(Displacement {
                    term: terms.iter().sum::<i32>() + vertical + horizontal,
                    steps: steps as u16,
                    token: features::token((rows, columns)) as u8,
                    near: features::near(grid, steps) as u8,
                });
            }
        }

        let views = [0, ROWS].map(|first| {
            let weights: Vec<_> = (first..first + ROWS).map(row).collect();
            let mut biases = vec![OFF_BOARD; (grid.height + 2) * (grid.width + 2)];
            for (cell, facts) in cells.iter().enumerate() {
                let rows = features::biases(grid, cell).into_iter();
                biases[facts.corner as usize + grid.width + 3] =
                    rows.fold(Hidden::ZERO, |sum, index| sum.plus(&weights[index]));
            }
            let stamps = [&weights.as_chunks().0[..TOKENS], &[[Hidden::ZERO; PLACES]]].concat();
            ViewWeights { stamps, biases }
        });
        Self {
            grid,
            views,
            outputs: [row(OUTPUT), row(ROWS + OUTPUT)],
            cells,
            displacements,
            wall_terms: [0, 1].map(|axis| table(|a, b| term(features::wall_term(axis, a, b)))),
            ring_terms: table(|ring, steps| term(features::ring_term(ring, steps))),
        }
    }

    #[inline(always)]
    pub(super) fn displacement(&self, cell: &CellFacts, home: &CellFacts) -> Displacement {
        let middle = self.displacements.len() / 2;
        self.displacements[middle + home.location as usize - cell.location as usize]
    }

    /// The sum of a tile's terms that a step along `axis` can change.
    #[inline(always)]
    pub(super) fn terms(&self, axis: usize, cell: &CellFacts, home: &CellFacts) -> i32 {
        let Displacement { term, near, .. } = self.displacement(cell, home);
        let walls = |facts: &CellFacts| usize::from(facts.walls[axis]) % WALLS;
        term + i32::from(self.wall_terms[axis][walls(cell)][walls(home)])
            + i32::from(self.ring_terms[usize::from(home.ring) % RINGS][usize::from(near) % NEAR])
    }
}

fn table<const M: usize, const N: usize>(entry: impl Fn(usize, usize) -> i16) -> [[i16; N]; M] {
    std::array::from_fn(|row| std::array::from_fn(|column| entry(row, column)))
}
