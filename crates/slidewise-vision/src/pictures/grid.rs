//! Proposes where the board of a picture puzzle is, from the evenly spaced seams between pieces.

use crate::geometry::{Homography, point};
use crate::{Image, MAX_SIDE};

/// The narrowest piece, in pixels.
const LEAST_PITCH: f32 = 14.0;
/// The widest gutter between pieces, as a share of a cell.
const MAX_GUTTER: f32 = 0.2;
/// How much more a grid's lines count if it has gutters.
const GUTTER_BONUS: f32 = 1.12;
/// A piece is at most so many times as wide as high, or the reverse.
const MAX_ASPECT: f32 = 1.9;
/// A line counts for a grid if it is stronger than this, and against it otherwise. A perfect seam
/// has a strength of about 0.7, and a line through a picture 0.
const NEUTRAL_STRENGTH: f32 = 0.14;
/// The border of the image may be the board's, but shows nothing either way.
const BORDER_STRENGTH: f32 = 0.3;
/// How many of the strongest lines may be a side of the board.
const MAX_SIDES: usize = 48;
/// How many ways to cut each axis into each number of pieces are tried with those of the other.
const MAX_CUTS: usize = 30;

/// How pieces are laid out along one axis, in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub count: usize,
    /// Where the first piece starts, and the last one ends.
    pub start: f32,
    pub end: f32,
    /// The share of a cell that its piece fills. The rest is gutter.
    pub fill: f32,
}

impl Axis {
    pub fn length(&self) -> f32 {
        self.end - self.start
    }

    pub fn pitch(&self) -> f32 {
        self.length() / (self.count as f32 - 1.0 + self.fill)
    }

    /// Where a piece starts and ends.
    pub fn piece(&self, index: usize) -> [f32; 2] {
        [0.0, self.fill].map(|share| self.start + (index as f32 + share) * self.pitch())
    }

    /// The mean `strength` of the pieces' sides.
    fn strength(&self, strength: impl Fn(f32) -> f32) -> f32 {
        // A gutter has two lines. A grid with no gutters can run along either, but explains less.
        let bonus = if (1.0 - self.fill) * self.pitch() > 1.5 { GUTTER_BONUS } else { 1.0 };
        let total: f32 = (0..self.count).flat_map(|index| self.piece(index)).map(strength).sum();
        bonus * total / (2 * self.count) as f32
    }
}

/// An upright board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub across: Axis,
    pub down: Axis,
    /// The mean strength of its seams.
    pub strength: f32,
}

impl Grid {
    pub fn size(&self) -> (usize, usize) {
        (self.across.count, self.down.count)
    }

    pub fn cells(&self) -> usize {
        self.across.count * self.down.count
    }

    pub fn area(&self) -> f32 {
        self.across.length() * self.down.length()
    }

    /// The grid with so many more cells before and after it, across or down. A negative number takes
    /// cells away.
    pub fn grown(mut self, is_across: bool, (before, after): (isize, isize)) -> Self {
        let axis = if is_across { &mut self.across } else { &mut self.down };
        let (start, end) =
            (axis.start - before as f32 * axis.pitch(), axis.end + after as f32 * axis.pitch());
        *axis =
            Axis { start, end, count: axis.count.saturating_add_signed(before + after), ..*axis };
        self
    }

    /// The map from columns and rows to pixels.
    pub fn map(&self) -> Homography {
        let [(left, width), (top, height)] =
            [self.across, self.down].map(|axis| (axis.start, axis.length() / axis.count as f32));
        Homography::affine(point(left, top), point(width, 0.0), point(0.0, height))
    }

    /// How much seam speaks for the grid. Most pieces are square.
    pub fn support(&self) -> f32 {
        let (width, height) = (self.across.pitch(), self.down.pitch());
        let squareness = (width.min(height) / width.max(height)).sqrt();
        (self.strength - NEUTRAL_STRENGTH) * (width + height) * self.cells() as f32 * squareness
    }

    fn is_near(&self, other: &Self) -> bool {
        let is_near = |a: Axis, b: Axis| {
            (a.start - b.start).abs().max((a.end - b.end).abs()) < 0.15 * a.pitch()
        };
        is_near(self.across, other.across) && is_near(self.down, other.down)
    }
}

/// The two best grids of each size, or of the given `size`, with the most support first.
pub(super) fn propose(image: &Image, size: Option<(usize, usize)>) -> Vec<Grid> {
    let (width, height) = (image.width(), image.height());
    let upright = EdgeProfile::new(width, height, |x, y| image.pixel(x, y));
    let level = EdgeProfile::new(height, width, |y, x| image.pixel(x, y));
    let (columns, rows) =
        (upright.cuts(size.map(|size| size.0)), level.cuts(size.map(|size| size.1)));
    let mut grids = Vec::new();
    for (columns, rows) in
        columns.iter().flat_map(|columns| rows.iter().map(move |rows| (columns, rows)))
    {
        let mut of_size = Vec::new();
        for &across in columns {
            let fits = |down: &&Axis| {
                (MAX_ASPECT.recip()..MAX_ASPECT).contains(&(across.pitch() / down.pitch()))
            };
            for &down in rows.iter().filter(fits) {
                let within_rows =
                    |[top, bottom]: [f32; 2]| across.strength(|x| upright.strength(x, top, bottom));
                let within_columns =
                    |[left, right]: [f32; 2]| down.strength(|y| level.strength(y, left, right));
                let mean = (within_rows([down.start, down.end])
                    + within_columns([across.start, across.end]))
                    / 2.0;
                if mean > NEUTRAL_STRENGTH / 2.0 {
                    // Stripes have seams in one direction only, and a row of clutter has none.
                    let rows = [0, down.count - 1].map(|row| within_rows(down.piece(row)));
                    let columns =
                        [0, across.count - 1].map(|column| within_columns(across.piece(column)));
                    let weakest = rows.into_iter().chain(columns).fold(mean, f32::min);
                    of_size.push(Grid { across, down, strength: 0.75 * mean + 0.25 * weakest });
                }
            }
        }
        for _ in 0..2 {
            let Some(&best) = of_size.iter().max_by(|a, b| a.support().total_cmp(&b.support()))
            else {
                break;
            };
            of_size.retain(|grid| !grid.is_near(&best));
            grids.push(best);
        }
    }
    tiny_sort::stable::sort_by(&mut grids, |a, b| b.support().total_cmp(&a.support()));
    grids
}

/// How much of an edge runs along each upright line between pixels.
struct EdgeProfile {
    width: usize,
    height: usize,
    /// For each `y` from 0 to `height`, and each line from 0 to `width`: the strength above `y`.
    sums: Vec<f32>,
}

impl EdgeProfile {
    fn new(width: usize, height: usize, pixel: impl Fn(usize, usize) -> [u8; 3]) -> Self {
        /// A step in colour is compared with those within so many pixels.
        const RADIUS: usize = 6;
        /// A step of this size, summed over the channels, is half an edge on a plain ground.
        const FAINT_STEP: f32 = 10.0;
        // The mean around each value, as the difference of two running sums.
        let around = |values: &[f32]| -> Vec<f32> {
            let mut sums = vec![0.0];
            sums.extend(values.iter().scan(0.0, |sum, value| {
                *sum += value;
                Some(*sum)
            }));
            let mean = |x: usize| {
                let (start, end) = (x.saturating_sub(RADIUS), (x + RADIUS + 1).min(values.len()));
                (sums[end] - sums[start]) / (end - start) as f32
            };
            (0..values.len()).map(mean).collect()
        };
        let mut sums = vec![0.0; width + 1];
        for y in 0..height {
            let step = |x: usize| {
                let (left, right) = (pixel(x.max(1) - 1, y), pixel(x.min(width - 1), y));
                (0..3).map(|at| f32::from(left[at].abs_diff(right[at]))).sum()
            };
            let steps: Vec<f32> = (0..=width).map(step).collect();
            let edge = |(step, usual): (&f32, f32)| step / (step + FAINT_STEP + usual);
            let edges: Vec<f32> = steps.iter().zip(around(&steps)).map(edge).collect();
            for (x, usual) in around(&edges).into_iter().enumerate() {
                let strength =
                    if x == 0 || x == width { BORDER_STRENGTH } else { edges[x] - usual };
                sums.push(sums[y * (width + 1) + x] + strength);
            }
        }
        Self { width, height, sums }
    }

    /// The mean strength of the line at `x`, or of one a pixel off, from `top` to `bottom`.
    fn strength(&self, x: f32, top: f32, bottom: f32) -> f32 {
        let above = |y: f32, x: usize| self.sums[y as usize * (self.width + 1) + x];
        let line = |x: usize| {
            (above(bottom, x.min(self.width)) - above(top, x.min(self.width))) / (bottom - top)
        };
        let x = (x + 0.5) as usize;
        line(x).max(0.8 * line(x.saturating_sub(1)).max(line(x + 1)))
    }

    /// For each number of pieces, the likeliest ways to lay them out between two strong lines.
    fn cuts(&self, count: Option<usize>) -> Vec<Vec<Axis>> {
        // A small board's seams are short, so each line counts by its best half.
        let quarter = self.height as f32 / 4.0;
        let best_half = |x| {
            [0.0, 1.0, 2.0].map(|at| self.strength(x as f32, at * quarter, (at + 2.0) * quarter))
        };
        let profile: Vec<f32> =
            (0..=self.width).map(|x| best_half(x).into_iter().fold(0.0, f32::max)).collect();
        let mut sides: Vec<usize> = (1..self.width)
            .filter(|&x| profile[x] > profile[x - 1] && profile[x] >= profile[x + 1])
            .collect();
        tiny_sort::stable::sort_by(&mut sides, |&a, &b| profile[b].total_cmp(&profile[a]));
        sides.truncate(MAX_SIDES);
        sides.extend([0, self.width]);

        let cuts = |count: usize| {
            let mut found = Vec::new();
            for (&start, &end) in
                sides.iter().flat_map(|start| sides.iter().map(move |end| (start, end)))
            {
                let (start, end) = (start as f32, end as f32);
                let pitch = (end - start) / count as f32;
                if pitch < LEAST_PITCH {
                    continue;
                }
                let weight = pitch.powf(0.25);
                let with_gutter = |gutter: usize| {
                    let axis = Axis {
                        count,
                        start,
                        end,
                        fill: 1.0 - gutter as f32 / (pitch + gutter as f32 / count as f32),
                    };
                    (
                        axis.strength(|x| profile[((x + 0.5) as usize).min(self.width)]) * weight,
                        axis,
                    )
                };
                found.extend(
                    (0..=(pitch * MAX_GUTTER) as usize)
                        .map(with_gutter)
                        .max_by(|a, b| a.0.total_cmp(&b.0)),
                );
            }
            tiny_sort::stable::sort_by(&mut found, |a, b| b.0.total_cmp(&a.0));
            found.into_iter().take(MAX_CUTS).map(|(_, axis)| axis).collect()
        };
        count.map_or(2..=MAX_SIDE, |count| count..=count).map(cuts).collect()
    }
}
