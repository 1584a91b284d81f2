//! Showing the lab's results: tables, exports and HTML pages.
//!
//! A [`Study`] is a comparison, which an [`Exporter`] or [`Study::write_page`] shows. A [`Player`]
//! shows a trace. Names of files and solvers stay plain text in every format.

mod axis;
mod board;
mod chart;
mod clause_map;
mod data;
mod export;
mod figure;
mod html;
mod page;
mod player;
mod released;
mod study;
mod table;
mod verdicts;

pub use board::BoardView;
pub use clause_map::ClauseMap;
pub use export::{Export, Exporter};
pub use player::Player;
pub use study::{Remark, Setting, Study, Tone};
pub use verdicts::audit::{write_audit, write_audit_csv, write_audit_page};
pub use verdicts::verify::{write_account, write_verdict, write_verdict_csv};
