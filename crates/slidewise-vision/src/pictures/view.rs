//! Prepares an image for the search for a picture puzzle.

use super::grid::{self, Grid};
use super::patch::AreaSums;
use super::perspective;
use crate::Image;
use crate::geometry::{Homography, rectangle};
use crate::raster::Pyramid;

/// The longer side of an image while its board is sought, unless it is shorter already.
const VIEW_SIDE: f32 = 800.0;
/// The same for a photo, whose soft seams get sharper as it shrinks.
const PHOTO_SIDE: f32 = 480.0;
/// A view is at least so many pixels along each side.
const LEAST_SIDE: usize = 8;

/// An image at a size that is quick to search, and the grids that its seams suggest.
pub(super) struct SearchImage {
    /// Takes the view's pixels to the image's.
    pub map: Homography,
    pub sums: AreaSums,
    pub grids: Vec<Grid>,
    /// Whether a slant was undone, which a screenshot does not have.
    pub is_photo: bool,
}

impl SearchImage {
    /// The view whose rows run so many quarter `turns` clockwise of the image's.
    pub fn new(image: &Pyramid, turns: usize, size: Option<(usize, usize)>) -> Self {
        let (small, map) = shrunk(image, turns, VIEW_SIDE);
        let (sums, grids) = (AreaSums::new(&small), grid::propose(&small, size));
        Self { map, sums, grids, is_photo: false }
    }

    /// That view with the image's slant undone, if it has one.
    pub fn levelled(image: &Pyramid, turns: usize, size: Option<(usize, usize)>) -> Option<Self> {
        let (small, map) = shrunk(image, turns, PHOTO_SIDE);
        let map = map.after(&perspective::levelling(&small)?);
        let level = image.view(&map, small.width(), small.height());
        let (sums, grids) = (AreaSums::new(&level), grid::propose(&level, size));
        Some(Self { map, sums, grids, is_photo: true })
    }
}

fn shrunk(image: &Pyramid, turns: usize, longest: f32) -> (Image, Homography) {
    let extent = image.extent();
    let scale = (longest / extent.x.max(extent.y)).min(1.0);
    let mut corners = rectangle(0.0, 0.0, extent.x, extent.y);
    corners.rotate_left(turns);
    let sides = [corners[1] - corners[0], corners[3] - corners[0]];
    let [width, height] =
        sides.map(|side| ((side.length() * scale).round() as usize).max(LEAST_SIDE));
    let (right, down) = (sides[0] * (width as f32).recip(), sides[1] * (height as f32).recip());
    let map = Homography::affine(corners[0], right, down);
    (image.view(&map, width, height), map)
}
