//! Ctrl-C and the other signals that ask a process to end.

use std::io;

/// Calls `react`, on a thread of its own, at the first SIGINT, SIGTERM or SIGHUP.
///
/// A signal that is ignored, as under `nohup` or in a script's background job, stays ignored, and
/// so child processes inherit that too.
#[cfg(unix)]
pub fn on_interrupt(react: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let heeded =
        [libc::SIGINT, libc::SIGTERM, libc::SIGHUP].into_iter().filter(|&s| !is_ignored(s));
    let mut signals = signal_hook::iterator::Signals::new(heeded)?;
    std::thread::spawn(move || signals.forever().next().map(|_| react()));
    Ok(())
}

#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`. With no new action, the call changes nothing and
    // writes only within the one that it is given.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Calls `react`, on a thread of its own, at the first Ctrl-C or Ctrl-Break.
#[cfg(windows)]
pub fn on_interrupt(react: impl FnOnce() + Send + 'static) -> io::Result<()> {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use signal_hook::consts::{SIGBREAK, SIGINT};

    let has_come = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGBREAK] {
        signal_hook::flag::register(signal, has_come.clone())?;
    }
    std::thread::spawn(move || {
        while !has_come.load(Ordering::Relaxed) {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        react();
    });
    Ok(())
}

/// Fails, as there are no signals here.
#[cfg(not(any(unix, windows)))]
pub fn on_interrupt(_react: impl FnOnce() + Send + 'static) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
