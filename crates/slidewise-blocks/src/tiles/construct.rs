//! A solution of any solvable position, with no search over positions.
//!
//! Each biconnected component is solved by itself. A ring is turned. Any other is built up from a
//! short cycle by adding *ears*: paths that leave what is built at one cell and return at another.
//! The ears are filled in the opposite order, as in Surynek's BIBOX, since what remains is always
//! biconnected, and there the blank can take any tile anywhere. The cycle and the first ear are left
//! to [`theta`].

use super::graph::{Component, Graph, Position, Trail, extend};
use super::theta;

/// A path whose two ends belong to what was built before it.
pub(super) struct Ear {
    pub entry: usize,
    pub cells: Vec<usize>,
    pub exit: usize,
}

/// A position, and how the blank got there.
pub(super) struct Player<'a> {
    graph: &'a Graph,
    pub position: Position,
    trail: Trail,
    /// The cells that are not finished, in the component at hand.
    is_free: Vec<bool>,
}

pub(super) fn solve(graph: &Graph, start: &Position) -> Trail {
    let (home, trail) = (start.blank_home(), vec![start.blank]);
    let mut player = Player { graph, position: start.clone(), trail, is_free: Vec::new() };
    player.follow(&graph.path_to(start.blank, home).expect("the position is solvable"));
    for component in graph.components(home) {
        if component.cells.iter().any(|&cell| player.position.homes[cell] != cell) {
            // Going back the same way undoes what the way there did to other components.
            let way =
                graph.path_to(home, component.gate).expect("the blank reaches each component");
            player.follow(&way);
            match component.is_ring(graph) {
                true => player.turn_ring(&component),
                false => player.solve_by_ears(&component),
            }
            player.follow(&back(home, &way));
        }
    }
    player.trail
}

/// The way back along a path from `start`.
fn back(start: usize, path: &[usize]) -> Vec<usize> {
    path.iter().copied().rev().chain([start]).skip(1).collect()
}

impl Player<'_> {
    pub fn follow(&mut self, path: &[usize]) {
        for &cell in path {
            self.position.enter(cell);
            extend(&mut self.trail, cell);
        }
    }

    pub fn cell_of(&self, tile: usize) -> usize {
        self.position.homes.iter().position(|&home| home == tile).expect("each tile is somewhere")
    }

    fn turn_ring(&mut self, ring: &Component) {
        let (first, mut round) = (ring.cells[0], ring.cells.clone());
        if ring.cells[ring.cells.len() / 2..].contains(&self.cell_of(first)) {
            round.reverse();
        }
        round.push(ring.gate);
        while self.position.homes[first] != first {
            self.follow(&round);
        }
    }

    fn solve_by_ears(&mut self, component: &Component) {
        self.is_free = vec![false; self.graph.len()];
        component.cells.iter().chain([&component.gate]).for_each(|&cell| self.is_free[cell] = true);
        let (cycle, ears) = decompose(self.graph, &self.is_free, component.gate);
        // The blank will end in the theta, so the goal is the one with the blank moved there.
        let (gate, junction) = (component.gate, ears[0].entry);
        let way = self.graph.path(gate, &|cell| cell == junction, &|cell| self.is_free[cell]);
        let way = way.expect("a component is connected");
        let goal = Position::solved(self.graph.len(), gate).after(&way);
        for ear in ears[1..].iter().rev() {
            self.fill(ear, &goal.homes);
        }
        self.lead_blank(junction, None);
        theta::solve(self, &cycle, &ears[0], &goal.homes);
        self.follow(&back(gate, &way));
    }

    /// Feeds the wanted tiles into an ear at its entry, the farthest first.
    fn fill(&mut self, ear: &Ear, wanted: &[usize]) {
        if ear.cells.contains(&self.position.blank) {
            self.lead_blank(ear.exit, None);
        }
        let is_filled = ear.cells.iter().all(|&cell| self.position.homes[cell] == wanted[cell]);
        ear.cells.iter().for_each(|&cell| self.is_free[cell] = false);
        if is_filled {
            return;
        }
        // The blank goes from the exit to the entry to push tiles in, and the other way to pull them out.
        let push: Vec<usize> = ear.cells.iter().rev().copied().chain([ear.entry]).collect();
        let pull: Vec<usize> = ear.cells.iter().copied().chain([ear.exit]).collect();
        for (fed, tile) in ear.cells.iter().rev().map(|&cell| wanted[cell]).enumerate() {
            // A tile that is in the ear already lies ahead of those fed so far. It is pushed out, and
            // then they are pulled back while it waits aside.
            let pushes =
                push[..ear.cells.len()].iter().position(|&cell| cell == self.cell_of(tile));
            let pushes = pushes.map_or(0, |ahead| ahead + 1);
            for _ in 0..pushes {
                self.lead_blank(ear.exit, None);
                self.follow(&push);
            }
            for _ in 0..if fed == 0 { 0 } else { pushes } {
                let is_aside = |cell| cell != ear.entry && cell != ear.exit;
                let aside =
                    self.graph.path(self.cell_of(tile), &is_aside, &|cell| self.is_free[cell]);
                if let Some(&aside) = aside.expect("a cycle has over two cells").last() {
                    self.carry(tile, aside);
                }
                self.lead_blank(ear.entry, Some(self.cell_of(tile)));
                self.follow(&pull);
            }
            self.carry(tile, ear.entry);
            self.lead_blank(ear.exit, Some(ear.entry));
            self.follow(&push);
        }
    }

    /// Takes a tile along a shortest path of free cells, turning where the blank has the least to do.
    fn carry(&mut self, tile: usize, to: usize) {
        let distances = self.graph.distances_within(to, &|cell| self.is_free[cell]);
        let mut at = self.cell_of(tile);
        while at != to {
            let is_ahead = |cell| {
                distances[cell] < distances[at] && self.graph.links[at].contains(&Some(cell))
            };
            let path = self
                .graph
                .path(self.position.blank, &is_ahead, &|cell| self.is_free[cell] && cell != at);
            self.follow(&path.expect("the free cells are biconnected"));
            let ahead = self.position.blank;
            self.follow(&[at]);
            at = ahead;
        }
    }

    fn lead_blank(&mut self, to: usize, avoided: Option<usize>) {
        let is_allowed = |cell| self.is_free[cell] && Some(cell) != avoided;
        let path = self.graph.path(self.position.blank, &|cell| cell == to, &is_allowed);
        self.follow(&path.expect("the free cells are biconnected"));
    }
}

/// A shortest cycle of a component that is no ring, and the ears that make up the rest. The first ear
/// is a shortest one, and the others go outwards.
fn decompose(graph: &Graph, is_inside: &[bool], gate: usize) -> (Vec<usize>, Vec<Ear>) {
    let by_distance = |from: usize| {
        let (distances, mut cells) = (graph.distances(from), Vec::from_iter(0..graph.len()));
        cells.retain(|&cell| is_inside[cell]);
        tiny_sort::stable::sort_by_key(&mut cells, |&cell| distances[cell]);
        cells
    };
    let cycle_through = |cell: usize| {
        let first = graph.neighbours(cell).find(|&first| is_inside[first])?;
        let is_last = |last| last != first && graph.links[cell].contains(&Some(last));
        let rest = graph.path(first, &is_last, &|other| is_inside[other] && other != cell)?;
        Some([&[cell, first], &rest[..]].concat())
    };
    let cycle = by_distance(gate).into_iter().filter_map(cycle_through).min_by_key(Vec::len);
    let cycle = cycle.expect("a component has a cycle");
    let (mut is_built, cells) = (vec![false; graph.len()], by_distance(cycle[0]));
    cycle.iter().for_each(|&cell| is_built[cell] = true);
    let mut ears: Vec<Ear> = Vec::new();
    loop {
        let ear_from = |&first: &usize| {
            let entry = graph.neighbours(first).find(|&cell| is_built[cell] && !is_built[first])?;
            let mut path = graph
                .path(first, &|cell| is_built[cell], &|cell| is_inside[cell] && cell != entry)?;
            let exit = path.pop()?;
            Some(Ear { entry, cells: [&[first], &path[..]].concat(), exit })
        };
        let mut candidates = cells.iter().filter_map(ear_from);
        let ear = if ears.is_empty() {
            candidates.min_by_key(|ear| ear.cells.len())
        } else {
            candidates.next()
        };
        let Some(ear) = ear else { return (cycle, ears) };
        ear.cells.iter().for_each(|&cell| is_built[cell] = true);
        ears.push(ear);
    }
}
