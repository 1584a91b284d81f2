//! A callback that a run makes at intervals, from the threads that do its work.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use web_time::Instant;

use super::Progress;

type Callback = Box<dyn FnMut(&Progress) -> ControlFlow<()> + Send>;

pub(super) struct Hook {
    interval: Duration,
    /// The callback, and when it last returned.
    state: Mutex<(Callback, Option<Instant>)>,
}

impl Hook {
    pub fn new(interval: Duration, callback: Callback) -> Self {
        Hook { interval, state: Mutex::new((callback, None)) }
    }

    /// Calls the callback, unless it is running or returned less than the interval ago.
    #[cold]
    pub fn call_if_due(&self, progress: &Progress) -> ControlFlow<()> {
        let Ok(mut state) = self.state.try_lock() else { return ControlFlow::Continue(()) };
        let (callback, returned) = &mut *state;
        if returned.is_none_or(|returned| returned.elapsed() >= self.interval) {
            let flow = callback(progress);
            *returned = Some(Instant::now());
            return flow;
        }
        ControlFlow::Continue(())
    }
}

impl fmt::Debug for Hook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hook").field("interval", &self.interval).finish_non_exhaustive()
    }
}
