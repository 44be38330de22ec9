//! What a program reads and must print, and how its output differs from that.

use slidewise::{Board, Notation, Options};

use super::cases::Case;
use super::program::Run;
use crate::output::phrases;

/// The problem that a program is to solve.
pub struct Task {
    /// The goal and the metric.
    pub options: Options,
    /// A line before the board, such as its size.
    pub first_line: Option<String>,
    /// Whether the program prints moves, and not their number.
    pub prints_moves: bool,
    /// Whether those moves may be more than the fewest.
    pub any_length: bool,
    pub notation: Notation,
}

#[derive(Debug, PartialEq)]
pub enum Mistake {
    /// There is no output.
    Silence,
    /// The output has no end.
    Flood,
    /// The output is not one number.
    NoNumber,
    /// The board is solvable, but the answer is -1.
    GaveUp,
    /// The board is unsolvable, but the answer is not -1.
    NotMinusOne,
    TooMany(usize),
    TooFew(usize),
    /// The output is not moves, or they are no solution, for this reason.
    BadMoves(String),
    /// The moves are a solution in this notation.
    OtherNotation(Notation),
}

impl Task {
    pub fn input(&self, board: &Board) -> String {
        self.first_line.iter().map(|line| format!("{line}\n")).collect::<String>()
            + &phrases::rows(board)
    }

    /// What is wrong with the output of `run`. Space around it does not count.
    pub fn mistake(&self, case: &Case, run: &Run) -> Option<Mistake> {
        let output = run.output.trim();
        let length = match (output, case.distance) {
            _ if run.is_flooded => return Some(Mistake::Flood),
            ("-1", distance) => return distance.map(|_| Mistake::GaveUp),
            ("", Some(0)) if self.prints_moves => return None,
            ("", _) => return Some(Mistake::Silence),
            (_, None) if self.prints_moves => return Some(Mistake::NotMinusOne),
            _ if self.prints_moves => self.length_of_solution(&case.board, output),
            _ => output.parse().map_err(|_| Mistake::NoNumber),
        };
        match (length, case.distance) {
            (Err(mistake), _) => Some(mistake),
            (Ok(_), None) => Some(Mistake::NotMinusOne),
            (Ok(length), Some(fewest)) if length < fewest => Some(Mistake::TooFew(length)),
            (Ok(length), Some(fewest)) => {
                (length > fewest && !self.any_length).then_some(Mistake::TooMany(length))
            }
        }
    }

    /// The length of the moves in `text`, if they solve `board`.
    pub fn length_of_solution(&self, board: &Board, text: &str) -> Result<usize, Mistake> {
        let replay = self
            .notation
            .replay(board, text)
            .map_err(|error| Mistake::BadMoves(error.to_string()))?;
        let is_solved = |end: &Board| self.options.goal.is_reached_by(end);
        let flipped = self.notation.flipped().filter(|_| replay.flipped_end.iter().any(is_solved));
        match (&replay.illegal, flipped) {
            (None, _) if is_solved(&replay.end) => Ok(replay.length(self.options.metric)),
            (_, Some(notation)) => Err(Mistake::OtherNotation(notation)),
            (Some(illegal), _) => Err(Mistake::BadMoves(illegal.to_string())),
            (None, _) => {
                Err(Mistake::BadMoves(format!("they end at {:#}, not at the goal", replay.end)))
            }
        }
    }
}
