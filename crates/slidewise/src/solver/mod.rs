//! The one entry to the engines: it picks among them, holds the tables and keeps the limits.
//!
//! A question passes through [`batch`], which searches the easy boards together. Each of the others
//! goes to [`one_board`], which follows the [`schedule`]. Both serve any goal, through its
//! [`engines`]:
//!
//! | Goal | Engines | Proofs |
//! |---|---|---|
//! | One solved board | [`goal_engines`] | [`look_up`] or the [`prover`]; on a hard board a [`long_proof`], which may use a [`cluster`], or a [`reproducible`] one |
//! | A target | [`target_engines`] | The [`target_prover`] |
//!
//! The [`table_policy`] gives them all their [`tiers`] of tables, and [`tuning`] their constants.

mod all;
mod answer;
mod batch;
mod cluster;
mod engines;
mod goal_engines;
mod iteration_search;
mod long_proof;
mod look_up;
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
mod target_engines;
mod target_prover;
#[cfg(test)]
mod tests;
mod tiers;
mod tuning;

use std::ops::ControlFlow;
use std::time::Duration;

use answer::Answer;
pub use answer::{Distance, Solution};
use engines::Engines;
use goal_engines::GoalEngines;
use machine::Machine;
use one_board::OneBoard;
pub use options::{Options, Resources};
use schedule::Schedule;
use target_engines::TargetEngines;
use tiers::Ladder;

use crate::Error;
use crate::budget::Budget;
use crate::platform::fork::PerProcess;
use crate::proof::{Bounds, Unit, UnitOutcome};
use crate::puzzle::{Board, Move, Size};
use crate::short::to_target;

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
    /// Every solvable board gets a solution, even if time runs out or the work is cancelled. The one
    /// exception is [`Error::Memory`], if the system has no room for the moves of a huge board.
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
        batch::answer(self.machine(), boards, options, answer);
    }

    /// [`solve`](Self::solve) for many boards, as in [`distance_each`](Self::distance_each).
    pub fn solve_each(
        &self,
        boards: &[Board],
        options: &Options,
        answer: impl FnMut(usize, Result<Solution, Error>) -> ControlFlow<()>,
    ) {
        batch::answer(self.machine(), boards, options, answer);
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
        let (end, machine) = (board.after(moves)?, self.machine());
        let solvable = "the moves solve the board";
        if let Some(target) = options.goal.target().filter(|target| target.matches(&end)) {
            let engines = &TargetEngines::new(machine, options, target);
            let mut bounds = Bounds::new(engines.position(board).expect(solvable), options.metric);
            to_target::offer_until_match(&mut bounds, moves.to_vec());
            return self.improve(engines, board, bounds, options);
        }
        let engines = &GoalEngines::new(machine, options, end);
        let mut bounds = Bounds::new(engines.position(board).expect(solvable), options.metric);
        bounds.offer(engines.goal.reduction.reduce(moves));
        self.improve(engines, board, bounds, options)
    }

    /// Narrows bounds that hold a given solution.
    fn improve<E: Engines>(
        &self,
        engines: &E,
        board: &Board,
        mut bounds: Bounds<E::Position>,
        options: &Options,
    ) -> Result<Solution, Error> {
        let (machine, schedule) = (self.machine(), Schedule::new(options, board.size(), false));
        OneBoard { machine, options, engines, schedule, checkpoint: None }.solve(&mut bounds)?;
        Ok(one_board::solution(engines, board, bounds))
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
        let budget = self.budget(options).within(options.time_limit.unwrap_or(Duration::MAX));
        self.machine().tables.build_best(&self.ladder(size, options)?, size, &budget)
    }

    /// Whether [`build_tables`](Self::build_tables) has anything to store. The tables of a small
    /// size are built again in a moment, and stay out of the cache.
    pub fn stores_tables(&self, size: Size, options: &Options) -> Result<bool, Error> {
        self.machine().tables.stores_best(&self.ladder(size, options)?, size)
    }

    /// The tables for a size, and the goal and metric of the options.
    fn ladder(&self, size: Size, options: &Options) -> Result<Ladder, Error> {
        let (goal, machine) = (options.goal.board(size)?, self.machine());
        Ok(match options.goal.target() {
            Some(target) => TargetEngines::new(machine, options, target).ladder(),
            None => GoalEngines::new(machine, options, goal).ladder(),
        })
    }

    fn answer<A: Answer>(&self, board: &Board, options: &Options) -> Result<A, Error> {
        let mut only = Err(Error::Stopped);
        batch::answer(self.machine(), std::slice::from_ref(board), options, |_, answer| {
            only = answer;
            ControlFlow::Continue(())
        });
        only
    }

    /// Warns, or fails, if an answer of so many bytes does not fit in memory.
    #[cfg(feature = "tools")]
    pub(crate) fn check_room(&self, bytes: usize, options: &Options) -> Result<(), Error> {
        self.machine().check_room_for_answer(bytes, &options.control())
    }

    fn machine(&self) -> &Machine {
        self.machine.get(Machine::forked)
    }

    /// The solver's threads, and one call's part of the memory that its tables leave.
    pub(crate) fn search_budget<'a>(&self, options: &'a Options) -> Budget<'a> {
        self.machine().search_budget(&options.control())
    }

    /// The solver's threads and memory for work under `options`, with no deadline yet.
    pub(crate) fn budget<'a>(&self, options: &'a Options) -> Budget<'a> {
        self.machine().budget(&options.control())
    }
}
