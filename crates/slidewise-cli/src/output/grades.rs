//! The verdicts on many attempts, in words: a line for each, and a summary of all.

use std::io::{self, Write};

use console::style;
use serde::Serialize;
use slidewise::{Metric, Rejection, Verdict};

use crate::output::phrases;

/// How many attempts ended in each way. All but `optimal` and `other_notation` add up to `attempts`.
#[derive(Default, Serialize)]
pub struct GradeSummary {
    attempts: u64,
    solved: u64,
    optimal: u64,
    stopped_short: u64,
    illegal: u64,
    unreadable: u64,
    unsolvable: u64,
    /// The failures that would be solutions with each direction reversed.
    other_notation: u64,
    /// By how many moves a solution is longer than an optimal one, where that is proven.
    mean_excess: Option<f64>,
    #[serde(skip)]
    excesses: (u64, u64),
}

impl GradeSummary {
    pub fn add(&mut self, verdict: &Verdict) {
        self.attempts += 1;
        *match verdict.rejection() {
            None => &mut self.solved,
            _ if verdict.distance.bounds().is_none() => &mut self.unsolvable,
            Some(Rejection::EndsAt(_)) => &mut self.stopped_short,
            Some(Rejection::Unreadable(_)) => &mut self.unreadable,
            Some(_) => &mut self.illegal,
        } += 1;
        self.optimal += u64::from(verdict.excess == Some(0));
        self.other_notation += u64::from(verdict.solves_if_flipped);
        if let Some(excess) = verdict.excess {
            let (sum, count) = (self.excesses.0 + excess as u64, self.excesses.1 + 1);
            (self.excesses, self.mean_excess) = ((sum, count), Some(sum as f64 / count as f64));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.attempts == 0
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let width = phrases::grouped(self.attempts).len();
        let mut row = |name: &str, count: u64| {
            let percent = 100.0 * count as f64 / self.attempts.max(1) as f64;
            writeln!(out, "{name:16} {:>width$}  {percent:5.1}%", phrases::grouped(count))
        };
        row("attempts", self.attempts)?;
        row("solved", self.solved)?;
        row("  optimally", self.optimal)?;
        row("stopped short", self.stopped_short)?;
        row("illegal move", self.illegal)?;
        row("unreadable", self.unreadable)?;
        if self.unsolvable > 0 {
            row("unsolvable board", self.unsolvable)?;
        }
        if let Some(mean) = self.mean_excess {
            writeln!(out, "The solutions are {mean:.2} moves above the optimum on average.")?;
        }
        if self.other_notation > 0 {
            let count = phrases::grouped(self.other_notation);
            writeln!(
                out,
                "With each direction reversed, {count} more would solve: see --notation."
            )?;
        }
        Ok(())
    }
}

/// Writes a verdict on one line.
pub fn write_line(out: &mut impl Write, verdict: &Verdict, metric: Metric) -> io::Result<()> {
    let Some(reason) = verdict.rejection() else {
        let length =
            if metric == Metric::Single { verdict.single_length } else { verdict.multi_length };
        write!(out, "{} {}", style("yes:").green(), metric.describe(length))?;
        return match verdict.excess {
            Some(0) => writeln!(out, ", optimal"),
            Some(excess) => writeln!(out, ", {excess} more than the optimum"),
            None => writeln!(out),
        };
    };
    write!(out, "{} {reason:#}", style("no:").red())?;
    match verdict.remaining {
        Some(remaining) => writeln!(out, " ({remaining} to go)"),
        None => writeln!(out),
    }
}
