//! What the tools in `crates/slidewise-fit` need of the searches, to fit their weights.
//!
//! It is no part of the library's interface, and may change in any release.

pub use super::learned::features;
pub use super::learned::grid::{BeamGrid, SMALL_CELLS};
use super::learned::network::Network;
use super::learned::pass::Pass;
use super::pace::Pace;
use super::pipeline;
use super::run::Run;
pub use super::weights::Weights;
use crate::budget::Budget;
use crate::puzzle::{Board, Metric, Position};

/// A beam search with given weights.
pub struct Player {
    pub weights: Vec<u8>,
    pub metric: Metric,
    pub width: usize,
}

impl Player {
    /// The cells that the blank visits in a solution. If the search finds none, they lead to the
    /// least Manhattan distance that it reached, which is still useful for training.
    ///
    /// `watch` is called for each layer after the root, with the number of its nodes and a function
    /// that gives the path to each.
    pub fn play(
        &self,
        grid: BeamGrid,
        root: &[u16],
        mut watch: impl FnMut(usize, &dyn Fn(usize) -> Vec<u16>),
    ) -> Vec<u16> {
        let network = Network::new(&self.weights, grid);
        let mut pass = Pass::new(&network, self.metric, root, self.width, usize::MAX);
        while pass.step(self.width, 1, &|| false) {
            let path = |node: usize| pass.history.path(&pass.history.lineage(node as u32));
            watch(pass.nodes.len(), &path);
        }
        pass.path()
    }
}

/// The length of the windowed solver's solution of a solvable board, with searches of a fixed
/// `width`, as a multiple of the Manhattan distance.
pub fn windowed_ratio(
    board: &Board,
    goal: &Board,
    metric: Metric,
    weights: Weights,
    width: usize,
) -> f32 {
    let position = Position::new(board, goal);
    let mut run = Run::new(metric, Budget::unlimited(1), Pace::new(None, width), 0);
    run.weights = weights;
    let moves = pipeline::solve(&mut run, &position).expect("it has no deadline");
    metric.length(&moves) as f32 / position.manhattan() as f32
}
