//! Spots degree vectors that the edges still ahead cannot complete, so that a sweep drops them early.
//!
//! Both tests look only at degrees and never drop a class that lies on a tour. So the classes that
//! matter keep all their states, which the join's use of symmetry relies on.

use super::state::degrees::{self, Degrees};

/// The tests for one level.
#[derive(Default)]
pub(super) struct Pruning {
    pub demands: Vec<Demand>,
    pub balance: Option<Balance>,
}

/// A vertex that has to get some of its edges from the frontier, where neighbours may be full.
pub(super) struct Demand {
    /// Both bits of its slot, if it has one.
    pub own: Degrees,
    /// How many of its edges ahead lead elsewhere: 0 or 1.
    pub elsewhere: u32,
    /// The slots that its other edges ahead lead to.
    pub neighbours: Degrees,
}

/// For a path that must have one light end and one dark end, the test that it has not got two alike.
///
/// Every edge but the hub's adds as much to the light vertices' degrees as to the dark ones'. So the
/// difference between those two sums is the difference between the ends of either colour.
pub(super) struct Balance {
    /// Both bits of the slots of each colour.
    pub slots: [Degrees; 2],
    /// How many vertices of each colour have left the frontier.
    pub finished: [u32; 2],
}

impl Pruning {
    #[inline(always)]
    pub fn may_complete(&self, degrees: Degrees) -> bool {
        let met = |demand: &Demand| {
            let open = demand.neighbours & !(degrees >> 1);
            let available = u32::from(open != 0) + u32::from(open & open.wrapping_sub(1) != 0);
            let own = degrees & demand.own;
            u32::from(own != 0)
                + u32::from(own != degrees::ends(own))
                + demand.elsewhere
                + available
                >= 2
        };
        let balanced = |balance: &Balance| {
            let [light, dark] =
                [0, 1].map(|c| degrees::sum(degrees & balance.slots[c]) + 2 * balance.finished[c]);
            light.abs_diff(dark) < 2
        };
        self.demands.iter().fold(true, |all, demand| all & met(demand))
            && self.balance.as_ref().is_none_or(balanced)
    }
}
