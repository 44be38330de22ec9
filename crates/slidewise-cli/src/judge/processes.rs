//! Watches a running program together with all the processes that it starts.

use std::collections::HashSet;
use std::time::Duration;

pub struct Process {
    pub id: u32,
    parent: u32,
    pub resident_bytes: u64,
    /// On Linux this includes the children that it has waited for.
    pub processor_time: Duration,
}

/// The descendants of the judge that came with a program.
pub struct Descendants {
    /// All processes that ran before the program did. The judge can inherit children from a shell.
    earlier: HashSet<u32>,
}

impl Descendants {
    pub fn from_now_on() -> Self {
        Self { earlier: system::processes(|_| true).iter().map(|process| process.id).collect() }
    }

    pub fn list(&self) -> Vec<Process> {
        let mut others = system::processes(|id| !self.earlier.contains(&id));
        let (mut found, mut parents) = (Vec::new(), vec![std::process::id()]);
        while let Some(parent) = parents.pop() {
            for child in others.extract_if(.., |process| process.parent == parent) {
                parents.push(child.id);
                found.push(child);
            }
        }
        found
    }
}

impl Process {
    /// Whether it is known to lack only a free processor or a disk's answer, as on a busy machine.
    pub fn is_ready_to_run(&self) -> bool {
        system::is_ready_to_run(self.id)
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::fs;
    use std::path::Path;
    use std::time::Duration;

    use super::Process;

    /// The `stat` file of a process or a thread.
    struct Stat(String);

    impl Stat {
        fn read(folder: &Path) -> Option<Self> {
            let bytes = fs::read(folder.join("stat")).ok()?;
            // The second field is the name in parentheses, which may hold any bytes.
            Some(Self(String::from_utf8_lossy(bytes.rsplit(|&byte| byte == b')').next()?).into()))
        }

        /// A field from the third on, by its number in proc(5).
        fn field(&self, number: usize) -> &str {
            self.0.split_whitespace().nth(number - 3).unwrap_or_default()
        }

        fn number(&self, field: usize) -> u64 {
            self.field(field).parse().unwrap_or_default()
        }
    }

    pub fn processes(is_wanted: impl Fn(u32) -> bool) -> Vec<Process> {
        let read = |entry: fs::DirEntry| {
            let id = entry.file_name().to_str()?.parse().ok().filter(|&id| is_wanted(id))?;
            let stat = Stat::read(&entry.path())?;
            let ticks: u64 = (14..=17).map(|field| stat.number(field)).sum();
            let milliseconds = ticks * 1000 / rustix::param::clock_ticks_per_second();
            Some(Process {
                id,
                parent: stat.number(4) as u32,
                resident_bytes: stat.number(24) * rustix::param::page_size() as u64,
                processor_time: Duration::from_millis(milliseconds),
            })
        };
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(read).collect()
    }

    pub fn is_ready_to_run(id: u32) -> bool {
        let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
        let mut stats = threads.filter_map(|thread| Stat::read(&thread.path()));
        stats.any(|stat| matches!(stat.field(3), "R" | "D"))
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::time::Duration;

    use sysinfo::{ProcessRefreshKind, RefreshKind, System};

    use super::Process;

    pub fn processes(is_wanted: impl Fn(u32) -> bool) -> Vec<Process> {
        let details = ProcessRefreshKind::nothing().with_memory().with_cpu();
        let system = System::new_with_specifics(RefreshKind::nothing().with_processes(details));
        let read = |process: &sysinfo::Process| {
            Some(Process {
                id: Some(process.pid().as_u32()).filter(|&id| is_wanted(id))?,
                parent: process.parent()?.as_u32(),
                resident_bytes: process.memory(),
                processor_time: Duration::from_millis(process.accumulated_cpu_time()),
            })
        };
        system.processes().values().filter_map(read).collect()
    }

    /// These systems do not tell the states of threads. There, only progress shows work.
    pub fn is_ready_to_run(_: u32) -> bool {
        false
    }
}
