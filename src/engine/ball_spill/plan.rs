//! How a spill shares out its memory.

use crate::files::progress::Progress;
use crate::files::temporary::Store;

const MOST_BLOCK: usize = 1 << 15;
/// A group of about this many bytes is joined within the processor's level 3 cache. With
/// smaller groups, writing to so many streams at once costs more than their joins save.
const IDEAL_GROUP: u64 = 1 << 22;
const LEAST_GROUPS: usize = 2;
/// One byte names a group.
const MOST_GROUPS: usize = 256;

pub(crate) struct Plan {
    store: Store,
    most_groups: usize,
    ideal_group: u64,
}

impl Plan {
    pub(crate) fn new(memory: usize, progress: &Progress) -> Self {
        let store = Store::new((memory / 256).min(MOST_BLOCK), progress);
        // Each group has two streams, and the route and the gaps have one each.
        let blocks = Self::most_bytes(memory).saturating_sub(store.bytes()) / store.block();
        let most_groups = (blocks.saturating_sub(2) / 2).clamp(LEAST_GROUPS, MOST_GROUPS);
        Self { store, most_groups, ideal_group: (memory as u64 / 4).clamp(1, IDEAL_GROUP) }
    }

    /// The most that the store and the blocks of all the streams take, out of `memory`.
    #[inline(always)]
    pub(crate) fn most_bytes(memory: usize) -> usize {
        (memory / 4).max((memory / 3).min(1 << 23)).min(600 * MOST_BLOCK)
    }

    pub(super) fn store(&self) -> &Store {
        &self.store
    }

    /// How many groups to make for people whose names take `bytes`.
    pub(super) fn groups(&self, bytes: u64) -> usize {
        (bytes / self.ideal_group).clamp(LEAST_GROUPS as u64, self.most_groups as u64) as usize
    }
}
