//! The judge of a student's program. It runs the program on boards from the simplest on, until one
//! fails. After a wrong answer or a crash it looks for a simpler board that fails in the same way.
//! After a limit it runs the hardest board with more time, to learn what else is wrong.

mod advice;
mod answer;
mod cases;
mod language;
mod launch;
mod processes;
mod program;
mod report;
mod result;
mod traps;

use std::rc::Rc;
use std::time::Duration;

use advice::Evidence;
use answer::Mistake;
pub use answer::Task;
use cases::Case;
pub use cases::TestSet;
pub use language::Language;
pub use launch::prepare;
pub use program::{Program, RunLimits};
pub use report::Report;
use result::{Fault, TestResult};

use crate::error::CommandError;
use crate::output::screen::Screen;

/// A program is stopped only at this multiple of its time limit, since its answer says more than
/// that it was late.
const TIME_MARGIN: u32 = 2;
/// The same for the one run on the hardest board.
const GENEROUS_TIME_MARGIN: u32 = 20;
/// A slow program's search for a simpler board ends after this many times its time limit.
const SIMPLIFYING_LIMITS: u32 = 15;

#[derive(Default)]
pub struct Judgement {
    /// The boards that were passed before the first failure.
    passed: usize,
    slowest: Duration,
    peak_bytes: u64,
    failure: Option<Failure>,
}

impl Judgement {
    pub fn is_accepted(&self) -> bool {
        self.failure.is_none()
    }
}

struct Failure {
    result: Rc<TestResult>,
    /// Whether every board that is nearer to the goal was tried.
    is_simplest: bool,
    /// Each fault that `result` does not have, with the first run that had it.
    others: Vec<(Fault, Rc<TestResult>)>,
    advice: Option<String>,
}

pub struct Judge<'a> {
    program: Program<'a>,
    task: &'a Task,
    tests: &'a TestSet,
    screen: &'a Screen,
    /// Each fault so far, with the first run that had it.
    seen: Vec<(Fault, Rc<TestResult>)>,
}

impl<'a> Judge<'a> {
    pub fn new(
        program: Program<'a>,
        task: &'a Task,
        tests: &'a TestSet,
        screen: &'a Screen,
    ) -> Self {
        Self { program, task, tests, screen, seen: Vec::new() }
    }

    pub fn judge(mut self) -> Result<Judgement, CommandError> {
        let mut judgement = Judgement::default();
        self.screen.progress.expect(self.tests.cases.len() as u64);
        for case in &self.tests.cases {
            let result = self.test(case)?;
            if !result.faults.is_empty() {
                judgement.failure = Some(self.explain(result)?);
                break;
            }
            judgement.passed += 1;
            judgement.slowest = judgement.slowest.max(result.run.usage.processor_time);
            judgement.peak_bytes = judgement.peak_bytes.max(result.run.usage.peak_bytes);
        }
        Ok(judgement)
    }

    fn test(&mut self, case: &Case) -> Result<Rc<TestResult>, CommandError> {
        let mut result = self.run(case, TIME_MARGIN)?;
        // Other programs crowd the processor's caches, so a narrow miss gets a second try.
        if result.faults == [Fault::TimeLimit] && !result.was_stopped() {
            result = self.run(case, TIME_MARGIN)?;
        }
        Ok(self.record(result))
    }

    fn run(&self, case: &Case, time_margin: u32) -> Result<TestResult, CommandError> {
        let run = self.program.run(&self.task.input(&case.board), time_margin, self.screen)?;
        Ok(TestResult::new(case, run, self.task, self.program.limits))
    }

    fn record(&mut self, result: TestResult) -> Rc<TestResult> {
        let result = Rc::new(result);
        for &fault in &result.faults {
            if self.seen.iter().all(|(seen, _)| *seen != fault) {
                self.seen.push((fault, result.clone()));
            }
        }
        self.screen.progress.advance(1);
        result
    }

    fn explain(mut self, first: Rc<TestResult>) -> Result<Failure, CommandError> {
        let (tests, limits) = (self.tests, self.program.limits);
        let is_over_limit = |result: &TestResult| {
            matches!(result.first_fault(), Some(Fault::TimeLimit | Fault::MemoryLimit))
        };
        let (result, is_simplest) = match is_over_limit(&first) {
            false => self.simplify(first)?,
            true if first.case.is_near() => (self.too_many_moves()?.unwrap_or(first), false),
            true => (first, false),
        };
        // The solved board shows what the program needs to start, and only another board tells a
        // fault on the solved one from a fault on all.
        let is_solved = result.case.distance == Some(0);
        let control = tests.nearest.get(usize::from(is_solved));
        let control = control.filter(|_| is_solved || is_over_limit(&result));
        let control = control.map(|case| self.test(case)).transpose()?;
        let is_computing = !result.run.usage.has_waited_too_long(limits);
        let hardest = (is_over_limit(&result) && is_computing).then(|| self.try_hardest(&result));
        let hardest = hardest.transpose()?;

        let evidence = Evidence {
            failed: &result,
            solved: if is_solved { Some(&result) } else { control.as_deref() },
            next: control.as_deref().filter(|_| is_solved),
            hardest: hardest.as_deref(),
            solvable_boards: tests.solvable_boards,
            limits,
            task: self.task,
        };
        let advice = evidence.likely_cause();
        self.seen.retain(|(fault, _)| !result.faults.contains(fault));
        Ok(Failure { result, is_simplest, others: self.seen, advice })
    }

    /// The result with a generous time on the hardest board that the program has not passed.
    fn try_hardest(&mut self, failed: &Rc<TestResult>) -> Result<Rc<TestResult>, CommandError> {
        let farthest = self.tests.cases.iter().rfind(|case| case.distance.is_some());
        let hardest = farthest.filter(|_| failed.case.distance.is_some()).unwrap_or(&failed.case);
        if hardest.board == failed.case.board && !failed.was_stopped() {
            return Ok(failed.clone());
        }
        let result = self.run(hardest, GENEROUS_TIME_MARGIN)?;
        Ok(self.record(result))
    }

    /// A near board that gets too many moves. A depth-first search may have passed a limit first, on
    /// a board that it happens to get right.
    fn too_many_moves(&mut self) -> Result<Option<Rc<TestResult>>, CommandError> {
        for case in self.tests.nearest.iter().filter(|case| case.is_near()) {
            let result = self.test(case)?;
            if matches!(result.mistake, Some(Mistake::TooMany(_))) {
                return Ok(Some(result));
            }
            // The program may hang on each of them.
            if result.was_stopped() && case.distance > Some(1) {
                break;
            }
        }
        Ok(None)
    }

    /// The nearest board found that fails in the same way, and whether all nearer ones were tried.
    fn simplify(&mut self, failed: Rc<TestResult>) -> Result<(Rc<TestResult>, bool), CommandError> {
        let Some(distance) = failed.case.distance else { return Ok((failed, false)) };
        let nearest = &self.tests.nearest;
        let covered = nearest.last().and_then(|case| case.distance).unwrap_or_default();
        let on_the_way = failed.case.on_the_way(self.task.options.metric);
        let candidates: Vec<_> = (nearest.iter())
            .chain(on_the_way.iter().filter(|case| case.distance > Some(covered)))
            .filter(|case| case.distance < Some(distance))
            .collect();
        let is_simplest = |case: &Case| case.distance <= Some(covered + 1);
        let mut time_left = self.program.limits.time.saturating_mul(SIMPLIFYING_LIMITS);
        self.screen.progress.expect(candidates.len() as u64);
        for case in candidates {
            if time_left.is_zero() {
                return Ok((failed, false));
            }
            let result = self.test(case)?;
            if result.first_fault() == failed.first_fault() {
                return Ok((result, is_simplest(case)));
            }
            let usage = &result.run.usage;
            time_left = time_left.saturating_sub(usage.processor_time + usage.waiting_time);
        }
        let is_simplest = is_simplest(&failed.case);
        Ok((failed, is_simplest))
    }
}
