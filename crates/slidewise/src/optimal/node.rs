//! The nodes of a table-guided search, as they lie in memory.
//!
//! A node is a whole number of cache lines: one on 4x4, and two on 5x5. Its [`Layout`] is
//!
//! ```text
//! head        see `Head`
//! board       a byte for each cell: the home of its tile, or in the blank's cell that of the last one
//! values      a u16 for each view: its value, plus the node's depth in the single-tile metric
//! patterns    a `PatternState` for each pattern of each view
//! ```

use bytemuck::{Pod, Zeroable, must_cast_mut, must_cast_ref, must_cast_slice, must_cast_slice_mut};

use crate::puzzle::{Metric, Move, Position};
use crate::tables::{PatternHeuristic, order, without_blank};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Head {
    /// The move that made it. The root's comes from [`NO_NODE`], and only tells the blank's cell.
    pub from: Edge,
    /// The automaton's state. A new node has its index there, until [`Node::resolve_state`].
    pub state: u32,
    /// The length of its path, in the search's metric.
    pub depth: u32,
}

const NO_NODE: u32 = u32::MAX >> 8;

/// Where one pattern's tiles are.
#[derive(Clone, Copy, Default, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(8))]
pub(super) struct PatternState {
    /// A bit for each cell; in the multi-tile metric, [`without_blank`].
    pub cells: u32,
    /// The rank of their order.
    pub rank: u16,
    pub distance: u16,
}

/// A move from a node: `node << 8 | source << 2 | move`. The *source* is the cell of the tile that
/// slides, where the blank is afterwards.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Edge(pub u32);

impl Edge {
    /// The number of [slides](Self::slide), of which half are in use.
    pub const SLIDES: usize = 256;

    pub fn new(node: u32, source: usize, step: Move) -> Self {
        Self(node << 8 | (source as u32) << 2 | step as u32)
    }

    #[inline(always)]
    pub fn node(self) -> u32 {
        self.0 >> 8
    }

    /// The source and the move together.
    #[inline(always)]
    pub fn slide(self) -> usize {
        self.0 as usize % Self::SLIDES
    }

    #[inline(always)]
    pub fn source(self) -> usize {
        self.slide() >> 2
    }

    #[inline(always)]
    pub fn step(self) -> Move {
        match self.0 & 3 {
            0 => Move::Up,
            1 => Move::Down,
            2 => Move::Left,
            _ => Move::Right,
        }
    }

    /// The same slide, with another node.
    #[inline(always)]
    pub fn with_node(self, node: u32) -> Self {
        Self(node << 8 | self.slide() as u32)
    }
}

/// Where the parts of a node are, each as an index among things of its own size.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    views: usize,
    values: usize,
    patterns: usize,
    pub lines: u32,
}

impl Layout {
    pub fn new(heuristic: &PatternHeuristic) -> Self {
        let views = heuristic.views.len();
        let values = (size_of::<Head>() + heuristic.family.size.cells()).div_ceil(2);
        let patterns = (values + views).div_ceil(4);
        let words = patterns + heuristic.views.iter().map(|view| view.tables.len()).sum::<usize>();
        assert!(words <= 256, "each index fits a byte");
        Self { views, values, patterns, lines: words.div_ceil(8) as u32 }
    }

    #[inline(always)]
    pub fn cell(cell: usize) -> u8 {
        (size_of::<Head>() + cell) as u8
    }

    #[inline(always)]
    pub fn value(self, view: usize) -> u8 {
        (self.values + view) as u8
    }

    /// Patterns are numbered on from one view to the next.
    #[inline(always)]
    pub fn pattern(self, number: usize) -> u8 {
        (self.patterns + number) as u8
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u64; 8]);

/// The lines that an index of one byte can reach.
const REACH: usize = 32;

/// A node and the lines after it, so that no index of one byte needs checking.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Node([Line; REACH]);

impl Node {
    #[inline(always)]
    pub fn get<T: Pod>(&self, index: u8) -> T {
        must_cast_slice(&self.0)[usize::from(index)]
    }

    #[inline(always)]
    pub fn get_mut<T: Pod>(&mut self, index: u8) -> &mut T {
        &mut must_cast_slice_mut(&mut self.0)[usize::from(index)]
    }

    #[inline(always)]
    pub fn head(&self) -> Head {
        let words: &[u32] = must_cast_slice(&self.0);
        *must_cast_ref(words.first_chunk::<3>().expect("a node has a head"))
    }

    #[inline(always)]
    pub fn head_mut(&mut self) -> &mut Head {
        let words: &mut [u32] = must_cast_slice_mut(&mut self.0);
        must_cast_mut(words.first_chunk_mut::<3>().expect("a node has a head"))
    }

    /// Finds the state of a new node among the automaton's entries, and returns it.
    #[inline(always)]
    pub fn resolve_state(&mut self, states: &[u32]) -> u32 {
        let head = self.head_mut();
        head.state = states[head.state as usize];
        head.state
    }

    /// Its board of so many cells, a byte for each, and then zeros.
    #[inline(always)]
    pub fn board(&self, cells: usize) -> [u64; 4] {
        let (bytes, mut board): (&[u8], _) = (must_cast_slice(&self.0), [0_u8; 32]);
        board[..cells].copy_from_slice(&bytes[size_of::<Head>()..][..cells]);
        bytemuck::must_cast(board)
    }

    /// What it holds for each view.
    #[inline(always)]
    pub fn values(&self, layout: Layout) -> impl Iterator<Item = usize> {
        (0..layout.views).map(move |view| self.get::<u16>(layout.value(view)).into())
    }
}

/// Nodes, each known by the number of its first line. A parent lies below its children, and the
/// root is node 0.
pub(super) struct Nodes {
    lines: Vec<Line>,
    /// The lines in use. At least [`REACH`] more follow them.
    pub top: u32,
    pub layout: Layout,
}

/// The lines of some [`Nodes`], borrowed so that a loop keeps their address in a register.
pub(super) struct Lines<'a>(&'a mut [Line]);

impl Lines<'_> {
    #[inline(always)]
    pub fn node(&mut self, node: u32) -> &mut Node {
        let lines = &mut self.0[node as usize..node as usize + REACH];
        must_cast_mut::<[Line; REACH], _>(lines.try_into().expect("as many lines"))
    }

    /// The same with no check, which makes the search 4% faster.
    ///
    /// # Safety
    ///
    /// [`Nodes::can_reach`] has been true of `node`, or [`Nodes::reserve`] has made room for it.
    #[inline(always)]
    pub unsafe fn node_unchecked(&mut self, node: u32) -> &mut Node {
        debug_assert!(node as usize + REACH <= self.0.len());
        // SAFETY: both leave `REACH` lines from the node on, and lines are never taken away. A node
        // is as many lines, with their alignment.
        unsafe { &mut *self.0.as_mut_ptr().add(node as usize).cast() }
    }

    /// Copies a node of so many lines, and returns the copy.
    ///
    /// # Safety
    ///
    /// As for [`node_unchecked`](Self::node_unchecked), of both nodes.
    #[inline(always)]
    pub unsafe fn copy(&mut self, from: u32, to: u32, lines: u32) -> &mut Node {
        // SAFETY: the caller vouches for both.
        unsafe {
            for line in 0..lines as usize {
                self.node_unchecked(to).0[line] = self.node_unchecked(from).0[line];
            }
            self.node_unchecked(to)
        }
    }
}

impl Nodes {
    pub fn new(layout: Layout) -> Self {
        Self { lines: Vec::new(), top: 0, layout }
    }

    #[inline(always)]
    pub fn node(&self, node: u32) -> &Node {
        let lines = &self.lines[node as usize..node as usize + REACH];
        must_cast_ref::<[Line; REACH], _>(lines.try_into().expect("as many lines"))
    }

    #[inline(always)]
    pub fn lines(&mut self) -> Lines<'_> {
        Lines(&mut self.lines)
    }

    /// Whether there are lines for the nodes of all these edges.
    #[inline(always)]
    pub fn can_reach(&self, edges: &[Edge]) -> bool {
        let last = edges.iter().fold(0, |last, edge| last.max(edge.node() as i32));
        last as usize + REACH <= self.lines.len()
    }

    /// Makes room for `count` more nodes.
    #[inline(always)]
    pub fn reserve(&mut self, count: usize) {
        let needed = self.top as usize + count * self.layout.lines as usize + REACH;
        if needed > self.lines.len() {
            assert!(needed < NO_NODE as usize, "an edge can name every node");
            self.lines.resize(needed, Line::zeroed());
        }
    }

    /// Adds a copy of a node that has the same layout, and returns its number.
    pub fn push(&mut self, node: &Node) -> u32 {
        self.reserve(1);
        let (number, lines) = (self.top, self.layout.lines as usize);
        self.lines[number as usize..][..lines].copy_from_slice(&node.0[..lines]);
        self.top += self.layout.lines;
        number
    }

    /// Replaces all nodes with the root of a search.
    pub fn start(&mut self, heuristic: &PatternHeuristic, position: &Position) {
        let (layout, mut root, mut number) = (self.layout, Node::zeroed(), 0);
        let from = Edge::new(NO_NODE, position.blank, Move::Up);
        *root.head_mut() =
            Head { from, state: heuristic.automaton.start(position.blank), depth: 0 };
        for (cell, &home) in position.homes.iter().enumerate() {
            *root.get_mut(Layout::cell(cell)) = home as u8;
        }
        for (index, view) in heuristic.views.iter().enumerate() {
            let (homes, blank) = view.sees(position);
            let homes = &homes[..position.size.cells()];
            for table in &view.tables {
                let at = table.pattern.placement(homes);
                let cells = match heuristic.family.metric {
                    Metric::Single => at.cells,
                    Metric::Multi => without_blank(at.cells, blank),
                };
                let (rank, distance) =
                    (order::rank(at.order) as u16, table.distance(homes, blank) as u16);
                *root.get_mut(layout.pattern(number)) = PatternState { cells, rank, distance };
                *root.get_mut::<u16>(layout.value(index)) += distance;
                number += 1;
            }
        }
        self.top = 0;
        self.push(&root);
    }

    /// The moves from the root to a node.
    pub fn path(&self, mut node: u32) -> Vec<Move> {
        let mut moves = Vec::with_capacity(self.node(node).head().depth as usize);
        while node != 0 {
            let from = self.node(node).head().from;
            moves.push(from.step());
            node = from.node();
        }
        moves.reverse();
        moves
    }

    /// Frees the nodes from `first` on that none of `edges` descends from, and moves the others down.
    pub fn compact(&mut self, first: u32, edges: &mut [Edge]) {
        let (count, size) = ((self.top - first) as usize, self.layout.lines);
        let place = |edge: Edge| edge.node().wrapping_sub(first) as usize;
        let mut is_kept = vec![false; count];
        for mut edge in edges.iter().copied() {
            while let Some(mark @ false) = is_kept.get_mut(place(edge)) {
                *mark = true;
                edge = self.node(edge.node()).head().from;
            }
        }
        let mut moved = vec![0; count];
        let renamed =
            |moved: &[u32], edge| moved.get(place(edge)).map_or(edge, |&node| edge.with_node(node));
        let mut top = first;
        for place in memchr::memchr_iter(true.into(), must_cast_slice(&is_kept)) {
            let (old, mut lines) = (first as usize + place, self.lines());
            for line in 0..size as usize {
                lines.0[top as usize + line] = lines.0[old + line];
            }
            let from = &mut lines.node(top).head_mut().from;
            *from = renamed(&moved, *from);
            moved[place] = top;
            top += size;
        }
        self.top = top;
        edges.iter_mut().for_each(|edge| *edge = renamed(&moved, *edge));
    }
}

impl Clone for Nodes {
    fn clone(&self) -> Self {
        Self { lines: self.lines[..self.top as usize + REACH].to_vec(), ..*self }
    }
}
