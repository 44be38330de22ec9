//! The proof for one blank: IDA* (Korf 1985) with pattern databases.

use super::graph::Trail;
use super::patterns::{NO_CELL, Patterns};
use super::reduce::Attempt;
use crate::Limit;

/// The nodes that are expanded between two looks at the limits.
const CHUNK: usize = 1 << 14;
/// The search recurses once for each move, so it leaves longer solutions alone.
const DEEPEST: usize = 2000;

/// What ends an iteration early.
enum Exit {
    Found,
    OutOfNodes,
    Limit(Limit),
}

struct Search<'a, 'b, 'w> {
    attempt: &'a mut Attempt<'b, 'w>,
    patterns: &'a Patterns,
    /// The tile in each cell. The blank's cell holds nothing of meaning.
    tiles: [u8; 256],
    indices: [u32; 256],
    /// The solution, from its end, as the recursion returns.
    trail: Trail,
    nodes: usize,
    most_nodes: usize,
}

/// Raises the lower bound until it meets a solution, or about `most_nodes` have been expanded.
pub(super) fn deepen(
    attempt: &mut Attempt<'_, '_>,
    patterns: &Patterns,
    most_nodes: usize,
) -> Result<(), Limit> {
    let position = &attempt.reduction.position;
    attempt.raise(patterns.bound);
    let (mut tiles, mut indices) = ([0; 256], [0; 256]);
    tiles.iter_mut().zip(&position.homes).for_each(|(tile, &home)| *tile = home as u8);
    indices[..patterns.indices.len()].copy_from_slice(&patterns.indices);
    let mut search =
        Search { attempt, patterns, tiles, indices, trail: Vec::new(), nodes: 0, most_nodes };
    while !search.attempt.is_settled() && search.attempt.lower_bound <= DEEPEST {
        // Every solution has the parity of the bound.
        let threshold = search.attempt.lower_bound;
        match search.visit(
            position.blank,
            NO_CELL,
            patterns.bound,
            (threshold - patterns.bound) / 2,
        ) {
            Ok(()) => search.attempt.raise(threshold + 2),
            Err(Exit::Found) => {
                search.trail.reverse();
                search.attempt.offer(&search.trail);
            }
            Err(Exit::OutOfNodes) => break,
            Err(Exit::Limit(limit)) => return Err(limit),
        }
    }
    search.attempt.work.nodes += (search.nodes % CHUNK) as u64;
    Ok(())
}

impl Search<'_, '_, '_> {
    /// Searches below a node, with `slack` moves that may raise the bound.
    fn visit(&mut self, blank: usize, before: u16, bound: usize, slack: usize) -> Result<(), Exit> {
        if bound == 0 {
            self.trail.push(blank);
            return Err(Exit::Found);
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(CHUNK) {
            self.attempt.poll(CHUNK).map_err(Exit::Limit)?;
        }
        if self.nodes > self.most_nodes {
            return Err(Exit::OutOfNodes);
        }
        for (way, &cell) in self.patterns.links[blank % 256].iter().enumerate() {
            if cell == NO_CELL || cell == before {
                continue;
            }
            let (cell, tile) = (usize::from(cell), self.tiles[usize::from(cell) % 256]);
            let member = self.patterns.members[usize::from(tile)];
            let index = self.indices[usize::from(member.pattern)];
            let (bound, slack) = match self.patterns.goes_down(member, index, way ^ 1) {
                true => (bound - 1, slack),
                false if slack > 0 => (bound + 1, slack - 1),
                false => continue,
            };
            self.tiles[blank % 256] = tile;
            self.indices[usize::from(member.pattern)] = member.moved(index, cell, blank);
            self.visit(cell, blank as u16, bound, slack).inspect_err(|_| self.trail.push(blank))?;
            self.indices[usize::from(member.pattern)] = index;
            self.tiles[cell % 256] = tile;
        }
        Ok(())
    }
}
