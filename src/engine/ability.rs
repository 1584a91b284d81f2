//! Which engine can do which task on which puzzle.

use std::str::FromStr;

use itertools::Itertools;

use super::error::Error;
use crate::instance::Instance;
use crate::instance::engines::{Engine, Task};
use crate::puzzle::Puzzle;
use crate::sat::config::Setup;

impl Engine {
    /// Fails, naming the engines that can, unless this one can do `task` on `puzzle`.
    pub fn supports(&self, puzzle: &Puzzle, task: Task, unique: bool) -> Result<(), Error> {
        self.supports_instance(puzzle.instance(), task, unique)
    }

    /// As [`Engine::supports`], for a puzzle of any family.
    pub fn supports_instance(
        &self,
        puzzle: &dyn Instance,
        task: Task,
        unique: bool,
    ) -> Result<(), Error> {
        if unique && puzzle.maps().is_empty() {
            return Err(Error::NoClasses(puzzle.kind()));
        }
        let obstacle = |engine: &Engine| engine.obstacle(puzzle, task, unique);
        obstacle(self)
            .map_or(Ok(()), |found| Err(self.unable(task, found, |e| obstacle(e).is_none())))
    }

    pub(super) fn unable(
        &self,
        task: impl ToString,
        obstacle: String,
        can: impl Fn(&Engine) -> bool,
    ) -> Error {
        let able = Engine::all().into_iter().filter(can).join(", ");
        Error::Unable { engine: self.to_string(), task: task.to_string(), obstacle, able }
    }

    /// What stands in the way, as the end of a sentence that begins "it …".
    pub(super) fn obstacle(
        &self,
        puzzle: &dyn Instance,
        task: Task,
        unique: bool,
    ) -> Option<String> {
        match self {
            Engine::Auto | Engine::Textbook | Engine::Backtrack => None,
            Engine::Sat(_) | Engine::SatWith(_) => {
                self.sat_setup()?.obstacle(puzzle).map(Into::into)
            }
            Engine::Program(_) => Some("runs only in a comparison".to_owned()),
            other => puzzle.obstacle(other, task, unique),
        }
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        if let Some(setup) = Setup::parse(name) {
            return Ok(setup?.into());
        }
        let found = Engine::all().into_iter().find(|e| name.eq_ignore_ascii_case(&e.to_string()));
        found.ok_or_else(|| Error::UnknownEngine(name.to_owned()))
    }
}
