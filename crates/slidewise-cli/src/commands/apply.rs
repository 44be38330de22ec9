//! `apply`: the board after some moves, a line a board.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use serde::Serialize;
use slidewise::records::Subject;
use slidewise::{Board, Metric, Notation, Options};

use crate::error::CommandError;
use crate::input::InputArgs;
use crate::input::args::NotationArg;
use crate::input::batch::AnswerLayout;
use crate::input::given_moves::{self, GivenMoves};
use crate::output::screen::Screen;

pub const EXAMPLES: &str = r#"Examples:
  slidewise apply --moves "R2 D" "1 2 3/4 5 6/7 8 0"
  slidewise apply --moves @so-far.txt board.txt | slidewise hint
  slidewise apply --invert --moves ULU "1 2 3/4 5 6/7 8 0""#;

#[derive(Args)]
pub struct ApplyCommand {
    #[arg(long, help = given_moves::HELP)]
    moves: String,
    /// Undo the moves, from the last to the first: from the goal and a solution, this gives the scramble
    #[arg(long, alias = "inverse")]
    invert: bool,
    #[command(flatten)]
    notation: NotationArg,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Serialize)]
struct ApplyFields<'a> {
    start: &'a Board,
    solved: bool,
    /// The moves that were made, if they are the inverse of those given.
    #[serde(flatten)]
    inverse: Option<InverseFields>,
}

#[derive(Serialize)]
struct InverseFields {
    notation: Notation,
    inverse: String,
}

impl ApplyCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let given = GivenMoves::load(&self.moves, self.notation.notation, None, screen)?;
        self.input.each_board(screen, Options::new(), AnswerLayout::Lines, |batch, index| {
            let (start, goal) = (&batch.boards[index], &batch.options.goal);
            goal.board(start.size()).map_err(CommandError::bad)?;
            let (inverse, end) = match self.invert {
                true => given.undo(start).map(|(inverse, end)| (Some(inverse), end))?,
                false => (None, given.replay(start)?.end),
            };
            if self.input.json {
                let notation = given.notation;
                let inverse = inverse
                    .map(|moves| notation.write(&start.renumbered(), &moves, Metric::Single));
                let inverse = inverse
                    .transpose()
                    .map_err(CommandError::bad)?
                    .map(|inverse| InverseFields { notation, inverse });
                let fields = ApplyFields { start, solved: goal.is_reached_by(&end), inverse };
                return screen.print_json(Subject::new(&end, &batch.options).record(fields));
            }
            screen.print(|out| Ok(writeln!(out, "{end}")?))
        })
    }
}
