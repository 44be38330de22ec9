//! The judge of a student's program. It runs the program on boards from the simplest on, until
//! one fails, and then looks for a simpler board that fails in the same way.

mod advice;
mod answer;
mod cases;
mod processes;
mod program;
mod result;

use std::mem::discriminant;
use std::time::{Duration, Instant};

pub use answer::{Mistake, Task};
pub use cases::{Case, TestSet};
pub use program::{Program, Run, RunLimits};
pub use result::{Fault, TestResult};

use crate::error::CommandError;
use crate::output::screen::Screen;

/// A slow program's search for a simpler board ends after this many times its time limit.
const SIMPLIFYING_LIMITS: u32 = 15;

pub struct Judgement {
    /// The boards that were passed before the first failure.
    pub passed: usize,
    pub slowest: Duration,
    pub peak_bytes: u64,
    pub failure: Option<Failure>,
}

pub struct Failure {
    pub result: TestResult,
    /// Whether every board that is nearer to the goal was tried.
    pub is_simplest: bool,
    pub advice: Option<String>,
}

pub struct Judge<'a> {
    pub program: Program<'a>,
    pub task: &'a Task,
    pub screen: &'a Screen,
}

impl Judge<'_> {
    pub fn judge(&self, tests: &TestSet) -> Result<Judgement, CommandError> {
        let mut judgement =
            Judgement { passed: 0, slowest: Duration::ZERO, peak_bytes: 0, failure: None };
        self.screen.progress.expect(tests.cases.len() as u64);
        for case in &tests.cases {
            let result = self.test(case)?;
            if result.fault.is_some() {
                judgement.failure = Some(self.explain(result, tests)?);
                break;
            }
            judgement.passed += 1;
            judgement.slowest = judgement.slowest.max(result.run.elapsed);
            judgement.peak_bytes = judgement.peak_bytes.max(result.run.peak_bytes);
        }
        Ok(judgement)
    }

    fn test(&self, case: &Case) -> Result<TestResult, CommandError> {
        let (input, limits) = (self.task.input(&case.board), self.program.limits);
        let mut run = self.program.run(&input, self.screen)?;
        // Time that the program did not spend computing may be a cold cache's, or another program's.
        if run.elapsed > limits.time && run.processor_time < limits.time {
            run = self.program.run(&input, self.screen)?;
        }
        self.screen.progress.advance(1);
        Ok(TestResult::new(case, run, self.task, limits))
    }

    fn explain(&self, result: TestResult, tests: &TestSet) -> Result<Failure, CommandError> {
        let (result, is_simplest) = match result.fault {
            Some(Fault::WrongAnswer(_) | Fault::RuntimeError) => self.simplify(result, tests)?,
            _ if result.case.is_near() => (self.too_many_moves(tests)?.unwrap_or(result), false),
            _ => (result, false),
        };
        // Only another board tells a fault on the solved one from a fault on all.
        let next = tests.nearest.get(1).filter(|_| result.case.distance == Some(0));
        let next = next.map(|case| self.test(case)).transpose()?;
        let advice = advice::likely_cause(&result, next.as_ref(), self.task);
        Ok(Failure { result, is_simplest, advice })
    }

    /// A near board that gets too many moves. A depth-first search may have passed a limit first, on
    /// a board that it happens to get right.
    fn too_many_moves(&self, tests: &TestSet) -> Result<Option<TestResult>, CommandError> {
        for case in tests.nearest.iter().filter(|case| case.is_near()) {
            match self.test(case)? {
                result @ TestResult {
                    fault: Some(Fault::WrongAnswer(Mistake::TooMany(_))), ..
                } => {
                    return Ok(Some(result));
                }
                // The program may hang on each of them.
                TestResult { run: Run { status: None, .. }, .. } if case.distance > Some(1) => {
                    break;
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// The nearest board found that fails in the same way, and whether all nearer ones were tried.
    fn simplify(
        &self,
        failed: TestResult,
        tests: &TestSet,
    ) -> Result<(TestResult, bool), CommandError> {
        let Some(distance) = failed.case.distance else { return Ok((failed, false)) };
        let covered = tests.nearest.last().and_then(|case| case.distance).unwrap_or_default();
        let on_the_way = failed.case.on_the_way(self.task.options.metric);
        let candidates: Vec<_> = (tests.nearest.iter())
            .chain(on_the_way.iter().filter(|case| case.distance > Some(covered)))
            .filter(|case| case.distance < Some(distance))
            .collect();
        let is_simplest = |case: &Case| case.distance <= Some(covered + 1);
        let start = Instant::now();
        self.screen.progress.expect(candidates.len() as u64);
        for case in candidates {
            if start.elapsed() > self.program.limits.time.saturating_mul(SIMPLIFYING_LIMITS) {
                return Ok((failed, false));
            }
            let result = self.test(case)?;
            if result.fault.as_ref().map(discriminant) == failed.fault.as_ref().map(discriminant) {
                return Ok((result, is_simplest(case)));
            }
        }
        let is_simplest = is_simplest(&failed.case);
        Ok((failed, is_simplest))
    }
}
