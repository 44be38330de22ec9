//! Which tables serve a family of boards, tier by tier, before any is built.

use super::automaton::SHALLOWEST;
use super::partition::{self, Partition};
use super::pattern::Pattern;
use super::subset::bits;
use crate::puzzle::{Metric, Position, Size};

/// The most cells for which there are pattern databases in the single-tile metric.
pub(crate) const MAX_CELLS: usize = 25;

/// For each cell, another cell.
pub(crate) type CellMap = [u8; 32];

/// The positions that can share their tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Family {
    pub size: Size,
    pub blank_home: usize,
    pub metric: Metric,
}

/// One way to look at the board, and the patterns whose distances add up there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ViewPlan {
    /// For each cell, the cell that it is in this view.
    pub cells: CellMap,
    /// Whether rows and columns have changed places.
    pub transposed: bool,
    pub patterns: Vec<Pattern>,
}

/// The tables of one search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub family: Family,
    pub views: Vec<ViewPlan>,
    /// The length of the longest duplicate paths that are cut.
    pub pruning: usize,
}

impl Family {
    pub fn of(position: &Position, metric: Metric) -> Self {
        Self { size: position.size, blank_home: position.blank_home(), metric }
    }

    /// Its tiers of tables: the most tiles in a pattern, from cheap and weak to costly and strong.
    pub fn tiers(self) -> &'static [usize] {
        match (self.metric, self.size.cells()) {
            _ if self.size.is_line() => &[],
            (_, ..=6) => &[3],
            (_, ..=10) => &[4],
            (_, ..=13) => &[4, 6],
            (_, ..=15) => &[5, 7],
            (_, ..=16) => &[5, 6, 8],
            (Metric::Single, ..=20) => &[4, 5, 6, 7],
            (Metric::Single, ..=MAX_CELLS) => &[4, 5, 6],
            _ => &[],
        }
    }

    /// The usual tables with at most `tiles` tiles in a pattern.
    pub fn plan(self, tiles: usize) -> Plan {
        match self.metric {
            Metric::Single => self.plan_of(self.views(tiles).into_iter().take(2).collect(), tiles),
            // A table counts vertical pushes, so horizontal ones are counted in the transposed view.
            // One push can move tiles of several patterns, so each pattern is a view of its own.
            Metric::Multi => {
                let views = [false, true].into_iter().flat_map(|transposed| {
                    let cells = self.map(|row, column| (row, column), transposed);
                    let size = if transposed { self.size.transposed() } else { self.size };
                    let seen = Self { size, blank_home: cells[self.blank_home] as usize, ..self };
                    let patterns = seen.patterns(&seen.partitions(tiles)[0]);
                    patterns.into_iter().map(move |pattern| ViewPlan {
                        cells,
                        transposed,
                        patterns: vec![pattern],
                    })
                });
                Plan { family: self, views: views.collect(), pruning: SHALLOWEST }
            }
        }
    }

    /// Some of the single-tile [`views`](Self::views), with an automaton that is worth their cost.
    pub fn plan_of(self, views: Vec<ViewPlan>, tiles: usize) -> Plan {
        let entries =
            (self.size.cells() - tiles..self.size.cells()).map(|n| n as u64 + 1).product::<u64>();
        let pruning = match entries {
            ..1_000_000 => 6,
            1_000_000..20_000_000 => 10,
            _ if self.size.cells() <= 16 && self.size.width() > 2 => 12,
            _ => 14,
        };
        Plan { family: self, views, pruning }
    }

    /// The distinct single-tile views, the most promising first. A symmetry that keeps the blank's
    /// home gives another view of the same tables for free.
    pub fn views(self, tiles: usize) -> Vec<ViewPlan> {
        let (symmetries, mut known, mut views) = (self.symmetries(), Vec::new(), Vec::new());
        for partition in self.partitions(tiles) {
            for &(cells, transposed) in &symmetries {
                let back = |homes: u32| {
                    (0..self.size.cells()).map(|cell| (homes >> cells[cell] & 1) << cell).sum()
                };
                let mut as_seen: Partition = partition.iter().map(|&homes| back(homes)).collect();
                tiny_sort::stable::sort(&mut as_seen);
                if !known.contains(&as_seen) {
                    known.push(as_seen);
                    views.push(ViewPlan { cells, transposed, patterns: self.patterns(&partition) });
                }
            }
        }
        views
    }

    fn partitions(self, tiles: usize) -> Vec<Partition> {
        // Full patterns and a small one are stronger than patterns of equal size.
        let all = self.size.cells() - 1;
        let groups: Vec<_> = (0..all).step_by(tiles).map(|taken| tiles.min(all - taken)).collect();
        partition::compact(self.size, self.blank_home, &groups)
    }

    fn patterns(self, partition: &Partition) -> Vec<Pattern> {
        debug_assert!(
            partition.iter().flat_map(|&homes| bits(homes)).count() == self.size.cells() - 1
        );
        partition
            .iter()
            .map(|&homes| Pattern::new(self.size, self.metric, homes, self.blank_home))
            .collect()
    }

    /// The symmetries of the board that keep the blank's home, each with whether it transposes.
    fn symmetries(self) -> Vec<(CellMap, bool)> {
        let (width, height) = (self.size.width(), self.size.height());
        let all = (0..8).filter(|choice| choice & 1 == 0 || width == height).map(|choice| {
            let flip = |bit: usize, at: usize, side: usize| {
                if choice & bit == 0 { at } else { side - 1 - at }
            };
            let flipped = |row, column| (flip(4, row, height), flip(2, column, width));
            (self.map(flipped, choice & 1 == 1), choice & 1 == 1)
        });
        all.filter(|(cells, _)| cells[self.blank_home] as usize == self.blank_home).collect()
    }

    /// Each cell after `flip` and then, if asked, transposition.
    fn map(self, flip: impl Fn(usize, usize) -> (usize, usize), transpose: bool) -> CellMap {
        std::array::from_fn(|cell| {
            let (row, column) = self.size.row_column(cell % self.size.cells());
            let (row, column) = flip(row, column);
            (if transpose {
                column * self.size.height() + row
            } else {
                row * self.size.width() + column
            }) as u8
        })
    }
}

impl Plan {
    /// Its patterns, each once, with those of one size and number of tiles together.
    pub fn patterns(&self) -> Vec<Pattern> {
        let mut patterns: Vec<_> =
            self.views.iter().flat_map(|view| view.patterns.iter().copied()).collect();
        tiny_sort::stable::sort_by_key(&mut patterns, |pattern| {
            (pattern.size, std::cmp::Reverse(pattern.tiles()), pattern.homes, pattern.blank)
        });
        patterns.dedup();
        patterns
    }
}
