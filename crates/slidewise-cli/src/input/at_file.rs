//! An option's value, which `@FILE` takes from a file and `@-` from standard input.

use std::fs::File;
use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use slidewise::quantities::format_bytes;

use crate::error::CommandError;
use crate::output::screen::Screen;

/// The text that the `argument` of `flag` stands for. A file must be shorter than `max_bytes`.
pub fn text(
    flag: &str,
    argument: &str,
    max_bytes: u64,
    screen: &Screen,
) -> Result<String, CommandError> {
    let Some(path) = argument.strip_prefix('@') else { return Ok(argument.into()) };
    screen
        .wait(|| read(path, max_bytes))?
        .map_err(|error| CommandError::bad(format!("{flag}: {path}: {error}")))
}

fn read(path: &str, max_bytes: u64) -> io::Result<String> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let (mut source, mut text) = (source.take(max_bytes), String::new());
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(&mut source)
        .read_to_string(&mut text)?;
    if source.limit() == 0 {
        return Err(io::Error::other(format!(
            "the file may take at most {}",
            format_bytes(max_bytes)
        )));
    }
    Ok(text)
}
