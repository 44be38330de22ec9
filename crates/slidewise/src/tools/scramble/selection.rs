//! Sets of scrambles for data and levels: over a range of distances, distinct, or complete.

use std::ops::RangeInclusive;

use super::draws::Draws;
use super::filter::Filter;
use super::{ScrambleError, Scrambles, unlisted};
use crate::{Board, Cell, Error, Options, Size, Solver};

/// Each distance of a range has a state of its own, so a range has a limit.
const MAX_DISTANCES: usize = 100_000;

/// Which boards [`Solver::select_scrambles`] gives. The default is all solvable ones but the goal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// How many boards to draw. With none, each board that fits is given once, the nearest first.
    pub count: Option<usize>,
    /// The distances, over which the boards are spread as evenly as their numbers allow.
    pub distances: Option<RangeInclusive<usize>>,
    /// Whether no board may be drawn twice.
    pub distinct: bool,
    /// Whether to give boards that cannot reach the goal, in place of those that can.
    pub unsolvable: bool,
    /// Where the blank must be.
    pub blank_at: Option<Cell>,
}

/// One board of a [`Selection`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scramble {
    /// The board, with the goal's labels.
    pub board: Board,
    /// Its distance, if the selection has distances.
    pub distance: Option<usize>,
    /// Whether each board that fits, at that distance, was as likely as any other.
    pub uniform: bool,
}

impl Solver {
    /// The boards of a selection. It fails at once if too few exist.
    ///
    /// Draws at a distance are uniform up to 12 cells, up to 20 moves on 4x4, and up to 15 on 5x5.
    /// Farther boards come from random walks, which beyond 16 cells lean towards boards that are
    /// quick to prove. Without distances and filters, the boards are those of [`Scrambles`].
    ///
    /// Within a release, a seed gives the same boards whatever the memory and the threads, and a
    /// higher count only adds boards at the end.
    ///
    /// ```
    /// use slidewise::{Options, Selection, Size, Solver};
    ///
    /// let mut selection = Selection::default();
    /// selection.distances = Some(5..=5);
    /// let solver = Solver::new();
    /// let all = solver.select_scrambles(Size::new(4, 4)?, &selection, 0, &Options::new())?;
    /// assert_eq!(all.count(), 54);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn select_scrambles(
        &self,
        size: Size,
        selection: &Selection,
        seed: u64,
        options: &Options,
    ) -> Result<impl Iterator<Item = Result<Scramble, ScrambleError>> + use<'_>, ScrambleError>
    {
        let scrambles = Scrambles::new(size, &options.goal, seed)?;
        selection.check(&scrambles)?;
        let (goal, filter) = (scrambles.goal.clone(), Filter::new(size, selection, options));
        let boards: Box<dyn Iterator<Item = _>> =
            match (selection.distances.clone(), selection.count) {
                (None, None) => Box::new(unlisted::every_board(scrambles.goal, filter)?),
                (None, Some(count)) => Box::new(unlisted::shuffled(scrambles, filter, count)?),
                (Some(distances), _) => {
                    Box::new(Draws::new(self, scrambles, selection, distances, options)?)
                }
            };
        Ok(boards.take(selection.count.unwrap_or(usize::MAX)).map(move |scramble| {
            scramble.map(|it| Scramble { board: it.board.labelled_as(&goal), ..it })
        }))
    }
}

impl Selection {
    fn check(&self, Scrambles { goal, target, .. }: &Scrambles) -> Result<(), ScrambleError> {
        let invalid = |reason| Err(ScrambleError::Selection(reason));
        match &self.distances {
            _ if self.blank_at.is_some_and(|cell| cell.index() >= goal.size().cells()) => {
                invalid("the blank's cell is not on the board")
            }
            _ if target.is_some() && self.count.is_none() => {
                Err(Error::NotForTargets("a list of all boards").into())
            }
            _ if target.is_some() && self.unsolvable => {
                Err(Error::NotForTargets("an unsolvable scramble").into())
            }
            Some(_) if self.unsolvable => invalid("an unsolvable board has no distance"),
            Some(range) if range.is_empty() => invalid("the range of distances is empty"),
            Some(range) if range.end() - range.start() >= MAX_DISTANCES => {
                invalid("a range may have at most 100,000 distances")
            }
            _ => Ok(()),
        }
    }
}
