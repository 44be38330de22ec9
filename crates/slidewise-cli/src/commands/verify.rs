//! `verify`: whether some moves solve a board, and how good they are.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::thread;

use clap::Args;
use console::style;
use serde::Serialize;
use slidewise::records::Subject;
use slidewise::{
    Board, Distance, Metric, Move, Notation, Options, Rejection, Review, ReviewRequest, Solver,
    Verdict, Waste,
};

use super::review::ReviewArgs;
use crate::error::{CommandError, Status};
use crate::input::InputArgs;
use crate::input::args::{NotationArg, SearchArgs};
use crate::input::attempt::Attempt;
use crate::input::batch::{AnswerLayout, InputBatch};
use crate::input::given_moves::{self, GivenMoves};
use crate::output::grades::{self, GradeSummary};
use crate::output::phrases;
use crate::output::screen::{Screen, printable};
use crate::output::stages;
use crate::output::stdout::{Out, write_json};

pub const EXAMPLES: &str = r#"Examples:
  slidewise verify --moves UUDLU "1 0 3/4 2 5/7 8 6"
  slidewise verify --notation blank --moves @answer.txt board.txt
  slidewise verify --stages rows --moves @mine.txt board.txt
  slidewise verify --json attempts.jsonl

Without --moves, each board comes in a JSON object with its "moves". Other fields, such as "id", are
passed on. The exit status is 1 if any moves do not solve their board."#;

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
}

/// The whole verdict where a tile is named that cannot slide, since the moves have no length.
#[derive(Serialize)]
struct StuckFields {
    solves: bool,
    illegal_move: Option<usize>,
    reason: String,
}

/// The fields of a verdict's record, which an attempt's own must not repeat.
const VERDICT_FIELDS: &[&str] = &[
    "labels",
    "solvable",
    "solves",
    "illegal_move",
    "reason",
    "solves_in_notation",
    "end",
    "length",
    "single_length",
    "multi_length",
    "distance",
    "lower_bound",
    "upper_bound",
    "optimal",
    "excess",
    "first_wasted_move",
    "remaining",
    "order",
    "stages",
    "steps",
];

/// Fewer attempts take less time than it is worth starting a thread for.
const ATTEMPTS_PER_THREAD: usize = 256;

/// What `--stages` and `--steps` add to a verdict, and the moves, which only they need to hold.
#[derive(Default)]
struct VerdictDetails {
    moves: Vec<Move>,
    review: Review,
}

struct GradedAttempt<'a> {
    attempt: Attempt<'a>,
    given: GivenMoves,
    /// The batch's, with the attempt's metric.
    options: Cow<'a, Options>,
    verdict: Verdict,
}

impl<'a> GradedAttempt<'a> {
    /// Grades the attempt in `json`, whose moves are in `usual` notation unless it names another.
    fn new(
        solver: &Solver,
        board: &Board,
        json: Option<&'a str>,
        usual: Notation,
        options: &'a Options,
    ) -> Result<Self, CommandError> {
        let no_json =
            || CommandError::Fatal("give --moves, or JSON objects that have \"moves\"".into());
        let (attempt, mut options) =
            (Attempt::new(json.ok_or_else(no_json)?), Cow::Borrowed(options));
        let notation = attempt.text("notation").map(|name| name.parse()).transpose();
        let notation = notation.map_err(CommandError::bad)?.unwrap_or(usual);
        let given = GivenMoves::of_attempt(attempt.moves()?, notation);
        if attempt.text("metric").is_some_and(|name| name.parse() == Ok(Metric::Multi)) {
            options.to_mut().metric = Metric::Multi;
        }
        let verdict = solver.grade(board, &given.text, notation, &options)?;
        Ok(Self { attempt, given, options, verdict })
    }

    fn record<'b>(
        &'b self,
        board: &'b Board,
        details: &'b VerdictDetails,
    ) -> impl Serialize + use<'b> {
        let subject = Subject::new(board, &self.options).notation(self.given.notation);
        self.attempt.extend(details.record(subject, &self.verdict), VERDICT_FIELDS)
    }
}

impl VerifyCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let Some(moves) = &self.moves else { return self.grade_attempts(screen) };
        let given = GivenMoves::load(moves, self.notation.notation, self.search.memory, screen)?;
        let solver = self.search.solver_within(given.spare_memory());
        let options = self.search.options(screen, false);
        self.input.each_board(screen, options, AnswerLayout::Paragraphs, |batch, index| {
            let (board, options) = (&batch.boards[index], &batch.options);
            let share = &self.request().share(options);
            let mut verdict =
                solver.verify_text(&given.naming(board), &given.text, given.notation, share)?;
            if !verdict.solves {
                screen.raise(Status::No);
            }
            let details = self.details(&solver, board, &given, &mut verdict, options, screen)?;
            if !self.input.json {
                return screen
                    .print(|out| details.write(out, board, &given, &verdict, options.metric));
            }
            let subject = batch.subject(index).notation(given.notation);
            match verdict.rejection() {
                Some(stuck @ Rejection::Stuck(_)) => {
                    screen.print_json(subject.record(StuckFields {
                        solves: false,
                        illegal_move: stuck.index().map(|index| index + 1),
                        reason: stuck.to_string(),
                    }))
                }
                _ => screen.print_json(details.record(subject, &verdict)),
            }
        })
    }

    /// Judges the moves in each JSON object of the input.
    fn grade_attempts(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let (solver, options) = (self.search.solver(), self.search.options(screen, false));
        let has_details = !self.request().is_empty();
        let layout = if has_details { AnswerLayout::Paragraphs } else { AnswerLayout::Lines };
        let layout = if self.summary { AnswerLayout::Nothing } else { layout };
        let mut summary = GradeSummary::default();
        let mut count = |verdict: &Verdict| {
            summary.add(verdict);
            if !verdict.solves {
                screen.raise(Status::No);
            }
        };
        self.input.each_batch_of_objects(screen, options, layout, |batch| {
            if let Some(parts) = self.grade_at_once(&solver, batch) {
                screen.progress.advance(batch.boards.len());
                return parts.iter().try_for_each(|(verdicts, lines)| {
                    verdicts.iter().for_each(&mut count);
                    screen.print(|out| Ok(out.write_all(lines)?))
                });
            }
            batch.answer_all(|batch, index| {
                let board = &batch.boards[index];
                let share = self.request().share(&batch.options);
                let mut graded = GradedAttempt::new(
                    &solver,
                    board,
                    batch.json(index),
                    self.notation.notation,
                    &share,
                )?;
                count(&graded.verdict);
                if self.summary {
                    return Ok(());
                }
                let options = &batch.options.clone().metric(graded.options.metric);
                let GradedAttempt { given, verdict, .. } = &mut graded;
                let details = self.details(&solver, board, given, verdict, options, screen)?;
                let GradedAttempt { attempt, given, verdict, .. } = &graded;
                screen.print(|out| {
                    if self.input.json {
                        return write_json(out, graded.record(board, &details));
                    }
                    let name = attempt.text("id").unwrap_or_else(|| batch.place(index));
                    write!(out, "{}  ", printable(&name))?;
                    match has_details {
                        true => details.write(out, board, given, verdict, options.metric),
                        false => Ok(grades::write_line(out, verdict, options.metric)?),
                    }
                })
            })
        })?;
        match (self.summary, self.input.json) {
            (true, true) => screen.print_json(summary),
            (true, false) => screen.print(|out| Ok(summary.write(out)?)),
            _ if summary.is_empty() || !io::stderr().is_terminal() => Ok(()),
            _ => screen.wait(|| _ = summary.write(&mut io::stderr())),
        }
    }

    /// The verdicts and the JSON Lines of a large batch of small boards, in a part for each thread,
    /// if all attempts get plain verdicts. The solver has no use for threads on such boards.
    fn grade_at_once(
        &self,
        solver: &Solver,
        batch: &InputBatch,
    ) -> Option<Vec<(Vec<Verdict>, Vec<u8>)>> {
        let is_plain = (self.input.json || self.summary) && self.request().is_empty();
        if !is_plain || !batch.is_small_and_valid() || batch.boards.len() < ATTEMPTS_PER_THREAD {
            return None;
        }
        let attempts: Vec<_> =
            batch.boards.iter().zip(0..).map(|(board, index)| (board, batch.json(index))).collect();
        let (options, details) = (&batch.options, &VerdictDetails::default());
        let (notation, has_lines) = (self.notation.notation, !self.summary);
        let grade_part = move |part: &[(&Board, Option<&str>)]| {
            let (mut verdicts, mut lines) = (Vec::with_capacity(part.len()), Vec::new());
            for &(board, json) in part {
                let graded = GradedAttempt::new(solver, board, json, notation, options).ok()?;
                if has_lines {
                    serde_json::to_writer(&mut lines, &graded.record(board, details)).ok()?;
                    lines.push(b'\n');
                }
                verdicts.push(graded.verdict);
            }
            Some((verdicts, lines))
        };
        let parts = attempts
            .chunks(attempts.len().div_ceil(self.search.threads()).max(ATTEMPTS_PER_THREAD));
        thread::scope(|scope| {
            let spawn = |part| thread::Builder::new().spawn_scoped(scope, move || grade_part(part));
            let threads: Vec<_> = parts.map(spawn).collect();
            threads.into_iter().map(|thread| thread.ok()?.join().ok()?).collect()
        })
    }

    fn request(&self) -> ReviewRequest {
        self.review.request(self.input.json)
    }

    /// With stages, it also makes the verdict's first wasted move the first that its stage wasted.
    fn details(
        &self,
        solver: &Solver,
        board: &Board,
        given: &GivenMoves,
        verdict: &mut Verdict,
        options: &Options,
        screen: &Screen,
    ) -> Result<VerdictDetails, CommandError> {
        if self.request().is_empty() {
            return Ok(VerdictDetails::default());
        }
        let moves = given.readable(board, verdict.single_length, screen);
        let review = solver.review(board, &moves, &self.request(), options)?;
        verdict.first_waste = review.first_waste.unwrap_or(verdict.first_waste);
        Ok(VerdictDetails { moves, review })
    }
}

impl VerdictDetails {
    fn record<'a>(
        &'a self,
        subject: Subject<'a>,
        verdict: &'a Verdict,
    ) -> impl Serialize + use<'a> {
        subject.review(verdict, &self.review)
    }

    /// Writes the verdict, and then these.
    fn write(
        &self,
        out: &mut Out,
        board: &Board,
        given: &GivenMoves,
        verdict: &Verdict,
        metric: Metric,
    ) -> Result<(), CommandError> {
        write_verdict(out, board, given, verdict, metric)?;
        stages::write_review(out, board, &self.moves, &self.review, given.notation, metric)
    }
}

fn write_verdict(
    out: &mut Out,
    board: &Board,
    given: &GivenMoves,
    verdict: &Verdict,
    metric: Metric,
) -> Result<(), CommandError> {
    let lengths = format!(
        "{} ({})",
        Metric::Single.describe(verdict.single_length),
        Metric::Multi.describe(verdict.multi_length)
    );
    match verdict.rejection() {
        None => writeln!(out, "{} solved in {lengths}.", style("Yes:").green().bold())?,
        Some(reason) => writeln!(out, "{} {reason:#}.", style("No:").red().bold())?,
    }
    if verdict.stuck.is_some() {
        return Ok(());
    }
    if let Some(flipped) = given.notation.flipped().filter(|_| verdict.solves_if_flipped) {
        let meaning = phrases::legend(flipped).to_lowercase();
        return Ok(writeln!(out, "They do solve it if {meaning}: use --notation {flipped}.")?);
    }
    if !verdict.solves && verdict.illegal.is_none() {
        writeln!(out, "They are {lengths}.")?;
    }
    match (verdict.distance, verdict.excess) {
        (_, Some(0)) => writeln!(out, "That is optimal.")?,
        (Distance::Exact(fewest), Some(excess)) => {
            writeln!(out, "That is {excess} more than the optimum of {}.", metric.describe(fewest))?
        }
        (Distance::Exact(fewest), None) => {
            writeln!(out, "The optimum is {}.", metric.describe(fewest))?
        }
        (Distance::Unproven { lower_bound, upper_bound }, _) => writeln!(
            out,
            "The optimum is not proven; it is from {lower_bound} to {}.",
            metric.describe(upper_bound)
        )?,
        (Distance::Unsolvable, _) => {}
    }
    if let Waste::At { index, turn, step, tiles, .. } = verdict.first_waste {
        let (mut before, push) = (board.clone(), vec![step; tiles]);
        for step in given.notation.read_each(&given.naming(board), &given.text).take(index) {
            before.slide(step?);
        }
        let spelled = phrases::spell(&before, &push, given.notation, metric)?;
        let meaning = phrases::push(&before, &push);
        writeln!(out, "The first wasted move is move {}: {spelled} ({meaning}).", turn + 1)?;
    }
    Ok(())
}
