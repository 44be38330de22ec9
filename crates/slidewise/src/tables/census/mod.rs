//! Breadth-first search over all boards of a size, one distance at a time.
//!
//! A set of boards is a bit set of [`orders`] for each cell of the blank. Three such sets are held:
//! the boards seen, those at the present distance, and those at the next.

mod orders;

use orders::Rotation;

use crate::budget::Budget;
use crate::platform::parallel;
use crate::{Board, Cell, Error, Event, Metric, Move, Size};

/// The words in a job for a thread: enough to be worth taking, and few enough to stay in its cache.
const JOB: usize = 1 << 14;

/// The board, turned so that vertical moves are cheap: no wider than high, or else a single row.
#[derive(Clone)]
struct Upright {
    goal: Board,
    size: Size,
    blank_home: usize,
}

impl Upright {
    fn new(goal: &Board) -> Self {
        let (size, (row, column)) = (goal.size(), goal.size().locate(goal.blank()));
        let (size, blank_home) = if (size.width() > size.height()) != size.is_line() {
            (size.transposed(), column * size.height() + row)
        } else {
            (size, goal.blank().index())
        };
        Self { goal: goal.clone(), size, blank_home }
    }

    /// The number of tiles that can change their order.
    fn loose_tiles(&self) -> usize {
        if self.size.is_line() { 0 } else { self.size.cells() - 1 }
    }

    /// Whether the solvable orders are odd with the blank in a cell. In a vertical move, a tile
    /// passes one tile fewer than the board is wide.
    fn is_odd(&self, blank: usize) -> bool {
        let width = self.size.width();
        (blank / width).abs_diff(self.blank_home / width) * (width - 1) % 2 == 1
    }

    fn rotation(&self, from: usize, to: usize) -> Rotation {
        let rotate: fn(&mut [u16]) = if from < to {
            |window| window.rotate_right(1)
        } else {
            |window| window.rotate_left(1)
        };
        Rotation::new(self.loose_tiles(), self.is_odd(from), from.min(to)..from.max(to), rotate)
    }

    /// The board with the blank in a cell and the order that has a place in its set.
    fn board(&self, blank: usize, place: u64) -> Board {
        let order = orders::decode(place, self.size.cells() - 1, self.is_odd(blank));
        let past_blank = |tile: usize| tile + usize::from(tile >= self.blank_home);
        let mut homes: Vec<_> = order.into_iter().map(|tile| past_blank(tile.into())).collect();
        homes.insert(blank, self.blank_home);

        let size = self.goal.size();
        let unturned = |cell: usize| {
            let (row, column) = self.size.row_column(cell);
            if size == self.size { cell } else { column * size.width() + row }
        };
        let mut numbers = vec![0; size.cells()];
        for (cell, home) in homes.into_iter().enumerate() {
            numbers[unturned(cell)] = self.goal.tiles()[unturned(home)].number();
        }
        Board::new(size, numbers).expect("an order holds each tile once")
    }
}

/// A vertical move of the blank between two cells.
struct VerticalMove {
    from: usize,
    to: usize,
    rotation: Rotation,
}

/// The search. It starts at the goal.
pub(crate) struct Layers<'a> {
    frame: Upright,
    metric: Metric,
    budget: Budget<'a>,
    /// Downward from the top, and then upward from the bottom, which is the order of long pushes.
    passages: Vec<VerticalMove>,
    parities: Vec<bool>,
    seen: Vec<Vec<u64>>,
    present: Vec<Vec<u64>>,
    next: Vec<Vec<u64>>,
    /// For each cell, the number of boards in `present`. In the single-tile metric, half are 0.
    counts: Vec<u64>,
    visited: u64,
}

impl<'a> Layers<'a> {
    /// The memory that a search takes.
    pub fn bytes(goal: &Board) -> u64 {
        let words = orders::words(Upright::new(goal).loose_tiles());
        words.saturating_mul(3 * 8 * goal.size().cells() as u64 + 1)
    }

    pub fn new(goal: &Board, metric: Metric, budget: Budget<'a>) -> Result<Self, Error> {
        let frame = Upright::new(goal);
        let (cells, width) = (frame.size.cells(), frame.size.width());
        let words = orders::words(frame.loose_tiles());
        let needed = Self::bytes(goal);
        let allowed = budget.memory.min(isize::MAX as u64);
        if needed > allowed {
            return Err(Error::Memory { needed, allowed });
        }
        let set = || {
            let mut set = Vec::new();
            set.try_reserve_exact(words as usize).map_err(|_| Error::Memory { needed, allowed })?;
            set.resize(words as usize, 0);
            if budget.expired() { Err(Error::Stopped) } else { Ok(set) }
        };
        let sets = || (0..cells).map(|_| set()).collect::<Result<Vec<_>, _>>();
        let (mut seen, mut present, next, mut counts) = (sets()?, sets()?, sets()?, vec![0; cells]);
        let home = frame.blank_home;
        (seen[home][0], present[home][0], counts[home]) = (1, 1, 1);

        let downward = (width..cells).map(|cell| (cell - width, cell));
        let upward = downward.clone().rev().map(|(upper, lower)| (lower, upper));
        let passages = downward
            .chain(upward)
            .map(|(from, to)| VerticalMove { from, to, rotation: frame.rotation(from, to) })
            .collect();
        let parities = orders::parities(frame.loose_tiles());
        Ok(Self {
            frame,
            metric,
            budget,
            passages,
            parities,
            seen,
            present,
            next,
            counts,
            visited: 1,
        })
    }

    /// Goes one move farther and counts the boards there. If there are none, it stays.
    pub fn advance(&mut self) -> Result<Option<u64>, Error> {
        self.move_vertically();
        let counts = self.move_sideways();
        if self.budget.expired() {
            return Err(Error::Stopped);
        }
        let count: u64 = counts.iter().sum();
        if count == 0 {
            return Ok(None);
        }
        std::mem::swap(&mut self.present, &mut self.next);
        for (old, _) in self.next.iter_mut().zip(&self.counts).filter(|&(_, &count)| count > 0) {
            old.fill(0);
        }
        (self.counts, self.visited) = (counts, self.visited + count);

        let all_orders: f64 = (3..=self.frame.loose_tiles()).map(|radix| radix as f64).product();
        let done = self.visited as f64 / (all_orders * self.frame.size.cells() as f64);
        self.budget.report(Event::Building { size: self.frame.goal.size(), done });
        Ok(Some(count))
    }

    /// Adds to `next` the new boards that a vertical move reaches.
    fn move_vertically(&mut self) {
        let multi = self.metric == Metric::Multi;
        for &VerticalMove { from, to, ref rotation } in &self.passages {
            if self.counts[from] == 0 && !multi {
                continue;
            }
            let [passing, target] = self.next.get_disjoint_mut([from, to]).expect("two cells");
            let length = JOB.next_multiple_of(rotation.group);
            parallel::map(
                self.budget.threads,
                target.chunks_mut(length).enumerate(),
                |(job, target)| {
                    if self.budget.expired() {
                        return;
                    }
                    let words = job * length..job * length + target.len();
                    let (present, parities) =
                        (&self.present[from][words.clone()], &self.parities[words.clone()]);
                    if multi {
                        // A push goes on through new boards only. If it meets an old one, whatever
                        // lies beyond is one push from that board, and is found from there.
                        let moving: Vec<_> = present
                            .iter()
                            .zip(&passing[words.clone()])
                            .map(|(a, b)| a | b)
                            .collect();
                        rotation.spread(&moving, target, parities);
                        target
                            .iter_mut()
                            .zip(&self.seen[to][words])
                            .for_each(|(new, seen)| *new &= !seen);
                    } else {
                        rotation.spread(present, target, parities);
                    }
                },
            );
        }
    }

    /// Adds to `next` what a sideways move reaches, keeps only the new boards, marks them as seen
    /// and counts them for each cell.
    fn move_sideways(&mut self) -> Vec<u64> {
        let (size, multi) = (self.frame.size, self.metric == Metric::Multi);
        let threads = if self.parities.len() < JOB { 1 } else { self.budget.threads };
        let cells = self.next.iter_mut().zip(&mut self.seen).enumerate();
        parallel::map(threads, cells, |(cell, (next, seen))| {
            let live = |other: &usize| self.counts[*other] > 0;
            if !multi
                && !Move::ALL
                    .iter()
                    .any(|&step| size.source(cell, step).is_some_and(|other| live(&other)))
            {
                return 0;
            }
            let first = cell - cell % size.width();
            let beside = (first..first + size.width())
                .filter(|&other| other != cell && (multi || other.abs_diff(cell) == 1))
                .filter(live);
            let mut count = 0;
            for (job, (next, seen)) in next.chunks_mut(JOB).zip(seen.chunks_mut(JOB)).enumerate() {
                if self.budget.expired() {
                    break;
                }
                for other in beside.clone() {
                    let present = &self.present[other][job * JOB..];
                    next.iter_mut().zip(present).for_each(|(next, present)| *next |= present);
                }
                for (next, seen) in next.iter_mut().zip(seen) {
                    *next &= !*seen;
                    *seen |= *next;
                    count += u64::from(next.count_ones());
                }
            }
            count
        })
    }

    /// The boards at the present distance, or those of them with the blank in a cell.
    pub fn layer(&self, blank_at: Option<Cell>) -> Layer {
        let (mut blocks, mut len) = (Vec::new(), 0);
        let is_wanted =
            |blank| blank_at.is_none_or(|cell| cell == self.frame.board(blank, 0).blank());
        for (blank, set) in self.present.iter().enumerate().filter(|&(blank, _)| is_wanted(blank)) {
            for (block, words) in set.chunks(BLOCK).enumerate() {
                let count: u64 = words.iter().map(|word| u64::from(word.count_ones())).sum();
                if count > 0 {
                    let words = std::array::from_fn(|word| words.get(word).copied().unwrap_or(0));
                    blocks.push(Stretch { before: len, blank, first_word: block * BLOCK, words });
                    len += count;
                }
            }
        }
        Layer { frame: self.frame.clone(), blocks, len }
    }
}

/// The boards at one distance, numbered.
pub(crate) struct Layer {
    frame: Upright,
    blocks: Vec<Stretch>,
    len: u64,
}

/// The words in a block.
const BLOCK: usize = 32;

/// A stretch of a layer that is not empty.
struct Stretch {
    /// The number of boards in all earlier blocks.
    before: u64,
    blank: usize,
    first_word: usize,
    words: [u64; BLOCK],
}

impl Layer {
    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.blocks[..]) as u64
    }

    /// The board that has a number below [`len`](Self::len).
    pub fn board(&self, number: u64) -> Board {
        let block = &self.blocks[self.blocks.partition_point(|block| block.before <= number) - 1];
        let words = block.words.iter().zip(block.first_word as u64..);
        let place = words
            .flat_map(|(&word, index)| orders::bits(word).map(move |bit| index * 64 + bit as u64))
            .nth((number - block.before) as usize)
            .expect("the block holds the board");
        self.frame.board(block.blank, place)
    }
}
