//! Runs each trial in a child process, and enforces its limits from outside.
//!
//! A worker watches its own clock and memory, and then reports the work that it had done. From
//! outside, this module ends a worker that runs too long, or that with its solver takes too much memory.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;
use tempfile::TempDir;

use super::invocation::Relaunch;
use super::worker::Reply;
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

/// Finds a worker for each trial. It leaves no process and no file behind.
pub struct Launcher<'a> {
    relaunch: Relaunch,
    setting: &'a Setting,
    /// Whether a worker may stay for another run of its engine, after one that was tiny.
    reuses: bool,
    /// The workers that have stayed, by engine.
    idle: Mutex<HashMap<String, Vec<Child>>>,
    /// Halted by Ctrl-C.
    user: &'a Budget,
}

/// A worker. The fields are dropped in this order, which lets it end by itself.
struct Child {
    /// It stops when this closes, even if it ignores SIGTERM.
    orders: ChildStdin,
    /// Its lines of output, up to its exit.
    replies: Receiver<String>,
    tree: ProcessTree,
    /// All its files, and those of its solver.
    folder: TempDir,
}

impl<'a> Launcher<'a> {
    pub fn new(relaunch: Relaunch, setting: &'a Setting, reuses: bool, user: &'a Budget) -> Self {
        Launcher { relaunch, setting, reuses, idle: Mutex::default(), user }
    }

    /// Carries out `trial`.
    pub fn run(&self, puzzle: &dyn Instance, trial: &Trial) -> Finding {
        if self.user.check().is_err() {
            return Ending::Interrupted.into();
        }
        let failed = |error| Ending::Failed(format!("cannot run a child process: {error}")).into();
        self.attempt(puzzle, trial).unwrap_or_else(failed)
    }

    fn attempt(&self, puzzle: &dyn Instance, trial: &Trial) -> io::Result<Finding> {
        let order = format!("{}\n{}\n", serde_json::to_string(trial)?, puzzle.to_text());
        let idle = self.idle().get_mut(&trial.engine).and_then(Vec::pop);
        let mut child = idle.map_or_else(|| self.start(), Ok)?;
        // A worker that dies before it has read this says why in its messages.
        let _ = child.orders.write_all(order.as_bytes());

        let mut reply = None;
        let verdict = self.watch(&mut child, trial, &mut reply)?;
        let finding = match reply {
            Some(Reply { finding, stays: true }) => {
                self.idle().entry(trial.engine.clone()).or_default().push(child);
                finding
            }
            reply => child.end(reply)?,
        };
        Ok(match verdict.or_else(|| self.correction(&finding)) {
            Some(ending) => finding.cut_short(ending),
            None => finding,
        })
    }

    fn idle(&self) -> MutexGuard<'_, HashMap<String, Vec<Child>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start(&self) -> io::Result<Child> {
        let Setting { timeout_seconds, max_memory, threads, seed, .. } = self.setting;
        let folder = tempfile::Builder::new().prefix("puzzlelab-").tempdir()?;
        let mut tree = ProcessTree::start(
            Command::new(&self.relaunch.program)
                .args(&self.relaunch.arguments)
                .args(["worker", "--quiet"])
                .args(self.reuses.then_some("--may-stay"))
                .args([
                    format!("--timeout={timeout_seconds}"),
                    format!("--max-memory={max_memory}"),
                ])
                .args([format!("--threads={threads}"), format!("--seed={seed}")])
                .env("TMPDIR", folder.path())
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(File::create(folder.path().join("messages"))?),
        )?;
        let pipes = tree.root.stdin.take().zip(tree.root.stdout.take());
        let (orders, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let (sender, replies) = mpsc::channel();
        let mut lines = BufReader::new(output).lines().map_while(Result::ok);
        thread::Builder::new().spawn(move || lines.try_for_each(|line| sender.send(line)))?;
        Ok(Child { orders, replies, tree, folder })
    }

    /// Waits for the worker to exit, or to reply that it stays. Otherwise says why it must be ended.
    fn watch(
        &self,
        child: &mut Child,
        trial: &Trial,
        reply: &mut Option<Reply>,
    ) -> io::Result<Option<Ending>> {
        let began = Instant::now();
        // The worker ends an outside program in time, and checks its output after that.
        let checking = if trial.is_for_program() { Program::CHECKING_TIME } else { Duration::ZERO };
        let leeway = LEEWAY + checking.as_secs_f64();
        while !reply.as_ref().is_some_and(|reply| reply.stays) {
            match child.replies.recv_timeout(TICK) {
                Ok(line) => *reply = serde_json::from_str(&line).ok(),
                Err(RecvTimeoutError::Disconnected) => return child.tree.root.wait().map(|_| None),
                _ if self.user.check().is_err() => return Ok(Some(Ending::Interrupted)),
                _ if began.elapsed().as_secs_f64() > self.setting.timeout_seconds + leeway => {
                    return Ok(Some(Ending::Timeout));
                }
                _ if child.tree.memory() > self.setting.max_memory => {
                    return Ok(Some(Ending::Memory));
                }
                _ => {}
            }
        }
        Ok(None)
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

impl Child {
    /// Ends the worker. The finding is that of its `reply`, of a late one, or else of how it ended.
    fn end(self, reply: Option<Reply>) -> io::Result<Finding> {
        let Child { orders, replies, mut tree, folder } = self;
        drop(orders);
        let status = tree.end()?;
        if let Some(reply) = reply.or_else(|| serde_json::from_str(&replies.recv().ok()?).ok()) {
            return Ok(reply.finding);
        } else if status.code() == Some(Exit::Stopped as i32) {
            return Ok(Ending::Memory.into());
        }
        let messages = fs::read_to_string(folder.path().join("messages")).unwrap_or_default();
        let said = messages.split_whitespace().take(40).join(" ");
        Ok(Ending::Failed(format!("the run broke down ({status}) {said}").trim_end().to_owned())
            .into())
    }
}
