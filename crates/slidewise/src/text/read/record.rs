//! Boards under the keys of JSON objects.

use serde_json::{Map, Value};

use super::error::{Note, ReadError};
use super::matching;
use super::title::{self, Role};
use crate::text::names::quoted;
use crate::{Remedy, Size};

/// A board and its goal, still as text.
#[derive(Default)]
pub(super) struct JsonRecord {
    pub board: String,
    pub goal: Option<String>,
    pub size: Option<Size>,
    pub note: Option<Note>,
}

/// The objects in JSON, or in a dictionary as Python prints it.
pub(super) fn objects(line: usize, text: &str) -> Result<Vec<Value>, ReadError> {
    let text = text.trim_end().trim_end_matches([',', ';']);
    let from_python = || {
        let text = text.replace('\'', "\"").replace('(', "[").replace(')', "]");
        text.replace("None", "null").replace("True", "true").replace("False", "false")
    };
    let value = serde_json::from_str(text)
        .or_else(|error| serde_json::from_str(&from_python()).or(Err(error)));
    match value {
        Ok(Value::Array(objects)) => Ok(objects),
        Ok(object) => Ok(vec![object]),
        Err(error) => {
            let message = error.to_string();
            let reason = message.split(" at line ").next().unwrap_or_default();
            Err(ReadError::at(line + error.line().saturating_sub(1), format!("bad JSON: {reason}")))
        }
    }
}

/// The record in an object. Its board is under `key` if the caller names one, or under `board`, or
/// else under the one key whose text `is_board`.
pub(super) fn of_object(
    line: usize,
    object: &Value,
    key: Option<&str>,
    is_board: impl Fn(&str, Option<Size>) -> bool,
) -> Result<JsonRecord, ReadError> {
    let no_key = |key| ReadError::at(line, format!("this JSON has no {}", quoted(key)));
    let fields = object.as_object().ok_or_else(|| no_key("board"))?;
    let size = size(fields);
    let (key, note) = match key {
        Some(key) => (key, None),
        None if fields.contains_key("board") => ("board", None),
        None if fields.contains_key("error") => {
            return Err(ReadError::at(
                line,
                "this object stands for a board that could not be read",
            ));
        }
        None => other_key(line, fields, |text| is_board(text, size))?
            .ok_or_else(|| no_key("board").mended_by(Remedy::Columns(None)))?,
    };
    let board = fields.get(key).and_then(text).ok_or_else(|| no_key(key))?;
    let goal = match fields.get("goal").filter(|_| key != "goal") {
        Some(goal) => (!goal.is_null()).then(|| text(goal).unwrap_or_else(|| goal.to_string())),
        None => other_goal(line, fields, key, &board)?,
    };
    Ok(JsonRecord { board, goal, size, note })
}

/// The text of a value that may be a board.
fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Array(_) | Value::Number(_) => Some(value.to_string()),
        _ => None,
    }
}

/// The size that an object states, lest a flat rectangle be read as a square.
fn size(fields: &Map<String, Value>) -> Option<Size> {
    let side = |keys: &[&str]| {
        keys.iter().find_map(|&key| usize::try_from(fields.get(key)?.as_u64()?).ok())
    };
    Size::new(side(&["width", "cols", "columns"])?, side(&["height", "rows"])?).ok()
}

/// The key of the board: the one that says start, or the only one that holds a board.
fn other_key<'a>(
    line: usize,
    fields: &'a Map<String, Value>,
    is_board: impl Fn(&str) -> bool,
) -> Result<Option<(&'a str, Option<Note>)>, ReadError> {
    let keys = |wanted: fn(Option<Role>) -> bool, is_fit: &dyn Fn(&str) -> bool| -> Vec<&'a str> {
        let is_wanted = |(key, value): &(&String, &Value)| {
            wanted(title::role(key)) && text(value).is_some_and(|text| is_fit(&text))
        };
        fields.iter().filter(is_wanted).map(|(key, _)| key.as_str()).collect()
    };
    // A damaged start must not give way to another key's board.
    let starts = keys(|role| role == Some(Role::Start), &|text| title::cell_count(text) >= 4);
    if let [key] = starts[..] {
        return Ok(Some((key, None)));
    }
    let boards = keys(|role| matches!(role, None | Some(Role::Start)), &is_board);
    let Some(&first) = boards.first() else { return Ok(None) };
    let count = fields.get(first).and_then(text).map_or(0, |board| title::cell_count(&board));
    let is_rival = |text: &str| {
        is_board(text) || (text.starts_with('[') && title::cell_count(text).abs_diff(count) <= 1)
    };
    match keys(|role| role.is_none(), &is_rival).into_iter().chain(boards).find(|key| *key != first)
    {
        Some(other) => {
            let reason = format!("both {} and {} may be the board", quoted(first), quoted(other));
            Err(ReadError::ambiguous(line, reason).mended_by(Remedy::Columns(None)))
        }
        None => Ok(Some((first, Some(Note::OnlyKey)))),
    }
}

/// The value of the key that says goal, here or in an inner object, and holds a goal's name or about as many cells as `board`.
fn other_goal(
    line: usize,
    fields: &Map<String, Value>,
    board_key: &str,
    board: &str,
) -> Result<Option<String>, ReadError> {
    let goal = |(key, value): (&String, &Value)| {
        let role = (key != board_key && !value.is_number()).then(|| title::role(key))??;
        let is_named = role != Role::Start;
        let is_goal = |text: &String| {
            title::cell_count(text) * 2 > title::cell_count(board)
                || matching::named_goal(text).is_some()
        };
        text(value).filter(|text| is_named && is_goal(text))
    };
    let inner = fields.values().filter_map(Value::as_object).flatten();
    let mut goals = fields.iter().chain(inner).filter_map(goal);
    match (goals.next(), goals.next()) {
        (Some(first), Some(second)) if first != second => {
            Err(ReadError::ambiguous(line, "this JSON has two goals").mended_by(Remedy::Goal))
        }
        (goal, _) => Ok(goal),
    }
}
