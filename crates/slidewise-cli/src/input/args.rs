//! The options that several commands share.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use slidewise::quantities::{parse_bytes, parse_threads, parse_time};
use slidewise::{
    Goal, Metric, Notation, Options, PuzzleKind, ReadError, ReadOptions, Remedy, Resources, Size,
    Solver,
};
use slidewise_blocks::UnknownMetric;

use super::Wanted;
use crate::error::{CommandError, with_remedy};
use crate::input::at_file;
use crate::output::screen::Screen;

/// The most text that the reader takes for a board.
const MAX_GOAL_BYTES: u64 = 16 << 20;

#[derive(Args, Default)]
pub struct GoalArgs {
    /// The arrangement to reach: last (1, 2, ... then the blank), first, spiral (or snail), a board,
    /// or @FILE [default: the input's own, or last]
    #[arg(long, short, value_name = "GOAL")]
    pub goal: Option<String>,
    /// The token that stands for the blank, where that is ambiguous
    #[arg(long, value_name = "TOKEN")]
    blank: Option<String>,
}

impl GoalArgs {
    /// The options for reading boards of a size, with the goal if one is given.
    pub fn reading(
        &self,
        size: Option<Size>,
        screen: &Screen,
    ) -> Result<ReadOptions, CommandError> {
        self.read_goal(size, None, screen, |reading, text| {
            Ok(reading.clone().goal(reading.read_goal(text)?))
        })
    }

    /// The same for puzzles of any kind.
    pub fn reading_any(
        &self,
        size: Option<Size>,
        puzzle: Option<PuzzleKind>,
        screen: &Screen,
    ) -> Result<ReadOptions, CommandError> {
        self.read_goal(size, puzzle, screen, ReadOptions::with_goal_text)
    }

    fn read_goal(
        &self,
        size: Option<Size>,
        puzzle: Option<PuzzleKind>,
        screen: &Screen,
        with_goal: fn(ReadOptions, &str) -> Result<ReadOptions, ReadError>,
    ) -> Result<ReadOptions, CommandError> {
        let mut reading = ReadOptions::new();
        (reading.size, reading.blank, reading.puzzle) = (size, self.blank.clone(), puzzle);
        let Some(argument) = &self.goal else { return Ok(reading) };
        let text = at_file::text("--goal", argument, MAX_GOAL_BYTES, screen)?;
        with_goal(reading, &text).map_err(|error| {
            let has_lines = text.trim().contains('\n');
            let reason = if has_lines { error.to_string() } else { error.reason().into() };
            let remedy = error.remedy().filter(|remedy| **remedy != Remedy::Goal);
            CommandError::bad(format!("--goal: {}", with_remedy(reason, remedy)))
        })
    }
}

/// The boards that a command is about, where it reads none.
#[derive(Args)]
pub struct ShapeArgs {
    /// The size of the boards, width first; 4 means 4x4
    #[arg(long, short, value_name = "WxH")]
    pub size: Size,
    #[command(flatten)]
    goal: GoalArgs,
    /// Write JSON Lines
    #[arg(long)]
    pub json: bool,
}

impl ShapeArgs {
    pub fn goal(&self, screen: &Screen) -> Result<Goal, CommandError> {
        Ok(self.goal.reading(Some(self.size), screen)?.goal.unwrap_or_default())
    }
}

#[derive(Args)]
pub struct NotationArg {
    /// How moves are written: where the tile goes, where the blank goes, or the tiles' numbers
    #[arg(long, short, default_value_t, ignore_case = true,
        value_parser = PossibleValuesParser::new(["tile", "blank", "number"]).try_map(|name| name.parse::<Notation>()))]
    pub notation: Notation,
}

/// The metrics of both engines.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum MetricName {
    /// Each cell that a piece moves
    #[value(alias = "stm")]
    Single,
    /// A push of several tiles in a line counts once
    #[value(alias = "mtm")]
    Multi,
    /// A piece counts once, however far it goes
    Piece,
}

impl MetricName {
    /// With one blank a tile cannot go on after one cell, so `piece` is `single`.
    pub fn of_boards(name: Option<Self>) -> Metric {
        if name == Some(Self::Multi) { Metric::Multi } else { Metric::Single }
    }

    /// The metric for layouts, unless each is to keep that of its kind.
    pub fn of_layouts(
        name: Option<Self>,
    ) -> Result<Option<slidewise_blocks::Metric>, CommandError> {
        match name {
            None => Ok(None),
            Some(Self::Single) => Ok(Some(slidewise_blocks::Metric::Single)),
            Some(Self::Piece) => Ok(Some(slidewise_blocks::Metric::Piece)),
            Some(Self::Multi) => Err(CommandError::bad(format!("--metric: {UnknownMetric}"))),
        }
    }
}

/// How a search counts moves, and what it may spend.
#[derive(Args, Default)]
pub struct SearchArgs {
    /// How moves are counted [default: piece for blocks, and else single]
    #[arg(long, short, ignore_case = true)]
    pub metric: Option<MetricName>,
    /// The time for each board, such as 200ms, 10s, 5m or none
    #[arg(long, short, value_name = "TIME", value_parser = parse_time, help_heading = "Limits")]
    time_limit: Option<Duration>,
    /// A cap on tables and search together, such as 512M or 8G [default: a share of what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes, help_heading = "Limits")]
    pub memory: Option<u64>,
    /// The number of threads [default: all cores]
    #[arg(long, short = 'j', value_name = "N", value_parser = parse_threads, help_heading = "Limits")]
    threads: Option<NonZeroUsize>,
}

impl SearchArgs {
    pub fn solver(&self) -> Solver {
        self.solver_within(self.memory)
    }

    /// The threads for work that the command shares out itself.
    pub fn threads(&self) -> usize {
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
    }

    /// A solver with another cap than `--memory`, since the command itself holds some of that.
    pub fn solver_within(&self, memory: Option<u64>) -> Solver {
        let mut resources = Resources::new();
        (resources.threads, resources.memory) = (self.threads.map(NonZeroUsize::get), memory);
        Solver::with(resources)
    }

    /// The options for work that reports to `screen`. With `optimal`, the work is a proof.
    pub fn options(&self, screen: &Arc<Screen>, optimal: bool) -> Options {
        let mut options =
            Options::new().metric(MetricName::of_boards(self.metric)).optimal(optimal);
        options.time_limit = self.time_limit;
        screen.attach(options)
    }
}

pub fn metrics() -> impl TypedValueParser<Value = Metric> {
    let names =
        [PossibleValue::new("single").alias("stm"), PossibleValue::new("multi").alias("mtm")];
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Metric>())
}

pub fn puzzles() -> impl TypedValueParser<Value = PuzzleKind> {
    let names = ["tiles", "klotski", "rush-hour", "blocks"];
    PossibleValuesParser::new(names).try_map(|name| name.parse::<PuzzleKind>())
}

/// A number of moves, or a range of them such as `8-12`.
pub fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected a number of moves, or a range such as 8-12 with the lower one first"),
    }
}

/// The options for proofs of ordinary boards.
#[derive(Args, Default)]
pub struct ProofArgs {
    /// Prove, record the progress in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// List each iteration of the proof, with its nodes, time, direction and tables
    #[arg(long)]
    report: bool,
    /// Prove and report in a slower way, whose node counts are the same in every run
    #[arg(long, conflicts_with = "checkpoint")]
    reproducible: bool,
}

impl ProofArgs {
    pub fn implies_optimal(&self) -> bool {
        self.checkpoint.is_some() || self.reproducible
    }

    pub fn lists_iterations(&self) -> bool {
        self.report || self.reproducible
    }

    /// Walls and blocks have no checkpoints and no iterations, so these options refuse them.
    pub fn wanted(&self) -> Wanted {
        Wanted { layouts: self.checkpoint.is_none() && !self.lists_iterations(), objects: false }
    }

    pub fn add_to(&self, mut options: Options) -> Options {
        options.checkpoint = self.checkpoint.clone();
        options.report(self.report).reproducible(self.reproducible)
    }
}
