//! The memory that Linux would give this process: what the machine has free, within the limits of
//! its control groups and of `ulimit`. Slurm, systemd and containers all set theirs through groups.
//!
//! `sysinfo` reads nested groups only in versions that need a later Rust than ours.

use std::fs;
use std::path::Path;

/// The files in which one version of control groups describes a group's memory.
struct CgroupFiles {
    mount: &'static str,
    limits: &'static [&'static str],
    /// The lines of `memory.stat` that count as used. The page cache is given up on demand.
    used: [&'static str; 2],
}

const VERSION_1: CgroupFiles = CgroupFiles {
    mount: "sys/fs/cgroup/memory",
    limits: &["memory.limit_in_bytes"],
    used: ["total_rss", "total_shmem"],
};
const VERSION_2: CgroupFiles = CgroupFiles {
    mount: "sys/fs/cgroup",
    limits: &["memory.max", "memory.high"],
    used: ["anon", "shmem"],
};

/// The bytes that the machine has free. `root` is `/`, except in tests.
pub(super) fn machine_memory(root: &Path) -> Option<u64> {
    field(&read(&root.join("proc/meminfo")), "MemAvailable:").map(|kibibytes| kibibytes << 10)
}

/// The fewest bytes that are left under the limit of any group that holds this process.
pub(super) fn cgroup_memory(root: &Path) -> Option<u64> {
    let left_in_hierarchy = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let files = match controllers {
            "" => VERSION_2,
            _ if controllers.split(',').any(|name| name == "memory") => VERSION_1,
            _ => return None,
        };
        // A container may have its own group mounted at the top, and none of the folders below.
        let folders = Path::new(group).ancestors().map(|group| root.join(files.mount).join(group));
        folders.filter_map(|folder| files.left_in(&folder)).min()
    };
    read(&root.join("proc/self/cgroup")).lines().filter_map(left_in_hierarchy).min()
}

/// The bytes that are left under `ulimit -v` and `ulimit -d`, if either is set.
pub(super) fn address_space(root: &Path) -> Option<u64> {
    let limits = read(&root.join("proc/self/limits"));
    let left = |(limit, used)| {
        let limit = field(&limits, limit)?;
        let kibibytes = field(&read(&root.join("proc/self/status")), used).unwrap_or(0);
        Some(limit.saturating_sub(kibibytes << 10))
    };
    [("Max address space", "VmSize:"), ("Max data size", "VmData:")]
        .into_iter()
        .filter_map(left)
        .min()
}

impl CgroupFiles {
    fn left_in(&self, group: &Path) -> Option<u64> {
        // Where there is no limit, the file is missing, says `max` or has nearly 2^63. The statistics
        // are then left unread, since the kernel can take a millisecond to gather them.
        let limit = |name| read(&group.join(name)).trim().parse::<u64>().ok();
        let limit = self.limits.iter().filter_map(limit).min().filter(|&limit| limit < 1 << 62)?;
        let statistics = read(&group.join("memory.stat"));
        Some(limit.saturating_sub(self.used.iter().filter_map(|key| field(&statistics, key)).sum()))
    }
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

/// The number that follows `key` at the start of a line.
fn field(text: &str, key: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix([' ', '\t']))?;
    rest.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The memory left to a process in `groups`, with `files` below `/sys/fs/cgroup`.
    fn left(groups: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let files = files.iter().map(|&(name, text)| (format!("sys/fs/cgroup/{name}"), text));
        for (name, text) in files.chain([("proc/self/cgroup".into(), groups)]) {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        cgroup_memory(root.path())
    }

    #[test]
    fn the_tightest_group_above_the_process_counts() {
        let slurm = [
            ("slurm/memory.max", "9000\n"),
            ("slurm/job_7/memory.max", "512\n"),
            ("slurm/job_7/memory.stat", "anon_thp 1\nanon 100\nfile 400\nshmem 12\n"),
            ("slurm/job_7/step_0/memory.max", "max\n"),
            ("slurm/job_8/memory.max", "max\n"),
            ("slurm/job_8/memory.high", "64\n"),
        ];
        assert_eq!(left("0::/slurm/job_7/step_0\n", &slurm), Some(400));
        assert_eq!(left("0::/slurm/job_8\n", &slurm), Some(64));
        assert_eq!(left("0::/user.slice\n", &slurm), None);
    }

    #[test]
    fn version_1_is_read_too() {
        let files = [
            ("memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory/job/memory.limit_in_bytes", "512\n"),
            ("memory/job/memory.stat", "rss 1\ntotal_cache 300\ntotal_rss 112\n"),
            ("memory/other/memory.limit_in_bytes", "1\n"),
        ];
        assert_eq!(left("5:cpu:/other\n4:blkio,memory:/job/task\n0::/\n", &files), Some(400));
    }

    #[test]
    fn a_container_has_its_group_at_the_top() {
        assert_eq!(left("0::/\n", &[("memory.max", "512\n")]), Some(512));
        let files = [("memory/memory.limit_in_bytes", "512\n")];
        assert_eq!(left("4:memory:/docker/8e10\n", &files), Some(512));
    }

    #[test]
    fn the_tighter_of_the_limits_on_addresses_counts() {
        let root = tempfile::tempdir().unwrap();
        let own = root.path().join("proc/self");
        fs::create_dir_all(&own).unwrap();
        fs::write(own.join("status"), "VmSize:\t       3 kB\nVmData:\t       1 kB\n").unwrap();
        let left = |data: &str, all: &str| {
            let limits = format!("Max data size  {data}  7\nMax address space  {all}  7\n");
            fs::write(own.join("limits"), limits).unwrap();
            address_space(root.path())
        };
        assert_eq!(left("unlimited", "unlimited"), None);
        assert_eq!(left("unlimited", "4096"), Some(1024));
        assert_eq!(left("1536", "4096"), Some(512));
    }

    #[test]
    fn nothing_is_known_without_proc() {
        let root = tempfile::tempdir().unwrap();
        assert_eq!((machine_memory(root.path()), cgroup_memory(root.path())), (None, None));
        fs::create_dir(root.path().join("proc")).unwrap();
        let text = "MemFree:   1 kB\nMemAvailable:   3 kB\n";
        fs::write(root.path().join("proc/meminfo"), text).unwrap();
        assert_eq!(machine_memory(root.path()), Some(3072));
    }
}
