//! The records of hints and verdicts.

use serde::Serialize;

use super::shared;
use super::subject::Subject;
use crate::{Choice, Distance, Hint, Rejection, Unsolvable, Verdict, Waste};

impl<'a> Subject<'a> {
    /// The record of [`Solver::hint`](crate::Solver::hint).
    pub fn hint(self, answer: Result<&'a Hint, &'a Unsolvable>) -> impl Serialize + use<'a> {
        let hint = answer.ok();
        let choice = |choice: &Choice| shared::Choice {
            r#move: self.moves(Vec::from(choice.moves())),
            bounds: choice.after.into(),
            optimal: choice.optimal,
        };
        self.record(shared::Hint {
            solvable: Some(hint.is_some()),
            counting: self.counting(),
            bounds: hint.map_or(Distance::Unsolvable, |hint| hint.solution.distance()).into(),
            proven: hint.is_none_or(Hint::is_proven),
            opening: hint.map(|hint| self.moves(hint.opening().to_vec())),
            choices: hint.iter().flat_map(|hint| &hint.choices).map(choice).collect(),
            failure: self.unsolvable(answer.err()),
        })
    }

    /// The record of [`Solver::verify`](crate::Solver::verify).
    pub fn verdict(self, verdict: &'a Verdict) -> impl Serialize + use<'a> {
        let rejection = verdict.rejection();
        self.record(shared::Verdict {
            solvable: Some(verdict.distance != Distance::Unsolvable),
            solves: verdict.solves,
            illegal_move: rejection.as_ref().and_then(Rejection::index).map(|index| index + 1),
            reason: rejection.as_ref().map(Rejection::to_string),
            solves_in_notation: verdict.other_notation(self.notation),
            end: &verdict.end,
            counting: self.counting(),
            length: verdict.length(self.metric),
            single_length: verdict.single_length,
            multi_length: Some(verdict.multi_length),
            piece_length: None,
            bounds: verdict.distance.into(),
            optimal: verdict.excess == Some(0),
            excess: verdict.excess,
            first_wasted_move: match verdict.first_waste {
                Waste::At { turn, .. } => Some(turn + 1),
                Waste::None | Waste::Unknown => None,
            },
            remaining: verdict.remaining,
        })
    }
}
