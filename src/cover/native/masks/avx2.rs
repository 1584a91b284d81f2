//! The sieve with AVX2: four masks at a time.

use std::arch::x86_64::*;

use super::sieve::{Group, LANES, LEVELS, Sieve};
use crate::os::Avx2;

/// For each set of lanes, the order of 32-bit halves that moves those lanes to the front.
static PACKINGS: [[u32; 8]; 16] = {
    let (mut table, mut entry) = ([[0; 8]; 16], 0);
    while entry < 16 * 8 {
        let (lanes, half): (usize, usize) = (entry / 8, entry % 8);
        if lanes >> (half / 2) & 1 == 1 {
            let earlier = (lanes & ((1 << (half / 2)) - 1)).count_ones() as usize;
            table[lanes][2 * earlier + half % 2] = half as u32;
        }
        entry += 1;
    }
    table
};

impl Sieve for Avx2 {
    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        Avx2::enable(self, work)
    }

    #[inline(always)]
    fn meeting(self, list: &[Group], mask: u64) -> u64 {
        // SAFETY: `self` is proof of the instructions.
        unsafe { meeting(list, mask) }
    }

    #[inline(always)]
    fn census(self, list: &[Group], mask: u64) -> [u64; LEVELS] {
        // SAFETY: `self` is proof of the instructions.
        unsafe { census(list, mask) }
    }

    #[inline(always)]
    fn keep(self, list: &[Group], mask: u64, out: &mut [u64]) -> usize {
        // SAFETY: `self` is proof of the instructions.
        unsafe { keep(list, mask, out) }
    }
}

/// A group, and all ones in each lane that does not meet `mask`.
#[inline]
#[target_feature(enable = "avx2")]
fn compare(group: &Group, mask: u64) -> (__m256i, __m256i) {
    // SAFETY: a group is 32 bytes, and the load needs no alignment.
    let masks = unsafe { _mm256_loadu_si256(group.as_ptr().cast()) };
    let common = _mm256_and_si256(masks, _mm256_set1_epi64x(mask as i64));
    (masks, _mm256_cmpeq_epi64(common, _mm256_setzero_si256()))
}

#[inline]
#[target_feature(enable = "avx2")]
fn lane_bits(lanes: __m256i) -> usize {
    _mm256_movemask_pd(_mm256_castsi256_pd(lanes)) as usize & 15
}

#[inline]
#[target_feature(enable = "avx2")]
fn meeting(list: &[Group], mask: u64) -> u64 {
    let mut bits = 0;
    for group in list.iter().rev() {
        bits = bits << LANES | (lane_bits(compare(group, mask).1) ^ 15) as u64;
    }
    bits
}

#[inline]
#[target_feature(enable = "avx2")]
fn census(list: &[Group], mask: u64) -> [u64; LEVELS] {
    let mut more_than = [_mm256_setzero_si256(); LEVELS];
    for group in list {
        let (masks, free) = compare(group, mask);
        let kept = _mm256_and_si256(masks, free);
        for k in (1..LEVELS).rev() {
            more_than[k] = _mm256_or_si256(more_than[k], _mm256_and_si256(more_than[k - 1], kept));
        }
        more_than[0] = _mm256_or_si256(more_than[0], kept);
    }
    let (mut other, mut words) = (more_than, [0; LEVELS]);
    for k in 0..LEVELS {
        other[k] = _mm256_permute4x64_epi64::<0b01_00_11_10>(more_than[k]);
    }
    more_than = sum(more_than, other);
    for k in 0..LEVELS {
        other[k] = _mm256_shuffle_epi32::<0b01_00_11_10>(more_than[k]);
    }
    for (word, level) in words.iter_mut().zip(sum(more_than, other)) {
        *word = _mm256_extract_epi64::<0>(level) as u64;
    }
    words
}

/// Adds two unary counts for each item.
#[inline]
#[target_feature(enable = "avx2")]
fn sum(a: [__m256i; LEVELS], b: [__m256i; LEVELS]) -> [__m256i; LEVELS] {
    let mut sum = a;
    for k in 0..LEVELS {
        sum[k] = _mm256_or_si256(a[k], b[k]);
        for j in 0..k {
            sum[k] = _mm256_or_si256(sum[k], _mm256_and_si256(a[j], b[k - 1 - j]));
        }
    }
    sum
}

#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn keep(list: &[Group], mask: u64, out: &mut [u64]) -> usize {
    assert!(out.len() >= LANES * list.len());
    let mut len = 0;
    for group in list {
        let (masks, free) = compare(group, mask);
        let lanes = lane_bits(free);
        // SAFETY: a packing is 32 bytes. Each earlier group added at most `LANES` to `len`, so by
        // the assertion `out` has room for `LANES` more. Neither access needs alignment.
        unsafe {
            let order = _mm256_loadu_si256(PACKINGS[lanes].as_ptr().cast());
            let packed = _mm256_permutevar8x32_epi32(masks, order);
            _mm256_storeu_si256(out.as_mut_ptr().add(len).cast(), packed);
        }
        len += lanes.count_ones() as usize;
    }
    len
}

#[cfg(test)]
mod tests {
    use super::super::sieve::Portable;
    use super::*;

    #[test]
    fn it_does_what_the_portable_sieve_does() {
        fn results(
            sieve: impl Sieve,
            list: &[Group],
            mask: u64,
        ) -> impl PartialEq + std::fmt::Debug {
            let mut out = vec![0; LANES * list.len()];
            let len = sieve.keep(list, mask, &mut out);
            format!("{:?}", (sieve.meeting(list, mask), sieve.census(list, mask), &out[..len]))
        }
        let mut random = fastrand::Rng::with_seed(0);
        let mut sparse = || random.u64(..) & random.u64(..) & random.u64(..);
        for (avx2, len) in
            Avx2::detect().into_iter().flat_map(|avx2| (0..340).map(move |at| (avx2, at % 17)))
        {
            let list = Vec::from_iter((0..len).map(|_| std::array::from_fn(|_| sparse())));
            let mask = sparse();
            assert_eq!(
                format!("{:?}", results(avx2, &list, mask)),
                format!("{:?}", results(Portable, &list, mask))
            );
        }
    }
}
