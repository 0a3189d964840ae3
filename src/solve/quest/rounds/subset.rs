//! A set of ranks, which numbers its members in order. It takes two bits for each rank.

use crate::solve::buffer::{footprint, Buffer, Fits};
use crate::solve::text::simd::positions;
use bytemuck::{Pod, Zeroable};

const GROUP_RANKS: u32 = u32::BITS;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Group {
    /// A bit for each of its ranks.
    members: u32,
    /// How many members the earlier groups have.
    earlier: u32,
}

#[derive(Default)]
pub(super) struct Subset {
    groups: Buffer<Group>,
}

fn groups_for(ranks: usize) -> usize {
    ranks / GROUP_RANKS as usize + 1
}

impl Subset {
    pub(super) fn bytes_for(ranks: usize) -> usize {
        footprint(groups_for(ranks) * size_of::<Group>())
    }

    /// Makes it an empty set of those below `ranks`.
    pub(super) fn clear(&mut self, ranks: usize) -> Fits<()> {
        self.groups.reset(groups_for(ranks))?;
        self.groups.fill(Group::zeroed());
        Ok(())
    }

    /// It takes no branch on `condition`.
    #[inline(always)]
    pub(super) fn insert_if(&mut self, condition: bool, rank: u32) {
        let group = &mut self.groups[(rank / GROUP_RANKS) as usize];
        group.members |= u32::from(condition) << (rank % GROUP_RANKS);
    }

    /// Numbers the members, and lists them at the start of `ranks`. Returns how many they are.
    #[inline(always)]
    pub(super) fn number(&mut self, ranks: &mut [u32]) -> usize {
        let mut count = 0;
        for (number, group) in (0..).zip(self.groups.iter_mut()) {
            group.earlier = count as u32;
            for bit in positions(group.members) {
                ranks[count] = number * GROUP_RANKS + bit as u32;
                count += 1;
            }
        }
        count
    }

    #[inline(always)]
    pub(super) fn contains(&self, rank: u32) -> bool {
        let group = self.groups[(rank / GROUP_RANKS) as usize];
        group.members >> (rank % GROUP_RANKS) & 1 == 1
    }

    /// How many members are below `rank`. They must have been numbered.
    #[inline(always)]
    pub(super) fn number_of(&self, rank: u32) -> u32 {
        let group = self.groups[(rank / GROUP_RANKS) as usize];
        let below = (1 << (rank % GROUP_RANKS)) - 1;
        group.earlier + (group.members & below).count_ones()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_are_numbered_in_order() {
        let members = [0, 5, 31, 32, 200, 255];
        let mut subset = Subset::default();
        subset.clear(256).unwrap();
        (0..256).for_each(|rank| subset.insert_if(members.contains(&rank), rank));

        let mut listed = [0; 6];
        assert_eq!(subset.number(&mut listed), 6);
        assert_eq!(listed, members);
        assert_eq!(
            members.map(|rank| subset.number_of(rank)),
            [0, 1, 2, 3, 4, 5]
        );
        assert!((0..256).filter(|&rank| subset.contains(rank)).eq(members));
    }
}
