//! The scheduler and long proofs, on a simulated clock.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::long_proof::LongProof;
use super::reduced_goal::ReducedGoal;
use super::schedule::Work::{self, *};
use super::target_prover::TargetProver;
use super::tiers::Tables;
use super::*;
use crate::budget::{Cancel, Control, Event};
use crate::proof::{Checkpoint, Direction, Route};
use crate::puzzle::{Goal, Metric, Position, Target, TargetPosition};
use crate::tables::complete::Complete;
use crate::tables::targets::TargetPlan;
use crate::tables::{Cache, Family};
use crate::testing::{Random, SimulatedClock, distances, size, solves};
use crate::{Scrambles, short};

const ROUTES: [Route; 4] = [
    Route { direction: Direction::Forward, is_two_ended: false },
    Route { direction: Direction::Backward, is_two_ended: false },
    Route { direction: Direction::Forward, is_two_ended: true },
    Route { direction: Direction::Backward, is_two_ended: true },
];

/// Too little memory for the best 4x4 tables.
const SMALL_TABLES_ONLY: u64 = 20 << 20;

fn millis(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn uncached(threads: usize) -> Resources {
    Resources::new().cache(None).threads(threads)
}

/// Bounds with the constructive solver's solution.
fn constructed(position: &Position) -> Bounds {
    let mut bounds = Bounds::new(position.clone(), Metric::Single);
    bounds.raise(position.manhattan());
    bounds.offer(short::construct(position));
    bounds
}

/// A run of a schedule with engines that only let time pass.
struct Rehearsal {
    side: usize,
    options: Options,
    is_given: bool,
    is_resumed: bool,
    /// By how much each proof overruns its deadline.
    overrun: Duration,
    /// The task that makes the bounds meet, if any does.
    settled_by: Option<Work>,
    /// The task that ends at once, if any does.
    ended_early: Option<Work>,
    /// The iterations between the bounds, once there is a solution.
    gap: usize,
}

impl Rehearsal {
    fn new(side: usize, options: Options) -> Self {
        let (is_given, is_resumed, overrun) = (false, false, Duration::ZERO);
        Self {
            side,
            options,
            is_given,
            is_resumed,
            overrun,
            settled_by: None,
            ended_early: None,
            gap: 20,
        }
    }

    /// Each task that got any time, with its milliseconds.
    fn run(&self) -> Vec<(Work, u128)> {
        let (clock, size) = (SimulatedClock::new(Duration::ZERO), size(self.side, self.side));
        let mut bounds = Bounds::new(Random::new(1).position(size, 0), Metric::Single);
        let solution = vec![Move::Up; 2 * self.gap];
        if self.is_given || self.is_resumed {
            bounds.offer(solution.clone());
        }
        let (control, mut tasks) =
            (Control { clock: &clock, ..self.options.control() }, Vec::new());
        let schedule = Schedule::new(&self.options, size, false);
        schedule.run(&mut bounds, self.is_resumed, control, |task, bounds, control| {
            let is_instant =
                [Construct, NarrowBeam].contains(&task) || self.ended_early == Some(task);
            let time =
                if is_instant { Duration::ZERO } else { control.remaining().min(millis(1 << 20)) };
            if task == Construct || !control.expired() {
                tasks.push((task, (time + Duration::from_micros(100)).as_millis()));
                let is_proof = [Prove, LongProof].contains(&task);
                clock.advance(time + if is_proof { self.overrun } else { Duration::ZERO });
            }
            if task == Construct || self.settled_by == Some(task) {
                bounds.offer(solution.clone());
            }
            if self.settled_by == Some(task) {
                bounds.raise(bounds.upper());
            }
        });
        assert!(bounds.moves().is_some());
        tasks
    }
}

#[test]
fn each_kind_of_question_shares_its_time_as_planned() {
    let (plain, limited) = (Options::new(), Options::new().time_limit(millis(100)));
    let fallback = [(Construct, 0), (NarrowBeam, 0)];
    let cases = [
        // A small board gets a second try at a proof; a larger one only if the bounds are close.
        (
            Rehearsal::new(4, plain.clone()),
            &[(Prove, 300)][..],
            &[(Improve, 20), (Prove, 340), (Improve, 340)][..],
        ),
        (Rehearsal::new(5, limited.clone()), &[(Prove, 3)], &[(Improve, 2), (Improve, 94)]),
        (
            Rehearsal { gap: 3, ..Rehearsal::new(5, limited.clone()) },
            &[(Prove, 3)],
            &[(Improve, 2), (Prove, 44), (Improve, 50)],
        ),
        // An observer gets a solution early in the first try.
        (
            Rehearsal::new(4, plain.clone().observe(|_| {})),
            &[(BriefProof { build_time: millis(300) }, 10)],
            &[(Prove, 290), (Improve, 20), (Prove, 340), (Improve, 340)],
        ),
        // A wanted proof leaves the reserve, and a resumed one goes straight on.
        (
            Rehearsal::new(5, limited.clone().optimal(true)),
            &[(Prove, 37)],
            &[(Improve, 2), (LongProof, 35), (Improve, 25)],
        ),
        (
            Rehearsal { is_resumed: true, ..Rehearsal::new(5, limited.clone().optimal(true)) },
            &[],
            &[(Improve, 2), (LongProof, 73), (Improve, 25)],
        ),
        (
            Rehearsal {
                settled_by: Some(LongProof),
                ..Rehearsal::new(5, plain.clone().optimal(true))
            },
            &[(Prove, 300)],
            &[(Improve, 20), (LongProof, 1 << 20)],
        ),
        // What a search for short solutions leaves goes to the bound.
        (
            Rehearsal { ended_early: Some(Improve), ..Rehearsal::new(5, limited.clone()) },
            &[(Prove, 3)],
            &[(Improve, 0), (Improve, 0), (Prove, 96)],
        ),
    ];
    for (rehearsal, before, after) in cases {
        assert_eq!(rehearsal.run(), [before, &fallback, after].concat());
    }
    assert_eq!(
        Rehearsal { settled_by: Some(Prove), ..Rehearsal::new(4, plain) }.run(),
        [(Prove, 300)]
    );
    assert_eq!(
        Rehearsal { is_given: true, ..Rehearsal::new(20, limited) }.run(),
        [(Prove, 3), (Construct, 0), (Shorten, 48), (Improve, 48)]
    );
}

#[test]
fn a_proof_that_overruns_or_is_cancelled_still_leaves_a_search_for_a_short_solution() {
    for optimal in [false, true] {
        let options = Options::new().optimal(optimal).time_limit(millis(40));
        let tasks = Rehearsal { overrun: millis(5000), ..Rehearsal::new(4, options.clone()) }.run();
        assert_eq!(
            tasks[1..],
            [(Construct, 0), (NarrowBeam, 0), (Improve, if optimal { 10 } else { 20 })]
        );

        let cancel = Cancel::new();
        cancel.cancel();
        let tasks = Rehearsal::new(4, options.clone().cancel(cancel)).run();
        assert_eq!(tasks, [(Construct, 0), (NarrowBeam, 0), (Improve, 0)]);
        assert_eq!(Rehearsal::new(4, options.time_limit(Duration::ZERO)).run(), [(Construct, 0)]);
    }
}

#[test]
fn boards_that_pool_their_time_each_keep_a_reserve() {
    let schedule =
        |side| Schedule::new(&Options::new().time_limit(millis(40)), size(side, side), false);
    assert_eq!(schedule(4).time_together(millis(4000), 100), millis(2000));
    assert_eq!(schedule(4).time_together(millis(1000), 10), millis(800));
    assert_eq!(schedule(5).time_together(millis(4000), 100), millis(500));
    let limits = [0, 3000, 9000].map(|pool| schedule(4).for_one_of(100, millis(pool)).limit);
    assert_eq!(limits, [20, 30, 40].map(millis));
}

#[test]
fn a_hurried_batch_gets_short_solutions_on_a_machine_of_any_speed() {
    let boards: Vec<_> = Scrambles::new(size(4, 4), &Goal::Last, 1).unwrap().take(20).collect();
    for (tick, optimal) in [(100, false), (1000, true), (100_000, false)] {
        let clock = Some(Arc::new(SimulatedClock::new(Duration::from_micros(tick))) as _);
        let options = Options { clock, ..Options::new().optimal(optimal).time_limit(millis(10)) };
        let mut total = 0;
        Solver::with(uncached(1)).solve_each(&boards, &options, |_, solution| {
            total += solution.unwrap().length;
            ControlFlow::Continue(())
        });
        // The optimum is about 53, and the constructive solver takes about 125.
        assert!(total < 65 * boards.len(), "{total} at {tick}");
    }
}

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
    // The first of Korf's 100.
    let boards = ["14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3".parse::<Board>().unwrap()];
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
        assert_eq!([bounds.lower(), bounds.upper()], [57; 2]);
        assert!(solves(&bounds.position, bounds.moves().unwrap()));
        assert!(resumed > 0, "{route:?}");
    }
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

#[test]
fn the_open_branches_of_a_released_checkpoint_lead_to_the_optimum() {
    // The first release stored it in the last iteration, when its best solution had 63 moves.
    let stored = include_str!("../../tests/data/checkpoint-1-last-iteration.txt");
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
fn no_first_solution_takes_more_moves_than_the_memory_was_checked_for() {
    let mut random = Random::new(4);
    for size in [size(2, 90), size(90, 3), size(40, 40), size(110, 110)] {
        let (width, cells) = (size.width(), size.cells());
        let mut positions: Vec<_> = [10, 1000, 100_000].map(|it| random.walk(size, 0, it)).into();
        positions.push(random.position(size, cells / 2));
        let orders: [&dyn Fn(usize) -> usize; 5] = [
            &|cell| cells - 1 - cell,
            &|cell| cell / width * width + width - 1 - cell % width,
            &|cell| (cell + cells / 2) % cells,
            &|cell| (cell + 1) % cells,
            &|cell| {
                if cell % 97 == 0 {
                    (cell + 97 * (cells / 194)) % (cells.div_ceil(97) * 97)
                } else {
                    cell
                }
            },
        ];
        for order in orders {
            let homes = (0..cells).map(|cell| order(cell) as u16).collect();
            let mut position = Position { size, homes, blank: 0 };
            if !position.is_solvable() {
                position.homes.swap(1, 2);
            }
            positions.push(position);
        }
        for position in positions {
            let (moves, most) = (
                short::construct(&position).len(),
                short::construct::most_constructed(size, position.manhattan()),
            );
            assert!(moves <= most, "{size}: {moves} > {most}");
        }
    }
}
