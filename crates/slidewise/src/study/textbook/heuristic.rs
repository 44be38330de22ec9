//! Estimates of the moves that a board needs. None is ever too high, which keeps A* and IDA* exact.

use std::fmt;

use super::{Problem, SearchState};

/// An estimate of the moves that are left. Each is at least as high as the one before it.
///
/// In the multi-tile metric it is divided by the most tiles that one push can slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// The number of tiles that are not where they belong.
    Misplaced,
    /// The sum of the rows and columns between each tile and where it belongs.
    Manhattan,
    /// Manhattan distance, and 2 for each tile that must leave its own row or column to let others
    /// pass (Hansson, Mayer and Yung 1992).
    LinearConflict,
}

impl Heuristic {
    /// The heuristics, from the weakest.
    pub const ALL: &[Self] = &[Self::Misplaced, Self::Manhattan, Self::LinearConflict];

    /// A short name for flags and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Misplaced => "misplaced",
            Self::Manhattan => "manhattan",
            Self::LinearConflict => "linear-conflict",
        }
    }

    pub(in crate::study) fn estimate<S: SearchState>(
        self,
        problem: &Problem<S>,
        state: &S,
    ) -> usize {
        let size = problem.size;
        let tiles = (0..size.cells())
            .map(|cell| (cell, state.home(cell)))
            .filter(|&(_, home)| home != problem.blank_home);
        let manhattan = || tiles.clone().map(|(cell, home)| size.steps(cell, home)).sum::<usize>();
        let slides = match self {
            Self::Misplaced => tiles.clone().filter(|(cell, home)| cell != home).count(),
            Self::Manhattan => manhattan(),
            Self::LinearConflict => manhattan() + 2 * conflicts(problem, state),
        };
        slides.div_ceil(problem.longest_push)
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Misplaced => "misplaced tiles",
            Self::Manhattan => "Manhattan",
            Self::LinearConflict => "linear conflict",
        })
    }
}

/// How many times a tile must step out of the row or the column in which it belongs.
fn conflicts<S: SearchState>(problem: &Problem<S>, state: &S) -> usize {
    let (width, height) = (problem.size.width(), problem.size.height());
    let tile = |cell: usize| Some(state.home(cell)).filter(|&home| home != problem.blank_home);
    let rows = (0..height).map(|row| {
        let tiles = (0..width).filter_map(|column| tile(row * width + column));
        out_of_order(tiles.filter(|home| home / width == row))
    });
    let columns = (0..width).map(|column| {
        let tiles = (0..height).filter_map(|row| tile(row * width + column));
        out_of_order(tiles.filter(|home| home % width == column))
    });
    rows.chain(columns).sum()
}

/// The fewest tiles to take from a line so that the rest are in order. Counting the reversed pairs
/// instead is a common mistake: for `3 2 1` it gives 3, although two tiles stepping aside is enough.
fn out_of_order(homes: impl Iterator<Item = usize>) -> usize {
    // `ends[n]` is the least home on which some `n + 1` tiles in order can end.
    let (mut ends, mut taken) = (Vec::new(), 0);
    for home in homes {
        match ends.iter_mut().find(|end| **end > home) {
            Some(end) => (*end, taken) = (home, taken + 1),
            None => ends.push(home),
        }
    }
    taken
}
