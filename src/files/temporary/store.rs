//! The space that streams share: extents of sixteen blocks, in two files.
//!
//! Most of a write's time is the system finding pages for it. It does that for one writer to a file
//! at a time, so only several files let the cores share it.

use super::error::{Result, TemporaryError};
use super::file::{BlockFile, HELD_BLOCKS};
use crate::files::progress::Progress;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The first bytes of each block, which hold the place of the next extent.
pub(super) const LINK: usize = size_of::<u64>();
/// How far ahead a block is fetched. With hundreds of streams, the processor's own guess fails.
pub(super) const AHEAD: usize = 128;
const FILES: usize = 2;
const LEAST_BLOCK: usize = 64;
const EXTENT_BLOCKS: u64 = 16;
/// Places below this are all in the first file, so that a little data needs no second one.
const IN_ONE_FILE: u64 = 1 << 20;
/// Extents freed beyond this many are forgotten, which bounds the memory of the list.
const MOST_FREE: usize = 1 << 13;

/// A clone is the same store. It touches no disk before `open` or the first block written.
#[derive(Clone)]
pub(crate) struct Store {
    block: usize,
    shared: Arc<Mutex<Shared>>,
}

#[derive(Default)]
struct Shared {
    files: [Option<BlockFile>; FILES],
    /// No extent from here on was ever in use.
    end: u64,
    free: Vec<u64>,
    progress: Progress,
}

impl Shared {
    fn file(&mut self, number: usize) -> Result<&mut BlockFile> {
        match &mut self.files[number] {
            Some(file) => Ok(file),
            absent => Ok(absent.insert(BlockFile::new().map_err(TemporaryError::Create)?)),
        }
    }
}

impl Store {
    /// Blocks are the largest power of two within `block` bytes, and at least 64.
    pub(crate) fn new(block: usize, progress: &Progress) -> Self {
        let shared = Shared { progress: progress.clone(), ..Shared::default() };
        Self { block: 1 << block.max(LEAST_BLOCK).ilog2(), shared: Arc::new(Mutex::new(shared)) }
    }

    /// Makes a file now, for a caller that has another way to go on if none can be made.
    pub(crate) fn open(&self) -> Result<()> {
        self.shared().file(0).map(drop)
    }

    /// The memory of each `Writer`, and of each `Reader`. A `Stream` holds none.
    pub(crate) fn block(&self) -> usize {
        self.block
    }

    /// The most memory that the store holds by itself.
    pub(crate) fn bytes(&self) -> usize {
        FILES * HELD_BLOCKS * self.block + (MOST_FREE * size_of::<u64>()).min(self.block * 16)
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The bytes in an extent.
    pub(super) fn extent(&self) -> u64 {
        EXTENT_BLOCKS * self.block as u64
    }

    #[cfg(test)]
    pub(super) fn extents(&self) -> u64 {
        self.shared().end / self.extent()
    }

    pub(super) fn allocate(&self) -> u64 {
        let Shared { end, free, .. } = &mut *self.shared();
        free.pop().unwrap_or_else(|| std::mem::replace(end, *end + self.extent()))
    }

    /// Frees the extent that holds `place`.
    pub(super) fn release(&self, place: u64) {
        let free = &mut self.shared().free;
        if free.len() < MOST_FREE.min(self.block * 2) {
            free.push(place - place % self.extent());
        }
    }

    /// The block that follows the one at `place` in its extent.
    pub(super) fn after(&self, place: u64) -> Option<u64> {
        Some(place + self.block as u64).filter(|next| next % self.extent() != 0)
    }

    /// The file of `place`, and its offset there. Each pair of extents has one in each file, in an
    /// order that varies, since writers that start together take a pair each.
    fn locate(&self, place: u64) -> (usize, u64) {
        let base = IN_ONE_FILE.next_multiple_of(self.extent());
        let Some(above) = place.checked_sub(base) else { return (0, place) };
        let (number, within) = (above / self.extent(), above % self.extent());
        (
            number.count_ones() as usize % FILES,
            base + number / FILES as u64 * self.extent() + within,
        )
    }

    /// Says that up to `bytes` of an extent will be read soon.
    pub(super) fn announce(&self, extent: u64, bytes: u64) {
        let (file, at) = self.locate(extent);
        self.shared().files[file]
            .iter()
            .for_each(|file| file.announce(at, bytes.min(self.extent())));
    }

    pub(super) fn write(&self, place: u64, buffer: &mut Box<[u8]>, length: usize) -> Result<()> {
        let ((file, at), mut shared) = (self.locate(place), self.shared());
        shared.progress.add_work(length as u64);
        shared.file(file)?.write(at, buffer, length).map_err(TemporaryError::Write)
    }

    /// Waits until all that was written can be read, and reports a write that failed.
    pub(super) fn settle(&self) -> Result<()> {
        let settled = self.shared().files.iter_mut().flatten().try_for_each(BlockFile::settle);
        settled.map_err(TemporaryError::Write)
    }

    /// Tells the progress bar of `bytes` that have been read for the last time.
    pub(super) fn count_as_done(&self, bytes: u64) {
        self.shared().progress.advance(bytes);
    }

    pub(super) fn read(&self, place: u64, bytes: &mut [u8]) -> Result<()> {
        let ((file, at), mut shared) = (self.locate(place), self.shared());
        shared.file(file)?.read(at, bytes).map_err(TemporaryError::Read)
    }
}
