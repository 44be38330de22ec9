//! The table-guided search, with any frontier, threads and pauses.

use std::time::Duration;

use super::{METRICS, assert_proven, prove};
use crate::budget::Control;
use crate::optimal::move_cache::MoveCache;
use crate::optimal::{Search, plain};
use crate::proof::{Bounds, Counts};
use crate::puzzle::{Metric, Move, Position};
use crate::simd::Level;
use crate::tables::complete::Complete;
use crate::tables::{Automaton, Family, PatternHeuristic};
use crate::testing::{Random, heuristic, size};

#[test]
fn lengths_agree_with_complete_tables_for_any_goal_and_thread_count() {
    let mut random = Random::new(1);
    for (size, metric) in [size(2, 2), size(2, 3), size(2, 4), size(3, 3)]
        .into_iter()
        .flat_map(|size| METRICS.map(|metric| (size, metric)))
    {
        for threads in 1..=3 {
            let family = Family { size, blank_home: random.below(size.cells()), metric };
            let table = Complete::build(size, family.blank_home, metric);
            let positions: Vec<_> =
                (0..200).map(|_| random.position(size, family.blank_home)).collect();
            let heuristic = heuristic(family, 3, Level::best());
            let mut all = prove(&heuristic, &positions, threads);
            all.extend(
                positions.chunks(1).take(10).flat_map(|one| prove(&heuristic, one, threads)),
            );
            for position in &positions[..4] {
                all.push(Bounds::new(position.clone(), metric));
                // As many nodes as make the plain search share its iterations among threads.
                let bounds = all.last_mut().unwrap();
                bounds.nodes = 1 << 20;
                plain::search(bounds, u64::MAX, &Control::UNLIMITED, threads);
            }
            all.iter().for_each(|bounds| {
                assert_proven(bounds, metric, table.find(&bounds.position).distance())
            });
        }
    }
}

#[test]
fn the_two_searches_agree_on_shallow_positions_of_larger_boards() {
    let mut random = Random::new(2);
    for (width, height, metric, walk) in [
        (5, 5, Metric::Single, 34),
        (2, 12, Metric::Single, 30),
        (3, 7, Metric::Single, 30),
        (4, 4, Metric::Multi, 18),
    ] {
        let family =
            Family { size: size(width, height), blank_home: random.below(width * height), metric };
        let positions: Vec<_> =
            (0..20).map(|_| random.walk(family.size, family.blank_home, walk)).collect();
        for bounds in prove(&heuristic(family, 4, Level::best()), &positions, 2) {
            let mut twin = Bounds::new(bounds.position.clone(), metric);
            plain::search(&mut twin, u64::MAX, &Control::UNLIMITED, 1);
            assert_proven(&bounds, metric, twin.lower());
        }
    }
}

/// A change here is a change of behaviour, not a refactoring: measure it before you accept it.
#[test]
fn a_search_expands_a_fixed_number_of_nodes() {
    let cases = [
        (size(3, 4), 6, Metric::Single),
        (size(3, 4), 4, Metric::Multi),
        (size(4, 4), 5, Metric::Single),
    ];
    let nodes = cases.map(|(size, tiles, metric)| {
        let mut random = Random::new(3);
        let positions: Vec<_> = (0..6).map(|_| random.walk(size, 0, 60)).collect();
        let heuristic = heuristic(Family { size, blank_home: 0, metric }, tiles, Level::best());
        prove(&heuristic, &positions, 1).iter().map(|bounds| bounds.nodes).sum::<u64>()
    });
    assert_eq!(nodes, [1154, 123_798, 15_937]);
}

/// Sizes of frontier: none, frozen at once, frozen early, and frozen late.
const FRONTIERS: [u32; 4] = [0, 1, 300, 1 << 14];

/// The single-tile nodes within `left` moves of the goal by their bounds, by the obvious recursion.
fn obvious_counts(
    heuristic: &PatternHeuristic,
    position: &Position,
    state: u32,
    left: usize,
) -> Counts {
    let below = |step: Move| {
        let mut child = position.clone();
        child.slide(step);
        let state = heuristic.automaton.entries()[Automaton::index(state, step) as usize];
        (heuristic.bound(&child) < left).then(|| obvious_counts(heuristic, &child, state, left - 1))
    };
    let steps = Move::ALL.into_iter().filter(|&step| state >> step as u32 & 1 == 1);
    let own = Counts { nodes: 1, generated: steps.clone().count() as u64 };
    steps.filter_map(below).fold(own, |all, below| all + below)
}

#[test]
fn a_refutation_visits_each_node_once_with_any_frontier_threads_and_pauses() {
    let family = Family { size: size(4, 4), blank_home: 0, metric: Metric::Single };
    let (heuristic, position) =
        (heuristic(family, 3, Level::best()), Random::new(6).position(family.size, 0));
    let threshold = prove(&heuristic, std::slice::from_ref(&position), 2)[0].lower() - 2;
    let expected =
        obvious_counts(&heuristic, &position, heuristic.automaton.start(position.blank), threshold);
    assert!(expected.nodes > u64::from(FRONTIERS[3]), "{expected:?}");
    for (frontier_lines, threads) in
        FRONTIERS.into_iter().flat_map(|lines| [(lines, 1), (lines, 3)])
    {
        let bounds = Bounds::at_threshold(position.clone(), Metric::Single, threshold);
        let mut search = Search::new(heuristic.clone(), vec![bounds], u64::MAX);
        search.frontier_lines = frontier_lines;
        for _ in 0..2 {
            search.run(&Control::UNLIMITED.within(Duration::ZERO), threads);
        }
        search.run(&Control::UNLIMITED, threads);
        let bounds = search.bounds(0);
        assert_eq!((bounds.nodes, bounds.lower()), (expected.nodes, threshold + 2));
        // The edges of a frontier are tried again at each threshold.
        assert!(frontier_lines > 0 || bounds.counts() == expected);
    }
}

#[test]
fn lengths_agree_with_complete_tables_with_any_frontier() {
    let mut random = Random::new(8);
    for metric in METRICS {
        let family = Family { size: size(2, 5), blank_home: 0, metric };
        let (table, heuristic) =
            (Complete::build(family.size, 0, metric), heuristic(family, 3, Level::best()));
        for (frontier_lines, threads) in
            FRONTIERS.into_iter().flat_map(|lines| [(lines, 1), (lines, 3)])
        {
            let all = (0..20).map(|_| Bounds::new(random.position(family.size, 0), metric));
            let mut search = Search::new(heuristic.clone(), all.collect(), u64::MAX);
            search.frontier_lines = frontier_lines;
            search.move_cache = MoveCache::new(&heuristic, 10).filter(|_| threads > 1);
            search.run(&Control::UNLIMITED, threads);
            for bounds in search.all_bounds() {
                assert_proven(&bounds, metric, table.find(&bounds.position).distance());
            }
        }
    }
}

#[test]
fn a_search_that_changes_tables_at_every_pause_loses_no_solution() {
    let mut random = Random::new(4);
    for metric in METRICS {
        let family = Family { size: size(2, 5), blank_home: 2, metric };
        let table = Complete::build(family.size, 2, metric);
        let heuristics = [2, 3].map(|tiles| heuristic(family, tiles, Level::best()));
        let mut all: Vec<_> =
            (0..12).map(|_| Bounds::new(random.position(family.size, 2), metric)).collect();
        let mut branches = 0;
        for turn in 0.. {
            let mut search = Search::new(heuristics[turn % 2].clone(), all, u64::MAX);
            search.frontier_lines = FRONTIERS[random.below(FRONTIERS.len())];
            search.move_cache = MoveCache::new(&search.heuristic, 10).filter(|_| turn % 5 < 3);
            for _ in 0..=random.below(4) {
                search.run(&Control::UNLIMITED.within(Duration::ZERO), 1 + turn % 3);
            }
            all = search.all_bounds();
            branches += all.iter().map(|bounds| bounds.open.len()).sum::<usize>();
            if search.running() == 0 {
                break;
            }
        }
        assert!(branches > 0);
        all.iter().for_each(|bounds| {
            assert_proven(bounds, metric, table.find(&bounds.position).distance())
        });
    }
}

#[test]
fn a_threshold_ends_the_search_and_a_node_limit_proves_nothing() {
    let family = Family { size: size(4, 4), blank_home: 0, metric: Metric::Single };
    let (heuristic, position) =
        (heuristic(family, 5, Level::best()), Random::new(5).position(family.size, 0));
    let distance = prove(&heuristic, std::slice::from_ref(&position), 2)[0].lower();
    let outcome = |bounds, node_limit| {
        let mut search = Search::new(heuristic.clone(), vec![bounds], node_limit);
        search.run(&Control::UNLIMITED, 1);
        (search.bounds(0).lower(), search.bounds(0).into_moves())
    };
    let too_low = Bounds::at_threshold(position.clone(), Metric::Single, distance - 2);
    assert_eq!(outcome(too_low, u64::MAX), (distance, None));
    let stopped = outcome(Bounds::new(position, Metric::Single), 1);
    assert!(matches!(stopped, (bound, None) if bound < distance));
}
