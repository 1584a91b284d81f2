//! What every run has, whatever its puzzle: a budget, an outcome, and an observer of its steps.

mod budget;
mod byte_size;
mod outcome;
mod step;

pub use budget::{Budget, Progress};
pub use byte_size::ByteSize;
pub(crate) use outcome::End;
pub use outcome::{Answer, Outcome, Stats, Stop, Visitor};
pub(crate) use step::Observer;
pub use step::{Line, Onward, Step};
