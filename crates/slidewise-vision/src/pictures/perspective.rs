//! Undoes the slant of a photo, by finding where its straight edges converge.

use crate::Image;
use crate::geometry::{Homography, Point, point};

/// The steepest slope of a board's side, and the steps in which it is sought.
const SLOPES: (f32, f32) = (0.6, 0.015);
/// The same for how fast sides converge, over half the image.
const CONVERGENCES: (f32, f32) = (0.4, 0.04);
/// Only so many of the strongest edge pixels of each direction vote.
const MAX_VOTERS: usize = 4000;
/// A pixel votes for a line whose slope is this near to its own.
const SLOPE_TOLERANCE: f32 = 0.2;

/// A pixel on a roughly upright edge. Its place is from the centre, in halves of the image.
struct EdgePixel {
    at: Point,
    slope: f32,
    strength: f32,
}

/// A map from a view of the same size as `image`, in which its straight edges are upright and level,
/// unless they are so already.
pub(super) fn levelling(image: &Image) -> Option<Homography> {
    let (width, height) = (image.width(), image.height());
    let (centre, half) = (point(width as f32, height as f32) * 0.5, width.max(height) as f32 / 2.0);
    let (lean, taper) =
        vanishing_point(&edge_pixels(width, height, half, |x, y| image.pixel(x, y)), half);
    let (rise, recession) =
        vanishing_point(&edge_pixels(height, width, half, |y, x| image.pixel(x, y)), half);
    let slant = Homography([[1.0, lean, 0.0], [rise, 1.0, 0.0], [recession, taper, 1.0]]);
    let similarity =
        |origin, scale| Homography::affine(origin, point(scale, 0.0), point(0.0, scale));
    // The view reaches a little further than the image, since the far side of a board grows.
    let reach = 1.15 / half;
    let is_slanted = [lean, taper, rise, recession].iter().any(|term| term.abs() > SLOPES.1 / 2.0);
    is_slanted
        .then(|| similarity(centre, half).after(&slant).after(&similarity(centre * -reach, reach)))
}

fn edge_pixels(
    width: usize,
    height: usize,
    half: f32,
    pixel: impl Fn(usize, usize) -> [u8; 3],
) -> Vec<EdgePixel> {
    // Sobel's gradient, in the channel where it is steepest across.
    let gradient = |x: usize, y: usize| {
        let channel = |at: usize| {
            let value = |dx: usize, dy: usize| f32::from(pixel(x + dx - 1, y + dy - 1)[at]);
            let across = |dy| value(2, dy) - value(0, dy);
            let down = |dx| value(dx, 2) - value(dx, 0);
            point(across(0) + 2.0 * across(1) + across(2), down(0) + 2.0 * down(1) + down(2))
        };
        [1, 2]
            .map(channel)
            .into_iter()
            .fold(channel(0), |a, b| if b.x.abs() > a.x.abs() { b } else { a })
    };
    let mut found = Vec::new();
    for y in (1..height.saturating_sub(1)).step_by(2) {
        let row: Vec<Point> = (1..width - 1).map(|x| gradient(x, y)).collect();
        for (x, three) in (2..).zip(row.windows(3)) {
            let (strength, slope) = (three[1].x.abs(), -three[1].y / three[1].x);
            if strength > three[0].x.abs() && strength >= three[2].x.abs() && slope.abs() < 1.0 {
                let at = point(
                    x as f32 + 0.5 - width as f32 / 2.0,
                    y as f32 + 0.5 - height as f32 / 2.0,
                );
                found.push(EdgePixel { at: at * half.recip(), slope, strength });
            }
        }
    }
    tiny_sort::stable::sort_by(&mut found, |a, b| b.strength.total_cmp(&a.strength));
    found.truncate(MAX_VOTERS);
    found
}

/// The point on which most long lines converge, as `(x, 1, w)` in homogeneous coordinates.
fn vanishing_point(pixels: &[EdgePixel], half: f32) -> (f32, f32) {
    let mut votes = vec![0.0f32; (4.0 * half) as usize + 2];
    let mut sharpness = |(lean, taper): (f32, f32)| {
        votes.fill(0.0);
        for &EdgePixel { at, slope, .. } in pixels {
            // Where the line from the vanishing point through the pixel crosses the middle row.
            let crossing = (at.x - lean * at.y) / (1.0 - taper * at.y);
            let bin = (crossing + 2.0) * half;
            if (lean - taper * crossing - slope).abs() < SLOPE_TOLERANCE
                && let Some([before, after]) = votes.get_mut(bin as usize..bin as usize + 2)
            {
                let share = bin - (bin as usize) as f32;
                (*before, *after) = (*before + 1.0 - share, *after + share);
            }
        }
        votes.windows(3).map(|three| (three[2] - three[0]).powi(2)).sum::<f32>()
    };
    let mut best = (0.0, 0.0);
    // The second round looks closely around the best of the first.
    for (slopes, convergences) in [
        (SLOPES, CONVERGENCES),
        ((SLOPES.1, SLOPES.1 / 6.0), (CONVERGENCES.1, CONVERGENCES.1 / 6.0)),
    ] {
        let around = |middle: f32, (reach, step): (f32, f32)| {
            let count = (reach / step).round() as i32;
            (-count..=count).map(move |at| middle + at as f32 * step)
        };
        let tried = around(best.0, slopes)
            .flat_map(|lean| around(best.1, convergences).map(move |taper| (lean, taper)));
        best = tried
            .map(|pair| (sharpness(pair), pair))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(best, |found| found.1);
    }
    best
}
