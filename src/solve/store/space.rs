//! Which blocks each stream has.
//!
//! A stream takes its blocks in *extents* of consecutive numbers, which grow with it. So a disk
//! reads it in long runs, and its list of extents stays short at any size.

use super::blocks::Blocks;
use crate::solve::io::error::Result;
use crate::solve::support::pages::Pages;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

const LEAST_BLOCK: usize = 64;
/// The most blocks that wait for `Store::catch_up`.
const MOST_DUE: usize = 64;

pub(crate) struct Store<'a> {
    blocks: &'a dyn Blocks,
    block: usize,
    shared: Mutex<Shared>,
    /// Held, for reading, by each thread that is putting a block that was due.
    catching_up: RwLock<()>,
}

#[derive(Default)]
struct Shared {
    /// No block from here on was ever in use.
    end: u64,
    /// The starts of the free extents, by the logarithm of their length.
    free: [Vec<u64>; 32],
    /// Kept for the next reader or writer, since fresh memory is slow to get.
    buffers: Vec<Pages<u8>>,
    due: Vec<(u64, Pages<u8>)>,
}

impl<'a> Store<'a> {
    /// A block is the largest power of two within `block` bytes.
    pub(crate) fn new(blocks: &'a dyn Blocks, block: usize) -> Self {
        let block = 1 << block.max(LEAST_BLOCK).ilog2();
        blocks.set_size(block);
        Self {
            blocks,
            block,
            shared: Mutex::default(),
            catching_up: RwLock::default(),
        }
    }

    /// The memory of each reader and of each writer.
    pub(crate) fn block(&self) -> usize {
        self.block
    }

    pub(crate) fn blocks(&self) -> &dyn Blocks {
        self.blocks
    }

    #[cfg(test)]
    pub(super) fn end(&self) -> u64 {
        self.shared().end
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A buffer of one block.
    pub(super) fn buffer(&self) -> Result<Pages<u8>> {
        let mut buffer = self.shared().buffers.pop().unwrap_or_default();
        buffer.resize(self.block)?;
        Ok(buffer)
    }

    pub(super) fn give_back(&self, buffer: Pages<u8>) {
        let buffers = &mut self.shared().buffers;
        if !buffer.is_empty() && buffers.len() < MOST_DUE {
            buffers.push(buffer);
        }
    }

    /// Leaves a full block for `catch_up`, unless too many are waiting.
    pub(super) fn put_later(&self, number: u64, buffer: &mut Pages<u8>) -> Result<()> {
        if self.shared().due.len() >= MOST_DUE {
            return self.blocks.put(number, buffer);
        }
        let full = std::mem::replace(buffer, self.buffer()?);
        self.shared().due.push((number, full));
        Ok(())
    }

    /// Puts the blocks that lazy writers have left. Any number of threads may share that work.
    pub(crate) fn catch_up(&self) -> Result<()> {
        let _busy = self.catching_up.read();
        for (number, buffer) in std::iter::from_fn(|| self.shared().due.pop()) {
            self.blocks.put(number, &buffer)?;
            self.give_back(buffer);
        }
        Ok(())
    }

    /// Waits until every block that was left can be read.
    pub(super) fn settle(&self) -> Result<()> {
        self.catch_up().inspect(|()| drop(self.catching_up.write()))
    }
}

/// Bytes that have been written. Dropping it frees their blocks.
pub(crate) struct Stream<'a> {
    pub(super) store: &'a Store<'a>,
    pub(super) extents: VecDeque<Range<u64>>,
    pub(super) len: u64,
    /// False for a copy that only borrows them.
    pub(super) is_owner: bool,
}

impl<'a> Stream<'a> {
    pub(crate) fn empty(store: &'a Store<'a>) -> Self {
        Self {
            store,
            extents: VecDeque::new(),
            len: 0,
            is_owner: true,
        }
    }

    pub(crate) fn len(&self) -> u64 {
        self.len
    }

    pub(super) fn borrowed(&self) -> Stream<'_> {
        Stream {
            extents: self.extents.clone(),
            is_owner: false,
            ..*self
        }
    }

    /// Adds an extent of up to an eighth of the blocks so far.
    pub(super) fn add_extent(&mut self) -> Range<u64> {
        let class = (self.len / self.store.block as u64 / 8)
            .clamp(1, 1 << 31)
            .ilog2();
        let Shared { end, free, .. } = &mut *self.store.shared();
        let start = free[class as usize].pop();
        let start = start.unwrap_or_else(|| std::mem::replace(end, *end + (1 << class)));
        self.extents.push_back(start..start + (1 << class));
        start..start + (1 << class)
    }

    pub(super) fn drop_first_extent(&mut self) {
        if let Some(extent) = self.extents.pop_front().filter(|_| self.is_owner) {
            self.store.blocks.free(extent.clone());
            let class = (extent.end - extent.start).ilog2();
            self.store.shared().free[class as usize].push(extent.start);
        }
    }
}

impl Drop for Stream<'_> {
    fn drop(&mut self) {
        (0..self.extents.len()).for_each(|_| self.drop_first_extent());
    }
}
