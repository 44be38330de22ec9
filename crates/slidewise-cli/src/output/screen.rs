//! Everything that goes out: answers to standard output; errors, notes and progress to standard
//! error; and the exit status.
//!
//! Answers are buffered. While there is real work, a ticker thread flushes them, draws the progress
//! and passes Ctrl-C on, so that quick answers cost no system call and slow ones are not held back.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Once, Weak};
use std::thread;
use std::time::Duration;

use console::style;
use serde::Serialize;
use slidewise::{Cancel, Event, Options};

use crate::error::{CommandError, Status};
use crate::output::progress::ProgressLine;
use crate::output::stdout::{self, Out};
use crate::system::interrupt::Interrupt;
use crate::system::lock::lock;

/// About a frame of a display, so that neither answers nor Ctrl-C seem to lag.
const TICK: Duration = Duration::from_millis(15);
/// After Ctrl-C has gone unheeded for this many ticks, a second one ends the process.
const TICKS_TO_STOP: u32 = 20;

/// A proof with this much left gets the note [`LONG_PROOF`], since few users would wait unasked.
const LONG_PROOF_TIME: Duration = Duration::from_secs(60);
const LONG_PROOF: &str =
    "this proof is likely to take over a minute; `slidewise solve` gives a short solution now";

pub struct Screen {
    out: Mutex<Out>,
    pub progress: ProgressLine,
    interrupt: Interrupt,
    cancel: Cancel,
    ticker: Once,
    status: Mutex<Status>,
    /// The kinds of note that have been given, each of which is given once.
    told: Mutex<HashSet<String>>,
    table_wanted: AtomicBool,
}

impl Screen {
    pub fn new() -> Arc<Self> {
        let interrupt = Interrupt::install();
        Arc::new(Self {
            out: Mutex::new(stdout::open(interrupt.clone())),
            progress: ProgressLine::new(),
            interrupt,
            cancel: Cancel::new(),
            ticker: Once::new(),
            status: Mutex::new(Status::Answered),
            told: Mutex::default(),
            table_wanted: AtomicBool::new(false),
        })
    }

    /// Makes work under `options` report to this screen, and stop on Ctrl-C.
    pub fn attach(self: &Arc<Self>, options: Options) -> Options {
        let (screen, proving) = (self.clone(), options.optimal);
        options.cancel(self.cancel.clone()).observe(move |event| screen.observe(&event, proving))
    }

    fn observe(&self, event: &Event<'_>, proving: bool) {
        match *event {
            Event::Warning(warning) => self.warn_once(warning, warning),
            Event::TableWanted => self.table_wanted.store(true, Relaxed),
            Event::Searching { remaining: Some(left), .. }
                if proving && left >= LONG_PROOF_TIME && self.is_first("long proof") =>
            {
                // The first estimate is too rough to quote, since better tables may follow.
                self.note(LONG_PROOF);
            }
            _ => {}
        }
        self.progress.observe(event);
    }

    /// Whether this is the first time that `kind` has come up.
    pub fn is_first(&self, kind: &str) -> bool {
        lock(&self.told).insert(kind.into())
    }

    /// Whether the solver has missed a table since this was last asked.
    pub fn take_table_wanted(&self) -> bool {
        self.table_wanted.swap(false, Relaxed)
    }

    /// Starts the ticker, before work that may take longer than starting a thread.
    pub fn watch(self: &Arc<Self>) {
        self.ticker.call_once(|| {
            let screen = Arc::downgrade(self);
            // Without a ticker the answers are still right, and Ctrl-C ends the process.
            if thread::Builder::new().spawn(move || tick(&screen)).is_err() {
                self.interrupt.stop_waiting();
            }
        });
    }

    /// Writes to standard output.
    #[inline]
    pub fn print(
        &self,
        write: impl FnOnce(&mut Out) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        let mut out = lock(&self.out);
        self.progress.make_way(|| write(&mut out))
    }

    /// Writes a record to standard output, as a line of JSON.
    pub fn print_json(&self, record: impl Serialize) -> Result<(), CommandError> {
        self.print(|out| stdout::write_json(out, record))
    }

    pub fn flush(&self) -> Result<(), CommandError> {
        self.print(|out| Ok(out.flush()?))
    }

    /// Fails if the command should end now.
    #[inline]
    pub fn check(&self) -> Result<(), CommandError> {
        if self.interrupt.is_pressed() || self.cancel.is_cancelled() {
            return Err(CommandError::Interrupted);
        }
        Ok(())
    }

    /// Waits for input, once everything that is known has been printed.
    pub fn wait<T>(&self, read: impl FnOnce() -> T) -> Result<T, CommandError> {
        self.flush()?;
        self.progress.pause(|| self.interrupt.blocking(|| self.check().map(|()| read())))
    }

    /// Raises the exit status.
    pub fn raise(&self, status: Status) {
        let mut highest = lock(&self.status);
        *highest = status.max(*highest);
    }

    pub fn error(&self, status: Status, message: impl Display) {
        self.raise(status);
        self.tell(style("error:").red(), message);
    }

    /// Gives a warning, unless one of its `kind` has been given.
    pub fn warn_once(&self, kind: &str, message: impl Display) {
        if self.is_first(kind) {
            self.tell(style("warning:").yellow(), message);
        }
    }

    pub fn note(&self, message: impl Display) {
        self.tell(style("note:").cyan(), message);
    }

    fn tell(&self, label: console::StyledObject<&str>, message: impl Display) {
        let line = format!("{} {}\n", label.bold().for_stderr(), printable(&message.to_string()));
        // Earlier answers come first. A failure to write them shows again at the next flush, and
        // there is nowhere to report one of standard error.
        let _ = self.print(|out| {
            let _ = out.flush();
            self.progress.hide();
            Ok(io::stderr().write_all(line.as_bytes())?)
        });
    }

    /// Ends the output, and gives the exit status, unless a signal ends the process.
    pub fn finish(&self, outcome: Result<(), CommandError>) -> Status {
        self.progress.end();
        let stop = match (outcome, self.flush()) {
            (Ok(()) | Err(CommandError::Interrupted), flushed) => flushed.err(),
            (Err(stop), _) => Some(stop),
        };
        match stop {
            Some(CommandError::Failed(..)) if self.interrupt.is_pressed() => {}
            Some(CommandError::Failed(status, reason)) => self.error(status, reason),
            Some(CommandError::Fatal(reason)) => self.error(Status::Bad, reason),
            Some(CommandError::Interrupted | CommandError::Closed) | None => {}
        }
        self.interrupt.pass_on();
        if self.interrupt.is_pressed() { Status::Interrupted } else { *lock(&self.status) }
    }
}

fn tick(screen: &Weak<Screen>) {
    let mut unheeded = 0;
    loop {
        thread::sleep(TICK);
        let Some(screen) = screen.upgrade() else { return };
        if screen.interrupt.is_pressed() {
            screen.cancel.cancel();
            unheeded += 1;
        }
        if unheeded == TICKS_TO_STOP {
            screen.interrupt.stop_waiting();
        }
        // Whoever holds the lock is writing, and a bar must not land amid that.
        let Ok(mut out) = screen.out.try_lock() else { continue };
        if !out.buffer().is_empty() && screen.progress.make_way(|| out.flush()).is_err() {
            screen.cancel.cancel();
        }
        screen.progress.draw();
    }
}

/// Text that a terminal shows as it is, although it may quote a file's name.
pub fn printable(text: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| if is_unsafe(c) { c.escape_debug().to_string() } else { c.into() })
        .collect()
}
