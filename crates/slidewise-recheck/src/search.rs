//! Iterative-deepening A* (Korf 1985). It cuts a path only if that undoes its last move, or if a
//! pattern database says that it cannot end in time.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::puzzle::{Geometry, Puzzle};
use crate::tables::{self, PatternView};
use crate::threads;

/// The tiles in a pattern: at first, and for a search that would take too long with so few.
const FEW_TILES: usize = 5;
const MANY_TILES: usize = 6;
/// Building the larger tables takes about as long as so many nodes for each entry of one.
const NODES_PER_ENTRY: f64 = 2.0;
/// About how many times larger each iteration is than the one before.
const GROWTH: f64 = 6.0;
/// Each path of this many moves is a job for one thread. There are thousands.
const JOB_DEPTH: usize = 10;

/// Keeps the tables from one board to the next.
#[derive(Default)]
pub struct Searcher(Option<(Geometry, usize, [PatternView; 2])>);

impl Searcher {
    /// A shortest solution of a solvable puzzle, if it has fewer than `length` moves.
    pub fn shorter_than(&mut self, puzzle: &Puzzle, length: usize) -> Option<Vec<char>> {
        let (geometry, mut nodes) = (puzzle.geometry, 0);
        // Each move takes the blank to the other colour of a chessboard. So the length of any
        // solution differs from that of the known one by an even number.
        for threshold in (length % 2..length).step_by(2) {
            let nodes_ahead = nodes as f64 * GROWTH.powi(((length - threshold) / 2) as i32);
            let is_long =
                nodes_ahead > NODES_PER_ENTRY * geometry.cells().pow(MANY_TILES as u32) as f64;
            // The first iterations are too small to tell how fast the others grow.
            let is_known = nodes > geometry.cells().pow(FEW_TILES as u32) as u64;
            let views =
                self.views(geometry, if is_long && is_known { MANY_TILES } else { FEW_TILES });
            let solution;
            (solution, nodes) = iteration(puzzle, views, threshold);
            if solution.is_some() {
                return solution;
            }
        }
        None
    }

    /// Views for a geometry, with patterns of at least so many tiles.
    fn views(&mut self, geometry: Geometry, tiles: usize) -> &[PatternView; 2] {
        self.0.take_if(|(own, own_tiles, _)| *own != geometry || *own_tiles < tiles);
        &self.0.get_or_insert_with(|| (geometry, tiles, tables::views(geometry, tiles))).2
    }
}

/// A solution of at most `threshold` moves if there is one, and the nodes that it took to tell.
fn iteration(
    puzzle: &Puzzle,
    views: &[PatternView; 2],
    threshold: usize,
) -> (Option<Vec<char>>, u64) {
    let (moves, mut jobs) = (puzzle.geometry.moves(), Vec::new());
    let shallow = Walk::new(puzzle, views, &moves).explore(threshold, &mut |walk| {
        if walk.path.len() == JOB_DEPTH {
            jobs.push(walk.clone());
        }
        walk.path.len() < JOB_DEPTH
    });
    let (solution, nodes) = (shallow.map_or_else(OnceLock::new, OnceLock::from), AtomicU64::new(0));
    threads::for_each(jobs.len(), |job| {
        let mut count = 0;
        let found = jobs[job].clone().explore(threshold, &mut |_| {
            count += 1;
            solution.get().is_none()
        });
        if let Some(path) = found {
            solution.get_or_init(|| path);
        }
        nodes.fetch_add(count, Relaxed);
    });
    (solution.into_inner(), nodes.into_inner())
}

/// A depth-first search, at the end of some path from the start.
#[derive(Clone)]
struct Walk<'a> {
    views: &'a [PatternView; 2],
    moves: &'a [Vec<(char, usize)>],
    puzzle: Puzzle,
    /// Each move, with the cell that the blank left.
    path: Vec<(char, usize)>,
    /// For each view, the index in each of its tables, and the sum of those entries.
    indices: [Vec<usize>; 2],
    bounds: [usize; 2],
}

impl<'a> Walk<'a> {
    fn new(puzzle: &Puzzle, views: &'a [PatternView; 2], moves: &'a [Vec<(char, usize)>]) -> Self {
        let (mut indices, mut bounds) = ([Vec::new(), Vec::new()], [0; 2]);
        for ((view, indices), bound) in views.iter().zip(&mut indices).zip(&mut bounds) {
            indices.resize(view.tables.len(), 0);
            for cell in (0..puzzle.homes.len()).filter(|&cell| cell != puzzle.blank) {
                let (table, place) = view.tiles[puzzle.homes[cell]];
                indices[table] += view.digits[cell] * place;
            }
            for (table, &index) in view.tables.iter().zip(&*indices) {
                *bound += usize::from(table[index].load(Relaxed));
            }
        }
        Self { views, moves, puzzle: puzzle.clone(), path: Vec::new(), indices, bounds }
    }

    /// Slides the tile in `source`. To slide it back undoes that.
    #[inline(always)]
    fn slide(&mut self, source: usize) {
        for (number, view) in self.views.iter().enumerate() {
            let (table, place) = view.tiles[self.puzzle.homes[source]];
            let (index, table) = (&mut self.indices[number][table], &view.tables[table]);
            self.bounds[number] -= usize::from(table[*index].load(Relaxed));
            *index = *index - view.digits[source] * place + view.digits[self.puzzle.blank] * place;
            self.bounds[number] += usize::from(table[*index].load(Relaxed));
        }
        self.puzzle.slide(source);
    }

    /// A solution of at most `threshold` moves that begins with the path. It goes beyond a node
    /// only if `enter` agrees.
    fn explore(
        &mut self,
        threshold: usize,
        enter: &mut impl FnMut(&Self) -> bool,
    ) -> Option<Vec<char>> {
        if self.bounds[0] == 0 && self.puzzle.is_solved() {
            return Some(self.path.iter().map(|&(letter, _)| letter).collect());
        }
        if !enter(self) {
            return None;
        }
        let (blank, before) = (self.puzzle.blank, self.path.last().map(|&(_, cell)| cell));
        for &(letter, source) in self.moves[blank].iter().filter(|it| Some(it.1) != before) {
            self.slide(source);
            self.path.push((letter, blank));
            if self.path.len() + self.bounds[0].max(self.bounds[1]) <= threshold
                && let Some(solution) = self.explore(threshold, enter)
            {
                return Some(solution);
            }
            self.path.pop();
            self.slide(blank);
        }
        None
    }
}
