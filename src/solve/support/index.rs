//! A hash table of 32-bit values that answers from one cache line.
//!
//! A bucket holds twelve tags of one byte, its length, and twelve values. Nothing is ever
//! removed, so a search ends at the first bucket that is not full.

use super::allocation::Fits;
use super::pages::Pages;
use super::simd::{match_bytes, positions, prefetch};

const SLOTS: usize = 12;
/// Entries per bucket on average. A search past a full bucket is slow, so few should be full.
const LOAD: usize = 6;
const LENGTH_AT: usize = SLOTS;
const VALUES_AT: usize = 16;
pub(crate) const BYTES_PER_ENTRY: usize = size_of::<Bucket>().div_ceil(LOAD);

type Bucket = [u8; 64];

#[derive(Default)]
pub(crate) struct Index {
    buckets: Pages<Bucket>,
}

impl Index {
    /// Empties it, to take up to `entries` values.
    pub(crate) fn reset(&mut self, entries: usize) -> Fits<()> {
        self.buckets.resize(entries / LOAD + 1)?;
        self.buckets.fill([0; 64]);
        Ok(())
    }

    fn first_bucket(&self, hash: u64) -> usize {
        (((hash >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    pub(crate) fn prefetch(&self, hash: u64) {
        prefetch(&self.buckets, self.first_bucket(hash));
    }

    /// The value that `find` would try first, or 0. It takes no branch on what it finds.
    #[inline(always)]
    pub(crate) fn guess(&self, hash: u64) -> u32 {
        let bucket = &self.buckets[self.first_bucket(hash)];
        let hits = tag_hits(bucket, hash);
        let slot = (hits | 1 << (SLOTS - 1)).trailing_zeros() as usize;
        value(bucket, slot) * u32::from(hits != 0)
    }

    /// The value stored under `hash` that `accepts` knows for its own.
    #[inline(always)]
    pub(crate) fn find(&self, hash: u64, accepts: impl Fn(u32) -> bool) -> Option<u32> {
        let mut at = self.first_bucket(hash);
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
            at = (at + 1) % self.buckets.len();
        }
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, hash: u64, value: u32) {
        let mut at = self.first_bucket(hash);
        loop {
            let bucket = &mut self.buckets[at];
            let slot = usize::from(bucket[LENGTH_AT]);
            if slot < SLOTS {
                bucket[slot] = tag(hash);
                bucket[LENGTH_AT] += 1;
                bucket[VALUES_AT + slot * 4..][..4].copy_from_slice(&value.to_le_bytes());
                return;
            }
            at = (at + 1) % self.buckets.len();
        }
    }
}

/// Never 0, which marks a free slot.
fn tag(hash: u64) -> u8 {
    ((hash >> 24) as u8).max(1)
}

fn tag_hits(bucket: &Bucket, hash: u64) -> u32 {
    match_bytes(&bucket.as_chunks().0[0], tag(hash)) & ((1 << SLOTS) - 1)
}

fn value(bucket: &Bucket, slot: usize) -> u32 {
    u32::from_le_bytes(bucket[VALUES_AT..].as_chunks().0[slot])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_with_one_hash_stay_apart_up_to_the_capacity() {
        for hash in [0, u64::MAX] {
            let (mut index, values) = (Index::default(), 0..200);
            index.reset(values.len()).unwrap();
            values.clone().for_each(|value| index.insert(hash, value));
            assert!(values
                .clone()
                .all(|value| index.find(hash, |at| at == value) == Some(value)));
            assert_eq!(index.find(hash, |at| at == values.end), None);
        }
    }
}
