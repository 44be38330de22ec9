//! The inner loops, which make the children of a batch of edges.
//!
//! Each [`Lookup`] is a few short loops over the batch, with no unpredictable branch. Each loop
//! prefetches what the next one reads. The last drops the children beyond the threshold, which then
//! need no further look-up. A child gets a node only once it has passed its first.

use super::node::{Edge, Head, Layout, Nodes, PatternState};
use super::transitions::{Lookup, MOST_PASSED, MovingTile, Transitions, tile_index};
use crate::platform::prefetch;
use crate::puzzle::Metric;
use crate::tables::{Automaton, NARROW_CELLS, RegionField, decode};

/// The most edges in a batch. More hide no more latency, and overflow the first-level cache.
pub(super) const CAPACITY: usize = 128;

/// The multi-tile prefetches that are issued back to back. The work on the next burst hides their wait.
/// Single-tile ones do better with a whole batch, which gives the directory time to arrive.
const BURST: usize = 16;

/// One child's look-up, from one loop to the next.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Probe<'a> {
    /// The word of the shapes' directory, and then that of the table, and the place in that word.
    word: &'a u64,
    tile: &'a MovingTile<'a>,
    /// The pattern after the move, but for its distance until the entry is read.
    pattern: PatternState,
    edge: Edge,
    /// The view's value. In the multi-tile metric it is the child's depth until the entry is read.
    value: u16,
    shift: u8,
}

pub(super) struct Batch<'a> {
    pub transitions: &'a Transitions<'a>,
    probes: [Probe<'a>; CAPACITY],
    /// The children so far within the threshold. Once they have nodes, their edges name those.
    alive: [Edge; CAPACITY],
    count: usize,
    /// Which probes the first look-up kept.
    kept: [u8; CAPACITY],
    /// The edges to the other children. Twice the room saves a check.
    cut: [Edge; 2 * CAPACITY],
    cut_count: usize,
    /// Room for the edges from the children.
    onward: [Edge; 4 * CAPACITY + 4],
}

const fn metric(is_multi: bool) -> Metric {
    if is_multi { Metric::Multi } else { Metric::Single }
}

// The loops are not inlined, so that each has all the registers.
impl<'a> Batch<'a> {
    pub fn new(transitions: &'a Transitions<'a>) -> Self {
        let (edge, pattern, tile) =
            (Edge::default(), PatternState::default(), &transitions.lookups[0].tiles[0]);
        let probes = [Probe { word: &0, tile, pattern, edge, value: 0, shift: 0 }; _];
        Self {
            transitions,
            probes,
            alive: [edge; _],
            count: 0,
            kept: [0; _],
            cut: [edge; _],
            cut_count: 0,
            onward: [edge; _],
        }
    }

    /// The children that may be within the threshold: the node of each, with the slide that made it.
    pub fn children(&self) -> &[Edge] {
        &self.alive[..self.count]
    }

    /// The edges to the children that are beyond it.
    pub fn cut(&self) -> &[Edge] {
        &self.cut[..self.cut_count]
    }

    /// Keeps the children for which `keep` holds, given their places.
    #[inline(always)]
    pub fn retain(&mut self, mut keep: impl FnMut(usize) -> bool) {
        let mut count = 0;
        for place in 0..self.count.min(CAPACITY) {
            self.alive[count % CAPACITY] = self.alive[place];
            count += usize::from(keep(place));
        }
        self.count = count;
    }

    /// Adds the children of at most [`CAPACITY`] edges to the nodes that those come from.
    pub fn expand(&mut self, nodes: &mut Nodes, edges: &[Edge], threshold: usize) {
        // The loops rely on this: each edge in them is one of these, or leads to a node that they made.
        assert!(nodes.can_reach(edges));
        (self.count, self.cut_count) = (edges.len(), 0);
        self.alive[..edges.len()].copy_from_slice(edges);
        match self.transitions.heuristic.family.metric {
            Metric::Single => self.look_up::<false>(nodes, threshold),
            Metric::Multi => self.look_up::<true>(nodes, threshold),
        }
    }

    /// The edges from the children, given the moves of each. `moves` also gets the automaton's entries.
    #[inline(always)]
    pub fn onward(&mut self, mut moves: impl FnMut(Edge, &[u32]) -> u32) -> &[Edge] {
        let (transitions, mut count) = (self.transitions, 0);
        for &child in &self.alive[..self.count] {
            let (edges, more) = transitions.edges(child, moves(child, transitions.states));
            self.onward[count % (4 * CAPACITY)..][..4].copy_from_slice(&edges);
            count += more;
        }
        &self.onward[..count]
    }

    fn look_up<const MULTI: bool>(&mut self, nodes: &mut Nodes, threshold: usize) {
        for (number, lookup) in self.transitions.lookups.iter().enumerate() {
            self.request::<MULTI>(lookup, nodes);
            let limit = if lookup.cuts { threshold as u32 } else { u16::MAX.into() };
            if number == 0 {
                self.read::<MULTI, true>(nodes, limit);
                self.make_nodes::<MULTI>(nodes);
            } else {
                self.read::<MULTI, false>(nodes, limit);
            }
        }
    }

    /// Prefetches each child's entry. The prefetches are issued back to back, so that their walks
    /// through the page tables overlap.
    fn request<const MULTI: bool>(&mut self, lookup: &'a Lookup<'a>, nodes: &mut Nodes) {
        let is_wide = self.transitions.heuristic.family.size.cells() > NARROW_CELLS;
        let slide = match (MULTI, is_wide, lookup.passed) {
            (false, false, 0) => slide::<false, false, 0>,
            (false, false, ..=3) => slide::<false, false, 3>,
            (false, true, 0) => slide::<false, true, 0>,
            (false, true, ..=4) => slide::<false, true, 4>,
            (true, false, ..=3) => slide::<true, false, 3>,
            (true, false, _) => slide::<true, false, MOST_PASSED>,
            _ => unreachable!("a reduced board is no wider than high"),
        };
        let (probes, edges) = (&mut self.probes[..self.count], &self.alive[..self.count]);
        if MULTI {
            for (probes, edges) in probes.chunks_mut(BURST).zip(edges.chunks(BURST)) {
                // SAFETY: `expand` has checked each edge, or `make_nodes` has made its node.
                unsafe { slide(lookup, nodes, edges, probes) };
                probes.iter().for_each(|probe| prefetch(probe.word));
            }
        } else {
            // SAFETY: as above.
            unsafe { slide(lookup, nodes, edges, probes) };
            locate(probes);
        }
    }

    /// Reads the entries, and keeps the children that may reach the goal within `limit` moves.
    #[inline(never)]
    fn read<const MULTI: bool, const FIRST: bool>(&mut self, nodes: &mut Nodes, limit: u32) {
        let (mut lines, mut kept) = (nodes.lines(), 0);
        let cut = &mut self.cut[self.cut_count % CAPACITY..][..CAPACITY];
        for (place, probe) in self.probes[..self.count].iter_mut().enumerate() {
            let (before, value) = (u32::from(probe.pattern.distance), u32::from(probe.value));
            let distance =
                decode(metric(MULTI), probe.word.wrapping_shr(probe.shift.into()) as u32, before);
            let (value, is_within) = if MULTI {
                // The push under way may be one of those needed. Each other one follows a turn.
                (distance, value + 2 * distance <= limit + 2)
            } else {
                let value = value + distance.wrapping_sub(before.wrapping_sub(1));
                (value, value <= limit)
            };
            if FIRST {
                (probe.pattern.distance, probe.value) = (distance as u16, value as u16);
                (self.kept[kept % CAPACITY], cut[(place - kept) % CAPACITY]) =
                    (place as u8, probe.edge);
            } else {
                // SAFETY: `make_nodes` made it.
                let node = unsafe { lines.node_unchecked(probe.edge.node()) };
                let pattern = node.get_mut::<PatternState>(probe.tile.pattern_at);
                *pattern = probe.pattern;
                pattern.distance = distance as u16;
                *node.get_mut(probe.tile.value_at) = value as u16;
                (self.alive[kept % CAPACITY], cut[(place - kept) % CAPACITY]) =
                    (probe.edge, node.head().from);
            }
            kept += usize::from(is_within);
        }
        self.cut_count += self.count - kept;
        self.count = kept;
    }

    /// Gives a node to each child that the first look-up kept.
    #[inline(never)]
    fn make_nodes<const MULTI: bool>(&mut self, nodes: &mut Nodes) {
        // A copy of a fixed size is a few instructions.
        match nodes.layout.lines {
            1 => self.make_nodes_of(metric(MULTI), nodes, 1),
            2 => self.make_nodes_of(metric(MULTI), nodes, 2),
            size => self.make_nodes_of(metric(MULTI), nodes, size),
        }
    }

    /// It leaves an index of the automaton in place of each state, and prefetches that entry.
    #[inline(always)]
    fn make_nodes_of(&mut self, metric: Metric, nodes: &mut Nodes, size: u32) {
        nodes.reserve(self.count);
        let (mut top, Transitions { states, blank_at, .. }) = (nodes.top, self.transitions);
        let (mut lines, states) = (nodes.lines(), states.as_ptr());
        for (child, &place) in self.alive.iter_mut().zip(&self.kept[..self.count]) {
            let &Probe { tile, pattern, edge, value, .. } =
                &self.probes[usize::from(place) % CAPACITY];
            // SAFETY: `expand` has checked the edge, and there is room for a node for each child.
            let node = unsafe { lines.copy(edge.node(), top, size) };
            let parent = node.head();
            let state = Automaton::index(parent.state, edge.step());
            prefetch(states.wrapping_add(state as usize));
            *node.head_mut() = Head { from: edge, state, depth: depth_after(metric, parent, edge) };
            *node.get_mut(blank_at[edge.slide()]) = tile.home;
            *node.get_mut(tile.pattern_at) = pattern;
            *node.get_mut(tile.value_at) = value;
            *child = edge.with_node(top);
            top += size;
        }
        nodes.top = top;
    }
}

/// Makes the move of each edge in one pattern.
///
/// # Safety
///
/// [`Nodes::can_reach`] is true of the edges.
#[inline(never)]
unsafe fn slide<'a, const MULTI: bool, const WIDE: bool, const PASSED: usize>(
    lookup: &'a Lookup<'a>,
    nodes: &mut Nodes,
    edges: &[Edge],
    probes: &mut [Probe<'a>],
) {
    let mut lines = nodes.lines();
    for (probe, &edge) in probes.iter_mut().zip(edges) {
        // SAFETY: the caller vouches for the edge.
        let (slide, node) = (edge.slide(), unsafe { lines.node_unchecked(edge.node()) });
        let index = tile_index(node.get(Layout::cell(edge.source())), edge);
        let tile = &lookup.tiles[index];
        // Changing it in place saves taking the word apart and putting it together again.
        probe.pattern = node.get(tile.pattern_at);
        let pattern = &mut probe.pattern;
        for &at in &lookup.passed_at[slide][..PASSED] {
            let change = lookup.rank_changes[32 * index + usize::from(node.get::<u8>(at))];
            pattern.rank = pattern.rank.wrapping_add_signed(change);
        }
        let (word, shift, value) = if MULTI {
            let (mask, [right, left]) = (lookup.cells[slide], lookup.shifts[slide]);
            let run = pattern.cells & mask;
            pattern.cells ^= run ^ (run >> right | run << left) & mask;
            let shape =
                lookup.first_of_row[slide] as usize + tile.ranks.of_known(WIDE, pattern.cells);
            let bit = tile.indexing.bit(Metric::Multi, shape, pattern.rank.into());
            // In a child's own node the last move is this one, so the depth is again the child's.
            (
                &tile.entries[bit / 64],
                bit as u8,
                depth_after(Metric::Multi, node.head(), edge) as u16,
            )
        } else {
            pattern.cells ^= lookup.cells[slide];
            let region = lookup.regions[slide];
            let word = region.word(WIDE, tile.ranks.of_known(WIDE, pattern.cells));
            (&tile.directory[word], region.shift, node.get(tile.value_at))
        };
        if !MULTI {
            prefetch(word);
        }
        (probe.word, probe.tile, probe.edge) = (word, tile, edge);
        (probe.value, probe.shift) = (value, shift);
    }
}

/// Finds each single-tile entry from its word of the directory, and prefetches it.
#[inline(never)]
fn locate(probes: &mut [Probe]) {
    for probe in probes {
        let shape = RegionField::shape(*probe.word, probe.shift);
        let bit = probe.tile.indexing.bit(Metric::Single, shape, probe.pattern.rank.into());
        (probe.word, probe.shift) = (&probe.tile.entries[bit / 64], bit as u8);
        prefetch(probe.word);
    }
}

/// In the multi-tile metric, going straight on is free.
#[inline(always)]
fn depth_after(metric: Metric, parent: Head, edge: Edge) -> u32 {
    let is_free =
        (metric == Metric::Multi) & (parent.depth > 0) & (parent.from.step() == edge.step());
    parent.depth + u32::from(!is_free)
}
