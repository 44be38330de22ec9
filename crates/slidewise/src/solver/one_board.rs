//! Gives one board all threads: runs the engines as its [`Schedule`] says.

use super::long_proof::{LongProof, Save};
use super::machine::Machine;
use super::options::Options;
use super::prover::prove;
use super::reduced_goal::ReducedGoal;
use super::reproducible;
use super::schedule::{Schedule, Work};
use crate::budget::Event;
use crate::optimal::plain;
use crate::proof::{Bounds, IS_NATIVE};
use crate::short::{self, learned};

pub(super) struct OneBoard<'a> {
    pub machine: &'a Machine,
    pub goal: &'a ReducedGoal,
    pub options: &'a Options,
    pub schedule: Schedule,
    /// Whether the bounds come from a checkpoint.
    pub is_resumed: bool,
    pub save: Option<Save<'a>>,
}

impl OneBoard<'_> {
    /// Narrows the bounds, which end with a solution.
    pub fn solve(self, bounds: &mut Bounds) {
        let Self { machine, goal, options, schedule, is_resumed, mut save } = self;
        bounds.raise(plain::lower_bound(&bounds.position, bounds.metric));
        report_improvements(bounds, goal, options);
        if options.reports() {
            bounds.keep_log();
        }
        let (control, is_reproducible) = (options.control(), IS_NATIVE && options.reproducible);
        let mut has_proved = false;
        schedule.run(bounds, is_resumed, control, |task, bounds, control| match task {
            // Another search would leave an iteration partly done, or count a part of it twice.
            Work::Prove | Work::Glance(_) | Work::LongProof if is_reproducible => {
                if task == Work::LongProof && !std::mem::replace(&mut has_proved, true) {
                    reproducible::prove(machine, bounds, control);
                }
            }
            Work::Prove => prove(machine, bounds, control, control),
            Work::Glance(build) => {
                prove(machine, bounds, control, &options.control().within(build))
            }
            Work::LongProof => {
                let proof = LongProof::new(machine, bounds, control, save.as_mut());
                proof.on(options.cluster.as_deref()).run(options.route);
            }
            Work::Construct => _ = bounds.offer(short::construct(&bounds.position)),
            Work::NarrowBeam => machine.shorten_with(learned::narrow_pass, bounds, control),
            Work::Shorten => machine.shorten_with(short::shorten, bounds, control),
            Work::Improve => machine.shorten_with(short::improve, bounds, control),
        });
        if !bounds.is_settled()
            && !control.cancelled()
            && machine.tables.would_gain_from_building(goal.family, &machine.budget(&control))
        {
            control.report(Event::TableWanted);
        }
    }
}

/// Tells the observer of the solution that the bounds have, if any, and of each shorter one.
fn report_improvements(bounds: &mut Bounds, goal: &ReducedGoal, options: &Options) {
    let Some(observer) = options.observer.clone() else { return };
    let (reduction, metric) = (goal.reduction.clone(), bounds.metric);
    let report = move |moves: &[_], lower_bound| {
        let moves = &reduction.restore(moves.to_vec());
        observer(Event::Improved { moves, length: moves.length(metric), lower_bound });
    };
    bounds.moves().inspect(|moves| report(moves, bounds.lower()));
    bounds.listen(report);
}
