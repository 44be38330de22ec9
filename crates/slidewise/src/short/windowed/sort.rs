//! *Sorting*: brings every tile near its home, with moves that nearly all lower the Manhattan
//! distance.
//!
//! It minimises the sum of the squared distances from home, which favours the farthest tiles. A
//! *pass* cuts the board into windows, and the blank snakes through them. The cells at which it
//! enters and leaves each window are fixed beforehand, so the windows are searched independently,
//! on all threads. The cuts shift from pass to pass, so that tiles can cross them.

use std::sync::Mutex;

use super::search::{MAX_CELLS, MAX_SIDE, WindowSearch};
use super::settle::MIN_WIDTH;
use crate::platform::parallel;
use crate::puzzle::Metric;
use crate::short::draft::Draft;
use crate::short::frame::{Frame, FramePoint, route};
use crate::short::run::Run;

/// The *price* is the least gain for which a move is worth making. It is this share of the mean
/// gain of a move in the pass before.
const PRICE_SHARE: f32 = 0.8;

/// The blank's visit to one window.
struct WindowVisit {
    window: Frame,
    entry: FramePoint,
    /// Where the blank must end, unless the window is the last of its pass.
    exit: Option<FramePoint>,
}

/// The steps of a visit, the moves that they count as, the fall in the score, and the work.
#[derive(Default)]
struct VisitResult {
    steps: Vec<u8>,
    moves: usize,
    gain: i64,
    buckets: usize,
}

/// Sorts the tiles of `area` for as long as that is cheaper than settling them.
pub(crate) fn sort(run: &mut Run, draft: &mut Draft, area: Frame) {
    let (weights, threads) = (run.weights, run.budget.threads);
    let idle = Mutex::new(Vec::new());
    let (mut price, mut lean_passes) = (weights.last_price, 0);
    let mut manhattan = draft.manhattan(&area);
    for pass in 0.. {
        run.leave_time_for(manhattan, area.cells());
        let width = affordable_width(run, manhattan, area);
        let visits = plan(area.starting_near(draft.blank()), width, run.metric, pass, draft);
        // A window that covers the area does all in one search.
        let alone = visits[0].window.cells() == area.cells();
        let stay = if alone { f32::INFINITY } else { weights.stay };
        draft.walk(&visits[0].window, visits[0].entry);
        let outcomes = parallel::map(threads, &visits, |visit| {
            let spare = parallel::lock(&idle).pop();
            let mut search = spare.unwrap_or_else(|| WindowSearch::new(run.metric, area, run.seed));
            let outcome = visit.search(&mut search, run, draft, width, price, stay);
            parallel::lock(&idle).push(search);
            outcome
        });
        let mut total = VisitResult::default();
        for (visit, outcome) in visits.iter().zip(outcomes) {
            draft.walk(&visit.window, visit.entry);
            draft.follow(&visit.window, &outcome.steps);
            total.moves += outcome.moves;
            total.gain += outcome.gain;
            total.buckets += outcome.buckets;
        }
        run.pace.record(total.buckets);
        let rate = total.gain as f32 / total.moves.max(1) as f32;
        let before = std::mem::replace(&mut manhattan, draft.manhattan(&area));
        lean_passes += usize::from(rate * PRICE_SHARE < weights.last_price || manhattan >= before);
        price = (rate * PRICE_SHARE).max(weights.last_price);
        if alone || lean_passes == 2 || run.expired() {
            break;
        }
    }
    run.nodes += parallel::lock(&idle).iter().map(|search| search.expanded).sum::<u64>();
}

/// The width at which sorting leaves the time that settling needs.
fn affordable_width(run: &Run, manhattan: usize, area: Frame) -> usize {
    let (sorting, settling) = run.moves_left(manhattan, area.cells());
    // Every thread settles the whole board.
    let settling = settling * run.budget.threads as f64;
    let even = run.pace.width(sorting + settling);
    // A narrow beam means small windows. In the last passes those leave some tiles far from home,
    // which are costly to settle.
    if manhattan < 8 * area.cells() {
        return even.max(MIN_WIDTH);
    }
    // Settling suffers much more from a narrow search than sorting does.
    let owed = (3 * MIN_WIDTH).saturating_sub(even) as f64 * settling;
    even.saturating_sub((owed / sorting.max(1.0)) as usize)
}

/// The windows of a pass, as large as a search of `width` can fill, in the blank's order.
fn plan(area: Frame, width: usize, metric: Metric, pass: usize, draft: &Draft) -> Vec<WindowVisit> {
    let cells = if metric == Metric::Single { 2 * width } else { width };
    let cells = cells.clamp(25, MAX_CELLS) as i32;
    let area = if area.width > area.height { area.transposed() } else { area };
    let across = area.width.min(cells.isqrt());
    let down = (cells / across).min(MAX_SIDE);
    let (columns, rows) = (cuts(area.width, across, pass), cuts(area.height, down, pass));
    let mut windows = Vec::new();
    for (row, &(y, height)) in rows.iter().enumerate() {
        let start = windows.len();
        windows.extend(columns.iter().map(|&(x, width)| area.part((x, y), width, height)));
        if row % 2 == 1 {
            windows[start..].reverse();
        }
    }
    let mut gate = draft.blank();
    let visit = |(index, &window): (usize, &Frame)| {
        let entry = window.nearest(window.point(gate));
        let exit = windows.get(index + 1).map(|next: &Frame| {
            window.nearest(window.point(next.cell((next.width / 2, next.height / 2))))
        });
        gate = exit.map_or(gate, |exit| window.cell(exit));
        WindowVisit { window, entry, exit }
    };
    windows.iter().enumerate().map(visit).collect()
}

/// Cuts a side into pieces, each a start and a length. A piece of under three cells, at either end,
/// is skipped in this pass.
fn cuts(side: i32, piece: i32, pass: usize) -> Vec<(i32, i32)> {
    if side <= piece {
        return vec![(0, side)];
    }
    // Multiples of the golden ratio keep each cut far from those just before it.
    let shift = ((pass as f64 * 0.618_034).fract() * f64::from(piece)) as i32;
    let starts = (-shift..side).step_by(piece as usize);
    let pieces = starts.map(|start| (start.max(0), (start + piece).min(side) - start.max(0)));
    pieces.filter(|&(_, length)| length >= 3).collect()
}

impl WindowVisit {
    /// Finds the path through the window with the greatest gain less `price` for each move. It has
    /// at most `stay` moves for each cell of the window.
    fn search(
        &self,
        search: &mut WindowSearch,
        run: &Run,
        draft: &Draft,
        width: usize,
        price: f32,
        stay: f32,
    ) -> VisitResult {
        let window = self.window;
        search.start(window, self.entry, (1, 0), |at| window.point(draft.home(window.cell(at))));
        let lanes = (width / search.niches()).max(1);
        let (width, root) = (lanes * search.niches(), search.leader().0);
        let exit = self.exit.map(|exit| search.index(exit));
        let patience = (window.width + window.height) as usize;
        let most = (stay * window.cells() as f32) as usize;
        let (mut best, mut best_cost, mut depth) = ((root, 0), f64::INFINITY, 0_usize);
        loop {
            let ends = search.nodes().iter().filter(|node| exit.is_none_or(|it| it == node.blank));
            if let Some(&node) = ends.min_by_key(|node| node.score) {
                let cost = f64::from(node.score) + f64::from(price) * depth as f64;
                if cost < best_cost {
                    (best, best_cost) = ((node, depth), cost);
                }
            }
            let poll = depth.is_multiple_of(if lanes > 8 { 1 } else { 16 });
            let done = depth >= most.max(patience) || depth > best.1 + 2 * patience;
            if done || poll && run.expired() {
                break;
            }
            search.advance(width, lanes, u32::MAX);
            depth += 1;
        }
        let (node, moves) = best;
        let mut steps = search.steps(node.path, moves);
        if let Some(exit) = self.exit {
            steps.extend(route(search.point(node.blank), exit));
        }
        let gain = i64::from(root.score) - i64::from(node.score);
        VisitResult { steps, moves, gain, buckets: depth * width }
    }
}
