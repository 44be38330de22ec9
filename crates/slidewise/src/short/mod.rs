//! Searches that find short solutions on any board, without a proof.
//!
//! [`construct()`] gives a first solution and never searches. [`improve()`] looks for shorter ones,
//! with the [`learned`] beam search alone on a small board. On others, [`attempts`] combine it with
//! the [`windowed`] solver and with [`cycles`] of three tiles. A board that was shuffled from the goal
//! goes to [`retrace`].
//! [`shorten()`] solves spans of a given solution again.

#![allow(missing_docs, reason = "only the fitting tools can see any item here")]

mod attempts;
mod construct;
mod cycles;
mod draft;
#[cfg(feature = "unstable-fitting")]
pub mod fitting;
mod frame;
mod insertion;
pub(crate) mod learned;
mod retrace;
mod shorten;
mod swaps;
#[cfg(test)]
mod tests;
pub(crate) mod to_target;
mod windowed;

pub(crate) use construct::construct;
pub(crate) use shorten::shorten;

use crate::budget::Budget;
use crate::proof::Bounds;

/// Offers `bounds` ever shorter solutions, until one is optimal or the budget has expired.
pub(crate) fn improve(bounds: &mut Bounds, budget: &Budget) {
    match learned::suits(bounds.position.size) {
        true => learned::improve(bounds, budget),
        false => attempts::improve(bounds, budget),
    }
}
