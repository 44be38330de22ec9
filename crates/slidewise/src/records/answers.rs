//! The records of checks, distances and solutions. Fields are written in the order of their declaration.

use serde::Serialize;

use super::fields::{SearchFields, UnsolvableFields};
use super::subject::{MovesField, Subject};
use crate::{Distance, Metric, Move, Notation, Solution, Unsolvable};

#[derive(Serialize)]
struct CheckRecord<'a> {
    solvable: bool,
    #[serde(flatten)]
    unsolvable: Option<UnsolvableFields<'a>>,
}

#[derive(Serialize)]
struct DistanceRecord {
    solvable: bool,
    metric: Metric,
    length: Option<usize>,
    lower_bound: Option<usize>,
    upper_bound: Option<usize>,
    optimal: bool,
    #[serde(flatten)]
    search: SearchFields,
}

#[derive(Serialize)]
struct SolutionRecord<'a> {
    solvable: bool,
    metric: Metric,
    notation: Notation,
    length: Option<usize>,
    lower_bound: Option<usize>,
    optimal: bool,
    moves: Option<MovesField<'a, &'a [Move]>>,
    #[serde(flatten)]
    search: SearchFields,
    #[serde(flatten)]
    unsolvable: Option<UnsolvableFields<'a>>,
}

impl<'a> Subject<'a> {
    pub(super) fn unsolvable(self, why: Option<&'a Unsolvable>) -> Option<UnsolvableFields<'a>> {
        why.map(|why| UnsolvableFields::new(why, self.board))
    }

    /// The record of [`Board::why_unsolvable`](crate::Board::why_unsolvable): `solvable`, and if not,
    /// `reason`, `reaches` and `swap`.
    pub fn check(self, why: Option<&'a Unsolvable>) -> impl Serialize + use<'a> {
        self.record(CheckRecord { solvable: why.is_none(), unsolvable: self.unsolvable(why) })
    }

    /// The record of a proof, with no moves. `length` is null unless `solution` is optimal, and an
    /// unsolvable board has no solution.
    pub fn distance(self, solution: Option<&Solution>) -> impl Serialize + use<'a> {
        let distance = solution.map_or(Distance::Unsolvable, Solution::distance);
        let (lower_bound, upper_bound) = distance.bounds().unzip();
        self.record(DistanceRecord {
            solvable: solution.is_some(),
            metric: self.metric,
            length: distance.exact(),
            lower_bound,
            upper_bound,
            optimal: distance.exact().is_some(),
            search: SearchFields::new(solution, self.reports),
        })
    }

    /// The record of [`Solver::solve`](crate::Solver::solve).
    pub fn solution(
        self,
        answer: Result<&'a Solution, &'a Unsolvable>,
    ) -> impl Serialize + use<'a> {
        let solution = answer.ok();
        self.record(SolutionRecord {
            solvable: solution.is_some(),
            metric: self.metric,
            notation: self.notation,
            length: solution.map(|solution| solution.length),
            lower_bound: solution.map(|solution| solution.lower_bound),
            optimal: solution.is_some_and(Solution::is_optimal),
            moves: solution.map(|solution| self.moves(&solution.moves[..])),
            search: SearchFields::new(solution, self.reports),
            unsolvable: self.unsolvable(answer.err()),
        })
    }
}
