//! Lines a board up with its finished picture: which part of the picture was cut up, how exactly
//! the pieces lie, and how the light differs.

use super::grid::{Axis, Grid};
use super::patch::{AreaSums, Patch, distance, mean, texture};
use super::view::SearchImage;
use crate::MAX_SIDE;
use crate::assignment::Costs;
use crate::geometry::{LeastSquares, median};
use crate::raster::Colour;
use crate::spare::SIDES;

/// The share of a piece that is ignored on each side, where games draw bevels and shadows.
const TRIM: f32 = 0.1;
/// The sizes of the part that was cut up, relative to the largest that fits in the picture.
const ZOOMS: [f32; 9] = [1.0, 1.1, 0.93, 0.86, 0.79, 0.72, 0.65, 0.58, 0.51];
/// That part is sought in steps of this share of a cell, but in at most so many along an axis.
const SHIFT: f32 = 0.25;
const MAX_SHIFTS: usize = 16;
/// So many of the crops that look best at a glance get a closer look.
const SHORTLIST: usize = 40;
/// The pieces that match worst, the blank among them, are left out of every fit.
const TRUSTED_SHARE: f32 = 0.85;

/// A board in the image, and the same pieces in the finished picture.
#[derive(Clone, Copy)]
pub(super) struct Alignment<'a> {
    pub image: &'a AreaSums,
    pub board: Grid,
    pub picture: &'a AreaSums,
    pub crop: Grid,
    /// Whether the light may differ from piece to piece.
    pub is_photo: bool,
}

/// The pieces of a board, in the picture's light, and those of the picture.
pub(super) struct Comparison {
    pub pieces: Vec<Patch>,
    pub homes: Vec<Patch>,
    pub is_photo: bool,
    /// The cells that match best, each with its home.
    trusted: Vec<(usize, usize)>,
    light: Light,
}

impl<'a> Alignment<'a> {
    /// Rough alignments: the best of the usual crops, and so many `tries` of the others. The boards
    /// that the picture seems to show are usual, since it may be a screenshot of the solved puzzle.
    pub fn rough(
        view: &'a SearchImage,
        board: Grid,
        picture: &'a SearchImage,
        tries: usize,
    ) -> Vec<Self> {
        let (image, is_photo) = (&view.sums, view.is_photo);
        let with = |crop| Self { image, board, picture: &picture.sums, crop, is_photo };
        let (width, height) = (picture.sums.width as f32, picture.sums.height as f32);
        let lay =
            |axis: Axis, start, length| Axis { start, end: start + length, fill: 1.0, ..axis };
        let crop = |left, top, width, height| Grid {
            across: lay(board.across, left, width),
            down: lay(board.down, top, height),
            ..board
        };
        let fit = (width / board.across.length()).min(height / board.down.length());
        let (full_width, full_height) = (board.across.length() * fit, board.down.length() * fit);

        let mut usual = vec![crop(0.0, 0.0, width, height)];
        usual.extend([0.0, 0.5].map(|at| {
            crop((width - full_width) * at, (height - full_height) * at, full_width, full_height)
        }));
        usual.extend(picture.grids.iter().filter(|grid| grid.size() == board.size()));
        let mut others = Vec::new();
        for zoom in ZOOMS {
            let starts = |room: f32, length: f32, count: usize| {
                let steps = (((room - length).abs() / length * count as f32 / SHIFT).ceil()
                    as usize)
                    .clamp(1, MAX_SHIFTS);
                (0..=steps).map(move |step| (room - length) * step as f32 / steps as f32)
            };
            let (across, down) = (full_width * zoom, full_height * zoom);
            for left in starts(width, across, board.across.count) {
                others.extend(
                    starts(height, down, board.down.count).map(|top| crop(left, top, across, down)),
                );
            }
        }

        let best = |crops: Vec<Grid>, side: usize, count: usize| -> Vec<Grid> {
            let pieces = standardised(without_blank(with(board).pieces(&board, side)));
            let mismatch =
                |crop: &Grid| mismatch(&pieces, &standardised(with(*crop).homes(crop, side)));
            let mut tried: Vec<_> = crops.into_iter().map(|crop| (mismatch(&crop), crop)).collect();
            tiny_sort::stable::sort_by(&mut tried, |a, b| a.0.total_cmp(&b.0));
            tried.into_iter().take(count).map(|(_, crop)| crop).collect()
        };
        let glance = if is_photo { 4 } else { 2 };
        let others = best(best(others, glance, SHORTLIST), 4, tries);
        best(usual, 4, 1).into_iter().chain(others).map(with).collect()
    }

    /// The cells of a grid in the image, as they are compared.
    fn pieces(&self, grid: &Grid, side: usize) -> Vec<Patch> {
        self.evened(self.image.patches(grid, side, TRIM))
    }

    /// The same in the picture.
    fn homes(&self, grid: &Grid, side: usize) -> Vec<Patch> {
        self.evened(self.picture.patches(grid, side, TRIM))
    }

    /// For a photo, the patches with half of their differences in brightness taken out, since a
    /// shadow makes such differences too.
    fn evened(&self, mut patches: Vec<Patch>) -> Vec<Patch> {
        /// The brightness that patches are brought towards, and one that is added to all, so that
        /// the noise of dark ones is not amplified.
        const MIDDLE: f32 = 140.0;
        const FLOOR: f32 = 20.0;
        for patch in patches.iter_mut().filter(|_| self.is_photo) {
            let brightness = mean(patch).iter().sum::<f32>() / 3.0;
            let gain = (MIDDLE / (brightness + FLOOR)).sqrt();
            patch.as_flattened_mut().iter_mut().for_each(|value| *value = (*value + FLOOR) * gain);
        }
        patches
    }

    /// The alignments that a search easily mistakes for this one: with the crop a whole cell off,
    /// and, if `may_resize`, with one more row or column, or in a photo one fewer.
    pub fn neighbours(&self, may_resize: bool) -> Vec<Self> {
        let mut found = Vec::new();
        for is_across in [true, false] {
            found.extend(
                [(1, -1), (-1, 1)]
                    .map(|shift| Self { crop: self.crop.grown(is_across, shift), ..*self }),
            );
            let is_tried = |&lines: &isize| may_resize && (lines > 0 || self.is_photo);
            for lines in [1, -1].into_iter().filter(is_tried) {
                let ends = [(lines, 0), (0, lines)];
                for board in ends.map(|end| self.board.grown(is_across, end)) {
                    let crops = ends.map(|end| self.crop.grown(is_across, end));
                    found.extend(crops.map(|crop| Self { board, crop, ..*self }));
                }
            }
        }
        found.retain(|it| {
            it.image.holds(&it.board)
                && it.picture.holds(&it.crop)
                && [it.board.across, it.board.down]
                    .iter()
                    .all(|axis| (2..=MAX_SIDE).contains(&axis.count))
        });
        found
    }

    /// Whether the cells along some side of the board show more pieces of the picture. A part of a
    /// nearly solved board matches a part of the picture perfectly, and only this gives it away.
    /// With a spare slot, one piece more is no sign of that.
    pub fn goes_on(&self, side: usize, has_spare_slot: bool) -> bool {
        /// A piece has this much [`texture`], and is this much nearer to one home than to most.
        const LEAST_TEXTURE: f32 = 3.0;
        const CLEAR_RATIO: f32 = 0.35;
        let comparison = self.compare(side);
        let mut whole = self.crop;
        for (is_across, growth) in
            [(true, (1, 0)), (true, (0, 1)), (false, (1, 0)), (false, (0, 1))]
        {
            for _ in 0..MAX_SIDE {
                whole = Some(whole.grown(is_across, growth))
                    .filter(|grid| self.picture.holds(grid))
                    .unwrap_or(whole);
            }
        }
        let homes = self.homes(&whole, side);
        let is_piece = |patch: &Patch| {
            let distances = || homes.iter().map(|home| distance(patch, home));
            texture(patch) > LEAST_TEXTURE
                && distances().fold(f32::MAX, f32::min) < CLEAR_RATIO * median(distances())
        };
        let lines = SIDES.into_iter().filter_map(|step| self.beyond(&comparison, step));
        lines
            .map(|line| (line.iter().filter(|patch| is_piece(patch)).count(), line.len()))
            .any(|(pieces, cells)| 3 * pieces >= cells && pieces > usize::from(has_spare_slot))
    }

    /// The line of cells beyond one of the board's [`SIDES`], as `comparison` would show them, if
    /// they are in the image.
    pub fn beyond(
        &self,
        comparison: &Comparison,
        (right, down): (isize, isize),
    ) -> Option<Vec<Patch>> {
        let (columns, rows) = self.board.size();
        let shifted = self.board.grown(true, (-right, right)).grown(false, (-down, down));
        let patches = self.pieces(&shifted, comparison.homes[0].len().isqrt());
        let is_new = |cell: usize| {
            let (column, row) =
                ((cell % columns) as isize + right, (cell / columns) as isize + down);
            !(0..columns as isize).contains(&column) || !(0..rows as isize).contains(&row)
        };
        let patches = comparison.light.apply(&shifted, patches).into_iter().enumerate();
        let line = patches.filter(|&(cell, _)| is_new(cell)).map(|(_, patch)| patch);
        self.image.holds(&shifted).then(|| line.collect())
    }

    /// Matches the pieces at `side` parts a side, and fits the light to the matches.
    pub fn compare(&self, side: usize) -> Comparison {
        let (seen, homes) = (self.pieces(&self.board, side), self.homes(&self.crop, side));
        let rough =
            best_pairs(&standardised(without_blank(seen.clone())), &standardised(homes.clone()));
        let fit = |pairs: &[(usize, usize)]| Light::fit(&self.board, &seen, &homes, pairs);
        let light = fit(&best_pairs(&fit(&rough).apply(&self.board, seen.clone()), &homes));
        let pieces = light.apply(&self.board, seen);
        let (trusted, is_photo) = (best_pairs(&pieces, &homes), self.is_photo);
        Comparison { pieces, homes, is_photo, trusted, light }
    }

    /// Moves the sides of both grids while the matched pieces get more alike, by each of `steps`,
    /// which are shares of a cell.
    pub fn refine(&mut self, side: usize, steps: &[f32]) {
        let Comparison { mut pieces, mut homes, trusted, light, .. } = self.compare(side);
        let error = |pieces: &[Patch], homes: &[Patch]| {
            trusted
                .iter()
                .map(|&(cell, home)| distance(&pieces[cell], &homes[home]).sqrt())
                .sum::<f32>()
        };
        let mut least = error(&pieces, &homes);
        for &step in steps {
            for change in 0..2 * CHANGES {
                let is_crop = change < CHANGES;
                for step in [step, -step] {
                    // The board was found by its seams, and so is nearly right already.
                    let grid = if is_crop {
                        changed(self.crop, change, step)
                    } else {
                        changed(self.board, change - CHANGES, step / 2.0)
                    };
                    let patches = match is_crop {
                        true => self.homes(&grid, side),
                        false => light.apply(&grid, self.pieces(&grid, side)),
                    };
                    let now =
                        if is_crop { error(&pieces, &patches) } else { error(&patches, &homes) };
                    if now < least {
                        least = now;
                        if is_crop {
                            (self.crop, homes) = (grid, patches)
                        } else {
                            (self.board, pieces) = (grid, patches)
                        }
                        break;
                    }
                }
            }
        }
    }
}

/// How many ways there are to change a grid.
const CHANGES: usize = 5;

fn changed(mut grid: Grid, change: usize, step: f32) -> Grid {
    let (x, y) = (grid.across.pitch() * step, grid.down.pitch() * step);
    match change {
        0 => grid.across.start += x,
        1 => grid.across.end += x,
        2 => grid.down.start += y,
        3 => grid.down.end += y,
        _ => {
            // The pieces grow about their centres.
            for (axis, growth) in [(&mut grid.across, x), (&mut grid.down, y)] {
                *axis = Axis {
                    start: axis.start - growth / 2.0,
                    end: axis.end + growth / 2.0,
                    fill: axis.fill + step,
                    ..*axis
                };
            }
        }
    }
    grid
}

/// The patches, with the likeliest blank painted in the others' mean colour. It is plain, and unlike
/// the rest, so it would distort any estimate of the light.
fn without_blank(mut patches: Vec<Patch>) -> Vec<Patch> {
    let plain = vec![mean(&patches.concat()); patches[0].len()];
    let blankness = |patch: &Patch| distance(patch, &plain) / (texture(patch) + 1.0);
    if let Some(blank) = patches.iter_mut().max_by(|a, b| blankness(a).total_cmp(&blankness(b))) {
        *blank = plain.clone();
    }
    patches
}

/// The patches with a mean of 0 and a mean deviation of about 100, which hides most changes of light.
fn standardised(mut patches: Vec<Patch>) -> Vec<Patch> {
    let all = patches.concat();
    let centre = mean(&all);
    let gain = 100.0 / (distance(&all, &vec![centre; all.len()]) + 1.0);
    patches
        .iter_mut()
        .flatten()
        .for_each(|colour| *colour = [0, 1, 2].map(|at| (colour[at] - centre[at]) * gain));
    patches
}

/// How far each piece is from its nearest home, and each home from its nearest piece, in all.
fn mismatch(pieces: &[Patch], homes: &[Patch]) -> f32 {
    let mut nearest_pieces = vec![f32::MAX; homes.len()];
    let mut total = 0.0;
    for piece in pieces {
        let mut nearest_home = f32::MAX;
        for (home, nearest_piece) in homes.iter().zip(&mut nearest_pieces) {
            let distance = distance(piece, home);
            (nearest_home, *nearest_piece) =
                (nearest_home.min(distance), nearest_piece.min(distance));
        }
        total += nearest_home.sqrt();
    }
    total + nearest_pieces.into_iter().map(f32::sqrt).sum::<f32>()
}

fn best_pairs(pieces: &[Patch], homes: &[Patch]) -> Vec<(usize, usize)> {
    let apart = |cell: usize, home: usize| distance(&pieces[cell], &homes[home]);
    let costs = Costs::from_fn(pieces.len(), |cell, home| apart(cell, home).sqrt());
    let mut pairs: Vec<_> = costs.assign().into_iter().enumerate().collect();
    pairs.sort_by_cached_key(|&(cell, home)| apart(cell, home).to_bits());
    pairs.truncate((pieces.len() as f32 * TRUSTED_SHARE) as usize);
    pairs
}

/// For each channel, the weights of [`Light::terms`] that turn the board's values into the picture's.
struct Light([[f32; 5]; 3]);

impl Light {
    /// An offset, a gain, a bend as of another gamma, and a gain that changes across the board.
    fn terms(board: &Grid, cell: usize, value: f32) -> [f32; 5] {
        let (columns, rows) = board.size();
        let (x, y) =
            ((cell % columns) as f32 / columns as f32, (cell / columns) as f32 / rows as f32);
        [1.0, value, value * (1.0 - value / 255.0), value * (x - 0.5), value * (y - 0.5)]
    }

    fn fit(board: &Grid, pieces: &[Patch], homes: &[Patch], pairs: &[(usize, usize)]) -> Self {
        /// How firmly a plain picture, which shows little of the light, leaves it unchanged.
        const STIFFNESS: f64 = 10.0;
        Self([0, 1, 2].map(|at| {
            let mut system = LeastSquares::new();
            for &(cell, home) in pairs {
                for (seen, wanted) in pieces[cell].iter().zip(&homes[home]) {
                    system.add(Self::terms(board, cell, seen[at]), wanted[at] - seen[at]);
                }
            }
            (1..5).for_each(|unknown| {
                system.hold_near_zero(unknown, STIFFNESS * (pairs.len() * pieces[0].len()) as f64)
            });
            system.solve().unwrap_or_default()
        }))
    }

    fn apply(&self, board: &Grid, mut pieces: Vec<Patch>) -> Vec<Patch> {
        for (cell, piece) in pieces.iter_mut().enumerate() {
            let change = |colour: &Colour, at: usize| {
                Self::terms(board, cell, colour[at])
                    .iter()
                    .zip(self.0[at])
                    .map(|(term, weight)| term * weight)
                    .sum::<f32>()
            };
            piece
                .iter_mut()
                .for_each(|colour| *colour = [0, 1, 2].map(|at| colour[at] + change(colour, at)));
        }
        pieces
    }
}
