//! Decides when a table is worth having, and holds those that were.
//!
//! Each family of boards starts with no table. It climbs a rung once the time spent searching,
//! with the time in prospect, would have paid for that rung. So the solver never spends much more
//! than twice what it would have with hindsight, and a first answer never waits for a big table.

use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::Error;
use crate::budget::Budget;
use crate::lanes::Level;
use crate::platform::parallel::lock;
use crate::tables::complete::{self, Complete};
use crate::tables::{Cache, Family, Heuristic, Plan, Shelf};

/// No rung is cheaper than this.
const FIRST_REVIEW: Duration = Duration::from_millis(2);
/// A prospect judged with weak tables is far too gloomy, so it earns at most a rung that costs this
/// much, or else the very next one.
const LEAP: Duration = Duration::from_millis(80);
/// The memory that a process needs beside its tables and searches.
const OVERHEAD: u64 = 12 << 20;

/// The best tables that a family has.
#[derive(Clone, Default)]
pub(super) enum Guide {
    #[default]
    None,
    Patterns(Arc<Heuristic>),
    Complete(Arc<Complete>),
}

#[derive(Clone, Default)]
struct Standing {
    guide: Guide,
    /// How many rungs it has climbed.
    height: usize,
    /// The time spent searching since the last climb.
    spent: Duration,
    /// The cost of the cheapest rung above, when that was last looked up.
    review_at: Duration,
}

#[derive(Clone)]
enum Rung {
    Patterns(Plan),
    Complete,
}

pub(super) struct Ladder {
    shelf: Mutex<Shelf>,
    standings: Mutex<FxHashMap<Family, Standing>>,
    rungs: Mutex<FxHashMap<Family, Arc<[Rung]>>>,
}

impl Ladder {
    pub fn new(cache: Option<Cache>) -> Self {
        Self {
            shelf: Mutex::new(Shelf::new(cache, Level::best())),
            standings: Mutex::default(),
            rungs: Mutex::default(),
        }
    }

    /// A family's tables, and how many rungs up they are.
    pub fn guide(&self, family: Family) -> (Guide, usize) {
        lock(&self.standings)
            .get(&family)
            .map(|standing| (standing.guide.clone(), standing.height))
            .unwrap_or_default()
    }

    fn rungs(&self, family: Family) -> Arc<[Rung]> {
        let make = || {
            let patterns = family.rungs().iter().map(|&tiles| Rung::Patterns(family.plan(tiles)));
            let is_small = family.size.cells() <= complete::MAX_CELLS && !family.size.is_line();
            patterns.chain(is_small.then_some(Rung::Complete)).collect()
        };
        lock(&self.rungs).entry(family).or_insert_with(make).clone()
    }

    /// Notes time spent searching, and says whether that, with the prospect, may earn a rung.
    pub fn spend(&self, family: Family, spent: Duration, prospect: Duration) -> bool {
        let mut standings = lock(&self.standings);
        let standing = standings.entry(family).or_default();
        standing.spent += spent;
        standing.spent.saturating_add(prospect) >= standing.review_at.max(FIRST_REVIEW)
    }

    /// Whether a family has no rung left to climb.
    pub fn is_at_top(&self, family: Family) -> bool {
        self.guide(family).1 == self.rungs(family).len()
    }

    /// Climbs as high as the time spent and the prospect pay for, within the budget.
    pub fn earn(&self, family: Family, prospect: Duration, budget: &Budget) {
        // While another thread builds, this one goes on with the tables that it has.
        let Some(mut shelf) = self.try_shelf() else { return };
        let standing = lock(&self.standings).entry(family).or_default().clone();
        let rungs = self.rungs(family);
        let costs = (standing.height..rungs.len())
            .filter_map(|height| Some((height, cost(&shelf, family, &rungs[height], budget)?)));
        let costs: Vec<_> = costs.collect();
        let next = costs.iter().map(|&(_, cost)| cost).min().unwrap_or(Duration::MAX);
        let worth = standing
            .spent
            .saturating_add(prospect)
            .min(next.saturating_mul(2).max(LEAP).max(standing.spent));
        lock(&self.standings).entry(family).or_default().review_at = next;
        if let Some(&(height, _)) =
            costs.iter().rfind(|&&(_, cost)| cost <= worth.min(budget.remaining() / 2))
        {
            self.climb(&mut shelf, family, height, budget);
        }
    }

    fn climb(
        &self,
        shelf: &mut Shelf,
        family: Family,
        height: usize,
        budget: &Budget,
    ) -> Option<()> {
        let guide = match &self.rungs(family)[height] {
            Rung::Patterns(plan) => Guide::Patterns(self.fetch_from(shelf, plan, budget)?),
            Rung::Complete => Guide::Complete(Arc::new(Complete::build(
                family.size,
                family.blank_home,
                family.metric,
            ))),
        };
        lock(&self.standings)
            .insert(family, Standing { guide, height: height + 1, ..Standing::default() });
        Some(())
    }

    fn fetch_from(
        &self,
        shelf: &mut Shelf,
        plan: &Plan,
        budget: &Budget,
    ) -> Option<Arc<Heuristic>> {
        let needed = shelf.cost(plan, budget.threads).memory + OVERHEAD;
        let fits = |shelf: &Shelf| needed + shelf.held_beside(plan) <= budget.memory;
        if !fits(shelf) {
            lock(&self.standings).retain(|&family, _| family == plan.family);
            shelf.release(plan);
        }
        fits(shelf).then(|| shelf.fetch(plan, budget)).flatten().map(Arc::new)
    }

    /// The tables of any plan, if they take no longer than `worth` and fit the budget.
    pub fn fetch(&self, plan: &Plan, worth: Duration, budget: &Budget) -> Option<Arc<Heuristic>> {
        let mut shelf = self.shelf(budget).filter(|_| !budget.expired())?;
        let cost = shelf.cost(plan, budget.threads).time;
        (cost <= worth.min(budget.remaining() / 2))
            .then(|| self.fetch_from(&mut shelf, plan, budget))?
    }

    /// Climbs to the top whatever it costs.
    pub fn climb_to_top(&self, family: Family, budget: &Budget) -> Result<(), Error> {
        let rungs = self.rungs(family);
        let top = rungs.len().checked_sub(1).ok_or(Error::NoTables(family.size))?;
        let mut shelf = self.shelf(budget).ok_or(Error::Stopped)?;
        if let Rung::Patterns(plan) = &rungs[top] {
            let needed = shelf.cost(plan, budget.threads).memory + OVERHEAD;
            if needed > budget.memory {
                return Err(Error::Memory { needed, allowed: budget.memory });
            }
        }
        shelf.requested = true;
        let climbed = self.climb(&mut shelf, family, top, budget);
        shelf.requested = false;
        climbed.ok_or(Error::Stopped)
    }

    /// Whether building ahead would give a family better tables than a short run can afford.
    pub fn would_gain_from_building(&self, family: Family, budget: &Budget) -> bool {
        let (rungs, (_, height)) = (self.rungs(family), self.guide(family));
        let top = rungs[height..].last().zip(self.try_shelf().filter(|shelf| shelf.has_cache()));
        top.and_then(|(top, shelf)| cost(&shelf, family, top, budget))
            .is_some_and(|cost| cost > 2 * LEAP)
    }

    /// The budget's memory, less what the tables take.
    pub fn spare_memory(&self, budget: &Budget) -> u64 {
        let held = self.try_shelf().map_or(budget.memory / 2, |shelf| shelf.held());
        budget.memory.saturating_sub(held + OVERHEAD).max(1 << 20)
    }

    fn try_shelf(&self) -> Option<MutexGuard<'_, Shelf>> {
        match self.shelf.try_lock() {
            Ok(shelf) => Some(shelf),
            Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        }
    }

    /// Waits for the shelf, as long as the budget lasts.
    fn shelf(&self, budget: &Budget) -> Option<MutexGuard<'_, Shelf>> {
        loop {
            match self.try_shelf() {
                None if !budget.expired() => std::thread::sleep(Duration::from_millis(5)),
                shelf => return shelf,
            }
        }
    }
}

/// The time that a rung takes, unless it does not fit in memory.
fn cost(shelf: &Shelf, family: Family, rung: &Rung, budget: &Budget) -> Option<Duration> {
    match rung {
        Rung::Patterns(plan) => {
            let cost = shelf.cost(plan, budget.threads);
            (cost.memory + OVERHEAD <= budget.memory).then_some(cost.time)
        }
        Rung::Complete => {
            Some(Duration::from_nanos((1..=family.size.cells() as u64).product::<u64>() * 20))
        }
    }
}
