//! Splits the rows of a table into fields.

use csv_core::{ReadFieldResult, ReaderBuilder};
use memchr::memchr;

/// The delimiters, in the order in which they are tried. A space stands for any run of spaces.
pub(super) const DELIMITERS: [char; 5] = ['\t', '|', ';', ',', ' '];

pub(super) struct Splitter {
    pub delimiter: char,
    csv: csv_core::Reader,
}

impl Splitter {
    pub fn new(delimiter: char) -> Self {
        let csv = ReaderBuilder::new().delimiter(delimiter as u8).quoting(delimiter != '|').build();
        Self { delimiter, csv }
    }

    /// The fields of the row that `text` starts with, and the row's length, if it is all there.
    pub fn row(&mut self, text: &[u8]) -> Option<(Vec<String>, usize)> {
        let line = &text[..memchr(b'\n', text)?];
        // A comment may hold a quote that is never closed.
        if self.delimiter == ' ' || line.trim_ascii().is_empty() || line.starts_with(b"# ") {
            let words = String::from_utf8_lossy(line).split_whitespace().map(Into::into).collect();
            return Some((self.tidy(words), line.len() + 1));
        }
        let (mut fields, mut field, mut length, mut buffer) = (Vec::new(), Vec::new(), 0, [0; 256]);
        self.csv.reset();
        while length < text.len() {
            let (result, read, written) = self.csv.read_field(&text[length..], &mut buffer);
            field.extend_from_slice(&buffer[..written]);
            length += read;
            if let ReadFieldResult::Field { record_end } = result {
                // Excel keeps the zero in front of `="012345678"`.
                let text = field.strip_prefix(b"=\"").and_then(|it| it.strip_suffix(b"\""));
                fields.push(String::from_utf8_lossy(text.unwrap_or(&field)).trim().to_owned());
                field.clear();
                if record_end {
                    return Some((self.tidy(fields), length));
                }
            }
        }
        None
    }

    /// Drops the outer bars of Markdown, and joins the pieces of a list that was not quoted, or
    /// of a string between spaces.
    fn tidy(&self, mut fields: Vec<String>) -> Vec<String> {
        if self.delimiter == '|' && fields.first().is_some_and(String::is_empty) {
            fields.remove(0);
            fields.pop_if(|last| last.is_empty());
        }
        let is_open = |field: &&mut String| {
            let count = |marks: &[char]| field.matches(marks).count();
            let inner = field.trim_start_matches(['[', '(']);
            let is_list = inner.len() < field.len() && inner.starts_with(char::is_numeric);
            let is_unclosed = count(&['[', '(', '{']) > count(&[']', ')', '}']);
            let is_spaced = self.delimiter == ' ';
            (is_unclosed && (is_list || is_spaced)) || (is_spaced && count(&['"']) % 2 == 1)
        };
        let mut joined = Vec::new();
        for field in fields {
            match joined.last_mut().filter(is_open) {
                Some(open) => open.extend([self.delimiter].into_iter().chain(field.chars())),
                None => joined.push(field),
            }
        }
        joined
    }

    /// The text of a board that has several fields. Those that are single tiles may be empty.
    pub fn join(&self, fields: &[String]) -> String {
        fields.join(if self.delimiter == ' ' { " " } else { "," })
    }
}
