//! The positions that a breadth-first search has reached, layer by layer.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Estimate, Key, NO_MOVE, Node, Space};
use crate::Limit;
use crate::work::Poll;

/// The nodes that are expanded between two looks at the limits.
const CHUNK: usize = 1024;
/// A large tree spreads its keys over this many sets, so that none takes long to grow.
const SETS_OF_LARGE_TREE: usize = 256;
const SMALL_TREE: usize = 1 << 20;
/// The keys that a small tree has room for at first.
const FIRST_CAPACITY: usize = 3584;

pub(super) struct Tree<const N: usize> {
    pub keys: Vec<Key<N>>,
    /// The index of each key's parent. A root is its own.
    parents: Vec<u32>,
    /// The nodes of the deepest layer.
    frontier: Vec<Node<N>>,
    /// Room for the children of one node, and for the next layer.
    spare: [Vec<Node<N>>; 2],
    /// The same keys. The number of sets is a power of two.
    seen: Vec<FxHashSet<Key<N>>>,
    /// The indices of the deepest layer.
    pub layer: Range<usize>,
    /// Where the layer before it starts.
    last_layer_start: usize,
    pub depth: usize,
    most_nodes: usize,
    /// Whether no node has been dropped, so that the search may rely on any other to make a child.
    is_whole: bool,
}

impl<const N: usize> Tree<N> {
    /// The nodes that fit in so many bytes. A list may be half empty, and a set 9/16. Most nodes may be
    /// in the deepest layer.
    pub fn capacity(memory: usize) -> usize {
        let (key, in_layer) = (size_of::<Key<N>>(), size_of::<Node<N>>() + size_of::<Estimate>());
        let bytes = 2 * (key + size_of::<u32>()) + (key + 1) * 16 / 7 + in_layer;
        (memory / bytes).min(u32::MAX as usize / 2)
    }

    /// A tree with the layer of distinct `roots`, which will not grow beyond `most_nodes`.
    pub fn new(space: &dyn Space<N>, roots: Vec<Key<N>>, most_nodes: usize) -> Self {
        let sets = if most_nodes > SMALL_TREE { SETS_OF_LARGE_TREE } else { 1 };
        let new_set =
            |_| FxHashSet::with_capacity_and_hasher(FIRST_CAPACITY / sets, Default::default());
        let (layer, parents) = (0..roots.len(), (0..roots.len() as u32).collect());
        let seen = (0..sets).map(new_set).collect();
        let mut tree = Self {
            frontier: roots
                .iter()
                .map(|&key| Node { key, mirror: space.mirror(key), last_move: NO_MOVE })
                .collect(),
            spare: Default::default(),
            keys: roots,
            parents,
            seen,
            layer,
            last_layer_start: 0,
            depth: 0,
            most_nodes,
            is_whole: true,
        };
        tree.keys.reserve(FIRST_CAPACITY);
        tree.parents.reserve(FIRST_CAPACITY);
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
        let ([mut children, mut next], mut parent) =
            (std::mem::take(&mut self.spare), self.layer.start as u32);
        let frontier = std::mem::take(&mut self.frontier);
        next.clear();
        for chunk in frontier.chunks(CHUNK) {
            for node in chunk {
                space.expand(node, &mut children);
                if self.keys.len() + children.len() > self.most_nodes {
                    return Err(Limit::Memory);
                }
                for child in &children {
                    if self.set_of(&child.key).insert(child.key) {
                        self.keys.push(child.key);
                        self.parents.push(parent);
                        next.push(*child);
                    }
                }
                children.clear();
                parent += 1;
            }
            poll(chunk.len())?;
        }
        (self.frontier, self.spare) = (next, [children, frontier]);
        self.last_layer_start = self.layer.start;
        (self.layer, self.depth) = (self.layer.end..self.keys.len(), self.depth + 1);
        Ok(())
    }

    /// In place of letting a small set grow, takes out all but the last two layers, which keeps it in the
    /// cache. A move leads to no older layer, as long as no node is ever dropped.
    pub fn forget_old_layers(&mut self) {
        let [seen] = &mut self.seen[..] else { return };
        let recent = &self.keys[self.last_layer_start..];
        if seen.len() + 2 * self.layer.len() > seen.capacity() && 2 * recent.len() < seen.len() {
            seen.clear();
            seen.extend(recent);
        }
    }

    /// Forgets the nodes of the deepest layer that `keep` refuses. It gets their index in the layer.
    pub fn retain(&mut self, keep: &mut dyn FnMut(usize) -> bool) {
        let mut end = self.layer.start;
        for (index, node) in self.layer.clone().enumerate() {
            let key = self.keys[node];
            if keep(index) {
                (self.keys[end], self.parents[end]) = (key, self.parents[node]);
                self.frontier[end - self.layer.start] = self.frontier[index];
                end += 1;
            } else {
                self.set_of(&key).remove(&key);
                self.is_whole = false;
            }
        }
        self.keys.truncate(end);
        self.parents.truncate(end);
        self.layer.end = end;
        self.frontier.truncate(self.layer.len());
        if !self.is_whole {
            self.frontier.iter_mut().for_each(|node| node.last_move = NO_MOVE);
        }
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
        if self.seen.len() == 1 {
            return &mut self.seen[0];
        }
        let mixed = key
            .iter()
            .fold(0, |mixed: u64, word| (mixed ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let index = (mixed >> 56) as usize & (self.seen.len() - 1);
        &mut self.seen[index]
    }
}
