//! `distance`, and bare `slidewise`: the fewest moves, a line a board.

use std::io::Write;
use std::ops::ControlFlow;
use std::sync::Arc;

use clap::Args;
use slidewise::{Notation, Solver};
use slidewise_blocks::Distance::{self, Exact, Unproven, Unsolvable};

use crate::engines::{Puzzle, Puzzles, RecordKind, Setting};
use crate::error::CommandError;
use crate::input::InputArgs;
use crate::input::args::{ProofArgs, SearchArgs};
use crate::input::batch::{AnswerLayout, InputBatch};
use crate::output::missed_goal::MissedGoal;
use crate::output::no_solution::NoSolution;
use crate::output::report::write_iterations;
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
    #[command(flatten)]
    proof: ProofArgs,
}

impl DistanceCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let (solver, options) =
            (self.search.solver(), self.proof.add_to(self.search.options(screen, true)));
        let mut missed = MissedGoal::new();
        let answer = |batch: &InputBatch| {
            missed.watch(batch);
            let setting = Setting::new(&solver, &batch.options, Notation::default());
            match batch.by_engine(self.search.metric)? {
                Puzzles::Boards(_) if !self.input.json && !self.proof.lists_iterations() => {
                    print_plain(&solver, batch)
                }
                Puzzles::Boards(boards) => self.prove(batch, boards, setting),
                Puzzles::Layouts(layouts) => self.prove(batch, &layouts, setting),
            }
        };
        self.input.each_batch_with(
            self.proof.wanted(),
            screen,
            options,
            AnswerLayout::Lines,
            answer,
        )?;
        missed.note(screen);
        Ok(())
    }

    fn prove<P: Puzzle>(
        &self,
        batch: &InputBatch,
        puzzles: &[P],
        setting: Setting,
    ) -> Result<(), CommandError> {
        let screen = &batch.screen;
        batch.solve_each(puzzles, setting, RecordKind::Distance, |index, answer| {
            if self.input.json {
                screen.print(|out| answer.record.write(out))?;
                return batch.note_unproven(index, answer.distance());
            }
            print_text(batch, index, answer.distance())?;
            match answer.found {
                Ok(route) => screen.print(|out| Ok(write_iterations(out, route.iterations)?)),
                Err(none) => {
                    note_spare_slot(batch, index, none);
                    Ok(())
                }
            }
        })
    }
}

/// A toy with a spare slot has no one usual goal, so its first -1 always gets a note.
fn note_spare_slot(batch: &InputBatch, index: usize, none: NoSolution) {
    if let (NoSolution::Layout(_), Some(goal)) = (none, none.reaches())
        && batch.screen.is_first("another goal")
    {
        let place = batch.place(index);
        batch
            .screen
            .note(format_args!("{place}: it cannot reach its goal, but it reaches --goal {goal}"));
    }
}

/// Prints the distances of boards. With no record to write, the solver need not find their moves.
fn print_plain(solver: &Solver, batch: &InputBatch) -> Result<(), CommandError> {
    if let Some(lines) = all_at_once(solver, batch) {
        batch.screen.progress.advance(batch.boards.len());
        return batch.screen.print(|out| Ok(out.write_all(&lines)?));
    }
    batch.answer_each(
        |answer| solver.distance_each(&batch.boards, &batch.options, answer),
        |index, result| print_text(batch, index, result?.into()),
    )
}

/// The lines for a batch of small boards, if each gets a plain answer. Such a batch takes
/// milliseconds, and to print each line apart would take longer than to find it.
fn all_at_once(solver: &Solver, batch: &InputBatch) -> Option<Vec<u8>> {
    if !batch.is_small_and_valid() || batch.is_whole_input() {
        return None;
    }
    let (mut lines, mut answered) = (Vec::with_capacity(3 * batch.boards.len()), 0);
    solver.distance_each(&batch.boards, &batch.options, |_, result| {
        match result.map(Distance::from) {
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
