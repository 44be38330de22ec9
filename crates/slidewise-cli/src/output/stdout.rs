//! Buffered standard output, and records on it as JSON Lines.

use std::cell::RefCell;
use std::io::{self, BufWriter, Stdout, Write};

use serde::{Serialize, Serializer};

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

/// A record of any type.
pub trait Record {
    fn write(&self, out: &mut Out) -> Result<(), CommandError>;
    /// Writes it with one more field, `steps`, which is streamed.
    fn write_with_steps(&self, out: &mut Out, steps: Option<Strings>) -> Result<(), CommandError>;
}

type Strings<'a> = &'a mut dyn Iterator<Item = String>;

impl<T: Serialize> Record for T {
    fn write(&self, out: &mut Out) -> Result<(), CommandError> {
        write_json(out, self)
    }

    fn write_with_steps(&self, out: &mut Out, steps: Option<Strings>) -> Result<(), CommandError> {
        #[derive(Serialize)]
        struct WithSteps<'a, T> {
            #[serde(flatten)]
            record: T,
            steps: Option<Streamed<'a>>,
        }
        write_json(out, WithSteps { record: self, steps: steps.map(RefCell::new).map(Streamed) })
    }
}

/// A list that is serialized as it is made.
struct Streamed<'a>(RefCell<Strings<'a>>);

impl Serialize for Streamed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}
