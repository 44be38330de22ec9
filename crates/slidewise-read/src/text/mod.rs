//! Boards in free text. Three finders make grids: `brackets` of lists, `one_line` of one line, and
//! `aligned` of rows under each other. This module feeds them, and accounts for every other line:
//! it is a comment, a name, a header that checks out, or an error.

mod aligned;
mod block;
mod brackets;
mod clean;
mod evidence;
mod header;
mod line;
mod names;
mod one_line;
mod pairing;
mod row;
mod sequence;
mod titles;

use std::collections::VecDeque;

pub(crate) use clean::is_binary;
pub(crate) use evidence::{Evidence, evidence};
use line::Part;
use memchr::memchr;
use names::Name;
pub(crate) use names::{Role, is_closing};
pub(crate) use pairing::unpaired;
use sequence::Sequence;

use crate::options::Hints;
use crate::records::{Step, goal_in};
use crate::source::{MAX_TEXT, Window, too_long};
use crate::{Error, ErrorKind, Link, Options, PlainBoard, Puzzle, Record, json, link, table};

/// The lines of a list whose brackets are still open.
struct OpenList {
    line: usize,
    text: String,
    depth: usize,
}

#[derive(Default)]
pub(crate) struct Text {
    list: Option<OpenList>,
    sequence: Sequence,
}

/// The one puzzle in the text of a field, which stands on `line`.
pub(crate) fn read_field(line: usize, text: &str, hints: Hints<'_>) -> Result<Puzzle, Error> {
    if let Some(board) =
        PlainBoard::read_field(text, hints.size).filter(|_| hints.blank().is_none())
    {
        return Ok(board.to_grid(line, hints.size.is_some()).into());
    }
    let is_plain = !hints.options.pairs && hints.options.columns.is_none();
    let options =
        (!is_plain).then(|| Options { pairs: false, columns: None, ..hints.options.clone() });
    let hints = Hints { options: options.as_ref().unwrap_or(hints.options), ..hints };
    let (mut parser, mut records) = (Text::default(), VecDeque::new());
    text.lines().try_for_each(|text| parser.line(line, text.as_bytes(), hints))?;
    parser.finish(hints, &mut records);
    only(records.into_iter()).map_err(|error| Error { line: Some(line), ..error })
}

/// The puzzle of the only record.
pub(crate) fn only(mut records: impl Iterator<Item = Record>) -> Result<Puzzle, Error> {
    let first = records.next().ok_or_else(Error::no_board)?.puzzle?;
    records.next().map_or(Ok(first), |second| Err(Error::second_board(second.puzzle?.start.line())))
}

impl Text {
    pub fn step(
        &mut self,
        window: &mut Window,
        hints: Hints<'_>,
        out: &mut VecDeque<Record>,
    ) -> Step {
        let Some(length) = window.line_length() else {
            if window.is_last {
                self.finish(hints, out);
            } else if window.rest().is_empty() && self.list.is_none() {
                self.sequence.pause(hints);
                self.sequence.drain(out);
            }
            return Step::Starved;
        };
        let outcome = self.line(window.line, &window.rest()[..length], hints);
        window.consume_lines(length + 1, 1);
        self.sequence.drain(out);
        outcome.map_or_else(Step::Failed, |()| Step::Advanced)
    }

    /// The fast path. A plain board is complete when the next line starts with a digit, so that no
    /// goal is named after it.
    #[inline]
    pub fn take_plain(
        &mut self,
        window: &mut Window,
        hints: Hints<'_>,
        out: &mut VecDeque<Record>,
        limit: usize,
        mut take: impl FnMut(&PlainBoard, usize),
    ) {
        let Some(takes_flat) = self.sequence.takes_plain(hints).filter(|_| self.list.is_none())
        else {
            return;
        };
        let (mut rest, mut count, mut length) = (window.rest(), 0, 0);
        while count < limit {
            // The lines of bulk input are equally long.
            if rest.get(length) != Some(&b'\n') {
                length = memchr(b'\n', rest).unwrap_or(rest.len());
            }
            let is_followed = rest.get(length + 1).is_some_and(u8::is_ascii_digit);
            let Some(board) = PlainBoard::read(&rest[..length], hints.size) else { break };
            if !is_followed
                || !rest[0].is_ascii_digit()
                || (board.is_flat && !takes_flat)
                || !self.sequence.admits(board.size())
            {
                break;
            }
            if count == 0 && self.sequence.release_into(out) {
                break;
            }
            take(&board, window.line + count);
            (rest, count) = (&rest[length + 1..], count + 1);
        }
        self.sequence.skip(count);
        window.consume_lines(window.rest().len() - rest.len(), count);
    }

    /// Takes a line. An error ends the input.
    fn line(&mut self, number: usize, bytes: &[u8], hints: Hints<'_>) -> Result<(), Error> {
        if is_binary(bytes) {
            self.sequence.push(Part::Grid(Err(Error::at(number, "this line is not text"))), hints);
        } else if let Some(puzzle) =
            self.list.is_none().then(|| linked(number, bytes, hints)).flatten()
        {
            self.sequence.push_puzzle(puzzle, hints);
        } else {
            clean::normalize(bytes)
                .split('\n')
                .try_for_each(|text| self.clean_line(number, text, hints))?;
        }
        Ok(())
    }

    fn clean_line(&mut self, number: usize, text: &str, hints: Hints<'_>) -> Result<(), Error> {
        if let Some(format) = names::foreign_format(text) {
            let reason = format!("{format} is not supported; give the tiles row by row");
            return Err(Error::new(ErrorKind::Unsupported, number, reason));
        }
        let (text, comment) = clean::split_comment(text);
        if self.list.as_ref().is_some_and(|list| list.lacks_closers(text, hints)) {
            self.close_list(hints);
        }
        if let Some(list) = &mut self.list {
            // Within brackets, a wall is written in quotes.
            let text = text
                .split_once('#')
                .filter(|(before, _)| !before.ends_with(['"', '\'']))
                .map_or(text, |it| it.0);
            list.depth = brackets::open_lists(text, list.depth);
            list.text.extend(["\n", text]);
            if list.text.len() > MAX_TEXT {
                return Err(too_long(list.line));
            } else if list.depth == 0 {
                self.close_list(hints);
            }
        } else if text.trim().is_empty() {
            match comment {
                Some(comment) => self.sequence.push_comment(Name::of_title(number, comment), hints),
                None => self.sequence.push_gap(hints),
            }
        } else if clean::is_rule(text) {
            self.sequence.push_rule(text, hints);
        } else if json::is_object(text.trim_start().as_bytes()) == Some(true) {
            let error = Error::at(number, "this line is JSON, but the input began as text");
            self.sequence.push(Part::Grid(Err(error)), hints);
        } else if let depth @ 1.. = brackets::open_lists(text, 0) {
            let text = text.split_once(" #").map_or(text, |(before, _)| before);
            self.list = Some(OpenList { line: number, text: text.into(), depth });
        } else {
            self.push_parts(number, text, hints);
        }
        Ok(())
    }

    fn push_parts(&mut self, number: usize, text: &str, hints: Hints<'_>) {
        let listed = hints.options.columns.as_ref().filter(|_| text.contains(char::is_numeric));
        let parts = match listed.map(|columns| table::cut(number, text, columns)) {
            Some(Ok(text)) => line::parts(number, &text, hints),
            Some(Err(error)) => vec![Part::Grid(Err(error))],
            None => line::parts(number, text, self.sequence.hints_for_line(hints)),
        };
        parts.into_iter().for_each(|part| self.sequence.push(part, hints));
    }

    fn close_list(&mut self, hints: Hints<'_>) {
        if let Some(list) = self.list.take() {
            self.push_parts(list.line, &list.text, hints);
        }
    }

    fn finish(&mut self, hints: Hints<'_>, out: &mut VecDeque<Record>) {
        self.close_list(hints);
        self.sequence.finish(hints);
        self.sequence.drain(out);
    }

    /// Hands on the boards that are complete, where the rest of the input cannot be read.
    pub fn abandon(&mut self, out: &mut VecDeque<Record>) {
        self.sequence.release_into(out);
    }
}

impl OpenList {
    /// Whether the list is one line that has lost a bracket, so that `next` is another board.
    fn lacks_closers(&self, next: &str, hints: Hints<'_>) -> bool {
        let is_board = |part: &Part| matches!(part, Part::Grid(grid) if hints.is_sound(grid));
        let closed = || self.text.clone() + &"]".repeat(self.depth);
        !next.starts_with([' ', '\t', ']', ')', '}'])
            && !self.text.trim_end().ends_with([',', ';'])
            && memchr(b'\n', self.text.as_bytes()).is_none()
            && line::parts(self.line, &closed(), hints).iter().any(is_board)
    }
}

/// The puzzle in a line that is a link: one to the web page, or one whose fragment is a board.
fn linked(number: usize, bytes: &[u8], hints: Hints<'_>) -> Option<Result<Puzzle, Error>> {
    memchr(b'#', bytes)?;
    let text = String::from_utf8_lossy(bytes);
    let link = match Link::find(&text) {
        Some(Ok(link)) => link,
        Some(Err(error @ link::LinkError::Version(_))) => {
            return Some(Err(Error::new(ErrorKind::Unsupported, number, error)));
        }
        Some(Err(error)) => return Some(Err(Error::at(number, error))),
        None => {
            return Some(line::parts(number, &link::fragment(&text)?, hints)).and_then(
                |mut parts| match parts.pop()? {
                    Part::Grid(grid) => Some(grid.map(Puzzle::from)),
                    Part::Row(row) if row.cells.len() >= 4 && !row.may_be_title() => {
                        Some(aligned::grid(&[row], hints).map(Puzzle::from))
                    }
                    _ => None,
                },
            );
        }
    };
    // A link within a link is no board.
    let read = |text: &str| {
        if text.contains("board=") {
            Err(one_line::not_a_board(number, text))
        } else {
            read_field(number, text, hints)
        }
    };
    Some(read(&link.board).map(|puzzle| Puzzle {
        goal: link.goal.as_ref().map(|goal| goal_in(number, goal, || read(goal))),
        link: (link.labels.is_some() || !link.ignored.is_empty()).then(|| Box::new(link.clone())),
        ..puzzle
    }))
}
