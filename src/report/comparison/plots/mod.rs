//! The plots of a comparison. An engine has the same colour and shape in all of them.

pub(super) mod by_engine;
pub(super) mod by_parameter;
pub(super) mod by_puzzle;
mod sizes;
mod time_scale;
