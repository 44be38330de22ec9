//! `apply`: the board after some moves, a line a board.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use serde::Serialize;
use slidewise::{Notation, Options};

use crate::engines::{Puzzle, Puzzles};
use crate::error::CommandError;
use crate::input::args::NotationArg;
use crate::input::batch::{AnswerLayout, InputBatch};
use crate::input::given_moves::{self, GivenMoves};
use crate::input::{InputArgs, Wanted};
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
struct ApplyFields {
    start: String,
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
        self.input.each_batch_with(
            Wanted::ANY_PUZZLE,
            screen,
            Options::new(),
            AnswerLayout::Lines,
            |batch| match batch.by_engine(None)? {
                Puzzles::Boards(boards) => self.apply(batch, boards, &given),
                Puzzles::Layouts(layouts) => self.apply(batch, &layouts, &given),
            },
        )
    }

    fn apply(
        &self,
        batch: &InputBatch,
        puzzles: &[impl Puzzle],
        given: &GivenMoves,
    ) -> Result<(), CommandError> {
        batch.answer_all(|_, index| {
            let start = &puzzles[index];
            let (end, inverse) = match self.invert {
                true => start.undo(given).map(|(end, inverse)| (end, Some(inverse)))?,
                false => (start.play(given)?, None),
            };
            let solved = end.is_solved(&batch.options)?;
            if !self.input.json {
                return batch.screen.print(|out| Ok(writeln!(out, "{end}")?));
            }
            let inverse =
                inverse.map(|inverse| InverseFields { notation: given.notation, inverse });
            let fields = ApplyFields { start: start.to_string(), solved, inverse };
            batch.screen.print_json(end.record(&batch.options, fields))
        })
    }
}
