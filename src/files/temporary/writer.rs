//! The writing end of a stream.

use super::error::Result;
use super::reader::Stream;
use super::store::{Store, AHEAD, LINK};
use crate::solve::support::key::copy;
use crate::solve::support::simd::prefetch;
use std::mem;

pub(crate) struct Writer {
    store: Store,
    /// `buffer[..filled]` is bound for the block at `place`. The buffer is made when first needed.
    buffer: Box<[u8]>,
    filled: usize,
    place: u64,
    next_extent: u64,
    /// Where the stream starts, and the bytes of its blocks so far.
    first: u64,
    written: u64,
}

impl Writer {
    pub(crate) fn new(store: &Store) -> Self {
        let (place, next_extent, buffer) = (store.allocate(), store.allocate(), Box::default());
        Self {
            store: store.clone(),
            buffer,
            filled: 0,
            place,
            next_extent,
            first: place,
            written: 0,
        }
    }

    /// Seven bits to a byte, with no branch on how many there are: the number stands above a 1, and
    /// that above a 0 for each further byte. One too large for that follows a zero byte.
    #[inline(always)]
    pub(crate) fn number(&mut self, number: u64) -> Result<()> {
        if number >> 56 != 0 {
            return self.bytes_across_blocks(&(u128::from(number) << 8).to_le_bytes()[..9]);
        }
        let further = (number | 1).ilog2() as usize / 7;
        let word = ((number << 1 | 1) << further).to_le_bytes();
        let Some(room) = self.buffer[self.filled..].first_chunk_mut() else {
            return self.bytes_across_blocks(&word[..=further]);
        };
        *room = word;
        self.filled += further + 1;
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn byte(&mut self, byte: u8) -> Result<()> {
        let Some(room) = self.buffer.get_mut(self.filled) else {
            return self.bytes_across_blocks(&[byte]);
        };
        *room = byte;
        self.filled += 1;
        Ok(())
    }

    /// The length as a `number`, and then the bytes.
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
        if self.buffer.is_empty() {
            (self.buffer, self.filled) = (vec![0; self.store.block()].into(), LINK);
        }
        loop {
            let (now, later) = bytes.split_at(bytes.len().min(self.buffer.len() - self.filled));
            self.buffer[self.filled..][..now.len()].copy_from_slice(now);
            self.filled += now.len();
            if later.is_empty() {
                return Ok(());
            }
            self.write_block()?;
            self.place = match self.store.after(self.place) {
                Some(next) => next,
                None => mem::replace(&mut self.next_extent, self.store.allocate()),
            };
            bytes = later;
        }
    }

    fn write_block(&mut self) -> Result<()> {
        self.buffer[..LINK].copy_from_slice(&self.next_extent.to_le_bytes());
        self.store.write(self.place, &mut self.buffer, self.filled)?;
        self.written += mem::replace(&mut self.filled, LINK) as u64;
        Ok(())
    }

    /// A write that failed may show only when a stream of the store is first read.
    pub(crate) fn finish(mut self) -> Result<Stream> {
        match self.filled {
            0 => self.store.release(self.place),
            _ => self.write_block()?,
        }
        self.store.release(self.next_extent);
        Ok(Stream::new(self.store, self.first, self.written))
    }
}
