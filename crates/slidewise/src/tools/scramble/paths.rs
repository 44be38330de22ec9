//! Counts and numbers the paths from the goal that have no obvious detour: no move undoes the last,
//! and in the multi-tile metric pushes alternate between the axes.
//!
//! Every optimal solution is such a path backwards, so their number bounds that of the boards at a
//! distance. Only the blank's cell matters for counting them, which makes it a small dynamic program.

use rustc_hash::FxHashMap;

use crate::{Metric, Move, Size};

/// Whether a path may go on with `step` after `last`.
pub(super) fn may_follow(metric: Metric, last: Option<Move>, step: Move) -> bool {
    last != Some(step.opposite()) && !(metric == Metric::Multi && last == Some(step))
}

/// The paths of one length that end in the same way.
struct Ending {
    blank: usize,
    last: Option<Move>,
    count: u64,
    /// The endings that they had one move earlier, as indices into the layer before.
    parents: Vec<usize>,
}

pub(super) struct Paths {
    size: Size,
    metric: Metric,
    /// The endings of each length from 0, as far as they have been needed.
    layers: Vec<Vec<Ending>>,
}

impl Paths {
    pub fn new(size: Size, blank_home: usize, metric: Metric) -> Self {
        let start = Ending { blank: blank_home, last: None, count: 1, parents: Vec::new() };
        Self { size, metric, layers: vec![vec![start]] }
    }

    /// The first length up to `longest` that has more than `limit` paths, and their number. All
    /// shorter ones can be [counted](Self::count) afterwards.
    pub fn first_beyond(&mut self, limit: u64, longest: usize) -> Option<(usize, u64)> {
        (1..=longest).find_map(|length| {
            let count = self.layers[length - 1].iter().fold(0_u64, |sum, ending| {
                sum.saturating_add(ending.count.saturating_mul(self.onward(ending).count() as u64))
            });
            if count <= limit && length == self.layers.len() {
                self.add_layer();
            }
            (count > limit).then_some((length, count))
        })
    }

    /// Each move after an ending, with the cell to which it takes the blank.
    fn onward(&self, &Ending { blank, last, .. }: &Ending) -> impl Iterator<Item = (Move, usize)> {
        let Self { size, metric, .. } = *self;
        let longest_push = if metric == Metric::Multi { usize::MAX } else { 1 };
        let steps = Move::ALL.into_iter().filter(move |&step| may_follow(metric, last, step));
        steps.flat_map(move |step| {
            let cells = std::iter::successors(Some(blank), move |&cell| size.source(cell, step));
            cells.skip(1).take(longest_push).map(move |cell| (step, cell))
        })
    }

    fn add_layer(&mut self) {
        let (mut layer, mut indices) = (Vec::new(), FxHashMap::default());
        for (parent, ending) in self.layers[self.layers.len() - 1].iter().enumerate() {
            for (step, blank) in self.onward(ending) {
                let index = *indices.entry((step, blank)).or_insert_with(|| {
                    layer.push(Ending { blank, last: Some(step), count: 0, parents: Vec::new() });
                    layer.len() - 1
                });
                layer[index].count += ending.count;
                layer[index].parents.push(parent);
            }
        }
        self.layers.push(layer);
    }

    fn endings(&self, length: usize, blank: Option<usize>) -> impl Iterator<Item = &Ending> {
        self.layers[length].iter().filter(move |it| blank.is_none_or(|cell| cell == it.blank))
    }

    /// The number of paths of a length, or of those that leave the blank in a given cell.
    pub fn count(&self, length: usize, blank: Option<usize>) -> u64 {
        self.endings(length, blank).map(|ending| ending.count).sum()
    }

    /// The single-tile moves of the path that has a number below that [`count`](Self::count).
    pub fn path(&self, length: usize, blank: Option<usize>, mut number: u64) -> Vec<Move> {
        let (mut ending, mut moves) = (pick(self.endings(length, blank), &mut number), Vec::new());
        for layer in self.layers[..length].iter().rev() {
            let parent = pick(ending.parents.iter().map(|&index| &layer[index]), &mut number);
            let tiles = self.size.steps(parent.blank, ending.blank);
            moves.extend(std::iter::repeat_n(ending.last, tiles).flatten());
            ending = parent;
        }
        moves.reverse();
        moves
    }
}

/// The ending that holds a numbered path. `number` becomes the path's number within that ending.
fn pick<'a>(endings: impl Iterator<Item = &'a Ending>, number: &mut u64) -> &'a Ending {
    for ending in endings {
        match number.checked_sub(ending.count) {
            Some(later) => *number = later,
            None => return ending,
        }
    }
    unreachable!("the number is below the count")
}
