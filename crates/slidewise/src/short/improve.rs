//! Spends a budget on attempts at a board: a quick one first, and ever longer ones after it.

use std::time::Duration;

use super::pace::Pace;
use super::search::Search;
use super::shorten::polish;
use super::stage::Stage;
use crate::best::Best;
use crate::budget::Budget;
use crate::platform::parallel;
use crate::puzzle::Position;

/// Up to this many cells, a pass has too few windows to share, so each thread makes its own attempt.
const UNSHARED_CELLS: usize = 1200;
/// Each attempt takes this many times as long as the one before.
const GROWTH: u32 = 12;
/// The share of the time left that the last attempt aims to take. Polishing gets the rest.
const AIM: f64 = 0.93;

/// Offers `best` ever shorter solutions, until one is optimal or the budget has expired.
pub(crate) fn improve(position: &Position, budget: &Budget, best: &mut Best) {
    if position.size.is_line() {
        best.offer(super::construct(position, best.metric));
        return;
    }
    let (manhattan, metric) = (position.manhattan(), best.metric);
    let per_bucket = Search::bytes_per_bucket(metric, 2 * manhattan + 200) as u64;
    // Drafts and the orders of tiles come on top of the searches.
    let per_thread = 64 * position.size.cells() as u64 + (128 * per_bucket);
    let memory = budget.memory.saturating_sub(8 * manhattan as u64);
    let threads = (memory / per_thread).clamp(1, budget.threads as u64);
    let widest = (memory / threads / per_bucket * 3 / 4).clamp(128, 1 << 17) as usize;
    let threads = threads as usize;
    let (teams, team) =
        if position.size.cells() <= UNSHARED_CELLS { (threads, 1) } else { (1, threads) };

    let mut slice = Duration::from_micros(3) * (manhattan as u32 + 100);
    let mut seed = 0;
    while !best.is_optimal() && !budget.expired() {
        let last = budget.remaining() / GROWTH < slice;
        let time = if last { budget.remaining().mul_f64(AIM) } else { slice };
        let attempts = parallel::map(teams, seed..seed + teams as u64, |seed| {
            let budget = Budget { threads: team, ..*budget };
            let mut stage = Stage::new(metric, budget, Pace::new(Some(time), widest), seed);
            (stage.solve(position), stage.nodes)
        });
        best.nodes += attempts.iter().map(|(_, nodes)| nodes).sum::<u64>();
        let solutions = attempts.into_iter().map(|(moves, _)| moves);
        let shortest = solutions.min_by_key(|moves| metric.length(moves));
        if best.offer(shortest.expect("there is a thread")) {
            let budget = Budget { threads, ..*budget };
            polish(position, &if last { budget } else { budget.within(slice / 8) }, best);
        }
        // Another attempt would not get far before the floor had to take over.
        if last && budget.remaining() < Duration::from_nanos(200) * manhattan as u32 {
            return polish(position, budget, best);
        }
        slice = slice.saturating_mul(GROWTH).min(Duration::from_secs(3600));
        seed += threads as u64;
    }
}
