//! `verify` without `--moves`: a grade for each record of the input, or a summary of them.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::thread;

use slidewise::Options;
use slidewise::grading::{AttemptError, Breakdown, Grade, Group, RecordFields, Score, Summary};

use super::Verifier;
use super::kinds::Verifiable;
use crate::engines::Puzzles;
use crate::error::{CommandError, Status};
use crate::input::batch::{AnswerLayout, InputBatch};
use crate::input::{InputArgs, Wanted};
use crate::output::grades;
use crate::output::screen::{Screen, printable};
use crate::output::stdout::write_json;

/// Fewer attempts take less time than it is worth starting a thread for.
const ATTEMPTS_PER_THREAD: usize = 256;

/// What the summaries take from a record.
struct Tally {
    /// Its group under `--by`.
    group: Option<Group>,
    /// None, if it could not be graded.
    score: Option<Score>,
}

struct Summaries {
    total: Summary,
    breakdown: Option<Breakdown>,
}

impl Summaries {
    fn add(&mut self, Tally { group, score }: Tally) {
        self.total.add(score.as_ref());
        if let Some((breakdown, group)) = self.breakdown.as_mut().zip(group) {
            breakdown.add(group, score.as_ref());
        }
    }
}

impl From<AttemptError> for CommandError {
    fn from(error: AttemptError) -> Self {
        match error {
            AttemptError::Solver(error) => error.into(),
            AttemptError::NoMoves => Self::bad(format!("{error}; add them, or give --moves")),
            _ => Self::bad(error),
        }
    }
}

impl Verifier<'_> {
    pub(super) fn grade_attempts(
        &self,
        input: &InputArgs,
        screen: &Arc<Screen>,
        options: Options,
    ) -> Result<(), CommandError> {
        let layout = match self.request.is_empty() {
            _ if self.is_summary => AnswerLayout::Nothing,
            true => AnswerLayout::Lines,
            false => AnswerLayout::Paragraphs,
        };
        let breakdown = self.by.map(Breakdown::new);
        let mut summaries = Summaries { total: Summary::default(), breakdown };
        input.each_batch_with(
            Wanted { layouts: true, objects: true },
            screen,
            options,
            layout,
            |batch| {
                for json in batch.bad_records() {
                    summaries.add(self.bad_tally(&RecordFields::new(json.unwrap_or_default())));
                }
                match batch.by_engine(self.metric)? {
                    Puzzles::Boards(boards) => self.grade_batch(batch, boards, &mut summaries)?,
                    Puzzles::Layouts(layouts) => {
                        self.grade_batch(batch, &layouts, &mut summaries)?
                    }
                }
                if summaries.total.correct + summaries.total.bad < summaries.total.attempts {
                    screen.raise(Status::No);
                }
                Ok(())
            },
        )?;
        self.print_summaries(&summaries)
    }

    fn print_summaries(
        &self,
        Summaries { total, breakdown }: &Summaries,
    ) -> Result<(), CommandError> {
        let (screen, is_json) = (self.screen, self.is_json);
        match breakdown {
            Some(breakdown) => {
                if breakdown.groups().all(|(group, _)| group.text().is_none()) {
                    screen.note(format_args!("no attempt has a value in {:?}", breakdown.field()));
                }
                match is_json {
                    true => breakdown.records().try_for_each(|record| screen.print_json(record)),
                    false => {
                        screen.print(|out| Ok(grades::write_breakdown(out, breakdown, total)?))
                    }
                }
            }
            None if self.is_summary && is_json => screen.print_json(total),
            None if self.is_summary => screen.print(|out| Ok(grades::write_summary(out, total)?)),
            None if total.attempts == total.bad || !io::stderr().is_terminal() => Ok(()),
            None => screen.wait(|| _ = grades::write_summary(&mut io::stderr(), total)),
        }
    }

    fn grade_batch<P: Verifiable>(
        &self,
        batch: &InputBatch,
        puzzles: &[P],
        summaries: &mut Summaries,
    ) -> Result<(), CommandError> {
        if let Some(parts) = self.grade_at_once(batch, puzzles) {
            self.screen.progress.advance(puzzles.len());
            return parts.into_iter().try_for_each(|(tallies, lines)| {
                tallies.into_iter().for_each(|tally| summaries.add(tally));
                self.screen.print(|out| Ok(out.write_all(&lines)?))
            });
        }
        let (notation, share) = (self.notation, self.request.share(&batch.options));
        batch.answer_all(|batch, index| {
            let no_record =
                || CommandError::Fatal("give --moves, or records that have \"moves\"".into());
            let (puzzle, fields) =
                (&puzzles[index], RecordFields::new(batch.json(index).ok_or_else(no_record)?));
            let grade = Grade::of_record(&self.solver, puzzle, &fields, notation, &share);
            summaries.add(
                grade
                    .as_ref()
                    .map_or_else(|_| self.bad_tally(&fields), |grade| self.tally(grade, &fields)),
            );
            let mut grade = grade?;
            if self.is_summary {
                return Ok(());
            }
            let review = P::review(&mut grade, &self.solver, &self.request, &batch.options)?;
            self.screen.print(|out| {
                if self.is_json {
                    let verdict = puzzle.reviewed_record(&grade, &review);
                    return write_json(out, grade.record_with(verdict, &fields));
                }
                let name = fields.text("id").unwrap_or_else(|| batch.place(index).into());
                write!(out, "{}  ", printable(&name))?;
                match self.request.is_empty() {
                    true => Ok(P::write_line(out, &grade)?),
                    false => puzzle.write_in_full(out, &grade, &review),
                }
            })
        })
    }

    /// The tallies and the JSON Lines of a large batch of small boards, in a part for each thread,
    /// if all attempts get plain grades. The solver has no use for threads on such boards.
    fn grade_at_once<P: Verifiable>(
        &self,
        batch: &InputBatch,
        puzzles: &[P],
    ) -> Option<Vec<(Vec<Tally>, Vec<u8>)>> {
        let is_plain = (self.is_json || self.is_summary) && self.request.is_empty();
        if !is_plain || !batch.is_small_and_valid() || puzzles.len() < ATTEMPTS_PER_THREAD {
            return None;
        }
        let attempts: Vec<_> =
            puzzles.iter().zip(0..).map(|(puzzle, index)| (puzzle, batch.json(index))).collect();
        let (options, notation) = (&batch.options, self.notation);
        let grade_part = move |part: &[(&P, Option<&str>)]| {
            let (mut tallies, mut lines) = (Vec::with_capacity(part.len()), Vec::new());
            for &(puzzle, json) in part {
                let fields = RecordFields::new(json?);
                let grade =
                    Grade::of_record(&self.solver, puzzle, &fields, notation, options).ok()?;
                if !self.is_summary {
                    serde_json::to_writer(&mut lines, &grade.record(&fields)).ok()?;
                    lines.push(b'\n');
                }
                tallies.push(self.tally(&grade, &fields));
            }
            Some((tallies, lines))
        };
        let share = attempts.len().div_ceil(self.threads);
        let parts = attempts.chunks(share.max(ATTEMPTS_PER_THREAD));
        thread::scope(|scope| {
            let spawn = |part| thread::Builder::new().spawn_scoped(scope, move || grade_part(part));
            let threads: Vec<_> = parts.map(spawn).collect();
            threads.into_iter().map(|thread| thread.ok()?.join().ok()?).collect()
        })
    }

    fn tally<P: Verifiable>(&self, grade: &Grade<'_, P>, fields: &RecordFields<'_>) -> Tally {
        let group = self.by.map(|field| Group::of_grade(field, fields, grade));
        Tally { group, score: Some(grade.score) }
    }

    fn bad_tally(&self, fields: &RecordFields<'_>) -> Tally {
        let group = self.by.map(|field| Group::of_record(field, fields));
        Tally { group, score: None }
    }
}
