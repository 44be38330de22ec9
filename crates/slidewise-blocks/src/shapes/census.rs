//! All solvable positions that a puzzle's pieces can reach, by their distance. One search lists what
//! is reachable, and a second goes backwards from all solved positions at once.

use std::ops::Range;

use super::tree::Tree;
use super::{AnySpace, Key, Space};
use crate::work::Poll;
use crate::{Limit, Puzzle};

pub(crate) struct Census {
    /// The indices of the positions at each distance. There are none if the puzzle is unsolvable.
    pub layers: Vec<Range<usize>>,
    position: Box<dyn Fn(usize) -> Puzzle>,
}

impl Census {
    /// The error is [`Limit::Memory`] if there are over `most` positions, or too many for `memory`.
    pub fn new(
        puzzle: &Puzzle,
        most: usize,
        memory: usize,
        poll: &mut Poll<'_>,
    ) -> Result<Self, Limit> {
        match AnySpace::new(puzzle, false).ok_or(Limit::Memory)? {
            AnySpace::Short(space) => Self::of(space, puzzle, most, memory, poll),
            AnySpace::Medium(space) => Self::of(space, puzzle, most, memory, poll),
            AnySpace::Long(space) => Self::of(space, puzzle, most, memory, poll),
        }
    }

    fn of<const N: usize>(
        space: Box<dyn Space<N>>,
        puzzle: &Puzzle,
        most: usize,
        memory: usize,
        poll: &mut Poll<'_>,
    ) -> Result<Self, Limit> {
        let mut reach = |roots: Vec<Key<N>>| {
            let (mut tree, mut layers) =
                (Tree::new(&*space, roots, most.min(Tree::<N>::capacity(memory))), Vec::new());
            while !tree.layer.is_empty() {
                layers.push(tree.layer.clone());
                tree.grow(&*space, poll)?;
                tree.forget_old_layers();
            }
            Ok((tree.keys, layers))
        };
        let (mut solved, _) = reach(vec![space.key(puzzle)])?;
        solved.retain(|&key| space.is_goal(key));
        let ((keys, layers), puzzle) = (reach(solved)?, puzzle.clone());
        let position = move |index: usize| puzzle.rearranged(space.anchors(keys[index], &puzzle));
        Ok(Self { layers, position: Box::new(position) })
    }

    pub fn position(&self, index: usize) -> Puzzle {
        (self.position)(index)
    }
}
