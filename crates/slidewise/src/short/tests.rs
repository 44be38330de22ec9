use super::*;
use crate::testing::{Random, size, solves};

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
fn the_floor_solves_every_shape() {
    for position in (0..40).flat_map(|seed| every_shape(12, seed)) {
        assert!(solves(&position, &construct(&position, Metric::Single)), "{position:?}");
    }
}

#[test]
fn the_floor_solves_long_and_large_boards() {
    let mut random = Random::new(1);
    for (width, height) in [(1, 256), (256, 1), (2, 256), (256, 2), (3, 200), (70, 60)] {
        let home = random.below(width * height);
        let position = random.position(size(width, height), home);
        assert!(solves(&position, &construct(&position, Metric::Single)), "{width}x{height}");
    }
}

#[test]
fn the_floor_leaves_a_solved_board_alone() {
    for position in every_shape(8, 2) {
        let solved = Position::solved(position.size, position.blank_home());
        assert_eq!(construct(&solved, Metric::Single), []);
    }
}
