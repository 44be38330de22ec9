//! The routes of long proofs, and resuming them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::{millis, uncached};
use crate::budget::{Cancel, Control, Event};
use crate::optimal::Search;
use crate::proof::{Bounds, Checkpoint, Direction, Route};
use crate::puzzle::{Board, Goal, Metric, Position};
use crate::short;
use crate::solver::long_proof::LongProof;
use crate::solver::machine::Machine;
use crate::solver::prover;
use crate::solver::reduced_goal::ReducedGoal;
use crate::solver::route::{End, Sampler, usual_tables};
use crate::solver::tiers::Tables;
use crate::tables::Family;
use crate::tables::complete::Complete;
use crate::testing::{Random, SimulatedClock, size, solves};

const ROUTES: [Route; 4] = [
    Route { direction: Direction::Forward, is_two_ended: false },
    Route { direction: Direction::Backward, is_two_ended: false },
    Route { direction: Direction::Forward, is_two_ended: true },
    Route { direction: Direction::Backward, is_two_ended: true },
];

/// Too little memory for the best 4x4 tables.
const SMALL_TABLES_ONLY: u64 = 20 << 20;

/// Bounds with the constructive solver's solution.
fn constructed(position: &Position) -> Bounds {
    let mut bounds = Bounds::new(position.clone(), Metric::Single);
    bounds.raise(position.manhattan());
    bounds.offer(short::construct(position));
    bounds
}

#[test]
fn every_route_proves_the_distance_of_a_complete_table() {
    let mut random = Random::new(1);
    for (seed, size) in (0..).zip([size(3, 3), size(2, 4), size(3, 3), size(2, 5)]) {
        let blank_home = [0, 2, 4, 2][seed];
        let table = Complete::build(size, blank_home, Metric::Single);
        let machine = Machine::new(uncached(1 + seed % 3));
        for route in ROUTES {
            let mut taken = Vec::new();
            for _ in 0..4 {
                let mut bounds = constructed(&random.position(size, blank_home));
                taken.extend(
                    LongProof::new(&machine, &mut bounds, &Control::UNLIMITED, None)
                        .run(Some(route)),
                );
                let distance = table.find(&bounds.position).distance();
                assert_eq!([bounds.lower(), bounds.upper()], [distance; 2]);
                assert!(solves(&bounds.position, bounds.moves().unwrap()));
            }
            assert!(taken.contains(&route), "{route:?} on {size}");
        }
    }
}

#[test]
fn on_a_slow_machine_sampling_picks_either_direction_and_the_distances_hold() {
    let (size, mut random, mut taken) = (size(3, 3), Random::new(3), Vec::new());
    let (table, machine) = (Complete::build(size, 0, Metric::Single), Machine::new(uncached(1)));
    let family = Family { size, blank_home: 0, metric: Metric::Single };
    machine.tables.take_tier(family, 1, &machine.budget(&Control::UNLIMITED)).unwrap();
    for _ in 0..12 {
        let mut bounds = constructed(&random.position(size, 0));
        let clock = SimulatedClock::new(Duration::ZERO);
        let control = Control { clock: &clock, ..Control::UNLIMITED };
        let mut proof = LongProof::new(&machine, &mut bounds, &control, None);
        // At this rate every step is worth taking. The beam would settle such boards by itself.
        (proof.rate, proof.longest_beam) = (20.0, f64::INFINITY);
        taken.extend(proof.run(None));
        assert_eq!([bounds.lower(), bounds.upper()], [table.find(&bounds.position).distance(); 2]);
    }
    assert!(ROUTES[..2].iter().all(|route| taken.contains(route)));
}

#[test]
fn varied_views_cost_no_more_than_the_usual_ones_and_prove_the_same_distances() {
    let (size, mut random, mut cheaper) = (size(3, 3), Random::new(4), 0);
    let (table, machine) =
        (Complete::build(size, 1, Metric::Single), Machine::new(uncached(2).memory(1 << 30)));
    let (policy, budget) = (&machine.tables, &machine.budget(&Control::UNLIMITED));
    for _ in 0..8 {
        let [end, _] = End::both(&random.position(size, 1));
        let distance = table.find(&end.position).distance();
        let sampler = Sampler { policy, budget, threshold: distance, width: usize::MAX };
        let (_, usual) = usual_tables(policy, end.family(), Duration::MAX, budget).unwrap();
        let (cost, varied) = sampler.varied(&end, Duration::MAX).unwrap();
        assert!(cost == sampler.cost(&end, &varied) && cost <= sampler.cost(&end, &usual));
        cheaper += usize::from(cost < sampler.cost(&end, &usual));
        let mut search =
            Search::new(varied, vec![Bounds::new(end.position, Metric::Single)], u64::MAX);
        search.run(&Control::UNLIMITED, 1);
        assert_eq!([search.bounds(0).lower(), search.bounds(0).upper()], [distance; 2]);
    }
    assert!(cheaper > 0);
}

#[test]
fn a_large_iteration_is_searched_from_both_ends() {
    let board: Board = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1".parse().unwrap();
    let goal = ReducedGoal::new(Goal::Last.board(board.size()).unwrap(), Metric::Single);
    let machine = Machine::new(uncached(1));
    machine.tables.take_tier(goal.family, 1, &machine.budget(&Control::UNLIMITED)).unwrap();
    let (mut bounds, cancel) = (constructed(&goal.reduction.position(&board)), Cancel::new());
    bounds.raise(78);
    let observer = |_: Event<'_>| cancel.cancel();
    let clock = SimulatedClock::new(millis(10));
    let control =
        Control { clock: &clock, deadline: None, cancel: Some(&cancel), observer: Some(&observer) };
    let mut proof = LongProof::new(&machine, &mut bounds, &control, None);
    // The blank of this board is in a corner, as the goal's is, so both directions share tables.
    let Tables::Patterns(tables) = machine.tables.current(goal.family).0 else { panic!() };
    proof.tables = [Some(tables.clone()), Some(tables)];
    (proof.longest_beam, proof.planned_for) = (f64::INFINITY, f64::INFINITY);
    assert!(proof.run(None)[0].is_two_ended);
    assert_eq!(bounds.lower(), 78);
}

#[test]
fn a_proof_by_any_route_resumes_from_the_middle_of_an_iteration() {
    let goal = ReducedGoal::new(Goal::First.board(size(4, 4)).unwrap(), Metric::Single);
    // The second of Korf's 100. Its blank is in a corner, so both directions share tables.
    let boards = ["13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6".parse::<Board>().unwrap()];
    let machine = Machine::new(uncached(1).memory(SMALL_TABLES_ONLY));
    for route in ROUTES {
        let folder = tempfile::tempdir().unwrap();
        let (file, mut resumed) = (folder.path().join("run"), 0);
        // Each slice of search ends at its first look at the clock, and each run has one more.
        let settled = (1..100).find_map(|slices| {
            let (clock, cancel) = (SimulatedClock::new(Duration::from_secs(1)), Cancel::new());
            let left = AtomicUsize::new(slices);
            let observer = |event: Event<'_>| {
                if matches!(event, Event::Searching { .. }) && left.fetch_sub(1, Relaxed) == 1 {
                    cancel.cancel();
                }
            };
            let (cancel, observer) = (Some(&cancel), Some(&observer as _));
            let control = Control { clock: &clock, deadline: None, cancel, observer };
            let checkpoint =
                &mut Checkpoint::open(&file, &boards, &Goal::First, Metric::Single, &control)
                    .unwrap();
            let fresh = || constructed(&goal.reduction.position(&boards[0]));
            let mut bounds = checkpoint.recall(0).cloned().unwrap_or_else(fresh);
            let was_open = !bounds.open.is_empty() && bounds.direction() == route.direction;
            let mut proof = LongProof::new(&machine, &mut bounds, &control, None);
            // Without a beam search, only the open branches can give the solution.
            (proof.longest_beam, proof.planned_for) = (f64::INFINITY, f64::INFINITY);
            resumed += usize::from(proof.run(Some(route)).first() == Some(&route) && was_open);
            checkpoint.note(0, &bounds, &control);
            checkpoint.save_or_warn(&control);
            bounds.is_settled().then_some(bounds)
        });
        let bounds = settled.unwrap();
        assert_eq!([bounds.lower(), bounds.upper()], [55; 2]);
        assert!(solves(&bounds.position, bounds.moves().unwrap()));
        assert!(resumed > 0, "{route:?}");
    }
}

#[test]
fn the_open_branches_of_a_released_checkpoint_lead_to_the_optimum() {
    // The first release stored it in the last iteration, when its best solution had 63 moves.
    let stored = include_str!("../../../tests/data/checkpoint-1-last-iteration.txt");
    let (file, control) = (tempfile::NamedTempFile::new().unwrap(), &Control::UNLIMITED);
    std::fs::write(&file, stored).unwrap();
    let boards = ["7 10 4 11 8/5 12 14 2 6/13 0 9 3 1".parse().unwrap()];
    let checkpoint =
        Checkpoint::open(file.path(), &boards, &Goal::Last, Metric::Single, control).unwrap();
    let saved = checkpoint.recall(0).unwrap();
    assert_eq!(
        (saved.lower(), saved.upper(), saved.open.len()),
        (61, 63, stored.matches("\nopen ").count())
    );

    let machine = Machine::new(uncached(2).memory(SMALL_TABLES_ONLY));
    machine
        .tables
        .take_tier(Family::of(&saved.position, Metric::Single), 1, &machine.budget(control))
        .unwrap();
    // No beam search runs, so with its branches lost the search takes 63 for the optimum.
    let distances = [saved.open.len(), 1].map(|kept| {
        let mut bounds = saved.clone();
        bounds.open.truncate(kept);
        prover::prove(&machine, &mut bounds, control, control);
        bounds.lower()
    });
    assert_eq!(distances, [61, 63]);
}

#[test]
fn a_proof_that_skips_to_its_last_iteration_still_finds_any_shorter_solution() {
    let (size, mut random) = (size(3, 3), Random::new(5));
    let (table, machine) = (Complete::build(size, 0, Metric::Single), Machine::new(uncached(1)));
    let family = Family { size, blank_home: 0, metric: Metric::Single };
    machine.tables.take_tier(family, 1, &machine.budget(&Control::UNLIMITED)).unwrap();
    for detours in (0..3).cycle().take(30) {
        let position = random.position(size, 0);
        let best = table.solve(table.find(&position));
        let mut bounds = Bounds::new(position, Metric::Single);
        bounds.offer([[best[0], best[0].opposite()].repeat(detours), best.clone()].concat());
        bounds.raise(bounds.upper() - 4);
        let mut proof = LongProof::new(&machine, &mut bounds, &Control::UNLIMITED, None);
        proof.longest_beam = f64::INFINITY;
        let iterations = proof.run(None).len();
        assert_eq!([bounds.lower(), bounds.upper()], [best.len(); 2]);
        assert!(detours > 0 || iterations == 1);
    }
}
