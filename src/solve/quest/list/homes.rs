//! For each word, the leaves that hold it.
//!
//! A word's home is `NOWHERE`, one leaf, or a pairing heap of leaves with the earliest on top. It
//! may also name leaves that have since lost the word, so a removal need not be reported: those go
//! when a look-up meets them.

use super::leaf::{Item, STRAY};
use super::tree::{LeafId, Place, Tree};
use crate::solve::buffer::Buffer;
use crate::solve::buffer::Fits;
use crate::solve::text::simd::prefetch;

/// The home of a word that is in no leaf. A home of one leaf is its id plus 1.
const NOWHERE: u32 = 0;
/// Marks the top node of a heap.
const HEAP: u32 = 1 << 31;

/// The fields of a heap node. Node 0 stands for none.
const LEAF: usize = 0;
const CHILD: usize = 1;
const SIBLING: usize = 2;
type Node = [u32; 3];

pub(super) struct Homes {
    /// By word.
    homes: Buffer<u32>,
    /// False if no word will be looked up, and then nothing is noted.
    is_needed: bool,
    nodes: Buffer<Node>,
    /// Heads the unused nodes, chained by `SIBLING`.
    free_node: u32,
}

impl Homes {
    pub(super) fn new(count: usize, is_needed: bool) -> Fits<Self> {
        Ok(Self {
            homes: Buffer::zeroed(count)?,
            is_needed,
            nodes: Buffer::zeroed(1)?,
            free_node: 0,
        })
    }

    pub(super) fn word_count(&self) -> usize {
        self.homes.len()
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
    }

    /// Forgets every home, and lends out a 0 for each word, which is to be 0 again by `note_all`.
    pub(super) fn clear(&mut self) -> &mut [u32] {
        self.nodes.truncate(1);
        self.nodes.shrink();
        self.free_node = 0;
        self.homes.fill(NOWHERE);
        &mut self.homes
    }

    /// Notes every copy in a freshly filled tree.
    #[inline(always)]
    pub(super) fn note_all(&mut self, tree: &Tree) -> Fits<()> {
        if !self.is_needed {
            return Ok(());
        }
        // From the back, so that each leaf goes on top of its heap with no comparison.
        for (id, leaf) in tree.leaves().iter().enumerate().rev() {
            let (id, items) = (id as LeafId, leaf.items());
            self.prefetch_all(tree.leaf(id.saturating_sub(1)).items());
            // One of the copies that the leaf starts with stands for them all.
            let copies = items
                .first()
                .map_or(1, |&first| leaf.copies(first).trailing_ones());
            for &word in &items[copies as usize - 1..] {
                let home = self.homes[word as usize];
                if (home == NOWHERE) | (home == id + 1) {
                    self.homes[word as usize] = id + 1;
                } else if self.first_leaf(home) != id {
                    let below = self.as_heap(home)?;
                    self.homes[word as usize] = HEAP | self.new_node([id, below, 0])?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn prefetch(&self, word: u32) {
        prefetch(&self.homes, word as usize);
    }

    #[inline(always)]
    fn prefetch_all(&self, items: &[Item]) {
        if items.first() != items.last() {
            items.iter().for_each(|&item| self.prefetch(item & !STRAY));
        }
    }

    /// Fetches the leaf that a look-up would try first, and the likeliest after it.
    #[inline(always)]
    pub(super) fn prefetch_first_leaves(&self, word: u32, tree: &Tree) {
        let home = self.homes[word as usize];
        tree.prefetch(self.first_leaf(home));
        if let Some(top) = home.checked_sub(HEAP) {
            tree.prefetch(self.nodes[self.nodes[top as usize][CHILD] as usize][LEAF]);
        }
    }

    #[inline(always)]
    fn first_leaf(&self, home: u32) -> LeafId {
        home.checked_sub(HEAP)
            .map_or(home.wrapping_sub(1), |top| self.nodes[top as usize][LEAF])
    }

    /// Notes that `word` has a copy in `leaf`, or is about to.
    #[inline(always)]
    pub(super) fn note(&mut self, word: u32, leaf: LeafId, tree: &Tree) -> Fits<()> {
        if !self.is_needed {
            return Ok(());
        }
        let home = self.homes[word as usize];
        if home == NOWHERE || home < HEAP && !tree.leaf(home - 1).holds(word) {
            self.homes[word as usize] = leaf + 1;
        } else if self.first_leaf(home) != leaf {
            let (top, node) = (self.as_heap(home)?, self.new_node([leaf, 0, 0])?);
            self.homes[word as usize] = HEAP | self.meld(top, node, tree);
        }
        Ok(())
    }

    /// Notes the words that a split has moved to `leaf`.
    pub(super) fn note_split(&mut self, leaf: LeafId, tree: &Tree) -> Fits<()> {
        let moved = if self.is_needed {
            tree.leaf(leaf).items()
        } else {
            &[]
        };
        self.prefetch_all(moved);
        for (offset, word) in moved.iter().map(|&item| item & !STRAY).enumerate() {
            if self.homes[word as usize] < HEAP
                || tree.leaf(leaf).copies(word).trailing_zeros() as usize == offset
            {
                self.note(word, leaf, tree)?;
            }
        }
        Ok(())
    }

    /// Whether `word` is known to be in `leaf` already, so that one more copy needs no note.
    #[inline(always)]
    pub(super) fn is_at_home(&self, word: u32, leaf: LeafId, tree: &Tree) -> bool {
        !self.is_needed || self.homes[word as usize] >= HEAP && tree.leaf(leaf).holds(word)
    }

    /// Where the first copy of a word is.
    #[inline(always)]
    pub(super) fn first_copy(&mut self, word: u32, tree: &Tree) -> Option<Place> {
        debug_assert!(self.is_needed);
        loop {
            let home = Some(self.homes[word as usize]).filter(|&home| home != NOWHERE)?;
            let leaf = self.first_leaf(home);
            match tree.leaf(leaf).copies(word) {
                0 => self.homes[word as usize] = self.without_first(home, tree),
                copies => {
                    return Some(Place {
                        leaf,
                        offset: copies.trailing_zeros() as usize,
                    })
                }
            }
        }
    }

    fn without_first(&mut self, home: u32, tree: &Tree) -> u32 {
        let Some(top) = home.checked_sub(HEAP) else {
            return NOWHERE;
        };
        // The children are melded in pairs, which are chained backwards and then melded in turn.
        let (mut next, mut pairs) = (self.free(top)[CHILD], 0);
        while next != 0 {
            let (first, second) = (next, self.nodes[next as usize][SIBLING]);
            next = self.nodes[second as usize][SIBLING];
            let pair = self.meld(first, second, tree);
            self.nodes[pair as usize][SIBLING] = std::mem::replace(&mut pairs, pair);
        }
        let mut top = 0;
        while pairs != 0 {
            let pair = pairs;
            pairs = std::mem::take(&mut self.nodes[pair as usize][SIBLING]);
            top = self.meld(pair, top, tree);
        }
        match self.nodes[top as usize][CHILD] {
            0 => self.free(top)[LEAF] + 1,
            _ => HEAP | top,
        }
    }

    /// Joins two heaps, of which `b` may be none, and returns the top.
    #[inline(always)]
    fn meld(&mut self, a: u32, b: u32, tree: &Tree) -> u32 {
        if b == 0 {
            return a;
        }
        let path = |node: u32| tree.path(self.nodes[node as usize][LEAF]);
        let (top, below) = if path(a) <= path(b) { (a, b) } else { (b, a) };
        self.nodes[below as usize][SIBLING] =
            std::mem::replace(&mut self.nodes[top as usize][CHILD], below);
        top
    }

    fn as_heap(&mut self, home: u32) -> Fits<u32> {
        home.checked_sub(HEAP)
            .map_or_else(|| self.new_node([home - 1, 0, 0]), Ok)
    }

    #[inline(always)]
    fn new_node(&mut self, node: Node) -> Fits<u32> {
        let free = self.free_node;
        if free == 0 {
            self.nodes.push(node)?;
            return Ok(self.nodes.len() as u32 - 1);
        }
        self.free_node = std::mem::replace(&mut self.nodes[free as usize], node)[SIBLING];
        Ok(free)
    }

    /// Returns what the node held.
    fn free(&mut self, node: u32) -> Node {
        let next = std::mem::replace(&mut self.free_node, node);
        std::mem::replace(&mut self.nodes[node as usize], [0, 0, next])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::random::Random;

    #[test]
    fn the_first_copy_is_found_as_copies_come_and_go_unreported() {
        let mut random = Random::new(1);
        for count in [2, 60, 2000] {
            let mut model = Vec::from_iter((0..3000).map(|_| random.below(count) as u32));
            let (mut tree, mut words) = (Tree::default(), model.clone().into_iter());
            tree.refill(3000, |run| run.fill_with(|| words.next().unwrap()))
                .unwrap();
            let mut homes = Homes::new(count as usize, true).unwrap();
            homes.note_all(&tree).unwrap();
            let place = |tree: &Tree, position: usize| {
                let after = tree.place_after(position + 1);
                (after.leaf, after.offset - 1)
            };
            for _ in 0..20_000 {
                let [old, new] = [(); 2].map(|()| random.below(count) as u32);
                let first = model.iter().position(|&word| word == old);
                let found = homes.first_copy(old, &tree).map(|at| (at.leaf, at.offset));
                assert_eq!(found, first.map(|position| place(&tree, position)));
                let position = first
                    .filter(|_| random.one_in(2))
                    .unwrap_or(random.index(3000));
                let (leaf, offset) = place(&tree, position);
                homes.note(new, leaf, &tree).unwrap();
                tree.set(Place { leaf, offset }, new);
                model[position] = new;
            }
        }
    }
}
