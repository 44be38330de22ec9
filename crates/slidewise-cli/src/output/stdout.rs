//! Buffered standard output, and records on it as JSON Lines.

use std::io::{self, BufWriter, Stdout, Write};

use serde::Serialize;

use crate::error::CommandError;
use crate::system::interrupt::Interrupt;

/// Half of what a pipe holds, so that its reader can work while the next buffer is filled.
const BUFFER: usize = 32 << 10;

pub type Out = BufWriter<Interruptible>;

/// Standard output, which a full pipe can block.
pub struct Interruptible(Stdout, Interrupt);

impl Write for Interruptible {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.blocking(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn open(interrupt: Interrupt) -> Out {
    BufWriter::with_capacity(BUFFER, Interruptible(io::stdout(), interrupt))
}

/// Writes a record as one line of JSON, as it is serialized.
pub fn write_json(out: &mut Out, record: impl Serialize) -> Result<(), CommandError> {
    serde_json::to_writer(&mut *out, &record).map_err(io::Error::from)?;
    Ok(out.write_all(b"\n")?)
}
