//! Sixteen bits of sort key beside each word, for searching a leaf without visiting its words.
//!
//! Each visit would be a cache miss. A leaf gets its guide when a `Sort` first searches it, and
//! loses it when it splits.

use super::leaf::LEAF_SIZE;
use super::tree::{LeafId, Place};
use crate::solve::support::aborting_pages::Pages;
use crate::solve::support::simd::{prefetch, prefetch_whole};
use std::ops::Range;

/// Spreads the prefixes of one leaf over the marks: the lowest prefix, whose low six bits give way
/// to one more than a shift. A leaf with no guide has 0.
type Scale = u64;

/// Leaves room on both sides, for words that come later.
fn scale_spanning(low: u64, high: u64) -> Scale {
    let span = high - low;
    low.saturating_sub(span) & !63 | u64::from(span.max(1).ilog2().saturating_sub(13) + 1)
}

/// Never 0, and never less for a greater prefix.
fn mark(scale: Scale, prefix: u64) -> u16 {
    (prefix.saturating_sub(scale & !63) >> (scale % 64 - 1)).min(0xFFFE) as u16 + 1
}

#[derive(Default)]
pub(crate) struct Guides {
    scales: Pages<Scale>,
    /// For a leaf with a scale: the mark of each settled word, at its offset. Zeros follow.
    marks: Pages<[u16; LEAF_SIZE]>,
}

impl Guides {
    pub(crate) fn clear(&mut self) {
        self.scales = Pages::default();
    }

    pub(crate) fn forget(&mut self, leaf: LeafId) {
        if let Some(scale) = self.scales.get_mut(leaf as usize) {
            *scale = 0;
        }
    }

    fn scale(&self, leaf: LeafId) -> Option<Scale> {
        self.scales.get(leaf as usize).copied().filter(|&scale| scale != 0)
    }

    pub(crate) fn has(&self, leaf: LeafId) -> bool {
        self.scale(leaf).is_some()
    }

    pub(crate) fn prefetch(&self, leaf: LeafId) {
        if !self.scales.is_empty() {
            prefetch(&self.scales, leaf as usize);
            prefetch_whole(&self.marks, leaf as usize);
        }
    }

    /// Makes the guide to a leaf with no strays, from the prefixes of its words.
    pub(crate) fn make(&mut self, leaf: LeafId, prefixes: &[u64]) {
        let leaf = leaf as usize;
        if self.scales.len() <= leaf {
            self.scales.resize(leaf + 1);
            self.marks.resize(leaf + 1);
        }
        let (low, high) = (prefixes.last().unwrap_or(&0), prefixes.first().unwrap_or(&u64::MAX));
        let scale = scale_spanning(*low, *high);
        self.scales[leaf] = scale;
        self.marks[leaf] =
            std::array::from_fn(|at| prefixes.get(at).map_or(0, |&prefix| mark(scale, prefix)));
    }

    /// In a leaf with no strays, the offsets whose words may come before or after `prefix`.
    pub(crate) fn ties(&self, leaf: LeafId, prefix: u64) -> Option<Range<usize>> {
        let mark = mark(self.scale(leaf)?, prefix);
        let above = |floor: u16| {
            self.marks[leaf as usize].iter().map(|&other| u16::from(other > floor)).sum::<u16>()
        };
        Some(above(mark).into()..above(mark - 1).into())
    }

    /// Follows an insertion into the leaf. A stray's `prefix` does not matter.
    #[inline(always)]
    pub(crate) fn insert(&mut self, at: Place, prefix: u64) {
        if let Some(scale) = self.scale(at.leaf) {
            let marks = &mut self.marks[at.leaf as usize];
            marks.copy_within(at.offset..LEAF_SIZE - 1, at.offset + 1);
            marks[at.offset] = mark(scale, prefix);
        }
    }

    /// Follows a removal from the leaf.
    pub(crate) fn remove(&mut self, at: Place) {
        if self.has(at.leaf) {
            let marks = &mut self.marks[at.leaf as usize];
            marks.copy_within(at.offset + 1.., at.offset);
            marks[LEAF_SIZE - 1] = 0;
        }
    }
}
