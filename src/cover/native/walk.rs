//! Depth-first search on a [`State`], with hooks for those who steer it.
//!
//! A node branches on an open item: each of its options in turn is chosen, and then excluded for
//! the branches that follow. Where no item is open, the chosen options are a cover, and the node
//! branches in the same way on all that are still live. So each cover comes exactly once.

use std::ops::ControlFlow::{self, Continue};

use super::state::{Mark, State, members};

/// The work between two polls: a unit for each removed option, and so many for a step.
const POLL_INTERVAL: u64 = 4096;
const STEP: u64 = 32;

pub(super) trait Walker {
    /// Takes a cover.
    fn cover(&mut self, state: &State) -> ControlFlow<()>;

    /// Is called every few steps.
    fn poll(&mut self, state: &State) -> ControlFlow<()>;

    /// Whether to search below a node that would branch on `item`.
    fn enter(&mut self, _state: &State, _item: Option<u32>) -> ControlFlow<(), bool> {
        Continue(true)
    }

    /// Whether to search the next branch of the last node that was entered.
    fn takes_branch(&mut self) -> bool {
        true
    }

    /// The search has come to a dead end.
    fn fail(&mut self, _state: &State) {}

    /// The search below the last node that was entered is over.
    fn leave(&mut self) {}

    /// The item to branch on, unless none is open.
    fn item(&mut self, state: &State) -> Option<u32> {
        state.rarest()
    }

    /// The live option of `item` to try next.
    fn option(&mut self, state: &State, item: u32) -> Option<u32> {
        state.options(item).next()
    }
}

struct Node {
    item: Option<u32>,
    /// The option that is being tried, and the point before it.
    tried: Option<(u32, Mark)>,
}

pub(super) fn walk(state: &mut State, walker: &mut impl Walker) -> ControlFlow<()> {
    let (model, mut stack) = (state.model, Vec::<Node>::new());
    loop {
        state.work += STEP;
        if state.work >= POLL_INTERVAL {
            state.work = 0;
            walker.poll(state)?;
        }
        if state.propagate() {
            let item = walker.item(state);
            if item.is_none() {
                walker.cover(state)?;
                // One way to cover the hidden items is enough.
                while stack
                    .pop_if(|node| node.item.is_some_and(|item| model.is_hidden(item)))
                    .is_some()
                {
                    walker.leave();
                }
            }
            let branches = item.is_some() || members(&state.live).next().is_some();
            if branches && walker.enter(state, item)? {
                stack.push(Node { item, tried: None });
            }
        } else {
            walker.fail(state);
        }
        loop {
            let Some(node) = stack.last_mut() else { return Continue(()) };
            if let Some((option, mark)) = node.tried {
                state.undo(mark);
                state.exclude(option);
            }
            let next = match node.item {
                _ if state.is_dead() => None,
                Some(item) => walker.option(state, item),
                None => members(&state.live).next(),
            };
            let Some(option) = next else {
                stack.pop();
                walker.leave();
                continue;
            };
            node.tried = Some((option, state.mark()));
            if walker.takes_branch() {
                break state.choose(option);
            }
        }
    }
}
