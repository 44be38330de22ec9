//! `check`: whether the goal can be reached, a line a board.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use console::style;
use slidewise::{Options, Unsolvable};

use crate::Stop;
use crate::batch::Layout;
use crate::input::Input;
use crate::json::Object;
use crate::screen::Screen;

pub const EXAMPLES: &str = r#"Examples:
  slidewise check "8 1 2/0 4 3/7 6 5"
  slidewise check --goal spiral --json boards.txt"#;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    input: Input,
}

impl Check {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), Stop> {
        self.input.each_board(screen, Options::new(), Layout::Lines, |batch, index| {
            let (board, goal) = (&batch.boards[index], &batch.options.goal);
            let why = board.why_unsolvable(goal).map_err(Stop::bad)?;
            screen.print(|out| match &why {
                _ if self.input.json => reason(
                    Object::about(out, board, goal).field("solvable", why.is_none()),
                    why.as_ref(),
                )
                .end(),
                None => Ok(writeln!(out, "{}", style("solvable").green())?),
                Some(why) => Ok(writeln!(out, "{} {why}", style("unsolvable:").red())?),
            })
        })
    }
}

/// Adds the fields that explain an unsolvable board.
pub fn reason<'a>(object: Object<'a>, why: Option<&Unsolvable>) -> Object<'a> {
    let Some(why) = why else { return object };
    object
        .text("reason", why)
        .field("reaches", why.reaches.as_ref().map(ToString::to_string))
        .field("swap", why.swap.map(|(a, b)| [a.number(), b.number()]))
}
