//! Short solutions for one blank: a beam search from each end.
//!
//! A beam goes breadth first and keeps the best nodes of each layer. A node's rank is its bound from
//! the pattern databases, plus a cost that grows with the square of each tile's distance from home,
//! so that no tile is left behind. Both beams enter their nodes in one table. It cuts duplicates, and
//! shows where the second beam meets the first, even if a narrow passage has trapped each of them.

use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::graph::{Graph, Position, Trail};
use super::patterns::{NO_CELL, Patterns};
use crate::Limit;
use crate::cutoff::Cutoff;

/// What a move of the bound weighs in a rank, beside the squares of the distances.
const BOUND_WEIGHT: usize = 6;
/// The bytes for each node of a round: its step, its slots in the table, and its share of a layer.
pub(super) const NODE_BYTES: usize = 64;
/// The nodes that are made between two looks at the limits.
const CHUNK: usize = 4096;

/// A position, seen from one end, with what a beam needs to rank the nodes on the way from it.
pub(super) struct End {
    pub position: Position,
    pub patterns: Patterns,
    /// For each tile and cell, the cost of its being there.
    costs: Vec<u16>,
    /// For each tile and cell, a random number. A node's hash is the exclusive or of those of its tiles.
    hashes: Vec<u64>,
}

impl End {
    /// The start and the goal, with tables of distances.
    pub fn both(graph: &Graph, start: &Position) -> [Self; 2] {
        let cells = graph.len();

        let cost = |distance: usize| distance.pow(2).min(u16::MAX.into()) as u16;
        let costs: Vec<u16> = (0..cells).flat_map(|tile| graph.distances(tile)).map(cost).collect();
        let mut random = SplitMix64::seed_from_u64(0);
        let hashes: Vec<u64> = (0..cells * cells).map(|_| random.next_u64()).collect();
        // From the goal, a tile is named by the cell that it starts in.
        let renamed = start
            .homes
            .iter()
            .flat_map(|&tile| &hashes[tile * cells..][..cells])
            .copied()
            .collect();
        [(start.clone(), hashes), (start.inverse(), renamed)].map(|(position, hashes)| {
            let patterns = Patterns::of_distances(graph, &position);
            Self { position, patterns, costs: costs.clone(), hashes }
        })
    }
}

#[derive(Clone, Copy)]
struct Node {
    hash: u64,
    rank: u32,
    bound: u32,
    blank: u16,
    before: u16,
}

/// A move from a node of the last layer.
#[derive(Clone, Copy, Default)]
struct Candidate {
    rank: u32,
    parent: u32,
    /// The blank's new cell.
    cell: u8,
    goes_down: bool,
}

#[derive(Default)]
struct Layer {
    nodes: Vec<Node>,
    /// For each node, the tile in each cell.
    tiles: Vec<u8>,
    /// For each node, the index of each pattern.
    indices: Vec<u32>,
}

/// How a node was reached.
#[derive(Clone, Copy)]
struct Step {
    parent: u32,
    blank: u8,
    depth: u16,
}

/// How far a beam goes.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub width: usize,
    pub depth: usize,
}

/// Hears of expanded nodes, and says whether the search must end.
pub(super) type Poll<'a> = dyn FnMut(usize) -> Result<(), Limit> + 'a;

/// A beam from each end.
pub(super) struct Round<'a> {
    ends: &'a [End; 2],
    /// All nodes, by their number. The first two are the ends.
    steps: Vec<Step>,
    /// The numbers of the nodes of the beam that ran first.
    first_beam: std::ops::Range<usize>,
    /// The high half of a node's hash and its number, or 0. A later node replaces an earlier one.
    table: Vec<u64>,
    /// Only solutions shorter than this are sought.
    pub upper_bound: usize,
    pub solution: Option<Trail>,
    /// For each end, the way to the node with the best rank.
    pub nearest: [Trail; 2],
}

impl<'a> Round<'a> {
    pub fn new(ends: &'a [End; 2], nodes: usize, upper_bound: usize) -> Self {
        let step = |(number, end): (u32, &End)| Step {
            parent: number,
            blank: end.position.blank as u8,
            depth: 0,
        };
        let mut steps = Vec::with_capacity(nodes + 2);
        steps.extend((0..).zip(ends).map(step));
        let table = vec![0; nodes.next_power_of_two()];
        Self {
            ends,
            steps,
            first_beam: 0..0,
            table,
            upper_bound,
            solution: None,
            nearest: Default::default(),
        }
    }

    /// Runs the beam from the start (0) or from the goal (1).
    pub fn run(&mut self, side: usize, reach: Reach, poll: &mut Poll<'_>) -> Result<(), Limit> {
        let end = &self.ends[side];
        let (cells, patterns) = (end.position.homes.len(), end.patterns.indices.len());
        let weight = BOUND_WEIGHT as u32;
        let (mut layer, mut next, mut candidates) =
            (root(end, weight), Layer::default(), Vec::new());
        let (first, mut layer_start, mut nearest) = (self.steps.len(), side, (u32::MAX, side));
        for depth in 1..=reach.depth.min(u16::MAX.into()) {
            let slack = self.upper_bound.saturating_sub(depth);
            let count = list_candidates(end, &layer, slack, weight, &mut candidates);
            let mut cutoff =
                Cutoff::new(candidates[..count].iter().map(|it| it.rank as usize), reach.width);
            let mut kept = 0;
            for index in 0..count {
                candidates[kept] = candidates[index];
                kept += usize::from(cutoff.admits(candidates[index].rank as usize));
            }
            next.nodes.clear();
            next.tiles.clear();
            next.indices.clear();
            let next_start = self.steps.len();
            for chunk in candidates[..kept].chunks(CHUNK) {
                for candidate in chunk {
                    let (parent, cell) = (candidate.parent as usize, usize::from(candidate.cell));
                    let (node, tiles) =
                        (layer.nodes[parent], &layer.tiles[parent * cells..][..cells]);
                    let (blank, tile) = (usize::from(node.blank), usize::from(tiles[cell]));
                    let hash = node.hash
                        ^ end.hashes[tile * cells + cell]
                        ^ end.hashes[tile * cells + blank];
                    let step = Step {
                        parent: (layer_start + parent) as u32,
                        blank: candidate.cell,
                        depth: depth as u16,
                    };
                    let bound = if candidate.goes_down { node.bound - 1 } else { node.bound + 1 };
                    if bound == 0 {
                        self.meet(side, step, 1 - side);
                    }
                    if !self.enter(side, hash, step) {
                        continue;
                    }
                    nearest = nearest.min((candidate.rank, self.steps.len() - 1));
                    let at = next.nodes.len();
                    next.nodes.push(Node {
                        hash,
                        rank: candidate.rank,
                        bound,
                        blank: cell as u16,
                        before: node.blank,
                    });
                    next.tiles.extend_from_slice(tiles);
                    next.tiles[at * cells + blank] = tile as u8;
                    next.indices.extend_from_slice(&layer.indices[parent * patterns..][..patterns]);
                    let member = end.patterns.members[tile];
                    let index = &mut next.indices[at * patterns + usize::from(member.pattern)];
                    *index = member.moved(*index, cell, blank);
                }
                poll(chunk.len())?;
            }
            std::mem::swap(&mut layer, &mut next);
            layer_start = next_start;
            if layer.nodes.is_empty() {
                break;
            }
        }
        self.first_beam = first..self.steps.len();
        self.nearest[side] = self.trail(self.steps[nearest.1]);
        Ok(())
    }

    /// Numbers a node and enters it in the table, unless this beam has had it before.
    #[inline]
    fn enter(&mut self, side: usize, hash: u64, step: Step) -> bool {
        let slot = hash as usize & (self.table.len() - 1);
        let known = self.table[slot];
        if known >> 32 == hash >> 32 {
            let other = known as u32 as usize;
            if !self.first_beam.contains(&other) {
                return false;
            }
            self.meet(side, step, other);
        }
        self.table[slot] = hash >> 32 << 32 | self.steps.len() as u64;
        self.steps.push(step);
        true
    }

    /// Joins the ways to two nodes that seem the same, and keeps the result if it is a better solution.
    #[inline(never)]
    fn meet(&mut self, side: usize, step: Step, other: usize) {
        let other = self.steps[other];
        let length = usize::from(step.depth) + usize::from(other.depth);
        if length >= self.upper_bound || step.blank != other.blank {
            return;
        }
        let [forward, backward] =
            if side == 0 { [step, other] } else { [other, step] }.map(|it| self.trail(it));
        let trail: Trail = forward.into_iter().chain(backward.into_iter().rev().skip(1)).collect();
        let mut position = self.ends[0].position.clone();
        trail.iter().for_each(|&cell| position.enter(cell));
        if position.is_solved() {
            (self.solution, self.upper_bound) = (Some(trail), length);
        }
    }

    /// The way from a node's end to the node.
    fn trail(&self, last: Step) -> Trail {
        let steps =
            std::iter::successors(Some(last), |step| Some(self.steps[step.parent as usize]));
        let mut trail: Trail =
            steps.take(usize::from(last.depth) + 1).map(|step| step.blank.into()).collect();
        trail.reverse();
        trail
    }
}

fn root(end: &End, weight: u32) -> Layer {
    let (Position { homes, blank }, bound) = (&end.position, end.patterns.bound as u32);
    let mut node =
        Node { hash: 0, rank: weight * bound, bound, blank: *blank as u16, before: NO_CELL };
    for (cell, tile) in homes.iter().enumerate().filter(|(cell, _)| cell != blank) {
        node.hash ^= end.hashes[tile * homes.len() + cell];
        node.rank += u32::from(end.costs[tile * homes.len() + cell]);
    }
    let tiles = homes.iter().map(|&tile| tile as u8).collect();
    Layer { nodes: vec![node], tiles, indices: end.patterns.indices.clone() }
}

/// Writes the moves after which the bound is below `slack` to the start of `candidates`, and counts them.
fn list_candidates(
    end: &End,
    layer: &Layer,
    slack: usize,
    weight: u32,
    candidates: &mut Vec<Candidate>,
) -> usize {
    let (cells, patterns) = (end.position.homes.len(), &end.patterns);
    candidates.resize(candidates.len().max(4 * layer.nodes.len()), Candidate::default());
    let boards =
        layer.tiles.chunks_exact(cells).zip(layer.indices.chunks_exact(patterns.indices.len()));
    let mut count = 0;
    for ((parent, node), (tiles, indices)) in (0..).zip(&layer.nodes).zip(boards) {
        let blank = usize::from(node.blank);
        // A move that is not allowed is worked out too, and then overwritten. A branch would cost more.
        for (way, &link) in patterns.links[blank % 256].iter().enumerate() {
            let cell = usize::from(link).min(cells - 1);
            let (tile, costs) = (usize::from(tiles[cell]), &end.costs);
            let member = patterns.members[tile];
            let goes_down =
                patterns.goes_down(member, indices[usize::from(member.pattern)], way ^ 1);
            let change = 1u32.wrapping_sub(2 * u32::from(goes_down));
            let rank = (node.rank + u32::from(costs[tile * cells + blank]))
                .wrapping_sub(costs[tile * cells + cell].into())
                .wrapping_add(change.wrapping_mul(weight));
            candidates[count] = Candidate { rank, parent, cell: cell as u8, goes_down };
            let is_hopeful = (node.bound.wrapping_add(change) as usize) < slack;
            count += usize::from((link != NO_CELL) & (link != node.before) & is_hopeful);
        }
    }
    count
}
