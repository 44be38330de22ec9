//! Completes a trail that leaves a few tiles misplaced.
//!
//! They can be put right at any moment along the trail, and not only at its end. That is cheapest when
//! they are near each other and the blank, so a span around that moment is solved again, to a goal
//! from which the rest of the trail takes every tile home. Cubers call this an insertion.

use super::beam::Beams;
use super::construct;
use super::graph::{Graph, Position, Trail};
use super::ranking::Ranking;
use crate::Limit;
use crate::work::Poll;

/// The moves on each side of the moment that are solved again.
const MARGIN: usize = 6;

/// A solution of `start` that mostly follows `trail`. The beams get about so many nodes.
pub(super) fn complete(
    graph: &Graph,
    start: &Position,
    mut trail: Trail,
    nodes: usize,
    poll: &mut Poll<'_>,
) -> Result<Trail, Limit> {
    trail.extend(
        graph
            .path_to(trail[trail.len() - 1], start.blank_home())
            .expect("the position is solvable"),
    );
    // The position that the trail does solve.
    let solved = Position::solved(graph.len(), start.blank).after(&trail).inverse();
    let moment = best_moment(graph, start.clone(), solved.clone(), &trail);
    let (first, last) = (moment.saturating_sub(MARGIN), (moment + MARGIN).min(trail.len() - 1));
    let span = start.after(&trail[..=first]).towards(&solved.after(&trail[..=last]));

    let (sides, constructed) = (Ranking::both(graph, &span), construct::solve(graph, &span));
    let depth = (constructed.len() - 1).min(2 * sides[0].patterns.bound + 30);
    let mut beams = Beams::new(&sides, nodes, depth, constructed.len() - 1);
    beams.run(poll)?;
    trail.splice(first..=last, beams.solution.unwrap_or(constructed));
    Ok(trail)
}

/// The index in the trail at which two positions that both follow it seem easiest to turn into each other.
fn best_moment(
    graph: &Graph,
    mut actual: Position,
    mut wanted: Position,
    trail: &[usize],
) -> usize {
    let distances = graph.all_distances();
    let costs = trail.iter().map(|&blank| {
        actual.enter(blank);
        wanted.enter(blank);
        let (mut steps, mut farthest) = (0, 0);
        for (cell, home) in actual
            .towards(&wanted)
            .homes
            .into_iter()
            .enumerate()
            .filter(|(cell, home)| cell != home)
        {
            steps += distances[cell][home];
            farthest = farthest.max(distances[blank][cell]);
        }
        2 * steps + farthest
    });
    costs.zip(0..).min().map_or(0, |(_, moment)| moment)
}
