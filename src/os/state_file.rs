//! A small file that a run keeps replacing, and that is whole whenever the process dies.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

/// The contents of the file, which are empty if there is none yet.
pub(crate) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Box::new(io::empty())),
        Err(error) => Err(error),
        Ok(metadata) if metadata.is_file() => Ok(Box::new(File::open(path)?)),
        Ok(_) => Err(io::Error::other("it is not a plain file")),
    }
}

/// Replaces the file, by renaming `PATH.draft` over it.
pub(crate) fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // With one fixed name, a killed run leaves at most one draft, which the next run takes over.
    let mut draft = path.clone().into_os_string();
    draft.push(".draft");
    let mut file = File::create(&draft)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    fs::rename(draft, path)
}
