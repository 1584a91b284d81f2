//! The files that this run reads and writes, so that it overwrites none that it needs.
//!
//! Every input and output is claimed here before it is used, in any order. Files are told apart by
//! what they are, not by their names.

use std::fs;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};

use crate::os::FileId;
use crate::sat::Certificate;

static CLAIMS: Mutex<Claims> = Mutex::new(Claims { written: Vec::new(), kept: Vec::new() });

struct Claims {
    /// The files that the run may replace. Each collides with any other claim on it.
    written: Vec<Claim>,
    /// The inputs and standard output, which may share a file.
    kept: Vec<Claim>,
}

struct Claim {
    file: FileId,
    /// What a message calls it, such as `--report page.html`.
    label: String,
}

/// Claims a file that the run reads, or standard input for `-`.
pub fn input(path: &Path) -> Result<()> {
    match path == Path::new("-") {
        true => keep(FileId::of_stdin(), "the file on standard input".to_owned()),
        false => keep(FileId::of(path), format!("the input {}", shown(path))),
    }
}

/// Claims the file that standard output is redirected to.
pub fn stdout() -> Result<()> {
    keep(FileId::of_stdout(), "standard output".to_owned())
}

/// Claims a file that the run may write. `role` says why, as in `--report`.
pub fn output(role: &str, path: &Path) -> Result<()> {
    let label = format!("{role} {}", shown(path));
    claims().written.extend(FileId::of(path).map(|file| Claim { file, label }));
    check()
}

/// Claims the files of `--certificate`, if it is given.
pub fn certificate(folder: Option<&Path>) -> Result<()> {
    let Some(folder) = folder else { return Ok(()) };
    let mut names = Certificate::FILES.into_iter().chain([Certificate::LRAT_FILE]);
    names.try_for_each(|name| output("--certificate's", &folder.join(name)))
}

/// Claims the file of `--checkpoint`, if it is given, and the draft through which it is replaced.
pub fn checkpoint(path: Option<&Path>) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    output("--checkpoint", path)?;
    let mut draft = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()).into_os_string();
    draft.push(".draft");
    output("--checkpoint's", draft.as_ref())
}

/// Fails if any claims have collided, even where the run went on after that error.
pub fn check() -> Result<()> {
    let claims = claims();
    claims.kept.iter().try_for_each(|kept| refuse(&claims.written, kept))?;
    let mut written = claims.written.iter().enumerate();
    written.try_for_each(|(index, claim)| refuse(&claims.written[..index], claim))
}

fn keep(file: Option<FileId>, label: String) -> Result<()> {
    let Some(file) = file else { return Ok(()) };
    let (claim, mut claims) = (Claim { file, label }, claims());
    let verdict = refuse(&claims.written, &claim);
    claims.kept.push(claim);
    verdict
}

fn refuse(written: &[Claim], victim: &Claim) -> Result<()> {
    if let Some(writer) = written.iter().find(|claim| claim.file.collides_with(&victim.file)) {
        bail!("{} would overwrite {}: give each a file of its own", writer.label, victim.label);
    }
    Ok(())
}

/// A path that is safe to print on one line.
pub fn shown(path: &Path) -> String {
    path.display().to_string().replace(char::is_control, "\u{fffd}")
}

fn claims() -> MutexGuard<'static, Claims> {
    CLAIMS.lock().unwrap_or_else(PoisonError::into_inner)
}
