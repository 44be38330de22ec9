//! Shares the time for one position among tables, the proof, the beams and the shortener.
//!
//! The work goes in rounds, each with a few times the *effort* of the last. Effort is counted in nodes
//! of the beams, so the same position gets the same solution unless time runs out. The clock only cuts
//! the last rounds to size.

use web_time::Instant;

use super::beam::{Beams, NODE_BYTES};
use super::patterns::Patterns;
use super::ranking::Ranking;
use super::reduce::Attempt;
use super::{construct, deepening, mend, shorten};
use crate::Limit;

const FIRST_EFFORT: usize = 2000;
const GROWTH: usize = 3;
/// The beams number their nodes in 32 bits.
const MOST_NODES: usize = 1 << 30;
/// The placements of the tables, as a share of the effort.
const TABLE_PERCENT: usize = 50;
/// The nodes of the proof for each node of the beams, which costs about ten times as much: if a proof
/// is asked for, and if it is not but the bounds are at most `NEAR_GAP` apart.
const WANTED_PROOF_NODES: usize = 40;
const NEAR_PROOF_NODES: usize = 3;
const NEAR_GAP: usize = 6;
/// Beams do not arrive from farther than this, so there all effort goes to the shortener.
const FARTHEST_BEAM: usize = 400;

pub(super) fn run(attempt: &mut Attempt<'_, '_>) -> Result<(), Limit> {
    let (graph, position) = (&attempt.reduction.graph, &attempt.reduction.position);
    let mut sides = Ranking::both(graph, position);
    attempt.raise(sides[0].patterns.bound);
    attempt.offer(&construct::solve(graph, position));
    let wants_proof = attempt.is_exact && attempt.work.means.options.optimal;
    let (memory, mut effort) = (attempt.work.means.memory(), FIRST_EFFORT);
    while !attempt.is_settled() {
        attempt.poll(0)?;
        let size = Patterns::size_within(graph.len(), effort / 100 * TABLE_PERCENT, memory / 4);
        for side in sides.iter_mut().filter(|side| side.patterns.size < size) {
            side.patterns = Patterns::build(graph, &side.position, size, &mut |_| attempt.poll(0))?;
            attempt.raise(side.patterns.bound);
        }

        let start = Instant::now();
        let nodes = effort.min(memory / 2 / NODE_BYTES).min(MOST_NODES);
        let is_trapped =
            attempt.lower_bound > FARTHEST_BEAM || run_beams(attempt, &mut sides, nodes)?;
        if is_trapped {
            shorten::sweep(attempt, nodes)?;
        }
        let proof_nodes = match attempt.upper_bound() - attempt.lower_bound {
            _ if wants_proof => effort.saturating_mul(WANTED_PROOF_NODES),
            ..=NEAR_GAP => effort.saturating_mul(NEAR_PROOF_NODES),
            _ => effort / 4,
        };
        deepening::deepen(attempt, &sides[0].patterns, proof_nodes)?;

        // If two more rounds do not fit, the next takes most of the time that is left.
        let rounds_left =
            attempt.time_left().as_secs_f64() / start.elapsed().as_secs_f64().max(1e-6);
        let growth =
            if rounds_left < (3 * GROWTH) as f64 { 0.7 * rounds_left } else { GROWTH as f64 };
        effort = ((effort as f64 * growth) as usize).max(FIRST_EFFORT);
    }
    Ok(())
}

/// Runs a beam from each end, with about so many nodes in all. Returns whether both were trapped, with
/// no good solution known. Their best trails have then been mended.
fn run_beams(
    attempt: &mut Attempt<'_, '_>,
    sides: &mut [Ranking; 2],
    nodes: usize,
) -> Result<bool, Limit> {
    let graph = &attempt.reduction.graph;
    // A beam that has not arrived by this depth hardly ever does.
    let far = 2 * attempt.lower_bound + graph.len().max(attempt.lower_bound / 2);
    let mut beams = Beams::new(sides, nodes, attempt.upper_bound().min(far), attempt.upper_bound());
    let result = beams.run(&mut |nodes| attempt.poll(nodes));
    let Beams { solution, nearest, .. } = { beams };
    if let Some(solution) = solution {
        attempt.offer(&solution);
        return result.map(|()| false);
    }
    result?;
    let is_trapped = attempt.upper_bound() > attempt.lower_bound * 3 / 2;
    for (side, (ranking, trail)) in sides.iter_mut().zip(nearest).enumerate() {
        ranking.stress(&trail);
        if is_trapped {
            let mut solution =
                mend::complete(graph, &ranking.position, trail, nodes / 4, &mut |nodes| {
                    attempt.poll(nodes)
                })?;
            if side == 1 {
                solution.reverse();
            }
            attempt.offer(&solution);
        }
    }
    Ok(is_trapped)
}
