//! Whether tiles with one blank can reach their goal, without a search (Wilson 1974).
//!
//! Bring the blank home. From then on, whenever it is home, each tile is in the same biconnected
//! component. A ring can only turn. Any other component allows exactly the even permutations, since
//! the cells of a grid have two colours and every round trip of the blank has an even length.

use super::graph::{Component, Graph, Position};
use crate::puzzle::Want;
use crate::{Puzzle, Unsolvable};

/// Labelled tiles, and what a goal wants, for each cell of a [`Graph`].
#[derive(Clone)]
pub(super) struct Task {
    /// The blank has no label.
    pub labels: Vec<Option<u16>>,
    pub wants: Vec<Want>,
}

/// What keeps tiles from their goal.
pub(super) enum Obstacle {
    /// The blank cannot get to this cell.
    BlankCutOff(usize),
    /// No tile with this label can get to this cell.
    CutOff(u16, usize),
    /// The ring through this cell has its tiles in the wrong order.
    Ring(usize),
    /// A component's permutation is odd. The tiles that start in these cells are two of it.
    Odd([usize; 2]),
}

impl Task {
    pub fn new(puzzle: &Puzzle, graph: &Graph, goal: &[Want]) -> Self {
        let labels = graph.places.iter().map(|&cell| puzzle.label_id_at(cell)).collect();
        Self { labels, wants: graph.places.iter().map(|&cell| goal[cell]).collect() }
    }

    /// Gives each tile a home, so that the goal is met and moves can get there.
    pub fn assign_homes(&self, graph: &Graph) -> Result<Position, Obstacle> {
        let blank = self.labels.iter().position(Option::is_none).expect("there is a blank");
        let wanted = if self.wants.contains(&Want::Empty) { Want::Empty } else { Want::Any };
        let mut ends: Vec<usize> =
            (0..graph.len()).filter(|&cell| self.wants[cell] == wanted).collect();
        let distances = graph.distances(blank);
        tiny_sort::stable::sort_by_key(&mut ends, |&cell| distances[cell]);
        let with_end = |&end: &usize| self.with_blank_home(graph, blank, end);
        with_end(&ends[0])
            .or_else(|obstacle| ends[1..].iter().find_map(|end| with_end(end).ok()).ok_or(obstacle))
    }

    fn with_blank_home(
        &self,
        graph: &Graph,
        blank: usize,
        end: usize,
    ) -> Result<Position, Obstacle> {
        // Here each tile is named by the cell that it starts in.
        let path = graph.path_to(blank, end).ok_or(Obstacle::BlankCutOff(end))?;
        let walked = Position::solved(graph.len(), blank).after(&path);
        let mut goal = walked.clone();
        for component in graph.components(end).iter().filter(|component| component.cells.len() > 1)
        {
            let tiles: Vec<usize> =
                component.cells.iter().map(|&cell| walked.homes[cell]).collect();
            let mut sorted = self.sorted(graph, component, &tiles)?;
            if component.is_ring(graph) {
                sorted = self.turned(component, tiles)?;
            } else if is_odd(&tiles, &sorted) {
                self.swap_two_alike(component, &tiles, &mut sorted)?;
            }
            component.cells.iter().zip(sorted).for_each(|(&cell, tile)| goal.homes[cell] = tile);
        }
        for (cell, &tile) in goal.homes.iter().enumerate() {
            if let (Want::Label(label), false) = (self.wants[cell], self.fits(tile, cell)) {
                return Err(Obstacle::CutOff(label, cell));
            }
        }
        Ok(Position { blank, ..goal.inverse() })
    }

    fn fits(&self, tile: usize, cell: usize) -> bool {
        self.wants[cell].admits(self.labels[tile])
    }

    /// The tiles of a component in an order that meets the goal. Each cell takes the nearest that fits.
    fn sorted(
        &self,
        graph: &Graph,
        component: &Component,
        tiles: &[usize],
    ) -> Result<Vec<usize>, Obstacle> {
        let (mut sorted, mut left) = (tiles.to_vec(), tiles.to_vec());
        let mut order: Vec<usize> = (0..tiles.len()).collect();
        tiny_sort::stable::sort_by_key(&mut order, |&index| {
            let cell = component.cells[index];
            (self.wants[cell] == Want::Any, !self.fits(tiles[index], cell))
        });
        for index in order {
            let cell = component.cells[index];
            let mut fitting: Vec<usize> =
                (0..left.len()).filter(|&at| self.fits(left[at], cell)).collect();
            if fitting.len() > 1 {
                let distances = graph.distances(cell);
                tiny_sort::stable::sort_by_key(&mut fitting, |&at| distances[left[at]]);
            }
            sorted[index] = match (fitting.first(), self.wants[cell]) {
                (Some(&at), _) => left.swap_remove(at),
                (None, Want::Label(label)) => return Err(Obstacle::CutOff(label, cell)),
                (None, _) => unreachable!("the blank is home, and a tile is left for each cell"),
            };
        }
        Ok(sorted)
    }

    /// The tiles of a ring after a turn that meets the goal.
    fn turned(&self, ring: &Component, mut tiles: Vec<usize>) -> Result<Vec<usize>, Obstacle> {
        for _ in 0..tiles.len() {
            if tiles.iter().zip(&ring.cells).all(|(&tile, &cell)| self.fits(tile, cell)) {
                return Ok(tiles);
            }
            tiles.rotate_left(1);
        }
        Err(Obstacle::Ring(ring.cells[0]))
    }

    /// Changes the parity of an order by swapping two tiles that the goal does not tell apart.
    fn swap_two_alike(
        &self,
        component: &Component,
        tiles: &[usize],
        sorted: &mut [usize],
    ) -> Result<(), Obstacle> {
        let cells = &component.cells;
        let mut pairs = (0..cells.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        match pairs.find(|&(a, b)| self.fits(sorted[a], cells[b]) && self.fits(sorted[b], cells[a]))
        {
            Some((a, b)) => sorted.swap(a, b),
            None => {
                let wrong = tiles.iter().zip(sorted).find(|(tile, wanted)| tile != wanted);
                let (&tile, &mut wanted) = wrong.expect("an odd permutation moves a tile");
                return Err(Obstacle::Odd([tile, wanted]));
            }
        }
        Ok(())
    }
}

/// Whether an odd number of swaps turns one order into the other.
fn is_odd(from: &[usize], to: &[usize]) -> bool {
    let inversions = |order: &[usize]| -> usize {
        (0..order.len())
            .map(|at| order[..at].iter().filter(|&&before| before > order[at]).count())
            .sum()
    };
    (inversions(from) + inversions(to)) % 2 == 1
}

impl Obstacle {
    /// The obstacle in words, with the ways out.
    pub fn explain(self, puzzle: &Puzzle, graph: &Graph) -> Unsolvable {
        let place = |cell: usize| puzzle.rules.grid.place(graph.places[cell]);
        let mut why = Unsolvable::because(match self {
            Self::BlankCutOff(cell) => {
                format!("Walls keep the blank from its place at {}.", place(cell))
            }
            Self::CutOff(label, cell) => format!(
                "Tile {} cannot be at {} when the blank is in its place: walls cut it off, or leave a \
                 passage too narrow for tiles to pass each other.",
                puzzle.label(label),
                place(cell)
            ),
            Self::Ring(cell) => format!(
                "The cells through {} form a ring, in which tiles can only go round, and their order is \
                 not the goal's.",
                place(cell)
            ),
            Self::Odd(_) => {
                "With the blank slid to its place, the tiles that can mix are an odd number \
                of swaps from the goal, and moves only ever make an even number."
                    .into()
            }
        });
        if let Self::Odd([a, b]) = self {
            let mut task = Task::new(puzzle, graph, &puzzle.rules.goal);
            task.labels.swap(a, b);
            let label =
                |cell: usize| puzzle.label(task.labels[cell].expect("it is a tile")).to_owned();
            why.swap = task.assign_homes(graph).is_ok().then(|| [label(b), label(a)]);
        }
        why.reaches = reachable_goal(puzzle, graph);
        why
    }
}

/// A goal with the tiles in ascending order that the puzzle reaches: the one with the blank in the
/// spare slot, if there is just one such cell, or else with the blank last or first.
fn reachable_goal(puzzle: &Puzzle, graph: &Graph) -> Option<String> {
    let mut slots = (0..graph.len()).filter(|&cell| graph.neighbours(cell).count() == 1);
    let (slot, last) = (slots.next().filter(|_| slots.next().is_none()), graph.len() - 1);
    slot.into_iter().chain([last, 0]).find_map(|blank| {
        let goal = puzzle.ascending_goal(blank);
        Task::new(puzzle, graph, &goal).assign_homes(graph).ok()?;
        Some(match blank {
            0 => "first".into(),
            _ if blank == last => "last".into(),
            _ => puzzle.slash_form(&goal),
        })
    })
}
