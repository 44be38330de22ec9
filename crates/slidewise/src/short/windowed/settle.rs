//! *Settling*: places the tiles one after another, in the order of a [`Frame::peel`].
//!
//! The *front* is the first tile of that order that is not home. A beam search in a window around
//! it weighs the tiles at the front most, but also gains from bringing any other tile nearer. If
//! the search makes no progress, the constructive solver places the tile, so settling always ends.

use super::search::{Emphasis, MAX_CELLS, MAX_SIDE, WindowSearch};
use crate::short::construct;
use crate::short::draft::Draft;
use crate::short::frame::{Frame, FramePoint};
use crate::short::run::Run;
use crate::short::weights::Weights;

/// The fixed-point scale of scores: a squared step counts this much, so that weights can be
/// fractions.
const UNIT: f32 = 8.0;
/// The front and the weights are updated once in this many layers.
const PERIOD: usize = 8;
/// The least beam width. Narrower searches get stuck too often.
pub(super) const MIN_WIDTH: usize = 96;
/// The greatest beam width. Beyond it, another run gains more.
const MAX_WIDTH: usize = 1 << 14;
/// About this many niches hold useful states. A wider beam gives each several lanes.
const NICHES: usize = 1000;
/// A window on a long row has this many columns. `BEHIND` of them are before the front, and it
/// serves to place `STRIDE` tiles.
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
    /// The index in `tiles` after the last tile that matters.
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

    /// The index of the front in `tiles`. The rows before that of `tiles[from]` must be solved.
    pub fn front(&self, draft: &Draft, from: usize) -> usize {
        let start = from.saturating_sub(self.tiles[from].2 as usize);
        let tiles = self.tiles[start..].iter();
        start + tiles.take_while(|&&(tile, ..)| draft.cell_of(tile) == tile).count()
    }
}

/// Solves `area`, which holds the blank and every tile that is not home.
pub(crate) fn settle(run: &mut Run, draft: &mut Draft, area: Frame) {
    let order = Order::new(draft, area.peel(draft.blank_home), &[]);
    let mut search = WindowSearch::new(run.metric, area, run.seed);
    let in_rows = order.tiles.len() - 3;
    let manhattan = draft.manhattan(&area);
    let (unsorted, settling) = run.moves_left(manhattan, area.cells());
    let moves_per_tile = (2.0 * unsorted + settling) / area.cells() as f64;
    let mut front = order.front(draft, 0);
    while front < in_rows && !run.expired() {
        let goal = front + 1;
        run.leave_time_for(manhattan / in_rows * (in_rows - front), in_rows - front);
        if let Some(leg) = Leg::new(&order, draft, front) {
            let steps = leg.search(&mut search, run, moves_per_tile);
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
    run.nodes += search.expanded;
}

/// One beam search in one window, which places some tiles from the front onward.
pub(super) struct Leg<'a> {
    order: &'a Order<'a>,
    pub window: Frame,
    blank: FramePoint,
    /// For each cell of the window, the home of its tile.
    homes: Vec<FramePoint>,
    /// The window's tiles by rank, each with its name in the search.
    tiles: Vec<(usize, u8)>,
    /// The front at the start, and the front at which the search stops so that the window can move
    /// on.
    start: usize,
    end: usize,
}

impl<'a> Leg<'a> {
    /// Chooses a window at the front, and brings the blank into it. Returns `None` if the front
    /// tile is outside the window.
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
    pub fn search(&self, search: &mut WindowSearch, run: &mut Run, moves_per_tile: f64) -> Vec<u8> {
        let weights = run.weights;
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
            // While the front is stuck, its weight rises. It does so in steps, since each change
            // scores all states again.
            let urgency = 1.0 + (2.0 * waited * waited).floor() / 2.0;
            let cell =
                memchr::memchr(self.tiles[index].1, board).expect("tiles stay in the window");
            search.lure(search.point(cell as u8), (UNIT * weights.pull * urgency) as i32);
            search.emphasize(self.emphases(front, urgency, weights));
            let left = (self.order.end - front) as f64;
            let width = run.pace.width(left * moves_per_tile + 30.0).clamp(MIN_WIDTH, MAX_WIDTH);
            let lanes = 1 + width / NICHES;
            for _ in 0..PERIOD {
                if run.expired() {
                    return search.steps(search.leader().0.path, depth);
                }
                search.advance(width, lanes, u32::MAX);
                depth += 1;
                if let Some(solved) = search.solved() {
                    return search.steps(solved, depth);
                }
            }
            run.pace.record(width * PERIOD);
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

    /// The weights of the window's tiles. The front tile, the one before and the one after are in
    /// focus.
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
