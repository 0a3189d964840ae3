//! A run of up to 64 words, searched sixteen at a time.

use crate::solve::support::names::NameId;
use crate::solve::support::simd::match_words;

pub(crate) const LEAF_SIZE: usize = 64;

/// A word's id, with `STRAY` if it was placed since the last `Sort`. The others are *settled*,
/// and stand in descending order among themselves.
pub(crate) type Item = u32;
pub(crate) const STRAY: Item = 1 << 31;

/// Items first, then zeros.
pub(crate) type Leaf = [Item; LEAF_SIZE];

pub(crate) fn word_of(item: Item) -> NameId {
    item & !STRAY
}

pub(crate) fn is_settled(item: Item) -> bool {
    item & STRAY == 0
}

/// Bit `i` tells whether `leaf[i] & keep` is `wanted`.
fn matches(leaf: &Leaf, keep: u32, wanted: u32) -> u64 {
    let chunks = leaf.as_chunks().0.iter().enumerate();
    chunks.fold(0, |mask, (at, chunk)| {
        mask | u64::from(match_words(chunk, keep, wanted)) << (16 * at)
    })
}

/// The offsets of the copies of `word`, as bits.
pub(crate) fn copies(leaf: &Leaf, word: NameId) -> u64 {
    matches(leaf, !STRAY, word)
}

/// The offsets of the strays, as bits.
pub(crate) fn strays(leaf: &Leaf) -> u64 {
    matches(leaf, STRAY, STRAY)
}
