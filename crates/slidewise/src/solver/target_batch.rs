//! Answers boards towards a target, in order. Several at a time first try a proof, each on one
//! thread. Those that need more then follow the [`Schedule`], as ordinary boards do.

use std::ops::ControlFlow;
use std::time::Duration;

use super::answer::Solution;
use super::batch::Answer;
use super::machine::Machine;
use super::options::Options;
use super::reduced_goal::checked_solution;
use super::schedule::{Schedule, TimePool, Work};
use super::target_prover::TargetProver;
use super::tuning::{FIRST_PROOF_SHARE, TARGET_TRY, TARGETS_TOGETHER};
use crate::Error;
use crate::budget::{Control, Event};
use crate::platform::parallel;
use crate::proof::Bounds;
use crate::puzzle::{Board, Move, Moves, Target, TargetPosition};
use crate::short::to_target;

pub(super) struct TargetRun<'a> {
    machine: &'a Machine,
    target: &'a Target,
    options: &'a Options,
    control: Control<'a>,
    schedule: Schedule,
    prover: TargetProver<'a>,
}

impl<'a> TargetRun<'a> {
    pub fn new(
        machine: &'a Machine,
        target: &'a Target,
        options: &'a Options,
        needs_proof: bool,
    ) -> Self {
        let schedule = Schedule::new(options, target.size(), needs_proof);
        let prover = TargetProver::new(machine, target, options.metric);
        Self { machine, target, options, control: options.control(), schedule, prover }
    }

    pub fn answer_each<A: Answer>(
        mut self,
        boards: &[Board],
        mut deliver: impl FnMut(usize, Result<A, Error>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (control, schedule) = (self.control, self.schedule);
        let mut pool = TimePool::new(schedule.limit, boards.len(), &control);
        let (mut next, mut together) = (0, 1);
        while next < boards.len() {
            let left = boards.len() - next;
            let time = match boards.len() == 1 || self.prover.tries_completions {
                true => Duration::ZERO,
                false => {
                    (schedule.limit - schedule.reserve).mul_f64(FIRST_PROOF_SHARE).min(TARGET_TRY)
                }
            };
            let (start, some) = (control.now(), &boards[next..][..together.min(left)]);
            let tried = self.try_together(some, time);
            // All boards pay for a table together, out of the time that none of them has reserved.
            let (spent, build) =
                (control.since(start), schedule.time_together(pool.left(&control), left));
            if !time.is_zero() {
                let prospect = spent.mul_f64(left as f64 / some.len() as f64);
                self.prover.upgrade(spent, prospect, &control.within(build));
            }
            for (board, bounds) in some.iter().zip(tried) {
                let schedule = schedule.for_one_of(boards.len() - next, pool.left(&control));
                let answer = match bounds {
                    Some(bounds) => Ok(A::found(self.finish(bounds, schedule))),
                    None => self
                        .options
                        .goal
                        .board(board.size())
                        .map_err(Error::from)
                        .and_then(|_| A::unsolvable(board, self.options)),
                };
                pool.excluding(&control, || deliver(next, answer))?;
                next += 1;
                if control.cancelled() {
                    return ControlFlow::Break(());
                }
            }
            together = (2 * together).min(TARGETS_TOGETHER);
        }
        ControlFlow::Continue(())
    }

    /// Fewer moves than `moves`, which reach the target, if it finds any.
    pub fn shorten(mut self, board: &Board, moves: &[Move]) -> Solution {
        let mut bounds = self.bounds(board);
        to_target::offer_until_match(&mut bounds, moves.to_vec());
        self.finish(bounds, self.schedule)
    }

    fn bounds(&self, board: &Board) -> Bounds<TargetPosition> {
        let position = TargetPosition { board: board.clone(), target: self.target.clone() };
        let lower = self.prover.search.lower_bound(&position);
        let mut bounds = Bounds::new(position, self.options.metric);
        bounds.raise(lower);
        bounds
    }

    /// The bounds of each solvable board, after a search of at most `time`.
    fn try_together(
        &self,
        boards: &[Board],
        time: Duration,
    ) -> Vec<Option<Bounds<TargetPosition>>> {
        let budget = (!time.is_zero()).then(|| self.machine.search_budget(&self.control));
        parallel::map(budget.map_or(1, |budget| budget.threads), boards, |board| {
            let mut bounds = board.is_solvable(&self.options.goal).then(|| self.bounds(board))?;
            if let Some(budget) = budget.filter(|budget| !budget.cancelled()) {
                self.prover.try_alone(
                    &mut bounds,
                    &budget.within(time),
                    budget.memory / budget.threads as u64,
                );
            }
            Some(bounds)
        })
    }

    /// The answer for a board, after a turn of its own if its bounds have not met.
    fn finish(&mut self, mut bounds: Bounds<TargetPosition>, schedule: Schedule) -> Solution {
        let Self { machine, options, control, .. } = *self;
        let mut elapsed = bounds.elapsed;
        if !bounds.is_settled() {
            let start = control.now();
            if let Some(observer) = options.observer.clone() {
                let metric = options.metric;
                bounds.listen(move |moves, lower_bound| {
                    let moves = &Moves::from(moves.to_vec());
                    observer(Event::Improved { moves, length: moves.length(metric), lower_bound });
                });
            }
            if self.target.size().is_line() {
                to_target::construct(&mut bounds);
                bounds.raise(bounds.upper());
            }
            schedule.run(&mut bounds, false, control, |task, bounds, control| match task {
                Work::Prove | Work::Glance(_) | Work::LongProof => {
                    self.prover.prove(bounds, control)
                }
                Work::Construct => to_target::construct(bounds),
                Work::NarrowBeam => machine.shorten_with(to_target::narrow_pass, bounds, control),
                Work::Shorten => machine.shorten_with(to_target::shorten, bounds, control),
                Work::Improve => machine.shorten_with(to_target::improve, bounds, control),
            });
            elapsed += control.since(start);
        }
        let (board, lower, nodes) = (bounds.position.board.clone(), bounds.lower(), bounds.nodes);
        let moves = bounds.into_moves().expect("the constructive solver always succeeds").into();
        let is_goal = |end: &Board| self.target.matches(end);
        checked_solution(&board, is_goal, moves, options.metric, lower, nodes, elapsed)
    }
}
