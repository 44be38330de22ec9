//! Searches that find short solutions on any board, without a proof.

mod construct;
mod frame;
#[cfg(test)]
mod tests;

use crate::best::Best;
use crate::budget::Budget;
use crate::puzzle::{Metric, Move, Position};

/// A solution of a solvable position, in time linear in its length.
///
/// It suits both metrics: a tile's cheapest way in moves, the diagonal, is also that in pushes.
pub(crate) fn construct(position: &Position, _metric: Metric) -> Vec<Move> {
    construct::solve(position)
}

/// Offers `best` shorter solutions of a board that is too large to search as a whole.
pub(crate) fn improve(position: &Position, budget: &Budget, best: &mut Best) {
    if !budget.expired() {
        let back = construct::solve(&position.reversed());
        best.offer(crate::Moves::from(back).inverted().into());
    }
}

/// Shortens the solution in `best`.
pub(crate) fn shorten(_position: &Position, _budget: &Budget, best: &mut Best) {
    if let Some(moves) = best.moves() {
        best.offer(crate::Moves::from(moves.to_vec()).simplified().into());
    }
}
