//! On Unix a program runs in a process group of its own. A process can leave its group, so on Linux
//! the judge also adopts orphans, which it then finds among its own descendants.
//!
//! Linux counts the memory of whoever starts a program in that program's peak, and the judge may
//! hold tables or live in a Python process. So a shell, which is smaller than any program, starts
//! it and exits. The judge adopts the program, and reads its usage when it ends.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitOptions};

use super::{Exit, Pipes};
use crate::judge::processes::Descendants;

const SHELL: &str = "/bin/sh";
/// Leads the process group, and kills it when its input ends. That happens if the judge is killed.
const GUARD: &str = "read -r line; kill -s KILL 0";
/// Prints the id of a new process, which runs the arguments once it has read a line. The shell does
/// not interpret the arguments.
const STARTER: &str = r#"exec 3<&0; { read -r slidewise_line && exec "$@"; } <&3 3<&- & echo $!"#;
/// The name with which the starter signs its errors.
const STARTER_NAME: &str = "slidewise-starter";
/// The bytes in a unit of `ru_maxrss`.
const MAXRSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

/// Lets the judge wait for its children. If SIGCHLD is ignored, the system discards their statuses.
pub fn prepare() -> io::Result<()> {
    signal_hook::flag::register(libc::SIGCHLD, Default::default()).map(drop)
}

/// The processes of one run. They are killed when this is dropped.
pub struct ProcessGroup {
    guard: Child,
    pub descendants: Descendants,
}

impl ProcessGroup {
    /// Starts `words`, and returns its pipes and a function that waits for its end.
    pub fn spawn(
        words: &[OsString],
    ) -> io::Result<(Self, Pipes, impl FnOnce() -> io::Result<Exit> + use<>)> {
        let mut guard = Command::new(SHELL);
        guard.args(["-c", GUARD]).process_group(0);
        let guard = guard.stdin(Stdio::piped()).stdout(Stdio::null()).spawn();
        let guard = guard.map_err(|error| io::Error::other(format!("{SHELL}: {error}")))?;
        let group = Self { guard, descendants: Descendants::from_now_on() };

        let is_adopted = adopt_orphans();
        let starter = [SHELL, "-c", STARTER, STARTER_NAME].map(OsString::from);
        let words = [if is_adopted { &starter[..] } else { &[] }, words].concat();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).process_group(group.guard.id() as i32);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let (mut pipes, mut id) = (Pipes::of(&mut child), child.id());
        if is_adopted {
            let mut line = String::new();
            BufReader::new(&mut pipes.stdout).read_line(&mut line)?;
            // The shell must be gone before the program can end, or it could take the status.
            child.wait()?;
            id = line.trim().parse().map_err(|_| io::Error::other("no process can be started"))?;
            pipes.stdin.write_all(b"\n")?;
        }
        let inherits_peak = cfg!(target_os = "linux") && !is_adopted;
        Ok((group, pipes, move || wait(id, inherits_peak)))
    }

    /// Why the program never started, if its exit and its standard error show that.
    pub fn failure_to_start(exit: &Exit, errors: &str) -> Option<io::Error> {
        // POSIX fixes these statuses of a shell's `exec`.
        match exit.status.code().filter(|_| errors.starts_with(STARTER_NAME))? {
            126 => Some(io::Error::from_raw_os_error(libc::EACCES)),
            127 => Some(io::Error::from_raw_os_error(libc::ENOENT)),
            _ => None,
        }
    }

    /// Kills the processes, and returns those that were descendants of the judge.
    pub fn kill(&mut self) -> Vec<Pid> {
        let descendants = self.descendants.list();
        let _ = rustix::process::kill_process_group(Pid::from_child(&self.guard), Signal::KILL);
        let pids = descendants.iter().filter_map(|process| Pid::from_raw(process.id as i32));
        pids.filter(|&pid| rustix::process::kill_process(pid, Signal::KILL).is_ok()).collect()
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let is_reaped =
            |&pid: &Pid| rustix::process::waitpid(Some(pid), WaitOptions::empty()).is_ok();
        // A process may have started another in the moment before it was killed.
        while self.kill().into_iter().filter(is_reaped).count() > 0 {}
        let _ = self.guard.wait();
    }
}

/// Makes the judge the parent of each descendant that loses its own, if the system allows that.
fn adopt_orphans() -> bool {
    #[cfg(target_os = "linux")]
    return rustix::process::set_child_subreaper(Some(rustix::process::getpid())).is_ok();
    #[cfg(not(target_os = "linux"))]
    false
}

/// Waits for a child that may be adopted, which the standard library cannot do. If it inherits
/// the judge's peak of memory, only a higher one is its own.
fn wait(id: u32, inherits_peak: bool) -> io::Result<Exit> {
    let mut status = 0;
    // SAFETY: zeros are a valid `rusage`, and the calls only write to the places given.
    let (usage, judges) = unsafe {
        let [mut usage, mut judges]: [libc::rusage; 2] = std::mem::zeroed();
        if libc::wait4(id as libc::pid_t, &mut status, 0, &mut usage) < 0
            || libc::getrusage(libc::RUSAGE_SELF, &mut judges) < 0
        {
            return Err(io::Error::last_os_error());
        }
        (usage, judges)
    };
    let is_own_peak = !inherits_peak || usage.ru_maxrss > judges.ru_maxrss;
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Ok(Exit {
        status: ExitStatus::from_raw(status),
        processor_time: time(usage.ru_utime) + time(usage.ru_stime),
        peak_bytes: if is_own_peak { usage.ru_maxrss as u64 * MAXRSS_UNIT } else { 0 },
    })
}
