//! The first steps of one search, to set beside a search by hand or by one's own program.

use super::textbook::{self, Meter};
use super::{Algorithm, Heuristic};
use crate::puzzle::{Position, Problem};
use crate::{Board, Error, Options, Solver};

/// A board that a search expanded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expansion {
    /// The board.
    pub board: Board,
    /// `g`: the moves by which the search reached it, from the goal in the backward half of a
    /// bidirectional search.
    pub moves: usize,
    /// `h`: the estimate of the moves left, if the algorithm has a heuristic.
    pub estimate: Option<usize>,
}

/// The first `count` boards that `algorithm` expands, or all if it ends or reaches a limit sooner.
///
/// The limits are those of [`compare`](super::compare()). [`Algorithm::Slidewise`] has no trace.
///
/// ```
/// use slidewise::study::{self, Algorithm, Heuristic};
/// use slidewise::{Options, Solver};
///
/// let (board, algorithm) = ("1 0 3/4 2 5/7 8 6".parse()?, Algorithm::AStar(Heuristic::Manhattan));
/// let trace = study::trace(&Solver::new(), &board, algorithm, 10, &Options::new())?;
/// assert_eq!((trace.len(), trace[1].moves, trace[1].estimate), (3, 1, Some(2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn trace(
    solver: &Solver,
    board: &Board,
    algorithm: Algorithm,
    count: usize,
    options: &Options,
) -> Result<Vec<Expansion>, Error> {
    if options.goal.target().is_some() {
        return Err(Error::NotForTargets("a comparison of algorithms"));
    }
    if let Some(why) = board.why_unsolvable(&options.goal)? {
        return Err(Error::Unsolvable(why));
    }
    let goal = options.goal.board(board.size())?;
    let budget =
        solver.budget(options).within(options.time_limit.unwrap_or(textbook::DEFAULT_LIMIT));
    let mut meter = Meter::new(budget, board.size()).tracing(&goal, count);
    textbook::search(algorithm, &Position::new(board, &goal), options.metric, &mut meter);
    let expansion = |(expanded, moves): (Board, usize)| {
        let problem = Problem::<Vec<u16>>::new(&Position::new(&expanded, &goal), options.metric);
        let estimate = |heuristic: Heuristic| heuristic.estimate(&problem, &problem.start);
        let estimate = algorithm.heuristic().map(estimate);
        Expansion { board: expanded.labelled_as(board), moves, estimate }
    };
    Ok(meter.traced.into_iter().map(expansion).collect())
}
