//! The nodes of the beam, and the making of their children.

use super::history::History;
use super::network::Network;
use super::scorer::Scorer;
use crate::puzzle::Metric;
use crate::simd::{Kernel, Level};

/// A node holds no board, only its parent and the cell to which the blank moved.
#[derive(Clone, Copy, Default)]
pub(crate) struct BeamNode {
    /// The network's score, less a number that is the same for the whole layer.
    pub score: i32,
    /// The board's hash, less the root's.
    pub hash: u32,
    /// The parent's index in its layer.
    pub parent: u32,
    pub manhattan: u32,
    pub blank: u16,
    /// A bit for each direction in which the blank may not go next: up, down, left and right. No
    /// shortest path undoes a move, or has two pushes in a row along one axis.
    pub barred: u8,
}

/// The work on one chunk of a layer: to make its nodes' children.
pub(crate) struct Expansion<'a, 'n> {
    pub network: &'n Network,
    pub metric: Metric,
    pub history: &'a History,
    pub scorer: &'a mut Scorer<'n>,
    /// The index of the chunk's first node in its layer.
    pub first: usize,
    pub nodes: &'a [BeamNode],
    /// What is taken off every score, so that none overflows in a long pass.
    pub base: i32,
    /// Children with a greater Manhattan distance are left out.
    pub reach: usize,
    pub children: &'a mut Vec<BeamNode>,
}

impl Kernel for Expansion<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run(mut self, _: Level) {
        self.scorer.rewind(self.history);
        for (node, parent) in self.nodes.iter().zip(self.first as u32..) {
            match self.metric {
                Metric::Single => self.scorer.visit::<false>(self.history, parent),
                Metric::Multi => self.scorer.visit::<true>(self.history, parent),
            }
            self.scorer.update();
            let child = BeamNode { parent, score: node.score - self.base, ..*node };
            self.add::<-1, 0>(child, 0);
            self.add::<1, 0>(child, 1);
            self.add::<0, -1>(child, 2);
            self.add::<0, 1>(child, 3);
        }
    }
}

impl Expansion<'_, '_> {
    /// Adds the children in which the blank goes `DOWN` rows and `RIGHT` columns at each step.
    /// `way` is the index of that direction.
    #[inline(always)]
    fn add<const DOWN: isize, const RIGHT: isize>(&mut self, mut child: BeamNode, way: usize) {
        let (network, mut blank) = (self.network, usize::from(child.blank));
        let room = if child.barred >> way & 1 == 0 { network.cells[blank].room[way] } else { 0 };
        let steps;
        (steps, child.barred) = match self.metric {
            Metric::Single => (room.min(1), 1 << (way ^ 1)),
            Metric::Multi => (room, 3 << (way & 2)),
        };
        for step in 0..steps {
            let next = blank.wrapping_add_signed(DOWN * network.grid.width as isize + RIGHT);
            let (from, to) = (&network.cells[next], &network.cells[blank]);
            let home = &network.cells[usize::from(self.scorer.homes[next])];
            let shift = home.tile_key.wrapping_mul(to.cell_key.wrapping_sub(from.cell_key));
            child.hash = child.hash.wrapping_add(shift);
            child.manhattan += u32::from(network.displacement(to, home).steps);
            child.manhattan -= u32::from(network.displacement(from, home).steps);
            child.score += self.scorer.change::<DOWN, RIGHT>(home, from, to);
            child.blank = next as u16;
            if child.manhattan as usize <= self.reach {
                self.children.push(child);
            }
            if step + 1 < steps {
                self.scorer.slide(next, blank);
            } else if step > 0 {
                self.scorer.update();
            }
            blank = next;
        }
    }
}
