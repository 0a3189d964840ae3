//! The list laid out afresh, which is how leaves merge and dead words go.

use super::homes::ABSENT;
use super::leaf::{is_settled, strays, word_of, Item, Leaf, STRAY};
use super::list::List;
use super::order::{Order, Ranked};
use super::tree::LeafId;
use crate::solve::support::aborting_pages::Pages;
use crate::solve::support::names::{NameId, Names};

/// Waste below this is never worth a compaction.
const TOLERATED_WASTE: usize = 1 << 16;
/// How far ahead a pass over the items fetches their words.
pub(crate) const LOOK_AHEAD: usize = 32;

impl List {
    /// The items in list order.
    pub(crate) fn flatten(&self) -> Pages<Item> {
        let mut items = Pages::zeroed(self.tree.len);
        let mut filled = 0;
        for leaf in self.tree.leaves_in_order() {
            let run = self.tree.items(leaf);
            items[filled..filled + run.len()].copy_from_slice(run);
            filled += run.len();
        }
        items
    }

    /// Lays `items` out in a new tree. Their copies are already counted.
    pub(crate) fn rebuild(&mut self, items: &[Item]) {
        self.tree.rebuild(items, |run| last_settled(run, self.order, &self.homes.names));
        self.guides.clear();
        self.homes.note_all_leaves(&self.tree);
        let leaves = 0..self.tree.leaf_count() as LeafId;
        let has_strays = |leaf| self.stray_count > 0 && strays(self.tree.leaf(leaf)) != 0;
        self.is_stray_leaf = leaves.clone().map(has_strays).collect();
        self.stray_leaves = leaves.filter(|&leaf| self.is_stray_leaf[leaf as usize]).collect();
        self.fresh_bytes = self.layout_bytes();
    }

    fn layout_bytes(&self) -> usize {
        self.tree.leaf_count() * size_of::<Leaf>() + self.homes.heap_bytes()
    }

    /// Drops dead words, and merges leaves, once a third of the memory may be waste. The commands
    /// that made the waste pay for it.
    pub(crate) fn compact_if_wasteful(&mut self) {
        let waste = self.homes.dead_bytes + self.layout_bytes() - self.fresh_bytes;
        if waste < TOLERATED_WASTE + (self.homes.names.bytes() + self.layout_bytes()) / 3 {
            return;
        }
        let mut items = self.flatten();
        self.homes.names.compact(ABSENT, |names| {
            for at in 0..items.len() {
                names.prefetch_value(word_ahead(&items, at));
                items[at] = items[at] & STRAY | names.value(word_of(items[at]));
            }
        });
        self.homes.forget_copies();
        for (at, &item) in items.iter().enumerate() {
            self.homes.names.prefetch_value(word_ahead(&items, at));
            self.homes.add_copy(word_of(item));
        }
        self.rebuild(&items);
    }
}

/// The word `LOOK_AHEAD` items after `at`, or 0.
fn word_ahead(items: &[Item], at: usize) -> NameId {
    items.get(at + LOOK_AHEAD).map_or(0, |&item| word_of(item))
}

pub(crate) fn last_settled(items: &[Item], order: Order, names: &Names) -> Option<Ranked> {
    items.iter().rfind(|&&item| is_settled(item)).map(|&word| order.rank(names, word))
}
