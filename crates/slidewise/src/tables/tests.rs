use std::collections::{HashMap, VecDeque};

use super::complete::Complete;
use super::*;
use crate::budget::Budget;
use crate::puzzle::{Metric, Move, Position, Reduction};
use crate::simd::Level;
use crate::testing::{Random, distances, size, solves};

const METRICS: [Metric; 2] = [Metric::Single, Metric::Multi];

#[test]
fn complete_tables_agree_with_breadth_first_search() {
    for (size, blank_home) in
        [(size(2, 2), 0), (size(2, 3), 0), (size(2, 3), 2), (size(2, 4), 2), (size(3, 3), 1)]
    {
        for metric in METRICS {
            let table = Complete::build(size, blank_home, metric);
            for (position, distance) in distances(size, blank_home, metric) {
                let found = table.find(&position);
                let moves = table.solve(found);
                assert_eq!([found.distance(), metric.length(&moves)], [distance; 2]);
                assert!(solves(&position, &moves));
            }
        }
    }
}

#[test]
fn a_board_is_found_as_its_position_is_and_only_if_it_is_solvable() {
    let mut random = Random::new(5);
    for size in [size(2, 2), size(3, 2), size(2, 3), size(4, 2), size(3, 3), size(5, 2)] {
        let mut tables = HashMap::new();
        for _ in 0..500 {
            let (board, reduction) = (random.board(size), Reduction::new(&random.board(size)));
            let (size, blank_home) = reduction.target();
            let table = tables
                .entry(blank_home)
                .or_insert_with(|| Complete::build(size, blank_home, Metric::Single));
            let position = reduction.position(&board);
            assert_eq!(
                table.find_board(&board, &reduction).map(|found| table.solve(found)),
                position.is_solvable().then(|| table.solve(table.find(&position)))
            );
        }
    }
}

/// A pattern's distances by the obvious search, in which the tiles outside it look alike. It gives
/// one position for each arrangement of the pattern's tiles and the blank.
fn obvious_table(family: Family, homes: u32) -> Vec<(Position, usize)> {
    let key = |position: &Position| {
        let seen =
            position.homes.iter().map(|&home| if homes >> home & 1 == 1 { home } else { 99 });
        (seen.collect::<Vec<_>>(), position.blank)
    };
    let mut queue = VecDeque::from([(Position::solved(family.size, family.blank_home), 0)]);
    let mut known = HashMap::new();
    while let Some((from, distance)) = queue.pop_front() {
        if known.contains_key(&key(&from)) {
            continue;
        }
        for step in Move::ALL {
            let mut at = from.clone();
            while let Some(source) = family.size.source(at.blank, step) {
                let is_own = homes >> at.home(source) & 1 == 1;
                at.slide(step);
                match if family.metric == Metric::Single { is_own } else { step.is_vertical() } {
                    true => queue.push_back((at.clone(), distance + 1)),
                    false => queue.push_front((at.clone(), distance)),
                }
                if family.metric == Metric::Single {
                    break;
                }
            }
        }
        known.insert(key(&from), (from, distance));
    }
    known.into_values().collect()
}

#[test]
fn pattern_databases_agree_with_the_obvious_search_entry_by_entry() {
    let cases = [
        (size(2, 3), 0, 0b10_0110),
        (size(3, 4), 4, 0b1000_0000_1011),
        (size(2, 4), 3, 0b1111_0101),
        (size(4, 4), 0, 0b1_0010),
    ];
    for (size, blank_home, homes) in cases {
        for metric in METRICS {
            let family = Family { size, blank_home, metric };
            let expected = obvious_table(family, homes);
            for level in Level::all() {
                let patterns = vec![pattern::Pattern::new(size, metric, homes, blank_home)];
                let view = ViewPlan {
                    cells: std::array::from_fn(|cell| cell as u8),
                    transposed: false,
                    patterns,
                };
                let plan = Plan { family, views: vec![view], pruning: 2 };
                let heuristic =
                    Store::new(None, level).fetch(&plan, &Budget::unlimited(1)).unwrap();
                for (position, distance) in &expected {
                    assert_eq!(heuristic.views[0].value(position), *distance, "{position:?}");
                }
            }
        }
    }
}

#[test]
fn a_pattern_of_all_eight_tiles_gives_the_true_distance() {
    let family = Family { size: size(3, 3), blank_home: 4, metric: Metric::Single };
    let (complete, mut random) = (Complete::build(family.size, 4, Metric::Single), Random::new(1));
    for level in Level::all() {
        let plan = Plan { pruning: 2, ..family.plan(8) };
        let heuristic = Store::new(None, level).fetch(&plan, &Budget::unlimited(2)).unwrap();
        for position in (0..2000).map(|_| random.position(family.size, 4)) {
            assert_eq!(heuristic.bound(&position), complete.find(&position).distance());
        }
    }
}

#[test]
fn every_rectangle_of_up_to_25_cells_has_plans_that_cover_its_tiles_once() {
    for (width, height) in
        (2..=5).flat_map(|width| (width..=MAX_CELLS / width).map(move |height| (width, height)))
    {
        let family = Family {
            size: size(width, height),
            blank_home: width * height / 3,
            metric: Metric::Single,
        };
        assert!(!family.tiers().is_empty());
        for &tiles in family.tiers() {
            for view in family.plan(tiles).views {
                let homes = view.patterns.iter().map(|pattern| pattern.homes);
                assert_eq!(
                    homes.sum::<u32>() + (1 << view.cells[family.blank_home]),
                    (1 << (width * height)) - 1
                );
                assert!(
                    view.patterns.len() <= 8
                        && view.patterns.iter().all(|pattern| pattern.tiles() <= tiles)
                );
            }
        }
        // The numbering has limits that it checks itself, and the top tier comes closest to them.
        let shapes = shape::Shapes::new(
            family.size,
            Metric::Single,
            *family.tiers().last().unwrap(),
            shape::Sorting::Rows,
        )
        .unwrap();
        assert_eq!(shapes.examples().len(), shapes.count());
    }
}
