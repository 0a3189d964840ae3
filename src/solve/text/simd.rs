//! Comparisons and sums of many bytes at once, and cache hints: SSE2 on x86-64, plain loops elsewhere.

#[cfg(not(target_arch = "x86_64"))]
pub(crate) use self::portable::*;
#[cfg(target_arch = "x86_64")]
pub(crate) use self::sse2::*;

/// Compiles `work` twice, with and without AVX2, BMI and POPCNT, and runs the one that this
/// processor can. Only code that is inlined into `work` gains from that, so its callees are
/// `#[inline(always)]`.
#[inline(always)]
pub(crate) fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has those features.
        return unsafe { enabled(work) };
    }
    work()
}

/// Bit `i` tells whether `bytes[i]` is `wanted`.
#[inline(always)]
pub(crate) fn match_bytes(bytes: &[u8; 16], wanted: u8) -> u32 {
    match_pairs(bytes, &[wanted; 16])
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn positions(mask: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut mask: u64 = mask.into();
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize);
        // This clears the lowest set bit.
        mask &= mask.wrapping_sub(1);
        position
    })
}

/// Starts to bring the start of `items[at]` into the cache. `at` may be out of range.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], at: usize) {
    prefetch_address(items.as_ptr().wrapping_add(at).cast());
}

/// The items `distance` and twice that after `at`, for a loop that prefetches in two steps.
#[inline(always)]
pub(crate) fn ahead<T: Copy>(items: &[T], at: usize, distance: usize) -> Option<[T; 2]> {
    let far = *items.get(at + 2 * distance)?;
    Some([items[at + distance], far])
}

/// These say what the vector versions do. On x86-64, only the tests use them.
#[cfg_attr(target_arch = "x86_64", allow(dead_code))]
mod portable {
    /// Bit `i` tells whether the two have the same byte at `i`.
    pub(crate) fn match_pairs(first: &[u8; 16], second: &[u8; 16]) -> u32 {
        (0..16).fold(0, |mask, i| mask | u32::from(first[i] == second[i]) << i)
    }

    /// The sum of the first `len` of `bytes`.
    pub(crate) fn sum_of_first(bytes: &[u8; 32], len: usize) -> u32 {
        bytes[..len].iter().copied().map(u32::from).sum()
    }

    pub(crate) fn prefetch_address(_address: *const u8) {}
}

#[cfg(target_arch = "x86_64")]
mod sse2 {
    use std::arch::x86_64::*;

    #[inline(always)]
    pub(crate) fn match_pairs(first: &[u8; 16], second: &[u8; 16]) -> u32 {
        let [first, second] = [*first, *second].map(bytemuck::cast);
        // SAFETY: every x86-64 has SSE2.
        unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(first, second)) as u32 }
    }

    #[inline(always)]
    pub(crate) fn sum_of_first(bytes: &[u8; 32], len: usize) -> u32 {
        /// The 32 bytes that start `len` before the zeros are a mask for the first `len` bytes.
        static ONES_THEN_ZEROS: [[u8; 32]; 2] = [[u8::MAX; 32], [0; 32]];
        let window = &ONES_THEN_ZEROS.as_flattened()[32 - len..][..32];
        let masks: [__m128i; 2] = bytemuck::pod_read_unaligned(window);
        let halves: [__m128i; 2] = bytemuck::cast(*bytes);

        // SAFETY: every x86-64 has SSE2.
        let sums = unsafe {
            let zeros = _mm_setzero_si128();
            // The sum of absolute differences from zero adds up each eight bytes.
            let first = _mm_sad_epu8(_mm_and_si128(halves[0], masks[0]), zeros);
            let second = _mm_sad_epu8(_mm_and_si128(halves[1], masks[1]), zeros);
            _mm_add_epi64(first, second)
        };
        let [low, high]: [u64; 2] = bytemuck::cast(sums);
        (low + high) as u32
    }

    pub(crate) fn prefetch_address(address: *const u8) {
        // SAFETY: every x86-64 has SSE, and a prefetch never faults, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::random::Random;

    #[test]
    fn vector_operations_match_the_portable_ones() {
        let mut random = Random::new(8);
        for _ in 0..500 {
            let mut vector = || [(); 16].map(|()| random.pick(&[0, 1, 0x80, 0xFF]));
            let first = vector();
            let second = vector();
            assert_eq!(
                match_pairs(&first, &second),
                portable::match_pairs(&first, &second)
            );

            let both = bytemuck::cast([first, second]);
            let len = random.index(33);
            assert_eq!(sum_of_first(&both, len), portable::sum_of_first(&both, len));
        }
    }
}
