//! Any number of byte streams in two temporary files.
//!
//! A stream is written once and read once, a block at a time. Its blocks lie in a chain of extents,
//! and each starts with the place of the next extent, so that a disk can fetch that one early.
//! The extents that were read are used again.

use super::lane::{lock, Lane, HELD_WRITES};
use crate::files::progress::Progress;
use crate::files::temporary::TemporaryError;
use crate::solve::io::error::{Error, Result};
use crate::solve::support::key::copy;
use crate::solve::support::simd::prefetch;
use std::io;
use std::sync::{Arc, Mutex};

const LANES: usize = 2;
/// The blocks that a store holds in memory, beside those of its readers and writers.
pub(crate) const HELD_BLOCKS: usize = LANES * HELD_WRITES;
const LINK: usize = size_of::<u64>();
const EXTENT_BLOCKS: u64 = 16;
/// Extents freed beyond this many are forgotten, which bounds the memory of the list.
const MAX_FREE: usize = 1 << 14;
/// With 256 streams in turn, the processor's own prefetching loses track.
const AHEAD: usize = 128;

pub(crate) struct Store {
    lanes: Mutex<[Lane; LANES]>,
    block: usize,
    space: Mutex<Space>,
    progress: Progress,
}

#[derive(Default)]
struct Space {
    end: u64,
    free: Vec<u64>,
}

fn failed(error: io::Error) -> Error {
    Error::Write(io::Error::other(TemporaryError::Create(error)))
}

impl Store {
    pub(crate) fn new(block: usize, progress: &Progress) -> Result<Self> {
        let lanes = Mutex::new([Lane::new().map_err(failed)?, Lane::new().map_err(failed)?]);
        Ok(Self { lanes, block, space: Mutex::default(), progress: progress.clone() })
    }

    fn allocate(&self) -> u64 {
        let Space { end, free } = &mut *lock(&self.space);
        free.pop().unwrap_or_else(|| std::mem::replace(end, *end + self.extent()))
    }

    fn extent(&self) -> u64 {
        EXTENT_BLOCKS * self.block as u64
    }

    fn release(&self, extent: u64) {
        let free = &mut lock(&self.space).free;
        if free.len() < MAX_FREE {
            free.push(extent);
        }
    }

    /// The block that follows the one at `place` in its extent.
    fn after(&self, place: u64) -> Option<u64> {
        Some(place + self.block as u64).filter(|next| next % self.extent() != 0)
    }

    /// The lane of `place`, and its offset there. Each pair of extents has one in each lane, in an
    /// order that varies, since writers that start together take a pair each.
    fn locate(&self, place: u64) -> (usize, u64) {
        let (number, within) = (place / self.extent(), place % self.extent());
        (number.count_ones() as usize % LANES, number / LANES as u64 * self.extent() + within)
    }

    /// Says that up to `bytes` of an extent will be read soon.
    fn announce(&self, extent: u64, bytes: u64) {
        let (lane, at) = self.locate(extent);
        lock(&self.lanes)[lane].announce(at, bytes.min(self.extent()));
    }

    fn write(&self, place: u64, bytes: &[u8]) -> io::Result<()> {
        self.progress.add_work(bytes.len() as u64);
        let (lane, at) = self.locate(place);
        lock(&self.lanes)[lane].write(at, bytes)
    }

    fn read(&self, place: u64, bytes: &mut [u8]) -> io::Result<()> {
        self.progress.advance(bytes.len() as u64);
        let ((lane, at), mut lanes) = (self.locate(place), lock(&self.lanes));
        // Both, so that a failed write shows before any of the answer does.
        lanes.iter_mut().try_for_each(Lane::settle)?;
        lanes[lane].read(at, bytes)
    }
}

/// A stream that is written and not yet read.
pub(crate) struct Stream {
    pub store: Arc<Store>,
    first: u64,
    /// Links included.
    bytes: u64,
}

pub(crate) struct Writer {
    stream: Stream,
    /// `buffer[..filled]` is bound for the block at `place`.
    buffer: Box<[u8]>,
    filled: usize,
    place: u64,
    next_extent: u64,
}

impl Writer {
    pub(crate) fn new(store: &Arc<Store>) -> Self {
        let (place, next_extent) = (store.allocate(), store.allocate());
        let stream = Stream { store: Arc::clone(store), first: place, bytes: 0 };
        Self { stream, buffer: vec![0; store.block].into(), filled: LINK, place, next_extent }
    }

    #[inline(always)]
    pub(crate) fn byte(&mut self, byte: u8) -> Result<()> {
        if self.filled == self.buffer.len() {
            self.next_block()?;
        }
        self.buffer[self.filled] = byte;
        self.filled += 1;
        Ok(())
    }

    /// Seven bits to a byte, the lowest first.
    #[inline(always)]
    fn number(&mut self, mut number: u64) -> Result<()> {
        while number >= 0x80 {
            self.byte(number as u8 | 0x80)?;
            number >>= 7;
        }
        self.byte(number as u8)
    }

    #[inline(always)]
    pub(crate) fn text(&mut self, text: &[u8]) -> Result<()> {
        self.number(text.len() as u64)?;
        self.bytes(text)
    }

    #[inline(always)]
    pub(crate) fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        let Some(room) = self.buffer.get_mut(self.filled..self.filled + bytes.len()) else {
            return self.bytes_across_blocks(bytes);
        };
        copy(room, bytes);
        self.filled += bytes.len();
        prefetch(&self.buffer, self.filled + AHEAD);
        Ok(())
    }

    #[cold]
    fn bytes_across_blocks(&mut self, mut bytes: &[u8]) -> Result<()> {
        loop {
            let (now, later) = bytes.split_at(bytes.len().min(self.buffer.len() - self.filled));
            self.buffer[self.filled..][..now.len()].copy_from_slice(now);
            self.filled += now.len();
            if later.is_empty() {
                return Ok(());
            }
            self.next_block()?;
            bytes = later;
        }
    }

    #[cold]
    fn next_block(&mut self) -> Result<()> {
        let store = &self.stream.store;
        self.buffer[..LINK].copy_from_slice(&self.next_extent.to_le_bytes());
        store.write(self.place, &self.buffer[..self.filled]).map_err(failed)?;
        self.stream.bytes += std::mem::replace(&mut self.filled, LINK) as u64;
        self.place = store
            .after(self.place)
            .unwrap_or_else(|| std::mem::replace(&mut self.next_extent, store.allocate()));
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Stream> {
        if self.filled > LINK {
            self.next_block()?;
        }
        self.stream.store.release(self.next_extent);
        Ok(self.stream)
    }
}

pub(crate) struct Reader {
    /// The blocks after the one in `buffer`.
    rest: Stream,
    /// `buffer[taken..]` is still to be read.
    buffer: Vec<u8>,
    taken: usize,
}

impl Reader {
    pub(crate) fn new(stream: Stream) -> Self {
        stream.store.announce(stream.first, stream.bytes);
        Self { buffer: Vec::with_capacity(stream.store.block), rest: stream, taken: 0 }
    }

    #[inline(always)]
    pub(crate) fn is_done(&self) -> bool {
        self.taken == self.buffer.len() && self.rest.bytes == 0
    }

    pub(crate) fn block_size(&self) -> usize {
        self.rest.store.block
    }

    /// The next block's bytes, for a caller that takes whole blocks only.
    pub(crate) fn block(&mut self) -> Result<&[u8]> {
        self.next_block()?;
        self.taken = self.buffer.len();
        Ok(&self.buffer[LINK..])
    }

    #[inline(always)]
    pub(crate) fn byte(&mut self) -> Result<u8> {
        if self.taken == self.buffer.len() {
            self.next_block()?;
        }
        self.taken += 1;
        Ok(self.buffer[self.taken - 1])
    }

    #[inline(always)]
    fn number(&mut self) -> Result<u64> {
        let (mut number, mut shift) = (0, 0);
        loop {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7F).wrapping_shl(shift);
            if byte < 0x80 {
                return Ok(number);
            }
            shift += 7;
        }
    }

    /// Copies a text to `at` in `texts`, which grows as needed, and returns where it ends.
    #[inline(always)]
    pub(crate) fn text(&mut self, texts: &mut Vec<u8>, mut at: usize) -> Result<usize> {
        let end = at + self.number()? as usize;
        if texts.len() < end {
            texts.resize(end, 0);
        }
        loop {
            let count = (end - at).min(self.buffer.len() - self.taken);
            copy(&mut texts[at..at + count], &self.buffer[self.taken..self.taken + count]);
            (at, self.taken) = (at + count, self.taken + count);
            if at == end {
                prefetch(&self.buffer, self.taken + AHEAD);
                return Ok(end);
            }
            self.next_block()?;
        }
    }

    #[cold]
    fn next_block(&mut self) -> Result<()> {
        let Stream { store, first, bytes } = &mut self.rest;
        self.buffer.resize((store.block as u64).min(*bytes) as usize, 0);
        store.read(*first, &mut self.buffer).map_err(failed)?;
        let link =
            self.buffer.first_chunk().ok_or_else(|| failed(io::ErrorKind::UnexpectedEof.into()))?;
        let (extent, next_extent) = (*first - *first % store.extent(), u64::from_le_bytes(*link));
        if *first == extent {
            store.announce(next_extent, bytes.saturating_sub(store.extent()));
        }
        *bytes -= self.buffer.len() as u64;
        *first = store.after(*first).filter(|_| *bytes > 0).unwrap_or_else(|| {
            store.release(extent);
            next_extent
        });
        self.taken = LINK;
        Ok(())
    }
}
