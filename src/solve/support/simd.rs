//! Sixteen comparisons at once, and cache hints: SSE2 on x86-64, plain loops elsewhere.

#[cfg(not(target_arch = "x86_64"))]
pub(crate) use self::portable::{match_bytes, match_words, prefetch_address};
#[cfg(target_arch = "x86_64")]
pub(crate) use self::sse2::{match_bytes, match_words, prefetch_address};

/// The positions of the set bits, lowest first.
pub(crate) fn positions(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        position
    })
}

/// Starts to bring all of `items[at]` into the cache. `at` may be out of range.
#[inline(always)]
pub(crate) fn prefetch_whole<T>(items: &[T], at: usize) {
    for offset in (0..size_of::<T>()).step_by(64) {
        prefetch_address(items.as_ptr().wrapping_add(at).cast::<u8>().wrapping_add(offset));
    }
}

/// Starts to bring the start of `items[at]` into the cache. `at` may be out of range.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], at: usize) {
    prefetch_address(items.as_ptr().wrapping_add(at).cast());
}

#[cfg_attr(target_arch = "x86_64", allow(dead_code))]
mod portable {
    /// Bit `i` tells whether `bytes[i]` is `wanted`.
    pub(crate) fn match_bytes(bytes: &[u8; 16], wanted: u8) -> u32 {
        (0..16).fold(0, |mask, i| mask | u32::from(bytes[i] == wanted) << i)
    }

    /// Bit `i` tells whether `words[i] & keep` is `wanted`.
    #[inline]
    pub(crate) fn match_words(words: &[u32; 16], keep: u32, wanted: u32) -> u32 {
        (0..16).fold(0, |mask, i| mask | u32::from(words[i] & keep == wanted) << i)
    }

    pub(crate) fn prefetch_address(_address: *const u8) {}
}

#[cfg(target_arch = "x86_64")]
mod sse2 {
    use std::arch::x86_64::*;

    pub(crate) fn match_bytes(bytes: &[u8; 16], wanted: u8) -> u32 {
        // SAFETY: every x86-64 has SSE2, and the load covers exactly `bytes`.
        unsafe {
            let bytes = _mm_loadu_si128(bytes.as_ptr().cast());
            _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(wanted as i8))) as u32
        }
    }

    #[inline(always)]
    pub(crate) fn match_words(words: &[u32; 16], keep: u32, wanted: u32) -> u32 {
        // SAFETY: every x86-64 has SSE2, and the four loads cover exactly `words`.
        unsafe {
            let (keep, wanted) = (_mm_set1_epi32(keep as i32), _mm_set1_epi32(wanted as i32));
            let four = |at: usize| {
                let words = _mm_loadu_si128(words.as_ptr().add(at).cast());
                _mm_cmpeq_epi32(_mm_and_si128(words, keep), wanted)
            };
            let (low, high) =
                (_mm_packs_epi32(four(0), four(4)), _mm_packs_epi32(four(8), four(12)));
            _mm_movemask_epi8(_mm_packs_epi16(low, high)) as u32
        }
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
    fn vector_comparisons_match_the_portable_ones() {
        let mut random = Random::new(8);
        for _ in 0..500 {
            let words =
                [(); 16].map(|()| random.pick(&[0, 1, 0x80, 1 << 31, 1 << 31 | 1, u32::MAX]));
            let (keep, wanted) = (random.pick(&[1 << 31, u32::MAX >> 1]), random.pick(&words));
            assert_eq!(
                match_words(&words, keep, wanted),
                portable::match_words(&words, keep, wanted)
            );
            let (bytes, wanted) = (words.map(|word| word as u8), wanted as u8);
            assert_eq!(match_bytes(&bytes, wanted), portable::match_bytes(&bytes, wanted));
        }
    }
}
