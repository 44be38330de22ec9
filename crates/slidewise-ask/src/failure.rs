//! Why a question has no answer.

use std::fmt::Display;

use serde::Serialize;
use slidewise::{
    Error, GoalMismatch, IllegalMove, MovesError, ReadError, Remedy, ScrambleError, Unsolvable,
};

/// The answer to a question that failed.
#[derive(Debug, Serialize)]
pub struct Failure(Box<FailureFields>);

#[derive(Debug, Serialize)]
struct FailureFields {
    error: String,
    code: Code,
    /// The key whose value is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<&'static str>,
    /// The line of that value, if it has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remedy: Option<RemedyFields>,
    /// The key that says the opposite, where a text has two readings.
    #[serde(skip_serializing_if = "Option::is_none")]
    other_remedy: Option<RemedyFields>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    /// The question is wrong.
    Invalid,
    /// The work met a limit or was cancelled, and has no partial answer.
    Unproven,
    /// The question needs a feature that this build lacks.
    NotLoaded,
}

/// The key that may mend the error, and its likely value.
#[derive(Debug, Serialize)]
struct RemedyFields {
    setting: String,
    value: Option<String>,
}

impl Failure {
    pub fn new(code: Code, reason: &dyn Display) -> Self {
        let error = reason.to_string();
        Self(Box::new(FailureFields {
            error,
            code,
            key: None,
            line: None,
            remedy: None,
            other_remedy: None,
        }))
    }

    pub fn invalid(reason: impl Display) -> Self {
        Self::new(Code::Invalid, &reason)
    }

    pub fn not_loaded() -> Self {
        Self::new(Code::NotLoaded, &"this question needs the whole solver, which is not loaded")
    }

    /// An error of the reader in `text`, which is the value of `key`.
    pub fn of_reading(error: &ReadError, key: &'static str, text: &str) -> Self {
        let mut failure = Self::invalid(error.reason()).with_remedy(error.remedy()).at(key);
        failure.0.line = error.line().filter(|_| text.trim().contains(['\n', '\r']));
        failure.0.other_remedy = error.other_remedy().map(RemedyFields::new);
        failure
    }

    pub fn at(mut self, key: &'static str) -> Self {
        self.0.key = Some(key);
        self
    }

    fn with_remedy(mut self, remedy: Option<&Remedy>) -> Self {
        self.0.remedy = remedy.map(RemedyFields::new);
        self
    }
}

impl RemedyFields {
    fn new(remedy: &Remedy) -> Self {
        Self { setting: remedy.setting().replace('-', "_"), value: remedy.value() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Stopped | Error::Memory { .. } => Self::new(Code::Unproven, &error),
            Error::Moves(error) => error.into(),
            Error::IllegalMove(error) => error.into(),
            _ => Self::invalid(error),
        }
    }
}

impl From<MovesError> for Failure {
    fn from(error: MovesError) -> Self {
        Self::invalid(&error).with_remedy(error.remedy()).at("moves")
    }
}

impl From<IllegalMove> for Failure {
    fn from(error: IllegalMove) -> Self {
        Self::invalid(error).at("moves")
    }
}

impl From<GoalMismatch> for Failure {
    fn from(error: GoalMismatch) -> Self {
        Self::invalid(error)
    }
}

impl From<ScrambleError> for Failure {
    fn from(error: ScrambleError) -> Self {
        match error {
            ScrambleError::Solver(error) => error.into(),
            ScrambleError::NotFound { .. } => Self::new(Code::Unproven, &error),
            _ => Self::invalid(error),
        }
    }
}

/// Separates "unsolvable", which is an answer, from the failures.
pub fn solvable<T>(result: Result<T, Error>) -> Result<Result<T, Unsolvable>, Failure> {
    match result {
        Err(Error::Unsolvable(why)) => Ok(Err(why)),
        other => Ok(Ok(other?)),
    }
}
