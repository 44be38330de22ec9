//! What the engine returns.

use std::fmt;
use std::time::Duration;

use crate::{Metric, Slide};

/// Moves that reach the goal, with a proven bound on how few could.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The moves, one cell at a time. The engine has replayed them.
    pub moves: Vec<Slide>,
    /// How the moves are counted.
    pub metric: Metric,
    /// The number of moves in that metric.
    pub length: usize,
    /// No solution is shorter than this.
    pub lower_bound: usize,
    /// The number of positions that the search expanded.
    pub nodes: u64,
    /// The time spent on this puzzle.
    pub elapsed: Duration,
}

impl Solution {
    /// Whether it is proven that no solution is shorter.
    pub fn is_optimal(&self) -> bool {
        self.length == self.lower_bound
    }

    /// What the solution and its bound say of the puzzle's distance.
    pub fn distance(&self) -> Distance {
        Distance::between(self.lower_bound, Some(self.length))
    }
}

/// Why the engine has no solution to give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoSolution {
    /// It is proven that there is none.
    #[error("the board is unsolvable. {0}")]
    Unsolvable(Unsolvable),
    /// There may be one, but the search ended first.
    #[error("no solution was found. {0}")]
    Undecided(Undecided),
}

impl NoSolution {
    /// What is known of the puzzle's distance.
    pub fn distance(&self) -> Distance {
        match self {
            Self::Unsolvable(_) => Distance::Unsolvable,
            Self::Undecided(undecided) => Distance::between(undecided.lower_bound, None),
        }
    }
}

/// Why a puzzle cannot reach its goal. It displays as an explanation in plain words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unsolvable {
    /// With one blank, a goal with the tiles in ascending order that the puzzle does reach: `last`,
    /// `first`, or the slash form of one with the blank in a spare slot.
    pub reaches: Option<String>,
    /// The labels of two tiles to swap, after which the puzzle reaches its goal.
    pub swap: Option<[String; 2]>,
    cause: String,
}

impl Unsolvable {
    pub(crate) fn because(cause: String) -> Self {
        Self { reaches: None, swap: None, cause }
    }
}

impl fmt::Display for Unsolvable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        if let Some(goal) = &self.reaches {
            write!(f, " The board does reach the goal \"{goal}\".")?;
        }
        match &self.swap {
            Some([a, b]) => write!(f, " Swapping tiles {a} and {b} makes it solvable."),
            None => Ok(()),
        }
    }
}

/// What ended a search early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time limit.
    Time,
    /// The memory allowed.
    Memory,
    /// The cancellation token.
    Cancel,
}

/// A search that met a limit before it found a solution or ruled one out. It displays as sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undecided {
    /// No solution is shorter than this.
    pub lower_bound: usize,
    /// What ended the search.
    pub limit: Limit,
    /// The number of positions that the search expanded.
    pub nodes: u64,
    /// The time spent on this puzzle.
    pub elapsed: Duration,
}

impl fmt::Display for Undecided {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ended = match self.limit {
            Limit::Time => "ran out of time",
            Limit::Memory => "ran out of memory",
            Limit::Cancel => "was stopped",
        };
        let moves = if self.lower_bound == 1 { "move" } else { "moves" };
        write!(
            f,
            "The search {ended}. If there is a solution, it has at least {} {moves}.",
            self.lower_bound
        )
    }
}

/// The fewest moves from a position to its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Distance {
    /// The proven number.
    Exact(usize),
    /// No moves reach the goal.
    Unsolvable,
    /// The proof met a limit.
    Unproven {
        /// No solution is shorter than this.
        lower_bound: usize,
        /// The length of the best solution, if one was found.
        upper_bound: Option<usize>,
    },
}

impl From<slidewise::Distance> for Distance {
    #[inline]
    fn from(distance: slidewise::Distance) -> Self {
        distance
            .bounds()
            .map_or(Self::Unsolvable, |(lower, upper)| Self::between(lower, Some(upper)))
    }
}

impl Distance {
    /// What an answer of the engine says of the distance.
    pub fn of(answer: &Result<Solution, NoSolution>) -> Self {
        answer.as_ref().map_or_else(NoSolution::distance, Solution::distance)
    }

    pub(crate) fn between(lower_bound: usize, upper_bound: Option<usize>) -> Self {
        match upper_bound {
            Some(length) if length == lower_bound => Self::Exact(length),
            _ => Self::Unproven { lower_bound, upper_bound },
        }
    }

    /// The proven number of moves, if there is one.
    pub fn exact(self) -> Option<usize> {
        self.upper_bound().filter(|_| matches!(self, Self::Exact(_)))
    }

    /// No solution is shorter than this. It is `None` if the puzzle is unsolvable.
    pub fn lower_bound(self) -> Option<usize> {
        match self {
            Self::Exact(lower_bound) | Self::Unproven { lower_bound, .. } => Some(lower_bound),
            Self::Unsolvable => None,
        }
    }

    /// The length of the best solution, if one is known.
    pub fn upper_bound(self) -> Option<usize> {
        match self {
            Self::Exact(length) => Some(length),
            Self::Unproven { upper_bound, .. } => upper_bound,
            Self::Unsolvable => None,
        }
    }

    /// Whether moves reach the goal, if that is known.
    pub fn is_solvable(self) -> Option<bool> {
        if self == Self::Unsolvable { Some(false) } else { self.upper_bound().map(|_| true) }
    }
}
