//! The list as numbers, and the five commands on it.
//!
//! Positions are found in the tree, and words through their homes. `Sort` moves only the strays,
//! one by one, unless they are so many that counting the copies of every rank costs less.

mod homes;
mod leaf;
mod search;
mod tree;

use self::homes::Homes;
use self::leaf::{Item, Leaf, LEAF_SIZE, STRAY};
use self::tree::{LeafId, Place, Tree};
use super::log::{Action, Step};
use crate::solve::buffer::Fits;
use crate::solve::buffer::{footprint, Buffer};
use crate::solve::text::simd::{positions, prefetch};

/// How many steps, or strays, wait for memory together.
const GROUP: usize = 16;
/// Moving one stray costs as much as counting this many words.
const STRAY_COST: usize = 40;

pub(super) struct List {
    tree: Tree,
    homes: Homes,
    /// Every leaf that holds a stray, maybe more than once. None if the next `Sort` is to count.
    stray_leaves: Option<Vec<LeafId>>,
    /// The strays that a `Sort` is moving.
    moving: Vec<u32>,
    /// With more strays than this, a `Sort` counts the ranks rather than move each stray.
    most_strays: usize,
    /// Once the leaves and the heaps take more than this, the list is laid out afresh.
    most_layout_bytes: usize,
}

impl List {
    /// The `words` are below `count`, unless none is to be sorted or looked up.
    pub(super) fn new(words: Buffer<u32>, count: usize, has_look_up: bool) -> Fits<Self> {
        let mut list = Self {
            tree: Tree::default(),
            homes: Homes::new(count, has_look_up)?,
            stray_leaves: None,
            moving: Vec::new(),
            most_strays: 0,
            most_layout_bytes: 0,
        };
        list.lay_out(words)?;
        Ok(list)
    }

    /// About the memory for `len` words below `count`: the leaves when they are half full, the homes,
    /// and either the heaps or the words on their way in or out.
    pub(super) fn bytes_for(len: usize, count: usize, heap_bytes: usize) -> usize {
        footprint(8 * len) + footprint(4 * count) + footprint(heap_bytes.max(4 * len))
    }

    /// About the memory that it takes once it has `more` words.
    pub(super) fn bytes_with(&self, more: usize) -> usize {
        let len = self.tree.len() + more;
        Self::bytes_for(len, self.homes.word_count(), self.homes.heap_bytes())
    }

    fn lay_out(&mut self, words: Buffer<u32>) -> Fits<()> {
        let mut rest = &words[..];
        self.tree.refill(words.len(), |run| {
            run.copy_from_slice(&rest[..run.len()]);
            rest = &rest[run.len()..];
        })?;
        drop(words);
        self.stray_leaves = None;
        self.finish_layout()
    }

    #[inline(always)]
    fn finish_layout(&mut self) -> Fits<()> {
        self.homes.note_all(&self.tree)?;
        let (len, count) = (self.tree.len(), self.homes.word_count());
        self.most_strays = GROUP + (len + count) / STRAY_COST;
        self.most_layout_bytes = self.layout_bytes() + tolerated_waste(len, count);
        Ok(())
    }

    fn layout_bytes(&self) -> usize {
        size_of_val(self.tree.leaves()) + self.homes.heap_bytes()
    }

    /// The words in order. Nothing but `lay_out` may follow.
    pub(super) fn take_words(&mut self) -> Fits<Buffer<u32>> {
        self.homes.clear();
        let mut words = Buffer::zeroed(self.tree.len())?;
        let mut free = words.iter_mut();
        for items in self.tree.in_order().map(Leaf::items) {
            items
                .iter()
                .zip(&mut free)
                .for_each(|(item, word)| *word = item & !STRAY);
        }
        Ok(words)
    }

    #[inline(always)]
    pub(super) fn obey(&mut self, log: &[Step]) -> Fits<()> {
        for (at, group) in log.chunks(GROUP).enumerate() {
            if self.layout_bytes() > self.most_layout_bytes {
                let words = self.take_words()?;
                self.lay_out(words)?;
            }
            let ahead = |groups| log.chunks(GROUP).nth(at + groups).unwrap_or_default();
            self.prefetch_homes(ahead(2));
            self.prefetch_leaves(ahead(1));
            for step in group {
                match step.action() {
                    Action::Delete { position } => self.delete(position as usize),
                    Action::Put { word, position } => self.put(word, position as usize)?,
                    Action::Swap(a, b) => self.swap(a, b)?,
                    Action::Replace { new, old } => self.replace(new, old)?,
                    Action::Sort => self.sort()?,
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn prefetch_homes(&self, coming: &[Step]) {
        for step in coming {
            self.homes.prefetch(step.word());
            self.homes.prefetch(step.sought());
        }
    }

    /// Fetches the leaves that `group` is likely to touch, with no branch on a step's kind.
    #[inline(always)]
    fn prefetch_leaves(&self, group: &[Step]) {
        let (mut words, mut positions) = ([0; 2 * GROUP], [0; GROUP]);
        let (mut word_count, mut position_count, mut last) = (0, 0, 0);
        for step in group {
            (words[word_count], words[word_count + 1]) = (step.operand(), step.word());
            word_count += usize::from(step.looks_up()) + usize::from(step.is_swap());
            positions[position_count] = step.operand() as usize;
            let is_far = step
                .operand()
                .abs_diff(std::mem::replace(&mut last, step.operand()))
                > 8;
            position_count += usize::from(!step.looks_up() & !step.is_sort() & is_far);
        }
        for &word in &words[..word_count] {
            self.homes.prefetch_first_leaves(word, &self.tree);
        }
        for &position in &positions[..position_count] {
            self.tree
                .prefetch(self.tree.place_after(position.min(self.tree.len())).leaf);
        }
    }

    #[inline(always)]
    fn delete(&mut self, position: usize) {
        let after = self.tree.place_after(position + 1);
        self.tree.remove(Place {
            offset: after.offset - 1,
            ..after
        });
    }

    #[inline(always)]
    fn put(&mut self, word: u32, position: usize) -> Fits<()> {
        let leaf = self.insert(self.tree.place_after(position), word | STRAY)?;
        self.note_stray(leaf);
        Ok(())
    }

    #[inline(always)]
    fn swap(&mut self, a: u32, b: u32) -> Fits<()> {
        let Some(place_of_a) = self.homes.first_copy(a, &self.tree) else {
            return Ok(());
        };
        let Some(place_of_b) = self.homes.first_copy(b, &self.tree) else {
            return Ok(());
        };
        let is_known =
            [(b, place_of_a), (a, place_of_b)].map(|(word, at)| self.overwrite(at, word));
        for (is_known, (word, at)) in is_known.into_iter().zip([(b, place_of_a), (a, place_of_b)]) {
            if !is_known {
                self.homes.note(word, at.leaf, &self.tree)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn replace(&mut self, new: u32, old: u32) -> Fits<()> {
        match self.homes.first_copy(old, &self.tree) {
            Some(at) if !self.overwrite(at, new) => self.homes.note(new, at.leaf, &self.tree),
            _ => Ok(()),
        }
    }

    /// True if the word's home needs no note of it.
    #[inline(always)]
    fn overwrite(&mut self, at: Place, word: u32) -> bool {
        let is_at_home = self.homes.is_at_home(word, at.leaf, &self.tree);
        self.tree.set(at, word | STRAY);
        self.note_stray(at.leaf);
        is_at_home
    }

    #[inline(always)]
    fn note_stray(&mut self, leaf: LeafId) {
        match &mut self.stray_leaves {
            Some(leaves) if leaves.len() < self.most_strays => leaves.push(leaf),
            too_many => *too_many = None,
        }
    }

    /// Returns the leaf that took the item.
    #[inline(always)]
    fn insert(&mut self, mut at: Place, item: Item) -> Fits<LeafId> {
        if self.tree.leaf(at.leaf).is_full() {
            let right = self.tree.split(at.leaf)?;
            self.homes.note_split(right, &self.tree)?;
            if self.tree.leaf(right).strays() != 0 {
                self.note_stray(right);
            }
            // The last word kept is the fence of the new leaf, so what follows it goes there.
            if let Some(offset) = at.offset.checked_sub(LEAF_SIZE / 2) {
                at = Place {
                    leaf: right,
                    offset,
                };
            }
        }
        if !self.homes.is_at_home(item & !STRAY, at.leaf, &self.tree) {
            self.homes.note(item & !STRAY, at.leaf, &self.tree)?;
        }
        self.tree.insert(at, item);
        Ok(at.leaf)
    }

    #[inline(always)]
    fn sort(&mut self) -> Fits<()> {
        let Some(leaves) = &mut self.stray_leaves else {
            return self.sort_by_counting();
        };
        let mut moving = std::mem::take(&mut self.moving);
        for (at, &leaf) in leaves.iter().enumerate() {
            self.tree
                .prefetch(leaves.get(at + GROUP / 2).copied().unwrap_or(leaf));
            let mut offsets = self.tree.leaf(leaf).strays();
            while let Some(offset) = offsets.checked_ilog2() {
                moving.push(
                    self.tree.remove(Place {
                        leaf,
                        offset: offset as usize,
                    }) & !STRAY,
                );
                offsets ^= 1 << offset;
            }
        }
        leaves.clear();
        for group in moving.chunks(GROUP) {
            self.settle(group)?;
        }
        moving.clear();
        self.moving = moving;
        Ok(())
    }

    /// Inserts up to `GROUP` words, each in its place, into a list with no strays.
    #[inline(always)]
    fn settle(&mut self, words: &[u32]) -> Fits<()> {
        let (mut leaves, leaf_count) = ([0; GROUP], self.tree.leaves().len());
        for (leaf, &word) in leaves.iter_mut().zip(words) {
            *leaf = self.tree.leaf_for(word);
            self.tree.prefetch(*leaf);
            self.homes.prefetch(word);
        }
        for (&leaf, &word) in leaves.iter().zip(words) {
            let has_split = self.tree.leaves().len() > leaf_count;
            let leaf = if has_split {
                self.tree.leaf_for(word)
            } else {
                leaf
            };
            self.insert(
                Place {
                    leaf,
                    offset: self.tree.leaf(leaf).count_below(word),
                },
                word,
            )?;
        }
        Ok(())
    }

    #[inline(always)]
    fn sort_by_counting(&mut self) -> Fits<()> {
        let copies = self.homes.clear();
        for (id, leaf) in self.tree.leaves().iter().enumerate() {
            // A stray's count is far from those of its neighbours.
            if let Some(later) = self.tree.leaves().get(id + 2) {
                positions(later.strays()).for_each(|at| prefetch(copies, later.word(at) as usize));
            }
            leaf.tally(|word, count| copies[word as usize] += count);
        }
        let mut rank = 0;
        self.tree.refill(self.tree.len(), |run| {
            let mut filled = 0;
            while filled < run.len() {
                // Ranks with one copy and with none alternate unpredictably, and share a path.
                let count = std::mem::take(&mut copies[rank]) as usize;
                run[filled] = rank as u32;
                if count > 1 {
                    let taken = count.min(run.len() - filled);
                    run[filled..filled + taken].fill(rank as u32);
                    if taken < count {
                        copies[rank] = (count - taken) as u32;
                        return;
                    }
                }
                (filled, rank) = (filled + count, rank + 1);
            }
        })?;
        self.stray_leaves = Some(Vec::new());
        self.finish_layout()
    }
}

/// How far splits and heaps may grow the layout. The steps that grew it pay for the next one.
fn tolerated_waste(len: usize, count: usize) -> usize {
    (1 << 16) + (2 * len + count).min(1 << 30)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::random::Random;

    fn obey_plainly(model: &mut Vec<u32>, action: Action) {
        let first = |model: &[u32], word| model.iter().position(|&other| other == word);
        match action {
            Action::Delete { position } => _ = model.remove(position as usize),
            Action::Put { word, position } => model.insert(position as usize, word),
            Action::Swap(a, b) => {
                if let Some((a, b)) = first(model, a).zip(first(model, b)) {
                    model.swap(a, b);
                }
            }
            Action::Replace { new, old } => {
                first(model, old).into_iter().for_each(|at| model[at] = new)
            }
            Action::Sort => model.sort(),
        }
    }

    #[test]
    fn it_plays_as_a_vector_does_through_splits_and_fresh_layouts() {
        let mut random = Random::new(1);
        for (count, sort_odds) in [
            (3, 20),
            (3, 9000),
            (200, 30),
            (200, 700),
            (9000, 50),
            (9000, 90_000),
        ] {
            let mut model = Vec::from_iter((0..1500).map(|_| random.below(count) as u32));
            let mut words = Buffer::zeroed(model.len()).unwrap();
            words.copy_from_slice(&model);
            let log = Vec::from_iter((0..40_000).map(|_| {
                let [a, b] = [(); 2].map(|()| random.below(count) as u32);
                // Puts gather in one part and Deletes in another, which wastes leaves.
                let (len, near) = (model.len() as u32, random.below(100) as u32);
                let action = match random.below(4) {
                    _ if random.one_in(sort_odds) => Action::Sort,
                    0 if len > 100 => Action::Delete {
                        position: len - 1 - near,
                    },
                    0 | 1 => Action::Put {
                        word: a,
                        position: near.min(len),
                    },
                    2 => Action::Swap(a, b),
                    _ => Action::Replace { new: a, old: b / 2 },
                };
                obey_plainly(&mut model, action);
                Step::new(action)
            }));
            let mut list = List::new(words, count as usize, true).unwrap();
            list.obey(&log).unwrap();
            assert!(list.layout_bytes() < 120_000 && list.take_words().unwrap()[..] == model);
        }
    }
}
