//! How the time and the memory of one board, and of a batch, are shared out.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::{millis, uncached};
use crate::budget::{Cancel, Control};
use crate::proof::Bounds;
use crate::puzzle::{Goal, Metric, Move, Position};
use crate::solver::schedule::Schedule;
use crate::solver::schedule::Work::{self, *};
use crate::testing::{Random, SimulatedClock, size};
use crate::{Options, Scrambles, Solver, short};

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
            &[(BriefProof { build_time: millis(300) }, 60)],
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
