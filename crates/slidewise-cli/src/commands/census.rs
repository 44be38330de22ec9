//! `census`: how many boards lie at each distance, as a bar chart, and the farthest of them.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use console::style;
use slidewise::{Error, Metric, study};

use crate::args::{Search, Shape};
use crate::json::Object;
use crate::screen::{Out, Screen};
use crate::{Stop, words};

pub const EXAMPLES: &str = "Examples:
  slidewise census --size 3
  slidewise census --size 4x3 --metric multi --json";

const BAR_WIDTH: usize = 50;
/// The most farthest boards that text lists.
const LISTED: usize = 20;

#[derive(Args)]
pub struct Census {
    #[command(flatten)]
    shape: Shape,
    #[command(flatten)]
    search: Search,
}

impl Census {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), Stop> {
        let options = self.search.options(screen, false).goal(self.shape.goal()?);
        screen.progress.call_it("counting boards");
        screen.watch();
        let census =
            study::census(&self.search.solver(), self.shape.size, &options).map_err(|error| {
                match error {
                    // Nothing ran out: the size is refused before any work.
                    Error::Memory { .. } => {
                        Stop::bad(format!("a census of {} is too large: {error}", self.shape.size))
                    }
                    _ => error.into(),
                }
            })?;
        screen.print(|out| {
            if !self.shape.json {
                return write_chart(out, &census, options.metric);
            }
            Object::new(out)
                .text("size", self.shape.size)
                .text("goal", &options.goal)
                .text("metric", options.metric)
                .field("total", census.counts.iter().sum::<u64>())
                .field("counts", &census.counts)
                .field(
                    "farthest",
                    census.farthest.iter().map(ToString::to_string).collect::<Vec<_>>(),
                )
                .end()
        })
    }
}

fn write_chart(out: &mut Out, census: &study::Census, metric: Metric) -> Result<(), Stop> {
    let study::Census { counts, farthest, .. } = census;
    let (most, total) = (counts.iter().copied().max().unwrap_or(1), counts.iter().sum::<u64>());
    let width = words::grouped(most).len().max("boards".len());
    writeln!(out, "{}", style(format!("moves  {:>width$}", "boards")).bold())?;
    for (distance, &count) in counts.iter().enumerate() {
        let bar = style(bar(count as f64 / most as f64)).cyan();
        writeln!(out, "{distance:>5}  {:>width$}  {bar}", words::grouped(count))?;
    }
    let mean = counts.iter().zip(0..).map(|(&count, distance)| count * distance).sum::<u64>()
        as f64
        / total as f64;
    writeln!(out, "\nSolvable boards: {}. Mean distance: {mean:.2}.", words::grouped(total))?;
    writeln!(out, "The farthest, at {}:", words::length(counts.len() - 1, metric))?;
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
