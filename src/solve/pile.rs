//! A run of bytes in the store, to which any thread may add, and from which any may read.
//!
//! Threads add their blocks as they come, so the order of blocks depends on luck. Their memory is
//! reserved apart from that, when the calling thread *admits* each in the order of the input.

use crate::solve::error::Result;
use crate::solve::locks::{read, write};
use crate::solve::memory::{Memory, Purpose, Reservation};
use crate::solve::store::{space::Extent, Store};
use std::collections::VecDeque;
use std::sync::RwLock;

pub(crate) struct Pile<'a> {
    store: &'a Store<'a>,
    reservation: Reservation<'a>,
    layout: RwLock<Layout>,
}

/// Where the pile's bytes lie in the store.
#[derive(Default)]
struct Layout {
    /// Pairs of an offset in the pile and the extent that holds it. They cover `start..end`.
    extents: VecDeque<(u64, Extent)>,
    /// What lay before this has been given back.
    start: u64,
    end: u64,
    /// The bytes that have been added. From there to `end` is room for more.
    len: u64,
    /// The bytes whose memory has been reserved.
    admitted: u64,
}

impl<'a> Pile<'a> {
    pub(crate) fn new(memory: &'a Memory<'a>) -> Self {
        Self {
            store: memory.store(),
            reservation: memory.reservation(Purpose::Blocks),
            layout: RwLock::default(),
        }
    }

    pub(crate) fn len(&self) -> u64 {
        read(&self.layout).len
    }

    /// Adds `bytes`, and returns their offset.
    pub(crate) fn append(&self, bytes: &[u8]) -> Result<u64> {
        let offset = self.lengthen(bytes.len() as u64)?;
        self.write(offset, bytes)?;
        Ok(offset)
    }

    /// Adds room for `bytes`, and returns its offset.
    pub(crate) fn lengthen(&self, bytes: u64) -> Result<u64> {
        let mut layout = write(&self.layout);
        let offset = layout.len;
        while layout.end < offset + bytes {
            let extent = self.store.take(offset + bytes - layout.end, offset)?;
            layout.push(extent);
        }
        layout.len += bytes;
        Ok(offset)
    }

    pub(crate) fn write(&self, offset: u64, bytes: &[u8]) -> Result<()> {
        let mut done = 0;
        while done < bytes.len() {
            let (address, len) = self.locate(offset + done as u64, bytes.len() - done);
            self.store.write(address, &bytes[done..done + len])?;
            done += len;
        }
        Ok(())
    }

    pub(crate) fn read(&self, offset: u64, bytes: &mut [u8]) -> Result<()> {
        let mut done = 0;
        while done < bytes.len() {
            let (address, len) = self.locate(offset + done as u64, bytes.len() - done);
            self.store.read(address, &mut bytes[done..done + len])?;
            done += len;
        }
        Ok(())
    }

    /// The address of the `len` bytes at `offset`, and how many of them follow one another there.
    fn locate(&self, offset: u64, len: usize) -> (u64, usize) {
        let layout = read(&self.layout);
        assert!(offset >= layout.start && offset + len as u64 <= layout.len);

        let after = layout
            .extents
            .partition_point(|&(start, _)| start <= offset);
        let (start, extent) = layout.extents[after - 1];
        let address = extent.start() + (offset - start);
        (address, (extent.end() - address).min(len as u64) as usize)
    }

    /// Reserves the memory of `bytes` more. That may move the whole store to disk.
    pub(crate) fn admit(&self, bytes: u64) -> Result<()> {
        let mut layout = write(&self.layout);
        layout.admitted += bytes;
        let reserved = self.bytes_to_reserve(&layout);
        drop(layout);

        self.reservation.grow_to(reserved)
    }

    /// As `admit`, for all that has been added.
    pub(crate) fn admit_all(&self) -> Result<()> {
        let layout = read(&self.layout);
        let missing = layout.len.saturating_sub(layout.admitted);
        drop(layout);

        self.admit(missing)
    }

    fn bytes_to_reserve(&self, layout: &Layout) -> usize {
        // Only on disk can a pile outgrow the addresses of memory, and there it reserves none.
        if self.store.is_on_disk() {
            return 0;
        }
        let end = layout.admitted.next_multiple_of(self.store.segment_bytes());
        end.saturating_sub(layout.start) as usize
    }

    /// Gives back what lies before `offset`, which nobody will read again.
    pub(crate) fn discard_before(&self, offset: u64) {
        let mut layout = write(&self.layout);
        let new_start = (offset - offset % self.store.segment_bytes()).min(layout.end);
        while layout.start < new_start {
            let max_len = new_start - layout.start;
            self.store.give_back(layout.pop_front(max_len));
        }
        let reserved = self.bytes_to_reserve(&layout);
        drop(layout);

        self.reservation.shrink_to(reserved);
    }

    /// Gives back everything.
    pub(crate) fn discard(&self) {
        self.discard_before(u64::MAX);
    }
}

impl Drop for Pile<'_> {
    fn drop(&mut self) {
        self.discard();
    }
}

impl Layout {
    fn push(&mut self, extent: Extent) {
        let last = self.extents.back_mut();
        if !last.is_some_and(|(_, last)| last.absorb(extent)) {
            self.extents.push_back((self.end, extent));
        }
        self.end += extent.len();
    }

    /// Takes up to `max_len` bytes off the front.
    fn pop_front(&mut self, max_len: u64) -> Extent {
        let (offset, first) = &mut self.extents[0];
        let taken = first.take_front(first.len().min(max_len));
        self.start += taken.len();
        *offset = self.start;

        if first.len() == 0 {
            self.extents.pop_front();
        }
        taken
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::budget::Budget;
    use crate::solve::store::disk::FakeDisk;
    use crate::workload::random::Random;

    /// Adds blocks to five piles in turn, and reads them back.
    fn round_trip(memory: &Memory, seed: u64) {
        let mut random = Random::new(seed);
        let piles = [(); 5].map(|()| Pile::new(memory));
        let mut blocks = Vec::new();
        for _ in 0..300 {
            let pile = &piles[random.index(5)];
            let block = Vec::from_iter((0..random.index(500)).map(|_| random.bits() as u8));
            let offset = pile.append(&block).unwrap();
            pile.admit_all().unwrap();
            blocks.push((pile, offset, block));
        }

        for (pile, offset, block) in blocks {
            pile.discard_before(offset);
            memory.store().trim_to(0);
            let mut found = vec![0; block.len()];
            pile.read(offset, &mut found).unwrap();
            assert_eq!(found, block);
        }
    }

    #[test]
    fn blocks_come_back_whether_or_not_they_move_to_disk() {
        for (bytes, moves) in [(100, true), (30_000, true), (300_000, false)] {
            let disk = FakeDisk::default();
            let memory = Memory::new(Budget::scaled_down(bytes), Some(&disk), &drop);

            round_trip(&memory, 1);

            assert_eq!(disk.size() > 0, moves);
            assert_eq!(memory.spare(), bytes);
            assert_eq!(memory.store().used_bytes(), 0);
        }
    }

    #[test]
    fn room_on_disk_is_used_again() {
        let disk = FakeDisk::default();
        let memory = Memory::new(Budget::scaled_down(100), Some(&disk), &drop);
        round_trip(&memory, 2);
        let size = disk.size();

        for _ in 0..9 {
            round_trip(&memory, 2);
        }
        assert!(disk.size() < size * 5 / 4);
    }
}
