//! A solution as a person reads it: what is proven, what the letters mean, and the moves in short lines.

use std::fmt::Display;
use std::io::{self, Write};

use console::style;
use slidewise::grading::{NO_MOVES, PIECES_LEGEND};
use slidewise::{Metric, Notation};

use crate::error::CommandError;
use crate::output::phrases::LINE_WIDTH;
use crate::output::stdout::Out;

/// Single letters are written in groups of this many, which one takes in at a glance.
const GROUP: usize = 5;

/// How the moves of a puzzle are counted and written.
#[derive(Clone, Copy)]
pub struct MoveStyle {
    /// With none, each move is a piece and its path, such as `G:DR`.
    pub notation: Option<Notation>,
    pub metric: Metric,
    pub counts_runs: bool,
}

impl MoveStyle {
    pub const OF_PIECES: Self = Self { notation: None, metric: Metric::Single, counts_runs: false };

    pub fn of_tiles(notation: Notation, metric: Metric) -> Self {
        Self { notation: Some(notation), metric, counts_runs: false }
    }

    /// `3 moves, optimal`, or `104 moves; no solution is shorter than 92`.
    pub fn summary(self, length: usize, lower_bound: usize) -> String {
        let moves = style(self.metric.describe(length)).bold();
        if length == lower_bound {
            format!("{moves}, {}", style("optimal").green())
        } else {
            format!("{moves}; no solution is shorter than {lower_bound}")
        }
    }

    pub fn legend(self) -> &'static str {
        self.notation.map_or(PIECES_LEGEND, Notation::legend)
    }

    /// Writes the summary, the legend and the moves.
    pub fn write_solution(
        self,
        out: &mut Out,
        length: usize,
        lower_bound: usize,
        moves: impl Display,
    ) -> Result<(), CommandError> {
        write!(out, "{}.", self.summary(length, lower_bound))?;
        if length == 0 {
            return Ok(writeln!(out, " {NO_MOVES}")?);
        }
        write!(out, " {}:", self.legend())?;
        let mut lines = MoveLines { out, style: self, group: Vec::new(), column: LINE_WIDTH };
        write!(lines, "{moves}")?;
        lines.end_group()?;
        Ok(writeln!(out)?)
    }
}

/// Breaks a stream of moves into small groups on short lines, so that one keeps one's place.
struct MoveLines<'a> {
    out: &'a mut Out,
    style: MoveStyle,
    /// The group that is not yet complete.
    group: Vec<u8>,
    column: usize,
}

impl MoveLines<'_> {
    fn end_group(&mut self) -> io::Result<()> {
        let fits = self.column + 1 + self.group.len() <= LINE_WIDTH;
        self.out.write_all(if fits { b" " } else { b"\n" })?;
        self.out.write_all(&self.group)?;
        self.column = if fits { self.column + 1 } else { 0 } + self.group.len();
        self.group.clear();
        Ok(())
    }
}

impl Write for MoveLines<'_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let MoveStyle { notation, metric, counts_runs } = self.style;
        for &byte in text {
            let is_complete = match notation {
                None | Some(Notation::Number) => byte == b' ',
                _ if metric == Metric::Single && !counts_runs => self.group.len() == GROUP,
                _ => byte.is_ascii_alphabetic() && !self.group.is_empty(),
            };
            if is_complete {
                self.end_group()?;
            }
            if byte != b' ' {
                self.group.push(byte);
            }
        }
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
