//! Runs the library without the GIL, so that other threads go on and Ctrl-C stops it.
//!
//! Python handles signals only on its main thread, and only when asked to. So the work gets a thread
//! of its own, and the caller's thread wakes a few times a second to ask.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use slidewise::{Cancel, Event, Options, Size};

use crate::errors::{CancelledError, of_panic, wrong_type};

/// Soon enough for Ctrl-C and a progress bar, and seldom enough not to hold other threads up.
const TICK: Duration = Duration::from_millis(50);

/// Up to this many cells a question takes milliseconds at worst and, once the table is there, far
/// less than starting a thread does.
const INSTANT_CELLS: usize = 10;

/// Stops the calls that were given it as `cancel`. Any thread may use it.
#[pyclass(name = "Cancel", module = "slidewise", frozen)]
#[derive(Default)]
pub struct PyCancel(Cancel);

#[pymethods]
impl PyCancel {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Makes those calls, and any later ones, raise `CancelledError`.
    fn cancel(&self) {
        self.0.cancel();
    }

    /// Whether `cancel` has been called.
    #[getter]
    fn cancelled(&self) -> bool {
        self.0.is_cancelled()
    }

    fn __reduce__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err(
            "a Cancel cannot go to another process, where it would stop nothing",
        ))
    }
}

impl PyCancel {
    pub fn token(value: &Bound<'_, PyAny>) -> PyResult<Cancel> {
        let handle = value.cast::<Self>().map_err(|_| wrong_type("a slidewise.Cancel", value))?;
        Ok(handle.get().0.clone())
    }
}

fn unless_cancelled(options: &Options) -> PyResult<()> {
    match is_cancelled(options) {
        true => Err(CancelledError::new_err("the call was cancelled")),
        false => Ok(()),
    }
}

/// Answers a question about one board of `size`.
pub fn ask<T: Send>(
    py: Python<'_>,
    size: Size,
    options: &Options,
    work: impl FnOnce(&Options) -> T + Send,
) -> PyResult<T> {
    if size.cells() <= INSTANT_CELLS && options.checkpoint.is_none() {
        let result = work(options);
        return unless_cancelled(options).map(|()| result);
    }
    run(py, options, work)
}

/// Runs work of any length.
pub fn run<T: Send>(
    py: Python<'_>,
    options: &Options,
    work: impl FnOnce(&Options) -> T + Send,
) -> PyResult<T> {
    watch(py, options, work, || Ok(()))
}

/// Runs work, and meanwhile calls `tick` on the caller's thread. An exception cancels the work.
pub fn watch<T: Send>(
    py: Python<'_>,
    options: &Options,
    work: impl FnOnce(&Options) -> T + Send,
    tick: impl FnMut() -> PyResult<()>,
) -> PyResult<T> {
    observe(py, options, work, |_| {}, tick)
}

/// The same, with an observer of all events but warnings.
pub fn observe<T: Send>(
    py: Python<'_>,
    given: &Options,
    work: impl FnOnce(&Options) -> T + Send,
    observer: impl Fn(Event<'_>) + Send + Sync + 'static,
    mut tick: impl FnMut() -> PyResult<()>,
) -> PyResult<T> {
    // The work has a token of its own, so that Ctrl-C does not use up the caller's.
    let (cancel, (warn, warnings)) = (Cancel::new(), mpsc::channel());
    let options = given.clone().cancel(cancel.clone()).observe(move |event| match event {
        Event::Warning(text) => _ = warn.send(text.to_owned()),
        event => observer(event),
    });
    thread::scope(|scope| {
        // Nothing is sent: the channel closes when the work ends, by a panic too.
        let (running, mut ended) = mpsc::channel::<()>();
        let worker = thread::Builder::new().spawn_scoped(scope, || {
            let _running = running;
            work(&options)
        })?;
        let mut attend = || loop {
            let ended = &mut ended;
            let waited = py.detach(move || ended.recv_timeout(TICK));
            py.check_signals()?;
            unless_cancelled(given)?;
            for text in warnings.try_iter() {
                py.import("slidewise._errors")?.call_method1("warn", (text,))?;
            }
            if waited != Err(RecvTimeoutError::Timeout) {
                return PyResult::Ok(());
            }
            tick()?;
        };
        let attended = attend();
        cancel.cancel();
        let result = py.detach(|| worker.join());
        attended?;
        result.map_err(|panic| of_panic(&*panic))
    })
}

/// Whether the work that was given `options` must stop.
pub fn is_cancelled(options: &Options) -> bool {
    options.cancel.as_ref().is_some_and(Cancel::is_cancelled)
}
