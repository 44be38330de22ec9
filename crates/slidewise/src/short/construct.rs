//! The constructive solver, which never searches. It places one tile at a time, row by row, always on
//! a short side of what is left (Parberry 1995). A solution is about four times the Manhattan distance.

use std::time::Duration;

use super::carry::{ABOVE, Carrier};
use super::draft::Draft;
use super::frame::{DOWN, Frame, LEFT, RIGHT, UP};
use crate::puzzle::{Move, Position, Size};

/// A generous estimate of the time for each step of Manhattan distance.
const TIME_PER_STEP: Duration = Duration::from_nanos(24);

/// The blank's steps that put the last tile of a row in, from two cells below its home and with the
/// blank between. Its neighbour in the row moves aside, and comes back.
const INTO_CORNER: [usize; 10] = [UP, LEFT, DOWN, RIGHT, DOWN, LEFT, UP, UP, RIGHT, DOWN];

/// A solution of a solvable position, in time linear in its length.
///
/// It suits both metrics: carrying a tile diagonally takes the fewest moves and the fewest pushes.
pub(crate) fn construct(position: &Position) -> Vec<Move> {
    let (mut draft, whole) = (Draft::new(position), Frame::whole(position.size));
    // Growing by doubling would take up to twice the address space.
    draft.moves.reserve_exact(most_constructed(position.size, position.manhattan()));
    if position.size.is_line() {
        draft.walk(&whole, whole.point(position.blank_home()));
    } else {
        finish(&mut draft, &whole.peel(position.blank_home()));
    }
    draft.moves.shrink_to_fit();
    draft.moves
}

/// An upper bound, found by experiment, on the moves that [`construct`] makes. Each step of a tile
/// takes at most one move to fetch it and five to carry it, and each cell takes some more for the
/// tiles that were pushed aside.
pub(crate) fn most_constructed(size: Size, manhattan: usize) -> usize {
    6 * manhattan + 64 * size.cells()
}

/// A generous estimate of the time to place `tiles` tiles whose Manhattan distance is `manhattan`.
pub(crate) fn time_needed(manhattan: usize, tiles: usize) -> Duration {
    // Even on a sorted board, the blank scatters the tiles that are not yet placed.
    let scattered = (tiles * tiles.isqrt() / 6).min(50 * manhattan);
    TIME_PER_STEP * manhattan.max(scattered) as u32
}

/// Solves what is left of a board, given the frames that are left of a [`Frame::peel`].
pub(crate) fn finish(draft: &mut Draft, frames: &[Frame]) {
    let (square, rows) = frames.split_last().expect("a peel ends with a square");
    rows.iter().for_each(|&frame| place_row(draft, frame));
    let steps = turn_square(draft, square, |_| true).expect("the position is solvable");
    steps.into_iter().for_each(|step| draft.step(square, step));
}

/// Solves the top row of a frame that has at least two columns and three rows.
pub(crate) fn place_row(draft: &mut Draft, frame: Frame) {
    (0..frame.width).for_each(|x| place(draft, frame, x));
}

/// Brings home the tile of column `x` in a frame's top row, where those before it are home.
pub(super) fn place(draft: &mut Draft, frame: Frame, x: i32) {
    // The last cell of the row is a dead end, which the blank must leave first.
    let is_last = x == frame.width - 1;
    if is_last && draft.blank() == frame.cell((x, 0)) {
        draft.step(&frame, DOWN);
    }
    let (blank, tile) =
        (frame.point(draft.blank()), frame.point(draft.cell_of(frame.cell((x, 0)))));
    let mut carrier = Carrier { frame, placed: x, blank, step: |step| draft.step(&frame, step) };
    if !is_last {
        carrier.carry(tile, (x, 0));
    } else if tile != (x, 0) {
        carrier.carry(tile, (x, 2));
        carrier.lead((x, 2), ABOVE);
        INTO_CORNER.into_iter().for_each(carrier.step);
    }
}

/// The fewest steps of the blank round a 2x2 square that solve each of its cells that `matters`, if
/// any do. Going round is all that the blank can do there, and after twelve steps the square repeats.
pub(crate) fn turn_square(
    draft: &Draft,
    square: &Frame,
    matters: impl Fn(usize) -> bool,
) -> Option<Vec<usize>> {
    let clockwise = [((0, 0), RIGHT), ((1, 0), DOWN), ((1, 1), LEFT), ((0, 1), UP)];
    let anticlockwise = [((0, 0), DOWN), ((0, 1), RIGHT), ((1, 1), UP), ((1, 0), LEFT)];
    let turn = |corners: [_; 4]| {
        let cells = corners.map(|(corner, _)| square.cell(corner));
        let (mut tiles, mut steps) = (cells.map(|cell| draft.home(cell)), Vec::new());
        let start = cells.iter().position(|&cell| cell == draft.blank())?;
        for blank in start..start + 12 {
            if cells.iter().zip(tiles).all(|(&cell, tile)| cell == tile || !matters(cell)) {
                return Some(steps);
            }
            tiles.swap(blank % 4, (blank + 1) % 4);
            steps.push(corners[blank % 4].1);
        }
        None
    };
    [clockwise, anticlockwise].into_iter().filter_map(turn).min_by_key(Vec::len)
}
