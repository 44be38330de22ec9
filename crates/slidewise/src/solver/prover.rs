//! Runs IDA* on the positions of one family in slices of time, and takes better tables in between.

use std::time::Duration;

use super::machine::Machine;
use super::table_policy::Tables;
use super::tuning::*;
use crate::budget::{Control, Event};
use crate::optimal::{Search, plain};
use crate::platform::parallel;
use crate::proof::{Bounds, Direction};
use crate::tables::{Family, complete};

/// Raises one lower bound until it meets the upper one or `search` expires. Tables may be built
/// until `build` does.
pub(super) fn prove(machine: &Machine, bounds: &mut Bounds, search: &Control, build: &Control) {
    if bounds.is_settled() {
        return;
    }
    let family = Family::of(&bounds.position, bounds.metric);
    let mut prover = Prover::new(machine, family, vec![bounds.clone()], u64::MAX, 0);
    while prover.running() > 0 && !search.expired() {
        let so_far = prover.bounds(0);
        let (lower_bound, nodes) = (so_far.lower(), so_far.nodes);
        search.report(Event::Searching { lower_bound, nodes, remaining: None });
        prover.step(search, build);
    }
    *bounds = prover.all_bounds().remove(0);
}

pub(super) struct Prover<'a> {
    machine: &'a Machine,
    family: Family,
    engine: Engine,
    /// The tier of the engine's tables.
    tier: usize,
    /// The nodes after which a position is left as it is.
    node_limit: u64,
    /// How many more positions will want the same tables later.
    waiting: usize,
    /// The time spent with this engine, and how many positions were running at first.
    spent: Duration,
    running_at_first: usize,
}

enum Engine {
    Plain(Vec<Bounds>),
    Tables(Search),
}

impl<'a> Prover<'a> {
    pub fn new(
        machine: &'a Machine,
        family: Family,
        mut all: Vec<Bounds>,
        node_limit: u64,
        waiting: usize,
    ) -> Self {
        all.iter_mut().for_each(|bounds| bounds.turn(Direction::Forward));
        let (tables, tier) = machine.tables.current(family);
        let engine = match tables {
            Tables::Patterns(heuristic) => Engine::Tables(Search::new(heuristic, all, node_limit)),
            Tables::None | Tables::Target(_) => Engine::Plain(all),
            Tables::Complete(table) => {
                for bounds in all.iter_mut().filter(|bounds| !bounds.is_settled()) {
                    let found = table.find(&bounds.position);
                    bounds.raise(found.distance());
                    bounds.offer(table.solve(found));
                    bounds.nodes += found.distance() as u64;
                }
                Engine::Plain(all)
            }
        };
        let (spent, running_at_first) = (Duration::ZERO, 0);
        let prover =
            Self { machine, family, engine, tier, node_limit, waiting, spent, running_at_first };
        Self { running_at_first: prover.running(), ..prover }
    }

    /// Whether a position's bounds have met.
    pub fn is_settled(&self, index: usize) -> bool {
        match &self.engine {
            Engine::Plain(all) => all[index].is_settled(),
            Engine::Tables(search) => search.is_settled(index),
        }
    }

    /// Whether a position is settled or has reached the node limit.
    pub fn is_over(&self, index: usize) -> bool {
        match &self.engine {
            Engine::Plain(all) => all[index].is_over(self.node_limit),
            Engine::Tables(search) => search.is_over(index),
        }
    }

    /// How many positions are not over.
    pub fn running(&self) -> usize {
        match &self.engine {
            Engine::Plain(all) => all.iter().filter(|it| !it.is_over(self.node_limit)).count(),
            Engine::Tables(search) => search.running(),
        }
    }

    /// A position's bounds as they stand, perhaps without the open branches.
    pub fn bounds(&self, index: usize) -> Bounds {
        match &self.engine {
            Engine::Plain(all) => all[index].clone(),
            Engine::Tables(search) => search.bounds(index),
        }
    }

    /// All bounds, from which another prover can go on.
    pub fn all_bounds(&self) -> Vec<Bounds> {
        match &self.engine {
            Engine::Plain(all) => all.clone(),
            Engine::Tables(search) => search.all_bounds(),
        }
    }

    /// Takes better tables if they pay and `build` has the time, and searches for one slice.
    pub fn step(&mut self, search: &Control, build: &Control) {
        let (machine, family) = (self.machine, self.family);
        if machine.tables.may_upgrade(family, self.prospect()) {
            if let Engine::Tables(search) = &mut self.engine {
                search.drop_cache();
            }
            machine.tables.upgrade(family, self.prospect(), &machine.budget(build));
        }
        if machine.tables.current(family).1 != self.tier {
            let node_limit = self.node_limit.saturating_mul(NODE_LIMIT_GROWTH);
            *self = Self::new(machine, family, self.all_bounds(), node_limit, self.waiting);
        }
        let start = search.now();
        self.search_one_slice(search);
        let spent = search.since(start).max(Duration::from_nanos(1));
        self.spent += spent;
        machine.tables.spend(family, spent);
    }

    fn search_one_slice(&mut self, control: &Control) {
        // Most single boards are done within the first slice, before a thread would have started.
        let is_alone = self.spent.is_zero() && self.running() < BOARDS_WORTH_THREADS;
        let threads = if is_alone { 1 } else { self.machine.threads() };
        // Slices double, so that better tables are considered ever less often.
        let slice = self.spent.clamp(first_slice(self.family.size), LONGEST_SLICE);
        match &mut self.engine {
            Engine::Tables(search) => {
                let slice = match is_alone {
                    true => ONE_THREAD_SLICE,
                    false if self.machine.tables.has_best(self.family) => LONGEST_SLICE,
                    false => slice,
                };
                // With a node limit, other searches take turns with this one, and need the memory.
                if self.node_limit == u64::MAX && self.spent > LONGEST_SLICE {
                    let nodes = self.spent.as_secs_f64() * FIRST_RATE * threads as f64;
                    search.expect_nodes(nodes, &self.machine.search_budget(control));
                }
                search.run(&control.within(slice), threads);
            }
            Engine::Plain(all) => {
                let (is_single, node_limit) = (all.len() == 1, self.node_limit);
                let control = control.within(slice);
                let threads_each = if is_single { threads } else { 1 };
                let running = all.iter_mut().filter(|bounds| !bounds.is_over(node_limit));
                parallel::map(threads, running, |bounds| {
                    if !control.expired() {
                        plain::search(bounds, node_limit, &control, threads_each);
                    }
                });
            }
        }
    }

    /// The time that the positions in sight would take at the present rate.
    fn prospect(&self) -> Duration {
        let running = self.running();
        let done = (self.running_at_first - running).max(1);
        // A small board that outlasts a slice is on a slow machine, which would build slowly too.
        let is_open_ended = self.family.size.cells() > complete::MAX_CELLS;
        let growth = match self.engine {
            Engine::Plain(_) if is_open_ended => GROWTH_WITHOUT_TABLES,
            _ => 1.0,
        };
        self.spent.mul_f64(growth * (running + self.waiting) as f64 / done as f64)
    }
}
