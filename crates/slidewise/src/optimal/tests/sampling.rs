//! The estimates of a tree's size.

use super::prove;
use crate::budget::{Budget, Control};
use crate::optimal::{Search, estimate};
use crate::proof::Bounds;
use crate::puzzle::Metric;
use crate::simd::Level;
use crate::tables::Family;
use crate::testing::{Random, heuristic, size};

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
