//! Runs each trial in a child process, and enforces its limits from outside.
//!
//! A worker watches its own clock and memory, and then reports the work that it had done. From
//! outside, this module ends a worker that runs too long, or that with its solver takes too much memory.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::invocation::Relaunch;
use crate::cli::exit::Exit;
use crate::instance::Instance;
use crate::lab::compare::{Ending, Finding, Program, Trial};
use crate::os::ProcessTree;
use crate::puzzle::Budget;
use crate::report::Setting;

/// The pause between two polls of a worker.
const TICK: Duration = Duration::from_millis(20);
/// The seconds past its time limit that a worker has for starting up and for reporting.
const LEEWAY: f64 = 1.0;

/// Starts a worker for each trial.
pub struct Launcher<'a> {
    relaunch: Relaunch,
    setting: &'a Setting,
    /// Halted by Ctrl-C.
    user: &'a Budget,
}

impl<'a> Launcher<'a> {
    pub fn new(relaunch: Relaunch, setting: &'a Setting, user: &'a Budget) -> Self {
        Launcher { relaunch, setting, user }
    }

    /// Carries out `trial`. It leaves no process and no file behind.
    pub fn run(&self, puzzle: &dyn Instance, trial: &Trial) -> Finding {
        if self.user.check().is_err() {
            return Ending::Interrupted.into();
        }
        let failed = |error| Ending::Failed(format!("cannot run a child process: {error}")).into();
        self.attempt(puzzle, trial).unwrap_or_else(failed)
    }

    fn attempt(&self, puzzle: &dyn Instance, trial: &Trial) -> io::Result<Finding> {
        let order = format!("{}\n{}\n", serde_json::to_string(trial)?, puzzle.to_text());
        let folder = tempfile::Builder::new().prefix("puzzlelab-").tempdir()?;
        let mut tree = ProcessTree::start(&mut self.command(folder.path())?)?;
        let mut stdin = tree.root.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let mut stdout = tree.root.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        // A worker that dies before it has read this says why in its messages.
        let _ = stdin.write_all(order.as_bytes());
        let (listener, exit) = mpsc::channel();
        let report = thread::Builder::new().spawn(move || {
            let _until_the_exit = listener;
            let mut report = Vec::new();
            stdout.read_to_end(&mut report).map(|_| report)
        })?;

        let verdict = self.watch(&mut tree, trial, &exit)?;
        // A worker stops when its standard input closes, even if it ignores SIGTERM.
        drop(stdin);
        let status = tree.end()?;
        let finding = serde_json::from_slice(&report.join().unwrap_or(Ok(Vec::new()))?);
        let finding: Finding = finding.unwrap_or_else(|_| {
            if status.code() == Some(Exit::Stopped as i32) {
                return Ending::Memory.into();
            }
            let messages = fs::read_to_string(folder.path().join("messages")).unwrap_or_default();
            let said = messages.split_whitespace().take(40).join(" ");
            Ending::Failed(format!("the run broke down ({status}) {said}").trim_end().to_owned())
                .into()
        });
        Ok(match verdict.or_else(|| self.correction(&finding)) {
            Some(ending) => finding.cut_short(ending),
            None => finding,
        })
    }

    /// The worker, with all its files, and those of its solver, in `folder`.
    fn command(&self, folder: &Path) -> io::Result<Command> {
        let Setting { timeout_seconds, max_memory, threads, seed, .. } = self.setting;
        let mut command = Command::new(&self.relaunch.program);
        command
            .args(&self.relaunch.arguments)
            .args(["worker", "--quiet"])
            .args([format!("--timeout={timeout_seconds}"), format!("--max-memory={max_memory}")])
            .args([format!("--threads={threads}"), format!("--seed={seed}")])
            .env("TMPDIR", folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(File::create(folder.join("messages"))?);
        Ok(command)
    }

    /// Waits for the worker to exit, which closes `exit`, or says why it must be ended.
    fn watch(
        &self,
        tree: &mut ProcessTree,
        trial: &Trial,
        exit: &Receiver<()>,
    ) -> io::Result<Option<Ending>> {
        let began = Instant::now();
        // The worker ends an outside program in time, and checks its output after that.
        let checking = if trial.is_for_program() { Program::CHECKING_TIME } else { Duration::ZERO };
        let leeway = LEEWAY + checking.as_secs_f64();
        while exit.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if self.user.check().is_err() {
                return Ok(Some(Ending::Interrupted));
            } else if began.elapsed().as_secs_f64() > self.setting.timeout_seconds + leeway {
                return Ok(Some(Ending::Timeout));
            } else if tree.memory() > self.setting.max_memory {
                return Ok(Some(Ending::Memory));
            }
        }
        tree.root.wait().map(|_| None)
    }

    /// What the worker's own report must be changed to, if anything.
    fn correction(&self, finding: &Finding) -> Option<Ending> {
        let stats = &finding.stats;
        match finding.ending {
            // If only the worker got a signal, that run fails and the comparison goes on.
            Ending::Interrupted if self.user.check().is_ok() => {
                Some(Ending::Failed("the run was ended by a signal".to_owned()))
            }
            // A limit may have been passed between two polls.
            Ending::Solved | Ending::Impossible(_) => {
                let late = stats.seconds > Some(self.setting.timeout_seconds);
                let large = stats.peak_memory > Some(self.setting.max_memory);
                late.then_some(Ending::Timeout).or(large.then_some(Ending::Memory))
            }
            _ => None,
        }
    }
}
