//! Shares the time for one position among tables, the proof, the beams and the shortener.
//!
//! The work goes in rounds, each with four times the *effort* of the last. Effort is counted in nodes
//! of the beam, so the same position gets the same solution unless time runs out. The clock only cuts
//! the last round to size.

use web_time::Instant;

use super::beam::{End, NODE_BYTES, Reach, Round};
use super::graph::Trail;
use super::patterns::Patterns;
use super::reduce::Attempt;
use super::{construct, deepening, shorten};
use crate::Limit;

const FIRST_EFFORT: usize = 2000;
const GROWTH: usize = 4;
/// The placements of the tables, as a share of the effort.
const TABLE_PERCENT: usize = 50;
/// The nodes of the proof where none is asked for, as a share of the effort.
const PROOF_PERCENT: usize = 50;
/// From this effort on, a solution that the beams cannot replace is shortened span by span.
const SHORTENING_EFFORT: usize = 20_000;

pub(super) fn run(attempt: &mut Attempt<'_, '_>) -> Result<(), Limit> {
    let (graph, position) = (&attempt.reduction.graph, &attempt.reduction.position);
    let mut ends = End::both(graph, position);
    attempt.raise(ends[0].patterns.bound);
    attempt.offer(&construct::solve(graph, position));
    let wants_proof = attempt.is_exact && attempt.work.means.options.optimal;
    let memory = attempt.work.means.memory();
    let (mut effort, mut has_arrived) = (FIRST_EFFORT, false);
    while !attempt.is_settled() {
        attempt.poll(0)?;
        let size = Patterns::size_within(graph.len(), effort / 100 * TABLE_PERCENT, memory / 4);
        if size > ends[0].patterns.size {
            for end in &mut ends {
                end.patterns =
                    Patterns::build(graph, &end.position, size, &mut || attempt.poll(0))?;
            }
        }
        let start = Instant::now();
        deepening::deepen(
            attempt,
            &ends[0].patterns,
            if wants_proof { effort.saturating_mul(32) } else { effort / 100 * PROOF_PERCENT },
        )?;
        if attempt.is_settled() {
            break;
        }
        has_arrived |= run_beams(attempt, &ends, effort.min(memory / 2 / NODE_BYTES).min(1 << 30))?;
        if !has_arrived && effort > SHORTENING_EFFORT {
            let width = (effort / attempt.best.len() / 4).max(8);
            shorten::sweep(attempt, 8 + 2 * width.ilog2() as usize, width)?;
        }
        let rounds_left =
            attempt.time_left().as_secs_f64() / start.elapsed().as_secs_f64().max(1e-6);
        let growth =
            if rounds_left < (GROWTH * 3) as f64 { rounds_left * 0.7 } else { GROWTH as f64 };
        effort = ((effort as f64 * growth) as usize).max(FIRST_EFFORT);
    }
    Ok(())
}

/// Runs a beam from each end, with about so many nodes in all. Returns whether they found a better
/// solution. If not, the constructive solver goes on from where they got.
fn run_beams(attempt: &mut Attempt<'_, '_>, ends: &[End; 2], nodes: usize) -> Result<bool, Limit> {
    let depth = attempt.upper_bound().min(2 * attempt.lower_bound + 40);
    let reach = Reach { width: (nodes / 2 / depth).max(4), depth };
    let mut round = Round::new(ends, nodes, attempt.upper_bound());
    let result =
        (0..2).try_for_each(|side| round.run(side, reach, &mut |nodes| attempt.poll(nodes)));
    if let Some(solution) = &round.solution {
        attempt.offer(solution);
    }
    result?;
    if round.solution.is_none() && attempt.upper_bound() > depth {
        let [mut trail, _]: [Trail; 2] = round.nearest;
        let mut position = ends[0].position.clone();
        trail.iter().for_each(|&cell| position.enter(cell));
        trail.extend(&construct::solve(&attempt.reduction.graph, &position)[1..]);
        attempt.offer(&trail);
    }
    Ok(round.solution.is_some())
}
