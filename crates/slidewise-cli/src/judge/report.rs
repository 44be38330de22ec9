//! A judgement in words, and as a JSON record.

use std::io::Write;
use std::time::Duration;

use console::style;
use serde::Serialize;
use slidewise::quantities::format_bytes;
use slidewise::records::Seconds;
use slidewise::{Board, Goal};

use super::{Case, Failure, Fault, Judgement, RunLimits, Task, TestResult};
use crate::error::CommandError;
use crate::output::phrases;
use crate::output::screen::printable;
use crate::output::stdout::Out;

/// So much of a program's output is shown, which is enough to recognise it.
const SHOWN_LINES: usize = 8;
const SHOWN_WIDTH: usize = 200;

pub struct Report<'a> {
    pub judgement: &'a Judgement,
    /// The number of boards in the test set.
    pub boards: usize,
    pub task: &'a Task,
    pub limits: RunLimits,
}

#[derive(Serialize)]
struct JudgementRecord<'a> {
    verdict: &'static str,
    faults: Vec<&'static str>,
    passed: usize,
    boards: usize,
    goal: &'a Goal,
    #[serde(flatten)]
    run: RunRecord<'a>,
    advice: Option<&'a str>,
    other_runs: Vec<OtherRunRecord<'a>>,
}

/// A run that failed. For an accepted program it has only the worst time and memory of all runs.
#[derive(Serialize)]
struct RunRecord<'a> {
    board: Option<&'a Board>,
    expected: Option<i64>,
    got: Option<&'a str>,
    solution: Option<String>,
    errors: Option<&'a str>,
    seconds: Seconds,
    peak_bytes: u64,
}

#[derive(Serialize)]
struct OtherRunRecord<'a> {
    fault: &'static str,
    #[serde(flatten)]
    run: RunRecord<'a>,
}

impl<'a> Report<'a> {
    pub fn record(&self) -> impl Serialize + use<'a> {
        let failure = self.judgement.failure.as_ref();
        let own = failure.iter().flat_map(|failure| &failure.result.faults);
        let others = failure.map_or(&[][..], |failure| &failure.others);
        let faults: Vec<_> =
            own.chain(others.iter().map(|(fault, _)| fault)).map(|fault| fault.name()).collect();
        let other_runs = others.iter().map(|(fault, result)| OtherRunRecord {
            fault: fault.name(),
            run: self.run_record(Some(result)),
        });
        JudgementRecord {
            verdict: faults.first().unwrap_or(&"accepted"),
            faults,
            passed: self.judgement.passed,
            boards: self.boards,
            goal: &self.task.options.goal,
            run: self.run_record(failure.map(|failure| &*failure.result)),
            advice: failure.and_then(|failure| failure.advice.as_deref()),
            other_runs: other_runs.collect(),
        }
    }

    fn run_record(&self, result: Option<&'a TestResult>) -> RunRecord<'a> {
        let (case, run) = result.map(|result| (&result.case, &result.run)).unzip();
        RunRecord {
            board: case.map(|case| &case.board),
            expected: case.map(|case| case.distance.map_or(-1, |distance| distance as i64)),
            got: run.map(|run| run.output.trim()),
            solution: case.and_then(|case| self.solution(case)),
            errors: run.map(|run| run.errors.trim()),
            seconds: Seconds(run.map_or(self.judgement.slowest, |run| run.usage.processor_time)),
            peak_bytes: run.map_or(self.judgement.peak_bytes, |run| run.usage.peak_bytes),
        }
    }

    pub fn write(&self, out: &mut Out) -> Result<(), CommandError> {
        let Judgement { slowest, peak_bytes, failure, .. } = self.judgement;
        if let Some(failure) = failure {
            return self.write_failure(out, failure);
        }
        let boards = phrases::count(self.boards, "board");
        writeln!(out, "{} on {boards}.", style("Accepted").green().bold())?;
        let (time, memory) = (self.time(*slowest), self.memory(*peak_bytes));
        Ok(writeln!(out, "At worst it took {time}, and {memory}.")?)
    }

    fn write_failure(&self, out: &mut Out, failure: &Failure) -> Result<(), CommandError> {
        let result = &failure.result;
        let which = match result.faults[0] {
            _ if failure.is_simplest => "The simplest board that fails",
            Fault::WrongAnswer | Fault::RuntimeError if result.case.distance.is_some() => {
                "The simplest board that was found to fail"
            }
            _ => "The board that fails",
        };
        let names: Vec<_> = result.faults.iter().map(|fault| fault.name()).collect();
        let names = names.join(" and ");
        let verdict = style(names[..1].to_uppercase() + &names[1..]).red().bold();
        writeln!(out, "{verdict} on the {} board. {which}:\n", ordinal(self.judgement.passed + 1))?;
        self.write_run(out, result, &result.faults)?;
        for (fault, result) in &failure.others {
            writeln!(out, "\nAlso {}, in another run:\n", style(fault.name()).red().bold())?;
            self.write_run(out, result, &[*fault])?;
        }
        let Some(advice) = &failure.advice else { return Ok(()) };
        writeln!(out)?;
        phrases::write_paragraph(out, &printable(advice))
    }

    /// Writes a board, the answer to it, and the figures that show `faults`.
    fn write_run(
        &self,
        out: &mut Out,
        TestResult { case, run, .. }: &TestResult,
        faults: &[Fault],
    ) -> Result<(), CommandError> {
        let mut field = |name: &str, lines: &[&str]| {
            let names = std::iter::once(name).chain(std::iter::repeat(""));
            names.zip(lines).try_for_each(|(name, line)| {
                let line = visible(line);
                let line = console::truncate_str(&line, SHOWN_WIDTH, "...");
                writeln!(out, "  {:8}  {line}", style(name).bold())
            })
        };
        field("Input", &self.task.input(&case.board).lines().collect::<Vec<_>>())?;
        field("Expected", &[&self.expected(case)])?;
        let mut got: Vec<_> = run.output.trim().lines().take(SHOWN_LINES + 1).collect();
        got.iter_mut().skip(SHOWN_LINES).for_each(|line| *line = "...");
        field("Got", if got.is_empty() { &["(nothing)"] } else { &got })?;
        if let Some(solution) = self.solution(case).filter(|moves| !moves.is_empty()) {
            let legend = self.task.notation.legend().to_lowercase();
            field("Solution", &[&format!("{solution} ({legend})")])?;
        }
        let stopped = if run.status.is_none() { ", when it was stopped" } else { "" };
        for fault in faults {
            match (fault, run.status) {
                (Fault::TimeLimit, _) if run.usage.has_waited_too_long(self.limits) => {
                    let seconds = run.usage.waiting_time.as_secs_f64();
                    field("Time", &[&format!("{seconds:.0} s of waiting{stopped}")])?;
                }
                (Fault::TimeLimit, _) => {
                    field("Time", &[&(self.time(run.usage.processor_time) + stopped)])?;
                }
                (Fault::MemoryLimit, _) => {
                    field("Memory", &[&(self.memory(run.usage.peak_bytes) + stopped)])?;
                }
                (Fault::RuntimeError, Some(status)) => {
                    let errors: Vec<_> = run.errors.trim().lines().collect();
                    field("End", &[&status.to_string()])?;
                    field("Errors", &errors[errors.len().saturating_sub(SHOWN_LINES)..])?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn expected(&self, case: &Case) -> String {
        match case.distance {
            None => self.task.unsolvable_word.clone(),
            Some(_) if self.task.any_length => "a solution".into(),
            Some(length) if self.task.prints_moves => {
                format!("a solution in {}", self.task.options.metric.describe(length))
            }
            Some(length) => length.to_string(),
        }
    }

    fn solution(&self, case: &Case) -> Option<String> {
        case.distance?;
        self.task.notation.write(&case.board, &case.solution, self.task.options.metric).ok()
    }

    fn time(&self, used: Duration) -> String {
        let limit = self.limits.time;
        let limit = (limit < Duration::MAX).then(|| format!(" of {} s", limit.as_secs_f64()));
        format!("{:.2} s{}", used.as_secs_f64(), limit.unwrap_or_default())
    }

    fn memory(&self, used: u64) -> String {
        format!("{} of {}", format_bytes(used), format_bytes(self.limits.memory))
    }
}

/// A line with escapes for the characters that take no room, so that a wrong one cannot look right.
fn visible(line: &str) -> String {
    let show = |c: char| match c {
        '\t' => "    ".into(),
        _ if console::measure_text_width(c.encode_utf8(&mut [0; 4])) == 0 => {
            c.escape_debug().to_string()
        }
        _ => c.to_string(),
    };
    printable(&line.chars().take(2 * SHOWN_WIDTH).map(show).collect::<String>())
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
