//! The library's errors and panics as Python's exceptions.

use std::any::Any;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use slidewise::{Error, MovesError, Remedy, ScrambleError};
use slidewise_blocks::{NoSolution, ScrambleError as LayoutScrambleError};

pyo3::import_exception!(slidewise._errors, CancelledError);
pyo3::import_exception!(slidewise._errors, UnprovenError);
pyo3::import_exception!(slidewise._errors, UnsolvableError);

/// A `ValueError`.
pub fn bad(reason: impl Display) -> PyErr {
    PyValueError::new_err(reason.to_string())
}

/// A `ValueError` that names the keyword which may mend it.
pub fn with_remedy(reason: impl Display, remedy: Option<&Remedy>) -> PyErr {
    bad(worded(reason, remedy))
}

/// A message, and the keyword that may mend its cause.
pub fn worded(reason: impl Display, remedy: Option<&Remedy>) -> String {
    match remedy.map(|remedy| (remedy.setting().replace('-', "_"), remedy.value())) {
        Some((keyword, Some(value))) => format!("{reason}; try {keyword}={value:?}"),
        Some((keyword, None)) => format!("{reason}; give {keyword}="),
        None => reason.to_string(),
    }
}

pub fn of_moves(error: MovesError) -> PyErr {
    with_remedy(&error, error.remedy())
}

pub fn wrong_type(expected: &str, value: &Bound<'_, PyAny>) -> PyErr {
    match value.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("expected {expected}, not {name}")),
        Err(error) => error,
    }
}

/// The same error, with the `place` of the bad value before its message.
pub fn at(py: Python<'_>, place: impl Display, error: PyErr) -> PyErr {
    let message = format!("{place}: {}", error.value(py));
    if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(message)
    } else if error.is_instance_of::<PyValueError>(py) {
        PyValueError::new_err(message)
    } else {
        error
    }
}

pub fn unproven(lower_bound: usize, upper_bound: usize) -> PyErr {
    let message = format!(
        "the distance was not proven in time: it is from {lower_bound} to {upper_bound}; \
         raise time_limit, or call solve for a short solution"
    );
    UnprovenError::new_err((message, lower_bound, upper_bound))
}

pub fn of_solver(error: Error) -> PyErr {
    match error {
        Error::Unsolvable(_) => UnsolvableError::new_err(format!("{error:#}")),
        Error::Stopped => UnprovenError::new_err("the work ran out of time; raise time_limit"),
        Error::Memory { .. } => PyMemoryError::new_err(error.to_string()),
        Error::NotStored { .. } => {
            PyOSError::new_err(format!("{error}; cache= names another folder"))
        }
        Error::Moves(error) => of_moves(error),
        _ => bad(error),
    }
}

pub fn of_scramble(error: ScrambleError) -> PyErr {
    match error {
        ScrambleError::Solver(error) => of_solver(error),
        ScrambleError::NotFound { .. } => UnprovenError::new_err(error.to_string()),
        _ => bad(error),
    }
}

pub fn of_layout(error: NoSolution) -> PyErr {
    match &error {
        NoSolution::Unsolvable(_) => UnsolvableError::new_err(error.to_string()),
        NoSolution::Undecided(why) => UnprovenError::new_err((error.to_string(), why.lower_bound)),
    }
}

pub fn of_layout_scramble(error: LayoutScrambleError) -> PyErr {
    match error {
        LayoutScrambleError::NoSolution(error) => of_layout(error),
        LayoutScrambleError::NotFound { .. } | LayoutScrambleError::Stopped => {
            UnprovenError::new_err(error.to_string())
        }
        _ => bad(error),
    }
}

/// Turns a panic into a `RuntimeError`. PyO3's own `PanicException` passes `except Exception`, and
/// so would end a server or a Dask worker.
pub fn guard<T>(body: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| Err(of_panic(&*panic)))
}

pub fn of_panic(panic: &(dyn Any + Send)) -> PyErr {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no details");
    PyRuntimeError::new_err(format!("internal error in slidewise; please report it: {text}"))
}
