//! A slow and obvious search through the public interface, for tests to compare with.

use std::collections::{HashMap, VecDeque};

use slidewise::{Board, Metric, Move, Resources, Size, Solver};

pub const METRICS: [Metric; 2] = [Metric::Single, Metric::Multi];

pub fn size(width: usize, height: usize) -> Size {
    Size::new(width, height).unwrap()
}

pub fn solver() -> Solver {
    Solver::with(Resources::new().cache(None))
}

/// Each legal move as its direction, its number of tiles and the board after it.
pub fn pushes(board: &Board, metric: Metric) -> Vec<(Move, usize, Board)> {
    let longest = if metric == Metric::Single { 1 } else { usize::MAX };
    let push = |step, tiles| Some((step, tiles, board.after(&vec![step; tiles]).ok()?));
    let line = |step| (1..=longest).map_while(move |tiles| push(step, tiles));
    Move::ALL.into_iter().flat_map(line).collect()
}

/// The distance of every board that can reach `goal`.
pub fn distances(goal: &Board, metric: Metric) -> HashMap<Board, usize> {
    let mut known = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal.clone(), 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        for (_, _, next) in pushes(&board, metric) {
            if !known.contains_key(&next) {
                known.insert(next.clone(), distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    known
}
