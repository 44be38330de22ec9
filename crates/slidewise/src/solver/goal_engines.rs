//! The engines for a goal that is one solved board.

use super::engines::{BatchSearch, Engines};
use super::long_proof::{LongProof, Save};
use super::machine::Machine;
use super::options::Options;
use super::prover::{Prover, prove};
use super::reduced_goal::ReducedGoal;
use super::reproducible;
use super::schedule::{Schedule, Work};
use super::tiers::Ladder;
use crate::budget::Control;
use crate::optimal::plain;
use crate::proof::{Bounds, Checkpoint};
use crate::puzzle::{Board, Position, Reduction};
use crate::short::{self, learned};

pub(super) struct GoalEngines<'a> {
    pub machine: &'a Machine,
    pub options: &'a Options,
    pub goal: ReducedGoal,
}

impl<'a> GoalEngines<'a> {
    pub fn new(machine: &'a Machine, options: &'a Options, goal: Board) -> Self {
        Self { machine, options, goal: ReducedGoal::new(goal, options.metric) }
    }
}

impl Engines for GoalEngines<'_> {
    type Position = Position;

    fn position(&self, board: &Board) -> Option<Position> {
        Some(self.goal.reduction.position(board)).filter(Position::is_solvable)
    }

    fn reduction(&self) -> Option<&Reduction> {
        Some(&self.goal.reduction)
    }

    fn is_goal(&self, board: &Board) -> bool {
        *board == self.goal.goal
    }

    fn ladder(&self) -> Ladder {
        self.goal.family.into()
    }

    fn lower_bound(&self, position: &Position) -> usize {
        plain::lower_bound(position, self.options.metric)
    }

    fn most_constructed(&self, position: &Position) -> usize {
        short::construct::most_constructed(position.size, position.manhattan())
    }

    fn together(
        &self,
        all: Vec<Bounds>,
        schedule: Schedule,
        waiting: usize,
    ) -> impl BatchSearch<Position> {
        Prover::new(self.machine, self.goal.family, all, schedule.nodes_together(), waiting)
    }

    fn worker(
        &self,
        checkpoint: Option<(&mut Checkpoint, usize)>,
    ) -> impl FnMut(Work, &mut Bounds, &Control) {
        let Self { machine, options, .. } = *self;
        let mut save = checkpoint.map(|(checkpoint, index)| Save { checkpoint, index });
        let (is_reproducible, mut has_proved) = (options.is_reproducible(), false);
        move |work, bounds, control| match work {
            // Another search would leave an iteration partly done, or count a part of it twice.
            Work::Prove | Work::BriefProof { .. } | Work::LongProof if is_reproducible => {
                if work == Work::LongProof && !std::mem::replace(&mut has_proved, true) {
                    reproducible::prove(machine, bounds, control);
                }
            }
            Work::Prove => prove(machine, bounds, control, control),
            Work::BriefProof { build_time } => {
                prove(machine, bounds, control, &options.control().within(build_time));
            }
            Work::LongProof => {
                let proof = LongProof::new(machine, bounds, control, save.as_mut());
                proof.on(options.cluster.as_deref()).run(options.route);
            }
            Work::Construct => _ = bounds.offer(short::construct(&bounds.position)),
            Work::NarrowBeam => machine.shorten_with(learned::narrow_pass, bounds, control),
            Work::RetraceLongWalk => {
                machine.shorten_with(short::retrace_long_walk, bounds, control)
            }
            Work::Shorten => machine.shorten_with(short::shorten, bounds, control),
            Work::Improve => machine.shorten_with(short::improve, bounds, control),
        }
    }
}

impl BatchSearch<Position> for Prover<'_> {
    fn advance(&mut self, control: &Control) {
        self.step(control, control);
    }

    fn is_over(&self, index: usize) -> bool {
        Prover::is_over(self, index)
    }

    fn is_settled(&self, index: usize) -> bool {
        Prover::is_settled(self, index)
    }

    fn bounds(&self, index: usize) -> Bounds {
        Prover::bounds(self, index)
    }
}
