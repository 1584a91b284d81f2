//! The vector operations in plain Rust, for any CPU.

use std::array::from_fn;

use super::ops::{CacheLines, Lanes, Simd, Words, logic};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Simd for Portable {
    #[inline(always)]
    fn vectorize<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

logic!(Portable, u32, |a, b| and: a & b, or: a | b, xor: a ^ b, without: a & !b);

logic!(Portable, Words, |a, b|
    and: from_fn(|i| a[i] & b[i]),
    or: from_fn(|i| a[i] | b[i]),
    xor: from_fn(|i| a[i] ^ b[i]),
    without: from_fn(|i| a[i] & !b[i]),
);

/// One lane: the kernel still has no branch that depends on the data.
impl Lanes for Portable {
    type Vector = u32;
    const LANES: usize = 1;

    #[inline(always)]
    fn splat(self, value: u32) -> u32 {
        value
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> u32 {
        from[0]
    }

    #[inline(always)]
    fn shift_left(self, v: u32, by: u32) -> u32 {
        v << by
    }

    #[inline(always)]
    fn shift_right(self, v: u32, by: u32) -> u32 {
        v >> by
    }

    #[inline(always)]
    fn negate(self, v: u32) -> u32 {
        v.wrapping_neg()
    }

    #[inline(always)]
    fn min(self, a: u32, b: u32) -> u32 {
        a.min(b)
    }

    #[inline(always)]
    fn nonzero(self, v: u32) -> u32 {
        u32::from(v != 0)
    }

    #[inline(always)]
    fn compress(self, v: u32, _chosen: u32, to: &mut [u32]) {
        to[0] = v;
    }
}

impl CacheLines for Portable {
    type Line = Words;

    #[inline(always)]
    fn repeat(self, word: u64) -> Words {
        [word; 8]
    }

    #[inline(always)]
    fn line(self, words: &Words) -> Words {
        *words
    }

    #[inline(always)]
    fn words(self, line: Words) -> Words {
        line
    }

    #[inline(always)]
    fn shift_up(self, line: Words, by: u32) -> Words {
        from_fn(|i| line[i] << by)
    }

    #[inline(always)]
    fn shift_down(self, line: Words, by: u32) -> Words {
        from_fn(|i| line[i] >> by)
    }

    #[inline(always)]
    fn disjoint(self, a: Words, b: Words) -> u8 {
        (0..8).fold(0, |set, i| set | u8::from(a[i] & b[i] == 0) << i)
    }

    #[inline(always)]
    fn pack(self, line: Words, chosen: u8, to: &mut Words) -> usize {
        let mut packed = 0;
        for (i, word) in line.into_iter().enumerate() {
            to[packed] = word;
            packed += usize::from(chosen >> i & 1);
        }
        packed
    }
}
