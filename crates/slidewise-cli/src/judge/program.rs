//! Runs a program once: feeds it, keeps its output, and measures its time and memory.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use super::launch::{Pipes, ProcessGroup};
use super::processes::Process;
use crate::error::CommandError;
use crate::output::screen::Screen;

/// How often time, memory and Ctrl-C are checked.
const POLL: Duration = Duration::from_millis(50);
/// A program is stopped only at this multiple of its memory limit, since its answer and its real
/// needs say more than that it passed the limit.
const MEMORY_MARGIN: u64 = 8;
/// A program may do nothing for this multiple of its time limit, or for `LEAST_WAIT` if that is more.
const WAIT_MARGIN: u32 = 2;
const LEAST_WAIT: Duration = Duration::from_secs(2);
/// Room for the longest way that a depth-first search of 3x3 can find, in words.
const MAX_OUTPUT: usize = 1 << 20;
/// The end of standard error is kept, since that is where a crash is explained.
const ERRORS_KEPT: usize = 4 << 10;
/// Pipes end as soon as all processes have. Only one that has escaped can hold them this long.
const PIPE_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub struct RunLimits {
    /// Processor time.
    pub time: Duration,
    pub memory: u64,
}

pub struct Run {
    /// How the program ended, unless it was stopped.
    pub status: Option<ExitStatus>,
    pub output: String,
    /// Whether there was more output than is kept.
    pub is_flooded: bool,
    pub errors: String,
    pub usage: Usage,
}

/// What a program's processes have used.
#[derive(Default)]
pub struct Usage {
    /// The sum over all processes and threads.
    pub processor_time: Duration,
    /// The time in which none of them computed or was ready to.
    pub waiting_time: Duration,
    /// The most resident memory of any one process.
    pub peak_bytes: u64,
}

impl Usage {
    /// Takes in the state of the processes, one `POLL` after the last.
    fn update(&mut self, processes: &[Process]) {
        let time = processes.iter().map(|process| process.processor_time).sum();
        if time <= self.processor_time && !processes.iter().any(Process::is_ready_to_run) {
            self.waiting_time += POLL;
        }
        self.processor_time = self.processor_time.max(time);
        let sizes = processes.iter().map(|process| process.resident_bytes);
        self.peak_bytes = sizes.fold(self.peak_bytes, u64::max);
    }

    pub fn has_waited_too_long(&self, limits: RunLimits) -> bool {
        self.waiting_time > limits.time.saturating_mul(WAIT_MARGIN).max(LEAST_WAIT)
    }
}

pub struct Program<'a> {
    /// The program and its arguments.
    pub command: &'a [OsString],
    pub limits: RunLimits,
}

impl Program<'_> {
    /// Runs the program, and stops it at `time_margin` times its time limit. When this returns, even
    /// on Ctrl-C, none of its processes is left.
    pub fn run(&self, input: &str, time_margin: u32, screen: &Screen) -> Result<Run, CommandError> {
        screen.check()?;
        let must_stop = |usage: &Usage| {
            screen.check().is_err()
                || usage.processor_time > self.limits.time.saturating_mul(time_margin)
                || usage.peak_bytes > self.limits.memory.saturating_mul(MEMORY_MARGIN)
                || usage.has_waited_too_long(self.limits)
        };
        let run = self.try_run(input.into(), must_stop);
        screen.check()?;
        run.map_err(|error| {
            let name = self.command[0].to_string_lossy();
            let hint = match error.kind() {
                io::ErrorKind::NotFound if name.contains(' ') => {
                    "; no shell reads the command, so give its words without quotes"
                }
                io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied => {
                    "; give the command that runs your program, such as ./a.out or python3 mine.py"
                }
                _ => "",
            };
            CommandError::bad(format!("cannot run {name:?}: {error}{hint}"))
        })
    }

    fn try_run(&self, input: String, must_stop: impl Fn(&Usage) -> bool) -> io::Result<Run> {
        let (mut group, Pipes { mut stdin, stdout, stderr }, wait) =
            ProcessGroup::spawn(self.command)?;
        // A program need not read its input.
        in_background(move || stdin.write_all(input.as_bytes()))?;
        let output = in_background(move || first_bytes(stdout))?;
        let errors = in_background(move || last_bytes(stderr))?;
        let exit = in_background(wait)?;

        let (mut usage, mut is_stopped) = (Usage::default(), false);
        let exit = loop {
            if let Ok(exit) = exit.recv_timeout(POLL) {
                break exit?;
            }
            usage.update(&group.descendants.list());
            if must_stop(&usage) {
                group.kill();
                is_stopped = true;
            }
        };
        drop(group);
        usage.processor_time = usage.processor_time.max(exit.processor_time);
        usage.peak_bytes = usage.peak_bytes.max(exit.peak_bytes);

        let bytes = |pipe: Receiver<io::Result<Vec<u8>>>| {
            let escaped =
                |_| io::Error::other("a process that it started has escaped, and holds its output");
            pipe.recv_timeout(PIPE_TIME).map_err(escaped)?
        };
        let text = |bytes: &[u8]| encoding_rs::UTF_8.decode(bytes).0.into_owned();
        let (output, errors) = (bytes(output)?, text(&bytes(errors)?));
        if let Some(error) = ProcessGroup::failure_to_start(&exit, &errors) {
            return Err(error);
        }
        Ok(Run {
            status: (!is_stopped).then_some(exit.status),
            output: text(&output),
            is_flooded: output.len() > MAX_OUTPUT,
            errors,
            usage,
        })
    }
}

fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> io::Result<Receiver<io::Result<T>>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || _ = sender.send(work()))?;
    Ok(receiver)
}

/// Reads up to one byte more than is allowed. The pipe is then closed, which ends most floods.
fn first_bytes(pipe: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.take(MAX_OUTPUT as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn last_bytes(mut pipe: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = VecDeque::new();
    while io::copy(&mut pipe.by_ref().take(ERRORS_KEPT as u64), &mut bytes)? > 0 {
        bytes.drain(..bytes.len().saturating_sub(ERRORS_KEPT));
    }
    Ok(bytes.into())
}
