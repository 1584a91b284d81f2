//! A child process whose output is read line by line. No call waits long, so its owner can stop it.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::task::Poll;
use std::thread;
use std::time::Duration;

use super::group::Group;

/// How often a silent child is looked at.
const TICK: Duration = Duration::from_millis(10);
/// How often a child that has closed its output is looked at.
const LAST_TICK: Duration = Duration::from_micros(200);
/// The most lines that may wait to be read.
const BACKLOG: usize = 1024;

pub(crate) struct Process {
    group: Group,
    lines: Receiver<String>,
    error_line: Receiver<String>,
}

impl Process {
    /// Starts the program `words[0]`, with no shell and no input. A line is cut after `max_line` bytes.
    pub fn spawn(words: &[OsString], max_line: u64) -> io::Result<Self> {
        let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let (group, stdout, stderr) =
            Group::spawn(Command::new(program).args(arguments).stdin(Stdio::null()))?;
        let (send_line, lines) = mpsc::sync_channel(BACKLOG);
        thread::spawn(move || lines_of(stdout, max_line).try_for_each(|line| send_line.send(line)));
        let (send_error_line, error_line) = mpsc::channel();
        thread::spawn(move || {
            let last = lines_of(stderr, max_line).filter(|line| !line.trim().is_empty()).last();
            last.map(|line| send_error_line.send(line))
        });
        Ok(Process { group, lines, error_line })
    }

    /// The next line of standard output, or `None` at its end.
    pub fn line(&mut self) -> io::Result<Poll<Option<String>>> {
        match self.lines.recv_timeout(TICK) {
            Ok(line) => Ok(Poll::Ready(Some(line))),
            Err(RecvTimeoutError::Disconnected) => Ok(Poll::Ready(None)),
            Err(RecvTimeoutError::Timeout) => self.group.try_wait().map(|_| Poll::Pending),
        }
    }

    /// How the child ended.
    pub fn status(&mut self) -> io::Result<Poll<ExitStatus>> {
        let status = self.group.try_wait()?;
        if status.is_none() {
            thread::sleep(LAST_TICK);
        }
        Ok(status.map_or(Poll::Pending, Poll::Ready))
    }

    /// The last line that an ended child wrote to standard error.
    pub fn last_error_line(&self) -> Option<String> {
        self.error_line.recv_timeout(50 * TICK).ok()
    }
}

fn lines_of(pipe: impl Read, max_line: u64) -> impl Iterator<Item = String> {
    let mut reader = BufReader::new(pipe);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let read = reader.by_ref().take(max_line).read_until(b'\n', &mut line);
        read.is_ok_and(|len| len > 0).then(|| String::from_utf8_lossy(&line).into_owned())
    })
}
