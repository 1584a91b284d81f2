//! Where input comes from: a file, or standard input for `-`.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::{claims, watch};
use crate::format::read_text;
use crate::os;
use crate::puzzle::{Budget, ByteSize};

static STDIN_IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Whether `path` stands for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call this input.
pub fn name(path: &Path) -> String {
    match is_stdin(path) {
        true => "standard input".to_owned(),
        false => claims::shown(path),
    }
}

/// The decoded text of a file or of `-`, which may be `limit` long. An error names the file.
pub fn read(path: &Path, limit: ByteSize) -> Result<String> {
    if is_stdin(path) && STDIN_IS_TAKEN.swap(true, Ordering::Relaxed) {
        bail!("only one input may be standard input (-): name a file for the other");
    }
    claims::input(path)?;
    let meta = fs::metadata(if is_stdin(path) { Path::new(os::STDIN) } else { path });
    let size = meta.ok().filter(|meta| meta.is_file()).map(|meta| meta.len());
    // A cached file is read faster than the memory watchdog polls, so its size is checked first.
    size.filter(|&size| size <= limit.0).map_or(Ok(()), watch::afford)?;
    let text = || match is_stdin(path) {
        true => read_text(io::stdin().lock(), size, limit),
        false => read_text(File::open(path)?, size, limit),
    };
    text().with_context(|| format!("cannot read {}", name(path)))
}

/// As [`read`], but it stops waiting for a slow pipe when the budget ends.
pub fn read_within(path: &Path, limit: ByteSize, budget: &Budget) -> Result<String> {
    let (sender, receiver) = mpsc::channel();
    let path = path.to_owned();
    thread::spawn(move || sender.send(read(&path, limit)));
    loop {
        match receiver.recv_timeout(Duration::from_millis(20)) {
            Err(RecvTimeoutError::Timeout) => budget.check()?,
            received => return received?,
        }
    }
}
