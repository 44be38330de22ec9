//! Short solutions for one blank: a beam search from each end.
//!
//! A beam goes breadth first and keeps the nodes of each layer that have the best [`Ranking`]. Both
//! beams enter their nodes in one table. It cuts duplicates, and shows where the second beam meets
//! the first, even if a narrow passage has trapped each of them.

use std::ops::Range;

use super::graph::Trail;
use super::patterns::NO_CELL;
use super::ranking::{BOUND_WEIGHT, Ranking};
use crate::Limit;
use crate::cutoff::Cutoff;
use crate::random::Random;
use crate::work::Poll;

/// The bytes for each node of the beams: its step, its slots in the table, and its share of a layer.
pub(super) const NODE_BYTES: usize = 64;
/// The nodes that are made between two looks at the limits.
const CHUNK: usize = 4096;

#[derive(Clone, Copy)]
struct Node {
    hash: u64,
    rank: u32,
    bound: u32,
    blank: u16,
    /// The blank's cell in the parent.
    before: u16,
}

#[derive(Default)]
struct Layer {
    nodes: Vec<Node>,
    /// For each node, the tile in each cell.
    tiles: Vec<u8>,
    /// For each node, the index of each pattern.
    indices: Vec<u32>,
    /// The number of the first node among all of both beams.
    first: usize,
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

/// How a node was reached.
#[derive(Clone, Copy)]
struct Step {
    parent: u32,
    blank: u8,
    depth: u16,
}

/// A beam from the start (side 0), and one from the goal (side 1).
pub(super) struct Beams<'a> {
    sides: &'a [Ranking; 2],
    /// For each side, tile and cell, a random number. A node's hash is the exclusive or of its tiles'.
    hashes: [Vec<u64>; 2],
    /// All nodes, by their number. The first two are the start and the goal.
    steps: Vec<Step>,
    /// The numbers of the nodes of the first beam, once it has ended.
    first_beam: Range<usize>,
    /// The high half of a node's hash and its number, or 0. A later node replaces an earlier one.
    table: Vec<u64>,
    width: usize,
    depth: usize,
    /// Only solutions shorter than this are sought.
    upper_bound: usize,
    pub solution: Option<Trail>,
    /// For each side, the way to the node with the best rank.
    pub nearest: [Trail; 2],
}

impl<'a> Beams<'a> {
    /// Beams with about so many nodes in all, each of which goes at most `depth` deep.
    pub fn new(sides: &'a [Ranking; 2], nodes: usize, depth: usize, upper_bound: usize) -> Self {
        let (homes, depth) = (&sides[0].position.homes, depth.clamp(1, u16::MAX.into()));
        let (cells, width, mut random) = (homes.len(), (nodes / 2 / depth).max(4), Random::new(0));
        let hashes: Vec<u64> = (0..cells * cells).map(|_| random.word()).collect();
        // From the goal, a tile is named by the cell that it starts in.
        let renamed =
            homes.iter().flat_map(|&tile| &hashes[tile * cells..][..cells]).copied().collect();
        let mut steps = Vec::with_capacity(2 * width * depth + 2);
        steps.extend((0..).zip(sides).map(|(parent, side)| Step {
            parent,
            blank: side.position.blank as u8,
            depth: 0,
        }));
        Self {
            sides,
            hashes: [hashes, renamed],
            table: vec![0; steps.capacity().next_power_of_two()],
            steps,
            first_beam: 0..0,
            width,
            depth,
            upper_bound,
            solution: None,
            nearest: Default::default(),
        }
    }

    /// Runs both beams. A solution that they have found stays, whatever ends them.
    pub fn run(&mut self, poll: &mut Poll<'_>) -> Result<(), Limit> {
        for side in 0..2 {
            let (first, mut nearest) = (self.steps.len(), (u32::MAX, side));
            let (mut layer, mut next, mut candidates) =
                (self.root(side), Layer::default(), Vec::new());
            for depth in 1..=self.depth {
                let count = list_moves(
                    &self.sides[side],
                    &layer,
                    self.upper_bound.saturating_sub(depth),
                    &mut candidates,
                );
                let count = keep_best(&mut candidates[..count], self.width);
                next.reset(self.steps.len());
                for chunk in candidates[..count].chunks(CHUNK) {
                    chunk.iter().for_each(|&candidate| {
                        self.make(side, depth, candidate, &layer, &mut next)
                    });
                    poll(chunk.len())?;
                }
                std::mem::swap(&mut layer, &mut next);
                let Some(best) = layer.nodes.iter().map(|node| node.rank).zip(layer.first..).min()
                else {
                    break;
                };
                nearest = nearest.min(best);
            }
            self.first_beam = first..self.steps.len();
            self.nearest[side] = self.trail(self.steps[nearest.1]);
        }
        Ok(())
    }

    fn root(&self, side: usize) -> Layer {
        let ranking @ Ranking { position, patterns, .. } = &self.sides[side];
        let tiles = position.homes.iter().enumerate().filter(|&(cell, _)| cell != position.blank);
        let hash = tiles.fold(0, |hash, (cell, tile)| {
            hash ^ self.hashes[side][tile * position.homes.len() + cell]
        });
        let (bound, blank) = (patterns.bound as u32, position.blank as u16);
        Layer {
            nodes: vec![Node { hash, rank: ranking.first_rank(), bound, blank, before: NO_CELL }],
            tiles: position.homes.iter().map(|&tile| tile as u8).collect(),
            indices: patterns.indices.clone(),
            first: side,
        }
    }

    /// Adds the node after a move to the `next` layer, unless this beam has had it before.
    #[inline]
    fn make(
        &mut self,
        side: usize,
        depth: usize,
        candidate: Candidate,
        layer: &Layer,
        next: &mut Layer,
    ) {
        let Ranking { position, patterns, .. } = &self.sides[side];
        let (cells, count, parent) =
            (position.homes.len(), patterns.indices.len(), candidate.parent as usize);
        let (node, tiles) = (layer.nodes[parent], &layer.tiles[parent * cells..][..cells]);
        let (from, to) = (usize::from(candidate.cell), usize::from(node.blank));
        let tile = usize::from(tiles[from]);
        let hash = node.hash
            ^ self.hashes[side][tile * cells + from]
            ^ self.hashes[side][tile * cells + to];
        let step = Step {
            parent: (layer.first + parent) as u32,
            blank: candidate.cell,
            depth: depth as u16,
        };
        let bound = if candidate.goes_down { node.bound - 1 } else { node.bound + 1 };
        if bound == 0 {
            self.meet(side, step, 1 - side);
        }
        let slot = hash as usize & (self.table.len() - 1);
        if self.table[slot] >> 32 == hash >> 32 {
            let known = self.table[slot] as u32 as usize;
            if !self.first_beam.contains(&known) {
                return;
            }
            self.meet(side, step, known);
        }
        self.table[slot] = hash >> 32 << 32 | self.steps.len() as u64;
        self.steps.push(step);

        let (at, member) = (next.nodes.len(), patterns.members[tile]);
        next.nodes.push(Node {
            hash,
            rank: candidate.rank,
            bound,
            blank: from as u16,
            before: node.blank,
        });
        next.tiles.extend_from_slice(tiles);
        (next.tiles[at * cells + from], next.tiles[at * cells + to]) = (tiles[to], tiles[from]);
        next.indices.extend_from_slice(&layer.indices[parent * count..][..count]);
        let (pattern, index) = (usize::from(member.pattern), &layer.indices[parent * count..]);
        next.indices[at * count + pattern] = member.moved(index[pattern], from, to);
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
        if self.sides[0].position.after(&trail).is_solved() {
            (self.solution, self.upper_bound) = (Some(trail), length);
        }
    }

    /// The way to a node from the end where its beam began.
    fn trail(&self, last: Step) -> Trail {
        let steps =
            std::iter::successors(Some(last), |step| Some(self.steps[step.parent as usize]));
        let mut trail: Trail =
            steps.take(usize::from(last.depth) + 1).map(|step| step.blank.into()).collect();
        trail.reverse();
        trail
    }
}

impl Layer {
    fn reset(&mut self, first: usize) {
        self.nodes.clear();
        self.tiles.clear();
        self.indices.clear();
        self.first = first;
    }
}

/// Writes the moves after which the bound is below `slack` to the start of `candidates`, and counts them.
fn list_moves(
    ranking: &Ranking,
    layer: &Layer,
    slack: usize,
    candidates: &mut Vec<Candidate>,
) -> usize {
    let (cells, patterns) = (ranking.position.homes.len(), &ranking.patterns);
    candidates.resize(candidates.len().max(4 * layer.nodes.len()), Candidate::default());
    let boards =
        layer.tiles.chunks_exact(cells).zip(layer.indices.chunks_exact(patterns.indices.len()));
    let mut count = 0;
    for ((parent, node), (tiles, indices)) in (0..).zip(&layer.nodes).zip(boards) {
        let blank = usize::from(node.blank);
        for (way, &cell) in patterns.links[blank % 256].iter().enumerate() {
            if cell == NO_CELL || cell == node.before {
                continue;
            }
            let member = patterns.members[usize::from(tiles[usize::from(cell)])];
            let goes_down =
                patterns.goes_down(member, indices[usize::from(member.pattern)], way ^ 1);
            let change = 1u32.wrapping_sub(2 * u32::from(goes_down));
            let rank = node.rank.wrapping_add(change.wrapping_mul(BOUND_WEIGHT));
            let rank = rank.wrapping_add(ranking.change(tiles, cell.into(), blank));
            candidates[count] = Candidate { rank, parent, cell: cell as u8, goes_down };
            count += usize::from((node.bound.wrapping_add(change) as usize) < slack);
        }
    }
    count
}

/// Moves up to `width` of the best candidates to the front, and counts them.
///
/// They are ranked mostly against others with the blank in the same cell. So the beam keeps nodes all
/// over the board, and can cross a part that is already sorted.
fn keep_best(candidates: &mut [Candidate], width: usize) -> usize {
    if candidates.len() <= width {
        return candidates.len();
    }
    let mut bases = [u32::MAX; 256];
    for candidate in &*candidates {
        let base = &mut bases[usize::from(candidate.cell)];
        *base = candidate.rank.min(*base);
    }
    let best = bases.into_iter().min().unwrap_or(0);
    bases.iter_mut().for_each(|base| *base -= (*base - best) / 4);
    let lag =
        |candidate: &Candidate| (candidate.rank - bases[usize::from(candidate.cell)]) as usize / 4;
    let (mut cutoff, mut kept) = (Cutoff::new(candidates.iter().map(lag), width), 0);
    for index in 0..candidates.len() {
        candidates[kept] = candidates[index];
        kept += usize::from(cutoff.admits(lag(&candidates[index])));
    }
    kept
}
