//! Evaluates the network incrementally, for one node after another.
//!
//! No node stores a board or the network's hidden sums. The nodes of a layer are in tree order, so
//! each is only a few moves from the one before. One [`Scorer`] undoes moves back to their common
//! ancestor and makes the others, in time that does not depend on the size of the board.

use super::features::{PLACES, TERM_FACTOR};
use super::hidden::{Hidden, dot};
use super::history::{History, Link};
use super::network::{BLANK, CellFacts, Network, Stamp, ViewWeights};

/// The hidden sums of one view of one board.
struct Windows<'a> {
    stamps: &'a [Stamp],
    /// The windows in a row.
    stride: usize,
    /// By [`CellFacts::corner`].
    tokens: Vec<u8>,
    sums: Vec<Hidden>,
}

impl<'a> Windows<'a> {
    fn new(view: &'a ViewWeights, stride: usize) -> Self {
        let (tokens, sums) = (vec![BLANK; view.biases.len()], view.biases.clone());
        Self { stamps: &view.stamps, stride, tokens, sums }
    }

    #[inline(always)]
    fn set(&mut self, cell: &CellFacts, token: u8) {
        let corner = cell.corner as usize;
        let old = std::mem::replace(&mut self.tokens[corner], token);
        let (old, new) = (&self.stamps[usize::from(old)], &self.stamps[usize::from(token)]);
        let (sums, stride) = (&mut self.sums[corner..], self.stride);
        for row in 0..3 {
            let sums = &mut sums[row * stride..][..3];
            for (window, place) in sums.iter_mut().zip(3 * row..PLACES) {
                *window = window.plus(&new[place]).minus(&old[place]);
            }
        }
    }

    /// The change in the hidden units, summed over all windows, if `token` came to `to`, and the
    /// one in `from` went. `from` lies `DOWN` rows below `to` and `RIGHT` columns to its right.
    #[inline(always)]
    fn change<const DOWN: isize, const RIGHT: isize>(
        &self,
        from: &CellFacts,
        to: &CellFacts,
        token: u8,
    ) -> Hidden {
        let old = &self.stamps[usize::from(self.tokens[from.corner as usize])];
        let new = &self.stamps[usize::from(token)];
        let (rows, columns) = (3 + DOWN.abs(), 3 + RIGHT.abs());
        let corner = if DOWN + RIGHT < 0 { from } else { to }.corner as usize;
        let place = |row: isize, column: isize| {
            let inside = (0..3).contains(&row) && (0..3).contains(&column);
            inside.then_some((row * 3 + column) as usize)
        };
        let mut change = Hidden::ZERO;
        for row in 0..rows {
            let sums = &self.sums[corner + row as usize * self.stride..][..columns as usize];
            for column in 0..columns {
                let before = sums[column as usize];
                let mut after = before;
                if let Some(place) = place(row - DOWN.max(0), column - RIGHT.max(0)) {
                    after = after.minus(&old[place]);
                }
                if let Some(place) = place(row + DOWN.min(0), column + RIGHT.min(0)) {
                    after = after.plus(&new[place]);
                }
                change = change.plus(&after.rectified().minus(&before.rectified()));
            }
        }
        change
    }
}

/// One board of a pass, and its hidden sums.
pub(crate) struct Scorer<'a> {
    network: &'a Network,
    /// The board, as the home of what stands in each cell.
    pub homes: Vec<u16>,
    /// The moves of the [`History::trunk`] that have been made.
    trunk: usize,
    /// The path on from the trunk. For its start and for each layer, the blank's cell and the
    /// node's index.
    branch: Vec<(u16, u32)>,
    /// The board that the sums are for. It differs from `homes` at most in the `touched` cells.
    summed: Vec<u16>,
    touched: Vec<u16>,
    by_cell: Windows<'a>,
    by_home: Windows<'a>,
}

impl<'a> Scorer<'a> {
    /// The bytes that a scorer takes for each cell.
    pub const BYTES_PER_CELL: usize = 2 * (size_of::<Hidden>() + 1) + 3 * size_of::<u16>();

    pub fn new(network: &'a Network, root: &[u16]) -> Self {
        let grid = network.grid;
        let [by_cell, by_home] =
            network.views.each_ref().map(|it| Windows::new(it, grid.width + 2));
        Self {
            network,
            homes: root.to_vec(),
            trunk: 0,
            branch: vec![(grid.blank(root) as u16, 0)],
            summed: vec![grid.blank_home as u16; root.len()],
            touched: (0..root.len()).map(|cell| cell as u16).collect(),
            by_cell,
            by_home,
        }
    }

    /// Goes to the end of the trunk. It is needed whenever the history has changed.
    pub fn rewind(&mut self, history: &History) {
        let Self { network, homes, branch, touched, .. } = self;
        let back = branch.iter().rev().map(|&(cell, _)| cell);
        let mut blank = usize::from(branch[branch.len() - 1].0);
        for to in back.chain(history.trunk[self.trunk..].iter().copied()) {
            network.grid.push(std::mem::replace(&mut blank, to.into()), to.into(), |from, to| {
                homes.swap(from, to);
                touched.push(from as u16);
            });
        }
        self.trunk = history.trunk.len();
        // A placeholder path that matches no node, so that the next visit starts from the trunk.
        branch.clear();
        branch.resize(history.layers.len() + 1, (blank as u16, u32::MAX));
    }

    /// Turns the board into that of a node of the last layer. Without `PUSHES`, each move is a step.
    #[inline(always)]
    pub fn visit<const PUSHES: bool>(&mut self, history: &History, mut node: u32) {
        let (grid, layers, homes) = (self.network.grid, &history.layers[..], &mut self.homes[..]);
        let (branch, mut fork) = (&mut self.branch[..layers.len() + 1], layers.len());
        let mut blank = usize::from(branch[fork].0);
        let mut push = |to: u16| {
            let mut slide = |from: usize, to: usize| {
                homes[from] = homes[to];
                self.touched.push(from as u16);
            };
            match (std::mem::replace(&mut blank, to.into()), to.into()) {
                (from, to) if PUSHES => grid.push(from, to, slide),
                (from, to) => slide(from, to),
            }
        };
        while fork > 0 && branch[fork].1 != node {
            push(branch[fork - 1].0);
            let Link { parent, blank } = layers[fork - 1][node as usize];
            branch[fork] = (blank, node);
            (fork, node) = (fork - 1, parent);
        }
        branch[fork + 1..].iter().for_each(|&(to, _)| push(to));
        homes[blank] = grid.blank_home as u16;
        self.touched.push(blank as u16);
    }

    /// Brings the sums in line with the board.
    #[inline(always)]
    pub fn update(&mut self) {
        // Many touched cells hold the same tile as before. The others are collected without a
        // branch.
        let (touched, mut changed) = (&mut self.touched[..], 0);
        let (homes, summed) = (&self.homes[..], &mut self.summed[..self.homes.len()]);
        for index in 0..touched.len() {
            let cell = usize::from(touched[index]);
            touched[changed] = cell as u16;
            changed +=
                usize::from(std::mem::replace(&mut summed[cell], homes[cell]) != homes[cell]);
        }
        let network = self.network;
        for &cell in &touched[..changed] {
            let home = usize::from(homes[usize::from(cell)]);
            let is_blank = home == network.grid.blank_home;
            let (cell, home) = (&network.cells[usize::from(cell)], &network.cells[home]);
            let token = if is_blank { BLANK } else { network.displacement(cell, home).token };
            self.by_cell.set(cell, token);
            self.by_home.set(home, token);
        }
        self.touched.clear();
    }

    /// Slides the tile in `from` to `blank` in the sums alone, until the next [`update`](Self::update).
    #[inline(always)]
    pub fn slide(&mut self, from: usize, blank: usize) {
        let cells = &self.network.cells;
        let home = &cells[usize::from(self.homes[from])];
        let token = self.network.displacement(&cells[blank], home).token;
        self.by_cell.set(&cells[blank], token);
        self.by_cell.set(&cells[from], BLANK);
        self.by_home.set(home, token);
        self.summed.swap(from, blank);
        self.touched.extend([from as u16, blank as u16]);
    }

    /// The change in score if the tile of `home` slid from `from` to `blank`. `from` lies `DOWN`
    /// rows below the blank and `RIGHT` columns to its right.
    #[inline(always)]
    pub(super) fn change<const DOWN: isize, const RIGHT: isize>(
        &self,
        home: &CellFacts,
        from: &CellFacts,
        blank: &CellFacts,
    ) -> i32 {
        let (network, axis) = (self.network, usize::from(DOWN == 0));
        let token = network.displacement(blank, home).token;
        let after = network.terms(axis, blank, home) + from.blank_term;
        let before = network.terms(axis, from, home) + blank.blank_term;
        let by_cell = self.by_cell.change::<DOWN, RIGHT>(from, blank, token);
        let by_home = self.by_home.change::<0, 0>(home, home, token);
        dot(&[by_cell, by_home], &network.outputs) + (after - before) * TERM_FACTOR
    }
}
