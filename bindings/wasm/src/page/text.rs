//! Reading puzzles, and writing moves.

use slidewise::{Goal, Notation, ReadError, ReadOptions, Reader, Remedy};
use wasm_bindgen::prelude::*;

use super::{board_of, moves_of, numbers_of};
use crate::Thrown;

/// The first puzzle in a text.
#[wasm_bindgen(getter_with_clone)]
pub struct FoundPuzzle {
    #[wasm_bindgen(readonly)]
    pub width: usize,
    #[wasm_bindgen(readonly)]
    pub tiles: Vec<u16>,
    /// What the text calls each tile, by its number; or nothing, if it uses those numbers.
    #[wasm_bindgen(readonly)]
    pub labels: Vec<String>,
    /// The name of its goal, if that is a standard one.
    #[wasm_bindgen(readonly)]
    pub goal_name: Option<String>,
    /// A solved board, if it has a goal.
    #[wasm_bindgen(readonly)]
    pub goal: Option<Vec<u16>>,
    /// The tiles of that board whose cells do not matter.
    #[wasm_bindgen(readonly)]
    pub ignored: Vec<u16>,
    /// How many boards the text holds.
    #[wasm_bindgen(readonly)]
    pub count: usize,
    /// What the user should know of how it was read.
    #[wasm_bindgen(readonly)]
    pub note: Option<String>,
}

/// Reads a text in which every board must be sound. The other strings may be empty.
#[wasm_bindgen]
pub fn read_puzzle(
    text: &str,
    goal: &str,
    size: &str,
    blank: &str,
    columns: &str,
    pairs: bool,
) -> Thrown<FoundPuzzle> {
    let mut options = ReadOptions::new().pairs(pairs);
    options.columns = (!columns.is_empty()).then(|| columns.parse()).transpose()?;
    options.size = (!size.is_empty()).then(|| size.parse()).transpose()?;
    options.blank = (!blank.is_empty()).then(|| blank.to_owned());
    options.goal = (!goal.is_empty()).then(|| options.read_goal(goal)).transpose()?;
    let mut reader = Reader::with(text.as_bytes(), options);
    let explain = |error: ReadError| {
        // A link has no lines to count.
        let has_lines = text.trim().contains(['\n', '\r']);
        let reason = if has_lines { error.to_string() } else { error.reason().into() };
        JsError::new(&(reason + &advice(error.remedy())))
    };
    let first =
        reader.next().expect("a text without a board reads as an error").map_err(explain)?;
    let (size, goal) = (first.board.size(), first.goal.as_ref());
    Ok(FoundPuzzle {
        width: size.width(),
        tiles: numbers_of(&first.board),
        labels: first.board.labels().unwrap_or_default().to_vec(),
        goal_name: goal.filter(|goal| Goal::STANDARD.contains(goal)).map(Goal::to_string),
        goal: goal.map(|goal| goal.board(size)).transpose()?.as_ref().map(numbers_of),
        ignored: goal.map(ignored_tiles).unwrap_or_default(),
        note: first.note.map(|note| note.to_string()),
        count: reader.try_fold(1, |count, entry| entry.map(|_| count + 1)).map_err(explain)?,
    })
}

fn ignored_tiles(goal: &Goal) -> Vec<u16> {
    let Goal::Target(target) = goal else { return Vec::new() };
    let (size, tiles) = (target.size(), numbers_of(target.example()));
    let is_ignored = |&index: &usize| {
        let cell = size.cell(index / size.width(), index % size.width());
        cell.and_then(|cell| target.wanted(cell)).is_none()
    };
    (0..tiles.len()).filter(is_ignored).map(|index| tiles[index]).collect()
}

/// The end of a message: the field of the paste dialog that may mend the error, if it has one.
fn advice(remedy: Option<&Remedy>) -> String {
    match remedy {
        Some(Remedy::Size(Some(size))) => format!("; give the size, such as {size} (width first)"),
        Some(remedy @ (Remedy::Size(_) | Remedy::Blank(_) | Remedy::Columns(_))) => {
            format!("; give the {}", remedy.setting())
        }
        Some(Remedy::Pairs) => "; if so, tick \"Start, then goal\"".into(),
        _ => String::new(),
    }
}

/// Moves from a board, as people write them. There is a label for each tile, or there are none.
#[wasm_bindgen]
pub fn write_moves(
    width: usize,
    tiles: &[u16],
    labels: Vec<String>,
    moves: &str,
    notation: &str,
    metric: &str,
) -> Thrown<String> {
    let (board, moves) = (board_of(width, tiles)?.with_labels(labels), moves_of(moves)?);
    Ok(notation.parse::<Notation>()?.write(&board, &moves, metric.parse()?)?)
}
