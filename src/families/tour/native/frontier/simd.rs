//! Runs a hot loop with AVX2 and BMI2 where the processor has them.
//!
//! The loops are plain Rust, compiled twice. Pairings are read with shifts by varying amounts, which
//! BMI2 makes cheap and AVX2 does for four pairings at once.

/// Calls `work`, which must be inlined all the way down to gain anything.
#[inline(always)]
pub(super) fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
    {
        #[target_feature(enable = "avx2,bmi2,popcnt")]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the processor has these features, as was just checked.
        return unsafe { with_features(work) };
    }
    work()
}
