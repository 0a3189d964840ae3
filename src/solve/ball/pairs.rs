//! Numbered pairs of texts, packed so that one visit to memory finds both.
//!
//! A pair is a header, the two texts, and padding to a multiple of four bytes. The header holds the
//! lengths and the step from the number before: in four bytes, or after `WIDE` in eight bytes each.

use crate::solve::support::key::{copy, read_u32};
use crate::solve::support::pages::{Fits, Pages};
use crate::solve::support::simd::prefetch;

/// Where a pair is, in units of four bytes. No two are next to each other.
pub(crate) type Place = u32;
/// The place of no pair.
pub(crate) const NOWHERE: Place = Place::MAX;
/// The most that a header and padding take.
#[cfg(feature = "cli")]
const MOST_EXTRA: usize = WIDE_HEADER + UNIT;

const UNIT: usize = 4;
const WIDE: u32 = u32::MAX;
const WIDE_HEADER: usize = 28;
const MOST_LENGTH: usize = 0xFFF;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
}

#[derive(Default)]
pub(crate) struct Pairs {
    bytes: Pages<u8>,
    count: usize,
    last_number: u64,
}

/// What a header says.
struct Header {
    /// Where the left text starts, the right one starts, and that one ends.
    bounds: [usize; 3],
    step: u64,
}

impl Pairs {
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// Every place so far is below this.
    pub(crate) fn end(&self) -> usize {
        self.bytes.len() / UNIT
    }

    /// Whether the places are used up, which takes 16 GiB.
    pub(crate) fn is_full(&self) -> bool {
        self.end() >= NOWHERE as usize
    }

    /// Numbers must rise from 1, the left text is not empty, and `is_full` is false.
    #[inline(always)]
    pub(crate) fn push(&mut self, number: u64, left: &[u8], right: &[u8]) -> Fits<Place> {
        debug_assert!(number > self.last_number && !left.is_empty() && !self.is_full());
        let (start, step) = (self.bytes.len(), number - self.last_number);
        let is_narrow = left.len() | right.len() <= MOST_LENGTH && step < 0xFF;
        let header = if is_narrow { UNIT } else { WIDE_HEADER };
        self.bytes.resize((start + header + left.len() + right.len()).next_multiple_of(UNIT))?;
        let (header, texts) = self.bytes[start..].split_at_mut(header);
        if is_narrow {
            let fields = left.len() | right.len() << 12 | (step as usize) << 24;
            header.copy_from_slice(&(fields as u32).to_le_bytes());
        } else {
            let fields = [left.len() as u64, right.len() as u64, step].map(u64::to_le_bytes);
            header[..UNIT].copy_from_slice(&WIDE.to_le_bytes());
            header[UNIT..].copy_from_slice(fields.as_flattened());
        }
        copy(&mut texts[..left.len()], left);
        copy(&mut texts[left.len()..][..right.len()], right);
        (self.count, self.last_number) = (self.count + 1, number);
        Ok((start / UNIT) as Place)
    }

    #[inline(always)]
    fn header(&self, place: Place) -> Header {
        let at = place as usize * UNIT;
        let (start, [left, right, step]) = match read_u32(&self.bytes, at) {
            WIDE => (at + WIDE_HEADER, self.wide_fields(at + UNIT)),
            fields => {
                (at + UNIT, [fields & 0xFFF, fields >> 12 & 0xFFF, fields >> 24].map(u64::from))
            }
        };
        Header { bounds: [start, start + left as usize, start + (left + right) as usize], step }
    }

    #[cold]
    fn wide_fields(&self, at: usize) -> [u64; 3] {
        std::array::from_fn(|field| u64::from_le_bytes(self.bytes[at..].as_chunks().0[field]))
    }

    #[inline(always)]
    pub(crate) fn text(&self, place: Place, side: Side) -> &[u8] {
        let bounds = self.header(place).bounds;
        &self.bytes[bounds[side as usize]..bounds[side as usize + 1]]
    }

    /// Starts to fetch the pair, or as much of it as two names of 16 bytes take.
    #[inline(always)]
    pub(crate) fn prefetch(&self, place: Place) {
        prefetch(&self.bytes, place as usize * UNIT);
        prefetch(&self.bytes, place as usize * UNIT + 35);
    }

    /// The number and the place of each pair, in order.
    #[inline(always)]
    pub(crate) fn numbered(&self) -> impl Iterator<Item = (u64, Place)> + Clone + '_ {
        let (mut number, mut next) = (0, 0);
        (0..self.count).map(
            #[inline(always)]
            move |_| {
                let (place, header) = (next, self.header(next));
                (number, next) = (number + header.step, header.bounds[2].div_ceil(UNIT) as Place);
                (number, place)
            },
        )
    }
}

#[cfg(feature = "cli")]
impl Pairs {
    /// The most memory that this would keep resident with `more` pairs whose texts take `bytes`.
    pub(crate) fn bytes_after(&self, more: usize, bytes: usize) -> usize {
        self.bytes.bytes_after(more * MOST_EXTRA + bytes)
    }

    /// Whether those could use up the places.
    pub(crate) fn would_fill(&self, more: usize, bytes: usize) -> bool {
        self.end() + (more * MOST_EXTRA + bytes) / UNIT >= NOWHERE as usize
    }

    /// Forgets the pairs, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.bytes.truncate(0);
        (self.count, self.last_number) = (0, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::random::Random;

    #[test]
    fn pairs_come_back_as_pushed_around_the_limits_of_a_header() {
        let (mut random, mut pairs, mut model) = (Random::new(1), Pairs::default(), Vec::new());
        let mut number = 0;
        for _ in 0..2000 {
            number += random.pick(&[1, 2, 254, 255, 256, 1 << 40]);
            let lengths = [1, 2, 3, 4, 16, 17, MOST_LENGTH, MOST_LENGTH + 1];
            let left = vec![random.bits() as u8; random.pick(&lengths)];
            let right = vec![random.bits() as u8; random.pick(&lengths) - random.index(2)];
            let before = pairs.end();
            pairs.push(number, &left, &right).unwrap();
            assert!((2..=(left.len() + right.len() + WIDE_HEADER + UNIT) / UNIT)
                .contains(&(pairs.end() - before)));
            model.push((number, left, right));
        }
        let text = |place, side| pairs.text(place, side).to_vec();
        let found = pairs
            .numbered()
            .map(|(number, at)| (number, text(at, Side::Left), text(at, Side::Right)));
        assert!(found.eq(model) && pairs.count() == 2000);
    }
}
