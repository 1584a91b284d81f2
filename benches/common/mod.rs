//! Timing whole commands. The machine may be noisy, so each figure is the best of a few runs.

#![allow(dead_code, reason = "each benchmark uses a part of this module")]

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

/// What one run of a command cost, and what it printed.
#[derive(Clone, Debug)]
pub struct Measured {
    /// Wall-clock seconds.
    pub seconds: f64,
    /// Seconds of CPU time, on all threads.
    pub cpu_seconds: f64,
    /// Peak resident memory in megabytes.
    pub megabytes: f64,
    /// The exit code, unless a signal ended it.
    pub code: Option<i32>,
    /// The first bytes of standard output.
    pub stdout: String,
}

/// The release binary with the arguments in `words`.
pub fn puzzlelab(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzlelab"));
    command.args(words.split_whitespace());
    command
}

/// Compiles one of the C programs in `benches/baselines` for this CPU.
pub fn build_baseline(name: &str) -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/baselines/{name}.c"));
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let mut cc = Command::new("cc");
    cc.args(["-O3", "-march=native", "-o"]).arg(&program).arg(source);
    assert!(cc.status().expect("a C compiler named cc is installed").success(), "{cc:?} failed");
    program
}

/// Runs `command` once.
#[allow(clippy::zombie_processes, reason = "wait4 reaps the child")]
pub fn measure(command: &mut Command) -> Measured {
    let began = Instant::now();
    let spawned = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut child = spawned.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let mut pipe = child.stdout.take().expect("standard output is piped");
    let mut stdout = String::new();
    pipe.by_ref().take(1 << 16).read_to_string(&mut stdout).expect("the output is text");
    std::io::copy(&mut pipe, &mut std::io::sink()).expect("the pipe can be read");

    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid. Both pointers are to live
    // locals, and the process id is that of a child that nothing else waits for.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        assert!(libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage) > 0);
        usage
    };
    let in_seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    Measured {
        seconds: began.elapsed().as_secs_f64(),
        cpu_seconds: in_seconds(usage.ru_utime) + in_seconds(usage.ru_stime),
        megabytes: usage.ru_maxrss as f64 * 1024.0 / 1e6,
        code: libc::WIFEXITED(status).then(|| libc::WEXITSTATUS(status)),
        stdout,
    }
}

/// The fastest of `runs` runs.
pub fn best_of(runs: usize, command: &mut Command) -> Measured {
    best_in_turns(runs, std::slice::from_mut(command)).remove(0)
}

/// The fastest of `runs` runs of each command. They take turns, so a slow spell falls on all alike.
pub fn best_in_turns(runs: usize, commands: &mut [Command]) -> Vec<Measured> {
    let mut best: Vec<Measured> = commands.iter_mut().map(measure).collect();
    for index in (0..commands.len()).cycle().take((runs - 1) * commands.len()) {
        let run = measure(&mut commands[index]);
        if run.seconds < best[index].seconds {
            best[index] = run;
        }
    }
    best
}

/// Runs the parts of a benchmark that its arguments name, or else all of them.
pub fn run_parts(parts: &[(&str, fn())]) {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, part) in parts {
        if named.is_empty() || named.iter().any(|word| word == name) {
            println!("\n== {name}");
            part();
        }
    }
}
