//! What all parts of a running count share.

use std::sync::atomic::AtomicU64;

use super::memory::MemoryMeter;
use super::threads::Threads;
use crate::run::Budget;

pub(super) struct Context<'a> {
    pub budget: &'a Budget,
    pub threads: Threads,
    pub meter: MemoryMeter,
    /// The states of all levels so far.
    pub states: AtomicU64,
}
