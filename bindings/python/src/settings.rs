//! The keyword options, as the library's types. `None` stands for an option's default.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use slidewise::quantities::{parse_bytes, parse_threads, parse_time};
use slidewise::{Board, Cache, Entry, Metric, Notation, Options, ReadOptions, Resources};

use crate::errors::{at, bad, wrong_type};
use crate::input::{self, Found};
use crate::play::AnyPuzzle;
use crate::work::PyCancel;

const KEYWORDS: &str = "goal, puzzle, size, blank, format, pairs, columns, goal_column, metric, notation, optimal, time_limit, checkpoint, report, reproducible, cancel, threads, memory, cache, concurrency";

/// The options that need no solver of their own.
#[derive(Clone, Default)]
pub struct Settings {
    pub options: Options,
    pub reading: ReadOptions,
    pub notation: Notation,
    /// The metric as it was given, since a layout has other metrics and its own default.
    metric: Option<String>,
}

impl Settings {
    /// These settings, with some replaced.
    pub fn with(&self, keywords: &Bound<'_, PyDict>) -> PyResult<Self> {
        let (mut this, mut goal) = (self.clone(), None);
        for (keyword, value) in keywords {
            let (options, reading) = (&mut this.options, &mut this.reading);
            match keyword.cast::<PyString>()?.to_str()? {
                "goal" => goal = Some(value),
                key @ "size" => reading.size = option(key, &value, input::size)?,
                key @ "blank" => reading.blank = option(key, &value, |v| v.str()?.extract())?,
                "pairs" => reading.pairs = value.is_truthy()?,
                key @ "columns" => reading.columns = option(key, &value, named)?,
                key @ "goal_column" => reading.goal_column = option(key, &value, named)?,
                key @ "format" => reading.format = option(key, &value, named)?,
                key @ "puzzle" => reading.puzzle = option(key, &value, named)?,
                key @ "metric" => {
                    this.metric = option(key, &value, named)?;
                    options.metric = match this.metric.as_deref() {
                        // On an ordinary board each piece is a tile, and slides one cell.
                        Some("piece") => Metric::Single,
                        _ => option(key, &value, named)?.unwrap_or_default(),
                    };
                }
                key @ "notation" => this.notation = option(key, &value, named)?.unwrap_or_default(),
                "optimal" => options.optimal = value.is_truthy()?,
                key @ "time_limit" => options.time_limit = option(key, &value, duration)?,
                key @ "checkpoint" => options.checkpoint = option(key, &value, |v| v.extract())?,
                "report" => options.report = value.is_truthy()?,
                "reproducible" => options.reproducible = value.is_truthy()?,
                key @ "cancel" => options.cancel = option(key, &value, PyCancel::token)?,
                "threads" | "memory" | "cache" | "concurrency" => {}
                key => {
                    let message = format!("unknown option {key:?}; the options are {KEYWORDS}");
                    return Err(PyTypeError::new_err(message));
                }
            }
        }
        // The goal comes last, since the size and the blank say how to read it.
        if let Some(goal) = goal {
            match option("goal", &goal, |goal| input::with_goal(goal, &this.reading))? {
                Some(reading) => this.reading = reading,
                None => (this.reading.goal, this.reading.layout_goal) = (None, None),
            }
            this.options.goal = this.reading.goal.clone().unwrap_or_default();
        }
        Ok(this)
    }

    /// An ordinary board, and the options for a question about it.
    pub fn question(&self, board: &Bound<'_, PyAny>) -> PyResult<(Board, Options)> {
        let Entry { board, goal, .. } = input::entry(board, &self.reading)?;
        Ok((board, self.options.clone().goal(goal.unwrap_or_default())))
    }

    /// The same for a puzzle of any kind.
    pub fn any_question(&self, board: &Bound<'_, PyAny>) -> PyResult<(AnyPuzzle, Options)> {
        let options = self.options.clone();
        Ok(match input::puzzle(board, &self.reading)? {
            Found::Board(Entry { board, goal, .. }) => {
                (AnyPuzzle::Board(board), options.goal(goal.unwrap_or_default()))
            }
            Found::Layout(_)
                if options.checkpoint.is_some() || options.report || options.reproducible =>
            {
                return Err(bad(
                    "checkpoint, report and reproducible are only for ordinary boards",
                ));
            }
            Found::Layout(puzzle) => {
                let metric = self.layout_metric()?.unwrap_or(puzzle.metric());
                (AnyPuzzle::Layout(puzzle.with_metric(metric)), options)
            }
        })
    }

    pub fn layout_metric(&self) -> PyResult<Option<slidewise_blocks::Metric>> {
        self.metric.as_deref().map(str::parse).transpose().map_err(bad)
    }

    /// The options for ordinary boards that do not pass through the reader.
    pub fn board_options(&self) -> PyResult<&Options> {
        match input::wants_layout(&self.reading) {
            true => Err(bad("this takes only ordinary boards, but puzzle or goal is for a Layout")),
            false => Ok(&self.options),
        }
    }
}

/// The options that belong to a solver.
pub fn resources(keywords: &Bound<'_, PyDict>) -> PyResult<Resources> {
    let mut resources = Resources::new();
    for (keyword, value) in keywords {
        match keyword.cast::<PyString>()?.to_str()? {
            key @ "threads" => resources.threads = option(key, &value, threads)?,
            key @ "memory" => resources.memory = option(key, &value, bytes)?,
            key @ "cache" => {
                resources.cache = option(key, &value, cache)?.unwrap_or(resources.cache);
            }
            key @ "concurrency" => {
                resources.concurrency = option(key, &value, threads)?.unwrap_or(1);
            }
            _ => {}
        }
    }
    Ok(resources)
}

fn option<T>(
    keyword: &str,
    value: &Bound<'_, PyAny>,
    parse: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>,
) -> PyResult<Option<T>> {
    let parsed = (!value.is_none()).then(|| parse(value)).transpose();
    parsed.map_err(|error| at(value.py(), keyword, error))
}

fn named<T: FromStr<Err: Display>>(value: &Bound<'_, PyAny>) -> PyResult<T> {
    let text = value.cast::<PyString>().map_err(|_| wrong_type("a string", value))?;
    text.to_string_lossy().parse().map_err(bad)
}

fn duration(value: &Bound<'_, PyAny>) -> PyResult<Duration> {
    if let Ok(text) = value.cast::<PyString>() {
        return parse_time(&text.to_string_lossy()).map_err(bad);
    }
    let is_numpy_time = value.get_type().name()? == "timedelta64";
    let seconds = match is_numpy_time {
        // As a float, it would be a count of its own unit.
        true => Ok(value
            .py()
            .import("slidewise._bulk")?
            .call_method1("seconds", (value,))?
            .extract()?),
        false => value.extract::<f64>().or_else(|_| value.call_method0("total_seconds")?.extract()),
    };
    match seconds {
        Ok(seconds @ 0.0..) => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        Ok(seconds) => Err(bad(format!("{seconds} is not a number of seconds from 0 up"))),
        Err(_) => Err(wrong_type(r#"seconds, a timedelta or text such as "200ms""#, value)),
    }
}

fn bytes(value: &Bound<'_, PyAny>) -> PyResult<u64> {
    parse_bytes(&value.str()?.to_string_lossy()).map_err(bad)
}

fn threads(value: &Bound<'_, PyAny>) -> PyResult<usize> {
    let text = match value.extract::<i64>() {
        Ok(count) => count.to_string(),
        Err(_) => value.repr()?.to_string(),
    };
    Ok(parse_threads(&text).map_err(bad)?.get())
}

/// A folder, `True` for the standard one, or `False` for none.
fn cache(value: &Bound<'_, PyAny>) -> PyResult<Option<Cache>> {
    match value.extract::<bool>() {
        Ok(wanted) => Ok(Cache::standard().filter(|_| wanted)),
        Err(_) => Ok(Some(Cache::at(value.extract::<PathBuf>()?))),
    }
}
