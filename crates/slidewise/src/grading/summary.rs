//! Counts of how attempts ended: in all, and for each value of a field.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::value::RawValue;

use super::fields::unquoted;
use super::{Gradable, Grade, Outcome, RecordFields, Score};
use crate::Notation;

/// How many attempts ended in each way. Each is one of `solved`, `stopped_short`, `illegal`,
/// `unreadable`, `gave_up`, `unsolvable` and `bad`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// All records. The bad ones count, so that none of them raises the share of correct answers.
    pub attempts: u64,
    /// The solutions, and the answers that rightly call a puzzle unsolvable.
    pub correct: u64,
    /// The moves reach the goal.
    pub solved: u64,
    /// The solutions that are proven to be optimal.
    pub optimal: u64,
    /// The moves are legal, and end elsewhere.
    pub stopped_short: u64,
    /// A move cannot be made.
    pub illegal: u64,
    /// The answer is not moves.
    pub unreadable: u64,
    /// The answer calls a puzzle unsolvable that is not.
    pub gave_up: u64,
    /// The puzzle is unsolvable, whatever the answer.
    pub unsolvable: u64,
    /// The record could not be graded.
    pub bad: u64,
    /// The failures that would be solutions with each direction reversed.
    pub other_notation: u64,
    /// The failures that would be solutions as the numbers of tiles.
    pub tile_numbers: u64,
    /// By how many moves a solution is longer than an optimal one, where that is proven.
    pub mean_excess: Option<f64>,
    /// The sum of those excesses, and their number.
    #[serde(skip)]
    excesses: (u64, u64),
}

impl Summary {
    /// Counts the score of an attempt, or with `None` a record that could not be graded.
    pub fn add(&mut self, score: Option<&Score>) {
        self.attempts += 1;
        let Some(score) = score else {
            self.bad += 1;
            return;
        };
        *match score.outcome {
            _ if score.lower_bound.is_none() => &mut self.unsolvable,
            Outcome::RecognisedUnsolvable => &mut self.unsolvable,
            Outcome::Solved => &mut self.solved,
            Outcome::StoppedShort => &mut self.stopped_short,
            Outcome::Illegal => &mut self.illegal,
            Outcome::Unreadable => &mut self.unreadable,
            Outcome::GaveUp => &mut self.gave_up,
        } += 1;
        self.correct += u64::from(score.is_correct());
        self.optimal += u64::from(score.excess == Some(0));
        match score.solves_in_notation {
            Some(Notation::Number) => self.tile_numbers += 1,
            Some(_) => self.other_notation += 1,
            None => {}
        }
        if let Some(excess) = score.excess {
            let (sum, count) = (self.excesses.0 + excess as u64, self.excesses.1 + 1);
            (self.excesses, self.mean_excess) = ((sum, count), Some(sum as f64 / count as f64));
        }
    }
}

/// The attempts that have one value in a field. Those that lack the field have null.
///
/// Groups are ordered: numbers by size, then other values by their JSON, and null last.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group {
    is_null: bool,
    is_no_number: bool,
    /// For a number, bits that are ordered as the numbers are.
    rank: i64,
    json: String,
}

impl Group {
    /// The group of a record by its own `field`.
    pub fn of_record(field: &str, fields: &RecordFields<'_>) -> Self {
        let json = fields.json(field).unwrap_or("null");
        // One string can be escaped in several ways, and a table has its numbers as strings.
        let text = unquoted(json);
        let number = serde_json::from_str::<f64>(&text).ok();
        let json = match json.starts_with('"') {
            true => serde_json::Value::from(text).to_string(),
            false => json.replace(['\n', '\r'], ""),
        };
        let bits = number.unwrap_or_default().to_bits() as i64;
        let rank = if bits < 0 { bits ^ i64::MAX } else { bits };
        Self { is_null: json == "null", is_no_number: number.is_none(), rank, json }
    }

    /// The group of an attempt by its own `field`, or else by that of its grade, such as `distance`.
    pub fn of_grade<P: Gradable>(
        field: &str,
        fields: &RecordFields<'_>,
        grade: &Grade<'_, P>,
    ) -> Self {
        if fields.json(field).is_some() {
            return Self::of_record(field, fields);
        }
        let record = serde_json::to_string(&grade.record(&RecordFields::default()));
        Self::of_record(field, &RecordFields::new(&record.unwrap_or_default()))
    }

    /// The value as text, unless it is null.
    pub fn text(&self) -> Option<Cow<'_, str>> {
        (!self.is_null).then(|| unquoted(&self.json))
    }
}

/// A summary for each value of a field.
#[derive(Clone, Debug)]
pub struct Breakdown {
    field: String,
    groups: BTreeMap<Group, Summary>,
}

#[derive(Serialize)]
struct GroupRecord<'a> {
    #[serde(flatten)]
    value: BTreeMap<String, Option<&'a RawValue>>,
    #[serde(flatten)]
    summary: &'a Summary,
}

impl Breakdown {
    /// An empty breakdown by `field`.
    pub fn new(field: &str) -> Self {
        Self { field: field.into(), groups: BTreeMap::new() }
    }

    /// The name of the field.
    pub fn field(&self) -> &str {
        &self.field
    }

    /// As [`Summary::add`], for the summary of `group`.
    pub fn add(&mut self, group: Group, score: Option<&Score>) {
        self.groups.entry(group).or_default().add(score);
    }

    /// The groups in their order, with their summaries.
    pub fn groups(&self) -> impl Iterator<Item = (&Group, &Summary)> {
        self.groups.iter()
    }

    /// A record for each group: the field with its value, and then the summary. If a summary has a
    /// field of that name, the value is under `given_` and the name.
    pub fn records(&self) -> impl Iterator<Item = impl Serialize> {
        let names = serde_json::to_value(Summary::default()).unwrap_or_default();
        let prefix = if names.get(&self.field).is_some() { "given_" } else { "" };
        self.groups().map(move |(group, summary)| {
            let value = (format!("{prefix}{}", self.field), serde_json::from_str(&group.json).ok());
            GroupRecord { value: [value].into(), summary }
        })
    }
}
