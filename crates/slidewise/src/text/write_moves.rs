//! Writes moves in constant memory: as text, a solution of 256x256 takes hundreds of megabytes.

use std::fmt;

use super::Notation;
use super::write::ChunkWriter;
use crate::{Board, IllegalMove, Metric, Move};

impl Notation {
    /// What [`write`](Self::write) gives, as a value that is formatted piece by piece.
    pub fn display<'a>(
        self,
        board: &'a Board,
        moves: &'a [Move],
        metric: Metric,
    ) -> Result<WrittenMoves<'a>, IllegalMove> {
        board.after(moves)?;
        Ok(WrittenMoves {
            notation: self,
            board,
            moves,
            metric,
            counts_runs: false,
            joins_pushes: false,
        })
    }

    /// The notation in which each letter means the opposite. Numbers have none.
    pub fn flipped(self) -> Option<Self> {
        match self {
            Self::Tile => Some(Self::Blank),
            Self::Blank => Some(Self::Tile),
            Self::Number => None,
        }
    }
}

/// Moves that are formatted on demand. [`Notation::display`] makes them.
///
/// ```
/// use slidewise::{Board, Metric, Move::*, Notation};
///
/// let (board, moves) = (Board::from_rows(&[[0, 1, 2], [3, 4, 5]])?, [Left, Left, Up]);
/// let letters = Notation::Tile.display(&board, &moves, Metric::Single)?;
/// assert_eq!([letters.to_string(), letters.count_runs(true).to_string()], ["LLU", "L2U"]);
/// let numbers = Notation::Number.display(&board, &moves, Metric::Multi)?;
/// assert_eq!([numbers.to_string(), numbers.join_pushes().to_string()], ["1 2 5", "1+2 5"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct WrittenMoves<'a> {
    notation: Notation,
    board: &'a Board,
    /// Legal moves.
    moves: &'a [Move],
    metric: Metric,
    counts_runs: bool,
    joins_pushes: bool,
}

impl WrittenMoves<'_> {
    /// Writes a run of one letter with its count in either metric: `R3` for `RRR`.
    #[must_use]
    pub fn count_runs(self, counts_runs: bool) -> Self {
        Self { counts_runs, ..self }
    }

    /// Joins the numbers of tiles that slide in one move with `+`, so that the text has one item
    /// for each move that the metric counts.
    #[must_use]
    pub fn join_pushes(self) -> Self {
        Self { joins_pushes: true, ..self }
    }

    /// What stands before the number of the tile in a single-tile move.
    fn separator(&self, index: usize) -> Option<u8> {
        let previous = self.moves[index.checked_sub(1)?];
        let joins = self.joins_pushes && self.metric == Metric::Multi;
        Some(if joins && previous == self.moves[index] { b'+' } else { b' ' })
    }
}

impl fmt::Display for WrittenMoves<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = ChunkWriter::new(f);
        if let (Notation::Number, Some(labels)) = (self.notation, self.board.labels()) {
            let mut board = self.board.clone();
            for (index, &step) in self.moves.iter().enumerate() {
                let label = |step| board.mover(step).map(|tile| &labels[tile.index()]);
                text.label(self.separator(index), label(step).expect("the moves are legal"))?;
                // An arrow tells a tile from an identical one that could slide too.
                if Move::ALL.into_iter().any(|other| other != step && label(other) == label(step)) {
                    text.label(None, ["↑", "↓", "←", "→"][step as usize])?;
                }
                board.slide(step);
            }
        } else if self.notation == Notation::Number {
            let mut board = self.board.clone();
            for (index, tile) in self.moves.iter().filter_map(|&step| board.slide(step)).enumerate()
            {
                text.item(self.separator(index), Some(tile.number()))?;
            }
        } else {
            let letters = if self.notation == Notation::Blank { b"DURL" } else { b"UDLR" };
            let metric = if self.counts_runs { Metric::Multi } else { self.metric };
            for push in metric.pushes(self.moves) {
                // A legal push is shorter than a side, so its count fits.
                let count = (push.len() > 1).then_some(push.len() as u16);
                text.item(Some(letters[push[0] as usize]), count)?;
            }
        }
        text.flush()
    }
}
