//! The result of one run, by its output and its limits.

use super::answer::{Mistake, Task};
use super::cases::Case;
use super::program::{Run, RunLimits};

/// A way in which a run fails.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
}

impl Fault {
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong answer",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::RuntimeError => "runtime error",
        }
    }
}

/// A run on a board, and all that is wrong with it.
pub struct TestResult {
    pub case: Case,
    pub run: Run,
    /// What is wrong with the output, if the program came to its end or would not stop printing.
    pub mistake: Option<Mistake>,
    /// The one to mend first comes first.
    pub faults: Vec<Fault>,
}

impl TestResult {
    pub fn new(case: &Case, run: Run, task: &Task, limits: RunLimits) -> Self {
        let Run { status, usage, is_flooded, .. } = &run;
        let has_succeeded = status.is_some_and(|status| status.success());
        let mistake = (has_succeeded || *is_flooded).then(|| task.mistake(case, &run)).flatten();
        // A search that wanders passes the limits too, but that is not what needs mending.
        let explains_limits = matches!(mistake, Some(Mistake::Flood | Mistake::TooMany(_)));
        let is_slow = usage.processor_time > limits.time || usage.has_waited_too_long(limits);
        let faults = [
            (Fault::WrongAnswer, explains_limits),
            // Memory comes before time, which depends more on the machine.
            (Fault::MemoryLimit, usage.peak_bytes > limits.memory),
            (Fault::TimeLimit, is_slow),
            (Fault::RuntimeError, status.is_some() && !has_succeeded && !is_flooded),
            (Fault::WrongAnswer, mistake.is_some() && !explains_limits),
        ];
        let faults = faults.into_iter().filter_map(|(fault, holds)| holds.then_some(fault));
        Self { case: case.clone(), faults: faults.collect(), mistake, run }
    }

    pub fn first_fault(&self) -> Option<Fault> {
        self.faults.first().copied()
    }

    pub fn was_stopped(&self) -> bool {
        self.run.status.is_none()
    }
}
