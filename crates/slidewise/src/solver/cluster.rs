//! One iteration on a [`Cluster`]: the side that hands out its units, and the side that searches one.
//!
//! A cluster searches from one end. Each worker would have to fill the whole filter of a search from
//! both, which costs more than it saves as soon as there are a few of them.

use std::sync::Arc;
use std::time::Duration;

use super::machine::Machine;
use super::route::usual_tables;
use super::tuning::*;
use crate::Error;
use crate::budget::Control;
use crate::optimal::{Search, split};
use crate::proof::{Bounds, Cluster, Coverage, TableChoice, Unit, UnitOutcome, UnitPlan};
use crate::puzzle::Metric;
use crate::tables::{Family, PatternHeuristic, View, ViewPlan};

/// An iteration whose units are out on a cluster.
pub(super) struct ClusterSearch<'a> {
    cluster: &'a dyn Cluster,
    tables: Arc<PatternHeuristic>,
    plan: UnitPlan,
    pub coverage: Coverage,
    /// The nodes and the seconds of the units that have come back.
    measured: (u64, f64),
}

impl<'a> ClusterSearch<'a> {
    /// Sends out an iteration of about so many nodes, for which the cluster needs about so many seconds.
    pub fn start(
        cluster: &'a dyn Cluster,
        tables: Arc<PatternHeuristic>,
        iteration: Bounds,
        nodes: f64,
        seconds: f64,
    ) -> Self {
        let threads = cluster.threads().max(1) as f64;
        let shortest = SHORTEST_UNIT_SECONDS.max(threads / UNITS_PER_SECOND);
        let each = (seconds / UNITS_PER_THREAD).min(LONGEST_UNIT_SECONDS).max(shortest);
        let count = (seconds * threads / each).ceil().clamp(1.0, MOST_UNITS);
        let node_limit = (UNIT_OVERRUN * nodes / count) as u64;
        let plan = UnitPlan { tables: choice_of(&tables), node_limit };
        let coverage = Coverage::new(iteration);
        let mut search = Self { cluster, tables, plan, coverage, measured: (0, 0.0) };
        search.issue(count as usize);
        search
    }

    /// Sends out what is open, if anything, as so many units.
    fn issue(&mut self, count: usize) {
        let units = self.coverage.issue(&self.plan, |open| split(&self.tables, open, count));
        if !units.is_empty() {
            self.cluster.submit(units);
        }
    }

    /// Takes in outcomes until the iteration is settled or `control` expires.
    pub fn run(&mut self, control: &Control) {
        while !self.coverage.is_settled() {
            let outcome = self.cluster.receive(control.remaining().min(REPORT_INTERVAL));
            if let Some(outcome) = outcome.filter(|outcome| self.coverage.merge(outcome)) {
                self.measured.0 += outcome.nodes;
                self.measured.1 += outcome.seconds;
                let idle = self.cluster.threads().saturating_sub(self.coverage.waiting());
                self.issue(idle.clamp(FEWEST_UNITS_OF_REST, MOST_UNITS_OF_REST));
            }
            if control.expired() {
                break;
            }
        }
    }

    /// The nodes that the cluster, at its present size, expands in a second, once that is measured.
    pub fn measured_speed(&self) -> Option<f64> {
        let (nodes, seconds) = self.measured;
        (seconds >= REPORT_INTERVAL.as_secs_f64())
            .then(|| nodes as f64 / seconds * self.cluster.threads().max(1) as f64)
    }
}

impl Drop for ClusterSearch<'_> {
    fn drop(&mut self) {
        if self.coverage.waiting() > 0 {
            self.cluster.withdraw();
        }
    }
}

/// The choice by which a worker finds the same tables.
fn choice_of(heuristic: &PatternHeuristic) -> TableChoice {
    let patterns = |view: &View| view.tables.iter().map(|table| table.pattern).collect::<Vec<_>>();
    let tiles = patterns(&heuristic.views[0]).iter().map(|it| it.tiles()).max().unwrap_or(0);
    let all = heuristic.family.views(tiles);
    let index = |view: &View| {
        all.iter().position(|plan| plan.cells == view.cells && plan.patterns == patterns(view))
    };
    TableChoice { tiles, views: heuristic.views.iter().filter_map(index).collect() }
}

/// Searches a unit until it is settled, has passed its node limit, or `control` expires.
pub(super) fn search_unit(
    machine: &Machine,
    unit: &Unit,
    control: &Control,
) -> Result<UnitOutcome, Error> {
    let (bounds, budget) = (unit.bounds()?, machine.budget(control));
    let (family, choice) = (Family::of(&bounds.position, Metric::Single), &unit.plan.tables);
    let chosen = || {
        let all = family.views(*family.tiers().iter().find(|&&tiles| tiles == choice.tiles)?);
        let views = choice.views.iter().take(2).map(|&index| all.get(index).cloned());
        let views = views.collect::<Option<Vec<ViewPlan>>>().filter(|views| !views.is_empty())?;
        machine.tables.fetch_within(&family.plan_of(views, choice.tiles), Duration::MAX, &budget)
    };
    let usual = || Some(usual_tables(&machine.tables, family, Duration::MAX, &budget)?.1);
    let tables = chosen().or_else(usual).ok_or_else(|| match control.expired() {
        true => Error::Stopped,
        false => Error::Unit("no tables for it fit the memory and the time allowed"),
    })?;

    let (mut search, start) = (Search::new(tables, vec![bounds], u64::MAX), control.now());
    search
        .expect_nodes(unit.plan.node_limit as f64 / UNIT_OVERRUN, &machine.search_budget(control));
    while search.running() > 0 && search.bounds(0).nodes <= unit.plan.node_limit {
        search.run(&control.within(UNIT_SLICE), budget.threads);
        if control.expired() {
            break;
        }
    }
    Ok(unit.outcome(&search.all_bounds()[0], control.since(start)))
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;
    use crate::platform::parallel::lock;
    use crate::proof::{Checkpoint, Direction, Route};
    use crate::puzzle::{Board, Goal, Position};
    use crate::solver::long_proof::LongProof;
    use crate::testing::{SimulatedClock, solves};
    use crate::{Cancel, Resources, short};

    /// A worker with tables of its own, which cancels the proof after so many units.
    struct OneWorker {
        machine: Machine,
        units: Mutex<Vec<Unit>>,
        left: AtomicUsize,
        cancel: Mutex<Cancel>,
    }

    impl Cluster for OneWorker {
        fn threads(&self) -> usize {
            3
        }

        fn submit(&self, units: Vec<Unit>) {
            lock(&self.units).extend(units);
        }

        fn receive(&self, _: Duration) -> Option<UnitOutcome> {
            if self.left.fetch_sub(1, Relaxed) == 1 {
                lock(&self.cancel).cancel();
            }
            // By this clock each slice ends at once, so a unit that overruns comes back.
            let clock = SimulatedClock::new(Duration::from_secs(1));
            let (unit, control) = (lock(&self.units).pop()?, Control::UNLIMITED);
            let mut outcome =
                search_unit(&self.machine, &unit, &Control { clock: &clock, ..control });
            outcome.iter_mut().for_each(|outcome| outcome.seconds = 0.0);
            outcome.ok()
        }

        fn withdraw(&self) {
            lock(&self.units).clear();
        }
    }

    #[test]
    fn a_proof_on_a_cluster_resumes_from_its_checkpoint_in_either_direction() {
        // The first of Korf's 100.
        let boards = ["14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3".parse::<Board>().unwrap()];
        let position = Position::new(&boards[0], &Goal::First.board(boards[0].size()).unwrap());
        let machine = |memory| Machine::new(Resources::new().cache(None).threads(1).memory(memory));
        let (planner, (units, left, cancel)) = (machine(40 << 20), Default::default());
        let worker = OneWorker { machine: machine(20 << 20), units, left, cancel };
        for direction in Direction::BOTH {
            let (folder, mut resumed) = (tempfile::tempdir().unwrap(), 0);
            let settled = (0..1000).find_map(|_| {
                let cancel = Cancel::new();
                *lock(&worker.cancel) = cancel.clone();
                worker.left.store(5, Relaxed);
                let control = Control { cancel: Some(&cancel), ..Control::UNLIMITED };
                let file = folder.path().join("run");
                let mut checkpoint =
                    Checkpoint::open(&file, &boards, &Goal::First, Metric::Single, &control)
                        .unwrap();
                let mut bounds = checkpoint.recall(0).cloned().unwrap_or_else(|| {
                    let mut bounds = Bounds::new(position.clone(), Metric::Single);
                    bounds.raise(position.manhattan());
                    bounds.offer(short::construct(&position));
                    bounds
                });
                resumed += usize::from(!bounds.open.is_empty());
                let mut proof =
                    LongProof::new(&planner, &mut bounds, &control, None).on(Some(&worker));
                // At this rate there are many units. Without a beam search, one must find the solution.
                (proof.rate, proof.longest_beam, proof.planned_for) =
                    (2e4, f64::INFINITY, f64::INFINITY);
                proof.run(Some(Route { direction, is_two_ended: false }));
                assert!(lock(&worker.units).is_empty());
                checkpoint.note(0, &bounds, &control);
                checkpoint.save_or_warn(&control);
                bounds.is_settled().then_some(bounds)
            });
            let bounds = settled.unwrap();
            assert_eq!([bounds.lower(), bounds.upper()], [57; 2]);
            assert!(resumed > 0 && solves(&position, bounds.moves().unwrap()));
        }
    }
}
