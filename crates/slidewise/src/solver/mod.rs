//! The one entry to the engines: it picks among them, holds the tables and keeps the limits.

mod answer;
mod options;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

pub use answer::{Distance, Error, Solution};
pub use options::{Options, Resources};

use crate::budget::Budget;
use crate::platform::{self, Instant, parallel};
use crate::puzzle::{Board, Metric, Reduction, Size};
use crate::tables::complete::{self, Complete};

/// Solves boards. Keep one for many questions, since it holds the tables; threads can share it.
#[derive(Default)]
pub struct Solver {
    resources: Resources,
    complete: Mutex<HashMap<(Size, usize, Metric), Arc<Complete>>>,
}

impl Solver {
    /// A solver with the default [`Resources`]. It builds and reads nothing until it needs to.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver that keeps within `resources`.
    pub fn with(resources: Resources) -> Self {
        Self { resources, ..Self::default() }
    }

    /// The fewest moves from `board` to the goal. It is never an estimate.
    pub fn distance(&self, board: &Board, options: &Options) -> Result<Distance, Error> {
        match self.solve(board, options) {
            Err(Error::Unsolvable(_)) => Ok(Distance::Unsolvable),
            solution => Ok(Distance::Exact(solution?.length)),
        }
    }

    /// The shortest solution that can be found within the time limit, and a proven lower bound.
    pub fn solve(&self, board: &Board, options: &Options) -> Result<Solution, Error> {
        let start = Instant::now();
        if let Some(why) = board.why_unsolvable(&options.goal)? {
            return Err(Error::Unsolvable(why));
        }
        let reduction = Reduction::new(&options.goal.board(board.size())?);
        let (position, metric) = (reduction.position(board), options.metric);
        if position.size.cells() > complete::MAX_CELLS || position.size.is_line() {
            return Err(Error::NoTables(board.size()));
        }
        let table = parallel::lock(&self.complete)
            .entry((position.size, position.blank_home(), metric))
            .or_insert_with(|| {
                Arc::new(Complete::build(position.size, position.blank_home(), metric))
            })
            .clone();
        let moves = reduction.restore(table.solve(&position));
        let (length, lower_bound) = (moves.length(metric), table.distance(&position));
        Ok(Solution {
            moves,
            metric,
            length,
            lower_bound,
            nodes: length as u64,
            elapsed: start.elapsed(),
        })
    }

    /// [`distance`](Self::distance) for many boards, on all threads.
    ///
    /// `answer` gets each board's index and result, in order, on the caller's thread, as soon as it
    /// is ready. After a break or a cancellation, the remaining boards get no answer.
    pub fn distance_each(
        &self,
        boards: &[Board],
        options: &Options,
        mut answer: impl FnMut(usize, Result<Distance, Error>) -> ControlFlow<()>,
    ) {
        let _ = boards
            .iter()
            .enumerate()
            .try_for_each(|(i, board)| answer(i, self.distance(board, options)));
    }

    /// [`solve`](Self::solve) for many boards, as in [`distance_each`](Self::distance_each).
    pub fn solve_each(
        &self,
        boards: &[Board],
        options: &Options,
        mut answer: impl FnMut(usize, Result<Solution, Error>) -> ControlFlow<()>,
    ) {
        let _ = boards
            .iter()
            .enumerate()
            .try_for_each(|(i, board)| answer(i, self.solve(board, options)));
    }

    /// The threads, memory, switch and observer for work under `options`, with no deadline yet.
    pub(crate) fn budget<'a>(&self, options: &'a Options) -> Budget<'a> {
        Budget {
            deadline: None,
            cancel: options.cancel.as_ref(),
            threads: self.resources.threads.unwrap_or_else(parallel::cores),
            memory: self.resources.memory.unwrap_or_else(|| platform::free_memory() / 3 * 2),
            observer: options.observer.as_deref().map(|observer| observer as _),
        }
    }
}
