//! Runs a program once: feeds it, keeps its output, and measures its time and memory.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use wait4::Wait4;

use super::processes::{self, ProcessGroup};
use crate::error::CommandError;
use crate::output::screen::Screen;

/// How often memory and Ctrl-C are checked. A look at all processes takes a few milliseconds.
const POLL: Duration = Duration::from_millis(50);
/// A program is stopped only at these multiples of its limits, since its answer and its real needs
/// say more than that it passed them.
const TIME_MARGIN: u32 = 2;
const MEMORY_MARGIN: u64 = 8;
/// Room for the longest way that a depth-first search of 3x3 can find, in words.
const MAX_OUTPUT: usize = 1 << 20;
/// The end of standard error is kept, since that is where a crash is explained.
const ERRORS_KEPT: usize = 4 << 10;
/// Pipes end as soon as all processes have. Only one that has escaped can hold them this long.
const PIPE_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub struct RunLimits {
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
    pub elapsed: Duration,
    pub processor_time: Duration,
    /// The most resident memory of any one of its processes.
    pub peak_bytes: u64,
}

pub struct Program<'a> {
    /// The program and its arguments.
    pub command: &'a [OsString],
    pub limits: RunLimits,
}

impl Program<'_> {
    /// Runs the program. When this returns, even on Ctrl-C, none of its processes is left.
    pub fn run(&self, input: &str, screen: &Screen) -> Result<Run, CommandError> {
        screen.check()?;
        let run = self.try_run(input.into(), screen);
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

    fn try_run(&self, input: String, screen: &Screen) -> io::Result<Run> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (earlier, start) = (processes::running(), Instant::now());
        let (mut child, mut group) = ProcessGroup::spawn(&mut command, earlier)?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.expect("all three are piped");
        // A program need not read its input.
        in_background(move || stdin.write_all(input.as_bytes()))?;
        let output = in_background(move || first_bytes(stdout))?;
        let errors = in_background(move || last_bytes(stderr))?;
        let exit = in_background(move || Ok((child.wait4()?, start.elapsed())))?;

        let (mut peak_bytes, mut is_stopped) = (0, false);
        let (usage, elapsed) = loop {
            if let Ok(exit) = exit.recv_timeout(POLL) {
                break exit?;
            }
            peak_bytes = peak_bytes.max(group.largest_memory());
            if screen.check().is_err()
                || start.elapsed() > self.limits.time.saturating_mul(TIME_MARGIN)
                || peak_bytes > self.limits.memory.saturating_mul(MEMORY_MARGIN)
            {
                group.kill();
                is_stopped = true;
            }
        };
        drop(group);
        let bytes = |pipe: Receiver<io::Result<Vec<u8>>>| {
            let escaped =
                |_| io::Error::other("a process that it started has escaped, and holds its output");
            pipe.recv_timeout(PIPE_TIME).map_err(escaped)?
        };
        let output = bytes(output)?;
        Ok(Run {
            status: (!is_stopped).then_some(usage.status),
            is_flooded: output.len() > MAX_OUTPUT,
            output: String::from_utf8_lossy(&output).into(),
            errors: String::from_utf8_lossy(&bytes(errors)?).into(),
            elapsed,
            processor_time: usage.rusage.utime + usage.rusage.stime,
            peak_bytes: peak_bytes.max(usage.rusage.maxrss),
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
