//! Numbered blocks, and the way to keep them in memory.

use crate::solve::io::error::Result;
use crate::solve::support::pages::Pages;
use std::io;
use std::ops::Range;
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

pub(crate) trait Blocks: Sync {
    /// Comes before any other call.
    fn set_size(&self, bytes: usize);

    /// Replaces the start of a block.
    fn put(&self, number: u64, bytes: &[u8]) -> Result<()>;

    /// Reads the start of a block.
    fn get(&self, number: u64, bytes: &mut [u8]) -> Result<()>;

    fn free(&self, numbers: Range<u64>);

    /// Returns the memory of the blocks that were freed.
    fn trim(&self);

    /// Why blocks are kept in memory though there is no room for them, if they are.
    fn lack_of_disk(&self) -> Option<io::Error> {
        None
    }
}

const NO_SLOT: u32 = u32::MAX;
const VACANT: u64 = u64::MAX;

#[derive(Default)]
pub(crate) struct InMemory(RwLock<Slots>);

/// One array with a slot for each block, which huge pages can back.
pub(crate) struct Slots {
    size: usize,
    /// Not counted as it grows, since the count may then ask for these blocks to be moved.
    bytes: Pages<u8>,
    slot_of_block: Vec<u32>,
    block_in_slot: Vec<u64>,
    vacant: Vec<u32>,
}

impl Default for Slots {
    fn default() -> Self {
        let (size, slot_of_block, block_in_slot, vacant) = Default::default();
        Self {
            size,
            bytes: Pages::new(false),
            slot_of_block,
            block_in_slot,
            vacant,
        }
    }
}

impl Slots {
    fn range(&self, slot: usize) -> Range<usize> {
        slot * self.size..(slot + 1) * self.size
    }

    pub(crate) fn put(&mut self, number: u64, bytes: &[u8]) -> Result<()> {
        let at = number as usize;
        self.slot_of_block
            .resize(self.slot_of_block.len().max(at + 1), NO_SLOT);
        if self.slot_of_block[at] == NO_SLOT {
            if self.vacant.is_empty() {
                self.bytes.lengthen(self.size)?;
                self.block_in_slot.push(VACANT);
            }
            let slot = self
                .vacant
                .pop()
                .unwrap_or(self.block_in_slot.len() as u32 - 1);
            (self.slot_of_block[at], self.block_in_slot[slot as usize]) = (slot, number);
        }
        let range = self.range(self.slot_of_block[at] as usize);
        self.bytes[range][..bytes.len()].copy_from_slice(bytes);
        Ok(())
    }

    /// Reads the start of a block. False if it is not here.
    pub(crate) fn get(&self, number: u64, bytes: &mut [u8]) -> bool {
        self.block(number)
            .map(|block| bytes.copy_from_slice(&block[..bytes.len()]))
            .is_some()
    }

    fn block(&self, number: u64) -> Option<&[u8]> {
        let slot = self
            .slot_of_block
            .get(number as usize)
            .filter(|&&slot| slot != NO_SLOT)?;
        Some(&self.bytes[self.range(*slot as usize)])
    }

    /// Moves the last blocks to the vacant slots, and returns the memory that they leave.
    pub(crate) fn trim(&mut self) {
        let kept = self.block_in_slot.len() - self.vacant.len();
        let holes = std::mem::take(&mut self.vacant)
            .into_iter()
            .filter(|&at| (at as usize) < kept);
        let last = self.block_in_slot.split_off(kept).into_iter().zip(kept..);
        for (hole, (number, slot)) in holes.zip(last.filter(|&(number, _)| number != VACANT)) {
            let from = self.range(slot);
            self.bytes.copy_within(from, hole as usize * self.size);
            (
                self.slot_of_block[number as usize],
                self.block_in_slot[hole as usize],
            ) = (hole, number);
        }
        if kept * self.size < self.bytes.len() {
            self.bytes.truncate(kept * self.size);
            self.bytes.shrink();
        }
    }
}

#[cfg(feature = "cli")]
impl Slots {
    /// The memory that it keeps resident once it has one more block, or 0 if it has none.
    pub(crate) fn resident(&self) -> usize {
        use crate::solve::support::allocation::HUGE_PAGE;
        let bytes = self.bytes.len() + self.size * usize::from(!self.bytes.is_empty());
        bytes.next_multiple_of(if bytes > HUGE_PAGE / 2 { HUGE_PAGE } else { 1 }) + bytes / 256
    }

    /// Each block with its number, in the order of those.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (u64, &[u8])> {
        (0..self.slot_of_block.len() as u64).filter_map(|at| Some((at, self.block(at)?)))
    }
}

impl InMemory {
    pub(crate) fn slots(&self) -> RwLockReadGuard<'_, Slots> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn slots_mut(&self) -> RwLockWriteGuard<'_, Slots> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Blocks for InMemory {
    fn set_size(&self, bytes: usize) {
        self.slots_mut().size = bytes;
    }

    fn put(&self, number: u64, bytes: &[u8]) -> Result<()> {
        self.slots_mut().put(number, bytes)
    }

    fn get(&self, number: u64, bytes: &mut [u8]) -> Result<()> {
        assert!(self.slots().get(number, bytes), "the block was put");
        Ok(())
    }

    fn free(&self, numbers: Range<u64>) {
        let Slots {
            slot_of_block,
            block_in_slot,
            vacant,
            ..
        } = &mut *self.slots_mut();
        let slots = slot_of_block.iter_mut().take(numbers.end as usize);
        for slot in slots
            .skip(numbers.start as usize)
            .filter(|slot| **slot != NO_SLOT)
        {
            block_in_slot[*slot as usize] = VACANT;
            vacant.push(std::mem::replace(slot, NO_SLOT));
        }
    }

    fn trim(&self) {
        self.slots_mut().trim();
    }
}
