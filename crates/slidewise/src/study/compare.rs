//! Runs the [`textbook`] algorithms and the solver on one board, and counts their work.

use std::fmt;
use std::time::Duration;

use super::textbook::{self, DEFAULT_LIMIT, Heuristic, Meter};
use crate::platform::Instant;
use crate::puzzle::Position;
use crate::{Board, Error, Moves, Options, Solution, Solver};

/// A way to search. It displays as its usual name, without the heuristic.
///
/// Below, `g` is the number of moves made and `h` is the heuristic's estimate of those left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Expands the oldest board first.
    BreadthFirst,
    /// Breadth-first from the board and from the goal, until the two meet.
    Bidirectional,
    /// Expands the newest board first.
    DepthFirst,
    /// Depth-first to a limit, again and again with a higher one.
    IterativeDeepening,
    /// Expands the board with the least `h` first.
    Greedy(Heuristic),
    /// Expands the board with the least `g + h` first.
    AStar(Heuristic),
    /// Expands the board with the least `g + 2h` first, for at most twice the fewest moves.
    WeightedAStar(Heuristic),
    /// Iterative deepening with a limit on `g + h`.
    IdaStar(Heuristic),
    /// [`Solver::solve`].
    Slidewise,
    /// Expands the board with the least `g` first, as Dijkstra's algorithm does.
    UniformCost,
}

impl Algorithm {
    /// Every algorithm with every heuristic that it takes.
    pub fn all() -> Vec<Self> {
        let blind = [
            Self::BreadthFirst,
            Self::UniformCost,
            Self::Bidirectional,
            Self::DepthFirst,
            Self::IterativeDeepening,
        ];
        let informed = [Self::Greedy, Self::AStar, Self::WeightedAStar, Self::IdaStar];
        let informed =
            informed.into_iter().flat_map(|with| Heuristic::ALL.iter().copied().map(with));
        blind.into_iter().chain(informed).chain([Self::Slidewise]).collect()
    }

    /// Those of [`all`](Self::all) that have one of `names` and, if they take a heuristic, one of
    /// `heuristics`. An empty list allows any.
    pub fn named(names: &[impl AsRef<str>], heuristics: &[impl AsRef<str>]) -> Vec<Self> {
        fn allows(names: &[impl AsRef<str>], name: &str) -> bool {
            names.is_empty() || names.iter().any(|other| other.as_ref() == name)
        }
        let is_named = |algorithm: &Self| {
            allows(names, algorithm.name())
                && algorithm.heuristic().is_none_or(|it| allows(heuristics, it.name()))
        };
        Self::all().into_iter().filter(is_named).collect()
    }

    /// A short name for flags and files, without the heuristic.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// The heuristic, if the algorithm takes one.
    pub fn heuristic(self) -> Option<Heuristic> {
        match self {
            Self::Greedy(h) | Self::AStar(h) | Self::WeightedAStar(h) | Self::IdaStar(h) => Some(h),
            _ => None,
        }
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::BreadthFirst => ("bfs", "breadth-first"),
            Self::UniformCost => ("ucs", "uniform-cost"),
            Self::Bidirectional => ("bidirectional", "bidirectional"),
            Self::DepthFirst => ("dfs", "depth-first"),
            Self::IterativeDeepening => ("iddfs", "iterative deepening"),
            Self::Greedy(_) => ("greedy", "greedy"),
            Self::AStar(_) => ("astar", "A*"),
            Self::WeightedAStar(_) => ("weighted-astar", "weighted A*"),
            Self::IdaStar(_) => ("idastar", "IDA*"),
            Self::Slidewise => ("slidewise", "slidewise"),
        }
    }

    /// Whether any solution that it finds is optimal.
    fn is_exact(self) -> bool {
        !matches!(
            self,
            Self::DepthFirst | Self::Greedy(_) | Self::WeightedAStar(_) | Self::Slidewise
        )
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names().1)
    }
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It reached the goal.
    #[non_exhaustive]
    Solved {
        /// The solution.
        moves: Moves,
        /// Its length in the metric asked for.
        length: usize,
        /// Whether no solution is shorter, if that is known.
        optimal: Option<bool>,
    },
    /// It reached the time limit.
    OutOfTime,
    /// It reached the memory limit.
    OutOfMemory,
    /// It was cancelled.
    Cancelled,
}

/// One algorithm's run. [`Algorithm::Slidewise`] keeps only the first of the counters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// How it ended.
    pub outcome: Outcome,
    /// How many times it listed the neighbours of a board.
    pub expanded: u64,
    /// How many neighbours those lists held, repeats included.
    pub generated: Option<u64>,
    /// The most boards that it held at once.
    pub peak_states: Option<u64>,
    /// The most bytes that its containers held at once, their spare room included.
    pub peak_bytes: Option<u64>,
    /// The time that it took.
    pub elapsed: Duration,
}

/// Runs each of `algorithms` on `board`, as the iterator reaches it.
///
/// Each has the solver's memory and the time limit to itself, 5 seconds by default. The solver
/// runs at once, and only once, since its answer tells which of the others are optimal.
///
/// ```
/// use slidewise::study::{self, Algorithm, Heuristic};
/// use slidewise::{Board, Options, Solver};
///
/// let board = Board::from_rows(&[[8, 1, 3], [4, 0, 2], [7, 6, 5]])?;
/// let rows = [Algorithm::BreadthFirst, Algorithm::AStar(Heuristic::Manhattan)];
/// let trials: Vec<_> = study::compare(&Solver::new(), &board, &rows, &Options::new())?.collect();
/// assert!(trials[1].expanded * 10 < trials[0].expanded);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compare<'a>(
    solver: &Solver,
    board: &Board,
    algorithms: &'a [Algorithm],
    options: &'a Options,
) -> Result<impl Iterator<Item = Trial> + use<'a>, Error> {
    if options.goal.target().is_some() {
        return Err(Error::NotForTargets("a comparison of algorithms"));
    }
    let reference = solver.solve(board, options)?;
    let start = Position::new(board, &options.goal.board(board.size())?);
    let (budget, limit) = (solver.budget(options), options.time_limit.unwrap_or(DEFAULT_LIMIT));
    let (mut lower_bound, mut upper_bound) = (reference.lower_bound, reference.length);
    Ok(algorithms.iter().map(move |&algorithm| {
        let mut solved = |moves: Moves| {
            let length = moves.length(options.metric);
            upper_bound = upper_bound.min(length);
            if algorithm.is_exact() {
                lower_bound = length;
            }
            let known = length == lower_bound || length > upper_bound;
            Outcome::Solved { moves, length, optimal: known.then_some(length == lower_bound) }
        };
        let (began, mut meter) = (Instant::now(), Meter::new(budget.within(limit), start.size));
        let Some(found) = textbook::search(algorithm, &start, options.metric, &mut meter) else {
            let Solution { ref moves, nodes: expanded, elapsed, .. } = reference;
            let (outcome, generated, peak_states, peak_bytes) =
                (solved(moves.clone()), None, None, None);
            return Trial {
                algorithm,
                outcome,
                expanded,
                generated,
                peak_states,
                peak_bytes,
                elapsed,
            };
        };
        Trial {
            algorithm,
            outcome: found.map_or_else(|stopped| stopped, solved),
            expanded: meter.expanded,
            generated: Some(meter.generated),
            peak_states: Some(meter.peak_states),
            peak_bytes: Some(meter.peak_bytes),
            elapsed: began.elapsed(),
        }
    }))
}
