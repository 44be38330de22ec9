//! Decides from the first rows whether an input is a table, and fixes the columns of its board.

use super::Table;
use super::spans::{self, Span};
use super::split::{DELIMITERS, Splitter};
use crate::fields::{board_in, cell_count, names_board, names_goal};
use crate::options::Hints;
use crate::text::Role;
use crate::token::{has_word, is_quantity, whole_number};
use crate::{Columns, Error, Remedy};

/// What some lines are, as far as they show.
pub(crate) enum Survey {
    Nothing,
    /// A header that names the board's column, and no row yet that has a board.
    Header,
    /// Rows that have a board, but do not yet settle its columns.
    Candidate,
    Table(Box<Table>),
}

/// Surveys the first lines of an input. With `is_over`, no more will be shown.
pub(crate) fn survey(text: &[u8], hints: Hints<'_>, is_over: bool) -> Survey {
    let mut found = Survey::Nothing;
    let is_tried = |delimiter: &u8| text.contains(delimiter) || hints.options.columns.is_some();
    for delimiter in DELIMITERS.into_iter().filter(is_tried) {
        match Sample::new(text, delimiter, hints).survey(is_over) {
            Survey::Nothing => {}
            // A board in one field of this table would be a run of fields with the next delimiter.
            Survey::Header => found = Survey::Header,
            settled => return settled,
        }
    }
    found
}

struct Row {
    /// Where it starts in the input.
    offset: usize,
    fields: Vec<String>,
    spans: Vec<Span>,
    /// Its text, as the pieces between runs of several spaces.
    wide_parts: Vec<String>,
}

/// The first rows of an input, as one delimiter splits them.
struct Sample<'a> {
    rows: Vec<Row>,
    delimiter: u8,
    hints: Hints<'a>,
}

impl<'a> Sample<'a> {
    fn new(text: &[u8], delimiter: u8, hints: Hints<'a>) -> Self {
        let (mut splitter, mut rows, mut offset) = (Splitter::new(delimiter), Vec::new(), 0);
        while let Some((fields, length)) = splitter.row(&text[offset..]) {
            let line = String::from_utf8_lossy(&text[offset..offset + length]);
            if !super::is_padding(&fields) {
                let has_others = fields.len() > 1 && !line.starts_with("# ");
                let spans =
                    if has_others { spans::find(&fields, delimiter, hints) } else { Vec::new() };
                let wide_parts = line.split("  ").map(|part| part.trim().to_owned()).collect();
                rows.push(Row { offset, fields, spans, wide_parts });
            }
            offset += length;
        }
        Self { rows, delimiter, hints }
    }

    fn survey(mut self, is_over: bool) -> Survey {
        self.unmask_numbered_header();
        if let Some(columns) = &self.hints.options.columns {
            return self.with_columns(columns, is_over);
        }
        let Some(first) = self.rows.iter().position(|row| !row.spans.is_empty()) else {
            return self.with_name("board", is_over);
        };
        let header = self.header_above(first);
        let row = &self.rows[first];
        // One or two boards that have only a word before them may be a start and its goal.
        let is_named = row.fields.len() == row.spans[0].len() + 1
            && row.fields[0].chars().all(char::is_alphabetic)
            && has_word(&row.fields[0]);
        let is_pair = is_named && self.rows.len() - first <= 2;
        if header.is_none() && is_pair && !is_over && Role::of(&row.fields[0]).is_none() {
            return Survey::Candidate;
        } else if header.is_none() && (is_pair || row.spans[0].len() == row.fields.len()) {
            return Survey::Nothing;
        }
        let mut spans = self.agreed(2);
        // Any other row with numbers may be a part of the same, larger board.
        let has_numbers = |row: &&Row| row.fields.iter().any(|it| it.contains(char::is_numeric));
        let is_alone = !self.rows[..first].iter().any(is_data)
            && self.rows[first..].iter().filter(has_numbers).all(|row| !row.spans.is_empty());
        let is_settled =
            header.is_some() || row.spans.iter().all(|span| self.is_square_field(row, span));
        if spans.is_empty() && (is_settled || (is_over && is_alone)) {
            spans = self.agreed(1);
        } else if spans.is_empty() {
            return Survey::Candidate;
        }
        if let Some(header) = header {
            spans = self.named_by(&self.rows[header], spans);
        }
        let overlap = spans.windows(2).find(|pair| pair[0].end > pair[1].start);
        let doubt = match (overlap, &spans[..]) {
            (Some(_), _) if !is_over => return Survey::Candidate,
            (Some(pair), _) => {
                Some(format!("both {} and {} are a board", name(&pair[0]), name(&pair[1])))
            }
            (_, [span])
                if !is_settled && self.agreed(2).is_empty() && !self.is_set_off(row, span) =>
            {
                Some(format!(
                    "{} are a board, but the number beside them may be one of its tiles",
                    name(span)
                ))
            }
            _ => None,
        };
        let remedy = Remedy::Columns(Some(list(&spans[0])));
        let mut table = self.table(header, first, spans);
        table.doubt = doubt.map(|reason| Error::ambiguous(1, reason, remedy));
        Survey::Table(table)
    }

    /// The table whose columns the caller has chosen.
    fn with_columns(&self, columns: &Columns, is_over: bool) -> Survey {
        if columns.ranges.is_none() {
            return self.with_name(&columns.name, is_over);
        }
        let has_board = |row: &Row| {
            let picked = super::pick(&row.fields, columns, self.delimiter);
            picked.is_some_and(|text| board_in(&text, self.hints).is_some())
        };
        let Some(first) = self.rows.iter().position(|row| row.fields.len() > 1 && has_board(row))
        else {
            return Survey::Nothing;
        };
        let indices = columns.indices(self.rows[first].fields.len()).unwrap_or_default();
        // The first row may be a header that numbers the columns.
        if indices.len() > 1
            && !is_over
            && first + 1 == self.rows.len()
            && self.header_above(first).is_none()
        {
            return Survey::Candidate;
        }
        let first = first
            + usize::from(self.rows[first].spans.is_empty() && self.is_numbered_header(first));
        let span = indices[0]..indices[0] + indices.len();
        Survey::Table(self.table(self.header_above(first), first, vec![span]))
    }

    /// The table in which a header gives the board's column this name.
    fn with_name(&self, name: &str, is_over: bool) -> Survey {
        let column =
            |row: &Row| row.fields.iter().position(|field| field.eq_ignore_ascii_case(name));
        let is_asked = self.hints.options.columns.is_some();
        let is_header = |row: &Row| {
            column(row).is_some() && (row.fields.len() > 1 || is_asked && self.delimiter == b' ')
        };
        let Some(header) = self.rows.iter().position(is_header) else { return Survey::Nothing };
        let (names, start) = (&self.rows[header], column(&self.rows[header]).unwrap_or_default());
        // The name may stand over several fields, such as those of `1 0 3 4 2 5 7 8 6` between spaces.
        let span_in = |row: &Row| {
            let span = start..(start + 1 + row.fields.len()).checked_sub(names.fields.len())?;
            let text = spans::text(row.fields.get(span.clone())?, self.delimiter);
            let is_last_resort = is_over && span.len() == 1 && self.delimiter != b' ';
            (is_last_resort || board_in(&text, self.hints).is_some()).then_some(span)
        };
        match (header + 1..self.rows.len())
            .find_map(|first| Some((first, span_in(&self.rows[first])?)))
        {
            Some((first, span)) if is_asked || self.delimiter != b' ' => {
                let mut table = self.table(Some(header), first, vec![span]);
                table.board = Some(start);
                Survey::Table(table)
            }
            None if self.delimiter != b' ' => Survey::Header,
            _ => Survey::Nothing,
        }
    }

    fn table(&self, header: Option<usize>, first: usize, spans: Vec<Span>) -> Box<Table> {
        let row =
            self.rows.iter().find(|row| row.spans.contains(&spans[0])).unwrap_or(&self.rows[first]);
        let alike = || self.rows.iter().filter(|other| other.spans.contains(&spans[0]));
        let numbers_after = spans::numbers_after(&row.fields, &spans[0]);
        let is_regular =
            alike().all(|it| spans::numbers_after(&it.fields, &spans[0]) == numbers_after);
        let above = self.rows[..first].iter().rev().take_while(|row| is_data(row)).count();
        let below_header = header
            .map(|header| header + 1 + usize::from(self.is_units(header + 1, row, &spans[0])));
        let mut table = Table::new(self.delimiter, row.fields.len(), spans.clone());
        table.skipped = self.rows[below_header.unwrap_or(first - above).min(first)].offset;
        table.numbers_after = (spans[0].len() > 1 && is_regular).then_some(numbers_after);
        if let Some(header) = header {
            table.set_header(self.rows[header].fields.clone(), self.hints);
        }
        Box::new(table)
    }

    /// The spans that hold a board in the most rows, if those are at least `least`.
    fn agreed(&self, least: usize) -> Vec<Span> {
        let partial = || self.rows.iter().flat_map(|row| &row.spans);
        let support = |span: &Span| partial().filter(|other| *other == span).count();
        let most = partial().map(support).max().unwrap_or_default().max(least);
        let mut spans: Vec<Span> = Vec::new();
        for span in partial().filter(|span| support(span) == most) {
            if !spans.contains(span) {
                spans.insert(spans.partition_point(|it| it.start < span.start), span.clone());
            }
        }
        spans
    }

    /// Of overlapping spans, those that start where the names in a header change: `id,t0,t1,...`.
    fn named_by(&self, header: &Row, spans: Vec<Span>) -> Vec<Span> {
        let stem =
            |index: usize| header.fields.get(index).map(|it| it.replace(char::is_numeric, ""));
        let has_one_name = |span: &&Span| stem(span.start) == stem(span.end - 1);
        let named: Vec<_> = spans.iter().filter(has_one_name).cloned().collect();
        if named.is_empty() { spans } else { named }
    }

    /// The row that names the columns of the row at `first`.
    fn header_above(&self, first: usize) -> Option<usize> {
        let row = &self.rows[first];
        let merged = row.fields.len() - row.spans.first().map_or(0, |span| span.len() - 1);
        let is_header = |index: &usize| {
            let fields = &self.rows[*index].fields;
            let words = fields.iter().filter(|field| field.contains(char::is_alphabetic)).count();
            (fields.len() == row.fields.len() || fields.len() == merged)
                && fields.len() > 1
                && (self.is_numbered_header(*index)
                    || (words * 2 >= fields.len() && !is_data(&self.rows[*index])))
        };
        let has_known_name = |index: &usize| {
            self.rows[*index]
                .fields
                .iter()
                .any(|name| names_board(name) || names_goal(name, self.hints))
        };
        let headers = || (0..first).filter(is_header);
        match self.delimiter {
            // Any title is a row of words, and one such as "Start state" names no columns.
            b' ' => headers()
                .next_back()
                .filter(|_| row.fields.len() > row.spans.first().map_or(0, Span::len)),
            _ => {
                let filled = |index: &usize| {
                    self.rows[*index].fields.iter().filter(|it| !it.is_empty()).count()
                };
                headers().rev().max_by_key(|index| (has_known_name(index), filled(index)))
            }
        }
    }

    /// Whether a row is `,0,1,2,...,moves` as pandas writes it: a count, and words over numbers.
    fn is_numbered_header(&self, index: usize) -> bool {
        let (Some(row), Some(next)) = (self.rows.get(index), self.rows.get(index + 1)) else {
            return false;
        };
        let numbers: Vec<_> = row.fields.iter().filter_map(|field| whole_number(field)).collect();
        let is_over_number =
            |(name, field): (&String, &String)| whole_number(name).is_none() && is_quantity(field);
        numbers.len() >= 4
            && numbers.windows(2).all(|pair| pair[1].wrapping_sub(pair[0]) == 1)
            && row.fields.iter().zip(&next.fields).any(is_over_number)
            && self.rows[..index].iter().all(|row| row.spans.is_empty())
    }

    /// A header that numbers its columns looks like a solved board.
    fn unmask_numbered_header(&mut self) {
        if let Some(index) = (0..self.rows.len()).find(|&index| self.is_numbered_header(index)) {
            self.rows[index].spans.clear();
        }
    }

    /// Whether the row under a header gives units: it has no digit where `data` has a number.
    fn is_units(&self, index: usize, data: &Row, span: &Span) -> bool {
        let fields = &self.rows[index.min(self.rows.len() - 1)].fields;
        let is_unit = |(unit, field): (&String, &String)| !unit.is_empty() && is_quantity(field);
        let has_no_board =
            fields.get(span.start).is_none_or(|it| !has_word(it) || it.starts_with(['(', '[']));
        !fields.iter().any(|field| field.contains(char::is_numeric))
            && (has_no_board || fields.iter().zip(&data.fields).any(is_unit))
    }

    fn is_square_field(&self, row: &Row, span: &Span) -> bool {
        let board = || board_in(&row.fields[span.start], self.hints);
        span.len() == 1
            && board().is_some_and(|board| board.size.is_square() && board.size.width > 2)
    }

    /// Whether the neighbours of a span differ from its tiles in their looks or their spacing.
    fn is_set_off(&self, row: &Row, span: &Span) -> bool {
        let neighbours = [span.start.checked_sub(1), Some(span.end)];
        let mut neighbours = neighbours.into_iter().filter_map(|index| row.fields.get(index?));
        let could_be_tiles = |field: &String| match span.len() {
            1 => {
                !has_word(field)
                    && field.len() > 2
                    && is_quantity(field) == whole_number(field).is_some()
            }
            _ => field.chars().count() <= 1 || whole_number(field).is_some(),
        };
        !neighbours.any(could_be_tiles)
            || row.wide_parts.contains(&row.fields[span.clone()].join(" "))
    }
}

/// Whether a row has a board, or enough digits to have a damaged one.
fn is_data(row: &Row) -> bool {
    let is_tile = |field: &&String| field.len() <= 3 && whole_number(field).is_some();
    let is_mostly_digits = |field: &String| {
        field.matches(char::is_numeric).count() * 2 >= field.replace([' ', ','], "").len()
    };
    !row.fields[0].starts_with("# ")
        && row.fields[0] != "#"
        && (!row.spans.is_empty()
            || row.fields.iter().filter(is_tile).count() >= 5
            || row.fields.iter().any(|field| cell_count(field) >= 6 && is_mostly_digits(field)))
}

/// A span as `--columns` takes it.
fn list(span: &Span) -> String {
    if span.len() == 1 { span.end.to_string() } else { format!("{}-{}", span.start + 1, span.end) }
}

fn name(span: &Span) -> String {
    format!("column{} {}", if span.len() == 1 { "" } else { "s" }, list(span))
}
