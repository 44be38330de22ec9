//! A cache of *move tables*, through which a long single-tile search reads its pattern databases.
//!
//! One [entry](super::downhill) answers for all moves of a pattern's tiles, so the search keeps no
//! shapes, orders or regions. Whole tables of such entries would take 2 GB for each pattern of six
//! tiles. But a search comes back to the same placements again and again, so entries are worked out
//! when they are first needed.
//!
//! The cache is direct-mapped by the low bits of a key, and has two levels. All threads share a large
//! one, where an entry is one atomic word. Each also has a [`NearCache`], which is small enough to stay
//! in the processor's caches and answers most reads.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::atomic_words::AtomicWords;
use super::downhill::{Downhill, Keys, Request, is_entry_of};
use crate::budget::Budget;
use crate::platform::memory::Buffer;
use crate::platform::prefetch;
use crate::puzzle::Metric;
use crate::simd::Level;
use crate::tables::PatternHeuristic;

pub(super) const MOST_VIEWS: usize = 4;
/// The slots of a view in a [`NearCache`].
pub(super) const NEAR_SLOTS: usize = 1 << 16;
/// The same in the shared cache. With fewer, the misses cost more than the hits save. More save next
/// to no misses, in a search of any length.
const FEWEST_SLOTS: u64 = 1 << 19;
const MOST_SLOTS: u64 = 1 << 25;
/// A search with fewer nodes reads each entry too seldom to make up for working it out.
const FEWEST_NODES: f64 = 3e6;

/// The slots for each view that suit a search of so many nodes. The placements that it meets grow
/// about as this power of its nodes, and there are a few slots for each.
fn slots_for(nodes: f64) -> u64 {
    (32.0 * nodes.powf(2.0 / 3.0)) as u64
}

pub(super) struct MoveCache {
    pub heuristic: Arc<PatternHeuristic>,
    pub level: Level,
    pub keys: Vec<Keys>,
    /// The slots of each view in turn.
    slots: AtomicWords,
    pub slot_bits: u32,
}

impl MoveCache {
    /// The keys of each view, if these tables can have a cache.
    pub fn keys(heuristic: &PatternHeuristic) -> Option<Vec<Keys>> {
        let PatternHeuristic { family, views, .. } = heuristic;
        let suits = family.metric == Metric::Single && views.len() <= MOST_VIEWS;
        suits.then(|| views.iter().map(|view| Keys::new(family.size, view)).collect())?
    }

    /// The bits of a slot's number for a search of about so many nodes, if it gains from a cache and
    /// the budget has room for both levels.
    pub fn slot_bits_for(views: usize, nodes: f64, budget: &Budget) -> Option<u32> {
        let near = budget.threads * MOST_VIEWS * NEAR_SLOTS;
        let room = (budget.memory / size_of::<u64>() as u64).saturating_sub(near as u64);
        let slots = slots_for(nodes).min(room / views as u64).min(MOST_SLOTS);
        (nodes >= FEWEST_NODES && slots >= FEWEST_SLOTS).then(|| slots.ilog2())
    }

    /// `None` if these tables can have none, or the system has no room.
    pub fn new(heuristic: &Arc<PatternHeuristic>, slot_bits: u32) -> Option<Box<Self>> {
        assert!(slot_bits >= 8, "a slot's number gives the byte of the key that its entry lacks");
        let keys = Self::keys(heuristic)?;
        let (heuristic, slots) = (heuristic.clone(), AtomicWords::zeroed(keys.len() << slot_bits)?);
        Some(Box::new(Self { heuristic, level: Level::best(), keys, slots, slot_bits }))
    }

    #[inline(always)]
    fn slot(&self, view: usize, key: u32) -> &AtomicU64 {
        &self.slots.get()[(view << self.slot_bits) + key as usize % (1 << self.slot_bits)]
    }
}

/// One thread's level of the cache.
pub(super) struct NearCache<'a> {
    shared: &'a MoveCache,
    words: Buffer,
    downhill: Downhill<'a>,
    misses: Vec<Miss>,
    requests: Vec<Request<'a>>,
}

/// An entry that a [`NearCache`] lacks, and the caller's name for it.
#[derive(Clone, Copy)]
pub(super) struct Miss {
    pub view: usize,
    pub key: u32,
    pub name: usize,
}

/// The slot of a key among those of all views in a [`NearCache`].
#[inline(always)]
pub(super) fn near_slot(view: usize, key: u32) -> usize {
    view * NEAR_SLOTS + key as usize % NEAR_SLOTS
}

impl<'a> NearCache<'a> {
    /// `None` if there is no memory for it.
    pub fn new(shared: &'a MoveCache) -> Option<Self> {
        // Room for all views is a whole huge page.
        let words = Buffer::zeroed(MOST_VIEWS * NEAR_SLOTS / 2)?;
        let (misses, requests) = Default::default();
        Some(Self { shared, words, downhill: Downhill::new(), misses, requests })
    }

    #[inline(always)]
    pub fn slots(&self) -> &[u64] {
        bytemuck::must_cast_slice(&self.words)
    }

    /// Asks for an entry that it lacks.
    #[inline(always)]
    pub fn ask(&mut self, miss: Miss) {
        prefetch(self.shared.slot(miss.view, miss.key));
        self.misses.push(miss);
    }

    /// Takes in the entries that were asked for, and gives each with its name. They come from the
    /// shared level, or else are worked out and stored there.
    #[inline(always)]
    pub fn answer(&mut self, mut give: impl FnMut(usize, u64)) {
        let Self { shared, words, downhill, misses, requests } = self;
        let slots = bytemuck::must_cast_slice_mut(words);
        let mut take_in = |Miss { view, key, name }, entry| {
            slots[near_slot(view, key)] = entry;
            give(name, entry);
        };
        // The misses of both levels move to the front.
        for index in 0..misses.len() {
            let miss @ Miss { view, key, .. } = misses[index];
            match shared.slot(view, key).load(Relaxed) {
                entry if is_entry_of(entry, key) => take_in(miss, entry),
                _ => {
                    misses[requests.len()] = miss;
                    requests.push(Request { keys: &shared.keys[view], key, entry: 0 });
                }
            }
        }
        downhill.work_out(requests, shared.level);
        for (miss, Request { entry, .. }) in misses.drain(..).zip(requests.drain(..)) {
            shared.slot(miss.view, miss.key).store(entry, Relaxed);
            take_in(miss, entry);
        }
    }
}
