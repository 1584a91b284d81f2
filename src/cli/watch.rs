//! Stopping a run from outside: at its memory limit, and on Ctrl-C.
//!
//! Both first halt the budget, so that the run winds down and reports its work. Code that does not
//! look at the budget in time, such as a reader or one large allocation being filled, is cut off:
//! the process cleans up and exits.
//!
//! It is resident memory that is watched. Counting allocations instead would stop runs that fit,
//! since a growing vector or a zeroed table reserves far more than it may ever touch.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;
use std::{mem, process, thread};

use super::exit::{Exit, tell};
use super::{output, progress};
use crate::os;
use crate::puzzle::{Budget, ByteSize, Stop};

/// How long a run may take to wind down after Ctrl-C, as when it is blocked on a pipe.
const GRACE: Duration = Duration::from_secs(2);
/// More bytes than one thread can make resident in a second.
const FILL_RATE: f64 = 8e9;
const SHORTEST_PAUSE: f64 = 0.000_2;
const LONGEST_PAUSE: f64 = 0.02;
/// How far the process may grow from its start, however low the limit, so that it can report.
const LEAST_ROOM: u64 = 3 << 20;

static LIMIT: OnceLock<u64> = OnceLock::new();
static IS_LIFTED: AtomicBool = AtomicBool::new(false);
static BUDGET: OnceLock<Budget> = OnceLock::new();
/// Held for good by the thread that ends the process.
static ENDING: Mutex<()> = Mutex::new(());

/// The bytes that the run may use.
pub fn memory_limit() -> u64 {
    *LIMIT.get_or_init(|| Budget::default().memory)
}

/// Starts to hold the process to `limit`, or to the default.
pub fn limit_memory(limit: Option<ByteSize>) {
    let defaults = Budget::default();
    let limit = *LIMIT.get_or_init(|| limit.map_or(defaults.memory, |size| size.0));
    // The rest of the way to 1.25 times the limit is for the moment that it takes to notice and exit.
    let ceiling = limit.saturating_add(limit / 16).max(os::resident_memory() + LEAST_ROOM);
    thread::spawn(move || {
        loop {
            let resident = os::resident_memory();
            if IS_LIFTED.load(Relaxed) {
                return;
            } else if resident > ceiling {
                return cut_off(Stop::Memory(ByteSize(limit)));
            }
            halt_above_limit(resident);
            // The next look comes before the threads can have filled the room that is left.
            let threads = BUDGET.get().map_or(1, |budget| budget.threads.min(defaults.threads));
            let pause = (ceiling - resident) as f64 / (FILL_RATE * threads as f64);
            thread::sleep(Duration::from_secs_f64(pause.clamp(SHORTEST_PAUSE, LONGEST_PAUSE)));
        }
    });
}

/// Fails if the process cannot hold `bytes` more.
pub fn afford(bytes: u64) -> Result<(), Stop> {
    let limit = memory_limit();
    // A small file is left to the watch, so that a very low limit still gets its usual report.
    let fits = bytes < LEAST_ROOM || os::resident_memory() + bytes <= limit;
    fits.then_some(()).ok_or(Stop::Memory(ByteSize(limit)))
}

/// Ends the watch on memory, for a process whose limit is meant for its children.
pub fn lift_memory_limit() {
    IS_LIFTED.store(true, Relaxed);
}

/// Lets the memory limit and Ctrl-C halt `budget`.
pub fn guard(budget: &Budget) {
    let budget = BUDGET.get_or_init(|| budget.clone());
    if !IS_LIFTED.load(Relaxed) {
        halt_above_limit(os::resident_memory());
    }
    // If no handler can be set, Ctrl-C keeps its usual effect.
    let _ = os::on_interrupt(|| {
        budget.halt(Stop::Interrupted);
        thread::sleep(GRACE);
        // The outputs are not flushed, as a reader that has stalled may be the cause.
        os::clean_up();
        process::exit(Exit::Interrupted as i32);
    });
}

/// Keeps the watchdog from ending the process. If it is doing so already, this never returns.
pub fn disarm() {
    mem::forget(ENDING.lock());
}

fn halt_above_limit(resident: u64) {
    if let Some(budget) = BUDGET.get()
        && let Err(stop) = budget.afford(resident)
    {
        budget.halt(stop);
    }
}

/// Ends a run that has passed the ceiling, unless it has already given its result.
fn cut_off(stop: Stop) {
    let _ending = ENDING.lock();
    if output::are_all_ended() {
        return;
    }
    progress::clear();
    output::cut_all_short();
    tell(format_args!("stopped: {stop}"));
    os::clean_up();
    process::exit(Exit::Stopped as i32);
}
