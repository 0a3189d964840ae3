//! The store's bytes while they are in memory.
//!
//! The addresses are cut into *segments*, and each segment in use has a *slot* in a *slab*. Slabs
//! are large, so that huge pages can back them. Slots can be moved, so that slabs can be returned.

use super::space::Extent;
use crate::solve::buffer::{Buffer, Fits};
use crate::solve::locks::{read, write};
use crate::solve::plan::Plan;
use std::ops::Range;
use std::sync::RwLock;

const NONE: u32 = u32::MAX;

pub(super) struct Slabs {
    segment_bytes: usize,
    slab_bytes: usize,
    /// Each has a lock of its own, so that threads copy side by side.
    slabs: Vec<RwLock<Buffer<u8>>>,
    /// These two maps are inverses. `NONE` marks a segment that is not in use, or a vacant slot.
    slot_of_segment: Vec<u32>,
    segment_in_slot: Vec<u32>,
    /// The slots that have no segment.
    vacant: Vec<u32>,
}

impl Slabs {
    pub(super) fn new(plan: Plan) -> Self {
        Self {
            segment_bytes: plan.segment_bytes(),
            slab_bytes: plan.slab_bytes(),
            slabs: Vec::new(),
            slot_of_segment: Vec::new(),
            segment_in_slot: Vec::new(),
            vacant: Vec::new(),
        }
    }

    fn used_slots(&self) -> usize {
        self.segment_in_slot.len() - self.vacant.len()
    }

    pub(super) fn used_bytes(&self) -> usize {
        self.used_slots() * self.segment_bytes
    }

    pub(super) fn resident_bytes(&self) -> usize {
        self.slabs.len() * self.slab_bytes
    }

    fn segments_of(&self, extent: Extent) -> Range<usize> {
        let segment_at = |address: u64| (address / self.segment_bytes as u64) as usize;
        segment_at(extent.start())..segment_at(extent.end())
    }

    /// Gives each segment of `extent` a slot.
    pub(super) fn occupy(&mut self, extent: Extent) -> Fits<()> {
        let segments = self.segments_of(extent);
        if self.slot_of_segment.len() < segments.end {
            self.slot_of_segment.resize(segments.end, NONE);
        }

        for segment in segments {
            let slot = match self.vacant.pop() {
                Some(slot) => slot,
                None => self.add_slot()?,
            };
            self.pair(segment as u32, slot);
        }
        Ok(())
    }

    fn pair(&mut self, segment: u32, slot: u32) {
        self.slot_of_segment[segment as usize] = slot;
        self.segment_in_slot[slot as usize] = segment;
    }

    fn add_slot(&mut self) -> Fits<u32> {
        let slot = self.segment_in_slot.len();
        if slot * self.segment_bytes == self.resident_bytes() {
            // A small input would spend longer clearing one huge page than on all else.
            let slab = if self.slabs.is_empty() {
                Buffer::zeroed_on_small_pages(self.slab_bytes)?
            } else {
                Buffer::zeroed(self.slab_bytes)?
            };
            self.slabs.push(slab.into());
        }
        self.segment_in_slot.push(NONE);
        Ok(slot as u32)
    }

    pub(super) fn vacate(&mut self, extent: Extent) {
        for segment in self.segments_of(extent) {
            let slot = std::mem::replace(&mut self.slot_of_segment[segment], NONE);
            self.segment_in_slot[slot as usize] = NONE;
            self.vacant.push(slot);
        }
    }

    /// The slab that holds `slot`, and the slot's bytes in it.
    fn place_of(&self, slot: u32) -> (&RwLock<Buffer<u8>>, Range<usize>) {
        let offset = slot as usize * self.segment_bytes;
        let start = offset % self.slab_bytes;
        let slab = &self.slabs[offset / self.slab_bytes];
        (slab, start..start + self.segment_bytes)
    }

    /// As `place_of`, for as many of the `len` bytes at `address` as lie in one segment.
    fn locate(&self, address: u64, len: usize) -> (&RwLock<Buffer<u8>>, Range<usize>) {
        let segment = (address / self.segment_bytes as u64) as usize;
        let (slab, slot) = self.place_of(self.slot_of_segment[segment]);
        let start = slot.start + (address % self.segment_bytes as u64) as usize;
        (slab, start..slot.end.min(start + len))
    }

    pub(super) fn write(&self, address: u64, bytes: &[u8]) {
        let mut done = 0;
        while done < bytes.len() {
            let (slab, range) = self.locate(address + done as u64, bytes.len() - done);
            let piece = &bytes[done..][..range.len()];
            write(slab)[range].copy_from_slice(piece);
            done += piece.len();
        }
    }

    pub(super) fn read(&self, address: u64, bytes: &mut [u8]) {
        let mut done = 0;
        while done < bytes.len() {
            let (slab, range) = self.locate(address + done as u64, bytes.len() - done);
            let piece = &mut bytes[done..][..range.len()];
            piece.copy_from_slice(&read(slab)[range]);
            done += piece.len();
        }
    }

    /// Moves the last segments to the vacant slots, and returns the slabs that this empties.
    pub(super) fn trim(&mut self) {
        let kept = self.used_slots();
        let mut holes = std::mem::take(&mut self.vacant);
        holes.retain(|&slot| (slot as usize) < kept);

        let mut moving = vec![0; self.segment_bytes];
        let last_segments = self.segment_in_slot.split_off(kept);
        let in_use = last_segments.into_iter().filter(|&segment| segment != NONE);
        for (segment, hole) in in_use.zip(holes) {
            let address = u64::from(segment) * self.segment_bytes as u64;
            self.read(address, &mut moving);
            self.pair(segment, hole);
            self.write(address, &moving);
        }

        let slabs = (kept * self.segment_bytes).div_ceil(self.slab_bytes);
        self.slabs.truncate(slabs);
    }

    /// Hands all that is in use to `save`, in runs of consecutive addresses.
    pub(super) fn save<E>(&self, save: impl Fn(u64, &[u8]) -> Result<(), E>) -> Result<(), E> {
        let slots_per_slab = self.slab_bytes / self.segment_bytes;
        let follows =
            |first: &u32, second: &u32| *second != NONE && second.checked_sub(1) == Some(*first);

        for (slab, segments) in self
            .slabs
            .iter()
            .zip(self.segment_in_slot.chunks(slots_per_slab))
        {
            let slab = read(slab);
            let mut start = 0;
            for run in segments.chunk_by(follows) {
                let end = start + run.len() * self.segment_bytes;
                if run[0] != NONE {
                    let address = u64::from(run[0]) * self.segment_bytes as u64;
                    save(address, &slab[start..end])?;
                }
                start = end;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::store::space::Space;

    #[test]
    fn trimming_returns_the_vacant_memory_and_keeps_the_rest() {
        let plan = Plan::in_memory(4096);
        let len = 3 * plan.segment_bytes();
        let mut slabs = Slabs::new(plan);
        let mut space = Space::default();
        let extents = Vec::from_iter((0..40).map(|_| space.take(len as u64)));
        for (number, &extent) in (0..).zip(&extents) {
            slabs.occupy(extent).unwrap();
            slabs.write(extent.start(), &vec![number; len]);
        }

        for &extent in extents.iter().step_by(2) {
            slabs.vacate(extent);
        }
        assert_eq!(slabs.resident_bytes(), 40 * len);
        slabs.trim();

        assert_eq!(slabs.resident_bytes(), 20 * len);
        for (number, extent) in (0..).zip(extents).skip(1).step_by(2) {
            let mut found = vec![0; len];
            slabs.read(extent.start(), &mut found);
            assert_eq!(found, vec![number; len]);
        }
    }
}
