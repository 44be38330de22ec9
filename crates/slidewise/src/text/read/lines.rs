//! A stream of bytes as numbered lines, whatever its encoding and its line ends.

use std::io::{ErrorKind, Read};

use memchr::{memchr, memchr2, memmem};

use super::error::{MAX_TEXT, ReadError, ReadErrorKind};

/// The first read is small, since most inputs are. It is no smaller than the buffer of standard
/// input, which would otherwise keep bytes back where a caller that polls cannot see them.
const FIRST_READ: usize = 8 << 10;
const LARGEST_READ: usize = 64 << 10;
/// A line that must be kept whole has room for the moves of any solution.
const MAX_WHOLE_LINE: usize = 1 << 30;

pub(super) struct LineBuffer<R> {
    #[cfg(not(target_family = "wasm"))]
    source: encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>,
    /// The web page has only strings, and is spared the download of a decoder.
    #[cfg(target_family = "wasm")]
    source: R,
    /// The bytes of one read.
    raw: Vec<u8>,
    /// Text from which a line starts at `start`, with no line end before `searched`.
    text: Vec<u8>,
    start: usize,
    searched: usize,
    after_return: bool,
    ended: bool,
    number: usize,
    keeps_moves: bool,
}

impl<R: Read> LineBuffer<R> {
    pub fn new(source: R, keeps_moves: bool) -> Self {
        #[cfg(not(target_family = "wasm"))]
        let source = encoding_rs_io::DecodeReaderBytes::new(source);
        Self {
            source,
            raw: vec![0; FIRST_READ],
            text: Vec::new(),
            start: 0,
            searched: 0,
            after_return: false,
            ended: false,
            number: 0,
            keeps_moves,
        }
    }

    /// The next line that has been read in full, without its end.
    #[inline]
    pub fn next(&mut self) -> Option<(usize, &[u8])> {
        if self.after_return && self.start < self.text.len() {
            self.start += usize::from(self.text[self.start] == b'\n');
            (self.searched, self.after_return) = (self.start, false);
        }
        let start = self.start;
        let end = match memchr2(b'\n', b'\r', &self.text[self.searched..]) {
            Some(offset) => self.searched + offset,
            None if self.ended && start < self.text.len() => self.text.len(),
            None => {
                self.searched = self.text.len();
                return None;
            }
        };
        self.after_return = self.text.get(end) == Some(&b'\r');
        self.start = self.text.len().min(end + 1);
        self.searched = self.start;
        self.number += 1;
        Some((self.number, &self.text[start..end]))
    }

    pub fn is_exhausted(&self) -> bool {
        self.ended && self.start == self.text.len()
    }

    /// Whether the start of another line has been read, so that the rest is on its way.
    pub fn is_within_line(&self) -> bool {
        self.start < self.text.len()
    }

    /// Reads from the source once.
    pub fn refill(&mut self) -> Result<(), ReadError> {
        self.text.drain(..self.start);
        (self.start, self.searched) = (0, self.searched - self.start);
        let fits = match self.keeps_moves {
            true => {
                self.searched <= MAX_TEXT
                    || (self.text[0] == b'{' && self.searched <= MAX_WHOLE_LINE)
            }
            false => self.searched <= MAX_TEXT || self.drop_moves(),
        };
        if !fits {
            return Err(ReadError::too_long(self.number + 1));
        }
        let count = match self.source.read(&mut self.raw) {
            Ok(count) => count,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            Err(error) => return Err(ReadError::of_input(ReadErrorKind::Io, error)),
        };
        self.ended = count == 0;
        self.text.extend_from_slice(&self.raw[..count]);
        if count == self.raw.len() {
            self.raw.resize(LARGEST_READ, 0);
        }
        Ok(())
    }

    /// Shortens an unfinished line of our JSON by the moves in it, of which there can be any number.
    fn drop_moves(&mut self) -> bool {
        const KEY: &[u8] = br#""moves":""#;
        let Some(key) = memmem::find(&self.text, KEY) else { return false };
        let start = key + KEY.len();
        let end = memchr(b'"', &self.text[start..]).map_or(self.text.len(), |end| start + end);
        self.text.drain(start..end);
        self.searched = 0;
        self.text.len() <= MAX_TEXT
    }
}
