//! The worker around the module: what it is told, and what a run in it may spend.

use std::ops::ControlFlow;
use std::time::Duration;

use puzzlelab::puzzle::Budget;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// What an engine may plan to use. The module itself cannot grow past 2 GiB.
const MEMORY: u64 = 3 << 29;
/// The time between two reports of progress.
pub const PAUSE: Duration = Duration::from_millis(100);

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    fn news(json: &str);

    /// A trap that does not follow this call is a failed allocation.
    pub fn panicked(message: &str);
}

/// Tells the page something while a job runs.
pub fn tell(item: Value) {
    news(&item.to_string());
}

/// The budget of a run, which reports its progress. The page cancels a run by ending its worker.
pub fn budget() -> Budget {
    let mut budget = Budget::default().with_hook(PAUSE, |progress| {
        let (done, total) = progress.get();
        tell(json!({"progress": {"done": done, "total": total}}));
        ControlFlow::Continue(())
    });
    (budget.memory, budget.threads) = (MEMORY, 1);
    budget
}
