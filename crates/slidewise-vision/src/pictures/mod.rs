//! Reads picture puzzles. Seams propose grids, and the pieces' contents decide among them.

mod alignment;
mod fitting;
mod grid;
mod matching;
mod patch;
mod perspective;
mod spare;
mod view;

use self::matching::Match;
use self::view::SearchImage;
use crate::raster::Pyramid;
use crate::reading::Weighed;
use crate::{Hints, Image};

/// A piece that clearly matches its home is as much evidence as a clear number.
const EVIDENCE_PER_PIECE: f32 = 4.0;
/// Pieces that are this like their homes lie the right way up.
const CLEAR_LIKENESS: f32 = 0.85;
/// The strength of the seams of a clear grid.
const CLEAR_STRENGTH: f32 = 0.25;

/// The board whose pieces are those of `picture`, however it is turned.
pub(crate) fn read_by_picture(image: &Pyramid, picture: &Image, hints: &Hints) -> Option<Weighed> {
    let picture = SearchImage::new(&Pyramid::new(picture), 0, hints.size);
    let read = |view: SearchImage| matching::read(&view, &picture, hints);
    let mut matches: Vec<Match> = Vec::new();
    for turns in [0, 1, 3, 2] {
        matches.extend(read(SearchImage::new(image, turns, hints.size)));
        if !matches.iter().any(|found| found.reading.is_sure()) {
            matches.extend(SearchImage::levelled(image, turns, hints.size).and_then(read));
        }
        if matches.iter().any(|found| found.reading.is_sure() || found.likeness > CLEAR_LIKENESS) {
            break;
        }
    }
    let Match { reading, likeness, .. } =
        matches.into_iter().max_by(|a, b| a.score.total_cmp(&b.score))?;
    Some(Weighed { evidence: EVIDENCE_PER_PIECE * likeness * reading.tiles.len() as f32, reading })
}

/// Whether an image shows sharp, upright seams, as a screenshot does. Pieces between such seams are
/// rarely missed in their picture, while those in a photo often are.
pub(crate) fn has_clear_grid(image: &Pyramid, hints: &Hints) -> bool {
    let grids = SearchImage::new(image, 0, hints.size).grids;
    grids.first().is_some_and(|grid| grid.strength > CLEAR_STRENGTH)
}

/// The board whose pieces fit together best.
pub(crate) fn read_by_edges(image: &Pyramid, hints: &Hints) -> Option<Weighed> {
    let fit = |view: SearchImage| fitting::read(&view, hints);
    let upright = fit(SearchImage::new(image, 0, hints.size));
    let levelled = SearchImage::levelled(image, 0, hints.size).and_then(fit);
    upright.into_iter().chain(levelled).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, found)| found)
}
