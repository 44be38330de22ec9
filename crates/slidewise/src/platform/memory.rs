//! Large blocks of memory, on huge pages where the system offers them.

use std::ops::{Deref, DerefMut};

#[cfg(not(target_family = "wasm"))]
const HUGE_PAGE: usize = 2 << 20;
/// From this size on, clearing a whole huge page takes less time than faulting in small ones.
#[cfg(not(target_family = "wasm"))]
const WORTH_HUGE_PAGES: usize = 5 << 18;

/// Zeroed memory, aligned for `u128`.
pub(crate) struct Buffer {
    memory: Allocation,
    words: usize,
}

enum Allocation {
    Heap(Vec<u128>),
    #[cfg(not(target_family = "wasm"))]
    Pages(memmap2::MmapMut),
}

impl Buffer {
    /// `words` zeros, or `None` if the system has no room.
    pub fn zeroed(words: usize) -> Option<Self> {
        #[cfg(not(target_family = "wasm"))]
        if let bytes @ WORTH_HUGE_PAGES.. = words.checked_mul(size_of::<u128>())? {
            // Linux aligns a mapping to huge pages only if its size is a whole number of them.
            let pages =
                memmap2::MmapMut::map_anon(bytes.checked_next_multiple_of(HUGE_PAGE)?).ok()?;
            #[cfg(target_os = "linux")]
            let _ = pages.advise(memmap2::Advice::HugePage);
            return Some(Self { memory: Allocation::Pages(pages), words });
        }
        let mut heap = Vec::new();
        heap.try_reserve_exact(words).ok()?;
        heap.resize(words, 0);
        Some(Self { memory: Allocation::Heap(heap), words })
    }

    /// Keeps only the first `words`, though it frees no memory.
    pub fn truncate(&mut self, words: usize) {
        self.words = self.words.min(words);
    }
}

impl Deref for Buffer {
    type Target = [u128];

    #[inline]
    fn deref(&self) -> &[u128] {
        match &self.memory {
            Allocation::Heap(words) => &words[..self.words],
            #[cfg(not(target_family = "wasm"))]
            Allocation::Pages(pages) => &bytemuck::cast_slice(pages)[..self.words],
        }
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u128] {
        match &mut self.memory {
            Allocation::Heap(words) => &mut words[..self.words],
            #[cfg(not(target_family = "wasm"))]
            Allocation::Pages(pages) => &mut bytemuck::cast_slice_mut(pages)[..self.words],
        }
    }
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        bytemuck::cast_slice(self)
    }
}

/// Whether the system would now give this process `bytes` more: they are free, and no limit such as
/// `ulimit -v` forbids them.
pub(crate) fn is_obtainable(bytes: u64) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_granted = usize::try_from(bytes).is_ok_and(|it| probe.try_reserve_exact(it).is_ok());
    // Or else the compiler drops an allocation that nothing uses.
    std::hint::black_box(&probe);
    is_granted && bytes <= super::free_memory()
}
