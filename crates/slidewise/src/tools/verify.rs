//! The verdict on someone's moves: whether they solve a board, and how well.

use std::fmt;

use super::oracle::DistanceOracle;
use super::replay::Replay;
use crate::{
    Board, Distance, Error, IllegalMove, Metric, Move, MovesError, Notation, Options, Solution,
    Solver,
};

/// A message quotes a board of up to this many cells, which fits on about a line.
const QUOTED_CELLS: usize = 36;

/// How some moves fare on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether all moves are legal and end at the goal.
    pub solves: bool,
    /// Whether they do not, but would with each direction reversed: their writer probably named
    /// the way that the blank goes rather than the tile, or the other way round.
    pub solves_if_flipped: bool,
    /// Whether they cannot be read, but would solve the board as the numbers of its tiles.
    pub solves_as_numbers: bool,
    /// Whether the attempt has no moves, but says that none solve the board.
    pub says_unsolvable: bool,
    /// The first move that cannot be made.
    pub illegal: Option<IllegalMove>,
    /// A [`MovesError::Stuck`], if a tile is named that cannot slide. The numbers from there on have
    /// no directions, so the other fields speak of the moves before it. From [`Solver::grade`], it
    /// may also be text that is not moves.
    pub stuck: Option<MovesError>,
    /// The board after the last move, or before the illegal one.
    pub end: Board,
    /// The number of moves given, with each tile counted.
    pub single_length: usize,
    /// The number of moves given, with a push of several tiles counted once.
    pub multi_length: usize,
    /// The distance of the board before the moves, in the metric asked for.
    pub distance: Distance,
    /// By how many moves a solution is longer than an optimal one, if that is proven.
    pub excess: Option<usize>,
    /// The first legal move that brought the board no nearer to the goal.
    pub first_waste: Waste,
    /// The distance of [`end`](#structfield.end), if the board is solvable and that is proven.
    pub remaining: Option<usize>,
}

/// Where moves first leave the optimal solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waste {
    /// Each move brought the board one nearer to the goal.
    None,
    /// This move is the first that did not.
    #[non_exhaustive]
    At {
        /// How many single-tile moves came before it.
        index: usize,
        /// How many moves came before it in the metric asked for.
        turn: usize,
        /// The way that its tiles go.
        step: Move,
        /// How many tiles slide.
        tiles: usize,
    },
    /// The proofs ran out of time, or the board is unsolvable.
    Unknown,
}

/// Why some moves are no solution. It displays as the reason in plain words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rejection {
    /// A direction has no tile to slide.
    Illegal(IllegalMove),
    /// A tile is named that cannot slide.
    Stuck(MovesError),
    /// No moves reach the goal.
    Unsolvable,
    /// The moves end at this board, which is not the goal.
    EndsAt(Board),
    /// The text is not moves.
    Unreadable(MovesError),
    /// The attempt says that no moves reach the goal, but some do.
    Solvable,
}

impl Rejection {
    /// How many single-tile moves came before the one that cannot be made, if there is one.
    pub fn index(&self) -> Option<usize> {
        match *self {
            Self::Illegal(IllegalMove { index, .. })
            | Self::Stuck(MovesError::Stuck { index, .. }) => Some(index),
            _ => None,
        }
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Illegal(illegal) => illegal.fmt(f),
            Self::Stuck(error) | Self::Unreadable(error) => error.fmt(f),
            Self::Unsolvable => f.write_str("the board is unsolvable"),
            Self::Solvable => {
                f.write_str("the answer is \"unsolvable\", but the board can be solved")
            }
            Self::EndsAt(end) if end.size().cells() <= QUOTED_CELLS => {
                f.write_str("the moves end at ")?;
                end.fmt(f)?;
                f.write_str(", not at the goal")
            }
            Self::EndsAt(_) => f.write_str("the moves do not end at the goal"),
        }
    }
}

impl Verdict {
    /// Why the moves are no solution, unless they are one.
    pub fn rejection(&self) -> Option<Rejection> {
        (!self.solves).then(|| match (&self.illegal, &self.stuck) {
            (Some(illegal), _) => Rejection::Illegal(illegal.clone()),
            (_, Some(stuck @ MovesError::Stuck { .. })) => Rejection::Stuck(stuck.clone()),
            (_, Some(error)) => Rejection::Unreadable(error.clone()),
            _ if self.distance == Distance::Unsolvable => Rejection::Unsolvable,
            _ if self.says_unsolvable => Rejection::Solvable,
            _ => Rejection::EndsAt(self.end.clone()),
        })
    }

    /// The number of moves given, as `metric` counts them.
    pub fn length(&self, metric: Metric) -> usize {
        match metric {
            Metric::Single => self.single_length,
            Metric::Multi => self.multi_length,
        }
    }

    /// The notation in which moves that fail in the `given` one would solve the board.
    pub fn other_notation(&self, given: Notation) -> Option<Notation> {
        let numbers = self.solves_as_numbers.then_some(Notation::Number);
        given.flipped().filter(|_| self.solves_if_flipped).or(numbers)
    }
}

impl Solver {
    /// Judges `moves` as a solution of `board`. An illegal move or an unsolvable board is part of
    /// the verdict, not an error.
    ///
    /// The time limit works as for a [`hint`](Self::hint).
    ///
    /// ```
    /// use slidewise::Move::{Down, Left, Up};
    /// use slidewise::{Board, Options, Solver, Waste};
    ///
    /// let board = Board::from_rows(&[[1, 0, 3], [4, 2, 5], [7, 8, 6]])?;
    /// let verdict = Solver::new().verify(&board, &[Up, Up, Down, Left, Up], &Options::new())?;
    /// assert!(verdict.solves);
    /// assert_eq!(verdict.excess, Some(2));
    /// assert!(matches!(verdict.first_waste, Waste::At { index: 1, .. }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(
        &self,
        board: &Board,
        moves: &[Move],
        options: &Options,
    ) -> Result<Verdict, Error> {
        self.judge(board, Replay::of(board, moves), None, moves.iter().copied(), options)
    }

    /// [`verify`](Self::verify) for moves as text. It does not hold the moves, however many they are.
    ///
    /// A tile that is [stuck](Verdict::stuck) is part of the verdict. Text that is not moves is an
    /// [`Error::Moves`].
    pub fn verify_text(
        &self,
        board: &Board,
        text: &str,
        notation: Notation,
        options: &Options,
    ) -> Result<Verdict, Error> {
        match notation.replay_until_error(board, text) {
            replayed @ (_, None | Some(MovesError::Stuck { .. })) => {
                self.judge_text(board, text, notation, replayed, options)
            }
            (_, Some(unreadable)) => Err(unreadable.into()),
        }
    }

    /// [`verify_text`](Self::verify_text) for an attempt that may be any text. If that is not moves,
    /// the attempt has failed, and the verdict speaks of the moves before the fault.
    ///
    /// ```
    /// use slidewise::{Notation, Options, Solver};
    ///
    /// let board = "1 0 3/4 2 5/7 8 6".parse()?;
    /// let verdict = Solver::new().grade(&board, "Up. I give in.", Notation::Tile, &Options::new())?;
    /// assert_eq!((verdict.solves, verdict.remaining), (false, Some(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grade(
        &self,
        board: &Board,
        text: &str,
        notation: Notation,
        options: &Options,
    ) -> Result<Verdict, Error> {
        self.judge_text(board, text, notation, notation.replay_until_error(board, text), options)
    }

    /// The verdict on the moves in `text`, given their replay and the fault that ended it.
    fn judge_text(
        &self,
        board: &Board,
        text: &str,
        notation: Notation,
        (replay, fault): (Replay, Option<MovesError>),
        options: &Options,
    ) -> Result<Verdict, Error> {
        let moves = notation.read_each(board, text).map_while(Result::ok);
        let as_numbers = (fault.is_some() && notation != Notation::Number)
            .then(|| Notation::Number.replay(board, text).ok());
        let solves_as_numbers = (as_numbers.flatten()).is_some_and(|replay| {
            replay.illegal.is_none() && options.goal.is_reached_by(&replay.end)
        });
        Ok(Verdict { solves_as_numbers, ..self.judge(board, replay, fault, moves, options)? })
    }

    /// The verdict on the `replay` of `moves`. It reads no more of them than a solution is long.
    fn judge(
        &self,
        board: &Board,
        replay: Replay,
        stuck: Option<MovesError>,
        moves: impl Iterator<Item = Move>,
        options: &Options,
    ) -> Result<Verdict, Error> {
        let mut oracle = DistanceOracle::new(self, options);
        options.goal.board(board.size())?;
        let is_solved = |end: &Board| options.goal.is_reached_by(end);
        let legal = replay.illegal.as_ref().map_or(replay.single_length, |illegal| illegal.index);
        let solves = replay.illegal.is_none() && stuck.is_none() && is_solved(&replay.end);
        let length = solves.then(|| replay.length(options.metric));

        let (distance, first_waste) = match self.solve(board, options) {
            Err(Error::Unsolvable(_)) => (Distance::Unsolvable, Waste::Unknown),
            best => {
                let best = best?;
                // The moves may be a better solution than the solver's.
                let upper_bound = length.map_or(best.length, |length| length.min(best.length));
                let waste = if length == Some(best.lower_bound) || legal == 0 {
                    Waste::None
                } else if best.is_optimal() {
                    first_waste(board, moves.take(legal), &best, &mut oracle)?
                } else {
                    Waste::Unknown
                };
                (Distance::between(best.lower_bound, upper_bound), waste)
            }
        };
        let remaining = match distance {
            Distance::Unsolvable => None,
            _ if legal == 0 => distance.exact(),
            _ if solves => Some(0),
            _ => oracle.prove(&replay.end)?,
        };
        Ok(Verdict {
            solves,
            solves_if_flipped: !solves
                && stuck.is_none()
                && replay.flipped_end.as_ref().is_some_and(is_solved),
            solves_as_numbers: false,
            says_unsolvable: false,
            illegal: replay.illegal,
            stuck,
            end: replay.end,
            single_length: replay.single_length,
            multi_length: replay.multi_length,
            distance,
            excess: length.zip(distance.exact()).map(|(length, fewest)| length - fewest),
            first_waste,
            remaining,
        })
    }
}

/// Finds the first wasted move by bisection, since what is wasted is never won back. `best` is
/// optimal, and at most about `log2` of its length searches are needed, however many the moves.
fn first_waste(
    board: &Board,
    legal: impl Iterator<Item = Move>,
    best: &Solution,
    oracle: &mut DistanceOracle<'_>,
) -> Result<Waste, Error> {
    // One push more than `best` has must waste something, and a push is shorter than a side.
    let longest_side = board.size().width().max(board.size().height());
    let moves: Vec<_> = legal.take((best.length + 1) * longest_side).collect();
    let played: Vec<_> = best.metric.pushes(&moves).take(best.length + 1).collect();
    let slid = |turn: usize| played[..turn].iter().map(|push| push.len()).sum();
    let shared = best.metric.pushes(&best.moves).zip(&played).take_while(|(a, b)| a == *b);

    // The first `sound` pushes waste nothing. The first `unsound` do, or there are not so many.
    let (mut sound, mut unsound) = (shared.count(), played.len().min(best.length) + 1);
    while sound + 1 < unsound {
        let middle = sound.midpoint(unsound);
        match oracle.prove(&board.after(&moves[..slid(middle)])?)? {
            Some(left) if middle + left == best.length => sound = middle,
            Some(_) => unsound = middle,
            None => return Ok(Waste::Unknown),
        }
    }
    Ok(played.get(sound).map_or(Waste::None, |push| Waste::At {
        index: slid(sound),
        turn: sound,
        step: push[0],
        tiles: push.len(),
    }))
}
