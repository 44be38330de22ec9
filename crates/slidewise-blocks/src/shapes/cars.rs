//! The moves of Rush Hour. A car has one coordinate, its *stop* in its lane, and a key has three bits
//! for each car. A set of stops has a bit for each stop of each car. Each car rules out a fixed set
//! of the others' stops, and a few shifts of what is left give the moves of all cars at once.
//!
//! Most pairs of moves can be made in either order, and only the order with the lower car first is
//! tried. So after a move of car `j`, a car `i < j` moves only into cells that `j` has just left or
//! crossed. Any other move of `i` could have come first. It leads from the parent to a node that is
//! no deeper than this one, and from there `j`'s move reaches the same child. If that move is left
//! out in turn, it is for one of a yet higher car, so some node does make the child.

use slidewise::PuzzleKind;

use super::frame::{Frame, bits};
use super::{Estimate, Key, Node, Space};
use crate::puzzle::Want;
use crate::{Metric, Puzzle};

const BITS_PER_CAR: usize = 3;
const MOST_STOPS: usize = 1 << BITS_PER_CAR;
const MOST_CARS: usize = 64 / BITS_PER_CAR;

/// The stops of the first car in the order of its lane, then those of the second, and so on.
type Stops = u128;

/// A place of a car.
#[derive(Clone, Copy, Default)]
struct Stop {
    itself: Stops,
    /// The stops of other cars that overlap this one.
    excluded: Stops,
}

struct Lane {
    stops: [Stop; MOST_STOPS],
    /// The cells of each stop.
    cells: [u64; MOST_STOPS],
    /// The stops of the cars after this one, and of this one too if it may move twice running.
    later: Stops,
}

pub(super) struct Cars {
    frame: Frame,
    lanes: Vec<Lane>,
    /// For each bit of a set, its car and the index of its stop.
    owners: [(u8, u8); Stops::BITS as usize],
    /// The stops that are not the last of their lane.
    have_next: Stops,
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
        let (lanes, owners) =
            (Vec::with_capacity(rules.shapes.len()), [(0, 0); Stops::BITS as usize]);
        let mut cars =
            Self { frame, lanes, owners, have_next: 0, counts_pieces, goal_mask: 0, goal_bits: 0 };
        let (mut bit, mut covering) = (0, [0 as Stops; 64]);
        for (car, shape) in rules.shapes.iter().enumerate() {
            let places =
                |from, step| std::iter::successors(Some(from), move |&at| frame.stepped(at, step));
            let (first_bit, first) =
                (bit, places(frame.set(puzzle.cells_of(car)), shape.steps[0]).last()?);
            let mut lane =
                Lane { stops: [Stop::default(); MOST_STOPS], cells: [0; MOST_STOPS], later: 0 };
            for (stop, cells) in places(first, shape.steps[1]).enumerate() {
                *cars.owners.get_mut(bit)? = (car as u8, stop as u8);
                *lane.cells.get_mut(stop)? = cells;
                lane.stops[stop].itself = 1 << bit;
                bits(cells).for_each(|cell| covering[cell] |= 1 << bit);
                cars.have_next |= Stops::from(stop > 0) << bit >> 1;
                bit += 1;
            }
            lane.later =
                if counts_pieces { Stops::MAX << (bit - 1) << 1 } else { Stops::MAX << first_bit };
            let home = frame.wanting(puzzle, Want::Label(shape.label_id));
            if home != 0 {
                let stop = lane.cells.iter().position(|&cells| cells == home)?;
                cars.goal_mask = with_stop(cars.goal_mask, car, MOST_STOPS - 1);
                cars.goal_bits = with_stop(cars.goal_bits, car, stop);
            }
            cars.lanes.push(lane);
        }
        for lane in &mut cars.lanes {
            let own = lane.stops.iter().fold(0, |own, stop| own | stop.itself);
            for (stop, &cells) in lane.stops.iter_mut().zip(&lane.cells) {
                stop.excluded = bits(cells).fold(0, |stops, cell| stops | covering[cell]) & !own;
            }
        }
        Some(cars)
    }

    /// The stops of which a move must reach one, to be worth making after the last move.
    #[inline]
    fn worth_reaching(&self, key: u64, last_move: u8) -> Stops {
        let (car, from) =
            (usize::from(last_move) / MOST_STOPS, usize::from(last_move) % MOST_STOPS);
        let Some(lane) = self.lanes.get(car) else { return Stops::MAX };
        let to = stop_of(key, car);
        let (low, high) = (from.min(to), from.max(to));
        // A car has two cells or more, so every other stop covers the way.
        let crossed = [0, 2, 4, 6, 7].map(|stops| (low + stops).min(high));
        crossed.iter().fold(lane.later, |stops, &stop| stops | lane.stops[stop].excluded)
    }

    /// The stops that cars reach from theirs in one direction, at or beyond one that is `wanted`.
    /// `shift` moves a set that way by so many stops, and a step can end in those that are `entered`.
    #[inline]
    fn destinations(
        &self,
        at: Stops,
        entered: Stops,
        wanted: Stops,
        shift: impl Fn(Stops, u32) -> Stops,
    ) -> Stops {
        let first = shift(at, 1) & entered;
        if !self.counts_pieces {
            return first & wanted;
        }
        let (two, onward) = (entered & shift(entered, 1), |set: Stops, through: Stops, stops| {
            set | shift(set, stops) & through
        });
        let four = two & shift(two, 2);
        let fill = |set| onward(onward(onward(set, entered, 1), two, 2), four, 4);
        fill(fill(first) & wanted)
    }
}

#[inline]
fn stop_of(key: u64, car: usize) -> usize {
    (key >> (BITS_PER_CAR * car)) as usize % MOST_STOPS
}

#[inline]
fn with_stop(key: u64, car: usize, stop: usize) -> u64 {
    key ^ ((stop_of(key, car) ^ stop) as u64) << (BITS_PER_CAR * car)
}

impl Space<1> for Cars {
    fn key(&self, puzzle: &Puzzle) -> Key<1> {
        [self.lanes.iter().enumerate().fold(0, |key, (car, lane)| {
            let cells = self.frame.set(puzzle.cells_of(car));
            with_stop(
                key,
                car,
                lane.cells.iter().position(|&it| it == cells).expect("a car stays in its lane"),
            )
        })]
    }

    fn anchors(&self, [key]: Key<1>, _: &Puzzle) -> Vec<usize> {
        let anchor =
            |(car, lane): (usize, &Lane)| lane.cells[stop_of(key, car)].trailing_zeros() as usize;
        self.lanes.iter().enumerate().map(|lane| self.frame.cell(anchor(lane))).collect()
    }

    /// A move is noted as its car and the stop that the car left.
    fn expand(&self, &Node { key: [key], last_move, .. }: &Node<1>, children: &mut Vec<Node<1>>) {
        let (mut at, mut excluded, mut stops) = (0, 0, key);
        for lane in &self.lanes {
            let stop = &lane.stops[stop_of(stops, 0)];
            (at, excluded) = (at | stop.itself, excluded | stop.excluded);
            stops >>= BITS_PER_CAR;
        }
        let wanted = self.worth_reaching(key, last_move);
        let mut moves =
            self.destinations(at, self.have_next << 1 & !excluded, wanted, |set, stops| {
                set << stops
            }) | self
                .destinations(at, self.have_next & !excluded, wanted, |set, stops| set >> stops);
        while moves != 0 {
            let (car, stop) = self.owners[moves.trailing_zeros() as usize];
            moves &= moves - 1;
            let child = [with_stop(key, car.into(), stop.into())];
            let last_move = car * MOST_STOPS as u8 + stop_of(key, car.into()) as u8;
            children.push(Node { key: child, mirror: child, last_move });
        }
    }

    fn is_goal(&self, [key]: Key<1>) -> bool {
        key & self.goal_mask == self.goal_bits
    }

    fn estimate(&self, [key]: Key<1>) -> Estimate {
        let lanes = || self.lanes.iter().enumerate();
        let at = lanes().fold(0, |at, (car, lane)| at | lane.stops[stop_of(key, car)].itself);
        let mut estimate = Estimate::default();
        for (car, lane) in lanes().filter(|&(car, _)| stop_of(self.goal_mask, car) != 0) {
            let (stop, home) = (stop_of(key, car), stop_of(self.goal_bits, car));
            let way = &lane.stops[stop.min(home)..=stop.max(home)];
            let in_the_way = (way.iter().fold(0, |stops, stop| stops | stop.excluded) & at)
                .count_ones() as usize;
            estimate.bound +=
                if self.counts_pieces { usize::from(stop != home) } else { way.len() - 1 };
            estimate.rank += way.len() + 2 * in_the_way;
        }
        estimate
    }
}
