//! Finds marks that may be numbers, with a network that looks at every part of a view.

use std::ops::Range;
use std::sync::LazyLock;

use super::network::{DigitNetwork, Tensor};
use crate::Image;
use crate::geometry::{Homography, Point, point};
use crate::raster::Pyramid;

static FINDER: LazyLock<DigitNetwork> =
    LazyLock::new(|| DigitNetwork::parse(include_bytes!("../../weights/finder.bin")));

/// The heights of the digits that the network may find, in pixels. It is sure to from 8 to 17.
pub(super) const HEIGHTS: Range<f32> = 5.0..25.0;
/// It answers for every fourth pixel.
const STRIDE: f32 = 4.0;
const USUAL_HEIGHT: f32 = 12.0;
/// Contrast is evened out within this many pixels of each.
const CONTRAST_RADIUS: usize = 8;
/// Fainter detail than this, in levels of 255, is not amplified, since it is mostly noise.
pub(super) const LEAST_CONTRAST: f32 = 4.0;
/// The lattice sheds false marks, so even unlikely ones are kept.
const LEAST_SCORE: f32 = 0.2;
/// This is room for several of the largest boards, and bounds the work on a page of text.
const MAX_MARKS: usize = 600;

/// Something that looks like a number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub centre: Point,
    /// The height of its digits.
    pub height: f32,
    /// The probability that it is a number.
    pub score: f32,
}

/// The marks in a view of the image that has one pixel for each step of `right`.
pub(super) fn find(image: &Pyramid, right: Point) -> Vec<Mark> {
    /// Numbers at the very border need some surroundings.
    const BORDER: f32 = 8.0;
    let (extent, step, down) = (image.extent(), right.length(), right.turned());
    let span =
        |axis: Point| ((extent.x * axis.x).abs() + (extent.y * axis.y).abs()) / (step * step);
    let (width, height) = (span(right), span(down));
    let origin = extent * 0.5 - right * (width / 2.0 + BORDER) - down * (height / 2.0 + BORDER);
    let (width, height) = ((width + 2.0 * BORDER) as usize, (height + 2.0 * BORDER) as usize);
    let mut marks = Vec::new();
    for (rows, own_rows) in sections(height) {
        for (columns, own_columns) in sections(width) {
            let corner = point(columns.start as f32, rows.start as f32);
            let map = Homography::affine(origin + right * corner.x + down * corner.y, right, down);
            for Mark { centre, height, score } in
                peaks(&image.view(&map, columns.len(), rows.len()))
            {
                let in_view = corner + centre;
                if own_columns.contains(&(in_view.x as usize))
                    && own_rows.contains(&(in_view.y as usize))
                {
                    marks.push(Mark { centre: map.apply(centre), height: height * step, score });
                }
            }
        }
    }
    marks
}

/// Cuts a side of a view into overlapping sections, which bounds the memory. Each comes with the
/// part of it whose marks are its own.
fn sections(side: usize) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    const LONGEST: usize = 640;
    /// This is about as far as the network sees.
    const OVERLAP: usize = 24;
    let length = side.div_ceil(side.div_ceil(LONGEST)).next_multiple_of(STRIDE as usize);
    (0..side).step_by(length).map(move |start| {
        let end = start + length;
        (start.saturating_sub(OVERLAP)..side.min(end + OVERLAP), start..end)
    })
}

/// The marks in a view, in its own pixels.
fn peaks(view: &Image) -> Vec<Mark> {
    let said = FINDER.run(&local_contrast(view));
    let places: &[[f32; 4]] = said.values.as_chunks().0;
    let least_logit = (LEAST_SCORE / (1.0 - LEAST_SCORE)).ln();
    let mut marks = Vec::new();
    for y in 1..said.height - 1 {
        for x in 1..said.width - 1 {
            let around = |at: usize| (x + at % 3 - 1, y + at / 3 - 1);
            let place = |(x, y): (usize, usize)| places[y * said.width + x];
            let logit = place((x, y))[0];
            if logit < least_logit || (0..9).any(|at| place(around(at))[0] > logit) {
                continue;
            }
            // The places around a peak each have an opinion, and their mean is more exact.
            let (mut centre, mut log_height, mut total) = (Point::default(), 0.0, 0.0);
            for (x, y) in (0..9).map(around) {
                let [logit, dx, dy, size] = place((x, y));
                let weight = sigmoid(logit).powi(2);
                centre = centre + point(x as f32 + 0.5 + dx, y as f32 + 0.5 + dy) * weight;
                log_height += size * weight;
                total += weight;
            }
            let centre = centre * (STRIDE / total);
            let height = USUAL_HEIGHT * (log_height / total).exp();
            marks.push(Mark { centre, height, score: sigmoid(logit) });
        }
    }
    marks
}

/// The likeliest marks first, and only one of those that several views found.
pub(super) fn distinct(mut marks: Vec<Mark>) -> Vec<Mark> {
    tiny_sort::stable::sort_by(&mut marks, |a, b| b.score.total_cmp(&a.score));
    let mut kept: Vec<Mark> = Vec::new();
    for mark in marks {
        let is_same = |other: &Mark| {
            (other.centre - mark.centre).length() < 0.6 * other.height
                && are_alike(other.height, mark.height)
        };
        if kept.len() < MAX_MARKS && !kept.iter().any(is_same) {
            kept.push(mark);
        }
    }
    kept
}

/// Whether two numbers are near enough in height to be on neighbouring tiles.
pub(super) fn are_alike(height: f32, other: f32) -> bool {
    height < 1.45 * other && other < 1.45 * height
}

pub(super) fn sigmoid(logit: f32) -> f32 {
    (1.0 + (-logit).exp()).recip()
}

/// Each pixel's difference from its surroundings, as a multiple of the usual difference there.
fn local_contrast(view: &Image) -> Tensor {
    let width = view.width();
    let mut values: Vec<f32> = view.rgb().iter().map(|&value| value.into()).collect();
    let means = box_blur::<3>(&values, width);
    values.iter_mut().zip(means).for_each(|(value, mean)| *value -= mean);
    let pixels: &mut [[f32; 3]] = values.as_chunks_mut().0;
    let energy: Vec<f32> = pixels.iter().map(|[r, g, b]| (r * r + g * g + b * b) / 3.0).collect();
    for (pixel, energy) in pixels.iter_mut().zip(box_blur::<1>(&energy, width)) {
        let gain = (energy + LEAST_CONTRAST.powi(2)).sqrt().recip();
        *pixel = pixel.map(|value| value * gain);
    }
    Tensor { width, height: view.height(), channels: 3, values }
}

/// The mean around each pixel of `CHANNELS` values, by running sums. The border goes on outwards.
fn box_blur<const CHANNELS: usize>(values: &[f32], width: usize) -> Vec<f32> {
    const RADIUS: isize = CONTRAST_RADIUS as isize;
    let share = ((2 * RADIUS + 1).pow(2) as f32).recip();
    let height = (values.len() / CHANNELS / width) as isize;
    let row = |y: isize| {
        &values[y.clamp(0, height - 1) as usize * width * CHANNELS..][..width * CHANNELS]
    };
    let mut columns = vec![0.0; width * CHANNELS];
    for y in -RADIUS - 1..RADIUS {
        columns.iter_mut().zip(row(y)).for_each(|(sum, value)| *sum += value);
    }
    let mut means = Vec::with_capacity(values.len());
    for y in 0..height {
        let changes = row(y + RADIUS).iter().zip(row(y - RADIUS - 1));
        columns.iter_mut().zip(changes).for_each(|(sum, (new, old))| *sum += new - old);
        let columns: &[[f32; CHANNELS]] = columns.as_chunks().0;
        let column = |x: isize| &columns[x.clamp(0, width as isize - 1) as usize];
        let mut sum: [f32; CHANNELS] =
            std::array::from_fn(|at| (-RADIUS - 1..RADIUS).map(|x| column(x)[at]).sum());
        for x in 0..width as isize {
            let (new, old) = (column(x + RADIUS), column(x - RADIUS - 1));
            sum = std::array::from_fn(|at| sum[at] + new[at] - old[at]);
            means.extend(sum.map(|sum| sum * share));
        }
    }
    means
}
