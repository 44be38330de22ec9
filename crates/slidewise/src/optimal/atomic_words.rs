//! A large array of words that threads share.

use std::sync::atomic::AtomicU64;

use crate::platform::memory::Buffer;

/// The words are on huge pages, and cost nothing until they are used.
pub(super) struct AtomicWords {
    start: *const AtomicU64,
    count: usize,
    _owner: Buffer,
}

// SAFETY: it owns its words, and gives them out only as atomics.
unsafe impl Send for AtomicWords {}
// SAFETY: likewise.
unsafe impl Sync for AtomicWords {}

impl AtomicWords {
    /// `None` if the system has no room.
    pub fn zeroed(count: usize) -> Option<Self> {
        let mut buffer = Buffer::zeroed(count.div_ceil(2))?;
        Some(Self { start: buffer.as_mut_ptr().cast(), count, _owner: buffer })
    }

    #[inline(always)]
    pub fn get(&self) -> &[AtomicU64] {
        // SAFETY: the buffer holds so many aligned words, which stay where they are and have no
        // other user.
        unsafe { std::slice::from_raw_parts(self.start, self.count) }
    }
}
