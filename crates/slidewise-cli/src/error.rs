//! Exit statuses, and the library's errors as the command words them, with flags as remedies.

use std::fmt::Display;
use std::io;

use slidewise::{Error, MovesError, Remedy, ScrambleError, Unsolvable};

/// The exit statuses. The highest that applies wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Answered = 0,
    /// A proof ran out of time or memory, or a verdict is no.
    No = 1,
    /// The input or the usage is bad, or the output cannot be written.
    Bad = 2,
    Interrupted = 130,
}

/// Why a command ends early, or why one board has no answer.
#[derive(Debug)]
pub enum CommandError {
    /// It costs the board at hand its answer, if there is one. Otherwise it ends the command.
    Failed(Status, String),
    /// It ends the command, with [`Status::Bad`].
    Fatal(String),
    Interrupted,
    /// Nobody reads the output any more.
    Closed,
}

impl CommandError {
    pub fn bad(reason: impl ToString) -> Self {
        Self::Failed(Status::Bad, reason.to_string())
    }
}

/// A failure to write the output. Other failures of I/O get messages that name their files.
impl From<io::Error> for CommandError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Closed,
            _ => Self::Fatal(format!("cannot write the output: {error}")),
        }
    }
}

impl From<Error> for CommandError {
    fn from(error: Error) -> Self {
        match error {
            Error::Checkpoint { .. } => Self::Fatal(error.to_string()),
            Error::Stopped => Self::Failed(Status::No, "ran out of time; see --time-limit".into()),
            Error::Memory { .. } => Self::Failed(Status::No, format!("{error}; see --memory")),
            Error::NotStored { .. } => {
                Self::Fatal(format!("{error}; SLIDEWISE_CACHE names another folder"))
            }
            Error::Moves(error) => error.into(),
            _ => Self::bad(error),
        }
    }
}

impl From<MovesError> for CommandError {
    fn from(error: MovesError) -> Self {
        Self::bad(with_remedy(&error, error.remedy()))
    }
}

impl From<slidewise_blocks::MovesError> for CommandError {
    fn from(error: slidewise_blocks::MovesError) -> Self {
        Self::bad(error)
    }
}

impl From<slidewise_blocks::ScrambleError> for CommandError {
    fn from(error: slidewise_blocks::ScrambleError) -> Self {
        use slidewise_blocks::ScrambleError::{NoSolution, NotFound, Stopped};
        match error {
            NotFound { .. } | Stopped | NoSolution(slidewise_blocks::NoSolution::Undecided(_)) => {
                Self::Failed(Status::No, format!("{error}; see --time-limit"))
            }
            _ => Self::bad(error),
        }
    }
}

impl From<ScrambleError> for CommandError {
    fn from(error: ScrambleError) -> Self {
        match error {
            ScrambleError::Solver(error) => error.into(),
            ScrambleError::NotFound { .. } => {
                Self::Failed(Status::No, format!("{error}; see --time-limit"))
            }
            ScrambleError::TooMany { .. } => {
                Self::bad(format!("{error}; see --distance and --memory"))
            }
            _ => Self::bad(error),
        }
    }
}

/// A reason, and the flag that may mend it.
pub fn with_remedy(reason: impl Display, remedy: Option<&Remedy>) -> String {
    let Some(remedy) = remedy else { return reason.to_string() };
    let is_bare = |value: &str| value.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    match (remedy.setting(), remedy.value()) {
        (flag, Some(value)) if is_bare(&value) => format!("{reason}; try --{flag} {value}"),
        (flag, Some(value)) => format!("{reason}; try --{flag} {value:?}"),
        (flag, None) => format!("{reason}; give --{flag}"),
    }
}

/// Separates "unsolvable", which is an answer, from the failures.
pub fn solvable<T>(result: Result<T, Error>) -> Result<Result<T, Unsolvable>, CommandError> {
    match result {
        Err(Error::Unsolvable(why)) => Ok(Err(why)),
        other => Ok(Ok(other?)),
    }
}
