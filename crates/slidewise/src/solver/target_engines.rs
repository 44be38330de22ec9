//! The engines for a [`Target`].

use std::time::Duration;

use super::engines::{BatchSearch, Engines};
use super::machine::Machine;
use super::options::Options;
use super::schedule::{Schedule, Work};
use super::target_prover::TargetProver;
use super::tiers::Ladder;
use super::tuning::{MOST_TARGET_TRIES, TARGET_TRY};
use crate::budget::{Budget, Control};
use crate::platform::parallel;
use crate::proof::{Bounds, Checkpoint};
use crate::puzzle::{Board, Reduction, Target, TargetPosition};
use crate::short::{self, to_target};

type TargetBounds = Bounds<TargetPosition>;

pub(super) struct TargetEngines<'a> {
    machine: &'a Machine,
    options: &'a Options,
    target: &'a Target,
    prover: TargetProver<'a>,
}

impl<'a> TargetEngines<'a> {
    pub fn new(machine: &'a Machine, options: &'a Options, target: &'a Target) -> Self {
        let prover = TargetProver::new(machine, target, options.metric);
        Self { machine, options, target, prover }
    }
}

impl Engines for TargetEngines<'_> {
    type Position = TargetPosition;

    fn position(&self, board: &Board) -> Option<TargetPosition> {
        let position = || TargetPosition { board: board.clone(), target: self.target.clone() };
        board.is_solvable(&self.options.goal).then(position)
    }

    fn reduction(&self) -> Option<&Reduction> {
        None
    }

    fn is_goal(&self, board: &Board) -> bool {
        self.target.matches(board)
    }

    fn ladder(&self) -> Ladder {
        self.prover.ladder.clone()
    }

    fn lower_bound(&self, position: &TargetPosition) -> usize {
        self.prover.search.lower_bound(position)
    }

    /// The tiles have no homes yet, so this assumes the greatest Manhattan distance of the size.
    fn most_constructed(&self, _: &TargetPosition) -> usize {
        let size = self.target.size();
        short::construct::most_constructed(size, size.cells() * (size.width() + size.height()) / 2)
    }

    fn together(
        &self,
        all: Vec<TargetBounds>,
        schedule: Schedule,
        waiting: usize,
    ) -> impl BatchSearch<TargetPosition> {
        let (machine, prover) = (self.machine, &self.prover);
        // The completions of one board make a batch by themselves.
        let tried = if prover.tries_completions { all.len() } else { 0 };
        let time_each = schedule.first_proof_time().min(TARGET_TRY);
        TargetTries { machine, prover, all, tried, waiting, time_each }
    }

    fn worker(
        &self,
        mut checkpoint: Option<(&mut Checkpoint<TargetPosition>, usize)>,
    ) -> impl FnMut(Work, &mut TargetBounds, &Control) {
        let Self { machine, options, ref prover, .. } = *self;
        move |work, bounds, control| match work {
            // On a single line, the constructed solution is the only one without a detour.
            _ if self.target.size().is_line() => {
                to_target::construct(bounds);
                bounds.raise(bounds.upper());
            }
            Work::Prove => prover.prove(bounds, control, control, |_| ()),
            Work::BriefProof { build_time } => {
                prover.prove(bounds, control, &options.control().within(build_time), |_| ());
            }
            Work::LongProof => prover.prove(bounds, control, control, |bounds| {
                if let Some((checkpoint, index)) = &mut checkpoint {
                    checkpoint.note(*index, bounds, control);
                }
            }),
            Work::Construct => to_target::construct(bounds),
            Work::NarrowBeam => machine.shorten_with(to_target::narrow_pass, bounds, control),
            Work::RetraceLongWalk => {}
            Work::Shorten => machine.shorten_with(to_target::shorten, bounds, control),
            Work::Improve => machine.shorten_with(to_target::improve, bounds, control),
        }
    }
}

/// Gives each board in turn a short try at a proof, on one thread, beside the others.
struct TargetTries<'a> {
    machine: &'a Machine,
    prover: &'a TargetProver<'a>,
    all: Vec<TargetBounds>,
    /// The boards before this index have had their try.
    tried: usize,
    waiting: usize,
    time_each: Duration,
}

impl BatchSearch<TargetPosition> for TargetTries<'_> {
    /// Tries as many boards again as it has so far, so that better tables come early.
    fn advance(&mut self, control: &Control) {
        let Self { machine, prover, time_each, .. } = *self;
        let count = self.tried.clamp(1, MOST_TARGET_TRIES).min(self.all.len() - self.tried);
        let Budget { threads, memory, .. } = machine.search_budget(control);
        let each = Budget { control: *control, threads: 1, memory: memory / threads as u64 };
        let (start, tables) = (control.now(), prover.tables());
        parallel::map(threads, &mut self.all[self.tried..][..count], |bounds| {
            if !control.expired() {
                prover.search_with(&tables, bounds, &each.within(time_each));
            }
        });
        self.tried += count;
        let (spent, left) = (control.since(start), self.all.len() - self.tried + self.waiting);
        prover.upgrade(spent, spent.mul_f64(left as f64 / count as f64), control);
    }

    fn is_over(&self, index: usize) -> bool {
        index < self.tried
    }

    fn is_settled(&self, index: usize) -> bool {
        self.all[index].is_settled()
    }

    fn bounds(&self, index: usize) -> TargetBounds {
        self.all[index].clone()
    }
}
