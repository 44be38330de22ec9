//! The searches, each against a slower and more obvious one.

mod move_cache;
mod nodes;
mod plain_search;
mod sampling;
mod search;
mod two_ended;

use std::sync::Arc;

use super::Search;
use crate::budget::Control;
use crate::proof::Bounds;
use crate::puzzle::{Metric, Position};
use crate::tables::PatternHeuristic;
use crate::testing::solves;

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
