//! How a beam ranks a position: lower is better. The rank proves nothing, and is the sum of
//!
//! - the bound from the pattern databases;
//! - the square of each tile's distance from home, so that no tile is left behind. Homes far from the
//!   blank's weigh more, since they should be filled first;
//! - a cost for each two tiles that are neighbours, but not in the goal. In a narrow passage, tiles in
//!   the right order are worth more than tiles near their homes.
//!
//! The weights gave the shortest solutions, one weight at a time, on 70 generated boards of 16 to 36
//! cells, with random walls and shuffles of 100 to 1,000 moves.

use super::graph::{Graph, Position};
use super::patterns::Patterns;

/// The cost of one move of the bound.
pub(super) const BOUND_WEIGHT: u32 = 16;
/// A squared step costs 2, plus the distance from the tile's home to the blank's, up to this much.
const FARTHEST_HOME: usize = 12;
/// The cost of two neighbours that the goal has apart.
const STRANGERS_COST: u8 = 32;
/// No tile costs more, which keeps a rank within 32 bits and its changes small.
const HIGHEST_COST: usize = 30_000;

/// A position that a beam starts from, with what it needs to rank the nodes on the way to the goal.
pub(super) struct Ranking {
    pub position: Position,
    pub patterns: Patterns,
    cells: usize,
    /// For each tile and cell, the cost of its being there.
    costs: Vec<u16>,
    /// For each two tiles, the cost of their being neighbours. The blank has none.
    strangers: Vec<u8>,
    /// Each cell's neighbours. The cell itself stands for one that is missing.
    around: Vec<[u8; 4]>,
}

impl Ranking {
    /// The rankings from the start and from the goal, with patterns of one tile.
    pub fn both(graph: &Graph, start: &Position) -> [Self; 2] {
        let distances = graph.all_distances();
        [start.clone(), start.inverse()].map(|position| Self::new(graph, &distances, position))
    }

    fn new(graph: &Graph, distances: &[Vec<usize>], position: Position) -> Self {
        let (cells, blank) = (graph.len(), position.blank_home());
        let (mut costs, mut strangers) = (Vec::new(), Vec::new());
        for (tile, distances) in distances.iter().enumerate() {
            let weight = if tile == blank { 0 } else { 2 + distances[blank].min(FARTHEST_HOME) };
            for (other, &distance) in distances.iter().enumerate() {
                costs.push((weight * distance.pow(2)).min(HIGHEST_COST) as u16);
                strangers.push(if distance > 1 && tile != blank && other != blank {
                    STRANGERS_COST
                } else {
                    0
                });
            }
        }
        let around = (0..cells)
            .map(|cell| graph.links[cell].map(|link| link.unwrap_or(cell) as u8))
            .collect();
        let patterns = Patterns::of_distances(graph, distances, &position);
        Self { position, patterns, cells, costs, strangers, around }
    }

    /// The rank of the starting position.
    pub fn first_rank(&self) -> u32 {
        let tiles: Vec<u8> = self.position.homes.iter().map(|&tile| tile as u8).collect();
        let (mut costs, mut strangers) = (0, 0);
        for (cell, &tile) in self.position.homes.iter().enumerate() {
            costs += u32::from(self.costs[tile * self.cells + cell]);
            strangers += self.strangers_around(&tiles, tile, cell);
        }
        BOUND_WEIGHT * self.patterns.bound as u32 + costs + strangers / 2
    }

    /// The change of the rank, apart from the bound and modulo 2^32, when a tile slides.
    #[inline]
    pub fn change(&self, tiles: &[u8], from: usize, to: usize) -> u32 {
        let tile = usize::from(tiles[from]);
        let cost = |cell| {
            u32::from(self.costs[tile * self.cells + cell])
                + self.strangers_around(tiles, tile, cell)
        };
        cost(to).wrapping_sub(cost(from))
    }

    /// Doubles the costs of the tiles that a trail leaves misplaced. If a beam got no further than
    /// that, the next one sees to those tiles earlier.
    pub fn stress(&mut self, trail: &[usize]) {
        let end = self.position.after(trail);
        for (_, tile) in end.homes.iter().enumerate().filter(|(cell, tile)| cell != *tile) {
            for cost in &mut self.costs[tile * self.cells..][..self.cells] {
                *cost = (2 * *cost).min(HIGHEST_COST as u16);
            }
        }
    }

    #[inline]
    fn strangers_around(&self, tiles: &[u8], tile: usize, cell: usize) -> u32 {
        let strangers = &self.strangers[tile * self.cells..][..self.cells];
        self.around[cell]
            .iter()
            .map(|&other| u32::from(strangers[usize::from(tiles[usize::from(other)])]))
            .sum()
    }
}
