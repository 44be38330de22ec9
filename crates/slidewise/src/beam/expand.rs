//! The nodes of the beam, and the making of their children.

use super::grid::{Homes, MAX_CELLS};
use super::network::{Network, Scorer};
use crate::puzzle::Metric;

/// A board, told by the move that leads to it. Most are dropped before their board is made.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// The network's score, less the root's.
    pub score: i32,
    /// The board's hash, exclusive-or the root's.
    pub hash: u32,
    /// The parent's index in its layer.
    pub parent: u32,
    pub manhattan: u16,
    pub blank: u8,
    /// The parent's blank; for the root, its own.
    pub previous: u8,
}

/// The moves of one grid in one metric.
pub(super) struct Rules<'a> {
    pub network: &'a Network,
    pub metric: Metric,
    room: [[u8; 4]; MAX_CELLS],
}

impl<'a> Rules<'a> {
    pub fn new(network: &'a Network, metric: Metric) -> Self {
        let mut room = [[0; 4]; MAX_CELLS];
        for (cell, room) in room.iter_mut().enumerate().take(network.grid.cells()) {
            *room = network.grid.room(cell).map(|cells| cells as u8);
        }
        Self { network, metric, room }
    }

    /// The most tiles that one move can slide.
    pub fn longest_move(&self) -> usize {
        if self.metric == Metric::Single { 1 } else { self.network.grid.height - 1 }
    }

    /// Appends the children of `nodes`, whose boards are `boards` and whose indices start at
    /// `first`, but only those with a Manhattan distance of at most `reach`.
    #[inline(always)]
    pub fn expand(
        &self,
        (first, nodes, boards): (usize, &[Node], &[Homes]),
        reach: usize,
        children: &mut Vec<Node>,
    ) {
        let mut family = Family { rules: self, scorer: Scorer::new(self.network), reach, children };
        for (index, (node, homes)) in nodes.iter().zip(boards).enumerate() {
            let child = Node { parent: (first + index) as u32, previous: node.blank, ..*node };
            let [above, below, left, right] = self.onward(node);
            family.scorer.load(homes);
            family.add::<-1, 0>(child, homes, above);
            family.add::<1, 0>(child, homes, below);
            family.add::<0, -1>(child, homes, left);
            family.add::<0, 1>(child, homes, right);
        }
    }

    /// How far the blank may go each way: never straight back, and no two pushes along one line.
    #[inline(always)]
    fn onward(&self, node: &Node) -> [u8; 4] {
        let room = self.room[usize::from(node.blank) % MAX_CELLS];
        let back = isize::from(node.previous) - isize::from(node.blank);
        let width = self.network.grid.width as isize;
        if self.metric == Metric::Single {
            let steps = [-width, width, -1, 1];
            std::array::from_fn(|way| u8::from((room[way] > 0) & (steps[way] != back)))
        } else if back == 0 {
            room
        } else if back.abs() < width {
            [room[0], room[1], 0, 0]
        } else {
            [0, 0, room[2], room[3]]
        }
    }
}

struct Family<'a> {
    rules: &'a Rules<'a>,
    scorer: Scorer<'a>,
    reach: usize,
    children: &'a mut Vec<Node>,
}

impl Family<'_> {
    /// Adds the children for which the blank goes 1 to `steps` steps of `ROWS` and `COLUMNS`.
    #[inline(always)]
    fn add<const ROWS: isize, const COLUMNS: isize>(
        &mut self,
        mut child: Node,
        homes: &Homes,
        steps: u8,
    ) {
        let network = self.rules.network;
        for step in 1..steps + 1 {
            let blank = usize::from(child.blank);
            let from = blank.wrapping_add_signed(ROWS * network.grid.width as isize + COLUMNS);
            let home = homes.get(from);
            let (old, new) = (network.placement(from, home), network.placement(blank, home));
            child.score += self.scorer.change::<ROWS, COLUMNS>(from, blank);
            child.hash ^= old.key ^ new.key;
            child.manhattan = child.manhattan + u16::from(new.steps) - u16::from(old.steps);
            child.blank = from as u8;
            if usize::from(child.manhattan) <= self.reach {
                self.children.push(child);
            }
            if step < steps {
                self.scorer.slide(from, blank);
            } else if step > 1 {
                self.scorer.load(homes);
            }
        }
    }
}
