//! `Sort`: the strays go back among the settled words, one by one or in a merge.

use super::leaf::{is_settled, strays, word_of};
use super::list::List;
use super::order::{Order, Ranked};
use super::rebuild::LOOK_AHEAD;
use super::tree::{LeafId, Place};
use crate::solve::support::aborting_pages::Pages;
use crate::solve::support::names::{NameId, Names};

/// A merge passes over the whole list, so it waits until one word in this many may be a stray.
const MERGE_SHARE: usize = 32;
const MIN_MERGE: usize = 256;
/// How many strays search for their places side by side.
const GROUP: usize = 16;

impl List {
    pub(crate) fn sort(&mut self) {
        let merge_cost = self.tree.len.max(self.homes.crowd_count()).max(self.tree.leaf_count());
        if std::mem::take(&mut self.stray_count) > MIN_MERGE + merge_cost / MERGE_SHARE {
            self.merge_strays();
        } else {
            self.reinsert_strays();
        }
    }

    fn reinsert_strays(&mut self) {
        let mut words = std::mem::take(&mut self.scratch);
        while let Some(leaf) = self.stray_leaves.pop() {
            if let Some(&ahead) = self.stray_leaves.iter().nth_back(GROUP / 2) {
                self.prefetch_leaf(ahead);
            }
            self.is_stray_leaf[leaf as usize] = false;
            let mut offsets = strays(self.tree.leaf(leaf));
            while let Some(offset) = offsets.checked_ilog2() {
                words.push(word_of(self.remove(Place { leaf, offset: offset as usize })));
                offsets ^= 1 << offset;
            }
        }
        for group in words.chunks(GROUP) {
            self.settle(group);
        }
        words.clear();
        self.scratch = words;
    }

    /// Inserts up to `GROUP` words into a list with no strays.
    fn settle(&mut self, words: &[NameId]) {
        words.iter().for_each(|&word| self.homes.names.prefetch(word));
        let mut targets = [(Ranked::TOP, 0); GROUP];
        for (target, &word) in targets.iter_mut().zip(words) {
            let word = self.order.rank(&self.homes.names, word);
            *target = (word, self.leaf_for(word));
            self.prefetch_leaf(target.1);
        }
        let leaves_before = self.tree.leaf_count();
        for &(word, leaf) in &targets[..words.len()] {
            let has_split = self.tree.leaf_count() > leaves_before;
            let leaf = if has_split { self.leaf_for(word) } else { leaf };
            let offset = self.offset_for(word, leaf);
            self.insert(Place { leaf, offset }, word.word, word.prefix);
        }
    }

    #[inline(always)]
    fn leaf_for(&self, word: Ranked) -> LeafId {
        self.tree.leaf_for(word, |fence| self.order.precedes(&self.homes.names, fence, word))
    }

    #[inline(always)]
    fn offset_for(&mut self, word: Ranked, leaf: LeafId) -> usize {
        let (order, names, items) = (self.order, &self.homes.names, self.tree.items(leaf));
        if !self.guides.has(leaf) {
            items.iter().for_each(|&other| names.prefetch(other));
            let prefixes = self.tree.leaf(leaf).map(|other| order.prefix(names, other, 0));
            self.guides.make(leaf, &prefixes[..items.len()]);
        }
        let ties = self.guides.ties(leaf, word.prefix).unwrap_or(0..items.len());
        let precedes = |&other: &NameId| order.precedes(names, order.rank(names, other), word);
        ties.start + items[ties].partition_point(precedes)
    }

    fn merge_strays(&mut self) {
        // Until then, a deleted word names a leaf that the new tree may not have.
        self.uncount_deleted();
        let (order, names) = (self.order, &self.homes.names);
        let mut items = self.flatten();
        let mut strays = Pages::<u64>::default();
        let mut settled = 0;
        for at in 0..items.len() {
            if is_settled(items[at]) {
                items[settled] = items[at];
                settled += 1;
            } else {
                strays.push(word_of(items[at]).into());
            }
        }
        sort_ascending(&mut strays, order, names);
        // From the back, where the smallest words go, so that the merge needs no second array.
        let mut free = items.len();
        for (at, &stray) in strays.iter().enumerate() {
            if settled > 0 {
                names.prefetch(strays.get(at + LOOK_AHEAD).map_or(0, |&ahead| ahead as NameId));
                let stray = order.rank(names, stray as NameId);
                while settled > 0
                    && order.precedes(names, stray, order.rank(names, items[settled - 1]))
                {
                    names.prefetch(items[settled.saturating_sub(LOOK_AHEAD)]);
                    (settled, free) = (settled - 1, free - 1);
                    items[free] = items[settled];
                }
            }
            free -= 1;
            items[free] = stray as NameId;
        }
        drop(strays);
        self.rebuild(&items);
    }
}

/// Sorts entries that hold a word in their low half, as plain numbers: four bytes of the word go
/// into the high half, and entries that tie there are sorted again by the next four.
fn sort_ascending(entries: &mut [u64], order: Order, names: &Names) {
    const SHORT_RUN: usize = 8;
    let mut pending = vec![(0..entries.len(), 0)];
    while let Some((range, depth)) = pending.pop() {
        let mut start = range.start;
        let entries = &mut entries[range];
        for at in 0..entries.len() {
            names.prefetch(entries.get(at + LOOK_AHEAD).map_or(0, |&ahead| ahead as NameId));
            let word = entries[at] as NameId;
            entries[at] = order.prefix(names, word, depth) >> 32 << 32 | u64::from(word);
        }
        entries.sort_unstable();
        for tied in entries.chunk_by_mut(|a, b| a >> 32 == b >> 32) {
            let range = start..start + tied.len();
            start = range.end;
            if tied.first() == tied.last() {
                continue;
            }
            let goes_on = |&entry: &u64| names.text(entry as NameId).len() > depth + 4;
            if tied.len() > SHORT_RUN && tied.iter().any(goes_on) {
                pending.push((range, depth + 4));
            } else {
                tied.sort_unstable_by(|&a, &b| order.compare(names, a as NameId, b as NameId));
            }
        }
    }
}
