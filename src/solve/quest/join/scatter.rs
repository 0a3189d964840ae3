//! A batch of records, grouped by part with a counting sort.

use crate::solve::buffer::Buffer;
use crate::solve::buffer::Fits;
use crate::solve::text::hash::{spread, Hasher};
use crate::solve::text::record::{record_size, Span, Text, SLACK};
use crate::solve::text::simd::with_avx2;
use std::ops::Range;

/// One byte names a part.
pub(crate) const MOST_PARTS: usize = 256;
/// A part of this many bytes is looked up within the processor's cache.
pub(crate) const IDEAL_PART: usize = 1 << 19;

/// A way to choose the part of a key.
pub(crate) struct Partition {
    pub parts: usize,
    hasher: Hasher,
}

impl Partition {
    pub(crate) fn new(parts: usize) -> Self {
        Self {
            parts,
            hasher: Hasher::random(),
        }
    }

    #[inline(always)]
    fn part_of(&self, key: Text) -> u8 {
        spread(self.hasher.hash(key.bytes()), self.parts) as u8
    }
}

#[derive(Default)]
pub(crate) struct Scatter {
    /// The part of each record, in their first order.
    pub(super) route: Buffer<u8>,
    /// Where each record is: first in its part, and then in `bytes`.
    offsets: Buffer<u32>,
    bytes: Buffer<u8>,
    /// For each part, where its records are in `bytes`, and how many they are.
    groups: Vec<(Range<usize>, u64)>,
}

impl Scatter {
    /// Groups the `keys` of `text`, each with its value. A column of keys has no `values`.
    pub(crate) fn fill(
        &mut self,
        partition: &Partition,
        text: &[u8],
        keys: &[Span],
        values: &[Span],
    ) -> Fits<()> {
        self.route.resize(keys.len())?;
        self.offsets.resize(keys.len())?;
        let (route, offsets) = (&mut self.route[..], &mut self.offsets[..]);
        // Short loops, since a store whose address takes long to compute holds up later loads.
        for (part, &key) in route.iter_mut().zip(keys) {
            *part = partition.part_of(Text::at(text, key));
        }
        let size = |span: &Span| record_size(span[1] as usize) as u32;
        offsets
            .iter_mut()
            .zip(keys)
            .for_each(|(offset, key)| *offset = size(key));
        offsets
            .iter_mut()
            .zip(values)
            .for_each(|(offset, value)| *offset += size(value));
        // A record adds its size to the low half, and 1 to the high half.
        let (mut tallies, mut starts, mut total) = ([0u64; MOST_PARTS], [0; MOST_PARTS], 0);
        for (offset, &part) in offsets.iter_mut().zip(&*route) {
            let tally = &mut tallies[usize::from(part)];
            (*offset, *tally) = (*tally as u32, *tally + (1 << 32) + u64::from(*offset));
        }
        self.groups.clear();
        for (start, &tally) in starts.iter_mut().zip(&tallies[..partition.parts]) {
            self.groups
                .push((total..total + tally as u32 as usize, tally >> 32));
            (*start, total) = (total as u32, total + tally as u32 as usize + SLACK);
        }
        offsets
            .iter_mut()
            .zip(&*route)
            .for_each(|(at, &part)| *at += starts[usize::from(part)]);
        self.bytes.resize(total)?;
        let bytes = &mut self.bytes[..];
        with_avx2(
            #[inline(always)]
            || {
                for (number, (&at, &key)) in offsets.iter().zip(keys).enumerate() {
                    let (room, value) = (&mut bytes[at as usize..], values.get(number).copied());
                    let size = Text::at(text, key).write_record(room);
                    if let Some(value) = value {
                        Text::at(text, value).write_record(&mut room[size..]);
                    }
                }
            },
        );
        Ok(())
    }

    /// The records of each part, and their number.
    pub(super) fn groups(&self) -> impl Iterator<Item = (&[u8], u64)> {
        self.groups
            .iter()
            .map(|(range, count)| (&self.bytes[range.clone()], *count))
    }
}
