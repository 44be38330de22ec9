//! The one entry to the searches. It picks among them, and spreads a batch over the threads.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::Duration;

use slidewise::{Options, Solver};
use web_time::Instant;

use crate::work::{Halt, Means, Work};
use crate::{Distance, NoSolution, Puzzle, Solution, shapes, tiles};

/// Answers questions about puzzles, within the threads and the memory of a [`Solver`].
///
/// Of the [`Options`], only `optimal`, the time limit, the cancellation token and the observer count.
/// The goal and the metric are the puzzle's own. The moves of an
/// [`Improved`](slidewise::Event::Improved) event are only the directions of the slides.
#[derive(Clone, Copy, Debug)]
pub struct Engine<'a> {
    pub(crate) solver: &'a Solver,
}

impl<'a> Engine<'a> {
    /// An engine that keeps the limits of `solver`, and hands it the puzzles that are rectangles.
    pub fn new(solver: &'a Solver) -> Self {
        Self { solver }
    }

    /// The shortest solution that can be found within the time limit, and a proven lower bound.
    ///
    /// By default it gives its best after a second, or searches for up to a minute if it has none by
    /// then. Every solvable puzzle with one blank gets a solution, even if the work is cancelled.
    pub fn solve(self, puzzle: &Puzzle, options: &Options) -> Result<Solution, NoSolution> {
        answer(Work::new(puzzle, &Means::new(self.solver, options)))
    }

    /// [`solve`](Self::solve), with the time spent on a proof. By default that has no limit up to 25
    /// open cells, and a minute beyond.
    pub fn prove(self, puzzle: &Puzzle, options: &Options) -> Result<Solution, NoSolution> {
        self.solve(puzzle, &options.clone().optimal(true))
    }

    /// The fewest moves to the goal. It is never an estimate.
    pub fn distance(self, puzzle: &Puzzle, options: &Options) -> Distance {
        Distance::of(&self.prove(puzzle, options))
    }

    /// Whether moves reach the goal, and why not. With one blank it does not search.
    pub fn check(self, puzzle: &Puzzle, options: &Options) -> Result<(), NoSolution> {
        if puzzle.has_one_blank() {
            return tiles::check(puzzle).map_err(NoSolution::Unsolvable);
        }
        self.first_solution(puzzle, options).map(drop)
    }

    /// Any solution, however long.
    pub(crate) fn first_solution(
        self,
        puzzle: &Puzzle,
        options: &Options,
    ) -> Result<Solution, NoSolution> {
        let means = Means::new(self.solver, options);
        let mut work = Work::new(puzzle, &means);
        work.limit_with_solution = Duration::ZERO;
        answer(work)
    }

    /// [`solve`](Self::solve) for many puzzles, one to a thread. The threads share the memory equally.
    ///
    /// `deliver` gets each puzzle's index and result, in order, on the caller's thread, as soon as it
    /// is ready. After a break or a cancellation, the remaining puzzles get no answer.
    pub fn solve_each(
        self,
        puzzles: &[Puzzle],
        options: &Options,
        mut deliver: impl FnMut(usize, Result<Solution, NoSolution>) -> ControlFlow<()>,
    ) {
        answer_each(Means::new(self.solver, options), puzzles, &mut deliver);
    }
}

fn answer(mut work: Work<'_>) -> Result<Solution, NoSolution> {
    let ended = search(&mut work);
    work.finish(ended)
}

/// Tiles have methods of their own. They settle all there is to know of one blank and one solved
/// board. For the other puzzles of tiles they give a first solution, and the search of shapes goes on.
fn search(work: &mut Work<'_>) -> Result<(), Halt> {
    if work.is_settled() {
        return Ok(());
    }
    if work.puzzle.has_only_tiles() && tiles::search(work)? == tiles::Finished::Yes {
        return Ok(());
    }
    shapes::search(work)
}

type Deliver<'a> = dyn FnMut(usize, Result<Solution, NoSolution>) -> ControlFlow<()> + 'a;

fn answer_each(mut means: Means<'_>, puzzles: &[Puzzle], deliver: &mut Deliver<'_>) {
    let threads = means.allowance.threads.min(puzzles.len()).max(1);
    means.allowance.memory /= threads as u64;
    let (means, taken) = (&means, &AtomicUsize::new(0));
    // The first puzzle always gets an answer, as it does when it is alone.
    let next = move || {
        let index = taken.fetch_add(1, Relaxed);
        let puzzle = puzzles.get(index).filter(|_| index == 0 || !means.is_cancelled())?;
        Some((index, answer(Work::new(puzzle, means))))
    };
    if threads > 1 && !cfg!(target_family = "wasm") {
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for sender in vec![sender; threads] {
                let work = move || {
                    std::iter::from_fn(next).try_for_each(|answer| sender.send(answer).ok())
                };
                // If the system refuses a thread, the others or the caller's do its part.
                drop(std::thread::Builder::new().spawn_scoped(scope, work));
            }
            let (mut ready, mut delivered) = (vec![None; puzzles.len()], 0);
            for (index, result) in receiver {
                ready[index] = Some(result);
                while let Some(result) = ready.get_mut(delivered).and_then(Option::take) {
                    if deliver(delivered, result).is_break() {
                        return means.abandon.cancel();
                    }
                    delivered += 1;
                }
            }
        });
    }
    let _ = std::iter::from_fn(next).try_for_each(|(index, result)| deliver(index, result));
}

/// Asks several questions within one time limit. Without a limit, each has that of `solve`.
pub(crate) struct Oracle<'a> {
    engine: Engine<'a>,
    options: &'a Options,
    start: Instant,
}

impl<'a> Oracle<'a> {
    pub fn new(engine: Engine<'a>, options: &'a Options) -> Self {
        Self { engine, options, start: Instant::now() }
    }

    /// The distance of a solvable position, if it can be proven in the time that is left.
    pub fn prove(&self, puzzle: &Puzzle) -> Option<usize> {
        let mut options = self.options.clone().observe(|_| {});
        options.time_limit =
            options.time_limit.map(|limit| limit.saturating_sub(self.start.elapsed()));
        Distance::of(&self.engine.solve(puzzle, &options)).exact()
    }
}
