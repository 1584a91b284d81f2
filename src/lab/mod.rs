//! The experiments that the lab runs on its engines.

pub mod audit;
pub mod compare;
mod decode;
pub mod generate;
pub mod numbering;
mod recheck;
pub mod shard;
pub mod trace;
pub mod verify;

pub use decode::{Decoded, decode};
pub use recheck::{recheck, recheck_from, recheck_to_lrat};
