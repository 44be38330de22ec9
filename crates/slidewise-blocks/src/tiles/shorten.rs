//! Shortens a solution by solving its spans again, each within the cells that it touches.

use super::beam::{End, Reach, Round};
use super::graph::{Graph, Position, Trail, extend};
use super::reduce::Attempt;
use crate::Limit;

/// A span has at most this many moves for each cell that it may touch.
const MOVES_PER_CELL: usize = 6;

/// Goes once along the best solution, in overlapping spans that touch up to `cells` cells.
pub(super) fn sweep(
    attempt: &mut Attempt<'_, '_>,
    cells: usize,
    width: usize,
) -> Result<(), Limit> {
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
    let mut end = Position { homes: (0..graph.len()).collect(), blank: span[0] };
    span.iter().for_each(|&cell| end.enter(cell));
    let (ends, length) = (End::both(graph, &end.inverse()), span.len() - 1);
    if ends[0].patterns.bound < length {
        let mut round = Round::new(&ends, 2 * width * length, length);
        for side in 0..2 {
            round.run(side, Reach { width, depth: length }, &mut |nodes| attempt.poll(nodes))?;
        }
        if let Some(shorter) = round.solution {
            *span = shorter;
        }
    }
    attempt.poll(0)
}
