//! The search without tables.

use std::time::Duration;

use super::{METRICS, assert_proven};
use crate::budget::Control;
use crate::optimal::plain;
use crate::proof::Bounds;
use crate::puzzle::{Metric, Position};
use crate::tables::complete::Complete;
use crate::testing::{Random, size};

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
