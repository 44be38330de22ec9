//! The nodes that a batch makes.

use std::sync::Arc;

use crate::optimal::expand::Batch;
use crate::optimal::node::{Edge, Node, Nodes, PatternState};
use crate::optimal::transitions::Transitions;
use crate::puzzle::{Metric, Position};
use crate::simd::Level;
use crate::tables::{Family, PatternHeuristic};
use crate::testing::{Random, heuristic, size};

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
