//! JSON as a stream of records: values one after the other, or the items of a list of any length.
//! A record is an object, of which only the top-level keys count, or a board by itself.

mod scan;
mod strict;

use std::borrow::Cow;
use std::fmt;

use scan::{Scan, skip_gap};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::fields::{Field, Fields, NESTED, board_in, names_board};
use crate::records::Next;
use crate::{Error, Hints, Note, Puzzle, Record, Window, quoted, text};

#[derive(Default)]
pub(crate) struct Json {
    scan: Scan,
    /// The line on which the list that is being read was opened.
    list_line: Option<usize>,
    /// Whether the first object was a line by itself, so that no broken one can swallow the next.
    is_lines: Option<bool>,
    /// The key under which the first board was found.
    board_key: Option<String>,
    /// The key that has held a goal, and so holds one wherever it recurs.
    goal_key: Option<String>,
}

/// Whether `text` starts with an object or with a list of records. `None` if it is too short to tell.
pub(crate) fn starts(text: &[u8], hints: Hints<'_>) -> Option<bool> {
    match text.split_first()? {
        (b'{', inner) => Some(b"\"'".contains(inner.trim_ascii_start().first()?)),
        (b'[', items) => are_records(&items[skip_gap(items)..], hints),
        _ => Some(false),
    }
}

pub(crate) fn is_object(line: &str) -> bool {
    line.trim().strip_prefix('{').is_some_and(|inner| inner.trim().starts_with(['"', '\'']))
}

/// Whether the items of a list are records, and not rows or cells.
fn are_records(first: &[u8], hints: Hints<'_>) -> Option<bool> {
    let board = |text: &[u8]| {
        let length = Scan::default().length(text, false)?;
        Some((board_in(&String::from_utf8_lossy(&text[..length]), hints).is_some(), length))
    };
    match first.first()? {
        b'{' => starts(first, hints),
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
    pub fn next(&mut self, window: &mut Window, hints: Hints<'_>) -> Next {
        loop {
            window.consume(skip_gap(window.rest()));
            let (rest, is_last) = (window.rest(), window.is_last);
            match (rest.first(), self.list_line) {
                (None, Some(at)) if is_last => {
                    return Err(Error::at(at, "this list is never closed"));
                }
                (None | Some(b'#' | b'`'), _) => return Ok(None),
                (Some(b']'), Some(_)) => self.list_line = None,
                (Some(b'['), None) => match starts(rest, hints) {
                    None if !is_last => return Ok(None),
                    Some(true) => self.list_line = Some(window.line),
                    _ => break,
                },
                _ => break,
            }
            window.consume(1);
        }
        let (rest, is_line) =
            (window.rest(), self.list_line.is_none() && self.is_lines == Some(true));
        let length = self.scan.length(rest, is_line).or(window.is_last.then_some(rest.len()));
        let Some(length) = length else { return Ok(None) };
        let record = self.record(window.line, &String::from_utf8_lossy(&rest[..length]), hints);
        window.consume(length);
        Ok(Some(record))
    }

    /// Makes room in the window, and forgets how far the record at hand has been scanned.
    pub fn drop_moves(&mut self, window: &mut Window) {
        window.drop_moves();
        self.scan = Scan::default();
    }

    fn record(&mut self, line: usize, text: &str, hints: Hints<'_>) -> Record {
        let mut object = |text: &str| self.object(line, text, hints);
        let record = match text.chars().next() {
            Some('{') => object(text).or_else(|_| object(&strict::from_python(text))),
            _ => Ok(text::read_field(line, &as_text(text), hints).into()),
        };
        let record = record.unwrap_or_else(|error| {
            let message = format!("bad JSON: {error}");
            let reason = message.split(" at line ").next().unwrap_or_default();
            Err(Error::at(line + error.line().saturating_sub(1), reason)).into()
        });
        if record.puzzle.is_ok() {
            self.is_lines = Some(self.is_lines != Some(false) && !text.contains('\n'));
        }
        self.scan = Scan::default();
        record
    }

    fn object(&mut self, line: usize, text: &str, hints: Hints<'_>) -> serde_json::Result<Record> {
        let Members(members) = serde_json::from_str(text)?;
        let fields =
            members.iter().map(|(name, it)| Field::new(name, as_text(it), !it.starts_with('"')));
        let puzzle = self.puzzle(line, &fields.collect::<Vec<_>>(), hints);
        Ok(Record { puzzle, json: hints.options.keep_json.then(|| text.into()) })
    }

    fn puzzle(
        &mut self,
        line: usize,
        all: &[Field<'_>],
        hints: Hints<'_>,
    ) -> Result<Puzzle, Error> {
        let fields = Fields::new(line, all, hints);
        let is_twice = |name: &&str| all.iter().filter(|field| field.name == *name).count() > 1;
        if let Some(name) = ["board", "goal"].into_iter().find(is_twice) {
            return Err(Error::at(line, format!("this JSON has {} twice", quoted(name))));
        } else if let Some(index) = self.board_key.as_ref().and_then(|key| fields.position(key)) {
            return fields.puzzle(index, &mut self.goal_key, None);
        } else if fields.position("error").is_some() && fields.position("board").is_none() {
            return Err(Error::at(line, "this object stands for a board that could not be read"));
        }
        let index = fields.find_board(|at| board_in(&all[at].text, fields.hints).is_some())?;
        let is_said = names_board(all[index].name) || hints.options.columns.is_some();
        self.board_key.get_or_insert_with(|| all[index].name.into());
        fields.puzzle(index, &mut self.goal_key, (!is_said).then_some(Note::OnlyKey))
    }
}

/// The text of a value. A string that is not Unicode stays as it was written, and holds no board.
fn as_text(value: &str) -> Cow<'_, str> {
    match value.starts_with('"') {
        true if value.contains('\\') => {
            serde_json::from_str(value).map_or(value.into(), Cow::Owned)
        }
        true => value.trim_matches('"').into(),
        false if value == "null" => "".into(),
        false if value.contains('{') => NESTED.into(),
        false => value.into(),
    }
}

/// The members of an object in their order, with their values as they were written.
struct Members<'a>(Vec<(Cow<'a, str>, &'a str)>);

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
        while let Some((name, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            self.0.push((as_text(name.get()), value.get()));
        }
        Ok(self)
    }
}
