//! `solve`: the moves, their number, and what is proven of them.

use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;

use clap::Args;
use slidewise::{Solver, StageOrder};
use slidewise_blocks::Distance;

use crate::engines::{Puzzle, Puzzles, RecordKind, Setting};
use crate::error::{CommandError, solvable};
use crate::input::InputArgs;
use crate::input::args::{NotationArg, ProofArgs, SearchArgs};
use crate::input::batch::{AnswerLayout, InputBatch};
use crate::output::no_solution::NoSolution;
use crate::output::phrases;
use crate::output::report::write_iterations;
use crate::output::screen::Screen;
use crate::output::stages;
use crate::output::stdout::write_json;
use crate::output::steps::Steps;

pub const EXAMPLES: &str = r#"Examples:
  slidewise solve "8 6 7/2 5 4/3 0 1"
  slidewise solve --steps --notation number board.txt
  slidewise solve --time-limit 10s big-board.txt
  slidewise solve --stages rows board.txt
  slidewise solve --goal "1 2 3/? ? ?/? ? ?" "8 6 7/2 5 4/3 0 1"
  slidewise solve "B A A C/B A A C/D F F E/D G H E/I . . J"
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
    /// Write a run of one letter with its count, as R3 for RRR, in the single-tile metric too
    #[arg(long, conflicts_with_all = ["stages", "all"])]
    runs: bool,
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
    #[command(flatten)]
    proof: ProofArgs,
}

impl SolveCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let optimal = self.optimal || self.all || self.proof.implies_optimal();
        let (solver, options) =
            (self.search.solver(), self.proof.add_to(self.search.options(screen, optimal)));
        if let Some(order) = &self.stages {
            let solve = |batch: &InputBatch, index| self.in_stages(&solver, order, batch, index);
            return self.input.each_board(screen, options, AnswerLayout::Paragraphs, solve);
        }
        if self.all {
            screen.watch();
            let list = |batch: &InputBatch, index| self.list_all(&solver, batch, index);
            return self.input.each_board(screen, options, AnswerLayout::Paragraphs, list);
        }
        let solve = |batch: &InputBatch| {
            let setting = Setting::new(&solver, &batch.options, self.notation.notation);
            let setting = Setting { counts_runs: self.runs, ..setting };
            match batch.by_engine(self.search.metric)? {
                Puzzles::Boards(boards) => self.solve(batch, boards, setting),
                Puzzles::Layouts(layouts) => self.solve(batch, &layouts, setting),
            }
        };
        self.input.each_batch_with(
            self.proof.wanted(),
            screen,
            options,
            AnswerLayout::Paragraphs,
            solve,
        )
    }

    fn solve<P: Puzzle>(
        &self,
        batch: &InputBatch,
        puzzles: &[P],
        setting: Setting,
    ) -> Result<(), CommandError> {
        let screen = &batch.screen;
        batch.solve_each(puzzles, setting, RecordKind::Solution, |index, answer| {
            let start = &puzzles[index];
            // After Ctrl-C, the moves are what is wanted.
            let steps = answer.found.ok().filter(|_| self.steps && screen.check().is_ok());
            let steps = steps.map(|route| Steps { start, route, setting, screen });
            screen.print(|out| match answer.found {
                _ if self.input.json && self.steps => {
                    let mut positions = steps.as_ref().map(Steps::positions);
                    answer.record.write_with_steps(out, positions.as_mut().map(|it| it as _))
                }
                _ if self.input.json => answer.record.write(out),
                Ok(route) => {
                    let moves = start.spell(route.slides, setting)?;
                    start.style(setting).write_solution(
                        out,
                        route.length,
                        route.lower_bound,
                        moves,
                    )?;
                    write_iterations(out, route.iterations)?;
                    steps.map_or(Ok(()), |steps| steps.draw(out))
                }
                Err(none) => none.write(out, setting.options.metric),
            })?;
            match answer.found {
                Ok(route) if !route.is_optimal() => {
                    self.remark_unproven(batch, index, answer.distance())
                }
                Ok(_) => Ok(()),
                Err(none) => {
                    batch.raise_if_undecided(none);
                    Ok(())
                }
            }
        })
    }

    fn remark_unproven(
        &self,
        batch: &InputBatch,
        index: usize,
        distance: Distance,
    ) -> Result<(), CommandError> {
        if batch.options.optimal {
            batch.note_unproven(index, distance)?;
        }
        match batch.table_advice(index).filter(|_| !self.input.json) {
            Some(advice) => batch.screen.print(|out| Ok(writeln!(out, "\nTip: {advice}.")?)),
            None => Ok(()),
        }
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
            Err(why) => NoSolution::Board(board, why).write(out, batch.options.metric),
        })?;
        let mut stages = staged.iter().flat_map(|staged| &staged.stages);
        match stages.find(|it| self.optimal && !it.solution.is_optimal()) {
            Some(unproven) => batch.note_unproven(index, unproven.solution.distance().into()),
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
                    writeln!(out, "{}. {}:", phrases::summary(solution), notation.legend())?;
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
            Err(why) if self.input.json => {
                return batch
                    .screen
                    .print_json(batch.subject(index).notation(notation).solution(Err(&why)));
            }
            Err(why) => {
                return batch
                    .screen
                    .print(|out| NoSolution::Board(board, &why).write(out, batch.options.metric));
            }
            Ok(()) if self.input.json => return Ok(()),
            Ok(()) if self.limit.is_some_and(|limit| count == limit.get()) => {
                format!("Stopped at the limit of {solutions}")
            }
            Ok(()) => format!("{solutions} in all"),
        };
        batch.screen.print(|out| Ok(writeln!(out, "{summary}.")?))
    }
}
