//! The distance of every position of a board of up to 10 cells, behind a perfect index.

use crate::puzzle::{Board, Metric, Move, Position, Reduction, Size};

/// The most cells for which a complete table is built: 1,814,400 entries.
pub(crate) const MAX_CELLS: usize = 10;

/// An entry holds the distance in its high six bits, and below them the first five single-tile moves
/// of an optimal solution, the first lowest. So a solution takes few look-ups.
pub(crate) struct Complete {
    metric: Metric,
    /// For each cell of the blank and each move.
    slides: [[Option<Slide>; 4]; MAX_CELLS],
    /// What a smaller tile after the one in each place adds to a [rank](Self::rank).
    weights: [u32; 16],
    /// A bit for the home of each tile.
    homes: usize,
    /// A bit for each cell of the blank with which a solvable position has an odd order.
    odd_cells: usize,
    /// The number of solvable positions with the blank in a given cell.
    orders: usize,
    tiles: usize,
    entries: Vec<u16>,
}

/// The tiles' homes in reading order, four bits each from the lowest, with the blank left out. A
/// sideways move leaves them as they are.
#[derive(Clone, Copy)]
struct Packed {
    tiles: u64,
    blank: u8,
}

/// A solvable position, and its entry.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    at: Packed,
    entry: u16,
}

/// The bit of a rank from which its inversions are counted.
const INVERSION: u32 = 1 << 20;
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
    /// From each cell with the home of what stands in it.
    #[inline]
    fn new(cells: impl Iterator<Item = (usize, usize)>, blank: usize) -> Self {
        let all = cells.fold(0, |all, (cell, home)| all | (home as u64) << (4 * cell));
        let before = (1 << (4 * blank)) - 1;
        Self { tiles: all & before | all >> 4 & !before, blank: blank as u8 }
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
            // Parity settles the last two tiles of a solvable position, which halves the table.
            weights: std::array::from_fn(|place| match tiles.saturating_sub(place + 1) {
                later @ 2.. => INVERSION + half_factorial(later) as u32,
                _ => INVERSION,
            }),
            homes: (1 << size.cells()) - 1 - (1 << blank_home),
            // A vertical move takes a tile past the others of a row's length.
            odd_cells: (0..size.cells())
                .map(|cell| {
                    let rows = (cell / size.width()).abs_diff(blank_home / size.width());
                    (rows * (size.width() - 1) % 2) << cell
                })
                .sum(),
            orders: half_factorial(tiles),
            tiles,
            entries: vec![UNSEEN; half_factorial(size.cells())],
        };
        let goal = Packed::new(Position::solved(size, blank_home).tiles(), blank_home);
        let index = table.index(goal, 0);
        table.entries[index] = 0;
        let mut frontier = vec![(Found { at: goal, entry: 0 }, 0)];
        while !frontier.is_empty() {
            frontier = table.expand(&frontier);
        }
        table
    }

    /// Enters and returns the unseen neighbours of `frontier`, each with its rank.
    fn expand(&mut self, frontier: &[(Found, u32)]) -> Vec<(Found, u32)> {
        let distance = frontier[0].0.distance() as u16 + 1;
        assert!(distance < UNSEEN >> MOVE_BITS);
        let mut next = Vec::with_capacity(2 * frontier.len());
        for &(from, from_rank) in frontier {
            for step in Move::ALL {
                let Found { mut at, mut entry } = from;
                while let Some(slide) = self.slides[usize::from(at.blank)][step as usize] {
                    at = at.slide(slide);
                    let moves = (entry << 2 | step.opposite() as u16) % (1 << MOVE_BITS);
                    entry = distance << MOVE_BITS | moves;
                    let rank = if step.is_vertical() { self.rank(at) } else { from_rank };
                    let index = self.index(at, rank);
                    if self.entries[index] == UNSEEN {
                        self.entries[index] = entry;
                        next.push((Found { at, entry }, rank));
                    }
                    if self.metric == Metric::Single {
                        break;
                    }
                }
            }
        }
        next
    }

    /// The tiles' rank among the orders of their parity, and above [`INVERSION`] their inversions.
    #[inline]
    fn rank(&self, at: Packed) -> u32 {
        let (mut tiles, mut unseen, mut rank) = (at.tiles, self.homes, 0);
        for &weight in &self.weights[..self.tiles - 1] {
            let bit = 1 << (tiles & 15);
            rank += weight * u32::from(ONES[unseen & (bit - 1) & (ONES.len() - 1)]);
            unseen ^= bit;
            tiles >>= 4;
        }
        rank
    }

    #[inline]
    fn index(&self, at: Packed, rank: u32) -> usize {
        usize::from(at.blank) * self.orders + (rank % INVERSION) as usize
    }

    #[inline]
    fn look_up(&self, at: Packed) -> Option<Found> {
        let rank = self.rank(at);
        let is_solvable = (rank / INVERSION) as usize % 2 == self.odd_cells >> at.blank & 1;
        is_solvable.then(|| Found { at, entry: self.entries[self.index(at, rank)] })
    }

    /// The entry of a solvable position.
    pub fn find(&self, position: &Position) -> Found {
        self.look_up(Packed::new(position.tiles(), position.blank)).expect("it is solvable")
    }

    /// The entry of a board, unless it is unsolvable. It spares bulk work the making of positions.
    #[inline]
    pub fn find_board(&self, board: &Board, reduction: &Reduction) -> Option<Found> {
        self.look_up(Packed::new(reduction.placed(board), reduction.cell(board.blank().index())))
    }

    /// An optimal solution.
    pub fn solve(&self, mut from: Found) -> Vec<Move> {
        // An entry in the middle of a push may turn off, so pushes are followed a tile at a time.
        let stride = if self.metric == Metric::Single { MOVES_IN_ENTRY } else { 1 };
        let mut moves = Vec::with_capacity(from.distance());
        while from.distance() > 0 {
            for place in 0..stride.min(from.distance()) {
                let step = Move::from_bits(usize::from(from.entry) >> (2 * place));
                let slide = self.slides[usize::from(from.at.blank)][step as usize];
                from.at = from.at.slide(slide.expect("a best move is legal"));
                moves.push(step);
            }
            // A push of several tiles goes on until the distance falls.
            let entry = self.entries[self.index(from.at, self.rank(from.at))];
            if entry >> MOVE_BITS < from.entry >> MOVE_BITS {
                from.entry = entry;
            }
        }
        moves
    }
}

impl Found {
    pub fn distance(self) -> usize {
        usize::from(self.entry >> MOVE_BITS)
    }
}
