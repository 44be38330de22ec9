//! A position as the beam searches it: forward or backward, and flipped or transposed into the one
//! orientation that the network was fitted to.

use std::sync::OnceLock;

use super::grid::BeamGrid;
use super::network::Network;
use crate::puzzle::{Metric, Move, Position, Reduction, Size};

static SINGLE: &[u8] = include_bytes!("weights/single.bin");
static MULTI: &[u8] = include_bytes!("weights/multi.bin");
static PROVIDED_MULTI: OnceLock<Vec<u8>> = OnceLock::new();

/// The file of weights for a metric. Any weights give legal solutions, and the metric's own give
/// shorter ones.
pub(super) fn weights(metric: Metric) -> &'static [u8] {
    match metric {
        Metric::Single => SINGLE,
        Metric::Multi
            if cfg!(all(feature = "unstable-separate-weights", target_family = "wasm")) =>
        {
            PROVIDED_MULTI.get().map_or(SINGLE, Vec::as_slice)
        }
        Metric::Multi => MULTI,
    }
}

/// Hands over the file `weights/multi.bin`, which this build leaves out to keep a download small. A
/// file of another length is ignored.
#[cfg(feature = "unstable-separate-weights")]
pub fn provide_multi_tile_weights(file: Vec<u8>) {
    if file.len() == SINGLE.len() {
        _ = PROVIDED_MULTI.set(file);
    }
}

pub(crate) struct Oriented {
    pub metric: Metric,
    pub network: Network,
    pub root: Vec<u16>,
    /// The reduced position that is searched, and the way back from its moves.
    size: Size,
    blank: usize,
    reduction: Reduction,
    backward: bool,
}

impl Oriented {
    /// The way from `position` to the goal.
    pub fn forward(position: &Position, metric: Metric) -> Self {
        let (reduced, reduction) = position.reduced();
        let (size, blank, blank_home) = (reduced.size, reduced.blank, reduced.blank_home());
        let root = reduced.homes.into_vec();
        let grid = BeamGrid { width: size.width(), height: size.height(), blank_home };
        let network = Network::new(weights(metric), grid);
        Self { metric, network, root, size, blank, reduction, backward: false }
    }

    /// The way from the goal to `position`.
    pub fn backward(position: &Position, metric: Metric) -> Self {
        Self { backward: true, ..Self::forward(&position.reversed(), metric) }
    }

    /// The solution of the position in which the grid's blank visits the cells of `path`.
    pub fn moves(&self, path: &[u16]) -> Vec<Move> {
        let (mut moves, mut blank) = (Vec::new(), self.blank);
        for to in path.iter().map(|&to| usize::from(to)) {
            let step = match (blank.abs_diff(to) >= self.size.width(), blank < to) {
                (true, true) => Move::Up,
                (true, false) => Move::Down,
                (false, true) => Move::Left,
                (false, false) => Move::Right,
            };
            moves.extend(std::iter::repeat_n(step, self.size.steps(blank, to)));
            blank = to;
        }
        let moves = self.reduction.restore(moves);
        if self.backward { moves.inverted() } else { moves }.into()
    }
}
