//! Seeded random puzzles, as files that record how they were made.

mod origin;

pub use origin::Origin;
