//! The one entry: applies the caller's hints, and chooses among the ways to read a board.

use std::cell::LazyCell;

use crate::geometry::{Homography, Point, encloses, point, rectangle};
use crate::memory::{ensure_room, search_bytes};
use crate::raster::Pyramid;
use crate::reading::Weighed;
use crate::{Doubt, Error, Image, MAX_SIDE, Reading, numbers, pictures};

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
    /// The row and the column of the blank, from 0.
    pub blank: Option<(usize, usize)>,
}

impl Hints<'_> {
    /// The blank's index in reading order, if it is given and lies on a board of this size.
    pub(crate) fn blank_cell(&self, (width, height): (usize, usize)) -> Option<usize> {
        let (row, column) = self.blank.filter(|&(row, column)| row < height && column < width)?;
        Some(row * width + column)
    }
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
    let reading = match hints.picture {
        Some(picture) => find_with_picture(image, picture, hints)?,
        None => find_unaided(image, hints)?,
    };
    let Reading { width, height, .. } = reading;
    if hints.blank.is_some() && hints.blank_cell((width, height)).is_none() {
        return Err(Error::BadBlank { width, height });
    }
    Ok(reading)
}

fn find_unaided(image: &Pyramid, hints: &Hints) -> Result<Reading, Error> {
    let fitted = LazyCell::new(|| pictures::read_by_edges(image, hints));
    let (numbered, tables) = numbers::read(image, hints, || Some(&fitted.as_ref()?.reading));
    if let Some(sure) = numbered.as_ref().filter(|found| found.reading.is_sure()) {
        return Ok(sure.reading.clone());
    }
    // The cells of a table pass for pieces.
    let is_table = |fit: &Weighed| {
        tables.iter().any(|table| {
            encloses(&table.outline, fit.reading.centre())
                && 2 * table.labels > fit.reading.tiles.len()
        })
    };
    let fitted = fitted.clone().filter(|fit| !is_table(fit));
    likelier(numbered, fitted).ok_or(if tables.is_empty() {
        Error::NoBoard
    } else {
        Error::NotAPuzzle
    })
}

fn find_with_picture(image: &Pyramid, picture: &Image, hints: &Hints) -> Result<Reading, Error> {
    let matched = pictures::read_by_picture(image, picture, hints);
    if let Some(sure) = matched.as_ref().filter(|found| found.reading.is_sure()) {
        return Ok(sure.reading.clone());
    }
    // Many games print a number on each piece.
    let (numbered, _) = numbers::read(image, hints, || Some(&matched.as_ref()?.reading));
    likelier(numbered.filter(|found| found.reading.is_sure()), matched).ok_or_else(|| {
        if pictures::has_clear_grid(image, hints) { Error::WrongPicture } else { Error::NoMatch }
    })
}

/// Chooses between a board of numbers and one of pieces, by their evidence.
fn likelier(numbered: Option<Weighed>, pictured: Option<Weighed>) -> Option<Reading> {
    let (Some(numbers), Some(pieces)) = (&numbered, &pictured) else {
        return numbered.or(pictured).map(|found| found.reading);
    };
    let is_one_board = numbers.reading.overlaps(&pieces.reading);
    // Numbers that cover the pieces are printed on them, and say more than they do.
    let are_on_pieces = is_one_board
        && (numbers.reading.is_sure()
            || 2 * numbers.reading.tiles.len() > pieces.reading.tiles.len());
    let (best, other) = if are_on_pieces || numbers.evidence >= pieces.evidence {
        (numbers, pieces)
    } else {
        (pieces, numbers)
    };
    let mut reading = best.reading.clone();
    let is_rivalled = !is_one_board && other.evidence > best.evidence / 2.0;
    if is_rivalled && !reading.doubts.contains(&Doubt::SeveralBoards) {
        reading.doubts.push(Doubt::SeveralBoards);
    }
    Some(reading)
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
