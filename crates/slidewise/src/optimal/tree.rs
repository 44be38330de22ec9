//! One thread's share of one iteration: a depth-first search that takes a batch of edges at a time.
//!
//! A young tree keeps all its nodes, and lists the edges that the threshold cuts. The next iteration
//! starts from that *frontier*, nearest the goal first. As in A*, nothing is expanded twice, and the
//! last iteration ends early. Once the tree is large the frontier is frozen, and each further iteration
//! searches below it (Bu and Korf 2019). Every path that the automaton allows either ends at a node
//! that has been tested, or crosses the frontier, so no solution is lost.

use rustc_hash::FxHashMap;

use super::expand::{Batch, CAPACITY};
use super::filter::Filter;
use super::frontier::Frontier;
use super::node::{Edge, Nodes};
use super::refuter::{HIGHEST_THRESHOLD, Refuter};
use super::transitions::Transitions;
use crate::proof::{Branch, Counts};
use crate::puzzle::{Metric, Move, Position};
use crate::tables::{Family, NARROW_CELLS, PatternHeuristic};

/// The cache lines of nodes at which the frontier is frozen. A larger one saves nodes, but the short
/// single-tile searches of narrow boards gain more from staying in the second-level cache.
pub(super) fn frontier_lines(family: Family) -> u32 {
    let is_short = family.metric == Metric::Single && family.size.cells() <= NARROW_CELLS;
    if is_short { 1 << 12 } else { 1 << 14 }
}

/// The lines of new nodes after which those that are no longer needed are freed. They should fit the
/// second-level cache.
const GARBAGE_LINES: u32 = 1 << 12;
/// Wide batches are faster for each node, but waste nodes beside the path to a solution. That counts
/// in a search of fewer nodes than this. Its batches are half as wide, and narrow once the next edge
/// has at most this share of the threshold left, as few edges have but those of a solution.
const SMALL_SEARCH: usize = 1 << 15;
const NEAR_GOAL_PERCENT: usize = 42;
const NARROW: usize = 16;
/// Beside a [`Refuter`], each edge stands for hundreds of nodes, so that a few are worth sharing.
const FEWEST_SPLIT_WITH_REFUTER: usize = 16;

pub(super) struct Tree {
    nodes: Nodes,
    /// The edges still to try, the next one last.
    stack: Vec<Edge>,
    /// The iteration's threshold, and the one in force. A young tree catches up from the root's bound.
    target: usize,
    threshold: usize,
    /// While the tree is young, the edges cut so far. Later, the frozen frontier, or else nothing.
    frontier: Frontier,
    /// The lines up to which the tree is young, or 0 once it is not.
    young_lines: u32,
    /// Nodes below `floor` are kept for good. From there on they lie in the order of their edges on the
    /// stack, and those below `tidy` are known to be needed.
    floor: u32,
    tidy: u32,
    /// The nodes that it has made since it was given its root.
    expanded: usize,
    /// Whether a [`Refuter`] has met the goal below its edges, so that it must find the way itself.
    holds_goal: bool,
}

impl Tree {
    pub fn new(transitions: &Transitions) -> Self {
        let (nodes, stack, frontier) =
            (Nodes::new(transitions.layout), Vec::new(), Frontier::default());
        Self {
            nodes,
            stack,
            target: 0,
            threshold: 0,
            frontier,
            young_lines: 0,
            floor: 0,
            tidy: 0,
            expanded: 0,
            holds_goal: false,
        }
    }

    /// Makes `position` the root, and returns its bound.
    pub fn set_root(&mut self, heuristic: &PatternHeuristic, position: &Position) -> usize {
        self.nodes.start(heuristic, position);
        self.frontier.clear();
        (self.expanded, self.holds_goal) = (0, false);
        self.root_bound(heuristic)
    }

    fn root_bound(&self, heuristic: &PatternHeuristic) -> usize {
        heuristic.combine(self.nodes.node(0).values(self.nodes.layout))
    }

    /// Begins the iteration at `target`: from the frontier of the one before if there is one, or else
    /// from the root, as a tree that is young up to so many lines.
    pub fn begin(&mut self, transitions: &Transitions, target: usize, young_lines: u32) {
        (self.target, self.threshold) = (target, target);
        if self.frontier.is_empty() {
            self.clear(target, young_lines);
            self.push_moves(transitions, 0, 15);
            if self.is_young() {
                self.threshold = self.root_bound(transitions.heuristic);
            }
        } else {
            self.reopen(transitions.heuristic.family.metric);
        }
    }

    /// Goes on with the iteration at `target` from open branches. They may come from a search with
    /// another automaton, so this one may cut some.
    pub fn resume(&mut self, batch: &mut Batch, target: usize, open: &[Branch]) {
        let (family, mut known) = (batch.transitions.heuristic.family, FxHashMap::default());
        self.clear(target, 0);
        for branch in open.iter().filter(|branch| family.metric.length(&branch.moves) <= target) {
            let end = branch.moves.iter().try_fold(0, |node, &step| {
                let head = self.nodes.node(node).head();
                let source = family.size.source(head.from.source(), step)?;
                let edge =
                    (head.state >> step as u32 & 1 == 1).then(|| Edge::new(node, source, step))?;
                Some(*known.entry(edge).or_insert_with(|| {
                    batch.expand(&mut self.nodes, &[edge], u16::MAX.into());
                    let child = batch.children()[0].node();
                    self.nodes.lines().node(child).resolve_state(batch.transitions.states);
                    child
                }))
            });
            end.inspect(|&node| self.push_moves(batch.transitions, node, branch.onward));
        }
        self.keep_nodes();
    }

    /// Leaves only the root.
    fn clear(&mut self, target: usize, young_lines: u32) {
        (self.target, self.threshold, self.young_lines) = (target, target, young_lines);
        self.nodes.top = self.nodes.layout.lines;
        self.stack.clear();
        self.keep_nodes();
    }

    fn keep_nodes(&mut self) {
        (self.floor, self.tidy) = (self.nodes.top, self.nodes.top);
    }

    fn push_moves(&mut self, transitions: &Transitions, node: u32, moves: u8) {
        let head = self.nodes.node(node).head();
        let (edges, count) =
            transitions.edges(head.from.with_node(node), head.state & u32::from(moves));
        self.stack.extend(&edges[..count]);
    }

    fn is_young(&self) -> bool {
        self.young_lines > 0
    }

    /// Whether the next iteration can start from its frontier.
    pub fn has_frontier(&self) -> bool {
        !self.frontier.is_empty()
    }

    /// Whether it has not reached its iteration's threshold, so that all of that iteration is open.
    pub fn is_catching_up(&self) -> bool {
        self.threshold < self.target
    }

    /// The number of edges still to try.
    pub fn open(&self) -> usize {
        self.stack.len()
    }

    /// Those edges, as branches.
    pub fn branches(&self) -> impl Iterator<Item = Branch> {
        self.stack.chunk_by(|a, b| a.node() == b.node()).map(|edges| Branch {
            moves: self.nodes.path(edges[0].node()),
            onward: edges.iter().fold(0, |onward, edge| onward | 1 << edge.step() as u8),
        })
    }

    /// Its nodes, and those edges.
    pub fn into_open(self) -> (Nodes, Vec<Edge>) {
        (self.nodes, self.stack)
    }

    /// Expands one batch. Returns its work, and a solution if one of the new nodes is the goal.
    pub fn expand(
        &mut self,
        batch: &mut Batch,
        filter: Option<&Filter>,
        refuter: Option<&mut Refuter>,
    ) -> (Counts, Option<Vec<Move>>) {
        let metric = batch.transitions.heuristic.family.metric;
        let width = self.width();
        let rest = self.stack.len().saturating_sub(width);
        if !self.is_young() {
            self.free_nodes(rest);
        }
        batch.expand(&mut self.nodes, &self.stack[rest..], self.threshold);
        let generated = (self.stack.len() - rest) as u64;
        self.stack.truncate(rest);
        if self.is_young() {
            self.frontier.add(batch.cut(), self.threshold);
        }
        filter.inspect(|filter| filter.sift(batch, &self.nodes, self.threshold));
        let mut counts = Counts { nodes: batch.children().len() as u64, generated };
        if let Some(refuter) = refuter.filter(|_| cfg!(feature = "native")) {
            counts += self.hand_over(batch, refuter);
        }
        let goal = match metric {
            Metric::Single => {
                self.push_single(batch).filter(|_| filter.is_none_or(|filter| !filter.fills))
            }
            Metric::Multi => self.push_multi(batch),
        };
        if self.is_young() && goal.is_none() {
            self.grow(metric);
        }
        self.expanded = self.expanded.saturating_add(counts.nodes as usize);
        (counts, goal.map(|node| self.nodes.path(node)))
    }

    /// Has the subtrees of the children with little slack refuted, and drops those children. Returns
    /// the work below them.
    fn hand_over(&mut self, batch: &mut Batch, refuter: &mut Refuter) -> Counts {
        if self.is_young() || self.holds_goal || self.threshold + refuter.margin > HIGHEST_THRESHOLD
        {
            return Counts::default();
        }
        let (heuristic, nodes) = (batch.transitions.heuristic, &self.nodes);
        let mut is_taken = [false; CAPACITY];
        for (is_taken, child) in is_taken.iter_mut().zip(batch.children()) {
            let length = heuristic.combine(nodes.node(child.node()).values(nodes.layout));
            *is_taken = length + refuter.slack >= self.threshold;
        }
        let roots = batch.children().iter().zip(is_taken).filter_map(|(&it, is)| is.then_some(it));
        let counts = refuter.refute(nodes, roots, self.threshold);
        self.holds_goal = counts.is_none();
        if self.holds_goal && refuter.margin > 0 {
            // The way may need all of a scout's margin, which only its own subtree can afford.
            let root = batch.children().iter().zip(is_taken).position(|(&root, is_taken)| {
                is_taken && refuter.refute(nodes, [root].into_iter(), self.threshold).is_none()
            });
            batch.retain(|place| Some(place) == root);
            self.stack.clear();
            self.threshold += refuter.margin;
        } else {
            batch.retain(|place| self.holds_goal || !is_taken[place]);
        }
        counts.unwrap_or_default()
    }

    /// The number of edges for the next batch.
    fn width(&self) -> usize {
        let Some(next) = self.stack.last().filter(|_| self.expanded < SMALL_SEARCH) else {
            return CAPACITY;
        };
        let left =
            self.threshold.saturating_sub(self.nodes.node(next.node()).head().depth as usize);
        if 100 * left <= NEAR_GOAL_PERCENT * self.threshold { NARROW } else { CAPACITY / 2 }
    }

    /// Pushes the children's edges, and returns a child that is the goal.
    #[inline(never)]
    fn push_single(&mut self, batch: &mut Batch) -> Option<u32> {
        let (value_at, mut lines, mut goal) =
            (self.nodes.layout.value(0), self.nodes.lines(), None);
        self.stack.extend_from_slice(batch.onward(|child, states| {
            let node = lines.node(child.node());
            if u32::from(node.get::<u16>(value_at)) == node.head().depth {
                goal = Some(child.node());
            }
            node.resolve_state(states)
        }));
        goal
    }

    /// The same in the multi-tile metric, where the threshold may allow only some of a child's moves.
    ///
    /// The search slides one tile at a time. Turning starts a new push, after which the axes take turns.
    /// Going straight on is free, and may do the work of one of the pushes needed along that axis, which
    /// the batch has already allowed for.
    #[inline(never)]
    fn push_multi(&mut self, batch: &mut Batch) -> Option<u32> {
        let (heuristic, layout, threshold) =
            (batch.transitions.heuristic, self.nodes.layout, self.threshold);
        let (mut lines, mut goal) = (self.nodes.lines(), None);
        let mut forbidden = smallvec::SmallVec::<[u8; CAPACITY]>::new();
        self.stack.extend_from_slice(batch.onward(|child, states| {
            let node = lines.node(child.node());
            let (needed, depth) =
                (heuristic.highest(node.values(layout)), node.head().depth as usize);
            let axis = usize::from(!child.step().is_vertical());
            let (along, across) = (2 * needed[axis], 2 * needed[1 - axis]);
            let may_go_on = depth + across.max(1) <= threshold + 1;
            let may_turn = may_go_on & (depth + along.max(1) <= threshold);
            let allowed = (15 * u32::from(may_turn)) | u32::from(may_go_on) << child.step() as u32;
            if along + across == 0 && may_go_on {
                goal = Some(child.node());
            }
            let moves = node.resolve_state(states);
            forbidden.push((moves & !allowed) as u8);
            moves & allowed
        }));
        if self.is_young() {
            let mut forbidden = forbidden.into_iter();
            let cut = batch.onward(|_, _| forbidden.next().unwrap_or(0).into());
            self.frontier.add(cut, threshold);
        }
        goal
    }

    /// Freezes the frontier of a young tree that has grown too large, and catches up with the target.
    fn grow(&mut self, metric: Metric) {
        if self.nodes.top >= self.young_lines {
            self.frontier.add(&self.stack, self.threshold);
            self.young_lines = 0;
            self.keep_nodes();
            if self.is_catching_up() {
                self.threshold = self.target;
                self.reopen(metric);
            }
        } else if self.stack.is_empty() && self.is_catching_up() {
            self.threshold += Position::length_step(metric);
            self.reopen(metric);
        }
    }

    /// Puts the frontier on the stack. A young tree then gathers the next one.
    fn reopen(&mut self, metric: Metric) {
        self.frontier.copy_to(&mut self.stack, &self.nodes, metric);
        if self.is_young() {
            self.frontier.clear();
        }
    }

    /// Frees the nodes that no edge needs, before all edges but the first `rest` are taken.
    fn free_nodes(&mut self, rest: usize) {
        let (floor, size) = (self.floor, self.nodes.layout.lines);
        let above =
            |edges: &[Edge]| edges.last().map_or(floor, |edge| floor.max(edge.node() + size));
        self.nodes.top = above(&self.stack);
        // A batch takes edges of several generations, and leaves dead nodes below their children.
        if self.nodes.top > self.tidy + GARBAGE_LINES {
            let first = self.stack.partition_point(|edge| edge.node() < self.tidy);
            self.nodes.compact(self.tidy, &mut self.stack[first..]);
            self.tidy = self.nodes.top;
        }
        self.tidy = self.tidy.min(above(&self.stack[..rest]));
    }

    /// Whether it has enough work to [`split`](Self::split). A young tree needs all of its own nodes.
    pub fn can_split(&self, has_refuter: bool) -> bool {
        let fewest = if has_refuter { FEWEST_SPLIT_WITH_REFUTER } else { CAPACITY };
        !self.is_young() && self.stack.len() > fewest
    }

    /// Gives away every other edge, so that both halves are as large and as promising.
    pub fn split(&mut self) -> Self {
        let stack = self.stack.iter().copied().step_by(2).collect();
        self.stack = self.stack.iter().copied().skip(1).step_by(2).collect();
        let mut half =
            Self { nodes: self.nodes.clone(), stack, frontier: Frontier::default(), ..*self };
        half.nodes.compact(0, &mut half.stack);
        half.keep_nodes();
        half
    }
}
