//! `distance`, and bare `slidewise`: the fewest moves, a line a board.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use slidewise::Distance::{Exact, Unproven, Unsolvable};
use slidewise::Solver;

use crate::args::Search;
use crate::batch::{Batch, Layout};
use crate::input::Input;
use crate::json::Object;
use crate::screen::Screen;
use crate::{Status, Stop};

pub const EXAMPLES: &str = r#"Examples:
  slidewise "8 6 7/2 5 4/3 0 1"
  slidewise --goal first --json boards.txt
  slidewise --checkpoint run.state hard-5x5.txt

A proof has no time limit up to 25 cells, and 60 s beyond. A board that is not proven prints ?."#;

#[derive(Args, Default)]
pub struct Distance {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    search: Search,
    /// Record the progress of proofs in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

impl Distance {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), Stop> {
        let (solver, mut options) = (self.search.solver(), self.search.options(screen, true));
        options.checkpoint = self.checkpoint.clone();
        self.input.each_batch(screen, options, Layout::Lines, |batch| {
            let (boards, options) = (&batch.boards, &batch.options);
            if self.input.json {
                batch.answer_each(
                    |answer| solver.solve_each(boards, options, answer),
                    |index, result| print_json(batch, index, super::solve::solvable(result)?.ok()),
                )
            } else if let Some(lines) = all_at_once(&solver, batch) {
                screen.progress.advance(boards.len());
                screen.print(|out| Ok(out.write_all(&lines)?))
            } else {
                batch.answer_each(
                    |answer| solver.distance_each(boards, options, answer),
                    |index, result| print_text(batch, index, result?),
                )
            }
        })
    }
}

/// The lines for a batch of small boards, if each gets a plain answer. Such a batch takes
/// milliseconds, and to print each line apart would take longer than to find it.
fn all_at_once(solver: &Solver, batch: &Batch) -> Option<Vec<u8>> {
    if !batch.is_small_and_sound() || batch.is_whole_input() {
        return None;
    }
    let (mut lines, mut answered) = (Vec::with_capacity(3 * batch.boards.len()), 0);
    solver.distance_each(&batch.boards, &batch.options, |_, result| {
        match result {
            Ok(Unsolvable) => lines.extend(*b"-1\n"),
            Ok(Exact(length @ ..10)) => lines.extend([b'0' + length as u8, b'\n']),
            Ok(Exact(length @ ..100)) => {
                lines.extend([b'0' + length as u8 / 10, b'0' + length as u8 % 10, b'\n'])
            }
            _ => return ControlFlow::Break(()),
        }
        answered += 1;
        ControlFlow::Continue(())
    });
    (answered == batch.boards.len()).then_some(lines)
}

fn print_text(batch: &Batch, index: usize, distance: slidewise::Distance) -> Result<(), Stop> {
    batch.screen.print(|out| {
        Ok(match distance {
            Exact(length) => writeln!(out, "{length}"),
            Unsolvable => writeln!(out, "-1"),
            Unproven { .. } => writeln!(out, "?"),
        }?)
    })?;
    if let Unproven { lower_bound, upper_bound } = distance {
        note_bounds(batch, index, lower_bound, upper_bound)?;
        batch.table_advice(index).inspect(|advice| batch.screen.note(advice));
    }
    Ok(())
}

fn print_json(
    batch: &Batch,
    index: usize,
    solution: Option<slidewise::Solution>,
) -> Result<(), Stop> {
    let solution = solution.as_ref();
    let proven = solution.filter(|solution| solution.is_optimal());
    batch.screen.print(|out| {
        Object::about(out, &batch.boards[index], &batch.options.goal)
            .field("solvable", solution.is_some())
            .text("metric", batch.options.metric)
            .field("length", proven.map(|solution| solution.length))
            .field("lower_bound", solution.map(|solution| solution.lower_bound))
            .field("upper_bound", solution.map(|solution| solution.length))
            .field("optimal", proven.is_some())
            .field("nodes", solution.map_or(0, |solution| solution.nodes))
            .seconds(solution.map(|solution| solution.elapsed).unwrap_or_default())
            .end()
    })?;
    if let (Some(solution), None) = (solution, proven) {
        note_bounds(batch, index, solution.lower_bound, solution.length)?;
    }
    Ok(())
}

/// Says what is known of a board whose proof was cut short.
pub fn note_bounds(batch: &Batch, index: usize, lower: usize, upper: usize) -> Result<(), Stop> {
    // It may have been cut short because nobody reads the output.
    batch.screen.flush()?;
    let why =
        if batch.screen.check().is_err() { "interrupted" } else { "not proven within the limits" };
    batch.screen.raise(Status::No);
    let place = batch.place(index);
    batch
        .screen
        .note(format_args!("{place}: {why}; it takes at least {lower} and at most {upper} moves"));
    Ok(())
}
