//! The positions that a breadth-first search has reached, layer by layer.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Key, NO_MOVE, Node, Space};
use crate::Limit;
use crate::work::Poll;

/// The nodes that are expanded between two looks at the limits.
const CHUNK: usize = 512;
/// A large tree spreads its keys over this many sets, so that none takes long to grow.
const SETS_OF_LARGE_TREE: usize = 256;
const SMALL_TREE: usize = 1 << 20;
/// The keys that a small tree has room for at first.
const FIRST_CAPACITY: usize = 3584;

pub(super) struct Tree<const N: usize> {
    pub keys: Vec<Key<N>>,
    /// The index of each key's parent. A root is its own.
    parents: Vec<u32>,
    /// The last move of each node of the deepest layer.
    last_moves: Vec<u8>,
    /// The same keys. The number of sets is a power of two.
    seen: Vec<FxHashSet<Key<N>>>,
    /// The indices of the deepest layer.
    pub layer: Range<usize>,
    pub depth: usize,
    most_nodes: usize,
    /// Whether no node has been dropped, so that the search may rely on any other to make a child.
    is_whole: bool,
}

impl<const N: usize> Tree<N> {
    /// The nodes that fit in so many bytes. A list may be half empty, and a set 9/16.
    pub fn capacity(memory: usize) -> usize {
        let key = size_of::<Key<N>>();
        (memory / (2 * (key + size_of::<u32>() + 1) + (key + 1) * 16 / 7 + 1))
            .min(u32::MAX as usize / 2)
    }

    /// A tree with the layer of distinct `roots`, which will not grow beyond `most_nodes`.
    pub fn new(roots: Vec<Key<N>>, most_nodes: usize) -> Self {
        let sets = if most_nodes > SMALL_TREE { SETS_OF_LARGE_TREE } else { 1 };
        let new_set =
            |_| FxHashSet::with_capacity_and_hasher(FIRST_CAPACITY / sets, Default::default());
        let (layer, parents) = (0..roots.len(), (0..roots.len() as u32).collect());
        let seen = (0..sets).map(new_set).collect();
        let mut tree = Self {
            last_moves: vec![NO_MOVE; roots.len()],
            keys: roots,
            parents,
            seen,
            layer,
            depth: 0,
            most_nodes,
            is_whole: true,
        };
        for index in tree.layer.clone() {
            let key = tree.keys[index];
            tree.set_of(&key).insert(key);
        }
        tree
    }

    pub fn layer_keys(&self) -> &[Key<N>] {
        &self.keys[self.layer.clone()]
    }

    /// Adds the next layer, which is empty once all positions are reached.
    pub fn grow(&mut self, space: &dyn Space<N>, poll: &mut Poll<'_>) -> Result<(), Limit> {
        let (mut children, mut parents) =
            (Vec::with_capacity(4 * CHUNK), Vec::with_capacity(CHUNK));
        let last_moves =
            std::mem::replace(&mut self.last_moves, Vec::with_capacity(2 * self.layer.len()));
        for first in self.layer.clone().step_by(CHUNK) {
            let chunk = first..self.layer.end.min(first + CHUNK);
            for node in chunk.clone() {
                let last_move =
                    if self.is_whole { last_moves[node - self.layer.start] } else { NO_MOVE };
                space.expand(Node { key: self.keys[node], last_move }, &mut children);
                parents.resize(children.len(), node as u32);
            }
            if self.keys.len() + children.len() > self.most_nodes {
                return Err(Limit::Memory);
            }
            for (child, parent) in children.drain(..).zip(parents.drain(..)) {
                if self.set_of(&child.key).insert(child.key) {
                    self.keys.push(child.key);
                    self.parents.push(parent);
                    self.last_moves.push(child.last_move);
                }
            }
            poll(chunk.len())?;
        }
        (self.layer, self.depth) = (self.layer.end..self.keys.len(), self.depth + 1);
        Ok(())
    }

    /// Forgets the nodes of the deepest layer that `keep` refuses. It gets their index in the layer.
    pub fn retain(&mut self, keep: &mut dyn FnMut(usize) -> bool) {
        let mut end = self.layer.start;
        for (index, node) in self.layer.clone().enumerate() {
            let key = self.keys[node];
            if keep(index) {
                (self.keys[end], self.parents[end]) = (key, self.parents[node]);
                end += 1;
            } else {
                self.set_of(&key).remove(&key);
                self.is_whole = false;
            }
        }
        self.keys.truncate(end);
        self.parents.truncate(end);
        self.layer.end = end;
    }

    /// The keys on the way to a node of the deepest layer, without the root.
    pub fn path(&self, index_in_layer: usize) -> Vec<Key<N>> {
        let parent = |&node: &usize| Some(self.parents[node] as usize);
        let nodes = std::iter::successors(Some(self.layer.start + index_in_layer), parent);
        let mut path: Vec<Key<N>> = nodes.take(self.depth).map(|node| self.keys[node]).collect();
        path.reverse();
        path
    }

    #[inline]
    fn set_of(&mut self, key: &Key<N>) -> &mut FxHashSet<Key<N>> {
        let mixed = key
            .iter()
            .fold(0, |mixed: u64, word| (mixed ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let index = (mixed >> 56) as usize & (self.seen.len() - 1);
        &mut self.seen[index]
    }
}
