//! The way to a board at an exact distance: walk as many moves as are missing, prove how far that
//! got, and go on from there. A walk never overshoots.
//!
//! Only distances steer the walk. Which optimal solution the solver finds depends on its threads
//! and tables, and would make seeds unrepeatable.

use super::{SeededRng, board_of};
use crate::puzzle::Position;
use crate::tools::oracle::DistanceOracle;
use crate::{Board, Error, Metric, Move};

/// After this many dead ends, a walk may lower the Manhattan distance once more. Fewer would make
/// proofs dearer than they need be, and with no such allowance some distances are out of reach.
const DEAD_ENDS: usize = 2000;
/// Up to this many cells any board is quick to prove, so walks are not restricted.
const FREE_WALK_CELLS: usize = 16;
/// Up to this many cells there are pattern databases, which keep a proof quick if at most
/// [`FEW_DECREASES`] moves lower the Manhattan distance.
const TABLE_CELLS: usize = 25;
const FEW_DECREASES: usize = 6;
/// A walk that ends nearer to the goal is accepted with one chance in this many for each move
/// lost: often enough to leave a local maximum, and seldom enough to gain on average.
const LOSS_ODDS: usize = 3;
/// The usual longest retreat from a dead end. Every second dead end doubles it, every fourth doubles
/// it again, and so on, so most retreats are cheap and yet one leaves any trap.
const RETREAT: usize = 4;
/// By this many doublings a retreat spans any walk.
const MAX_RETREAT_DOUBLINGS: u32 = 16;

pub(super) struct ScrambleWalk<'a> {
    goal: &'a Board,
    metric: Metric,
    /// The distance to reach.
    wanted: usize,
    /// Whether the Manhattan distance from `goal` is a lower bound, as it is not for a target.
    has_one_goal: bool,
    position: Position,
    /// The proven distance of `position`.
    distance: usize,
    /// How many moves from the goal to the end may lower the Manhattan distance. Each one makes
    /// the proof several times dearer, and with none the walk is its own proof.
    decreases: usize,
}

impl<'a> ScrambleWalk<'a> {
    pub fn new(goal: &'a Board, metric: Metric, wanted: usize, has_one_goal: bool) -> Self {
        let decreases = match goal.size().cells() {
            cells if cells <= FREE_WALK_CELLS || !has_one_goal => wanted,
            cells if cells <= TABLE_CELLS => FEW_DECREASES,
            _ => 0,
        };
        let position = Position::solved(goal.size(), goal.blank().index());
        Self { goal, metric, wanted, has_one_goal, position, distance: 0, decreases }
    }

    /// Walks on to a position at the distance wanted, unless time runs out first.
    pub fn finish(
        mut self,
        rng: &mut SeededRng,
        oracle: &mut DistanceOracle<'_>,
    ) -> Result<Option<Position>, Error> {
        while self.distance != self.wanted {
            if !self.attempt(rng, oracle)? {
                return Ok(None);
            }
        }
        Ok(Some(self.position))
    }

    /// Makes one walk and one proof. Returns whether there was time for both.
    fn attempt(
        &mut self,
        rng: &mut SeededRng,
        oracle: &mut DistanceOracle<'_>,
    ) -> Result<bool, Error> {
        let walked = match self.metric {
            Metric::Single => self.walk_tiles(rng, oracle),
            Metric::Multi => self.walk_pushes(rng, oracle),
        };
        let Some(next) = walked else { return Ok(false) };
        let proven = if self.has_one_goal
            && self.metric == Metric::Single
            && next.manhattan() == self.wanted
        {
            Some(self.wanted)
        } else {
            oracle.prove(&board_of(&next, self.goal))?
        };
        let Some(distance) = proven else { return Ok(false) };
        let loss = self.distance.saturating_sub(distance);
        if (0..loss).all(|_| rng.below(LOSS_ODDS) == 0) {
            (self.position, self.distance) = (next, distance);
        }
        Ok(true)
    }

    /// Random single-tile moves, none of which undoes the last, within the allowed decreases.
    fn walk_tiles(&mut self, rng: &mut SeededRng, oracle: &DistanceOracle<'_>) -> Option<Position> {
        let (size, mut at) = (self.position.size, self.position.clone());
        let mut decreases = self.distance.saturating_sub(at.manhattan()) / 2;
        let (mut path, mut dead_ends) = (Vec::<(Move, bool)>::new(), 0);
        while self.distance + path.len() < self.wanted {
            if oracle.expired() {
                return None;
            }
            let back = path.last().map(|&(step, _)| step.opposite());
            let onward = size.moves(at.blank).filter(|&(step, _)| Some(step) != back);
            let open: Vec<_> = onward
                .map(|(step, cell)| {
                    (step, size.steps(at.blank, at.home(cell)) < size.steps(cell, at.home(cell)))
                })
                .filter(|&(_, decreasing)| !decreasing || decreases < self.decreases)
                .collect();
            if open.is_empty() {
                dead_ends += 1_usize;
                let doublings = dead_ends.trailing_zeros().min(MAX_RETREAT_DOUBLINGS);
                let retreat = 1 + rng.below(RETREAT << doublings);
                for (step, decreasing) in path.drain(path.len().saturating_sub(retreat)..).rev() {
                    at.slide(step.opposite());
                    decreases -= usize::from(decreasing);
                }
                self.decreases += usize::from(dead_ends % (DEAD_ENDS + size.cells()) == 0);
            } else {
                let (step, decreasing) = open[rng.below(open.len())];
                at.slide(step);
                decreases += usize::from(decreasing);
                path.push((step, decreasing));
            }
        }
        Some(at)
    }

    /// Random pushes, along rows and columns in turn.
    fn walk_pushes(&self, rng: &mut SeededRng, oracle: &DistanceOracle<'_>) -> Option<Position> {
        let (size, mut at) = (self.position.size, self.position.clone());
        let first = rng.below(2);
        for turn in self.distance..self.wanted {
            if oracle.expired() {
                return None;
            }
            let (row, column) = size.row_column(at.blank);
            let (from, side, onward) = if turn % 2 == first {
                (row, size.height(), Move::Up)
            } else {
                (column, size.width(), Move::Left)
            };
            if side == 1 {
                continue;
            }
            let to = (from + 1 + rng.below(side - 1)) % side;
            let step = if to > from { onward } else { onward.opposite() };
            (0..to.abs_diff(from)).for_each(|_| at.slide(step));
        }
        Some(at)
    }
}
