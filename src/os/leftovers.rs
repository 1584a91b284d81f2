//! The temporary files and folders that exist, so that even an abrupt exit can delete them.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use tempfile::TempDir;

static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Keeps a path on the list of [`remove_all`] until it is dropped.
pub(super) struct Leftover(PathBuf);

impl Leftover {
    pub fn new(path: &Path) -> Self {
        paths().push(path.to_owned());
        Leftover(path.to_owned())
    }
}

impl Drop for Leftover {
    fn drop(&mut self) {
        paths().retain(|path| *path != self.0);
    }
}

/// A folder that is deleted, with all that it holds, when it is dropped or the process cleans up.
pub(crate) struct TempFolder {
    folder: TempDir,
    _listed: Leftover,
}

impl TempFolder {
    /// A new folder in `parent`, whose name starts with `prefix`.
    pub fn new(prefix: &str, parent: &Path) -> io::Result<Self> {
        let folder = TempDir::with_prefix_in(prefix, parent)?;
        Ok(TempFolder { _listed: Leftover::new(folder.path()), folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

pub(super) fn remove_all() {
    for path in paths().drain(..) {
        let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
    }
}

fn paths() -> MutexGuard<'static, Vec<PathBuf>> {
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}
