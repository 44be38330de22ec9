//! Hands a position whose cells are a whole rectangle to the main engine.

use std::sync::PoisonError;

use slidewise::{Board, Event, Goal, Options, Size};
use web_time::Instant;

use super::graph::Position;
use super::reduce::Attempt;

/// Returns whether the main engine took the position.
pub(super) fn solve(attempt: &mut Attempt<'_, '_>) -> bool {
    let (graph, position) = (&attempt.reduction.graph, &attempt.reduction.position);
    let (rows, columns) = attempt.work.puzzle.rules.grid.extent(&graph.places);
    let size = Size::new(columns.len(), rows.len()).ok().filter(|size| size.cells() == graph.len());
    let Some(size) = size else { return false };
    let (means, home) = (attempt.work.means, position.blank_home());
    let number =
        |tile: usize| if tile == home { 0 } else { (tile + usize::from(tile < home)) as u16 };
    let board = |position: &Position| {
        Board::new(size, position.homes.iter().map(|&tile| number(tile)))
            .expect("each number occurs once")
    };
    let goal = Position::solved(graph.len(), home);

    let arrival = Instant::now();
    let _turn = means.main_engine.lock().unwrap_or_else(PoisonError::into_inner);
    attempt.work.start += arrival.elapsed();
    let mut options = Options::new().goal(Goal::Board(board(&goal)));
    options.cancel.clone_from(&means.options.cancel);
    if attempt.is_exact {
        options.optimal = means.options.optimal;
        options = with_observer(options, attempt);
    }
    // A puzzle that is just a rectangle has the main engine's default limits.
    if !attempt.is_exact || means.options.time_limit.is_some() || attempt.time_left().is_zero() {
        options.time_limit = Some(attempt.time_left());
    }
    let Ok(solution) = means.solver.solve(&board(position), &options) else { return false };

    let mut trail = vec![position.blank];
    for step in &solution.moves {
        let next = graph.links[trail[trail.len() - 1]][step.opposite() as usize];
        trail.push(next.expect("the solution is legal"));
    }
    attempt.work.nodes += solution.nodes;
    attempt.raise(solution.lower_bound);
    attempt.offer(&trail);
    true
}

/// Passes the main engine's events on, with the forced moves added.
fn with_observer(options: Options, attempt: &Attempt<'_, '_>) -> Options {
    let (allowance, forced) = (attempt.work.means.allowance.clone(), attempt.reduction.forced());
    let (before, after) = attempt.reduction.forced_steps(attempt.work.puzzle);
    options.observe(move |event| match event {
        Event::Searching { lower_bound, nodes, remaining, .. } => {
            allowance.report_search(lower_bound + forced, nodes, remaining);
        }
        Event::Improved { moves, length, lower_bound, .. } => {
            let moves = [&before[..], moves, &after[..]].concat().into();
            allowance.report_solution(&moves, length + forced, lower_bound + forced);
        }
        Event::Building { .. } | Event::Warning(_) => allowance.report(event),
        _ => {}
    })
}
