//! What each legal move of a board leads to.

use super::oracle::DistanceOracle;
use crate::{Board, Distance, Error, Metric, Move, Moves, Options, Solution, Solver};

/// The single-tile moves of an opening: about as many as a player keeps in mind.
const OPENING: usize = 10;

/// Advice on the next move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The best solution found. Where nothing is proven, its first moves are the advice.
    pub solution: Solution,
    /// Every legal move, the best first. Unless the board is solved, the first begins `solution`.
    pub choices: Vec<Choice>,
}

/// A legal move, and where it leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The way that the tiles go.
    pub step: Move,
    /// How many tiles slide. It is 1 in the single-tile metric.
    pub tiles: usize,
    /// The distance after the move, or its bounds.
    pub after: Distance,
    /// Whether the move is proven to begin an optimal solution.
    pub optimal: bool,
}

impl Choice {
    /// The move, as single-tile moves.
    pub fn moves(&self) -> Moves {
        vec![self.step; self.tiles].into()
    }
}

impl Hint {
    /// The first few moves of [`solution`](#structfield.solution).
    pub fn opening(&self) -> &[Move] {
        &self.solution.moves[..self.solution.moves.len().min(OPENING)]
    }

    /// Whether the distance of the board, and that after each move, is proven.
    pub fn is_proven(&self) -> bool {
        self.solution.is_optimal() && self.choices.iter().all(|c| c.after.exact().is_some())
    }
}

impl Solver {
    /// Each legal move of `board` with the distance after it, as far as that can be proven in time.
    ///
    /// A time limit is for the whole hint. Without one, each search runs as long as
    /// [`solve`](Self::solve) would, and the first that ends unproven is the last.
    ///
    /// ```
    /// use slidewise::{Board, Distance, Move, Options, Solver};
    ///
    /// let board = Board::from_rows(&[[1, 0, 3], [4, 2, 5], [7, 8, 6]])?;
    /// let best = Solver::new().hint(&board, &Options::new())?.choices[0];
    /// assert_eq!((best.step, best.after), (Move::Up, Distance::Exact(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&self, board: &Board, options: &Options) -> Result<Hint, Error> {
        let mut oracle = DistanceOracle::new(self, options);
        let solution = self.solve(board, options)?;
        let first = options.metric.pushes(&solution.moves).next().map(|run| (run[0], run.len()));
        let (mut choices, mut proving) = (Vec::new(), solution.is_optimal());
        for (step, tiles, next) in board.neighbours(options.metric) {
            let mut after = match first {
                Some(first) => implied(&solution, first, (step, tiles)),
                // A move from a solved board may well match a target too.
                None => Distance::Exact((!options.goal.is_reached_by(&next)).into()),
            };
            if proving && after.exact().is_none() {
                let proven = oracle.prove(&next)?;
                proving = proven.is_some();
                after = proven.map_or(after, Distance::Exact);
            }
            let optimal = after.exact().is_some_and(|after| after < solution.lower_bound);
            choices.push(Choice { step, tiles, after, optimal });
        }
        tiny_sort::stable::sort_by_key(&mut choices, |choice| {
            let upper_bound = choice.after.bounds().map(|(_, upper)| upper);
            (Some((choice.step, choice.tiles)) != first, upper_bound)
        });
        Ok(Hint { solution, choices })
    }
}

/// What a solution that begins with the push `first` says of the distance after `push`.
fn implied(solution: &Solution, first: (Move, usize), push: (Move, usize)) -> Distance {
    let in_line = first.0.is_vertical() == push.0.is_vertical();
    let upper_bound = if push == first {
        solution.length - 1
    } else if solution.metric == Metric::Multi && in_line {
        // Undoing this push and making the first one is a single push.
        solution.length
    } else {
        solution.length + 1
    };
    Distance::between(solution.lower_bound.saturating_sub(1), upper_bound)
}
