//! Showing the lab's results: tables, exports and HTML pages.
//!
//! A [`Study`] is a comparison, which an [`Exporter`] or [`Study::write_page`] shows. A [`Player`]
//! shows a trace. Names of files and solvers stay plain text in every format.

mod board;
mod clause_map;
mod comparison;
mod figure;
mod page;
mod player;
mod plot;
mod verdicts;

pub use board::BoardView;
pub use clause_map::ClauseMap;
pub use comparison::{Export, Exporter, Remark, Results, Setting, Study, Tone};
pub use player::Player;
pub use verdicts::audit::{write_audit, write_audit_csv, write_audit_page};
pub use verdicts::verify::{write_account, write_verdict, write_verdict_csv};
