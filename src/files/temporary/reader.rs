//! A finished stream, and its reading end.

use super::error::{Result, TemporaryError};
use super::store::{Store, LINK};
use crate::solve::support::key::copy;
use crate::solve::support::simd::prefetch;
use std::io::ErrorKind::UnexpectedEof;

/// With hundreds of streams in turn, the processor's own prefetching loses track.
const AHEAD: usize = 128;

/// Blocks that are written and not yet read.
pub(crate) struct Stream {
    store: Store,
    first: u64,
    /// Links included.
    bytes: u64,
}

impl Stream {
    pub(super) fn new(store: Store, first: u64, bytes: u64) -> Self {
        Self { store, first, bytes }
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
        Self { rest: stream, buffer: Vec::new(), taken: 0 }
    }

    #[inline(always)]
    pub(crate) fn is_done(&self) -> bool {
        self.taken == self.buffer.len() && self.rest.bytes == 0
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
    pub(crate) fn number(&mut self) -> Result<u64> {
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

    #[allow(dead_code)]
    #[inline(always)]
    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut array = [0; N];
        self.fill(&mut array).map(|()| array)
    }

    /// Adds the next `count` bytes to `to`.
    #[allow(dead_code)]
    #[inline(always)]
    pub(crate) fn append(&mut self, count: usize, to: &mut Vec<u8>) -> Result<()> {
        let had = to.len();
        to.resize(had + count, 0);
        self.fill(&mut to[had..])
    }

    /// Copies the next bytes over all of `to`.
    #[inline(always)]
    pub(crate) fn fill(&mut self, to: &mut [u8]) -> Result<()> {
        let Some(bytes) = self.buffer.get(self.taken..self.taken + to.len()) else {
            return self.fill_across_blocks(to);
        };
        copy(to, bytes);
        self.taken += to.len();
        prefetch(&self.buffer, self.taken + AHEAD);
        Ok(())
    }

    #[cold]
    fn fill_across_blocks(&mut self, mut to: &mut [u8]) -> Result<()> {
        loop {
            let (now, later) = to.split_at_mut(to.len().min(self.buffer.len() - self.taken));
            now.copy_from_slice(&self.buffer[self.taken..][..now.len()]);
            self.taken += now.len();
            if later.is_empty() {
                return Ok(());
            }
            self.next_block()?;
            to = later;
        }
    }

    #[cold]
    fn next_block(&mut self) -> Result<()> {
        let Stream { store, first, bytes } = &mut self.rest;
        if *bytes <= LINK as u64 {
            return Err(TemporaryError::Read(UnexpectedEof.into()));
        }
        if self.buffer.is_empty() {
            store.settle()?;
        }
        self.buffer.resize((store.block() as u64).min(*bytes) as usize, 0);
        store.read(*first, &mut self.buffer)?;
        let next_extent = u64::from_le_bytes(self.buffer.as_chunks().0[0]);
        if first.is_multiple_of(store.extent()) {
            store.announce(next_extent, bytes.saturating_sub(store.extent()));
        }
        *bytes -= self.buffer.len() as u64;
        *first = store.after(*first).filter(|_| *bytes > 0).unwrap_or_else(|| {
            store.release(*first);
            next_extent
        });
        self.taken = LINK;
        Ok(())
    }
}
