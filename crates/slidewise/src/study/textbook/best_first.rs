//! Uniform-cost search, greedy search, A* (Hart, Nilsson and Raphael 1968) and weighted A*. They
//! differ only in which board they take to be the most promising.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::meter::HeapSize;
use super::{Heuristic, Meter, Outcome, Problem, SearchState, path_to};

/// The best way to a board that is known so far.
struct Reached<S> {
    parent: S,
    moves: u32,
    expanded: bool,
}

/// Expands the board with the least `priority(g, h)` first, and none twice. Of equal boards it
/// takes the one that seems nearer to the goal.
pub(super) fn search<S: SearchState>(
    problem: &Problem<S>,
    meter: &mut Meter<'_>,
    heuristic: Option<Heuristic>,
    priority: fn(u32, u32) -> u32,
) -> Result<Vec<S>, Outcome> {
    let start = Reached { parent: problem.start.clone(), moves: 0, expanded: false };
    let mut visits = FxHashMap::from_iter([(problem.start.clone(), start)]);
    let mut frontier = BinaryHeap::from([Reverse((0, 0, problem.start.clone()))]);
    loop {
        let Reverse((_, _, state)) = frontier.pop().expect("the board is solvable");
        // Not before it is taken: while the goal waits, a shorter way to it may still turn up.
        if state == problem.goal {
            return Ok(path_to(&state, |state| &visits[state].parent));
        }
        let visit = visits.get_mut(&state).expect("a board is visited before it waits");
        if visit.expanded {
            // A shorter way to this board overtook this entry.
            continue;
        }
        visit.expanded = true;
        let moves = visit.moves + 1;
        for next in meter.expand(problem, &state, || moves as usize - 1)? {
            if visits.get(&next).is_none_or(|known| !known.expanded && moves < known.moves) {
                let estimate = heuristic.map_or(0, |it| it.estimate(problem, &next) as u32);
                frontier.push(Reverse((priority(moves, estimate), estimate, next.clone())));
                visits.insert(next, Reached { parent: state.clone(), moves, expanded: false });
            }
        }
        let copies = 2 * visits.len() + frontier.len();
        meter.hold::<S>(visits.len(), copies, visits.bytes() + frontier.bytes())?;
    }
}
