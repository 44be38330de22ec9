//! The boards that a program is tested on, with their solutions.

use std::ops::RangeInclusive;

use slidewise::{Board, Metric, Move, Moves, Options, Selection, Size, Solver, study};

use super::traps;
use crate::error::{CommandError, solvable};

/// Up to this many cells, a census finds the hardest boards at once.
const CENSUS_CELLS: usize = 10;
/// Larger boards are tested up to this distance, which a textbook's A* manages on 4x4.
const USUAL_DISTANCE: usize = 30;
/// Up to this many cells, the blank is tried in each, and boards are sought that trap heuristics.
const THOROUGH_CELLS: usize = 25;
/// The most boards of each special kind: the hardest, the traps for one heuristic, and the random
/// unsolvable ones.
const OF_A_KIND: usize = 3;
/// The search for a simpler board tries whole layers until they hold this many: on 3x3, all 420
/// boards within 9 moves, which takes Python ten seconds at worst.
const NEAREST: usize = 400;
/// Within this distance lie only 15 boards of 3x3.
const NEAR: usize = 3;

#[derive(Clone)]
pub struct Case {
    pub board: Board,
    /// The fewest moves, unless the board is unsolvable.
    pub distance: Option<usize>,
    /// An optimal solution, if there is any.
    pub solution: Moves,
}

pub struct TestSet {
    /// From the simplest on, with the unsolvable ones last.
    pub cases: Vec<Case>,
    /// All boards up to some distance, the nearest first.
    pub nearest: Vec<Case>,
    /// How many boards can reach the goal, if the puzzle is small enough to count them.
    pub solvable_boards: Option<u64>,
}

impl TestSet {
    /// A set with `count` random boards at each of `distances`, which by default are all that are
    /// practical.
    pub fn new(
        size: Size,
        distances: Option<RangeInclusive<usize>>,
        count: usize,
        seed: u64,
        with_unsolvable: bool,
        options: &Options,
    ) -> Result<Self, CommandError> {
        let solver = Solver::new();
        let select = |count, distances, unsolvable| -> Result<Vec<Board>, CommandError> {
            let mut selection = Selection::default();
            (selection.count, selection.distances, selection.unsolvable) =
                (count, distances, unsolvable);
            solver
                .select_scrambles(size, &selection, seed, options)?
                .map(|it| Ok(it?.board))
                .collect()
        };
        let solve = |board: Board| {
            let solution = solvable(solver.solve(&board, options))?.ok();
            if solution.as_ref().is_some_and(|solution| !solution.is_optimal()) {
                return Err(slidewise::Error::Stopped.into());
            }
            let (distance, solution) = solution.map(|it| (it.length, it.moves)).unzip();
            Ok(Case { board, distance, solution: solution.unwrap_or_default() })
        };

        let is_line = size.width().min(size.height()) == 1;
        let is_small = size.cells() <= CENSUS_CELLS || is_line;
        let census = is_small.then(|| study::census(&solver, size, options)).transpose()?;
        let farthest = census.as_ref().map_or(USUAL_DISTANCE, |census| census.counts.len() - 1);
        let solvable_boards = census.as_ref().map(|census| census.counts.iter().sum());
        let mut nearest = Vec::new();
        for distance in 0..=farthest {
            if nearest.len() < NEAREST {
                nearest.extend(select(None, Some(distance..=distance), false)?);
            }
        }
        let nearest = nearest.into_iter().map(solve).collect::<Result<Vec<_>, CommandError>>()?;

        let distances = distances.unwrap_or(0..=farthest);
        let width = (distances.end() - distances.start()).saturating_add(1);
        let easiest = nearest.iter().filter(|case| case.distance <= Some(1));
        let mut boards: Vec<_> = easiest.map(|case| case.board.clone()).collect();
        boards.extend(select(Some(count.saturating_mul(width)), Some(distances.clone()), false)?);
        boards.extend(census.into_iter().flat_map(|census| census.farthest).take(OF_A_KIND));
        if size.cells() <= THOROUGH_CELLS {
            let middle = distances.start() + width / 2;
            let base = select(Some(1), Some(middle..=middle), false)?.remove(0);
            boards.extend(with_each_blank(&base));
        }
        let goal = &nearest[0].board;
        // On a line or on 2x2, a search has no choice of ways in which it could go wrong.
        let has_traps = (5..=THOROUGH_CELLS).contains(&size.cells()) && !is_line;
        if has_traps && options.metric == Metric::Single && *distances.start() <= USUAL_DISTANCE {
            boards.extend(traps::find(goal, &distances, OF_A_KIND, seed));
        }
        if let Some(swapped) = with_last_tiles_swapped(goal).filter(|_| with_unsolvable) {
            boards.push(swapped);
            boards.extend(select(Some(OF_A_KIND), None, true)?);
        }

        let mut cases: Vec<Case> = Vec::new();
        for board in boards {
            let case = solve(board.labelled_as(goal))?;
            let is_wanted = case.distance.is_none_or(|distance| distances.contains(&distance));
            if is_wanted && cases.iter().all(|other| other.board != case.board) {
                cases.push(case);
            }
        }
        cases.sort_by_key(|case| case.distance.unwrap_or(usize::MAX));
        Ok(Self { cases, nearest, solvable_boards })
    }
}

impl Case {
    /// Whether any search for the fewest moves would be tiny, though it has something to do.
    pub fn is_near(&self) -> bool {
        matches!(self.distance, Some(1..=NEAR))
    }

    /// The boards that the solution passes, from the goal back.
    pub fn on_the_way(&self, metric: Metric) -> Vec<Self> {
        let (mut cases, mut case) = (Vec::new(), self.clone());
        for push in metric.pushes(&self.solution) {
            case = Self {
                board: case.board.after(push).expect("a solution is legal"),
                distance: case.distance.map(|distance| distance - 1),
                solution: case.solution[push.len()..].to_vec().into(),
            };
            cases.insert(0, case.clone());
        }
        cases
    }
}

/// `board` after moves that take its blank to each cell.
fn with_each_blank(board: &Board) -> Vec<Board> {
    let mut corner = board.clone();
    while corner.slide(Move::Down).or_else(|| corner.slide(Move::Right)).is_some() {}
    let line =
        |first, step| std::iter::successors(Some(first), move |it: &Board| it.after(&[step]).ok());
    line(corner, Move::Up).flat_map(|first| line(first, Move::Left)).collect()
}

/// The simplest unsolvable board, if there are two tiles to swap.
fn with_last_tiles_swapped(goal: &Board) -> Option<Board> {
    let mut numbers: Vec<_> = goal.tiles().iter().map(|tile| tile.number()).collect();
    let mut tiles = (0..numbers.len()).rev().filter(|&cell| cell != goal.blank().index());
    numbers.swap(tiles.next()?, tiles.next()?);
    Board::new(goal.size(), numbers).ok()
}
