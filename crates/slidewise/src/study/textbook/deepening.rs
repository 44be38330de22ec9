//! Iterative deepening and IDA* (Korf 1985). They forget every board that is not on or beside the
//! present path, and pay for that by meeting boards many times.

use super::meter::HeapSize;
use super::{Meter, Outcome, Problem, SearchState};

/// Searches depth-first as long as the moves made plus the `estimate` are within a limit. If that
/// fails, it starts again with the least limit that lets it go further.
pub(super) fn search<S: SearchState>(
    problem: &Problem<S>,
    meter: &mut Meter<'_>,
    estimate: impl Fn(&S) -> usize,
) -> Result<Vec<S>, Outcome> {
    let mut limit = estimate(&problem.start);
    loop {
        let mut next_limit = usize::MAX;
        let (mut path, mut stack) = (Vec::new(), vec![(problem.start.clone(), 0)]);
        while let Some((state, moves)) = stack.pop() {
            path.truncate(moves);
            if state == problem.goal {
                path.push(state);
                return Ok(path);
            }
            for next in meter.expand(problem, &state, || moves)? {
                if Some(&next) == path.last() {
                    // This would undo the last move.
                    continue;
                }
                let total = moves + 1 + estimate(&next);
                if total <= limit {
                    stack.push((next, moves + 1));
                } else {
                    next_limit = next_limit.min(total);
                }
            }
            path.push(state);
            let held = path.len() + stack.len();
            meter.hold::<S>(held, held, path.bytes() + stack.bytes())?;
        }
        limit = next_limit;
    }
}
