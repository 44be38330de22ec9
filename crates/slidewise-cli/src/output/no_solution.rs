//! Why a puzzle has no solution to show, in words.

use std::fmt::{self, Display};
use std::io::Write;

use console::style;
use slidewise::{Board, Metric, Options, Solver, Unsolvable};
use slidewise_blocks::{self as blocks, Distance};

use crate::error::{CommandError, Status};
use crate::output::phrases::write_paragraph;
use crate::output::stdout::Out;

/// Up to this many cells, the distance to another goal is to be had at once.
const INSTANT_CELLS: usize = 9;

/// The reason of either engine. It displays as the explanation alone.
#[derive(Clone, Copy)]
pub enum NoSolution<'a> {
    Board(&'a Board, &'a Unsolvable),
    /// A layout is unsolvable, or its search met a limit before it found any solution.
    Layout(&'a blocks::NoSolution),
}

impl NoSolution<'_> {
    pub fn distance(self) -> Distance {
        match self {
            Self::Board(..) => Distance::Unsolvable,
            Self::Layout(none) => none.distance(),
        }
    }

    /// Another goal that the puzzle does reach, as a value for `--goal`.
    pub fn reaches(self) -> Option<String> {
        match self {
            Self::Board(_, why) => why.reaches.as_ref().map(ToString::to_string),
            Self::Layout(blocks::NoSolution::Unsolvable(why)) => {
                let quoted = |goal: &String| {
                    if goal.contains(' ') { format!("{goal:?}") } else { goal.clone() }
                };
                why.reaches.as_ref().map(quoted)
            }
            Self::Layout(_) => None,
        }
    }

    /// The failure of a command that cannot do without a solution.
    pub fn into_error(self) -> CommandError {
        match self {
            Self::Board(_, why) => slidewise::Error::Unsolvable(why.clone()).into(),
            Self::Layout(none) if none.distance() == Distance::Unsolvable => {
                CommandError::bad(none)
            }
            Self::Layout(none) => CommandError::Failed(Status::No, none.to_string()),
        }
    }

    /// Writes the explanation, and the flag for a goal that the puzzle does reach.
    pub fn write(self, out: &mut Out, metric: Metric) -> Result<(), CommandError> {
        let verdict =
            if self.distance() == Distance::Unsolvable { "Unsolvable." } else { "Undecided." };
        write_paragraph(out, &format!("{} {self}", style(verdict).red().bold()))?;
        let Some(goal) = self.reaches() else { return Ok(()) };
        Ok(match self.length_to_reached_goal(metric) {
            Some(length) => {
                writeln!(out, "With --goal {goal} it takes {}.", metric.describe(length))
            }
            None => writeln!(out, "If that goal is the one meant, add --goal {goal}."),
        }?)
    }

    fn length_to_reached_goal(self, metric: Metric) -> Option<usize> {
        let Self::Board(board, why) = self else { return None };
        let goal = why.reaches.clone().filter(|_| board.size().cells() <= INSTANT_CELLS)?;
        Solver::new().distance(board, &Options::new().goal(goal).metric(metric)).ok()?.exact()
    }
}

impl Display for NoSolution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(_, why) => write!(f, "{why:#}"),
            Self::Layout(blocks::NoSolution::Unsolvable(why)) => why.fmt(f),
            Self::Layout(blocks::NoSolution::Undecided(why)) => why.fmt(f),
        }
    }
}
