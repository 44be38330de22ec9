use std::collections::HashSet;

use super::features::{self, CHANNELS, OUTPUT, PLACES, ROWS, TERM_FACTOR};
use super::grid::BeamGrid;
use super::*;
use crate::budget::{Cancel, Control};
use crate::puzzle::Metric;
use crate::simd::Level;
use crate::testing::{Random, distances, size, solves};

const METRICS: [Metric; 2] = [Metric::Single, Metric::Multi];

/// One pass of about `width` nodes a layer, whose result does not depend on the clock or the number
/// of threads. It gives `None` if it is stopped or loses its way.
fn search(position: &Position, metric: Metric, width: usize, budget: &Budget) -> Option<Vec<Move>> {
    if position.is_solved() {
        return Some(Vec::new());
    }
    run(&Oriented::forward(position, metric), width, usize::MAX, budget, |_, _| usize::MAX).moves
}

/// The board of each node of a pass.
fn boards(oriented: &Oriented, pass: &Pass) -> Vec<Vec<u16>> {
    let grid = oriented.network.grid;
    let board = |node| {
        let mut homes = oriented.root.clone();
        for to in pass.history.path(&pass.history.lineage(node)) {
            grid.push(grid.blank(&homes), to.into(), |from, to| homes.swap(from, to));
        }
        homes
    };
    (0..pass.nodes.len() as u32).map(board).collect()
}

/// A board's score, computed from scratch by its definition.
fn score(metric: Metric, grid: BeamGrid, homes: &[u16]) -> i32 {
    let file = oriented::weights(metric);
    let weight = |index: usize| i32::from(i16::from_le_bytes(file.as_chunks().0[index]));
    let term = |index: usize| weight(2 * ROWS * CHANNELS + index) * TERM_FACTOR;
    let placed = homes.iter().map(|&home| usize::from(home)).enumerate();
    let tiles = placed.filter(|&(_, home)| home != grid.blank_home);
    let mut score = term(features::blank_term(grid, grid.blank(homes)));
    for (cell, home) in tiles.clone() {
        let (rows, columns) = grid.offset(cell, home);
        score += (features::far_cost(grid, rows) + features::far_cost(grid, columns)) * TERM_FACTOR;
        score += features::terms(grid, cell, home).map(term).iter().sum::<i32>();
    }
    for view in 0..2 {
        for centre in 0..grid.cells() {
            let mut rows = features::biases(grid, centre).to_vec();
            for (cell, home) in tiles.clone() {
                if let (down @ -1..=1, right @ -1..=1) = grid.offset([cell, home][view], centre) {
                    let token = features::token(grid.offset(cell, home));
                    rows.push(token * PLACES + (down * 3 + right + 4) as usize);
                }
            }
            for channel in 0..CHANNELS {
                let weight = |&row: &usize| weight((view * ROWS + row) * CHANNELS + channel);
                score += rows.iter().map(weight).sum::<i32>().max(0) * weight(&OUTPUT);
            }
        }
    }
    score
}

#[test]
fn nodes_agree_with_their_boards_on_every_instruction_set() {
    let mut random = Random::new(1);
    for (width, height) in [(2, 16), (3, 4), (7, 5), (3, 30), (10, 9)] {
        for (metric, level) in METRICS.into_iter().flat_map(|m| Level::all().map(move |l| (m, l))) {
            let blank_home = random.below(width * height);
            let oriented =
                Oriented::forward(&random.position(size(width, height), blank_home), metric);
            let Oriented { network, root, .. } = &oriented;
            let grid = network.grid;
            let mut pass = Pass::new(network, metric, root, 3, usize::MAX);
            (pass.level, pass.lag_share) = (level, if grid.is_small() { 1.0 } else { 0.5 });
            // The history is pruned once on the way.
            while pass.history.depth() < 20 && pass.step(3, 1, &|| false) {
                let boards = boards(&oriented, &pass);
                let first = score(metric, grid, &boards[0]) - pass.nodes[0].score;
                for (node, homes) in pass.nodes.iter().zip(&boards) {
                    assert_eq!(node.manhattan as usize, grid.manhattan(homes));
                    assert_eq!(usize::from(node.blank), grid.blank(homes));
                    let score = score(metric, grid, homes);
                    assert_eq!(node.score, score - first, "{grid:?} {level:?}");
                }
            }
        }
    }
}

#[test]
fn a_pass_from_either_end_solves_any_shape_and_goal() {
    let mut random = Random::new(2);
    for (width, height) in (1..=10).flat_map(|width| (1..=10).map(move |height| (width, height))) {
        let size = size(width, height);
        assert_eq!(suits(size), width > 1 && height > 1 && width * height <= 64);
        for metric in METRICS.into_iter().filter(|_| suits(size)) {
            let blank_home = random.below(size.cells());
            let position = random.position(size, blank_home);
            if position.is_solved() {
                continue;
            }
            let oriented =
                [Oriented::forward, Oriented::backward][random.below(2)](&position, metric);
            let moves =
                run(&oriented, 40, usize::MAX, &Budget::unlimited(1), |_, _| usize::MAX).moves;
            assert!(moves.is_some_and(|moves| solves(&position, &moves)), "{position:?}");
        }
    }
}

#[test]
fn a_beam_that_holds_every_board_is_optimal_and_the_last() {
    let mut random = Random::new(3);
    for metric in METRICS {
        for (size, blank_home) in [(size(2, 2), 0), (size(3, 2), 4), (size(2, 4), 5)] {
            let exact = distances(size, blank_home, metric);
            for _ in 0..10 {
                let position = random.position(size, blank_home);
                let mut best = Bounds::new(position.clone(), metric);
                improve(&mut best, &Budget::unlimited(1));
                assert!(solves(&position, best.moves().unwrap()));
                assert_eq!(best.upper(), exact[&position]);
            }
        }
    }
}

#[test]
fn the_number_of_threads_does_not_change_the_solution() {
    let position = Random::new(4).position(size(4, 4), 15);
    for metric in METRICS {
        let solve = |threads| search(&position, metric, 7000, &Budget::unlimited(threads)).unwrap();
        assert_eq!(solve(1), solve(3));
        assert!(solves(&position, &solve(2)));
    }
}

#[test]
fn a_layer_has_about_its_width_and_few_duplicates() {
    let oriented = Oriented::forward(&Random::new(5).position(size(4, 4), 0), Metric::Single);
    let mut pass = Pass::new(&oriented.network, Metric::Single, &oriented.root, 3000, usize::MAX);
    for _ in 0..30 {
        pass.step(3000, 1, &|| false);
    }
    let distinct: HashSet<_> = boards(&oriented, &pass).into_iter().collect();
    assert!((2700..3300).contains(&distinct.len()), "{}", distinct.len());
    assert!(distinct.len() * 50 > pass.nodes.len() * 49);
}

#[test]
fn without_a_deadline_memory_ends_the_search() {
    let position = Random::new(6).position(size(5, 5), 24);
    let mut best = Bounds::new(position.clone(), Metric::Single);
    improve(&mut best, &Budget { memory: 1 << 20, ..Budget::unlimited(2) });
    assert!(solves(&position, best.moves().unwrap()));
    // The nodes of a layer and their children alone fill the memory at this width.
    let too_wide = (1 << 20) / (3 * size_of::<expand::BeamNode>());
    assert!((50_000..too_wide * best.upper()).contains(&(best.nodes as usize)));
}

#[test]
fn the_search_ends_at_the_lower_bound_or_when_cancelled() {
    let position = Random::new(7).walk(size(7, 7), 48, 10);
    let mut best = Bounds::new(position.clone(), Metric::Single);
    best.raise(10);
    improve(&mut best, &Budget::unlimited(1));
    assert!(best.is_settled() && best.nodes < 400);

    let cancel = Cancel::new();
    let position = Random::new(7).position(size(7, 7), 48);
    let control = Control { cancel: Some(&cancel), ..Control::UNLIMITED };
    let budget = Budget { control, ..Budget::unlimited(1) };
    let (mut best, token) = (Bounds::new(position.clone(), Metric::Single), cancel.clone());
    best.listen(move |_, _| token.cancel());
    improve(&mut best, &budget);
    assert!(solves(&position, best.moves().unwrap()));
    assert_eq!(search(&position, Metric::Single, 100, &budget), None);
}

#[test]
fn widths_grow_by_steps_to_the_one_that_the_time_allows() {
    assert_eq!(next_width(16, 80_000), 196);
    assert_eq!(next_width(1563, 80_000), 12_501);
    assert_eq!(next_width(12_501, 80_000), 100_001);
    assert!((48..=480).contains(&next_width(16, usize::MAX)));
}

/// Guards against weights that no longer match the features.
#[test]
fn the_weights_find_short_solutions() {
    for (metric, most) in [(Metric::Single, 1.5), (Metric::Multi, 0.7)] {
        let (mut random, mut length, mut manhattan) = (Random::new(8), 0, 0);
        for _ in 0..5 {
            let position = random.position(size(7, 7), 48);
            length +=
                metric.length(&search(&position, metric, 100, &Budget::unlimited(1)).unwrap());
            manhattan += position.manhattan();
        }
        assert!(length as f64 <= most * manhattan as f64, "{length} for {manhattan}");
    }
}
