//! The records of checks, distances and solutions.

use serde::Serialize;

use super::fields::UnsolvableFields;
use super::shared::{self, Bounds, Counting, Search};
use super::subject::Subject;
use crate::{Distance, Solution, Unsolvable};

impl<'a> Subject<'a> {
    pub(super) fn unsolvable(self, why: Option<&'a Unsolvable>) -> Option<UnsolvableFields<'a>> {
        why.map(|why| UnsolvableFields::new(why, self.board))
    }

    pub(super) fn counting(self) -> Counting {
        Counting { metric: self.metric.name(), notation: self.notation }
    }

    /// What a solution proves, and what it cost. An unsolvable board has none, and costs nothing.
    fn search(self, solution: Option<&Solution>) -> (Bounds, Search) {
        let (nodes, elapsed, iterations) =
            solution.map(|it| (it.nodes, it.elapsed, &it.iterations[..])).unwrap_or_default();
        let distance = solution.map_or(Distance::Unsolvable, Solution::distance);
        (distance.into(), Search::new(nodes, elapsed, self.reports.then_some(iterations)))
    }

    /// The record of [`Board::why_unsolvable`](crate::Board::why_unsolvable): `solvable`, and if not,
    /// `reason`, `reaches` and `swap`.
    pub fn check(self, why: Option<&'a Unsolvable>) -> impl Serialize + use<'a> {
        self.record(shared::Check { solvable: Some(why.is_none()), failure: self.unsolvable(why) })
    }

    /// The record of a proof, with no moves. `length` is null unless `solution` is optimal, and an
    /// unsolvable board has no solution.
    pub fn distance(self, solution: Option<&Solution>) -> impl Serialize + use<'a> {
        let (bounds, search) = self.search(solution);
        self.record(shared::Proof::new(bounds, self.metric.name(), search))
    }

    /// The record of [`Solver::solve`](crate::Solver::solve).
    pub fn solution(
        self,
        answer: Result<&'a Solution, &'a Unsolvable>,
    ) -> impl Serialize + use<'a> {
        let (bounds, search) = self.search(answer.ok());
        let moves = answer
            .map(|solution| self.moves(&solution.moves[..]))
            .map_err(|why| UnsolvableFields::new(why, self.board));
        self.record(shared::Solution::new(bounds, self.counting(), search, moves))
    }
}
