//! The pieces of an iteration, in the words that checkpoints and units have for them.
//!
//! A branch depends on no table. Automata of different depths cut different paths, but each keeps
//! the alphabetically first of a position's optimal solutions. So a search of a branch, with any
//! tables, finds a solution if that one lies in it and is within the threshold.

use std::fmt;

use crate::puzzle::{Metric, Move, Position};

const LETTERS: &str = "UDLR";

/// The paths that begin with some moves and go on with one of a set. The moves alone are no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Branch {
    pub moves: Vec<Move>,
    /// A bit for each [`Move`].
    pub onward: u8,
}

impl Branch {
    /// All paths.
    pub const ROOT: Self = Self { moves: Vec::new(), onward: 15 };

    /// Reads what it displays as, if its moves are legal from `root` and within the threshold. A
    /// search would drop any other, and take what it stood for to be refuted.
    pub fn read(text: &str, root: &Position, metric: Metric, threshold: usize) -> Option<Self> {
        let (moves, onward) = text.split_once(' ')?;
        let moves = read_moves(moves).filter(|moves| metric.length(moves) <= threshold)?;
        root.after(&moves)?;
        let onward = read_moves(onward)?.iter().fold(0, |set, &step| set | 1 << step as u8);
        Some(Self { moves, onward })
    }
}

impl fmt::Display for Branch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let onward = Move::ALL.into_iter().filter(|&step| self.onward >> step as u8 & 1 == 1);
        write!(f, "{} {}", write_moves(self.moves.iter().copied()), write_moves(onward))
    }
}

pub(super) fn write_moves(moves: impl Iterator<Item = Move>) -> String {
    let letters: String = moves.map(|step| char::from(LETTERS.as_bytes()[step as usize])).collect();
    if letters.is_empty() { "-".into() } else { letters }
}

pub(super) fn read_moves(text: &str) -> Option<Vec<Move>> {
    text.trim_start_matches('-')
        .chars()
        .map(|letter| LETTERS.find(letter).map(Move::from_bits))
        .collect()
}
