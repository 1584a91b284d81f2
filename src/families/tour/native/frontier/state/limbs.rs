//! Arithmetic on counts stored in place as 64-bit limbs, least significant first.
//!
//! Callers choose the number of limbs from a bound on the result, so no carry is ever lost.

use num_bigint::BigUint;

/// How many limbs hold any number below 2^`bits`.
pub(crate) fn needed(bits: usize) -> usize {
    bits.div_ceil(64).max(1)
}

/// Adds `term`, which has no more limbs than `sum`, to `sum`.
#[inline(always)]
pub(crate) fn add(sum: &mut [u64], term: &[u64]) {
    add_product(sum, term, 1);
}

/// Adds the product of `left` and `right` to `sum`, which has at least as many limbs as both together.
#[inline(always)]
pub(crate) fn multiply_add(sum: &mut [u64], left: &[u64], right: &[u64]) {
    for (shift, &factor) in right.iter().enumerate() {
        add_product(&mut sum[shift..], left, factor);
    }
}

#[inline(always)]
fn add_product(sum: &mut [u64], term: &[u64], factor: u64) {
    let (low, high) = sum.split_at_mut(term.len());
    let mut carry = 0;
    for (limb, &digit) in low.iter_mut().zip(term) {
        let wide = u128::from(digit) * u128::from(factor) + u128::from(*limb) + u128::from(carry);
        (*limb, carry) = (wide as u64, (wide >> 64) as u64);
    }
    for limb in high {
        let (digit, overflow) = limb.overflowing_add(carry);
        (*limb, carry) = (digit, u64::from(overflow));
    }
    debug_assert_eq!(carry, 0);
}

pub(crate) fn to_number(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}
