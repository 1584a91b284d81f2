//! A child process that never outlives its owner.
//!
//! The child leads a process group of its own. The whole group is killed when the child ends or
//! its owner lets go, so the helpers of a script go too. On Linux the kernel also kills
//! the child if this process is killed.

use std::io;
use std::process::{Child, ChildStderr, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The leaders that have not been waited for, so whose ids are still their own.
static LEADERS: Mutex<Vec<u32>> = Mutex::new(Vec::new());

pub(in crate::os) struct Group {
    leader: Child,
    status: Option<ExitStatus>,
}

impl Group {
    /// Starts `command`, with no shell.
    pub fn spawn(command: &mut Command) -> io::Result<(Self, ChildStdout, ChildStderr)> {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        isolate(command);
        let mut leader = command.spawn()?;
        running().push(leader.id());
        let (stdout, stderr) =
            leader.stdout.take().zip(leader.stderr.take()).expect("both are piped");
        Ok((Group { leader, status: None }, stdout, stderr))
    }

    /// The child's status if it has ended, in which case its helpers, who may hold the pipes, go.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        if self.status.is_none() {
            self.status = self.leader.try_wait()?;
            if self.status.is_some() {
                self.kill();
            }
        }
        Ok(self.status)
    }

    fn kill(&self) {
        kill_group(self.leader.id());
        running().retain(|&leader| leader != self.leader.id());
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if self.status.is_none() {
            self.kill();
            let _ = self.leader.kill();
            let _ = self.leader.wait();
        }
    }
}

/// The process ids of the children that are running.
pub(in crate::os) fn leaders() -> Vec<u32> {
    running().clone()
}

pub(in crate::os) fn kill_all() {
    running().drain(..).for_each(kill_group);
}

fn running() -> MutexGuard<'static, Vec<u32>> {
    LEADERS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn isolate(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    command.process_group(0);
    // SAFETY: the closure runs between fork and exec, and makes one system call that takes no
    // pointers and neither allocates nor locks.
    #[cfg(target_os = "linux")]
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            Ok(())
        });
    }
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    // SAFETY: the call takes no pointers. The group is the one that `isolate` made for this child.
    unsafe { libc::killpg(leader as libc::pid_t, libc::SIGKILL) };
}

#[cfg(not(unix))]
fn isolate(_command: &mut Command) {}

#[cfg(not(unix))]
fn kill_group(_leader: u32) {}
