//! The way to a board at an exact distance: walk as many moves as are missing, prove how far that
//! got, and go on from there. A walk never overshoots.
//!
//! Only distances steer the climb. Which optimal solution the solver finds depends on its threads
//! and tables, and would make seeds unrepeatable.

use super::{Dice, board_of};
use crate::puzzle::Position;
use crate::tools::inquiry::Inquiry;
use crate::{Board, Error, Metric, Move};

/// The dead ends after which a walk may go downhill once more.
const DEAD_ENDS: usize = 2000;

pub(super) struct Climb<'a> {
    goal: &'a Board,
    metric: Metric,
    target: usize,
    position: Position,
    /// The proven distance of `position`.
    height: usize,
    /// How many moves from the goal to the target may lower the Manhattan distance. Each one makes
    /// the proof several times dearer, and with none the walk is its own proof.
    descents: usize,
}

impl<'a> Climb<'a> {
    pub fn new(goal: &'a Board, metric: Metric, target: usize) -> Self {
        let descents = match goal.size().cells() {
            ..=16 => target,
            17..=25 => 6,
            _ => 0,
        };
        let position = Position::solved(goal.size(), goal.blank().index());
        Self { goal, metric, target, position, height: 0, descents }
    }

    /// The board, once it is at the target.
    pub fn summit(&self) -> Option<Board> {
        (self.height == self.target).then(|| board_of(&self.position, self.goal))
    }

    /// Makes one walk and one proof. Returns whether there was time for both.
    pub fn attempt(&mut self, dice: &mut Dice, inquiry: &mut Inquiry<'_>) -> Result<bool, Error> {
        let walked = match self.metric {
            Metric::Single => self.walk_tiles(dice, inquiry),
            Metric::Multi => self.walk_pushes(dice, inquiry),
        };
        let Some(next) = walked else { return Ok(false) };
        let proven = if self.metric == Metric::Single && next.manhattan() == self.target {
            Some(self.target)
        } else {
            inquiry.prove(&board_of(&next, self.goal))?
        };
        let Some(height) = proven else { return Ok(false) };
        // Now and then a loss is accepted, to get off a peak that is too low.
        let loss = self.height.saturating_sub(height);
        if (0..loss).all(|_| dice.below(3) == 0) {
            (self.position, self.height) = (next, height);
        }
        Ok(true)
    }

    /// Random single-tile moves, none of which undoes the last, within the allowed descents.
    fn walk_tiles(&mut self, dice: &mut Dice, inquiry: &Inquiry<'_>) -> Option<Position> {
        let (size, mut at) = (self.position.size, self.position.clone());
        let mut descents = (self.height - at.manhattan()) / 2;
        let (mut path, mut dead_ends) = (Vec::<(Move, bool)>::new(), 0);
        while self.height + path.len() < self.target {
            if inquiry.expired() {
                return None;
            }
            let back = path.last().map(|&(step, _)| step.opposite());
            let onward = size.moves(at.blank).filter(|&(step, _)| Some(step) != back);
            let open: Vec<_> = onward
                .map(|(step, cell)| {
                    (step, size.steps(at.blank, at.home(cell)) < size.steps(cell, at.home(cell)))
                })
                .filter(|&(_, downhill)| !downhill || descents < self.descents)
                .collect();
            if open.is_empty() {
                // Retreat, mostly a short way, but far enough now and then to leave any trap.
                dead_ends += 1_usize;
                let retreat = 1 + dice.below(4 << dead_ends.trailing_zeros().min(16));
                for (step, downhill) in path.drain(path.len().saturating_sub(retreat)..).rev() {
                    at.slide(step.opposite());
                    descents -= usize::from(downhill);
                }
                self.descents += usize::from(dead_ends % (DEAD_ENDS + size.cells()) == 0);
            } else {
                let (step, downhill) = open[dice.below(open.len())];
                at.slide(step);
                descents += usize::from(downhill);
                path.push((step, downhill));
            }
        }
        Some(at)
    }

    /// Random pushes, along rows and columns in turn.
    fn walk_pushes(&self, dice: &mut Dice, inquiry: &Inquiry<'_>) -> Option<Position> {
        let (size, mut at) = (self.position.size, self.position.clone());
        let first = dice.below(2);
        for turn in self.height..self.target {
            if inquiry.expired() {
                return None;
            }
            let (row, column) = size.row_column(at.blank);
            let (from, side, onward) = if turn % 2 == first {
                (row, size.height(), Move::Up)
            } else {
                (column, size.width(), Move::Left)
            };
            let to = (from + 1 + dice.below(side - 1)) % side;
            let step = if to > from { onward } else { onward.opposite() };
            (0..to.abs_diff(from)).for_each(|_| at.slide(step));
        }
        Some(at)
    }
}
