use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use super::expand::Batch;
use super::move_cache::MoveCache;
use super::node::{Edge, Node, Nodes, PatternState};
use super::transitions::Transitions;
use super::*;
use crate::budget::{Budget, Control};
use crate::proof::{Bounds, Counts};
use crate::puzzle::{Metric, Move, Position};
use crate::simd::Level;
use crate::tables::complete::Complete;
use crate::tables::{Automaton, Family, PatternHeuristic, Store};
use crate::testing::{Random, heuristic, size, solves};

const METRICS: [Metric; 2] = [Metric::Single, Metric::Multi];

fn prove(heuristic: &Arc<PatternHeuristic>, positions: &[Position], threads: usize) -> Vec<Bounds> {
    let mut search = Search::new(
        heuristic.clone(),
        positions
            .iter()
            .cloned()
            .map(|position| Bounds::new(position, heuristic.family.metric))
            .collect(),
        u64::MAX,
    );
    search.run(&Control::UNLIMITED, threads);
    search.all_bounds()
}

fn assert_proven(bounds: &Bounds, metric: Metric, distance: usize) {
    let moves = bounds.moves().unwrap();
    assert!(solves(&bounds.position, moves));
    assert_eq!([bounds.lower(), metric.length(moves)], [distance; 2], "{:?}", bounds.position);
}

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

#[test]
fn nodes_made_move_by_move_equal_those_made_afresh() {
    let mut random = Random::new(2);
    let cases = [
        (4, 4, 5, Metric::Single),
        (5, 5, 4, Metric::Single),
        (2, 6, 7, Metric::Single),
        (2, 12, 4, Metric::Single),
        (3, 6, 4, Metric::Single),
        (3, 5, 5, Metric::Multi),
        (2, 5, 6, Metric::Multi),
        (2, 8, 4, Metric::Multi),
    ];
    for (width, height, tiles, metric) in cases {
        let mut position = random.position(size(width, height), 0);
        let tables =
            |position: &Position| heuristic(Family::of(position, metric), tiles, Level::best());
        let mut heuristic = tables(&position);
        if (width, metric) == (4, Metric::Single) {
            let [forward, _] = PatternHeuristic::two_ended(
                &position,
                &heuristic,
                &tables(&position.reversed().reduced().0),
            );
            heuristic = Arc::new(forward);
        }
        let transitions = Transitions::new(&heuristic);
        let (layout, mut batch) = (transitions.layout, Batch::new(&transitions));
        let (mut nodes, mut afresh, mut number) = (Nodes::new(layout), Nodes::new(layout), 0);
        nodes.start(&heuristic, &position);
        let patterns = |node: &Node| {
            let count = heuristic.views.iter().map(|view| view.tables.len()).sum();
            (0..count).map(|number| node.get(layout.pattern(number))).collect::<Vec<PatternState>>()
        };
        let mut moves = Vec::new();
        for _ in 0..400 {
            // The walk may repeat itself, so it does without the automaton.
            nodes.lines().node(number).head_mut().state = 0;
            let legal: Vec<_> = position.size.moves(position.blank).collect();
            let (step, source) = legal[random.below(legal.len())];
            batch.expand(&mut nodes, &[Edge::new(number, source, step)], 1000);
            position.slide(step);
            moves.push(step);
            number = batch.children()[0].node();
            afresh.start(&heuristic, &position);
            let (node, twin) = (nodes.node(number), afresh.node(0));
            let depth = if metric == Metric::Single { moves.len() } else { 0 };
            assert_eq!(patterns(node), patterns(twin));
            assert!(node.values(layout).eq(twin.values(layout).map(|value| value + depth)));
            assert_eq!(node.head().depth as usize, metric.length(&moves));
        }
        assert_eq!(nodes.path(number), moves);
    }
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
fn a_plain_search_that_is_paused_again_and_again_does_no_work_twice() {
    let mut random = Random::new(9);
    for (metric, threads) in METRICS.into_iter().flat_map(|metric| [(metric, 1), (metric, 3)]) {
        let table = Complete::build(size(3, 3), 0, metric);
        let gap = |it: &Position| table.find(it).distance() - plain::lower_bound(it, metric);
        let position = (0..500).map(|_| random.position(size(3, 3), 0)).max_by_key(gap).unwrap();
        let distance = table.find(&position).distance();
        let refutation = |control: &Control| {
            let threshold = distance - Position::length_step(metric);
            let (mut bounds, mut pauses) =
                (Bounds::at_threshold(position.clone(), metric, threshold), 0);
            // As many nodes as make it share the iteration among threads.
            bounds.nodes = 1 << 20;
            while !bounds.is_settled() {
                plain::search(&mut bounds, u64::MAX, control, threads);
                pauses += usize::from(!bounds.open.is_empty());
            }
            (bounds.counts(), pauses)
        };
        let expired = Control::UNLIMITED.within(Duration::ZERO);
        let ((whole, _), (paused, pauses)) =
            (refutation(&Control::UNLIMITED), refutation(&expired));
        assert!(whole == paused && pauses > 0, "{whole:?} {paused:?} {pauses}");

        let mut bounds = Bounds::new(position.clone(), metric);
        while !bounds.is_settled() {
            plain::search(&mut bounds, u64::MAX, &expired, threads);
        }
        assert_proven(&bounds, metric, distance);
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

#[test]
fn linear_conflicts_count_the_tiles_that_must_leave_their_line() {
    let extra = |row: [u16; 4]| {
        let mut position = Position::solved(size(4, 2), 7);
        position.homes[..4].copy_from_slice(&row);
        plain::lower_bound(&position, Metric::Single) - position.manhattan()
    };
    assert_eq!(
        [extra([0, 1, 2, 3]), extra([2, 0, 1, 3]), extra([1, 0, 3, 2]), extra([3, 2, 1, 0])],
        [0, 2, 4, 6]
    );
}

#[test]
fn sampling_counts_a_narrow_tree_exactly_and_a_wide_one_roughly() {
    let family = Family { size: size(4, 4), blank_home: 0, metric: Metric::Single };
    let (heuristic, position) =
        (heuristic(family, 5, Level::best()), Random::new(6).position(family.size, 0));
    let bound = prove(&heuristic, std::slice::from_ref(&position), 2)[0].lower() - 2;
    let bounds = Bounds::at_threshold(position.clone(), Metric::Single, bound);
    let mut search = Search::new(heuristic.clone(), vec![bounds], u64::MAX);
    search.run(&Control::UNLIMITED, 3);
    let nodes = search.bounds(0).nodes as f64;
    let estimate = |width| {
        estimate::tree_size(&heuristic, &position, bound, None, width, &Budget::unlimited(1))
            .unwrap()
    };
    assert_eq!(estimate(usize::MAX), nodes);
    assert!(nodes > 5000.0 && (0.5..2.0).contains(&(estimate(60) / nodes)), "{nodes}");
}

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
            for round in 0..if size.cells() == 10 { 8 } else { 130 } {
                let position = random.position(size, blank_home);
                let (own, other) =
                    (tables(&position, 2 + round % 3), tables(&position.reversed().reduced().0, 3));
                let (two_ended, bound) =
                    (TwoEnded::new(&position, &own, &other), table.find(&position).distance());
                for weight in 0..two_ended.total_weight(bound) {
                    let (bytes, threads) =
                        ([16, 256, 1 << 16][random.below(3)], 1 + random.below(3));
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
    assert!(cases > 2000, "{cases}");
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
