//! The units of a shard that are done, and the file that remembers them.
//!
//! The file is always replaced whole, by a rename. So whenever the process dies, it holds a sum
//! together with exactly the units that make it up.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::stamp::{self, Stamp};
use super::{Error, Shard};

/// Far above any real checkpoint.
const MAX_BYTES: u64 = 1 << 26;

/// A shard in progress.
#[derive(Clone, Debug)]
pub(super) struct Checkpoint {
    pub puzzle: String,
    pub split: &'static str,
    pub shard: Shard,
    /// For each of the shard's units, in order, whether it is in `sum`.
    pub done: Vec<bool>,
    pub sum: u128,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    puzzle: String,
    shard: Stamp,
    /// Half-open ranges of positions among the shard's units.
    done: Vec<(usize, usize)>,
    sum: String,
}

fn content(done: &[(usize, usize)], sum: &str) -> String {
    done.iter().map(|(first, end)| format!("{first}..{end},")).chain([sum.to_owned()]).collect()
}

impl Checkpoint {
    /// Takes over the progress in the checkpoint at `path`, if there is one.
    pub fn resume(&mut self, path: &Path) -> Result<(), Error> {
        let mut text = Vec::new();
        match read(path, &mut text) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            Err(source) => Err(Error::CheckpointFile { path: path.to_owned(), source }),
            // An empty file, as `mktemp` makes one, has nothing to lose.
            Ok(0) => Ok(()),
            Ok(_) => self
                .adopt(&text)
                .map_err(|fault| Error::Checkpoint { path: path.to_owned(), fault }),
        }
    }

    fn adopt(&mut self, text: &[u8]) -> Result<(), String> {
        let Stored { puzzle, shard: stamp, done, sum } = stamp::parse(text, "checkpoint")?;
        stamp.verify(&puzzle, &content(&done, &sum))?;
        if (&puzzle, stamp.shard, stamp.split.as_str()) != (&self.puzzle, self.shard, self.split) {
            return Err(format!(
                "is for {puzzle}, {}, split {}, not for {}, {}, split {}",
                stamp.shard, stamp.split, self.puzzle, self.shard, self.split
            ));
        }
        for (first, end) in done {
            self.done
                .get_mut(first..end)
                .ok_or("is damaged: it names units that do not exist")?
                .fill(true);
        }
        self.sum = sum.parse().map_err(|_| "is damaged: its sum is no number")?;
        Ok(())
    }

    /// Replaces the checkpoint at `path`.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let (mut done, mut first) = (Vec::new(), 0);
        for run in self.done.chunk_by(|a, b| a == b) {
            done.extend(run[0].then_some((first, first + run.len())));
            first += run.len();
        }
        let sum = self.sum.to_string();
        let shard = Stamp::new(&self.puzzle, self.split, self.shard, &content(&done, &sum));
        let stored = Stored { puzzle: self.puzzle.clone(), shard, done, sum };
        replace(path, &stored)
            .map_err(|source| Error::CheckpointFile { path: path.to_owned(), source })
    }
}

fn read(path: &Path, text: &mut Vec<u8>) -> io::Result<usize> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    File::open(path)?.take(MAX_BYTES).read_to_end(text)
}

fn replace(path: &Path, stored: &Stored) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // With one fixed name, a killed run leaves at most one draft, which the next run takes over.
    let mut draft = path.clone().into_os_string();
    draft.push(".draft");
    let mut file = File::create(&draft)?;
    file.write_all((serde_json::to_string(stored)? + "\n").as_bytes())?;
    file.sync_all()?;
    fs::rename(draft, path)
}
