//! Random boards at an exact distance: drawn from a census where that is cheap, else walked to.

use std::time::Duration;

use super::walk::ScrambleWalk;
use super::{ScrambleError, Scrambles, SeededRng};
use crate::tables::census::{Layer, Layers};
use crate::tools::oracle::DistanceOracle;
use crate::{Board, Error, Metric, Options, Size, Solver};

/// The time for each board unless the options say otherwise, so that nothing hangs by accident.
pub(super) const DEFAULT_LIMIT: Duration = Duration::from_secs(60);

/// Up to this many cells, a census takes milliseconds.
pub(super) const QUICK_CENSUS_CELLS: usize = 10;

/// Up to this many cells a census takes about a second, which is worth it once a walk has made
/// [`MAX_ATTEMPTS`] proofs in vain.
pub(super) const SLOW_CENSUS_CELLS: usize = 12;
const MAX_ATTEMPTS: usize = 300;

/// An endless stream of boards at one distance from the goal. See [`Solver::scrambles_at`].
pub struct ScramblesAt<'a> {
    solver: &'a Solver,
    options: Options,
    goal: Board,
    distance: usize,
    rng: SeededRng,
    /// All boards at the distance, once they are known.
    layer: Option<Layer>,
}

impl Solver {
    /// Random boards whose optimal solutions have exactly `distance` moves.
    ///
    /// A seed gives the same boards within a release. Up to 10 cells, each such board is as likely
    /// as any other. Larger ones come from random walks, which beyond 16 cells lean towards boards
    /// that are quick to prove. The time limit is for each board, and is a minute by default.
    ///
    /// ```
    /// use slidewise::{Distance, Options, Size, Solver};
    ///
    /// let (solver, options) = (Solver::new(), Options::new());
    /// for board in solver.scrambles_at(Size::new(3, 3)?, 31, 7, &options)?.take(2) {
    ///     assert_eq!(solver.distance(&board?, &options)?, Distance::Exact(31));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn scrambles_at(
        &self,
        size: Size,
        distance: usize,
        seed: u64,
        options: &Options,
    ) -> Result<ScramblesAt<'_>, ScrambleError> {
        let Scrambles { goal, target, rng } = Scrambles::new(size, &options.goal, seed)?;
        let time = options.time_limit.unwrap_or(DEFAULT_LIMIT);
        let options = options.clone().time_limit(time);
        let mut boards = ScramblesAt { solver: self, options, goal, distance, rng, layer: None };
        // A census counts from one solved board.
        if target.is_none() && (size.cells() <= QUICK_CENSUS_CELLS || size.is_line()) {
            boards.take_census(time)?;
        }
        check_distance(&boards.goal, boards.options.metric, distance)?;
        Ok(boards)
    }
}

impl ScramblesAt<'_> {
    fn find(&mut self) -> Result<Board, ScrambleError> {
        if let Some(layer) = &self.layer {
            return Ok(layer.board(self.rng.below(layer.len() as usize) as u64));
        }
        let mut oracle = DistanceOracle::new(self.solver, &self.options);
        let has_one_goal = self.options.goal.target().is_none();
        let mut walk =
            ScrambleWalk::new(&self.goal, self.options.metric, self.distance, has_one_goal);
        let small = has_one_goal && self.goal.size().cells() <= SLOW_CENSUS_CELLS;
        for _ in 0..if small { MAX_ATTEMPTS } else { usize::MAX } {
            if !walk.attempt(&mut self.rng, &mut oracle)? {
                return Err(self.not_found());
            }
            if let Some(board) = walk.finished() {
                return Ok(board);
            }
        }
        self.take_census(oracle.remaining())?;
        self.find()
    }

    fn take_census(&mut self, time: Duration) -> Result<(), ScrambleError> {
        let budget = self.solver.budget(&self.options).within(time);
        let mut layers = Layers::new(&self.goal, self.options.metric, budget)?;
        for limit in 0..self.distance {
            let (size, distance) = (self.goal.size(), self.distance);
            match layers.advance() {
                Ok(Some(_)) => {}
                Ok(None) => return Err(ScrambleError::TooFar { size, distance, limit }),
                Err(Error::Stopped) => return Err(self.not_found()),
                Err(error) => return Err(error.into()),
            }
        }
        self.layer = Some(layers.layer(None));
        Ok(())
    }

    fn not_found(&self) -> ScrambleError {
        ScrambleError::NotFound { size: self.goal.size(), distance: self.distance }
    }
}

impl Iterator for ScramblesAt<'_> {
    type Item = Result<Board, ScrambleError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.find())
    }
}

/// Refuses a distance that no board is known to have.
pub(super) fn check_distance(
    goal: &Board,
    metric: Metric,
    distance: usize,
) -> Result<(), ScrambleError> {
    match distance_limit(goal, metric) {
        limit if distance > limit => {
            Err(ScrambleError::TooFar { size: goal.size(), distance, limit })
        }
        _ => Ok(()),
    }
}

/// A number of moves that is enough for any solvable board.
fn distance_limit(goal: &Board, metric: Metric) -> usize {
    let size = goal.size();
    let (width, height) = (size.width(), size.height());
    // Full searches, to a goal with the blank in a corner, as collected by Tarakanov (2023).
    let (single, multi) = match (width.max(height), width.min(height)) {
        (4, 3) => (53, 33),
        (6, 2) => (80, 41),
        (7, 2) => (108, 52),
        (5, 3) => (84, 44),
        (4, 4) => (80, 43),
        (8, 2) => (140, 57),
        // Row by row, a tile takes one move a step to reach, five a step to bring home, and a few
        // more at the end of a row.
        _ => return size.cells() * (6 * (width + height) + 40),
    };
    // Any other goal is a few moves from such a goal.
    let (row, column) = size.locate(goal.blank());
    let (down, across) = (row.min(height - 1 - row), column.min(width - 1 - column));
    match metric {
        Metric::Single => single + down + across,
        Metric::Multi => multi + down.min(1) + across.min(1),
    }
}
