//! Sets of scrambles, against an obvious search and published counts.

mod obvious;

use std::collections::{HashMap, HashSet};

use obvious::{METRICS, distances, size, solver};
use slidewise::{
    Board, Goal, Options, Resources, Scramble, ScrambleError, Scrambles, Selection, Size, Solver,
};

fn selection(count: Option<usize>, set: impl FnOnce(&mut Selection)) -> Selection {
    let mut selection = Selection::default();
    selection.count = count;
    set(&mut selection);
    selection
}

fn select(
    size: Size,
    selection: &Selection,
    options: &Options,
) -> Result<Vec<Scramble>, ScrambleError> {
    solver().select_scrambles(size, selection, 7, options)?.collect()
}

fn boards(size: Size, selection: &Selection, options: &Options) -> Vec<Board> {
    select(size, selection, options).unwrap().into_iter().map(|it| it.board).collect()
}

fn tally<T: std::hash::Hash + Eq>(items: impl IntoIterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::new();
    items.into_iter().for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

#[test]
fn all_boards_of_a_small_size_are_those_that_fit() {
    for size in [size(3, 2), size(2, 3), size(2, 2), size(1, 4), size(2, 1)] {
        for (metric, goal) in METRICS.into_iter().zip([Goal::Spiral, Goal::First]) {
            let known = distances(&goal.board(size).unwrap(), metric);
            let (options, farthest) =
                (Options::new().goal(goal).metric(metric), *known.values().max().unwrap());
            for blank_at in [None, size.cell(0, size.width() - 1), size.cell(size.height() - 1, 0)]
            {
                let fits = |board: &&Board| blank_at.is_none_or(|cell| cell == board.blank());
                let mut wanted = selection(None, |it| {
                    (it.distances, it.blank_at) = (Some(0..=farthest), blank_at)
                });
                let all = select(size, &wanted, &options).unwrap();
                assert!(all.is_sorted_by_key(|it| it.distance));
                assert!(all.iter().all(|it| it.distance == Some(known[&it.board])));
                assert_eq!(tally(all.iter().map(|it| &it.board)), tally(known.keys().filter(fits)));

                wanted.distances = None;
                let unsolved = known.keys().filter(fits).filter(|board| known[board] > 0).cloned();
                assert_eq!(tally(boards(size, &wanted, &options)), tally(unsolved));
                for unsolvable in [false, true] {
                    (wanted.count, wanted.unsolvable, wanted.distinct) = (None, unsolvable, true);
                    let all = boards(size, &wanted, &options);
                    assert!(all.iter().all(|board| known.contains_key(board) != unsolvable));
                    wanted.count = Some(all.len());
                    assert_eq!(tally(&boards(size, &wanted, &options)), tally(&all));
                    wanted.count = Some(all.len() + 1);
                    let too_few = select(size, &wanted, &options);
                    assert!(
                        matches!(too_few, Err(ScrambleError::TooFew { available, .. }) if available == all.len() as u64)
                    );
                }
            }
        }
    }
}

#[test]
fn the_layers_of_larger_boards_have_the_published_sizes() {
    // OEIS A089473 and A090031.
    let fifteen = [1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808];
    let twenty_four = [1, 2, 4, 10, 26, 64, 159, 366, 862, 1904, 4538];
    for (size, counts) in [(size(4, 4), &fifteen[..]), (size(5, 5), &twenty_four)] {
        let all = selection(None, |it| it.distances = Some(0..=counts.len() - 1));
        let found = tally(
            select(size, &all, &Options::new()).unwrap().into_iter().map(|it| it.distance.unwrap()),
        );
        assert_eq!(found, counts.iter().copied().enumerate().collect());
    }
}

#[test]
fn listed_and_walked_boards_are_at_their_distances() {
    let solver = solver();
    for (size, metric, range) in [
        (size(4, 4), METRICS[1], 1..=6),
        (size(6, 3), METRICS[0], 5..=9),
        (size(9, 9), METRICS[0], 21..=24),
    ] {
        let options = Options::new().goal(Goal::Spiral).metric(metric);
        let blank_at = size.cell(size.height() / 2, 2);
        let wanted = selection(Some(12), |it| {
            (it.distances, it.distinct, it.blank_at) = (Some(range.clone()), true, blank_at)
        });
        let scrambles = select(size, &wanted, &options).unwrap();
        assert_eq!(scrambles, select(size, &wanted, &options).unwrap());
        assert_eq!(scrambles.iter().map(|it| &it.board).collect::<HashSet<_>>().len(), 12);
        for Scramble { board, distance, uniform, .. } in scrambles {
            assert_eq!(solver.distance(&board, &options).unwrap().exact(), distance);
            assert!(range.contains(&distance.unwrap()) && Some(board.blank()) == blank_at);
            assert_eq!(uniform, size.cells() < 81);
        }
    }
}

#[test]
fn draws_are_uniform() {
    let chi_square = |size, kinds: usize, wanted: Selection| {
        let counts = tally(boards(size, &Selection::clone(&wanted), &Options::new()));
        let mean = wanted.count.unwrap() as f64 / kinds as f64;
        assert_eq!(counts.len(), kinds);
        counts.values().map(|&count| (count as f64 - mean).powi(2) / mean).sum::<f64>()
    };
    // With up to 59 degrees of freedom, one seed in a thousand would pass 100.
    let (small, corner) = (size(3, 2), size(3, 2).cell(1, 2));
    assert!(
        chi_square(size(4, 4), 54, selection(Some(10_000), |it| it.distances = Some(5..=5)))
            < 100.0
    );
    assert!(chi_square(small, 59, selection(Some(10_000), |it| it.blank_at = corner)) < 100.0);
    assert!(
        chi_square(
            small,
            60,
            selection(Some(10_000), |it| (it.blank_at, it.unsolvable) = (corner, true))
        ) < 100.0
    );
}

#[test]
fn a_board_with_several_optimal_solutions_is_drawn_no_more_often() {
    // Six moves turn a 2x2 square halfway in either direction.
    let twice_solved: Board = "1 2 3 4/5 6 7 8/9 10 0 15/13 14 12 11".parse().unwrap();
    let drawn = tally(boards(
        size(4, 4),
        &selection(Some(21_400), |it| it.distances = Some(6..=6)),
        &Options::new(),
    ));
    assert_eq!(drawn.len(), 107);
    assert!((150..250).contains(&drawn[&twice_solved]), "{}", drawn[&twice_solved]);
}

#[test]
fn a_seed_gives_the_same_boards_whatever_the_memory_threads_and_count() {
    let roomy = Solver::with(Resources::new().cache(None).threads(2));
    let tight = Solver::with(Resources::new().cache(None).threads(1).memory(16 << 20));
    for (size, metric, range) in [
        (size(3, 3), METRICS[0], 10..=20),
        (size(4, 3), METRICS[0], 33..=33),
        (size(4, 4), METRICS[0], 1..=4),
        (size(4, 4), METRICS[0], 20..=20),
        (size(4, 4), METRICS[0], 19..=22),
        (size(4, 4), METRICS[1], 13..=13),
        (size(30, 30), METRICS[0], 12..=12),
    ] {
        let options = Options::new().metric(metric);
        for distinct in [false, true].into_iter().take(if size.cells() == 12 { 1 } else { 2 }) {
            let draw = |solver: &Solver, count| -> Vec<_> {
                let wanted = selection(Some(count), |it| {
                    (it.distances, it.distinct) = (Some(range.clone()), distinct)
                });
                let scrambles = solver.select_scrambles(size, &wanted, 5, &options).unwrap();
                scrambles.map(|it| it.unwrap().board).collect()
            };
            let many = draw(&roomy, 40);
            assert_eq!(many, draw(&tight, 40), "{size} {range:?}");
            assert_eq!(many[..1], draw(&roomy, 1), "{size} {range:?}");
            assert_eq!(many[..7], draw(&tight, 7), "{size} {range:?}");
            if range.start() == range.end() && !distinct {
                let at = roomy.scrambles_at(size, *range.start(), 5, &options).unwrap();
                assert!(at.take(7).map(Result::unwrap).eq(many[..7].iter().cloned()));
                assert_eq!(roomy.distance(&many[0], &options).unwrap().exact(), Some(*range.end()));
            }
        }
    }
}

#[test]
fn a_range_is_spread_as_evenly_as_its_layers_allow() {
    let wanted = selection(Some(76), |it| (it.distances, it.distinct) = (Some(1..=6), true));
    let scrambles = select(size(4, 4), &wanted, &Options::new()).unwrap();
    let counts = |scrambles: &[Scramble]| {
        [1, 2, 3, 4, 5, 6]
            .map(|distance| scrambles.iter().filter(|it| it.distance == Some(distance)).count())
    };
    assert_eq!((counts(&scrambles), counts(&scrambles[..12])), ([2, 4, 10, 20, 20, 20], [2; 6]));
}

#[test]
fn a_plain_selection_has_the_boards_of_its_seed() {
    let plain = Scrambles::new(size(5, 4), &Goal::Last, 7).unwrap().take(20);
    assert!(plain.eq(boards(
        size(5, 4),
        &selection(Some(20), |it| it.distinct = true),
        &Options::new()
    )));
}

#[test]
fn boards_for_a_target_are_distinct_by_their_labels() {
    let options = Options::new().goal("r r w/w w 0".parse::<Goal>().unwrap());
    let found = boards(size(3, 2), &selection(Some(59), |it| it.distinct = true), &options);
    assert_eq!(found.iter().map(Board::to_string).collect::<HashSet<_>>().len(), 59);
}

#[test]
fn what_cannot_be_had_is_refused_before_any_board() {
    let solver = Solver::with(Resources::new().cache(None).memory(1 << 30));
    let refusal = |size, wanted| {
        solver.select_scrambles(size, &wanted, 0, &Options::new()).err().unwrap().to_string()
    };
    let at =
        |count, range| selection(count, |it| (it.distances, it.distinct) = (Some(range), true));
    assert_eq!(refusal(size(4, 4), at(Some(200), 5..=5)), "there are only 54 such boards");
    assert!(refusal(size(3, 3), at(Some(1), 20..=40)).ends_with("more than 31"));
    assert!(refusal(size(4, 4), at(None, 70..=90)).ends_with("more than 80"));
    for too_many in [at(None, 40..=40), at(Some(usize::MAX), 40..=40), selection(None, |_| ())] {
        assert_eq!(
            refusal(size(4, 4), too_many),
            "there are too many such 4x4 boards to list them"
        );
    }
    let wrong_colour = selection(Some(1), |it| {
        (it.distances, it.blank_at) = (Some(41..=41), size(4, 4).cell(0, 0))
    });
    assert_eq!(refusal(size(4, 4), wrong_colour), "there is no such board");
}
