//! Additive pattern databases for a board with walls (Korf and Felner 2002).
//!
//! A pattern is a few tiles, and its distance counts only their own moves. It knows where the blank
//! can get without moving them, which matters much where a tile can block a passage. A move changes
//! the distance by exactly 1. So an entry, for one placement of the tiles, is just a bit for each tile
//! and direction that says whether the move goes down.

use super::graph::{Graph, Position};
use crate::Limit;
use crate::shapes::bits;
use crate::work::Poll;

/// Patterns of several tiles need the cells in the bits of a word.
const MOST_CELLS: usize = 64;
/// An entry has four bits for each tile.
const MOST_TILES: usize = 8;
/// The bytes for each entry while a table is built: itself, the blank's cells, and the queue.
const BUILDING_BYTES: usize = 20;
/// The placements that are expanded between two looks at the limits.
const CHUNK: usize = 2048;
/// In the place of a neighbour, at a wall or the edge.
pub(super) const NO_CELL: u16 = u16::MAX;

/// Where a tile is in the tables.
#[derive(Clone, Copy, Default)]
pub(super) struct Member {
    pub pattern: u8,
    /// The first of its four bits in an entry.
    shift: u8,
    /// What its cell is multiplied by in the index.
    stride: u32,
}

pub(super) struct Patterns {
    /// The number of tiles in a full pattern.
    pub size: usize,
    cells: u32,
    /// The tables, one after the other. Within each, the index is the tiles' cells as digits.
    entries: Vec<u32>,
    pub members: [Member; 256],
    /// Each cell's neighbours, or [`NO_CELL`].
    pub links: [[u16; 4]; 256],
    /// The index of each pattern in the position that the tables were built for.
    pub indices: Vec<u32>,
    /// The sum of the patterns' distances there.
    pub bound: usize,
}

impl Patterns {
    /// The largest size of pattern whose tables have at most so many placements, and fit the memory.
    pub fn size_within(cells: usize, placements: usize, memory: usize) -> usize {
        let fits = |&size: &usize| {
            let (patterns, entries) =
                ((cells - 1).div_ceil(size) as f64, (cells as f64).powi(size as i32));
            let used: f64 = (0..size).map(|tile| (cells - tile) as f64).product();
            let bytes = entries * (4.0 * patterns + BUILDING_BYTES as f64);
            used * patterns <= placements as f64
                && bytes <= memory as f64
                && entries * patterns < f64::from(u32::MAX)
        };
        let largest = if cells <= MOST_CELLS { MOST_TILES.min(cells - 1) } else { 1 };
        (2..=largest).take_while(fits).last().unwrap_or(1)
    }

    /// Tables of one tile each: its distance round the walls.
    pub fn of_distances(graph: &Graph, distances: &[Vec<usize>], position: &Position) -> Self {
        let mut patterns = Self::empty(graph, 1);
        for (cell, &tile) in
            position.homes.iter().enumerate().filter(|&(cell, _)| cell != position.blank)
        {
            let distances = &distances[tile];
            let entry = |cell: usize| {
                let goes_down = |way: &usize| {
                    graph.links[cell][*way].is_some_and(|to| distances[to] < distances[cell])
                };
                (0..4).filter(goes_down).fold(0, |entry, way| entry | 1 << way)
            };
            patterns.add(&[tile], cell, distances[cell], (0..graph.len()).map(entry).collect());
        }
        patterns
    }

    /// Tables of `size` tiles each. The position must be solvable.
    pub fn build(
        graph: &Graph,
        position: &Position,
        size: usize,
        poll: &mut Poll<'_>,
    ) -> Result<Self, Limit> {
        let (mut patterns, cells) = (Self::empty(graph, size), position.inverse().homes);
        let spread = Spread::new(graph);
        let groups = partition(graph, position.blank_home(), size);
        patterns
            .entries
            .reserve_exact(groups.iter().map(|tiles| graph.len().pow(tiles.len() as u32)).sum());
        for tiles in groups {
            let index =
                tiles.iter().rev().fold(0, |index, &tile| index * graph.len() + cells[tile]);
            let (table, distance) = patterns.table(&spread, &tiles, position, index, poll)?;
            patterns.add(&tiles, index, distance, table);
        }
        Ok(patterns)
    }

    /// Whether it lowers the bound if a tile, whose pattern is at `index`, slides in a direction.
    #[inline]
    pub fn goes_down(&self, member: Member, index: u32, way: usize) -> bool {
        self.entries[index as usize] >> (usize::from(member.shift) + way) & 1 == 1
    }

    fn empty(graph: &Graph, size: usize) -> Self {
        let mut links = [[NO_CELL; 4]; 256];
        for (compact, links) in links.iter_mut().zip(&graph.links) {
            *compact = links.map(|link| link.map_or(NO_CELL, |cell| cell as u16));
        }
        Self {
            size,
            cells: graph.len() as u32,
            entries: Vec::new(),
            members: [Member::default(); 256],
            links,
            indices: Vec::new(),
            bound: 0,
        }
    }

    fn add(&mut self, tiles: &[usize], index: usize, distance: usize, table: Vec<u32>) {
        for (digit, &tile) in (0..).zip(tiles) {
            self.members[tile] = Member {
                pattern: self.indices.len() as u8,
                shift: 4 * digit,
                stride: self.cells.pow(digit.into()),
            };
        }
        self.indices.push((self.entries.len() + index) as u32);
        self.entries.extend(table);
        self.bound += distance;
    }

    /// The table of some tiles, by a breadth-first search from their homes, and their distance in
    /// `position`, where they have `wanted_index`.
    fn table(
        &self,
        spread: &Spread,
        tiles: &[usize],
        position: &Position,
        wanted_index: usize,
        poll: &mut Poll<'_>,
    ) -> Result<(Vec<u32>, usize), Limit> {
        let cells = position.homes.len();
        let strides: Vec<usize> = (0..tiles.len()).map(|digit| cells.pow(digit as u32)).collect();
        let entries = cells.pow(tiles.len() as u32);
        // For each placement, the blank's cells with which it has been reached.
        let (mut table, mut seen) = (vec![0u32; entries], vec![0u64; entries]);
        let mut home = [0; MOST_TILES];
        tiles.iter().zip(&mut home).for_each(|(&tile, cell)| *cell = tile as u8);
        let taken_by = |placement: &[u8; MOST_TILES]| {
            placement[..tiles.len()].iter().fold(0, |set, cell| set | 1 << cell)
        };
        let index_of = |placement: &[u8; MOST_TILES]| -> usize {
            strides.iter().zip(placement).map(|(stride, &cell)| stride * usize::from(cell)).sum()
        };
        let region = spread.region(position.blank_home(), taken_by(&home));
        seen[index_of(&home)] = region;
        let (mut layer, mut next, mut depth, mut distance) =
            (vec![(home, region)], Vec::new(), 0, 0);
        while !layer.is_empty() {
            for chunk in layer.chunks(CHUNK) {
                for &(placement, region) in chunk {
                    let (index, taken) = (index_of(&placement), taken_by(&placement));
                    if index == wanted_index && region >> position.blank & 1 == 1 {
                        distance = depth;
                    }
                    // The moves into the blank's region. The last layer has marked those that go down.
                    let mut moves = 0;
                    for (digit, &cell) in placement[..tiles.len()].iter().enumerate() {
                        for (way, &link) in
                            spread.links[usize::from(cell) % MOST_CELLS].iter().enumerate()
                        {
                            moves |= u64::from(link & region != 0) << (4 * digit + way);
                        }
                    }
                    for bit in bits(moves & !u64::from(table[index])) {
                        let (digit, from) = (bit / 4, usize::from(placement[bit / 4]));
                        let to = usize::from(self.links[from][bit % 4]);
                        let child = index + strides[digit] * to - strides[digit] * from;
                        table[child] |= 1 << (bit ^ 1);
                        if seen[child] >> from & 1 == 0 {
                            let (mut moved, region) =
                                (placement, spread.region(from, taken ^ 1 << from ^ 1 << to));
                            moved[digit] = to as u8;
                            seen[child] |= region;
                            next.push((moved, region));
                        }
                    }
                }
                poll(chunk.len())?;
            }
            std::mem::swap(&mut layer, &mut next);
            next.clear();
            depth += 1;
        }
        Ok((table, distance))
    }
}

impl Member {
    /// The index of the tile's pattern after the tile has slid.
    #[inline]
    pub fn moved(self, index: u32, from: usize, to: usize) -> u32 {
        index.wrapping_add(self.stride.wrapping_mul((to as u32).wrapping_sub(from as u32)))
    }
}

/// Floods sets of cells.
struct Spread {
    /// For each byte of a set and each value, those cells and their neighbours.
    by_byte: Vec<[u64; 256]>,
    /// Each cell's neighbour in each direction, as a set.
    links: [[u64; 4]; MOST_CELLS],
}

impl Spread {
    fn new(graph: &Graph) -> Self {
        let mut links = [[0; 4]; MOST_CELLS];
        for (sets, links) in links.iter_mut().zip(&graph.links) {
            *sets = links.map(|link| link.map_or(0, |cell| 1 << cell));
        }
        let mut by_byte = vec![[0; 256]; graph.len().div_ceil(8)];
        for (byte, table) in by_byte.iter_mut().enumerate() {
            for value in 1..256usize {
                let cell = 8 * byte + value.trailing_zeros() as usize;
                table[value] = links[cell]
                    .iter()
                    .fold(table[value & (value - 1)] | 1 << cell, |set, link| set | link);
            }
        }
        Self { by_byte, links }
    }

    /// The cells that the blank reaches from `start`, round those that are `taken`.
    #[inline]
    fn region(&self, start: usize, taken: u64) -> u64 {
        let mut region: u64 = 1 << start;
        loop {
            let bytes = self.by_byte.iter().zip(region.to_le_bytes());
            let grown = bytes.fold(0, |set, (table, byte)| set | table[usize::from(byte)]) & !taken;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }
}

/// Groups the tiles by their homes. Each group starts as far from the blank's home as it can, and
/// takes the tiles that are nearest to those it has.
fn partition(graph: &Graph, blank_home: usize, size: usize) -> Vec<Vec<usize>> {
    let distances = graph.all_distances();
    let mut left: Vec<usize> = (0..graph.len()).filter(|&cell| cell != blank_home).collect();
    let mut groups = Vec::new();
    while !left.is_empty() {
        let mut group: Vec<usize> = Vec::new();
        for _ in 0..size.min(left.len()) {
            let best = (0..left.len()).min_by_key(|&at| {
                let spread: usize = group.iter().map(|&member| distances[member][left[at]]).sum();
                let free_neighbours =
                    graph.neighbours(left[at]).filter(|cell| left.contains(cell)).count();
                (spread, free_neighbours, std::cmp::Reverse(distances[blank_home][left[at]]))
            });
            group.extend(best.map(|at| left.remove(at)));
        }
        groups.push(group);
    }
    groups
}
