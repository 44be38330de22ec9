//! Finds where a value ends, without parsing it, so that a list can be read item by item.

use memchr::{memchr, memchr3};

/// The length of the spaces, commas, comments and code fences that `text` starts with. A comment
/// counts only once its line is complete.
pub(super) fn skip_gap(text: &[u8]) -> usize {
    let mut rest = text;
    loop {
        rest = match rest {
            [b' ' | b'\t' | b'\n' | b',' | b';' | 0x1a, after @ ..] => after,
            [b'#' | b'`', ..] => match memchr(b'\n', rest) {
                Some(end) => &rest[end..],
                None => break,
            },
            _ => break,
        };
    }
    text.len() - rest.len()
}

/// How far a value has been scanned. More of its text may come later.
#[derive(Default)]
pub(super) struct Scan {
    at: usize,
    depth: usize,
    /// The quote of the string that is open.
    quote: Option<u8>,
}

impl Scan {
    /// The length of the value that `text` starts with, if it is all there.
    ///
    /// A broken value ends where an object starts a line in a place that cannot hold one, and a
    /// broken string ends with its line. With `is_line`, so does any value.
    pub fn length(&mut self, text: &[u8], is_line: bool) -> Option<usize> {
        let is_bare = !b"[{(\"'".contains(text.first()?);
        loop {
            if let Some(quote) = self.quote {
                let rest = text.get(self.at..)?;
                self.at += memchr3(quote, b'\\', b'\n', rest).unwrap_or(rest.len());
            }
            let is_word = is_bare && self.depth == 0;
            match (*text.get(self.at)?, self.quote) {
                (b'\n', Some(_)) => return Some(self.at),
                (b'\\', Some(_)) => self.at += usize::from(*text.get(self.at + 1)? != b'\n'),
                (_, Some(_)) => self.quote = None,
                (b'\n', None) if is_word => return Some(self.at),
                (b',' | b']', None) if is_word && self.at > 0 && !is_line => return Some(self.at),
                (b'\n', None) => {
                    let last = text[..self.at].trim_ascii_end().last().unwrap_or(&b' ');
                    let is_cut = is_line && !b"[{".contains(last) && !text.starts_with(b"{\n");
                    if is_cut || (!b"[:".contains(last) && *text.get(self.at + 1)? == b'{') {
                        return Some(self.at);
                    }
                }
                (quote @ (b'"' | b'\''), None) if !is_bare => self.quote = Some(quote),
                (b'[' | b'{' | b'(', None) => self.depth += 1,
                (b']' | b'}' | b')', None) => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            self.at += 1;
            if self.depth == 0 && self.quote.is_none() && !is_bare {
                return Some(self.at);
            }
        }
    }
}
