//! Looks at the colours around the labels, which tell the gap from a tile, a toy's spare slot
//! from the frame beside it, and more of the board from its surroundings.

use crate::geometry::{Homography, Point, median, point};
use crate::raster::Pyramid;

/// The share of a cell's side that is looked at, and the pixels along it.
const MIDDLE: f32 = 0.7;
const PIXELS: usize = 10;
/// Colours that are this far apart, in levels of 255, differ by noise.
const NOISE: f32 = 5.0;
/// The most that an odd colour multiplies the odds of a cell being the blank. A finger on a tile
/// has an odd colour too, so this alone must not make a reading sure.
const MOST_GAP_ODDS: f32 = 8.0;
/// A slot differs from each wall by so many times as much as the walls differ among themselves, or
/// as its own pixels do.
const SLOT_CONTRAST: f32 = 3.0;
/// Light and shade make neighbouring cells of one colour differ by up to so many levels.
const SHADING: f32 = 20.0;

/// The background of a cell.
pub(super) struct Ground {
    /// The median, which a label does not change.
    colour: [f32; 3],
    /// The mean distance of the pixels from that colour.
    spread: f32,
}

impl Ground {
    /// `grid` takes columns and rows, such as the cell's `centre`, to pixels.
    pub fn of(image: &Pyramid, grid: &Homography, centre: Point) -> Self {
        let corner = centre - point(0.5, 0.5) * MIDDLE;
        let step = MIDDLE / PIXELS as f32;
        let map = grid.after(&Homography::affine(corner, point(step, 0.0), point(0.0, step)));
        let view = image.view(&map, PIXELS, PIXELS);
        let pixels = || view.pixels().iter().map(|pixel| pixel.map(f32::from));
        let colour = [0, 1, 2].map(|at| median(pixels().map(|pixel| pixel[at])));
        let total: f32 = pixels().map(|pixel| distance(pixel, colour)).sum();
        Self { colour, spread: total / PIXELS.pow(2) as f32 }
    }

    /// Whether this is an empty slot in a line of plain `walls`.
    pub fn is_slot_among(&self, walls: &[Self]) -> bool {
        let steps = walls.windows(2).map(|pair| distance(pair[0].colour, pair[1].colour));
        let spreads = walls.iter().chain([self]).map(|ground| ground.spread);
        let noise = steps.chain(spreads).fold(NOISE, f32::max);
        walls.iter().all(|wall| distance(self.colour, wall.colour) > SLOT_CONTRAST * noise)
    }

    /// Whether this is one of the `tiles` in a line of `walls`, and not writing beside the board.
    pub fn is_tile_among(&self, walls: &[Self], tiles: &[Self]) -> bool {
        self.nearest(tiles) + NOISE < self.nearest(walls)
    }

    fn nearest(&self, others: &[Self]) -> f32 {
        others.iter().map(|other| distance(self.colour, other.colour)).fold(f32::MAX, f32::min)
    }
}

/// Whether a line of cells `beyond` a board has the colours of its `tiles`, as the line on the
/// `opposite` side does not.
pub(super) fn go_on(tiles: &[Ground], beyond: &[Ground], opposite: &[Ground]) -> bool {
    let unlikeness = |line: &[Ground]| match line {
        [] => f32::INFINITY,
        _ => median(line.iter().map(|ground| ground.nearest(tiles))),
    };
    unlikeness(beyond) < SHADING && unlikeness(opposite) > 2.0 * unlikeness(beyond) + NOISE
}

/// The cell whose ground is least like any other's, and the logarithm of how much likelier that
/// makes it the blank.
pub(super) fn likely_gap(grounds: &[Ground]) -> (usize, f32) {
    let oddity = |cell: usize| {
        let others = (0..grounds.len()).filter(|&other| other != cell);
        let distances = others.map(|other| distance(grounds[cell].colour, grounds[other].colour));
        (cell, distances.fold(f32::MAX, f32::min) + NOISE)
    };
    let mut cells: Vec<_> = (0..grounds.len()).map(oddity).collect();
    tiny_sort::stable::sort_by(&mut cells, |a, b| b.1.total_cmp(&a.1));
    (cells[0].0, (cells[0].1 / cells[1].1).powi(2).min(MOST_GAP_ODDS).ln())
}

fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    (0..3).map(|at| (a[at] - b[at]).powi(2)).sum::<f32>().sqrt()
}
