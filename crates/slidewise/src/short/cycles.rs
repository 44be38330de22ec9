//! Solves a few misplaced tiles with 3-cycles, at a cost that does not depend on the board's area.
//!
//! A 3-cycle is a conjugate: setup moves gather three tiles and the blank in a 2x2 square, four
//! moves turn the square, and the setup is undone. All other tiles end where they were, so it can
//! be inserted anywhere in a solution. It is inserted where the three tiles and the blank are
//! nearest to each other, as with insertions in fewest-moves cubing.

use std::time::Duration;

use pathfinding::directed::astar::astar;

use super::frame::{Frame, FramePoint, STEPS, distance};
use super::swaps;
use crate::puzzle::{Metric, Move, Moves, Position};

/// The most 3-cycles that are compared for each insertion. Each costs a replay of the solution.
const CANDIDATES: usize = 12;
/// Candidates are compared only if that fits this many times into the remaining time, since an
/// unfinished solution is worth nothing.
const MARGIN: usize = 4;
/// Setup moves are found by weighted A*. These are the weights of `g` and of `h`.
const MADE: i32 = 16;
const EXPECTED: i32 = 24;
/// Estimates of the time to find the setup of one 3-cycle, and to replay one move.
const GATHERING_TIME: Duration = Duration::from_micros(50);
const REPLAY_TIME: Duration = Duration::from_nanos(4);

/// Estimates the length of the 3-cycles that solve a position. It is fitted to large boards.
pub(super) fn guess(position: &Position, metric: Metric) -> usize {
    let moves = 4 * position.manhattan() + 5 * position.astray();
    swaps::guess(position, metric) + if metric == Metric::Single { moves } else { moves * 2 / 3 }
}

/// Estimates the time to insert 3-cycles for so many `tiles` among so many `moves`, with one
/// candidate each.
pub(super) fn least_time(tiles: usize, moves: usize) -> Duration {
    (GATHERING_TIME + REPLAY_TIME * moves as u32) * tiles as u32
}

/// Completes `moves`, which bring the blank home, by inserting cycles, unless no time is left.
pub(super) fn insert(
    position: &Position,
    mut moves: Vec<Move>,
    time_left: &dyn Fn() -> Duration,
) -> Option<Vec<Move>> {
    let stop = &|| time_left().is_zero();
    moves = swaps::pair_up(position, moves, stop)?;
    let (board, starts) = (Frame::whole(position.size), position.reversed());
    // For each tile, the cell in which it ends. That is also the name of the tile that belongs there.
    let mut ends = position.after(&moves)?.reversed().homes;
    let mut astray: Vec<_> = (0..ends.len()).collect();
    loop {
        let end = |tile: usize| usize::from(ends[tile]);
        astray.retain(|&tile| end(tile) != tile);
        // Each tile of a trio takes the place of the one before it, which brings at least two of
        // them home. A swapped pair borrows the nearest misplaced tile as its third, and then only
        // one comes home.
        let trio = |&first: &usize| {
            let (second, third) = (end(first), end(end(first)));
            let others = astray.iter().copied().filter(|tile| ![first, second].contains(tile));
            let nearest = || others.min_by_key(|&tile| position.size.steps(tile, first));
            Some([first, second, if third == first { nearest()? } else { third }])
        };
        let affordable = time_left().div_duration_f64(least_time(astray.len(), moves.len()));
        let candidates = (affordable as usize / MARGIN).clamp(1, CANDIDATES);
        let options = astray.iter().take(candidates).filter_map(trio).map(|trio| {
            let tiles = trio.map(|tile| board.point(starts.home(tile)));
            (trio, Trio { blank: board.point(position.blank), tiles }.best_moment(&moves))
        });
        let Some(([a, b, c], (_, time, trio))) = options.min_by_key(|(_, (cost, ..))| *cost) else {
            return Some(Moves::from(moves).simplified().into());
        };
        if stop() {
            return None;
        }
        moves.splice(time..time, trio.cycle(board)?);
        (ends[b], ends[c], ends[a]) = (ends[a], ends[b], ends[c]);
    }
}

/// Where the blank and three tiles are. No other tile matters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Trio {
    blank: FramePoint,
    tiles: [FramePoint; 3],
}

impl Trio {
    fn after(self, step: Move) -> Self {
        let (dx, dy) = STEPS[step as usize];
        let blank = (self.blank.0 + dx, self.blank.1 + dy);
        Self { blank, tiles: self.tiles.map(|tile| if tile == blank { self.blank } else { tile }) }
    }

    /// Estimates the moves that gather the three tiles, for each of them as the one that the blank
    /// starts beside.
    ///
    /// They meet at one of the tiles or at their median. Carrying a tile takes five moves for a
    /// straight step and six for a diagonal one, and the blank must walk to each tile but the
    /// first.
    fn carrying(self) -> [i32; 3] {
        let [a, b, c] = self.tiles;
        let median = |a: i32, b: i32, c: i32| a.clamp(b.min(c), b.max(c));
        let mut costs = [i32::MAX; 3];
        for meeting in [a, b, c, (median(a.0, b.0, c.0), median(a.1, b.1, c.1))] {
            let offsets = self.tiles.map(|(x, y)| ((x - meeting.0).abs(), (y - meeting.1).abs()));
            let all: i32 = offsets.iter().map(|&(x, y)| 6 * x.max(y) + 2 * x.min(y)).sum();
            costs
                .iter_mut()
                .zip(offsets)
                .for_each(|(cost, (x, y))| *cost = (all - x - y).min(*cost));
        }
        costs
    }

    /// Adds the blank's walk to each cost of [`carrying`](Self::carrying). Returns the least sum,
    /// and the tile to start with.
    fn gathering(self, [a, b, c]: [i32; 3]) -> (i32, FramePoint) {
        let start = |cost, tile| (cost + distance(self.blank, tile), tile);
        start(a, self.tiles[0]).min(start(b, self.tiles[1])).min(start(c, self.tiles[2]))
    }

    /// Finds the point of `moves` at which gathering is cheapest. Returns that cost, the number of
    /// moves before it, and the trio there.
    fn best_moment(mut self, moves: &[Move]) -> (i32, usize, Self) {
        let mut carrying = self.carrying();
        let mut best = (self.gathering(carrying).0, 0, self);
        for (time, &step) in (1..).zip(moves) {
            let before = self.tiles;
            self = self.after(step);
            if self.tiles != before {
                carrying = self.carrying();
            }
            let cost = self.gathering(carrying).0;
            best = if cost < best.0 { (cost, time, self) } else { best };
        }
        best
    }

    /// The four moves round a 2x2 square after which each tile has the place of the one before it.
    fn turn(self) -> Option<[Move; 4]> {
        let [a, b, c] = self.tiles;
        if self.tiles.iter().any(|&tile| distance(tile, self.blank) > 2) {
            return None;
        }
        let laps = Move::ALL.into_iter().flat_map(|first| {
            let sideways = [2, 3].map(|turn| Move::from_bits(first as usize ^ turn));
            sideways.map(|second| [first, second, first.opposite(), second.opposite()])
        });
        laps.into_iter()
            .find(|lap| lap.iter().fold(self, |it, &step| it.after(step)).tiles == [c, a, b])
    }

    /// Moves that give each tile the place of the one before it, and change nothing else.
    fn cycle(self, board: Frame) -> Option<Vec<Move>> {
        let onward = |&trio: &Self| {
            let all = Move::ALL.map(|step| (trio.after(step), MADE));
            all.into_iter().filter(move |(next, _)| board.contains(next.blank))
        };
        let expected = |trio: &Self| {
            let (cost, (x, y)) = trio.gathering(trio.carrying());
            // The second term makes the blank travel in two straight lines, which are two pushes.
            EXPECTED * cost + (x - trio.blank.0).abs().min((y - trio.blank.1).abs())
        };
        let (way, _) = astar(&self, onward, expected, |trio| trio.turn().is_some())?;
        let step =
            |pair: &[Self]| Move::ALL.into_iter().find(|&step| pair[0].after(step) == pair[1]);
        let setup: Moves = way.windows(2).filter_map(step).collect();
        Some([&setup[..], &way.last()?.turn()?, &setup.inverted()].concat())
    }
}
