//! A solver's process, whose output is read line by line within the budget.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::format::MAX_LINE;
use crate::os::Group;
use crate::puzzle::Budget;
use crate::sat::error::{Error, Result};

/// How often a silent child is looked at.
const TICK: Duration = Duration::from_millis(10);
/// How often a child that has closed its output is looked at.
const LAST_TICK: Duration = Duration::from_micros(200);
/// The most lines that may wait to be read.
const BACKLOG: usize = 1024;

pub(super) struct Process {
    group: Group,
    lines: Receiver<String>,
    complaint: Receiver<String>,
}

impl Process {
    /// Starts `command`, with no shell and no input.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let (group, stdout, stderr) = Group::spawn(command)?;
        let (send_line, lines) = mpsc::sync_channel(BACKLOG);
        thread::spawn(move || lines_of(stdout).try_for_each(|line| send_line.send(line)));
        let (send_complaint, complaint) = mpsc::channel();
        thread::spawn(move || {
            let last = lines_of(stderr).filter(|line| !line.trim().is_empty()).last();
            last.map(|line| send_complaint.send(line))
        });
        Ok(Process { group, lines, complaint })
    }

    /// The next line of standard output, or `None` at its end.
    pub fn line(&mut self, budget: &Budget) -> Result<Option<String>> {
        loop {
            budget.check()?;
            match self.lines.recv_timeout(TICK) {
                Ok(line) => return Ok(Some(line)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => self.reap()?,
            };
        }
    }

    /// Waits for the child to end.
    pub fn wait(&mut self, budget: &Budget) -> Result<ExitStatus> {
        loop {
            budget.check()?;
            match self.reap()? {
                Some(status) => return Ok(status),
                None => thread::sleep(LAST_TICK),
            }
        }
    }

    /// The last line that an ended child wrote to standard error.
    pub fn complaint(&self) -> Option<String> {
        self.complaint.recv_timeout(50 * TICK).ok()
    }

    fn reap(&mut self) -> Result<Option<ExitStatus>> {
        self.group.try_wait().map_err(Error::io("cannot wait for the solver"))
    }
}

fn lines_of(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut reader = BufReader::new(pipe);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let read = reader.by_ref().take(MAX_LINE.0).read_until(b'\n', &mut line);
        read.is_ok_and(|len| len > 0).then(|| String::from_utf8_lossy(&line).into_owned())
    })
}
