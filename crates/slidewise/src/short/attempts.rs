//! Spends a budget on attempts at a board: a quick one first, and ever longer ones after it.

use std::time::Duration;

use super::retrace;
use super::shorten::polish;
use super::windowed::{Attempt, Pace, WindowSearch, looks_shuffled};
use crate::budget::Budget;
use crate::platform::parallel;
use crate::proof::Bounds;
use crate::puzzle::{Instance, Metric, Move, Position};

/// Up to this many misplaced tiles, there are too few windows to share, so threads make attempts of
/// their own.
const UNSHARED_TILES: usize = 1200;
/// The time of a first attempt, for each step of the Manhattan distance.
const FIRST_ATTEMPT_PER_STEP: Duration = Duration::from_micros(3);
/// Each attempt takes this many times as long as the one before.
const GROWTH: u32 = 12;
/// The share of the time left that the last attempt aims to take. Polishing gets the rest.
const AIM: f64 = 0.93;
/// Attempts stop growing here, long after they have reached the widest search.
const LONGEST_ATTEMPT: Duration = Duration::from_secs(3600);

/// Offers `bounds` ever shorter solutions, until one is optimal or the budget has expired.
pub(super) fn improve(bounds: &mut Bounds, budget: &Budget) {
    let position = &bounds.position.clone();
    if position.size.is_line() {
        bounds.offer(super::construct(position));
        return;
    }
    if looks_shuffled(position) {
        return retrace::improve(bounds, budget);
    }
    let teams = if position.astray() <= UNSHARED_TILES { 2 } else { 1 };
    let first = FIRST_ATTEMPT_PER_STEP * (position.manhattan() as u32 + 100);
    let solve = |attempt: &mut Attempt| match teams {
        1 => attempt.solve(position),
        _ => attempt.solve_from_either_end(position),
    };
    Series { position, first, teams }.run(bounds, budget, solve, |bounds, solutions, budget| {
        let metric = bounds.metric;
        let shortest = solutions.into_iter().min_by_key(|moves| metric.length(moves));
        if shortest.is_none_or(|moves| bounds.offer(moves)) {
            polish(bounds, budget);
        }
    });
}

/// Rounds of attempts at a position, each longer than the one before.
pub(super) struct Series<'a> {
    pub position: &'a Position,
    /// The time of the first round.
    pub first: Duration,
    /// The most attempts in a round. They share the threads.
    pub teams: usize,
}

impl Series<'_> {
    /// Goes on until the bounds meet or the budget has expired. `keep` gets the solutions of each
    /// round, and a budget for work on them.
    pub fn run<P: Instance>(
        self,
        bounds: &mut Bounds<P>,
        budget: &Budget,
        solve: impl Fn(&mut Attempt) -> Option<Vec<Move>> + Sync,
        keep: impl Fn(&mut Bounds<P>, Vec<Vec<Move>>, &Budget),
    ) {
        let metric = bounds.metric;
        let (threads, widest) = affordable(self.position, metric, budget);
        let (teams, budget) = (self.teams.min(threads), Budget { threads, ..*budget });
        let team =
            Budget { threads: threads / teams, memory: budget.memory / teams as u64, ..budget };
        let (mut slice, mut seed, mut pace) = (self.first, 0, Pace::new(None, widest));
        while !bounds.is_settled() && !budget.expired() {
            let (is_last, known) = (budget.remaining() / GROWTH < slice, bounds.upper());
            pace = pace.ending_in(if is_last { budget.remaining().mul_f64(AIM) } else { slice });
            let attempts = parallel::map(teams, seed..seed + teams as u64, |seed| {
                let mut attempt = Attempt::new(metric, team, pace, seed);
                attempt.known = known;
                (solve(&mut attempt), attempt)
            });
            bounds.nodes += attempts.iter().map(|(_, attempt)| attempt.nodes).sum::<u64>();
            pace = attempts[0].1.pace;
            let solutions: Vec<_> = attempts.into_iter().filter_map(|(moves, _)| moves).collect();
            let is_over = is_last || solutions.is_empty();
            keep(bounds, solutions, &if is_over { budget } else { budget.within(slice / 8) });
            slice = slice.saturating_mul(GROWTH).min(LONGEST_ATTEMPT);
            seed += teams as u64;
        }
    }
}

/// The threads, and the width of a search on each, that fit the budget's memory.
pub(super) fn affordable(position: &Position, metric: Metric, budget: &Budget) -> (usize, usize) {
    let manhattan = position.manhattan() as u64;
    let per_bucket = WindowSearch::bytes_per_bucket(metric, 2 * manhattan as usize + 200) as u64;
    // Besides its search, a thread holds the order of the tiles and its moves.
    let besides = 64 * position.size.cells() as u64 + 4 * manhattan;
    let memory = budget.memory.saturating_sub(8 * manhattan);
    let threads = (memory / (besides + 128 * per_bucket)).clamp(1, budget.threads as u64);
    let widest = (memory / threads).saturating_sub(besides) / per_bucket;
    (threads as usize, widest.clamp(128, 1 << 20) as usize)
}
