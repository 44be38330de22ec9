//! Plays moves one at a time, in constant memory: five bytes of text can stand for 255 moves.

use crate::{Board, Error, IllegalMove, Metric, Move, Moves, MovesError, Notation};

/// What came of playing some moves on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The board after the last move, or before the first that cannot be made.
    pub end: Board,
    /// The first move that cannot be made.
    pub illegal: Option<IllegalMove>,
    /// The board after all moves with each direction reversed, if those are legal. There is none
    /// for the numbers of tiles.
    pub flipped_end: Option<Board>,
    /// The number of moves given, with each tile counted.
    pub single_length: usize,
    /// The number of moves given, with a push of several tiles counted once.
    pub multi_length: usize,
}

impl Notation {
    /// Plays the moves in `text` on `board`, without holding them.
    ///
    /// ```
    /// use slidewise::{Board, Notation};
    ///
    /// let board: Board = "1 0 3/4 2 5/7 8 6".parse()?;
    /// let replay = Notation::Tile.replay(&board, "U2 L")?;
    /// assert_eq!(replay.end.to_string(), "1 2 3/4 8 5/7 6 0");
    /// assert_eq!((replay.single_length, replay.multi_length), (3, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(self, board: &Board, text: &str) -> Result<Replay, MovesError> {
        match self.replay_until_error(board, text) {
            (replay, None) => Ok(replay),
            (_, Some(error)) => Err(error),
        }
    }

    /// The moves that undo those in `text`, which end at `end`. From a goal and a solution, they lead
    /// to the board that was solved.
    ///
    /// ```
    /// use slidewise::{Board, Notation};
    ///
    /// let goal: Board = "1 2 3/4 5 6/7 8 0".parse()?;
    /// let scramble = Notation::Number.read_inverse(&goal, "2 5 6")?;
    /// assert_eq!(goal.after(&scramble)?.to_string(), "1 0 3/4 2 5/7 8 6");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_inverse(self, end: &Board, text: &str) -> Result<Moves, Error> {
        if self != Self::Number {
            return Ok(self.read(end, text)?.inverted());
        }
        // Tiles have directions only on a known board, and the same tiles slide back in reverse order.
        let tiles: Vec<_> =
            text.rsplit(|c: char| c.is_whitespace() || ",;[]".contains(c)).collect();
        let inverse = self.read(end, &tiles.join(" "))?;
        // Anything but a plain list of tiles may mean something else when it is reversed.
        let start = end.after(&inverse)?;
        Ok(self.read(&start, text)?.inverted())
    }

    /// Plays the moves that stand before the first error in `text`.
    pub(super) fn replay_until_error(
        self,
        board: &Board,
        text: &str,
    ) -> (Replay, Option<MovesError>) {
        let (mut replay, mut last, mut error) = (Replay::start(board), None, None);
        replay.flipped_end.take_if(|_| self.flipped().is_none());
        self.read_each(board, text).for_each(|step| match step {
            Ok(step) => replay.play(step, last.replace(step)),
            Err(found) => error = Some(found),
        });
        (replay, error)
    }
}

impl Replay {
    pub(super) fn of(board: &Board, moves: &[Move]) -> Self {
        let (mut replay, mut last) = (Self::start(board), None);
        moves.iter().for_each(|&step| replay.play(step, last.replace(step)));
        replay
    }

    fn start(board: &Board) -> Self {
        let (end, flipped_end) = (board.clone(), Some(board.clone()));
        Self { end, illegal: None, flipped_end, single_length: 0, multi_length: 0 }
    }

    #[inline]
    fn play(&mut self, step: Move, previous: Option<Move>) {
        if self.illegal.is_none() && self.end.slide(step).is_none() {
            self.illegal = Some(IllegalMove { index: self.single_length, step });
        }
        self.flipped_end.take_if(|board| board.slide(step.opposite()).is_none());
        self.single_length += 1;
        self.multi_length += usize::from(previous != Some(step));
    }

    /// The number of moves given, as `metric` counts them.
    pub fn length(&self, metric: Metric) -> usize {
        match metric {
            Metric::Single => self.single_length,
            Metric::Multi => self.multi_length,
        }
    }
}
