//! Reads one record of `slidewise solve --json`, and replays its moves.

use std::collections::HashMap;
use std::fmt;

use serde_json::Value;

use crate::puzzle::{Geometry, MOVES, Puzzle};

/// The label of the blank.
const BLANK: &str = "0";

/// What a check has shown, and the words that go with it.
pub enum Ruling {
    Confirmed(String),
    Refuted(String),
    NotChecked(String),
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Confirmed(what) => write!(f, "confirmed: {what}"),
            Self::Refuted(why) => write!(f, "refuted: {why}"),
            Self::NotChecked(why) => write!(f, "not checked: {why}"),
        }
    }
}

/// What a record says that a replay cannot show.
pub enum Assertion {
    Unsolvable,
    /// The board has a solution of this length, and none that is shorter.
    Optimal(usize),
}

fn not_checked(why: impl Into<String>) -> Ruling {
    Ruling::NotChecked(why.into())
}

/// The puzzle and the assertion of a record, unless that already has its ruling.
pub fn read(line: &str) -> Result<(Puzzle, Assertion), Ruling> {
    let record: Value = serde_json::from_str(line)
        .map_err(|_| not_checked("the line is not JSON; give `slidewise solve` --json"))?;
    let text =
        |key: &str| record[key].as_str().ok_or(not_checked(format!("the record has no {key}")));
    if let [Some(bound), Some(length)] = ["lower_bound", "length"].map(|key| record[key].as_u64())
        && bound > length
    {
        return Err(Ruling::Refuted(format!(
            "the lower bound {bound} exceeds the length {length}"
        )));
    }
    if !record["puzzle"].is_null() {
        return Err(not_checked("only boards with one blank and no walls or blocks are searched"));
    }
    let (puzzle, labels) = read_puzzle(text("board")?, text("goal")?)?;
    if record["solvable"] == false {
        return Ok((puzzle, Assertion::Unsolvable));
    }
    if text("metric")? != "single" {
        return Err(not_checked("only the single-tile metric is searched"));
    }
    let length = replay(puzzle.clone(), &labels, text("moves")?, text("notation")?)?;
    if record["length"] != length {
        return Err(Ruling::Refuted(format!("the moves have length {length}, not that given")));
    }
    match record["optimal"] == true {
        true => Ok((puzzle, Assertion::Optimal(length))),
        false => Err(not_checked("the moves solve it, but are not said to be optimal")),
    }
}

/// The puzzle, and the labels of its goal.
fn read_puzzle(board: &str, goal: &str) -> Result<(Puzzle, Vec<String>), Ruling> {
    let (width, labels) = read_board(board).ok_or(not_checked("the board is no rectangle"))?;
    let (cells, height) = (labels.len(), labels.len() / width);
    let goal: Vec<String> = match goal {
        "last" => (1..cells).chain([0]).map(|number| number.to_string()).collect(),
        "first" => (0..cells).map(|number| number.to_string()).collect(),
        "spiral" => spiral(width, height).iter().map(|it| ((it + 1) % cells).to_string()).collect(),
        _ => match read_board(goal) {
            Some((same, goal)) if same == width && goal.len() == cells => goal,
            _ => return Err(not_checked("the goal is no board of the same size")),
        },
    };
    let mut unused: HashMap<&str, usize> = goal.iter().map(String::as_str).zip(0..).collect();
    if unused.len() < cells || unused.contains_key("?") {
        return Err(not_checked("the goal ignores cells or repeats tiles"));
    }
    let homes: Option<Vec<_>> = labels.iter().map(|label| unused.remove(&label[..])).collect();
    let homes = homes.ok_or(not_checked("the board and the goal have different tiles"))?;
    let blank = labels.iter().position(|label| label == BLANK);
    let blank = blank.ok_or(not_checked("the board has no blank"))?;
    let geometry = Geometry { width, height, blank_home: homes[blank] };
    Ok((Puzzle { geometry, homes, blank }, goal))
}

/// The width and the labels of a board such as `1 2/3 0`, or of a single row such as `3x1:1,2,0`.
fn read_board(text: &str) -> Option<(usize, Vec<String>)> {
    if let Some((width, row)) = text.split_once("x1:")
        && let Ok(width) = width.parse()
    {
        let labels: Vec<_> = row.split(',').map(String::from).collect();
        return (labels.len() == width).then_some((width, labels));
    }
    let rows: Vec<Vec<_>> =
        text.split('/').map(|row| row.split_whitespace().map(String::from).collect()).collect();
    let width = rows[0].len();
    (width > 0 && rows.iter().all(|row| row.len() == width)).then(|| (width, rows.concat()))
}

/// For each cell, its place on a clockwise spiral from the top left.
fn spiral(width: usize, height: usize) -> Vec<usize> {
    if width == 0 || height == 0 {
        return Vec::new();
    }
    // Below the first row is a spiral that has been turned clockwise by a quarter.
    let rest = spiral(height - 1, width);
    let place = |cell: usize| match (cell / width, cell % width) {
        (0, column) => column,
        (row, column) => width + rest[(width - 1 - column) * (height - 1) + row - 1],
    };
    (0..width * height).map(place).collect()
}

/// The number of moves, if they are legal and end at the goal. `labels` are those of the goal.
fn replay(
    mut puzzle: Puzzle,
    labels: &[String],
    moves: &str,
    notation: &str,
) -> Result<usize, Ruling> {
    // The name of each of `MOVES`, unless a move is named by the tile that it slides.
    let letters = match notation {
        "tile" => Some(["U", "D", "L", "R"]),
        "blank" => Some(["D", "U", "R", "L"]),
        "number" => None,
        _ => return Err(not_checked("the notation is unknown")),
    };
    let names: Vec<&str> = match letters {
        Some(_) => moves.matches(|letter: char| !letter.is_whitespace()).collect(),
        None => moves.split_whitespace().collect(),
    };
    for (number, &name) in (1..).zip(&names) {
        let source = MOVES.iter().enumerate().find_map(|(index, &letter)| {
            let source = puzzle.geometry.source(puzzle.blank, letter)?;
            let own = letters.map_or(&labels[puzzle.homes[source]][..], |letters| letters[index]);
            (own == name).then_some(source)
        });
        puzzle.slide(source.ok_or_else(|| Ruling::Refuted(format!("move {number} is illegal")))?);
    }
    match puzzle.is_solved() {
        true => Ok(names.len()),
        false => Err(Ruling::Refuted("the moves do not end at the goal".into())),
    }
}
