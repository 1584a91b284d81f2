//! The page that plays a search on a board, or two side by side.
//!
//! The page holds a recording in JSON, which `templates/player/recording.js` describes, and a script
//! that builds all the rest from it.

mod film;
mod formula;
mod frame;
mod page;
mod recorder;

pub(super) use formula::centres;
pub use recorder::Player;
