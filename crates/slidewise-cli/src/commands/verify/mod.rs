//! `verify`: whether some moves solve a puzzle, and how good they are.

mod attempts;
mod kinds;

use std::sync::Arc;
use std::time::Instant;

use clap::Args;
use slidewise::grading::{Grade, Outcome, RecordFields};
use slidewise::{Notation, Options, ReviewRequest, Solver};

use self::kinds::Verifiable;
use super::review::ReviewArgs;
use crate::engines::Puzzles;
use crate::error::{CommandError, Status};
use crate::input::args::{MetricName, NotationArg, SearchArgs};
use crate::input::batch::AnswerLayout;
use crate::input::given_moves::{self, GivenMoves};
use crate::input::{InputArgs, Wanted};
use crate::output::screen::Screen;

pub const EXAMPLES: &str = r#"Examples:
  slidewise verify --moves UUDLU "1 0 3/4 2 5/7 8 6"
  slidewise verify --notation blank --moves @answer.txt board.txt
  slidewise verify --stages rows --moves @mine.txt board.txt
  slidewise verify --json attempts.jsonl
  slidewise verify --summary --by model attempts.jsonl

Without --moves, each board comes in a record with its "moves". Other fields, such as "id", are
passed on. Of free text, the last Answer:, <answer>, \boxed{} or code fence outside <think> is
graded. "Unsolvable" or -1 is an answer too. The exit status is 1 if any answer is not correct."#;

#[derive(Args)]
pub struct VerifyCommand {
    #[arg(long, help = given_moves::HELP)]
    moves: Option<String>,
    #[command(flatten)]
    notation: NotationArg,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    review: ReviewArgs,
    /// Print only how many attempts ended in each way
    #[arg(long, conflicts_with_all = ["moves", "stages", "steps"])]
    summary: bool,
    /// Print the summary with a row for each value of a field, such as model or distance
    #[arg(long, value_name = "FIELD", conflicts_with_all = ["moves", "stages", "steps"])]
    by: Option<String>,
}

/// What every attempt of one command is verified with.
struct Verifier<'a> {
    notation: Notation,
    metric: Option<MetricName>,
    is_json: bool,
    is_summary: bool,
    by: Option<&'a str>,
    threads: usize,
    solver: Solver,
    request: ReviewRequest,
    screen: &'a Screen,
}

impl VerifyCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let load =
            |moves| GivenMoves::load(moves, self.notation.notation, self.search.memory, screen);
        let given = self.moves.as_deref().map(load).transpose()?;
        let memory = given.as_ref().map_or(self.search.memory, GivenMoves::spare_memory);
        let verifier = Verifier {
            notation: self.notation.notation,
            metric: self.search.metric,
            is_json: self.input.json,
            is_summary: self.summary || self.by.is_some(),
            by: self.by.as_deref(),
            threads: self.search.threads(),
            solver: self.search.solver_within(memory),
            request: self.review.request(self.input.json),
            screen,
        };
        let options = self.search.options(screen, false);
        let Some(given) = given else {
            return verifier.grade_attempts(&self.input, screen, options);
        };
        let layout = AnswerLayout::Paragraphs;
        self.input.each_batch_with(Wanted::ANY_PUZZLE, screen, options, layout, |batch| {
            let puzzles = batch.by_engine(self.search.metric)?;
            batch.answer_all(|_, index| match &puzzles {
                Puzzles::Boards(boards) => verifier.verify(&boards[index], &given, &batch.options),
                Puzzles::Layouts(layouts) => {
                    verifier.verify(&layouts[index], &given, &batch.options)
                }
            })
        })
    }
}

impl Verifier<'_> {
    /// Prints the verdict on the moves of `--moves`. Here, text that is not moves is bad usage.
    fn verify<P: Verifiable>(
        &self,
        puzzle: &P,
        given: &GivenMoves,
        options: &Options,
    ) -> Result<(), CommandError> {
        let (named, share) = (puzzle.as_named_by(given), self.request.share(options));
        let start = Instant::now();
        let mut grade = Grade::new(&self.solver, &*named, &given.text, given.notation, &share)?;
        if grade.score.outcome == Outcome::Unreadable {
            return Err(P::unreadable(&grade.verdict));
        }
        if !grade.score.is_correct() {
            self.screen.raise(Status::No);
        }
        if !self.request.is_empty() {
            given.warn_unless_room(grade.score.length, self.screen);
        }
        let overrun = start.elapsed().saturating_sub(share.time_limit.unwrap_or_default());
        let options = given_moves::less_time(options, overrun);
        let review = P::review(&mut grade, &self.solver, &self.request, &options)?;
        match self.is_json {
            true => self.screen.print_json(
                grade
                    .record_with(puzzle.reviewed_record(&grade, &review), &RecordFields::default()),
            ),
            false => self.screen.print(|out| puzzle.write_in_full(out, &grade, &review)),
        }
    }
}
