//! Solutions as pictures: one board, or a sheet of them in one document.
//!
//! Pictures use only shapes and plain attributes, so that every viewer draws them alike and a page
//! can hold them inline. A square is `CELL` units wide, and the drawing's top left corner is 0,0.

pub(crate) mod grid;
pub(crate) mod ring;
pub(crate) mod scene;
pub(crate) mod sheet;
