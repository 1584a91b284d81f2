//! Running an engine by its name, on a puzzle of any family.

mod ability;
mod error;
mod run;

pub use error::Error;
pub use run::Run;

pub use crate::instance::engines::{Engine, Task};
