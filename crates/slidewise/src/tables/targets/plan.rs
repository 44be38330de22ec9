//! Which tables serve a target, tier by tier, before any is built.

use super::abstraction::{Abstraction, TargetPattern};
use super::sets::{MAX_CELLS, set_of, subsets};
use super::tier::TargetTier;
use crate::puzzle::{Group, Metric, Target};

/// The most entries in a table, tier by tier. On 4x4 they take 4, 5 and 6 different tiles, and the
/// third takes two colours of four tiles.
const TIERS: [u64; 4] = [1_100_000, 20_000_000, 64_000_000, 270_000_000];
/// The bytes of all tiers of one target together.
const MOST_BYTES: u64 = 390_000_000;
/// More tables that count every move cost more look-ups than they save nodes.
const MOST_OVERLAPPING: usize = 4;
/// On more cells, tables that add up hold too few tiles each to beat the bound without tables.
const MOST_ADDITIVE_CELLS: usize = 25;

/// The patterns of each tier of a target's tables, from cheap and weak to costly and strong.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct TargetPlan {
    pub tiers: Vec<TargetTier>,
    /// The lowest tier, counted from 0, whose one table holds the true distance.
    pub exact: Option<usize>,
}

impl TargetPlan {
    pub fn new(target: &Target, metric: Metric) -> Self {
        let mut plan = Self { tiers: Vec::new(), exact: None };
        if target.size().cells() > MAX_CELLS || target.size().is_line() {
            return plan;
        }
        let (planner, mut known) = (Planner::new(target, metric), Vec::new());
        for most in TIERS {
            let (count, whole) =
                (known.len(), planner.fitting(planner.followed.iter().copied(), most));
            let is_whole = whole.len() == planner.followed.len();
            let mut tier = match is_whole {
                true => vec![planner.pattern(whole, false)],
                false => [planner.additive(most), planner.overlapping(most)].concat(),
            };
            tier.retain(|pattern| admit(&mut known, pattern));
            if known.len() == count {
                continue;
            }
            if is_whole {
                plan.exact = target.new_cells().is_empty().then_some(plan.tiers.len());
                plan.tiers.push(TargetTier(tier));
                break;
            }
            // A tier that has lost tables to the limit keeps those of the one below.
            let below =
                plan.tiers.last().map(|below| &below.0).filter(|below| below.len() > tier.len());
            let adds_up = tier.iter().any(|it| it.abstraction.is_additive);
            let is_kept =
                |it: &&TargetPattern| !(tier.contains(it) || adds_up && it.abstraction.is_additive);
            let kept: Vec<_> = below.into_iter().flatten().filter(is_kept).cloned().collect();
            plan.tiers.push(TargetTier([tier, kept].concat()));
        }
        plan
    }
}

/// Adds a pattern to those of all tiers if they stay within the limit, and says whether it is there.
fn admit(known: &mut Vec<TargetPattern>, pattern: &TargetPattern) -> bool {
    let bytes: u64 = known.iter().chain([pattern]).map(|it| it.abstraction.bytes()).sum();
    if bytes <= MOST_BYTES && !known.contains(pattern) {
        known.push(pattern.clone());
    }
    known.contains(pattern)
}

struct Planner<'a> {
    target: &'a Target,
    metric: Metric,
    groups: Vec<Group>,
    /// The numbers of the groups that are worth following.
    followed: Vec<usize>,
    /// The number of tiles in all groups.
    wanted: usize,
}

impl<'a> Planner<'a> {
    fn new(target: &'a Target, metric: Metric) -> Self {
        let (groups, new_cells) = (target.groups(), target.new_cells());
        let wanted = groups.iter().map(|group| group.tiles.len()).sum();
        let mut followed: Vec<_> = (0..groups.len()).collect();
        if !new_cells.is_empty() {
            followed.retain(|&it| {
                groups[it].homes.iter().any(|&home| new_cells.contains(&(home as u16)))
            });
        } else if wanted + 1 == target.size().cells() {
            // With no ignored tiles, the largest group fills whatever cells the others leave.
            let largest = (0..groups.len()).max_by_key(|&it| groups[it].tiles.len());
            followed.retain(|&it| Some(it) != largest);
        }
        Self { target, metric, groups, followed, wanted }
    }

    fn pattern(&self, mut numbers: Vec<usize>, is_additive: bool) -> TargetPattern {
        tiny_sort::stable::sort(&mut numbers);
        let free = set_of(self.target.free_cells());
        let describe = |&number: &usize| {
            let Group { homes, tiles } = &self.groups[number];
            let (set, spare) = (set_of(homes.iter().copied()), tiles.len() > homes.len());
            (set, if spare { set | free } else { set }, tiles.len())
        };
        let abstraction = Abstraction {
            size: self.target.size(),
            metric: self.metric,
            is_additive,
            groups: numbers.iter().map(describe).collect(),
            blank_homes: self.target.blank_home().map_or(free, |home| 1 << home),
        };
        TargetPattern { abstraction, groups: numbers }
    }

    /// The longest start of a list of groups that fits in a table of `most` entries.
    fn fitting(&self, numbers: impl Iterator<Item = usize>, most: u64) -> Vec<usize> {
        let cells = self.target.size().cells();
        let fits = |entries: &mut u64, number: usize| {
            *entries = entries.saturating_mul(subsets(cells, self.groups[number].tiles.len()));
            (*entries <= most).then_some(number)
        };
        numbers.scan(cells as u64, fits).collect()
    }

    /// Patterns that share no group, where most tiles matter. Pushes do not add up.
    fn additive(&self, most: u64) -> Vec<TargetPattern> {
        let cells = self.target.size().cells();
        let adds_up = self.metric == Metric::Single
            && self.target.new_cells().is_empty()
            && 2 * self.wanted > cells
            && cells <= MOST_ADDITIVE_CELLS;
        let (mut patterns, mut rest) = (Vec::new(), 0..self.groups.len());
        while adds_up && !rest.is_empty() {
            let part = self.fitting(rest.clone(), most);
            rest.start += part.len().max(1);
            patterns.extend((!part.is_empty()).then(|| self.pattern(part, true)));
        }
        patterns
    }

    /// Patterns that count every move: runs of the followed groups, from evenly spaced starts.
    fn overlapping(&self, most: u64) -> Vec<TargetPattern> {
        let mut patterns = Vec::new();
        for nth in 0..MOST_OVERLAPPING {
            let (before, after) =
                self.followed.split_at(nth * self.followed.len() / MOST_OVERLAPPING);
            let pattern =
                self.pattern(self.fitting(after.iter().chain(before).copied(), most), false);
            if !pattern.groups.is_empty() && !patterns.contains(&pattern) {
                patterns.push(pattern);
            }
        }
        patterns
    }
}
