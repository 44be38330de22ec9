//! Answers small boards from a complete table, with no search.

use std::ops::ControlFlow;

use super::answer::Answer;
use super::goal_engines::GoalEngines;
use super::tuning::{JOBS_PER_THREAD, LOOK_UPS_PER_JOB};
use crate::Error;
use crate::platform::parallel;
use crate::puzzle::Board;
use crate::tables::complete::Complete;

/// Gives the answers of the first of `boards`, in order, and says how many those were.
pub(super) fn look_up_some<A: Answer>(
    table: &Complete,
    &GoalEngines { machine, options, ref goal }: &GoalEngines,
    boards: &[Board],
    give: impl FnMut(Result<A, Error>) -> ControlFlow<()>,
) -> ControlFlow<(), usize> {
    let look_up = |board: &Board| match table.find_board(board, &goal.reduction) {
        Some(found) => Ok(A::looked_up(table, goal, board, found)),
        None => A::unsolvable(board, options),
    };
    let threads = if boards.len() < 2 * LOOK_UPS_PER_JOB { 1 } else { machine.threads() };
    if threads == 1 {
        boards.iter().map(look_up).try_for_each(give)?;
        return ControlFlow::Continue(boards.len());
    }
    let boards = &boards[..boards.len().min(JOBS_PER_THREAD * threads * LOOK_UPS_PER_JOB)];
    let answers = parallel::map(threads, boards.chunks(LOOK_UPS_PER_JOB), |boards| {
        boards.iter().map(look_up).collect::<Vec<_>>()
    });
    answers.into_iter().flatten().try_for_each(give)?;
    ControlFlow::Continue(boards.len())
}
