//! The list's items in leaves, under a tree that finds a leaf by position or by sort order.
//!
//! Leaves split, but never move, merge or go away: `List` builds a new tree when that pays. So
//! two leaves keep their order for as long as their ids are in use.

use super::leaf::{Item, Leaf, LEAF_SIZE};
use super::order::Ranked;
use crate::solve::support::aborting_pages::{Pages, Plain};
use crate::solve::support::simd::{prefetch, prefetch_whole};

const FAN_OUT: usize = 32;
/// A new tree leaves an eighth of each leaf and node free.
const LEAF_FILL: usize = LEAF_SIZE / 8 * 7;
const NODE_FILL: usize = FAN_OUT / 8 * 7;

pub(crate) type LeafId = u32;

#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub leaf: LeafId,
    pub offset: usize,
}

/// Where a leaf or a node hangs: its parent times `FAN_OUT`, plus its slot there.
type Link = u32;

#[derive(Clone, Copy)]
struct Child {
    id: u32,
    items: i32,
    /// No settled word before this child comes after the fence, and none from here on before it.
    fence: Ranked,
}

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Node {
    /// The items up to and including each child. Unused slots repeat the total.
    ends: [i32; FAN_OUT],
    ids: [u32; FAN_OUT],
    /// The fences, in two parts. Unused slots hold 0.
    prefixes: [u64; FAN_OUT],
    words: [u32; FAN_OUT],
    len: usize,
}

// SAFETY: it is integers only, and aligned to 64.
unsafe impl Plain for Node {}

impl Node {
    fn prefetch(&self) {
        prefetch_whole(std::slice::from_ref(&self.ends), 0);
        prefetch_whole(std::slice::from_ref(&self.ids), 0);
        prefetch_whole(std::slice::from_ref(&self.prefixes), 0);
    }

    fn start(&self, slot: usize) -> i32 {
        self.ends[slot.wrapping_sub(1) % FAN_OUT] * i32::from(slot > 0)
    }

    fn fence(&self, slot: usize) -> Ranked {
        Ranked { prefix: self.prefixes[slot], word: self.words[slot] }
    }

    fn child(&self, slot: usize) -> Child {
        Child {
            id: self.ids[slot],
            items: self.ends[slot] - self.start(slot),
            fence: self.fence(slot),
        }
    }
}

#[derive(Default)]
pub(crate) struct Tree {
    leaves: Pages<Leaf>,
    lengths: Vec<u8>,
    /// `levels[0]` are the parents of the leaves. The last level is the root alone.
    levels: Vec<Level>,
    /// The number of items.
    pub len: usize,
}

#[derive(Default)]
struct Level {
    nodes: Pages<Node>,
    /// The link of each leaf or node one level down.
    links: Vec<Link>,
}

impl Level {
    /// Makes node `id`, old or new, the parent of `children`, and describes it as a child.
    fn set_node(&mut self, id: usize, children: &[Child]) -> Child {
        self.nodes.resize(self.nodes.len().max(id + 1));
        let node = &mut self.nodes[id];
        *node = Node { len: children.len(), ..Node::default() };
        let mut items = 0;
        for (slot, child) in children.iter().enumerate() {
            items += child.items;
            node.ends[slot] = items;
            node.ids[slot] = child.id;
            (node.prefixes[slot], node.words[slot]) = (child.fence.prefix, child.fence.word);
            self.links.resize(self.links.len().max(child.id as usize + 1), 0);
            self.links[child.id as usize] = (id * FAN_OUT + slot) as Link;
        }
        node.ends[children.len()..].fill(items);
        Child { id: id as u32, items, fence: children[0].fence }
    }

    /// The parent of `child`, and its slot there.
    fn parent(&self, child: usize) -> (usize, usize) {
        let link = self.links[child] as usize;
        (link / FAN_OUT, link % FAN_OUT)
    }
}

impl Tree {
    /// Starts afresh with `items`, in leaves numbered in order. `last_settled` ranks the last
    /// settled word of a leaf.
    pub(crate) fn rebuild(
        &mut self,
        items: &[Item],
        last_settled: impl Fn(&[Item]) -> Option<Ranked>,
    ) {
        let count = items.len().div_ceil(LEAF_FILL).max(1);
        self.leaves.resize(count);
        self.lengths.clear();
        self.len = items.len();
        let mut children = Vec::with_capacity(count);
        let mut fence = Ranked::TOP;
        for (id, leaf) in self.leaves.iter_mut().enumerate() {
            let run = &items[id * LEAF_FILL..items.len().min((id + 1) * LEAF_FILL)];
            leaf[..run.len()].copy_from_slice(run);
            leaf[run.len()..].fill(0);
            self.lengths.push(run.len() as u8);
            children.push(Child { id: id as u32, items: run.len() as i32, fence });
            fence = last_settled(run).unwrap_or(fence);
        }
        self.levels.clear();
        while children.len() > 1 || self.levels.is_empty() {
            let mut level = Level::default();
            let groups = children.chunks(NODE_FILL).enumerate();
            children = groups.map(|(id, group)| level.set_node(id, group)).collect();
            self.levels.push(level);
        }
    }

    pub(crate) fn leaf_count(&self) -> usize {
        self.leaves.len()
    }

    pub(crate) fn leaf(&self, leaf: LeafId) -> &Leaf {
        &self.leaves[leaf as usize]
    }

    pub(crate) fn items(&self, leaf: LeafId) -> &[Item] {
        &self.leaf(leaf)[..self.lengths[leaf as usize].into()]
    }

    /// Starts to fetch a leaf, which need not exist.
    pub(crate) fn prefetch(&self, leaf: LeafId) {
        prefetch_whole(&self.leaves, leaf as usize);
        prefetch(&self.lengths, leaf as usize);
        prefetch(&self.levels[0].links, leaf as usize);
    }

    /// Starts to fetch the node above a leaf, all that a search or a change of length reads.
    pub(crate) fn prefetch_parent(&self, leaf: LeafId) {
        self.levels[0].nodes[self.levels[0].parent(leaf as usize).0].prefetch();
    }

    /// The leaves in list order.
    pub(crate) fn leaves_in_order(&self) -> Vec<LeafId> {
        self.levels.iter().rev().fold(vec![0], |parents, level| {
            let nodes = parents.iter().map(|&id| &level.nodes[id as usize]);
            nodes.flat_map(|node| &node.ids[..node.len]).copied().collect()
        })
    }

    /// A number that grows with the leaf's place in the list. A split may change it.
    pub(crate) fn path(&self, leaf: LeafId) -> u64 {
        let (mut id, mut path, mut weight) = (leaf as usize, 0, 1);
        for level in &self.levels {
            let (parent, slot) = level.parent(id);
            (id, path, weight) = (parent, path + slot as u64 * weight, weight * FAN_OUT as u64);
        }
        path
    }

    /// The place after the first `count` items, in the leaf that holds the last of them.
    #[inline(always)]
    pub(crate) fn place_after(&self, count: usize) -> Place {
        let (mut leaf, mut count) = (0, count as i32);
        for level in self.levels.iter().rev() {
            let node = &level.nodes[leaf as usize];
            let slot = node.ends.iter().map(|&end| u32::from(end < count)).sum::<u32>() as usize;
            (leaf, count) = (node.ids[slot], count - node.start(slot));
        }
        Place { leaf, offset: count as usize }
    }

    /// The leaf in which `word` belongs among the settled words.
    #[inline(always)]
    pub(crate) fn leaf_for(&self, word: Ranked, precedes_word: impl Fn(Ranked) -> bool) -> LeafId {
        self.levels.iter().rev().fold(0, |id, level| {
            let node = &level.nodes[id as usize];
            node.prefetch();
            let mut slot = 0;
            for step in [16, 8, 4, 2, 1] {
                slot += step * usize::from(node.prefixes[slot + step] > word.prefix);
            }
            if slot + 1 < node.len && node.prefixes[slot + 1] == word.prefix {
                let slots: [usize; FAN_OUT] = std::array::from_fn(|slot| slot);
                slot +=
                    slots[slot + 1..node.len].partition_point(|&at| precedes_word(node.fence(at)));
            }
            node.ids[slot]
        })
    }

    #[inline(always)]
    fn resize_leaf(&mut self, leaf: LeafId, change: i32) {
        let mut id = leaf as usize;
        self.lengths[id] = (i32::from(self.lengths[id]) + change) as u8;
        self.len = self.len.wrapping_add_signed(change as isize);
        for level in &mut self.levels {
            let (parent, slot) = level.parent(id);
            for (end, at) in level.nodes[parent].ends.iter_mut().zip(0..) {
                *end += if at >= slot as i32 { change } else { 0 };
            }
            id = parent;
        }
    }

    pub(crate) fn set(&mut self, at: Place, item: Item) {
        self.leaves[at.leaf as usize][at.offset] = item;
    }

    /// The leaf must not be full.
    #[inline]
    pub(crate) fn insert(&mut self, at: Place, item: Item) {
        let length = self.items(at.leaf).len();
        self.leaves[at.leaf as usize].copy_within(at.offset..length, at.offset + 1);
        self.set(at, item);
        self.resize_leaf(at.leaf, 1);
    }

    pub(crate) fn remove(&mut self, at: Place) -> Item {
        let length = self.items(at.leaf).len();
        let leaf = &mut self.leaves[at.leaf as usize];
        let item = leaf[at.offset];
        leaf.copy_within(at.offset + 1..length, at.offset);
        leaf[length - 1] = 0;
        self.resize_leaf(at.leaf, -1);
        item
    }

    /// Moves the items from `at` on to a new leaf, and returns it. `last_settled` is the last
    /// settled word that stays.
    pub(crate) fn split(&mut self, at: Place, last_settled: Option<Ranked>) -> LeafId {
        let (mut id, moved) = (at.leaf as usize, self.items(at.leaf).len() - at.offset);
        let mut right = [0; LEAF_SIZE];
        right[..moved].swap_with_slice(&mut self.leaves[id][at.offset..][..moved]);
        let new_leaf = self.leaves.len() as LeafId;
        self.leaves.push(right);
        self.lengths.push(moved as u8);
        self.lengths[id] = at.offset as u8;

        let (parent, slot) = self.levels[0].parent(id);
        let fence = last_settled.unwrap_or(self.levels[0].nodes[parent].fence(slot));
        let mut sibling = Child { id: new_leaf, items: moved as i32, fence };
        let mut children = Vec::with_capacity(FAN_OUT + 1);
        for level in &mut self.levels {
            let (parent, slot) = level.parent(id);
            let node = &level.nodes[parent];
            children.clear();
            children.extend((0..node.len).map(|slot| node.child(slot)));
            children[slot].items -= sibling.items;
            children.insert(slot + 1, sibling);
            if children.len() <= FAN_OUT {
                level.set_node(parent, &children);
                return new_leaf;
            }
            let (left, right) = children.split_at(FAN_OUT / 2);
            sibling = level.set_node(level.nodes.len(), right);
            children = vec![level.set_node(parent, left), sibling];
            id = parent;
        }
        let mut root = Level::default();
        root.set_node(0, &children);
        self.levels.push(root);
        new_leaf
    }
}
