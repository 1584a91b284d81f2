//! A file that is written beside its destination, and renamed over it only when it is complete.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

/// The drafts that exist, for an exit that runs no destructors.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A draft exists on disk from its first byte on, so a long count that is killed leaves nothing behind.
pub struct Draft {
    destination: PathBuf,
    file: Option<NamedTempFile>,
}

impl Draft {
    /// A draft for `path`, if one can be made there.
    pub fn beside(path: &Path) -> io::Result<Self> {
        // Through a link, it is the file at the far end that gets replaced.
        let destination = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let draft = Draft { destination, file: None };
        draft.create()?.close()?;
        Ok(draft)
    }

    /// Whether there is a file at the destination.
    pub fn replaces(&self) -> bool {
        self.destination.exists()
    }

    /// Replaces the destination.
    pub fn save(&mut self) -> io::Result<()> {
        self.save_as(&self.destination.clone())
    }

    /// Keeps what was written, if anything, under another name, which it returns.
    pub fn save_as_partial(&mut self) -> io::Result<Option<PathBuf>> {
        let mut name = self.destination.clone().into_os_string();
        name.push(".partial");
        let path = self.file.is_some().then(|| PathBuf::from(name));
        path.as_deref().map(|path| self.save_as(path)).transpose()?;
        Ok(path)
    }

    fn save_as(&mut self, path: &Path) -> io::Result<()> {
        let file = self.take_file()?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    }

    fn take_file(&mut self) -> io::Result<NamedTempFile> {
        self.file.take().map_or_else(|| self.create(), Ok)
    }

    fn create(&self) -> io::Result<NamedTempFile> {
        let folder = self.destination.parent().unwrap_or(Path::new("."));
        // Unlike the default, this gives a new file the permissions that the user's umask asks for.
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let file = tempfile::Builder::new().prefix(".puzzlelab-").make_in(folder, create)?;
        if let Ok(existing) = fs::metadata(&self.destination) {
            file.as_file().set_permissions(existing.permissions())?;
        }
        drafts().push(file.path().to_owned());
        Ok(file)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let file = self.take_file()?;
        self.file.insert(file).as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Deletes the drafts that are still there.
pub fn remove_all() {
    for path in drafts().drain(..) {
        let _ = fs::remove_file(path);
    }
}

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}
