//! Scoped threads. No pool outlives a call, so the library survives a `fork`.
//! With one thread, or in a browser, the work runs on the caller's thread.

use std::sync::Mutex;

/// The number of threads that can run at once.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Whether the caller's thread does all the work. In a browser, no code for other threads is compiled.
fn is_alone(threads: usize) -> bool {
    cfg!(target_family = "wasm") || threads <= 1
}

/// Runs `work` on up to `threads` threads, the caller's among them, and returns their results.
///
/// There are fewer if the system refuses more, so workers must take their jobs from a shared
/// source, and must not wait for a fixed number of others.
pub(crate) fn workers<R: Send>(threads: usize, work: impl Fn() -> R + Sync) -> Vec<R> {
    if is_alone(threads) {
        return vec![work()];
    }
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, &work).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        let mut results = vec![work()];
        for other in others {
            results.push(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

/// Applies `work` to each job on up to `threads` threads, and returns the results in order.
pub(crate) fn map<J: Send, R: Send>(
    threads: usize,
    jobs: impl IntoIterator<Item = J, IntoIter: Send>,
    work: impl Fn(J) -> R + Sync,
) -> Vec<R> {
    let jobs = jobs.into_iter();
    let threads = threads.min(jobs.size_hint().1.unwrap_or(usize::MAX));
    if is_alone(threads) {
        return jobs.map(work).collect();
    }
    let jobs = Mutex::new(jobs.enumerate());
    let next = || lock(&jobs).next();
    let done = workers(threads, || {
        std::iter::from_fn(next).map(|(index, job)| (index, work(job))).collect::<Vec<_>>()
    });
    let mut done: Vec<_> = done.into_iter().flatten().collect();
    tiny_sort::stable::sort_by_key(&mut done, |&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}

/// Locks a mutex. A panic elsewhere is already on its way to the caller, so poison adds nothing.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// A copy of what a mutex guards, or the default if it is locked.
pub(crate) fn copy_if_free<T: Clone + Default>(mutex: &Mutex<T>) -> Mutex<T> {
    Mutex::new(mutex.try_lock().map(|value| value.clone()).unwrap_or_default())
}
