//! Boards in free text. Three finders make grids: `brackets` of lists, `one_line` of one line, and
//! `aligned` of rows under each other. This module feeds them, and `sequence` accounts for every
//! other line: it is a comment, a name, a header that checks out, or an error.

mod aligned;
mod block;
mod brackets;
mod clean;
mod header;
mod line;
mod names;
mod one_line;
mod pairing;
mod row;
mod sequence;

pub(crate) use clean::{is_binary, is_remark};
use line::Part;
pub(crate) use line::{Evidence, evidence};
use memchr::memchr;
use names::Name;
pub(crate) use names::{Role, is_closing, is_just_goal};
pub(crate) use one_line::check_shape;
pub(crate) use pairing::unpaired;
use sequence::Sequence;

use crate::records::{Next, goal_in, only};
use crate::source::{MAX_TEXT, Window, too_long};
use crate::token::{FLAT_BOARD, cell_count, whole_number};
use crate::{
    Error, ErrorKind, Hints, Link, LinkError, Options, PlainBoard, Puzzle, Record, json, link,
    table,
};

/// The lines of a list whose brackets are still open.
#[derive(Default)]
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
    let plain = PlainBoard::read_field(text, hints.size).filter(|_| hints.blank().is_none());
    if let Some(board) = plain {
        return Ok(board.to_grid(line, hints.size.is_some()).into());
    }
    // A number in a field is no count of boards. pandas may have made a float of it.
    let digits = text.strip_suffix(".0").filter(|it| it.len() >= FLAT_BOARD).unwrap_or(text);
    if whole_number(digits).is_some() {
        return one_line::grid(line, digits, hints).map(Puzzle::from);
    }
    let options = &Options { pairs: false, columns: None, ..hints.options.clone() };
    let (hints, mut parser) = (Hints { options, ..hints }, Text::default());
    text.lines().try_for_each(|text| parser.line(line, text.as_bytes(), hints))?;
    parser.finish(hints);
    only(parser.abandon().into_iter()).map_err(|error| Error { line: Some(line), ..error })
}

impl Text {
    pub fn next(&mut self, window: &mut Window, hints: Hints<'_>) -> Next {
        while !self.sequence.pairing.has_ready() {
            let Some(length) = memchr(b'\n', window.rest()) else {
                if window.is_last {
                    self.finish(hints);
                } else if window.rest().is_empty() && self.list.is_none() {
                    self.sequence.pause(hints);
                }
                break;
            };
            self.line(window.line, &window.rest()[..length], hints)?;
            window.consume_lines(length + 1, 1);
        }
        Ok(self.sequence.pairing.pop())
    }

    /// The fast path. A plain board is complete when the next line starts with a digit, so that no
    /// goal is named after it.
    #[inline]
    pub fn take_plain(
        &mut self,
        window: &mut Window,
        hints: Hints<'_>,
        limit: usize,
        mut take: impl FnMut(&PlainBoard, usize),
    ) {
        let (Some(takes_flat), None) = (self.sequence.takes_plain(hints), &self.list) else {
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
                || (count == 0 && self.sequence.pairing.release())
            {
                break;
            }
            take(&board, window.line + count);
            (rest, count) = (&rest[length + 1..], count + 1);
        }

        self.sequence.pairing.starts += count;
        window.consume_lines(window.rest().len() - rest.len(), count);
    }

    /// The puzzles that are complete or held back for a goal, where no more lines will be read.
    pub fn abandon(&mut self) -> Vec<Record> {
        self.sequence.pairing.release();
        std::iter::from_fn(|| self.sequence.pairing.pop()).collect()
    }

    /// Takes a line. An error ends the input.
    fn line(&mut self, number: usize, bytes: &[u8], hints: Hints<'_>) -> Result<(), Error> {
        if is_binary(bytes) {
            self.refuse(Error::at(number, "this line is not text"), hints);
        } else if let (None, Some(puzzle)) = (&self.list, linked(number, bytes, hints)) {
            self.sequence.push_puzzle(puzzle, hints);
        } else {
            let text = clean::normalize(bytes);
            return text.split('\n').try_for_each(|text| self.clean_line(number, text, hints));
        }
        Ok(())
    }

    fn clean_line(&mut self, number: usize, text: &str, hints: Hints<'_>) -> Result<(), Error> {
        if let Some(format) = names::foreign_format(text) {
            let reason = format!("{format} is not supported; give the tiles row by row");
            return Err(Error::new(ErrorKind::Unsupported, number, reason));
        }
        let text = &clean::without_asides(text);
        let (text, comment) = clean::split_comment(text);
        if self.list.as_ref().is_some_and(|list| list.lacks_closers(text, hints)) {
            self.close_list(hints);
        }
        if self.list.is_none() && json::is_object(text) {
            self.refuse(Error::at(number, "this line is JSON, but the input began as text"), hints);
        } else if self.list.is_some() || brackets::open_lists(text, 0) > 0 {
            let list = self.list.get_or_insert(OpenList { line: number, ..OpenList::default() });
            // Within brackets, a wall is written in quotes.
            let before_hash = text.split('#').next().filter(|it| !it.ends_with(['"', '\'']));
            list.depth = brackets::open_lists(before_hash.unwrap_or(text), list.depth);
            list.text.extend([before_hash.unwrap_or(text), if list.depth > 0 { "\n" } else { "" }]);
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
        } else {
            self.push_parts(number, text, hints);
        }
        Ok(())
    }

    fn push_parts(&mut self, number: usize, text: &str, hints: Hints<'_>) {
        let listed = hints.listed_columns().filter(|_| text.contains(char::is_numeric));
        let parts =
            match listed.map_or(Ok(text.into()), |columns| table::cut(number, text, columns)) {
                Ok(text) => line::parts(number, &text, self.sequence.with_size(hints, 0)),
                Err(error) => return self.refuse(error, hints),
            };
        parts.into_iter().for_each(|part| self.sequence.push(part, hints));
    }

    fn refuse(&mut self, error: Error, hints: Hints<'_>) {
        self.sequence.push(Part::Grid(Err(error)), hints);
    }

    fn close_list(&mut self, hints: Hints<'_>) {
        match self.list.take() {
            Some(OpenList { line, text, depth: 0 }) => self.push_parts(line, &text, hints),
            Some(list) => self.refuse(Error::at(list.line, "a bracket is never closed"), hints),
            None => {}
        }
    }

    fn finish(&mut self, hints: Hints<'_>) {
        self.close_list(hints);
        self.sequence.finish(hints);
    }
}

impl OpenList {
    /// Whether the list is one line that has lost a bracket, so that `next` is another board.
    fn lacks_closers(&self, next: &str, hints: Hints<'_>) -> bool {
        let is_board = |part: &Part| matches!(part, Part::Grid(grid) if hints.is_sound(grid));
        let text = self.text.trim_end();
        let closed = || line::parts(self.line, &(text.to_owned() + &"]".repeat(self.depth)), hints);
        let goes_on = next.starts_with([' ', '\t', ']', ')', '}']) || text.ends_with([',', ';']);
        !goes_on && !text.contains('\n') && closed().iter().any(is_board)
    }
}

/// The puzzle in a line that is a link: one to the web page, or one whose fragment is a board.
fn linked(line: usize, bytes: &[u8], hints: Hints<'_>) -> Option<Result<Puzzle, Error>> {
    let text = memchr(b'#', bytes).map(|_| String::from_utf8_lossy(bytes))?;
    // A link within a link is no board.
    let read = |text: &str| match text.contains("board=") || text.contains("://") {
        true => Err(Error::not_a_board(line, text)),
        false => read_field(line, text, hints),
    };
    Some(match Link::find(&text) {
        Some(Ok(link)) => read(&link.board).map(|puzzle| Puzzle {
            goal: link.goal.as_ref().map(|goal| goal_in(line, goal, || read(goal))),
            link: (link.labels.is_some() || !link.ignored.is_empty())
                .then(|| Box::new(link.clone())),
            ..puzzle
        }),
        Some(Err(it @ LinkError::Version(_))) => Err(Error::new(ErrorKind::Unsupported, line, it)),
        Some(Err(error)) => Err(Error::at(line, error)),
        None => read(&link::fragment(&text).filter(|it| cell_count(it) >= 4)?),
    })
}
