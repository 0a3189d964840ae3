//! A hash table of 32-bit values that answers from one cache line.
//!
//! A bucket holds twelve tags of one byte, its length, and twelve values. Nothing is ever
//! removed, so a search ends at the first bucket that is not full.

use super::key::read_u32;
use super::pages::{Fits, Pages};
use super::simd::{match_bytes, positions, prefetch};

const SLOTS: usize = 12;
/// Entries per bucket in a table at its capacity.
const LOAD: usize = 9;
const LENGTH_AT: usize = SLOTS;
const VALUES_AT: usize = 16;

type Bucket = [u8; 64];

#[derive(Default)]
pub(crate) struct Index {
    buckets: Pages<Bucket>,
}

impl Index {
    pub(crate) fn with_capacity(entries: usize) -> Fits<Self> {
        Ok(Self { buckets: Pages::zeroed(Self::bytes_for(entries) / size_of::<Bucket>())? })
    }

    /// Writes to each page of an empty table. One that is read first faults twice, and the second
    /// fault stalls every thread.
    pub(crate) fn touched(mut self) -> Self {
        self.buckets.iter_mut().step_by(64).for_each(|bucket| bucket[0] = 0);
        self
    }

    pub(crate) fn bytes_for(entries: usize) -> usize {
        entries.div_ceil(LOAD).max(1).saturating_mul(size_of::<Bucket>())
    }

    /// The caller keeps within this, which leaves buckets with room to end every search.
    pub(crate) fn capacity(&self) -> usize {
        self.buckets.len() * LOAD
    }

    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    fn after(&self, at: usize) -> usize {
        if at + 1 == self.buckets.len() {
            0
        } else {
            at + 1
        }
    }

    pub(crate) fn prefetch(&self, hash: u64) {
        prefetch(&self.buckets, self.home(hash));
    }

    /// The value that `find` would try first, or 0. It takes no branch on what it finds.
    #[inline(always)]
    pub(crate) fn guess(&self, hash: u64) -> u32 {
        let at = self.home(hash);
        let bucket = &self.buckets[at];
        let hits = tag_hits(bucket, hash);
        prefetch(&self.buckets, at + usize::from(bucket[LENGTH_AT]) / SLOTS);
        let slot = (hits | 1 << (SLOTS - 1)).trailing_zeros() as usize;
        value(bucket, slot) * u32::from(hits != 0)
    }

    /// The value stored under `hash` that `accepts` knows for its own.
    #[inline(always)]
    pub(crate) fn find(&self, hash: u64, accepts: impl Fn(u32) -> bool) -> Option<u32> {
        let mut at = self.home(hash);
        loop {
            let bucket = &self.buckets[at];
            for slot in positions(tag_hits(bucket, hash)) {
                if accepts(value(bucket, slot)) {
                    return Some(value(bucket, slot));
                }
            }
            if usize::from(bucket[LENGTH_AT]) < SLOTS {
                return None;
            }
            at = self.after(at);
        }
    }

    /// Whether a long run of buckets is full from the home of `hash`, as many equal hashes cause.
    #[cfg(feature = "cli")]
    #[inline(always)]
    pub(crate) fn is_crowded(&self, hash: u64) -> bool {
        let run = std::iter::successors(Some(self.home(hash)), |&at| Some(self.after(at)));
        run.take(32).all(|at| usize::from(self.buckets[at][LENGTH_AT]) == SLOTS)
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, hash: u64, value: u32) {
        let mut at = self.home(hash);
        loop {
            let bucket = &mut self.buckets[at];
            let slot = usize::from(bucket[LENGTH_AT]);
            if slot < SLOTS {
                bucket[slot] = tag(hash);
                bucket[LENGTH_AT] += 1;
                bucket[VALUES_AT + slot * 4..][..4].copy_from_slice(&value.to_le_bytes());
                return;
            }
            at = self.after(at);
        }
    }
}

/// Never 0, which marks a free slot.
fn tag(hash: u64) -> u8 {
    (hash as u8).max(1)
}

fn tag_hits(bucket: &Bucket, hash: u64) -> u32 {
    match_bytes(&bucket.as_chunks().0[0], tag(hash)) & ((1 << SLOTS) - 1)
}

fn value(bucket: &Bucket, slot: usize) -> u32 {
    read_u32(bucket, VALUES_AT + slot * 4)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_with_one_hash_stay_apart_up_to_the_capacity() {
        for hash in [0, u64::MAX] {
            let mut index = Index::with_capacity(200).unwrap();
            let values = 0..index.capacity() as u32;
            values.clone().for_each(|value| index.insert(hash, value));
            assert!(values.clone().all(|value| index.find(hash, |at| at == value) == Some(value)));
            assert_eq!(index.find(hash, |at| at == values.end), None);
        }
    }
}
