//! Chooses the format of an input from its first lines, of which it waits for as few as it can.

use memchr::memchr;

use crate::records::Parser;
use crate::table::{self, Survey};
use crate::text::{self, Evidence};
use crate::{Error, ErrorKind, Format, Hints, Remedy, Window, json, quoted};

/// An input is text if so many lines, apart from comments, have not shown it to be a table.
const MAX_LINES: usize = 64;
/// The same for lines that consist mostly of cells.
const MAX_ROWS: usize = 8;
/// A file that is not text shows it within so many bytes of a line.
const BINARY_PREFIX: usize = 1024;

#[derive(Default)]
pub(crate) struct Detector {
    /// The length of the lines that have been looked at.
    seen: usize,
    /// How many of them are neither empty nor comments, and how many of those are mostly cells.
    lines: usize,
    rows: usize,
}

impl Detector {
    /// The parser for the input, once the window shows enough of it.
    pub fn step(&mut self, window: &mut Window, hints: Hints<'_>) -> Result<Option<Parser>, Error> {
        let (format, columns) = (hints.options.format, hints.options.columns.as_ref());
        let may_be_text = format.is_none() && columns.is_none();
        while format != Some(Format::Text) {
            let rest = &window.rest()[self.seen..];
            let line = &rest[..memchr(b'\n', rest).unwrap_or(rest.len())];
            if self.rows == 0 && text::is_binary(&line[..line.len().min(BINARY_PREFIX)]) {
                return Err(Error::of_input(ErrorKind::NotText, "this is not text"));
            }
            let value = &rest[line.len() - line.trim_ascii_start().len()..];
            let is_json = match format {
                None if self.rows == 0 => json::starts(value, hints),
                _ => Some(format == Some(Format::Json)),
            };
            if is_json == Some(true) {
                window.consume(self.seen);
                return Ok(Some(Parser::Json(json::Json::default())));
            } else if !window.is_last && (is_json.is_none() || line.len() == rest.len()) {
                return Ok(None);
            }
            self.seen += rest.len().min(line.len() + 1);
            let (evidence, is_empty) = (text::evidence(line, hints), line.trim_ascii().is_empty());
            let is_board = may_be_text && evidence == Evidence::Board;
            self.rows += usize::from(evidence >= Evidence::Cells);
            let is_enough = self.lines >= MAX_LINES || self.rows >= MAX_ROWS;
            let is_over = is_enough || rest.is_empty() || (is_empty && self.rows > 1);
            let is_comment =
                line.starts_with(b"# ") || text::is_remark(&String::from_utf8_lossy(line));
            if is_board && self.lines == 0 {
                break;
            } else if !is_over && (is_empty || is_comment) {
                continue;
            }
            self.lines += 1;
            match table::survey(&window.rest()[..self.seen], hints, is_over) {
                Survey::Table(table) if !is_board || table.has_delimited_header() => {
                    return Ok(Some(Parser::Table(table)));
                }
                _ if is_over || is_board => break,
                Survey::Nothing if may_be_text && evidence == Evidence::Row => break,
                _ => {}
            }
        }
        let reason = match columns.filter(|columns| columns.ranges.is_empty()) {
            Some(it) => format!("no header names a column {} that holds boards", quoted(&it.name)),
            None if format == Some(Format::Table) => "no column of this table holds a board".into(),
            None => return Ok(Some(Parser::Text(Box::default()))),
        };
        let remedy = columns.is_none().then_some(Remedy::Columns(None));
        Err(Error::of_input(ErrorKind::Invalid, reason).mended_by(remedy))
    }
}
