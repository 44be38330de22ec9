//! The moves of Rush Hour. A car has one coordinate, its stop in its lane, and a key has three bits
//! for each car.
//!
//! Most pairs of moves can be made in either order, and only the order with the lower car first is
//! tried. So after a move of car `j`, a car `i < j` moves only into cells that `j` has just left or
//! crossed. Any other move of `i` could have come first. It leads from the parent to a node that is
//! no deeper than this one, and from there `j`'s move reaches the same child. If that move is left
//! out in turn, it is for one of a yet higher car, so some node does make the child.

use slidewise::{Move, PuzzleKind};

use super::frame::{Frame, bits};
use super::{Estimate, Key, NO_MOVE, Node, Space};
use crate::puzzle::Want;
use crate::{Metric, Puzzle};

const BITS_PER_CAR: usize = 3;
const MOST_STOPS: usize = 1 << BITS_PER_CAR;
const MOST_CARS: usize = 64 / BITS_PER_CAR;

/// A place of a car. The pairs are for going back (up or left) and forth.
#[derive(Clone, Copy, Default)]
struct Stop {
    cells: u64,
    /// The cell that one step enters, if there is one.
    next: [u64; 2],
    /// All cells from there to the end of the lane.
    ray: [u64; 2],
}

pub(super) struct Cars {
    frame: Frame,
    lanes: Vec<[Stop; MOST_STOPS]>,
    counts_pieces: bool,
    /// The bits of the cars that the goal names, and their values at the goal.
    goal_mask: u64,
    goal_bits: u64,
}

impl Cars {
    /// The space of a Rush Hour, unless it is too large or its goal is unusual.
    pub fn new(puzzle: &Puzzle, frame: Frame) -> Option<Self> {
        let (rules, counts_pieces) = (&puzzle.rules, puzzle.metric() == Metric::Piece);
        if rules.kind != PuzzleKind::RushHour
            || rules.shapes.len() > MOST_CARS
            || rules.goal.contains(&Want::Empty)
        {
            return None;
        }
        let lanes = Vec::with_capacity(rules.shapes.len());
        let mut cars = Self { frame, lanes, counts_pieces, goal_mask: 0, goal_bits: 0 };
        for (car, shape) in rules.shapes.iter().enumerate() {
            let lane = lane(&frame, frame.set(puzzle.cells_of(car)), shape.steps[0])?;
            let home = frame.wanting(puzzle, Want::Label(shape.label_id));
            if home != 0 {
                let stop = lane.iter().position(|stop| stop.cells == home)?;
                cars.goal_mask |= (MOST_STOPS as u64 - 1) << (BITS_PER_CAR * car);
                cars.goal_bits |= (stop as u64) << (BITS_PER_CAR * car);
            }
            cars.lanes.push(lane);
        }
        Some(cars)
    }

    /// The stop of each car.
    fn stops(&self, key: u64) -> impl Iterator<Item = &Stop> {
        self.lanes.iter().enumerate().map(move |(car, lane)| &lane[stop_of(key, car)])
    }

    fn taken(&self, key: u64) -> u64 {
        self.stops(key).fold(0, |taken, stop| taken | stop.cells)
    }
}

#[inline]
fn stop_of(key: u64, car: usize) -> usize {
    (key >> (BITS_PER_CAR * car)) as usize % MOST_STOPS
}

/// All stops of the car that is in `cells`, unless they are too many.
fn lane(frame: &Frame, cells: u64, back: Move) -> Option<[Stop; MOST_STOPS]> {
    let places =
        |from: u64, step| std::iter::successors(Some(from), move |&at| frame.stepped(at, step));
    let first = places(cells, back).last()?;
    let whole = places(first, back.opposite()).fold(0, |whole, cells| whole | cells);
    let mut lane = [Stop::default(); MOST_STOPS];
    for (index, cells) in places(first, back.opposite()).enumerate() {
        let next =
            [back, back.opposite()].map(|step| frame.stepped(cells, step).unwrap_or(0) & !cells);
        let behind = whole & ((1 << cells.trailing_zeros()) - 1);
        *lane.get_mut(index)? = Stop { cells, next, ray: [behind, whole & !behind & !cells] };
    }
    Some(lane)
}

impl Space<1> for Cars {
    fn key(&self, puzzle: &Puzzle) -> Key<1> {
        let stops = self.lanes.iter().enumerate().map(|(car, lane)| {
            let cells = self.frame.set(puzzle.cells_of(car));
            lane.iter().position(|stop| stop.cells == cells).expect("a car stays in its lane")
        });
        [stops.rev().fold(0, |key, stop| key << BITS_PER_CAR | stop as u64)]
    }

    fn anchors(&self, [key]: Key<1>, _: &Puzzle) -> Vec<usize> {
        self.stops(key).map(|stop| self.frame.cell(stop.cells.trailing_zeros() as usize)).collect()
    }

    /// A move is noted as its car and the stop that the car left.
    fn expand(&self, Node { key: [key], last_move }: Node<1>, children: &mut Vec<Node<1>>) {
        let (mut last, mut freed, mut resting) = (0, 0, 0);
        if last_move != NO_MOVE {
            last = usize::from(last_move) / MOST_STOPS;
            let stops = [usize::from(last_move) % MOST_STOPS, stop_of(key, last)];
            let [from, to] = stops.map(|stop| &self.lanes[last][stop]);
            let way = usize::from(stops[1] > stops[0]);
            freed = (from.cells | from.ray[way]) & to.ray[1 - way];
            // A second move of the same car could have been part of the first.
            resting = if self.counts_pieces { 0b11 } else { 0b10 >> way } << (2 * last);
        }
        // Two bits for each car, so that this loop has no branch to mispredict.
        let (empty, mut can_step, mut faces_freed) = (!self.taken(key), 0u64, 0u64);
        for (car, lane) in self.lanes.iter().enumerate().rev() {
            let stop = &lane[stop_of(key, car)];
            for way in [1, 0] {
                can_step = can_step * 2 + u64::from(stop.next[way] & empty != 0);
                faces_freed = faces_freed * 2 + u64::from(stop.ray[way] & freed != 0);
            }
        }
        for bit in bits(can_step & !resting & (faces_freed | u64::MAX << (2 * last))) {
            let (car, way) = (bit / 2, bit % 2);
            let step = (2 * way as u64).wrapping_sub(1) << (BITS_PER_CAR * car);
            let (mut child, last_move) = (key, (car * MOST_STOPS + stop_of(key, car)) as u8);
            loop {
                child = child.wrapping_add(step);
                children.push(Node { key: [child], last_move });
                if !self.counts_pieces
                    || self.lanes[car][stop_of(child, car)].next[way] & empty == 0
                {
                    break;
                }
            }
        }
    }

    fn is_goal(&self, [key]: Key<1>) -> bool {
        key & self.goal_mask == self.goal_bits
    }

    fn estimate(&self, [key]: Key<1>) -> Estimate {
        let mut estimate = Estimate::default();
        for (car, lane) in
            self.lanes.iter().enumerate().filter(|&(car, _)| stop_of(self.goal_mask, car) != 0)
        {
            let (stop, home) = (stop_of(key, car), stop_of(self.goal_bits, car));
            let (steps, way) = (stop.abs_diff(home), usize::from(home > stop));
            let ahead = lane[stop].ray[way] & !lane[home].ray[way];
            estimate.bound += if self.counts_pieces { steps.min(1) } else { steps };
            estimate.rank += steps + 2 * (ahead & self.taken(key)).count_ones() as usize;
        }
        estimate
    }
}
