//! A child process that is run to its end and timed, with its output kept in a file up to a limit.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use web_time::Instant;

use super::group::Group;
use crate::os::temp_folder::TempFolder;

/// How many of the last bytes of standard error are kept.
const TAIL: usize = 4096;
/// How long the pipes may stay open after the child's end, held by a process that left its group.
const LINGER: Duration = Duration::from_secs(1);

/// A child that has been started. It ends, with its process group, before its folder goes.
pub(crate) struct Capture {
    group: Group,
    folder: TempFolder,
    began: Instant,
    /// A message from each pipe as it closes, reaches the limit or fails.
    closings: Receiver<io::Result<Closing>>,
    closed: usize,
    tail: Vec<u8>,
    limit: u64,
}

struct Closing {
    bytes: u64,
    /// The end of the text, if this is standard error.
    tail: Option<Vec<u8>>,
}

/// How a child ended.
pub(crate) enum Finish<S> {
    /// By itself, after this much time.
    Exited(ExitStatus, Duration),
    /// It wrote more than the limit to standard output or to standard error.
    Overflowed,
    /// Its owner had this reason to stop it.
    Stopped(S),
}

impl Capture {
    /// Starts the program `words[0]`, with no shell. Each of its outputs may have `limit` bytes.
    pub fn start(words: &[OsString], input: &str, limit: u64) -> io::Result<Self> {
        let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let folder = TempFolder::new()?;
        // The input is a file, so it does not matter whether the child reads it. The outputs are
        // pipes, as a child that opened /dev/stdout would empty a file.
        std::fs::write(folder.join("input"), input)?;
        let (input, mut output) = (folder.open("input")?, File::create(folder.join("output"))?);
        let began = Instant::now();
        let (group, stdout, stderr) =
            Group::spawn(Command::new(program).args(arguments).stdin(input))?;
        let (send, closings) = mpsc::channel();
        let send_too = send.clone();
        let (mut stdout, mut stderr) = (stdout.take(limit + 1), stderr.take(limit + 1));
        thread::spawn(move || {
            let copied = io::copy(&mut stdout, &mut output);
            send.send(copied.map(|bytes| Closing { bytes, tail: None }))
        });
        thread::spawn(move || {
            let mut tail = Tail::default();
            let copied = io::copy(&mut stderr, &mut tail);
            send_too.send(copied.map(|bytes| Closing { bytes, tail: Some(tail.0.into()) }))
        });
        Ok(Capture { group, folder, began, closings, closed: 0, tail: Vec::new(), limit })
    }

    /// Waits for the child's end, for as long as `check` allows.
    pub fn wait<S>(&mut self, check: impl Fn() -> Result<(), S>) -> io::Result<Finish<S>> {
        let mut exit = None;
        loop {
            let age = self.began.elapsed();
            if exit.is_none() {
                exit = self.group.try_wait()?.map(|status| (status, age));
            }
            match exit {
                Some((status, time)) if self.closed == 2 || age > time + LINGER => {
                    return Ok(Finish::Exited(status, time));
                }
                Some(_) => {}
                None => {
                    if let Err(reason) = check() {
                        return Ok(Finish::Stopped(reason));
                    }
                }
            }
            // The pauses add at most a hundredth to the time, and closing the pipes cuts one short.
            let pause = (age / 100).clamp(Duration::from_micros(100), Duration::from_millis(10));
            if self.closed == 2 {
                thread::sleep(pause);
            } else if let Ok(closing) = self.closings.recv_timeout(pause) {
                let Closing { bytes, tail } = closing?;
                if bytes > self.limit {
                    return Ok(Finish::Overflowed);
                }
                self.closed += 1;
                self.tail.extend(tail.into_iter().flatten());
            }
        }
    }

    /// What the child wrote to standard output.
    pub fn output(&self) -> io::Result<Vec<u8>> {
        std::fs::read(self.folder.join("output"))
    }

    /// The end of what it wrote to standard error.
    pub fn error_tail(&self) -> String {
        String::from_utf8_lossy(&self.tail).into_owned()
    }
}

/// The last bytes that were written.
#[derive(Default)]
struct Tail(VecDeque<u8>);

impl Write for Tail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.extend(bytes);
        self.0.drain(..self.0.len().saturating_sub(TAIL));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
