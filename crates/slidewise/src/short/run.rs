//! What the phases of one run of the [`pipeline`](super::pipeline) share: settings, time and counts.

use std::time::Duration;

use super::construct;
use super::pace::Pace;
use super::weights::Weights;
use crate::budget::Budget;
use crate::puzzle::Metric;

/// The settings of one run from a board to a solution, and the work that it has done.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub metric: Metric,
    pub weights: Weights,
    pub budget: Budget<'a>,
    pub pace: Pace,
    /// Runs with different seeds find different solutions.
    pub seed: u64,
    /// The length of the best solution so far, from which the number of beam layers is estimated.
    pub known: usize,
    pub nodes: u64,
    /// The time before the deadline at which the constructive solver must take over.
    reserve: Duration,
}

impl<'a> Run<'a> {
    pub fn new(metric: Metric, budget: Budget<'a>, pace: Pace, seed: u64) -> Self {
        let (weights, reserve) = (Weights::of(metric), Duration::ZERO);
        Self { metric, weights, budget, pace, seed, known: usize::MAX, nodes: 0, reserve }
    }

    /// A run for another thread, with its own seed, speed and count of nodes.
    pub fn fork(&self, seed: u64) -> Self {
        Self { pace: self.pace.restarted(), seed, nodes: 0, ..*self }
    }

    /// Makes searches stop early enough for the constructive solver to place `tiles` tiles whose
    /// Manhattan distance is `manhattan`.
    pub fn leave_time_for(&mut self, manhattan: usize, tiles: usize) {
        self.reserve = construct::time_needed(manhattan, tiles);
    }

    /// Whether searches must stop now.
    pub fn expired(&self) -> bool {
        self.time_left().is_zero()
    }

    /// The time until searches must stop.
    pub fn time_left(&self) -> Duration {
        match self.budget.cancelled() {
            true => Duration::ZERO,
            false => self.budget.remaining().saturating_sub(self.reserve),
        }
    }

    /// Estimates the moves that sorting and that settling still need, for `tiles` tiles whose
    /// Manhattan distance is `manhattan`.
    pub fn moves_left(&self, manhattan: usize, tiles: usize) -> (f64, f64) {
        let (manhattan, tiles) = (manhattan as f64, tiles as f64);
        let near = manhattan.min(3.0 * tiles);
        let scale = if self.metric == Metric::Single { 1.0 } else { 0.5 };
        (scale * 1.4 * (manhattan - near), scale * (2.5 * near + 40.0))
    }
}
