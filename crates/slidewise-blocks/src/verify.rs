//! The verdict on someone's moves: whether they solve a puzzle, and how well.

use slidewise::{Notation, Options};

use crate::engine::Oracle;
use crate::text::Replay;
use crate::{Distance, Engine, Metric, MovesError, Puzzle, Slide};

/// A message quotes a position of up to this many cells, which fits on about a line.
const QUOTED_CELLS: usize = 36;

/// How some moves fare on a puzzle. The lengths count the moves before any fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether all moves are legal and end at the goal.
    pub solves: bool,
    /// Whether they do not, but would in the [flipped](Notation::flipped) notation.
    pub solves_if_flipped: bool,
    /// Whether they do not, but would as the numbers of the tiles that slide.
    pub solves_as_numbers: bool,
    /// Whether the attempt has no moves, but says that none solve the puzzle.
    pub says_unsolvable: bool,
    /// The first move that cannot be made or read.
    pub fault: Option<MovesError>,
    /// The position after the last slide, or before the fault.
    pub end: Puzzle,
    /// The number of moves, in the puzzle's metric.
    pub length: usize,
    /// The number of moves, with each cell counted.
    pub single_length: usize,
    /// The number of moves, with each piece counted once.
    pub piece_length: usize,
    /// The distance of the puzzle before the moves.
    pub distance: Distance,
    /// By how many moves a solution is longer than an optimal one, if that is proven.
    pub excess: Option<usize>,
    /// The first legal move that brought the puzzle no nearer to the goal.
    pub first_waste: Waste,
    /// The distance of [`end`](#structfield.end), if the puzzle is solvable and that is proven.
    pub remaining: Option<usize>,
}

/// Where moves first leave the optimal solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Waste {
    /// Each move brought the puzzle one nearer to the goal.
    None,
    /// This move is the first that did not.
    #[non_exhaustive]
    At {
        /// How many moves came before it, in the puzzle's metric.
        turn: usize,
        /// Its slides.
        moves: Vec<Slide>,
        /// The position in which it is made.
        before: Box<Puzzle>,
    },
    /// The proofs met a limit, or the puzzle is unsolvable.
    Unknown,
}

impl Verdict {
    /// Why the moves are no solution, in plain words, unless they are one.
    pub fn rejection(&self) -> Option<String> {
        (!self.solves).then(|| match &self.fault {
            Some(fault) => fault.to_string(),
            None if self.distance == Distance::Unsolvable => "the board is unsolvable".into(),
            None if self.says_unsolvable => match self.distance.is_solvable() {
                Some(_) => "the answer is \"unsolvable\", but the board can be solved".into(),
                None => {
                    "the answer is \"unsolvable\", which is not proven within the limits".into()
                }
            },
            None if self.end.cells.len() <= QUOTED_CELLS => {
                format!("the moves end at {}, not at the goal", self.end)
            }
            None => "the moves do not end at the goal".into(),
        })
    }

    /// The notation in which moves that fail in the `given` one would solve the puzzle.
    pub fn other_notation(&self, given: Notation) -> Option<Notation> {
        let numbers = self.solves_as_numbers.then_some(Notation::Number);
        given.flipped().filter(|_| self.solves_if_flipped).or(numbers)
    }
}

impl Engine<'_> {
    /// Judges `slides` as a solution. An illegal move or an unsolvable puzzle is part of the verdict.
    /// The time limit works as for a [`hint`](Self::hint).
    pub fn verify(self, puzzle: &Puzzle, slides: &[Slide], options: &Options) -> Verdict {
        let replay =
            Replay::of(puzzle, |replay| slides.iter().try_for_each(|&slide| replay.slide(slide)));
        self.judge(puzzle, replay, options)
    }

    /// [`verify`](Self::verify) for moves as text. Text that is not moves is an error.
    pub fn verify_text(
        self,
        puzzle: &Puzzle,
        text: &str,
        notation: Notation,
        options: &Options,
    ) -> Result<Verdict, MovesError> {
        match puzzle.read_moves(text, notation) {
            Err(unreadable @ MovesError::Unreadable { .. }) => Err(unreadable),
            _ => Ok(self.grade(puzzle, text, notation, options)),
        }
    }

    /// [`verify`](Self::verify) for an attempt that may be any text. If that is not moves, the
    /// attempt has failed, and the verdict speaks of the moves before the fault.
    pub fn grade(
        self,
        puzzle: &Puzzle,
        text: &str,
        notation: Notation,
        options: &Options,
    ) -> Verdict {
        let verdict = self.judge(puzzle, puzzle.replay(text, notation), options);
        let solves_in = |notation| puzzle.replay(text, notation).solves();
        Verdict {
            solves_if_flipped: !verdict.solves && notation.flipped().is_some_and(solves_in),
            solves_as_numbers: !verdict.solves && solves_in(Notation::Number),
            ..verdict
        }
    }

    fn judge(self, puzzle: &Puzzle, replay: Replay, options: &Options) -> Verdict {
        let oracle = Oracle::new(self, options);
        let (solves, Replay { slides, end, fault }) = (replay.solves(), replay);
        let length = puzzle.metric().length(&slides);
        let mut distance = Distance::of(&self.solve(puzzle, options));
        if let (true, Some(lower_bound)) = (solves, distance.lower_bound()) {
            // The moves may be a better solution than the engine's.
            let upper_bound = distance.upper_bound().map_or(length, |best| best.min(length));
            distance = Distance::between(lower_bound, Some(upper_bound));
        }
        let remaining = match distance.upper_bound() {
            _ if end.is_solved() => Some(0),
            Some(_) if !slides.is_empty() => oracle.prove(&end),
            _ => distance.exact(),
        };
        let first_waste = match distance.exact() {
            Some(fewest) if remaining.is_some_and(|left| length + left == fewest) => Waste::None,
            Some(fewest) => first_waste(puzzle, &slides, fewest, &oracle),
            None => Waste::Unknown,
        };
        Verdict {
            solves,
            solves_if_flipped: false,
            solves_as_numbers: false,
            says_unsolvable: false,
            fault,
            end,
            length,
            single_length: slides.len(),
            piece_length: Metric::Piece.length(&slides),
            distance,
            excess: distance.exact().filter(|_| solves).map(|fewest| length - fewest),
            first_waste,
            remaining,
        }
    }
}

/// Finds the first wasted move by bisection, since what is wasted is never won back.
fn first_waste(puzzle: &Puzzle, slides: &[Slide], fewest: usize, oracle: &Oracle<'_>) -> Waste {
    let moves: Vec<&[Slide]> = puzzle.metric().moves(slides).take(fewest + 1).collect();
    let after = |turns: usize| puzzle.after(&moves[..turns].concat()).expect("the moves are legal");
    // The first `sound` moves waste nothing. The first `unsound` do, or there are not so many.
    let (mut sound, mut unsound) = (0, moves.len().min(fewest) + 1);
    while sound + 1 < unsound {
        let middle = sound.midpoint(unsound);
        match oracle.prove(&after(middle)) {
            Some(left) if middle + left == fewest => sound = middle,
            Some(_) => unsound = middle,
            None => return Waste::Unknown,
        }
    }
    moves.get(sound).map_or(Waste::None, |wasted| Waste::At {
        turn: sound,
        moves: wasted.to_vec(),
        before: after(sound).into(),
    })
}
