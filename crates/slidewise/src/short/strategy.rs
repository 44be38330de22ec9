//! Chooses the solver for a board with an ordinary goal.

use super::construct::construct;
use super::pipeline::looks_shuffled;
use super::{learned, retrace, rounds};
use crate::budget::Budget;
use crate::proof::Bounds;

/// Offers `bounds` ever shorter solutions, until one is optimal or the budget has expired.
pub(crate) fn improve(bounds: &mut Bounds, budget: &Budget) {
    match learned::suits(bounds.position.size) {
        true => learned::improve(bounds, budget),
        false => improve_any_size(bounds, budget),
    }
}

/// [`improve`] for boards that the learned beam search cannot be trusted to solve alone.
pub(super) fn improve_any_size(bounds: &mut Bounds, budget: &Budget) {
    if bounds.position.size.is_line() {
        bounds.offer(construct(&bounds.position));
    } else if looks_shuffled(&bounds.position) {
        retrace::improve(bounds, budget);
    } else {
        rounds::improve(bounds, budget);
    }
}
