//! What every run has, whatever its puzzle: a budget, an outcome, and an observer of its steps.

mod budget;
mod byte_size;
mod hook;
mod luby;
mod outcome;
mod progress;
mod step;

pub use budget::Budget;
pub use byte_size::ByteSize;
pub(crate) use luby::luby;
pub(crate) use outcome::End;
pub use outcome::{Answer, Outcome, Stats, Stop, Visitor};
pub use progress::Progress;
pub(crate) use step::{Caption, CoverCaption, Observer, Watcher};
pub use step::{Line, Onward, Step};
