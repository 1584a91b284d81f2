//! A user's own program as an engine: its command, and how that is filled in for a puzzle.

use std::ffi::OsString;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::board::quoted;
use crate::engine::Engine;
use crate::instance::Instance;
use crate::os::{CommandError, Template};
use crate::run::ByteSize;

/// Each placeholder, with what a puzzle needs for it.
const PLACEHOLDERS: [(&str, &str); 4] = [
    ("{n}", "a size of one number"),
    ("{w}", "a width"),
    ("{h}", "a height"),
    ("{file}", "a file that the program can open"),
];

/// An outside program that solves puzzles, read from `LABEL=COMMAND`.
///
/// The command is split into words as a shell would split it, and runs without one, with the
/// caller's rights. `{n}`, `{w}`, `{h}` and `{file}` are filled in for each puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Program {
    label: String,
    command: Template,
}

/// Why a program cannot join a comparison.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum ProgramError {
    #[error("two programs have the label {}: give each one of its own", quoted(.0))]
    RepeatedLabel(String),
    #[error("program {} uses {placeholder}, which needs {need}, and {puzzle} has none", quoted(.label))]
    Placeholder { label: String, placeholder: &'static str, need: &'static str, puzzle: String },
}

impl Program {
    /// The most that a run may write to standard output, and to standard error.
    pub const MAX_OUTPUT: ByteSize = ByteSize(256 << 20);
    /// How long the check of one run's output may take. It is no part of the run's time.
    pub const CHECKING_TIME: Duration = Duration::from_secs(120);

    /// Its name in the rows.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The words of its command, with their placeholders.
    pub fn words(&self) -> &[String] {
        self.command.words()
    }

    /// The words of its command for `puzzle`, which came from `file`.
    pub(super) fn words_for(
        &self,
        puzzle: &dyn Instance,
        file: Option<&str>,
    ) -> Result<Vec<OsString>, ProgramError> {
        let (size, sides) = (puzzle.scale().map(|(_, size)| size), sides(puzzle));
        let values = [
            size.map(|size| size.to_string()),
            sides.map(|(width, _)| width.to_string()),
            sides.map(|(_, height)| height.to_string()),
            // What came through a pipe cannot be read again.
            file.filter(|file| Path::new(file).is_file()).map(str::to_owned),
        ];
        let mut known = Vec::new();
        for ((placeholder, need), value) in PLACEHOLDERS.into_iter().zip(values) {
            if value.is_none() && self.command.has(placeholder) {
                let (label, puzzle) = (self.label.clone(), puzzle.title());
                return Err(ProgramError::Placeholder { label, placeholder, need, puzzle });
            }
            known.extend(value.map(|value| (placeholder, value.into())));
        }
        Ok(self.command.fill(&known))
    }
}

/// The width and the height of a puzzle's board, if it has one.
fn sides(puzzle: &dyn Instance) -> Option<(u32, u32)> {
    puzzle.diagram().ok().map(|diagram| diagram.sides())
}

/// What a program gets on standard input: the puzzle's own line, or the size, or else the width and the height, or else nothing.
pub(super) fn input(puzzle: &dyn Instance) -> String {
    if let Some(line) = puzzle.program_input() {
        return line + "\n";
    }
    match (puzzle.scale(), sides(puzzle)) {
        (Some((_, size)), _) => format!("{size}\n"),
        (None, Some((width, height))) => format!("{width} {height}\n"),
        (None, None) => String::new(),
    }
}

impl FromStr for Program {
    type Err = CommandError;

    fn from_str(text: &str) -> Result<Self, CommandError> {
        let (label, command) = Template::define(text, &PLACEHOLDERS.map(|(name, _)| name))?;
        match label.parse::<Engine>() {
            Ok(_) => Err(CommandError::BadName("is that of an engine: choose another")),
            Err(_) => Ok(Program { label, command }),
        }
    }
}
