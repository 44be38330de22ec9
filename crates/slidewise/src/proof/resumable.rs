//! What a checkpoint needs to know of a board and its goal, in order to check the lines that it reads.

use super::report::Direction;
use crate::puzzle::{Board, Goal, Instance, Move, Position, Reduction, TargetPosition};

pub(crate) trait Resumable: Instance {
    /// `board` on its way to `goal`, as the engines see it, unless the two do not fit.
    fn of(board: &Board, goal: &Goal) -> Option<Self>;
    /// Whether the moves are legal and end at the goal.
    fn is_solved_by(&self, moves: &[Move]) -> bool;
    /// The position from which open branches start, if it can be searched in that direction.
    fn root(&self, direction: Direction) -> Option<Position>;
}

impl Resumable for Position {
    fn of(board: &Board, goal: &Goal) -> Option<Self> {
        Some(Reduction::new(&goal.board(board.size()).ok()?).position(board))
    }

    fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.after(moves).is_some_and(|end| end.is_solved())
    }

    fn root(&self, direction: Direction) -> Option<Position> {
        Some(match direction {
            Direction::Forward => self.clone(),
            Direction::Backward => self.reversed().reduced().0,
        })
    }
}

impl Resumable for TargetPosition {
    fn of(board: &Board, goal: &Goal) -> Option<Self> {
        let target = goal.target().filter(|target| target.size() == board.size())?;
        Some(Self { board: board.clone(), target: target.clone() })
    }

    fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.board.after(moves).is_ok_and(|end| self.target.matches(&end))
    }

    fn root(&self, direction: Direction) -> Option<Position> {
        (direction == Direction::Forward).then(|| Position::new(&self.board, self.target.example()))
    }
}
