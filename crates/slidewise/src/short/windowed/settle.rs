//! The second stage: puts the tiles home in the order of a [`Frame::peel`].
//!
//! The *front* is the first tile of that order that is not home. A search in a window around it
//! has the tiles at the front in focus and weighs them most, but still values all the others. If
//! it gets nowhere, the constructive solver places the tile, so the stage always ends.

use super::attempt::Attempt;
use super::search::{Emphasis, MAX_CELLS, MAX_SIDE, WindowSearch};
use super::weights::Weights;
use crate::short::construct;
use crate::short::draft::Draft;
use crate::short::frame::{Frame, FramePoint};

/// A score counts a squared step this many times, so that weights can be fractions of one.
const UNIT: f32 = 8.0;
/// The moves between two looks at where the front is.
const PERIOD: usize = 8;
/// Narrower searches get stuck too often.
pub(super) const MIN_WIDTH: usize = 96;
/// Wider ones gain less than another attempt does.
const MAX_WIDTH: usize = 1 << 14;
/// There are about this many good niches. A wider search gives each several lanes.
const NICHES: usize = 1000;
/// A window on part of a row: its columns, those before the front, and the tiles that it places.
const COLUMNS: i32 = 20;
const BEHIND: i32 = 5;
const STRIDE: usize = 8;

/// The order in which tiles go home.
pub(super) struct Order<'a> {
    pub frames: Vec<Frame>,
    /// The tiles, each with its frame and its column there.
    pub tiles: Vec<(usize, usize, i32)>,
    /// For each tile, its index in `tiles`.
    ranks: Vec<usize>,
    /// For each tile, whether it may end anywhere. It is empty if none may.
    ignored: &'a [bool],
    /// The front at which no tile that matters is left.
    pub end: usize,
}

impl<'a> Order<'a> {
    pub fn new(draft: &Draft, frames: Vec<Frame>, ignored: &'a [bool]) -> Self {
        let mut tiles = Vec::with_capacity(frames[0].cells());
        for (row, frame) in frames.iter().enumerate() {
            let count = if row + 1 < frames.len() { frame.width as usize } else { 4 };
            let points = frame.points().take(count);
            tiles.extend(points.map(|point| (frame.cell(point), row, point.0)));
        }
        tiles.retain(|&(tile, ..)| tile != draft.blank_home);
        let mut ranks = vec![0; draft.size.cells()];
        tiles.iter().enumerate().for_each(|(rank, &(tile, ..))| ranks[tile] = rank);
        let order = Self { frames, tiles, ranks, ignored, end: 0 };
        let last = (0..order.tiles.len()).rfind(|&rank| !order.is_ignored(rank));
        Self { end: last.map_or(0, |last| last + 1), ..order }
    }

    pub fn is_ignored(&self, rank: usize) -> bool {
        self.ignored.get(self.tiles[rank].0) == Some(&true)
    }

    /// The front, given that the rows before that of the tile `from` are solved.
    pub fn front(&self, draft: &Draft, from: usize) -> usize {
        let start = from.saturating_sub(self.tiles[from].2 as usize);
        let tiles = self.tiles[start..].iter();
        start + tiles.take_while(|&&(tile, ..)| draft.cell_of(tile) == tile).count()
    }
}

/// Solves `area`, which holds the blank and every tile that is not home.
pub(super) fn settle(attempt: &mut Attempt, draft: &mut Draft, area: Frame) {
    let order = Order::new(draft, area.peel(draft.blank_home), &[]);
    let mut search = WindowSearch::new(attempt.metric, area, attempt.seed);
    let in_rows = order.tiles.len() - 3;
    let manhattan = draft.manhattan(&area);
    let (unsorted, settling) = attempt.moves_left(manhattan, area.cells());
    let moves_per_tile = (2.0 * unsorted + settling) / area.cells() as f64;
    let mut front = order.front(draft, 0);
    while front < in_rows && !attempt.expired() {
        let goal = front + 1;
        attempt.leave_time_for(manhattan / in_rows * (in_rows - front), in_rows - front);
        if let Some(leg) = Leg::new(&order, draft, front) {
            let steps = leg.search(&mut search, attempt, moves_per_tile);
            draft.follow(&leg.window, &steps);
        }
        front = order.front(draft, front);
        while front < goal {
            let (_, row, x) = order.tiles[front];
            construct::place(draft, order.frames[row], x);
            front = order.front(draft, front);
        }
    }
    let row = order.tiles.get(front).map_or(order.frames.len() - 1, |&(_, row, _)| row);
    construct::finish(draft, &order.frames[row..]);
    attempt.nodes += search.expanded;
}

/// One search, from the front onward.
pub(super) struct Leg<'a> {
    order: &'a Order<'a>,
    pub window: Frame,
    blank: FramePoint,
    /// For each cell of the window, the home of its tile.
    homes: Vec<FramePoint>,
    /// The window's tiles by rank, each with its name in the search.
    tiles: Vec<(usize, u8)>,
    /// The front at the start, and the front at which the window has served its turn.
    start: usize,
    end: usize,
}

impl<'a> Leg<'a> {
    /// Brings the blank to a window at the front. There is no leg if its tile is too far away.
    pub fn new(order: &'a Order<'a>, draft: &mut Draft, front: usize) -> Option<Self> {
        let (tile, row, x) = order.tiles[front];
        let frame = order.frames[row];
        let width = frame.width.min(COLUMNS);
        let height = (MAX_CELLS as i32 / width).min(MAX_SIDE);
        let window = frame.window((x - BEHIND, 0), width, height);
        let end = match (width == frame.width, height >= frame.height) {
            (true, true) => usize::MAX,
            (true, false) => front + window.cells() / 4,
            (false, _) => front + STRIDE,
        };
        // The search cannot choose among ignored tiles, so it stops at the first of their cells.
        let mut ahead = (front..order.tiles.len()).take(window.cells());
        let end = ahead.find(|&rank| order.is_ignored(rank)).map_or(end, |rank| end.min(rank));
        if !window.contains(window.point(draft.cell_of(tile))) {
            return None;
        }
        let blank = window.point(draft.blank());
        if !window.contains(blank) {
            let (x, y) = window.nearest(blank);
            draft.walk(&window, (x, y.max(1)));
        }
        let blank = window.point(draft.blank());
        let standing = || window.points().map(|point| draft.home(window.cell(point)));
        let tiles = standing().enumerate().filter(|&(_, tile)| tile != draft.blank_home);
        let mut tiles: Vec<_> = tiles.map(|(name, tile)| (order.ranks[tile], name as u8)).collect();
        tiny_sort::stable::sort(&mut tiles);
        let homes = standing().map(|tile| window.point(tile)).collect();
        Some(Self { order, window, blank, homes, tiles, start: front, end })
    }

    /// The blank's steps to the best state that the search reaches.
    pub fn search(
        &self,
        search: &mut WindowSearch,
        attempt: &mut Attempt,
        moves_per_tile: f64,
    ) -> Vec<u8> {
        let weights = attempt.weights;
        let home = |(x, y): FramePoint| self.homes[(y * self.window.width + x) as usize];
        search.start(self.window, self.blank, (UNIT as i32, 0), home);
        for &(_, name) in self.tiles.iter().filter(|&&(rank, _)| self.ignores(rank)) {
            search.ignore(name);
        }
        // The best front so far, and the path and the depth at which it was reached.
        let mut record = (self.start, search.leader().0.path, 0);
        let mut depth = 0;
        loop {
            let (leader, board) = search.leader();
            let (front, index) = self.front(search, board);
            if front > record.0 {
                record = (front, leader.path, depth);
            }
            let waited = (depth - record.2) as f32 / weights.patience;
            let lost = self.tiles.get(index).is_none_or(|&(rank, _)| rank != front);
            if lost || front >= self.end.min(self.order.end) {
                return search.steps(leader.path, depth);
            }
            if waited > 3.0 {
                return search.steps(record.1, record.2);
            }
            // Every change of a weight costs a look at each state, so urgency rises in steps.
            let urgency = 1.0 + (2.0 * waited * waited).floor() / 2.0;
            let cell =
                memchr::memchr(self.tiles[index].1, board).expect("tiles stay in the window");
            search.lure(search.point(cell as u8), (UNIT * weights.pull * urgency) as i32);
            search.emphasize(self.emphases(front, urgency, weights));
            let left = (self.order.end - front) as f64;
            let width =
                attempt.pace.width(left * moves_per_tile + 30.0).clamp(MIN_WIDTH, MAX_WIDTH);
            let lanes = 1 + width / NICHES;
            for _ in 0..PERIOD {
                if attempt.expired() {
                    return search.steps(search.leader().0.path, depth);
                }
                search.advance(width, lanes, u32::MAX);
                depth += 1;
                if let Some(solved) = search.solved() {
                    return search.steps(solved, depth);
                }
            }
            attempt.pace.record(width * PERIOD);
        }
    }

    /// Whether a tile may end anywhere, and has not been placed yet.
    fn ignores(&self, rank: usize) -> bool {
        rank >= self.start && self.order.is_ignored(rank)
    }

    /// The front on a board of the search, and the number of the window's tiles before it.
    fn front(&self, search: &WindowSearch, board: &[u8]) -> (usize, usize) {
        let mut front = self.start;
        for (index, &(rank, name)) in self.tiles.iter().enumerate() {
            let home = self.homes[usize::from(name)];
            let is_home =
                self.window.contains(home) && board[usize::from(search.index(home))] == name;
            if rank > front || !is_home {
                return (rank.min(front), index);
            }
            front = front.max(rank + 1);
        }
        (front, self.tiles.len())
    }

    /// The weights of the window's tiles. The front's and its two neighbours' are in focus.
    fn emphases(
        &self,
        front: usize,
        urgency: f32,
        weights: Weights,
    ) -> impl Iterator<Item = Emphasis> {
        let row = self.order.tiles[front].1;
        self.tiles.iter().map(move |&(rank, tile)| {
            let weight = match rank.checked_sub(front) {
                _ if self.ignores(rank) => return Emphasis { tile, weight: 0, in_focus: false },
                None => weights.placed,
                Some(0) => weights.first * urgency,
                Some(1) => weights.second,
                _ => match self.order.tiles[rank].1 - row {
                    rows @ ..4 => weights.base + weights.row * weights.decay.powi(rows as i32),
                    _ => weights.base,
                },
            };
            Emphasis { tile, weight: (UNIT * weight) as i32, in_focus: rank.abs_diff(front) <= 1 }
        })
    }
}
