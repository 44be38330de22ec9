//! `solve`: the moves, their number, and what is proven of them.

use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use console::style;
use serde::{Serialize, Serializer};
use slidewise::{Board, Move, Notation, Solution, Solver, StageOrder, Unsolvable};

use crate::error::{CommandError, solvable};
use crate::input::InputArgs;
use crate::input::args::{NotationArg, SearchArgs};
use crate::input::batch::{AnswerLayout, InputBatch};
use crate::output::phrases;
use crate::output::report::{ReportArgs, write_iterations};
use crate::output::screen::Screen;
use crate::output::stages;
use crate::output::stdout::{Out, write_json};

pub const EXAMPLES: &str = r#"Examples:
  slidewise solve "8 6 7/2 5 4/3 0 1"
  slidewise solve --steps --notation number board.txt
  slidewise solve --time-limit 10s big-board.txt
  slidewise solve --stages rows board.txt
  slidewise solve --goal "1 2 3/? ? ?/? ? ?" "8 6 7/2 5 4/3 0 1"
  slidewise solve --all --limit 5 "8 6 7/2 5 4/3 0 1"

Boards of up to 16 cells are proven when that is quick. Otherwise the best solution found in one
second is given, with a proven lower bound."#;

#[derive(Args)]
pub struct SolveCommand {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    notation: NotationArg,
    #[command(flatten)]
    search: SearchArgs,
    /// Insist on the proof that no solution is shorter
    #[arg(long)]
    optimal: bool,
    /// Draw each board on the way
    #[arg(long)]
    steps: bool,
    /// Solve as people do, each stage in the fewest moves: by rows, fringe (a row and a column), columns,
    /// or your own targets or tiles with `;` between them
    #[arg(long, value_name = "ORDER", conflicts_with_all = ["steps", "all", "checkpoint", "report", "reproducible"])]
    stages: Option<StageOrder>,
    /// List every optimal solution, a line each
    #[arg(long, conflicts_with_all = ["steps", "checkpoint", "report", "reproducible"])]
    all: bool,
    /// List at most this many
    #[arg(long, value_name = "N", requires = "all")]
    limit: Option<NonZeroUsize>,
    /// Record the progress of proofs in this file, and resume from it; implies --optimal
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

/// A solution's record under `--steps`.
#[derive(Serialize)]
struct StepsRecord<'a, S> {
    #[serde(flatten)]
    solution: S,
    steps: Option<Steps<'a>>,
}

impl SolveCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let optimal =
            self.optimal || self.all || self.checkpoint.is_some() || self.report.reproducible;
        let (solver, mut options) =
            (self.search.solver(), self.report.add_to(self.search.options(screen, optimal)));
        options.checkpoint = self.checkpoint.clone();
        if let Some(order) = &self.stages {
            let solve = |batch: &InputBatch, index| self.in_stages(&solver, order, batch, index);
            return self.input.each_board(screen, options, AnswerLayout::Paragraphs, solve);
        }
        if self.all {
            screen.watch();
            let list = |batch: &InputBatch, index| self.list_all(&solver, batch, index);
            return self.input.each_board(screen, options, AnswerLayout::Paragraphs, list);
        }
        self.input.each_batch(screen, options, AnswerLayout::Paragraphs, |batch| {
            batch.answer_each(
                |answer| solver.solve_each(&batch.boards, &batch.options, answer),
                |index, result| self.print(batch, index, solvable(result)?.as_ref()),
            )
        })
    }

    fn in_stages(
        &self,
        solver: &Solver,
        order: &StageOrder,
        batch: &InputBatch,
        index: usize,
    ) -> Result<(), CommandError> {
        let (board, notation) = (&batch.boards[index], self.notation.notation);
        let staged = solvable(solver.solve_in_stages(board, order.clone(), &batch.options))?;
        batch.screen.print(|out| match &staged {
            _ if self.input.json => write_json(
                out,
                batch.subject(index).notation(notation).staged_solution(staged.as_ref()),
            ),
            Ok(staged) => {
                phrases::write_solution(out, board, &staged.solution, notation)?;
                stages::write_solved(out, &staged.stages, notation)
            }
            Err(why) => phrases::write_unsolvable(out, board, why, batch.options.metric),
        })?;
        let mut stages = staged.iter().flat_map(|staged| &staged.stages);
        match stages.find(|it| self.optimal && !it.solution.is_optimal()) {
            Some(unproven) => batch.note_unproven(index, unproven.solution.distance()),
            None => Ok(()),
        }
    }

    fn list_all(
        &self,
        solver: &Solver,
        batch: &InputBatch,
        index: usize,
    ) -> Result<(), CommandError> {
        let (board, notation) = (&batch.boards[index], self.notation.notation);
        let (mut count, mut printed) = (0, Ok(()));
        let listed = solver.solve_all(board, &batch.options, |solution| {
            printed = batch.screen.print(|out| {
                if self.input.json {
                    return write_json(
                        out,
                        batch.subject(index).notation(notation).solution(Ok(solution)),
                    );
                }
                if count == 0 {
                    writeln!(
                        out,
                        "{}. {}:",
                        phrases::summary(solution),
                        phrases::legend(notation)
                    )?;
                }
                Ok(writeln!(
                    out,
                    "{}",
                    phrases::spell(board, &solution.moves, notation, solution.metric)?
                )?)
            });
            count += 1;
            let goes_on = printed.is_ok() && self.limit.is_none_or(|limit| count < limit.get());
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        printed?;
        let solutions = phrases::count(count, "optimal solution");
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
        batch: &InputBatch,
        index: usize,
        result: Result<&Solution, &Unsolvable>,
    ) -> Result<(), CommandError> {
        let (board, notation) = (&batch.boards[index], self.notation.notation);
        // After Ctrl-C, the moves are what is wanted.
        let steps = result.ok().filter(|_| self.steps && batch.screen.check().is_ok());
        let steps = steps.map(|solution| Steps(board, solution, &batch.screen));
        batch.screen.print(|out| match result {
            _ if self.input.json => {
                let solution = batch.subject(index).notation(notation).solution(result);
                match self.steps {
                    true => write_json(out, StepsRecord { solution, steps }),
                    false => write_json(out, solution),
                }
            }
            Ok(solution) => {
                phrases::write_solution(out, board, solution, notation)?;
                write_iterations(out, &solution.iterations)?;
                steps.map_or(Ok(()), |steps| steps.draw(out, notation))
            }
            Err(why) => phrases::write_unsolvable(out, board, why, batch.options.metric),
        })?;
        let Some(unproven) = result.ok().filter(|solution| !solution.is_optimal()) else {
            return Ok(());
        };
        if batch.options.optimal {
            batch.note_unproven(index, unproven.distance())?;
        }
        match batch.table_advice(index) {
            Some(advice) if !self.input.json => {
                batch.screen.print(|out| Ok(writeln!(out, "\nTip: {advice}.")?))
            }
            _ => Ok(()),
        }
    }
}

/// The boards along a solution. There can be too many to hold, so they end at Ctrl-C.
struct Steps<'a>(&'a Board, &'a Solution, &'a Screen);

impl Steps<'_> {
    /// Each move, as the metric counts them, with the board before it and the board after it.
    fn pushes(&self) -> impl Iterator<Item = (&[Move], Board, Board)> {
        let Self(board, solution, screen) = *self;
        let pushes = solution.metric.pushes(&solution.moves);
        pushes.take_while(|_| screen.check().is_ok()).scan(board.clone(), |board, push| {
            let after = board.after(push).ok()?;
            Some((push, std::mem::replace(board, after.clone()), after))
        })
    }

    fn draw(&self, out: &mut Out, notation: Notation) -> Result<(), CommandError> {
        let Self(start, solution, _) = self;
        writeln!(out, "\nStart\n{}", start.grid())?;
        for (turn, (push, before, after)) in self.pushes().enumerate() {
            let spelled = style(phrases::spell(&before, push, notation, solution.metric)?).bold();
            let meaning = phrases::push(&before, push);
            writeln!(out, "\nMove {} of {}: {spelled} ({meaning})", turn + 1, solution.length)?;
            let grid = highlighted(&before, &after);
            writeln!(out, "{grid}")?;
        }
        Ok(())
    }
}

/// The drawing of `after`, with colour on the tiles that have slid since `before`.
fn highlighted(before: &Board, after: &Board) -> String {
    let grid = after.grid().to_string();
    if !console::colors_enabled() {
        return grid;
    }
    let mut has_slid = before.tiles().iter().zip(after.tiles()).map(|(old, new)| old != new);
    let mut paint = |part: &str| match part.starts_with(' ') && has_slid.next() == Some(true) {
        true => style(part).cyan().bold().to_string(),
        false => part.into(),
    };
    grid.split('│').map(&mut paint).collect::<Vec<_>>().join("│")
}

impl Serialize for Steps<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let boards = [self.0.clone()].into_iter().chain(self.pushes().map(|(_, _, after)| after));
        serializer.collect_seq(boards)
    }
}
