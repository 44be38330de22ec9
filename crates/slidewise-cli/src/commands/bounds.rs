//! `bounds`: what each heuristic says of a board, with no search.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use slidewise::study::{self, LowerBounds};

use crate::error::CommandError;
use crate::input::InputArgs;
use crate::input::args::SearchArgs;
use crate::input::batch::AnswerLayout;
use crate::output::screen::Screen;

pub const EXAMPLES: &str = r#"Examples:
  slidewise bounds "8 6 7/2 5 4/3 0 1"
  slidewise scramble --size 4 --count 1000 | slidewise bounds --json

The tables are built on first use, which takes seconds beyond 12 cells. --time-limit 0 does without."#;

#[derive(Args)]
pub struct BoundsCommand {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl BoundsCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let (solver, options) = (self.search.solver(), self.search.options(screen, false));
        self.input.each_batch(screen, options, AnswerLayout::Lines, |batch| {
            let all = study::bounds(&solver, &batch.boards, &batch.options);
            screen.check()?;
            all.into_iter().enumerate().try_for_each(|(index, bounds)| {
                batch.answer(index, || match bounds? {
                    bounds if self.input.json => {
                        screen.print_json(batch.subject(index).bounds(bounds))
                    }
                    bounds => screen.print(|out| Ok(writeln!(out, "{}", line(bounds))?)),
                })
            })
        })
    }
}

fn line(bounds: LowerBounds) -> String {
    let LowerBounds { misplaced, manhattan, linear_conflict, .. } = bounds;
    let last = match bounds.tables {
        Some(tables) => format!(", tables {tables}"),
        None if bounds.solvable => String::new(),
        None => ", unsolvable".into(),
    };
    format!("misplaced {misplaced}, manhattan {manhattan}, linear conflict {linear_conflict}{last}")
}
