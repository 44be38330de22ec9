//! One line of JSON, written field by field so that the fields keep their order.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;
use slidewise::{Board, Distance, Goal};

use crate::Stop;
use crate::screen::Out;

/// An object under way. A failure to write it is reported by [`end`](Self::end).
#[must_use]
pub struct Object<'a> {
    out: &'a mut Out,
    is_empty: bool,
    written: io::Result<()>,
}

impl<'a> Object<'a> {
    pub fn new(out: &'a mut Out) -> Self {
        Self { out, is_empty: true, written: Ok(()) }
    }

    /// An object that begins with a board and its goal, so that the reader reads it back.
    pub fn about(out: &'a mut Out, board: &Board, goal: &Goal) -> Self {
        Self::new(out).text("board", board).text("goal", goal)
    }

    pub fn field(mut self, key: &str, value: impl Serialize) -> Self {
        let start = if std::mem::take(&mut self.is_empty) { "{\"" } else { ",\"" };
        self.written = self.written.and_then(|()| {
            [start, key, "\":"].iter().try_for_each(|part| self.out.write_all(part.as_bytes()))?;
            Ok(serde_json::to_writer(&mut *self.out, &value)?)
        });
        self
    }

    pub fn text(self, key: &str, value: impl Display) -> Self {
        self.field(key, format_args!("{value}"))
    }

    pub fn seconds(self, elapsed: Duration) -> Self {
        self.field("seconds", elapsed.as_micros() as f64 / 1e6)
    }

    /// `distance`, which is null unless it is proven, and its bounds.
    pub fn distance(self, distance: Distance) -> Self {
        let (lower, upper) = bounds(distance).unzip();
        self.field("distance", distance.exact())
            .field("lower_bound", lower)
            .field("upper_bound", upper)
    }

    pub fn end(self) -> Result<(), Stop> {
        Ok(self.written.and_then(|()| self.out.write_all(b"}\n"))?)
    }
}

/// The lower and the upper bound of a distance, unless the board is unsolvable.
pub fn bounds(distance: Distance) -> Option<(usize, usize)> {
    match distance {
        Distance::Exact(length) => Some((length, length)),
        Distance::Unproven { lower_bound, upper_bound } => Some((lower_bound, upper_bound)),
        Distance::Unsolvable => None,
    }
}
