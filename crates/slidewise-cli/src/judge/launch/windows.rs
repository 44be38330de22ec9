//! On Windows a program runs in a job, whose processes end when it is closed.

use std::ffi::OsString;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::process::{Command, Stdio};

use wait4::Wait4;

use super::{Exit, Pipes};
use crate::judge::processes::Descendants;

/// Windows needs no preparation to wait for children.
pub fn prepare() -> io::Result<()> {
    Ok(())
}

/// The processes of one run. They are killed when this is dropped.
pub struct ProcessGroup {
    job: Option<win32job::Job>,
    pub descendants: Descendants,
}

impl ProcessGroup {
    /// Starts `words`, and returns its pipes and a function that waits for its end.
    pub fn spawn(
        words: &[OsString],
    ) -> io::Result<(Self, Pipes, impl FnOnce() -> io::Result<Exit> + use<>)> {
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        let descendants = Descendants::from_now_on();
        let mut command = Command::new(&words[0]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.args(&words[1..]).spawn()?;
        // This fails if the program has ended already.
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize)
            && child.try_wait()?.is_none()
        {
            child.kill()?;
            return Err(error.into());
        }
        let pipes = Pipes::of(&mut child);
        let wait = move || {
            let wait4::ResUse { status, rusage } = child.wait4()?;
            let processor_time = rusage.utime + rusage.stime;
            Ok(Exit { status, processor_time, peak_bytes: rusage.maxrss })
        };
        Ok((Self { job: Some(job), descendants }, pipes, wait))
    }

    /// None, since [`spawn`](Self::spawn) reports every failure to start.
    pub fn failure_to_start(_: &Exit, _: &str) -> Option<io::Error> {
        None
    }

    /// Kills the processes, by closing their job.
    pub fn kill(&mut self) {
        self.job.take();
    }
}
