//! A stream that is being written, as bytes or as *frames*: runs of bytes after their length.

use super::space::{Store, Stream};
use crate::solve::io::error::Result;
use crate::solve::support::pages::{as_bytes, Pages, Plain};
use std::ops::Range;

pub(crate) struct Writer<'a> {
    stream: Stream<'a>,
    /// The blocks left in the last extent. `buffer[..filled]` is bound for the first of them.
    unfilled: Range<u64>,
    buffer: Pages<u8>,
    filled: usize,
    is_lazy: bool,
}

impl Store<'_> {
    /// A writer that `is_lazy` leaves its full blocks for other threads to put, by `catch_up`.
    pub(crate) fn writer(&self, is_lazy: bool) -> Writer<'_> {
        let (unfilled, buffer, filled) = Default::default();
        Writer {
            stream: Stream::empty(self),
            unfilled,
            buffer,
            filled,
            is_lazy,
        }
    }
}

impl<'a> Writer<'a> {
    pub(crate) fn len(&self) -> u64 {
        self.stream.len
    }

    #[inline(always)]
    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let Some(room) = self.buffer.get_mut(self.filled..self.filled + bytes.len()) else {
            return self.write_across_blocks(bytes);
        };
        room.copy_from_slice(bytes);
        self.filled += bytes.len();
        self.stream.len += bytes.len() as u64;
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn frame<T: Plain>(&mut self, items: &[T]) -> Result<()> {
        self.write(&(size_of_val(items) as u64).to_le_bytes())?;
        self.write(as_bytes(items))
    }

    #[inline(never)]
    fn write_across_blocks(&mut self, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            if self.filled == self.buffer.len() {
                self.start_block()?;
            }
            let (now, later) = bytes.split_at(bytes.len().min(self.buffer.len() - self.filled));
            self.write(now)?;
            bytes = later;
        }
        Ok(())
    }

    fn start_block(&mut self) -> Result<()> {
        let store = self.stream.store;
        match self.unfilled.next() {
            Some(number) if self.is_lazy => store.put_later(number, &mut self.buffer)?,
            Some(number) => store.blocks().put(number, &self.buffer)?,
            None => self.buffer = store.buffer()?,
        }
        if self.unfilled.is_empty() {
            self.unfilled = self.stream.add_extent();
        }
        self.filled = 0;
        Ok(())
    }

    /// All that has been written. More may follow.
    pub(crate) fn so_far(&mut self) -> Result<Stream<'_>> {
        let store = self.stream.store;
        if self.filled > 0 {
            store
                .blocks()
                .put(self.unfilled.start, &self.buffer[..self.filled])?;
        }
        if self.is_lazy {
            store.settle()?;
        }
        Ok(self.stream.borrowed())
    }

    pub(crate) fn finish(mut self) -> Result<Stream<'a>> {
        self.so_far()?;
        self.stream.store.give_back(self.buffer);
        Ok(self.stream)
    }
}
