//! Lets [`slidewise::grading`] grade attempts at a [`Puzzle`].

use serde::Serialize;
use slidewise::grading::{Claim, Gradable, Outcome, Score};
use slidewise::{Error, Notation, Options, Solver};

use crate::records::Subject;
use crate::{Distance, Engine, Metric, MovesError, Puzzle, Verdict};

impl Gradable for Puzzle {
    type Verdict = Verdict;

    const OWN_FIELDS: &[&str] = &["puzzle", "piece_length"];

    fn set_metric(&mut self, _: &mut Options, name: &str) -> Result<(), String> {
        let metric = name.parse::<Metric>().map_err(|error| format!("{name:?}: {error}"))?;
        *self = self.clone().with_metric(metric);
        Ok(())
    }

    fn judge(
        &self,
        solver: &Solver,
        claim: Claim<'_>,
        options: &Options,
    ) -> Result<Verdict, Error> {
        let engine = Engine::new(solver);
        Ok(match claim {
            Claim::Moves(text, notation) => engine.grade(self, text, notation, options),
            Claim::Unsolvable => {
                let verdict = engine.verify(self, &[], options);
                Verdict { says_unsolvable: true, solves: false, excess: None, ..verdict }
            }
        })
    }

    fn score(&self, verdict: &Verdict, notation: Notation, _: &Options) -> Score {
        let outcome = match verdict.fault {
            Some(MovesError::Unreadable { .. }) => Outcome::Unreadable,
            Some(MovesError::Illegal { .. }) => Outcome::Illegal,
            None if verdict.solves => Outcome::Solved,
            None if !verdict.says_unsolvable => Outcome::StoppedShort,
            None if verdict.distance == Distance::Unsolvable => Outcome::RecognisedUnsolvable,
            None => Outcome::GaveUp,
        };
        Score {
            outcome,
            length: verdict.length,
            lower_bound: verdict.distance.lower_bound(),
            upper_bound: verdict.distance.upper_bound(),
            excess: verdict.excess,
            remaining: verdict.remaining,
            notation,
            solves_in_notation: verdict.other_notation(notation),
        }
    }

    fn rejection(verdict: &Verdict) -> Option<String> {
        verdict.rejection()
    }

    fn record<'a>(
        &'a self,
        verdict: &'a Verdict,
        notation: Notation,
        _: &'a Options,
    ) -> impl Serialize {
        Subject::new(self).notation(notation).verdict(verdict)
    }
}
