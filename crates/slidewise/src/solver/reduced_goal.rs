//! A goal as the engines see it, and the way back from their moves to an answer.

use std::time::Duration;

use super::answer::Solution;
use crate::proof::Bounds;
use crate::puzzle::{Board, Metric, Move, Moves, Reduction};
use crate::tables::Family;

/// One goal and metric, for boards of one size.
pub(super) struct ReducedGoal {
    pub goal: Board,
    pub reduction: Reduction,
    pub family: Family,
}

impl ReducedGoal {
    pub fn new(goal: Board, metric: Metric) -> Self {
        let reduction = Reduction::new(&goal);
        let (size, blank_home) = reduction.target();
        Self { family: Family { size, blank_home, metric }, goal, reduction }
    }

    /// The answer for a board whose bounds have a solution.
    pub fn answer(&self, board: &Board, mut bounds: Bounds, elapsed: Duration) -> Solution {
        let (lower_bound, (nodes, iterations)) = (bounds.lower(), bounds.take_report());
        let moves = bounds.into_moves().expect("the constructive solver always succeeds");
        Solution { iterations, ..self.solution(board, moves, lower_bound, nodes, elapsed) }
    }

    /// Takes moves back to the board, and checks them there.
    pub fn solution(
        &self,
        board: &Board,
        moves: Vec<Move>,
        lower_bound: usize,
        nodes: u64,
        elapsed: Duration,
    ) -> Solution {
        let (moves, metric) = (self.reduction.restore(moves), self.family.metric);
        checked_solution(board, |end| *end == self.goal, moves, metric, lower_bound, nodes, elapsed)
    }
}

/// The last step of every answer: replays the moves on the caller's board.
pub(super) fn checked_solution(
    board: &Board,
    is_goal: impl Fn(&Board) -> bool,
    moves: Moves,
    metric: Metric,
    lower_bound: usize,
    nodes: u64,
    elapsed: Duration,
) -> Solution {
    let length = moves.length(metric);
    assert!(
        lower_bound <= length && board.after(&moves).is_ok_and(|end| is_goal(&end)),
        "slidewise has a fault: it found a wrong answer for {board}, and withholds it"
    );
    Solution { moves, metric, length, lower_bound, nodes, elapsed, iterations: Vec::new() }
}
