//! Carries one tile across the board: the blank goes round the tile to the cell ahead of it, the tile
//! slides, and so on. The constructive solver and the lessons both place tiles this way.

use super::frame::{DOWN, Frame, FramePoint, LEFT, RIGHT, UP, route};

/// The eight cells around a tile, clockwise, each with the blank's step to the next:
///
/// ```text
/// 7 0 1
/// 6 . 2
/// 5 4 3
/// ```
const RING: [(FramePoint, usize); 8] = [
    ((0, -1), RIGHT),
    ((1, -1), DOWN),
    ((1, 0), DOWN),
    ((1, 1), LEFT),
    ((0, 1), LEFT),
    ((-1, 1), UP),
    ((-1, 0), UP),
    ((-1, -1), RIGHT),
];

/// Places in the [`RING`].
pub(crate) const ABOVE: usize = 0;
pub(crate) const ABOVE_RIGHT: usize = 1;
const RIGHT_OF: usize = 2;
pub(crate) const BELOW: usize = 4;
const LEFT_OF: usize = 6;

/// Steers the blank in a frame of at least two columns and three rows. It needs no board: `step` is
/// called with each step of the blank.
///
/// Each step follows from where the blank and the tile are. So whoever asks again halfway gets the
/// rest of the same steps.
pub(crate) struct Carrier<F> {
    pub frame: Frame,
    /// The number of cells at the start of the top row that the blank must not enter.
    pub placed: i32,
    pub blank: FramePoint,
    pub step: F,
}

impl<F: FnMut(usize)> Carrier<F> {
    /// Takes the tile at `tile` to `to`, diagonally while it can: that takes three moves a cell, and
    /// going straight takes five.
    pub fn carry(&mut self, mut tile: FramePoint, to: FramePoint) {
        if tile == to {
            return;
        }
        let mut blank = self.approach(tile);
        while tile != to {
            let across = if to.0 > tile.0 { RIGHT_OF } else { LEFT_OF };
            let along = if to.1 > tile.1 { BELOW } else { ABOVE };
            let cost = |ahead| self.way_round(tile, blank, ahead).abs();
            let is_blocked = to.1 == tile.1 || !self.is_free(tile, along);
            let goes_across = to.0 != tile.0 && (is_blocked || cost(across) < cost(along));
            let ahead = if goes_across { across } else { along };
            self.circle(tile, blank, ahead);
            (self.step)([DOWN, LEFT, UP, RIGHT][ahead / 2]);
            (self.blank, tile, blank) = (tile, beside(tile, ahead), ahead ^ 4);
        }
    }

    /// Takes the blank to a `place` of the ring around `tile`, which stays where it is.
    pub fn lead(&mut self, tile: FramePoint, place: usize) {
        let blank = self.approach(tile);
        self.circle(tile, blank, place);
        self.blank = beside(tile, place);
    }

    /// Takes the blank to the nearest place of the ring around `tile`, and returns that place.
    fn approach(&mut self, tile: FramePoint) -> usize {
        let (x, y) = self.blank;
        let y = if tile.0 + 1 < self.placed { y.max(1) } else { y };
        let offset = ((x - tile.0).clamp(-1, 1), (y - tile.1).clamp(-1, 1));
        let place =
            RING.iter().position(|&(at, _)| at == offset).expect("the blank is not on the tile");
        route(self.blank, beside(tile, place)).for_each(|step| (self.step)(step.into()));
        place
    }

    fn is_free(&self, tile: FramePoint, place: usize) -> bool {
        let (x, y) = beside(tile, place);
        self.frame.contains((x, y)) && (y > 0 || x >= self.placed)
    }

    /// The steps of the shortest free way between two places of the ring; negative if anticlockwise.
    #[inline]
    fn way_round(&self, tile: FramePoint, from: usize, to: usize) -> isize {
        let (forward, back) = ((to + 8 - from) % 8, (from + 8 - to) % 8);
        let Frame { width, height, .. } = self.frame;
        let in_the_open = (1..width - 1).contains(&tile.0) && (2..height - 1).contains(&tile.1);
        let is_free = |start: usize, length: usize| {
            in_the_open || (1..length).all(|turn| self.is_free(tile, (start + turn) % 8))
        };
        let is_clockwise =
            if forward <= back { is_free(from, forward) } else { !is_free(to, back) };
        if is_clockwise { forward as isize } else { -(back as isize) }
    }

    #[inline]
    fn circle(&mut self, tile: FramePoint, from: usize, to: usize) {
        let way = self.way_round(tile, from, to);
        let turns = 0..way.unsigned_abs();
        match way > 0 {
            true => turns.for_each(|turn| (self.step)(RING[(from + turn) % 8].1)),
            false => turns.for_each(|turn| (self.step)(RING[(from + 7 - turn) % 8].1 ^ 1)),
        }
    }
}

fn beside((x, y): FramePoint, place: usize) -> FramePoint {
    (x + RING[place].0.0, y + RING[place].0.1)
}
