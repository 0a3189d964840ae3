//! A counted B-tree: it finds a leaf by position from its counts, or by rank from its fences.
//!
//! Leaves split, but never move, merge or go away until the tree is filled anew. So two leaves
//! keep their order for as long as their ids are in use.

use super::leaf::{Item, Leaf, LEAF_SIZE, STRAY};
use super::search::count_below;
use crate::solve::buffer::Buffer;
use crate::solve::buffer::Fits;
use crate::solve::text::simd::prefetch;

const FAN_OUT: usize = 32;
/// A new tree leaves an eighth of each leaf and node free.
const LEAF_FILL: usize = LEAF_SIZE / 8 * 7;
const NODE_FILL: usize = FAN_OUT / 8 * 7;

pub(super) type LeafId = u32;

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub leaf: LeafId,
    pub offset: usize,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Child {
    id: u32,
    items: i32,
    /// No settled word before this child is above the fence, and none from here on is below it.
    fence: i32,
}

// SAFETY: it is integers only.
unsafe impl bytemuck::Pod for Child {}
// SAFETY: as above.
unsafe impl bytemuck::Zeroable for Child {}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Node {
    /// The items up to and including each child. Unused slots repeat the total.
    ends: [i32; FAN_OUT],
    ids: [u32; FAN_OUT],
    /// Unused slots, and only they, hold `i32::MAX`.
    fences: [i32; FAN_OUT],
}

// SAFETY: it is integers only, and aligned to 64.
unsafe impl bytemuck::Pod for Node {}
// SAFETY: as above.
unsafe impl bytemuck::Zeroable for Node {}

impl Node {
    fn start(&self, slot: usize) -> i32 {
        self.ends[slot.wrapping_sub(1) % FAN_OUT] * i32::from(slot > 0)
    }

    fn children(&self) -> impl Iterator<Item = Child> + '_ {
        (0..count_below(&self.fences, i32::MAX)).map(|slot| Child {
            id: self.ids[slot],
            items: self.ends[slot] - self.start(slot),
            fence: self.fences[slot],
        })
    }
}

#[derive(Default)]
struct Level {
    nodes: Buffer<Node>,
    /// For each leaf or node one level down: its parent times `FAN_OUT`, plus its slot there.
    links: Buffer<u32>,
}

impl Level {
    /// Makes node `id`, old or new, the parent of `children`, and describes it as a child.
    fn set_node(&mut self, id: usize, children: &[Child]) -> Fits<Child> {
        self.nodes.resize(self.nodes.len().max(id + 1))?;
        let (node, mut items) = (&mut self.nodes[id], 0);
        for (slot, child) in children.iter().enumerate() {
            items += child.items;
            (node.ends[slot], node.ids[slot], node.fences[slot]) = (items, child.id, child.fence);
            self.links
                .resize(self.links.len().max(child.id as usize + 1))?;
            self.links[child.id as usize] = (id * FAN_OUT + slot) as u32;
        }
        node.ends[children.len()..].fill(items);
        node.fences[children.len()..].fill(i32::MAX);
        Ok(Child {
            id: id as u32,
            items,
            fence: children[0].fence,
        })
    }

    /// The parent of `child`, and its slot there.
    fn parent(&self, child: usize) -> (usize, usize) {
        let link = self.links[child] as usize;
        (link / FAN_OUT, link % FAN_OUT)
    }
}

#[derive(Default)]
pub(super) struct Tree {
    leaves: Buffer<Leaf>,
    /// `levels[0]` are the parents of the leaves. The last level is the root alone.
    levels: Vec<Level>,
}

impl Tree {
    /// Starts afresh with `len` items, which `fill` writes a run at a time, into leaves numbered
    /// in order. Unless the items rise, only positions can be found.
    #[inline(always)]
    pub(super) fn refill(&mut self, len: usize, mut fill: impl FnMut(&mut [Item])) -> Fits<()> {
        self.leaves.resize(len.div_ceil(LEAF_FILL).max(1))?;
        self.leaves.shrink();
        let (mut children, mut fence) = (Buffer::zeroed(self.leaves.len())?, -1);
        for (id, leaf) in self.leaves.iter_mut().enumerate() {
            let run = leaf.reset(LEAF_FILL.min(len - id * LEAF_FILL));
            fill(run);
            children[id] = Child {
                id: id as u32,
                items: run.len() as i32,
                fence,
            };
            fence = run.last().map_or(fence, |&last| last as i32);
        }
        self.levels.clear();
        while children.len() > 1 || self.levels.is_empty() {
            let (mut level, count) = (Level::default(), children.len());
            for (id, first) in (0..count).step_by(NODE_FILL).enumerate() {
                children[id] =
                    level.set_node(id, &children[first..count.min(first + NODE_FILL)])?;
            }
            children.truncate(level.nodes.len());
            self.levels.push(level);
        }
        Ok(())
    }

    /// The number of items.
    pub(super) fn len(&self) -> usize {
        self.levels
            .last()
            .map_or(0, |root| root.nodes[0].ends[FAN_OUT - 1] as usize)
    }

    /// By their ids.
    pub(super) fn leaves(&self) -> &[Leaf] {
        &self.leaves
    }

    #[inline(always)]
    pub(super) fn leaf(&self, leaf: LeafId) -> &Leaf {
        &self.leaves[leaf as usize]
    }

    /// Starts to fetch a leaf, which need not exist.
    #[inline(always)]
    pub(super) fn prefetch(&self, leaf: LeafId) {
        let lines = size_of::<Leaf>() / 64;
        let all = bytemuck::cast_slice::<_, u8>(&self.leaves);
        (0..lines).for_each(|line| prefetch(all, 64 * (lines * leaf as usize + line)));
        prefetch(&self.levels[0].links, leaf as usize);
    }

    /// The leaves in list order.
    pub(super) fn in_order(&self) -> impl Iterator<Item = &Leaf> {
        let root: Box<dyn Iterator<Item = u32>> = Box::new([0].into_iter());
        let ids = self.levels.iter().rev().fold(root, |parents, level| {
            Box::new(
                parents.flat_map(|id| level.nodes[id as usize].children().map(|child| child.id)),
            )
        });
        ids.map(|id| self.leaf(id))
    }

    /// A number that grows with the leaf's place in the list. A split may change it.
    #[inline(always)]
    pub(super) fn path(&self, leaf: LeafId) -> u64 {
        let (mut id, mut path, mut weight) = (leaf as usize, 0, 1);
        for level in &self.levels {
            let (parent, slot) = level.parent(id);
            (id, path, weight) = (parent, path + slot as u64 * weight, weight * FAN_OUT as u64);
        }
        path
    }

    /// The place after the first `count` items, in the leaf that holds the last of them.
    #[inline(always)]
    pub(super) fn place_after(&self, count: usize) -> Place {
        debug_assert!(count <= self.len());
        let (mut leaf, mut count) = (0, count as i32);
        for level in self.levels.iter().rev() {
            let node = &level.nodes[leaf as usize];
            let slot = count_below(&node.ends, count) % FAN_OUT;
            (leaf, count) = (node.ids[slot], count - node.start(slot));
        }
        Place {
            leaf,
            offset: count as usize,
        }
    }

    /// The leaf in which `rank` belongs among the settled words.
    #[inline(always)]
    pub(super) fn leaf_for(&self, rank: u32) -> LeafId {
        self.levels.iter().rev().fold(0, |id, level| {
            let node = &level.nodes[id as usize];
            node.ids[(count_below(&node.fences, rank as i32) - 1) % FAN_OUT]
        })
    }

    #[inline(always)]
    fn recount(&mut self, leaf: LeafId, change: i32) {
        /// A window on these selects the slots from any one on, with no branch.
        static MASKS: [[i32; FAN_OUT]; 2] = [[0; FAN_OUT], [-1; FAN_OUT]];
        let mut id = leaf as usize;
        for level in &mut self.levels {
            let (parent, slot) = level.parent(id);
            let masks = &MASKS.as_flattened()[FAN_OUT - slot..][..FAN_OUT];
            let ends = level.nodes[parent].ends.iter_mut();
            ends.zip(masks)
                .for_each(|(end, mask)| *end += mask & change);
            id = parent;
        }
    }

    pub(super) fn set(&mut self, at: Place, item: Item) {
        self.leaves[at.leaf as usize].set(at.offset, item);
    }

    /// The leaf must not be full.
    #[inline(always)]
    pub(super) fn insert(&mut self, at: Place, item: Item) {
        self.leaves[at.leaf as usize].insert(at.offset, item);
        self.recount(at.leaf, 1);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, at: Place) -> Item {
        self.recount(at.leaf, -1);
        self.leaves[at.leaf as usize].remove(at.offset)
    }

    /// Moves the second half of a full leaf to a new one, and returns that.
    pub(super) fn split(&mut self, leaf: LeafId) -> Fits<LeafId> {
        let (mut id, right) = (leaf as usize, self.leaves.len() as LeafId);
        let moved = self.leaves[id].split_off();
        self.leaves.push(moved)?;
        let (parent, slot) = self.levels[0].parent(id);
        let last_settled = self.leaf(leaf).items().iter().rfind(|&&item| item < STRAY);
        let fence = last_settled.map_or(self.levels[0].nodes[parent].fences[slot], |&last| {
            last as i32
        });
        let mut sibling = Child {
            id: right,
            items: LEAF_SIZE as i32 / 2,
            fence,
        };
        let mut children = Vec::with_capacity(FAN_OUT + 1);
        for level in &mut self.levels {
            let (parent, slot) = level.parent(id);
            children.clear();
            children.extend(level.nodes[parent].children());
            children[slot].items -= sibling.items;
            children.insert(slot + 1, sibling);
            if children.len() <= FAN_OUT {
                level.set_node(parent, &children)?;
                return Ok(right);
            }
            let (kept, moved) = children.split_at(FAN_OUT / 2);
            sibling = level.set_node(level.nodes.len(), moved)?;
            children = vec![level.set_node(parent, kept)?, sibling];
            id = parent;
        }
        let mut root = Level::default();
        root.set_node(0, &children)?;
        self.levels.push(root);
        Ok(right)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::random::Random;

    #[test]
    fn it_keeps_a_sorted_vector_as_it_grows_by_two_levels_and_drains() {
        let (mut random, mut tree, mut model) = (Random::new(1), Tree::default(), Vec::new());
        tree.refill(0, |_| {}).unwrap();
        for turn in 0..110_000 {
            if turn < 60_000 {
                let rank = random.below(9000) as u32;
                if tree.leaf(tree.leaf_for(rank)).is_full() {
                    tree.split(tree.leaf_for(rank)).unwrap();
                }
                let leaf = tree.leaf_for(rank);
                tree.insert(
                    Place {
                        leaf,
                        offset: tree.leaf(leaf).count_below(rank),
                    },
                    rank,
                );
                model.insert(model.partition_point(|&other| other <= rank), rank);
            } else {
                let position = random.index(model.len());
                let after = tree.place_after(position + 1);
                assert_eq!(
                    tree.remove(Place {
                        offset: after.offset - 1,
                        ..after
                    }),
                    model.remove(position)
                );
            }
        }
        assert!(tree.levels.len() == 3 && tree.len() == model.len());
        assert!(tree.in_order().flat_map(Leaf::items).eq(&model));
        assert!((0..model.len())
            .map(|count| tree.path(tree.place_after(count).leaf))
            .is_sorted());
    }
}
