//! A beam search in a window of the board, which keeps the best state of each *niche*.
//!
//! A plain beam soon fills with variants of one state, and if that is a dead end, all are. Here the
//! beam is diversified: states compete only if they have the blank, and the few tiles *in focus*,
//! in the same cells. With no tile in focus, that is the Viterbi algorithm over the blank's cell.
//!
//! A niche hashes to a *bucket*, which keeps its best candidate. So one pass over the children
//! selects the next layer and removes duplicates, with no sort. If there are more buckets than
//! niches, each niche gets several *lanes*, and a hash of the whole state picks one.
//!
//! A state's *score* is the sum over its tiles of `squares * (dx² + dy²) + weight * (|dx| + |dy|)`,
//! where `dx` and `dy` are the tile's offset from home. Its *rank* adds a penalty for the blank's
//! cell. Lower is better.

use std::mem::replace;

use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::paths::{PackedPath, PathTree};
use crate::puzzle::Metric;
use crate::short::frame::{Frame, FramePoint, STEPS, distance};

/// The most cells in a window. A state then names its tiles in a byte each.
pub(super) const MAX_CELLS: usize = 256;
/// The longest side of a window, so that a push fits a byte of a [`PackedPath`].
pub(super) const MAX_SIDE: i32 = 64;
/// The greatest depth that memory is planned for.
const MAX_DEPTH: usize = 8192;
/// The penalty for an illegal move, large enough to rank it after every legal one. Legal ranks stay
/// below half of it.
const WALL: u32 = 1 << 31;
/// A margin between the hash ranges of niches, so that rounding never puts a state in a
/// neighbouring niche's bucket.
const SLACK: u32 = 1 << 9;

/// A tile, named by the cell of the window that it started in.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct WindowTile {
    /// The coordinate of the tile's home along each of the four [`STEPS`].
    home: [i32; 4],
    squares: i32,
    weight: i32,
    key: u32,
    /// The key if the tile is in focus, or else 0.
    focus: u32,
}

/// A step of the blank from a cell.
#[derive(Clone, Copy, Default)]
struct Passage {
    to: u8,
    /// The coordinate of `to` along the step.
    along: i16,
    /// The penalty that a state's rank gets for having the blank in `to`.
    penalty: u32,
    /// What the step adds to a hash, for each unit of the tile's key.
    shift: u32,
    /// What the blank's being in `to` adds to the hash of a niche.
    niche: u32,
}

/// A state of the search.
#[derive(Clone, Copy, Default)]
pub(crate) struct WindowNode {
    pub path: PackedPath,
    pub score: u32,
    hash: u32,
    /// The hash of the tiles in focus.
    focus: u32,
    pub blank: u8,
    last_step: u8,
}

/// How much a tile counts, and whether it is in focus.
#[derive(Clone, Copy)]
pub(crate) struct Emphasis {
    pub tile: u8,
    pub weight: i32,
    pub in_focus: bool,
}

pub(crate) struct WindowSearch {
    metric: Metric,
    window: Frame,
    tiles: Box<[WindowTile; MAX_CELLS]>,
    edges: Box<[[Passage; 4]; MAX_CELLS]>,
    points: [FramePoint; MAX_CELLS],
    cell_keys: [u32; MAX_CELLS],
    nodes: Vec<WindowNode>,
    /// For each node, the tile in each cell; then padding.
    boards: Vec<u8>,
    spare: (Vec<WindowNode>, Vec<u8>),
    /// The best candidates: `rank << 32 | parent << 8 | (length - 1) << 2 | step`.
    buckets: Vec<u64>,
    leader: usize,
    paths: PathTree,
    /// The states expanded in all windows so far.
    pub expanded: u64,
}

impl WindowSearch {
    /// The bytes that a bucket takes in a search of `depth` steps.
    pub fn bytes_per_bucket(metric: Metric, depth: usize) -> usize {
        2 * (MAX_CELLS + size_of::<WindowNode>())
            + size_of::<u64>()
            + PathTree::bytes(metric, depth.min(MAX_DEPTH))
    }

    /// Whether a window is small enough.
    pub fn fits(window: &Frame) -> bool {
        window.cells() <= MAX_CELLS && window.width.max(window.height) <= MAX_SIDE
    }

    /// The seed picks the hash keys, so searches with different seeds keep different states.
    pub fn new(metric: Metric, whole: Frame, seed: u64) -> Self {
        let mut random = SplitMix64::seed_from_u64(seed);
        let tile = |_| WindowTile { key: random.next_u32() | 1, ..WindowTile::default() };
        Self {
            metric,
            window: whole,
            tiles: Box::new(std::array::from_fn(tile)),
            edges: Box::new([[Passage::default(); 4]; MAX_CELLS]),
            points: [(0, 0); MAX_CELLS],
            cell_keys: std::array::from_fn(|_| random.next_u32()),
            nodes: Vec::new(),
            boards: Vec::new(),
            spare: Default::default(),
            buckets: Vec::new(),
            leader: 0,
            paths: PathTree::new(metric),
            expanded: 0,
        }
    }

    /// Starts afresh in a window of at least 2x2, whose tiles all have `weight`.
    /// `home` gives the home of the tile at a point.
    pub fn start(
        &mut self,
        window: Frame,
        blank: FramePoint,
        (squares, weight): (i32, i32),
        home: impl Fn(FramePoint) -> FramePoint,
    ) {
        debug_assert!(Self::fits(&window));
        let reshaped = (window.width, window.height) != (self.window.width, self.window.height);
        self.window = window;
        if reshaped || self.nodes.is_empty() {
            self.lay_edges();
        }
        let mut root = WindowNode { blank: self.index(blank), ..WindowNode::default() };
        for (tile, point) in self.tiles.iter_mut().zip(window.points()) {
            let (x, y) = if point == blank { point } else { home(point) };
            (tile.home, tile.squares, tile.weight, tile.focus) =
                ([y, -y, x, -x], squares, weight, 0);
            let (dx, dy) = (x - point.0, y - point.1);
            root.score += (squares * (dx * dx + dy * dy) + weight * (dx.abs() + dy.abs())) as u32;
        }
        // A node never undoes its last step, so it takes two roots to allow all four first steps.
        self.nodes.clear();
        self.nodes.extend([root, WindowNode { last_step: 2, ..root }]);
        self.boards.clear();
        self.boards.extend((0..2).flat_map(|_| (0..window.cells()).map(|cell| cell as u8)));
        self.boards.extend([0; MAX_CELLS]);
        self.leader = 0;
        self.paths.clear();
    }

    /// Removes a tile's squared distance from the score. It must be called before the first
    /// `advance`.
    pub fn ignore(&mut self, name: u8) {
        let ((x, y), tile) = (self.points[usize::from(name)], &mut self.tiles[usize::from(name)]);
        let (dx, dy) = (tile.home[2] - x, tile.home[0] - y);
        let part = replace(&mut tile.squares, 0) * (dx * dx + dy * dy);
        self.nodes.iter_mut().for_each(|root| root.score -= part as u32);
    }

    fn lay_edges(&mut self) {
        let span = self.niche_span();
        for (cell, (x, y)) in self.window.points().enumerate() {
            self.points[cell] = (x, y);
            self.edges[cell] = STEPS.map(|(dx, dy)| {
                let point = (x + dx, y + dy);
                if !self.window.contains(point) {
                    return Passage { to: cell as u8, penalty: WALL, ..Passage::default() };
                }
                let to = self.index(point);
                // After a given number of single moves, the blank is on one colour of a chessboard.
                let place = if self.metric == Metric::Single { to / 2 } else { to };
                Passage {
                    to,
                    along: (point.0 * dx + point.1 * dy) as i16,
                    penalty: 0,
                    shift: self.cell_keys[cell].wrapping_sub(self.cell_keys[usize::from(to)]),
                    niche: u32::from(place) * span + SLACK,
                }
            });
        }
    }

    /// The number of niches when no tile is in focus.
    pub fn niches(&self) -> usize {
        self.window.cells().div_ceil(if self.metric == Metric::Single { 2 } else { 1 })
    }

    fn niche_span(&self) -> u32 {
        u32::MAX / self.niches() as u32
    }

    /// The number of a point's cell, which is also the name of the tile that started there.
    pub fn index(&self, (x, y): FramePoint) -> u8 {
        (y * self.window.width + x) as u8
    }

    pub fn point(&self, cell: u8) -> FramePoint {
        self.points[usize::from(cell)]
    }

    pub fn nodes(&self) -> &[WindowNode] {
        &self.nodes
    }

    /// The node of the best rank, and its board.
    pub fn leader(&self) -> (WindowNode, &[u8]) {
        let cells = self.window.cells();
        (self.nodes[self.leader], &self.boards[self.leader * cells..][..cells])
    }

    /// The path to a state with every tile home, if there is one.
    pub fn solved(&self) -> Option<PackedPath> {
        self.nodes.iter().find(|node| node.score == 0).map(|node| node.path)
    }

    /// The blank's steps along a path that this search held after `depth` moves.
    pub fn steps(&self, path: PackedPath, depth: usize) -> Vec<u8> {
        self.paths.steps(path, depth)
    }

    /// Adds a penalty of `pull` to the rank for each step between the blank and `point`.
    pub fn lure(&mut self, point: FramePoint, pull: i32) {
        for edge in self.edges[..self.window.cells()].as_flattened_mut() {
            let penalty = pull * distance(self.points[usize::from(edge.to)], point);
            edge.penalty = edge.penalty & WALL | penalty as u32;
        }
    }

    /// Changes the weights and the focus of tiles, and scores the present states again.
    pub fn emphasize(&mut self, emphases: impl Iterator<Item = Emphasis>) {
        let mut changes = Vec::new();
        for Emphasis { tile: name, weight, in_focus } in emphases {
            let tile = &mut self.tiles[usize::from(name)];
            let focus = if in_focus { tile.key } else { 0 };
            if (weight, focus) != (tile.weight, tile.focus) {
                let home = (tile.home[2], tile.home[0]);
                changes.push((name, home, weight - tile.weight, focus.wrapping_sub(tile.focus)));
                (tile.weight, tile.focus) = (weight, focus);
            }
        }
        let boards = self.boards.chunks_exact(self.window.cells());
        for (node, board) in self.nodes.iter_mut().zip(boards) {
            for &(name, home, weight, focus) in &changes {
                let cell = memchr::memchr(name, board).expect("tiles stay in their window");
                let moved = self.cell_keys[cell].wrapping_sub(self.cell_keys[usize::from(name)]);
                let steps = distance(self.points[cell], home);
                node.score = node.score.wrapping_add_signed(weight * steps);
                node.focus = node.focus.wrapping_add(focus.wrapping_mul(moved));
            }
        }
    }

    /// Goes one move deeper, with `lanes` of the `width` buckets for each niche, and keeps only
    /// states that rank below `limit`.
    pub fn advance(&mut self, width: usize, lanes: usize, limit: u32) {
        let lane_span = match lanes {
            1 => 0,
            _ => (((lanes as u64) << 32) / width as u64).min(1 << 32) - 2 * u64::from(SLACK),
        };
        match self.metric {
            Metric::Single => self.deepen::<false>(width, lane_span, limit),
            Metric::Multi => self.deepen::<true>(width, lane_span, limit),
        }
    }

    fn deepen<const PUSHES: bool>(&mut self, width: usize, lane_span: u64, limit: u32) {
        self.expanded += self.nodes.len() as u64;
        let mut buckets = std::mem::take(&mut self.buckets);
        buckets.clear();
        buckets.resize(width, u64::MAX);
        self.compete::<PUSHES>(&mut buckets, lane_span);
        let (limit, mut kept) = (u64::from(limit.min(WALL / 2)) << 32, 0);
        for bucket in 0..width {
            let candidate = buckets[bucket];
            buckets[kept] = candidate;
            kept += usize::from(candidate < limit);
        }
        let (mut nodes, mut boards) = std::mem::take(&mut self.spare);
        self.leader = self.succeed::<PUSHES>(&buckets[..kept], &mut nodes, &mut boards);
        self.paths.deepen(nodes.iter_mut().map(|node| &mut node.path));
        self.buckets = buckets;
        self.spare = (replace(&mut self.nodes, nodes), replace(&mut self.boards, boards));
    }

    /// A node's board, followed by other bytes up to a fixed length, so that indexing needs no
    /// bounds check.
    #[inline(always)]
    fn board(&self, node: usize) -> &[u8; MAX_CELLS] {
        self.boards[node * self.window.cells()..].first_chunk().expect("boards are padded")
    }

    /// The node after the blank takes `edge` in the direction `step`, which moves `tile`.
    #[inline(always)]
    fn slid(&self, node: WindowNode, edge: &Passage, step: usize, tile: u8) -> WindowNode {
        let tile = &self.tiles[usize::from(tile)];
        // The tile moves against the blank's step, so it gets nearer to its home if `ahead` is
        // negative.
        let ahead = tile.home[step] - i32::from(edge.along);
        let change = tile.squares * (2 * ahead + 1) + tile.weight * (ahead >> 31 | 1);
        WindowNode {
            score: node.score.wrapping_add_signed(change),
            hash: node.hash.wrapping_add(tile.key.wrapping_mul(edge.shift)),
            focus: node.focus.wrapping_add(tile.focus.wrapping_mul(edge.shift)),
            blank: edge.to,
            ..node
        }
    }

    /// Offers each child of each node to its bucket, which keeps the one of the lowest rank.
    fn compete<const PUSHES: bool>(&self, buckets: &mut [u64], lane_span: u64) {
        for (parent, &node) in self.nodes.iter().enumerate() {
            let board = self.board(parent);
            for turn in if PUSHES { &[2, 3][..] } else { &[0, 2, 3] } {
                let step = usize::from(node.last_step ^ turn) & 3;
                let (mut child, mut name) = (node, (parent << 8 | step) as u64);
                loop {
                    let edge = &self.edges[usize::from(child.blank)][step];
                    if PUSHES && edge.penalty >= WALL {
                        break;
                    }
                    child = self.slid(child, edge, step, board[usize::from(edge.to)]);
                    let lane = ((u64::from(child.hash) * lane_span) >> 32) as u32;
                    let niche = edge.niche.wrapping_add(child.focus).wrapping_add(lane);
                    let bucket = ((u64::from(niche) * buckets.len() as u64) >> 32) as usize;
                    let rank = child.score.wrapping_add(edge.penalty);
                    buckets[bucket] = buckets[bucket].min(u64::from(rank) << 32 | name);
                    if !PUSHES {
                        break;
                    }
                    name += 4;
                }
            }
        }
    }

    /// Builds the nodes and the boards of `winners`, and returns the index of the best.
    fn succeed<const PUSHES: bool>(
        &self,
        winners: &[u64],
        nodes: &mut Vec<WindowNode>,
        boards: &mut Vec<u8>,
    ) -> usize {
        let cells = self.window.cells();
        nodes.clear();
        nodes.reserve_exact(winners.len());
        let missing = (winners.len() * cells + MAX_CELLS).saturating_sub(boards.len());
        boards.reserve_exact(missing);
        boards.resize(boards.len() + missing, 0);
        let (mut leader, boards) = (u64::MAX, &mut boards[..]);
        nodes.extend(winners.iter().enumerate().map(|(index, &winner)| {
            leader = leader.min(winner >> 32 << 32 | index as u64);
            let (parent, push) = ((winner as u32 >> 8) as usize, winner as u8);
            let (mut node, from, step) = (self.nodes[parent], self.board(parent), push & 3);
            let board: &mut [u8; MAX_CELLS] =
                boards[index * cells..].first_chunk_mut().expect("boards are padded");
            // A copy of a fixed length needs no call. The next board overwrites the excess.
            match cells {
                ..=64 => board[..64].copy_from_slice(&from[..64]),
                _ => board[..cells].copy_from_slice(&from[..cells]),
            }
            let blank = from[usize::from(node.blank)];
            for _ in 0..if PUSHES { push / 4 + 1 } else { 1 } {
                let edge = &self.edges[usize::from(node.blank)][usize::from(step)];
                let tile = from[usize::from(edge.to)];
                board[usize::from(node.blank)] = tile;
                node = self.slid(node, edge, step.into(), tile);
            }
            board[usize::from(node.blank)] = blank;
            WindowNode { path: node.path.then::<PUSHES>(push), last_step: step, ..node }
        }));
        leader as u32 as usize
    }
}
