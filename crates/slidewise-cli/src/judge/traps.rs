//! Boards on which A* and IDA* miss the fewest moves if their heuristic has a usual fault. Random
//! boards do not suffice: a Manhattan distance that counts the blank fails on one 4x4 in a hundred.
//!
//! Both searches find a path whose highest `g + h` is least. A board is a *trap* if no such path is
//! a shortest one. Then the answer is too long however the program breaks ties.

use std::ops::RangeInclusive;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use slidewise::{Board, Move};

/// The length of the random walks that make candidates. Nearer to the goal, traps are rarer.
const WALK: usize = 22;
/// The nodes for each faulty heuristic, which take about a tenth of a second.
const NODES: u64 = 6_000_000;
/// The nodes for one search. A board that needs more would take a student's program too long.
const NODES_PER_SEARCH: u64 = 20_000;
/// A walk costs about as much as this many nodes.
const NODES_PER_WALK: u64 = 100;

/// How far a tile is from its home.
#[derive(Clone, Copy)]
struct Offset {
    rows: usize,
    columns: usize,
    /// The difference of the two cells' places in a flat list.
    places: usize,
    is_blank: bool,
}

/// What one tile adds to an estimate.
type Heuristic = fn(Offset) -> usize;

const MANHATTAN: Heuristic = |it| if it.is_blank { 0 } else { it.rows + it.columns };
const FAULTY: [Heuristic; 3] = [
    // The Manhattan distance with the blank.
    |it| it.rows + it.columns,
    // The straight distance without its square root.
    |it| if it.is_blank { 0 } else { it.rows.pow(2) + it.columns.pow(2) },
    // The distance in a flat list.
    |it| if it.is_blank { 0 } else { it.places },
];

/// Up to `count` traps for each faulty heuristic, at `distances` from `goal` in single-tile moves.
pub fn find(
    goal: &Board,
    distances: &RangeInclusive<usize>,
    count: usize,
    seed: u64,
) -> Vec<Board> {
    let (mut rng, mut traps) = (SplitMix64::seed_from_u64(seed), Vec::new());
    let steps = WALK.clamp(*distances.start(), *distances.end());
    let manhattan = Search::new(goal, MANHATTAN);
    for heuristic in FAULTY {
        let (faulty, enough) = (Search::new(goal, heuristic), traps.len() + count);
        let mut nodes = 0;
        while traps.len() < enough && nodes < NODES {
            let board = walk(goal, steps, &mut rng);
            nodes += NODES_PER_WALK;
            if let Some(fewest) = manhattan.length(&board, &mut nodes)
                && distances.contains(&fewest)
                && faulty.length(&board, &mut nodes) > Some(fewest)
            {
                traps.push(board);
            }
        }
    }
    traps
}

/// `goal` after random moves, none of which undoes the last. It needs two rows and two columns.
fn walk(goal: &Board, steps: usize, rng: &mut SplitMix64) -> Board {
    let (mut board, mut last, mut made) = (goal.clone(), None, 0);
    while made < steps {
        let step = Move::ALL[rng.next_u32() as usize % Move::ALL.len()];
        if last != Some(step.opposite()) && board.slide(step).is_some() {
            last = Some(step);
            made += 1;
        }
    }
    board
}

/// IDA* with one heuristic.
struct Search {
    /// For each tile and each cell, what the tile adds to the estimate there.
    costs: Vec<Vec<usize>>,
}

/// One iteration of a [`Search`].
struct Iteration<'a> {
    costs: &'a [Vec<usize>],
    board: Board,
    threshold: usize,
    nodes: u64,
    shortest: Option<usize>,
}

impl Search {
    fn new(goal: &Board, heuristic: Heuristic) -> Self {
        let (width, cells) = (goal.size().width(), goal.size().cells());
        let mut costs = vec![Vec::new(); cells];
        for (home, tile) in goal.tiles().iter().enumerate() {
            let offset = |cell: usize| Offset {
                rows: (cell / width).abs_diff(home / width),
                columns: (cell % width).abs_diff(home % width),
                places: cell.abs_diff(home),
                is_blank: tile.is_blank(),
            };
            costs[usize::from(tile.number())] = (0..cells).map(offset).map(heuristic).collect();
        }
        Self { costs }
    }

    /// The shortest solution in the first iteration that has any, unless that takes too many nodes.
    /// It adds the nodes that it takes to `spent`.
    fn length(&self, board: &Board, spent: &mut u64) -> Option<usize> {
        let tiles = board.tiles().iter().enumerate();
        let estimate = tiles.map(|(cell, tile)| self.costs[usize::from(tile.number())][cell]).sum();
        let (costs, board) = (&self.costs[..], board.clone());
        let mut iteration =
            Iteration { costs, board, threshold: estimate, nodes: 0, shortest: None };
        while iteration.shortest.is_none() && iteration.nodes < NODES_PER_SEARCH {
            iteration.visit(0, estimate, None);
            iteration.threshold += 1;
        }
        *spent += iteration.nodes;
        iteration.shortest.filter(|_| iteration.nodes < NODES_PER_SEARCH)
    }
}

impl Iteration<'_> {
    fn visit(&mut self, moves: usize, estimate: usize, last: Option<Move>) {
        self.nodes += 1;
        if moves + estimate > self.threshold || self.nodes >= NODES_PER_SEARCH {
            return;
        }
        if estimate == 0 {
            self.shortest = Some(self.shortest.map_or(moves, |shortest| shortest.min(moves)));
            return;
        }
        let to = self.board.blank().index();
        for step in Move::ALL.into_iter().filter(|step| last != Some(step.opposite())) {
            let Some(tile) = self.board.slide(step) else { continue };
            let from = self.board.blank().index();
            let (tile, blank) = (&self.costs[usize::from(tile.number())], &self.costs[0]);
            let estimate = estimate + tile[to] + blank[from] - tile[from] - blank[to];
            self.visit(moves + 1, estimate, Some(step));
            self.board.slide(step.opposite());
        }
    }
}
