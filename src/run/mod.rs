//! What every run has, whatever its puzzle: a budget, an outcome, and an observer of its steps.

mod budget;
mod outcome;
mod step;

pub use budget::{Budget, ByteSize, Progress};
pub(crate) use outcome::End;
pub use outcome::{Answer, Outcome, Stats, Stop, Visitor};
pub(crate) use step::Observer;
pub use step::{Onward, Step};
