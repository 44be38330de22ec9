//! `census`: how many boards lie at each distance, as a bar chart, and the farthest of them.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use console::style;
use serde::Serialize;
use slidewise::{Board, Error, Goal, Metric, Size, study};

use crate::error::CommandError;
use crate::input::args::{SearchArgs, ShapeArgs};
use crate::output::phrases;
use crate::output::screen::Screen;
use crate::output::stdout::Out;

pub const EXAMPLES: &str = "Examples:
  slidewise census --size 3
  slidewise census --size 4x3 --metric multi --json";

/// With the two columns of numbers, the longest bar fits a terminal of 80 columns.
const BAR_WIDTH: usize = 50;
/// The most farthest boards that text lists.
const LISTED: usize = 20;

#[derive(Args)]
pub struct CensusCommand {
    #[command(flatten)]
    shape: ShapeArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Serialize)]
struct CensusRecord<'a> {
    size: Size,
    goal: &'a Goal,
    metric: Metric,
    total: u64,
    counts: &'a [u64],
    farthest: &'a [Board],
}

impl CensusCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let options = self.search.options(screen, false).goal(self.shape.goal(screen)?);
        screen.progress.rename_task("counting boards");
        screen.watch();
        let census =
            study::census(&self.search.solver(), self.shape.size, &options).map_err(|error| {
                match error {
                    // Nothing ran out: the size is refused before any work.
                    Error::Memory { .. } => CommandError::bad(format!(
                        "a census of {} is too large: {error}",
                        self.shape.size
                    )),
                    _ => error.into(),
                }
            })?;
        if !self.shape.json {
            return screen.print(|out| write_chart(out, &census, options.metric));
        }
        screen.print_json(CensusRecord {
            size: self.shape.size,
            goal: &options.goal,
            metric: options.metric,
            total: census.counts.iter().sum(),
            counts: &census.counts,
            farthest: &census.farthest,
        })
    }
}

fn write_chart(out: &mut Out, census: &study::Census, metric: Metric) -> Result<(), CommandError> {
    let study::Census { counts, farthest, .. } = census;
    let (most, total) = (counts.iter().copied().max().unwrap_or(1), counts.iter().sum::<u64>());
    let width = phrases::grouped(most).len().max("boards".len());
    writeln!(out, "{}", style(format!("moves  {:>width$}", "boards")).bold())?;
    for (distance, &count) in counts.iter().enumerate() {
        let bar = style(bar(count as f64 / most as f64)).cyan();
        writeln!(out, "{distance:>5}  {:>width$}  {bar}", phrases::grouped(count))?;
    }
    let mean = counts.iter().zip(0..).map(|(&count, distance)| count * distance).sum::<u64>()
        as f64
        / total as f64;
    writeln!(out, "\nSolvable boards: {}. Mean distance: {mean:.2}.", phrases::grouped(total))?;
    writeln!(out, "The farthest, at {}:", metric.describe(counts.len() - 1))?;
    for board in farthest.iter().take(LISTED) {
        writeln!(out, "  {board}")?;
    }
    if farthest.len() > LISTED {
        writeln!(out, "  and {} more, which --json lists", farthest.len() - LISTED)?;
    }
    Ok(())
}

/// A bar in eighths of a character, of which even the smallest share has one.
fn bar(share: f64) -> String {
    const ENDS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (share * (BAR_WIDTH * 8) as f64).ceil() as usize;
    "█".repeat(eighths / 8) + ENDS[eighths % 8]
}
