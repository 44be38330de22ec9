//! Helps to insert moves into an incomplete solution: what is left to solve, where to insert, and
//! what the inserted moves must do.

use std::collections::VecDeque;

use crate::puzzle::{Move, Position};

/// Finds where the blank comes nearest to any of `cells` during `moves`. Returns the number of
/// moves until then, and that cell.
pub(super) fn nearest_approach(
    position: &Position,
    moves: &[Move],
    cells: &[usize],
) -> (usize, usize) {
    let (size, mut blank) = (position.size, position.blank);
    let mut last_visits = vec![None; size.cells()];
    last_visits[blank] = Some(0);
    for (time, &step) in (1..).zip(moves) {
        blank = size.source(blank, step).expect("the moves are legal");
        last_visits[blank] = Some(time);
    }
    // A breadth-first search from all the cells at once. Each entry remembers its source.
    let mut queue: VecDeque<_> = cells.iter().map(|&cell| (cell, cell)).collect();
    let mut is_seen = vec![false; size.cells()];
    loop {
        let (cell, start) = queue.pop_front().expect("the blank has been somewhere");
        if let Some(time) = last_visits[cell] {
            return (time, start);
        }
        if !std::mem::replace(&mut is_seen[cell], true) {
            queue.extend(size.moves(cell).map(|(_, next)| (next, start)));
        }
    }
}

/// For each cell, where the tile stood before `moves` that stands there after them. The moves must
/// end with the blank at home.
pub(super) fn origins(position: &Position, moves: &[Move]) -> Vec<u16> {
    let mut goal = Position::solved(position.size, position.blank_home());
    moves.iter().rev().for_each(|step| goal.slide(step.opposite()));
    goal.reversed().homes.into_vec()
}

/// The position whose solutions, put between the moves `before` and `after`, solve `position`.
pub(super) fn between(position: &Position, before: &[Move], after: &[Move]) -> Position {
    let (mut start, cells) = (position.clone(), origins(position, after));
    before.iter().for_each(|&step| start.slide(step));
    start.homes.iter_mut().for_each(|tile| *tile = cells[usize::from(*tile)]);
    start
}

/// The cycles of the permutation, without the tiles that are home. Each is a list of cells.
pub(super) fn permutation_cycles(position: &Position) -> impl Iterator<Item = Vec<usize>> {
    let mut is_seen = vec![false; position.size.cells()];
    let cycle = move |start: usize| {
        let cells = std::iter::successors(Some(start), |&cell| Some(position.home(cell)));
        cells.take_while(|&cell| !std::mem::replace(&mut is_seen[cell], true)).collect::<Vec<_>>()
    };
    let astray = (0..position.size.cells()).filter(|&cell| position.home(cell) != cell);
    astray.map(cycle).filter(|cycle| !cycle.is_empty())
}
