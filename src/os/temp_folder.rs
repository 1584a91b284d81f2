//! A folder for files that are not meant to last, or not until they are complete.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::leftovers::Leftover;

/// A folder that is deleted, with all that it holds, when it is dropped or the process cleans up.
pub(crate) struct TempFolder {
    folder: TempDir,
    _listed: Leftover,
}

impl TempFolder {
    /// A new folder among the system's temporary files.
    pub fn new() -> io::Result<Self> {
        Self::within(&std::env::temp_dir(), "puzzlelab-")
    }

    /// A new hidden folder whose files can be [moved](TempFolder::move_files) to `target`, which
    /// need not exist yet.
    pub fn near(target: &Path) -> io::Result<Self> {
        let existing = target.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
        Self::within(existing, ".puzzlelab-")
    }

    fn within(parent: &Path, prefix: &str) -> io::Result<Self> {
        let folder = TempDir::with_prefix_in(prefix, parent)?;
        Ok(TempFolder { _listed: Leftover::new(folder.path()), folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// The path of the file with this name.
    pub fn join(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn create(&self, name: &str) -> io::Result<BufWriter<File>> {
        File::create(self.join(name)).map(BufWriter::new)
    }

    pub fn open(&self, name: &str) -> io::Result<File> {
        File::open(self.join(name))
    }

    /// Moves files into `target`, which is created if need be, once all of them are on the disk.
    pub fn move_files(&self, names: &[&str], target: &Path) -> io::Result<()> {
        for name in names {
            File::options().write(true).open(self.join(name))?.sync_all()?;
        }
        fs::create_dir_all(target)?;
        names.iter().try_for_each(|name| fs::rename(self.join(name), target.join(name)))
    }

    /// Deletes the folder now, as far as that is possible.
    pub fn delete(&self) {
        let _ = fs::remove_dir_all(self.folder.path());
    }
}
