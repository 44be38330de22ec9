//! Decides when tables are worth having, and holds those that were.
//!
//! This is the ski-rental problem. Each [`Ladder`] starts with no table, and moves up a tier once
//! the time spent searching, plus the time that the waiting boards would take, exceeds that tier's
//! cost. So the solver never spends much more than twice what it would have with hindsight, and a
//! first answer never waits for a big table. Tiers are counted from 1, and 0 means no tables.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustc_hash::FxHashMap;

pub(super) use super::tiers::Tables;
use super::tiers::{Ladder, Tier};
use super::tuning::*;
use crate::Error;
use crate::budget::{Budget, Control, Event};
use crate::platform::parallel::{copy_if_free, lock};
use crate::puzzle::Size;
use crate::simd::Level;
use crate::tables::{Cache, FetchError, PatternHeuristic, Plan, Store};

/// How far up its ladder a kind of board has come.
#[derive(Clone, Default)]
struct Standing {
    tables: Tables,
    tier: usize,
    /// The time of building that the searches with these tables have paid for.
    credit: Duration,
    /// The cost of the cheapest higher tier, when that was last estimated.
    next_cost: Duration,
}

pub(super) struct TablePolicy {
    store: Store,
    standings: Mutex<FxHashMap<Ladder, Standing>>,
    /// Each ladder's tiers, since choosing their partitions takes a local search.
    tiers: Mutex<FxHashMap<Ladder, Arc<[Tier]>>>,
    /// The bytes that builds under way have claimed.
    claimed: AtomicU64,
    /// The fewest bytes that the system has refused. Tables that need as many are not tried again.
    refused: AtomicU64,
}

/// Memory claimed for a build, until it is dropped.
struct MemoryClaim<'a> {
    claimed: &'a AtomicU64,
    bytes: u64,
}

impl Drop for MemoryClaim<'_> {
    fn drop(&mut self) {
        self.claimed.fetch_sub(self.bytes, Relaxed);
    }
}

impl TablePolicy {
    pub fn new(cache: Option<Cache>) -> Self {
        Self::over(Store::new(cache, Level::best()))
    }

    /// The same tables for a child process, in which no build is under way.
    pub fn forked(&self) -> Self {
        Self { standings: copy_if_free(&self.standings), ..Self::over(self.store.forked()) }
    }

    fn over(store: Store) -> Self {
        let (standings, tiers) = Default::default();
        Self { store, standings, tiers, claimed: 0.into(), refused: u64::MAX.into() }
    }

    /// Reads or changes a ladder's standing.
    fn standing<T>(&self, ladder: Ladder, with: impl FnOnce(&mut Standing) -> T) -> T {
        let mut standings = lock(&self.standings);
        if standings.len() > LADDERS_REMEMBERED {
            standings.retain(|ladder, _| matches!(ladder, Ladder::Family(_)));
            lock(&self.tiers).clear();
        }
        with(standings.entry(ladder).or_default())
    }

    /// A ladder's tables, and their tier.
    pub fn current(&self, ladder: impl Into<Ladder>) -> (Tables, usize) {
        self.standing(ladder.into(), |it| (it.tables.clone(), it.tier))
    }

    fn tiers(&self, ladder: &Ladder) -> Arc<[Tier]> {
        lock(&self.tiers).entry(ladder.clone()).or_insert_with(|| ladder.tiers()).clone()
    }

    /// Whether a ladder is at its highest tier.
    pub fn has_best(&self, ladder: impl Into<Ladder>) -> bool {
        let ladder = &ladder.into();
        self.current(ladder).1 == self.tiers(ladder).len()
    }

    /// Notes time spent searching.
    pub fn spend(&self, ladder: impl Into<Ladder>, spent: Duration) {
        let ladder = ladder.into();
        let credit = spent.saturating_mul(ladder.search_weight());
        self.standing(ladder, |it| it.credit = it.credit.saturating_add(credit));
    }

    /// Whether the time spent and the time in prospect may pay for a higher tier. It is quick.
    pub fn may_upgrade(&self, ladder: impl Into<Ladder>, prospect: Duration) -> bool {
        let (credit, next_cost) = self.standing(ladder.into(), |it| (it.credit, it.next_cost));
        // While another thread builds, this one goes on with the tables that it has.
        credit.saturating_add(prospect) >= next_cost.max(CHEAPEST_TABLES)
            && self.claimed.load(Relaxed) == 0
    }

    /// Takes the highest tier that the time spent and the time in prospect pay for.
    ///
    /// Returns how long a search may run before it is worth calling this again.
    pub fn upgrade(
        &self,
        ladder: impl Into<Ladder>,
        prospect: Duration,
        budget: &Budget,
    ) -> Duration {
        let ladder = &ladder.into();
        let (tier, credit) = self.standing(ladder.clone(), |it| (it.tier, it.credit));
        let tiers = self.tiers(ladder);
        let costs: Vec<_> = (tier + 1..=tiers.len())
            .filter_map(|tier| Some((tier, self.time_for(&tiers[tier - 1], budget)?)))
            .collect();
        let next_cost = costs.iter().map(|&(_, cost)| cost).min().unwrap_or(Duration::MAX);
        self.standing(ladder.clone(), |it| it.next_cost = next_cost);
        let speculative = next_cost.saturating_mul(NEXT_TIER_MARGIN).max(LONGEST_SPECULATIVE_BUILD);
        let worth = credit.saturating_add(prospect).min(speculative.max(credit));
        // If no tier can be had, the search goes on with the tables that it has.
        let mut paid_for = costs.iter().rev().filter(|&&(_, cost)| fits_time(cost, worth, budget));
        if paid_for.any(|&(tier, _)| self.take_tier(ladder, tier, budget).is_ok()) {
            Duration::ZERO
        } else if costs.is_empty() || !fits_time(next_cost, Duration::MAX, budget) {
            Duration::MAX
        } else {
            next_cost.saturating_sub(credit) / ladder.search_weight()
        }
    }

    /// The time that a tier takes to get, unless it does not fit in memory.
    fn time_for(&self, tier: &Tier, budget: &Budget) -> Option<Duration> {
        let cost = tier.cost(&self.store, budget.threads);
        self.fits_memory(cost.memory, budget).then_some(cost.time)
    }

    /// A tier that needs no memory beyond the process's own fits any budget.
    fn fits_memory(&self, bytes: u64, budget: &Budget) -> bool {
        bytes == 0
            || (bytes + PROCESS_OVERHEAD <= budget.memory && bytes < self.refused.load(Relaxed))
    }

    /// Moves a ladder up to a tier.
    pub fn take_tier(
        &self,
        ladder: impl Into<Ladder>,
        tier: usize,
        budget: &Budget,
    ) -> Result<(), FetchError> {
        let ladder = ladder.into();
        let tables = self.fetch(&ladder, &self.tiers(&ladder)[tier - 1], budget)?;
        self.standing(ladder, |standing| {
            if tier > standing.tier {
                *standing = Standing { tables, tier, ..Standing::default() };
            }
        });
        Ok(())
    }

    /// The tables of a tier. Those of other ladders make room for them if they must.
    fn fetch(&self, ladder: &Ladder, tier: &Tier, budget: &Budget) -> Result<Tables, FetchError> {
        let (needed, own) = (tier.cost(&self.store, budget.threads).memory, tier.table_ids());
        // A claim of at least a byte tells other threads that a build is under way.
        let claim = MemoryClaim { claimed: &self.claimed, bytes: needed.max(1) };
        self.claimed.fetch_add(claim.bytes, Relaxed);
        let in_all = || self.claimed.load(Relaxed) + self.store.held_beside(&own);
        let is_full = || needed > 0 && in_all() + PROCESS_OVERHEAD > budget.memory;
        if is_full() {
            lock(&self.standings).retain(|other, _| other == ladder);
            self.store.release(&own);
            if is_full() {
                return Err(FetchError::OutOfMemory);
            }
        }
        tier.fetch(&self.store, budget).inspect_err(|&error| {
            if error == FetchError::OutOfMemory {
                self.refused.fetch_min(needed, Relaxed);
                self.store.release(&[]);
            }
        })
    }

    /// The tables of any plan, if they take no longer than `worth` and fit the budget.
    pub fn fetch_within(
        &self,
        plan: &Plan,
        worth: Duration,
        budget: &Budget,
    ) -> Option<Arc<PatternHeuristic>> {
        let tier = &Tier::Patterns(plan.clone());
        let time = self.time_for(tier, budget)?;
        let fits = fits_time(time, worth, budget) && !budget.expired();
        match fits.then(|| self.fetch(&plan.family.into(), tier, budget))? {
            Ok(Tables::Patterns(heuristic)) => Some(heuristic),
            _ => None,
        }
    }

    /// Takes the highest tier whatever time it costs, and sees to it that the cache holds it.
    ///
    /// The cache gets the tier below too. One easy board is solved with that in less time than it
    /// takes to read the highest.
    pub fn build_best(&self, ladder: &Ladder, size: Size, budget: &Budget) -> Result<(), Error> {
        let tiers = self.tiers(ladder);
        let (best, lower) = tiers.split_last().ok_or(Error::NoTables(size))?;
        // A cache that cannot be written is an error here, so it needs no warning too.
        let observer = |event: Event<'_>| match event {
            Event::Warning(_) => {}
            event => budget.report(event),
        };
        let control = Control { observer: Some(&observer), ..budget.control };
        let budget = &Budget { control, ..*budget };
        let needed = best.cost(&self.store, budget.threads).memory + PROCESS_OVERHEAD;
        self.take_tier(ladder, tiers.len(), budget).map_err(|error| match error {
            FetchError::Stopped => Error::Stopped,
            FetchError::OutOfMemory if needed > budget.memory => {
                Error::Memory { needed, allowed: budget.memory }
            }
            // Other work holds the rest, or the system refused it.
            FetchError::OutOfMemory => Error::Memory { needed, allowed: self.spare_memory(budget) },
        })?;
        let Some(cache) = self.store.cache() else { return Ok(()) };
        // The tier below only saves a moment, so it is left out if time or memory runs short.
        let below =
            lower.last().filter(|it| it.is_stored() && self.fetch(ladder, it, budget).is_ok());
        let saved = [best].into_iter().chain(below).try_for_each(|it| it.save(&self.store, budget));
        saved.map_err(|error| match budget.cancelled() {
            true => Error::Stopped,
            false => Error::NotStored { folder: cache.path().into(), reason: error.to_string() },
        })
    }

    /// Whether any of a ladder's best tables would go to the cache.
    pub fn stores_best(&self, ladder: &Ladder, size: Size) -> Result<bool, Error> {
        let is_stored = self.tiers(ladder).last().ok_or(Error::NoTables(size))?.is_stored();
        Ok(is_stored && self.store.cache().is_some())
    }

    /// Whether building ahead would give a ladder better tables than a short run can afford.
    pub fn would_gain_from_building(&self, ladder: &Ladder, budget: &Budget) -> bool {
        let (tiers, (_, tier)) = (self.tiers(ladder), self.current(ladder));
        let best = tiers[tier..].last().filter(|_| self.store.cache().is_some());
        best.and_then(|best| self.time_for(best, budget))
            .is_some_and(|time| time > WORTH_BUILDING_AHEAD)
    }

    /// The budget's memory, less what the tables take.
    pub fn spare_memory(&self, budget: &Budget) -> u64 {
        let taken = self.store.held_beside(&[]) + self.claimed.load(Relaxed) + PROCESS_OVERHEAD;
        let memory = budget.memory.min(self.refused.load(Relaxed));
        memory.saturating_sub(taken).max(LEAST_SEARCH_MEMORY)
    }
}

fn fits_time(cost: Duration, worth: Duration, control: &Control) -> bool {
    cost <= worth.min(control.remaining() / BUILD_MARGIN)
}
