//! Starts a program so that its own use of time and memory can be measured, and so that nothing of
//! it is left running afterwards.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, ExitStatus};
use std::time::Duration;

#[cfg(unix)]
pub use unix::{ProcessGroup, prepare};
#[cfg(windows)]
pub use windows::{ProcessGroup, prepare};

/// The standard streams of a program.
pub struct Pipes {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

/// How a program ended, and what it used together with the children that it waited for.
pub struct Exit {
    pub status: ExitStatus,
    pub processor_time: Duration,
    pub peak_bytes: u64,
}

impl Pipes {
    fn of(child: &mut Child) -> Self {
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((stdin, stdout), stderr) = pipes.expect("all three are piped");
        Self { stdin, stdout, stderr }
    }
}
