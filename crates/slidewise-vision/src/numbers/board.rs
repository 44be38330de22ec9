//! Chooses the part of a lattice that is a board, and the likeliest permutation of its tiles.

use std::ops::Range;

use super::digits::{self, Digits, Variation};
use super::lattice::{Lattice, LatticeIndex, nodes, place, widened};
use crate::assignment::Costs;
use crate::geometry::{Homography, point};
use crate::raster::Pyramid;
use crate::reading::blank_last;
use crate::{Doubt, MAX_SIDE, Method, Reading};

/// No tile is less likely than this in any cell, since the network meets designs unlike any it saw.
const LEAST_LIKELIHOOD: f32 = 5e-4;
/// The chance that a number which is no tile has any one value.
const CHANCE_VALUE: f32 = 0.02;
/// Some designs show the last number where the blank is.
const NUMBERED_BLANK: f32 = 0.01;
/// A cell is sure if every board with another tile there is less likely by this natural logarithm,
const SURE_MARGIN: f32 = 7.0;
/// and if its tile is at least this likely by its looks alone.
const SURE_LIKELIHOOD: f32 = 0.05;
/// A board needs this much evidence, which is nearly that of three clear numbers.
const LEAST_EVIDENCE: f32 = 9.0;

const PLAIN: &[Variation] = &[(0.0, 0.0, 1.0)];
const VARIED: &[Variation] = &[
    (0.0, 0.0, 1.0),
    (-0.1, 0.04, 0.88),
    (0.1, -0.04, 0.94),
    (0.06, 0.05, 1.08),
    (-0.06, -0.05, 1.16),
];

/// A reading, and the log of how much likelier its cells are as that board than as clutter.
pub(super) struct Candidate {
    pub reading: Reading,
    pub evidence: f32,
    /// In pixels.
    pub digit_height: f32,
}

impl Candidate {
    /// Whether this is surely a board, even if some of it is in doubt.
    pub fn is_mostly_clear(&self) -> bool {
        self.evidence > 2.0 * LEAST_EVIDENCE
            && 2 * self.reading.doubtful.len() < self.reading.tiles.len()
    }
}

/// A rectangle of nodes.
#[derive(Clone)]
struct Window {
    columns: Range<i32>,
    rows: Range<i32>,
}

impl Window {
    fn nodes(&self) -> impl Iterator<Item = LatticeIndex> {
        nodes(self.columns.clone(), self.rows.clone())
    }

    fn cells(&self) -> usize {
        self.columns.len() * self.rows.len()
    }
}

/// What each node in and around a lattice shows.
struct Survey {
    extent: Window,
    digits: Vec<Digits>,
}

/// The likeliest board on a lattice, of the given `size` if there is one.
pub(super) fn read(
    image: &Pyramid,
    lattice: &Lattice,
    size: Option<(usize, usize)>,
) -> Option<Candidate> {
    let look = |window: &Window, variations| {
        let frames: Vec<_> = window.nodes().map(|node| lattice.frame(node)).collect();
        digits::read(image, &frames, variations)
    };
    let extent = Window { columns: widened(&lattice.columns), rows: widened(&lattice.rows) };
    let survey = Survey { digits: look(&extent, PLAIN), extent };
    let window = survey.best_window(size)?;

    let cells = look(&window, VARIED);
    let costs = costs(&cells.iter().collect::<Vec<_>>());
    let tiles = costs.assign();
    let likelihoods: Vec<f32> =
        cells.iter().zip(&tiles).map(|(cell, &tile)| likelihood(cell, tile, tiles.len())).collect();
    let legible = likelihoods.iter().filter(|&&likelihood| likelihood > 0.3).count();
    let evidence = -costs.total(&tiles);
    if evidence < LEAST_EVIDENCE || 2 * legible <= tiles.len() {
        return None;
    }

    let mut margins = costs.margins(&tiles, |tile| tile);
    for (margin, likelihood) in margins.iter_mut().zip(likelihoods) {
        if likelihood < SURE_LIKELIHOOD {
            *margin = 0.0;
        }
    }
    let corner = place((window.columns.start, window.rows.start)) - point(0.5, 0.5);
    let grid = lattice.map.after(&Homography::affine(corner, point(1.0, 0.0), point(0.0, 1.0)));
    let (numbers, goal) =
        (tiles.iter().map(|&tile| tile as u16).collect(), blank_last(tiles.len()));
    let mut reading = Reading::new(window.columns.len(), numbers, goal, Method::Numbers, &grid);
    reading.doubt_cells(&margins, SURE_MARGIN);
    if size.is_none() && survey.goes_on_beyond(&window) {
        reading.doubts.push(Doubt::Extent);
    }
    let digit_height = lattice.digit_share * grid.steps(point(1.0, 1.0))[1].length();
    Some(Candidate { reading, evidence, digit_height })
}

/// How likely a cell is to look as it does, if it holds `tile` on a board of so many `cells`.
fn likelihood(cell: &Digits, tile: usize, cells: usize) -> f32 {
    match tile {
        0 => 1.0 - cell.is_number + cell.shows(0) + NUMBERED_BLANK * cell.shows(cells),
        _ => cell.shows(tile),
    }
}

/// The log of how much likelier a cell is to be clutter than a tile of this `likelihood`.
fn cost(cell: &Digits, likelihood: f32) -> f32 {
    let as_clutter = 1.0 - cell.is_number + cell.is_number * CHANCE_VALUE;
    // Garbled numbers, as at the horizon of a wild lattice, count as unreadable.
    (as_clutter / (likelihood + LEAST_LIKELIHOOD)).ln().min(-LEAST_LIKELIHOOD.ln())
}

fn costs(cells: &[&Digits]) -> Costs {
    Costs::from_fn(cells.len(), |cell, tile| {
        cost(cells[cell], likelihood(cells[cell], tile, cells.len()))
    })
}

impl Survey {
    fn index(&self, (column, row): LatticeIndex) -> Option<usize> {
        let Window { columns, rows } = &self.extent;
        let is_within = columns.contains(&column) && rows.contains(&row);
        is_within.then(|| {
            (row - rows.start) as usize * columns.len() + (column - columns.start) as usize
        })
    }

    /// The window with the most evidence. Windows are tried in the order of a bound that lets each
    /// cell have its best tile, so few need an assignment.
    fn best_window(&self, size: Option<(usize, usize)>) -> Option<Window> {
        // For each node, its least cost as any of the tiles from 1 to each number.
        let least_costs = |cell: &Digits| -> Vec<f32> {
            let best = (1..MAX_SIDE * MAX_SIDE).scan(0.0, |best: &mut f32, tile| {
                *best = best.max(cell.shows(tile));
                Some(cost(cell, *best))
            });
            best.collect()
        };
        let least_costs: Vec<_> = self.digits.iter().map(least_costs).collect();
        let indices = |window: &Window| {
            window.nodes().filter_map(|node| self.index(node)).collect::<Vec<_>>()
        };
        let mut windows = Vec::new();
        for columns in spans(&self.extent.columns, size.map(|size| size.0)) {
            for rows in spans(&self.extent.rows, size.map(|size| size.1)) {
                let window = Window { columns: columns.clone(), rows };
                let (mut bound, mut blank_saving) = (0.0, f32::MIN);
                for at in indices(&window) {
                    let (cell, as_tile) = (&self.digits[at], least_costs[at][window.cells() - 2]);
                    bound -= as_tile;
                    blank_saving =
                        blank_saving.max(as_tile - cost(cell, likelihood(cell, 0, window.cells())));
                }
                windows.push((bound + blank_saving, window));
            }
        }
        tiny_sort::stable::sort_by(&mut windows, |a, b| b.0.total_cmp(&a.0));
        // A second, closer look may add to the evidence.
        let (mut best, mut most) = (None, LEAST_EVIDENCE / 2.0);
        for (bound, window) in windows {
            if bound <= most {
                break;
            }
            let costs =
                costs(&indices(&window).into_iter().map(|at| &self.digits[at]).collect::<Vec<_>>());
            let evidence = -costs.total(&costs.assign());
            if evidence > most {
                (best, most) = (Some(window), evidence);
            }
        }
        best
    }

    /// Whether a line of nodes beside the window holds enough numbers to belong to the board. The
    /// smallest boards turn up by chance within larger ones, so for them one number is enough.
    fn goes_on_beyond(&self, window: &Window) -> bool {
        let Window { columns, rows } = window;
        let before = |range: &Range<i32>| range.start - 1..range.start;
        let after = |range: &Range<i32>| range.end..range.end + 1;
        let sides = [
            (before(columns), rows.clone()),
            (after(columns), rows.clone()),
            (columns.clone(), before(rows)),
            (columns.clone(), after(rows)),
        ];
        sides.into_iter().any(|(columns, rows)| {
            let enough = if window.cells() <= 6 {
                1
            } else {
                (columns.len() * rows.len()).div_ceil(2).max(2)
            };
            let line = nodes(columns, rows).filter_map(|node| self.index(node));
            line.filter(|&at| self.digits[at].clarity() > 0.5).count() >= enough
        })
    }
}

/// The parts of a range that could be a side of a board, of the given `length` if there is one.
fn spans(range: &Range<i32>, length: Option<usize>) -> impl Iterator<Item = Range<i32>> {
    let lengths = length.map_or(2..=MAX_SIDE, |length| length..=length);
    lengths.flat_map(|length| {
        (range.start..=range.end - length as i32).map(move |start| start..start + length as i32)
    })
}
