//! Sorts the tiles of a *theta*: two junctions, joined by three paths. The smallest is 2x3.
//!
//! The blank starts at a junction. A *round* takes it out along one path and back along another,
//! which permutes the tiles. Some sequence of rounds cycles just three tiles. Any other three can be
//! brought to their cells, cycled, and taken back, which changes nothing else.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::construct::{Ear, Player};

/// The paths out and back of each round. A round is undone by the one whose index differs in bit 0.
const ROUNDS: [(usize, usize); 6] = [(0, 1), (1, 0), (0, 2), (2, 0), (1, 2), (2, 1)];
/// In the table of [`first_rounds`], three cells that need no round, and three not reached yet.
const ARRIVED: u8 = 6;
const UNREACHED: u8 = 7;

/// Some rounds, and where they take the tile of each cell. The theta's cells are numbered from 0.
#[derive(Clone)]
struct Sequence {
    rounds: Vec<usize>,
    to: Vec<usize>,
}

impl Sequence {
    fn then(&self, next: &Self) -> Self {
        let to = self.to.iter().map(|&cell| next.to[cell]).collect();
        Self { rounds: [&self.rounds[..], &next.rounds[..]].concat(), to }
    }

    fn inverse(&self) -> Self {
        let mut to = self.to.clone();
        self.to.iter().enumerate().for_each(|(from, &cell)| to[cell] = from);
        Self { rounds: undone(&self.rounds), to }
    }

    fn commutator(&self, other: &Self) -> Self {
        self.then(other).then(&self.inverse()).then(&other.inverse())
    }

    /// The three cells whose tiles it moves, each to the next, if it moves no others.
    fn three_cycle(&self) -> Option<[usize; 3]> {
        let mut moved = (0..self.to.len()).filter(|&cell| self.to[cell] != cell);
        let first = moved.next().filter(|_| moved.count() == 2)?;
        Some([first, self.to[first], self.to[self.to[first]]])
    }
}

fn undone(rounds: &[usize]) -> Vec<usize> {
    rounds.iter().rev().map(|round| round ^ 1).collect()
}

/// Brings the `wanted` tile to each cell of a cycle and its ear. The blank must be at the ear's entry,
/// and the permutation must be even.
pub(super) fn solve(player: &mut Player<'_>, cycle: &[usize], ear: &Ear, wanted: &[usize]) {
    let mut cells = cycle.to_vec();
    cells.rotate_left(
        cycle.iter().position(|&cell| cell == ear.entry).expect("an ear starts on the cycle"),
    );
    cells.remove(0);
    let exit = cells.iter().position(|&cell| cell == ear.exit).expect("an ear ends on the cycle");
    let paths: [Vec<usize>; 3] = [
        (0..exit).collect(),
        (exit + 1..cells.len()).rev().collect(),
        (cells.len()..).take(ear.cells.len()).collect(),
    ];
    cells.extend(&ear.cells);
    let is_wrong =
        |player: &Player<'_>, at: usize| player.position.homes[cells[at]] != wanted[cells[at]];
    if !(0..cells.len()).any(|at| is_wrong(player, at)) {
        return;
    }

    let routes = ROUNDS.map(|(out, back)| -> Vec<usize> {
        paths[out].iter().chain([&exit]).chain(paths[back].iter().rev()).copied().collect()
    });
    let rounds: [Sequence; 6] = std::array::from_fn(|round| {
        // Each tile goes one cell against the blank's way.
        let (route, mut to) = (&routes[round], Vec::from_iter(0..cells.len()));
        route.iter().zip(route.iter().cycle().skip(1)).for_each(|(&cell, &next)| to[next] = cell);
        Sequence { rounds: vec![round], to }
    });
    let (cycler, cycled) = find_three_cycle(&rounds);
    let first_rounds = first_rounds(&rounds, cycled);

    for home in 0..cells.len() {
        if !is_wrong(player, home) {
            continue;
        }
        let from = cells.iter().position(|&cell| cell == player.cell_of(wanted[cells[home]]));
        let from = from.expect("the theta holds its own tiles");
        let third = (home + 1..cells.len()).find(|&at| at != from && is_wrong(player, at));
        let (mut three, mut setup) =
            ([from, home, third.expect("the permutation is even")], Vec::new());
        while let round @ ..ARRIVED = first_rounds[index(three, cells.len())] {
            three = three.map(|cell| rounds[usize::from(round)].to[cell]);
            setup.push(usize::from(round));
        }
        for &round in setup.iter().chain(&cycler.rounds).chain(&undone(&setup)) {
            player.follow(
                &routes[round].iter().map(|&at| cells[at]).chain([ear.entry]).collect::<Vec<_>>(),
            );
        }
    }
}

/// Two rounds that share their way out have a commutator that cycles three tiles or swaps two pairs.
/// In the second case, its conjugates include one that shares a pair and a tile with it, and their
/// product is a 3-cycle. So is their commutator if they share just one tile.
fn find_three_cycle(rounds: &[Sequence; 6]) -> (Sequence, [usize; 3]) {
    let with_cells = |sequence: &Sequence| Some((sequence.clone(), sequence.three_cycle()?));
    let base = rounds[0].commutator(&rounds[2]);
    if let Some(found) = rounds.iter().chain([&base]).find_map(with_cells) {
        return found;
    }
    let (mut conjugates, mut seen) = (VecDeque::from([base.clone()]), FxHashSet::default());
    loop {
        let conjugate = conjugates.pop_front().expect("the rounds make all even permutations");
        if let Some(found) =
            [base.then(&conjugate), base.commutator(&conjugate)].iter().find_map(with_cells)
        {
            return found;
        }
        let next = rounds.iter().map(|round| round.then(&conjugate).then(&round.inverse()));
        conjugates.extend(next.filter(|next| seen.insert(next.to.clone())));
    }
}

fn index([a, b, c]: [usize; 3], cells: usize) -> usize {
    (a * cells + b) * cells + c
}

/// For any three cells, the first of the fewest rounds that take their tiles to those `cycled`.
fn first_rounds(rounds: &[Sequence; 6], [a, b, c]: [usize; 3]) -> Vec<u8> {
    let cells = rounds[0].to.len();
    let (mut table, mut queue) =
        (vec![UNREACHED; cells.pow(3)], VecDeque::from([[a, b, c], [b, c, a], [c, a, b]]));
    queue.iter().for_each(|&three| table[index(three, cells)] = ARRIVED);
    while let Some(three) = queue.pop_front() {
        for (round, sequence) in (0..).zip(rounds) {
            let next = three.map(|cell| sequence.to[cell]);
            if table[index(next, cells)] == UNREACHED {
                table[index(next, cells)] = round ^ 1;
                queue.push_back(next);
            }
        }
    }
    table
}
