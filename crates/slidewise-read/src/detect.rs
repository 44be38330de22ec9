//! Chooses the format of an input from its first lines, of which it waits for as few as it can.

use memchr::memchr;

use crate::options::Hints;
use crate::records::Parser;
use crate::source::Window;
use crate::table::{self, Survey};
use crate::text::{self, Evidence};
use crate::{Error, ErrorKind, Format, json};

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
        let as_text = || Ok(Some(Parser::Text(Box::default())));
        let format = hints.options.format;
        loop {
            let rest = &window.rest()[self.seen..];
            let line = &rest[..memchr(b'\n', rest).unwrap_or(rest.len())];
            if self.rows == 0 && text::is_binary(&line[..line.len().min(BINARY_PREFIX)]) {
                return Err(Error::of_input(ErrorKind::NotText, "this is not text"));
            }
            let value = &rest[line.len() - line.trim_ascii_start().len()..];
            let is_json = match format {
                Some(Format::Json) => return Ok(Some(Parser::Json(json::Json::default()))),
                Some(Format::Text) => return as_text(),
                None if self.lines == 0 => json::starts(value, hints),
                None if self.rows == 0 => json::is_object(value),
                _ => Some(false),
            };
            match is_json {
                Some(true) => {
                    window.consume(self.seen);
                    return Ok(Some(Parser::Json(json::Json::default())));
                }
                _ if rest.is_empty() && window.is_last => break,
                None if !window.is_last => return Ok(None),
                _ if line.len() == rest.len() => return Ok(None),
                _ => self.seen += line.len() + 1,
            }
            let evidence = text::evidence(line, hints);
            self.lines += usize::from(!matches!(evidence, Evidence::Empty | Evidence::Comment));
            self.rows += usize::from(evidence >= Evidence::Cells);
            let may_be_text = format.is_none() && hints.options.columns.is_none();
            if may_be_text && self.lines == 1 && evidence == Evidence::Board {
                return as_text();
            }
            if evidence == Evidence::Empty && self.rows < 2 || line.starts_with(b"# ") {
                continue;
            }
            let is_over =
                evidence == Evidence::Empty || self.lines >= MAX_LINES || self.rows >= MAX_ROWS;
            match table::survey(&window.rest()[..self.seen], hints, is_over) {
                Survey::Table(table)
                    if !may_be_text
                        || evidence != Evidence::Board
                        || table.has_delimited_header() =>
                {
                    return Ok(Some(Parser::Table(table)));
                }
                _ if is_over => break,
                Survey::Header => {}
                Survey::Candidate if evidence != Evidence::Board => {}
                _ if may_be_text && evidence >= Evidence::Row => return as_text(),
                _ => {}
            }
        }
        match table::survey(&window.rest()[..self.seen], hints, true) {
            Survey::Table(table) => Ok(Some(Parser::Table(table))),
            _ => match &hints.options.columns {
                Some(columns) if columns.ranges.is_none() => {
                    Err(table::no_such_column(&columns.name))
                }
                _ if format == Some(Format::Table) => {
                    let reason = "no column of this table holds a board";
                    Err(Error::of_input(ErrorKind::NoBoard, reason)
                        .mended_by(crate::Remedy::Columns(None)))
                }
                _ => as_text(),
            },
        }
    }
}
