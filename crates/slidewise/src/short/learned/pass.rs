//! One pass of beam search: breadth first, keeping only the best-scored nodes of each layer.
//!
//! Threads expand fixed chunks of a layer, and one of them selects, so the result does not depend
//! on their number.

use std::sync::Mutex;

use super::expand::{BeamNode, Expansion};
use super::grid::BeamGrid;
use super::history::{History, Lineage, Link, PRUNING_PERIOD};
use super::network::Network;
use super::scorer::Scorer;
use crate::platform::{parallel, prefetch};
use crate::puzzle::Metric;
use crate::simd::Level;

/// The nodes that a thread expands at a time, in about a tenth of a millisecond.
const CHUNK: usize = 1024;
/// A thread is worth starting for this many chunks.
const CHUNKS_PER_THREAD: usize = 2;
/// The number of scores that are sampled to estimate the *cut*, the worst score that a layer keeps.
const SAMPLE: usize = 1024;
/// The slots in the table of duplicates, for each node of the width. It remembers several layers.
const SLOTS: usize = 4;
/// The bytes of history allowed for each node of the width: about twice what it needs.
const HISTORY: usize = 288;
/// The widest layer, which takes most of a minute.
const MAX_NODES: u64 = 1 << 25;
/// By default a pass gives up when the Manhattan distance has not fallen for this many layers.
const PATIENCE: usize = 150;
/// While the Manhattan distance does not fall, [`Pass::lag_share`] shrinks: to half after this many
/// layers, and never below `LEAST_LAG_SHARE`.
const STALL: f32 = 10.0;
const LEAST_LAG_SHARE: f32 = 0.03;

pub(crate) struct Pass<'a> {
    network: &'a Network,
    metric: Metric,
    root: &'a [u16],
    pub level: Level,
    /// Only solutions of at most this length count.
    longest: usize,
    /// The width for which there is memory.
    width: usize,
    pub nodes: Vec<BeamNode>,
    /// The scorers that no thread is using.
    scorers: Mutex<Vec<Scorer<'a>>>,
    /// The children of each chunk.
    children: Vec<Vec<BeamNode>>,
    /// Recent hashes. A collision costs a node or lets a duplicate in, and never makes a wrong path.
    seen: Vec<u32>,
    /// The children that the last layer examined for each that was not a duplicate.
    tries: f64,
    pub history: History,
    /// The least Manhattan distance so far, and the first board that had it.
    pub least: usize,
    nearest: Lineage,
    /// The pass gives up this many layers after the last fall of `least`.
    pub patience: usize,
    /// A node is dropped if its last common ancestor with the best node is more than this many
    /// layers back.
    pub horizon: usize,
    /// Below 1, nodes are ranked partly against others with the blank in the same cell, so that the
    /// beam keeps nodes all over the board.
    ///
    /// The *lag* of a cell is how much worse its best node scores than the best of the layer. Only
    /// this share of it counts: at 0.2, a node that leads its cell but is 100 behind overall ranks
    /// as 20 behind.
    pub lag_share: f32,
    /// For each cell, the best score in the layer with the blank there.
    leaders: Vec<i32>,
    pub expanded: u64,
    /// Whether any node has been dropped for want of room.
    pub narrowed: bool,
}

/// The most tiles that one move can slide.
fn longest_move(grid: BeamGrid, metric: Metric) -> usize {
    if metric == Metric::Single { 1 } else { grid.height - 1 }
}

fn most_children(grid: BeamGrid, metric: Metric) -> usize {
    longest_move(grid, metric).max(3)
}

impl<'a> Pass<'a> {
    /// The greatest width at which a pass and its network fit in `memory` bytes.
    pub fn widest(grid: BeamGrid, metric: Metric, memory: u64, threads: usize) -> usize {
        let fixed = grid.cells() * (Network::BYTES_PER_CELL + threads * Scorer::BYTES_PER_CELL);
        // A list may have room for twice what it holds, and a layer a quarter more than the width.
        let layer = 2 * (1 + most_children(grid, metric)) * size_of::<BeamNode>() * 5 / 4;
        let bytes = layer + SLOTS * size_of::<u32>() + HISTORY;
        (memory.saturating_sub(fixed as u64) / bytes as u64).min(MAX_NODES) as usize
    }

    /// A pass of about `width` nodes a layer.
    pub fn new(
        network: &'a Network,
        metric: Metric,
        root: &'a [u16],
        width: usize,
        longest: usize,
    ) -> Self {
        let (grid, least) = (network.grid, network.grid.manhattan(root));
        // A list that grew by steps would leave holes in the heap, beyond the limit on memory.
        let mut nodes = Vec::with_capacity(width + width / 4 + CHUNK * most_children(grid, metric));
        let blank = grid.blank(root) as u16;
        nodes.push(BeamNode { manhattan: least as u32, blank, ..BeamNode::default() });
        Self {
            network,
            metric,
            root,
            level: Level::best(),
            longest,
            width,
            nodes,
            scorers: Mutex::default(),
            children: Vec::new(),
            seen: vec![0; (width * SLOTS).max(1 << 13)],
            tries: 1.0,
            history: History::default(),
            least,
            nearest: Lineage::default(),
            patience: PATIENCE,
            horizon: usize::MAX,
            lag_share: 1.0,
            leaders: vec![0; root.len()],
            expanded: 0,
            narrowed: false,
        }
    }

    /// The cells that the blank visits on the way to the goal or, failing that, nearest to it.
    pub fn path(&self) -> Vec<u16> {
        self.history.path(&self.nearest)
    }

    /// Makes the next layer, of about `width` nodes or the pass's own width if that is less. Says
    /// whether the pass can go on.
    pub fn step(&mut self, width: usize, threads: usize, stop: &(dyn Fn() -> bool + Sync)) -> bool {
        let depth = self.history.depth();
        if self.least == 0 || depth >= self.longest.min(self.nearest.depth() + self.patience) {
            return false;
        }
        let slides = longest_move(self.network.grid, self.metric);
        let reach = (self.longest - depth - 1).saturating_mul(slides);
        let Some(nearest) = self.expand(reach, threads, stop) else { return false };
        if (nearest.manhattan as usize) < self.least {
            (self.least, self.nearest) =
                (nearest.manhattan as usize, self.history.lineage(nearest.parent));
            self.nearest.branch.push(nearest.blank);
        }
        let spare = (HISTORY * self.width.max(CHUNK)).saturating_sub(self.history.bytes());
        let width = width.min(self.width).min(spare / (2 * size_of::<Link>()) + 1);
        let stalled = (depth + 1).saturating_sub(self.nearest.depth()) as f32;
        let forgiven = 1.0 - (self.lag_share / (1.0 + stalled / STALL)).max(LEAST_LAG_SHARE);
        let bonus = |leader: i32| (leader as f32 * forgiven) as i32;
        if self.lag_share < 1.0 {
            self.find_leaders();
            for child in self.children.iter_mut().flatten() {
                child.score -= bonus(self.leaders[usize::from(child.blank)]);
            }
        }
        let cut = self.cut((width as f64 * self.tries) as usize);
        self.select(cut, width + width / 4, stop);
        if self.nodes.is_empty() {
            // All the best were duplicates.
            self.select(i32::MAX, width, stop);
        }
        if self.nodes.is_empty() {
            return false;
        }
        if self.lag_share < 1.0 {
            for node in &mut self.nodes {
                node.score += bonus(self.leaders[usize::from(node.blank)]);
            }
        }
        if self.history.layers.len() > self.horizon && depth.is_multiple_of(PRUNING_PERIOD) {
            let leader = self.nodes.iter().min_by_key(|node| node.score).expect("there is a node");
            let relatives = self.history.relatives(leader.parent, self.horizon);
            self.nodes.retain(|node| relatives.contains(&node.parent));
        }
        let links = self.nodes.iter().map(|&BeamNode { parent, blank, .. }| Link { parent, blank });
        self.history.push(links.collect());
        true
    }

    /// Makes the children of all nodes, but for those with a Manhattan distance above `reach`.
    /// Returns the one nearest to the goal, unless there is none or the pass is stopped.
    fn expand(
        &mut self,
        reach: usize,
        threads: usize,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> Option<BeamNode> {
        let Self { network, metric, root, level, nodes, scorers, children, history, .. } = self;
        let (chunks, base) = (nodes.len().div_ceil(CHUNK), nodes[0].score);
        children.resize_with(chunks, Vec::new);
        let jobs = nodes.chunks(CHUNK).zip(children).enumerate();
        let threads = threads.min(chunks / CHUNKS_PER_THREAD);
        let nearest = parallel::map(threads, jobs, |(chunk, (nodes, slot))| {
            if stop() {
                return None;
            }
            let idle = parallel::lock(scorers).pop();
            let mut scorer = idle.unwrap_or_else(|| Scorer::new(network, root));
            // Neighbouring slots share a cache line, so each thread fills a list of its own.
            let mut children = std::mem::take(slot);
            children.clear();
            level.run(Expansion {
                network,
                metric: *metric,
                history,
                scorer: &mut scorer,
                first: chunk * CHUNK,
                nodes,
                base,
                reach,
                children: &mut children,
            });
            parallel::lock(scorers).push(scorer);
            *slot = children;
            slot.iter().min_by_key(|child| child.manhattan).copied()
        });
        self.expanded += self.nodes.len() as u64;
        nearest.into_iter().flatten().min_by_key(|child| child.manhattan).filter(|_| !stop())
    }

    fn find_leaders(&mut self) {
        let children = self.children.iter().flatten().map(|it| (usize::from(it.blank), it.score));
        children.clone().for_each(|(cell, score)| self.leaders[cell] = score);
        children.for_each(|(cell, score)| self.leaders[cell] = score.min(self.leaders[cell]));
    }

    /// Estimates the score that `wanted` children do not exceed.
    fn cut(&mut self, wanted: usize) -> i32 {
        let count: usize = self.children.iter().map(Vec::len).sum();
        if count <= wanted {
            return i32::MAX;
        }
        self.narrowed = true;
        let stride = count.div_ceil(SAMPLE);
        let sample = self.children.iter().flat_map(|chunk| chunk.iter().step_by(stride));
        let mut scores: Vec<_> = sample.map(|child| child.score).collect();
        let rank = wanted.saturating_sub(1) as u64 * scores.len() as u64 / count as u64;
        *scores.select_nth_unstable(rank as usize).1
    }

    /// Makes the next layer of the children that score at most `cut` and are not duplicates, up to
    /// `most` nodes.
    fn select(&mut self, cut: i32, most: usize, stop: &dyn Fn() -> bool) {
        let Self { nodes, seen, children, .. } = self;
        let slots = seen.len() as u64;
        let slot = |node: &BeamNode| ((u64::from(node.hash) * slots) >> 32) as usize;
        let mut tried = 0;
        nodes.clear();
        for chunk in children.iter() {
            // Both filters copy every node and count those that pass, since a branch here would be
            // unpredictable.
            let start = nodes.len();
            nodes.extend_from_slice(chunk);
            let mut good = start;
            for child in chunk {
                nodes[good] = *child;
                good += usize::from(child.score <= cut);
            }
            tried += good - start;
            nodes[start..good]
                .iter()
                .for_each(|node| prefetch(seen.as_ptr().wrapping_add(slot(node))));
            let mut new = start;
            for index in start..good {
                let node = nodes[index];
                nodes[new] = node;
                new +=
                    usize::from(std::mem::replace(&mut seen[slot(&node)], node.hash) != node.hash);
            }
            nodes.truncate(new.min(most));
            if new >= most || stop() {
                self.narrowed = true;
                break;
            }
        }
        self.tries = (tried as f64 / nodes.len().max(1) as f64).clamp(1.0, 2.0);
    }
}
