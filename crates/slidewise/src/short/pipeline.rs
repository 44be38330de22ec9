//! Makes one solution of a board of any size, choosing the phases by the board and the time.
//!
//! 1. If tiles are far from home, [`sort`] brings them near.
//! 2. If there is time, the learned beam search solves most of the rest: see [`descend`](mod@super::descend).
//! 3. A few tiles that are left go home by [`cycles`]. Many are placed row by row, by [`settle`].

use super::cycles;
use super::descend::{beats_settling, beats_sorting, descend};
use super::draft::Draft;
use super::frame::Frame;
use super::run::Run;
use super::windowed::{WindowSearch, settle, sort};
use crate::budget::Budget;
use crate::platform::parallel;
use crate::puzzle::{Metric, Move, Moves, Position};

/// A board counts as shuffled up to this Manhattan distance for each cell of the rectangle that
/// holds its misplaced tiles.
pub(super) const NEAR_STEPS: usize = 2;

/// Whether the tiles are near home, as they are after a random walk from the goal.
pub(super) fn looks_shuffled(position: &Position) -> bool {
    let area = Draft::new(position).disorder(Frame::whole(position.size));
    position.manhattan() <= NEAR_STEPS * area.cells()
}

/// The number of threads, and the beam width on each, that fit the budget's memory.
pub(super) fn affordable(position: &Position, metric: Metric, budget: &Budget) -> (usize, usize) {
    let manhattan = position.manhattan() as u64;
    let per_bucket = WindowSearch::bytes_per_bucket(metric, 2 * manhattan as usize + 200) as u64;
    // Besides its search, a thread holds the order of the tiles and its moves.
    let besides = 64 * position.size.cells() as u64 + 4 * manhattan;
    let memory = budget.memory.saturating_sub(8 * manhattan);
    let threads = (memory / (besides + 128 * per_bucket)).clamp(1, budget.threads as u64);
    let widest = (memory / threads).saturating_sub(besides) / per_bucket;
    (threads as usize, widest.clamp(128, 1 << 20) as usize)
}

/// [`solve`], but a run with an odd seed searches from the goal to the board, and so makes other
/// mistakes.
pub(super) fn solve_from_either_end(run: &mut Run, position: &Position) -> Option<Vec<Move>> {
    match run.seed % 2 {
        0 => solve(run, position),
        _ => Some(Moves::from(solve(run, &position.reversed())?).inverted().into()),
    }
}

/// Solves a position that is not a single line, unless there is no time at all. Whatever is left
/// when time runs short goes to the constructive solver.
pub(super) fn solve(run: &mut Run, position: &Position) -> Option<Vec<Move>> {
    let mut draft = Draft::new(position);
    let area = draft.disorder(Frame::whole(position.size));
    let manhattan = draft.manhattan(&area);
    run.leave_time_for(manhattan, area.cells());
    if run.expired() {
        return None;
    }
    // Sorting disturbs every tile of its area, which pays only if most are far from home.
    let is_shuffled = manhattan <= NEAR_STEPS * area.cells();
    let needs_sorting = !is_shuffled && !beats_sorting(run, area, manhattan);
    if needs_sorting {
        sort(run, &mut draft, area);
    }
    let mut moves = std::mem::take(&mut draft.moves);
    run.known = run.known.saturating_sub(run.metric.length(&moves));
    let end = match beats_settling(run, area, draft.manhattan(&area), needs_sorting) {
        true => descend_and_finish(run, draft, is_shuffled),
        false => settle_on_all_threads(run, &draft),
    };
    let undone = moves.iter().rev().zip(&end).take_while(|(a, b)| a.opposite() == **b).count();
    moves.truncate(moves.len() - undone);
    moves.extend_from_slice(&end[undone..]);
    Some(moves)
}

/// The moves of the learned beam search, completed by cycles or by settling.
fn descend_and_finish(run: &mut Run, mut draft: Draft, is_shuffled: bool) -> Vec<Move> {
    let whole = Frame::whole(draft.size);
    let position = draft.position(&whole);
    let moves = descend(run, &position, is_shuffled);
    moves.into_iter().for_each(|step| draft.step(&whole, step as usize));
    let (area, left) = (draft.disorder(whole), draft.position(&whole));
    // Settling also disturbs the solved tiles between the misplaced ones, so its cost grows with the area.
    let by_settling = 4 * area.cells() + 2 * left.manhattan();
    let is_few = cycles::guess(&left, Metric::Single) < by_settling
        && cycles::least_time(left.astray(), draft.moves.len()) < run.time_left();
    let cycled =
        is_few.then(|| cycles::insert(&position, draft.moves.clone(), &|| run.time_left()));
    cycled.flatten().unwrap_or_else(|| settle_on_all_threads(run, &draft))
}

/// Settling is sequential, so each thread settles the whole area with its own seed. The shortest wins.
fn settle_on_all_threads(run: &mut Run, draft: &Draft) -> Vec<Move> {
    let area = draft.disorder(Frame::whole(draft.size));
    let threads = if run.expired() { 1 } else { run.budget.threads };
    let ends = parallel::map(threads, run.seed..run.seed + threads as u64, |seed| {
        let (mut run, mut draft) = (run.fork(seed), draft.clone());
        settle(&mut run, &mut draft, if seed % 2 == 0 { area } else { area.transposed() });
        (draft.moves, run.nodes)
    });
    run.nodes += ends.iter().map(|(_, nodes)| nodes).sum::<u64>();
    let ends = ends.into_iter().map(|(end, _)| end);
    ends.min_by_key(|end| run.metric.length(end)).expect("there is a thread")
}
