//! Which tables serve a family of boards, tier by tier, before any is built.

use super::automaton::SHALLOWEST;
use super::partition::{self, Partition};
use super::pattern::Pattern;
use super::subset::bits;
use crate::puzzle::{Metric, Position, Size};

/// The most cells for which there are pattern databases in the single-tile metric.
pub(crate) const MAX_CELLS: usize = 25;

/// The most compact partitions after the first, from which a second view is chosen.
const RIVALS_FOR_SECOND_VIEW: usize = 3;
/// The variants of each usual view. Further ones are seldom the best for a board.
const VARIANTS: usize = 4;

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
            Metric::Single => self.plan_of(self.usual_views(tiles), tiles),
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

    /// The single-tile views that a long proof chooses from. The usual ones come first, then the most
    /// promising variant of each in turn, and so on.
    pub fn views(self, tiles: usize) -> Vec<ViewPlan> {
        let variants = |view: &ViewPlan| {
            let seen = Self { blank_home: view.cells[self.blank_home].into(), ..self };
            let homes: Partition = view.patterns.iter().map(|pattern| pattern.homes).collect();
            let all = partition::variants(self.size, seen.blank_home, &homes).into_iter();
            Vec::from_iter(
                all.take(VARIANTS).map(|it| ViewPlan { patterns: seen.patterns(&it), ..*view }),
            )
        };
        let mut views = self.usual_views(tiles);
        let variants: Vec<_> = views.iter().map(variants).collect();
        for rank in 0..VARIANTS {
            views.extend(variants.iter().filter_map(|of_view| of_view.get(rank).cloned()));
        }
        views
    }

    /// The two most promising single-tile views, if there are two. A symmetry that keeps the blank's
    /// home gives another view of the same tables for free.
    fn usual_views(self, tiles: usize) -> Vec<ViewPlan> {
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
        if self.size.width() == self.size.height() && views.len() > 1 {
            if symmetries.len() == 1 {
                choose_second_view(&mut views);
            }
            self.share_tables(&mut views, tiles);
        }
        views.truncate(2);
        views
    }

    /// Turns the usual two views of a square board so that they need few tables of their own. A long
    /// proof also searches from the goal, and the board's blank may be anywhere. So the largest tables
    /// are as far as possible those for a blank in the corner.
    fn share_tables(self, views: &mut [ViewPlan], tiles: usize) {
        let (corner, mut known) = (Self { blank_home: 0, ..self }, Vec::new());
        if self != corner && self.tiers().last() == Some(&tiles) {
            known = corner.patterns(&corner.partitions(tiles)[0]);
            views[0] = self.turned(&views[0], &known, None);
        }
        // If just one view is transposed, each move is sideways in one of them.
        known.extend(&views[0].patterns);
        views[1] = self.turned(&views[1], &known, Some(!views[0].transposed));
    }

    /// The same view, turned or flipped so that as many tiles as possible are in `known` patterns, and
    /// then so that it is `transposed` as asked.
    fn turned(self, view: &ViewPlan, known: &[Pattern], transposed: Option<bool>) -> ViewPlan {
        let turn = |(turn, transposes): (CellMap, bool)| {
            let cells = view.cells.map(|cell| turn[usize::from(cell)]);
            let pattern = |pattern: &Pattern| {
                let homes = bits(pattern.homes).map(|home| 1 << turn[home as usize]).sum();
                Pattern::new(self.size, self.metric, homes, cells[self.blank_home].into())
            };
            let patterns = view.patterns.iter().map(pattern).collect();
            ViewPlan { cells, transposed: view.transposed != transposes, patterns }
        };
        let new_tiles = |view: &ViewPlan| -> usize {
            view.patterns.iter().filter(|it| !known.contains(it)).map(|it| it.tiles()).sum()
        };
        let cost = |view: &ViewPlan| (new_tiles(view), transposed == Some(!view.transposed));
        self.turns().map(turn).min_by_key(cost).expect("the identity is a symmetry")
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
        self.turns()
            .filter(|(cells, _)| cells[self.blank_home] as usize == self.blank_home)
            .collect()
    }

    /// All symmetries of the board, likewise.
    fn turns(self) -> impl Iterator<Item = (CellMap, bool)> {
        let (width, height) = (self.size.width(), self.size.height());
        (0..8).filter(move |choice| choice & 1 == 0 || width == height).map(move |choice| {
            let flip = |bit: usize, at: usize, side: usize| {
                if choice & bit == 0 { at } else { side - 1 - at }
            };
            let flipped = |row, column| (flip(4, row, height), flip(2, column, width));
            (self.map(flipped, choice & 1 == 1), choice & 1 == 1)
        })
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

/// Moves into second place a view that does the work of a mirror image, for a goal that has none. The
/// most compact partitions are often nearly alike, so it takes the one that is least like the first.
fn choose_second_view(views: &mut [ViewPlan]) {
    let pairs_in_common = |&index: &usize| -> u32 {
        let both = |a: &Pattern, b: &Pattern| (a.homes & b.homes).count_ones().pow(2);
        let with_first = |a| views[0].patterns.iter().map(|b| both(a, b)).sum::<u32>();
        views[index].patterns.iter().map(with_first).sum()
    };
    let rivals = 1..views.len().min(1 + RIVALS_FOR_SECOND_VIEW);
    let second = rivals.min_by_key(pairs_in_common).unwrap_or(1);
    views[1..=second].rotate_right(1);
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
