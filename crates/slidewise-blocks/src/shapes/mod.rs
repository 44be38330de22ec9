//! Breadth-first search over pieces of any shape, on boards of up to 64 cells.
//!
//! A set of cells is the bits of a word ([`frame`]), and a position is a [`Key`] of a few words. A
//! [`Space`] makes the moves: [`cars`] those of Rush Hour, and [`pieces`] those of any puzzle. A
//! [`tree`] holds the positions reached, [`passes`] searches for a solution, and a [`census`] lists all.

mod cars;
mod census;
mod frame;
mod passes;
mod pieces;
mod tree;

pub(crate) use census::Census;
pub(crate) use frame::bits;

use crate::work::{Halt, Work};
use crate::{Limit, Puzzle};
use cars::Cars;
use frame::Frame;
use pieces::Pieces;

/// A position. Pieces that look alike and have no home are not told apart.
type Key<const N: usize> = [u64; N];

/// A position, with a note on the move that led to it. Only its [`Space`] knows what the note means.
#[derive(Clone, Copy)]
struct Node<const N: usize> {
    key: Key<N>,
    /// The [mirror image](Space::mirror), which is cheaper to keep up than to make.
    mirror: Key<N>,
    last_move: u8,
}

/// The note of a position all of whose moves must be made.
const NO_MOVE: u8 = u8::MAX;

/// What a position's look says of its distance.
#[derive(Clone, Copy, Default)]
struct Estimate {
    /// No solution is shorter.
    bound: usize,
    /// Lower for more promising positions. It proves nothing.
    rank: usize,
}

/// The positions of one puzzle, and the moves between them.
trait Space<const N: usize> {
    fn key(&self, puzzle: &Puzzle) -> Key<N>;

    /// The anchor of each piece. Those of `like` are kept where the key leaves a choice.
    fn anchors(&self, key: Key<N>, like: &Puzzle) -> Vec<usize>;

    /// Adds the positions one move from a node, each either as it is or as its mirror image. Those that
    /// a breadth-first search must also reach from another node, given the last move, may be left out.
    fn expand(&self, node: &Node<N>, children: &mut Vec<Node<N>>);

    fn is_goal(&self, key: Key<N>) -> bool;

    fn estimate(&self, key: Key<N>) -> Estimate;

    /// A piece that walls or its lane keep from its home.
    fn stranded(&self) -> Option<usize> {
        None
    }

    /// The mirror image, if [`expand`](Self::expand) takes the two for one position. Otherwise `key`.
    fn mirror(&self, key: Key<N>) -> Key<N> {
        key
    }

    /// The index of the first key that reaches the goal.
    fn find_goal(&self, keys: &[Key<N>]) -> Option<usize> {
        keys.iter().position(|&key| self.is_goal(key))
    }
}

/// A space with the shortest of three lengths of key that holds its positions.
enum AnySpace {
    Short(Box<dyn Space<1>>),
    Medium(Box<dyn Space<3>>),
    Long(Box<dyn Space<12>>),
}

impl AnySpace {
    /// Twelve words hold any puzzle of blocks. Only tiles can be too many.
    fn new(puzzle: &Puzzle, may_mirror: bool) -> Option<Self> {
        let frame = Frame::new(puzzle)?;
        if let Some(cars) = Cars::new(puzzle, frame) {
            return Some(Self::Short(Box::new(cars)));
        }
        let pieces = Box::new(Pieces::new(puzzle, frame, may_mirror));
        match pieces.words() {
            1 => Some(Self::Short(pieces)),
            2..=3 => Some(Self::Medium(pieces)),
            4..=12 => Some(Self::Long(pieces)),
            _ => None,
        }
    }
}

/// Searches until the distance is proven, or a limit is met.
pub(crate) fn search(work: &mut Work<'_>) -> Result<(), Halt> {
    match AnySpace::new(work.puzzle, true).ok_or(Limit::Memory)? {
        AnySpace::Short(space) => passes::search(&*space, work),
        AnySpace::Medium(space) => passes::search(&*space, work),
        AnySpace::Long(space) => passes::search(&*space, work),
    }
}
