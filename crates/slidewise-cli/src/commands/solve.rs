//! `solve`: the moves, their number, and what is proven of them.

use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use console::style;
use slidewise::{Board, Error, Metric, Move, Notation, Options, Solution, Solver, Unsolvable};

use crate::args::{NotationArg, Search};
use crate::batch::{Batch, Layout};
use crate::input::Input;
use crate::json::Object;
use crate::screen::{Out, Screen};
use crate::{Stop, words};

pub const EXAMPLES: &str = r#"Examples:
  slidewise solve "8 6 7/2 5 4/3 0 1"
  slidewise solve --steps --notation number board.txt
  slidewise solve --time-limit 10s big-board.txt
  slidewise solve --all --limit 5 "8 6 7/2 5 4/3 0 1"

Boards of up to 16 cells are proven when that is quick. Otherwise the best solution found in one
second is given, with a proven lower bound."#;

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    notation: NotationArg,
    #[command(flatten)]
    search: Search,
    /// Insist on the proof that no solution is shorter
    #[arg(long)]
    optimal: bool,
    /// Draw each board on the way
    #[arg(long)]
    steps: bool,
    /// List every optimal solution, a line each
    #[arg(long, conflicts_with_all = ["steps", "checkpoint"])]
    all: bool,
    /// List at most this many
    #[arg(long, value_name = "N", requires = "all")]
    limit: Option<NonZeroUsize>,
    /// Record the progress of proofs in this file, and resume from it; implies --optimal
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

impl Solve {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), Stop> {
        let optimal = self.optimal || self.all || self.checkpoint.is_some();
        let (solver, mut options) = (self.search.solver(), self.search.options(screen, optimal));
        options.checkpoint = self.checkpoint.clone();
        if self.all {
            screen.watch();
            let list = |batch: &Batch, index| self.list_all(&solver, batch, index);
            return self.input.each_board(screen, options, Layout::Paragraphs, list);
        }
        self.input.each_batch(screen, options, Layout::Paragraphs, |batch| {
            batch.answer_each(
                |answer| solver.solve_each(&batch.boards, &batch.options, answer),
                |index, result| self.print(batch, index, solvable(result)?.as_ref()),
            )
        })
    }

    fn list_all(&self, solver: &Solver, batch: &Batch, index: usize) -> Result<(), Stop> {
        let (board, notation) = (&batch.boards[index], self.notation.notation);
        let (mut count, mut printed) = (0, Ok(()));
        let listed = solver.solve_all(board, &batch.options, |solution| {
            printed = batch.screen.print(|out| {
                if self.input.json {
                    return fields(out, board, &batch.options, notation, Ok(solution))?.end();
                }
                if count == 0 {
                    writeln!(out, "{}. {}:", words::summary(solution), words::legend(notation))?;
                }
                Ok(writeln!(
                    out,
                    "{}",
                    words::spell(board, &solution.moves, notation, solution.metric)?
                )?)
            });
            count += 1;
            let goes_on = printed.is_ok() && self.limit.is_none_or(|limit| count < limit.get());
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        printed?;
        let solutions = words::count(count, "optimal solution");
        let summary = match solvable(listed)? {
            Err(why) => return self.print(batch, index, Err(&why)),
            Ok(()) if self.input.json => return Ok(()),
            Ok(()) if self.limit.is_some_and(|limit| count == limit.get()) => {
                format!("Stopped at the limit of {solutions}")
            }
            Ok(()) => format!("{solutions} in all"),
        };
        batch.screen.print(|out| Ok(writeln!(out, "{summary}.")?))
    }

    fn print(
        &self,
        batch: &Batch,
        index: usize,
        result: Result<&Solution, &Unsolvable>,
    ) -> Result<(), Stop> {
        let (board, notation) = (&batch.boards[index], self.notation.notation);
        // After Ctrl-C, the moves are what is wanted.
        let steps = result.ok().filter(|_| self.steps && batch.screen.check().is_ok());
        batch.screen.print(|out| match result {
            _ if self.input.json => {
                let object = fields(out, board, &batch.options, notation, result)?;
                let boards = steps.map(|solution| Steps(board, solution, &batch.screen));
                if self.steps { object.field("steps", boards) } else { object }.end()
            }
            Ok(solution) => {
                write_solution(out, board, solution, notation)?;
                steps.map_or(Ok(()), |solution| {
                    Steps(board, solution, &batch.screen).draw(out, notation)
                })
            }
            Err(why) => write_unsolvable(out, board, why, batch.options.metric),
        })?;
        let Some(unproven) = result.ok().filter(|solution| !solution.is_optimal()) else {
            return Ok(());
        };
        if batch.options.optimal {
            super::distance::note_bounds(batch, index, unproven.lower_bound, unproven.length)?;
        }
        match batch.table_advice(index) {
            Some(advice) if !self.input.json => {
                batch.screen.print(|out| Ok(writeln!(out, "\nTip: {advice}.")?))
            }
            _ => Ok(()),
        }
    }
}

/// Parts "unsolvable", which is an answer, from the failures.
pub fn solvable<T>(result: Result<T, Error>) -> Result<Result<T, Unsolvable>, Stop> {
    match result {
        Err(Error::Unsolvable(why)) => Ok(Err(why)),
        other => Ok(Ok(other?)),
    }
}

/// The JSON of a solution, to which more fields can be added.
pub fn fields<'a>(
    out: &'a mut Out,
    board: &Board,
    options: &Options,
    notation: Notation,
    result: Result<&Solution, &Unsolvable>,
) -> Result<Object<'a>, Stop> {
    let solution = result.ok();
    let moves =
        solution.map(|solution| words::spell(board, &solution.moves, notation, solution.metric));
    let moves = moves.transpose()?;
    let object = Object::about(out, board, &options.goal)
        .field("solvable", solution.is_some())
        .text("metric", options.metric)
        .text("notation", notation)
        .field("length", solution.map(|solution| solution.length))
        .field("lower_bound", solution.map(|solution| solution.lower_bound))
        .field("optimal", solution.is_some_and(Solution::is_optimal))
        .field("moves", moves)
        .field("nodes", solution.map_or(0, |solution| solution.nodes))
        .seconds(solution.map(|solution| solution.elapsed).unwrap_or_default());
    Ok(super::check::reason(object, result.err()))
}

pub fn write_solution(
    out: &mut Out,
    board: &Board,
    solution: &Solution,
    notation: Notation,
) -> Result<(), Stop> {
    let moves = words::spell(board, &solution.moves, notation, solution.metric)?;
    write!(out, "{}.", words::summary(solution))?;
    if moves.is_empty() {
        return Ok(writeln!(out, " {}", words::NO_MOVES)?);
    }
    words::write_moves(out, &moves, notation, solution.metric)
}

pub fn write_unsolvable(
    out: &mut Out,
    board: &Board,
    why: &Unsolvable,
    metric: Metric,
) -> Result<(), Stop> {
    words::write_paragraph(out, &format!("{} {why}", style("Unsolvable.").red().bold()))?;
    let Some(goal) = &why.reaches else { return Ok(()) };
    // Only on a small board is the other goal's distance to be had at once.
    let options = Options::new().goal(goal.clone()).metric(metric);
    let distance = (board.size().cells() <= 9).then(|| Solver::new().distance(board, &options));
    match distance.transpose()?.and_then(slidewise::Distance::exact) {
        Some(length) => {
            writeln!(out, "With --goal {goal} it takes {}.", words::length(length, metric))?
        }
        None => writeln!(out, "If that goal is the one meant, add --goal {goal}.")?,
    }
    Ok(())
}

/// The boards along a solution. There can be too many to hold, so they end at Ctrl-C.
struct Steps<'a>(&'a Board, &'a Solution, &'a Screen);

impl Steps<'_> {
    /// Each move, as the metric counts them, with the board before it and the board after it.
    fn turns(&self) -> impl Iterator<Item = (&[Move], Board, Board)> {
        let Self(board, solution, screen) = *self;
        let pushes =
            solution.moves.chunk_by(move |a, b| a == b && solution.metric == Metric::Multi);
        pushes.take_while(|_| screen.check().is_ok()).scan(board.clone(), |board, push| {
            let after = board.after(push).ok()?;
            Some((push, std::mem::replace(board, after.clone()), after))
        })
    }

    fn draw(&self, out: &mut Out, notation: Notation) -> Result<(), Stop> {
        let Self(start, solution, _) = self;
        writeln!(out, "\nStart\n{}", start.grid())?;
        for (turn, (push, before, after)) in self.turns().enumerate() {
            let spelled = style(words::spell(&before, push, notation, solution.metric)?).bold();
            let meaning = words::push(&before, push);
            writeln!(out, "\nMove {} of {}: {spelled} ({meaning})", turn + 1, solution.length)?;
            let mut grid = after.grid().to_string();
            if console::colors_enabled() {
                let mut board = before;
                for tile in push.iter().filter_map(|&step| board.slide(step)) {
                    let cell = format!(" {tile} ");
                    grid = grid.replacen(&cell, &style(&cell).cyan().bold().to_string(), 1);
                }
            }
            writeln!(out, "{grid}")?;
        }
        Ok(())
    }
}

impl serde::Serialize for Steps<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let boards = [self.0.clone()].into_iter().chain(self.turns().map(|(_, _, after)| after));
        serializer.collect_seq(boards.map(|board| board.to_string()))
    }
}
