//! The paths by which a system names streams.

use std::path::Path;

/// The path of standard input, where the system has one.
pub const STDIN: &str = "/dev/stdin";

/// Whether `path` names an open stream, even if that stream is redirected to a plain file.
pub fn is_device_path(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|start| path.starts_with(start))
}
