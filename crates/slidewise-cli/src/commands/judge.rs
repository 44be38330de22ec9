//! `judge`: the verdict on a program that answers one board, with the simplest board that it fails.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use slidewise::quantities::{parse_bytes, parse_time};
use slidewise::{Metric, Options};

use crate::error::{CommandError, Status};
use crate::input::args::{self, NotationArg, ShapeArgs};
use crate::judge::{self, Judge, Language, Program, Report, RunLimits, Task, TestSet};
use crate::output::screen::Screen;

pub const EXAMPLES: &str = "Examples:
  slidewise judge mine.py
  slidewise judge --size 4 --first-line 4 --moves --notation blank mine.cpp
  slidewise judge --memory 256M --time-limit 3s -- pypy3 mine.py

The program reads one board, a row a line with 0 for the blank, and prints the fewest moves or -1.
The defaults are those of Baekjoon problem 1525. The exit status is 1 unless it is accepted.";

#[derive(Args)]
#[command(mut_arg("size", |size| size.required(false).default_value("3x3")))]
pub struct JudgeCommand {
    /// A source file in Python, C, C++, Rust, Java or JavaScript
    #[arg(required_unless_present = "command", conflicts_with = "command", value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// In place of a file, any program and its arguments. No shell reads them
    #[arg(last = true, value_name = "COMMAND")]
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
    /// What the program prints for an unsolvable board
    #[arg(long, value_name = "TEXT", default_value = "-1", allow_hyphen_values = true)]
    unsolvable_word: String,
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
    /// The program's processor time for each board
    #[arg(long, short, value_name = "TIME", default_value = "1s", value_parser = parse_time, help_heading = "Limits")]
    time_limit: Duration,
    /// The program's memory [default: 32M, or 256M for a file in Java or JavaScript]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes, help_heading = "Limits")]
    memory: Option<u64>,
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
            unsolvable_word: self.unsolvable_word.trim().into(),
        };
        judge::prepare().map_err(CommandError::bad)?;
        let language = self.file.as_deref().map(Language::of).transpose()?;
        let built = language.zip(self.file.as_ref()).map(|(language, file)| language.build(file));
        let built = built.transpose()?;
        let command = built.as_ref().map_or(&self.command, |built| &built.command);
        let memory = self.memory.unwrap_or(Language::default_memory(language));
        let limits = RunLimits { time: self.time_limit, memory };

        screen.watch();
        let (size, distances, count) = (self.shape.size, self.distance.clone(), self.count.into());
        let tests = TestSet::new(size, distances, count, self.seed, !self.solvable, &task.options)?;
        let judgement = Judge::new(Program { command, limits }, &task, &tests, screen).judge()?;
        if !judgement.is_accepted() {
            screen.raise(Status::No);
        }
        let report =
            Report { judgement: &judgement, boards: tests.cases.len(), task: &task, limits };
        match self.shape.json {
            true => screen.print_json(report.record()),
            false => screen.print(|out| report.write(out)),
        }
    }
}
