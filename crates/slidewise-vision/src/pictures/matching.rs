//! Reads a picture puzzle by matching its pieces to the finished picture.

use super::alignment::{Alignment, Comparison};
use super::grid::Grid;
use super::patch::{Detail, Patch, distance, first_alike, texture, tiles_and_goal};
use super::spare;
use super::view::SearchImage;
use crate::assignment::{Costs, Margin};
use crate::geometry::median;
use crate::reading::SureMargins;
use crate::{Doubt, Hints, Method, Reading};

/// The parts along a piece's side while grids compete, and for the final reading.
const COARSE: usize = 4;
const FINE: usize = 10;
/// How many grids are tried besides the usual sizes, and how many get a close look.
const MAX_GRIDS: usize = 8;
const MAX_FINALISTS: usize = 3;
/// How many unusual crops are tried for each of the best grids.
const TRIES: [usize; 5] = [5, 3, 2, 1, 1];
/// Differences below this, in levels of 255, are noise. A cost is the logarithm of a difference.
const NOISE: f32 = 1.5;
/// The cost of a missing piece that is not the last, and of a blank that is not plain.
const UNUSUAL_MISSING: f32 = 0.9;
const TEXTURED_BLANK: f32 = 0.7;
/// A cell with this much [`texture`] is not plain at all.
const FULL_TEXTURE: f32 = 14.0;
/// A cell is sure if every board with another piece there costs this much more,
const SURE_MARGINS: SureMargins =
    SureMargins { same_parity: 0.3, over_unsolvable: 0.3, over_solvable: 0.45 };
/// and if its piece differs from its home by at most this share of how it differs from most.
const SURE_RATIO: f32 = 0.55;
/// The mean evidence of the pieces of a sure board, and of any board.
const SURE_EVIDENCE: f32 = 0.7;
const LEAST_EVIDENCE: f32 = 0.3;
/// Their [likeness](Detail::likeness) to their homes in a sure board. The right picture mostly gives
/// over 0.9, and another one 0.3, or up to 0.65 if both are smooth.
const SURE_LIKENESS: f32 = 0.8;
/// The least likeness of any board: if its colours match clearly, if they do not, and if it has so
/// few pieces that they are like some part of any smooth picture.
const LEAST_LIKENESS_OF_CLEAR: f32 = 0.4;
const LEAST_LIKENESS: f32 = 0.7;
const LEAST_LIKENESS_OF_FEW: f32 = 0.8;
/// In a photo, whose colours are less reliable, perfect likeness lowers a piece's cost by this,
const LIKENESS_WEIGHT: f32 = 1.2;
/// which widens the margins, so they count only this much.
const PHOTO_MARGIN: f32 = 0.6;
/// Fewer pieces than this match some part of a picture by chance.
const LEAST_SURE_CELLS: usize = 6;

/// A reading, and how much of the image it explains.
pub(super) struct Match {
    pub reading: Reading,
    pub score: f32,
    /// The [likeness](Detail::likeness) of the more detailed pieces to their homes.
    pub likeness: f32,
}

/// The best reading in a view. Unless the size is given, a grid may lack a row or a column.
pub(super) fn read(view: &SearchImage, picture: &SearchImage, hints: &Hints) -> Option<Match> {
    // A nearly solved board has few seams, so the usual sizes are always tried.
    let is_tried = |&(rank, grid): &(usize, &Grid)| {
        rank < MAX_GRIDS || matches!(grid.size(), (3, 3) | (4, 4) | (5, 5))
    };
    let mut rivals = Vec::new();
    for (rank, &grid) in view.grids.iter().enumerate().filter(is_tried) {
        let tries = TRIES.get(rank).copied().unwrap_or(0);
        for mut alignment in Alignment::rough(view, grid, picture, tries) {
            alignment.refine(COARSE, &[0.12, 0.06, 0.06, 0.03]);
            rivals.push((score(&alignment), alignment));
        }
    }
    tiny_sort::stable::sort_by(&mut rivals, |a, b| b.0.total_cmp(&a.0));
    let finalists = rivals.into_iter().take(MAX_FINALISTS).filter_map(|(_, mut alignment)| {
        loop {
            alignment.refine(COARSE, &[0.08, 0.04, 0.04, 0.02, 0.02]);
            let neighbours = alignment
                .neighbours(hints.size.is_none())
                .into_iter()
                .map(|other| (score(&other), other));
            match neighbours.max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((better, other)) if better > score(&alignment).max(0.0) * 1.02 => {
                    alignment = other
                }
                _ => break,
            }
        }
        alignment.refine(FINE, &[0.02, 0.01, 0.01, 0.005]);
        conclude(&alignment, view, hints)
    });
    finalists.max_by(|a, b| a.score.total_cmp(&b.score))
}

fn score(alignment: &Alignment) -> f32 {
    Matching::new(&alignment.compare(COARSE), None, None).score(&alignment.board)
}

fn conclude(alignment: &Alignment, view: &SearchImage, hints: &Hints) -> Option<Match> {
    let comparison = alignment.compare(FINE);
    let mut known_blank = hints.blank_cell(alignment.board.size());
    let mut matching = Matching::new(&comparison, known_blank, None);
    let is_full = known_blank.is_none() && matching.ratios[matching.blank] < SURE_RATIO;
    let missing = matching.homes[matching.blank];
    let spare = spare::find(alignment, &comparison, Some(missing))
        .or_else(|| spare::find(alignment, &comparison, None).filter(|_| is_full));
    if let Some((slot, corner)) = spare {
        known_blank = if slot.is_empty { Some(corner) } else { known_blank };
        matching = Matching::new(&comparison, known_blank, Some(corner));
    }
    let Matching { homes, blank, ratios, .. } = &matching;
    let likeness = matching.likeness;
    let margin_share = if view.is_photo { PHOTO_MARGIN } else { 1.0 };
    let least = match homes.len() {
        ..=LEAST_SURE_CELLS => LEAST_LIKENESS_OF_FEW,
        _ if matching.evidence() >= 1.0 => LEAST_LIKENESS_OF_CLEAR,
        _ => LEAST_LIKENESS,
    };
    if matching.evidence() < LEAST_EVIDENCE || likeness < least {
        return None;
    }
    let cells = homes.len();
    let alike = first_alike(&alignment.picture.patches(&alignment.crop, FINE, 0.03));
    let label = |home: usize| alike.get(home).copied().unwrap_or(cells);
    // Identical pieces and an unknown missing one leave parity little to say.
    let margins = matching.costs.margins(&matching.columns, label, |_, _| false);
    let mut margins: Vec<f32> = margins.iter().map(|it| it.least() * margin_share).collect();
    margins[*blank] = margins[*blank].min(margins[cells]);
    margins.truncate(cells);
    for cell in 0..cells {
        let matches = ratios[cell] < SURE_RATIO;
        // A blank that shows the missing piece may be no blank.
        let is_odd = if cell == *blank {
            known_blank.is_none() && matches && texture(&comparison.pieces[cell]) > FULL_TEXTURE
        } else {
            !matches
        };
        if is_odd {
            margins[cell] = 0.0;
        }
    }
    let (tiles, goal) = tiles_and_goal(homes, *blank, &alike);
    let board = &alignment.board;
    let mut reading = Reading::new(
        board.across.count,
        tiles,
        goal,
        Method::Picture,
        &view.map.after(&board.map()),
    );
    reading.doubt_cells(&margins.into_iter().map(Margin::both).collect::<Vec<_>>(), SURE_MARGINS);
    reading.spare = spare.map(|(slot, _)| slot);
    // The seams of a toy take in the line of its spare slot.
    let extent = spare.map_or(*board, |(slot, _)| {
        board.grown((0..reading.height as isize).contains(&slot.row), (0, 1))
    });
    let is_rival =
        |grid: &Grid| grid.support() > 1.1 * extent.support() && grid.area() > 1.1 * extent.area();
    if matching.evidence() < SURE_EVIDENCE
        || likeness < SURE_LIKENESS
        || cells < LEAST_SURE_CELLS
        || view.grids.iter().any(is_rival)
        || alignment.goes_on(COARSE, spare.is_some())
    {
        reading.doubts.push(Doubt::Extent);
    }
    Some(Match { reading, score: matching.score(board), likeness })
}

/// The cheapest assignment of pieces to homes. One more column stands for being the blank, and one
/// more row for being the missing piece.
struct Matching {
    costs: Costs,
    columns: Vec<usize>,
    blank: usize,
    /// The home of each cell's piece. The blank has that of the missing piece.
    homes: Vec<usize>,
    /// How each piece differs from its home, as a share of how it differs from most homes.
    ratios: Vec<f32>,
    /// The median likeness of the more detailed half of the pieces to their homes.
    likeness: f32,
    /// That, or in a photo the mean of all, which a line of the table around the board lowers.
    detail: f32,
}

impl Matching {
    /// The `blank` cell and the home of the `missing` piece may be known.
    fn new(
        Comparison { pieces, homes, is_photo, .. }: &Comparison,
        blank: Option<usize>,
        missing: Option<usize>,
    ) -> Self {
        let cells = pieces.len();
        let details = |patches: &[Patch]| patches.iter().map(|it| Detail::of(it)).collect();
        let [seen, wanted]: [Vec<_>; 2] = [details(pieces), details(homes)];
        let apart = |cell: usize, home: usize| {
            let likeness = if *is_photo { seen[cell].likeness(&wanted[home]) } else { 0.0 };
            (distance(&pieces[cell], &homes[home]) + NOISE) * (-LIKENESS_WEIGHT * likeness).exp()
        };
        let distances: Vec<Vec<f32>> =
            (0..cells).map(|cell| (0..cells).map(|home| apart(cell, home)).collect()).collect();
        let nearest: Vec<f32> =
            distances.iter().map(|row| row.iter().copied().fold(f32::MAX, f32::min)).collect();
        let typical = median(nearest.iter().copied());
        let costs = Costs::from_fn(cells + 1, |cell, home| match (cell < cells, home < cells) {
            (true, true) => distances[cell][home].ln(),
            (true, false) if blank.is_some_and(|blank| blank != cell) => Costs::IMPOSSIBLE,
            (false, true) if missing.is_some_and(|missing| missing != home) => Costs::IMPOSSIBLE,
            // To be the blank costs as much as to match well, so the cell that matches nothing gains most.
            (true, false) => {
                nearest[cell].min(typical).ln()
                    + TEXTURED_BLANK * (texture(&pieces[cell]) / FULL_TEXTURE).min(1.0)
            }
            (false, true) if home + 1 == cells => 0.0,
            (false, true) => UNUSUAL_MISSING,
            (false, false) => Costs::IMPOSSIBLE,
        });
        let columns = costs.assign();
        let blank = columns.iter().position(|&home| home == cells).expect("every column is taken");
        let mut homes = columns.clone();
        homes.swap_remove(blank);
        // The upper quartile, since half of a picture may be one sky.
        let usual = |row: &[f32]| {
            let middle = median(row.iter().copied());
            median(row.iter().copied().filter(|&distance| distance >= middle))
        };
        let ratios =
            distances.iter().zip(&homes).map(|(row, &home)| row[home] / usual(row)).collect();
        let tiles = || (0..cells).filter(|&cell| cell != blank);
        let usual = median(tiles().map(|cell| texture(&pieces[cell])));
        let detailed = tiles().filter(|&cell| texture(&pieces[cell]).total_cmp(&usual).is_ge());
        let to_home = |cell: usize| seen[cell].likeness(&wanted[homes[cell]]);
        let likeness = median(detailed.map(to_home));
        let detail = match is_photo {
            true => tiles().map(to_home).sum::<f32>() / (cells - 1) as f32,
            false => likeness,
        };
        Self { costs, columns, blank, homes, ratios, likeness, detail }
    }

    /// How well the pieces match on average: 0 for no better than chance, and 1 for clearly.
    fn evidence(&self) -> f32 {
        /// The ratios that stand for those two.
        const CHANCE: f32 = 0.55;
        const CLEAR: f32 = 0.2;
        let pieces = self.ratios.iter().enumerate().filter(|&(cell, _)| cell != self.blank);
        // Beyond a clear match there is little more to gain.
        let evidence = pieces
            .map(|(_, ratio)| (CHANCE / ratio).ln() / (CHANCE / CLEAR).ln())
            .map(|it| it.min(0.7 + 0.3 * it));
        evidence.sum::<f32>() / (self.ratios.len() - 1) as f32
    }

    /// A part of a nearly solved board matches as well as the whole, so area counts too. Any smooth
    /// ground has the colours of some smooth part of a picture, so the pieces' detail counts as well.
    fn score(&self, board: &Grid) -> f32 {
        let beyond_chance = 1.0 - 2.0 / board.cells() as f32;
        let detail = self.detail.max(0.05);
        self.evidence()
            * detail
            * beyond_chance
            * board.area().powf(0.25)
            * (0.05 + board.strength.max(0.0))
    }
}
