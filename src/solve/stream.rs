//! A pile that one thread writes or reads in order, through a buffer.
//!
//! It holds plain bytes, or *frames*. A frame is a length in bytes, and then that much of items.

use super::pile::Pile;
use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::memory::Memory;
use bytemuck::Pod;
use std::ops::Range;

pub(crate) struct Writer<'a> {
    pile: Pile<'a>,
    /// The bytes that follow those of the pile. They are fewer than `buffer_bytes`.
    buffer: Vec<u8>,
    buffer_bytes: usize,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(memory: &'a Memory<'a>) -> Self {
        Self::with_buffer(memory, memory.plan().stream_buffer_bytes())
    }

    pub(crate) fn with_buffer(memory: &'a Memory<'a>, buffer_bytes: usize) -> Self {
        Self {
            pile: Pile::new(memory),
            buffer: Vec::new(),
            buffer_bytes,
        }
    }

    #[inline(always)]
    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if self.buffer.len() + bytes.len() >= self.buffer_bytes {
            return self.write_through(bytes);
        }
        self.buffer.extend_from_slice(bytes);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn frame<T: Pod>(&mut self, items: &[T]) -> Result<()> {
        self.write(&(size_of_val(items) as u64).to_le_bytes())?;
        self.write(bytemuck::cast_slice(items))
    }

    /// Stores whole buffers only, so that a disk gets whole pages.
    #[inline(never)]
    fn write_through(&mut self, bytes: &[u8]) -> Result<()> {
        let (first, rest) = bytes.split_at(self.buffer_bytes - self.buffer.len());
        let (middle, last) = rest.split_at(rest.len() - rest.len() % self.buffer_bytes);

        self.buffer.reserve_exact(first.len());
        self.buffer.extend_from_slice(first);
        self.store(&self.buffer)?;
        self.store(middle)?;

        self.buffer.clear();
        self.buffer.extend_from_slice(last);
        Ok(())
    }

    fn store(&self, bytes: &[u8]) -> Result<()> {
        self.pile.admit(bytes.len() as u64)?;
        self.pile.append(bytes)?;
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Stream<'a>> {
        self.store(&self.buffer)?;
        Ok(Stream {
            pile: self.pile,
            buffer_bytes: self.buffer_bytes,
        })
    }
}

/// Bytes that have been written.
pub(crate) struct Stream<'a> {
    pile: Pile<'a>,
    buffer_bytes: usize,
}

impl<'a> Stream<'a> {
    pub(crate) fn len(&self) -> u64 {
        self.pile.len()
    }

    pub(crate) fn into_pile(self) -> Pile<'a> {
        self.pile
    }

    pub(crate) fn reader(&self) -> Reader<'_> {
        Reader::new(&self.pile, 0..self.len(), self.buffer_bytes)
    }

    /// A reader that gives back what it has read.
    pub(crate) fn into_reader(self) -> Reader<'a> {
        let all = 0..self.len();
        Reader::of(Held::Owned(Box::new(self.pile)), all, self.buffer_bytes)
    }
}

pub(crate) struct Reader<'a> {
    pile: Held<'a>,
    /// The part of the pile that follows the buffer.
    unread: Range<u64>,
    /// `buffer[taken..]` comes next.
    buffer: Vec<u8>,
    taken: usize,
    buffer_bytes: usize,
}

enum Held<'a> {
    Borrowed(&'a Pile<'a>),
    Owned(Box<Pile<'a>>),
}

impl Held<'_> {
    /// Fills `bytes` from the start of `unread`.
    fn fetch(&self, unread: &mut Range<u64>, bytes: &mut [u8]) -> Result<()> {
        let start = unread.start;
        unread.start += bytes.len() as u64;
        assert!(unread.start <= unread.end);

        match self {
            Self::Borrowed(pile) => pile.read(start, bytes)?,
            Self::Owned(pile) => {
                pile.read(start, bytes)?;
                pile.discard_before(unread.start);
            }
        }
        Ok(())
    }
}

impl<'a> Reader<'a> {
    pub(crate) fn new(pile: &'a Pile<'a>, range: Range<u64>, buffer_bytes: usize) -> Self {
        Self::of(Held::Borrowed(pile), range, buffer_bytes)
    }

    fn of(pile: Held<'a>, range: Range<u64>, buffer_bytes: usize) -> Self {
        Self {
            pile,
            unread: range,
            buffer: Vec::new(),
            taken: 0,
            buffer_bytes,
        }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.taken == self.buffer.len() && self.unread.is_empty()
    }

    /// The bytes that come next: `len` or more, unless there are no more.
    #[inline(always)]
    pub(crate) fn peek(&mut self, len: usize) -> Result<&[u8]> {
        if self.buffer.len() - self.taken < len {
            self.refill(len)?;
        }
        Ok(&self.buffer[self.taken..])
    }

    /// Takes the next `len` bytes, for which the buffer grows if it must.
    #[inline(always)]
    pub(crate) fn take(&mut self, len: usize) -> Result<&[u8]> {
        self.peek(len)?;
        self.taken += len;
        Ok(&self.buffer[self.taken - len..self.taken])
    }

    #[inline(always)]
    pub(crate) fn read(&mut self, bytes: &mut [u8]) -> Result<()> {
        let Some(found) = self.buffer.get(self.taken..self.taken + bytes.len()) else {
            return self.read_past_the_buffer(bytes);
        };
        bytes.copy_from_slice(found);
        self.taken += bytes.len();
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.read(&mut bytes)?;
        Ok(bytes)
    }

    /// Adds the next `count` items to `items`.
    #[inline(always)]
    pub(crate) fn append<T: Pod>(&mut self, count: usize, items: &mut Buffer<T>) -> Result<()> {
        self.read(bytemuck::cast_slice_mut(items.lengthen(count)?))
    }

    /// Adds the next frame to `items`, and returns how many it had.
    #[inline(always)]
    pub(crate) fn frame<T: Pod>(&mut self, items: &mut Buffer<T>) -> Result<usize> {
        let count = u64::from_le_bytes(self.array()?) as usize / size_of::<T>();
        self.append(count, items)?;
        Ok(count)
    }

    #[inline(never)]
    fn read_past_the_buffer(&mut self, bytes: &mut [u8]) -> Result<()> {
        let (first, rest) = bytes.split_at_mut(self.buffer.len() - self.taken);
        first.copy_from_slice(&self.buffer[self.taken..]);
        self.taken = self.buffer.len();

        if rest.len() >= self.buffer_bytes {
            return self.pile.fetch(&mut self.unread, rest);
        }
        rest.copy_from_slice(self.take(rest.len())?);
        Ok(())
    }

    #[inline(never)]
    fn refill(&mut self, min_len: usize) -> Result<()> {
        self.buffer.drain(..self.taken);
        self.taken = 0;

        let kept = self.buffer.len();
        let wanted = self.buffer_bytes.max(min_len) - kept;
        let more = (self.unread.end - self.unread.start).min(wanted as u64) as usize;
        self.buffer.resize(kept + more, 0);
        self.pile.fetch(&mut self.unread, &mut self.buffer[kept..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::budget::Budget;
    use crate::workload::random::Random;

    #[test]
    fn frames_of_any_length_come_back_as_written() {
        let mut random = Random::new(1);
        let memory = Memory::new(Budget::scaled_down(4096), None, &drop);
        for (buffer_bytes, max_len) in [(1, 3), (64, 5), (100, 250), (4096, 900)] {
            let frames =
                Vec::from_iter((0..200).map(|_| vec![random.bits(); random.index(max_len)]));
            let mut writer = Writer::with_buffer(&memory, buffer_bytes);
            for frame in &frames {
                writer.frame(frame).unwrap();
            }

            let mut reader = writer.finish().unwrap().into_reader();
            for frame in frames {
                let header = (8 * frame.len() as u64).to_le_bytes();
                assert!(reader.peek(8).unwrap().starts_with(&header));

                let mut found = Buffer::<u64>::default();
                assert_eq!(reader.frame(&mut found).unwrap(), frame.len());
                assert_eq!(*found, frame);
            }
            assert!(reader.is_done());
        }
    }

    #[test]
    fn only_a_reader_that_owns_the_stream_gives_back_what_it_has_read() {
        let memory = Memory::new(Budget::scaled_down(4096), None, &drop);
        let mut writer = Writer::with_buffer(&memory, 64);
        writer.write(&[7; 6400]).unwrap();
        let stream = writer.finish().unwrap();

        assert_eq!(stream.reader().array().unwrap(), [7; 3200]);
        assert_eq!(memory.store().used_bytes(), 6400);

        let mut last = stream.into_reader();
        assert_eq!(last.array().unwrap(), [7; 3200]);
        assert_eq!(memory.store().used_bytes(), 3200);
    }
}
