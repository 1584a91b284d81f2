//! The progress bar, which draws itself only where standard error is a terminal.

use std::sync::OnceLock;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::puzzle::Budget;

/// How often the bar is updated.
const TICK: Duration = Duration::from_millis(20);
/// Work that ends sooner than this shows no progress bar.
const DELAY: Duration = Duration::from_millis(700);

static BAR: OnceLock<ProgressBar> = OnceLock::new();

/// Shows the progress of a budget until it is dropped.
pub struct ProgressDisplay(Option<(Sender<()>, JoinHandle<()>)>);

impl ProgressDisplay {
    pub fn show(budget: Budget) -> Self {
        let (sender, ended) = mpsc::channel();
        let painter = thread::spawn(move || {
            let mut pause = DELAY;
            while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                draw(BAR.get_or_init(|| ProgressBar::no_length().with_elapsed(DELAY)), &budget);
                pause = TICK;
            }
        });
        ProgressDisplay(Some((sender, painter)))
    }
}

impl Drop for ProgressDisplay {
    fn drop(&mut self) {
        if let Some((sender, painter)) = self.0.take() {
            drop(sender);
            let _ = painter.join();
        }
        clear();
    }
}

/// Takes the bar off the terminal.
pub fn clear() {
    BAR.get().inspect(|bar| bar.finish_and_clear());
}

fn draw(bar: &ProgressBar, budget: &Budget) {
    let (done, total) = budget.progress.get();
    let template = match total {
        Some(_) => "{elapsed_precise} [{bar:40}] {percent}%",
        None if done > 0 => "{elapsed_precise} {spinner} {human_pos} so far",
        None => "{elapsed_precise} {spinner} searching",
    };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style.progress_chars("=> "));
    }
    bar.set_length(total.unwrap_or(u64::MAX));
    bar.set_position(done);
    bar.tick();
}
