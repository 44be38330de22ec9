//! JSON as a stream of records: values one after the other, or the items of a list of any length.
//! A record is an object, of which only the top-level keys count, or a board by itself.

mod scan;
mod strict;

use std::borrow::Cow;
use std::collections::VecDeque;
use std::fmt;

use scan::{Scan, skip_gap};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::fields::{Field, Fields, board_in};
use crate::options::Hints;
use crate::records::Step;
use crate::source::Window;
use crate::{Error, Puzzle, Record, Remedy, quoted, text};

#[derive(Default)]
pub(crate) struct Json {
    scan: Scan,
    /// The line on which the list that is being read was opened.
    list_line: Option<usize>,
    /// Whether the first object was a line by itself, so that no broken one can swallow the next.
    is_lines: Option<bool>,
    /// The key under which the first board was found.
    board_key: Option<String>,
}

/// Whether `text` starts with an object or with a list of records. `None` if it is too short to tell.
pub(crate) fn starts(text: &[u8], hints: Hints<'_>) -> Option<bool> {
    match text.first()? {
        b'{' => is_object(text),
        b'[' => is_list_of_records(text, hints),
        _ => Some(false),
    }
}

pub(crate) fn is_object(text: &[u8]) -> Option<bool> {
    match text.strip_prefix(b"{") {
        Some(inner) => Some(b"\"'".contains(inner.trim_ascii_start().first()?)),
        None => Some(false),
    }
}

/// Whether the items of the list that `text` starts with are records, and not rows or cells.
fn is_list_of_records(text: &[u8], hints: Hints<'_>) -> Option<bool> {
    let first = &text[1..][skip_gap(&text[1..])..];
    if is_object(first)? {
        return Some(true);
    }
    let board = |text: &[u8]| {
        let length = Scan::default().length(text, false)?;
        Some((board_in(&String::from_utf8_lossy(&text[..length]), hints).is_some(), length))
    };
    match first.first()? {
        b'[' if *first[1..].trim_ascii_start().first()? == b'[' => Some(true),
        b'"' | b'\'' => Some(board(first)?.0),
        // The first row of a wide board may be a small board by itself, but the second is not.
        b'[' => match board(first)? {
            (true, length) => {
                let second = &first[length..][skip_gap(&first[length..])..];
                Some(*second.first()? == b'[' && board(second)?.0)
            }
            _ => Some(false),
        },
        _ => Some(false),
    }
}

impl Json {
    pub fn step(
        &mut self,
        window: &mut Window,
        hints: Hints<'_>,
        out: &mut VecDeque<Record>,
    ) -> Step {
        window.consume(skip_gap(window.rest()));
        let (rest, line) = (window.rest(), window.line);
        match (rest.first(), self.list_line) {
            (None, Some(line)) if window.is_last => {
                return Step::Failed(Error::at(line, "this list is never closed"));
            }
            (None | Some(b'#' | b'`'), _) => return Step::Starved,
            (Some(b']'), Some(_)) => self.list_line = None,
            (Some(b'['), None) => match is_list_of_records(rest, hints) {
                None if !window.is_last => return Step::Starved,
                Some(true) => self.list_line = Some(line),
                _ => return self.record(window, hints, out),
            },
            _ => return self.record(window, hints, out),
        }
        window.consume(1);
        Step::Advanced
    }

    /// Forgets how far the record at hand has been scanned, since its text has changed.
    pub fn rescan(&mut self) {
        self.scan = Scan::default();
    }

    fn record(
        &mut self,
        window: &mut Window,
        hints: Hints<'_>,
        out: &mut VecDeque<Record>,
    ) -> Step {
        let (rest, line) = (window.rest(), window.line);
        let ends_with_line = self.list_line.is_none() && self.is_lines == Some(true);
        let Some(length) =
            self.scan.length(rest, ends_with_line).or(window.is_last.then_some(rest.len()))
        else {
            return Step::Starved;
        };
        let text = String::from_utf8_lossy(&rest[..length]);
        let record = match rest[0] {
            b'{' => self.object(line, &text, hints),
            b'"' => text::read_field(line, &string(&text), hints).into(),
            _ => text::read_field(line, &text, hints).into(),
        };
        if record.puzzle.is_ok() && !rest[..length].contains(&b'\n') && length > 0 {
            self.is_lines.get_or_insert(true);
        } else if record.puzzle.is_ok() {
            self.is_lines = Some(false);
        }
        out.push_back(record);
        self.rescan();
        window.consume(length);
        Step::Advanced
    }

    fn object(&mut self, line: usize, text: &str, hints: Hints<'_>) -> Record {
        let python;
        let (text, members) = match serde_json::from_str::<Members<'_>>(text) {
            Ok(members) => (text, members),
            Err(_) => {
                python = strict::from_python(text);
                match serde_json::from_str(&python) {
                    Ok(members) => (python.as_str(), members),
                    Err(error) => return Err(bad_json(line, &error)).into(),
                }
            }
        };
        let fields: Vec<_> = members
            .0
            .iter()
            .map(|(name, value)| Field {
                name,
                text: as_text(value),
                is_number: value.get().starts_with(|c: char| c.is_ascii_digit()),
            })
            .collect();
        let puzzle = self.puzzle(line, &fields, hints);
        Record { puzzle, json: hints.options.keep_json.then(|| text.into()) }
    }

    fn puzzle(
        &mut self,
        line: usize,
        all: &[Field<'_>],
        hints: Hints<'_>,
    ) -> Result<Puzzle, Error> {
        let fields = Fields::new(line, all, hints);
        let no_key = |key| Error::at(line, format!("this JSON has no {}", quoted(key)));
        let is_twice = |field: &&Field<'_>| {
            ["board", "goal"].contains(&field.name)
                && all.iter().any(|other| other.name == field.name && other.text != field.text)
        };
        if let Some(field) = all.iter().find(is_twice) {
            return Err(Error::at(line, format!("this JSON has {} twice", quoted(field.name))));
        }
        let known = self.board_key.as_ref().and_then(|key| fields.position(key));
        let (index, note) = match (&hints.options.columns, fields.position("board").or(known)) {
            (Some(columns), _) => {
                (fields.position(&columns.name).ok_or_else(|| no_key(&columns.name))?, None)
            }
            (None, Some(index)) => (index, None),
            (None, None) if fields.position("error").is_some() => {
                return Err(Error::at(
                    line,
                    "this object stands for a board that could not be read",
                ));
            }
            (None, None) => fields
                .find_board()?
                .ok_or_else(|| no_key("board").mended_by(Remedy::Columns(None)))?,
        };
        self.board_key.get_or_insert_with(|| all[index].name.into());
        fields.puzzle(index, note)
    }
}

fn bad_json(line: usize, error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let reason = message.split(" at line ").next().unwrap_or_default();
    Error::at(line + error.line().saturating_sub(1), format!("bad JSON: {reason}"))
}

fn as_text(value: &RawValue) -> Cow<'_, str> {
    match value.get() {
        text if text.starts_with('"') => string(text),
        text if text == "null" || text.contains('{') => "".into(),
        text => text.into(),
    }
}

/// The text of a string. One that is not Unicode stays as it was written, and holds no board.
fn string(written: &str) -> Cow<'_, str> {
    match written.contains('\\') {
        true => serde_json::from_str::<String>(written).map_or(written.into(), Cow::Owned),
        false => written.trim_matches('"').into(),
    }
}

/// The members of an object in their order, with their values as they were written.
struct Members<'a>(Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((name, value)) = map.next_entry::<&RawValue, _>()? {
            self.0.push((string(name.get()), value));
        }
        Ok(self)
    }
}
