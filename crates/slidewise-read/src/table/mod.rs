//! Rows of fields, of which the same ones hold the board in every row. The first rows fix those
//! columns, so a slip cannot shift a board to others.

mod spans;
mod split;
mod survey;

use std::borrow::Cow;
use std::collections::VecDeque;

use spans::Span;
use split::{Splitter, columns};
pub(crate) use survey::{Survey, survey};

use crate::fields::{Field, Fields, cell_count, names_board, names_goal};
use crate::options::Hints;
use crate::records::Step;
use crate::source::Window;
use crate::token::is_quantity;
use crate::{Columns, Error, ErrorKind, Note, Puzzle, Record, quoted, text};

pub(crate) struct Table {
    splitter: Splitter,
    /// The length of the titles and the header, until they have been consumed.
    skipped: usize,
    /// The number of fields in the first row.
    width: usize,
    /// The spans that hold boards, from left to right. Each counts as one column.
    spans: Vec<Span>,
    /// The name of each column. Without a header, it is the number of its first field.
    names: Vec<String>,
    /// The header as it was written.
    header: Option<Vec<String>>,
    /// The column of the board, unless there are several that could be it.
    board: Option<usize>,
    /// How many numbers follow a board that has a field for each tile, if the first rows agree.
    numbers_after: Option<usize>,
    /// Why the columns could not be fixed.
    doubt: Option<Error>,
}

impl Table {
    fn new(delimiter: u8, width: usize, spans: Vec<Span>) -> Self {
        let mut table = Self {
            splitter: Splitter::new(delimiter),
            skipped: 0,
            width,
            board: (spans.len() == 1).then_some(spans[0].start),
            spans,
            names: Vec::new(),
            header: None,
            numbers_after: None,
            doubt: None,
        };
        table.names = table.columns(width).map(|span| (span.start + 1).to_string()).collect();
        table
    }

    fn set_header(&mut self, header: Vec<String>, hints: Hints<'_>) {
        let names: Vec<_> = match header.len() == self.width {
            true => self.columns(self.width).map(|span| header[span.start].clone()).collect(),
            false => header.clone(),
        };
        let named = names.iter().position(|name| name.eq_ignore_ascii_case("board"));
        let is_start = |&(column, ref span): &(usize, Span)| {
            self.spans.contains(span)
                && names.get(column).is_some_and(|name| !names_goal(name, hints))
        };
        let starts: Vec<_> =
            self.columns(self.width).enumerate().filter(is_start).map(|it| it.0).collect();
        let said = starts.iter().copied().find(|&column| names_board(&names[column]));
        if hints.options.columns.is_none() {
            // A column `board` that is damaged in the first row must not give way to another.
            let is_damaged_start =
                starts.is_empty().then(|| names.iter().position(|it| names_board(it))).flatten();
            self.board = said.or((starts.len() == 1).then(|| starts[0])).or(is_damaged_start);
            self.board = named.filter(|_| header.len() == self.width).or(self.board);
        }
        (self.names, self.header) = (names, Some(header));
    }

    /// Whether it has a header that no title is like. Any title is a row of words between spaces.
    pub fn has_delimited_header(&self) -> bool {
        self.has_header() && self.splitter.delimiter != b' '
    }

    fn has_header(&self) -> bool {
        self.header.is_some()
    }

    /// The fields of each column, in a row of so many fields.
    fn columns(&self, fields: usize) -> impl Iterator<Item = Span> {
        let column = move |start: usize| {
            let span = self.spans.iter().find(|span| span.start == start);
            (start < fields).then(|| start..span.map_or(start + 1, |span| span.end.min(fields)))
        };
        std::iter::successors(column(0), move |span| column(span.end))
    }

    pub fn step(
        &mut self,
        window: &mut Window,
        hints: Hints<'_>,
        out: &mut VecDeque<Record>,
    ) -> Step {
        window.consume(std::mem::take(&mut self.skipped));
        let Some((fields, length)) = self.splitter.row(window.rest()) else {
            return match window.is_last && !window.rest().is_empty() {
                true => Step::Failed(Error::at(window.line, "a quote in this row is never closed")),
                false => Step::Starved,
            };
        };
        if !self.is_aside(&fields) {
            out.push_back(self.record(window.line, &fields, hints));
        }
        window.consume(length);
        Step::Advanced
    }

    /// Whether a row is padding, a comment, the header again, or a closing row of totals.
    fn is_aside(&self, fields: &[String]) -> bool {
        let first = fields.iter().find(|field| !field.is_empty()).map_or("", String::as_str);
        let lacks_board =
            || fields.get(self.spans[0].clone()).is_none_or(|it| cell_count(&it.join(" ")) < 4);
        let is_comment = first.starts_with('#')
            && (fields.len() < self.spans[0].end || first == "#" || first.starts_with("# "));
        let is_total = || {
            ["total", "totals", "sum", "mean", "average"]
                .contains(&first.trim_end_matches(':').to_ascii_lowercase().as_str())
        };
        is_padding(fields)
            || (is_comment
                && (self.splitter.delimiter == b' ' || fields.len() != self.width || lacks_board()))
            || self.header.as_deref() == Some(fields)
            || (lacks_board() && (is_total() || text::is_closing(first)))
    }

    fn record(&self, line: usize, row: &[String], hints: Hints<'_>) -> Record {
        let name = |column: usize| self.names.get(column).map_or("", String::as_str);
        let field = |(column, span): (usize, Span)| Field {
            name: name(column),
            is_number: span.len() == 1 && is_quantity(&row[span.start]),
            text: match &row[span] {
                [field] => Cow::Borrowed(field.as_str()),
                fields => Cow::Owned(spans::text(fields, self.splitter.delimiter)),
            },
        };
        let mut fields: Vec<_> = self.columns(row.len()).enumerate().map(field).collect();
        let json = (hints.options.keep_json && self.has_header()).then(|| as_json(&fields));
        Record { puzzle: self.puzzle(line, row, &mut fields, hints), json }
    }

    fn puzzle(
        &self,
        line: usize,
        row: &[String],
        fields: &mut [Field<'_>],
        hints: Hints<'_>,
    ) -> Result<Puzzle, Error> {
        if let Some(doubt) = &self.doubt {
            return Err(Error { line: Some(line), ..doubt.clone() });
        }
        let board = self.board.or(hints.options.columns.as_ref().map(|_| self.spans[0].start));
        let span = board
            .and_then(|board| self.columns(self.width).nth(board))
            .unwrap_or(self.spans[0].clone());
        let listed = hints.options.columns.as_ref().filter(|columns| columns.ranges.is_some());
        if let Some(columns) = listed {
            let text = pick(row, columns, self.splitter.delimiter)
                .ok_or_else(|| lacks(line, &columns.name))?;
            fields[span.start].text = text.into();
        } else if row.len() < span.end {
            let reason = format!(
                "this row has {} of the table's {} columns, and no whole board",
                row.len(),
                self.width
            );
            return Err(Error::at(line, reason));
        } else if self
            .numbers_after
            .is_some_and(|count| count != spans::numbers_after(row, &self.spans[0]))
            && (self.splitter.delimiter == b' ' || row.len() != self.width)
        {
            let reason =
                "this row has more or fewer numbers than the first, so a tile may be lost or added";
            return Err(Error::at(line, reason).mended_by(crate::Remedy::Columns(None)));
        }
        let is_named = self.has_header()
            && board
                .and_then(|it| self.names.get(it))
                .is_some_and(|it| it.eq_ignore_ascii_case("board"));
        let is_said = hints.options.columns.is_some()
            || span.len() == row.len()
            || (is_named && hints.options.keep_json);
        let note = (!is_said).then_some(Note::Columns(span.start + 1, span.end));
        let fields = Fields::new(line, fields, hints);
        let index = match board {
            Some(index) => index,
            None => fields.find_board()?.map_or(span.start, |(index, _)| index),
        };
        fields.puzzle(index, note)
    }
}

/// Whether a row is empty, or a rule of Markdown.
fn is_padding(fields: &[String]) -> bool {
    fields.iter().all(|field| field.chars().all(|c| "-:=+`\u{1a}".contains(c)))
}

/// The text in the listed columns of a row, if it has them all.
fn pick(fields: &[String], columns: &Columns, delimiter: u8) -> Option<String> {
    let picked: Vec<_> =
        columns.indices(fields.len())?.into_iter().map(|index| fields[index].clone()).collect();
    Some(spans::text(&picked, delimiter))
}

/// The listed columns of a line of text.
pub(crate) fn cut(line: usize, text: &str, listed: &Columns) -> Result<String, Error> {
    pick(&columns(text), listed, b',').ok_or_else(|| lacks(line, &listed.name))
}

fn lacks(line: usize, columns: &str) -> Error {
    Error::at(line, format!("this line does not have the columns {columns}"))
}

pub(crate) fn no_such_column(name: &str) -> Error {
    Error::of_input(
        ErrorKind::Invalid,
        format!("no header names a column {} that holds boards", quoted(name)),
    )
}

/// An object with a string for each field that has a name.
fn as_json(fields: &[Field<'_>]) -> Box<str> {
    let string = |text: &str| serde_json::to_string(text).expect("a string is JSON");
    let named = fields.iter().filter(|field| !field.name.is_empty());
    let members: Vec<_> =
        named.map(|field| string(field.name) + ":" + &string(&field.text)).collect();
    format!("{{{}}}", members.join(",")).into()
}
