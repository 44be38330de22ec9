//! Finds the slot that a picture toy has outside its rectangle, beside one corner.

use super::alignment::{Alignment, Comparison};
use super::patch::{Patch, distance};
use crate::geometry::median;
use crate::spare::{SlotPlace, SpareSlot};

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
    let homes = &comparison.homes;
    let shows = |patch: &Patch, home: usize| {
        let distances = || homes.iter().map(|home| distance(patch, home));
        let own = distance(patch, &homes[home]);
        own < MATCH_RATIO * median(distances()) && distances().all(|other| own < 1.3 * other + 1.0)
    };
    let slot_at = |place @ SlotPlace { corner, .. }| {
        let mut walls = alignment.beyond(comparison, place.side)?;
        let slot = walls.remove(place.end);
        let noise = match missing {
            Some(home) if home == corner && shows(&slot, corner) => distance(&slot, &homes[corner]),
            // The piece that enters the slot can only come back to its own corner.
            None if walls.len() > 1 && shows(&comparison.pieces[corner], corner) => {
                median(walls.windows(2).map(|pair| distance(&pair[0], &pair[1])))
            }
            _ => return None,
        };
        let least = LEAST_CONTRAST.max(CONTRAST_RATIO * noise);
        let stands_out = walls.iter().all(|wall| distance(&slot, wall) > least);
        stands_out.then(|| (place.slot(missing.is_none()), corner))
    };
    let mut found = SlotPlace::all(alignment.board.size()).filter_map(slot_at);
    found.next().filter(|_| found.next().is_none())
}
