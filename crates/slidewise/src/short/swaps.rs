//! Solves two swapped pairs that are far apart, without carrying a tile from one to the other.
//!
//! A swap is an odd permutation, as is any cycle of even length, so it can only be solved together
//! with another. Take three disjoint paths `a`, `b` and `c` between the same two cells. If the
//! blank goes to and fro along `a b c a b c`, every tile on them returns to its cell, but for a
//! swap at each end. That *shuttle* takes six moves for each step between the ends, and carrying a
//! tile there and back takes twelve. What is then left at each end is an even permutation, for
//! local [3-cycles](super::cycles).

use super::frame::{Frame, FramePoint, route};
use super::insertion::{nearest_approach, origins, permutation_cycles};
use crate::puzzle::{Metric, Move, Position};

/// The least distance between two swaps at which a shuttle beats carrying a tile.
const FAR: usize = 5;
/// The moves that a shuttle takes whatever its length: for its bends, and for the 3-cycles at its
/// ends.
const END_MOVES: usize = 48;
/// The whole cost of a shuttle in the multi-tile metric, where length does not count.
const PUSHES: usize = 64;

/// Estimates the extra moves that the cycles of even length cost, since they must be solved in
/// pairs.
pub(super) fn guess(position: &Position, metric: Metric) -> usize {
    let cost = |[one, other]: [usize; 2]| match (metric, position.size.steps(one, other)) {
        (Metric::Single, steps) if needs_shuttle(position, [one, other]) => 6 * steps + END_MOVES,
        (Metric::Single, steps) => 12 * steps,
        (Metric::Multi, _) if needs_shuttle(position, [one, other]) => PUSHES,
        (Metric::Multi, steps) => 8 * steps,
    };
    pairs(position).into_iter().map(cost).sum()
}

/// Inserts shuttles among `moves`, which bring the blank home, so that no cycle of even length is left
/// far from its partner. It gives up when it is told to `stop`.
pub(super) fn pair_up(
    position: &Position,
    mut moves: Vec<Move>,
    stop: &dyn Fn() -> bool,
) -> Option<Vec<Move>> {
    let end = position.after(&moves)?;
    for pair in pairs(&end).into_iter().filter(|&pair| needs_shuttle(&end, pair)) {
        if stop() {
            return None;
        }
        let (time, near) = nearest_approach(position, &moves, &pair);
        let (blank, then) =
            (position.after(&moves[..time])?.blank, origins(position, &moves[time..]));
        let ends = if near == pair[0] { pair } else { [pair[1], pair[0]] };
        let shuttle = shuttle(Frame::whole(position.size), blank, ends.map(|end| then[end].into()));
        moves.splice(time..time, shuttle);
    }
    Some(moves)
}

/// Pairs each cycle of even length with the nearest other one. Returns one cell of each.
fn pairs(position: &Position) -> Vec<[usize; 2]> {
    let even = permutation_cycles(position).filter(|cycle| cycle.len() % 2 == 0);
    let (mut starts, mut pairs): (Vec<_>, _) = (even.map(|cycle| cycle[0]).collect(), Vec::new());
    while let Some(start) = starts.pop() {
        let steps = starts.iter().map(|&other| position.size.steps(start, other));
        let Some((_, nearest)) = steps.zip(0..).min() else { break };
        pairs.push([start, starts.swap_remove(nearest)]);
    }
    pairs
}

fn needs_shuttle(position: &Position, [one, other]: [usize; 2]) -> bool {
    let size = position.size;
    size.steps(one, other) >= FAR && size.width().min(size.height()) >= 3
}

/// Moves that take the blank from its cell and back to it, and leave a swap beside each of two cells.
fn shuttle(board: Frame, blank: usize, ends: [usize; 2]) -> Vec<Move> {
    let [from, to] = ends.map(|cell| board.point(cell));
    let is_steep = (from.1 - to.1).abs() > (from.0 - to.0).abs();
    let frame = if is_steep { board.transposed() } else { board };
    // The paths lie side by side, so their ends keep off the walls.
    let [from, to] = ends.map(|cell| {
        let (x, y) = frame.point(cell);
        (x.clamp(1, frame.width - 2), y.clamp(1, frame.height - 2))
    });
    // Each path leaves sideways by its offset, runs along that row, and turns into a column of its own.
    let turn = (to.0 - from.0).signum() * (to.1 - from.1).signum();
    let [a, b, c] = [-1, 0, 1].map(|offset| [from, (to.0 - turn * offset, from.1 + offset), to]);
    let along = |corners: &[FramePoint]| -> Vec<u8> {
        corners.windows(2).flat_map(|leg| route(leg[0], leg[1])).collect()
    };
    let back = |steps: &[u8]| -> Vec<u8> { steps.iter().rev().map(|step| step ^ 1).collect() };
    let [way, a, b, c] = [&[frame.point(blank), from][..], &a, &b, &c].map(along);
    let steps = [&way, &a, &back(&b), &c, &back(&a), &b, &back(&c), &back(&way)];
    steps.into_iter().flatten().map(|&step| frame.step(step.into()).1).collect()
}
