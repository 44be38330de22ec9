//! A proof on a cluster that Python runs. Units and outcomes cross as JSON text.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use pyo3::prelude::*;
use slidewise::{Cluster, Event, Options, Unit, UnitOutcome};

use crate::errors::bad;
use crate::work;

/// A Python object with the methods of a [`Cluster`], and the first exception that it has raised.
struct PyCluster {
    object: Py<PyAny>,
    failure: OnceLock<PyErr>,
}

impl PyCluster {
    fn call<T: Default>(&self, method: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> T {
        let result = Python::attach(|py| method(self.object.bind(py)));
        result.map_err(|error| self.failure.set(error)).unwrap_or_default()
    }
}

impl Cluster for PyCluster {
    fn threads(&self) -> usize {
        self.call(|object| object.call_method0("threads")?.extract())
    }

    fn submit(&self, units: Vec<Unit>) {
        let texts: Result<Vec<_>, _> = units.iter().map(serde_json::to_string).collect();
        self.call(|object| object.call_method1("submit", (texts.map_err(bad)?,)).map(drop));
    }

    fn receive(&self, timeout: Duration) -> Option<UnitOutcome> {
        self.call(|object| {
            let text = object.call_method1("receive", (timeout.as_secs_f64(),))?;
            let text: Option<&str> = text.extract()?;
            text.map(serde_json::from_str).transpose().map_err(bad)
        })
    }

    fn withdraw(&self) {
        self.call(|object| object.call_method0("withdraw").map(drop));
    }
}

/// The lower bound, the best length so far, and the seconds that the proof may still take.
type ProofStatus = (usize, Option<usize>, Option<f64>);

/// Runs work that may use `cluster`, whose method `show` gets the status a few times a second.
pub fn run(
    cluster: &Bound<'_, PyAny>,
    options: &Options,
    work: impl FnOnce(&Options) + Send,
) -> PyResult<()> {
    let (py, object) = (cluster.py(), cluster.clone().unbind());
    let shared = Arc::new(PyCluster { object, failure: OnceLock::new() });
    let status = Arc::new(Mutex::new(ProofStatus::default()));
    let (written, options) = (status.clone(), options.clone().cluster(shared.clone()));
    let observe = move |event: Event<'_>| {
        let status = &mut *written.lock().expect("nothing panics under this lock");
        match event {
            Event::Improved { length, .. } => status.1 = Some(length),
            Event::Searching { lower_bound, remaining, .. } => {
                (status.0, status.2) = (lower_bound, remaining.map(|time| time.as_secs_f64()));
            }
            _ => {}
        }
    };
    let tick = || {
        if let Some(error) = shared.failure.get() {
            return Err(error.clone_ref(py));
        }
        let status = *status.lock().expect("nothing panics under this lock");
        cluster.call_method1("show", status).map(drop)
    };
    work::observe(py, &options, work, observe, tick)
}
