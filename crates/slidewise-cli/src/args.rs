//! The options that several commands share.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use slidewise::{Goal, Metric, Notation, Options, ReadOptions, Resources, Size, Solver};

use crate::Stop;
use crate::screen::Screen;

#[derive(Args, Default)]
pub struct GoalArg {
    /// The arrangement to reach: last (1, 2, ... then the blank), first, spiral, or a board
    /// [default: last]
    #[arg(long, short, value_name = "GOAL")]
    goal: Option<String>,
}

impl GoalArg {
    /// The goal, if one is given. A board is read as the other boards are, where it can be.
    pub fn read(&self, options: &ReadOptions) -> Result<Option<Goal>, Stop> {
        let Some(text) = &self.goal else { return Ok(None) };
        let without_blank = options.size.map(|size| ReadOptions::new().size(size));
        let mut readings = [options].into_iter().chain(&without_blank);
        match readings.find_map(|options| options.read_one(text).ok()) {
            Some(entry) => Ok(Some(entry.board.into())),
            None => text.parse().map(Some).map_err(|error| Stop::bad(format!("--goal: {error}"))),
        }
    }
}

/// The boards that a command is about, where it reads none.
#[derive(Args)]
pub struct Shape {
    /// The size of the boards, width first; 4 means 4x4
    #[arg(long, short, value_name = "WxH")]
    pub size: Size,
    #[command(flatten)]
    goal: GoalArg,
    /// Write JSON Lines
    #[arg(long)]
    pub json: bool,
}

impl Shape {
    pub fn goal(&self) -> Result<Goal, Stop> {
        Ok(self.goal.read(&ReadOptions::new().size(self.size))?.unwrap_or_default())
    }
}

#[derive(Args)]
pub struct NotationArg {
    /// How moves are written: where the tile goes, where the blank goes, or the tiles' numbers
    #[arg(long, short, default_value_t, ignore_case = true,
        value_parser = PossibleValuesParser::new(["tile", "blank", "number"]).try_map(|name| name.parse::<Notation>()))]
    pub notation: Notation,
}

/// How a search counts moves, and what it may spend.
#[derive(Args, Default)]
pub struct Search {
    /// How moves are counted: each tile, or a push of several tiles in a line as one
    #[arg(long, short, default_value_t, ignore_case = true, value_parser = metrics())]
    pub metric: Metric,
    /// The time for each board, such as 200ms, 10s, 5m or none
    #[arg(long, short, value_name = "TIME", value_parser = duration, help_heading = "Limits")]
    time_limit: Option<Duration>,
    /// A cap on tables and search together, such as 512M or 8G [default: a share of what is free]
    #[arg(long, value_name = "SIZE", value_parser = bytes, help_heading = "Limits")]
    memory: Option<u64>,
    /// The number of threads [default: all cores]
    #[arg(long, short = 'j', value_name = "N", value_parser = threads, help_heading = "Limits")]
    threads: Option<NonZeroUsize>,
}

impl Search {
    pub fn solver(&self) -> Solver {
        let mut resources = Resources::new();
        (resources.threads, resources.memory) = (self.threads.map(NonZeroUsize::get), self.memory);
        Solver::with(resources)
    }

    /// The options for work that reports to `screen`. With `optimal`, the work is a proof.
    pub fn options(&self, screen: &Arc<Screen>, optimal: bool) -> Options {
        let mut options = Options::new().metric(self.metric).optimal(optimal);
        options.time_limit = self.time_limit;
        screen.attach(options)
    }
}

fn metrics() -> impl TypedValueParser<Value = Metric> {
    let names =
        [PossibleValue::new("single").alias("stm"), PossibleValue::new("multi").alias("mtm")];
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Metric>())
}

/// A number and its unit, in lower case.
fn quantity(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let number: f64 = number.trim().parse().ok()?;
    (number >= 0.0).then(|| (number, unit.to_lowercase()))
}

/// Reads a time such as `200ms`.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    const EXPECTED: &str = "expected a time such as 200ms, 10s, 5m or 2h, or none";
    if text == "none" {
        return Ok(Duration::MAX);
    }
    let (number, unit) = quantity(text).ok_or(EXPECTED)?;
    let seconds = match unit.as_str() {
        "ms" => 0.001,
        "" | "s" | "sec" => 1.0,
        "m" | "min" => 60.0,
        "h" => 3600.0,
        "d" => 86_400.0,
        _ => return Err(EXPECTED),
    };
    Ok(Duration::try_from_secs_f64(number * seconds).unwrap_or(Duration::MAX))
}

/// Reads a number of bytes such as `512M`.
pub fn bytes(text: &str) -> Result<u64, &'static str> {
    const EXPECTED: &str = "expected a size such as 512M or 8G";
    let (number, unit) = quantity(text).ok_or(EXPECTED)?;
    let shift = match unit.trim_end_matches('b').trim_end_matches('i') {
        // A small bare number was surely not meant as bytes.
        "" if number >= f64::from(1 << 20) => 0,
        "k" => 10,
        "m" => 20,
        "g" => 30,
        "t" => 40,
        _ => return Err(EXPECTED),
    };
    Some((number * 2_f64.powi(shift)) as u64).filter(|&bytes| bytes > 0).ok_or(EXPECTED)
}

fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse()
        .ok()
        .filter(|count: &NonZeroUsize| count.get() <= 1024)
        .ok_or("expected a number from 1 to 1024")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_and_sizes_take_their_units() {
        let times = ["200ms", "1.5s", "5m", "2"].map(|text| duration(text).unwrap().as_millis());
        assert_eq!(times, [200, 1500, 300_000, 2000]);
        assert_eq!(["512M", "0.5GiB", "512 mb", "536870912"].map(bytes), [Ok(512 << 20); 4]);
        assert!(["", "-1s", "fast", "1e3", "5x"].iter().all(|text| duration(text).is_err()));
        assert!(["512", "0M", "G", "-1G"].iter().all(|text| bytes(text).is_err()));
    }
}
