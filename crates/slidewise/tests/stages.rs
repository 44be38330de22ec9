//! Orders of stages, reviews, and what happens when time runs out. `targets.rs` checks that each
//! stage is optimal.

use std::time::Duration;

use slidewise::{
    Board, Cancel, Distance, Error, Goal, Metric, Move, Moves, Options, Resources, Review,
    ReviewRequest, Scrambles, Size, Solver, StageOrder, Staging, Target, Waste,
};

fn solver() -> Solver {
    Solver::with(Resources::new().cache(None))
}

fn scrambles(width: usize, height: usize, goal: &Goal) -> Scrambles {
    Scrambles::new(Size::new(width, height).unwrap(), goal, 1).unwrap()
}

fn cancelled() -> Options {
    let cancel = Cancel::new();
    cancel.cancel();
    Options::new().cancel(cancel)
}

fn review(board: &Board, moves: &[Move], order: StageOrder, options: &Options) -> Review {
    let mut request = ReviewRequest::default();
    (request.order, request.stage_steps) = (Some(order), true);
    solver().review(board, moves, &request, options).unwrap()
}

#[test]
fn with_no_time_every_stage_is_solved_and_judged_without_a_search() {
    let solver = solver();
    for (width, height) in [(2, 2), (5, 1), (2, 6), (7, 2), (3, 3), (6, 9), (40, 31)] {
        let example = scrambles(width, height, &Goal::Last).next().unwrap();
        let colours = Target::new(example.clone(), |tile| tile.number() % 3, |_| true);
        let holes = Target::new(example.clone(), |tile| tile, |cell| cell.index() % 3 == 0);
        for goal in [Goal::Last, Goal::Spiral, example.into(), colours.into(), holes.into()] {
            let board = scrambles(width, height, &goal).nth(1).unwrap();
            let orders = Staging::ALL.iter().map(|&it| it.into()).chain([";".parse().unwrap()]);
            let limits = [cancelled(), Options::new().time_limit(Duration::ZERO)];
            for (order, options) in orders.zip(limits.iter().cycle()) {
                let (order, options): (StageOrder, _) = (order, options.clone().goal(goal.clone()));
                let staged = solver.solve_in_stages(&board, order.clone(), &options).unwrap();
                let mut at = board.clone();
                for solved in &staged.stages {
                    at = at.after(&solved.solution.moves).unwrap();
                    assert!(solved.stage.target.matches(&at), "{board} {}", solved.stage);
                    assert!(solved.solution.lower_bound <= solved.solution.length);
                }
                assert!(goal.is_reached_by(&at) && staged.solution.nodes == 0);
                let judged =
                    review(&board, &staged.solution.moves, order, &options).stages.unwrap();
                assert!(judged.iter().all(|it| it.finished && it.better.is_none()));
                assert_eq!(judged.len(), staged.stages.len());
            }
        }
    }
}

#[test]
fn stages_that_are_done_already_take_no_search_and_no_share_of_the_time() {
    let board =
        Goal::Last.board(Size::new(256, 256).unwrap()).unwrap().after(&[Move::Right]).unwrap();
    let staged = solver().solve_in_stages(&board, Staging::Rows, &Options::new()).unwrap();
    assert_eq!(*staged.solution.moves, [Move::Left]);
    assert!(staged.solution.is_optimal());
    let (_, done) = staged.stages.split_last().unwrap();
    assert!(done.len() == 508 && done.iter().all(|it| it.solution.elapsed.is_zero()));
}

#[test]
fn bounds_without_a_search_hold() {
    let (solver, proof) = (solver(), Options::new().optimal(true));
    for (board, metric) in
        scrambles(3, 3, &Goal::Last).zip([Metric::Single, Metric::Multi].repeat(3))
    {
        let (hurried, proof) = (cancelled().metric(metric), proof.clone().metric(metric));
        let moves = solver.solve_in_stages(&board, Staging::Rows, &hurried).unwrap().solution.moves;
        let all = |options| -> Vec<Distance> {
            let stages = review(&board, &moves, Staging::Rows.into(), options).stages.unwrap();
            let along = solver.distances_along(&board, &moves, options).unwrap();
            stages.into_iter().flat_map(|it| it.steps.unwrap()).chain(along).collect()
        };
        for (bounded, proven) in all(&hurried).into_iter().zip(all(&proof)) {
            let (lower, upper) = bounded.bounds().unwrap();
            assert!((lower..=upper).contains(&proven.exact().unwrap()) && upper < 1000);
        }
    }
}

#[test]
fn waste_is_measured_against_the_stage() {
    let (solver, options) = (solver(), Options::new().optimal(true));
    for board in scrambles(3, 3, &Goal::Last).take(5) {
        let staged = solver.solve_in_stages(&board, Staging::Rows, &options).unwrap();
        let perfect = review(&board, &staged.solution.moves, Staging::Rows.into(), &options);
        assert_eq!(perfect.first_waste, Some(Waste::None));
        for judged in perfect.stages.unwrap() {
            let countdown: Vec<_> = (0..=judged.used).rev().map(Distance::Exact).collect();
            assert_eq!((judged.steps, judged.better), (Some(countdown), None));
        }

        // The second stage takes a move back, and makes it again.
        let (first, second) = (staged.stages[0].solution.length, staged.stages[1].solution.length);
        let (before, after) = staged.solution.moves.split_at(first + 1);
        let slip = [before, &[before[first].opposite(), before[first]], after].concat();
        let slipped = review(&board, &slip, Staging::Rows.into(), &options);
        assert!(matches!(slipped.first_waste, Some(Waste::At { index, .. }) if index == first + 1));
        let judged = &slipped.stages.unwrap()[1];
        let better: &Moves = judged.better.as_ref().unwrap();
        assert!(judged.stage.target.matches(&judged.start.after(better).unwrap()));
        assert_eq!((judged.used, better.len()), (second + 2, second));
    }
}

#[test]
fn the_order_that_a_solve_followed_is_found() {
    let (solver, options) = (solver(), cancelled());
    for board in scrambles(5, 5, &Goal::Last).take(10) {
        for &staging in Staging::ALL {
            let moves = solver.solve_in_stages(&board, staging, &options).unwrap().solution.moves;
            let found = review(&board, &moves, StageOrder::Auto, &options).order;
            assert_eq!(found, Some(staging.into()), "{board}");
        }
    }
}

#[test]
fn ones_own_stages_are_targets_or_tiles_that_agree_with_the_goal() {
    let board: Board = "d a c/g _ f/e b h".parse().unwrap();
    let stages = |text: &str| text.parse::<StageOrder>().unwrap().stages(&board, &Goal::Last);
    let found = stages("a ? ?/d ? ?/? ? ?; a b c;").unwrap();
    let found: Vec<_> = found.iter().map(|it| format!("{it}: {}", it.target)).collect();
    let expected = [
        "tiles a d: a ? ?/d ? ?/? ? ?",
        "tiles b c: a b c/d ? ?/? ? ?",
        "the rest: a b c/d e f/g h 0",
    ];
    assert_eq!(found, expected);
    for wrong in ["a; b ? ?/? ? ?/? ? ?", "a; a ?/? ?", "a; z"] {
        assert!(matches!(stages(wrong), Err(Error::Stages { number: 2, .. })), "{wrong}");
    }
}
