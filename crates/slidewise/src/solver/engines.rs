//! What the [batch loop](super::batch) and the [schedule](super::one_board) ask of the engines.
//! There are two sets of them: [for one solved board](super::goal_engines), and
//! [for a target](super::target_engines).

use super::schedule::{Schedule, Work};
use super::tiers::Ladder;
use crate::budget::Control;
use crate::proof::{Bounds, Checkpoint, Resumable};
use crate::puzzle::{Board, Reduction};

/// The engines for boards of one size, with one goal and one metric.
pub(super) trait Engines {
    /// A board as these engines see it.
    type Position: Resumable;

    /// The position of a board, unless it is unsolvable.
    fn position(&self, board: &Board) -> Option<Self::Position>;
    /// How boards were flipped and transposed to make positions, if they were.
    fn reduction(&self) -> Option<&Reduction>;
    /// Whether a board is at the goal.
    fn is_goal(&self, board: &Board) -> bool;
    /// The tables that its proofs use.
    fn ladder(&self) -> Ladder;
    /// A lower bound that takes no table.
    fn lower_bound(&self, position: &Self::Position) -> usize;
    /// An upper bound on the moves that [`Work::Construct`] makes.
    fn most_constructed(&self, position: &Self::Position) -> usize;

    /// Starts one search of `all`, after which `waiting` more boards will want the same tables.
    fn together(
        &self,
        all: Vec<Bounds<Self::Position>>,
        schedule: Schedule,
        waiting: usize,
    ) -> impl BatchSearch<Self::Position>;

    /// The function that does each piece of work on one board. A long proof records its progress
    /// under the board's index in the checkpoint, if there is one.
    fn worker(
        &self,
        checkpoint: Option<(&mut Checkpoint<Self::Position>, usize)>,
    ) -> impl FnMut(Work, &mut Bounds<Self::Position>, &Control);
}

/// A search for the proofs of many boards at once, which keeps all threads busy.
pub(super) trait BatchSearch<P> {
    /// Takes better tables if they pay, and searches for a slice of time.
    fn advance(&mut self, control: &Control);
    /// Whether a board is proven, or has had all the effort that it gets here.
    fn is_over(&self, index: usize) -> bool;
    fn is_settled(&self, index: usize) -> bool;
    fn bounds(&self, index: usize) -> Bounds<P>;
}
