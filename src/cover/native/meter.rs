//! What one thread of a search has found and spent.

use std::ops::ControlFlow::{self, Continue};

use crate::run::Visitor;

/// The nodes between two polls, in the kernels.
const POLL_INTERVAL: u64 = 1 << 12;

pub(super) struct Meter<'a> {
    pub covers: u64,
    /// The nodes of the kernels.
    pub nodes: u64,
    /// The options chosen so far, where there is a visitor.
    pub chosen: Vec<u32>,
    /// Receives the options of each cover. Without one, covers are only counted.
    pub visit: Option<Visitor<'a>>,
    pub poll: &'a mut dyn FnMut() -> ControlFlow<()>,
    next_poll: u64,
}

impl<'a> Meter<'a> {
    pub fn new(visit: Option<Visitor<'a>>, poll: &'a mut dyn FnMut() -> ControlFlow<()>) -> Self {
        Meter { covers: 0, nodes: 0, chosen: Vec::new(), visit, poll, next_poll: POLL_INTERVAL }
    }

    /// Takes the cover that is `chosen`.
    #[inline(always)]
    pub fn cover<const LISTS: bool>(&mut self) -> ControlFlow<()> {
        self.covers += 1;
        match &mut self.visit {
            Some(visit) if LISTS => visit(&self.chosen),
            _ => Continue(()),
        }
    }

    #[inline(always)]
    pub fn poll_if_due(&mut self) -> ControlFlow<()> {
        if self.nodes < self.next_poll {
            return Continue(());
        }
        self.next_poll = self.nodes + POLL_INTERVAL;
        (self.poll)()
    }
}
