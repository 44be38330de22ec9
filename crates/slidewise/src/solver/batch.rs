//! Answers boards in order, for any kind of goal. Those that are quick to prove are searched
//! together, which keeps all threads busy; each of the others then gets the threads to itself.

use std::marker::PhantomData;
use std::ops::{ControlFlow, Range};

use super::answer::{Answer, Solution};
use super::engines::{BatchSearch, Engines};
use super::goal_engines::GoalEngines;
use super::look_up::look_up_some;
use super::machine::Machine;
use super::one_board::{OneBoard, solution};
use super::options::Options;
use super::schedule::{Schedule, TimePool};
use super::target_engines::TargetEngines;
use super::tiers::Tables;
use super::tuning::{BOARDS_TOGETHER, SMALL_BOARDS_TOGETHER};
use crate::Error;
use crate::budget::Control;
use crate::proof::{Bounds, Checkpoint, Resumable};
use crate::puzzle::Board;
use crate::tables::complete;

/// Gives `deliver` the index and the answer of each board, in order, until it breaks.
pub(super) fn answer<A: Answer>(
    machine: &Machine,
    boards: &[Board],
    options: &Options,
    deliver: impl FnMut(usize, Result<A, Error>) -> ControlFlow<()>,
) {
    let control = options.control();
    let answers = Answers { control, next: 0, deliver, kind: PhantomData };
    match options.goal.target() {
        None => Batch::run(machine, boards, options, answers, |batch, goal, boards| {
            let engines = &GoalEngines::new(machine, options, goal);
            in_parts(boards, |boards| match machine.tables.current(engines.goal.family).0 {
                Tables::Complete(table) if !options.reports() => {
                    look_up_some(&table, engines, boards, |answer| batch.answers.give(answer))
                }
                _ => batch.search_some(engines, boards),
            })
        }),
        Some(target) => Batch::run(machine, boards, options, answers, |batch, _, boards| {
            let engines = &TargetEngines::new(machine, options, target);
            in_parts(boards, |boards| batch.search_some(engines, boards))
        }),
    }
}

/// Calls `answer_some` with the boards that are left, until it has answered all or breaks.
fn in_parts(
    mut boards: &[Board],
    mut answer_some: impl FnMut(&[Board]) -> ControlFlow<(), usize>,
) -> ControlFlow<()> {
    while !boards.is_empty() {
        boards = &boards[answer_some(boards)?..];
    }
    ControlFlow::Continue(())
}

/// Hands answers to the caller's function, with their indices.
struct Answers<'a, A, F> {
    control: Control<'a>,
    /// The index of the next board to answer.
    next: usize,
    deliver: F,
    kind: PhantomData<A>,
}

impl<A, F: FnMut(usize, Result<A, Error>) -> ControlFlow<()>> Answers<'_, A, F> {
    fn give(&mut self, answer: Result<A, Error>) -> ControlFlow<()> {
        self.next += 1;
        (self.deliver)(self.next - 1, answer)?;
        if self.control.cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

struct Batch<'a, P, A, F> {
    machine: &'a Machine,
    options: &'a Options,
    checkpoint: Option<Checkpoint<P>>,
    answers: Answers<'a, A, F>,
}

/// How a board of a batch begins.
enum Start<P> {
    Unsolvable,
    /// On its own: as the only board, from the checkpoint, or so that a report can time it.
    Alone(Box<Bounds<P>>),
    /// In the search of all boards together, under this index.
    Together(usize),
}

impl<'a, P, A, F> Batch<'a, P, A, F>
where
    P: Resumable,
    A: Answer,
    F: FnMut(usize, Result<A, Error>) -> ControlFlow<()>,
{
    /// Opens the checkpoint, and calls `one_size` with the goal and the boards of each run of one size.
    fn run(
        machine: &'a Machine,
        boards: &[Board],
        options: &'a Options,
        mut answers: Answers<'a, A, F>,
        mut one_size: impl FnMut(&mut Self, Board, &[Board]) -> ControlFlow<()>,
    ) {
        if boards.is_empty() {
            return;
        }
        let (control, goal) = (options.control(), &options.goal);
        let open = |path: &_| Checkpoint::open(path, boards, goal, options.metric, &control);
        let opened =
            options.check().and_then(|()| options.checkpoint.as_deref().map(open).transpose());
        let mut batch = match opened {
            Ok(checkpoint) => Self { machine, options, checkpoint, answers },
            Err(error) => {
                let _ = answers.give(Err(error));
                return;
            }
        };
        let mut runs = boards.chunk_by(|a, b| a.size() == b.size());
        let _ = runs.try_for_each(|boards| match goal.board(boards[0].size()) {
            Ok(goal) => one_size(&mut batch, goal, boards),
            Err(error) => {
                boards.iter().try_for_each(|_| batch.answers.give(Err(error.clone().into())))
            }
        });
        if let Some(checkpoint) = &mut batch.checkpoint {
            checkpoint.save_or_warn(&control);
        }
    }

    /// Answers the first of `all`, and says how many those were.
    fn search_some(
        &mut self,
        engines: &impl Engines<Position = P>,
        all: &[Board],
    ) -> ControlFlow<(), usize> {
        let (control, size) = (self.options.control(), all[0].size());
        let is_small = size.cells() <= complete::MAX_CELLS;
        let most = if is_small { SMALL_BOARDS_TOGETHER } else { BOARDS_TOGETHER };
        let (boards, later) = all.split_at(all.len().min(most));
        let schedule = Schedule::new(self.options, size, A::NEEDS_PROOF);
        let (starts, together) = self.starts(engines, boards, all.len() == 1);
        let count = together.len();
        let mut pool = TimePool::new(schedule.limit, count, &control);
        let mut search = engines.together(together, schedule, later.len());

        for (board, start) in boards.iter().zip(starts) {
            let answer = match start {
                Start::Unsolvable => A::unsolvable(board, self.options),
                Start::Alone(bounds) => pool
                    .excluding(&control, || self.finish(engines, board, *bounds, schedule))
                    .map(A::found),
                Start::Together(slot) => {
                    while !search.is_over(slot) {
                        let unproven = count_unproven(&search, slot..count);
                        let time = schedule.time_together(pool.left(&control), unproven);
                        let together = control.within(time);
                        if together.expired() {
                            break;
                        }
                        search.advance(&together);
                    }
                    let schedule = match search.is_settled(slot) {
                        true => schedule,
                        false => schedule
                            .for_one_of(count_unproven(&search, slot..count), pool.left(&control)),
                    };
                    self.finish(engines, board, search.bounds(slot), schedule).map(A::found)
                }
            };
            let is_refused = matches!(answer, Err(Error::Checkpoint { .. }));
            pool.excluding(&control, || self.answers.give(answer))?;
            if is_refused {
                self.checkpoint = None;
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(boards.len())
    }

    /// How each of the next boards begins, and the bounds of those that are searched together.
    fn starts(
        &self,
        engines: &impl Engines<Position = P>,
        boards: &[Board],
        is_only_board: bool,
    ) -> (Vec<Start<P>>, Vec<Bounds<P>>) {
        let mut together = Vec::with_capacity(boards.len());
        let start = |(index, board)| {
            let Some(position) = engines.position(board) else { return Start::Unsolvable };
            let fresh = Bounds::new(position, self.options.metric);
            match self.checkpoint.as_ref().and_then(|checkpoint| checkpoint.recall(index)) {
                Some(saved) => Start::Alone(saved.clone().into()),
                None if is_only_board || self.options.reports() => Start::Alone(fresh.into()),
                None => {
                    together.push(fresh);
                    Start::Together(together.len() - 1)
                }
            }
        };
        ((self.answers.next..).zip(boards).map(start).collect(), together)
    }

    /// The solution of the next board, after a turn of its own if its bounds have not met.
    fn finish(
        &mut self,
        engines: &impl Engines<Position = P>,
        board: &Board,
        mut bounds: Bounds<P>,
        schedule: Schedule,
    ) -> Result<Solution, Error> {
        let (machine, options, index) = (self.machine, self.options, self.answers.next);
        let checkpoint = self.checkpoint.as_mut().map(|checkpoint| (checkpoint, index));
        OneBoard { machine, options, engines, schedule, checkpoint }.solve(&mut bounds)?;
        if let Some(checkpoint) = &mut self.checkpoint {
            checkpoint.confirm(&bounds)?;
            if bounds.is_settled() || schedule.wants_proof {
                checkpoint.note(index, &bounds, &options.control());
            }
        }
        Ok(solution(engines, board, bounds))
    }
}

fn count_unproven<P>(search: &impl BatchSearch<P>, slots: Range<usize>) -> usize {
    slots.filter(|&slot| !search.is_settled(slot)).count()
}
