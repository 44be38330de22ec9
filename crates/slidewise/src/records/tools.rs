//! The records of hints and verdicts. Fields are written in the order of their declaration.

use serde::Serialize;

use super::fields::{DistanceFields, Message, UnsolvableFields};
use super::subject::{MovesField, Subject};
use crate::{
    Board, Choice, Distance, Hint, Metric, Move, Notation, Rejection, Unsolvable, Verdict, Waste,
};

#[derive(Serialize)]
struct HintRecord<'a> {
    solvable: bool,
    metric: Metric,
    notation: Notation,
    #[serde(flatten)]
    distance: DistanceFields,
    proven: bool,
    opening: Option<MovesField<'a, &'a [Move]>>,
    choices: Vec<ChoiceRecord<'a>>,
    #[serde(flatten)]
    unsolvable: Option<UnsolvableFields<'a>>,
}

#[derive(Serialize)]
struct ChoiceRecord<'a> {
    r#move: MovesField<'a, Vec<Move>>,
    #[serde(flatten)]
    distance: DistanceFields,
    optimal: bool,
}

#[derive(Serialize)]
struct VerdictRecord<'a> {
    solvable: bool,
    solves: bool,
    illegal_move: Option<usize>,
    reason: Option<Message<Rejection>>,
    solves_in_notation: Option<Notation>,
    end: &'a Board,
    metric: Metric,
    notation: Notation,
    length: usize,
    single_length: usize,
    multi_length: usize,
    #[serde(flatten)]
    distance: DistanceFields,
    optimal: bool,
    excess: Option<usize>,
    first_wasted_move: Option<usize>,
    remaining: Option<usize>,
}

impl<'a> Subject<'a> {
    /// The record of [`Solver::hint`](crate::Solver::hint).
    pub fn hint(self, answer: Result<&'a Hint, &'a Unsolvable>) -> impl Serialize + use<'a> {
        let hint = answer.ok();
        let choice = |choice: &Choice| ChoiceRecord {
            r#move: self.moves(choice.moves().into()),
            distance: choice.after.into(),
            optimal: choice.optimal,
        };
        self.record(HintRecord {
            solvable: hint.is_some(),
            metric: self.metric,
            notation: self.notation,
            distance: hint.map_or(Distance::Unsolvable, |hint| hint.solution.distance()).into(),
            proven: hint.is_none_or(Hint::is_proven),
            opening: hint.map(|hint| self.moves(hint.opening())),
            choices: hint.iter().flat_map(|hint| &hint.choices).map(choice).collect(),
            unsolvable: self.unsolvable(answer.err()),
        })
    }

    /// The record of [`Solver::verify`](crate::Solver::verify).
    pub fn verdict(self, verdict: &'a Verdict) -> impl Serialize + use<'a> {
        let rejection = verdict.rejection();
        self.record(VerdictRecord {
            solvable: verdict.distance != Distance::Unsolvable,
            solves: verdict.solves,
            illegal_move: rejection.as_ref().and_then(Rejection::index).map(|index| index + 1),
            reason: rejection.map(Message),
            solves_in_notation: verdict.other_notation(self.notation),
            end: &verdict.end,
            metric: self.metric,
            notation: self.notation,
            length: verdict.length(self.metric),
            single_length: verdict.single_length,
            multi_length: verdict.multi_length,
            distance: verdict.distance.into(),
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
