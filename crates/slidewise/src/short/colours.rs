//! A beam search for boards with many identical tiles, such as a pattern of two colours.
//!
//! The other solvers need a home for each tile. Homes that are fixed at the start are mostly not those
//! that a short solution uses, so this search gives none, and looks only at the colour in each cell.
//!
//! The blank must visit every cell of the wrong colour. So, as for a travelling salesman, a board is
//! scored by the minimum spanning tree over those cells and the blank. A beam that only counted the
//! wrong cells would leave islands of them behind, and have no reason to go back.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::Budget;
use crate::puzzle::{Cell, Metric, Move, Moves, Size, TargetPosition, Tile};

/// The score for each step between a tile and the nearest cell that wants its colour.
const TILE_STEP: i32 = 4;
/// The score for each step of an edge of the tree, less a discount for each edge. A gap is crossed
/// twice, there and back, but a wrong cell next to another is mended in passing.
const EDGE_STEP: i32 = 8;
const EDGE_DISCOUNT: i32 = 4;
/// The bonus for each step between the blank and its home: that part of the tree is walked only once.
const WAY_HOME: i32 = 4;
/// The score that a move costs in the multi-tile metric if it starts a new push.
const NEW_PUSH: i32 = 4;
/// The penalty for each better node with the blank in the same cell, which keeps the beam diverse.
const CROWDING: i32 = 1;
/// The tree takes quadratic time, so a move's effect on it is measured on this many wrong cells, the
/// nearest to the blank.
const NEAREST: usize = 128;
/// A search gives up when its best score has not fallen for this many layers, plus a lap of the board.
const PATIENCE: usize = 100;
/// It also gives up after this many layers for each cell that is wrong at the start.
const LAYERS_PER_CELL: usize = 10;
/// The most memory that a search takes, whatever is allowed.
const MOST_BYTES: u64 = 1 << 30;
/// The most entries in the table of distances, which has one for each colour and cell.
const MOST_ENTRIES: usize = 1 << 21;

/// Identical tiles have the same colour. The blank's is 0.
type Colour = u16;
/// A row and a column.
type Point = [u8; 2];

/// The way from one pattern of colours to another.
pub(super) struct ColourProblem {
    size: Size,
    start: Vec<Colour>,
    goal: Vec<Colour>,
    is_backward: bool,
    points: Vec<Point>,
    /// For each colour and cell, the steps to the nearest cell of that colour in the goal.
    distances: Vec<u16>,
}

/// A board, as its differences from the goal.
#[derive(Clone)]
struct Node {
    /// The cells, but for the blank's, that hold another colour than in the goal.
    wrong: Vec<(u16, Colour)>,
    blank: usize,
    last: Option<Move>,
    hash: u64,
    score: i32,
}

/// A move from a node, which becomes a node itself only if the beam keeps it.
#[derive(Clone, Copy)]
struct Child {
    parent: usize,
    step: Move,
    /// The cell that the tile leaves, and its colour.
    blank: usize,
    colour: Colour,
    hash: u64,
    score: i32,
    rank: i32,
}

impl ColourProblem {
    /// The problem from the board and the one from the goal, if this search suits the position: every
    /// cell matters, and a colour has at least two tiles on average.
    pub fn from_both_ends(TargetPosition { board, target }: &TargetPosition) -> Option<[Self; 2]> {
        let size = board.size();
        let wanted: Vec<_> =
            (0..size.cells()).map(|cell| target.wanted(Cell::new(cell))).collect::<Option<_>>()?;
        let mut numbers = FxHashMap::from_iter([(Tile::BLANK, 0)]);
        let mut colour = |kind: Tile| {
            let next = numbers.len() as Colour;
            *numbers.entry(kind).or_insert(next)
        };
        let goal: Vec<_> = wanted.into_iter().map(&mut colour).collect();
        let start: Vec<_> = board.tiles().iter().map(|&tile| colour(target.kind(tile))).collect();
        let colours = numbers.len();
        let suits = 2 * colours <= size.cells() && colours * size.cells() <= MOST_ENTRIES;
        (suits && !size.is_line()).then(|| {
            [(&start, &goal, false), (&goal, &start, true)].map(|(start, goal, is_backward)| Self {
                size,
                start: start.clone(),
                goal: goal.clone(),
                is_backward,
                points: (0..size.cells()).map(|cell| point(size, cell)).collect(),
                distances: (0..colours)
                    .flat_map(|it| distances(size, goal, it as Colour))
                    .collect(),
            })
        })
    }

    /// Whether a search of `width` fits in `memory` bytes, however deep it goes.
    pub fn fits(&self, width: usize, memory: u64) -> bool {
        // Two layers of nodes with their children; and in every layer, a link and a hash in a set.
        let per_node = 512 + 8 * self.root().wrong.len() + 48 * self.deepest();
        (per_node as u64).saturating_mul(width as u64) <= memory.min(MOST_BYTES)
    }

    /// The most layers of a search.
    fn deepest(&self) -> usize {
        self.patience() + LAYERS_PER_CELL * self.root().wrong.len()
    }

    fn patience(&self) -> usize {
        PATIENCE + 2 * (self.size.width() + self.size.height())
    }

    /// A solution of at most `most` single-tile moves, if a beam of `width` finds one in time; and the
    /// nodes expanded.
    pub fn search(
        &self,
        metric: Metric,
        width: usize,
        most: usize,
        budget: &Budget,
    ) -> (Option<Vec<Move>>, u64) {
        let (mut nodes, mut expanded) = (vec![self.root()], 0);
        // For each layer, the parent and the move of each node.
        let mut history: Vec<Vec<(u32, Move)>> = Vec::new();
        let (mut seen, mut tree) = (FxHashSet::from_iter([0]), SpanningTree::default());
        let (most, patience) = (most.min(self.deepest()), self.patience());
        let (mut least, mut last_gain) = (0, 0);
        while history.len() < most.min(last_gain + patience) && !nodes.is_empty() {
            let mut children = Vec::with_capacity(3 * nodes.len());
            for (parent, node) in nodes.iter().enumerate() {
                if parent % 16 == 0 && budget.expired() {
                    return (None, expanded);
                }
                self.expand(parent, node, metric, &mut tree, &mut children);
                expanded += 1;
            }
            select(&mut children, width, &mut seen);
            history.push(children.iter().map(|child| (child.parent as u32, child.step)).collect());
            nodes = children.iter().map(|child| self.node(&nodes[child.parent], child)).collect();
            if let Some(solved) = nodes.iter().position(|node| node.wrong.is_empty()) {
                return (Some(self.path(&history, solved)), expanded);
            }
            if let Some(best) = nodes.first().filter(|best| best.score < least) {
                (least, last_gain) = (best.score, history.len());
            }
        }
        (None, expanded)
    }

    fn root(&self) -> Node {
        let cells = self.start.iter().copied().enumerate();
        let is_wrong = |&(cell, colour): &(usize, Colour)| colour != 0 && colour != self.goal[cell];
        let wrong = cells.filter(is_wrong).map(|(cell, colour)| (cell as u16, colour)).collect();
        let blank = self.start.iter().take_while(|&&colour| colour != 0).count();
        Node { wrong, blank, last: None, hash: 0, score: 0 }
    }

    /// Adds the children of a node. Scores are relative to the root's.
    fn expand(
        &self,
        parent: usize,
        node: &Node,
        metric: Metric,
        tree: &mut SpanningTree,
        children: &mut Vec<Child>,
    ) {
        let here = self.points[node.blank];
        let mut near: Vec<_> = node.wrong.iter().map(|it| self.points[usize::from(it.0)]).collect();
        if near.len() > NEAREST {
            near.select_nth_unstable_by_key(NEAREST, |&point| steps(point, here));
            near.truncate(NEAREST);
        }
        let before = tree.score(near.iter().copied().chain([here]));
        let onward = |&(step, _): &(Move, usize)| Some(step.opposite()) != node.last;
        for (step, blank) in self.size.moves(node.blank).filter(onward) {
            let wrong = node.wrong.iter().find(|it| usize::from(it.0) == blank);
            let (colour, there) = (wrong.map_or(self.goal[blank], |it| it.1), self.points[blank]);
            let left_wrong = (colour != self.goal[node.blank]).then_some(here);
            let others = near.iter().copied().filter(|&point| point != there);
            let after = tree.score(others.chain(left_wrong).chain([there]));
            let change = |colour: Colour, from: usize, to: usize| {
                let distances = &self.distances[usize::from(colour) * self.size.cells()..];
                i32::from(distances[to]) - i32::from(distances[from])
            };
            let score = node.score + after - before + TILE_STEP * change(colour, blank, node.blank)
                - WAY_HOME * change(0, node.blank, blank)
                + NEW_PUSH * i32::from(metric == Metric::Multi && node.last != Some(step));
            let hash = node.hash ^ key(blank, colour) ^ key(node.blank, colour);
            children.push(Child { parent, step, blank, colour, hash, score, rank: 0 });
        }
    }

    fn node(&self, parent: &Node, &Child { step, blank, colour, hash, score, .. }: &Child) -> Node {
        let others = parent.wrong.iter().copied().filter(|it| usize::from(it.0) != blank);
        let mut wrong = Vec::with_capacity(parent.wrong.len() + 1);
        wrong.extend(others);
        wrong.extend((colour != self.goal[parent.blank]).then_some((parent.blank as u16, colour)));
        Node { wrong, blank, last: Some(step), hash, score }
    }

    /// The moves from the board to the goal, given a solved node of the last layer.
    fn path(&self, history: &[Vec<(u32, Move)>], mut node: usize) -> Vec<Move> {
        let step_back = |layer: &Vec<(u32, Move)>| {
            let (parent, step) = layer[node];
            node = parent as usize;
            step.opposite()
        };
        let back: Moves = history.iter().rev().map(step_back).collect();
        if self.is_backward { back } else { back.inverted() }.into()
    }
}

/// Keeps the best `width` children that have not been `seen`, with the best one first.
fn select(children: &mut Vec<Child>, width: usize, seen: &mut FxHashSet<u64>) {
    tiny_sort::stable::sort_by_key(children, |child| child.score);
    let (mut crowds, mut layer) = (FxHashMap::default(), FxHashSet::default());
    children.retain_mut(|child| {
        let is_new = !seen.contains(&child.hash) && layer.insert(child.hash);
        let crowd = crowds.entry(child.blank).or_insert(0);
        child.rank = child.score + CROWDING * *crowd;
        *crowd += i32::from(is_new);
        is_new
    });
    tiny_sort::stable::sort_by_key(children, |child| child.rank);
    children.truncate(width);
    seen.extend(children.iter().map(|child| child.hash));
}

/// The buffers of Prim's algorithm: for each point outside the tree, its place and its distance to it.
#[derive(Default)]
struct SpanningTree {
    rows: Vec<u8>,
    columns: Vec<u8>,
    gaps: Vec<u8>,
}

impl SpanningTree {
    /// The score of the minimum spanning tree over some different points, of which there is at least one.
    fn score(&mut self, points: impl Iterator<Item = Point>) -> i32 {
        let Self { rows, columns, gaps } = self;
        points.for_each(|[row, column]| {
            rows.push(row);
            columns.push(column);
        });
        gaps.resize(rows.len(), u8::MAX);
        let (mut nearest, mut score) = (0, 0);
        loop {
            let (row, column) = (rows.swap_remove(nearest), columns.swap_remove(nearest));
            gaps.swap_remove(nearest);
            if gaps.is_empty() {
                return score;
            }
            let (count, mut least) = (gaps.len(), u8::MAX);
            let (rows, columns, gaps) = (&rows[..count], &columns[..count], &mut gaps[..count]);
            // In this form the compiler turns it into vector code.
            for index in 0..count {
                let steps = steps([rows[index], columns[index]], [row, column]);
                gaps[index] = gaps[index].min(steps);
                least = least.min(gaps[index]);
            }
            nearest = memchr::memchr(least, gaps).expect("one gap is the least");
            score += EDGE_STEP * i32::from(least) - EDGE_DISCOUNT;
        }
    }
}

fn point(size: Size, cell: usize) -> Point {
    <[usize; 2]>::from(size.row_column(cell)).map(|it| it as u8)
}

/// The steps between two points, up to 255: a vector holds twice as many bytes as wider numbers.
#[inline(always)]
fn steps(from: Point, to: Point) -> u8 {
    from[0].abs_diff(to[0]).saturating_add(from[1].abs_diff(to[1]))
}

/// The Zobrist key of a colour in a cell. A collision only costs the beam a node.
fn key(cell: usize, colour: Colour) -> u64 {
    twox_hash::XxHash3_64::oneshot(&((cell as u32) << 16 | u32::from(colour)).to_le_bytes())
}

/// For each cell, the steps to the nearest one that has `colour` in `goal`.
fn distances(size: Size, goal: &[Colour], colour: Colour) -> Vec<u16> {
    let mut all: Vec<_> = goal.iter().map(|&it| if it == colour { 0 } else { u16::MAX }).collect();
    let mut queue: VecDeque<_> = (0..goal.len()).filter(|&cell| all[cell] == 0).collect();
    while let Some(cell) = queue.pop_front() {
        for (_, next) in size.moves(cell) {
            if all[next] == u16::MAX {
                all[next] = all[cell] + 1;
                queue.push_back(next);
            }
        }
    }
    all
}
