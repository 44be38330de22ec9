//! Rows of fields, of which the same ones hold the board in every row. The first rows fix those
//! columns, so a slip cannot shift a board to others.

mod split;
mod survey;

use std::ops::Range;

use split::{DELIMITERS, Splitter};
pub(crate) use survey::{Survey, survey};

use crate::fields::{Field, Fields};
use crate::records::Next;
use crate::token::{cell_count, whole_number};
use crate::{Columns, Error, Hints, Note, Puzzle, Record, Remedy, Window, text};

/// Consecutive fields, by their indices.
type Span = Range<usize>;

pub(crate) struct Table {
    splitter: Splitter,
    /// The length of the titles and the header, until they have been consumed.
    skipped: usize,
    /// The number of fields in the first row.
    width: usize,
    /// The header as it was written. It is empty if there is none.
    header: Vec<String>,
    /// The name and the fields of each column. The fields of one board are one column.
    columns: Vec<(String, Span)>,
    /// The column of the board, or why it could not be fixed.
    board: Result<usize, Error>,
    /// The column that has held a goal, and so holds one in every later row.
    goal: Option<String>,
    /// How many numbers follow a board that has a field for each tile, if the first rows agree.
    numbers_after: Option<usize>,
}

impl Table {
    pub fn next(&mut self, window: &mut Window, hints: Hints<'_>) -> Next {
        window.consume(std::mem::take(&mut self.skipped));
        while let Some((row, length)) = self.splitter.row(window.rest()) {
            let line = window.line;
            window.consume(length);
            if !self.is_aside(&row) {
                let keeps_json = hints.options.keep_json && !self.header.is_empty();
                let json = keeps_json.then(|| as_json(&self.fields(&row)));
                let mut goal = self.goal.take();
                let puzzle = self.puzzle(line, &row, &mut goal, hints);
                self.goal = goal;
                return Ok(Some(Record { puzzle, json }));
            }
        }
        match window.is_last && !window.rest().is_empty() {
            true => Err(Error::at(window.line, "a quote in this row is never closed")),
            false => Ok(None),
        }
    }

    /// Whether it has a header that no title is like. Any title is a row of words between spaces.
    pub fn has_delimited_header(&self) -> bool {
        !self.header.is_empty() && self.splitter.delimiter != ' '
    }

    /// Whether a row is padding, a comment, the header again, or a closing row of totals.
    fn is_aside(&self, row: &[String]) -> bool {
        const TOTALS: [&str; 6] = ["total", "totals", "sum", "mean", "average", "rows"];
        let first = row.iter().find(|field| !field.is_empty()).map_or("", String::as_str);
        let mut words = first.split(|c: char| !c.is_alphabetic());
        let is_total = words.any(|word| TOTALS.iter().any(|it| word.eq_ignore_ascii_case(it)));
        let span = &self.columns[*self.board.as_ref().unwrap_or(&0)].1;
        let lacks_board = || row.get(span.clone()).is_none_or(|it| cell_count(&it.join(" ")) < 4);
        // `#2` may be a name, but between spaces `#` starts a comment.
        let is_comment = first == "#" && (self.splitter.delimiter == ' ' || span.start == 0);
        let is_remark = first.starts_with('#') || is_total || text::is_closing(first);
        is_padding(row) || is_comment || self.header == row || (is_remark && lacks_board())
    }

    /// A field for each column, and for whatever follows the last.
    fn fields(&self, row: &[String]) -> Vec<Field<'_>> {
        let text = |span: &Span| self.splitter.join(row.get(span.clone()).unwrap_or_default());
        let named = self.columns.iter().map(|(name, span)| (name.as_str(), text(span)));
        let extra = row.iter().skip(self.width).map(|text| ("", text.clone()));
        named.chain(extra).map(|(name, text)| Field::new(name, text.into(), true)).collect()
    }

    fn puzzle(
        &self,
        line: usize,
        row: &[String],
        goal: &mut Option<String>,
        hints: Hints<'_>,
    ) -> Result<Puzzle, Error> {
        let board = self.board.clone().map_err(|doubt| Error { line: Some(line), ..doubt })?;
        let ((name, span), mut fields) = (&self.columns[board], self.fields(row));
        let is_shifted = self.numbers_after.is_some_and(|count| count != numbers_after(row, span));
        if let Some(listed) = hints.listed_columns() {
            fields[board].text = self.splitter.join(&listed.pick(line, row)?).into();
        } else if row.len() < span.end {
            return Err(Error::at(line, "this row is too short to have a whole board"));
        } else if is_shifted && (self.splitter.delimiter == ' ' || row.len() != self.width) {
            let reason = "a tile may be lost or added: the first row has more or fewer numbers";
            return Err(Error::at(line, reason).mended_by(Remedy::Columns(None)));
        }
        let is_said = hints.options.columns.is_some()
            || span.len() == row.len()
            || (hints.options.keep_json && name.eq_ignore_ascii_case("board"));
        let note = (!is_said).then_some(Note::Columns(span.start + 1, span.end));
        Fields::new(line, &fields, hints).puzzle(board, goal, note)
    }
}

/// Whether a row is empty, or a rule of Markdown.
fn is_padding(row: &[String]) -> bool {
    row.iter().all(|field| field.chars().all(|c| "-:=+`\u{1a}".contains(c)))
}

/// How many fields after a span are numbers. A tile that is lost or added changes this.
fn numbers_after(row: &[String], span: &Span) -> usize {
    row.iter().skip(span.end).take_while(|field| whole_number(field).is_some()).count()
}

/// The listed columns of a line of text, between the first kind of delimiter that it has.
pub(crate) fn cut(line: usize, text: &str, listed: &Columns) -> Result<String, Error> {
    let delimiter = DELIMITERS.into_iter().find(|&it| text.contains(it));
    let mut splitter = Splitter::new(delimiter.unwrap_or(' '));
    let (row, _) = splitter.row(format!("{text}\n").as_bytes()).unwrap_or_default();
    Ok(splitter.join(&listed.pick(line, &row)?))
}

/// An object with a string for each field that has a name.
fn as_json(fields: &[Field<'_>]) -> Box<str> {
    let string = |text: &str| serde_json::to_string(text).expect("a string is JSON");
    let named = fields.iter().filter(|field| !field.name.is_empty());
    let members: Vec<_> = named.map(|it| string(it.name) + ":" + &string(&it.text)).collect();
    format!("{{{}}}", members.join(",")).into()
}
