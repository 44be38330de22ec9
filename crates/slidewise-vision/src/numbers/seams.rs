//! Follows the lines between a board's tiles outwards, to see whether the board goes on past its
//! labels.

use crate::Image;
use crate::geometry::{Homography, median, point};
use crate::raster::Pyramid;

/// The pixels along a cell's side in the view.
const CELL: usize = 32;
/// A line may be so many pixels off from one cell to the next, since the grid is fitted to labels.
const DRIFT: usize = 3;
/// A line is a step in colour of at least this, in levels of 255.
const LEAST_STEP: f32 = 5.0;
/// A line goes on if it keeps this share of its strength.
const KEPT_SHARE: f32 = 0.35;

/// Which of a board's lines run on through the cells beyond one of its sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Beyond {
    Nothing,
    /// At least one.
    Line,
    /// The outermost two.
    Frame,
    /// Most of those between the tiles. The strokes of a title can pass for them.
    Seams,
    /// Those, while neither of the outermost ends.
    Tiles,
}

/// What lies a step of `(right, down)` beyond a board, whose `grid` takes cells to pixels.
pub(super) fn beyond(
    image: &Pyramid,
    grid: &Homography,
    (width, height): (usize, usize),
    (right, down): (i32, i32),
) -> Beyond {
    // The view has the board's last two lines of cells at its top, and the next line below them.
    let outwards = point(right as f32, down as f32);
    let (along, length) =
        if right == 0 { (point(1.0, 0.0), width) } else { (point(0.0, 1.0), height) };
    let edge = point(width as f32 * outwards.x.max(0.0), height as f32 * outwards.y.max(0.0));
    let far = grid.apply(edge + along * (length as f32 / 2.0) + outwards * 0.7);
    if !image.shows(far) {
        return Beyond::Nothing;
    }
    let (origin, step) = (edge - along * 0.5 - outwards * 2.0, (CELL as f32).recip());
    let map = grid.after(&Homography::affine(origin, along * step, outwards * step));
    let view = image.view(&map, (length + 1) * CELL, 3 * CELL);
    let [first, last, next] = [0.2, 1.2, 2.3].map(|top| lines(&view, (top * CELL as f32) as usize));

    // For each boundary between cells: if it has a line, whether that goes on.
    let follow = |boundary: usize| {
        let around = |lines: &[f32], x: usize| {
            lines[x - DRIFT..=x + DRIFT].iter().copied().fold(0.0, f32::max)
        };
        let inside = |x: usize| around(&first, x).min(last[x]);
        let mut near = boundary * CELL + CELL / 8..(boundary + 1) * CELL - CELL / 8;
        let x = near.clone().max_by(|&a, &b| inside(a).total_cmp(&inside(b)))?;
        let least = (KEPT_SHARE * inside(x)).max(LEAST_STEP / 2.0);
        // Where labels fill their cells, the strongest line may be a stroke of theirs. The true line
        // is then fainter among them than beyond them.
        let is_true_line = |x: usize| inside(x) > least && around(&next, x) > 2.0 * least;
        (inside(x) > LEAST_STEP).then(|| around(&next, x) > least || near.any(is_true_line))
    };
    let inner: Vec<bool> = (1..length).filter_map(follow).collect();
    let (going_on, outer) = (inner.iter().filter(|&&it| it).count(), [0, length].map(follow));
    let has_frame = outer == [Some(true); 2];
    if 3 * going_on >= 2 * (length - 1) && (going_on > 1 || has_frame) {
        if outer.contains(&Some(false)) { Beyond::Seams } else { Beyond::Tiles }
    } else if has_frame {
        Beyond::Frame
    } else if going_on > 0 || outer.contains(&Some(true)) {
        Beyond::Line
    } else {
        Beyond::Nothing
    }
}

/// For each column of a view, the step in colour that runs down most of the cells that start at
/// `top`, less that of their texture.
fn lines(view: &Image, top: usize) -> Vec<f32> {
    let step = |x: usize, y: usize| {
        let (left, right) =
            (view.pixel(x.max(1) - 1, y), view.pixel((x + 1).min(view.width() - 1), y));
        f32::from((0..3).map(|at| left[at].abs_diff(right[at])).max().unwrap_or(0))
    };
    let rows = top..top + CELL * 3 / 5;
    let steps: Vec<f32> = (0..view.width())
        .map(|x| median(rows.clone().map(|y| step(x, y).max(step(x.max(1) - 1, y)))))
        .collect();
    let texture = median(steps.iter().copied());
    steps.iter().map(|step| step - texture).collect()
}
