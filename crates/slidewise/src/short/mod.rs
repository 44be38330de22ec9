//! Searches that find short solutions on any board, without a proof.

mod construct;
mod draft;
mod frame;
mod improve;
mod pace;
mod search;
mod settle;
mod shorten;
mod sort;
mod stage;
mod style;
#[cfg(test)]
mod tests;
mod trail;
mod unwind;

pub(crate) use improve::improve;
pub(crate) use shorten::shorten;

use crate::puzzle::{Metric, Move, Position};

/// A solution of a solvable position, in time linear in its length.
///
/// It suits both metrics: a tile's cheapest way in moves, the diagonal, is also that in pushes.
pub(crate) fn construct(position: &Position, _metric: Metric) -> Vec<Move> {
    construct::solve(position)
}
