//! Pieces as small squares of mean colours, which compare alike at any resolution.

use super::grid::Grid;
use crate::Image;
use crate::raster::Colour;

/// The mean colours of a piece's parts, row by row.
pub(super) type Patch = Vec<Colour>;

/// A summed-area table, which gives the mean colour of any rectangle at once.
pub(super) struct AreaSums {
    pub width: usize,
    pub height: usize,
    sums: Vec<[f64; 3]>,
}

impl AreaSums {
    pub fn new(image: &Image) -> Self {
        let (width, height) = (image.width(), image.height());
        let mut sums = vec![[0.0; 3]; (width + 1) * (height + 1)];
        for y in 0..height {
            let mut row = [0.0; 3];
            for x in 0..width {
                row = [0, 1, 2].map(|at| row[at] + f64::from(image.pixel(x, y)[at]));
                let above = y * (width + 1) + x + 1;
                sums[above + width + 1] = [0, 1, 2].map(|at| sums[above][at] + row[at]);
            }
        }
        Self { width, height, sums }
    }

    /// Whether a grid lies within the image, give or take a third of a cell.
    pub fn holds(&self, grid: &Grid) -> bool {
        let axes = [(grid.across, self.width), (grid.down, self.height)];
        axes.iter()
            .all(|(axis, side)| (-axis.start).max(axis.end - *side as f32) < axis.pitch() / 3.0)
    }

    /// The pieces of a grid in `side` by `side` parts, without a share `trim` of each on all sides.
    pub fn patches(&self, grid: &Grid, side: usize, trim: f32) -> Vec<Patch> {
        // Parts that fall outside the image shrink to slivers of its border.
        const SLIVER: f32 = 0.05;
        let cuts = |[start, end]: [f32; 2], limit: usize| -> Vec<f32> {
            let cut = |at: usize| {
                start + (end - start) * (trim + (1.0 - 2.0 * trim) * at as f32 / side as f32)
            };
            (0..=side)
                .map(|at| {
                    cut(at)
                        .max(at as f32 * SLIVER)
                        .min(limit as f32 - (side + 1 - at) as f32 * SLIVER)
                })
                .collect()
        };
        let columns: Vec<_> =
            (0..grid.across.count).map(|at| cuts(grid.across.piece(at), self.width)).collect();
        let mut patches = Vec::new();
        let mut corners = Vec::new();
        for ys in (0..grid.down.count).map(|at| cuts(grid.down.piece(at), self.height)) {
            for xs in &columns {
                corners.clear();
                ys.iter().for_each(|&y| corners.extend(xs.iter().map(|&x| self.sum_before(x, y))));
                let mut patch = Vec::with_capacity(side * side);
                for (y, x) in (0..side).flat_map(|y| (0..side).map(move |x| (y, x))) {
                    let [a, b, c, d] =
                        [0, 1, side + 1, side + 2].map(|step| corners[y * (side + 1) + x + step]);
                    let share = ((xs[x + 1] - xs[x]) * (ys[y + 1] - ys[y])).recip();
                    patch.push([0, 1, 2].map(|at| (a[at] - b[at] - c[at] + d[at]) as f32 * share));
                }
                patches.push(patch);
            }
        }
        patches
    }

    /// The sum of all that is above and left of a place within the image.
    fn sum_before(&self, x: f32, y: f32) -> [f64; 3] {
        let (column, row) = (x as u32, y as u32);
        let (x, y) = (f64::from(x) - f64::from(column), f64::from(y) - f64::from(row));
        let first = row as usize * (self.width + 1) + column as usize;
        let [a, b, c, d] =
            [0, 1, self.width + 1, self.width + 2].map(|step| &self.sums[first + step]);
        [0, 1, 2]
            .map(|at| (a[at] + (b[at] - a[at]) * x) * (1.0 - y) + (c[at] + (d[at] - c[at]) * x) * y)
    }
}

pub(super) fn mean(colours: &[Colour]) -> Colour {
    [0, 1, 2].map(|at| colours.iter().map(|colour| colour[at]).sum::<f32>() / colours.len() as f32)
}

/// The mean absolute difference, which a number or a glint on a piece disturbs little.
pub(super) fn distance(a: &[Colour], b: &[Colour]) -> f32 {
    // Separate sums let the compiler use vector instructions.
    let (a, b) = (a.as_flattened(), b.as_flattened());
    let mut sums = [0.0; 4];
    for (a, b) in a.as_chunks::<4>().0.iter().zip(b.as_chunks::<4>().0) {
        sums = [0, 1, 2, 3].map(|at| sums[at] + (a[at] - b[at]).abs());
    }
    sums.iter().sum::<f32>() / a.len() as f32
}

/// How far a patch is from one plain colour.
pub(super) fn texture(patch: &[Colour]) -> f32 {
    distance(patch, &vec![mean(patch); patch.len()])
}

/// A patch's steps in colour from part to part, as a vector of about unit length. Light changes it
/// little.
pub(super) struct Detail(Vec<f32>);

impl Detail {
    pub fn of(patch: &[Colour]) -> Self {
        let side = patch.len().isqrt();
        let across = (0..patch.len()).filter(|at| (at + 1) % side != 0).map(|at| (at, at + 1));
        let pairs = across.chain((side..patch.len()).map(|at| (at - side, at)));
        let step = |(from, to): (usize, usize)| [0, 1, 2].map(|at| patch[to][at] - patch[from][at]);
        let mut steps: Vec<f32> = pairs.flat_map(step).collect();
        let length = (steps.iter().map(|step| step * step).sum::<f32>() + 1.0).sqrt();
        steps.iter_mut().for_each(|step| *step /= length);
        Self(steps)
    }

    /// The correlation with another. It is near 0 for patches of different pictures, even where
    /// their colours agree.
    pub fn likeness(&self, other: &Self) -> f32 {
        // Separate sums let the compiler use vector instructions.
        let mut sums = [0.0; 4];
        for (a, b) in self.0.as_chunks::<4>().0.iter().zip(other.0.as_chunks::<4>().0) {
            sums = [0, 1, 2, 3].map(|at| sums[at] + a[at] * b[at]);
        }
        sums.iter().sum()
    }
}

/// For each patch, the first of those that a person could not tell from it.
pub(super) fn first_alike(patches: &[Patch]) -> Vec<usize> {
    /// The most that such pieces differ on average and in any part, in levels of 255.
    const MEAN: f32 = 2.5;
    const ANYWHERE: f32 = 12.0;
    let are_alike = |a: &Patch, b: &Patch| {
        distance(a, b) < MEAN
            && a.as_flattened().iter().zip(b.as_flattened()).all(|(a, b)| (a - b).abs() < ANYWHERE)
    };
    let mut firsts: Vec<usize> = Vec::new();
    for (index, patch) in patches.iter().enumerate() {
        let joins = |first: usize| {
            (0..index).all(|other| firsts[other] != first || are_alike(patch, &patches[other]))
        };
        firsts.push(firsts.iter().copied().find(|&first| joins(first)).unwrap_or(index));
    }
    firsts
}

/// A board's tiles and its goal, from the home of each cell's piece, the `blank` cell, whose home is
/// that of the missing piece, and [`first_alike`] of the homes.
pub(super) fn tiles_and_goal(
    homes: &[usize],
    blank: usize,
    alike: &[usize],
) -> (Vec<u16>, Vec<u16>) {
    let missing = homes[blank];
    let label = |home: usize| {
        let first = (0..home).find(|&other| other != missing && alike[other] == alike[home]);
        if home == missing { 0 } else { first.unwrap_or(home) as u16 + 1 }
    };
    (homes.iter().map(|&home| label(home)).collect(), (0..homes.len()).map(label).collect())
}
