//! Where tables come from: memory, then the cache, then a build.
//!
//! Its mutex is never held during a build, so a progress callback may ask for tables too. The
//! cache's lock files keep threads and processes from building the same table twice.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::automaton::Automaton;
use super::build::Graph;
use super::cache::Cache;
use super::cost::{self, Cost, Origin, SMALL_TABLE, TableSize, same_shapes};
use super::file::{Bytes, Damage};
use super::heuristic::PatternHeuristic;
use super::pattern::{Indexing, Pattern, Table};
use super::plan::Plan;
use super::shape::{Shapes, Sorting};
use super::targets::Abstraction;
use super::transpose;
use crate::budget::{Budget, Control, Event};
use crate::platform::memory::Buffer;
use crate::platform::parallel::{copy_if_free, lock};
use crate::puzzle::{Metric, Size};
use crate::simd::Level;

/// Shallower automata take a few milliseconds to build, and are not worth a file.
const SHALLOWEST_STORED: usize = 10;

pub(crate) struct Store {
    cache: Option<Cache>,
    level: Level,
    loaded: Mutex<Loaded>,
    /// Whether the cache could not be written, which is said once.
    unwritable: AtomicBool,
}

#[derive(Clone, Default)]
struct Loaded {
    tables: HashMap<Pattern, Arc<Table>>,
    automata: HashMap<(Size, usize), Arc<Automaton>>,
    target_tables: HashMap<Abstraction, Arc<Bytes>>,
}

/// Identifies a table that counts towards the memory.
#[derive(PartialEq, Eq)]
pub(crate) enum TableId {
    Pattern(Pattern),
    Target(Abstraction),
}

/// Why tables could not be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FetchError {
    /// The deadline passed, or the work was cancelled.
    Stopped,
    /// The system refused the memory.
    OutOfMemory,
}

impl Store {
    pub fn new(cache: Option<Cache>, level: Level) -> Self {
        Self { cache, level, loaded: Mutex::default(), unwritable: false.into() }
    }

    /// The store of a child process.
    pub fn forked(&self) -> Self {
        Self { loaded: copy_if_free(&self.loaded), ..Self::new(self.cache.clone(), self.level) }
    }

    pub fn cache(&self) -> Option<&Cache> {
        self.cache.as_ref()
    }

    /// The bytes that it holds in tables other than `these`.
    pub fn held_beside(&self, these: &[TableId]) -> u64 {
        let loaded = lock(&self.loaded);
        let of_patterns = loaded.tables.iter().map(|(&pattern, table)| {
            let bytes = size_of_val(table.entries()) + size_of_val(table.shapes.directory());
            (TableId::Pattern(pattern), bytes as u64)
        });
        let of_targets =
            loaded.target_tables.keys().map(|it| (TableId::Target(it.clone()), it.bytes()));
        of_patterns.chain(of_targets).filter(|(id, _)| !these.contains(id)).map(|it| it.1).sum()
    }

    /// Lets go of the tables that nothing uses, but for those of `keep`.
    pub fn release(&self, keep: &[TableId]) {
        let Loaded { tables, target_tables, .. } = &mut *lock(&self.loaded);
        let stays = |id, holders| holders > 1 || keep.contains(&id);
        tables.retain(|&it, table| stays(TableId::Pattern(it), Arc::strong_count(table)));
        target_tables
            .retain(|it, table| stays(TableId::Target(it.clone()), Arc::strong_count(table)));
    }

    /// About what [`fetch`](Self::fetch) would take.
    pub fn cost(&self, plan: &Plan, threads: usize) -> Cost {
        let (loaded, size) = (lock(&self.loaded), plan.family.size);
        let origin = |is_loaded: bool, name: String| match &self.cache {
            _ if is_loaded => Origin::Memory,
            Some(cache) if cache.has(&name) => Origin::Cache,
            _ => Origin::Build,
        };
        let is_old = |pattern: Pattern| {
            let version = self.cache.as_ref().and_then(|cache| cache.version(&pattern.to_string()));
            version.is_some_and(|version| needs_conversion(pattern, version))
        };
        let table =
            |pattern| match origin(loaded.tables.contains_key(&pattern), pattern.to_string()) {
                Origin::Cache if is_old(pattern) => Origin::Conversion,
                origin => origin,
            };
        let automaton = origin(
            loaded.automata.contains_key(&(size, plan.pruning)),
            automaton_name(size, plan.pruning),
        );
        cost::estimate(plan, table, automaton, self.level, threads)
    }

    /// The tables of a plan. If it fails, those that were finished stay.
    pub fn fetch(&self, plan: &Plan, budget: &Budget) -> Result<PatternHeuristic, FetchError> {
        let patterns = plan.patterns();
        let weight = |&pattern: &Pattern| TableSize::of(pattern).bytes as f64;
        let missing = patterns.iter().filter(|&&pattern| self.table(pattern).is_none());
        let (total, mut done, mut tables) = (missing.map(weight).sum::<f64>(), 0.0, Vec::new());
        for group in patterns.chunk_by(same_shapes) {
            let (shapes, graph, weight) =
                (self.shapes(group[0])?, OnceCell::new(), weight(&group[0]));
            for &pattern in group {
                if let Some(table) = self.table(pattern) {
                    tables.push(table);
                    continue;
                }
                let length = Indexing::new(&shapes).length() * size_of::<u128>();
                let is_usable = |bytes: &Bytes| {
                    !needs_conversion(pattern, bytes.version)
                        && size_of_val(bytes.words()) == length
                };
                let build = |budget: &Budget, found: Option<Bytes>| {
                    let old = found.filter(|bytes| needs_conversion(pattern, bytes.version));
                    if let Some(table) =
                        old.and_then(|old| transpose::convert(&old, &shapes, budget))
                    {
                        return Some(table);
                    }
                    let progress = |share: f64| {
                        let done = ((done + share * weight) / total).min(1.0);
                        budget.report(Event::Building { size: pattern.size, done });
                    };
                    let graph = graph.get_or_init(|| Graph::new(pattern, budget)).as_ref()?;
                    graph.table(pattern, &shapes, self.level, budget, &progress)
                };
                let bytes = self.obtain_usable(
                    &pattern.to_string(),
                    is_stored(pattern),
                    budget,
                    is_usable,
                    build,
                )?;
                let table = Arc::new(Table::new(pattern, shapes.clone(), bytes));
                tables.push(lock(&self.loaded).tables.entry(pattern).or_insert(table).clone());
                done += weight;
            }
        }
        let automaton = self.automaton(plan.family.size, plan.pruning, budget)?;
        Ok(PatternHeuristic::new(plan, &tables, automaton))
    }

    /// Whether any of a plan's tables belongs in a cache.
    pub fn stores_any(plan: &Plan) -> bool {
        plan.pruning >= SHALLOWEST_STORED || plan.patterns().into_iter().any(is_stored)
    }

    /// Writes those of a plan's fetched tables that belong in the cache and are not there.
    pub fn save(&self, plan: &Plan, budget: &Budget) -> io::Result<()> {
        let save = |name: String, words: &[u32]| self.save_table(&name, words, budget);
        let patterns = plan.patterns().into_iter().filter(|&pattern| is_stored(pattern));
        for table in patterns.filter_map(|pattern| self.table(pattern)) {
            save(table.pattern.to_string(), bytemuck::cast_slice(table.entries()))?;
        }
        let (size, depth) = (plan.family.size, plan.pruning);
        let automaton = lock(&self.loaded).automata.get(&(size, depth)).cloned();
        match automaton.filter(|_| depth >= SHALLOWEST_STORED) {
            Some(automaton) => save(automaton_name(size, depth), automaton.entries()),
            None => Ok(()),
        }
    }

    /// Writes the table called `name` to the cache, unless it is there.
    pub(super) fn save_table(&self, name: &str, words: &[u32], budget: &Budget) -> io::Result<()> {
        let Some(cache) = self.cache.as_ref().filter(|it| !it.has(name)) else { return Ok(()) };
        let _lock = cache.lock(name, budget);
        cache.write(name, bytemuck::cast_slice(words), budget)
    }

    /// A target's table, if it is in memory.
    pub(super) fn target_table(&self, abstraction: &Abstraction) -> Option<Arc<Bytes>> {
        lock(&self.loaded).target_tables.get(abstraction).cloned()
    }

    /// A target's table, from memory, the cache or `build`.
    pub(super) fn fetch_target_table(
        &self,
        abstraction: &Abstraction,
        budget: &Budget,
        build: impl FnOnce(&Budget) -> Option<Buffer>,
    ) -> Result<Arc<Bytes>, FetchError> {
        if let Some(table) = self.target_table(abstraction) {
            return Ok(table);
        }
        let table =
            self.obtain(&abstraction.to_string(), abstraction.is_stored(), budget, build)?;
        let tables = &mut lock(&self.loaded).target_tables;
        Ok(tables.entry(abstraction.clone()).or_insert(table.into()).clone())
    }

    fn table(&self, pattern: Pattern) -> Option<Arc<Table>> {
        lock(&self.loaded).tables.get(&pattern).cloned()
    }

    fn shapes(&self, pattern: Pattern) -> Result<Arc<Shapes>, FetchError> {
        let known = (lock(&self.loaded).tables.values())
            .find(|table| same_shapes(&table.pattern, &pattern))
            .map(|table| table.shapes.clone());
        let new = || {
            Shapes::new(pattern.size, pattern.metric, pattern.tiles(), Sorting::Rows).map(Arc::new)
        };
        known.or_else(new).ok_or(FetchError::OutOfMemory)
    }

    fn automaton(
        &self,
        size: Size,
        depth: usize,
        budget: &Budget,
    ) -> Result<Arc<Automaton>, FetchError> {
        if let Some(automaton) = lock(&self.loaded).automata.get(&(size, depth)) {
            return Ok(automaton.clone());
        }
        let build = |budget: &Budget| Automaton::build(size, depth, budget);
        let name = automaton_name(size, depth);
        let bytes = self.obtain(&name, depth >= SHALLOWEST_STORED, budget, build)?;
        let automaton = Arc::new(Automaton { bytes });
        Ok(lock(&self.loaded).automata.entry((size, depth)).or_insert(automaton).clone())
    }

    /// Reads the table called `name` from the cache, or else builds it and writes it there. A table
    /// that `is_stored` nowhere is just built. `build` gives `None` if time or memory runs out.
    fn obtain(
        &self,
        name: &str,
        is_stored: bool,
        budget: &Budget,
        build: impl FnOnce(&Budget) -> Option<Buffer>,
    ) -> Result<Bytes, FetchError> {
        self.obtain_usable(name, is_stored, budget, |_| true, |budget, _| build(budget))
    }

    /// The same, but an intact file that is not usable as it stands goes to `build`, and is replaced.
    fn obtain_usable(
        &self,
        name: &str,
        is_stored: bool,
        budget: &Budget,
        is_usable: impl Fn(&Bytes) -> bool,
        build: impl FnOnce(&Budget, Option<Bytes>) -> Option<Buffer>,
    ) -> Result<Bytes, FetchError> {
        let build = |budget: &Budget, found| {
            let error =
                || if budget.expired() { FetchError::Stopped } else { FetchError::OutOfMemory };
            build(budget, found).ok_or_else(error)
        };
        let Some(cache) = self.cache.as_ref().filter(|_| is_stored) else {
            return build(budget, None).map(Bytes::built);
        };
        let read = || match cache.read(name, budget.threads) {
            Err(Damage::Unreadable(error)) if error.kind() == io::ErrorKind::OutOfMemory => {
                Err(FetchError::OutOfMemory)
            }
            bytes => Ok(bytes.ok()),
        };
        let _ = cache.tidy();
        if let Some(bytes) = read()?.filter(&is_usable) {
            return Ok(bytes);
        }
        let lock_file = cache.lock(name, budget);
        // Another build may have ended while this one waited.
        let found = match read()? {
            Some(bytes) if is_usable(&bytes) => return Ok(bytes),
            found => found,
        };
        let observer = |event: Event<'_>| {
            lock_file.as_ref().inspect(|lock_file| lock_file.touch());
            budget.report(event);
        };
        let control = Control { observer: Some(&observer), ..budget.control };
        let built = build(&Budget { control, ..*budget }, found)?;
        self.write_or_warn(cache, name, built.as_ref(), budget);
        Ok(Bytes::built(built))
    }

    fn write_or_warn(&self, cache: &Cache, name: &str, contents: &[u8], budget: &Budget) {
        if self.unwritable.load(Relaxed) {
            return;
        }
        if let Err(error) = cache.write(name, contents, budget)
            && error.kind() != io::ErrorKind::Interrupted
            && !self.unwritable.swap(true, Relaxed)
        {
            let folder = cache.path().display();
            budget.report(Event::Warning(&format!(
                "cannot store tables in {folder}, so they stay in memory: {error}"
            )));
        }
    }
}

fn needs_conversion(pattern: Pattern, version: u64) -> bool {
    pattern.metric == Metric::Single && version == 1
}

fn is_stored(pattern: Pattern) -> bool {
    TableSize::of(pattern).bytes >= SMALL_TABLE
}

fn automaton_name(size: Size, depth: usize) -> String {
    format!("{size}-paths-{depth}")
}
