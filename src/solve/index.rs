//! A hash table of 32-bit values that answers from one cache line.
//!
//! ```text
//! a bucket    │ 12 tags of one byte │ length │ unused │ 12 values of four bytes │
//!             0                     12       13       16                        64
//! ```
//!
//! It stores no keys. A *tag* is one byte of a key's hash, and the caller checks each value whose
//! tag matches. Nothing is ever removed, so a search ends at the first bucket that is not full.

use super::buffer::{footprint, Buffer, Fits};
use super::text::hash::spread;
use super::text::simd::{match_bytes, positions, prefetch};

const SLOTS: usize = 12;
/// Entries per bucket on average. A search past a full bucket is slow, so few should be full.
const LOAD: usize = 6;
const LENGTH_AT: usize = SLOTS;
const VALUES_AT: usize = 16;

type Bucket = [u8; 64];

/// The memory of an index.
#[derive(Default)]
pub(crate) struct IndexSpace(Buffer<Bucket>);

pub(crate) struct Index<'a> {
    /// There is one at least, and they are never all full.
    buckets: &'a mut [Bucket],
}

impl<'a> Index<'a> {
    /// The memory that it takes with room for `entries` values.
    pub(crate) fn bytes_for(entries: u64) -> u64 {
        let bytes = (entries / LOAD as u64 + 1) * size_of::<Bucket>() as u64;
        usize::try_from(bytes).map_or(bytes, |bytes| footprint(bytes) as u64)
    }

    /// An empty one, with room for `entries` values.
    pub(crate) fn new(space: &'a mut IndexSpace, entries: usize) -> Fits<Self> {
        space.0.reset(entries / LOAD + 1)?;
        space.0.fill([0; 64]);
        Ok(Self {
            buckets: &mut space.0,
        })
    }

    #[inline(always)]
    fn first_bucket(&self, hash: u64) -> usize {
        spread(hash, self.buckets.len())
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, hash: u64) {
        prefetch(self.buckets, self.first_bucket(hash));
    }

    /// Whether the first bucket for `hash` is full.
    #[inline(always)]
    pub(crate) fn is_crowded(&self, hash: u64) -> bool {
        is_full(&self.buckets[self.first_bucket(hash)])
    }

    /// The value that `find` would try first, if that is in the first bucket.
    #[inline(always)]
    pub(crate) fn guess(&self, hash: u64) -> Option<u32> {
        let bucket = &self.buckets[self.first_bucket(hash)];
        let slot = positions(tag_hits(bucket, hash)).next()?;
        Some(value(bucket, slot))
    }

    /// The first value with the tag of `hash` for which `accepts` is true.
    #[inline(always)]
    pub(crate) fn find(&self, hash: u64, accepts: impl Fn(u32) -> bool) -> Option<u32> {
        let mut at = self.first_bucket(hash);
        loop {
            let bucket = &self.buckets[at];
            let mut values = positions(tag_hits(bucket, hash)).map(|slot| value(bucket, slot));
            let found = values.find(|&value| accepts(value));
            if found.is_some() || !is_full(bucket) {
                return found;
            }
            at = (at + 1) % self.buckets.len();
        }
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, hash: u64, value: u32) {
        let mut at = self.first_bucket(hash);
        while is_full(&self.buckets[at]) {
            at = (at + 1) % self.buckets.len();
        }

        let bucket = &mut self.buckets[at];
        let slot = usize::from(bucket[LENGTH_AT]);
        bucket[slot] = tag(hash);
        bucket[LENGTH_AT] += 1;
        bucket[VALUES_AT + slot * 4..][..4].copy_from_slice(&value.to_le_bytes());
    }
}

#[inline(always)]
fn is_full(bucket: &Bucket) -> bool {
    usize::from(bucket[LENGTH_AT]) >= SLOTS
}

/// Never 0, which marks a free slot.
fn tag(hash: u64) -> u8 {
    ((hash >> 24) as u8).max(1)
}

/// Bit `i` tells whether slot `i` has the tag of `hash`.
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
        let mut space = IndexSpace::default();
        for hash in [0, u64::MAX] {
            let mut index = Index::new(&mut space, 200).unwrap();
            assert_eq!(index.guess(hash), None);
            for value in 0..200 {
                assert_eq!(index.is_crowded(hash), value >= SLOTS as u32);
                index.insert(hash, value);
            }

            assert_eq!(index.guess(hash), Some(0));
            assert!((0..200).all(|value| index.find(hash, |it| it == value) == Some(value)));
            assert_eq!(index.find(hash, |it| it == 200), None);
        }
    }
}
