//! A file that is written beside its destination, and renamed over it only when it is complete.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::leftovers::Leftover;

/// A draft exists on disk from its first byte on, so a long count that is killed leaves nothing behind.
pub struct Draft {
    destination: PathBuf,
    file: Option<(NamedTempFile, Leftover)>,
}

impl Draft {
    /// A draft for `path`, if one can be made there.
    pub fn beside(path: &Path) -> io::Result<Self> {
        // Through a link, it is the file at the far end that gets replaced.
        let destination = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let draft = Draft { destination, file: None };
        draft.create()?.0.close()?;
        Ok(draft)
    }

    /// Whether there is a file at the destination.
    pub fn replaces(&self) -> bool {
        self.destination.exists()
    }

    /// Replaces the destination.
    pub fn save(&mut self) -> io::Result<()> {
        let (file, _listed) = self.take_file()?;
        file.as_file().sync_all()?;
        file.persist(&self.destination)?;
        Ok(())
    }

    /// Where [`Draft::save_as_partial`] would put the draft.
    pub fn partial(&self) -> PathBuf {
        let mut name = self.destination.clone().into_os_string();
        name.push(".partial");
        name.into()
    }

    /// Keeps what was written, if anything, under another name, which it returns.
    ///
    /// It does not wait for the disk, as a run that is out of memory must end at once.
    pub fn save_as_partial(&mut self) -> io::Result<Option<PathBuf>> {
        let Some((file, _listed)) = self.file.take() else { return Ok(None) };
        file.persist(self.partial())?;
        Ok(Some(self.partial()))
    }

    fn take_file(&mut self) -> io::Result<(NamedTempFile, Leftover)> {
        self.file.take().map_or_else(|| self.create(), Ok)
    }

    fn create(&self) -> io::Result<(NamedTempFile, Leftover)> {
        let folder = self.destination.parent().unwrap_or(Path::new("."));
        // Unlike the default, this gives a new file the permissions that the user's umask asks for.
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let file = tempfile::Builder::new().prefix(".puzzlelab-").make_in(folder, create)?;
        if let Ok(existing) = fs::metadata(&self.destination) {
            file.as_file().set_permissions(existing.permissions())?;
        }
        let listed = Leftover::new(file.path());
        Ok((file, listed))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let file = self.take_file()?;
        self.file.insert(file).0.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
