//! One file or folder a command.

pub mod audit;
pub mod cavalier;
pub mod compare;
pub mod completions;
pub mod count;
pub mod decode;
pub mod encode;
pub mod generate;
pub mod list;
pub mod merge;
pub mod recheck;
pub mod solve;
pub mod trace;
pub mod verify;
