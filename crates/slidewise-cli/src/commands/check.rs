//! `check`: whether the goal can be reached, a line a board.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use console::style;
use slidewise::Notation;

use crate::engines::{Puzzle, Puzzles, Setting};
use crate::error::CommandError;
use crate::input::args::SearchArgs;
use crate::input::batch::{AnswerLayout, InputBatch};
use crate::input::{InputArgs, Wanted};
use crate::output::screen::Screen;

pub const EXAMPLES: &str = r#"Examples:
  slidewise check "8 1 2/0 4 3/7 6 5"
  slidewise check --goal spiral --json boards.txt

With one blank it needs no search. Blocks and several blanks need one, which the limits are for."#;

#[derive(Args)]
pub struct CheckCommand {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl CheckCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let (solver, options) = (self.search.solver(), self.search.options(screen, false));
        self.input.each_batch_with(
            Wanted::ANY_PUZZLE,
            screen,
            options,
            AnswerLayout::Lines,
            |batch| {
                let setting = Setting::new(&solver, &batch.options, Notation::default());
                match batch.by_engine(None)? {
                    Puzzles::Boards(boards) => self.check(batch, boards, setting),
                    Puzzles::Layouts(layouts) => self.check(batch, &layouts, setting),
                }
            },
        )
    }

    fn check(
        &self,
        batch: &InputBatch,
        puzzles: &[impl Puzzle],
        setting: Setting,
    ) -> Result<(), CommandError> {
        batch.answer_all(|_, index| {
            puzzles[index].check(setting, |answer| {
                let is_undecided = answer.found.is_err_and(|none| batch.raise_if_undecided(none));
                batch.screen.print(|out| match answer.found {
                    _ if self.input.json => answer.record.write(out),
                    Ok(()) => Ok(writeln!(out, "{}", style("solvable").green())?),
                    Err(why) if is_undecided => {
                        Ok(writeln!(out, "{} {why}", style("undecided:").yellow())?)
                    }
                    Err(why) => Ok(writeln!(out, "{} {why}", style("unsolvable:").red())?),
                })
            })
        })
    }
}
