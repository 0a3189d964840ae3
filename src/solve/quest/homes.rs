//! For each word, the leaves that hold it.
//!
//! A word's value in `Names` is `ABSENT`, or the one leaf of its one copy, or a crowd. A crowd
//! counts the copies, and keeps their leaves in a pairing heap with the earliest on top. The heap
//! may also name leaves that have since lost the word; those go when they reach the top.

use super::leaf::{copies, word_of};
use super::tree::{LeafId, Place, Tree};
use crate::solve::support::aborting_pages::Pages;
use crate::solve::support::names::{NameId, Names};

pub(crate) const ABSENT: u32 = 0;
/// One copy, in no leaf yet. A leaf is stored as its id plus `FIRST_LEAF`.
const UNPLACED: u32 = 1;
const FIRST_LEAF: u32 = 2;
/// Marks the number of a crowd.
const CROWD: u32 = 1 << 31;

/// The fields of a crowd.
const COPIES: usize = 0;
const TOP: usize = 1;

/// The fields of a heap node. Node 0 stands for none.
const LEAF: usize = 0;
const CHILD: usize = 1;
const SIBLING: usize = 2;

pub(crate) struct Homes {
    pub names: Names,
    crowds: Pages<[u32; 2]>,
    nodes: Pages<[u32; 3]>,
    /// Heads the unused nodes, chained by `SIBLING`.
    free_node: u32,
    /// The memory held by words that have no copy left.
    pub dead_bytes: usize,
}

impl Default for Homes {
    fn default() -> Self {
        let (crowds, nodes) = (Pages::default(), Pages::zeroed(1));
        Self { names: Names::expecting(0), crowds, nodes, free_node: 0, dead_bytes: 0 }
    }
}

fn crowd_of(value: u32) -> Option<usize> {
    value.checked_sub(CROWD).map(|crowd| crowd as usize)
}

impl Homes {
    pub(crate) fn crowd_count(&self) -> usize {
        self.crowds.len()
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
    }

    /// Counts one more copy of `word`. `note_leaf` is to say where it is.
    pub(crate) fn add_copy(&mut self, word: NameId) {
        match self.names.value(word) {
            ABSENT => self.names.set_value(word, UNPLACED),
            CROWD.. => self.crowds[(self.names.value(word) - CROWD) as usize][COPIES] += 1,
            single => {
                let top = single.checked_sub(FIRST_LEAF).map_or(0, |leaf| self.new_node(leaf));
                self.names.set_value(word, CROWD + self.crowds.len() as u32);
                self.crowds.push([2, top]);
            }
        }
    }

    pub(crate) fn remove_copy(&mut self, word: NameId) {
        if let Some(crowd) = crowd_of(self.names.value(word)) {
            self.crowds[crowd][COPIES] -= 1;
            if self.crowds[crowd][COPIES] > 0 {
                return;
            }
            self.dead_bytes += size_of::<[u32; 2]>();
        }
        self.names.set_value(word, ABSENT);
        self.dead_bytes += self.names.record_bytes(word);
    }

    /// Whether `word` has, or lately had, several copies.
    pub(crate) fn is_crowd(&self, word: NameId) -> bool {
        crowd_of(self.names.value(word)).is_some()
    }

    /// Notes that a counted copy of `word` is now in `leaf`.
    pub(crate) fn note_leaf(&mut self, word: NameId, leaf: LeafId, tree: &Tree) {
        match crowd_of(self.names.value(word)) {
            None => self.names.set_value(word, leaf + FIRST_LEAF),
            Some(crowd) => self.push(crowd, leaf, |a, b| tree.path(a) < tree.path(b)),
        }
    }

    /// Forgets every leaf, and notes those of a new tree.
    pub(crate) fn note_all_leaves(&mut self, tree: &Tree) {
        self.crowds.iter_mut().for_each(|crowd| crowd[TOP] = 0);
        self.nodes.resize(1);
        self.free_node = 0;
        // From the last leaf back, each heap becomes a plain chain.
        for leaf in (0..tree.leaf_count() as LeafId).rev() {
            let next = tree.leaf(leaf.saturating_sub(1));
            for (&item, &ahead) in tree.items(leaf).iter().zip(next) {
                self.names.prefetch_value(word_of(ahead));
                let word = word_of(item);
                match crowd_of(self.names.value(word)) {
                    None => self.names.set_value(word, leaf + FIRST_LEAF),
                    Some(crowd) => self.push(crowd, leaf, |a, b| a < b),
                }
            }
        }
    }

    /// Forgets every copy. The values in `names` must be `ABSENT` again.
    pub(crate) fn forget_copies(&mut self) {
        self.crowds.resize(0);
        self.dead_bytes = 0;
    }

    /// The leaf that `first_copy` would try first. It need not exist.
    pub(crate) fn likely_leaf(&self, word: NameId) -> LeafId {
        let value = self.names.value(word);
        match crowd_of(value) {
            None => value.saturating_sub(FIRST_LEAF),
            Some(crowd) => self.nodes[self.crowds[crowd][TOP] as usize][LEAF],
        }
    }

    /// Where the first copy of `word` is. Copies that left need not have been uncounted yet.
    #[inline]
    pub(crate) fn first_copy(&mut self, word: NameId, tree: &Tree) -> Option<Place> {
        let value = self.names.value(word);
        if value == ABSENT {
            return None;
        }
        loop {
            let leaf = self.likely_leaf(word);
            match copies(tree.leaf(leaf), word) {
                0 => self.pop(crowd_of(value)?, tree)?,
                found => return Some(Place { leaf, offset: found.trailing_zeros() as usize }),
            }
        }
    }

    /// Drops `leaf` if it tops the heap of `word` and has lost it, while the leaf is in the cache.
    pub(crate) fn note_departure(&mut self, word: NameId, leaf: LeafId, tree: &Tree) {
        if let Some(crowd) = crowd_of(self.names.value(word)) {
            if self.likely_leaf(word) == leaf && copies(tree.leaf(leaf), word) == 0 {
                self.pop(crowd, tree);
            }
        }
    }

    fn new_node(&mut self, leaf: LeafId) -> u32 {
        let node = self.free_node;
        if node == 0 {
            self.nodes.push([leaf, 0, 0]);
            return self.nodes.len() as u32 - 1;
        }
        self.free_node = std::mem::replace(&mut self.nodes[node as usize], [leaf, 0, 0])[SIBLING];
        node
    }

    #[inline(always)]
    fn push(&mut self, crowd: usize, leaf: LeafId, is_before: impl Fn(LeafId, LeafId) -> bool) {
        let top = self.crowds[crowd][TOP];
        if top == 0 || self.nodes[top as usize][LEAF] != leaf {
            let node = self.new_node(leaf);
            self.crowds[crowd][TOP] = self.meld(node, top, &is_before);
        }
    }

    /// Joins two heaps, of which `b` may be none.
    fn meld(&mut self, a: u32, b: u32, is_before: &impl Fn(LeafId, LeafId) -> bool) -> u32 {
        if b == 0 {
            return a;
        }
        let a_wins = is_before(self.nodes[a as usize][LEAF], self.nodes[b as usize][LEAF]);
        let (top, under) = std::hint::select_unpredictable(a_wins, (a, b), (b, a));
        self.nodes[under as usize][SIBLING] = self.nodes[top as usize][CHILD];
        self.nodes[top as usize][CHILD] = under;
        top
    }

    /// Drops the top: melds its children in pairs, then the pairs from the last to the first.
    /// None if the heap was empty.
    fn pop(&mut self, crowd: usize, tree: &Tree) -> Option<()> {
        let is_before = |a, b| tree.path(a) < tree.path(b);
        let old_top = Some(self.crowds[crowd][TOP]).filter(|&top| top != 0)?;
        let (mut next, mut pairs, mut top) = (self.nodes[old_top as usize][CHILD], 0, 0);
        self.nodes[old_top as usize][SIBLING] = std::mem::replace(&mut self.free_node, old_top);
        while next != 0 {
            let (first, second) = (next, self.nodes[next as usize][SIBLING]);
            next = self.nodes[second as usize][SIBLING];
            let pair = self.meld(first, second, &is_before);
            self.nodes[pair as usize][SIBLING] = std::mem::replace(&mut pairs, pair);
        }
        while pairs != 0 {
            let pair = pairs;
            pairs = self.nodes[pair as usize][SIBLING];
            top = self.meld(pair, top, &is_before);
        }
        self.crowds[crowd][TOP] = top;
        Some(())
    }
}
