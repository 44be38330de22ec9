//! `distance`, and bare `slidewise`: the fewest moves, a line a board.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use slidewise::Distance::{Exact, Unproven, Unsolvable};
use slidewise::{Distance, Solution, Solver};

use crate::error::{CommandError, solvable};
use crate::input::InputArgs;
use crate::input::args::SearchArgs;
use crate::input::batch::{AnswerLayout, InputBatch};
use crate::output::missed_goal::MissedGoal;
use crate::output::report::{ReportArgs, write_iterations};
use crate::output::screen::Screen;

pub const EXAMPLES: &str = r#"Examples:
  slidewise "8 6 7/2 5 4/3 0 1"
  slidewise --goal first --json boards.txt
  slidewise --checkpoint run.state hard-5x5.txt

A proof has no time limit up to 25 cells, and 60 s beyond. A board that is not proven prints ?."#;

#[derive(Args, Default)]
pub struct DistanceCommand {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    search: SearchArgs,
    /// Record the progress of proofs in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

impl DistanceCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let (solver, mut options) =
            (self.search.solver(), self.report.add_to(self.search.options(screen, true)));
        options.checkpoint = self.checkpoint.clone();
        let mut missed = MissedGoal::new();
        self.input.each_batch(screen, options, AnswerLayout::Lines, |batch| {
            missed.watch(batch);
            let (boards, options) = (&batch.boards, &batch.options);
            if self.input.json {
                batch.answer_each(
                    |answer| solver.solve_each(boards, options, answer),
                    |index, result| print_json(batch, index, solvable(result)?.ok()),
                )
            } else if self.report.is_wanted() {
                batch.answer_each(
                    |answer| solver.solve_each(boards, options, answer),
                    |index, result| print_report(batch, index, solvable(result)?.ok()),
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
        })?;
        missed.note(screen);
        Ok(())
    }
}

/// The lines for a batch of small boards, if each gets a plain answer. Such a batch takes
/// milliseconds, and to print each line apart would take longer than to find it.
fn all_at_once(solver: &Solver, batch: &InputBatch) -> Option<Vec<u8>> {
    if !batch.is_small_and_valid() || batch.is_whole_input() {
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

fn print_text(batch: &InputBatch, index: usize, distance: Distance) -> Result<(), CommandError> {
    batch.screen.print(|out| {
        Ok(match distance {
            Exact(length) => writeln!(out, "{length}"),
            Unsolvable => writeln!(out, "-1"),
            Unproven { .. } => writeln!(out, "?"),
        }?)
    })?;
    if matches!(distance, Unproven { .. }) {
        batch.note_unproven(index, distance)?;
        batch.table_advice(index).inspect(|advice| batch.screen.note(advice));
    }
    Ok(())
}

fn print_report(
    batch: &InputBatch,
    index: usize,
    solution: Option<Solution>,
) -> Result<(), CommandError> {
    print_text(batch, index, solution.as_ref().map_or(Unsolvable, Solution::distance))?;
    let iterations = solution.map(|solution| solution.iterations).unwrap_or_default();
    batch.screen.print(|out| Ok(write_iterations(out, &iterations)?))
}

fn print_json(
    batch: &InputBatch,
    index: usize,
    solution: Option<Solution>,
) -> Result<(), CommandError> {
    batch.screen.print_json(batch.subject(index).distance(solution.as_ref()))?;
    batch.note_unproven(index, solution.map_or(Unsolvable, |solution| solution.distance()))
}
