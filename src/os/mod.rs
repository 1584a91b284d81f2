//! Processes, signals, files and memory: all that a browser lacks.
//!
//! What is public here serves the `puzzlelab` command, and is no part of the stable API.

mod child;
mod cpu;
mod devices;
mod draft;
mod file_id;
mod leftovers;
mod memory;
mod process_tree;
mod signals;
mod simd;
pub(crate) mod state_file;
mod temp_folder;

pub(crate) use child::capture::{Capture, Finish};
pub use child::command::CommandError;
pub(crate) use child::command::Template;
use child::group;
pub(crate) use child::process::Process;
pub use cpu::cpu_name;
pub use devices::{STDIN, is_device_path};
pub use draft::Draft;
pub use file_id::FileId;
pub(crate) use memory::free_memory;
pub use memory::{peak_memory, reset_peak_memory};
pub use process_tree::{ProcessTree, peak_of_children};
pub use signals::on_interrupt;
#[cfg(target_arch = "x86_64")]
pub(crate) use simd::Avx2;
pub(crate) use simd::accelerated;
pub(crate) use temp_folder::TempFolder;

/// The resident bytes of this process and of the outside solvers that it has started.
pub fn resident_memory() -> u64 {
    group::leaders().into_iter().chain([std::process::id()]).filter_map(memory::resident).sum()
}

/// Kills the outside solvers and deletes the temporary files, for an exit that runs no destructors.
pub fn clean_up() {
    group::kill_all();
    leftovers::remove_all();
}
