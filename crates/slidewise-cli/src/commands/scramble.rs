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
use slidewise::records::Subject;
use slidewise::{Metric, Scramble, ScrambleError, Selection};

use crate::error::CommandError;
use crate::input::args::{self, SearchArgs, ShapeArgs};
use crate::output::phrases;
use crate::output::screen::Screen;

pub const EXAMPLES: &str = "Examples:
  slidewise scramble --size 4
  slidewise scramble --size 5x4 --count 100 --seed 7
  slidewise scramble --size 3 --distance 31 --all
  slidewise scramble --size 4 --count 1000 --distance 8-12 --distinct

Boards at a distance are uniform up to 12 cells, to 20 moves on 4x4 and to 15 on 5x5. Others come
from random walks. --json says which.";

/// So many boards at a distance are watched for repeats, which keeps the memory constant.
const WATCHED: usize = 100_000;
/// Among fewer boards, a repeat is plain to see and gets no note.
const NOTED_COUNT: usize = 10;

#[derive(Args)]
pub struct ScrambleCommand {
    #[command(flatten)]
    shape: ShapeArgs,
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
    metric: Metric,
    distance: usize,
    uniform: bool,
}

/// A row and a column, counted from 0.
fn parse_cell(text: &str) -> Result<(usize, usize), &'static str> {
    let index = |text: &str| Some(text.trim().parse::<NonZeroUsize>().ok()?.get() - 1);
    let cell = text.split_once(',').and_then(|(row, column)| index(row).zip(index(column)));
    cell.ok_or("expected a row and a column such as 2,3, counted from 1")
}

impl ScrambleCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let (solver, selection) = (self.search.solver(), self.selection()?);
        let options = self.search.options(screen, false).goal(self.shape.goal(screen)?);
        // Short enough to type, and for JavaScript's numbers.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 16);
        screen.watch();
        selection.count.inspect(|&count| screen.progress.expect(count as u64));
        let size = self.shape.size;
        let scrambles: Box<dyn Iterator<Item = Result<Scramble, ScrambleError>>> = match self.drill
        {
            Some(technique) => {
                let drills = Drills::new(size, &options.goal, technique, seed)?;
                Box::new(drills.scrambles().take(self.count).map(Ok))
            }
            None => Box::new(solver.select_scrambles(size, &selection, seed, &options)?),
        };
        let may_repeat = self.distance.is_some() && !self.distinct && !self.all;
        let (hasher, mut seen, mut has_repeat) = (RandomState::new(), HashSet::new(), false);
        for (index, scramble) in scrambles.enumerate() {
            let Scramble { board, distance, uniform, .. } = scramble?;
            if self.shape.json {
                let metric = options.metric;
                let distance =
                    distance.map(|distance| DistanceOfScramble { metric, distance, uniform });
                screen.print_json(
                    Subject::new(&board, &options).record(ScrambleFields { seed, distance }),
                )?;
            } else if self.rows {
                let gap = if index > 0 { "\n" } else { "" };
                screen.print(|out| Ok(write!(out, "{gap}{}", phrases::rows(&board))?))?;
            } else {
                screen.print(|out| Ok(writeln!(out, "{board}")?))?;
            }
            has_repeat |= may_repeat && index < WATCHED && !seen.insert(hasher.hash_one(&board));
            screen.progress.advance(1);
            screen.check()?;
        }
        if has_repeat && self.count >= NOTED_COUNT {
            screen.note("some of these boards are the same; --distinct draws each at most once");
        }
        Ok(())
    }

    fn selection(&self) -> Result<Selection, CommandError> {
        let size = self.shape.size;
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
