//! `teach`: how a person solves a board, step by step. It also serves `hint --teach` and
//! `scramble --drill`.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use slidewise::lessons::{self, Technique};
use slidewise::{Metric, Notation, Options};

use crate::error::{CommandError, solvable};
use crate::input::InputArgs;
use crate::input::args::{self, NotationArg};
use crate::input::batch::{AnswerLayout, InputBatch};
use crate::input::memory_cap::MemoryCap;
use crate::output::lessons::{Spelling, write_hint, write_lesson};
use crate::output::no_solution::NoSolution;
use crate::output::screen::Screen;

pub const EXAMPLES: &str = r#"Examples:
  slidewise teach "4 1 3/7 0 6/5 2 8"
  slidewise teach photo.jpg
  slidewise hint --teach "1 2 4 3/5 6 7 8/9 10 12 11/13 14 15 0"
  slidewise scramble --size 4 --drill row-end | slidewise teach

A lesson uses five techniques that a person can learn, so it is longer than what `solve` finds."#;

#[derive(Args)]
pub struct TeachCommand {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    notation: NotationArg,
    /// How moves are counted: each tile, or a push of several tiles in a line as one
    #[arg(long, short, default_value_t, ignore_case = true, value_parser = args::metrics())]
    metric: Metric,
    #[command(flatten)]
    memory: MemoryCap,
}

/// How much of a lesson is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    NextStep,
}

impl TeachCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let options = Options::new().metric(self.metric);
        self.input.each_board(screen, options, AnswerLayout::Paragraphs, |batch, index| {
            let needed =
                || lessons::memory_to_teach(&batch.boards[index], &batch.options.goal).ok();
            self.memory.warn_unless_room("lesson", needed, screen);
            answer(batch, index, Extent::Whole, self.notation.notation, self.input.json)
        })
    }
}

/// Prints the lesson for one board of a batch.
pub fn answer(
    batch: &InputBatch,
    index: usize,
    extent: Extent,
    notation: Notation,
    is_json: bool,
) -> Result<(), CommandError> {
    let (board, screen, metric) = (&batch.boards[index], &batch.screen, batch.options.metric);
    let teach = if extent == Extent::Whole { lessons::teach } else { lessons::hint };
    let lesson = solvable(teach(board, &batch.options.goal))?;
    if is_json {
        return screen.print_json(batch.subject(index).notation(notation).lesson(lesson.as_ref()));
    }
    let spelling = Spelling { notation, metric };
    screen.print(|out| match (&lesson, extent) {
        (Err(why), _) => NoSolution::Board(board, why).write(out, metric),
        (Ok(lesson), _) if lesson.steps.is_empty() => {
            Ok(writeln!(out, "The board is already solved.")?)
        }
        (Ok(lesson), Extent::Whole) => write_lesson(out, lesson, spelling, screen),
        (Ok(lesson), Extent::NextStep) => write_hint(out, lesson, spelling),
    })
}

/// The values of `--drill`.
pub fn techniques() -> impl TypedValueParser<Value = Technique> {
    let names = Technique::ALL.iter().map(|it| PossibleValue::new(it.name()).help(it.title()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Technique>())
}
