//! Keeps track of a program together with all that it starts, so that none of it is left running.
//!
//! On Unix it gets a process group, and on Windows a job. A process can leave its group, so on Linux
//! the judge also adopts the orphans, which it then finds among its own descendants.

use std::collections::HashSet;
use std::io;
use std::process::{Child, Command};

#[cfg(unix)]
use rustix::process::{Pid, Signal, WaitOptions};

/// The processes of one run. They are killed when this is dropped.
pub struct ProcessGroup {
    /// All processes that ran before the program did. The judge can inherit children from a shell.
    earlier: HashSet<u32>,
    #[cfg(unix)]
    leader: Pid,
    #[cfg(windows)]
    job: Option<win32job::Job>,
}

struct Process {
    id: u32,
    parent: u32,
    resident_bytes: u64,
}

#[cfg(target_os = "linux")]
fn all_processes() -> Vec<Process> {
    let read = |entry: io::Result<std::fs::DirEntry>| {
        let id = entry.ok()?.file_name().to_str()?.parse().ok()?;
        let stat = std::fs::read(format!("/proc/{id}/stat")).ok()?;
        // The fields from the third on, as proc(5) counts them, follow the name, which may be anything.
        let fields = String::from_utf8_lossy(stat.rsplit(|&byte| byte == b')').next()?);
        let field = |number: usize| fields.split_whitespace().nth(number - 3)?.parse::<u64>().ok();
        let resident_bytes = field(24)? * rustix::param::page_size() as u64;
        Some(Process { id, parent: field(4)? as u32, resident_bytes })
    };
    std::fs::read_dir("/proc").into_iter().flatten().filter_map(read).collect()
}

#[cfg(not(target_os = "linux"))]
fn all_processes() -> Vec<Process> {
    use sysinfo::{ProcessRefreshKind, RefreshKind, System};

    let details =
        RefreshKind::nothing().with_processes(ProcessRefreshKind::nothing().with_memory());
    let process = |it: &sysinfo::Process| {
        Some(Process {
            id: it.pid().as_u32(),
            parent: it.parent()?.as_u32(),
            resident_bytes: it.memory(),
        })
    };
    System::new_with_specifics(details).processes().values().filter_map(process).collect()
}

/// The processes that run now.
pub fn running() -> HashSet<u32> {
    all_processes().iter().map(|process| process.id).collect()
}

impl ProcessGroup {
    /// The present descendants of the judge that came with the program.
    fn descendants(&self) -> Vec<Process> {
        let mut others = all_processes();
        others.retain(|process| !self.earlier.contains(&process.id));
        let (mut found, mut parents) = (Vec::new(), vec![std::process::id()]);
        while let Some(parent) = parents.pop() {
            for child in others.extract_if(.., |process| process.parent == parent) {
                parents.push(child.id);
                found.push(child);
            }
        }
        found
    }

    /// The resident memory of the largest process.
    pub fn largest_memory(&self) -> u64 {
        self.descendants().iter().map(|process| process.resident_bytes).max().unwrap_or(0)
    }
}

#[cfg(unix)]
impl ProcessGroup {
    pub fn spawn(command: &mut Command, earlier: HashSet<u32>) -> io::Result<(Child, Self)> {
        use std::os::unix::process::CommandExt;

        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        // Any such hook makes this a real fork. Otherwise the child shares the judge's memory until
        // it executes, and Linux counts the judge's peak as the child's: 200 MB after 4x4 tables.
        let before_exec = || {
            // The judge cannot clean up if it is killed outright.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::set_parent_process_death_signal(Some(Signal::KILL));
            Ok(())
        };
        // SAFETY: the hook makes at most one system call, and neither allocates nor locks.
        let child = unsafe { command.process_group(0).pre_exec(before_exec) }.spawn()?;
        let leader = Pid::from_child(&child);
        Ok((child, Self { earlier, leader }))
    }

    /// Kills the processes, and returns those that were descendants of the judge.
    pub fn kill(&mut self) -> Vec<Pid> {
        let descendants = self.descendants();
        let _ = rustix::process::kill_process_group(self.leader, Signal::KILL);
        let pids = descendants.iter().filter_map(|process| Pid::from_raw(process.id as i32));
        pids.filter(|&pid| rustix::process::kill_process(pid, Signal::KILL).is_ok()).collect()
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let is_reaped =
            |&pid: &Pid| rustix::process::waitpid(Some(pid), WaitOptions::empty()).is_ok();
        // A process may have started another in the moment before it was killed.
        while self.kill().into_iter().filter(is_reaped).count() > 0 {}
    }
}

#[cfg(windows)]
impl ProcessGroup {
    pub fn spawn(command: &mut Command, earlier: HashSet<u32>) -> io::Result<(Child, Self)> {
        use std::os::windows::io::AsRawHandle;

        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        let mut child = command.spawn()?;
        // This fails if the program has ended already.
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize)
            && child.try_wait()?.is_none()
        {
            child.kill()?;
            return Err(error.into());
        }
        Ok((child, Self { earlier, job: Some(job) }))
    }

    /// Kills the processes, by closing their job.
    pub fn kill(&mut self) {
        self.job.take();
    }
}
