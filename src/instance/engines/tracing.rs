//! A family's searches, step by step.

use super::name::Engine;
use super::native::Job;
use crate::run::{End, Stop, Visitor, Watcher};

/// Shows a search step by step.
pub(crate) trait Tracing {
    /// The engines that show their steps. `auto` stands for the first.
    fn traced_engines(&self) -> &'static [Engine] {
        &[Engine::Textbook]
    }

    /// As [`Engines::search`](super::Engines::search), for one of those engines.
    fn trace(&self, job: &mut Job, observer: Watcher, visit: Visitor) -> Result<End, Stop>;

    /// How one of those engines chooses, in a sentence or two for the player.
    fn strategy(&self, engine: &Engine) -> String;

    /// What a trace calls a solution.
    fn goal(&self) -> &'static str {
        "solution"
    }

    /// The reason for a [`Step::Forbidden`](crate::run::Step::Forbidden).
    fn why_forbidden(&self, _row: u32, _column: u32) -> &'static str {
        "the puzzle forbids it"
    }
}
