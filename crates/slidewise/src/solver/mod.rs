//! The one entry to the engines: it picks among them, holds the tables and keeps the limits.
//!
//! A question passes through [`batch`], which searches the easy boards together with a [`prover`].
//! Each of the others goes to [`one_board`], which follows the [`schedule`], and from there a hard
//! one goes to a [`long_proof`], which may use a [`cluster`], or to a [`reproducible`] one.
//! The [`table_policy`] gives them all their tables, and [`tuning`]
//! their constants. A target has a [`target_batch`] and a [`target_prover`] of its own, under the
//! same schedule.

mod all;
mod answer;
mod batch;
mod cluster;
mod long_proof;
mod machine;
mod one_board;
mod options;
mod pattern_bound;
mod prover;
mod reduced_goal;
mod reproducible;
mod route;
mod schedule;
mod table_policy;
mod target_batch;
mod target_prover;
mod target_tables;
#[cfg(test)]
mod tests;
mod tuning;

use std::ops::ControlFlow;
use std::time::Duration;

pub use answer::{Distance, Solution};
use batch::Answer;
use machine::Machine;
use one_board::OneBoard;
pub use options::{Options, Resources};
use reduced_goal::ReducedGoal;
use schedule::Schedule;
use target_batch::TargetRun;
use target_prover::TargetProver;

use crate::Error;
use crate::budget::Budget;
use crate::platform::fork::PerProcess;
use crate::proof::{Bounds, Unit, UnitOutcome};
use crate::puzzle::{Board, Move, Size};

/// Solves boards. Keep one for many questions, since it holds the tables; threads can share it.
pub struct Solver {
    machine: PerProcess<Machine>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::with(Resources::default())
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver")
            .field("resources", &self.machine().resources)
            .finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver with the default [`Resources`]. It builds and reads nothing until it needs to.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver that keeps within `resources`.
    pub fn with(resources: Resources) -> Self {
        Self { machine: PerProcess::new(Machine::new(resources)) }
    }

    /// The fewest moves from `board` to the goal. It is never an estimate.
    pub fn distance(&self, board: &Board, options: &Options) -> Result<Distance, Error> {
        self.answer(board, options)
    }

    /// The shortest solution that can be found within the time limit, and a proven lower bound.
    ///
    /// Every solvable board gets a solution, even if time runs out or the work is cancelled.
    pub fn solve(&self, board: &Board, options: &Options) -> Result<Solution, Error> {
        self.answer(board, options)
    }

    /// [`distance`](Self::distance) for many boards, on all threads.
    ///
    /// `answer` gets each board's index and result, in order, on the caller's thread, as soon as it
    /// is ready. After a break, a cancellation or an [`Error::Checkpoint`], the remaining boards get
    /// no answer. The boards may pool their time limits to build a table.
    pub fn distance_each(
        &self,
        boards: &[Board],
        options: &Options,
        answer: impl FnMut(usize, Result<Distance, Error>) -> ControlFlow<()>,
    ) {
        self.answer_each(boards, options, answer);
    }

    /// [`solve`](Self::solve) for many boards, as in [`distance_each`](Self::distance_each).
    pub fn solve_each(
        &self,
        boards: &[Board],
        options: &Options,
        answer: impl FnMut(usize, Result<Solution, Error>) -> ControlFlow<()>,
    ) {
        self.answer_each(boards, options, answer);
    }

    /// Moves that take `board` to the same place as `moves` do, and are no more in number.
    ///
    /// That place stands in for the goal of the options, so the lower bound is for reaching it. But
    /// if the goal is a target and the moves reach it, the shorter ones may end at any board that matches.
    pub fn shorten(
        &self,
        board: &Board,
        moves: &[Move],
        options: &Options,
    ) -> Result<Solution, Error> {
        let end = board.after(moves)?;
        if let Some(target) = options.goal.target().filter(|target| target.matches(&end)) {
            return Ok(TargetRun::new(self.machine(), target, options, false).shorten(board, moves));
        }
        let (control, goal) = (options.control(), &ReducedGoal::new(end, options.metric));
        let (start, schedule) = (control.now(), Schedule::new(options, board.size(), false));
        let mut bounds = Bounds::new(goal.reduction.position(board), options.metric);
        bounds.offer(goal.reduction.reduce(moves));
        OneBoard {
            machine: self.machine(),
            goal,
            options,
            schedule,
            is_resumed: false,
            save: None,
        }
        .solve(&mut bounds);
        Ok(goal.answer(board, bounds, control.since(start)))
    }

    /// Searches a unit of a proof that runs elsewhere, on behalf of a [`Cluster`](crate::Cluster).
    ///
    /// Only the time limit, the cancellation token and the observer of the options count. If they
    /// end the search, or the unit is far larger than planned, the outcome says what is left of it.
    pub fn search_unit(&self, unit: &Unit, options: &Options) -> Result<UnitOutcome, Error> {
        let control = options.control().within(options.time_limit.unwrap_or(Duration::MAX));
        cluster::search_unit(self.machine(), unit, &control)
    }

    /// Builds the best tables for a size, and the goal and metric of the options, and stores them in
    /// the cache. This is never required: it only spares a later question the wait.
    ///
    /// The error is [`Error::NotStored`] if the cache cannot take them. They stay in memory even so.
    pub fn build_tables(&self, size: Size, options: &Options) -> Result<(), Error> {
        let family = ReducedGoal::new(options.goal.board(size)?, options.metric).family;
        let budget = self.budget(options).within(options.time_limit.unwrap_or(Duration::MAX));
        if let Some(mut prover) = self.target_prover(options)? {
            return prover.build_best(&budget);
        }
        self.machine().tables.build_best(family, &budget).map_err(|error| for_size(error, size))
    }

    /// Whether [`build_tables`](Self::build_tables) has anything to store. The tables of a small
    /// size are built again in a moment, and stay out of the cache.
    pub fn stores_tables(&self, size: Size, options: &Options) -> Result<bool, Error> {
        let family = ReducedGoal::new(options.goal.board(size)?, options.metric).family;
        if let Some(prover) = self.target_prover(options)? {
            let is_costly = prover.best_tables().into_iter().flatten().any(|it| it.is_stored());
            return Ok(is_costly && self.machine().resources.cache.is_some());
        }
        self.machine().tables.stores_best(family).map_err(|error| for_size(error, size))
    }

    fn answer<A: Answer>(&self, board: &Board, options: &Options) -> Result<A, Error> {
        let mut only = Err(Error::Stopped);
        self.answer_each(std::slice::from_ref(board), options, |_, answer| {
            only = answer;
            ControlFlow::Continue(())
        });
        only
    }

    fn answer_each<A: Answer>(
        &self,
        boards: &[Board],
        options: &Options,
        mut deliver: impl FnMut(usize, Result<A, Error>) -> ControlFlow<()>,
    ) {
        let _ = match (options.goal.target(), options.not_for_targets()) {
            (None, _) => return batch::answer(self.machine(), boards, options, deliver),
            (Some(_), Some(asked)) if !boards.is_empty() => {
                deliver(0, Err(Error::NotForTargets(asked)))
            }
            (Some(target), _) => TargetRun::new(self.machine(), target, options, A::NEEDS_PROOF)
                .answer_each(boards, deliver),
        };
    }

    /// The prover of the options' target, if it has tables of its own.
    fn target_prover<'a>(
        &'a self,
        options: &'a Options,
    ) -> Result<Option<TargetProver<'a>>, Error> {
        let Some(target) = options.goal.target() else { return Ok(None) };
        match TargetProver::new(self.machine(), target, options.metric) {
            prover if prover.tries_completions => Ok(None),
            prover if prover.best_tables().is_some() => Ok(Some(prover)),
            _ => Err(Error::NoTables(target.size())),
        }
    }

    fn machine(&self) -> &Machine {
        self.machine.get(Machine::forked)
    }

    /// The solver's threads and memory for work under `options`, with no deadline yet.
    pub(crate) fn budget<'a>(&self, options: &'a Options) -> Budget<'a> {
        self.machine().budget(&options.control())
    }
}

/// The error with the size that the caller gave, of which a family's may be the transpose.
fn for_size(error: Error, size: Size) -> Error {
    if matches!(error, Error::NoTables(_)) { Error::NoTables(size) } else { error }
}
