//! Seeded random boards: uniform ones here, and sets of them in [`selection`]. Boards at an exact
//! distance all come from [`draws`].

mod draws;
mod exact;
mod filter;
mod listing;
mod near;
mod paths;
mod selection;
mod unlisted;
mod walk;

use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub use exact::ScramblesAt;
pub use selection::{Scramble, Selection};

use crate::puzzle::Position;
use crate::{Board, Error, Goal, GoalMismatch, Size, Target};

/// Why there is no scramble.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScrambleError {
    /// The board has no tiles.
    #[error("a 1x1 board has no tiles to scramble")]
    NoTiles,
    /// The goal is of another size.
    #[error(transparent)]
    Goal(#[from] GoalMismatch),
    /// No board lies so far from the goal.
    #[error("no {size} board is {distance} moves from the goal: none needs more than {limit}")]
    #[non_exhaustive]
    TooFar {
        /// The size asked for.
        size: Size,
        /// The distance asked for.
        distance: usize,
        /// No board of the size needs more moves than this.
        limit: usize,
    },
    /// The search was cancelled, or ran out of time.
    #[error(
        "no {size} board was proven to be exactly {distance} moves from the goal in the time allowed"
    )]
    #[non_exhaustive]
    NotFound {
        /// The size asked for.
        size: Size,
        /// The distance asked for.
        distance: usize,
    },
    /// The solver failed.
    #[error(transparent)]
    Solver(#[from] Error),
    /// Fewer boards exist than a [`Selection`] asks for.
    #[error("{}", match available {
        0 => "there is no such board".into(),
        1 => "there is only 1 such board".into(),
        _ => format!("there are only {available} such boards"),
    })]
    #[non_exhaustive]
    TooFew {
        /// How many exist.
        available: u64,
    },
    /// A [`Selection`] needs a list of the boards that fit, and that would be too long.
    #[error("there are too many such {size} boards to list them")]
    #[non_exhaustive]
    TooMany {
        /// The size asked for.
        size: Size,
    },
    /// A [`Selection`] makes no sense, for this reason.
    #[error("{0}")]
    Selection(&'static str),
}

impl ScrambleError {
    /// Fails if `count` boards cannot be drawn from so many.
    fn unless_enough(count: Option<usize>, distinct: bool, available: u64) -> Result<(), Self> {
        let needed = count.map_or(0, |count| if distinct { count } else { count.min(1) });
        if available < needed as u64 { Err(Self::TooFew { available }) } else { Ok(()) }
    }
}

/// An endless stream of random boards, each solvable board but the goal as likely as any other.
///
/// For a target they are the boards that can reach its example, and do not match it yet.
///
/// A size, a goal and a seed give the same boards on every platform and in every release.
///
/// ```
/// use slidewise::{Goal, Scrambles, Size};
///
/// for board in Scrambles::new(Size::new(4, 4)?, &Goal::Last, 7)?.take(3) {
///     assert!(board.is_solvable(&Goal::Last));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scrambles {
    goal: Board,
    target: Option<Target>,
    rng: SeededRng,
}

impl Scrambles {
    /// The boards of a seed.
    pub fn new(size: Size, goal: &Goal, seed: u64) -> Result<Self, ScrambleError> {
        if size.cells() == 1 {
            return Err(ScrambleError::NoTiles);
        }
        let target = goal.target().cloned();
        if target.as_ref().is_some_and(|target| target.free_cells().count() == size.cells()) {
            return Err(ScrambleError::TooFar { size, distance: 1, limit: 0 });
        }
        Ok(Self { goal: goal.board(size)?, target, rng: SeededRng::new(seed) })
    }

    /// Any solvable position, the goal included.
    fn shuffle(&mut self) -> Position {
        let (size, home) = (self.goal.size(), self.goal.blank().index());
        if size.is_line() {
            let mut position = Position::solved(size, home);
            let homes = &mut position.homes[..];
            // The tiles keep their order, so only the blank has a choice.
            position.blank = self.rng.below(size.cells());
            if position.blank < home {
                homes[position.blank..=home].rotate_right(1);
            } else {
                homes[home..=position.blank].rotate_left(1);
            }
            return position;
        }
        let mut position = self.any_position();
        if !position.is_solvable() {
            // This swap pairs each unsolvable position with its own solvable one, so adds no bias.
            let first = if position.blank < 2 { 2 } else { 0 };
            position.homes.swap(first, first + 1);
        }
        position
    }

    /// Any position, solvable or not, by the shuffle of Fisher and Yates.
    fn any_position(&mut self) -> Position {
        let home = self.goal.blank().index();
        let mut position = Position::solved(self.goal.size(), home);
        let homes = &mut position.homes[..];
        for cell in 1..homes.len() {
            homes.swap(cell, self.rng.below(cell + 1));
        }
        position.blank = homes.iter().take_while(|&&other| usize::from(other) != home).count();
        position
    }
}

impl Iterator for Scrambles {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        loop {
            let position = self.shuffle();
            if !position.is_solved() {
                let board = board_of(&position, &self.goal);
                if !self.target.as_ref().is_some_and(|target| target.matches(&board)) {
                    return Some(board);
                }
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

/// The board that is `position` on its way to `goal`.
fn board_of(position: &Position, goal: &Board) -> Board {
    let tiles = goal.tiles();
    let numbers = position.homes.iter().map(|&home| tiles[usize::from(home)].number());
    Board::new(goal.size(), numbers).expect("a position holds each tile once")
}

/// Random numbers that are fixed for good: xoshiro256++, seeded by SplitMix64.
#[derive(Clone, Debug)]
struct SeededRng(Xoshiro256PlusPlus);

impl SeededRng {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A seed for another stream.
    fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, with no bias (Lemire 2019).
    fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            let fraction = product as u64;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }
}
