//! Reads a picture puzzle with no finished picture, by fitting its pieces together so that colours
//! run on across their edges (after Gallagher 2012, and Paikin and Tal 2015).

use super::grid::Grid;
use super::patch::{Patch, distance, first_alike, mean, texture, tiles_and_goal};
use super::view::SearchImage;
use crate::geometry::median;
use crate::raster::{Colour, mix};
use crate::reading::Weighed;
use crate::{Doubt, Hints, Method, Reading};

/// The most cells along a side.
const MAX_FITTED_SIDE: usize = 5;
/// Any few pieces seem to fit in some order.
const LEAST_CELLS: usize = 6;
/// The parts along a piece's side.
const PARTS: usize = 32;
/// The shares of a piece that may be a bevel or a shadow on each side.
const TRIMS: [f32; 4] = [0.01, 0.03, 0.06, 0.11];
/// How many grids, and how many of the plainest and of the other cells as the blank, are tried.
const MAX_GRIDS: usize = 2;
const MAX_BLANKS: usize = 3;
/// How many partial pictures a quick and a thorough search keep.
const BEAM_WIDTHS: [usize; 2] = [200, 5000];
/// Differences below this, in levels of 255, are noise. A cost is the logarithm of a difference.
const NOISE: f32 = 1.0;
/// The cost of a missing piece that is not the last.
const UNUSUAL_MISSING: f32 = 1.0;
/// A board has seams this strong, pieces with this much [`texture`], and edges that fit better than
/// the next best by this logarithm. A table or a keypad has only the seams.
const LEAST_STRENGTH: f32 = 0.19;
const LEAST_TEXTURE: f32 = 3.0;
const LEAST_GAIN: f32 = 0.08;
/// This scales the gain of all joins to the evidence of numbers.
const EVIDENCE_PER_GAIN: f32 = 3.0;
/// Windows and charts have more than this share of one colour, and pictures rarely do.
const MAX_PLAIN_SHARE: f32 = 0.55;

/// The support of the first of a view's grids whose pieces fit, and its reading.
pub(super) fn read(view: &SearchImage, hints: &Hints) -> Option<(f32, Weighed)> {
    let is_plausible = |grid: &&Grid| {
        grid.across.count.max(grid.down.count) <= MAX_FITTED_SIDE
            && grid.cells() >= LEAST_CELLS
            && grid.strength > LEAST_STRENGTH
    };
    view.grids.iter().take(MAX_GRIDS).filter(is_plausible).find_map(|grid| fit(view, grid, hints))
}

fn fit(view: &SearchImage, grid: &Grid, hints: &Hints) -> Option<(f32, Weighed)> {
    let (image, width, cells) = (&view.sums, grid.across.count, grid.cells());
    let pieces = image.patches(grid, 10, 0.1);
    let textures: Vec<f32> = pieces.iter().map(|piece| texture(piece)).collect();
    if median(textures.iter().copied()) < LEAST_TEXTURE || plain_share(&pieces) > MAX_PLAIN_SHARE {
        return None;
    }
    let blanks = match hints.blank_cell(grid.size()) {
        Some(blank) => vec![(blank, 0.0)],
        None => likely_blanks(&pieces, &textures),
    };
    // Only the right trim and the right blank let the pieces fit all round, as a quick search shows.
    let joins = TRIMS.map(|trim| Joins::new(&image.patches(grid, PARTS, trim)));
    let tried = joins.iter().flat_map(|joins| blanks.iter().map(move |&blank| (joins, blank)));
    let tried = tried.map(|(joins, (blank, cost))| {
        (joins.arrange(width, blank, BEAM_WIDTHS[0]).0 + cost, joins, blank)
    });
    let (_, joins, blank) = tried.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let (cost, order) = joins.arrange(width, blank, BEAM_WIDTHS[1]);
    let gain = -cost / (2 * cells - width - cells / width) as f32;
    if gain < LEAST_GAIN {
        return None;
    }

    let mut homes = vec![0; cells];
    order.iter().enumerate().for_each(|(home, &cell)| homes[cell] = home);
    let alike = first_alike(&order.iter().map(|&cell| pieces[cell].clone()).collect::<Vec<_>>());
    let (tiles, goal) = tiles_and_goal(&homes, blank, &alike);
    let mut reading = Reading::new(width, tiles, goal, Method::Edges, &view.map.after(&grid.map()));
    reading.doubts.push(Doubt::Unconfirmed);
    // A piece is doubtful if its neighbours fit it no better than others would.
    reading.doubtful = (0..cells)
        .filter(|&cell| cell != blank && joins.around(&order, width, homes[cell], blank) > 0.0)
        .collect();
    if !reading.is_solvable() {
        reading.doubts.push(Doubt::Unsolvable);
    }
    Some((grid.support(), Weighed { reading, evidence: -EVIDENCE_PER_GAIN * cost }))
}

/// The cells that may be the blank, each with the cost of that: the plainest ones, and those whose
/// colour is rarest in the others. A tray with a grain is less plain than a piece of sky.
fn likely_blanks(pieces: &[Patch], textures: &[f32]) -> Vec<(usize, f32)> {
    let rarity = |cell: usize| {
        let colour = mean(&pieces[cell]);
        let others =
            (0..pieces.len()).filter(|&other| other != cell).flat_map(|other| &pieces[other]);
        let apart = |other: &Colour| (0..3).map(|at| (other[at] - colour[at]).abs()).sum::<f32>();
        let mut distances: Vec<f32> = others.map(apart).collect();
        // A few parts of any picture have any colour.
        *distances.select_nth_unstable_by(pieces[cell].len() / 4, f32::total_cmp).1
    };
    let cost = |cell: usize| (textures[cell] + NOISE).ln() - (rarity(cell) + NOISE).ln() / 2.0;
    let mut cells: Vec<_> = (0..pieces.len()).map(|cell| (cell, cost(cell))).collect();
    tiny_sort::stable::sort_by(&mut cells, |a, b| textures[a.0].total_cmp(&textures[b.0]));
    tiny_sort::stable::sort_by(&mut cells[MAX_BLANKS..], |a, b| a.1.total_cmp(&b.1));
    cells.truncate(2 * MAX_BLANKS);
    cells
}

/// The share of the pieces that has their median colour.
fn plain_share(pieces: &[Patch]) -> f32 {
    /// In levels of 255.
    const TOLERANCE: f32 = 8.0;
    let colours = pieces.concat();
    let usual = [0, 1, 2].map(|at| median(colours.iter().map(|colour| colour[at])));
    let is_usual = |colour: &&Colour| (0..3).all(|at| (colour[at] - usual[at]).abs() < TOLERANCE);
    colours.iter().filter(is_usual).count() as f32 / colours.len() as f32
}

/// An edge's colours, and then each one's mean with its neighbours. The means still agree where a
/// gutter hides a strip of the picture, and slanted lines come out elsewhere.
fn with_coarser(edge: Vec<Colour>) -> Vec<Colour> {
    const REACH: usize = 3;
    let coarser =
        (0..PARTS).map(|at| mean(&edge[at.saturating_sub(REACH)..PARTS.min(at + REACH + 1)]));
    edge.iter().copied().chain(coarser).collect()
}

/// The cost of each piece having each other on its right, and below it. It is negative where the
/// two fit each other better than their second choices do.
struct Joins([Vec<Vec<f32>>; 2]);

impl Joins {
    fn new(pieces: &[Patch]) -> Self {
        let cells = pieces.len();
        Self([(1, PARTS), (PARTS, 1)].map(|(inwards, along)| {
            // What each piece's outer two lines predict for just beyond its edge.
            let edges = |outer: usize, inner: usize| -> Vec<Vec<Colour>> {
                let beyond = |piece: &Patch, at: usize| {
                    mix(
                        piece[at * along + inner * inwards],
                        piece[at * along + outer * inwards],
                        1.3,
                    )
                };
                pieces
                    .iter()
                    .map(|piece| with_coarser((0..PARTS).map(|at| beyond(piece, at)).collect()))
                    .collect()
            };
            let (ends, starts) = (edges(PARTS - 1, PARTS - 2), edges(0, 1));
            let misfit = |a: usize, b: usize| {
                if a == b { f32::MAX } else { distance(&ends[a], &starts[b]) + NOISE }.ln()
            };
            let second_best =
                |mut costs: Vec<f32>| *costs.select_nth_unstable_by(1, f32::total_cmp).1;
            let after: Vec<f32> = (0..cells)
                .map(|a| second_best((0..cells).map(|b| misfit(a, b)).collect()))
                .collect();
            let before: Vec<f32> = (0..cells)
                .map(|b| second_best((0..cells).map(|a| misfit(a, b)).collect()))
                .collect();
            (0..cells)
                .map(|a| (0..cells).map(|b| misfit(a, b) - (after[a] + before[b]) / 2.0).collect())
                .collect()
        }))
    }

    /// The cost of `second` following `first`: to the right if `axis` is 0, and below if it is 1.
    fn cost(&self, axis: usize, first: usize, second: usize, blank: usize) -> f32 {
        if first == blank || second == blank { 0.0 } else { self.0[axis][first][second] }
    }

    /// The cost of the joins around a home, where `order` has the piece of each.
    fn around(&self, order: &[usize], width: usize, home: usize, blank: usize) -> f32 {
        let beside = (0..order.len())
            .filter(|first| (first + 1) % width != 0)
            .map(|first| (0, first, first + 1));
        let below = (width..order.len()).map(|second| (1, second - width, second));
        let joins =
            beside.chain(below).filter(|&(_, first, second)| first == home || second == home);
        joins.map(|(axis, first, second)| self.cost(axis, order[first], order[second], blank)).sum()
    }

    /// The cheapest piece for each home, and the cost, by a beam search in reading order.
    fn arrange(&self, width: usize, blank: usize, beam_width: usize) -> (f32, Vec<usize>) {
        #[derive(Clone, Copy, Default)]
        struct Partial {
            cost: f32,
            used: u32,
            order: [u8; MAX_FITTED_SIDE * MAX_FITTED_SIDE],
        }
        let cells = self.0[0].len();
        let mut beam = vec![Partial::default()];
        for home in 0..cells {
            let mut next = Vec::new();
            for partial in &beam {
                for piece in (0..cells).filter(|piece| partial.used >> piece & 1 == 0) {
                    let join = |axis, back: usize| {
                        self.cost(axis, partial.order[home - back].into(), piece, blank)
                    };
                    let mut longer = Partial { used: partial.used | 1 << piece, ..*partial };
                    longer.order[home] = piece as u8;
                    longer.cost += if home % width > 0 { join(0, 1) } else { 0.0 };
                    longer.cost += if home >= width { join(1, width) } else { 0.0 };
                    longer.cost +=
                        if piece == blank && home + 1 < cells { UNUSUAL_MISSING } else { 0.0 };
                    next.push(longer);
                }
            }
            if next.len() > beam_width {
                next.select_nth_unstable_by(beam_width, |a, b| a.cost.total_cmp(&b.cost));
                next.truncate(beam_width);
            }
            beam = next;
        }
        let best = beam
            .iter()
            .min_by(|a, b| a.cost.total_cmp(&b.cost))
            .expect("every partial picture can be finished");
        (best.cost, best.order[..cells].iter().map(|&piece| piece.into()).collect())
    }
}
