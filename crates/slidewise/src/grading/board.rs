//! The grading of attempts at a [`Board`].

use serde::Serialize;

use super::{Claim, Gradable, Outcome, Score};
use crate::records::Subject;
use crate::{Board, Error, Metric, Notation, Options, Rejection, Solver, Verdict};

impl Gradable for Board {
    type Verdict = Verdict;

    const OWN_FIELDS: &[&str] = &["labels", "order", "stages", "steps"];

    fn set_metric(&mut self, options: &mut Options, name: &str) -> Result<(), String> {
        options.metric = name.parse::<Metric>().map_err(|error| error.to_string())?;
        Ok(())
    }

    fn judge(
        &self,
        solver: &Solver,
        claim: Claim<'_>,
        options: &Options,
    ) -> Result<Verdict, Error> {
        match claim {
            Claim::Moves(text, notation) => solver.grade(self, text, notation, options),
            Claim::Unsolvable => {
                let verdict = solver.verify(self, &[], options)?;
                Ok(Verdict { says_unsolvable: true, solves: false, excess: None, ..verdict })
            }
        }
    }

    fn score(&self, verdict: &Verdict, notation: Notation, options: &Options) -> Score {
        let outcome = match verdict.rejection() {
            None => Outcome::Solved,
            Some(Rejection::Unsolvable) if verdict.says_unsolvable => Outcome::RecognisedUnsolvable,
            Some(Rejection::Solvable) => Outcome::GaveUp,
            Some(Rejection::Unsolvable | Rejection::EndsAt(_)) => Outcome::StoppedShort,
            Some(Rejection::Illegal(_) | Rejection::Stuck(_)) => Outcome::Illegal,
            Some(Rejection::Unreadable(_)) => Outcome::Unreadable,
        };
        let (lower_bound, upper_bound) = verdict.distance.bounds().unzip();
        Score {
            outcome,
            length: verdict.length(options.metric),
            lower_bound,
            upper_bound,
            excess: verdict.excess,
            remaining: verdict.remaining,
            notation,
            solves_in_notation: verdict.other_notation(notation),
        }
    }

    fn rejection(verdict: &Verdict) -> Option<String> {
        verdict.rejection().map(|rejection| format!("{rejection:#}"))
    }

    fn record<'a>(
        &'a self,
        verdict: &'a Verdict,
        notation: Notation,
        options: &'a Options,
    ) -> impl Serialize {
        Subject::new(self, options).notation(notation).verdict(verdict)
    }
}
