//! Answers boards in order. Those that are quick to prove are searched together, which keeps all
//! threads busy; each of the others then gets the threads to itself.

use std::marker::PhantomData;
use std::ops::ControlFlow;

use super::answer::{Distance, Solution};
use super::long_proof::Save;
use super::machine::Machine;
use super::one_board::OneBoard;
use super::options::Options;
use super::prover::Prover;
use super::reduced_goal::ReducedGoal;
use super::schedule::{Schedule, TimePool};
use super::table_policy::Tables;
use super::tuning::{BOARDS_TOGETHER, JOBS_PER_THREAD, LOOK_UPS_PER_JOB, SMALL_BOARDS_TOGETHER};
use crate::Error;
use crate::budget::Control;
use crate::platform::{Instant, parallel};
use crate::proof::{Bounds, Checkpoint};
use crate::puzzle::Board;
use crate::tables::complete::{self, Complete, Found};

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
        goal.solution(board, moves, distance, distance as u64, start.elapsed())
    }

    fn found(solution: Solution) -> Self {
        solution
    }
}

/// The answer for one board, from a complete table.
fn look_up<A: Answer>(
    table: &Complete,
    goal: &ReducedGoal,
    board: &Board,
    options: &Options,
) -> Result<A, Error> {
    match table.find_board(board, &goal.reduction) {
        Some(found) => Ok(A::looked_up(table, goal, board, found)),
        None => A::unsolvable(board, options),
    }
}

struct BatchRun<'a, A, F> {
    machine: &'a Machine,
    options: &'a Options,
    control: Control<'a>,
    checkpoint: Option<Checkpoint>,
    /// The index of the next board to answer.
    next: usize,
    /// The caller's function.
    deliver: F,
    answers: PhantomData<A>,
}

/// How a board of a batch begins.
enum Start {
    Unsolvable,
    /// On its own: from the checkpoint, or so that a report can time it.
    Alone,
    /// In the search of all boards together, under this index.
    Together(usize),
}

pub(super) fn answer<A: Answer>(
    machine: &Machine,
    boards: &[Board],
    options: &Options,
    mut deliver: impl FnMut(usize, Result<A, Error>) -> ControlFlow<()>,
) {
    let control = options.control();
    let open = |path: &_| Checkpoint::open(path, boards, &options.goal, options.metric, &control);
    let path = options.checkpoint.as_deref().filter(|_| !boards.is_empty());
    let checkpoint = match path.map(open).transpose() {
        Ok(checkpoint) => checkpoint,
        Err(error) => {
            let _ = deliver(0, Err(error));
            return;
        }
    };
    let mut batch =
        BatchRun { machine, options, control, checkpoint, next: 0, deliver, answers: PhantomData };
    let _ = boards
        .chunk_by(|a, b| a.size() == b.size())
        .try_for_each(|boards| batch.answer_one_size(boards));
    if let Some(checkpoint) = &mut batch.checkpoint {
        checkpoint.save_or_warn(&control);
    }
}

impl<A: Answer, F: FnMut(usize, Result<A, Error>) -> ControlFlow<()>> BatchRun<'_, A, F> {
    fn give(&mut self, answer: Result<A, Error>) -> ControlFlow<()> {
        self.next += 1;
        (self.deliver)(self.next - 1, answer)?;
        if self.control.cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn answer_one_size(&mut self, mut boards: &[Board]) -> ControlFlow<()> {
        let goal = match self.options.goal.board(boards[0].size()) {
            Ok(goal) => ReducedGoal::new(goal, self.options.metric),
            Err(mismatch) => {
                return boards.iter().try_for_each(|_| self.give(Err(mismatch.clone().into())));
            }
        };
        while !boards.is_empty() {
            let answered = match self.machine.tables.current(goal.family).0 {
                Tables::Complete(table) if !self.options.reports() => {
                    self.look_up_some(&table, &goal, boards)?
                }
                _ => self.search_some(&goal, boards)?,
            };
            boards = &boards[answered..];
        }
        ControlFlow::Continue(())
    }

    /// Answers the first of `boards`, and says how many.
    fn look_up_some(
        &mut self,
        table: &Complete,
        goal: &ReducedGoal,
        boards: &[Board],
    ) -> ControlFlow<(), usize> {
        let options = self.options;
        let threads = if boards.len() < 2 * LOOK_UPS_PER_JOB { 1 } else { self.machine.threads() };
        if threads == 1 {
            boards.iter().try_for_each(|board| self.give(look_up(table, goal, board, options)))?;
            return ControlFlow::Continue(boards.len());
        }
        let boards = &boards[..boards.len().min(JOBS_PER_THREAD * threads * LOOK_UPS_PER_JOB)];
        let answers = parallel::map(threads, boards.chunks(LOOK_UPS_PER_JOB), |boards| {
            boards.iter().map(|board| look_up(table, goal, board, options)).collect::<Vec<_>>()
        });
        answers.into_iter().flatten().try_for_each(|answer| self.give(answer))?;
        ControlFlow::Continue(boards.len())
    }

    /// Answers the first of `all`, and says how many.
    fn search_some(&mut self, goal: &ReducedGoal, all: &[Board]) -> ControlFlow<(), usize> {
        let (control, size) = (self.control, goal.family.size);
        let is_small = size.cells() <= complete::MAX_CELLS;
        let most = if is_small { SMALL_BOARDS_TOGETHER } else { BOARDS_TOGETHER };
        let (boards, later) = all.split_at(all.len().min(most));
        let schedule = Schedule::new(self.options, size, A::NEEDS_PROOF);
        let (starts, together) = self.starts(goal, boards);
        let count = together.len();
        let mut pool = TimePool::new(schedule.limit, count, &control);
        let node_limit = if all.len() == 1 { 0 } else { schedule.node_limit() };
        let mut prover = Prover::new(self.machine, goal.family, together, node_limit, later.len());

        for (board, start) in boards.iter().zip(starts) {
            let answer = match start {
                Start::Unsolvable => A::unsolvable(board, self.options),
                Start::Alone => {
                    let new = || Bounds::new(goal.reduction.position(board), goal.family.metric);
                    let bounds = self.recall(self.next).cloned().unwrap_or_else(new);
                    pool.excluding(&control, || self.finish(goal, board, bounds, schedule))
                }
                Start::Together(slot) => {
                    let unproven = |prover: &Prover| {
                        (slot..count).filter(|&it| !prover.is_settled(it)).count()
                    };
                    while !prover.is_over(slot) {
                        let time = schedule.time_together(pool.left(&control), unproven(&prover));
                        let together = control.within(time);
                        if together.expired() {
                            break;
                        }
                        prover.step(&together, &together);
                    }
                    let schedule = match prover.is_settled(slot) {
                        true => schedule,
                        false => schedule.for_one_of(unproven(&prover), pool.left(&control)),
                    };
                    self.finish(goal, board, prover.bounds(slot), schedule)
                }
            };
            let is_refused = matches!(answer, Err(Error::Checkpoint { .. }));
            pool.excluding(&control, || self.give(answer))?;
            if is_refused {
                self.checkpoint = None;
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(boards.len())
    }

    /// How each of the next boards begins, and the bounds of those that are searched together.
    fn starts(&self, goal: &ReducedGoal, boards: &[Board]) -> (Vec<Start>, Vec<Bounds>) {
        let mut together = Vec::with_capacity(boards.len());
        let start = |(index, board)| match goal.reduction.position(board) {
            position if !position.is_solvable() => Start::Unsolvable,
            _ if self.recall(index).is_some() || self.options.reports() => Start::Alone,
            position => {
                together.push(Bounds::new(position, goal.family.metric));
                Start::Together(together.len() - 1)
            }
        };
        ((self.next..).zip(boards).map(start).collect(), together)
    }

    fn recall(&self, index: usize) -> Option<&Bounds> {
        self.checkpoint.as_ref()?.recall(index)
    }

    /// The answer for the next board, after a turn of its own if its bounds have not met.
    fn finish(
        &mut self,
        goal: &ReducedGoal,
        board: &Board,
        mut bounds: Bounds,
        schedule: Schedule,
    ) -> Result<A, Error> {
        let Self { machine, options, control, next: index, .. } = *self;
        let mut elapsed = bounds.elapsed;
        if !bounds.is_settled() {
            let (start, is_resumed) = (control.now(), self.recall(index).is_some());
            let save = self.checkpoint.as_mut().map(|checkpoint| Save { checkpoint, index });
            OneBoard { machine, goal, options, schedule, is_resumed, save }.solve(&mut bounds);
            elapsed = control.since(start);
        }
        if let Some(checkpoint) = &mut self.checkpoint {
            checkpoint.confirm(&bounds)?;
            if bounds.is_settled() || schedule.wants_proof {
                checkpoint.note(index, &bounds, &control);
            }
        }
        Ok(A::found(goal.answer(board, bounds, elapsed)))
    }
}
