//! The values and the groups of fields that several records share.

use std::fmt::Display;
use std::time::Duration;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::{Board, Goal, Iteration, Metric, Notation, Size, Target, Unsolvable};

/// Serializes types as the strings that they display as, and are parsed from.
macro_rules! serialize_as_text {
    ($($type:ty),* => |$value:ident, $serializer:ident| $body:expr) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, $serializer: S) -> Result<S::Ok, S::Error> {
                let $value = self;
                $body
            }
        }
    )*};
}

serialize_as_text!(Board, Goal, Size, Target => |value, serializer| serializer.collect_str(value));
// A plain name needs no formatter, which counts in a batch of small boards.
serialize_as_text!(Metric, Notation => |value, serializer| serializer.serialize_str(value.name()));

/// A message, as the string that it displays as.
pub(super) struct Message<T>(pub T);

impl<T: Display> Serialize for Message<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// A time as records give it: a number of seconds, to the microsecond.
#[derive(Clone, Copy, Debug)]
pub struct Seconds(pub Duration);

impl Serialize for Seconds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.0.as_micros() as f64 / 1e6)
    }
}

impl Serialize for Iteration {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Iteration", 8)?;
        record.serialize_field("threshold", &self.threshold)?;
        record.serialize_field("finished", &self.is_finished)?;
        record.serialize_field("nodes", &self.nodes)?;
        record.serialize_field("generated", &self.generated)?;
        record.serialize_field("seconds", &Seconds(self.elapsed))?;
        record.serialize_field("direction", self.direction.name())?;
        record.serialize_field("two_ended", &self.is_two_ended)?;
        record.serialize_field("tables", &self.tables)?;
        record.end()
    }
}

/// Why a board is unsolvable, and the ways out.
#[derive(Serialize)]
pub(super) struct UnsolvableFields<'a> {
    reason: Message<&'a Unsolvable>,
    reaches: Option<&'a Goal>,
    swap: Option<[Value; 2]>,
}

impl<'a> UnsolvableFields<'a> {
    /// The fields for `board`. A tile to swap is a number, or a string if its label is no number.
    pub fn new(why: &'a Unsolvable, board: &Board) -> Self {
        let board = board.renumbered();
        let tile = |tile| {
            let label = board.label(tile).to_string();
            label.parse::<u32>().map_or_else(|_| label.into(), Value::from)
        };
        let swap = why.swap.map(|(a, b)| [a, b].map(tile));
        Self { reason: Message(why), reaches: why.reaches.as_ref(), swap }
    }
}
