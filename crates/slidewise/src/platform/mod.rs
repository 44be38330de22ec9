//! All that depends on the machine: threads, the clock, memory and files. A browser has few of them.

pub(crate) mod clock;
pub(crate) mod files;
pub(crate) mod fork;
#[cfg(target_os = "linux")]
mod linux;
pub(crate) mod memory;
pub(crate) mod parallel;

pub(crate) use web_time::Instant;

/// The free memory of a system that does not tell.
#[cfg(not(target_family = "wasm"))]
const ASSUMED_FREE: u64 = 1 << 30;

/// The bytes that are free on the machine, or in this job or container if that has fewer.
#[cfg(target_os = "linux")]
pub(crate) fn free_memory() -> u64 {
    let root = std::path::Path::new("/");
    let free = linux::machine_memory(root).unwrap_or(ASSUMED_FREE);
    free.min(linux::cgroup_memory(root).unwrap_or(free))
}

/// The bytes that are free on the machine.
#[cfg(not(any(target_os = "linux", target_family = "wasm")))]
pub(crate) fn free_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    Some(system.available_memory()).filter(|&free| free > 0).unwrap_or(ASSUMED_FREE)
}

/// The bytes that a page can count on, on a phone too.
#[cfg(target_family = "wasm")]
pub(crate) fn free_memory() -> u64 {
    320 << 20
}

/// The most bytes to plan with under `ulimit -v` or `ulimit -d`: two thirds of what is left beside
/// the allocator's reserves for so many threads. Only Linux enforces those limits.
pub(crate) fn allocatable(threads: usize) -> Option<u64> {
    /// The address space that glibc's allocator reserves for a thread.
    const ARENA: u64 = 64 << 20;
    #[cfg(target_os = "linux")]
    let left = linux::address_space(std::path::Path::new("/"));
    #[cfg(not(target_os = "linux"))]
    let left: Option<u64> = None;
    left.map(|left| (left - (ARENA * threads as u64).min(left / 2)) / 3 * 2)
}

/// Starts to load the cache line of `value`, so that a later read need not wait.
#[inline(always)]
pub(crate) fn prefetch<T>(value: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch cannot fault at any address, and every x86-64 processor has SSE.
    // It more than doubles the speed of searches in large tables.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(value.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: nor can this one fault, and it changes nothing that a program can see. Rust has no
    // stable intrinsic for it.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) value, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = value;
}
