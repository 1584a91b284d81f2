//! Work that may take less time than starting a thread does.
//!
//! It is tried briefly on the caller's thread alone, and otherwise starts over as a worker. No result
//! depends on the number of threads.

use std::time::Duration;

use puzzlelab::puzzle::{Budget, Stop};
use pyo3::prelude::*;

use crate::error::{Failure, Result};
use crate::limits::Limits;
use crate::worker;

const HEAD_START: Duration = Duration::from_millis(1);

/// The result of `work`, which gets a head start if it `may_be_brief` and may be done twice.
///
/// `is_late` tells a result that the deadline has cut short, where that is no failure.
pub fn run<T: Send + 'static>(
    py: Python,
    may_be_brief: bool,
    limits: Limits,
    is_late: fn(&T) -> bool,
    work: impl Fn(&Budget) -> Result<T> + Send + Sync + 'static,
) -> PyResult<T> {
    if may_be_brief {
        let mut brief = limits.budget().with_timeout(HEAD_START.min(limits.timeout));
        brief.threads = 1;
        match py.detach(|| work(&brief)) {
            Err(Failure::Stopped(Stop::Timeout)) => {}
            Ok(result) if is_late(&result) => {}
            ended => return Ok(ended?),
        }
    }
    worker::run(py, move |leader| work(&limits.watched(leader)))
}
