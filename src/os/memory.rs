//! How much memory is free, and how much a process holds.

use std::fs;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use web_time::Instant;

/// What counts as free where the system does not tell.
const WHERE_UNKNOWN: u64 = 4 << 30;
/// How long one reading of the free memory serves.
const FRESH_FOR: Duration = Duration::from_secs(1);

/// The bytes that the machine, and this process's control groups, can still give.
///
/// The page cache counts as free.
pub(crate) fn free_memory() -> u64 {
    static LAST: Mutex<Option<(Instant, u64)>> = Mutex::new(None);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    last.take_if(|(when, _)| when.elapsed() > FRESH_FOR);
    let measure = || {
        let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        let limit = group_limit(&groups, Path::new("/sys/fs/cgroup"));
        (Instant::now(), available().unwrap_or(WHERE_UNKNOWN).min(limit.unwrap_or(u64::MAX)))
    };
    last.get_or_insert_with(measure).1
}

/// What is free on the machine, or in the container.
#[cfg(any(unix, windows))]
fn available() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0)?;
    // A group's `free_memory` would count its page cache as used.
    let container =
        system.cgroup_limits().map(|group| group.total_memory.saturating_sub(group.rss));
    Some(machine.min(container.unwrap_or(u64::MAX)))
}

#[cfg(not(any(unix, windows)))]
fn available() -> Option<u64> {
    None
}

/// The least limit on the cgroups, v1 or v2, that `groups` lists, or on any above them.
///
/// sysinfo 0.38 reads only the root group, but Slurm and systemd set their limits further down.
fn group_limit(groups: &str, root: &Path) -> Option<u64> {
    let limit = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let file = if controllers.is_empty() { "memory.max" } else { "memory.limit_in_bytes" };
        let read = |group| fs::read_to_string(root.join(controllers).join(group).join(file)).ok();
        Path::new(group).ancestors().filter_map(|group| read(group)?.trim().parse().ok()).min()
    };
    groups
        .lines()
        .filter(|line| line.contains("::") || line.contains("memory"))
        .filter_map(limit)
        .min()
}

/// The most resident memory that this process has held, where the system tells.
pub fn peak_memory() -> Option<u64> {
    status("self", "VmHWM:")
}

/// Lets [`peak_memory`] start again from what this process holds now, where the system can.
pub fn reset_peak_memory() {
    let _ = fs::write("/proc/self/clear_refs", "5");
}

/// The bytes that a process holds in memory. Address space that it has never touched is not among them.
///
/// This may be asked thousands of times a second, so on Linux it reads one file.
pub(super) fn resident(process: u32) -> Option<u64> {
    #[cfg(all(any(unix, windows), not(target_os = "linux")))]
    {
        use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

        let (mut system, pid) = (System::new(), Pid::from_u32(process));
        let memory = ProcessRefreshKind::nothing().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
        system.process(pid).map(sysinfo::Process::memory)
    }
    #[cfg(not(all(any(unix, windows), not(target_os = "linux"))))]
    status(&process.to_string(), "VmRSS:")
}

/// A figure of a process's status on Linux, in bytes.
fn status(process: &str, field: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(status.split_once(field)?.1.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_limit_of_a_group_and_its_parents_holds_in_both_versions() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("job/memory.max", "3000\n"),
            ("job/step/memory.max", "max\n"),
            ("other/memory.max", "1\n"),
            ("memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory/slurm/job/memory.limit_in_bytes", "2000\n"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        let limit = |groups| group_limit(groups, root.path());
        assert_eq!(limit("0::/job/step\n"), Some(3000));
        assert_eq!(limit("5:cpu:/other\n4:memory:/slurm/job/task\n0::/\n"), Some(2000));
        assert_eq!(limit("0::/\n"), None);
    }
}
