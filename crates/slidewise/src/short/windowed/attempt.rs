//! One attempt at a board: its stages in turn, and what they share.

use std::time::Duration;

use super::descend::{beats_settling, beats_sorting, descend};
use super::pace::Pace;
use super::settle::settle;
use super::sort::sort;
use super::weights::Weights;
use crate::budget::Budget;
use crate::platform::parallel;
use crate::puzzle::{Metric, Move, Moves, Position};
use crate::short::cycles;
use crate::short::draft::Draft;
use crate::short::frame::Frame;

/// A generous guess at the constructive solver's time for each step of Manhattan distance.
const CONSTRUCT_TIME: Duration = Duration::from_nanos(24);

/// Up to this many steps of Manhattan distance for each cell of the disorder, tiles are near home.
const NEAR_STEPS: usize = 2;

/// Whether its tiles are near home, as they are after some random moves from the goal.
pub(crate) fn looks_shuffled(position: &Position) -> bool {
    let area = Draft::new(position).disorder(Frame::whole(position.size));
    position.manhattan() <= NEAR_STEPS * area.cells()
}

/// The settings of an attempt, and the work that it has done.
#[derive(Clone, Copy)]
pub(crate) struct Attempt<'a> {
    pub metric: Metric,
    pub weights: Weights,
    pub budget: Budget<'a>,
    pub pace: Pace,
    pub seed: u64,
    /// The length of the best solution so far, as a guide for the pace.
    pub known: usize,
    pub nodes: u64,
    /// The time before the deadline at which the constructive solver must take over.
    reserve: Duration,
}

impl<'a> Attempt<'a> {
    pub fn new(metric: Metric, budget: Budget<'a>, pace: Pace, seed: u64) -> Self {
        let weights = Weights::of(metric);
        Self {
            metric,
            weights,
            budget,
            pace,
            seed,
            known: usize::MAX,
            nodes: 0,
            reserve: Duration::ZERO,
        }
    }

    /// With an odd seed it goes from the goal to the board, and so makes other mistakes.
    pub fn solve_from_either_end(&mut self, position: &Position) -> Option<Vec<Move>> {
        match self.seed % 2 {
            0 => self.solve(position),
            _ => Some(Moves::from(self.solve(&position.reversed())?).inverted().into()),
        }
    }

    /// Solves a position that is not a line, unless there is no time for that. What is left when
    /// time runs short goes to the constructive solver.
    pub fn solve(&mut self, position: &Position) -> Option<Vec<Move>> {
        let mut draft = Draft::new(position);
        let area = draft.disorder(Frame::whole(position.size));
        let manhattan = draft.manhattan(&area);
        self.leave_time_for(manhattan, area.cells());
        if self.expired() {
            return None;
        }
        // Sorting stirs all of its area, which pays only if most tiles are far from home.
        let is_shuffled = manhattan <= NEAR_STEPS * area.cells();
        let needs_sorting = !is_shuffled && !beats_sorting(self, area, manhattan);
        if needs_sorting {
            sort(self, &mut draft, area);
        }
        let mut moves = std::mem::take(&mut draft.moves);
        self.known = self.known.saturating_sub(self.metric.length(&moves));
        let end = match beats_settling(self, area, draft.manhattan(&area), needs_sorting) {
            true => self.descend_and_finish(draft, is_shuffled),
            false => self.settle(&draft),
        };
        let undone = moves.iter().rev().zip(&end).take_while(|(a, b)| a.opposite() == **b).count();
        moves.truncate(moves.len() - undone);
        moves.extend_from_slice(&end[undone..]);
        Some(moves)
    }

    /// The moves of the learned beam, with cycles for the tiles that it leaves if they are few.
    fn descend_and_finish(&mut self, mut draft: Draft, is_shuffled: bool) -> Vec<Move> {
        let whole = Frame::whole(draft.size);
        let position = draft.position(&whole);
        let moves = descend(self, &position, is_shuffled);
        moves.into_iter().for_each(|step| draft.step(&whole, step as usize));
        let (area, left) = (draft.disorder(whole), draft.position(&whole));
        // Settling takes apart all that lies between the tiles, for about this many moves.
        let by_settling = 4 * area.cells() + 2 * left.manhattan();
        let is_few = cycles::guess(&left, Metric::Single) < by_settling
            && cycles::least_time(left.astray(), draft.moves.len()) < self.time_left();
        let cycled =
            is_few.then(|| cycles::insert(&position, draft.moves.clone(), &|| self.time_left()));
        cycled.flatten().unwrap_or_else(|| self.settle(&draft))
    }

    /// Settling cannot be shared out, so each thread tries it in its own way.
    fn settle(&mut self, draft: &Draft) -> Vec<Move> {
        let area = draft.disorder(Frame::whole(draft.size));
        let threads = if self.expired() { 1 } else { self.budget.threads };
        let ends = parallel::map(threads, 0..threads as u64, |thread| {
            let (seed, mut draft) = (self.seed + thread, draft.clone());
            let mut attempt = Self { pace: self.pace.restarted(), seed, nodes: 0, ..*self };
            settle(&mut attempt, &mut draft, if seed % 2 == 0 { area } else { area.transposed() });
            (draft.moves, attempt.nodes)
        });
        self.nodes += ends.iter().map(|(_, nodes)| nodes).sum::<u64>();
        let ends = ends.into_iter().map(|(end, _)| end);
        ends.min_by_key(|end| self.metric.length(end)).expect("there is a thread")
    }

    /// Makes searches stop early enough for the constructive solver to place `tiles` tiles that are `manhattan`
    /// steps from home in all.
    pub fn leave_time_for(&mut self, manhattan: usize, tiles: usize) {
        // Even from a sorted board, the constructive solver scatters the tiles ahead of it as it goes.
        let scattered = (tiles * tiles.isqrt() / 6).min(50 * manhattan);
        self.reserve = CONSTRUCT_TIME * manhattan.max(scattered) as u32;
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

    /// Roughly the moves that sorting and settling still need, for `tiles` tiles that are
    /// `manhattan` steps from home in all.
    pub fn moves_left(&self, manhattan: usize, tiles: usize) -> (f64, f64) {
        let (manhattan, tiles) = (manhattan as f64, tiles as f64);
        let near = manhattan.min(3.0 * tiles);
        let scale = if self.metric == Metric::Single { 1.0 } else { 0.5 };
        (scale * 1.4 * (manhattan - near), scale * (2.5 * near + 40.0))
    }
}
