//! Keeps the allocator's reserves within `ulimit -v`.

/// Makes all threads share one heap if addresses are limited. Otherwise glibc reserves 64 MiB for
/// each thread whenever that fits, which can leave none for the work.
pub fn respect_address_limit() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if rustix::process::getrlimit(rustix::process::Resource::As).current.is_some() {
        // SAFETY: `mallopt` takes the allocator's lock, and this setting only steers heaps that are
        // yet to be made. Without it, two threads take 128 MiB of a limit of 146.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}
