//! The records of comparisons of algorithms, and of heuristics.

use serde::{Serialize, Serializer};

use super::fields::UnsolvableFields;
use super::subject::Subject;
use crate::study::{DepthRow, Expansion, Heuristic, LowerBounds, Outcome, Trial};
use crate::{Board, Metric, Unsolvable};

#[derive(Serialize)]
struct RowsRecord<'a, R> {
    solvable: bool,
    metric: Metric,
    rows: Vec<R>,
    #[serde(flatten)]
    unsolvable: Option<UnsolvableFields<'a>>,
}

#[derive(Serialize)]
struct TrialRecord {
    algorithm: &'static str,
    heuristic: Option<&'static str>,
    outcome: &'static str,
    length: Option<usize>,
    optimal: Option<bool>,
    expanded: u64,
    generated: Option<u64>,
    peak_states: Option<u64>,
    peak_bytes: Option<u64>,
    seconds: f64,
}

#[derive(Serialize)]
struct ExpansionRecord<'a> {
    board: &'a Board,
    g: usize,
    h: Option<usize>,
}

#[derive(Serialize)]
struct DepthRecord {
    depth: usize,
    algorithm: &'static str,
    heuristic: Option<&'static str>,
    outcome: &'static str,
    length: Option<f64>,
    expanded: Option<f64>,
    generated: Option<f64>,
    branching_factor: Option<f64>,
    seconds: Option<f64>,
}

#[derive(Serialize)]
struct BoundsRecord {
    metric: Metric,
    #[serde(flatten)]
    bounds: LowerBounds,
}

impl<'a> Subject<'a> {
    /// The record of [`study::compare`](crate::study::compare), with one of its `rows` for each trial.
    pub fn comparison(self, answer: Result<&[Trial], &'a Unsolvable>) -> impl Serialize + use<'a> {
        self.rows(answer.map(|trials| trials.iter().map(TrialRecord::from).collect()))
    }

    /// The record of [`study::trace`](crate::study::trace), whose `rows` have `board`, `g` and `h`.
    pub fn trace(
        self,
        answer: Result<&'a [Expansion], &'a Unsolvable>,
    ) -> impl Serialize + use<'a> {
        let record =
            |it: &'a Expansion| ExpansionRecord { board: &it.board, g: it.moves, h: it.estimate };
        self.rows(answer.map(|trace| trace.iter().map(record).collect()))
    }

    /// The record of [`study::bounds`](crate::study::bounds).
    pub fn bounds(self, bounds: LowerBounds) -> impl Serialize + use<'a> {
        self.record(BoundsRecord { metric: self.metric, bounds })
    }

    fn rows<R: Serialize>(
        self,
        answer: Result<Vec<R>, &'a Unsolvable>,
    ) -> impl Serialize + use<'a, R> {
        self.record(RowsRecord {
            solvable: answer.is_ok(),
            metric: self.metric,
            unsolvable: self.unsolvable(answer.as_ref().err().copied()),
            rows: answer.unwrap_or_default(),
        })
    }
}

impl Outcome {
    /// How a search ended, in the words of its record: `solved`, `out of time`, `out of memory` or
    /// `interrupted`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved { .. } => "solved",
            Self::OutOfTime => "out of time",
            Self::OutOfMemory => "out of memory",
            Self::Cancelled => "interrupted",
        }
    }
}

impl From<&Trial> for TrialRecord {
    fn from(trial: &Trial) -> Self {
        let (length, optimal) = match trial.outcome {
            Outcome::Solved { length, optimal, .. } => (Some(length), optimal),
            _ => (None, None),
        };
        Self {
            algorithm: trial.algorithm.name(),
            heuristic: trial.algorithm.heuristic().map(Heuristic::name),
            outcome: trial.outcome.name(),
            length,
            optimal,
            expanded: trial.expanded,
            generated: trial.generated,
            peak_states: trial.peak_states,
            peak_bytes: trial.peak_bytes,
            seconds: trial.elapsed.as_secs_f64(),
        }
    }
}

/// A flat record, whose means are null unless the `outcome` is `solved`.
impl Serialize for DepthRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let means = self.means.as_ref().ok();
        let record = DepthRecord {
            depth: self.depth,
            algorithm: self.algorithm.name(),
            heuristic: self.algorithm.heuristic().map(Heuristic::name),
            outcome: self.means.as_ref().map_or_else(Outcome::name, |_| "solved"),
            length: means.map(|means| means.length),
            expanded: means.map(|means| means.expanded),
            generated: means.and_then(|means| means.generated),
            branching_factor: means.and_then(|means| means.branching_factor),
            seconds: means.map(|means| means.elapsed.as_secs_f64()),
        };
        record.serialize(serializer)
    }
}
