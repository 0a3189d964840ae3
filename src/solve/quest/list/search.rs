//! A leaf or a node searched all at once: SSE2 on x86-64, plain loops elsewhere.

#[cfg(not(target_arch = "x86_64"))]
pub(super) use self::portable::*;
#[cfg(target_arch = "x86_64")]
pub(super) use self::sse2::*;

#[cfg_attr(target_arch = "x86_64", allow(dead_code))]
mod portable {
    /// Bit `i` tells whether `words[i] & keep` is `wanted`.
    #[inline]
    pub(crate) fn match_words(words: &[u32; 16], keep: u32, wanted: u32) -> u32 {
        (0..16).fold(0, |mask, i| {
            mask | u32::from(words[i] & keep == wanted) << i
        })
    }

    /// How many of the rising `values` are below `bound`.
    #[inline]
    pub(crate) fn count_below(values: &[i32; 32], bound: i32) -> usize {
        values
            .iter()
            .map(|&value| u32::from(value < bound))
            .sum::<u32>() as usize
    }
}

#[cfg(target_arch = "x86_64")]
mod sse2 {
    use std::arch::x86_64::*;

    #[inline(always)]
    pub(crate) fn match_words(words: &[u32; 16], keep: u32, wanted: u32) -> u32 {
        // SAFETY: every x86-64 has SSE2, and the four loads cover exactly `words`.
        unsafe {
            let (keep, wanted) = (_mm_set1_epi32(keep as i32), _mm_set1_epi32(wanted as i32));
            let fours = words.as_ptr().cast::<__m128i>();
            signs(|at| _mm_cmpeq_epi32(_mm_and_si128(_mm_loadu_si128(fours.add(at)), keep), wanted))
        }
    }

    #[inline(always)]
    pub(crate) fn count_below(values: &[i32; 32], bound: i32) -> usize {
        // SAFETY: every x86-64 has SSE2, and the eight loads cover exactly `values`.
        unsafe {
            let (fours, bound) = (values.as_ptr().cast::<__m128i>(), _mm_set1_epi32(bound));
            let below = |at| _mm_cmpgt_epi32(bound, _mm_loadu_si128(fours.add(at)));
            (signs(below) | signs(|at| below(at + 4)) << 16).trailing_ones() as usize
        }
    }

    /// The sign bits of the sixteen words in `four(0)` to `four(3)`.
    #[inline(always)]
    fn signs(four: impl Fn(usize) -> __m128i) -> u32 {
        // SAFETY: every x86-64 has SSE2.
        unsafe {
            let half = |at| _mm_packs_epi32(four(at), four(at + 1));
            _mm_movemask_epi8(_mm_packs_epi16(half(0), half(2))) as u32
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::random::Random;

    #[test]
    fn vector_searches_match_the_portable_ones() {
        let mut random = Random::new(8);
        for _ in 0..500 {
            let words =
                [(); 16].map(|()| random.pick(&[0, 1, 0x80, 1 << 31, 1 << 31 | 1, u32::MAX]));
            let (keep, wanted) = (random.pick(&[1 << 31, u32::MAX >> 1]), random.pick(&words));
            assert_eq!(
                match_words(&words, keep, wanted),
                portable::match_words(&words, keep, wanted)
            );
            let mut rising = [(); 32].map(|()| random.below(50) as i32 - 5);
            rising.sort();
            let bound = random.below(60) as i32 - 10;
            assert_eq!(
                count_below(&rising, bound),
                portable::count_below(&rising, bound)
            );
        }
    }
}
