//! The list of words, and every command but `Sort`.

use super::command::Command;
use super::guides::Guides;
use super::homes::{Homes, ABSENT};
use super::leaf::{copies, word_of, Item, LEAF_SIZE, STRAY};
use super::order::Order;
use super::rebuild::last_settled;
use super::rules::Rules;
use super::tree::{LeafId, Place, Tree};
use crate::solve::io::error::{Error, Result};
use crate::solve::io::output::Output;
use crate::solve::support::key::Key;
use crate::solve::support::names::{NameId, Names, BATCH};

/// Keeps the tree's counts within 31 bits.
const MAX_WORDS: usize = 2_000_000_000;
/// How many commands wait for memory together.
const GROUP: usize = 32;

/// Makes room for a batch of words, or refuses at the limits.
pub(crate) fn make_room(names: &mut Names, len: usize, line: u64) -> Result<()> {
    if len > MAX_WORDS || names.is_full() {
        let limits = "2,000,000,000 words, and 8 GB of different ones";
        return Err(Error::invalid(line, format!("the list is past quest's limit of {limits}")));
    }
    names.reserve(BATCH);
    Ok(())
}

pub(crate) struct List {
    rules: Rules,
    pub order: Order,
    pub homes: Homes,
    pub tree: Tree,
    pub guides: Guides,
    /// Words deleted in this group. They are uncounted at its end, once they are in the cache.
    deleted: Vec<NameId>,
    /// At least the number of strays.
    pub stray_count: usize,
    /// Every leaf that may hold a stray, once.
    pub stray_leaves: Vec<LeafId>,
    pub is_stray_leaf: Vec<bool>,
    /// Spares each small `Sort` an allocation.
    pub scratch: Vec<NameId>,
    /// What `layout_bytes` was when the tree was new.
    pub fresh_bytes: usize,
}

impl List {
    /// The copies in `items` are counted in `homes`.
    pub(crate) fn new(homes: Homes, items: &[Item], rules: Rules) -> Self {
        let mut list = Self {
            rules,
            order: if rules.dictionary_sort { Order::Dictionary } else { Order::Bytes },
            homes,
            tree: Tree::default(),
            guides: Guides::default(),
            deleted: Vec::new(),
            stray_count: items.len(),
            stray_leaves: Vec::new(),
            is_stray_leaf: Vec::new(),
            scratch: Vec::new(),
            fresh_bytes: 0,
        };
        list.rebuild(items);
        list
    }

    /// Obeys up to `BATCH` commands, the last of them from `line`.
    pub(crate) fn obey(&mut self, batch: &[Command], line: u64) -> Result<()> {
        self.compact_if_wasteful();
        make_room(&mut self.homes.names, self.tree.len, line)?;
        for group in batch.chunks(GROUP) {
            self.prefetch(group);
            for &command in group {
                match command {
                    Command::Delete(index) => self.delete(index),
                    Command::Put(word, index) => self.put(word, index),
                    Command::Swap(a, b) => self.swap(a, b),
                    Command::Replace { new, old } => self.replace(new, old),
                    Command::Sort => self.sort(),
                    Command::Stop => {}
                }
            }
            self.uncount_deleted();
        }
        Ok(())
    }

    pub(crate) fn uncount_deleted(&mut self) {
        self.deleted.drain(..).for_each(|word| self.homes.remove_copy(word));
    }

    /// Fetches, a step at a time for the whole group, what each command is likely to touch.
    fn prefetch(&self, group: &[Command]) {
        let names = &self.homes.names;
        let (mut keys, mut key_count) = ([Key::default(); 2 * GROUP], 0);
        let mut note = |key| {
            names.prefetch_bucket(key);
            keys[key_count] = key;
            key_count += 1;
        };
        let prefetch_near = |index: i64| {
            let position = index.clamp(0, self.tree.len as i64) as usize;
            self.prefetch_leaf(self.tree.place_after(position).leaf);
        };
        for &command in group {
            match command {
                Command::Delete(index) => prefetch_near(index),
                Command::Put(word, index) => {
                    note(word);
                    prefetch_near(index);
                }
                Command::Swap(a, b) | Command::Replace { new: a, old: b } => {
                    note(a);
                    note(b);
                }
                Command::Sort | Command::Stop => {}
            }
        }
        let mut guesses = [0; 2 * GROUP];
        for (guess, &key) in guesses.iter_mut().zip(&keys[..key_count]) {
            *guess = names.prefetch_guess(key);
        }
        for &guess in &guesses[..key_count] {
            self.prefetch_leaf(self.homes.likely_leaf(guess));
        }
    }

    pub(crate) fn prefetch_leaf(&self, leaf: LeafId) {
        self.tree.prefetch(leaf);
        self.guides.prefetch(leaf);
    }

    fn delete(&mut self, index: i64) {
        let Some(position) = self.rules.deleted_position(index, self.tree.len) else { return };
        let after = self.tree.place_after(position + 1);
        let word = word_of(self.remove(Place { offset: after.offset - 1, ..after }));
        self.homes.names.prefetch_value(word);
        self.deleted.push(word);
    }

    fn put(&mut self, word: Key, index: i64) {
        let Some(position) = self.rules.put_position(index, self.tree.len) else { return };
        let word = self.add_copy(word);
        let leaf = self.insert(self.tree.place_after(position), word | STRAY, 0);
        self.note_stray(leaf);
    }

    fn swap(&mut self, a: Key, b: Key) {
        let Some((a, place_of_a)) = self.first_copy(a) else { return };
        let Some((b, place_of_b)) = self.first_copy(b) else { return };
        if a != b {
            self.overwrite(place_of_a, b);
            self.overwrite(place_of_b, a);
            self.homes.note_departure(a, place_of_a.leaf, &self.tree);
            self.homes.note_departure(b, place_of_b.leaf, &self.tree);
        }
    }

    fn replace(&mut self, new: Key, old: Key) {
        let Some((old, place)) = self.first_copy(old) else { return };
        let new = self.add_copy(new);
        self.overwrite(place, new);
        self.homes.remove_copy(old);
        self.homes.note_departure(old, place.leaf, &self.tree);
    }

    #[inline(always)]
    fn first_copy(&mut self, word: Key) -> Option<(NameId, Place)> {
        let word = self.homes.names.find(word)?;
        Some((word, self.homes.first_copy(word, &self.tree)?))
    }

    fn add_copy(&mut self, key: Key) -> NameId {
        let known = self.homes.names.count();
        let word = self.homes.names.intern(key);
        let names = &self.homes.names;
        if names.count() == known && names.value(word) == ABSENT {
            self.homes.dead_bytes -= names.record_bytes(word);
        }
        self.homes.add_copy(word);
        word
    }

    /// Notes a copy of `word` that is about to enter `leaf`.
    fn note_arrival(&mut self, word: NameId, leaf: LeafId) {
        if !self.homes.is_crowd(word) || copies(self.tree.leaf(leaf), word) == 0 {
            self.homes.note_leaf(word, leaf, &self.tree);
        }
    }

    fn note_stray(&mut self, leaf: LeafId) {
        self.stray_count += 1;
        if !std::mem::replace(&mut self.is_stray_leaf[leaf as usize], true) {
            self.stray_leaves.push(leaf);
        }
    }

    fn overwrite(&mut self, at: Place, word: NameId) {
        if self.guides.has(at.leaf) {
            self.tree.prefetch_parent(at.leaf);
        }
        self.note_arrival(word, at.leaf);
        self.tree.set(at, word | STRAY);
        self.note_stray(at.leaf);
    }

    pub(crate) fn remove(&mut self, at: Place) -> Item {
        self.guides.remove(at);
        self.tree.remove(at)
    }

    /// Inserts a counted copy, and returns the leaf that took it. A stray needs no `prefix`.
    #[inline(always)]
    pub(crate) fn insert(&mut self, mut at: Place, item: Item, prefix: u64) -> LeafId {
        if self.tree.items(at.leaf).len() == LEAF_SIZE {
            // A list that grows at one end keeps its leaves nearly full.
            let kept = at.offset.clamp(1, LEAF_SIZE - 1);
            let kept = if kept == at.offset { LEAF_SIZE / 2 } else { kept };
            let right = self.split(Place { offset: kept, ..at });
            // The last word kept is the fence of the new leaf, so what follows it goes there.
            if at.offset >= kept {
                at = Place { leaf: right, offset: at.offset - kept };
            }
        }
        self.note_arrival(word_of(item), at.leaf);
        self.guides.insert(at, prefix);
        self.tree.insert(at, item);
        at.leaf
    }

    fn split(&mut self, at: Place) -> LeafId {
        let (kept, moved) = self.tree.items(at.leaf).split_at(at.offset);
        moved.iter().for_each(|&item| self.homes.names.prefetch_value(word_of(item)));
        let right = self.tree.split(at, last_settled(kept, self.order, &self.homes.names));
        for (offset, &item) in self.tree.items(right).iter().enumerate() {
            let word = word_of(item);
            let is_first =
                || copies(self.tree.leaf(right), word).trailing_zeros() as usize == offset;
            if !self.homes.is_crowd(word) || is_first() {
                self.homes.note_leaf(word, right, &self.tree);
            }
        }
        self.guides.forget(at.leaf);
        self.is_stray_leaf.push(false);
        if self.is_stray_leaf[at.leaf as usize] {
            self.note_stray(right);
        }
        right
    }

    /// Writes the words on one line.
    pub(crate) fn write(&self, output: &mut Output) -> Result<()> {
        let leaves = self.tree.leaves_in_order();
        let mut separator: &[u8] = b"";
        for (at, &leaf) in leaves.iter().enumerate() {
            let next = self.tree.leaf(*leaves.get(at + 1).unwrap_or(&leaf));
            for (&item, &ahead) in self.tree.items(leaf).iter().zip(next) {
                self.homes.names.prefetch(word_of(ahead));
                if !std::mem::replace(&mut separator, b" ").is_empty() {
                    output.push(b" ")?;
                }
                output.push(self.homes.names.text(word_of(item)))?;
            }
        }
        output.push(b"\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_past_the_limit_is_refused() {
        let room_after = |words| make_room(&mut Names::expecting(0), words, 7);
        assert!(room_after(2_000_000_000).is_ok());
        let error = room_after(2_000_000_001).unwrap_err().to_string();
        assert!(error.starts_with("line 7: the list is past quest's limit of 2,000,000,000 words"));
    }
}
