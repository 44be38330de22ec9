//! Reads a picture puzzle by matching its pieces to the finished picture.

use super::alignment::{Alignment, Comparison};
use super::grid::Grid;
use super::patch::{distance, first_alike, likeness, texture, tiles_and_goal};
use super::spare;
use super::view::SearchImage;
use crate::assignment::Costs;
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
const SURE_MARGINS: SureMargins = SureMargins { solvable: 0.3, unsolvable: 0.45 };
/// and if its piece differs from its home by at most this share of how it differs from most.
const SURE_RATIO: f32 = 0.55;
/// The mean evidence of the pieces of a sure board, and of any board.
const SURE_EVIDENCE: f32 = 0.7;
const LEAST_EVIDENCE: f32 = 0.3;
/// Their [`likeness`] to their homes in both cases. Pieces of another picture reach about 0.3.
const SURE_LIKENESS: f32 = 0.5;
const LEAST_LIKENESS: f32 = 0.4;
/// A few pieces are like some part of any smooth picture.
const LEAST_LIKENESS_OF_FEW: f32 = 0.8;
/// Fewer pieces than this match some part of a picture by chance.
const LEAST_SURE_CELLS: usize = 6;

/// A reading, and how much of the image it explains.
pub(super) struct Match {
    pub reading: Reading,
    pub score: f32,
    /// The [`likeness`] of the more detailed pieces to their homes.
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
        for mut alignment in
            Alignment::rough(&view.sums, grid, &picture.sums, &picture.grids, tries)
        {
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
    let likeness = matching.likeness(&comparison);
    let least =
        if homes.len() <= LEAST_SURE_CELLS { LEAST_LIKENESS_OF_FEW } else { LEAST_LIKENESS };
    if matching.evidence() < LEAST_EVIDENCE || likeness < least {
        return None;
    }
    let cells = homes.len();
    let alike = first_alike(&alignment.picture.patches(&alignment.crop, FINE, 0.03));
    let mut margins =
        matching.costs.margins(&matching.columns, |home| alike.get(home).copied().unwrap_or(cells));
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
    reading.doubt_cells(&margins, SURE_MARGINS);
    reading.spare = spare.map(|(slot, _)| slot);
    // The seams of a toy take in the line of its spare slot.
    let extent = spare.map_or(*board, |(slot, _)| {
        board.grown((0..reading.height as isize).contains(&slot.row), (0, 1))
    });
    let is_rival =
        |grid: &Grid| grid.support() > 1.1 * board.support() && grid.area() > 1.1 * extent.area();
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
}

impl Matching {
    /// The `blank` cell and the home of the `missing` piece may be known.
    fn new(
        Comparison { pieces, homes, .. }: &Comparison,
        blank: Option<usize>,
        missing: Option<usize>,
    ) -> Self {
        let cells = pieces.len();
        let distances: Vec<Vec<f32>> = pieces
            .iter()
            .map(|piece| homes.iter().map(|home| distance(piece, home) + NOISE).collect())
            .collect();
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
        Self { costs, columns, blank, homes, ratios }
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

    /// The median [`likeness`] of the more detailed half of the pieces to their homes.
    fn likeness(&self, Comparison { pieces, homes, .. }: &Comparison) -> f32 {
        let cells = || (0..pieces.len()).filter(|&cell| cell != self.blank);
        let usual = median(cells().map(|cell| texture(&pieces[cell])));
        let detailed = cells().filter(|&cell| texture(&pieces[cell]).total_cmp(&usual).is_ge());
        median(detailed.map(|cell| likeness(&pieces[cell], &homes[self.homes[cell]])))
    }

    /// A part of a nearly solved board matches as well as the whole, so area counts too.
    fn score(&self, board: &Grid) -> f32 {
        let beyond_chance = 1.0 - 2.0 / board.cells() as f32;
        self.evidence() * beyond_chance * board.area().powf(0.25) * (0.05 + board.strength.max(0.0))
    }
}
