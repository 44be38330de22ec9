//! `check`: whether the goal can be reached, a line a board.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use console::style;
use slidewise::Options;

use crate::error::CommandError;
use crate::input::InputArgs;
use crate::input::batch::AnswerLayout;
use crate::output::screen::Screen;

pub const EXAMPLES: &str = r#"Examples:
  slidewise check "8 1 2/0 4 3/7 6 5"
  slidewise check --goal spiral --json boards.txt"#;

#[derive(Args)]
pub struct CheckCommand {
    #[command(flatten)]
    input: InputArgs,
}

impl CheckCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        self.input.each_board(screen, Options::new(), AnswerLayout::Lines, |batch, index| {
            let (board, goal) = (&batch.boards[index], &batch.options.goal);
            let why = board.why_unsolvable(goal).map_err(CommandError::bad)?;
            if self.input.json {
                return screen.print_json(batch.subject(index).check(why.as_ref()));
            }
            screen.print(|out| match &why {
                None => Ok(writeln!(out, "{}", style("solvable").green())?),
                Some(why) => Ok(writeln!(out, "{} {why:#}", style("unsolvable:").red())?),
            })
        })
    }
}
