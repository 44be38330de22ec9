//! The tables of one tier of a target: what they cost, and fetching them through the [`Store`].

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::abstraction::{Abstraction, TargetPattern};
use super::heuristic::TargetHeuristic;
use crate::budget::{Budget, Event};
use crate::platform::parallel;
use crate::tables::cost::{Cost, LOAD_BYTE};
use crate::tables::store::{FetchError, Store};

/// Nanoseconds to build a table, for each entry in use and for each byte.
const BUILD_ENTRY: f64 = 14.0;
const BUILD_BYTE: f64 = 3.0;

/// The patterns whose tables are used together.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct TargetTier(pub(super) Vec<TargetPattern>);

impl TargetTier {
    pub fn abstractions(&self) -> impl Iterator<Item = &Abstraction> {
        self.0.iter().map(|pattern| &pattern.abstraction)
    }

    /// Those that are not in memory.
    fn missing(&self, store: &Store) -> Vec<&Abstraction> {
        self.abstractions().filter(|it| store.target_table(it).is_none()).collect()
    }

    /// About what [`fetch`](Self::fetch) would take.
    pub fn cost(&self, store: &Store, threads: usize) -> Cost {
        let nanoseconds = |it: &&Abstraction| {
            let (bytes, entries) = (it.bytes() as f64, it.entries_in_use() as f64);
            match it.is_stored() && store.cache().is_some_and(|cache| cache.has(&it.to_string())) {
                true => LOAD_BYTE * bytes,
                false => BUILD_ENTRY * entries + BUILD_BYTE * bytes,
            }
        };
        let missing = self.missing(store);
        let time = Duration::from_nanos(missing.iter().map(nanoseconds).sum::<f64>() as u64);
        Cost {
            time: time / threads.min(missing.len()).max(1) as u32,
            memory: self.abstractions().map(|it| it.bytes() + it.scratch_bytes()).sum(),
        }
    }

    /// Its tables. Each thread reads or builds one at a time.
    pub fn fetch(&self, store: &Store, budget: &Budget) -> Result<TargetHeuristic, FetchError> {
        let missing = self.missing(store);
        let total: u64 = missing.iter().map(|it| it.entries_in_use()).sum();
        let (reached, threads) = (AtomicU64::new(0), budget.threads.min(missing.len()));
        let tables = parallel::map(threads, &self.0, |TargetPattern { abstraction, .. }| {
            store.fetch_target_table(abstraction, budget, |budget| {
                abstraction.build(budget, |more| {
                    let done = (reached.fetch_add(more, Relaxed) + more) as f64 / total as f64;
                    budget.report(Event::Building { size: abstraction.size, done: done.min(1.0) });
                })
            })
        });
        Ok(TargetHeuristic::new(&self.0, tables.into_iter().collect::<Result<_, _>>()?))
    }

    /// Writes those of its fetched tables that belong in the cache and are not there.
    pub fn save(&self, store: &Store, budget: &Budget) -> io::Result<()> {
        let stored = self.abstractions().filter(|it| it.is_stored());
        let mut fetched = stored.filter_map(|it| Some((it.to_string(), store.target_table(it)?)));
        fetched.try_for_each(|(name, table)| store.save_table(&name, table.words(), budget))
    }
}
