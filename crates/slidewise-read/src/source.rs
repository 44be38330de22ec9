//! A stream as a window of UTF-8 in which every line ends with `\n`, whatever the stream has.

use std::io::{self, Read};

use memchr::{memchr, memchr_iter, memmem};

use crate::{Error, ErrorKind};

/// The most text that one board may take.
pub(crate) const MAX_TEXT: usize = 16 << 20;
/// A JSON object that must be kept whole has room for the moves of any solution.
pub(crate) const MAX_KEPT_OBJECT: usize = 1 << 30;
/// The first read is small, since most inputs are. It is no smaller than the buffer of standard
/// input, which would otherwise keep bytes back where a caller that polls cannot see them.
const FIRST_READ: usize = 8 << 10;
const LARGEST_READ: usize = 64 << 10;

/// The text that has been read and not yet used.
pub(crate) struct Window {
    text: Vec<u8>,
    start: usize,
    /// The line on which the rest starts, counted from 1.
    pub line: usize,
    /// Whether the stream has ended.
    pub is_last: bool,
}

impl Window {
    #[inline]
    pub fn rest(&self) -> &[u8] {
        &self.text[self.start..]
    }

    pub fn consume(&mut self, bytes: usize) {
        self.consume_lines(bytes, memchr_iter(b'\n', &self.rest()[..bytes]).count());
    }

    /// Consumes bytes that are known to be so many lines.
    #[inline]
    pub fn consume_lines(&mut self, bytes: usize, lines: usize) {
        (self.start, self.line) = (self.start + bytes, self.line + lines);
    }

    /// Shortens an unfinished object of our JSON by its moves, of which there can be any number.
    pub fn drop_moves(&mut self) {
        const KEY: &[u8] = br#""moves":""#;
        let Some(key) = memmem::find(self.rest(), KEY) else { return };
        let start = self.start + key + KEY.len();
        let end = memchr(b'"', &self.text[start..]).map_or(self.text.len(), |end| start + end);
        self.text.drain(start..end);
    }
}

pub(crate) fn too_long(line: usize) -> Error {
    let reason = format!("a board may take at most {} MiB of text", MAX_TEXT >> 20);
    Error::new(ErrorKind::TooLarge, line, reason)
}

pub(crate) struct Source<R> {
    #[cfg(not(target_family = "wasm"))]
    stream: encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>,
    /// The web page has only strings, and is spared the download of a decoder.
    #[cfg(target_family = "wasm")]
    stream: R,
    /// The bytes of one read.
    raw: Vec<u8>,
    after_return: bool,
    pub window: Window,
}

impl<R: Read> Source<R> {
    pub fn new(stream: R) -> Self {
        #[cfg(not(target_family = "wasm"))]
        let stream = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .utf8_passthru(true)
            .build(stream);
        let window = Window { text: Vec::new(), start: 0, line: 1, is_last: false };
        Self { stream, raw: vec![0; FIRST_READ], after_return: false, window }
    }

    /// Reads from the stream once.
    pub fn refill(&mut self) -> Result<(), Error> {
        let Window { text, start, is_last, .. } = &mut self.window;
        text.drain(..std::mem::take(start));
        let count = match self.stream.read(&mut self.raw) {
            Ok(count) => count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            Err(error) => return Err(Error::of_input(ErrorKind::Io, error)),
        };
        let mut bytes = &self.raw[..count];
        while !bytes.is_empty() {
            if std::mem::take(&mut self.after_return) {
                bytes = bytes.strip_prefix(b"\n").unwrap_or(bytes);
            }
            let end = memchr(b'\r', bytes);
            text.extend_from_slice(&bytes[..end.unwrap_or(bytes.len())]);
            text.extend(end.map(|_| b'\n'));
            self.after_return = end.is_some();
            bytes = end.map_or(&[], |end| &bytes[end + 1..]);
        }
        *is_last = count == 0;
        if *is_last && text.last().is_some_and(|&last| last != b'\n') {
            text.push(b'\n');
        }
        if count == self.raw.len() {
            self.raw.resize(LARGEST_READ, 0);
        }
        Ok(())
    }
}
