//! Where in a solution further moves are best inserted, and what they must do there.

use std::collections::VecDeque;

use crate::puzzle::{Move, Position};

/// After how many of `moves` the blank is nearest to one of `cells`, and to which.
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
    // Breadth first from all the cells, each noted with the one that it was reached from.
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

/// For each cell, the one from which its tile came in `moves`. They end with the blank at home.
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
