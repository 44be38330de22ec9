//! `distance`, and bare `slidewise`: the fewest moves, a line a board.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use slidewise::Distance::{Exact, Unproven, Unsolvable};

use crate::args::Search;
use crate::batch::{Batch, Layout};
use crate::input::Input;
use crate::json::Object;
use crate::screen::{Out, Screen};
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
            } else {
                batch.answer_each(
                    |answer| solver.distance_each(boards, options, answer),
                    |index, result| print_text(batch, index, result?),
                )
            }
        })
    }
}

#[inline]
fn print_text(batch: &Batch, index: usize, distance: slidewise::Distance) -> Result<(), Stop> {
    batch.screen.print(|out| match distance {
        Exact(length) => write_line(out, length),
        Unsolvable => Ok(out.write_all(b"-1\n")?),
        Unproven { .. } => Ok(out.write_all(b"?\n")?),
    })?;
    if let Unproven { lower_bound, upper_bound } = distance {
        note_bounds(batch, index, lower_bound, upper_bound)?;
        batch.table_advice(index).inspect(|advice| batch.screen.note(advice));
    }
    Ok(())
}

/// Writes a number without the formatter, which takes longer than a 3x3 board does.
#[inline]
fn write_line(out: &mut Out, number: usize) -> Result<(), Stop> {
    out.write_all(itoa::Buffer::new().format(number).as_bytes())?;
    Ok(out.write_all(b"\n")?)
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
