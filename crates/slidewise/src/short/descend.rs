//! The phase that runs the [learned beam search](super::learned) over all misplaced tiles at once.
//!
//! A *pass* is one beam search. On a shuffled board it follows the blank's *trail*, the path of the
//! random walk, backwards. Where the trail crosses itself, the pass may skip a loop of it, whose
//! tiles are then left in one long cycle. Another pass solves that loop, and its moves are inserted
//! where the blank came nearest to it.

use super::cycles;
use super::draft::Draft;
use super::frame::Frame;
use super::insertion::{between, nearest_approach, permutation_cycles};
use super::learned::grid::BeamGrid;
use super::learned::oriented::Oriented;
use super::learned::pass::Pass;
use super::run::Run;
use crate::puzzle::{Metric, Move, Moves, Position};

/// The cost of one node of the learned beam, in buckets of a window search, which is the unit of
/// [`Pace`](super::pace::Pace).
pub(super) const BUCKETS_PER_NODE: usize = 24;
/// The least beam width.
const MIN_NODES: usize = 16;
/// The most cells, and the longest side, of a random board that a pass solves without sorting
/// first.
const RANDOM_CELLS: usize = 600;
const RANDOM_SIDE: i32 = 32;
/// The beam width from which a pass beats settling on a sorted board. In the multi-tile metric a
/// third of it does.
const SORTED_NODES: usize = 100;
/// Up to this short side, settling beats a pass of any width in the single-tile metric.
const THIN: i32 = 4;
/// On a shuffled board any pass beats settling, so one is made even if there is time only for this
/// width, which is below the least.
const SHUFFLED_NODES: usize = MIN_NODES / 4;
/// With more cells than this for each step of Manhattan distance, a pass is also quicker than
/// settling.
const SPARSE_CELLS: usize = 2;
/// On a random board, [`Pass::lag_share`] is this divided by the longer side, and within
/// `LAG_SHARES`: the longer the board, the more the beam must spread over it. On a shuffled board
/// the beam is not spread, as that would draw it onto other parts of the trail.
const BEAM_SPAN: f32 = 5.0;
const LAG_SHARES: (f32, f32) = (0.15, 0.6);
/// A pass has reached the end of a trail when the Manhattan distance has not fallen for this many
/// layers.
const TRAIL_PATIENCE: usize = 40;
/// The [`Pass::horizon`] on a trail. Two branches that follow the same trail gain the same scores,
/// so neither would ever displace the other, and keeping both only costs time.
const TRAIL_HORIZON: usize = 160;
/// The width is adjusted to the clock once in this many layers.
const PERIOD: usize = 8;
/// Time is kept for this many layers more than estimated, as the last tiles take the most moves.
const SPARE_LAYERS: usize = 60;
/// A shorter cycle of misplaced tiles is not worth a pass.
const SHORTEST_LOOP: usize = 4;

/// The width at which a pass would end on time, if it has made `done` moves and the Manhattan
/// distance is `manhattan`.
fn paced_width(run: &Run, done: usize, manhattan: usize) -> usize {
    // The best solution so far is a good guide, unless it is far too long.
    let least = if run.metric == Metric::Single { manhattan } else { manhattan / 4 };
    let moves = run.known.saturating_sub(done).clamp(least, 3 * least) + SPARE_LAYERS;
    run.pace.width(moves as f64) / BUCKETS_PER_NODE
}

/// Whether there is time for a pass that beats sorting and settling the random tiles of `area`.
/// That takes a width of about one node for each cell.
pub(super) fn beats_sorting(run: &Run, area: Frame, manhattan: usize) -> bool {
    let fits = area.cells() <= RANDOM_CELLS && area.width.max(area.height) <= RANDOM_SIDE;
    fits && can_afford(run, area.cells().max(SORTED_NODES), manhattan)
}

/// Whether there is time for a pass that beats settling `area`, whose tiles are near home.
pub(super) fn beats_settling(run: &Run, area: Frame, manhattan: usize, is_sorted: bool) -> bool {
    if !is_sorted {
        return area.cells() > SPARSE_CELLS * manhattan
            || can_afford(run, SHUFFLED_NODES, manhattan);
    }
    let fits = run.metric == Metric::Multi || area.width.min(area.height) > THIN;
    fits && can_afford(run, SORTED_NODES, manhattan)
}

fn can_afford(run: &Run, width: usize, manhattan: usize) -> bool {
    let worth = if run.metric == Metric::Single { 1 } else { 3 };
    worth * paced_width(run, 0, manhattan) >= width
}

/// Moves that bring the blank home, and as many tiles as passes can.
pub(super) fn descend(run: &mut Run, position: &Position, is_shuffled: bool) -> Vec<Move> {
    let metric = run.metric;
    let outlook = |moves: Vec<Move>| {
        let end = position.after(&moves).expect("the moves are legal");
        (metric.length(&moves) + cycles::guess(&end, metric), moves, end)
    };
    let mut best = outlook(pass(run, position, position.blank, is_shuffled));
    // A pass can make matters worse. Three tiles that are far from home, say, are best left to
    // cycles.
    if position.blank == position.blank_home() && cycles::guess(position, metric) < best.0 {
        best = outlook(Vec::new());
    }
    let mut is_tried = vec![false; position.size.cells()];
    let for_cycles = run.time_left() / 4;
    while run.time_left() > for_cycles {
        let is_new = |cycle: &Vec<usize>| cycle.len() >= SHORTEST_LOOP && !is_tried[cycle[0]];
        let Some(cycle) = permutation_cycles(&best.2).filter(is_new).max_by_key(Vec::len) else {
            break;
        };
        cycle.iter().for_each(|&cell| is_tried[cell] = true);
        let (time, entry) = nearest_approach(position, &best.1, &cycle);
        let (before, after) = best.1.split_at(time);
        let inserted = pass(run, &between(position, before, after), entry, is_shuffled);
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

/// Takes the blank to `entry`, makes the moves of a pass from there, and takes the blank home.
fn pass(run: &mut Run, position: &Position, entry: usize, is_shuffled: bool) -> Vec<Move> {
    let (mut draft, whole) = (Draft::new(position), Frame::whole(position.size));
    draft.walk(&whole, whole.point(entry));
    let area = draft.disorder(whole);
    let moves = beam(run, &draft.position(&area), is_shuffled);
    moves.into_iter().for_each(|step| draft.step(&whole, step as usize));
    draft.walk(&whole, whole.point(draft.blank_home));
    draft.moves
}

/// The moves that come nearest to solving `position` in one pass.
fn beam(run: &mut Run, position: &Position, is_shuffled: bool) -> Vec<Move> {
    let (grid, budget) = (BeamGrid::upright(position.size), run.budget);
    let widest = Pass::widest(grid, run.metric, budget.memory, budget.threads);
    // The memory does not even hold the network.
    if widest == 0 {
        return Vec::new();
    }
    let oriented = Oriented::forward(position, run.metric);
    // The speed is not yet measured, so the pass gets memory for twice the estimated width.
    let width = (2 * paced_width(run, 0, position.manhattan())).max(MIN_NODES).min(widest);
    let mut pass = Pass::new(&oriented.network, run.metric, &oriented.root, width, usize::MAX);
    if is_shuffled {
        (pass.patience, pass.horizon) = (TRAIL_PATIENCE, TRAIL_HORIZON);
    } else {
        pass.lag_share = (BEAM_SPAN / grid.height as f32).clamp(LAG_SHARES.0, LAG_SHARES.1);
    }
    let mut is_going = true;
    while is_going {
        let expanded = pass.expanded;
        let width = paced_width(run, pass.history.depth(), pass.least).max(MIN_NODES);
        is_going = (0..PERIOD).all(|_| pass.step(width, budget.threads, &|| run.expired()));
        run.pace.record((pass.expanded - expanded) as usize * BUCKETS_PER_NODE);
    }
    run.nodes += pass.expanded;
    oriented.moves(&pass.path())
}
