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

use rustc_hash::FxHashSet;

use crate::puzzle::Want;
use crate::work::{Halt, Work};
use crate::{Metric, Puzzle, Slide, Unsolvable};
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

/// One tile more, with the blank, has over 200 million positions.
const MOST_LISTED_TILES: usize = 10;
/// The first slides that are tried, to change the parity of a stand-in.
const OPENINGS: usize = 8;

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
    work.raise(simple_bound(puzzle, &graph));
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

/// A lower bound for any goal: each cell that wants a tile must get one, at best the nearest that fits.
fn simple_bound(puzzle: &Puzzle, graph: &Graph) -> usize {
    let Task { labels, wants } = Task::new(puzzle, graph, &puzzle.rules.goal);
    let steps = |(cell, want): (usize, &Want)| {
        let path = graph.path(cell, &|other| want.admits(labels[other]), &|_| true);
        path.map_or(0, |path| {
            if puzzle.metric() == Metric::Piece { path.len().min(1) } else { path.len() }
        })
    };
    wants.iter().enumerate().filter(|(_, want)| matches!(want, Want::Label(_))).map(steps).sum()
}

/// Whether so many tiles with a home can mix that their orders are too many to list.
pub(crate) fn is_vast(puzzle: &Puzzle) -> bool {
    let graph = Graph::new(puzzle);
    let Task { labels, wants } = Task::new(puzzle, &graph, &puzzle.rules.goal);
    let blank = labels.iter().position(Option::is_none).expect("there is a blank");
    puzzle.has_only_tiles()
        && graph.components(blank).iter().filter(|component| !component.is_ring(&graph)).any(
            |component| {
                let has_home = |&label: &u16| wants.contains(&Want::Label(label));
                let named: FxHashSet<u16> = component
                    .cells
                    .iter()
                    .filter_map(|&cell| labels[cell])
                    .filter(has_home)
                    .collect();
                named.len() > MOST_LISTED_TILES
            },
        )
}

/// A solvable position in which all blanks but one are tiles, if one is found. Its parity may need a
/// slide first, which swaps a tile with one of those blanks.
fn with_spare_blanks(puzzle: &Puzzle, graph: &Graph) -> Option<(Option<Slide>, Position)> {
    let openings = puzzle.legal_moves().into_iter().filter(|slides| slides.len() == 1);
    [None].into_iter().chain(openings.map(|slides| Some(slides[0]))).take(OPENINGS).find_map(
        |opening| {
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
        },
    )
}
