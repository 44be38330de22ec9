//! The puzzle that a question is about.

use serde::Serialize;
use slidewise::{AnyEntry, Link, ReadOptions, Reader};

use crate::answer::{Answer, json};
use crate::failure::Failure;
use crate::question::{Ask, Grid, Question, wrong};

/// The keys that say how to read a board, with the goal.
pub fn options(question: &Question) -> Result<ReadOptions, Failure> {
    let mut options = ReadOptions::new().pairs(question.flag("pairs")?);
    options.puzzle = question.parsed("puzzle")?;
    options.size = question.parsed("size")?;
    options.blank = question.text("blank")?;
    options.format = question.parsed("format")?;
    options.columns = question.parsed("columns")?;
    options.goal_column = question.text("goal_column")?;
    let Some(goal) = question.grid("goal")? else { return Ok(options) };
    let options = match &goal {
        Grid::Text(text) => options.with_goal_text(text),
        Grid::Cells(cells, width) => options.with_goal_cells(cells, *width),
    };
    options.map_err(|error| Failure::of_reading(&error, "goal", goal.text()))
}

/// The first puzzle in `board`, and how many there are. Only `read` takes more than one.
pub fn puzzle(question: &Question) -> Result<(AnyEntry, usize), Failure> {
    let board = question.grid("board")?.ok_or_else(|| wrong("board", "given"))?;
    let (options, failure) =
        (options(question)?, |error| Failure::of_reading(&error, "board", board.text()));
    let text = match &board {
        Grid::Cells(cells, width) => {
            return Ok((options.read_cells(cells, *width).map_err(failure)?, 1));
        }
        Grid::Text(text) if question.ask == Ask::Read => text,
        Grid::Text(text) => return Ok((options.read_any(text).map_err(failure)?, 1)),
    };
    let mut entries = Reader::with(text.as_bytes(), options).into_any();
    let first = entries.next().expect("a text without a board reads as an error");
    let first = first.map_err(failure)?;
    let count = entries.try_fold(1, |count, entry| entry.map(|_| count + 1));
    Ok((first, count.map_err(failure)?))
}

#[derive(Serialize)]
struct LinkFields {
    board: String,
    goal: Option<String>,
    labels: Option<Vec<String>>,
    ignored: Vec<usize>,
}

/// The fields of the link in `board`, as they are written.
pub fn link(question: &Question) -> Answer {
    let link = Link::find(&question.text("board")?.unwrap_or_default());
    let link = link.ok_or_else(|| Failure::invalid("the link has no version, or no board"))?;
    let Link { board, goal, labels, ignored, .. } = link.map_err(Failure::invalid)?;
    Ok(json(&LinkFields { board, goal, labels, ignored }))
}
