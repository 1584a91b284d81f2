//! Work on a thread of its own, while the caller listens for Ctrl-C.
//!
//! Python handles signals only on its main thread. A hook on the budget would not do, as an engine
//! may hand all its work to a pool and check the budget only there.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use puzzlelab::puzzle::{Budget, Stop};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::error::Result;

/// How often the caller looks for a signal.
const TICK: Duration = Duration::from_millis(20);
/// How long halted work is waited for. After that it winds down in the background.
const GRACE: Duration = Duration::from_millis(500);
/// That of a main thread on Linux, on which the command runs the same code.
const STACK: usize = 8 << 20;

/// A thread that sends messages. Dropping this halts it and waits for it, so release the GIL first.
pub struct Worker<T> {
    leader: Budget,
    messages: Receiver<T>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + 'static> Worker<T> {
    /// Starts `work`, with a budget that has no limits but is halted when it must end.
    pub fn start(work: impl FnOnce(&Budget, &Sender<T>) + Send + 'static) -> PyResult<Self> {
        let (leader, (sender, messages)) = (Budget::default(), mpsc::channel());
        let halted = leader.clone();
        let builder = thread::Builder::new().name("puzzlelab".to_owned()).stack_size(STACK);
        let thread = Some(builder.spawn(move || work(&halted, &sender))?);
        Ok(Worker { leader, messages, thread })
    }

    /// The next message. It waits without the GIL, and fails if a signal's handler raises.
    pub fn receive(&mut self, py: Python) -> PyResult<T> {
        if let Ok(message) = self.messages.try_recv() {
            return Ok(message);
        }
        loop {
            let messages = &mut self.messages;
            match py.detach(move || messages.recv_timeout(TICK)) {
                Ok(message) => return Ok(message),
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("the run broke down, which is a bug"));
                }
            }
        }
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.leader.halt(Stop::Interrupted);
        let began = Instant::now();
        loop {
            match self.messages.recv_timeout(GRACE.saturating_sub(began.elapsed())) {
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) => return,
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// The result of `work`, which runs as a [`Worker`].
pub fn run<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&Budget) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let mut worker = Worker::start(|leader, results| drop(results.send(work(leader))))?;
    let result = worker.receive(py);
    py.detach(|| drop(worker));
    Ok(result??)
}
