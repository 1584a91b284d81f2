//! Outside solvers and programs, as child processes.

pub(super) mod capture;
pub(super) mod command;
pub(super) mod group;
pub(super) mod process;
