//! The grade of one attempt at any kind of puzzle.

use std::borrow::Cow;

use serde::Serialize;

use super::{FinalAnswer, RecordFields};
use crate::{Error, Notation, Options, Solver};

/// The names in every grade's record, apart from those that [`RecordFields`] never passes on.
const GRADE_FIELDS: [&str; 18] = [
    "solvable",
    "solves",
    "illegal_move",
    "reason",
    "solves_in_notation",
    "end",
    "length",
    "single_length",
    "multi_length",
    "distance",
    "lower_bound",
    "upper_bound",
    "optimal",
    "excess",
    "first_wasted_move",
    "remaining",
    "correct",
    "answer",
];

/// A kind of puzzle whose attempts can be graded.
pub trait Gradable: Clone {
    /// All that its engine can say of an attempt.
    type Verdict;

    /// The names that its records can have besides those of every kind.
    const OWN_FIELDS: &[&str];

    /// Sets the metric of this name, in the puzzle or in the options, wherever this kind keeps it.
    fn set_metric(&mut self, options: &mut Options, name: &str) -> Result<(), String>;

    /// Judges a claim. Text that is not moves is part of the verdict, not an error.
    fn judge(
        &self,
        solver: &Solver,
        claim: Claim<'_>,
        options: &Options,
    ) -> Result<Self::Verdict, Error>;

    /// What a verdict comes to.
    fn score(&self, verdict: &Self::Verdict, notation: Notation, options: &Options) -> Score;

    /// Why the attempt does not solve the puzzle, in plain words, unless it does.
    fn rejection(verdict: &Self::Verdict) -> Option<String>;

    /// The record of a verdict, which starts with `board` and `goal`.
    fn record<'a>(
        &'a self,
        verdict: &'a Self::Verdict,
        notation: Notation,
        options: &'a Options,
    ) -> impl Serialize;
}

/// What a final answer says.
#[derive(Clone, Copy, Debug)]
pub enum Claim<'a> {
    /// These moves reach the goal.
    Moves(&'a str, Notation),
    /// No moves do.
    Unsolvable,
}

/// How an attempt ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The moves reach the goal.
    Solved,
    /// The moves are legal, and end elsewhere.
    StoppedShort,
    /// A move cannot be made.
    Illegal,
    /// The answer is not moves.
    Unreadable,
    /// The answer is that no moves reach the goal, which is false or not proven.
    GaveUp,
    /// The answer is that no moves reach the goal, which is true.
    RecognisedUnsolvable,
}

/// What a verdict comes to, in terms that all kinds of puzzle share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// How the attempt ends.
    pub outcome: Outcome,
    /// The number of moves given, in the metric asked for.
    pub length: usize,
    /// No solution is shorter than this, and it is `None` only if the puzzle is unsolvable.
    pub lower_bound: Option<usize>,
    /// The length of the best solution that is known.
    pub upper_bound: Option<usize>,
    /// By how many moves a solution is longer than an optimal one, if that is proven.
    pub excess: Option<usize>,
    /// The distance from where the legal moves end, if that is proven.
    pub remaining: Option<usize>,
    /// The notation in which the answer was read.
    pub notation: Notation,
    /// Another notation, in which an answer that fails would reach the goal.
    pub solves_in_notation: Option<Notation>,
}

impl Score {
    /// Whether the moves solve the puzzle, or the answer rightly says that none do.
    pub fn is_correct(&self) -> bool {
        matches!(self.outcome, Outcome::Solved | Outcome::RecognisedUnsolvable)
    }
}

/// Why the record of an attempt cannot be graded.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AttemptError {
    /// It has no `moves`. Null stands for none, but a missing field more likely has another name.
    #[error("this record has no \"moves\"")]
    NoMoves,
    /// Its `notation` or `metric` is unknown.
    #[error("{0}")]
    Setting(String),
    /// The solver has no verdict.
    #[error(transparent)]
    Solver(#[from] Error),
}

/// An attempt at a puzzle, judged.
#[non_exhaustive]
pub struct Grade<'a, P: Gradable> {
    /// The puzzle, with the attempt's own metric.
    pub puzzle: Cow<'a, P>,
    /// The options, with the attempt's own metric.
    pub options: Cow<'a, Options>,
    /// The text that was graded.
    pub answer: Cow<'a, str>,
    /// The engine's verdict on it.
    pub verdict: P::Verdict,
    /// What that comes to.
    pub score: Score,
}

#[derive(Serialize)]
struct GradeRecord<'a, V> {
    #[serde(flatten)]
    verdict: V,
    correct: bool,
    answer: &'a str,
}

impl<'a, P: Gradable> Grade<'a, P> {
    /// Grades the [`FinalAnswer`] in `text`.
    pub fn new(
        solver: &Solver,
        puzzle: &'a P,
        text: &'a str,
        notation: Notation,
        options: &'a Options,
    ) -> Result<Self, Error> {
        let (puzzle, options) = (Cow::Borrowed(puzzle), Cow::Borrowed(options));
        Self::of_answer(solver, puzzle, FinalAnswer::of(text), notation, options)
    }

    /// Grades the `moves` of a record. Its own `notation` and `metric` overrule those given.
    pub fn of_record(
        solver: &Solver,
        puzzle: &'a P,
        fields: &RecordFields<'a>,
        notation: Notation,
        options: &'a Options,
    ) -> Result<Self, AttemptError> {
        // A table cannot leave a field out, but only empty.
        let setting = |name| fields.text(name).filter(|value| !value.is_empty());
        let own = setting("notation").map(|name| name.parse::<Notation>()).transpose();
        let own = own.map_err(|error| AttemptError::Setting(error.to_string()))?;
        let (mut puzzle, mut options) = (Cow::Borrowed(puzzle), Cow::Borrowed(options));
        if let Some(name) = setting("metric") {
            puzzle.to_mut().set_metric(options.to_mut(), &name).map_err(AttemptError::Setting)?;
        }
        fields.json("moves").ok_or(AttemptError::NoMoves)?;
        let answer = match fields.text("moves").unwrap_or_default() {
            Cow::Borrowed(text) => FinalAnswer::of(text),
            Cow::Owned(text) => {
                let FinalAnswer { text, notation } = FinalAnswer::of(&text);
                FinalAnswer { text: text.into_owned().into(), notation }
            }
        };
        Ok(Self::of_answer(solver, puzzle, answer, own.unwrap_or(notation), options)?)
    }

    fn of_answer(
        solver: &Solver,
        puzzle: Cow<'a, P>,
        answer: FinalAnswer<'a>,
        notation: Notation,
        options: Cow<'a, Options>,
    ) -> Result<Self, Error> {
        let notation = answer.notation.unwrap_or(notation);
        let claim = match answer.says_unsolvable() {
            true => Claim::Unsolvable,
            false => Claim::Moves(&answer.text, notation),
        };
        let verdict = puzzle.judge(solver, claim, &options)?;
        let score = puzzle.score(&verdict, notation, &options);
        Ok(Self { puzzle, options, answer: answer.text, verdict, score })
    }

    /// The record of the verdict, with `correct` and `answer`, and then the attempt's own `fields`.
    pub fn record<'b>(&'b self, fields: &'b RecordFields<'_>) -> impl Serialize {
        self.record_with(
            self.puzzle.record(&self.verdict, self.score.notation, &self.options),
            fields,
        )
    }

    /// As [`record`](Self::record), with a record of the verdict that has more to say.
    pub fn record_with<'b, V: Serialize>(
        &'b self,
        verdict: V,
        fields: &'b RecordFields<'_>,
    ) -> impl Serialize {
        let record =
            GradeRecord { verdict, correct: self.score.is_correct(), answer: &self.answer };
        fields.extend(record, |name| GRADE_FIELDS.contains(&name) || P::OWN_FIELDS.contains(&name))
    }
}
