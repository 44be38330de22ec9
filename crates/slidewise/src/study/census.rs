//! How many boards lie at each distance from the goal.

use std::time::Duration;

use crate::tables::census::Layers;
use crate::{Board, Error, Options, Size, Solver};

/// The solvable boards of a size, by their distance from the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The number of boards at each distance, from 0 to the greatest.
    pub counts: Vec<u64>,
    /// All boards at the greatest distance, in the order of their numbers.
    pub farthest: Vec<Board>,
}

/// Visits every solvable board of a size, with the solver's threads and within its memory.
///
/// A size that does not fit is refused at once with [`Error::Memory`]: 12 cells take 96 MB, and 14
/// take 18 GB. There is no time limit by default. Progress comes as
/// [`Event::Building`](crate::Event::Building).
///
/// ```
/// use slidewise::{Options, Size, Solver, study};
///
/// let census = study::census(&Solver::new(), Size::new(3, 3)?, &Options::new())?;
/// assert_eq!(census.counts.iter().sum::<u64>(), 181_440);
/// assert_eq!((census.counts.len() - 1, census.farthest.len()), (31, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn census(solver: &Solver, size: Size, options: &Options) -> Result<Census, Error> {
    if options.goal.target().is_some() {
        return Err(Error::NotForTargets("a census"));
    }
    let budget = solver.budget(options).within(options.time_limit.unwrap_or(Duration::MAX));
    let mut layers = Layers::new(&options.goal.board(size)?, options.metric, budget)?;
    let mut counts = vec![1];
    while let Some(count) = layers.advance()? {
        counts.push(count);
    }
    let last = layers.layer(None);
    let mut farthest: Vec<_> = (0..last.len()).map(|index| last.board(index)).collect();
    farthest.sort_by(|a, b| a.tiles().cmp(b.tiles()));
    Ok(Census { counts, farthest })
}
