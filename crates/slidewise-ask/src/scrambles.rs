//! Random puzzles.

use std::hash::{BuildHasher, RandomState};

use serde::Serialize;
use serde_json::Value;
use slidewise::lessons::Drills;
use slidewise::records::Subject;
use slidewise::{Board, Cancel, Error, Options, Scramble, Scrambles, Selection, Size};

use crate::answer::{Answer, json};
use crate::call::{Call, HAS_TOOLS};
use crate::failure::Failure;
use crate::question::{Question, wrong};
use crate::{boards, reading};

/// The most cells of all the boards of one answer, which is held in memory as text.
const MAX_CELLS: u64 = 4_000_000;

#[derive(Serialize)]
pub struct ScrambleFields {
    pub seed: u64,
    #[serde(flatten)]
    pub distance: Option<DistanceFields>,
    pub rows: Vec<Vec<Value>>,
}

#[derive(Serialize)]
pub struct DistanceFields {
    pub metric: String,
    pub distance: usize,
    pub uniform: bool,
}

/// The keys that pick among the boards of a size, for which the solver is needed.
const SELECTING_KEYS: [&str; 4] = ["distance", "distinct", "unsolvable", "blank_at"];

pub fn of_boards(Call { question, solver, options, .. }: Call<'_>) -> Answer {
    let reading = reading::options(question)?;
    let size = reading.size.ok_or_else(|| wrong("size", "given"))?;
    if reading.goal.is_none() && reading.layout_goal.is_some() {
        return Err(wrong(
            "goal",
            "that of an ordinary board; to scramble another, give it as board",
        ));
    }
    let options = options.goal(reading.goal.unwrap_or_default()).metric(boards::metric(question)?);
    let (goal, seed, count) = (&options.goal, seed(question)?, count(question, size.cells())?);
    let record = |board: Board, distance| {
        let fields = ScrambleFields { seed, distance, rows: boards::rows(&board) };
        Ok(json(&Subject::new(&board, &options).record(fields)))
    };
    let selects = SELECTING_KEYS.iter().any(|key| question.get(key).is_some_and(|it| *it != false));
    let records: &mut dyn Iterator<Item = Answer> = match (question.parsed("drill")?, selects) {
        (Some(_), true) => {
            return Err(wrong("drill", "given with no more than a count and a seed"));
        }
        (Some(technique), false) => {
            &mut Drills::new(size, goal, technique, seed)?.map(|board| record(board, None))
        }
        (None, false) => {
            let solved = goal.board(size)?;
            &mut Scrambles::new(size, goal, seed)?
                .map(move |board| record(board.labelled_as(&solved), None))
        }
        (None, true) if !HAS_TOOLS => return Err(Failure::not_loaded()),
        (None, true) => {
            let selection = selection(question, size, count)?;
            &mut solver.select_scrambles(size, &selection, seed, &options)?.map(|scramble| {
                let Scramble { board, distance, uniform, .. } = scramble?;
                let metric = options.metric.to_string();
                record(board, distance.map(|distance| DistanceFields { metric, distance, uniform }))
            })
        }
    };
    gather(question, &options, &mut records.take(count))
}

fn selection(question: &Question, size: Size, count: usize) -> Result<Selection, Failure> {
    let cell =
        |(row, column)| size.cell(row, column).ok_or_else(|| wrong("blank_at", "on the board"));
    let mut selection = Selection::default();
    selection.count = Some(count);
    selection.distances = question.range("distance")?;
    selection.distinct = question.flag("distinct")?;
    selection.unsolvable = question.flag("unsolvable")?;
    selection.blank_at = question.place("blank_at")?.map(cell).transpose()?;
    Ok(selection)
}

/// How many boards of so many cells to draw.
pub fn count(question: &Question, cells: usize) -> Result<usize, Failure> {
    let (count, most) = (question.number("count")?.unwrap_or(1), MAX_CELLS / cells as u64);
    match count <= most {
        true => Ok(count as usize),
        false => Err(wrong("count", &format!("at most {most} for boards of this size"))),
    }
}

/// The given seed, or a random one that is short enough for JavaScript's numbers. WebAssembly has no
/// source of randomness, so its callers give one.
pub fn seed(question: &Question) -> Result<u64, Failure> {
    Ok(question.number("seed")?.unwrap_or_else(|| RandomState::new().hash_one(()) >> 16))
}

/// The one record, or with `count` an object that lists them all as `boards`.
pub fn gather(
    question: &Question,
    options: &Options,
    records: &mut dyn Iterator<Item = Answer>,
) -> Answer {
    let mut list = Vec::new();
    for record in records {
        if options.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(Error::Stopped.into());
        }
        list.push(record?);
    }
    let list = list.join(",");
    Ok(if question.get("count").is_some() { format!("{{\"boards\":[{list}]}}") } else { list })
}
