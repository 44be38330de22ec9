//! Ctrl-C, and on Unix SIGTERM and SIGHUP. Each asks the work to stop and say what it knows, unless
//! there is nothing to wait for.
//!
//! The process then dies of the signal, since a shell ends a loop only if its command did. The
//! exception is a SIGINT that a program sent, which gets the exit status 130.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};

use signal_hook::low_level;

use crate::error::Status;

#[derive(Clone, Default)]
pub struct Interrupt(Arc<SignalState>);

#[derive(Default)]
struct SignalState {
    pressed: AtomicBool,
    /// The signal to die of, or 0.
    fatal: AtomicI32,
    blocked: AtomicBool,
    overdue: AtomicBool,
}

impl Interrupt {
    /// Takes over the signals. One that is ignored, as under `nohup`, stays so, and one that cannot
    /// be taken over keeps its usual effect.
    pub fn install() -> Self {
        let this = Self::default();
        install_handlers(&this.0);
        this
    }

    /// Whether any of the signals has come.
    pub fn is_pressed(&self) -> bool {
        self.0.pressed.load(SeqCst)
    }

    /// Runs I/O that may never return. Meanwhile, a signal ends the process at once.
    pub fn blocking<T>(&self, io: impl FnOnce() -> T) -> T {
        self.0.blocked.store(true, SeqCst);
        let result = io();
        self.0.blocked.store(false, SeqCst);
        result
    }

    /// Lets the next signal end the process at once.
    pub fn stop_waiting(&self) {
        self.0.overdue.store(true, SeqCst);
    }

    /// Dies of the signal that has come, if there is one to die of.
    pub fn pass_on(&self) {
        self.0.pass_on();
    }
}

/// Signal handlers call these, so they use only atomics and async-signal-safe functions.
impl SignalState {
    fn receive(&self) {
        self.pressed.store(true, SeqCst);
        if self.blocked.load(SeqCst) || self.overdue.load(SeqCst) {
            self.pass_on();
            low_level::exit(Status::Interrupted as c_int);
        }
    }

    fn pass_on(&self) {
        let signal @ 1.. = self.fatal.load(SeqCst) else { return };
        // The first process of a container cannot die of its own signal.
        if std::process::id() != 1 {
            let _ = low_level::emulate_default_handler(signal);
        }
        low_level::exit(128 + signal);
    }
}

#[cfg(unix)]
fn install_handlers(state: &Arc<SignalState>) {
    use libc::{SIGALRM, SIGHUP, SIGINT, SIGTERM};

    /// Nobody may be there to repeat a SIGTERM, so the process ends this long after it, even if its
    /// output is not being read. Docker waits ten seconds before it kills, and Slurm thirty.
    const GRACE_SECONDS: u32 = 5;

    // A write beyond `ulimit -f` then fails as one to a full disk does, in place of killing the
    // process. Unlike ignoring the signal, this is not passed on to the programs that it starts.
    // SAFETY: the handler does nothing.
    let _ = unsafe { low_level::register(libc::SIGXFSZ, || ()) };

    for signal in [SIGINT, SIGTERM, SIGHUP, SIGALRM].into_iter().filter(|&s| !is_ignored(s)) {
        let state = state.clone();
        let handler = move |info: &libc::siginfo_t| {
            if signal != SIGINT || is_from_terminal(info) {
                let _ = state.fatal.compare_exchange(0, signal, SeqCst, SeqCst);
            }
            match signal {
                SIGALRM => state.pass_on(),
                // SAFETY: `alarm` has no preconditions.
                SIGTERM | SIGHUP => _ = unsafe { libc::alarm(GRACE_SECONDS) },
                _ => {}
            }
            state.receive();
        };
        // SAFETY: the handler neither allocates, locks nor panics.
        let _ = unsafe { signal_hook_registry::register_sigaction(signal, handler) };
    }
}

#[cfg(not(unix))]
fn install_handlers(state: &Arc<SignalState>) {
    let state = state.clone();
    // SAFETY: the handler neither allocates, locks nor panics.
    let _ = unsafe { low_level::register(signal_hook::consts::SIGINT, move || state.receive()) };
}

#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`. With no new action, the call only reads the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(target_os = "linux")]
fn is_from_terminal(info: &libc::siginfo_t) -> bool {
    info.si_code == libc::SI_KERNEL
}

/// Other systems do not mark the terminal's signals. But only the parent can tell an exit status
/// from a death, so it is enough to know whether that sent the signal.
#[cfg(all(unix, not(target_os = "linux")))]
fn is_from_terminal(info: &libc::siginfo_t) -> bool {
    // SAFETY: the sender is a plain integer, which the system has set or zeroed.
    unsafe { info.si_pid() != libc::getppid() }
}
