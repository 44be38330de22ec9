//! Beam search: short solutions for boards of up to 64 cells, guided by a small fitted network.

mod course;
mod expand;
mod features;
mod grid;
mod history;
mod network;
mod pass;
#[cfg(test)]
mod tests;
mod vector;

use crate::best::Best;
use crate::budget::Budget;
use crate::platform::Instant;
use crate::puzzle::{Metric, Move, Position, Size};
use course::Course;
use expand::Rules;
use pass::{Pass, Step};

/// Whether the beam can search boards of this size.
pub(crate) fn suits(size: Size) -> bool {
    !size.is_line() && size.cells() <= grid::MAX_CELLS
}

/// One pass of about `width` nodes a layer. It gives `None` if it is stopped or loses its way.
pub(crate) fn search(
    position: &Position,
    metric: Metric,
    width: usize,
    budget: &Budget,
) -> Option<Vec<Move>> {
    if position.is_solved() {
        return Some(Vec::new());
    }
    let mut best = Best::new(metric, 0, None);
    run(&Course::forward(position, metric), width, budget, &mut best);
    best.into_moves()
}

/// Offers `best` ever shorter solutions, until it is optimal or the budget is spent.
pub(crate) fn improve(position: &Position, budget: &Budget, best: &mut Best) {
    if position.is_solved() {
        best.offer(Vec::new());
        return;
    }
    let courses = [Course::forward(position, best.metric), Course::backward(position, best.metric)];
    let widest = ((budget.memory / 640) as usize).clamp(1, history::MAX_NODES / 2);
    let mut width = 32.min(widest);
    for course in courses.iter().cycle() {
        let start = Instant::now();
        if best.is_optimal()
            || budget.expired()
            || !run(course, width, budget, best)
            || width == widest
        {
            return;
        }
        let room = budget.remaining().as_secs_f64() / start.elapsed().as_secs_f64();
        let factor = if room < 16.0 { room * 0.85 } else { 4.0 };
        width = ((width as f64 * factor) as usize).clamp(1, widest);
    }
}

fn run(course: &Course, width: usize, budget: &Budget, best: &mut Best) -> bool {
    let rules = Rules::new(&course.network, best.metric);
    let grid = course.network.grid;
    let longest = best.length().saturating_sub(Position::length_step(best.metric));
    let mut pass =
        Pass::new(&rules, &course.root, width, longest.min(4 * grid.cells() * grid.height));
    loop {
        match pass.step(width, budget.threads, &|| budget.expired()) {
            Step::Deeper => continue,
            Step::Solved(path) => _ = best.offer(course.moves(&path)),
            Step::Ended => {}
        }
        best.nodes += pass.expanded;
        return pass.narrowed;
    }
}
