//! What a program reads and must print, and how its output differs from that.

use slidewise::{Board, IllegalMove, Move, Notation, Options};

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
    /// What the program prints for an unsolvable board.
    pub unsolvable_word: String,
}

#[derive(Debug, PartialEq)]
pub enum Mistake {
    /// There is no output.
    Silence,
    /// The output has no end.
    Flood,
    /// The output is not one number.
    NoNumber,
    /// The board is solvable, but the answer says that it is not.
    GaveUp,
    /// The board is unsolvable, but the answer does not say so.
    MissedUnsolvable,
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
            ("", Some(0)) if self.prints_moves => return None,
            // Some tasks have 0 for an unsolvable board, and for the solved one too.
            (_, Some(fewest)) if !self.prints_moves && output == fewest.to_string() => return None,
            (_, distance) if output == self.unsolvable_word => {
                return distance.map(|_| Mistake::GaveUp);
            }
            ("", _) => return Some(Mistake::Silence),
            (_, None) if self.prints_moves => return Some(Mistake::MissedUnsolvable),
            _ if self.prints_moves => self.length_of_solution(&case.board, output),
            _ => output.parse().map_err(|_| Mistake::NoNumber),
        };
        match (length, case.distance) {
            (Err(mistake), _) => Some(mistake),
            (Ok(_), None) => Some(Mistake::MissedUnsolvable),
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
            (Some(illegal), _) => Err(Mistake::BadMoves(self.off_the_edge(illegal))),
            (None, _) => {
                Err(Mistake::BadMoves(format!("they end at {:#}, not at the goal", replay.end)))
            }
        }
    }

    /// Why a move is illegal, in the program's own notation.
    fn off_the_edge(&self, &IllegalMove { index, step, .. }: &IllegalMove) -> String {
        let edge = match step {
            Move::Up => "bottom",
            Move::Down => "top",
            Move::Left => "right",
            Move::Right => "left",
        };
        let (written, effect) = match self.notation {
            Notation::Blank => (step.opposite(), "takes the blank off"),
            _ => (step, "needs a tile from beyond"),
        };
        // Each direction's letter is the first of its name.
        let written = &format!("{written:?}")[..1];
        format!(
            "move {}, {written}, {effect} the {edge} edge. Moves do not wrap round, so check the \
             blank's row and column before each",
            index + 1
        )
    }
}
