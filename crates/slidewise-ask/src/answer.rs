//! Answers as JSON text, and the fields that both engines add to the libraries' records.

use serde::Serialize;
use serde_json::Value;
use slidewise::grading::{Gradable, Grade, RecordFields};
use slidewise::{Move, Notation, Options, Solver};

use crate::failure::Failure;
use crate::question::{Question, wrong};

/// The text of a JSON object, or why there is none.
pub type Answer = Result<String, Failure>;

pub fn json(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("a record has text for keys, and legal moves")
}

/// Adds a field to the text of an object that has others.
pub fn with_field(mut object: String, key: &str, value: &Value) -> String {
    object.pop();
    object + ",\"" + key + "\":" + &json(value) + "}"
}

/// The grade of the question's `answer`, which may be any text.
pub fn grade(
    question: &Question,
    solver: &Solver,
    puzzle: &impl Gradable,
    options: &Options,
) -> Answer {
    let text = question.text("answer")?.ok_or_else(|| wrong("answer", "given"))?;
    let notation: Notation = question.parsed("notation")?.unwrap_or_default();
    let grade = Grade::new(solver, puzzle, &text, notation, options)?;
    Ok(json(&grade.record(&RecordFields::new("{}"))))
}

/// Rows of labels, where a label that is a number is written as one.
pub fn rows(width: usize, labels: &mut dyn Iterator<Item = String>) -> Vec<Vec<Value>> {
    let cell = |label: String| label.parse::<u32>().map_or_else(|_| label.into(), Value::from);
    let cells: Vec<Value> = labels.map(cell).collect();
    cells.chunks(width).map(<[_]>::to_vec).collect()
}

/// The fields of `apply`, whose `board` is the one after the moves.
#[derive(Serialize)]
pub struct Applied {
    pub start: String,
    pub solved: bool,
    /// The moves that were made, if they are the inverse of those given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inverse: Option<String>,
    pub rows: Vec<Vec<Value>>,
}

/// The fields of `replay`.
#[derive(Serialize)]
pub struct Replayed {
    pub length: usize,
    pub moves: String,
    pub end: String,
    pub solved: bool,
    pub turns: Vec<Turn>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stages: Option<Vec<StageEnd>>,
}

/// A stage that some moves complete.
#[derive(Serialize)]
pub struct StageEnd {
    pub name: String,
    /// How many tiles have slid when it is first complete.
    pub end: usize,
}

/// One move, as the metric counts them.
#[derive(Serialize)]
pub struct Turn {
    /// Before the move, the first cell of the piece, or the cell of the tile next to the blank.
    pub cell: usize,
    pub label: String,
    /// A letter for each cell that it slides.
    pub path: String,
}

pub fn letter(step: Move) -> char {
    ['U', 'D', 'L', 'R'][step as usize]
}
