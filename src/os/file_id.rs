//! Whether two names lead to one file, even to one that does not exist yet.

use std::fs;
use std::path::{self, Component, Path, PathBuf};

/// The longest chain of symbolic links that is followed, as in Linux.
const MOST_LINKS: usize = 40;

/// A file, whatever its name. Devices, such as a terminal or `/dev/null`, store nothing and have none.
pub struct FileId(Id);

#[derive(PartialEq)]
enum Id {
    Existing(system::Key),
    /// Where the file would be created.
    Future(PathBuf),
}

impl FileId {
    /// The file that `path` names, or would name once it is created.
    pub fn of(path: &Path) -> Option<Self> {
        if path.exists() {
            return system::key(path).map(Id::Existing).map(FileId);
        }
        let mut place = resolve(&path::absolute(path).ok()?, &mut { MOST_LINKS });
        if cfg!(any(target_os = "macos", windows)) {
            // Their file systems ignore case by default.
            place = place.to_string_lossy().to_lowercase().into();
        }
        Some(FileId(Id::Future(place)))
    }

    /// The file behind standard input.
    pub fn of_stdin() -> Option<Self> {
        system::stdin().map(Id::Existing).map(FileId)
    }

    /// The file behind standard output.
    pub fn of_stdout() -> Option<Self> {
        system::stdout().map(Id::Existing).map(FileId)
    }

    /// Whether the two are one file, or one would be created where the other needs a folder.
    pub fn collides_with(&self, other: &FileId) -> bool {
        match (&self.0, &other.0) {
            (Id::Future(a), Id::Future(b)) => a.starts_with(b) || b.starts_with(a),
            (a, b) => a == b,
        }
    }
}

/// An absolute path without links or `..`. Unlike `fs::canonicalize`, it need not exist.
fn resolve(path: &Path, links_left: &mut usize) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            resolved.pop();
            continue;
        }
        resolved.push(part);
        if *links_left > 0
            && let Ok(target) = fs::read_link(&resolved)
        {
            *links_left -= 1;
            resolved.pop();
            resolved = resolve(&resolved.join(target), links_left);
        }
    }
    resolved
}

/// A file is not opened to be identified: that would block on a named pipe.
#[cfg(unix)]
mod system {
    use std::fs::{File, Metadata};
    use std::io;
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    /// The device and the inode.
    pub type Key = (u64, u64);

    pub fn key(path: &super::Path) -> Option<Key> {
        key_in(path.metadata().ok()?)
    }

    pub fn stdin() -> Option<Key> {
        key_behind(io::stdin())
    }

    pub fn stdout() -> Option<Key> {
        key_behind(io::stdout())
    }

    fn key_behind(stream: impl AsFd) -> Option<Key> {
        key_in(File::from(stream.as_fd().try_clone_to_owned().ok()?).metadata().ok()?)
    }

    fn key_in(meta: Metadata) -> Option<Key> {
        (meta.is_file() || meta.file_type().is_fifo()).then(|| (meta.dev(), meta.ino()))
    }
}

#[cfg(windows)]
mod system {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

    use same_file::Handle;

    /// A hash of the volume and the file's index. A handle that stayed open would hinder a rename.
    pub type Key = u64;

    pub fn key(path: &super::Path) -> Option<Key> {
        path.is_file().then(|| key_of(Handle::from_path(path).ok()?))?
    }

    pub fn stdin() -> Option<Key> {
        key_of(Handle::stdin().ok()?)
    }

    pub fn stdout() -> Option<Key> {
        key_of(Handle::stdout().ok()?)
    }

    fn key_of(handle: Handle) -> Option<Key> {
        let is_file = handle.as_file().metadata().ok()?.is_file();
        is_file.then(|| BuildHasherDefault::<DefaultHasher>::default().hash_one(&handle))
    }
}

#[cfg(not(any(unix, windows)))]
mod system {
    pub type Key = super::PathBuf;

    pub fn key(path: &super::Path) -> Option<Key> {
        path.canonicalize().ok()
    }

    pub fn stdin() -> Option<Key> {
        None
    }

    pub fn stdout() -> Option<Key> {
        None
    }
}
