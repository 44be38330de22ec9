//! The search from both ends.

use std::collections::HashMap;

use super::{assert_proven, prove};
use crate::budget::{Budget, Control};
use crate::optimal::move_cache::MoveCache;
use crate::optimal::{Search, TwoEnded, WeightSplit, estimate};
use crate::proof::Bounds;
use crate::puzzle::{Metric, Position};
use crate::simd::Level;
use crate::tables::Family;
use crate::tables::complete::Complete;
use crate::testing::{Random, heuristic, size};

/// The solution at `split`'s bound that a two-ended search finds with a filter of so many bytes.
fn meet(
    two_ended: &TwoEnded,
    position: &Position,
    split: WeightSplit,
    bytes: usize,
    threads: usize,
) -> Bounds {
    let mut backward = two_ended.backward(split, bytes).unwrap();
    // Either half may read its tables through a cache, whatever the other does.
    let cache = |search: &Search, bit: usize| {
        ((split.weight + threads) & bit != 0).then(|| MoveCache::new(&search.heuristic, 12))?
    };
    backward.move_cache = cache(&backward, 1);
    backward.run(&Control::UNLIMITED, threads);
    let bounds = Bounds::at_threshold(position.clone(), Metric::Single, split.bound);
    let mut forward = two_ended.forward(split, backward, bounds);
    forward.move_cache = cache(&forward, 2);
    forward.run(&Control::UNLIMITED, threads);
    forward.bounds(0)
}

#[test]
fn a_two_ended_search_agrees_with_complete_tables_at_every_split_with_any_memory() {
    let (mut random, mut cases) = (Random::new(7), 0);
    let mut heuristics = HashMap::new();
    let mut tables = |position: &Position, tiles| {
        let family = Family::of(position, Metric::Single);
        heuristics
            .entry((family, tiles))
            .or_insert_with(|| heuristic(family, tiles, Level::best()))
            .clone()
    };
    for size in [size(2, 3), size(2, 4), size(3, 3), size(2, 5)] {
        for blank_home in [0, 1 + random.below(size.cells() - 1)] {
            let table = Complete::build(size, blank_home, Metric::Single);
            for round in 0..if size.cells() == 10 { 4 } else { 36 } {
                let position = random.position(size, blank_home);
                let (own, other) =
                    (tables(&position, 2 + round % 3), tables(&position.reversed().reduced().0, 3));
                let (two_ended, bound) =
                    (TwoEnded::new(&position, &own, &other), table.find(&position).distance());
                for weight in 0..two_ended.total_weight(bound) {
                    let (bytes, threads) = (
                        [16, 256, 1 << 16][random.below(3)],
                        [1, 1, 1, 1, 1, 1, 2, 3][random.below(8)],
                    );
                    assert_proven(
                        &meet(&two_ended, &position, WeightSplit { bound, weight }, bytes, threads),
                        Metric::Single,
                        bound,
                    );
                    cases += 1;
                    if weight < two_ended.total_weight(bound - 2) {
                        let refuted = meet(
                            &two_ended,
                            &position,
                            WeightSplit { bound: bound - 2, weight },
                            bytes,
                            threads,
                        );
                        assert_eq!((refuted.lower(), refuted.moves()), (bound, None));
                    }
                }
            }
        }
    }
    assert!(cases > 500, "{cases}");
}

#[test]
fn a_two_ended_search_saves_nodes_unless_its_filter_is_full() {
    let position = Random::new(6).position(size(4, 4), 0);
    let tables =
        |position: &Position| heuristic(Family::of(position, Metric::Single), 5, Level::best());
    let (own, other) = (tables(&position), tables(&position.reversed().reduced().0));
    let bound = prove(&own, std::slice::from_ref(&position), 2)[0].lower() - 2;
    let two_ended = TwoEnded::new(&position, &own, &other);
    let split = WeightSplit { bound, weight: two_ended.total_weight(bound) / 2 };
    let unlimited = Budget::unlimited(1);
    let one_ended =
        estimate::tree_size(&own, &position, bound, None, usize::MAX, &unlimited).unwrap();
    let [light, _] = two_ended.sizes(split, usize::MAX, &unlimited).unwrap();
    let nodes = |bytes, threads| meet(&two_ended, &position, split, bytes, threads).nodes as f64;
    let with_room = nodes(1 << 22, 1);
    assert!((light..1.1 * light).contains(&with_room) && light < one_ended / 2.0);
    for threads in 1..=4 {
        assert_eq!([nodes(1 << 22, threads), nodes(16, threads)], [with_room, one_ended]);
    }
}
