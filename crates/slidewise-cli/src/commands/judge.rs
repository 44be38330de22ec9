//! `judge`: the verdict on a program that answers one board, with the simplest board that it fails.

use std::ffi::OsString;
use std::io::Write;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use console::style;
use serde::Serialize;
use slidewise::quantities::{format_bytes, parse_bytes, parse_time};
use slidewise::records::Seconds;
use slidewise::{Board, Goal, Metric, Options};

use crate::error::{CommandError, Status};
use crate::input::args::{self, NotationArg, ShapeArgs};
use crate::judge::{
    Failure, Fault, Judge, Judgement, Program, RunLimits, Task, TestResult, TestSet,
};
use crate::output::phrases;
use crate::output::screen::{Screen, printable};
use crate::output::stdout::Out;

pub const EXAMPLES: &str = "Examples:
  slidewise judge -- python3 mine.py
  slidewise judge --memory 256M --time-limit 3s -- java Main
  slidewise judge --size 4 --first-line 4 --moves --notation blank -- ./a.out

The program reads one board, a row a line with 0 for the blank, and prints the fewest moves or -1.
The defaults are those of Baekjoon problem 1525. The exit status is 1 unless it is accepted.";

/// So much of a program's output is shown, which is enough to recognise it.
const SHOWN_LINES: usize = 8;
const SHOWN_WIDTH: usize = 200;

#[derive(Args)]
#[command(mut_arg("size", |size| size.required(false).default_value("3x3")))]
pub struct JudgeCommand {
    /// The program and its arguments. No shell reads them
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    #[command(flatten)]
    shape: ShapeArgs,
    /// How moves are counted: each tile, or a push of several tiles in a line as one
    #[arg(long, short, default_value_t, ignore_case = true, value_parser = args::metrics())]
    metric: Metric,
    /// The program prints the moves, which are replayed, rather than their number
    #[arg(long)]
    moves: bool,
    #[command(flatten)]
    notation: NotationArg,
    /// Accept moves that are more than the fewest
    #[arg(long, requires = "moves")]
    any_length: bool,
    /// A line to give the program before each board, such as its size
    #[arg(long, value_name = "TEXT")]
    first_line: Option<String>,
    /// The distances of the boards [default: all up to 10 cells, and 0-30 beyond]
    #[arg(long, short, value_name = "A-B", value_parser = args::parse_range)]
    distance: Option<RangeInclusive<usize>>,
    /// How many random boards to draw at each distance
    #[arg(long, short, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1000))]
    count: u16,
    /// A number that fixes the random boards
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Give no unsolvable boards
    #[arg(long)]
    solvable: bool,
    /// The program's time for each board
    #[arg(long, short, value_name = "TIME", default_value = "1s", value_parser = parse_time, help_heading = "Limits")]
    time_limit: Duration,
    /// The program's memory
    #[arg(long, value_name = "SIZE", default_value = "32M", value_parser = parse_bytes, help_heading = "Limits")]
    memory: u64,
}

/// The fields from `board` on are those of the run that failed, or null, or the worst of all runs.
#[derive(Serialize)]
struct JudgementRecord<'a> {
    verdict: &'static str,
    passed: usize,
    boards: usize,
    board: Option<&'a Board>,
    goal: &'a Goal,
    expected: Option<i64>,
    got: Option<&'a str>,
    solution: Option<String>,
    errors: Option<&'a str>,
    seconds: Seconds,
    peak_bytes: u64,
    advice: Option<&'a str>,
}

impl JudgeCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let options = Options::new().goal(self.shape.goal(screen)?).metric(self.metric);
        let task = Task {
            options: screen.attach(options.optimal(true)),
            first_line: self.first_line.clone(),
            prints_moves: self.moves,
            any_length: self.any_length,
            notation: self.notation.notation,
        };
        screen.watch();
        let (size, distances, count) = (self.shape.size, self.distance.clone(), self.count.into());
        let tests = TestSet::new(size, distances, count, self.seed, !self.solvable, &task.options)?;
        let limits = RunLimits { time: self.time_limit, memory: self.memory };
        let program = Program { command: &self.command, limits };
        let judgement = Judge { program, task: &task, screen }.judge(&tests)?;
        if judgement.failure.is_some() {
            screen.raise(Status::No);
        }
        let record = record(&judgement, tests.cases.len(), &task)?;
        match &judgement.failure {
            _ if self.shape.json => screen.print_json(record),
            Some(failure) => screen.print(|out| self.write_failure(out, &record, failure, &task)),
            None => screen.print(|out| {
                let (accepted, boards) =
                    (style("Accepted").green().bold(), phrases::count(record.boards, "board"));
                writeln!(out, "{accepted} on {boards}.")?;
                Ok(writeln!(
                    out,
                    "At worst it took {}, and {}.",
                    self.time(&record),
                    self.memory(&record)
                )?)
            }),
        }
    }

    fn time(&self, record: &JudgementRecord) -> String {
        let limit = (self.time_limit < Duration::MAX)
            .then(|| format!(" of {} s", self.time_limit.as_secs_f64()));
        format!("{:.2} s{}", record.seconds.0.as_secs_f64(), limit.unwrap_or_default())
    }

    fn memory(&self, record: &JudgementRecord) -> String {
        format!("{} of {}", format_bytes(record.peak_bytes), format_bytes(self.memory))
    }

    fn write_failure(
        &self,
        out: &mut Out,
        record: &JudgementRecord,
        failure: &Failure,
        task: &Task,
    ) -> Result<(), CommandError> {
        let TestResult { case, run, fault } = &failure.result;
        let (first, rest) = record.verdict.split_at(1);
        let verdict = style(first.to_uppercase() + rest).red().bold();
        let which = match fault {
            _ if failure.is_simplest => "The simplest board that fails",
            Some(Fault::WrongAnswer(_) | Fault::RuntimeError) if case.distance.is_some() => {
                "The simplest board that was found to fail"
            }
            _ => "The board that fails",
        };
        writeln!(out, "{verdict} on the {} board. {which}:\n", ordinal(record.passed + 1))?;
        let mut field = |name: &str, lines: &[&str]| {
            let names = std::iter::once(name).chain(std::iter::repeat(""));
            names.zip(lines).try_for_each(|(name, line)| {
                let line = printable(&line.replace('\t', "    "));
                let line = console::truncate_str(&line, SHOWN_WIDTH, "...");
                writeln!(out, "  {:8}  {line}", style(name).bold())
            })
        };
        field("Input", &task.input(&case.board).lines().collect::<Vec<_>>())?;
        let expected = match case.distance {
            Some(_) if task.any_length => "a solution".into(),
            Some(length) if task.prints_moves => {
                format!("a solution in {}", self.metric.describe(length))
            }
            _ => record.expected.unwrap_or_default().to_string(),
        };
        field("Expected", &[&expected])?;
        let mut got: Vec<_> = run.output.trim().lines().take(SHOWN_LINES + 1).collect();
        got.iter_mut().skip(SHOWN_LINES).for_each(|line| *line = "...");
        field("Got", if got.is_empty() { &["(nothing)"] } else { &got })?;
        if let Some(solution) = record.solution.as_ref().filter(|moves| !moves.is_empty()) {
            field(
                "Solution",
                &[&format!("{solution} ({})", phrases::legend(task.notation).to_lowercase())],
            )?;
        }
        let stopped = if run.status.is_none() { ", when it was stopped" } else { "" };
        match (fault, run.status) {
            (Some(Fault::TimeLimit), _) => field("Time", &[&(self.time(record) + stopped)])?,
            (Some(Fault::MemoryLimit), _) => field("Memory", &[&(self.memory(record) + stopped)])?,
            (Some(Fault::RuntimeError), Some(status)) => {
                let errors: Vec<_> = run.errors.trim().lines().collect();
                field("End", &[&status.to_string()])?;
                field("Errors", &errors[errors.len().saturating_sub(SHOWN_LINES)..])?;
            }
            _ => {}
        }
        let Some(advice) = record.advice else { return Ok(()) };
        writeln!(out)?;
        phrases::write_paragraph(out, &printable(advice))
    }
}

fn record<'a>(
    judgement: &'a Judgement,
    boards: usize,
    task: &'a Task,
) -> Result<JudgementRecord<'a>, CommandError> {
    let failure = judgement.failure.as_ref();
    let (case, run) = failure.map(|failure| (&failure.result.case, &failure.result.run)).unzip();
    let solution = (case.filter(|case| case.distance.is_some()))
        .map(|case| task.notation.write(&case.board, &case.solution, task.options.metric));
    Ok(JudgementRecord {
        verdict: match failure.and_then(|failure| failure.result.fault.as_ref()) {
            None => "accepted",
            Some(Fault::WrongAnswer(_)) => "wrong answer",
            Some(Fault::TimeLimit) => "time limit",
            Some(Fault::MemoryLimit) => "memory limit",
            Some(Fault::RuntimeError) => "runtime error",
        },
        passed: judgement.passed,
        boards,
        board: case.map(|case| &case.board),
        goal: &task.options.goal,
        expected: case.map(|case| case.distance.map_or(-1, |distance| distance as i64)),
        got: run.map(|run| run.output.trim()),
        solution: solution.transpose().map_err(CommandError::bad)?,
        errors: run.map(|run| run.errors.trim()),
        seconds: Seconds(run.map_or(judgement.slowest, |run| run.elapsed)),
        peak_bytes: run.map_or(judgement.peak_bytes, |run| run.peak_bytes),
        advice: failure.and_then(|failure| failure.advice.as_deref()),
    })
}

/// `1st`, `12th`, `23rd`.
fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}
