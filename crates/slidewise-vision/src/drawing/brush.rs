//! Smooth shapes and text on an image.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

use crate::Image;
use crate::geometry::{Point, point};
use crate::raster::{Colour, mix, rounded};

impl Image {
    /// Paints the pixels within `reach` of `centre`, each as far as `cover` says for its offset.
    pub(super) fn paint(
        &mut self,
        centre: Point,
        reach: Point,
        colour: Colour,
        cover: impl Fn(Point) -> f32,
    ) {
        let span = |middle: f32, reach: f32, side: usize| {
            (middle - reach - 1.0) as usize..((middle + reach + 2.0) as usize).min(side)
        };
        for y in span(centre.y, reach.y, self.height()) {
            for x in span(centre.x, reach.x, self.width()) {
                let cover = cover(point(x as f32 + 0.5, y as f32 + 0.5) - centre).clamp(0.0, 1.0);
                *self.pixel_mut(x, y) =
                    rounded(mix(self.pixel(x, y).map(f32::from), colour, cover));
            }
        }
    }

    pub(super) fn line(&mut self, from: Point, to: Point, thickness: f32, colour: Colour) {
        let half = (to - from) * 0.5;
        let reach = point(half.x.abs() + thickness, half.y.abs() + thickness);
        self.paint(from + half, reach, colour, |at| {
            let nearest = half * (at.dot(half) / half.dot(half).max(f32::EPSILON)).clamp(-1.0, 1.0);
            (thickness + 1.0) / 2.0 - (at - nearest).length()
        });
    }

    /// Writes `text` around `centre`, as large as fits in a line of this `room`.
    pub(super) fn write(&mut self, text: &str, centre: Point, room: Point, colour: Colour) {
        let glyph = |character| get_raster(character, FontWeight::Bold, RasterHeight::Size32);
        let glyphs: Vec<_> =
            text.chars().filter_map(|character| glyph(character).or(glyph('?'))).collect();
        let Some((advance, height)) = glyphs.first().map(|first| (first.width(), first.height()))
        else {
            return;
        };
        let ink = |x: usize, y| [glyphs[x / advance].pixel(x % advance, y).unwrap_or(0); 3];
        let line = Image::from_fn(advance * glyphs.len(), height, ink);
        let half = point(line.width() as f32, height as f32) * 0.5;
        let scale = (room.x / half.x).min(room.y / half.y) / 2.0;
        self.paint(centre, half * scale, colour, |at| {
            f32::from(line.interpolate(at * scale.recip() + half)[0]) / 255.0
        });
    }

    /// Copies another image into this one, which must have room for it.
    pub(super) fn paste(&mut self, other: &Image, left: usize, top: usize) {
        self.paste_where(other, (left, top), |_| true);
    }

    /// Copies those pixels of another image that are `opaque`.
    pub(super) fn paste_where(
        &mut self,
        other: &Image,
        (left, top): (usize, usize),
        opaque: impl Fn([u8; 3]) -> bool,
    ) {
        for (at, &pixel) in other.pixels().iter().enumerate().filter(|&(_, &pixel)| opaque(pixel)) {
            *self.pixel_mut(left + at % other.width(), top + at / other.width()) = pixel;
        }
    }
}

/// How far a point lies outside a rectangle with round corners, which is centred on the origin.
/// Inside, the distance is negative.
pub(super) fn outside_rectangle(at: Point, half: Point, radius: f32) -> f32 {
    let (x, y) = (at.x.abs() - half.x + radius, at.y.abs() - half.y + radius);
    point(x.max(0.0), y.max(0.0)).length() + x.max(y).min(0.0) - radius
}
