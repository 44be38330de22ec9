//! The stage of the [learned beam](crate::short::learned): passes over all the disorder at once.
//!
//! On a board that was shuffled from the goal, a pass follows the blank's trail back. Where the trail
//! crosses itself, the pass may miss a loop. That is the work of another pass, which is inserted
//! where the blank came nearest to the loop.

use super::attempt::Attempt;
use crate::puzzle::{Metric, Move, Moves, Position};
use crate::short::cycles;
use crate::short::draft::Draft;
use crate::short::frame::Frame;
use crate::short::insertion::{between, nearest_approach};
use crate::short::learned::grid::BeamGrid;
use crate::short::learned::oriented::Oriented;
use crate::short::learned::pass::Pass;

/// A node of the beam takes about as long as this many buckets of a window's search.
pub(crate) const BUCKETS_PER_NODE: usize = 24;
/// The narrowest pass.
const MIN_NODES: usize = 16;
/// A pass over a random board loses its way beyond this many cells, or this long a side.
const RANDOM_CELLS: usize = 600;
const RANDOM_SIDE: i32 = 32;
/// After sorting, a pass beats settling from about this width, unless the board is as thin as this.
/// In pushes it does so on any board, and at a third of the width.
const SORTED_NODES: usize = 100;
const THIN: i32 = 4;
/// On a shuffled board any pass does, so the narrowest is worth running late for. With more cells than
/// this for each step of the Manhattan distance, it is quicker than settling too.
const SHUFFLED_NODES: usize = MIN_NODES / 4;
const SPARSE_CELLS: usize = 2;
/// The longer a board is, the more the beam must spread over it. [`Pass::lag_share`] is this over the
/// longer side, within these bounds. On a trail, spreading would only lure it onto other strands.
const BEAM_SPAN: f32 = 5.0;
const LAG_SHARES: (f32, f32) = (0.15, 0.6);
/// A pass that gains nothing in this many layers has come to the end of a trail.
const TRAIL_PATIENCE: usize = 40;
/// Branches that follow a trail side by side for longer only cost time, as each scores like the other.
const TRAIL_HORIZON: usize = 160;
/// The layers between two looks at the clock, for the pace.
const PERIOD: usize = 8;
/// The pace keeps time for this many more layers, as the last tiles take the most.
const SPARE_LAYERS: usize = 60;
/// A shorter cycle of misplaced tiles is not worth a pass.
const SHORTEST_LOOP: usize = 4;

/// The width at which a pass would end on time, after `done` moves and `manhattan` from the goal.
fn paced_width(attempt: &Attempt, done: usize, manhattan: usize) -> usize {
    // The best solution so far is a good guide, unless it is far too long.
    let least = if attempt.metric == Metric::Single { manhattan } else { manhattan / 4 };
    let moves = attempt.known.saturating_sub(done).clamp(least, 3 * least) + SPARE_LAYERS;
    attempt.pace.width(moves as f64) / BUCKETS_PER_NODE
}

/// Whether there is time for a pass that beats sorting and settling `area`, whose tiles are far from
/// home. It takes about a node for each cell.
pub(super) fn beats_sorting(attempt: &Attempt, area: Frame, manhattan: usize) -> bool {
    let fits = area.cells() <= RANDOM_CELLS && area.width.max(area.height) <= RANDOM_SIDE;
    fits && can_afford(attempt, area.cells().max(SORTED_NODES), manhattan)
}

/// Whether there is time for a pass that beats settling `area`, whose tiles are near home.
pub(super) fn beats_settling(
    attempt: &Attempt,
    area: Frame,
    manhattan: usize,
    is_sorted: bool,
) -> bool {
    if !is_sorted {
        return area.cells() > SPARSE_CELLS * manhattan
            || can_afford(attempt, SHUFFLED_NODES, manhattan);
    }
    let fits = attempt.metric == Metric::Multi || area.width.min(area.height) > THIN;
    fits && can_afford(attempt, SORTED_NODES, manhattan)
}

fn can_afford(attempt: &Attempt, width: usize, manhattan: usize) -> bool {
    let worth = if attempt.metric == Metric::Single { 1 } else { 3 };
    worth * paced_width(attempt, 0, manhattan) >= width
}

/// Moves that bring the blank home, and with it as many tiles as passes can.
pub(super) fn descend(attempt: &mut Attempt, position: &Position, is_shuffled: bool) -> Vec<Move> {
    let metric = attempt.metric;
    let outlook = |moves: Vec<Move>| {
        let end = position.after(&moves).expect("the moves are legal");
        (metric.length(&moves) + cycles::guess(&end, metric), moves, end)
    };
    let mut best = outlook(pass(attempt, position, position.blank, is_shuffled));
    // Three tiles that are far from home, say, only become dearer to solve.
    if position.blank == position.blank_home() && cycles::guess(position, metric) < best.0 {
        best = outlook(Vec::new());
    }
    let mut is_tried = vec![false; position.size.cells()];
    let for_cycles = attempt.time_left() / 4;
    while attempt.time_left() > for_cycles {
        let is_new = |cycle: &Vec<usize>| cycle.len() >= SHORTEST_LOOP && !is_tried[cycle[0]];
        let Some(cycle) = cycles::cycles(&best.2).filter(is_new).max_by_key(Vec::len) else {
            break;
        };
        cycle.iter().for_each(|&cell| is_tried[cell] = true);
        let (time, entry) = nearest_approach(position, &best.1, &cycle);
        let (before, after) = best.1.split_at(time);
        let inserted = pass(attempt, &between(position, before, after), entry, is_shuffled);
        let next = outlook(Moves::from([before, &inserted, after].concat()).simplified().into());
        if next.0 < best.0 {
            // What is left of the loop deserves another pass.
            for (cell, is_tried) in is_tried.iter_mut().enumerate() {
                *is_tried &= next.2.home(cell) == best.2.home(cell);
            }
            best = next;
        }
    }
    best.1
}

/// Takes the blank to `entry`, then as near to the goal as a pass comes, and then home.
fn pass(attempt: &mut Attempt, position: &Position, entry: usize, is_shuffled: bool) -> Vec<Move> {
    let (mut draft, whole) = (Draft::new(position), Frame::whole(position.size));
    draft.walk(&whole, whole.point(entry));
    let area = draft.disorder(whole);
    let moves = beam(attempt, &draft.position(&area), is_shuffled);
    moves.into_iter().for_each(|step| draft.step(&whole, step as usize));
    draft.walk(&whole, whole.point(draft.blank_home));
    draft.moves
}

/// The moves that come nearest to solving `position` in one pass.
fn beam(attempt: &mut Attempt, position: &Position, is_shuffled: bool) -> Vec<Move> {
    let (grid, budget) = (BeamGrid::upright(position.size), attempt.budget);
    let widest = Pass::widest(grid, attempt.metric, budget.memory, budget.threads);
    // Even the network would not fit.
    if widest == 0 {
        return Vec::new();
    }
    let oriented = Oriented::forward(position, attempt.metric);
    // The pace is a guess at first, so the pass has room to widen.
    let width = (2 * paced_width(attempt, 0, position.manhattan())).max(MIN_NODES).min(widest);
    let mut pass = Pass::new(&oriented.network, attempt.metric, &oriented.root, width, usize::MAX);
    if is_shuffled {
        (pass.patience, pass.horizon) = (TRAIL_PATIENCE, TRAIL_HORIZON);
    } else {
        pass.lag_share = (BEAM_SPAN / grid.height as f32).clamp(LAG_SHARES.0, LAG_SHARES.1);
    }
    let mut is_going = true;
    while is_going {
        let expanded = pass.expanded;
        let width = paced_width(attempt, pass.history.depth(), pass.least).max(MIN_NODES);
        is_going = (0..PERIOD).all(|_| pass.step(width, budget.threads, &|| attempt.expired()));
        attempt.pace.record((pass.expanded - expanded) as usize * BUCKETS_PER_NODE);
    }
    attempt.nodes += pass.expanded;
    oriented.moves(&pass.path())
}
