//! What the nodes in and around a lattice show, and which rectangle of them is likeliest a board.

use std::ops::Range;

use super::labels::Label;
use super::lattice::{LatticeIndex, nodes};
use crate::MAX_SIDE;
use crate::assignment::Costs;

/// No tile is less likely than this in any cell, since the network meets designs unlike any it saw.
const LEAST_LIKELIHOOD: f32 = 5e-4;
/// The chance that a label which is no tile has any one value.
const CHANCE_VALUE: f32 = 0.02;
/// Some designs show the last number where the blank is.
const NUMBERED_BLANK: f32 = 0.01;
/// A board needs this much evidence, which is nearly that of three clear numbers.
pub(super) const LEAST_EVIDENCE: f32 = 9.0;
/// A label is legible if one value has this probability.
pub(super) const LEGIBLE: f32 = 0.5;

/// A rectangle of nodes.
#[derive(Clone)]
pub(super) struct Window {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
}

/// A step out of a window: to the left, to the right, up and down.
pub(super) const SIDES: [LatticeIndex; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

impl Window {
    pub fn nodes(&self) -> impl Iterator<Item = LatticeIndex> + use<> {
        nodes(self.columns.clone(), self.rows.clone())
    }

    pub fn size(&self) -> (usize, usize) {
        (self.columns.len(), self.rows.len())
    }

    pub fn cells(&self) -> usize {
        self.columns.len() * self.rows.len()
    }

    pub fn contains(&self, (column, row): LatticeIndex) -> bool {
        self.columns.contains(&column) && self.rows.contains(&row)
    }

    /// The node in a column and a row that are counted from the window's top left.
    pub fn node(&self, (column, row): (isize, isize)) -> LatticeIndex {
        (self.columns.start + column as i32, self.rows.start + row as i32)
    }

    /// The window with one more line on one of its [`SIDES`].
    pub fn grown(&self, (right, down): LatticeIndex) -> Self {
        let grown = |range: &Range<i32>, by: i32| range.start + by.min(0)..range.end + by.max(0);
        Self { columns: grown(&self.columns, right), rows: grown(&self.rows, down) }
    }

    /// The line of nodes that lies beyond one of its [`SIDES`].
    pub fn beyond(&self, side: LatticeIndex) -> impl Iterator<Item = LatticeIndex> {
        self.grown(side).nodes().filter(|&node| !self.contains(node))
    }
}

/// How likely a cell is to look as it does, if it holds `tile` on a board of so many `cells`.
pub(super) fn likelihood(cell: &Label, tile: usize, cells: usize) -> f32 {
    match tile {
        0 => 1.0 - cell.presence + cell.shows(0) + NUMBERED_BLANK * cell.shows(cells),
        _ => cell.shows(tile),
    }
}

/// The log of how much likelier a cell is to be clutter than a tile of this `likelihood`.
fn cost(cell: &Label, likelihood: f32) -> f32 {
    let as_clutter = 1.0 - cell.presence + cell.presence * CHANCE_VALUE;
    // Garbled numbers, as at the horizon of a wild lattice, count as unreadable.
    (as_clutter / (likelihood + LEAST_LIKELIHOOD)).ln().min(-LEAST_LIKELIHOOD.ln())
}

/// The cost of each cell holding each tile, where the `blank` cell may be known.
pub(super) fn costs(cells: &[&Label], blank: Option<usize>) -> Costs {
    Costs::from_fn(cells.len(), |cell, tile| match blank {
        Some(blank) if (cell == blank) != (tile == 0) => Costs::IMPOSSIBLE,
        Some(_) if tile == 0 => 0.0,
        _ => cost(cells[cell], likelihood(cells[cell], tile, cells.len())),
    })
}

/// What each node in and around a lattice shows.
pub(super) struct Survey {
    pub extent: Window,
    pub labels: Vec<Label>,
}

impl Survey {
    fn index(&self, node @ (column, row): LatticeIndex) -> Option<usize> {
        let Window { columns, rows } = &self.extent;
        self.extent.contains(node).then(|| {
            (row - rows.start) as usize * columns.len() + (column - columns.start) as usize
        })
    }

    pub fn label(&self, node: LatticeIndex) -> Option<&Label> {
        self.index(node).map(|at| &self.labels[at])
    }

    /// The values of the legible labels among some nodes.
    pub fn legible(
        &self,
        nodes: impl Iterator<Item = LatticeIndex>,
    ) -> impl Iterator<Item = usize> {
        nodes.filter_map(|node| self.label(node)?.value(LEGIBLE))
    }

    /// The window with the most evidence. Windows are tried in the order of a bound that lets each
    /// cell have its best tile, so few need an assignment.
    pub fn best_window(&self, size: Option<(usize, usize)>) -> Option<(Window, f32)> {
        // For each node, its least cost as any of the tiles from 1 to each number.
        let least_costs = |cell: &Label| -> Vec<f32> {
            let best = (1..MAX_SIDE * MAX_SIDE).scan(0.0, |best: &mut f32, tile| {
                *best = best.max(cell.shows(tile));
                Some(cost(cell, *best))
            });
            best.collect()
        };
        let least_costs: Vec<_> = self.labels.iter().map(least_costs).collect();
        let indices = |window: &Window| {
            window.nodes().filter_map(|node| self.index(node)).collect::<Vec<_>>()
        };
        let mut windows = Vec::new();
        for columns in spans(&self.extent.columns, size.map(|size| size.0)) {
            for rows in spans(&self.extent.rows, size.map(|size| size.1)) {
                let window = Window { columns: columns.clone(), rows };
                let (mut bound, mut blank_saving) = (0.0, f32::MIN);
                for at in indices(&window) {
                    let (cell, as_tile) = (&self.labels[at], least_costs[at][window.cells() - 2]);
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
            let costs = costs(
                &indices(&window).into_iter().map(|at| &self.labels[at]).collect::<Vec<_>>(),
                None,
            );
            let evidence = -costs.total(&costs.assign());
            if evidence > most {
                (best, most) = (Some(window), evidence);
            }
        }
        Some((best?, most))
    }

    /// The sides of a window beyond which a line holds enough labels to belong to the board. The
    /// smallest boards turn up by chance within larger ones, so for them one label is enough.
    pub fn labelled_sides(&self, window: &Window) -> impl Iterator<Item = LatticeIndex> {
        SIDES.into_iter().filter(|&side| {
            let half = window.beyond(side).count().div_ceil(2).max(2);
            self.legible(window.beyond(side)).count() >= if window.cells() <= 6 { 1 } else { half }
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
