//! Tells which form a line is in, and hands what it holds to the `Grouper`.

use serde_json::Value;

use super::assemble::{self, GridResult};
use super::block::SURELY_FLAT;
use super::columns::{self, Fields};
use super::error::{MAX_TEXT, ReadError, ReadErrorKind};
use super::grid::LabelGrid;
use super::group::Grouper;
use super::link::Link;
use super::matching;
use super::nested::{self, Content, Nest};
use super::options::{Columns, ReadOptions};
use super::pairing::{GoalReading, Pairing};
use super::record::{self, JsonRecord};
use super::row::Row;
use super::title::{self, Role};
use super::{clean, drawing, one_line, quick};
use crate::Size;
use crate::text::names::quoted;

#[derive(Default)]
pub(super) struct Parser {
    pub grouper: Grouper,
    /// Whether the options leave plain lines to the fast path.
    is_quick: bool,
    /// Whether this reads a value within a record, which cannot be another record.
    is_inner: bool,
    nest: Option<Nest>,
    /// Under chosen columns, a first line that may be a heading of numbers.
    ruler: Option<Row>,
    /// The bytes that the board under way has taken.
    taken: usize,
    has_had_binary: bool,
    is_finished: bool,
}

impl Parser {
    pub fn new(mut options: ReadOptions) -> Self {
        options.blank = options.blank.map(|blank| clean::normalize(blank.trim().as_bytes()).into());
        // Where labels may repeat, only the size tells where a board ends.
        options.size = options.size.or(options.goal_size());
        let is_quick = options.blank.is_none() && options.columns.is_none();
        Self { is_quick, grouper: Grouper::new(options), ..Self::default() }
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    #[inline]
    pub fn line(&mut self, line: usize, bytes: &[u8]) {
        if self.is_quick
            && self.nest.is_none()
            && self.grouper.takes_plain()
            && let Some((board, is_shaped)) = quick::read(bytes, self.grouper.options().size)
        {
            self.grouper.plain(board, line, is_shaped);
        } else {
            self.general_line(line, bytes);
        }
    }

    /// Ends the input.
    pub fn finish(&mut self) {
        self.close_nest();
        if let Some(ruler) = self.ruler.take() {
            self.cut(ruler);
        }
        if !self.is_finished {
            self.grouper.finish();
        }
        self.is_finished = true;
    }

    /// Ends the input early.
    pub fn abort(&mut self, error: ReadError) {
        if !std::mem::replace(&mut self.is_finished, true) {
            self.grouper.abort(error);
        }
    }

    fn general_line(&mut self, line: usize, bytes: &[u8]) {
        if self.grouper.options().keep_json && self.is_json_line(line, bytes) {
            return;
        }
        // Strings in JSON that is kept must stay as they are. A board among them is cleaned later.
        let text = match self.grouper.options().keep_json {
            true => String::from_utf8_lossy(bytes),
            false => clean::normalize(bytes),
        };
        let content = text.split('#').next().unwrap_or_default();
        // One stray byte among boards costs only its line.
        if clean::is_binary(content)
            && (!self.grouper.has_sound_board()
                || std::mem::replace(&mut self.has_had_binary, true))
        {
            return self.abort(ReadError::of_input(ReadErrorKind::NotText, "this is not text"));
        }
        let is_between = self.nest.is_none() && content.trim().is_empty();
        if !is_between && !text.starts_with("{\"") {
            self.taken += bytes.len() + 1;
        }
        if self.taken > MAX_TEXT {
            return self.abort(ReadError::too_long(line));
        }
        self.grouper.release_flat();
        let boards = self.grouper.sequence.count;
        for text in text.split('\n') {
            if !self.is_finished {
                self.text(line, text);
            }
        }
        if (self.grouper.is_between_boards() && self.nest.is_none())
            || self.grouper.sequence.count > boards
        {
            self.taken = 0;
        }
    }

    /// Takes a line if it is one whole object, with no regard to what other text may be.
    fn is_json_line(&mut self, line: usize, bytes: &[u8]) -> bool {
        let is_within = self.nest.as_ref().is_some_and(|nest| !nest.text.starts_with("{\""));
        if is_within || !bytes.starts_with(b"{") {
            return false;
        }
        let text = String::from_utf8_lossy(bytes);
        let Ok(object) = serde_json::from_str(&text) else { return false };
        // The line before was cut short.
        self.close_nest();
        self.object(line, &object, Some(&text));
        true
    }

    fn text(&mut self, line: usize, whole: &str) {
        let options = self.grouper.options();
        if let Some(nest) = &self.nest {
            let given_up = options.terminal && whole.is_empty();
            if !given_up && !nest.is_restarted_by(whole) && !nested::stands_alone(whole, options) {
                return self.gather(whole);
            }
            self.close_nest();
        }
        // The moves in our JSON can be long, and are not worth splitting.
        if whole.starts_with("{\"") {
            return self.open_nest(line, whole);
        }
        if !self.is_inner
            && let Some(link) = Link::find(line, whole)
        {
            return self.link(line, link);
        }
        let blank = self.grouper.options().blank.clone();
        let (text, comment) = clean::split_comment(whole, blank.as_deref());
        if let Some(comment) = comment {
            self.grouper.comment(line, whole, comment);
        }
        let bare = clean::without_markup(text);
        if clean::is_rule(&bare) || (bare.trim().is_empty() && !text.trim().is_empty()) {
            return self.grouper.rule(&bare);
        }
        // A `#` within a string of JSON starts no comment.
        let has_strings = comment.is_some() && text.contains("{\"");
        let row = Row::new(line, if has_strings { whole } else { &bare }, blank.as_deref());
        if row.filled == 0 && !self.grouper.is_drawn_blank(&row) {
            if comment.is_none() {
                self.grouper.gap();
            }
        } else if let Some(Err(error)) = row.is_prose.then(|| title::check_format(line, text)) {
            self.abort(error);
        } else if self.grouper.options().columns.is_some() && !nested::is_json(text) {
            self.under_columns(row);
        } else {
            self.titled(row);
        }
    }

    /// Takes a line that may open with a title: `Goal: 1 2 3/4 5 6/7 8 0`, or `start = [`.
    fn titled(&mut self, row: Row) {
        let Some((name, rest)) = title::split(&row.text) else { return self.content(row) };
        let (line, role, options) = (row.line, title::role(name), self.grouper.options());
        let (rest, next) = rest.split_at(
            title::goal_within(rest).filter(|_| role == Some(Role::Start)).unwrap_or(rest.len()),
        );
        if let (Some(Role::Goal), Some(goal)) = (role, matching::named_goal(rest)) {
            return self.grouper.named_goal(line, goal);
        }
        // Spaces keep the tiles in their columns.
        let indent = " ".repeat(row.text.len() - next.len() - rest.len());
        let value = Row::new(
            line,
            &(indent + rest.trim_end_matches([',', ';', ' '])),
            options.blank.as_deref(),
        );
        if title::is_row_number(name) && !value.is_prose && value.filled > 1 {
            return self.content(value);
        }
        let grid = columns::grid_in(line, rest.trim(), options).ok();
        let is_sure = |grid: &LabelGrid| {
            grid.size.cells() >= SURELY_FLAT || rest.contains(['/', '[']) && grid.size.cells() >= 4
        };
        let is_board = grid.as_ref().is_some_and(|grid| options.accepts(grid) && is_sure(grid));
        let is_open =
            nested::start(rest).is_some_and(|brackets| !Nest::new(line, brackets).push(brackets));
        let is_code = row.text.contains('=') && nested::start(&format!("={rest}")).is_some();
        let is_cells = !value.is_prose && (value.filled > 2 || title::cell_count(rest) >= 4);
        let is_named = role.is_some_and(|role| {
            role != Role::End || self.grouper.sequence.pairing.is_goal(Some(role))
        });
        let is_damaged = !row.is_prose && value.filled >= SURELY_FLAT - 1;
        // Without a colon, a word before a board is one of its line's columns.
        let is_marked = row.text.contains([':', '=']) || (role.is_some() && title::is_short(name));
        if !is_marked
            || !(is_board
                || is_open
                || is_code
                || is_damaged
                || (is_named && (is_cells || grid.as_ref().is_some_and(is_sure))))
        {
            return self.content(row);
        }
        self.grouper.name_next(role);
        match nested::start(&format!("={}", value.text)).filter(|_| is_code) {
            Some(brackets) => self.open_nest(line, brackets),
            None => self.content(value),
        }
        if !next.is_empty() {
            let next = Row::new(line, next, self.grouper.options().blank.as_deref());
            self.titled(next);
        }
    }

    /// Takes a line without its title and its comment.
    fn content(&mut self, row: Row) {
        let options = self.grouper.options();
        if let Some(brackets) = nested::start(&row.text) {
            // Lisp has its names within the brackets.
            let name = brackets.split(|c: char| c.is_ascii_digit() || c == '"').next();
            if let Some(role) = name.filter(|_| brackets.starts_with('(')).and_then(title::role) {
                self.grouper.name_next(Some(role));
            }
            self.open_nest(row.line, brackets);
        } else if let Some(reading) = one_line::read(row.line, &row.text, options)
            && (assemble::is_sound(&reading, options) || !self.grouper.fits_as_damaged(&row))
        {
            self.grouper.whole_line(&row, reading);
        } else {
            self.grouper.words(row);
        }
    }

    /// Takes a line of which the caller chose some columns. Its first line may number them.
    fn under_columns(&mut self, row: Row) {
        match self.ruler.take() {
            Some(ruler) if drawing::heads_table(&ruler, &row) => {
                self.grouper.sequence.table.header = ruler.text
            }
            Some(ruler) => self.cut(ruler),
            None if !self.grouper.has_board() && drawing::numbers_columns(&row) => {
                return self.ruler = Some(row);
            }
            None => {}
        }
        self.cut(row);
    }

    /// Takes the chosen columns of a line as if they were all of it.
    fn cut(&mut self, row: Row) {
        let (line, options, header) =
            (row.line, self.grouper.options(), &self.grouper.sequence.table.header);
        let columns = options.columns.as_ref().expect("columns were chosen");
        let each = || Fields::each(line, &row.text).chain([Fields::new(line, &row.text, '\n')]);
        let mut choices: Vec<_> = each()
            .filter_map(|fields| Some((fields.text(fields.chosen(columns, header)?), fields)))
            .collect();
        let is_board =
            |text: &str| assemble::is_sound(&columns::grid_in(line, text, options), options);
        let best = choices.iter().position(|(text, _)| is_board(text));
        let is_names = best.is_none()
            && (each().any(|fields| fields.has(&columns.name)) && columns.ranges.is_none());
        let has_cells = |(text, _): &(String, Fields)| title::cell_count(text) >= 4;
        if is_names {
            self.grouper.sequence.table.header = row.text;
        } else if best.is_none()
            && (row.claim.is_some() || row.is_prose)
            && !choices.iter().any(has_cells)
        {
            self.grouper.words(row);
        } else if choices.is_empty() {
            let error = missing_columns(line, columns);
            match columns.ranges.is_none() && !self.grouper.has_board() {
                true => self.abort(error),
                false => self.grouper.whole_board(Err(error), None),
            }
        } else {
            let (text, fields) = choices.swap_remove(best.unwrap_or(0));
            let goal = fields
                .goal_columns(header)
                .filter(|goal| fields.text(goal.clone()) != text)
                .map(|goal| fields.goal(goal, options));
            match goal.is_some()
                || best.is_some() && text.len() > SURELY_FLAT
                || title::cell_count(&text) >= SURELY_FLAT - 1
            {
                true => self.grouper.whole_board(columns::grid_in(line, &text, options), goal),
                false => self.content(Row::new(line, &text, options.blank.as_deref())),
            }
        }
    }

    fn open_nest(&mut self, line: usize, brackets: &str) {
        self.nest = Some(Nest::new(line, brackets));
        self.gather(brackets);
    }

    fn gather(&mut self, text: &str) {
        if self.nest.as_mut().is_some_and(|nest| nest.push(text)) {
            self.close_nest();
        }
    }

    fn close_nest(&mut self) {
        let Some(nest) = self.nest.take() else { return };
        let line = nest.line;
        match nest.read(self.grouper.options()) {
            Ok(Content::List(row)) => self.grouper.list(row),
            Ok(Content::Boards(readings)) => self.grouper.whole_boards(line, readings),
            Ok(Content::Json) => self.json(line, &nest.text),
            Err(error) if nest.text.lines().count() == 1 => {
                self.grouper
                    .whole_line(&Row::of_words(line, nest.text.trim_end(), None), Err(error));
            }
            Err(error) => self.grouper.whole_board(Err(error), None),
        }
    }

    fn json(&mut self, line: usize, text: &str) {
        let objects = match self.is_inner {
            true => Err(ReadError::at(line, "this JSON has no \"board\"")),
            false => record::objects(line, text),
        };
        let objects = match objects {
            Ok(objects) => objects,
            Err(error) => return self.record(line, Err(error)),
        };
        objects.iter().for_each(|object| self.object(line, object, None));
    }

    /// Takes an object, with its `text` if that is a line of its own.
    fn object(&mut self, line: usize, object: &Value, text: Option<&str>) {
        let options = self.grouper.options();
        let key = options.columns.as_ref().map(|columns| columns.name.as_str());
        let is_board = |text: &str, size| {
            let grid = grid_of(text, &for_value(options, size));
            grid.is_ok_and(|grid| options.accepts(&grid) && grid.size.cells() >= 4)
        };
        let record = record::of_object(line, object, key, is_board);
        self.record(line, record);
        if self.grouper.options().keep_json {
            let text = text.map_or_else(|| object.to_string(), String::from);
            self.grouper.sequence.pairing.attach_json(text);
        }
    }

    fn link(&mut self, line: usize, link: Result<Link, ReadError>) {
        let Some(link) = link.as_ref().ok().filter(|link| !link.is_plain()) else {
            let record =
                |Link { board, goal, .. }| JsonRecord { board, goal, ..Default::default() };
            return self.record(line, link.map(record));
        };
        let (options, goal) = (ReadOptions::new(), link.goal.as_deref().unwrap_or("last"));
        let read = grid_of(&link.board, &options)
            .and_then(|grid| link.labelled(grid.on_line(line), &goal_of(goal, &options, true)?));
        match read {
            Ok((grid, goal)) => self.grouper.whole_board(Ok(grid), Some(Ok(goal))),
            Err(error) => self.grouper.whole_board(Err(error.on_line(line)), None),
        }
    }

    fn record(&mut self, line: usize, record: Result<JsonRecord, ReadError>) {
        let record = match record {
            Ok(record) => record,
            Err(error) => return self.grouper.whole_board(Err(error), None),
        };
        let options = for_value(self.grouper.options(), record.size);
        let on_line = |error: ReadError| error.on_line(line);
        let mut grid =
            grid_of(&record.board, &options).map(|grid| grid.on_line(line)).map_err(on_line);
        grid.iter_mut().for_each(|grid| grid.note = record.note);
        let goal = record.goal.map(|goal| goal_of(&goal, &options, true).map_err(on_line));
        self.grouper.whole_board(grid, goal);
    }
}

fn missing_columns(line: usize, columns: &Columns) -> ReadError {
    ReadError::at(
        line,
        match columns.ranges {
            Some(_) => format!("this line does not have the columns {}", columns.name),
            None => format!("no header above this line names a column {}", quoted(&columns.name)),
        },
    )
}

/// The options for a text that holds one grid, where a record may state the size.
fn for_value(options: &ReadOptions, size: Option<Size>) -> ReadOptions {
    let ReadOptions { blank, goal, .. } = options.clone();
    ReadOptions { size: options.size.or(size), blank, goal, ..ReadOptions::new() }
}

/// Reads all of a text that stands for one grid. Its labels may repeat, as they may under a title.
fn read_all(text: &str, options: ReadOptions, is_inner: bool) -> Pairing {
    let mut parser = Parser { is_inner, ..Parser::new(options) };
    parser.grouper.name_next(Some(Role::Start));
    for (index, line) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
        if !parser.is_finished {
            parser.line(index + 1, line.as_bytes());
        }
    }
    parser.finish();
    parser.grouper.sequence.pairing
}

/// The grid in the value of a record.
fn grid_of(text: &str, options: &ReadOptions) -> GridResult {
    match quick::read(text.as_bytes(), options.size).filter(|_| options.blank.is_none()) {
        Some((board, _)) => Ok(LabelGrid::of_board(1, &board)),
        None => read_all(text, options.clone(), true).into_grid(),
    }
}

/// The goal in a text: its name, or a grid that is read as boards are, where it can be.
pub(super) fn goal_of(text: &str, options: &ReadOptions, is_inner: bool) -> GoalReading {
    if let Some(goal) = matching::named_goal(text) {
        return Ok(goal);
    }
    let options = ReadOptions { goal: None, ..for_value(options, None) };
    let read = |options| read_all(text, options, is_inner).into_goal();
    let goal = read(options.clone()).or_else(|error| match options.blank {
        Some(_) => read(ReadOptions { blank: None, ..options }).or(Err(error)),
        None => Err(error),
    });
    match title::cell_count(text) {
        0 if goal.is_err() && !text.contains(['/', '\n']) => Err(ReadError::at(
            1,
            format!("{} is not a goal: use last, first, spiral or a board", quoted(text.trim())),
        )),
        _ => goal,
    }
}
