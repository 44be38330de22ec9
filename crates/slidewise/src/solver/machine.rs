//! What a solver has in one process: its threads, its memory and its tables.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::options::Resources;
use super::table_policy::TablePolicy;
use super::tuning::{BYTES_PER_MOVE, FREE_MEMORY_SHARE, LEAST_SEARCH_MEMORY, PROCESS_OVERHEAD};
use crate::Error;
use crate::budget::{Budget, Control, Event};
use crate::platform::{self, memory, parallel};
use crate::proof::Bounds;
use crate::puzzle::Instance;
use crate::quantities::format_bytes;

pub(super) struct Machine {
    pub resources: Resources,
    pub tables: TablePolicy,
    /// These are looked up only when needed, since that takes longer than solving a small board.
    cores: OnceLock<usize>,
    memory: OnceLock<u64>,
    has_warned_of_memory: AtomicBool,
}

impl Machine {
    pub fn new(resources: Resources) -> Self {
        Self::with_tables(TablePolicy::new(resources.cache.clone()), resources)
    }

    /// The same for a child process.
    pub fn forked(&self) -> Self {
        Self::with_tables(self.tables.forked(), self.resources.clone())
    }

    fn with_tables(tables: TablePolicy, resources: Resources) -> Self {
        let (cores, memory) = (OnceLock::new(), OnceLock::new());
        Self { resources, tables, cores, memory, has_warned_of_memory: false.into() }
    }

    pub fn threads(&self) -> usize {
        self.resources.threads.unwrap_or_else(|| *self.cores.get_or_init(parallel::cores)).max(1)
    }

    /// All threads and all memory.
    pub fn budget<'a>(&self, control: &Control<'a>) -> Budget<'a> {
        let default = || (platform::free_memory() as f64 * FREE_MEMORY_SHARE) as u64;
        let wanted = || self.resources.memory.unwrap_or_else(default);
        let allowed = || platform::allocatable(self.threads()).unwrap_or(u64::MAX);
        let memory = *self.memory.get_or_init(|| wanted().min(allowed()));
        Budget { control: *control, threads: self.threads(), memory }
    }

    /// All threads, and one call's part of the memory that the tables leave.
    pub fn search_budget<'a>(&self, control: &Control<'a>) -> Budget<'a> {
        let budget = self.budget(control);
        let calls = self.resources.concurrency.max(1) as u64;
        Budget {
            memory: (self.tables.spare_memory(&budget) / calls).max(LEAST_SEARCH_MEMORY),
            ..budget
        }
    }

    /// The most moves in a solution that leaves the memory to search for a shorter one.
    pub fn longest_to_shorten(&self, control: &Control) -> usize {
        (self.search_budget(control).memory / BYTES_PER_MOVE).try_into().unwrap_or(usize::MAX)
    }

    /// Checks the memory for an answer of up to so many bytes, before it is made.
    ///
    /// It fails if the system would refuse that memory. If only the cap is too low, the work goes on
    /// after a warning, since every board is to get an answer.
    pub fn check_room_for_answer(&self, bytes: usize, control: &Control) -> Result<(), Error> {
        let bytes = bytes as u64;
        if bytes <= LEAST_SEARCH_MEMORY || bytes <= self.search_budget(control).memory {
            return Ok(());
        }
        let (needed, allowed) = (PROCESS_OVERHEAD + bytes, self.budget(control).memory);
        if !memory::is_obtainable(needed) {
            return Err(Error::Memory { needed, allowed });
        }
        self.warn_once(control, || {
            let (needed, allowed) = (format_bytes(needed), format_bytes(allowed));
            format!(
                "the answer for this board needs up to {needed} of memory, though {allowed} are \
                 allowed; there may be no room to search for a shorter solution"
            )
        });
        Ok(())
    }

    /// Runs a search for a shorter solution, if there is time and the solutions fit in memory.
    pub fn shorten_with<P: Instance>(
        &self,
        search: fn(&mut Bounds<P>, &Budget),
        bounds: &mut Bounds<P>,
        control: &Control,
    ) {
        let moves = bounds.moves().map_or(0, <[_]>::len);
        if moves > self.longest_to_shorten(control) {
            self.warn_once(control, || {
                format!(
                    "the search for a shorter solution is left out: it needs {} of memory, and {} \
                     are allowed",
                    format_bytes(PROCESS_OVERHEAD + BYTES_PER_MOVE * moves as u64),
                    format_bytes(self.budget(control).memory),
                )
            });
        } else if !control.expired() {
            search(bounds, &self.search_budget(control));
        }
    }

    fn warn_once(&self, control: &Control, warning: impl FnOnce() -> String) {
        if !self.has_warned_of_memory.swap(true, Relaxed) {
            control.report(Event::Warning(&warning()));
        }
    }
}
