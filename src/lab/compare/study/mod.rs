//! What a comparison of thousands of runs needs: jobs, a checkpoint, and groups of generated puzzles.

mod jobs;
pub(super) mod log;
pub(super) mod origins;
pub(super) mod protocol;
