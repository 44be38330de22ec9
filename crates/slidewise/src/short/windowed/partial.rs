//! Brings only some tiles home, and leaves the others wherever they end up.
//!
//! It settles one side of the board at a time, those with the most tiles that matter first, and
//! stops after the last such tile. A cell that does not matter takes the nearest tile that does not.

use super::search::WindowSearch;
use super::settle::{Leg, Order};
use crate::puzzle::{Move, Position};
use crate::short::construct;
use crate::short::draft::Draft;
use crate::short::frame::{Frame, FramePoint, distance};
use crate::short::run::Run;

/// The distance from a cell within which an ignored tile is looked for to fill it. There nearly
/// always is one.
const REACH: i32 = 2;
/// Estimates of the moves to carry a lone tile by one cell, and to take the blank to that tile.
const MOVES_PER_STEP: f64 = 4.0;
const MOVES_TO_FETCH: f64 = 8.0;

/// Moves that bring home each tile that is not `ignored`, and the blank too unless its home is
/// ignored. The position need not be solvable as a whole. Without a `run`, only the constructive
/// solver is used.
///
/// Returns `None` if wanted tiles reach the last square in an order that turning it cannot solve.
pub(crate) fn solve_part(
    position: &Position,
    ignored: &[bool],
    mut run: Option<&mut Run>,
) -> Option<Vec<Move>> {
    let (mut draft, whole) = (Draft::new(position), Frame::whole(position.size));
    let is_mirrored = run.as_ref().is_some_and(|run| run.seed % 2 == 1);
    let order = Order::new(&draft, peel(&draft, ignored, is_mirrored), ignored);
    let mut search = run.as_ref().map(|it| WindowSearch::new(it.metric, whole, it.seed));
    let astray = position.tiles().filter(|&(cell, home)| cell != home && !ignored[home]);
    let steps: Vec<_> = astray.map(|(cell, home)| position.size.steps(cell, home)).collect();
    let mean_steps = steps.iter().sum::<usize>() as f64 / steps.len().max(1) as f64;

    let (in_rows, mut front) = (order.tiles.len() - 3, order.front(&draft, 0));
    while front < order.end.min(in_rows) {
        let goal = front + 1;
        if order.is_ignored(front) {
            adopt_nearest(&mut draft, &order, front, ignored);
        } else if let Some((run, search)) = run.as_deref_mut().zip(search.as_mut())
            && !run.expired()
            && let Some(leg) = Leg::new(&order, &mut draft, front)
        {
            let steps = leg.search(search, run, MOVES_PER_STEP * mean_steps + MOVES_TO_FETCH);
            draft.follow(&leg.window, &steps);
        }
        front = order.front(&draft, front);
        while front < goal {
            let (_, row, x) = order.tiles[front];
            construct::place(&mut draft, order.frames[row], x);
            front = order.front(&draft, front);
        }
    }
    run.zip(search).into_iter().for_each(|(run, search)| run.nodes += search.expanded);
    let rest = order.frames[order.tiles.get(front).map_or(order.frames.len() - 1, |it| it.1)];
    if order.end > in_rows {
        let steps = construct::turn_square(&draft, &rest, |cell| !ignored[cell])?;
        steps.into_iter().for_each(|step| draft.step(&rest, step));
    } else if !ignored[draft.blank_home] {
        draft.walk(&rest, rest.point(draft.blank_home));
    }
    Some(draft.moves)
}

/// As [`Frame::peel`], but a side with a greater share of cells that matter goes sooner.
fn peel(draft: &Draft, ignored: &[bool], is_mirrored: bool) -> Vec<Frame> {
    let (mut frames, mut rest) = (Vec::new(), Frame::whole(draft.size));
    rest = if is_mirrored { rest.mirrored() } else { rest };
    while rest.cells() > 4 {
        let turned = rest.transposed();
        let sides = [rest, rest.upside_down(), turned, turned.upside_down()].into_iter();
        let free = sides.filter(|side| side.height > 2 && side.point(draft.blank_home).1 > 0);
        let merit = |side: &Frame| {
            let cells = (0..side.width).map(|x| side.cell((x, 0))).filter(|&cell| !ignored[cell]);
            let (wanted, astray) = cells.fold((0, 0), |(wanted, astray), cell| {
                (wanted + 1, astray + i32::from(draft.home(cell) != cell))
            });
            (-(wanted << 16) / side.width, astray, side.width)
        };
        let next = free.min_by_key(merit).expect("the blank's home is on at most two sides");
        frames.push(next);
        rest = next.part((0, 1), next.width, next.height - 1);
    }
    frames.push(rest);
    frames
}

/// The front is an ignored tile, so any other would do. This swaps its name with that of the
/// nearest ignored tile that is not yet placed.
fn adopt_nearest(draft: &mut Draft, order: &Order, front: usize, ignored: &[bool]) {
    let (name, row, x) = order.tiles[front];
    let frame = order.frames[row];
    let around = (0..=REACH).flat_map(|y| (x - REACH..=x + REACH).map(move |x| (x, y)));
    let is_candidate = |&point: &FramePoint| {
        let cell = || frame.cell(point);
        frame.contains(point)
            && (point.1 > 0 || point.0 >= x)
            && cell() != draft.blank()
            && ignored[draft.home(cell())]
    };
    if let Some(point) = around.filter(is_candidate).min_by_key(|&point| distance(point, (x, 0))) {
        draft.swap_names(name, draft.home(frame.cell(point)));
    }
}
