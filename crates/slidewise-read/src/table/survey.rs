//! Decides from the first rows whether an input is a table, and fixes the columns of its board.

use super::split::{DELIMITERS, Splitter};
use super::{Span, Table, is_padding, numbers_after};
use crate::fields::{Fields, board_in, names_board};
use crate::text::{self, Role};
use crate::token::{cell_count, count_on, has_word, is_quantity, numbers_in, whole_number};
use crate::{Error, Grid, Hints, Remedy, Size, Token};

/// A board with a column for each tile is not looked for behind more columns than this.
const MAX_OFFSET: usize = 32;

const MAY_BE_TILE: &str = "the number beside them may be one of its tiles";

/// What some lines are, as far as they show.
pub(crate) enum Survey {
    Nothing,
    /// A header or rows that do not yet settle the board's columns.
    Candidate,
    Table(Box<Table>),
}

/// Surveys the first lines of an input. With `is_over`, no more will be shown.
pub(crate) fn survey(text: &[u8], hints: Hints<'_>, is_over: bool) -> Survey {
    let tried = DELIMITERS.into_iter().filter(|&it| it == ' ' || text.contains(&(it as u8)));
    let mut surveys = tried.map(|delimiter| Sample::new(text, delimiter, hints).survey(is_over));
    surveys.find(|survey| !matches!(survey, Survey::Nothing)).unwrap_or(Survey::Nothing)
}

struct Row {
    /// Where it starts in the input, and its text.
    offset: usize,
    text: String,
    fields: Vec<String>,
    /// The places that hold a board.
    spans: Vec<Span>,
}

/// The first rows of an input, as one delimiter splits them.
struct Sample<'a> {
    rows: Vec<Row>,
    splitter: Splitter,
    hints: Hints<'a>,
}

impl<'a> Sample<'a> {
    fn new(input: &[u8], delimiter: char, hints: Hints<'a>) -> Self {
        let mut this = Self { rows: Vec::new(), splitter: Splitter::new(delimiter), hints };
        let mut offset = 0;
        while let Some((fields, length)) = this.splitter.row(&input[offset..]) {
            let text = String::from_utf8_lossy(&input[offset..offset + length]).into_owned();
            if !is_padding(&fields) && !text.starts_with("# ") && !text::is_remark(&text) {
                // A header that numbers its columns looks like a solved board.
                let above =
                    this.rows.last_mut().filter(|it| is_numbered_header(&it.fields, &fields));
                above.into_iter().for_each(|header| header.spans.clear());
                let mut spans = this.spans(&fields);
                spans.extend(this.named_span(&fields).filter(|_| spans.is_empty()));
                this.rows.push(Row { offset, text, spans, fields });
            }
            offset += length;
        }
        this
    }

    /// The field that a row above calls the board, if it has cells. It may be damaged, or be sound
    /// only with its goal.
    fn named_span(&self, fields: &[String]) -> Option<Span> {
        let is_alike = |row: &&Row| row.fields.len() == fields.len() && !row.is_data();
        let mut headers = self.rows.iter().filter(is_alike);
        let at = headers.find_map(|row| row.fields.iter().position(|name| self.is_wanted(name)))?;
        let is_2x2 = || {
            fields[at].len() == 4
                && text::read_field(1, &fields[at], self.hints)
                    .is_ok_and(|it| self.hints.accepts(&it.start))
        };
        (self.splitter.delimiter != ' ' && (cell_count(&fields[at]) >= 4 || is_2x2()))
            .then_some(at..at + 1)
    }

    fn is_wanted(&self, name: &str) -> bool {
        let asked = self.hints.options.columns.as_ref();
        // `start = [...]` is code, and names no column.
        let is_board = || names_board(name) && !name.contains(['=', '[']);
        asked.map_or_else(is_board, |asked| name.eq_ignore_ascii_case(&asked.name))
    }

    /// Every span that holds a board: a field, or a run of fields.
    fn spans(&self, fields: &[String]) -> Vec<Span> {
        let (hints, count) = (self.hints, fields.len());
        let board = |fields: &[String]| board_in(&self.splitter.join(fields), hints);
        let filled = fields.iter().filter(|field| !field.is_empty()).count();
        if let Some(listed) = hints.listed_columns() {
            let picked = listed.pick(1, fields).ok().filter(|it| count > 1 && board(it).is_some());
            let start = listed.ranges[0].start() - 1;
            return picked.map(|it| start..count.min(start + it.len())).into_iter().collect();
        } else if filled == 1 && hints.options.columns.is_none() {
            return Vec::new();
        }
        // If the numbers around a board go on counting, it is a part of a larger, damaged one.
        let is_board = |span: &Span| {
            let around = fields[..span.start].iter().chain(&fields[span.end..]);
            let numbers = around.flat_map(|field| numbers_in(field)).take(8 * MAX_OFFSET);
            board(&fields[span.clone()]).is_some_and(|board| !count_on(board.cells.len(), numbers))
        };
        let mut spans: Vec<_> = (0..count).map(|at| at..at + 1).filter(is_board).collect();
        // Between spaces, rows with slashes have as many words before the first as after the last.
        let slashed =
            (0..count).filter(|&at| self.splitter.delimiter == ' ' && fields[at].contains('/'));
        if let Some((first, last)) = slashed.clone().min().zip(slashed.max()) {
            let most = first.min(count - 1 - last);
            let mores = most.saturating_sub(MAX_OFFSET).max(1)..=most;
            spans.extend(mores.map(|more| first - more..last + more + 1).filter(is_board));
        }
        // A run of tiles has the stated size, or else is the largest square. A marked blank comes first.
        let tokens: Vec<_> = fields.iter().map(|field| hints.token(field)).collect();
        let runs = |cells: usize| {
            let starts = 0..(count + 1).saturating_sub(cells).min(MAX_OFFSET + 1);
            let is_whole = |span: &Span| hints.is_whole(&tokens[span.clone()]) && is_board(span);
            let runs = starts.map(|start| start..start + cells).filter(is_whole).collect();
            let runs = preferring(runs, |run| tokens[run.clone()].iter().any(Token::may_be_blank));
            Some(runs).filter(|runs| !runs.is_empty())
        };
        let runs = match hints.size.or(hints.goal_size()).map(Size::cells) {
            Some(cells) => runs(cells),
            None => (3..=count.isqrt()).rev().find_map(|side| runs(side * side)),
        };
        spans.into_iter().chain(runs.into_iter().flatten()).collect()
    }

    fn survey(self, is_over: bool) -> Survey {
        let Some(first) = self.rows.iter().position(|row| !row.spans.is_empty()) else {
            let is_header =
                |row: &Row| row.fields.len() > 1 && row.fields.iter().any(|it| self.is_wanted(it));
            let has_header = self.splitter.delimiter != ' ' && self.rows.iter().any(is_header);
            return if has_header && !is_over { Survey::Candidate } else { Survey::Nothing };
        };
        let (row, header) = (&self.rows[first], self.header_above(first));
        let (span, names) = (&row.spans[0], header.map_or(&[][..], |at| &self.rows[at].fields));
        let is_listed = self.hints.listed_columns().is_some();
        let lacks_name = !is_listed && !names.iter().any(|name| self.is_wanted(name));
        // One or two boards that have only a word before them may be a start and its goal.
        let is_word = has_word(&row.fields[0]) && row.fields[0].chars().all(char::is_alphabetic);
        let is_pair = is_word && row.fields.len() == span.len() + 1 && self.rows.len() <= first + 2;
        if (lacks_name && self.hints.options.columns.is_some())
            || (header.is_none() && !is_listed && (is_pair || span.len() == row.fields.len()))
        {
            let may_go_on = is_pair && !is_over && Role::of(&row.fields[0]).is_none();
            return if may_go_on { Survey::Candidate } else { Survey::Nothing };
        }
        // Of overlapping spans, a header such as `id,t0,t1,...` picks those with one name.
        let stem = |at: usize| names.get(at).map(|name| name.replace(char::is_numeric, ""));
        let (support, spans) = self.agreed();
        let spans = preferring(spans, |span| stem(span.start) == stem(span.end - 1));
        let overlap = spans.windows(2).find(|pair| pair[0].end > pair[1].start);
        let is_square = |board: Grid| board.size.is_square() && board.size.width > 2;
        let is_clear =
            |it: &Span| board_in(&row.fields[it.start], self.hints).is_some_and(is_square);
        let is_settled = support > 1 || header.is_some() || row.spans.iter().all(is_clear);
        // Any other row with numbers may be a part of the same, larger board.
        let is_part = |row: &Row| row.spans.is_empty() && row.text.contains(char::is_numeric);
        let is_alone =
            !self.rows[..first].iter().any(Row::is_data) && !self.rows[first..].iter().any(is_part);
        let is_decided =
            if is_over { is_settled || is_alone } else { is_settled && overlap.is_none() };
        // Rows between slashes that make a rectangle as they stand need other lines to be a table.
        let mut widths = row.text.split('/').map(|it| it.split_whitespace().count());
        let is_rectangle = span.len() > 1
            && row.text.contains('/')
            && widths.next().is_some_and(|first| widths.all(|it| it == first));
        if !is_decided || (is_rectangle && !is_settled && !is_listed) {
            return Survey::Candidate;
        }
        let doubt = match overlap.map(|pair| (list(&pair[0]), list(&pair[1]))) {
            Some((one, other)) => {
                Some(format!("both columns {one} and columns {other} are a board"))
            }
            None if is_settled || is_listed || row.sets_off(span) => None,
            None => Some(format!("columns {} are a board, but {MAY_BE_TILE}", list(span))),
        };
        let doubt = doubt.map(|it| Error::ambiguous(1, it, Remedy::Columns(Some(list(&spans[0])))));
        let mut table = self.table(header, first, &spans);
        table.board = doubt.map_or(table.board, Err);
        Survey::Table(Box::new(table))
    }

    /// The table that has its boards in `spans`.
    fn table(self, header: Option<usize>, first: usize, spans: &[Span]) -> Table {
        let Self { rows, splitter, hints } = self;
        let alike = || rows.iter().filter(|row| row.spans.contains(&spans[0]));
        let row = &alike().next().unwrap_or(&rows[first]).fields;
        let after = numbers_after(row, &spans[0]);
        let is_regular = alike().all(|other| numbers_after(&other.fields, &spans[0]) == after);
        let numbers_after = (is_regular && spans[0].len() > 1).then_some(after);
        let start = match header {
            Some(header) => header + 1 + usize::from(rows[header + 1].gives_units(row, &spans[0])),
            None => first - rows[..first].iter().rev().take_while(|row| row.is_data()).count(),
        };
        let (skipped, width) = (rows[start.min(first)].offset, row.len());
        let header = header.map(|header| rows[header].fields.clone()).unwrap_or_default();
        let (mut columns, mut boards, mut at) = (Vec::new(), Vec::new(), 0);
        while at < width {
            let board = spans.iter().find(|span| span.start == at);
            // A board of several fields has a name for each, or one for all.
            let name = header.get(if header.len() == width { at } else { columns.len() });
            let span = board.map_or(at..at + 1, Span::clone);
            boards.extend(board.map(|_| columns.len()));
            at = span.end;
            columns.push((name.cloned().unwrap_or_else(|| list(&span)), span));
        }
        // Words above a row with more fields need not stand over their columns.
        let is_title = splitter.delimiter == ' ' && header.len() < width && boards.len() == 1;
        let is_known =
            hints.listed_columns().is_some() || (is_title && hints.options.columns.is_none());
        let board = Ok(boards[0]);
        let mut table =
            Table { splitter, skipped, width, header, columns, board, goal: None, numbers_after };
        if !is_known {
            table.board =
                Fields::new(1, &table.fields(row), hints).find_board(|at| boards.contains(&at));
        }
        table
    }

    /// How many rows have a board in the spans that most have one in, and those from left to right.
    fn agreed(&self) -> (usize, Vec<Span>) {
        let all = || self.rows.iter().flat_map(|row| &row.spans);
        let support = |span: &Span| all().filter(|other| *other == span).count();
        let (most, mut spans) = (all().map(support).max().unwrap_or_default(), Vec::<Span>::new());
        for span in all().filter(|span| support(span) == most) {
            if !spans.contains(span) {
                spans.insert(spans.partition_point(|it| it.start < span.start), span.clone());
            }
        }
        (most, spans)
    }

    /// The row that names the columns of the row at `first`.
    fn header_above(&self, first: usize) -> Option<usize> {
        let (row, is_asked) = (&self.rows[first], self.hints.options.columns.is_some());
        let merged = row.fields.len() - row.spans.iter().map(|it| it.len() - 1).max()?;
        let is_header = |&index: &usize| {
            let names = &self.rows[index].fields;
            let words = names.iter().filter(|name| name.contains(char::is_alphabetic)).count();
            [row.fields.len(), merged].contains(&names.len())
                && (names.len() > 1 || is_asked)
                && ((words * 2 >= names.len() && !self.rows[index].is_data())
                    || is_numbered_header(names, &row.fields))
        };
        let mut headers = (0..first).rev().filter(is_header);
        let rank = |&index: &usize| {
            let names = self.rows[index].fields.iter().filter(|name| !name.is_empty());
            (names.clone().any(|name| self.is_wanted(name)), names.count())
        };
        match self.splitter.delimiter {
            // Any title is a row of words, and one such as "Start state" names no columns.
            ' ' => headers.next().filter(|_| merged > 1 || is_asked),
            _ => headers.max_by_key(rank),
        }
    }
}

impl Row {
    /// Whether it has a board, or enough digits to have a damaged one.
    fn is_data(&self) -> bool {
        let is_tile = |field: &&String| field.len() <= 3 && whole_number(field).is_some();
        let is_board = |field: &String| cell_count(field) >= 6 && !has_word(field);
        !self.spans.is_empty()
            || self.fields.iter().filter(is_tile).count() >= 5
            || self.fields.iter().any(is_board)
    }

    /// Whether it gives the units of `below`. It has no digits, and no word in the place of the board.
    fn gives_units(&self, below: &[String], board: &Span) -> bool {
        let is_unit = |(unit, field): (&String, &String)| !unit.is_empty() && is_quantity(field);
        let has_word =
            self.fields.get(board.start).is_some_and(|it| it.starts_with(char::is_alphabetic));
        !self.text.contains(char::is_numeric)
            && (!has_word || self.fields.iter().zip(below).any(is_unit))
    }

    /// Whether the neighbours of a span differ from its tiles in their looks or their spacing.
    fn sets_off(&self, span: &Span) -> bool {
        let neighbours = [span.start.wrapping_sub(1), span.end].map(|at| self.fields.get(at));
        let may_be_tiles = |field: &String| match span.len() {
            1 => cell_count(field) > 1 && !has_word(field) && !is_quantity(field),
            _ => field.chars().count() <= 1 || whole_number(field).is_some(),
        };
        !neighbours.into_iter().flatten().any(may_be_tiles)
            || self.text.split("  ").any(|part| part.trim() == self.fields[span.clone()].join(" "))
    }
}

/// Whether a row is `,0,1,2,...,moves` as pandas writes it: a count, and other names over numbers.
fn is_numbered_header(names: &[String], below: &[String]) -> bool {
    let numbers: Vec<_> = names.iter().filter_map(|name| whole_number(name)).collect();
    numbers.len() >= 4
        && numbers.windows(2).all(|pair| pair[1].wrapping_sub(pair[0]) == 1)
        && names.iter().zip(below).any(|(name, field)| !is_quantity(name) && is_quantity(field))
}

/// The spans that have a quality, or all if none has it.
fn preferring(spans: Vec<Span>, has_it: impl Fn(&Span) -> bool) -> Vec<Span> {
    if spans.iter().any(&has_it) { spans.into_iter().filter(has_it).collect() } else { spans }
}

/// A span as `--columns` takes it.
fn list(span: &Span) -> String {
    if span.len() == 1 { span.end.to_string() } else { format!("{}-{}", span.start + 1, span.end) }
}
