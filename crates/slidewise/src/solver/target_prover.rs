//! Proves distances to one target: with its own search and tables, or through its completions.

use std::sync::Arc;
use std::time::Duration;

use super::machine::Machine;
use super::prover::Prover;
use super::reduced_goal::ReducedGoal;
use super::tiers::{Ladder, Tables};
use super::tuning::*;
use crate::budget::{Budget, Control, Event};
use crate::optimal::{Effort, TargetSearch, plain};
use crate::proof::Bounds;
use crate::puzzle::{Metric, Position, Target, TargetPosition};
use crate::tables::targets::{TargetHeuristic, TargetPlan};

type TargetBounds = Bounds<TargetPosition>;

pub(super) struct TargetProver<'a> {
    machine: &'a Machine,
    pub search: TargetSearch,
    /// Whether each completion is searched as an ordinary goal, in place of the target.
    pub tries_completions: bool,
    /// The target's own tables, or in that case those of its example.
    pub ladder: Ladder,
}

impl<'a> TargetProver<'a> {
    pub fn new(machine: &'a Machine, target: &Target, metric: Metric) -> Self {
        let plan = TargetPlan::new(target, metric);
        let family = ReducedGoal::new(target.example().clone(), metric).family;
        let tries_completions = !family.tiers().is_empty()
            && target.new_cells().is_empty()
            && plan.exact.is_none_or(|tier| tier >= CHEAP_TARGET_TIERS)
            && target.most_completions() <= MOST_COMPLETIONS;
        let ladder = if tries_completions { family.into() } else { Ladder::Target(plan.into()) };
        Self { machine, search: TargetSearch::new(target, metric), tries_completions, ladder }
    }

    /// The best of the target's own tables that the solver holds. There may be none.
    pub fn tables(&self) -> Arc<TargetHeuristic> {
        match self.machine.tables.current(&self.ladder).0 {
            Tables::Target(tables) => tables,
            _ => Arc::default(),
        }
    }

    /// Searches until the bounds meet or the budget expires. Says whether a search is possible.
    pub fn search_with(
        &self,
        tables: &TargetHeuristic,
        bounds: &mut TargetBounds,
        &Budget { ref control, threads, memory }: &Budget,
    ) -> bool {
        self.search.run(bounds, tables, Effort { control, node_limit: u64::MAX, threads, memory })
    }

    /// Notes time `spent` searching, and takes the tables that this and the time in prospect pay for.
    /// Returns how long a search may run before better ones are due.
    pub fn upgrade(&self, spent: Duration, prospect: Duration, build: &Control) -> Duration {
        let (policy, budget) = (&self.machine.tables, &self.machine.budget(build));
        policy.spend(&self.ladder, spent);
        match policy.upgrade(&self.ladder, prospect, budget) {
            // A tier was due. With it the wait begins anew; if it could not be had, there is none.
            Duration::ZERO => Some(policy.upgrade(&self.ladder, Duration::ZERO, budget))
                .filter(|wait| !wait.is_zero())
                .unwrap_or(Duration::MAX),
            wait => wait,
        }
    }

    /// Raises the lower bound until it meets the upper one or `search` expires. Tables may be built
    /// until `build` does. `on_pause` sees the bounds after each slice of the search.
    pub fn prove(
        &self,
        bounds: &mut TargetBounds,
        search: &Control,
        build: &Control,
        mut on_pause: impl FnMut(&TargetBounds),
    ) {
        if self.tries_completions {
            return prove_completions(self.machine, bounds, search, build, on_pause);
        }
        let (start, mut spent) = (search.now(), Duration::ZERO);
        while !bounds.is_settled() && !search.expired() {
            let (lower_bound, nodes) = (bounds.lower(), bounds.nodes);
            search.report(Event::Searching { lower_bound, nodes, remaining: None });
            let until_upgrade = self.upgrade(spent, Duration::ZERO, build);
            // A pause empties the transposition table, so slices double.
            let longest = search.since(start).clamp(LONGEST_SLICE, LONGEST_TARGET_SLICE);
            let slice = until_upgrade.clamp(SHORTEST_TARGET_SLICE, longest);
            let (start, budget) = (search.now(), self.machine.search_budget(search).within(slice));
            if !self.search_with(&self.tables(), bounds, &budget) {
                return;
            }
            spent = search.since(start);
            on_pause(bounds);
        }
        self.machine.tables.spend(&self.ladder, spent);
    }
}

/// The distance to a target is the least to any of its completions. They are searched together, one
/// threshold at a time, so that the lower bound holds for all of them at any moment.
fn prove_completions(
    machine: &Machine,
    bounds: &mut TargetBounds,
    control: &Control,
    build: &Control,
    mut on_pause: impl FnMut(&TargetBounds),
) {
    let (TargetPosition { board, target }, metric) = (bounds.position.clone(), bounds.metric);
    let prepare = |goal| {
        let goal = ReducedGoal::new(goal, metric);
        let position = goal.reduction.position(&board);
        // The target's bound holds for each completion, once it has that one's parity.
        let (own, step) = (plain::lower_bound(&position, metric), Position::length_step(metric));
        (own + bounds.lower().saturating_sub(own).next_multiple_of(step), goal, position)
    };
    let mut all: Vec<_> = target.completions(&board).into_iter().map(prepare).collect();
    bounds.log_start(false, || vec!["completions".into()]);
    loop {
        let Some(&(threshold, ref lowest, _)) = all.iter().min_by_key(|(lower, ..)| lower) else {
            return;
        };
        bounds.raise(threshold);
        on_pause(bounds);
        if bounds.is_settled() || control.expired() {
            return bounds.log_stop();
        }
        control.report(Event::Searching {
            lower_bound: threshold,
            nodes: bounds.nodes,
            remaining: None,
        });
        let family = lowest.family;
        let mut due: Vec<_> = all
            .iter_mut()
            .filter(|(lower, goal, _)| *lower == threshold && goal.family == family)
            .collect();
        let iterations = due.iter().map(|it| Bounds::at_threshold(it.2.clone(), metric, threshold));
        let mut prover = Prover::new(machine, family, iterations.collect(), u64::MAX, 0);
        let has_solution = |prover: &Prover| {
            (0..due.len())
                .any(|index| prover.is_over(index) && prover.bounds(index).moves().is_some())
        };
        while prover.running() > 0 && !control.expired() && !has_solution(&prover) {
            prover.step(control, build);
        }
        for (index, (lower, goal, _)) in due.iter_mut().map(|it| &mut **it).enumerate() {
            let iteration = prover.bounds(index);
            *lower = iteration.lower();
            bounds.count(iteration.counts());
            if let Some(moves) = iteration.into_moves() {
                bounds.offer(goal.reduction.restore(moves).into());
            }
        }
    }
}
