//! Showing a comparison. A [`Study`] becomes [`Results`], which are plain data, and every format draws on those.

mod csv;
mod entry;
mod export;
mod html;
mod json;
mod merge;
mod plots;
mod released;
mod results;
mod study;
mod summary;
mod table;
mod title;
mod verdict;

pub use export::{Export, Exporter};
pub use results::Results;
pub use study::{Setting, Study};
pub use verdict::{Remark, Tone};
