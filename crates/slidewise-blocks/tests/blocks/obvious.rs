//! A slow search on grids of characters, which shares nothing with the engine, and random puzzles.

use std::collections::{HashSet, VecDeque};

use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;
use slidewise::PuzzleKind;
use slidewise_blocks::{Metric, Puzzle, PuzzleError};

const WAYS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub struct Dice(SplitMix64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.0.next_u64() % end as u64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

/// A puzzle with one character for each cell.
#[derive(Clone, Debug)]
pub struct Plain {
    pub kind: PuzzleKind,
    pub metric: Metric,
    pub width: usize,
    pub start: Vec<u8>,
    pub goal: Vec<u8>,
}

impl Plain {
    pub fn puzzle(&self) -> Result<Puzzle, PuzzleError> {
        let text = |cells: &[u8]| {
            slash_form(
                &cells.iter().map(|&cell| char::from(cell).to_string()).collect::<Vec<_>>(),
                self.width,
            )
        };
        Puzzle::parse(self.kind, &text(&self.start), Some(&text(&self.goal)))
            .map(|it| it.with_metric(self.metric))
    }

    pub fn beside(&self, cell: usize, (down, right): (isize, isize)) -> Option<usize> {
        let (row, column) = (
            (cell / self.width).checked_add_signed(down)?,
            (cell % self.width).checked_add_signed(right)?,
        );
        Some(row * self.width + column).filter(|&to| column < self.width && to < self.start.len())
    }

    /// The boards after one move.
    pub fn moves(&self, board: &[u8]) -> Vec<Vec<u8>> {
        let mut boards = Vec::new();
        for (first, &label) in board.iter().enumerate().filter(|(_, label)| !b".#".contains(label))
        {
            let is_part = |&cell: &usize| {
                board[cell] == label && (self.kind != PuzzleKind::Tiles || cell == first)
            };
            let cells: Vec<usize> = (0..board.len()).filter(is_part).collect();
            if cells[0] != first {
                continue;
            }
            let is_along = |way: &(isize, isize)| {
                self.kind != PuzzleKind::RushHour
                    || (way.0 == 0) == (cells[0] / self.width == cells[1] / self.width)
            };
            let (mut rest, mut places, mut next) = (board.to_vec(), vec![cells.clone()], 0);
            cells.iter().for_each(|&cell| rest[cell] = b'.');
            while next < places.len() && (next == 0 || self.metric == Metric::Piece) {
                for way in WAYS.into_iter().filter(is_along) {
                    let free =
                        |&cell: &usize| self.beside(cell, way).filter(|&to| rest[to] == b'.');
                    let place: Option<Vec<usize>> = places[next].iter().map(free).collect();
                    if let Some(place) = place.filter(|place| !places.contains(place)) {
                        let mut board = rest.clone();
                        place.iter().for_each(|&cell| board[cell] = label);
                        boards.push(board);
                        places.push(place);
                    }
                }
                next += 1;
            }
        }
        boards
    }

    /// The distance or its absence, unless that takes over `most` boards.
    pub fn distance(&self, most: usize) -> Option<Option<usize>> {
        let (mut seen, mut queue) =
            (HashSet::from([self.start.clone()]), VecDeque::from([(self.start.clone(), 0)]));
        while let Some((board, depth)) = queue.pop_front() {
            if board.iter().zip(&self.goal).all(|(cell, wanted)| wanted == cell || *wanted == b'?')
            {
                return Some(Some(depth));
            }
            queue.extend(
                self.moves(&board)
                    .into_iter()
                    .filter(|it| seen.insert(it.clone()))
                    .map(|it| (it, depth + 1)),
            );
            if seen.len() > most {
                return None;
            }
        }
        Some(None)
    }

    /// Random pieces and walls. The goal names some of the pieces, where a random walk has left them.
    pub fn random_blocks(kind: PuzzleKind, dice: &mut Dice) -> Self {
        let (width, height) = (3 + dice.below(3), 3 + dice.below(3));
        let (metric, start) =
            ([Metric::Single, Metric::Piece][dice.below(2)], vec![b'.'; width * height]);
        let mut plain = Self { kind, metric, width, start, goal: Vec::new() };
        let blanks = if kind == PuzzleKind::RushHour { 5 } else { 2 } + dice.below(2);
        for label in (b'#'..=b'#').take(dice.below(2)).chain(b'A'..=b'Z') {
            let mut cells = vec![dice.below(width * height)];
            let along = WAYS[dice.below(4)];
            for _ in 0..usize::from(kind == PuzzleKind::RushHour)
                + dice.below(if label == b'#' { 1 } else { 4 })
            {
                let way = if kind == PuzzleKind::RushHour { along } else { WAYS[dice.below(4)] };
                cells.extend(plain.beside(cells[cells.len() - 1], way));
            }
            let room = plain.start.iter().filter(|&&cell| cell == b'.').count();
            let is_piece = kind != PuzzleKind::RushHour || cells.len() > 1;
            if is_piece
                && room >= blanks + cells.len()
                && cells.iter().all(|&cell| plain.start[cell] == b'.')
            {
                cells.iter().for_each(|&cell| plain.start[cell] = label);
            }
        }
        let mut end = plain.start.clone();
        for _ in 0..200 {
            let mut moves = plain.moves(&end);
            dice.shuffle(&mut moves);
            end = moves.pop().unwrap_or(end);
        }
        // A turned goal is often out of reach, if its pieces keep their shapes at all.
        if dice.below(3) == 0 {
            end.reverse();
        }
        let named: Vec<u8> = (0..1 + dice.below(3)).map(|_| end[dice.below(end.len())]).collect();
        plain.goal =
            end.iter().map(|cell| if named.contains(cell) { *cell } else { b'?' }).collect();
        plain
    }

    /// A few tiles among walls, at times with identical ones, several blanks, or cells that do not matter.
    pub fn random_tiles(dice: &mut Dice) -> Self {
        let (width, height) = (2 + dice.below(3), 2 + dice.below(2));
        let (open, flavour) = ((5 + dice.below(4)).min(width * height), dice.below(5));
        let mut floor: Vec<bool> = (0..width * height).map(|cell| cell < open).collect();
        dice.shuffle(&mut floor);
        let mut contents: Vec<u8> = b".".iter().copied().chain(b'A'..).take(open).collect();
        match flavour {
            0 => contents[1] = b'.',
            1 => contents[1] = contents[2],
            _ => {}
        }
        let mut deal = |dice: &mut Dice| -> Vec<u8> {
            dice.shuffle(&mut contents);
            let mut next = contents.iter();
            floor
                .iter()
                .map(|&is_open| if is_open { *next.next().unwrap() } else { b'#' })
                .collect()
        };
        let (start, mut goal) = (deal(dice), deal(dice));
        for _ in 0..if flavour == 2 { 1 + dice.below(6) } else { 0 } {
            goal[dice.below(width * height)] = b'?';
        }
        Self {
            kind: PuzzleKind::Tiles,
            metric: [Metric::Single, Metric::Piece][dice.below(2)],
            width,
            start,
            goal,
        }
    }
}

pub fn slash_form(cells: &[String], width: usize) -> String {
    cells.chunks(width).map(|row| row.join(" ")).collect::<Vec<_>>().join("/")
}
