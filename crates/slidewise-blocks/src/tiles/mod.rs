//! Puzzles whose pieces are all single cells, with walls or several blanks.
//!
//! [`solvability`] gives each tile a home, or says why there is none. [`reduce`] cuts off dead ends. What
//! is left goes to the main engine if it is a [`rectangle`]. Otherwise [`construct`] gives a first
//! solution, and the [`schedule`] improves it and its lower bound.
//!
//! All of that is for one blank and one solved board. Where the goal leaves a choice, one solved
//! board stands in for it, and further blanks are played as tiles. The result is then a solution of
//! the puzzle, but its bound is not the puzzle's.

mod beam;
mod construct;
mod deepening;
mod graph;
mod mend;
mod patterns;
mod ranking;
mod rectangle;
mod reduce;
mod schedule;
mod shorten;
mod solvability;
mod theta;

use std::time::Duration;

use crate::puzzle::Want;
use crate::work::{Halt, Work};
use crate::{Puzzle, Slide, Unsolvable};
use graph::{Graph, Position};
use reduce::{Attempt, Reduction};
use solvability::Task;

/// The label of a blank that is played as a tile.
const SPARE_BLANK: u16 = u16::MAX;
/// Where a stand-in is solved first, it gets this share of the time, and this much for each tile.
const STAND_IN_SHARE: u32 = 3;
const STAND_IN_TIME_PER_TILE: Duration = Duration::from_millis(2);
/// Beyond this many open cells, a search of all positions hardly ever does better than the stand-in,
/// which then gets all but that share.
const FEW_CELLS: usize = 25;

/// Whether no other search can add anything.
#[derive(PartialEq, Eq)]
pub(crate) enum Finished {
    Yes,
    No,
}

/// Why a puzzle with one blank is unsolvable, if it is.
pub(crate) fn check(puzzle: &Puzzle) -> Result<(), Unsolvable> {
    assign_homes(puzzle, &Graph::new(puzzle)).map(drop)
}

fn assign_homes(puzzle: &Puzzle, graph: &Graph) -> Result<Position, Unsolvable> {
    let task = Task::new(puzzle, graph, &puzzle.rules.goal);
    task.assign_homes(graph).map_err(|obstacle| obstacle.explain(puzzle, graph))
}

pub(crate) fn search(work: &mut Work<'_>) -> Result<Finished, Halt> {
    let (puzzle, graph) = (work.puzzle, Graph::new(work.puzzle));
    let (opening, position) = if puzzle.has_one_blank() {
        (None, assign_homes(puzzle, &graph).map_err(Halt::Unsolvable)?)
    } else {
        let Some(stand_in) = with_spare_blanks(puzzle, &graph) else { return Ok(Finished::No) };
        stand_in
    };
    let has_one_goal =
        (0..puzzle.anchors.len() as u16).all(|id| puzzle.rules.goal.contains(&Want::Label(id)));
    let is_exact = puzzle.has_one_blank() && has_one_goal;
    let share = work.limit_with_solution / STAND_IN_SHARE;
    let until = match graph.len() {
        _ if is_exact => Duration::MAX,
        cells @ ..=FEW_CELLS => share.min(STAND_IN_TIME_PER_TILE * cells as u32),
        _ => (work.limit_with_solution - share).min(crate::work::DEFAULT_PROOF_TIME),
    };
    let reduction = Reduction::new(&graph, position, opening);
    let mut attempt = Attempt::new(work, &reduction, is_exact, until);
    if !attempt.is_settled() && !rectangle::solve(&mut attempt) {
        // Whatever ends the schedule, there is a solution.
        let _ = schedule::run(&mut attempt);
    }
    Ok(if is_exact { Finished::Yes } else { Finished::No })
}

/// A solvable position in which all blanks but one are tiles, if one is found. Its parity may need a
/// slide first, which swaps a tile with one of those blanks.
fn with_spare_blanks(puzzle: &Puzzle, graph: &Graph) -> Option<(Option<Slide>, Position)> {
    let openings = puzzle.legal_moves().into_iter().filter(|slides| slides.len() == 1);
    [None].into_iter().chain(openings.map(|slides| Some(slides[0]))).take(8).find_map(|opening| {
        let mut task =
            Task::new(&puzzle.after(opening.as_slice()).ok()?, graph, &puzzle.rules.goal);
        task.labels
            .iter_mut()
            .filter(|label| label.is_none())
            .skip(1)
            .for_each(|it| *it = Some(SPARE_BLANK));
        let wanted_blanks = task.wants.iter_mut().filter(|want| **want == Want::Empty);
        wanted_blanks.skip(1).for_each(|want| *want = Want::Label(SPARE_BLANK));
        Some((opening, task.assign_homes(graph).ok()?))
    })
}
