//! Some of the numbers below a bound, as a bit vector with rank support.

use crate::solve::buffer::Buffer;
use crate::solve::buffer::Fits;
use crate::solve::text::simd::positions;

pub(super) struct Subset {
    /// For every 32 numbers: a bit for each member, and how many members come before them.
    groups: Buffer<[u32; 2]>,
    len: usize,
}

impl Subset {
    pub(super) fn of(bound: usize, members: impl Iterator<Item = u32>) -> Fits<Self> {
        let (mut groups, mut len) = (Buffer::<[u32; 2]>::zeroed(bound.div_ceil(32))?, 0);
        members.for_each(|member| groups[member as usize / 32][0] |= 1 << (member % 32));
        for [bits, before] in groups.iter_mut() {
            (*before, len) = (len, len + bits.count_ones());
        }
        Ok(Self {
            groups,
            len: len as usize,
        })
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn has(&self, number: u32) -> bool {
        self.groups[number as usize / 32][0] >> (number % 32) & 1 == 1
    }

    /// Says of 0, 1, 2 and so on whether each is a member.
    pub(super) fn in_turn(&self) -> impl FnMut() -> bool + '_ {
        let mut numbers = 0..;
        move || numbers.next().is_some_and(|number| self.has(number))
    }

    /// How many members are below `number`.
    #[inline(always)]
    pub(super) fn index_of(&self, number: u32) -> u32 {
        let [bits, before] = self.groups[number as usize / 32];
        before + (bits & !(u32::MAX << (number % 32))).count_ones()
    }

    /// In rising order.
    pub(super) fn members(&self) -> Fits<Buffer<u32>> {
        let mut members = Buffer::zeroed(self.len)?;
        for (group, &[bits, before]) in self.groups.iter().enumerate() {
            for (member, bit) in members[before as usize..].iter_mut().zip(positions(bits)) {
                *member = (32 * group + bit) as u32;
            }
        }
        Ok(members)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_are_numbered_without_gaps() {
        let subset = Subset::of(200, [199, 31, 0, 32, 31, 130].into_iter()).unwrap();
        assert_eq!(subset.members().unwrap()[..], [0, 31, 32, 130, 199]);
        assert_eq!(
            [0, 31, 32, 130, 199].map(|member| subset.index_of(member)),
            [0, 1, 2, 3, 4]
        );
        assert!(subset.len() == 5 && subset.has(130) && !subset.has(131));
    }
}
