//! What `verify` needs of each kind of puzzle, beyond its grade.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use slidewise::grading::{Gradable, Grade};
use slidewise::records::Subject;
use slidewise::{Board, Metric, Move, Options, Review, ReviewRequest, Solver, Verdict, Waste};
use slidewise_blocks::Puzzle as Layout;

use crate::error::CommandError;
use crate::input::given_moves::GivenMoves;
use crate::output::grades::{self, VerdictWords};
use crate::output::stdout::Out;
use crate::output::{phrases, stages};

pub trait Verifiable: Gradable + Sync {
    /// What `--stages` and `--steps` add to a verdict.
    type Review;

    /// The puzzle with the labels that `given` uses.
    fn as_named_by(&self, given: &GivenMoves) -> Cow<'_, Self>;

    /// The error for a verdict on text that is not moves.
    fn unreadable(verdict: &Self::Verdict) -> CommandError;

    /// Finds out what `request` asks, which may be nothing. That can correct the first wasted move.
    fn review(
        grade: &mut Grade<'_, Self>,
        solver: &Solver,
        request: &ReviewRequest,
        options: &Options,
    ) -> Result<Self::Review, CommandError>;

    fn reviewed_record<'a>(
        &'a self,
        grade: &'a Grade<'_, Self>,
        review: &'a Self::Review,
    ) -> impl Serialize;

    /// A number of moves in the grade's metric, such as `3 moves`.
    fn describe(grade: &Grade<'_, Self>, length: usize) -> String;

    /// The length of the moves in each metric.
    fn lengths(verdict: &Self::Verdict) -> String;

    /// The number of the first wasted move, and that move in words.
    fn wasted_move(&self, grade: &Grade<'_, Self>)
    -> Result<Option<(usize, String)>, CommandError>;

    fn write_review(
        &self,
        out: &mut Out,
        grade: &Grade<'_, Self>,
        review: &Self::Review,
    ) -> Result<(), CommandError>;

    fn write_line(out: &mut impl Write, grade: &Grade<'_, Self>) -> io::Result<()> {
        grades::write_line(out, &words(grade))
    }

    fn write_in_full(
        &self,
        out: &mut Out,
        grade: &Grade<'_, Self>,
        review: &Self::Review,
    ) -> Result<(), CommandError> {
        let lengths = Self::lengths(&grade.verdict);
        grades::write_verdict(out, &words(grade), &lengths, self.wasted_move(grade)?)?;
        self.write_review(out, grade, review)
    }
}

fn words<P: Verifiable>(grade: &Grade<'_, P>) -> VerdictWords<impl Fn(usize) -> String> {
    let describe = move |length| P::describe(grade, length);
    VerdictWords { score: grade.score, rejection: P::rejection(&grade.verdict), describe }
}

/// The moves of a board's grade, up to any that cannot be read.
fn moves(grade: &Grade<'_, Board>) -> impl Iterator<Item = Move> {
    let text = if grade.verdict.says_unsolvable { "" } else { &grade.answer };
    grade.score.notation.read_each(&grade.puzzle, text).filter_map(Result::ok)
}

impl Verifiable for Board {
    /// Only a review needs to hold the moves.
    type Review = (Vec<Move>, Review);

    fn as_named_by(&self, given: &GivenMoves) -> Cow<'_, Self> {
        given.naming(self)
    }

    fn unreadable(verdict: &Verdict) -> CommandError {
        verdict.stuck.clone().expect("unreadable text is a verdict's `stuck`").into()
    }

    fn review(
        grade: &mut Grade<'_, Self>,
        solver: &Solver,
        request: &ReviewRequest,
        options: &Options,
    ) -> Result<Self::Review, CommandError> {
        if request.is_empty() {
            return Ok(Self::Review::default());
        }
        // On millions of moves, `for_each` is several times as fast as `collect`.
        let mut all = Vec::with_capacity(grade.verdict.single_length);
        moves(grade).for_each(|step| all.push(step));
        let (moves, options) = (all, options.clone().metric(grade.options.metric));
        let review = solver.review(&grade.puzzle, &moves, request, &options)?;
        grade.verdict.first_waste = review.first_waste.unwrap_or(grade.verdict.first_waste);
        Ok((moves, review))
    }

    fn reviewed_record<'a>(
        &'a self,
        grade: &'a Grade<'_, Self>,
        (_, review): &'a Self::Review,
    ) -> impl Serialize {
        let subject = Subject::new(self, &grade.options).notation(grade.score.notation);
        subject.review(&grade.verdict, review)
    }

    fn describe(grade: &Grade<'_, Self>, length: usize) -> String {
        grade.options.metric.describe(length).to_string()
    }

    fn lengths(verdict: &Verdict) -> String {
        let [single, multi] =
            [Metric::Single, Metric::Multi].map(|it| it.describe(verdict.length(it)));
        format!("{single} ({multi})")
    }

    fn wasted_move(
        &self,
        grade: &Grade<'_, Self>,
    ) -> Result<Option<(usize, String)>, CommandError> {
        let Waste::At { index, turn, step, tiles, .. } = grade.verdict.first_waste else {
            return Ok(None);
        };
        let (mut before, push) = (self.clone(), vec![step; tiles]);
        moves(grade).take(index).for_each(|step| _ = before.slide(step));
        let spelled = phrases::spell(&before, &push, grade.score.notation, grade.options.metric)?;
        Ok(Some((turn + 1, format!("{spelled} ({})", phrases::push(&before, &push)))))
    }

    fn write_review(
        &self,
        out: &mut Out,
        grade: &Grade<'_, Self>,
        (moves, review): &Self::Review,
    ) -> Result<(), CommandError> {
        stages::write_review(out, self, moves, review, grade.score.notation, grade.options.metric)
    }
}

impl Verifiable for Layout {
    type Review = ();

    fn as_named_by(&self, _: &GivenMoves) -> Cow<'_, Self> {
        Cow::Borrowed(self)
    }

    fn unreadable(verdict: &Self::Verdict) -> CommandError {
        CommandError::bad(verdict.rejection().unwrap_or_default())
    }

    fn review(
        _: &mut Grade<'_, Self>,
        _: &Solver,
        request: &ReviewRequest,
        _: &Options,
    ) -> Result<(), CommandError> {
        let refusal = "--stages and --steps are for boards with one blank and no walls or blocks";
        if request.is_empty() { Ok(()) } else { Err(CommandError::bad(refusal)) }
    }

    fn reviewed_record<'a>(&'a self, grade: &'a Grade<'_, Self>, (): &'a ()) -> impl Serialize {
        Gradable::record(&*grade.puzzle, &grade.verdict, grade.score.notation, &grade.options)
    }

    fn describe(_: &Grade<'_, Self>, length: usize) -> String {
        phrases::count(length, "move")
    }

    fn lengths(verdict: &Self::Verdict) -> String {
        let other = match verdict.end.metric() {
            slidewise_blocks::Metric::Single => phrases::count(verdict.piece_length, "piece move"),
            _ => phrases::count(verdict.single_length, "single step"),
        };
        match verdict.end.has_one_blank() {
            true => phrases::count(verdict.length, "move"),
            false => format!("{} ({other})", phrases::count(verdict.length, "move")),
        }
    }

    fn wasted_move(
        &self,
        grade: &Grade<'_, Self>,
    ) -> Result<Option<(usize, String)>, CommandError> {
        let slidewise_blocks::Waste::At { turn, moves, before, .. } = &grade.verdict.first_waste
        else {
            return Ok(None);
        };
        let spelled = before.write_moves(moves, grade.score.notation)?;
        Ok(Some((turn + 1, format!("{spelled} ({})", before.describe(moves)))))
    }

    fn write_review(&self, _: &mut Out, _: &Grade<'_, Self>, (): &()) -> Result<(), CommandError> {
        Ok(())
    }
}
