//! Cuts off the dead ends of a board, and carries what is found on the rest back to the puzzle.
//!
//! A blank that enters a dead end can only undo its moves. So an optimal solution is in one only at
//! its start and at its end, where the moves are forced. A toy with a spare slot becomes a rectangle.

use std::time::Duration;

use slidewise::Move;

use super::graph::{APART, Graph, Position, Trail, extend};
use crate::work::Work;
use crate::{Limit, Puzzle, Slide};

pub(super) struct Reduction {
    /// The cells that are left.
    pub graph: Graph,
    pub position: Position,
    /// A slide that comes before all others.
    opening: Option<Slide>,
    /// The blank's cells on the board before it gets to those that are left, and afterwards.
    lead_in: Vec<usize>,
    lead_out: Vec<usize>,
}

impl Reduction {
    /// The position must be solvable.
    pub fn new(graph: &Graph, start: Position, opening: Option<Slide>) -> Self {
        let mut is_left: Vec<bool> =
            graph.distances(start.blank).iter().map(|&steps| steps != APART).collect();
        let goal = Position::solved(graph.len(), start.blank_home());
        let mut ends = [(start, Vec::new()), (goal, Vec::new())];
        while ends[0].0 != ends[1].0 {
            let only_neighbour = |cell: usize| {
                let mut neighbours =
                    graph.neighbours(cell).filter(|&other| is_left[cell] && is_left[other]);
                Some((cell, neighbours.next().filter(|_| neighbours.next().is_none())?))
            };
            let Some((tip, neighbour)) = (0..graph.len()).find_map(only_neighbour) else { break };
            for (position, forced) in ends.iter_mut().filter(|(position, _)| position.blank == tip)
            {
                position.enter(neighbour);
                forced.push(graph.places[tip]);
            }
            is_left[tip] = false;
        }
        let [(start, lead_in), (goal, mut lead_out)] = ends;
        lead_out.reverse();
        let cells: Vec<usize> = (0..graph.len()).filter(|&cell| is_left[cell]).collect();
        Self {
            graph: graph.part(&cells),
            position: start.towards(&goal).part(graph, &cells),
            opening,
            lead_in,
            lead_out,
        }
    }

    /// The number of forced moves.
    pub fn forced(&self) -> usize {
        self.lead_in.len() + self.lead_out.len()
    }

    /// The ways that the tiles go in the forced moves at the start, and in those at the end.
    pub fn forced_steps(&self, puzzle: &Puzzle) -> (Vec<Move>, Vec<Move>) {
        let steps =
            |cells: &[usize]| cells.windows(2).map(|pair| step_of_tile(puzzle, pair)).collect();
        let [first, last] =
            [self.position.blank, self.position.blank_home()].map(|cell| [self.graph.places[cell]]);
        (steps(&[&self.lead_in[..], &first].concat()), steps(&[&last, &self.lead_out[..]].concat()))
    }

    /// The puzzle's slides for a trail. Where the blank swaps with another blank, nothing slides.
    pub fn slides(&self, puzzle: &Puzzle, trail: &[usize]) -> Vec<Slide> {
        let (mut puzzle, mut slides) = (puzzle.clone(), Vec::from_iter(self.opening));
        if let Some(slide) = self.opening {
            puzzle.slide(slide);
        }
        let mut cells = self.lead_in.clone();
        cells.extend(
            trail.iter().map(|&cell| self.graph.places[cell]).chain(self.lead_out.iter().copied()),
        );
        for pair in cells.windows(2) {
            if let Some(piece) = puzzle.piece_at(pair[1]) {
                let step = step_of_tile(&puzzle, pair);
                puzzle.slide(Slide { piece, step });
                slides.push(Slide { piece, step });
            }
        }
        slides
    }
}

/// The way that a tile goes when the blank goes from one cell of a pair to the other.
fn step_of_tile(puzzle: &Puzzle, pair: &[usize]) -> Move {
    let leads_there = |&step: &Move| puzzle.rules.grid.beside(pair[1], step) == Some(pair[0]);
    Move::ALL.into_iter().find(leads_there).expect("a trail is connected")
}

/// The best solution and bound of a [`Reduction`]. It passes them on to the work on the puzzle.
pub(super) struct Attempt<'a, 'w> {
    pub work: &'a mut Work<'w>,
    pub reduction: &'a Reduction,
    /// Whether a lower bound holds for the puzzle too.
    pub is_exact: bool,
    /// The time from the start of the work at which the attempt ends, unless the work ends sooner.
    until: Duration,
    /// It is empty until there is a solution.
    pub best: Trail,
    pub lower_bound: usize,
}

impl<'a, 'w> Attempt<'a, 'w> {
    pub fn new(
        work: &'a mut Work<'w>,
        reduction: &'a Reduction,
        is_exact: bool,
        until: Duration,
    ) -> Self {
        let mut attempt =
            Self { work, reduction, is_exact, until, best: Vec::new(), lower_bound: 0 };
        if reduction.position.is_solved() {
            attempt.raise(0);
            attempt.offer(&[reduction.position.blank]);
        }
        attempt
    }

    /// The length of the best solution, or `usize::MAX`.
    pub fn upper_bound(&self) -> usize {
        self.best.len().wrapping_sub(1)
    }

    pub fn is_settled(&self) -> bool {
        self.lower_bound >= self.upper_bound()
    }

    /// The time that is left for improving on a solution.
    pub fn time_left(&self) -> Duration {
        self.work.limit_with_solution.min(self.until).saturating_sub(self.work.start.elapsed())
    }

    pub fn poll(&mut self, nodes: usize) -> Result<(), Limit> {
        self.work.poll(nodes, self.until)
    }

    pub fn raise(&mut self, lower_bound: usize) {
        self.lower_bound = self.lower_bound.max(lower_bound);
        if self.is_exact {
            self.work.raise(self.lower_bound + self.reduction.forced());
        }
    }

    /// Keeps a solution if it is the shortest so far, once steps that undo each other are gone.
    pub fn offer(&mut self, trail: &[usize]) {
        let mut simple = Vec::with_capacity(trail.len());
        trail.iter().for_each(|&cell| extend(&mut simple, cell));
        if simple.len() - 1 < self.upper_bound() {
            self.work.offer(self.reduction.slides(self.work.puzzle, &simple));
            self.best = simple;
        }
    }
}
