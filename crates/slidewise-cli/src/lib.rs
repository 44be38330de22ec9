//! The `slidewise` command, as a function, so that other packages can install the same command.
//!
//! It only translates: `args` and `input` come in, the library does the work, and each of the
//! `commands` puts its answers on the `screen`, as `json` or in `words`.

mod args;
mod batch;
mod commands;
mod given_moves;
mod input;
mod interrupt;
mod json;
mod progress;
mod screen;
mod words;

use std::ffi::OsString;
use std::io;

// The Python package takes the same spellings for its keywords.
#[doc(hidden)]
pub use args::{bytes, duration};
use screen::Screen;

/// Runs the command line `args`, whose first item is the program's name, and returns the exit
/// status. It takes over Ctrl-C, and may end the process when that is pressed.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let command = match commands::parse(args.into_iter().map(Into::into).collect()) {
        Ok(command) => command,
        Err(usage) => {
            let failed =
                usage.print().is_err_and(|error| error.kind() != io::ErrorKind::BrokenPipe);
            return if usage.use_stderr() || failed { Status::Bad } else { Status::Answered } as u8;
        }
    };
    let screen = Screen::new();
    let outcome = command.run(&screen);
    screen.finish(outcome) as u8
}

/// The exit statuses. The highest that applies wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Answered = 0,
    /// A proof ran out of time or memory, or a verdict is no.
    No = 1,
    /// The input or the usage is bad, or the output cannot be written.
    Bad = 2,
    Interrupted = 130,
}

/// Why a command ends early, or why one board has no answer.
#[derive(Debug)]
enum Stop {
    /// It costs the board at hand its answer, if there is one. Otherwise it ends the command.
    Failed(Status, String),
    /// It ends the command, with [`Status::Bad`].
    Fatal(String),
    Interrupted,
    /// Nobody reads the output any more.
    Closed,
}

impl Stop {
    fn bad(reason: impl ToString) -> Self {
        Self::Failed(Status::Bad, reason.to_string())
    }
}

/// A failure to write the output. Other failures of I/O get messages that name their files.
impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Closed,
            _ => Self::Fatal(format!("cannot write the output: {error}")),
        }
    }
}

impl From<slidewise::Error> for Stop {
    fn from(error: slidewise::Error) -> Self {
        use slidewise::Error;
        match error {
            Error::Checkpoint { .. } => Self::Fatal(error.to_string()),
            Error::Stopped => Self::Failed(Status::No, "ran out of time; see --time-limit".into()),
            Error::Memory { .. } => Self::Failed(Status::No, format!("{error}; see --memory")),
            _ => Self::bad(error),
        }
    }
}
