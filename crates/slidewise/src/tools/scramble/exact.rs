//! Random boards at one exact distance, and the greatest distance that a size can have.

use super::draws::Draws;
use super::{ScrambleError, Scrambles, Selection};
use crate::{Board, Metric, Options, Size, Solver};

/// An endless stream of boards at one distance from the goal. See [`Solver::scrambles_at`].
pub struct ScramblesAt<'a>(Draws<'a>);

impl Solver {
    /// Random boards whose optimal solutions have exactly `distance` moves.
    ///
    /// They are the boards that [`select_scrambles`](Self::select_scrambles) gives for this distance
    /// and seed. The time limit is for each board, and is a minute by default.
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
        let scrambles = Scrambles::new(size, &options.goal, seed)?;
        let endless = Selection { count: Some(usize::MAX), ..Selection::default() };
        Draws::new(self, scrambles, &endless, distance..=distance, options).map(ScramblesAt)
    }
}

impl Iterator for ScramblesAt<'_> {
    type Item = Result<Board, ScrambleError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(|scramble| Ok(scramble?.board))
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
