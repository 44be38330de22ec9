//! Running under `ulimit -v` or `ulimit -d`, which only Linux enforces.

/// Keeps the allocator's reserves within a limit on addresses, and ends with an error if it is hit.
pub fn respect_address_limit() {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, getrlimit};
        if [Resource::As, Resource::Data].into_iter().any(|it| getrlimit(it).current.is_some()) {
            share_one_heap();
            exit_if_an_allocation_fails();
        }
    }
}

/// Otherwise glibc reserves 64 MiB for each thread whenever that fits, which can leave none for the work.
#[cfg(target_os = "linux")]
fn share_one_heap() {
    #[cfg(target_env = "gnu")]
    // SAFETY: `mallopt` takes the allocator's lock, and this setting only steers heaps that are
    // yet to be made. Without it, two threads take 128 MiB of a limit of 146.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// Large allocations are planned, and refused in words. But any small one may be the one that hits the
/// limit, and Rust then aborts with no stable way to step in but the signal. A panic still aborts.
#[cfg(target_os = "linux")]
fn exit_if_an_allocation_fails() {
    use signal_hook::low_level;

    const MESSAGE: &[u8] =
        b"error: out of memory; `ulimit -v` or `ulimit -d` is too low for this\n";
    let stderr = std::io::stderr();
    let handler = move || {
        if !std::thread::panicking() {
            let _ = rustix::io::write(&stderr, MESSAGE);
            low_level::exit(crate::error::Status::No as _);
        }
    };
    // SAFETY: the handler reads a counter, writes to a descriptor and exits. It neither allocates nor locks.
    let _ = unsafe { low_level::register(libc::SIGABRT, handler) };
}
