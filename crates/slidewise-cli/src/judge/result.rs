//! The result of one run, by its output and its limits.

use super::answer::{Mistake, Task};
use super::cases::Case;
use super::program::{Run, RunLimits};

/// How a run fails.
#[derive(Debug, PartialEq)]
pub enum Fault {
    WrongAnswer(Mistake),
    TimeLimit,
    MemoryLimit,
    RuntimeError,
}

/// A run on a board, and its fault if it has one.
pub struct TestResult {
    pub case: Case,
    pub run: Run,
    pub fault: Option<Fault>,
}

impl TestResult {
    pub fn new(case: &Case, run: Run, task: &Task, limits: RunLimits) -> Self {
        Self { case: case.clone(), fault: fault(&run, task.mistake(case, &run), limits), run }
    }
}

/// The fault of a run whose output has `mistake`. Memory comes before time, which depends more on
/// the machine.
fn fault(run: &Run, mistake: Option<Mistake>, limits: RunLimits) -> Option<Fault> {
    let has_succeeded = run.status.is_some_and(|status| status.success());
    match mistake {
        Some(flood @ Mistake::Flood) => Some(Fault::WrongAnswer(flood)),
        // A search that wanders passes the limits too, but that is not what needs mending.
        Some(long @ Mistake::TooMany(_)) if has_succeeded => Some(Fault::WrongAnswer(long)),
        _ if run.peak_bytes > limits.memory => Some(Fault::MemoryLimit),
        _ if run.elapsed > limits.time => Some(Fault::TimeLimit),
        _ if !has_succeeded => Some(Fault::RuntimeError),
        mistake => mistake.map(Fault::WrongAnswer),
    }
}
