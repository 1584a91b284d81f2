//! The search for a subproblem whose items fit one machine word. Most nodes of a long search are in such.
//!
//! It takes the branches of [`walk`](super::walk) in the same order, so where it takes over has no
//! effect on the results.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod columns;
mod load;
mod rows;
mod sieve;

pub(super) use load::Masks;
