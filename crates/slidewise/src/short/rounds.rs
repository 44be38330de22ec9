//! Spends a time limit on a random board, in rounds of [`pipeline`] runs with ever wider beams.
//!
//! The first round is quick, so that there is a good solution whenever the work is stopped. With a
//! limit of 1 s, the rounds might take 5 ms, 60 ms and then all that is left.

use std::time::Duration;

use super::pace::Pace;
use super::pipeline::{self, affordable};
use super::run::Run;
use super::shorten::polish;
use crate::budget::Budget;
use crate::platform::parallel;
use crate::proof::Bounds;
use crate::puzzle::{Instance, Move, Position};

/// Up to this many misplaced tiles, a run has too few windows to keep several threads busy. So two
/// runs go side by side, one from each end.
const UNSHARED_TILES: usize = 1200;
/// The time of the first round, for each step of Manhattan distance.
const FIRST_RUN_PER_STEP: Duration = Duration::from_micros(3);
/// Each round takes this many times as long as the one before.
const GROWTH: u32 = 12;
/// The share of the remaining time that the last round aims to take. Polishing gets the rest.
const AIM: f64 = 0.93;
/// Rounds stop growing at this time, long after they have reached the widest beam.
const LONGEST_RUN: Duration = Duration::from_secs(3600);

/// Offers `bounds` ever shorter solutions, until one is optimal or the budget has expired.
pub(super) fn improve(bounds: &mut Bounds, budget: &Budget) {
    let position = &bounds.position.clone();
    let teams = if position.astray() <= UNSHARED_TILES { 2 } else { 1 };
    let first = FIRST_RUN_PER_STEP * (position.manhattan() as u32 + 100);
    let solve = |run: &mut Run| match teams {
        1 => pipeline::solve(run, position),
        _ => pipeline::solve_from_either_end(run, position),
    };
    Rounds { position, first, teams }.play(bounds, budget, solve, |bounds, solutions, budget| {
        let metric = bounds.metric;
        let shortest = solutions.into_iter().min_by_key(|moves| metric.length(moves));
        if shortest.is_none_or(|moves| bounds.offer(moves)) {
            polish(bounds, budget);
        }
    });
}

/// Rounds of runs on one position, each round longer than the one before.
pub(super) struct Rounds<'a> {
    pub position: &'a Position,
    /// The time of the first round.
    pub first: Duration,
    /// The most runs that go side by side in a round. They divide the threads between them.
    pub teams: usize,
}

impl Rounds<'_> {
    /// Goes on until the bounds meet or the budget has expired. `solve` makes one run. `keep` gets
    /// the solutions of each round, and a budget for polishing them.
    pub fn play<P: Instance>(
        self,
        bounds: &mut Bounds<P>,
        budget: &Budget,
        solve: impl Fn(&mut Run) -> Option<Vec<Move>> + Sync,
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
            let runs = parallel::map(teams, seed..seed + teams as u64, |seed| {
                let mut run = Run::new(metric, team, pace, seed);
                run.known = known;
                (solve(&mut run), run)
            });
            bounds.nodes += runs.iter().map(|(_, run)| run.nodes).sum::<u64>();
            pace = runs[0].1.pace;
            let solutions: Vec<_> = runs.into_iter().filter_map(|(moves, _)| moves).collect();
            let is_over = is_last || solutions.is_empty();
            keep(bounds, solutions, &if is_over { budget } else { budget.within(slice / 8) });
            slice = slice.saturating_mul(GROWTH).min(LONGEST_RUN);
            seed += teams as u64;
        }
    }
}
