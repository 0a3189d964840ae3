//! An even sample of stored records, taken as they pass and with no knowledge of how many come.
//!
//! A *spot* notes only where a record lies, so a long word costs no more than a short one. When the
//! sample is full, it drops half of its spots and goes on at half the rate.
//!
//! It is even by *weight*, which is the memory that ranking a record takes.

use super::sorter::BYTES_PER_WORD;
use crate::solve::error::Result;
use crate::solve::memory::{Memory, Purpose, Reservation};
use crate::solve::text::hash::Hasher;

/// With fewer, a part would have to be split again too often.
const MIN_SPOTS: usize = 16;

/// One record, which stands for itself and for those since the last spot.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    offset: u64,
    size: usize,
    /// The memory that ranking all those takes.
    weight: u64,
}

impl Spot {
    pub(super) fn offset(self) -> u64 {
        self.offset
    }

    pub(super) fn size(self) -> usize {
        self.size
    }

    pub(super) fn weight(self) -> u64 {
        self.weight
    }
}

pub(super) struct Sample<'a> {
    spots: Vec<Spot>,
    /// It is even.
    max_spots: usize,
    /// The weight between two spots, on average.
    stride: u64,
    /// The weight since the last spot, and how much of it makes the next one.
    weight: u64,
    gap: u64,
    /// The weight of the spots.
    taken_weight: u64,
    _reservation: Reservation<'a>,
}

impl<'a> Sample<'a> {
    pub(super) fn new(memory: &'a Memory<'a>) -> Result<Self> {
        let bytes = memory.plan().sample_bytes();
        Ok(Self {
            spots: Vec::new(),
            max_spots: 1 << (bytes / size_of::<Spot>()).max(MIN_SPOTS).ilog2(),
            stride: BYTES_PER_WORD as u64,
            weight: 0,
            gap: 0,
            taken_weight: 0,
            _reservation: memory.reserve(Purpose::Work, bytes)?,
        })
    }

    /// Shows it the next record. It always takes the first.
    #[inline(always)]
    pub(super) fn offer(&mut self, offset: u64, size: usize) {
        self.weight += (size + BYTES_PER_WORD) as u64;
        if self.weight >= self.gap {
            self.take(offset, size);
        }
    }

    #[inline(never)]
    fn take(&mut self, offset: u64, size: usize) {
        let weight = std::mem::take(&mut self.weight);
        self.taken_weight += weight;
        self.spots.push(Spot {
            offset,
            size,
            weight,
        });
        if self.spots.len() == self.max_spots {
            thin_out(&mut self.spots);
            self.stride *= 2;
        }

        // The gaps vary. Equal ones could fall in step with the input, and meet only the first word
        // of every `Swap`.
        self.gap = self.stride / 2 + fixed_random(self.taken_weight) % self.stride;
    }

    /// The weight of all the records.
    pub(super) fn total_weight(&self) -> u64 {
        self.taken_weight + self.weight
    }

    /// Up to `max_spots`, and over half as many if it has them.
    pub(super) fn spots(&mut self, max_spots: usize) -> &[Spot] {
        assert!(max_spots > 0);
        while self.spots.len() > max_spots {
            thin_out(&mut self.spots);
        }
        &self.spots
    }
}

/// Keeps one spot of each pair, by a chance in proportion to its weight, with the weight of both.
fn thin_out(spots: &mut Vec<Spot>) {
    let len = spots.len().div_ceil(2);
    let mut seed = 0;
    for at in 0..len {
        let first = spots[2 * at];
        let Some(&second) = spots.get(2 * at + 1) else {
            spots[at] = first;
            break;
        };

        let weight = first.weight + second.weight;
        seed += weight;
        let keeps_first = fixed_random(!seed) % weight < first.weight;
        let kept = if keeps_first { first } else { second };
        spots[at] = Spot { weight, ..kept };
    }
    spots.truncate(len);
}

/// A number that looks random, but is the same in every run, so that luck never decides whether an
/// input needs the disk. An offset must not be the seed, since it depends on the threads' timing.
pub(super) fn fixed_random(seed: u64) -> u64 {
    Hasher::fixed().hash(&seed.to_le_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::budget::Budget;

    #[test]
    fn it_takes_the_same_records_wherever_they_lie() {
        let memory = Memory::new(Budget::DEFAULT, None, &drop);
        let taken_from = |start: u64| {
            let mut sample = Sample::new(&memory).unwrap();
            (0..50_000).for_each(|number| sample.offer(start + number, number as usize % 90));
            Vec::from_iter(sample.spots(500).iter().map(|spot| spot.offset - start))
        };
        assert_eq!(taken_from(0), taken_from(12_345));
    }

    #[test]
    fn it_covers_the_whole_input_and_each_place_in_a_pattern() {
        let memory = Memory::new(Budget::DEFAULT, None, &drop);
        let mut sample = Sample::new(&memory).unwrap();
        (0..1_000_000).for_each(|number| sample.offer(10 * number, 10));
        assert_eq!(
            sample.total_weight(),
            1_000_000 * (10 + BYTES_PER_WORD as u64)
        );

        let spots = sample.spots(2000);
        for quarter in 0..4 {
            let count =
                |is_in: &dyn Fn(u64) -> bool| spots.iter().filter(|it| is_in(it.offset)).count();
            let about_a_quarter = spots.len() / 5..spots.len() / 3;
            assert!(about_a_quarter.contains(&count(&|offset| offset / 2_500_000 == quarter)));
            assert!(about_a_quarter.contains(&count(&|offset| offset / 10 % 4 == quarter)));
        }
    }
}
