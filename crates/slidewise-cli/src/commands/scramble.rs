//! `scramble`: random boards, a line each.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::sync::Arc;

use clap::Args;
use serde::Serialize;
use slidewise::lessons::{Drills, Technique};
use slidewise::{
    AnyEntry, Board, Options, PuzzleKind, Scramble, ScrambleError, Selection, Size, Solver,
};
use slidewise_blocks::{self as blocks, Engine};

use crate::engines::Puzzle;
use crate::error::{CommandError, with_remedy};
use crate::input::args::{self, GoalArgs, MetricName, SearchArgs};
use crate::input::at_file;
use crate::output::phrases;
use crate::output::screen::Screen;

pub const EXAMPLES: &str = "Examples:
  slidewise scramble --size 4
  slidewise scramble --size 5x4 --count 100 --seed 7
  slidewise scramble --size 3 --distance 31 --all
  slidewise scramble --size 4 --count 1000 --distance 8-12 --distinct
  slidewise scramble --puzzle rush-hour --count 10 --distance 15-25 --distinct
  slidewise scramble \"1 2 3/4 # 5/6 7 0\"

Boards at a distance are uniform up to 12 cells, to 20 moves on 4x4 and to 15 on 5x5. Others come
from random walks. --json says which.";

/// So many boards at a distance are watched for repeats, which keeps the memory constant.
const WATCHED: usize = 100_000;
/// Among fewer boards, a repeat is plain to see and gets no note.
const NOTED_COUNT: usize = 10;

/// The options that a layout or a level cannot have.
const ONLY_FOR_BOARDS: [&str; 5] = ["size", "all", "unsolvable", "blank_at", "drill"];
const MAX_LAYOUT_BYTES: u64 = 1 << 20;

#[derive(Args)]
pub struct ScrambleCommand {
    /// A puzzle with walls, several blanks or blocks to shuffle: in quotes, or @FILE
    #[arg(value_name = "LAYOUT", conflicts_with_all = ONLY_FOR_BOARDS)]
    layout: Option<String>,
    /// The size of the boards, width first; 4 means 4x4
    #[arg(long, short, value_name = "WxH", required_unless_present_any = ["layout", "puzzle"])]
    size: Option<Size>,
    /// Make levels of klotski or rush-hour; or the rules of LAYOUT
    #[arg(long, ignore_case = true, value_parser = args::puzzles(), conflicts_with_all = ONLY_FOR_BOARDS)]
    puzzle: Option<PuzzleKind>,
    #[command(flatten)]
    goal: GoalArgs,
    /// Write JSON Lines
    #[arg(long)]
    json: bool,
    /// How many boards to print
    #[arg(long, short, value_name = "N", default_value_t = 1)]
    count: usize,
    /// Print every board that fits, once
    #[arg(long, conflicts_with = "count")]
    all: bool,
    /// Print no board twice
    #[arg(long)]
    distinct: bool,
    /// A number that fixes the boards, on every platform [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// Only boards whose shortest solution has this many moves, or spread evenly over a range
    #[arg(long, short, value_name = "D|A-B", value_parser = args::parse_range)]
    distance: Option<RangeInclusive<usize>>,
    /// Only boards that cannot reach the goal
    #[arg(long, conflicts_with = "distance")]
    unsolvable: bool,
    /// Only boards with the blank in this cell, counted from 1,1 at the top left
    #[arg(long, value_name = "ROW,COLUMN", value_parser = parse_cell)]
    blank_at: Option<(usize, usize)>,
    /// Only boards on which this technique of `teach` is next
    #[arg(long, value_name = "TECHNIQUE", value_parser = super::teach::techniques(),
        conflicts_with_all = ["all", "distinct", "distance", "unsolvable", "blank_at"])]
    drill: Option<Technique>,
    /// Print a line for each row, and an empty line between boards
    #[arg(long, conflicts_with = "json")]
    rows: bool,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Serialize)]
struct ScrambleFields {
    seed: u64,
    #[serde(flatten)]
    distance: Option<DistanceOfScramble>,
}

#[derive(Serialize)]
struct DistanceOfScramble {
    metric: String,
    distance: usize,
    uniform: bool,
}

/// A row and a column, counted from 0.
fn parse_cell(text: &str) -> Result<(usize, usize), &'static str> {
    let index = |text: &str| Some(text.trim().parse::<NonZeroUsize>().ok()?.get() - 1);
    let cell = text.split_once(',').and_then(|(row, column)| index(row).zip(index(column)));
    cell.ok_or("expected a row and a column such as 2,3, counted from 1")
}

/// A scramble of either engine: the puzzle, and its distance if that is known.
type Drawn<P> = Result<(P, Option<DistanceOfScramble>), CommandError>;

impl ScrambleCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let (solver, options) = (self.search.solver(), self.search.options(screen, false));
        // Short enough to type, and for JavaScript's numbers.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 16);
        screen.watch();
        if !self.all {
            screen.progress.expect(self.count as u64);
        }
        let Some(size) = self.size else {
            return self.print(
                self.layouts(&solver, &options, seed, screen)?,
                &options,
                seed,
                screen,
            );
        };
        let options = options.goal(self.goal.reading(self.size, screen)?.goal.unwrap_or_default());
        self.print(self.boards(size, &solver, &options, seed)?, &options, seed, screen)
    }

    fn boards<'a>(
        &self,
        size: Size,
        solver: &'a Solver,
        options: &'a Options,
        seed: u64,
    ) -> Result<impl Iterator<Item = Drawn<Board>>, CommandError> {
        let scrambles: Box<dyn Iterator<Item = Result<Scramble, ScrambleError>>> = match self.drill
        {
            Some(technique) => {
                let drills = Drills::new(size, &options.goal, technique, seed)?;
                Box::new(drills.scrambles().take(self.count).map(Ok))
            }
            None => {
                Box::new(solver.select_scrambles(size, &self.selection(size)?, seed, options)?)
            }
        };
        Ok(scrambles.map(|scramble| {
            let (Scramble { board, distance, uniform, .. }, metric) =
                (scramble?, options.metric.to_string());
            Ok((board, distance.map(|distance| DistanceOfScramble { metric, distance, uniform })))
        }))
    }

    /// Positions of the given layout, or else new levels.
    fn layouts<'a>(
        &self,
        solver: &'a Solver,
        options: &'a Options,
        seed: u64,
        screen: &Screen,
    ) -> Result<impl Iterator<Item = Drawn<blocks::Puzzle>> + use<'a>, CommandError> {
        let (engine, metric) = (Engine::new(solver), MetricName::of_layouts(self.search.metric)?);
        let mut selection = blocks::Selection::default();
        (selection.count, selection.distinct) = (self.count, self.distinct);
        selection.distances = self.distance.clone();
        let scrambles = match (&self.layout, self.puzzle) {
            (Some(layout), _) => {
                let puzzle = self.read_layout(layout, screen)?;
                let metric = metric.unwrap_or(puzzle.metric());
                engine.scrambles(&puzzle.with_metric(metric), &selection, seed, options)
            }
            (None, Some(kind)) if self.goal.goal.is_none() => {
                engine.levels(kind, metric, &selection, seed, options)
            }
            (None, _) => {
                return Err(CommandError::bad(
                    "--goal: a new level has the usual goal; give a LAYOUT",
                ));
            }
        };
        Ok(scrambles?.map(|scramble| {
            let blocks::Scramble { puzzle, distance, uniform, .. } = scramble?;
            let metric = puzzle.metric().to_string();
            Ok((puzzle, distance.map(|distance| DistanceOfScramble { metric, distance, uniform })))
        }))
    }

    fn read_layout(&self, argument: &str, screen: &Screen) -> Result<blocks::Puzzle, CommandError> {
        let text = at_file::text("LAYOUT", argument, MAX_LAYOUT_BYTES, screen)?;
        match self.goal.reading_any(None, self.puzzle, screen)?.read_any(text) {
            Ok(AnyEntry::Layout(entry)) => {
                blocks::Puzzle::new(&entry.puzzle).map_err(CommandError::bad)
            }
            Ok(_) => Err(CommandError::bad(
                "this is an ordinary board; give its --size, and --goal if it is the goal",
            )),
            Err(error) => Err(CommandError::bad(with_remedy(error.reason(), error.remedy()))),
        }
    }

    fn print<P: Puzzle>(
        &self,
        scrambles: impl Iterator<Item = Drawn<P>>,
        options: &Options,
        seed: u64,
        screen: &Screen,
    ) -> Result<(), CommandError> {
        let may_repeat = self.distance.is_some() && !self.distinct && !self.all;
        let (hasher, mut seen, mut has_repeat) = (RandomState::new(), HashSet::new(), false);
        for (index, scramble) in scrambles.enumerate() {
            let (puzzle, distance) = scramble?;
            if self.json {
                screen.print_json(puzzle.record(options, ScrambleFields { seed, distance }))?;
            } else if self.rows {
                let gap = if index > 0 { "\n" } else { "" };
                screen.print(|out| {
                    Ok(writeln!(out, "{gap}{}", puzzle.to_string().replace('/', "\n"))?)
                })?;
            } else {
                screen.print(|out| Ok(writeln!(out, "{puzzle}")?))?;
            }
            has_repeat |=
                may_repeat && index < WATCHED && !seen.insert(hasher.hash_one(puzzle.to_string()));
            screen.progress.advance(1);
            screen.check()?;
        }
        if has_repeat && self.count >= NOTED_COUNT {
            screen.note("some of these boards are the same; --distinct draws each at most once");
        }
        Ok(())
    }

    fn selection(&self, size: Size) -> Result<Selection, CommandError> {
        let cell = |(row, column)| {
            let (rows, columns) =
                (phrases::count(size.height(), "row"), phrases::count(size.width(), "column"));
            size.cell(row, column).ok_or_else(|| {
                CommandError::bad(format!("--blank-at: the board has {rows} and {columns}"))
            })
        };
        let mut selection = Selection::default();
        selection.count = (!self.all).then_some(self.count);
        selection.distances = self.distance.clone();
        (selection.distinct, selection.unsolvable) = (self.distinct, self.unsolvable);
        selection.blank_at = self.blank_at.map(cell).transpose()?;
        Ok(selection)
    }
}
