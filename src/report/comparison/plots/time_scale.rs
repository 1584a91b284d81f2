//! A log scale of times that also has room for runs that have none.

use crate::report::plot::axis::{Axis, Decades};
use crate::report::plot::{LANE, Series};

pub(super) struct TimeScale {
    pub decades: Decades,
    /// The position of the time limit, if any run was stopped.
    pub limit: Option<f64>,
}

impl TimeScale {
    /// The scale of `times`, in which a run that was stopped has none.
    pub fn new(times: impl Iterator<Item = Option<f64>> + Clone, limit: f64) -> Self {
        let limit = times.clone().any(|time| time.is_none()).then_some(limit);
        let decades = Decades::around(times.flatten().chain(limit).filter(|&time| time > 0.0));
        TimeScale { decades, limit: limit.map(|limit| decades.position(limit)) }
    }

    /// An upright axis, with a lane above it for the runs that were stopped.
    pub fn axis(&self, title: &str) -> Axis {
        let mut axis = self.decades.times(title);
        axis.ticks.extend(self.limit.map(|_| (LANE, "stopped".to_owned())));
        axis
    }

    /// The time limit, as a line across the plot.
    pub fn guide(&self) -> Option<Series> {
        self.limit.map(|limit| Series::guide((0.0, limit), (1.0, limit)))
    }
}

/// How far to set an engine's marks aside, where they would hide those of the others.
pub(super) fn aside(engine: usize, engines: usize) -> f64 {
    (engine as f64 - (engines - 1) as f64 / 2.0) * (0.09 / engines as f64).min(0.018)
}
