//! Open cells and their neighbours, and tiles on them.

use slidewise::Move;

use crate::Puzzle;

/// The distance between cells that no path joins.
pub(super) const APART: usize = usize::MAX / 4;

/// Some cells of a board, numbered from 0.
#[derive(Clone)]
pub(super) struct Graph {
    /// Each cell's neighbour in each direction.
    pub links: Vec<[Option<usize>; 4]>,
    /// Each cell's number on the board.
    pub places: Vec<usize>,
}

/// A maximal set of cells that stays connected when any one of them is taken out. It may be just two.
pub(super) struct Component {
    /// The cell through which the blank enters. It belongs to the component before this one too.
    pub gate: usize,
    /// The other cells.
    pub cells: Vec<usize>,
}

impl Graph {
    /// All open cells of a puzzle.
    pub fn new(puzzle: &Puzzle) -> Self {
        let places: Vec<usize> = (0..puzzle.cells.len()).collect();
        let links = places
            .iter()
            .map(|&cell| Move::ALL.map(|step| puzzle.rules.grid.beside(cell, step)))
            .collect();
        Self { links, places }.part(&puzzle.open_cells())
    }

    /// Some of the cells, numbered in the given order.
    pub fn part(&self, cells: &[usize]) -> Self {
        let numbers = self.numbers_among(cells);
        let links = cells.iter().map(|&cell| self.links[cell].map(|link| numbers[link?])).collect();
        Self { links, places: cells.iter().map(|&cell| self.places[cell]).collect() }
    }

    /// For each cell, its index in `cells`.
    pub fn numbers_among(&self, cells: &[usize]) -> Vec<Option<usize>> {
        let mut numbers = vec![None; self.len()];
        cells.iter().enumerate().for_each(|(number, &cell)| numbers[cell] = Some(number));
        numbers
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        self.links[cell].into_iter().flatten()
    }

    /// The steps from a cell to each other one.
    pub fn distances(&self, from: usize) -> Vec<usize> {
        self.distances_within(from, &|_| true)
    }

    /// The steps between each two cells.
    pub fn all_distances(&self) -> Vec<Vec<usize>> {
        (0..self.len()).map(|cell| self.distances(cell)).collect()
    }

    /// The steps from a cell to each other one, along cells that are `allowed`.
    pub fn distances_within(&self, from: usize, allowed: &dyn Fn(usize) -> bool) -> Vec<usize> {
        let (mut distances, mut queue, mut next) = (vec![APART; self.len()], vec![from], 0);
        distances[from] = 0;
        while let Some(&cell) = queue.get(next) {
            for to in self.neighbours(cell) {
                if distances[to] == APART && allowed(to) {
                    distances[to] = distances[cell] + 1;
                    queue.push(to);
                }
            }
            next += 1;
        }
        distances
    }

    /// A shortest path along cells that are `allowed` to one that `is_end`, without its first cell.
    pub fn path(
        &self,
        from: usize,
        is_end: &dyn Fn(usize) -> bool,
        allowed: &dyn Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        let (mut before, mut queue, mut next) = (vec![APART; self.len()], vec![from], 0);
        before[from] = from;
        while !is_end(*queue.get(next)?) {
            for to in self.neighbours(queue[next]) {
                if before[to] == APART && allowed(to) {
                    before[to] = queue[next];
                    queue.push(to);
                }
            }
            next += 1;
        }
        let back = std::iter::successors(Some(queue[next]), |&cell| Some(before[cell]));
        let mut path: Vec<usize> = back.take_while(|&cell| cell != from).collect();
        path.reverse();
        Some(path)
    }

    /// A shortest path, without its first cell.
    pub fn path_to(&self, from: usize, to: usize) -> Option<Vec<usize>> {
        self.path(from, &|cell| cell == to, &|_| true)
    }

    /// The biconnected components that `root` reaches, by Hopcroft and Tarjan's depth-first search.
    pub fn components(&self, root: usize) -> Vec<Component> {
        let mut components = Vec::new();
        self.visit(root, 0, &mut vec![APART; self.len()], &mut Vec::new(), &mut components);
        components
    }

    /// Returns the least depth that the cells from `cell` down are linked to.
    fn visit(
        &self,
        cell: usize,
        depth: usize,
        depths: &mut [usize],
        stack: &mut Vec<usize>,
        found: &mut Vec<Component>,
    ) -> usize {
        depths[cell] = depth;
        stack.push(cell);
        let mut least = depth;
        for to in self.neighbours(cell) {
            if depths[to] != APART {
                least = least.min(depths[to]);
                continue;
            }
            let height = stack.len();
            let linked = self.visit(to, depth + 1, depths, stack, found);
            if linked >= depth {
                found.push(Component { gate: cell, cells: stack.split_off(height) });
            }
            least = least.min(linked);
        }
        least
    }
}

impl Component {
    /// Whether it is a single cycle, in which case its cells are in the order of the cycle.
    pub fn is_ring(&self, graph: &Graph) -> bool {
        let is_inside = |cell: &usize| *cell == self.gate || self.cells.contains(cell);
        self.cells.iter().all(|&cell| graph.neighbours(cell).filter(is_inside).count() == 2)
    }
}

/// Distinct tiles and one blank on the cells of a [`Graph`]. A tile is named by its home.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Position {
    /// The home of what each cell holds, be it a tile or the blank.
    pub homes: Vec<usize>,
    pub blank: usize,
}

impl Position {
    pub fn solved(cells: usize, blank: usize) -> Self {
        Self { homes: (0..cells).collect(), blank }
    }

    pub fn blank_home(&self) -> usize {
        self.homes[self.blank]
    }

    pub fn is_solved(&self) -> bool {
        self.homes.iter().enumerate().all(|(cell, &home)| cell == home)
    }

    /// Moves the blank to a cell beside it.
    pub fn enter(&mut self, cell: usize) {
        self.homes.swap(self.blank, cell);
        self.blank = cell;
    }

    /// The position after the blank has gone along some cells.
    pub fn after(&self, path: &[usize]) -> Self {
        let mut position = self.clone();
        path.iter().for_each(|&cell| position.enter(cell));
        position
    }

    /// The same tiles, with their cells in another position for their homes.
    pub fn towards(&self, goal: &Self) -> Self {
        let cells = goal.inverse().homes;
        Self { homes: self.homes.iter().map(|&tile| cells[tile]).collect(), blank: self.blank }
    }

    /// The goal, with this position for its goal. Its solutions are this one's, backwards.
    pub fn inverse(&self) -> Self {
        let mut homes = vec![0; self.homes.len()];
        self.homes.iter().enumerate().for_each(|(cell, &home)| homes[home] = cell);
        Self { homes, blank: self.blank_home() }
    }

    /// The position on some of the cells, which must hold the blank and each other's tiles.
    pub fn part(&self, graph: &Graph, cells: &[usize]) -> Self {
        let numbers = graph.numbers_among(cells);
        let number = |cell: usize| numbers[cell].expect("the cells hold each other's tiles");
        Self {
            homes: cells.iter().map(|&cell| number(self.homes[cell])).collect(),
            blank: number(self.blank),
        }
    }
}

/// The cells that the blank is in, one after the other, from its first to its last.
pub(super) type Trail = Vec<usize>;

/// Adds a cell to a trail, or takes back the last step if this one undoes it.
pub(super) fn extend(trail: &mut Trail, cell: usize) {
    match trail[..] {
        [.., before, _] if before == cell => trail.truncate(trail.len() - 1),
        _ => trail.push(cell),
    }
}
