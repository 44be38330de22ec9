//! State that survives a `fork`, as Python's `multiprocessing` makes one.
//!
//! A child has only the thread that forked. A lock that another thread held at that moment stays
//! locked for good, and work that it had claimed is never done. So a child never uses its parent's
//! state: it gets its own, with whatever it can copy without waiting.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// It is greater in a child than in its parent.
static FORKS: AtomicU32 = AtomicU32::new(0);

/// A `T` for each process.
pub(crate) struct PerProcess<T> {
    forks: u32,
    value: T,
    child: OnceLock<Box<Self>>,
}

impl<T> PerProcess<T> {
    pub fn new(value: T) -> Self {
        #[cfg(unix)]
        count_forks();
        Self { forks: FORKS.load(Relaxed), value, child: OnceLock::new() }
    }

    /// The value of this process. In a new child, `inherit` makes it from the parent's.
    pub fn get(&self, inherit: impl Fn(&T) -> T) -> &T {
        let (forks, mut generation) = (FORKS.load(Relaxed), self);
        while generation.forks != forks {
            let make = || Box::new(Self::new(inherit(&generation.value)));
            generation = generation.child.get_or_init(make);
        }
        &generation.value
    }
}

/// Makes [`FORKS`] count. Two threads may both do so, which does no harm, and neither waits.
#[cfg(unix)]
fn count_forks() {
    static IS_COUNTING: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
    extern "C" fn in_child() {
        FORKS.fetch_add(1, Relaxed);
    }
    if !IS_COUNTING.load(Relaxed) {
        // SAFETY: the handler only adds to an atomic, which is allowed in the child of a fork. Asking
        // the system for the process's number instead would double the time of a 3x3 distance.
        let status = unsafe { libc::pthread_atfork(None, None, Some(in_child)) };
        IS_COUNTING.store(status == 0, Relaxed);
    }
}
