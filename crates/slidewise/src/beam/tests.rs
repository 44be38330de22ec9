use super::*;
use crate::testing::{Random, distances, size, solves};

const METRICS: [Metric; 2] = [Metric::Single, Metric::Multi];

#[test]
fn a_narrow_pass_solves_any_shape_and_goal() {
    let mut random = Random::new(1);
    for (width, height) in [(2, 2), (2, 7), (7, 2), (3, 5), (6, 4), (5, 5), (7, 7), (8, 8)] {
        for metric in METRICS {
            let blank_home = random.below(width * height);
            let position = random.position(size(width, height), blank_home);
            let moves = search(&position, metric, 100, &Budget::unlimited(1));
            assert!(solves(&position, &moves.expect("a solution")), "{position:?} {metric:?}");
        }
    }
}

#[test]
fn a_beam_that_holds_every_board_is_optimal() {
    let mut random = Random::new(2);
    for metric in METRICS {
        for (size, blank_home) in [(size(3, 2), 4), (size(2, 4), 7), (size(4, 2), 1)] {
            let exact = distances(size, blank_home, metric);
            for _ in 0..10 {
                let position = random.position(size, blank_home);
                let mut best = Best::new(metric, 0, None);
                improve(&position, &Budget::unlimited(1), &mut best);
                assert!(solves(&position, best.moves().unwrap()));
                assert_eq!(best.length(), exact[&position]);
            }
        }
    }
}
