//! Searches that read their tables through a cache of move tables.

use std::sync::Arc;
use std::time::Duration;

use super::{assert_proven, prove};
use crate::budget::{Budget, Control};
use crate::optimal::move_cache::MoveCache;
use crate::optimal::{Search, scout};
use crate::proof::Bounds;
use crate::puzzle::{Metric, Move, Position};
use crate::simd::Level;
use crate::tables::{Automaton, Family, PatternHeuristic, Store};
use crate::testing::{Random, heuristic, size, solves};

#[test]
fn a_move_cache_of_any_size_changes_no_count_with_any_views_and_instruction_set() {
    let mut random = Random::new(10);
    let cases =
        [(4, 4, 4, 1), (4, 4, 5, 2), (3, 5, 4, 3), (2, 7, 5, 4), (3, 6, 5, 2), (4, 5, 5, 2)];
    for (width, height, tiles, views) in cases {
        let size = size(width, height);
        let blank_home = random.below(size.cells());
        let family = Family { size, blank_home, metric: Metric::Single };
        let plan = family.plan_of(family.views(tiles).into_iter().take(views).collect(), 3);
        let fetched = Store::new(None, Level::best()).fetch(&plan, &Budget::unlimited(2));
        let (heuristic, position) =
            (Arc::new(fetched.unwrap()), random.walk(size, blank_home, 400));
        // It searches up to the first threshold that takes many nodes, or is not refuted.
        let search = |threshold, cache: Option<(u32, Level)>, threads| {
            let bounds = Bounds::at_threshold(position.clone(), Metric::Single, threshold);
            let mut search =
                Search::new(heuristic.clone(), vec![bounds], u64::MAX).without_frontier();
            if let Some((slot_bits, level)) = cache {
                let mut cache = MoveCache::new(&heuristic, slot_bits).unwrap();
                cache.level = level;
                search.move_cache = Some(cache);
            }
            search.run(&Control::UNLIMITED.within(Duration::ZERO), threads);
            search.run(&Control::UNLIMITED, threads);
            search.bounds(0)
        };
        for threshold in (heuristic.bound(&position)..).step_by(2) {
            let twin = search(threshold, None, 1);
            for (level, (slot_bits, threads)) in Level::all().zip([(8, 3), (16, 1)]) {
                let cached = search(threshold, Some((slot_bits, level)), threads);
                match twin.moves() {
                    Some(_) => assert_proven(&cached, Metric::Single, threshold),
                    None => assert_eq!((cached.counts(), cached.moves()), (twin.counts(), None)),
                }
            }
            if twin.moves().is_some() || twin.nodes > 20_000 {
                break;
            }
        }
    }
}

#[test]
fn a_move_cache_keeps_to_its_memory() {
    for (memory, threads) in [(1 << 20, 1), (12 << 20, 1), (12 << 20, 8), (100 << 20, 4)] {
        let budget = Budget { memory, ..Budget::unlimited(threads) };
        let bytes = MoveCache::slot_bits_for(2, 1e12, &budget)
            .map(|bits| (16 << bits) + threads as u64 * (2 << 20));
        assert_eq!(bytes.is_some_and(|bytes| bytes <= memory), memory > (threads as u64) << 23);
    }
}

/// Board 40 of Korf and Felner (2002).
#[test]
fn six_tile_tables_prove_a_published_24_puzzle() {
    let homes =
        [2, 17, 4, 13, 7, 12, 10, 3, 0, 16, 21, 24, 8, 5, 18, 20, 15, 19, 14, 9, 22, 11, 6, 1, 23];
    let position = Position { size: size(5, 5), homes: homes[..].into(), blank: 8 };
    let heuristic = heuristic(Family::of(&position, Metric::Single), 6, Level::best());
    let mut search = Search::new(heuristic, vec![Bounds::new(position, Metric::Single)], u64::MAX);
    search.expect_nodes(1e7, &Budget::unlimited(2));
    search.run(&Control::UNLIMITED, 2);
    assert!(search.move_cache.is_some());
    assert_proven(&search.bounds(0), Metric::Single, 82);
}

/// The nodes that keep a scout's margin, by the obvious recursion, or `None` if one is the goal.
fn obvious_scout(
    heuristic: &PatternHeuristic,
    position: &Position,
    state: u32,
    [depth, threshold]: [usize; 2],
) -> Option<u64> {
    let below = |step: Move| {
        let mut child = position.clone();
        child.slide(step);
        let state = heuristic.automaton.entries()[Automaton::index(state, step) as usize];
        if depth + 1 + heuristic.bound(&child) + scout::margin(threshold, depth + 1) > threshold {
            return Some(0);
        }
        obvious_scout(heuristic, &child, state, [depth + 1, threshold])
    };
    let steps = Move::ALL.into_iter().filter(|&step| state >> step as u32 & 1 == 1);
    (!position.is_solved()).then(|| Some(1 + steps.map(below).sum::<Option<u64>>()?))?
}

#[test]
fn a_scout_searches_the_paths_that_keep_its_margin_and_proves_nothing() {
    let family = Family { size: size(3, 4), blank_home: 0, metric: Metric::Single };
    let (heuristic, mut random) = (heuristic(family, 4, Level::best()), Random::new(11));
    let positions: Vec<_> = (0..24).map(|_| random.position(family.size, 0)).collect();
    let mut found = 0;
    for (proven, threads) in prove(&heuristic, &positions, 1).iter().zip([1, 3].repeat(12)) {
        let (position, threshold) = (&proven.position, proven.lower());
        let bounds = Bounds::at_threshold(position.clone(), Metric::Single, threshold);
        let mut search = Search::new(heuristic.clone(), vec![bounds], u64::MAX);
        search.move_cache = MoveCache::new(&heuristic, 12);
        let (moves, nodes) = search.scout(&Budget::unlimited(threads));
        let start = heuristic.automaton.start(position.blank);
        let expected = obvious_scout(&heuristic, position, start, [0, threshold]);
        assert_eq!(moves.is_none().then_some(nodes), expected);
        assert!(moves.iter().all(|moves| moves.len() == threshold && solves(position, moves)));
        found += usize::from(moves.is_some());
        search.run(&Control::UNLIMITED, threads);
        assert_proven(&search.bounds(0), Metric::Single, threshold);
    }
    assert!((1..positions.len()).contains(&found), "{found}");
}
