//! Uniform draws of the boards at a short distance, by rejection sampling and without a list of them.
//!
//! A candidate is the end of a uniformly random [path](super::paths). A board with `n` optimal
//! solutions comes up `n` times as often as a board with one, so it is accepted with probability
//! `1 / n`, and never if it has a shorter solution.
//!
//! Solutions are counted from both ends: a depth-first search from the board meets a *ball* of all
//! boards within some radius of the goal. The ball grows as more boards are drawn, if memory allows.
//! That changes the speed, but no count, and so no board.

use std::cmp::Ordering;

use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;
use rustc_hash::FxHashMap;

use super::SeededRng;
use super::paths::{Paths, may_follow};
use crate::puzzle::Position;
use crate::{Metric, Move};

/// The most paths in a ball. It then leaves only two or three moves to search from each candidate.
const LARGEST_BALL: u64 = 1 << 21;
/// The memory that must be allowed for each path in the ball. Its hash map takes about an eighth.
const MEMORY_PER_PATH: u64 = 256;

pub(super) struct NearSampler {
    /// It is at the goal between draws.
    board: HashedPosition,
    /// The distance and the number of optimal solutions of each board within `radius`, by its hash.
    ball: FxHashMap<u64, (u32, u32)>,
    radius: usize,
    largest_ball: u64,
    /// The paths searched from candidates since the ball last grew.
    work: u64,
}

impl NearSampler {
    pub fn new(goal: Position, metric: Metric, memory: u64) -> Self {
        Self {
            board: HashedPosition { position: goal, metric, hash: 0 },
            ball: FxHashMap::from_iter([(0, (0, 1))]),
            radius: 0,
            largest_ball: LARGEST_BALL.min(memory / MEMORY_PER_PATH),
            work: 0,
        }
    }

    /// Makes one candidate, and returns it if it is accepted. There must be such paths.
    pub fn candidate(
        &mut self,
        paths: &Paths,
        distance: usize,
        blank: Option<usize>,
        rng: &mut SeededRng,
    ) -> Option<Position> {
        self.grow_ball(paths, distance);
        let number = rng.below(paths.count(distance, blank) as usize);
        let path = paths.path(distance, blank, number as u64);
        path.iter().for_each(|&step| self.board.slide(step));
        let solutions = self.optimal_solutions(distance);
        let is_accepted = solutions.is_some_and(|count| rng.below(count as usize) == 0);
        let accepted = is_accepted.then(|| self.board.position.clone());
        path.iter().rev().for_each(|step| self.board.slide(step.opposite()));
        accepted
    }

    /// Makes the ball reach halfway, and further once the searches have cost more than that would.
    fn grow_ball(&mut self, paths: &Paths, distance: usize) {
        let pays = |radius| paths.count(radius, None) <= self.work.min(self.largest_ball);
        let radius = match self.radius {
            radius if radius < distance / 2 => distance / 2,
            radius if radius < distance && pays(radius + 1) => radius + 1,
            _ => return,
        };
        self.ball.clear();
        self.board.each_path(None, radius, &mut |hash, moves_left| {
            let length = (radius - moves_left) as u32;
            let (shortest, count) = self.ball.entry(hash).or_insert((length, 0));
            if length < *shortest {
                (*shortest, *count) = (length, 0);
            }
            *count += u32::from(length == *shortest);
        });
        (self.radius, self.work) = (radius, 0);
    }

    /// The number of the board's solutions of `distance` moves, unless it has a shorter one.
    fn optimal_solutions(&mut self, distance: usize) -> Option<u32> {
        let (depth, mut solutions) = (distance.saturating_sub(self.radius), Some(0));
        self.board.each_path(None, depth, &mut |hash, moves_left| {
            self.work += 1;
            let Some(&(rest, count)) = self.ball.get(&hash) else { return };
            // No path reaches the ball early unless it is a shortcut, so each is counted once.
            match (depth - moves_left + rest as usize).cmp(&distance) {
                Ordering::Less => solutions = None,
                Ordering::Equal => solutions = solutions.map(|so_far| so_far + count),
                Ordering::Greater => {}
            }
        });
        solutions
    }
}

/// A position and its Zobrist hash, which is 0 at the goal.
///
/// A collision could only make a board look nearer or more often solved than it is. That rejects a
/// candidate; it never gives a board at a wrong distance.
struct HashedPosition {
    position: Position,
    metric: Metric,
    hash: u64,
}

impl HashedPosition {
    fn slide(&mut self, step: Move) {
        let to = self.position.blank;
        self.position.slide(step);
        let tile = self.position.home(to);
        let key = |cell: usize| SplitMix64::seed_from_u64((tile << 16 | cell) as u64).next_u64();
        self.hash ^= key(self.position.blank) ^ key(to);
    }

    /// Calls `visit` with the hash and the moves left, here and after each path of up to so many.
    fn each_path(&mut self, last: Option<Move>, moves: usize, visit: &mut impl FnMut(u64, usize)) {
        visit(self.hash, moves);
        let Self { metric, position: Position { size, .. }, .. } = *self;
        let longest_push = if metric == Metric::Multi { usize::MAX } else { 1 };
        for step in Move::ALL.into_iter().filter(|&it| moves > 0 && may_follow(metric, last, it)) {
            let mut tiles = 0;
            while tiles < longest_push && size.source(self.position.blank, step).is_some() {
                self.slide(step);
                tiles += 1;
                self.each_path(Some(step), moves - 1, visit);
            }
            (0..tiles).for_each(|_| self.slide(step.opposite()));
        }
    }
}
