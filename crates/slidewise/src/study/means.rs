//! The textbook's table: what each algorithm costs on average, depth by depth.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Algorithm, Outcome, Trial, compare};
use crate::{Error, Options, ScrambleError, Selection, Size, Solver};

/// Bisection halves the range so many times, which is as far as a float can tell.
const BISECTIONS: usize = 64;

/// What one algorithm did on the boards of one depth.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DepthRow {
    /// The distance of the boards.
    pub depth: usize,
    /// The algorithm.
    pub algorithm: Algorithm,
    /// The means over all boards. If it reached a limit on one, here or at a lesser depth, it is
    /// that outcome instead, since a mean of the others would be too low.
    pub means: Result<Means, Outcome>,
}

/// The means of the counters of some [`Trial`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Means {
    /// The length of the solutions.
    pub length: f64,
    /// The boards expanded.
    pub expanded: f64,
    /// The boards generated, if the algorithm counts them.
    pub generated: Option<f64>,
    /// The effective branching factor: the `b` for which `b + b^2 + ... + b^depth` is `generated`.
    pub branching_factor: Option<f64>,
    /// The time for a board.
    pub elapsed: Duration,
}

/// Runs `algorithms` on `count` random boards at each of `depths`, as the iterator reaches it.
///
/// Each item has a row for each algorithm. The limits are those of [`compare()`], and the boards are
/// those of [`Solver::select_scrambles`] for the depth and the seed.
///
/// ```
/// use slidewise::study::{self, Algorithm, Heuristic};
/// use slidewise::{Options, Size, Solver};
///
/// let (solver, options, size) = (Solver::new(), Options::new(), Size::new(3, 3)?);
/// let algorithms = [Algorithm::AStar(Heuristic::Manhattan)];
/// for rows in study::compare_depths(&solver, size, 10..=12, 20, 1, &algorithms, &options)? {
///     assert!(rows?[0].means.as_ref().unwrap().branching_factor < Some(1.5));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compare_depths<'a>(
    solver: &'a Solver,
    size: Size,
    depths: RangeInclusive<usize>,
    count: usize,
    seed: u64,
    algorithms: &'a [Algorithm],
    options: &'a Options,
) -> Result<impl Iterator<Item = Result<Vec<DepthRow>, ScrambleError>> + use<'a>, ScrambleError> {
    if options.goal.target().is_some() {
        return Err(Error::NotForTargets("a comparison of algorithms").into());
    }
    if count == 0 {
        return Err(ScrambleError::Selection("a mean needs at least one board"));
    }
    let boards = move |depths, count| {
        let selection =
            Selection { count: Some(count), distances: Some(depths), ..Selection::default() };
        // The time limit is the algorithms'.
        solver.select_scrambles(
            size,
            &selection,
            seed,
            &Options { time_limit: None, ..options.clone() },
        )
    };
    // A range that goes too far fails before any work is done.
    boards(depths.clone(), 0).map(drop)?;
    let mut stopped: Vec<Option<Outcome>> = vec![None; algorithms.len()];
    Ok(depths.map(move |depth| {
        let mut sums = vec![Means::default(); algorithms.len()];
        for scramble in boards(depth..=depth, count)? {
            let running: Vec<_> =
                (0..algorithms.len()).filter(|&row| stopped[row].is_none()).collect();
            if running.is_empty() {
                break;
            }
            let picked: Vec<_> = running.iter().map(|&row| algorithms[row]).collect();
            for (row, trial) in
                running.into_iter().zip(compare(solver, &scramble?.board, &picked, options)?)
            {
                match trial.outcome {
                    Outcome::Solved { length, .. } => sums[row].add(length, &trial),
                    Outcome::Cancelled => return Err(Error::Stopped.into()),
                    limit => stopped[row] = Some(limit),
                }
            }
        }
        let rows = algorithms.iter().zip(sums).zip(&stopped).map(|((&algorithm, sum), stopped)| {
            let means = stopped.clone().map_or_else(|| Ok(sum.over(count, depth)), Err);
            DepthRow { depth, algorithm, means }
        });
        Ok(rows.collect())
    }))
}

impl Means {
    fn add(&mut self, length: usize, trial: &Trial) {
        self.length += length as f64;
        self.expanded += trial.expanded as f64;
        self.generated = trial.generated.map(|more| self.generated.unwrap_or(0.0) + more as f64);
        self.elapsed += trial.elapsed;
    }

    /// The means, from the sums over `count` boards.
    fn over(self, count: usize, depth: usize) -> Self {
        let count = count as f64;
        let generated = self.generated.map(|sum| sum / count);
        Self {
            length: self.length / count,
            expanded: self.expanded / count,
            generated,
            branching_factor: generated.filter(|_| depth > 0).map(|it| branching_factor(it, depth)),
            elapsed: self.elapsed.div_f64(count),
        }
    }
}

/// The branching factor of a uniform tree with so many `nodes` below its root.
fn branching_factor(nodes: f64, depth: usize) -> f64 {
    let tree = |factor: f64| (0..depth).fold(0.0, |below, _| factor * (1.0 + below));
    let (mut low, mut high) = (0.0, nodes);
    for _ in 0..BISECTIONS {
        let middle = f64::midpoint(low, high);
        (low, high) = if tree(middle) < nodes { (middle, high) } else { (low, middle) };
    }
    high
}
