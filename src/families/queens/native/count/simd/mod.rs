//! The vector operations of the counters, for each instruction set, chosen at run time.
//!
//! A kernel is written once, over [`Lanes`] or [`CacheLines`]. Each instruction set is a token type
//! that can be made only where the CPU has its instructions, so its methods are safe to call. They
//! are all `#[inline(always)]`, and become single instructions inside [`ops::Simd::vectorize`].

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod isa;
mod ops;
mod portable;

pub(crate) use isa::{Isa, with_simd};
pub(crate) use ops::{CacheLines, Lanes, Words};
