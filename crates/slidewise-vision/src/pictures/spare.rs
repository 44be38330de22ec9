//! Finds the slot that a toy has outside its rectangle, beside one corner.

use super::alignment::{Alignment, Comparison, SIDES};
use super::patch::{Patch, distance};
use crate::SpareSlot;
use crate::geometry::median;

/// A patch shows a piece if it differs from it by at most this share of how it differs from most.
const MATCH_RATIO: f32 = 0.45;
/// A slot differs from the frame beside it by at least so many levels of 255,
const LEAST_CONTRAST: f32 = 8.0;
/// and by so many times as much as from its piece, or if it is empty, as the frame from itself.
const CONTRAST_RATIO: f32 = 2.0;

/// The spare slot and the index of its corner, if just one place passes for it. `missing` is the
/// home of the piece that the rectangle lacks, or none if it is full.
pub(super) fn find(
    alignment: &Alignment,
    comparison: &Comparison,
    missing: Option<usize>,
) -> Option<(SpareSlot, usize)> {
    let (width, height) = alignment.board.size();
    let homes = &comparison.homes;
    let shows = |patch: &Patch, home: usize| {
        let distances = || homes.iter().map(|home| distance(patch, home));
        let own = distance(patch, &homes[home]);
        own < MATCH_RATIO * median(distances()) && distances().all(|other| own < 1.3 * other + 1.0)
    };
    let mut found = Vec::new();
    for side @ (right, down) in SIDES {
        let Some(line) = alignment.beyond(comparison, side) else { continue };
        for end in [0, line.len() - 1] {
            let edge = |step: isize, count: usize| if step < 0 { 0 } else { count - 1 };
            let (row, column) =
                if right == 0 { (edge(down, height), end) } else { (end, edge(right, width)) };
            let (corner, slot) = (row * width + column, &line[end]);
            let walls = if end == 0 { &line[1..] } else { &line[..end] };
            let noise = match missing {
                Some(home) if home == corner && shows(slot, corner) => {
                    distance(slot, &homes[corner])
                }
                // The piece that enters the slot can only come back to its own corner.
                None if walls.len() > 1 && shows(&comparison.pieces[corner], corner) => {
                    median(walls.windows(2).map(|pair| distance(&pair[0], &pair[1])))
                }
                _ => continue,
            };
            let least = LEAST_CONTRAST.max(CONTRAST_RATIO * noise);
            if walls.iter().all(|wall| distance(slot, wall) > least) {
                let (row, column) = (row as isize + down, column as isize + right);
                found.push((SpareSlot { row, column, is_empty: missing.is_none() }, corner));
            }
        }
    }
    found.pop().filter(|_| found.is_empty())
}
