//! A leaf of the tree: up to 64 words, searched all at once.

use super::search::match_words;
use crate::solve::text::simd::positions;

pub(super) const LEAF_SIZE: usize = 64;

/// A word's rank, with `STRAY` if it was placed since the last `Sort`. The others are *settled*,
/// and stand in rising order among themselves.
pub(super) type Item = u32;
pub(super) const STRAY: Item = 1 << 31;
/// Above every rank.
const EMPTY: Item = STRAY - 1;

/// Items, then `EMPTY`.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Leaf([Item; LEAF_SIZE]);

// SAFETY: it is integers only, and aligned to 64.
unsafe impl bytemuck::Pod for Leaf {}
// SAFETY: as above.
unsafe impl bytemuck::Zeroable for Leaf {}

impl Leaf {
    /// Makes it `len` items long, for the caller to fill.
    pub(super) fn reset(&mut self, len: usize) -> &mut [Item] {
        self.0[len..].fill(EMPTY);
        &mut self.0[..len]
    }

    #[inline(always)]
    pub(super) fn items(&self) -> &[Item] {
        &self.0[..self.count_below(EMPTY)]
    }

    pub(super) fn is_full(&self) -> bool {
        self.0[LEAF_SIZE - 1] != EMPTY
    }

    /// How many items are strays, or are below `rank`.
    #[inline(always)]
    pub(super) fn count_below(&self, rank: u32) -> usize {
        self.0
            .iter()
            .map(|&item| u32::from((item as i32) < rank as i32))
            .sum::<u32>() as usize
    }

    /// Bit `i` tells whether `item & keep` is `wanted` at offset `i`.
    #[inline(always)]
    fn matches(&self, keep: u32, wanted: u32) -> u64 {
        let chunks = self.0.as_chunks().0.iter().enumerate();
        chunks.fold(0, |mask, (at, chunk)| {
            mask | u64::from(match_words(chunk, keep, wanted)) << (16 * at)
        })
    }

    /// The offsets of the copies of `word`, as bits.
    #[inline(always)]
    pub(super) fn copies(&self, word: u32) -> u64 {
        self.matches(!STRAY, word)
    }

    /// Each word with a count of its copies. A word may come several times, but the middle one,
    /// which fills most of a sorted leaf if words repeat, comes once.
    #[inline(always)]
    pub(super) fn tally(&self, mut take: impl FnMut(u32, u32)) {
        let items = self.items();
        let Some(common) = items.get(items.len() / 2).map(|item| item & !STRAY) else {
            return;
        };
        let copies = self.copies(common);
        if copies.count_ones() < 16 {
            return items.iter().for_each(|item| take(item & !STRAY, 1));
        }
        take(common, copies.count_ones());
        positions(!copies & !self.copies(EMPTY)).for_each(|at| take(self.word(at), 1));
    }

    #[inline(always)]
    pub(super) fn holds(&self, word: u32) -> bool {
        self.0
            .iter()
            .fold(false, |found, &item| found | (item & !STRAY == word))
    }

    /// The offsets of the strays, as bits.
    #[inline(always)]
    pub(super) fn strays(&self) -> u64 {
        self.matches(STRAY, STRAY)
    }

    #[inline(always)]
    pub(super) fn word(&self, offset: usize) -> u32 {
        self.0[offset] & !STRAY
    }

    pub(super) fn set(&mut self, offset: usize, item: Item) {
        debug_assert!(self.0[offset] != EMPTY);
        self.0[offset] = item;
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, offset: usize, item: Item) {
        debug_assert!(!self.is_full() && offset <= self.items().len());
        self.0.copy_within(offset..LEAF_SIZE - 1, offset + 1);
        self.0[offset] = item;
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, offset: usize) -> Item {
        let item = self.0[offset];
        debug_assert!(item != EMPTY);
        self.0.copy_within(offset + 1.., offset);
        self.0[LEAF_SIZE - 1] = EMPTY;
        item
    }

    /// Takes the second half off a full leaf.
    pub(super) fn split_off(&mut self) -> Self {
        let mut right = Self([EMPTY; LEAF_SIZE]);
        right.0[..LEAF_SIZE / 2].swap_with_slice(&mut self.0[LEAF_SIZE / 2..]);
        right
    }
}
