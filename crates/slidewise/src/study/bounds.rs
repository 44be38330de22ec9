//! The estimates of a board's distance, side by side.

use std::time::Duration;

use super::Heuristic;
use crate::platform::parallel;
use crate::puzzle::{Position, Problem};
use crate::{Board, Error, Options, Solver};

/// Enough boards for a thread that taking them costs nothing.
const BOARDS_PER_JOB: usize = 256;

/// Numbers of moves that no solution of a board is shorter than. See [`Heuristic`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct LowerBounds {
    /// Whether the board has any solution.
    pub solvable: bool,
    /// By [`Heuristic::Misplaced`].
    pub misplaced: usize,
    /// By [`Heuristic::Manhattan`].
    pub manhattan: usize,
    /// By [`Heuristic::LinearConflict`].
    pub linear_conflict: usize,
    /// By the solver's strongest pattern databases. There is none for an unsolvable board, for a
    /// size without tables, or if those do not fit the limits.
    pub tables: Option<usize>,
}

/// The lower bounds of each board, with no search.
///
/// The tables are built if they are not in the cache, which takes seconds for 4x4 and 5x5. There is
/// no time limit by default, and a limit of zero does without them.
///
/// ```
/// use slidewise::{Options, Solver, study};
///
/// let boards = ["8 6 7/2 5 4/3 0 1".parse()?];
/// let bounds = study::bounds(&Solver::new(), &boards, &Options::new()).remove(0)?;
/// assert_eq!((bounds.manhattan, bounds.linear_conflict), (21, 23));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn bounds(
    solver: &Solver,
    boards: &[Board],
    options: &Options,
) -> Vec<Result<LowerBounds, Error>> {
    let budget = solver.budget(options).within(options.time_limit.unwrap_or(Duration::MAX));
    let of_one_size = |boards: &[Board]| -> Result<Vec<_>, Error> {
        if options.goal.target().is_some() {
            return Err(Error::NotForTargets("a heuristic's bound"));
        }
        let goal = options.goal.board(boards[0].size())?;
        let tables = solver.pattern_bound(&goal, options.metric, &budget);
        let of_board = |board: &Board| {
            let position = Position::new(board, &goal);
            let problem = Problem::<Vec<u16>>::new(&position, options.metric);
            let estimate = |heuristic: Heuristic| heuristic.estimate(&problem, &problem.start);
            let solvable = position.is_solvable();
            Ok(LowerBounds {
                solvable,
                misplaced: estimate(Heuristic::Misplaced),
                manhattan: estimate(Heuristic::Manhattan),
                linear_conflict: estimate(Heuristic::LinearConflict),
                tables: tables.as_ref().filter(|_| solvable).map(|bound| bound(board)),
            })
        };
        let jobs = parallel::map(budget.threads, boards.chunks(BOARDS_PER_JOB), |boards| {
            let of_each =
                |board| if budget.cancelled() { Err(Error::Stopped) } else { of_board(board) };
            boards.iter().map(of_each).collect::<Vec<_>>()
        });
        Ok(jobs.concat())
    };
    boards
        .chunk_by(|a, b| a.size() == b.size())
        .flat_map(|boards| {
            of_one_size(boards).unwrap_or_else(|error| vec![Err(error); boards.len()])
        })
        .collect()
}
