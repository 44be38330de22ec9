//! When tables are taken, and that every tier gives the same distances.

use std::sync::Arc;
use std::time::Duration;

use super::{millis, uncached};
use crate::budget::{Budget, Control};
use crate::proof::Bounds;
use crate::puzzle::{Board, Goal, Metric, Target, TargetPosition};
use crate::solver::machine::Machine;
use crate::solver::prover;
use crate::solver::reduced_goal::ReducedGoal;
use crate::solver::target_prover::TargetProver;
use crate::solver::tiers::{Ladder, Tables};
use crate::tables::targets::TargetPlan;
use crate::tables::{Cache, Family};
use crate::testing::{Random, SimulatedClock, distances, size, solves};
use crate::{Options, Solver};

#[test]
fn every_tier_of_tables_gives_the_distances_of_breadth_first_search() {
    for (metric, threads) in [(Metric::Single, 1), (Metric::Multi, 3)] {
        let (size, mut random) = (size(2, 4), Random::new(2));
        let (family, known) = (Family { size, blank_home: 2, metric }, distances(size, 2, metric));
        let (machine, mut tiers) = (Machine::new(uncached(threads)), Vec::new());
        for tier in 0..=2 {
            if tier > 0 {
                machine
                    .tables
                    .take_tier(family, tier, &machine.budget(&Control::UNLIMITED))
                    .unwrap();
            }
            for _ in 0..20 {
                let mut bounds = Bounds::new(random.position(size, 2), metric);
                // With no time for building, the tier stays as it is.
                let no_time = Control::UNLIMITED.within(Duration::ZERO);
                prover::prove(&machine, &mut bounds, &Control::UNLIMITED, &no_time);
                assert_eq!([bounds.lower(), bounds.upper()], [known[&bounds.position]; 2]);
                assert!(solves(&bounds.position, bounds.moves().unwrap()));
            }
            tiers.push(machine.tables.current(family).0);
        }
        assert!(matches!(tiers[..], [Tables::None, Tables::Patterns(_), Tables::Complete(_)]));
    }
}

#[test]
fn tables_are_taken_when_the_search_has_paid_for_them_and_they_fit() {
    let family = Family { size: size(4, 4), blank_home: 0, metric: Metric::Single };
    let tier_after = |spent, time, memory| {
        let machine = Machine::new(uncached(1).memory(memory));
        let clock = SimulatedClock::new(Duration::ZERO);
        let control = Control { clock: &clock, ..Control::UNLIMITED }.within(time);
        machine.tables.spend(family, spent);
        machine.tables.upgrade(family, Duration::ZERO, &machine.budget(&control));
        machine.tables.current(family).1
    };
    let (hour, tiny) = (Duration::from_secs(3600), Duration::from_micros(1));
    assert_eq!(tier_after(hour, hour, 40 << 20), 2);
    assert_eq!(tier_after(tiny, hour, 40 << 20), 0);
    assert_eq!(tier_after(hour, tiny, 40 << 20), 0);
    assert_eq!(tier_after(hour, hour, 0), 0);
}

#[test]
fn a_board_that_an_observer_awaits_gets_the_table_that_earlier_ones_paid_for() {
    let (solver, board) =
        (Solver::with(uncached(1)), "1 0 3/4 2 5/7 8 6".parse::<Board>().unwrap());
    let family = ReducedGoal::new(Goal::Last.board(board.size()).unwrap(), Metric::Single).family;
    solver.machine().tables.spend(family, millis(100));
    let clock = Some(Arc::new(SimulatedClock::new(Duration::ZERO)) as _);
    solver.solve(&board, &Options { clock, ..Options::new().observe(|_| {}) }).unwrap();
    assert!(matches!(solver.machine().tables.current(family).0, Tables::Complete(_)));
}

#[test]
fn a_progress_callback_may_build_the_tables_that_are_being_built() {
    let folder = tempfile::tempdir().unwrap();
    let solver = Arc::new(Solver::with(uncached(1).cache(Some(Cache::at(folder.path())))));
    let (inner, once) = (solver.clone(), std::sync::Once::new());
    let options = Options::new().observe(move |_| {
        // The wait for the outer build's lock passes in a few readings of this clock.
        let clock = Some(Arc::new(SimulatedClock::new(Duration::from_secs(1))) as _);
        once.call_once(|| {
            inner.build_tables(size(7, 2), &Options { clock, ..Options::new() }).unwrap()
        });
    });
    solver.build_tables(size(7, 2), &options).unwrap();
    let tables = Cache::at(folder.path()).list().unwrap();
    assert!(tables.len() > 1 && tables.iter().all(|table| table.verify().is_ok()));
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), tables.len());
}

#[test]
fn every_tier_of_a_targets_tables_gives_the_distances_that_no_tables_give() {
    let (mut random, machine) = (Random::new(9), Machine::new(uncached(2)));
    // The kind of each tile, and the cells that matter: tables that add up, with a fixed blank and a
    // free one, then tables that overlap.
    let cases: [(_, &[u8], u32); 3] = [
        (size(3, 3), &[0, 1, 1, 2, 3, 4, 5, 6, 7], 0b111_111_111),
        (size(3, 3), &[0, 1, 2, 1, 3, 4, 5, 6, 3], 0b011_111_011),
        (size(4, 3), &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11], 0b0000_0001_1111),
    ];
    for ((size, kinds, matters), metric) in
        cases.into_iter().flat_map(|it| [(it, Metric::Single), (it, Metric::Multi)])
    {
        let example = Goal::Last.board(size).unwrap();
        let target = Target::new(
            example,
            |tile| kinds[tile.index()],
            |cell| matters >> cell.index() & 1 == 1,
        );
        let boards: Vec<_> = (0..8).map(|_| random.board(size)).collect();
        let distances = |prover: &TargetProver| -> Vec<_> {
            let prove = |board: &Board| {
                let mut bounds = Bounds::new(
                    TargetPosition { board: board.clone(), target: target.clone() },
                    metric,
                );
                let budget = Budget { memory: 1 << 24, ..Budget::unlimited(1) };
                prover.search_with(&prover.tables(), &mut bounds, &budget);
                assert_eq!(bounds.lower(), bounds.upper());
                (bounds.lower(), bounds.nodes)
            };
            boards.iter().map(prove).collect()
        };
        let mut prover = TargetProver::new(&machine, &target, metric);
        prover.ladder = Ladder::Target(TargetPlan::new(&target, metric).into());
        let (expected, nodes): (Vec<_>, Vec<u64>) = distances(&prover).into_iter().unzip();
        for tier in 1..=2 {
            machine
                .tables
                .take_tier(&prover.ladder, tier, &machine.budget(&Control::UNLIMITED))
                .unwrap();
            let (found, fewer): (Vec<_>, Vec<u64>) = distances(&prover).into_iter().unzip();
            assert_eq!(found, expected, "{target} {metric} {tier}");
            assert!(fewer.iter().sum::<u64>() < nodes.iter().sum(), "{target} {metric} {tier}");
        }
    }
}
