//! A finished stream, and its reading end.

use super::error::{Result, TemporaryError};
use super::store::{Store, AHEAD, LINK};
use crate::solve::support::key::copy;
use crate::solve::support::simd::prefetch;
use std::io::ErrorKind::UnexpectedEof;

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

    /// What it takes on disk.
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Frees its space without reading it.
    pub(crate) fn discard(self) -> Result<()> {
        let Self { store, mut first, bytes } = self;
        for later in (0..bytes.div_ceil(store.extent())).rev() {
            let mut link = [0; LINK];
            if later > 0 {
                store.settle().and_then(|()| store.read(first, &mut link))?;
            }
            store.release(std::mem::replace(&mut first, u64::from_le_bytes(link)));
        }
        store.count_as_done(bytes);
        Ok(())
    }
}

pub(crate) struct Reader {
    /// The blocks after the one in `buffer`.
    rest: Stream,
    /// `buffer[taken..]` is still to be read.
    buffer: Vec<u8>,
    taken: usize,
    frees_space: bool,
}

impl Reader {
    pub(crate) fn new(stream: Stream) -> Self {
        stream.store.announce(stream.first, stream.bytes);
        Self { rest: stream, buffer: Vec::new(), taken: 0, frees_space: true }
    }

    /// Leaves `stream` to be read again. Nothing else may free it while this is in use.
    pub(crate) fn borrowing(stream: &Stream) -> Self {
        let Stream { store, first, bytes } = stream;
        Self { frees_space: false, ..Self::new(Stream::new(store.clone(), *first, *bytes)) }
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
        match self.buffer[self.taken..].first_chunk().map(|bytes| u64::from_le_bytes(*bytes)) {
            Some(word) if word as u8 != 0 => {
                let length = word.trailing_zeros() + 1;
                self.taken += length as usize;
                Ok((word & u64::MAX >> (64 - 8 * length)) >> length)
            }
            _ => self.number_by_bytes(),
        }
    }

    #[cold]
    fn number_by_bytes(&mut self) -> Result<u64> {
        let mut bytes = [0; 16];
        bytes[0] = self.byte()?;
        let length = bytes[0].trailing_zeros() as usize + 1;
        self.fill(&mut bytes[1..length])?;
        Ok((u128::from_le_bytes(bytes) >> length.min(8)) as u64)
    }

    /// What `Writer::text` wrote. It is put together in `spare` if it lies in several blocks.
    #[inline(always)]
    pub(crate) fn text<'a>(&'a mut self, spare: &'a mut Vec<u8>) -> Result<&'a [u8]> {
        let length = self.number()? as usize;
        if length > self.buffer.len() - self.taken {
            spare.resize(length, 0);
            return self.fill(spare).map(|()| &spare[..]);
        }
        self.taken += length;
        prefetch(&self.buffer, self.taken + AHEAD);
        Ok(&self.buffer[self.taken - length..self.taken])
    }

    #[inline(always)]
    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut array = [0; N];
        self.fill(&mut array).map(|()| array)
    }

    /// The next bytes, if they are at hand. They stay to be read.
    #[inline(always)]
    pub(crate) fn peek<const N: usize>(&self) -> Option<[u8; N]> {
        self.buffer[self.taken..].first_chunk().copied()
    }

    /// Passes over bytes that `peek` has shown.
    #[inline(always)]
    pub(crate) fn skip(&mut self, count: usize) {
        debug_assert!(count <= self.buffer.len() - self.taken);
        self.taken += count;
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
        if self.frees_space {
            store.count_as_done(self.buffer.len() as u64);
        }
        let next_extent = u64::from_le_bytes(self.buffer.as_chunks().0[0]);
        if first.is_multiple_of(store.extent()) {
            store.announce(next_extent, bytes.saturating_sub(store.extent()));
        }
        *bytes -= self.buffer.len() as u64;
        *first = store.after(*first).filter(|_| *bytes > 0).unwrap_or_else(|| {
            if self.frees_space {
                store.release(*first);
            }
            next_extent
        });
        self.taken = LINK;
        Ok(())
    }
}
