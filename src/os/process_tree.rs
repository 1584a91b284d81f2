//! A child process with all that it starts.
//!
//! The child leads a session of its own. So Ctrl-C reaches only its parent, and a solver is still
//! found where it has moved to another process group, or has lost its parent.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use web_time::Instant;

use super::memory::resident;
pub use system::peak_of_children;

/// How long the child has to clean up once it is asked to stop.
const GRACE: Duration = Duration::from_millis(500);

/// The processes of one session. None outlives this value.
pub struct ProcessTree {
    /// The child.
    pub root: Child,
    is_ended: bool,
}

impl ProcessTree {
    /// Starts `command` as the root of a new session.
    pub fn start(command: &mut Command) -> io::Result<Self> {
        system::isolate(command);
        Ok(ProcessTree { root: command.spawn()?, is_ended: false })
    }

    /// The resident bytes of all the processes together, or 0 where the system has no `/proc`.
    pub fn memory(&self) -> u64 {
        system::members(&self.root).filter_map(|pid| resident(pid as _)).sum()
    }

    /// Asks the child to stop if it has not, then kills whatever is left.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        if self.root.try_wait()?.is_none() {
            system::ask_to_stop(&self.root);
            let asked = Instant::now();
            while self.root.try_wait()?.is_none() && asked.elapsed() < GRACE {
                std::thread::sleep(Duration::from_millis(2));
            }
        }
        self.is_ended = true;
        system::kill_all(&self.root);
        self.root.kill()?;
        self.root.wait()
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        if !self.is_ended {
            let _ = self.end();
        }
    }
}

#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;

    use libc::pid_t;

    use super::{Child, Command, io};

    pub fn isolate(command: &mut Command) {
        // SAFETY: between fork and exec the closure only calls setsid, which is async-signal-safe.
        unsafe {
            command.pre_exec(|| match libc::setsid() {
                -1 => Err(io::Error::last_os_error()),
                _ => Ok(()),
            });
        }
    }

    pub fn members(root: &Child) -> impl Iterator<Item = pid_t> {
        let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        // SAFETY: getsid takes a plain number and touches no memory.
        pids.filter(|&pid| pid > 0 && unsafe { libc::getsid(pid) } == root.id() as pid_t)
    }

    pub fn ask_to_stop(root: &Child) {
        // SAFETY: kill takes plain numbers, and the child has not been waited for, so its id is its own.
        unsafe { libc::kill(root.id() as pid_t, libc::SIGTERM) };
    }

    /// A group lies within one session, and killing it whole catches a process forked meanwhile.
    pub fn kill_all(root: &Child) {
        // SAFETY: getpgid takes a plain number and touches no memory.
        let groups = members(root).map(|pid| unsafe { libc::getpgid(pid) });
        for group in groups.chain([root.id() as pid_t]).filter(|&group| group > 1) {
            // SAFETY: killpg takes plain numbers, and the group belongs to the child's session.
            unsafe { libc::killpg(group, libc::SIGKILL) };
        }
    }

    /// The peak resident bytes of the largest child that this process has waited for, or 0.
    pub fn peak_of_children() -> u64 {
        // SAFETY: all zeros is a valid `rusage`, and getrusage writes only within the one it is given.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
            usage
        };
        (usage.ru_maxrss as u64) << if cfg!(target_os = "macos") { 0 } else { 10 }
    }
}

/// Without sessions, only the child itself is known.
#[cfg(not(unix))]
mod system {
    use super::{Child, Command};

    pub fn isolate(_: &mut Command) {}
    pub fn ask_to_stop(_: &Child) {}
    pub fn kill_all(_: &Child) {}

    pub fn members(root: &Child) -> impl Iterator<Item = u32> {
        std::iter::once(root.id())
    }

    /// Not known here, so 0.
    pub fn peak_of_children() -> u64 {
        0
    }
}
