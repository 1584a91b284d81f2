//! Exact cover with multiplicities and colours: the one model behind Sudoku, tilings and the rest.
//!
//! Choose *options* so that each *primary item* is covered between a least and a most number of
//! times. A *secondary item* is covered at most once, or else by options that all give it one
//! *colour* (D. E. Knuth, The Art of Computer Programming, volume 4B, section 7.2.2.1).
//!
//! A [`Family`] gives its rules, its notation, its picture and its [`Translation`] to this model.
//! [`Covered`] adds the searches, the formulas and all else that an instance needs.

mod covered;
mod drawing;
mod family;
mod lists;
mod model;
mod native;
mod sat;
mod translation;

pub(crate) use covered::Covered;
pub(crate) use drawing::{Drawing, boxed, disc, outlined, text, tint};
pub(crate) use family::Family;
pub(crate) use model::{Builder, Demand, Model, Part};
pub(crate) use translation::{
    Anchor, PartSymmetry, Translation, Variables, moving, renamings, swapped,
};
