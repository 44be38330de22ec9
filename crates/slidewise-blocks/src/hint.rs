//! What each legal move of a position leads to.

use slidewise::Options;

use crate::engine::Oracle;
use crate::{Distance, Engine, NoSolution, Puzzle, Slide, Solution};

/// The moves of an opening: about as many as a player keeps in mind.
const OPENING: usize = 10;

/// Advice on the next move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The best solution found. Where nothing is proven, its first moves are the advice.
    pub solution: Solution,
    /// Every legal move, the best first. Unless the puzzle is solved, the first begins `solution`.
    pub choices: Vec<Choice>,
}

/// A legal move, and where it leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The slides of this one move.
    pub moves: Vec<Slide>,
    /// The distance after the move, or its bounds.
    pub after: Distance,
    /// Whether the move is proven to begin an optimal solution.
    pub optimal: bool,
}

impl Hint {
    /// The first few moves of [`solution`](#structfield.solution).
    pub fn opening(&self) -> &[Slide] {
        let Solution { moves, metric, .. } = &self.solution;
        &moves[..metric.moves(moves).take(OPENING).map(<[_]>::len).sum()]
    }

    /// Whether the distance of the position, and that after each move, is proven.
    pub fn is_proven(&self) -> bool {
        self.solution.is_optimal()
            && self.choices.iter().all(|choice| choice.after.exact().is_some())
    }
}

impl Engine<'_> {
    /// Each legal move with the distance after it, as far as that can be proven in time.
    ///
    /// A time limit is for the whole hint. Without one, each search runs as long as
    /// [`solve`](Self::solve) would, and the first that ends unproven is the last.
    pub fn hint(self, puzzle: &Puzzle, options: &Options) -> Result<Hint, NoSolution> {
        let oracle = Oracle::new(self, options);
        let solution = self.solve(puzzle, options)?;
        let after = |moves: &[Slide]| puzzle.after(moves).expect("the move is legal");
        let first = solution.metric.moves(&solution.moves).next();
        let after_first = first.map(after);
        let (mut choices, mut is_proving) = (Vec::new(), solution.is_optimal());
        for moves in puzzle.legal_moves() {
            let next = after(&moves);
            let first =
                first.filter(|_| after_first.as_ref().is_some_and(|it| it.anchors == next.anchors));
            // Any other move can be undone.
            let upper_bound =
                if first.is_some() { solution.length - 1 } else { solution.length + 1 };
            let mut after =
                Distance::between(solution.lower_bound.saturating_sub(1), Some(upper_bound));
            if is_proving && first.is_none() {
                let proven = oracle.prove(&next);
                is_proving = proven.is_some();
                after = proven.map_or(after, Distance::Exact);
            }
            let optimal = after.exact().is_some_and(|after| after < solution.lower_bound);
            choices.push(Choice { moves: first.map_or(moves, <[_]>::to_vec), after, optimal });
        }
        tiny_sort::stable::sort_by_key(&mut choices, |choice| {
            (Some(&choice.moves[..]) != first, choice.after.upper_bound())
        });
        Ok(Hint { solution, choices })
    }
}
