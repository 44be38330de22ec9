//! What the solver returns.

use std::time::Duration;

use super::options::Options;
use super::reduced_goal::ReducedGoal;
use crate::platform::Instant;
use crate::tables::complete::{Complete, Found};
use crate::{Board, Error, Iteration, Metric, Moves};

/// Moves that reach the goal, with a proven bound on how few could.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The moves. The solver has replayed them.
    pub moves: Moves,
    /// How the moves are counted.
    pub metric: Metric,
    /// The number of moves in that metric.
    pub length: usize,
    /// No solution is shorter than this.
    pub lower_bound: usize,
    /// The number of boards that the search expanded.
    pub nodes: u64,
    /// The time spent on this board.
    pub elapsed: Duration,
    /// The iterations of its proof, if [`Options::report`](crate::Options::report) asks for them.
    pub iterations: Vec<Iteration>,
}

impl Solution {
    /// Whether it is proven that no solution is shorter.
    pub fn is_optimal(&self) -> bool {
        self.length == self.lower_bound
    }

    /// What the solution and its bound say of the board's distance.
    pub fn distance(&self) -> Distance {
        Distance::between(self.lower_bound, self.length)
    }
}

/// The fewest moves from a board to its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Distance {
    /// The proven number.
    Exact(usize),
    /// No moves reach the goal.
    Unsolvable,
    /// The proof was cancelled, or ran out of time.
    Unproven {
        /// No solution is shorter than this.
        lower_bound: usize,
        /// The length of the best solution found.
        upper_bound: usize,
    },
}

impl Distance {
    /// What a pair of proven bounds says of a distance.
    pub(crate) fn between(lower_bound: usize, upper_bound: usize) -> Self {
        if lower_bound == upper_bound {
            Self::Exact(upper_bound)
        } else {
            Self::Unproven { lower_bound, upper_bound }
        }
    }

    /// The lower and the upper bound, unless the board is unsolvable.
    pub fn bounds(self) -> Option<(usize, usize)> {
        match self {
            Self::Exact(length) => Some((length, length)),
            Self::Unproven { lower_bound, upper_bound } => Some((lower_bound, upper_bound)),
            Self::Unsolvable => None,
        }
    }

    /// The proven number of moves, if there is one.
    pub fn exact(self) -> Option<usize> {
        match self {
            Self::Exact(length) => Some(length),
            Self::Unsolvable | Self::Unproven { .. } => None,
        }
    }
}

/// What a batch is asked for.
pub(super) trait Answer: Send + Sized {
    /// Whether only a proof will do, whatever the options say.
    const NEEDS_PROOF: bool;

    fn unsolvable(board: &Board, options: &Options) -> Result<Self, Error>;
    fn looked_up(table: &Complete, goal: &ReducedGoal, board: &Board, found: Found) -> Self;
    fn found(solution: Solution) -> Self;
}

impl Answer for Distance {
    const NEEDS_PROOF: bool = true;

    fn unsolvable(_: &Board, _: &Options) -> Result<Self, Error> {
        Ok(Self::Unsolvable)
    }

    fn looked_up(_: &Complete, _: &ReducedGoal, _: &Board, found: Found) -> Self {
        Self::Exact(found.distance())
    }

    fn found(solution: Solution) -> Self {
        solution.distance()
    }
}

impl Answer for Solution {
    const NEEDS_PROOF: bool = false;

    fn unsolvable(board: &Board, options: &Options) -> Result<Self, Error> {
        Err(Error::Unsolvable(
            board.why_unsolvable(&options.goal)?.expect("the board is unsolvable"),
        ))
    }

    fn looked_up(table: &Complete, goal: &ReducedGoal, board: &Board, found: Found) -> Self {
        let start = Instant::now();
        let (moves, distance) = (table.solve(found), found.distance());
        let (moves, metric) = (goal.reduction.restore(moves), goal.family.metric);
        let checked = checked_solution(board, |end| *end == goal.goal, moves, metric, distance);
        Self { nodes: distance as u64, elapsed: start.elapsed(), ..checked }
    }

    fn found(solution: Solution) -> Self {
        solution
    }
}

/// The last step of every answer: replays the moves on the caller's board. The solution has no
/// nodes, time or iterations yet.
pub(super) fn checked_solution(
    board: &Board,
    is_goal: impl Fn(&Board) -> bool,
    moves: Moves,
    metric: Metric,
    lower_bound: usize,
) -> Solution {
    let (length, elapsed) = (moves.length(metric), Duration::ZERO);
    assert!(
        lower_bound <= length && board.after(&moves).is_ok_and(|end| is_goal(&end)),
        "slidewise has a fault: it found a wrong answer for {board}, and withholds it"
    );
    Solution { moves, metric, length, lower_bound, nodes: 0, elapsed, iterations: Vec::new() }
}
