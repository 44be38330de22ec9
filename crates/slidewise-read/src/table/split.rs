//! Splits the rows of a table into fields.

use csv_core::{ReadFieldResult, ReaderBuilder};
use memchr::memchr;

/// The delimiters, in the order in which they are tried. A space stands for any run of spaces.
pub(super) const DELIMITERS: [u8; 5] = *b"\t|;, ";

pub(super) struct Splitter {
    pub delimiter: u8,
    csv: csv_core::Reader,
    /// Room for a piece of one field.
    buffer: [u8; 256],
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        let csv = ReaderBuilder::new().delimiter(delimiter).quoting(delimiter != b'|').build();
        Self { delimiter, csv, buffer: [0; 256] }
    }

    /// The fields of the row that `text` starts with, and the row's length, if it is all there.
    pub fn row(&mut self, text: &[u8]) -> Option<(Vec<String>, usize)> {
        let line = &text[..memchr(b'\n', text)?];
        // A comment may hold a quote that is never closed.
        if self.delimiter == b' ' || line.trim_ascii().is_empty() || line.starts_with(b"# ") {
            let fields = words(&String::from_utf8_lossy(line), self.delimiter);
            return Some((fields, line.len() + 1));
        }
        let (mut fields, mut field, mut length) = (Vec::new(), Vec::new(), 0);
        self.csv.reset();
        while length < text.len() {
            let (result, read, written) = self.csv.read_field(&text[length..], &mut self.buffer);
            field.extend_from_slice(&self.buffer[..written]);
            length += read;
            if let ReadFieldResult::Field { record_end } = result {
                fields.push(String::from_utf8_lossy(&field).trim().to_owned());
                field.clear();
                if record_end {
                    return Some((self.tidy(fields), length));
                }
            }
        }
        None
    }

    /// Drops the outer bars of Markdown, and joins the pieces of a list that was not quoted.
    fn tidy(&self, mut fields: Vec<String>) -> Vec<String> {
        if self.delimiter == b'|' && fields[0].is_empty() {
            fields.remove(0);
            fields.pop_if(|last| last.is_empty());
        }
        let mut index = 0;
        while index < fields.len() {
            let mut depth = 0;
            let closes = |field: &String| {
                depth += field.chars().map(nesting).sum::<isize>();
                depth <= 0
            };
            let inner = fields[index].trim_start_matches(['[', '(', '{']);
            let opens_list =
                inner.len() < fields[index].len() && inner.starts_with(char::is_numeric);
            if opens_list && let Some(last @ 1..) = fields[index..].iter().position(closes) {
                let list =
                    fields[index..=index + last].join(&char::from(self.delimiter).to_string());
                fields.splice(index..=index + last, [list]);
            }
            index += 1;
        }
        fields
    }
}

/// The fields of a line as `--columns` counts them: between the first kind of delimiter that it has.
pub(super) fn columns(line: &str) -> Vec<String> {
    let delimiter = DELIMITERS.into_iter().find(|&it| line.contains(char::from(it)));
    words(line, delimiter.unwrap_or(b' '))
}

/// The pieces of a line between delimiters that are outside quotes and brackets.
fn words(line: &str, delimiter: u8) -> Vec<String> {
    let (mut depth, mut is_quoted) = (0, false);
    let is_delimiter = |c: char| {
        (depth, is_quoted) = ((depth + nesting(c)).max(0), is_quoted != (c == '"'));
        let is_mark =
            if delimiter == b' ' { c.is_whitespace() } else { c == char::from(delimiter) };
        is_mark && depth == 0 && !is_quoted
    };
    let words = line.split(is_delimiter).filter(|word| delimiter != b' ' || !word.is_empty());
    words.map(|word| word.trim().trim_matches('"').to_owned()).collect()
}

fn nesting(c: char) -> isize {
    isize::from("[({".contains(c)) - isize::from("])}".contains(c))
}
