//! A stream that is being read.

use super::space::Stream;
use crate::solve::io::error::{Error, Result};
use crate::solve::support::pages::{as_bytes_mut, Pages, Plain};
use std::io::ErrorKind;

pub(crate) struct Reader<'a> {
    /// What is not in the buffer yet, but for the first `blocks_read` of its first extent.
    rest: Stream<'a>,
    blocks_read: u64,
    /// `buffer[taken..]` comes next.
    buffer: Pages<u8>,
    taken: usize,
}

impl<'a> Stream<'a> {
    pub(crate) fn reader(&self) -> Reader<'_> {
        self.borrowed().into_reader()
    }

    /// A reader that frees the blocks as it goes.
    pub(crate) fn into_reader(self) -> Reader<'a> {
        Reader {
            rest: self,
            blocks_read: 0,
            buffer: Pages::default(),
            taken: 0,
        }
    }
}

impl Reader<'_> {
    pub(crate) fn is_done(&self) -> bool {
        self.taken == self.buffer.len() && self.rest.len == 0
    }

    #[inline(always)]
    pub(crate) fn read(&mut self, bytes: &mut [u8]) -> Result<()> {
        let Some(found) = self.buffer.get(self.taken..self.taken + bytes.len()) else {
            return self.read_across_blocks(bytes);
        };
        bytes.copy_from_slice(found);
        self.taken += bytes.len();
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.read(&mut bytes).map(|()| bytes)
    }

    /// Adds the next `count` items to `items`.
    #[inline(always)]
    pub(crate) fn append<T: Plain>(&mut self, count: usize, items: &mut Pages<T>) -> Result<()> {
        self.read(as_bytes_mut(items.lengthen(count)?))
    }

    /// Adds the next frame to `items`, and returns how many it had.
    #[inline(always)]
    pub(crate) fn frame<T: Plain>(&mut self, items: &mut Pages<T>) -> Result<usize> {
        let count = u64::from_le_bytes(self.array()?) as usize / size_of::<T>();
        self.append(count, items).map(|()| count)
    }

    #[inline(never)]
    fn read_across_blocks(&mut self, mut bytes: &mut [u8]) -> Result<()> {
        while !bytes.is_empty() {
            if self.taken == self.buffer.len() {
                self.next_block()?;
            }
            let (now, later) = bytes.split_at_mut(bytes.len().min(self.buffer.len() - self.taken));
            self.read(now)?;
            bytes = later;
        }
        Ok(())
    }

    fn next_block(&mut self) -> Result<()> {
        let (store, extent) = (self.rest.store, self.rest.extents.front().cloned());
        let extent = extent.filter(|_| self.rest.len > 0);
        let extent = extent.ok_or_else(|| Error::Read(ErrorKind::UnexpectedEof.into()))?;
        if self.buffer.is_empty() {
            self.buffer = store.buffer()?;
        }
        self.buffer
            .truncate(self.rest.len.min(store.block() as u64) as usize);
        store
            .blocks()
            .get(extent.start + self.blocks_read, &mut self.buffer)?;
        self.rest.len -= self.buffer.len() as u64;
        (self.taken, self.blocks_read) = (0, self.blocks_read + 1);
        if extent.start + self.blocks_read == extent.end {
            self.rest.drop_first_extent();
            self.blocks_read = 0;
        }
        Ok(())
    }
}

impl Drop for Reader<'_> {
    fn drop(&mut self) {
        self.rest.store.give_back(std::mem::take(&mut self.buffer));
    }
}
