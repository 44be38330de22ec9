//! The search tree of a pass, from which the path to each node is read.

use std::ops::Range;

/// Nodes with no descendant in the last layer are removed once in this many layers.
pub(super) const PRUNING_PERIOD: usize = 16;

/// A node's parent in the layer before, and the blank's cell.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub(crate) struct Link {
    pub parent: u32,
    pub blank: u16,
}

/// The path to one node: a number of moves of the trunk, and then the cells that the blank visits.
#[derive(Default)]
pub(crate) struct Lineage {
    pub trunk: usize,
    pub branch: Vec<u16>,
}

impl Lineage {
    pub fn depth(&self) -> usize {
        self.trunk + self.branch.len()
    }
}

/// The tree of a pass: a *trunk* that all live nodes share, and the layers after it. Nearly all
/// branches die within a few dozen layers, so its size hardly depends on the depth.
#[derive(Default)]
pub(crate) struct History {
    /// The cells that the blank visits in the moves that all nodes share.
    pub trunk: Vec<u16>,
    /// For each layer after those, a link for each node.
    pub layers: Vec<Vec<Link>>,
}

impl History {
    pub fn depth(&self) -> usize {
        self.trunk.len() + self.layers.len()
    }

    pub fn bytes(&self) -> usize {
        self.layers.iter().map(|layer| size_of_val(&layer[..])).sum()
    }

    /// Adds a layer, whose nodes are in the order of their parents.
    pub fn push(&mut self, layer: Vec<Link>) {
        self.layers.push(layer);
        if self.depth().is_multiple_of(PRUNING_PERIOD) {
            self.prune();
        }
    }

    /// The way to a node of the last layer.
    pub fn lineage(&self, mut node: u32) -> Lineage {
        let mut branch = vec![0; self.layers.len()];
        for (cell, layer) in branch.iter_mut().zip(&self.layers).rev() {
            Link { parent: node, blank: *cell } = layer[node as usize];
        }
        Lineage { trunk: self.trunk.len(), branch }
    }

    /// The nodes of the last layer that share an ancestor with `node` at most `layers` layers back.
    pub fn relatives(&self, node: u32, layers: usize) -> Range<u32> {
        let recent = &self.layers[self.layers.len().saturating_sub(layers)..];
        let ancestor = recent.iter().rfold(node, |node, layer| layer[node as usize].parent);
        recent.iter().fold(ancestor..ancestor + 1, |parents, layer| {
            let first_child = |parent| layer.partition_point(|link| link.parent < parent) as u32;
            first_child(parents.start)..first_child(parents.end)
        })
    }

    /// The cells that the blank visits on its way to a node of any layer so far.
    pub fn path(&self, lineage: &Lineage) -> Vec<u16> {
        [&self.trunk[..lineage.trunk], &lineage.branch].concat()
    }

    fn prune(&mut self) {
        let mut layers = self.layers.iter_mut().rev();
        let Some(mut children) = layers.next() else { return };
        for parents in layers {
            let (mut kept, mut last) = (0, u32::MAX);
            for link in children {
                kept += usize::from(link.parent != last);
                last = link.parent;
                parents[kept - 1] = parents[last as usize];
                link.parent = kept as u32 - 1;
            }
            if kept < parents.len() {
                // Shrinking in place would leave a hole that is just too small for a new layer.
                *parents = parents[..kept].to_vec();
            }
            children = parents;
        }
        let shared = self.layers.iter().take_while(|layer| layer.len() == 1).count();
        self.trunk.extend(self.layers.drain(..shared).map(|layer| layer[0].blank));
    }
}
