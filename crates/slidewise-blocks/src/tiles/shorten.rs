//! Shortens a solution by solving its spans again, each within the cells that it touches.

use super::beam::Beams;
use super::graph::{Graph, Position, Trail, extend};
use super::ranking::Ranking;
use super::reduce::Attempt;
use crate::Limit;

/// A span has at most this many moves for each cell that it may touch.
const MOVES_PER_CELL: usize = 6;
/// A narrower beam gains too little to repay setting up a span.
const NARROWEST_BEAM: usize = 4;

/// Goes once along the best solution, in spans that overlap by half, with about so many nodes in all.
/// The wider that lets the beams be, the more cells a span may touch.
pub(super) fn sweep(attempt: &mut Attempt<'_, '_>, nodes: usize) -> Result<(), Limit> {
    let width = nodes / attempt.best.len() / 4;
    if width < NARROWEST_BEAM {
        return Ok(());
    }
    let cells = 4 + 3 * width.ilog2() as usize;
    let graph = &attempt.reduction.graph;
    // The rest of the trail is kept backwards, so that a span is replaced at its end.
    let (mut done, mut rest): (Trail, Trail) =
        (Vec::new(), attempt.best.iter().rev().copied().collect());
    let mut result = Ok(());
    while !rest.is_empty() && result.is_ok() {
        let (mut touched, mut span) = (Vec::new(), Vec::new());
        while let Some(&cell) = rest.last().filter(|_| span.len() < MOVES_PER_CELL * cells) {
            let number = touched.iter().position(|&it| it == cell).unwrap_or(touched.len());
            if number == cells {
                break;
            }
            touched.extend((number == touched.len()).then_some(cell));
            span.push(number);
            rest.pop();
        }
        if span.len() > touched.len() {
            result = improve(&graph.part(&touched), &mut span, width, attempt);
        }
        let kept = if rest.is_empty() { span.len() } else { span.len().div_ceil(2) };
        rest.extend(span.drain(kept..).rev().map(|number| touched[number]));
        span.into_iter().for_each(|number| extend(&mut done, touched[number]));
    }
    done.extend(rest.into_iter().rev());
    attempt.offer(&done);
    result
}

/// Replaces a trail with a shorter one that does the same, if the beams find one.
fn improve(
    graph: &Graph,
    span: &mut Trail,
    width: usize,
    attempt: &mut Attempt<'_, '_>,
) -> Result<(), Limit> {
    let start = Position::solved(graph.len(), span[0]).after(span).inverse();
    let (sides, length) = (Ranking::both(graph, &start), span.len() - 1);
    if sides[0].patterns.bound < length {
        let mut beams = Beams::new(&sides, 2 * width * length, length, length);
        beams.run(&mut |nodes| attempt.poll(nodes))?;
        if let Some(shorter) = beams.solution {
            *span = shorter;
        }
    }
    attempt.poll(0)
}
