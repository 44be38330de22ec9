//! What the bulk calls find out about their boards, gathered flat for numpy.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use slidewise::{Board, Distance, Error, Move, Notation, Options, Size, Solution, Solver, study};
use slidewise_blocks::{Distance as LayoutDistance, Engine, Puzzle};

use crate::errors::{UnprovenError, bad, of_solver};

pub const UNSOLVABLE: i32 = -1;
pub const UNPROVEN: i32 = -2;
/// The action that moves nothing, and the bound of tables that there are not.
pub const NONE: i8 = -1;

/// A distance as Python's users see it.
pub fn number(distance: Distance) -> i32 {
    match distance {
        Distance::Exact(length) => length as i32,
        Distance::Unsolvable => UNSOLVABLE,
        Distance::Unproven { .. } => UNPROVEN,
    }
}

/// The moves that U, D, L and R stand for. Their places are a mask's columns, and the actions.
pub fn directions(notation: Notation) -> PyResult<[Move; 4]> {
    match notation {
        Notation::Tile => Ok(Move::ALL),
        Notation::Blank => Ok(Move::ALL.map(Move::opposite)),
        _ => Err(bad(r#"the mask has a column a direction: use notation="tile" or "blank""#)),
    }
}

/// Why a batch ends early, and the index of the board at fault, if there is one.
pub type BulkFailure = (Option<usize>, PyErr);

/// One part of a batch.
pub struct BulkPart<'a> {
    pub solver: &'a Solver,
    pub boards: &'a [Board],
    pub options: &'a Options,
    /// The number of boards that have been answered, in this part and before it.
    pub done: &'a AtomicUsize,
}

/// The answers to one kind of question.
pub trait BulkAnswers: Send {
    /// Makes room for the answers about `count` boards.
    fn reserve(&mut self, count: usize) -> Result<(), BulkFailure>;
    fn extend(&mut self, part: &BulkPart<'_>) -> Result<(), BulkFailure>;

    /// Answers puzzles with walls, several blanks or blocks, and counts them in `done`.
    fn extend_with_layouts(
        &mut self,
        _: Engine<'_>,
        _: &[Puzzle],
        _: &Options,
        _done: &AtomicUsize,
    ) -> Result<(), BulkFailure> {
        Err(only_distances())
    }
}

fn only_distances() -> BulkFailure {
    (None, bad("of the bulk calls, only distances takes walls, several blanks or blocks"))
}

impl BulkPart<'_> {
    /// Gives `take` each answer that `each` gives to its callback, until one fails.
    #[inline]
    fn gather<T>(
        &self,
        each: impl FnOnce(&mut dyn FnMut(usize, Result<T, Error>) -> ControlFlow<()>),
        mut take: impl FnMut(usize, T) -> PyResult<()>,
    ) -> Result<(), BulkFailure> {
        let (first, mut failure) = (self.done.load(Relaxed), None);
        each(&mut |index, answer| {
            failure = match answer {
                Ok(answer) => take(index, answer).err().map(|error| (Some(first + index), error)),
                Err(error @ Error::Goal(_)) => Some((Some(first + index), of_solver(error))),
                Err(error) => Some((None, of_solver(error))),
            };
            self.done.store(first + index + 1, Relaxed);
            if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        failure.map_or(Ok(()), Err)
    }
}

#[derive(Default)]
pub struct Labels {
    /// The columns of `moves`, if those are wanted.
    pub directions: Option<[Move; 4]>,
    pub distances: Vec<i32>,
    /// Four flags a board: whether U, D, L and R begin an optimal solution.
    pub moves: Vec<bool>,
}

impl BulkAnswers for Labels {
    fn reserve(&mut self, count: usize) -> Result<(), BulkFailure> {
        reserve(&mut self.distances, count)?;
        reserve(&mut self.moves, if self.directions.is_some() { 4 * count } else { 0 })
    }

    fn extend(&mut self, part: &BulkPart<'_>) -> Result<(), BulkFailure> {
        let BulkPart { solver, boards, options, .. } = *part;
        let Some(directions) = self.directions else {
            let take = |_, distance| {
                self.distances.push(number(distance));
                Ok(())
            };
            return part.gather(|answer| solver.distance_each(boards, options, answer), take);
        };
        part.gather(
            |answer| solver.best_moves_each(boards, options, answer),
            |_, best| {
                self.distances.push(number(best.distance));
                self.moves.extend(directions.map(|step| best.optimal[step as usize]));
                Ok(())
            },
        )
    }

    fn extend_with_layouts(
        &mut self,
        engine: Engine<'_>,
        puzzles: &[Puzzle],
        options: &Options,
        done: &AtomicUsize,
    ) -> Result<(), BulkFailure> {
        if self.directions.is_some() {
            return Err(only_distances());
        }
        engine.solve_each(puzzles, &options.clone().optimal(true), |index, answer| {
            self.distances.push(match LayoutDistance::of(&answer) {
                LayoutDistance::Exact(length) => length as i32,
                LayoutDistance::Unsolvable => UNSOLVABLE,
                LayoutDistance::Unproven { .. } => UNPROVEN,
            });
            done.store(index + 1, Relaxed);
            ControlFlow::Continue(())
        });
        Ok(())
    }
}

/// The boards on an optimal way from each board to the goal, one way after another.
pub struct Trajectories {
    directions: [Move; 4],
    pub size: Option<Size>,
    pub tiles: Vec<u16>,
    pub actions: Vec<i8>,
    pub distances: Vec<i32>,
    /// Where each way begins, and where the last one ends.
    pub offsets: Vec<i64>,
}

impl Trajectories {
    pub fn new(directions: [Move; 4]) -> Self {
        let (tiles, actions, distances) = Default::default();
        Self { directions, size: None, tiles, actions, distances, offsets: vec![0] }
    }

    fn push(&mut self, board: &Board, solution: &Solution) -> PyResult<()> {
        let rows = solution.moves.len() + 1;
        let has_room = self.tiles.try_reserve(rows * board.size().cells()).is_ok()
            && self.actions.try_reserve(rows).is_ok()
            && self.distances.try_reserve(rows).is_ok();
        if !has_room {
            return Err(too_large());
        }
        let (mut board, steps) = (board.clone(), solution.moves.iter().copied());
        for step in steps.map(Some).chain([None]) {
            self.tiles.extend(board.tiles().iter().map(|tile| tile.number()));
            // Either order of the directions is its own inverse.
            self.actions.push(step.map_or(NONE, |step| self.directions[step as usize] as i8));
            step.and_then(|step| board.slide(step));
        }
        self.distances.extend((0..rows as i32).rev());
        Ok(())
    }
}

impl BulkAnswers for Trajectories {
    fn reserve(&mut self, count: usize) -> Result<(), BulkFailure> {
        reserve(&mut self.offsets, count)
    }

    fn extend(&mut self, part: &BulkPart<'_>) -> Result<(), BulkFailure> {
        let (boards, options) = (part.boards, part.options.clone().optimal(true));
        let each = |answer: &mut dyn FnMut(_, _) -> _| {
            part.solver.solve_each(boards, &options, |index, solution| match solution {
                Err(Error::Unsolvable(_)) => answer(index, Ok(None)),
                other => answer(index, other.map(Some)),
            });
        };
        let first = part.done.load(Relaxed);
        part.gather(each, |index, solution: Option<Solution>| {
            let board = &boards[index];
            if *self.size.get_or_insert(board.size()) != board.size() {
                return Err(bad("its size is not that of the boards before it"));
            }
            match solution {
                Some(solution) if solution.is_optimal() => self.push(board, &solution)?,
                Some(_) => {
                    let message =
                        format!("board {} was not proven in time; raise time_limit", first + index);
                    return Err(UnprovenError::new_err(message));
                }
                None => {}
            }
            self.offsets.push(self.actions.len() as i64);
            Ok(())
        })
    }
}

/// Four lower bounds for each board, from the weakest.
#[derive(Default)]
pub struct BoundRows(pub Vec<i32>);

impl BulkAnswers for BoundRows {
    fn reserve(&mut self, count: usize) -> Result<(), BulkFailure> {
        reserve(&mut self.0, 4 * count)
    }

    fn extend(&mut self, part: &BulkPart<'_>) -> Result<(), BulkFailure> {
        let mut all = study::bounds(part.solver, part.boards, part.options).into_iter().enumerate();
        part.gather(
            |answer| _ = all.try_for_each(|(index, bounds)| answer(index, bounds)),
            |_, it| {
                self.0.extend([it.misplaced, it.manhattan, it.linear_conflict].map(|it| it as i32));
                self.0.push(it.tables.map_or(NONE.into(), |bound| bound as i32));
                Ok(())
            },
        )
    }
}

/// Makes room, or fails with `MemoryError` rather than ending the process.
pub fn reserve<T>(items: &mut Vec<T>, count: usize) -> Result<(), BulkFailure> {
    items.try_reserve_exact(count).map_err(|_| (None, too_large()))
}

pub fn too_large() -> PyErr {
    PyMemoryError::new_err("the batch does not fit in memory; split it")
}
