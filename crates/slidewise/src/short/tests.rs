use std::time::Duration;

use super::colours::ColourProblem;
use super::pace::Pace;
use super::run::Run;
use super::strategy::improve_any_size as improve;
use super::{construct, cycles, pipeline, shorten, to_target};
use crate::budget::Budget;
use crate::proof::Bounds;
use crate::puzzle::{Board, Goal, Metric, Move, Position, Size, Target, TargetPosition};
use crate::testing::{Random, distances, size, solves};

/// A random position of every shape up to `side` x `side`, with the blank's home anywhere.
fn every_shape(side: usize, seed: u64) -> impl Iterator<Item = Position> {
    let mut random = Random::new(seed);
    (0..side * side).map(move |shape| {
        let size = size(shape % side + 1, shape / side + 1);
        let home = random.below(size.cells());
        random.position(size, home)
    })
}

#[test]
fn the_constructed_solves_every_shape() {
    for position in (0..40).flat_map(|seed| every_shape(12, seed)) {
        assert!(solves(&position, &construct(&position)), "{position:?}");
    }
}

#[test]
fn the_constructed_solves_long_and_large_boards() {
    let mut random = Random::new(1);
    for (width, height) in [(1, 256), (256, 1), (2, 256), (256, 2), (3, 200), (70, 60)] {
        let home = random.below(width * height);
        let position = random.position(size(width, height), home);
        assert!(solves(&position, &construct(&position)), "{width}x{height}");
    }
}

#[test]
fn the_constructed_leaves_a_solved_board_alone() {
    for position in every_shape(8, 2) {
        let solved = Position::solved(position.size, position.blank_home());
        assert_eq!(construct(&solved), []);
    }
}

const METRICS: [Metric; 2] = [Metric::Single, Metric::Multi];

/// One run of a fixed width, which depends on no clock.
fn run(position: &Position, metric: Metric, width: usize, threads: usize) -> Vec<Move> {
    let mut run = Run::new(metric, Budget::unlimited(threads), Pace::new(None, width), 0);
    pipeline::solve(&mut run, position).unwrap()
}

fn holding(position: &Position, metric: Metric, moves: Vec<Move>) -> Bounds {
    let bound = if metric == Metric::Single { position.manhattan() } else { 0 };
    let mut best = Bounds::new(position.clone(), metric);
    best.raise(bound);
    best.offer(moves);
    best
}

#[test]
fn a_run_solves_every_shape() {
    for (seed, metric, width) in
        [(1, Metric::Single, 1), (2, Metric::Single, 100), (3, Metric::Multi, 40)]
    {
        for position in every_shape(12, seed).filter(|position| !position.size.is_line()) {
            assert!(solves(&position, &run(&position, metric, width, 1)), "{position:?}");
        }
    }
}

#[test]
fn a_run_solves_boards_of_many_windows() {
    let mut random = Random::new(4);
    for (width, height) in [(2, 90), (90, 3), (17, 17), (33, 21)] {
        for metric in METRICS {
            let (size, home) = (size(width, height), random.below(width * height));
            for position in [random.position(size, home), random.walk(size, home, 1500)] {
                let moves = run(&position, metric, 30, 3);
                assert!(solves(&position, &moves), "{size} {metric:?}");
            }
        }
    }
}

#[test]
fn a_run_is_far_shorter_than_the_constructed() {
    let position = Random::new(5).position(size(20, 20), 0);
    assert!(run(&position, Metric::Single, 200, 1).len() * 10 < position.manhattan() * 18);
    let pushes = |moves: Vec<Move>| Metric::Multi.length(&moves);
    let constructed = pushes(construct(&position));
    assert!(pushes(run(&position, Metric::Multi, 256, 1)) * 3 < constructed);
}

#[test]
fn a_light_scramble_of_a_large_board_is_taken_back() {
    let mut random = Random::new(6);
    for moves in [0, 1, 10, 40] {
        let home = random.below(100 * 100);
        let position = random.walk(size(100, 100), home, moves);
        let found = run(&position, Metric::Single, 4000, 1);
        assert!(solves(&position, &found) && found.len() <= moves, "{moves}: {}", found.len());
    }
}

#[test]
fn a_long_walk_is_taken_back_in_fewer_moves() {
    let (mut random, mut total) = (Random::new(10), [0; 2]);
    for (width, height) in [(40, 40), (12, 60), (25, 18)] {
        let home = random.below(width * height);
        let position = random.walk(size(width, height), home, 300);
        for (metric, total) in METRICS.into_iter().zip(&mut total) {
            let mut best = holding(&position, metric, construct(&position));
            // With no deadline, it is the memory that limits the width, and so ends the search.
            improve(&mut best, &Budget { memory: 4 << 20, ..Budget::unlimited(2) });
            assert!(solves(&position, best.moves().unwrap()), "{position:?}");
            *total += best.upper();
        }
    }
    // Two in three of a walk's moves start a push.
    assert!(total[0] < 900 && total[1] < 600, "{total:?}");
}

/// The goal after some cycles of three tiles that are drawn by lot.
fn cycled(size: Size, cycles: usize, random: &mut Random) -> Position {
    let mut position = Position::solved(size, random.below(size.cells()));
    for _ in 0..cycles {
        let mut cells: Vec<_> = position.tiles().map(|(cell, _)| cell).collect();
        let [a, b, c] = [0; 3].map(|_| cells.swap_remove(random.below(cells.len())));
        position.homes.swap(a, b);
        position.homes.swap(b, c);
    }
    position
}

#[test]
fn cycles_solve_every_shape() {
    let mut random = Random::new(11);
    for (width, height) in (2..8).flat_map(|width| (2..8).map(move |height| (width, height))) {
        let position = cycled(size(width, height), 1 + random.below(4), &mut random);
        let moves = cycles::insert(&position, Vec::new(), &|| Duration::MAX).unwrap();
        assert!(solves(&position, &moves), "{position:?}");
    }
}

#[test]
fn a_few_misplaced_tiles_cost_what_their_distances_do() {
    let mut random = Random::new(12);
    for (side, cycles) in [(30, 1), (100, 1), (60, 5)] {
        let position = cycled(size(side, side), cycles, &mut random);
        let moves = run(&position, Metric::Single, 400, 1);
        assert!(solves(&position, &moves));
        assert!(moves.len() < 7 * position.manhattan() + 4 * side, "{side}: {}", moves.len());
    }
}

#[test]
fn two_distant_swaps_cost_six_moves_for_each_step_between_them() {
    let mut random = Random::new(14);
    for (width, height) in [(40, 40), (3, 70), (90, 4), (25, 60)].repeat(20) {
        let size = size(width, height);
        let mut position = Position::solved(size, random.below(size.cells()));
        let [one, other] = [0; 2].map(|_| random.below(size.cells() - width));
        if [one, one + width, other, other + width].contains(&position.blank) {
            continue;
        }
        [one, other].into_iter().for_each(|cell| position.homes.swap(cell, cell + width));
        let moves = cycles::insert(&position, Vec::new(), &|| Duration::MAX).unwrap();
        assert!(solves(&position, &moves), "{position:?}");
        let fetch = size.steps(position.blank, one).min(size.steps(position.blank, other));
        assert!(moves.len() < 6 * size.steps(one, other) + 2 * fetch + 100, "{position:?}");
    }
}

#[test]
fn the_learned_beam_solves_large_and_thin_boards() {
    let mut random = Random::new(13);
    for (width, height, most) in [(10, 10, 1.6), (3, 22, 2.4), (30, 2, 2.9)] {
        let position = random.position(size(width, height), 0);
        let moves = run(&position, Metric::Single, 2400, 1);
        assert!(solves(&position, &moves));
        assert!((moves.len() as f64) < most * position.manhattan() as f64, "{}", moves.len());
    }
}

#[test]
fn improving_keeps_a_solution_whenever_it_is_stopped() {
    for (index, position) in every_shape(12, 7).enumerate() {
        let metric = METRICS[index / 5 % 2];
        let mut best = holding(&position, metric, construct(&position));
        let budget = Budget::unlimited(2).within(Duration::from_micros(40 * index as u64));
        improve(&mut best, &budget);
        assert!(solves(&position, best.moves().unwrap()), "{position:?}");
    }
}

#[test]
fn improving_ends_with_an_optimal_solution() {
    let mut position = Position::solved(size(30, 30), 0);
    let stairs = [Move::Up, Move::Left].repeat(20);
    stairs.iter().for_each(|&step| position.slide(step));
    let mut best = Bounds::new(position.clone(), Metric::Single);
    best.raise(position.manhattan());
    improve(&mut best, &Budget::unlimited(2));
    assert_eq!(best.upper(), 40);
}

#[test]
fn shortening_never_lengthens_a_solution_or_changes_where_it_ends() {
    for (index, position) in every_shape(5, 8).enumerate() {
        let metric = METRICS[index / 5 % 2];
        let mut best = holding(&position, metric, construct(&position));
        let before = best.upper();
        // So little memory keeps the searches narrow.
        shorten(&mut best, &Budget { memory: 0, ..Budget::unlimited(2) });
        assert!(solves(&position, best.moves().unwrap()), "{position:?}");
        assert!(best.upper() < before || before < 60, "{position:?}");
    }
}

#[test]
fn shortening_finds_the_shortest_way_on_a_tiny_board() {
    for metric in METRICS {
        let distances = distances(size(2, 3), 0, metric);
        let mut random = Random::new(9);
        for position in (0..30).map(|_| random.position(size(2, 3), 0)) {
            let mut best = holding(&position, metric, construct(&position));
            best.raise(distances[&position]);
            shorten(&mut best, &Budget::unlimited(1));
            assert_eq!(best.upper(), distances[&position], "{position:?}");
        }
    }
}

#[test]
fn shortening_cuts_a_loop() {
    let mut position = Position::solved(size(40, 40), 0);
    position.slide(Move::Up);
    let lap = [Move::Left, Move::Up, Move::Right, Move::Down].map(|step| [step; 5]).concat();
    // The lap turns a ring of 19 tiles by one cell.
    let mut best = holding(&position, Metric::Single, [lap.repeat(19), vec![Move::Down]].concat());
    shorten(&mut best, &Budget::unlimited(2));
    assert_eq!(best.moves(), Some(&[Move::Down][..]));
}

/// A board that is so many random moves from a pattern of colours.
fn shuffled_colours(
    size: Size,
    colour: impl Fn(usize) -> usize,
    moves: usize,
    random: &mut Random,
) -> TargetPosition {
    let goal = Goal::Last.board(size).unwrap();
    let homes = random.walk(size, size.cells() - 1, moves).homes;
    let numbers = homes.iter().map(|&home| goal.tiles()[usize::from(home)].number());
    let board = Board::new(size, numbers).unwrap();
    TargetPosition { board, target: Target::new(goal, |tile| colour(tile.index() - 1), |_| true) }
}

#[test]
fn a_shuffled_pattern_of_colours_comes_back_within_its_shuffle() {
    let mut random = Random::new(15);
    for (side, moves) in [(8, 20), (12, 40), (30, 200)] {
        let patterns: [&dyn Fn(usize) -> usize; 2] =
            [&|cell| (cell / side + cell % side) % 2, &|cell| cell / side % 2];
        for colour in patterns {
            let position = shuffled_colours(size(side, side), colour, moves, &mut random);
            let found = ColourProblem::from_both_ends(&position).unwrap().map(|problem| {
                problem.search(Metric::Single, 48, usize::MAX, &Budget::unlimited(1)).0.unwrap()
            });
            for moves in &found {
                assert!(position.target.matches(&position.board.after(moves).unwrap()));
            }
            let shortest = found[0].len().min(found[1].len());
            assert!(shortest * 10 <= moves * 11, "{side}: {shortest}");
        }
    }
}

#[test]
fn improving_a_pattern_of_colours_keeps_a_solution_whenever_it_is_stopped() {
    let mut random = Random::new(16);
    for (index, position) in every_shape(9, 17).enumerate().skip(1) {
        let position = shuffled_colours(position.size, |cell| cell % 3, 5 * index, &mut random);
        let mut best = Bounds::new(position.clone(), METRICS[index % 2]);
        to_target::construct(&mut best);
        let time = Duration::from_micros(100 * index as u64);
        to_target::improve(&mut best, &Budget::unlimited(2).within(time));
        assert!(position.target.matches(&position.board.after(best.moves().unwrap()).unwrap()));
    }
}
