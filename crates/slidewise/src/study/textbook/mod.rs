//! The searches of the textbooks, written to be read. The solver uses none of them.
//!
//! Each takes a solvable [`Problem`] and a [`Meter`], and returns the boards from the start to the
//! goal, or the limit that stopped it.

mod best_first;
mod blind;
mod deepening;
mod heuristic;
mod meter;

use std::time::Duration;

pub use heuristic::Heuristic;
pub(super) use meter::Meter;

use super::{Algorithm, Outcome};
use crate::puzzle::{Position, Problem, SearchState};
use crate::{Metric, Moves};

/// The time for each search unless the options say otherwise.
pub(super) const DEFAULT_LIMIT: Duration = Duration::from_secs(5);

/// Runs `algorithm`, or returns `None` if it is not from a textbook.
pub(super) fn search(
    algorithm: Algorithm,
    start: &Position,
    metric: Metric,
    meter: &mut Meter<'_>,
) -> Option<Result<Moves, Outcome>> {
    if start.size.cells() <= Problem::PACKED_CELLS {
        run(algorithm, &Problem::<u64>::new(start, metric), meter)
    } else {
        run(algorithm, &Problem::<Vec<u16>>::new(start, metric), meter)
    }
}

fn run<S: SearchState>(
    algorithm: Algorithm,
    problem: &Problem<S>,
    meter: &mut Meter<'_>,
) -> Option<Result<Moves, Outcome>> {
    let path = match algorithm {
        Algorithm::BreadthFirst => blind::breadth_first(problem, meter),
        Algorithm::Bidirectional => blind::bidirectional(problem, meter),
        Algorithm::DepthFirst => blind::depth_first(problem, meter),
        // All that a blind search knows of a board is whether it is the goal.
        Algorithm::IterativeDeepening => {
            deepening::search(problem, meter, |state| usize::from(*state != problem.goal))
        }
        Algorithm::IdaStar(heuristic) => {
            deepening::search(problem, meter, |state| heuristic.estimate(problem, state))
        }
        Algorithm::UniformCost => best_first::search(problem, meter, None, |g, _| g),
        Algorithm::Greedy(heuristic) => {
            best_first::search(problem, meter, Some(heuristic), |_, h| h)
        }
        Algorithm::AStar(heuristic) => {
            best_first::search(problem, meter, Some(heuristic), |g, h| g + h)
        }
        Algorithm::WeightedAStar(heuristic) => {
            best_first::search(problem, meter, Some(heuristic), |g, h| g + 2 * h)
        }
        Algorithm::Slidewise => return None,
    };
    Some(path.map(|path| problem.moves(&path)))
}

/// The boards from `end` back to the one that is its own parent.
fn ancestors<'a, S: SearchState>(end: &'a S, parent: impl Fn(&S) -> &'a S) -> Vec<S> {
    let older = |&state: &&'a S| Some(parent(state)).filter(|&parent| parent != state);
    std::iter::successors(Some(end), older).cloned().collect()
}

/// The boards from the one that is its own parent to `end`.
fn path_to<'a, S: SearchState>(end: &'a S, parent: impl Fn(&S) -> &'a S) -> Vec<S> {
    ancestors(end, parent).into_iter().rev().collect()
}
