//! A question's keys, checked against its `ask`, and their values as the libraries' types.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde_json::{Map, Value};

use crate::failure::Failure;

/// What a question asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ask {
    Link,
    Read,
    Check,
    Apply,
    Replay,
    Distance,
    Solve,
    Hint,
    Verify,
    Grade,
    Teach,
    Scramble,
    Render,
}

/// The keys that every question may have, so that a caller can keep one set of them.
const COMMON_KEYS: &str = "ask board goal puzzle size blank format columns goal_column pairs metric \
    notation labelled_moves optimal time_limit_ms threads memory cache";

/// The name of each `ask`, and its further keys.
const ASKS: [(&str, Ask, &str); 13] = [
    ("link", Ask::Link, ""),
    ("read", Ask::Read, ""),
    ("check", Ask::Check, ""),
    ("apply", Ask::Apply, "moves invert"),
    ("replay", Ask::Replay, "moves write labels stages"),
    ("distance", Ask::Distance, ""),
    ("solve", Ask::Solve, "stages"),
    ("hint", Ask::Hint, ""),
    ("verify", Ask::Verify, "moves stages steps"),
    ("grade", Ask::Grade, "answer"),
    ("teach", Ask::Teach, "next labels"),
    ("scramble", Ask::Scramble, "seed count distinct distance blank_at unsolvable drill"),
    ("render", Ask::Render, "moves solve"),
];

/// A board or a goal as the question gives it.
pub enum Grid {
    /// Text in any form.
    Text(String),
    /// The cells of a list, and the width if it is a list of rows.
    Cells(Vec<String>, Option<usize>),
}

impl Grid {
    /// The text that an error's line refers to. A list has none.
    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }
}

/// A JSON object with known keys. A null value is the same as none.
pub struct Question {
    pub ask: Ask,
    fields: Map<String, Value>,
}

impl Question {
    pub fn parse(text: &str) -> Result<Self, Failure> {
        let mut fields = match serde_json::from_str(text) {
            Ok(Value::Object(fields)) => fields,
            Ok(_) => return Err(Failure::invalid("the question must be a JSON object")),
            Err(error) => {
                return Err(Failure::invalid(format!("the question is no JSON: {error}")));
            }
        };
        let name = fields.get("ask").and_then(Value::as_str);
        let Some(&(name, ask, own_keys)) = ASKS.iter().find(|(known, ..)| Some(*known) == name)
        else {
            let names = ASKS.map(|(name, ..)| name).join(", ");
            return Err(Failure::invalid(format!("\"ask\" must be one of {names}")).at("ask"));
        };
        let known: Vec<_> = own_keys.split_terminator(' ').chain(COMMON_KEYS.split(' ')).collect();
        if let Some(key) = fields.keys().find(|key| !known.contains(&key.as_str())) {
            let (key, known) = (Value::from(key.as_str()), known.join(", "));
            return Err(Failure::invalid(format!("{name} has no key {key}; its keys are {known}")));
        }
        fields.remove("ask");
        Ok(Self { ask, fields })
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.fields.get(key).filter(|value| !value.is_null())
    }

    /// The value of `key`, which is what `expected` says if `convert` takes it.
    pub fn value<T>(
        &self,
        key: &'static str,
        expected: &str,
        convert: fn(&Value) -> Option<T>,
    ) -> Result<Option<T>, Failure> {
        self.get(key).map(|value| convert(value).ok_or_else(|| wrong(key, expected))).transpose()
    }

    pub fn flag(&self, key: &'static str) -> Result<bool, Failure> {
        Ok(self.value(key, "true or false", Value::as_bool)?.unwrap_or(false))
    }

    /// Text, or a number as text.
    pub fn text(&self, key: &'static str) -> Result<Option<String>, Failure> {
        self.value(key, "text or a number", word)
    }

    /// A value in the form that the command's option has.
    pub fn parsed<T: FromStr<Err: Display>>(
        &self,
        key: &'static str,
    ) -> Result<Option<T>, Failure> {
        let parse = |text: String| text.parse().map_err(|error| Failure::invalid(error).at(key));
        self.text(key)?.map(parse).transpose()
    }

    /// Text is taken too, since JavaScript's numbers end at 2^53.
    pub fn number(&self, key: &'static str) -> Result<Option<u64>, Failure> {
        self.value(key, "a whole number from 0 to 2^64 - 1", |value| word(value)?.parse().ok())
    }

    /// `8`, `[8, 12]` or `"8-12"`.
    pub fn range(&self, key: &'static str) -> Result<Option<RangeInclusive<usize>>, Failure> {
        self.value(key, "a whole number of moves, or two with the lower one first", |value| {
            match numbers(value, '-')?[..] {
                [only] => Some(only..=only),
                [first, last] if first <= last => Some(first..=last),
                _ => None,
            }
        })
    }

    /// `[2, 3]` or `"2,3"`, as a row and a column from 0.
    pub fn place(&self, key: &'static str) -> Result<Option<(usize, usize)>, Failure> {
        self.value(key, "a row and a column, counted from 1", |value| {
            match numbers(value, ',')?[..] {
                [row, column] => row.checked_sub(1).zip(column.checked_sub(1)),
                _ => None,
            }
        })
    }

    /// A list of texts or numbers.
    pub fn list(&self, key: &'static str) -> Result<Option<Vec<String>>, Failure> {
        self.value(key, "a list of texts or numbers", |value| words(value, word))
    }

    /// The moves as one text.
    pub fn moves(&self) -> Result<String, Failure> {
        let text = |value: &Value| word(value).or_else(|| Some(words(value, word)?.join(" ")));
        self.get("moves").and_then(text).ok_or_else(|| wrong("moves", "text or a list"))
    }

    /// Whether a picture is to show a solution, which rules out given moves.
    pub fn wants_solution(&self) -> Result<bool, Failure> {
        match (self.flag("solve")?, self.get("moves")) {
            (true, Some(_)) => Err(wrong("moves", "left out with solve")),
            (solve, _) => Ok(solve),
        }
    }

    /// A board or a goal as text or as a list.
    pub fn grid(&self, key: &'static str) -> Result<Option<Grid>, Failure> {
        if let Some(rows) = self.get(key).and_then(Value::as_array) {
            let width = |row: &Value| row.as_array().map(Vec::len);
            let (first, widths) = (rows.first().and_then(width), rows.iter().map(width));
            if let Some((Some(found), row)) = widths.zip(1..).find(|&(found, _)| found != first) {
                let reason = format!("row {row} has the length {found}, which row 1 has not");
                return Err(Failure::invalid(reason).at(key));
            }
        }
        self.value(key, "text, a list of tiles or a list of rows", |value| {
            match (value, &value[0]) {
                (Value::String(text), _) => Some(Grid::Text(text.clone())),
                (Value::Array(rows), Value::Array(first)) => {
                    let rows: Option<Vec<_>> = rows.iter().map(|row| words(row, cell)).collect();
                    Some(Grid::Cells(rows?.concat(), Some(first.len())))
                }
                _ => Some(Grid::Cells(words(value, cell)?, None)),
            }
        })
    }
}

pub fn wrong(key: &'static str, expected: &str) -> Failure {
    Failure::invalid(format!("{key} must be {expected}")).at(key)
}

fn word(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// One cell of a list. Null and the empty text are the blank. Text that would be several is refused.
fn cell(value: &Value) -> Option<String> {
    let text = if value.is_null() { String::new() } else { word(value)? };
    match text.trim() {
        "" => Some("_".into()),
        label if label.contains(|c: char| c.is_whitespace() || c == '/' || c == ',') => None,
        label => Some(label.into()),
    }
}

fn words(list: &Value, convert: fn(&Value) -> Option<String>) -> Option<Vec<String>> {
    list.as_array()?.iter().map(convert).collect()
}

/// The numbers of a list, or those in text with `separator` between them.
fn numbers(value: &Value, separator: char) -> Option<Vec<usize>> {
    let split = || Some(word(value)?.split(separator).map(str::to_owned).collect());
    let parse = |text: &String| text.trim().parse::<u32>().ok().map(|number| number as usize);
    words(value, word).or_else(split)?.iter().map(parse).collect()
}
