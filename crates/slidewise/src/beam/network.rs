//! Scores the moves of one board after another. [`features`] defines the score.
//!
//! No node carries the network's hidden sums. A layer of the beam is in the order of its tree, so
//! that each board differs from the one before in a few cells, and one [`Scorer`] follows along.

use super::features::{self, CHANNELS, MAX_WEIGHT, OUTPUT, PLACES, ROWS, TERM_SCALE, TOKENS};
use super::grid::{Grid, Homes, MAX_CELLS, MAX_WIDTH};

/// A value for each hidden unit of a window.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([i16; CHANNELS]);

impl Lanes {
    const ZERO: Self = Self([0; CHANNELS]);
    /// The sums of a window whose centre is off the board: no tiles can lift them above 0.
    const OFF_BOARD: Self = Self([-(PLACES as i16) * MAX_WEIGHT; CHANNELS]);

    #[inline(always)]
    fn zip(mut self, other: &Self, combine: impl Fn(i16, i16) -> i16) -> Self {
        for lane in 0..CHANNELS {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    fn plus(self, other: &Self) -> Self {
        self.zip(other, i16::wrapping_add)
    }

    #[inline(always)]
    fn minus(self, other: &Self) -> Self {
        self.zip(other, i16::wrapping_sub)
    }

    #[inline(always)]
    fn rectified(self) -> Self {
        self.zip(&Self::ZERO, i16::max)
    }

    #[inline(always)]
    fn dot(&self, other: &Self) -> i32 {
        let mut sum = 0_i32;
        for lane in 0..CHANNELS {
            sum = sum.wrapping_add(i32::from(self.0[lane]) * i32::from(other.0[lane]));
        }
        sum
    }
}

/// Windows lie in rows of this many, with a margin of one around the board.
const STRIDE: usize = MAX_WIDTH + 2;

/// What it means that a given tile stands in a given cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    term: i16,
    token: u8,
    /// The tile's steps from home; 0 for the blank.
    pub steps: u8,
    /// Its share of the board's hash (Zobrist 1970).
    pub key: u32,
}

/// The weights, laid out for one grid.
pub(super) struct Network {
    pub grid: Grid,
    /// By token, and then the blank's zeros: what a tile adds to the windows around it.
    stamps: Vec<[Lanes; PLACES]>,
    output: Lanes,
    /// By home and cell.
    placements: Box<[[Placement; MAX_CELLS]; MAX_CELLS]>,
    /// For each cell, the top left of the windows that hold it.
    corners: [u16; MAX_CELLS],
    /// The windows of a board without tiles.
    biases: Vec<Lanes>,
}

impl Network {
    /// `file` is laid out as [`features`] says.
    pub fn new(file: &[u8], grid: Grid) -> Self {
        let (rows, terms) = file.as_chunks().0.split_at(ROWS * CHANNELS);
        let rows = rows.as_chunks::<CHANNELS>().0;
        let row = |index: usize| Lanes(rows[index].map(i16::from_le_bytes));
        let stamp = |token| std::array::from_fn(|place| row(token * PLACES + place));
        let mut network = Self {
            grid,
            stamps: (0..TOKENS).map(stamp).chain([[Lanes::ZERO; PLACES]]).collect(),
            output: row(OUTPUT),
            placements: Box::new([[Placement::default(); MAX_CELLS]; MAX_CELLS]),
            corners: [0; MAX_CELLS],
            biases: vec![Lanes::OFF_BOARD; (grid.height + 2) * STRIDE],
        };
        for cell in 0..grid.cells() {
            let corner = cell / grid.width * STRIDE + cell % grid.width;
            network.corners[cell] = corner as u16;
            network.biases[corner + STRIDE + 1] =
                features::biases(grid, cell).fold(Lanes::ZERO, |sum, index| sum.plus(&row(index)));
            for home in 0..grid.cells() {
                let token = features::token(grid, cell, home);
                let term = |index: usize| i16::from_le_bytes(terms[index]);
                network.placements[home][cell] = Placement {
                    term: features::terms(grid, cell, home).map(term).sum(),
                    token: token.unwrap_or(TOKENS) as u8,
                    steps: token.map_or(0, |_| grid.steps(cell, home) as u8),
                    key: xxhash_rust::xxh3::xxh3_64(&[cell as u8, home as u8]) as u32,
                };
            }
        }
        network
    }

    #[inline(always)]
    pub fn placement(&self, cell: usize, home: usize) -> Placement {
        self.placements[home % MAX_CELLS][cell % MAX_CELLS]
    }

    #[inline(always)]
    fn stamp(&self, cell: usize, home: usize) -> &[Lanes; PLACES] {
        &self.stamps[usize::from(self.placement(cell, home).token)]
    }

    #[inline(always)]
    fn corner(&self, cell: usize) -> usize {
        self.corners[cell % MAX_CELLS].into()
    }
}

/// The hidden sums of one board.
pub(super) struct Scorer<'a> {
    network: &'a Network,
    homes: Homes,
    windows: Vec<Lanes>,
}

impl<'a> Scorer<'a> {
    /// A scorer for a board of blanks.
    pub fn new(network: &'a Network) -> Self {
        let mut homes = Homes::EMPTY;
        homes.0[..network.grid.cells()].fill(network.grid.blank_home as u8);
        Self { network, homes, windows: network.biases.clone() }
    }

    /// Turns to another board, in time that grows with the cells that differ.
    #[inline(always)]
    pub fn load(&mut self, homes: &Homes) {
        let mut cells = self.homes.differences(homes);
        while cells != 0 {
            let cell = cells.trailing_zeros() as usize;
            self.restamp(cell, homes.get(cell));
            cells &= cells - 1;
        }
        self.homes = *homes;
    }

    /// Slides the tile in `from` into the blank.
    #[inline(always)]
    pub fn slide(&mut self, from: usize, blank: usize) {
        self.restamp(blank, self.homes.get(from));
        self.restamp(from, self.network.grid.blank_home);
        self.homes.0.swap(from, blank);
    }

    #[inline(always)]
    fn restamp(&mut self, cell: usize, home: usize) {
        let network = self.network;
        let (old, new) = (network.stamp(cell, self.homes.get(cell)), network.stamp(cell, home));
        let windows = &mut self.windows[network.corner(cell)..][..2 * STRIDE + 3];
        for place in 0..PLACES {
            let window = &mut windows[place / 3 * STRIDE + place % 3];
            *window = window.plus(&new[place]).minus(&old[place]);
        }
    }

    /// The change in score if the tile in `from`, which lies `ROWS` below the blank and `COLUMNS`
    /// to its right, slides into it.
    #[inline(always)]
    pub fn change<const ROWS: isize, const COLUMNS: isize>(
        &self,
        from: usize,
        blank: usize,
    ) -> i32 {
        let network = self.network;
        let (home, blank_home) = (self.homes.get(from), network.grid.blank_home);
        let (old, new) = (network.stamp(from, home), network.stamp(blank, home));
        let (rows, columns) = (3 + ROWS.abs(), 3 + COLUMNS.abs());
        let corner = network.corner(if ROWS + COLUMNS < 0 { from } else { blank });
        let windows = &self.windows[corner..][..(rows as usize - 1) * STRIDE + columns as usize];
        let place = |row: isize, column: isize| {
            ((0..3).contains(&row) && (0..3).contains(&column))
                .then_some((row * 3 + column) as usize)
        };
        let mut change = Lanes::ZERO;
        for row in 0..rows {
            for column in 0..columns {
                let before = windows[row as usize * STRIDE + column as usize];
                let mut after = before;
                if let Some(place) = place(row - ROWS.max(0), column - COLUMNS.max(0)) {
                    after = after.minus(&old[place]);
                }
                if let Some(place) = place(row + ROWS.min(0), column + COLUMNS.min(0)) {
                    after = after.plus(&new[place]);
                }
                change = change.plus(&after.rectified().minus(&before.rectified()));
            }
        }
        let term = |cell, home| i32::from(network.placement(cell, home).term);
        let terms =
            term(blank, home) - term(from, home) + term(from, blank_home) - term(blank, blank_home);
        change.dot(&network.output) + terms * TERM_SCALE
    }
}
