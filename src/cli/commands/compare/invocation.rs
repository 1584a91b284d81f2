//! How the command was started, and how to start it again.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result};

/// The way to start the command in a new process.
#[derive(Clone, Debug)]
pub struct Relaunch {
    /// The executable, such as an interpreter.
    pub program: PathBuf,
    /// What it takes before the command's own arguments.
    pub arguments: Vec<OsString>,
}

pub struct Invocation {
    /// The program's name, and then its arguments.
    pub arguments: Vec<OsString>,
    pub relaunch: Option<Relaunch>,
}

impl Invocation {
    /// The way that was given, or else this process's executable.
    pub fn relaunch(&self) -> Result<Relaunch> {
        if let Some(relaunch) = &self.relaunch {
            return Ok(relaunch.clone());
        }
        let program =
            std::env::current_exe().context("cannot find this program, to run it again")?;
        Ok(Relaunch { program, arguments: Vec::new() })
    }
}
