//! Counting queens in pieces: across machines in shards, and across interruptions with checkpoints.
//!
//! A counting method cuts a board's count into numbered units, which depend on N and the method
//! alone. Shard I of K takes every Kth unit from the Ith on. A checkpoint records the units done.

mod checkpoint;
mod count;
mod error;
mod merge;
pub(crate) mod roll_call;
mod stamp;

pub use count::{ShardResult, count, count_of, resume};
pub use error::Error;
pub use merge::{Merged, merge, merge_any};
pub use stamp::Shard;
