//! The one entry: applies the caller's hints, and chooses among the ways to read a board.

use std::cell::LazyCell;

use crate::geometry::{Homography, Point, point, rectangle};
use crate::memory::{ensure_room, search_bytes};
use crate::raster::Pyramid;
use crate::{Error, Image, MAX_SIDE, Reading, numbers, pictures};

/// A board whose corners are given is straightened to at most this many pixels a side.
const MAX_STRAIGHTENED: f32 = 1400.0;

/// What the caller knows about an image. None of it is needed.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Hints<'a> {
    /// The finished picture of a picture puzzle.
    pub picture: Option<&'a Image>,
    /// The board's corners in pixels, as `[x, y]`, clockwise from its top left.
    pub corners: Option<[[f32; 2]; 4]>,
    /// The board's columns and rows.
    pub size: Option<(usize, usize)>,
}

/// Finds the board in an image and reads it. Check [`Reading::is_sure`] before acting on it.
pub fn read(image: &Image, hints: &Hints) -> Result<Reading, Error> {
    if hints
        .size
        .is_some_and(|(width, height)| width.min(height) < 2 || width.max(height) > MAX_SIDE)
    {
        return Err(Error::BadSize);
    }
    let pixels = |image: &Image| image.pixels().len() as u64;
    ensure_room(search_bytes(pixels(image)) + hints.picture.map_or(0, pixels))?;
    let image = Pyramid::new(image);
    let Some(corners) = hints.corners else { return find(&image, hints) };
    let (board, map) =
        straighten(&image, corners.map(|[x, y]| point(x, y))).ok_or(Error::BadCorners)?;
    let mut reading = find(&Pyramid::new(&board), hints)?;
    reading.corners = reading.outline().map(|corner| map.apply(corner)).map(|at| [at.x, at.y]);
    Ok(reading)
}

fn find(image: &Pyramid, hints: &Hints) -> Result<Reading, Error> {
    let fills_image = hints.corners.is_some();
    let Some(picture) = hints.picture else {
        let fitted = LazyCell::new(|| pictures::read_by_edges(image, hints.size));
        let numbered = numbers::read(image, hints.size, fills_image, || fitted.as_ref());
        return numbered.or_else(|| fitted.clone()).ok_or(Error::NoBoard);
    };
    match pictures::read_by_picture(image, picture, hints.size) {
        Some(reading) if reading.is_sure() => Ok(reading),
        // Many games print a number on each piece.
        doubtful => numbers::read(image, hints.size, fills_image, || doubtful.as_ref())
            .filter(Reading::is_sure)
            .or(doubtful)
            .ok_or(Error::NoMatch),
    }
}

/// The part of an image within `corners` as a rectangle, and the map from it back to the image.
fn straighten(image: &Pyramid, corners: [Point; 4]) -> Option<(Image, Homography)> {
    /// A corner may lie outside the image by this share of it, as that of a tightly cropped board does.
    const OVERHANG: f32 = 0.25;
    let extent = image.extent();
    let is_near = |at: f32, side: f32| (-OVERHANG..=1.0 + OVERHANG).contains(&(at / side));
    let side = |from: usize| corners[(from + 1) % 4] - corners[from % 4];
    let is_sound = |at: usize| {
        side(at).cross(side(at + 1)) > 1.0
            && is_near(corners[at].x, extent.x)
            && is_near(corners[at].y, extent.y)
    };
    if !(0..4).all(is_sound) {
        return None;
    }
    let size =
        point(side(0).length() + side(2).length(), side(1).length() + side(3).length()) * 0.5;
    let size = size * (MAX_STRAIGHTENED / size.x.max(size.y)).min(1.0);
    let (width, height) = (size.x.ceil(), size.y.ceil());
    let map = Homography::between(rectangle(0.0, 0.0, width, height), corners)?;
    Some((image.view(&map, width as usize, height as usize), map))
}
