//! The distance of every position of a board of up to 10 cells, behind a perfect index.

use crate::puzzle::{Metric, Move, Position, Size};

/// The most cells for which a complete table is built: 1,814,400 entries.
pub(crate) const MAX_CELLS: usize = 10;

/// An entry holds the distance in its high six bits, and below them the first five single-tile moves
/// of an optimal solution, the first lowest. So a solution takes few look-ups.
pub(crate) struct Complete {
    metric: Metric,
    /// For each cell of the blank and each move.
    slides: [[Option<Slide>; 4]; MAX_CELLS],
    /// What a smaller tile after the one in each place adds to the index.
    weights: [u32; 16],
    /// The number of solvable positions with the blank in a given cell.
    orders: usize,
    tiles: usize,
    entries: Vec<u16>,
}

/// The tiles in reading order, four bits each from the lowest, with the blank left out. A sideways
/// move leaves them as they are.
#[derive(Clone, Copy)]
struct Packed {
    tiles: u64,
    blank: u8,
}

const UNSEEN: u16 = u16::MAX;
const MOVES_IN_ENTRY: usize = 5;
const MOVE_BITS: usize = 2 * MOVES_IN_ENTRY;

const ONES: [u8; 1 << MAX_CELLS] = {
    let (mut ones, mut bits) = ([0; 1 << MAX_CELLS], 0);
    while bits < ones.len() {
        ones[bits] = bits.count_ones() as u8;
        bits += 1;
    }
    ones
};

impl Packed {
    fn new(position: &Position) -> Self {
        let (mut tiles, blank_home) = (0, position.homes[position.blank]);
        for &home in position.homes.iter().rev() {
            let with_tile = tiles << 4 | u64::from(home).wrapping_sub(u64::from(home > blank_home));
            tiles = if home == blank_home { tiles } else { with_tile };
        }
        Self { tiles, blank: position.blank as u8 }
    }

    fn slide(self, slide: Slide) -> Self {
        let passed = self.tiles & slide.span;
        let rotated = (passed << slide.left | passed >> slide.right) & slide.span;
        Self { tiles: self.tiles ^ passed | rotated, blank: slide.source }
    }
}

/// A move from one cell of the blank. It rotates the tiles between the two cells by one place.
#[derive(Clone, Copy)]
struct Slide {
    span: u64,
    left: u8,
    right: u8,
    source: u8,
}

impl Slide {
    fn new(blank: usize, source: usize) -> Self {
        let bits = 4 * blank.abs_diff(source) as u8;
        let (left, right) = if source > blank { (4, bits - 4) } else { (bits - 4, 4) };
        Self {
            span: ((1 << bits) - 1) << (4 * blank.min(source)),
            left,
            right,
            source: source as u8,
        }
    }
}

impl Complete {
    /// Searches breadth-first from the goal. The board has at least two rows and two columns.
    pub fn build(size: Size, blank_home: usize, metric: Metric) -> Self {
        assert!(size.cells() <= MAX_CELLS && !size.is_line());
        let tiles = size.cells() - 1;
        let half_factorial = |n: usize| (3..=n).product::<usize>();
        let mut table = Self {
            metric,
            slides: std::array::from_fn(|cell| {
                Move::ALL.map(|step| size.source(cell, step).map(|source| Slide::new(cell, source)))
            }),
            weights: std::array::from_fn(|place| {
                half_factorial(tiles.saturating_sub(place + 1)) as u32
            }),
            orders: half_factorial(tiles),
            tiles,
            entries: vec![UNSEEN; half_factorial(size.cells())],
        };
        let goal = Packed::new(&Position::solved(size, blank_home));
        let index = table.index(goal);
        table.entries[index] = 0;
        let (mut frontier, mut distance) = (vec![(goal, 0)], 0);
        while !frontier.is_empty() {
            distance += 1;
            frontier = table.expand(&frontier, distance);
        }
        table
    }

    /// Enters and returns the unseen neighbours of `frontier`, each with its moves.
    fn expand(&mut self, frontier: &[(Packed, u16)], distance: u16) -> Vec<(Packed, u16)> {
        assert!(distance < UNSEEN >> MOVE_BITS);
        let mut next = Vec::with_capacity(2 * frontier.len());
        for &from in frontier {
            for step in Move::ALL {
                let (mut at, mut moves) = from;
                while let Some(slide) = self.slides[usize::from(at.blank)][step as usize] {
                    at = at.slide(slide);
                    moves = (moves << 2 | step.opposite() as u16) % (1 << MOVE_BITS);
                    let index = self.index(at);
                    if self.entries[index] == UNSEEN {
                        self.entries[index] = distance << MOVE_BITS | moves;
                        next.push((at, moves));
                    }
                    if self.metric == Metric::Single {
                        break;
                    }
                }
            }
        }
        next
    }

    /// The blank's cell, and the tiles' rank among all orders. Parity settles the last two tiles of
    /// a solvable position, so they are left out, which halves the table.
    fn index(&self, at: Packed) -> usize {
        let (mut tiles, mut unseen, mut rank) = (at.tiles, (1_usize << MAX_CELLS) - 1, 0);
        for &weight in &self.weights[..self.tiles - 2] {
            let bit = 1 << (tiles & 15);
            rank += weight * u32::from(ONES[unseen & (bit - 1) & (ONES.len() - 1)]);
            unseen ^= bit;
            tiles >>= 4;
        }
        usize::from(at.blank) * self.orders + rank as usize
    }

    /// The distance of a solvable position.
    #[inline]
    pub fn distance(&self, position: &Position) -> usize {
        usize::from(self.entries[self.index(Packed::new(position))] >> MOVE_BITS)
    }

    /// An optimal solution of a solvable position, and its distance.
    pub fn solve(&self, position: &Position) -> (Vec<Move>, usize) {
        let mut at = Packed::new(position);
        let mut entry = usize::from(self.entries[self.index(at)]);
        let distance = entry >> MOVE_BITS;
        // An entry in the middle of a push may turn off, so pushes are followed a tile at a time.
        let stride = if self.metric == Metric::Single { MOVES_IN_ENTRY } else { 1 };
        let mut moves = Vec::with_capacity(distance);
        while entry >> MOVE_BITS > 0 {
            for place in 0..stride.min(entry >> MOVE_BITS) {
                let step = Move::from_bits(entry >> (2 * place));
                let slide = self.slides[usize::from(at.blank)][step as usize];
                at = at.slide(slide.expect("a best move is legal"));
                moves.push(step);
            }
            // A push of several tiles goes on until the distance falls.
            let next = usize::from(self.entries[self.index(at)]);
            entry = if next >> MOVE_BITS < entry >> MOVE_BITS { next } else { entry };
        }
        (moves, distance)
    }
}
