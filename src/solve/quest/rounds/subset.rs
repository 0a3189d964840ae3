//! A set of ranks, which numbers its members in order. It takes two bits for each rank.

use crate::solve::buffer::{footprint, Buffer, Fits};
use crate::solve::text::simd::prefetch;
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

pub(super) struct Subset {
    /// Its members are below this.
    ranks: usize,
    groups: Buffer<Group>,
}

fn groups_for(ranks: usize) -> usize {
    ranks / GROUP_RANKS as usize + 1
}

impl Subset {
    pub(super) fn bytes_for(ranks: usize) -> usize {
        footprint(groups_for(ranks) * size_of::<Group>())
    }

    /// For the ranks below `ranks`. It takes no memory, and is of no use, until it is cleared.
    pub(super) fn new(ranks: usize) -> Self {
        Self {
            ranks,
            groups: Buffer::default(),
        }
    }

    pub(super) fn clear(&mut self) -> Fits<()> {
        self.groups.reset(groups_for(self.ranks))?;
        self.groups.fill(Group::zeroed());
        Ok(())
    }

    /// Starts to bring what concerns `rank` into the cache.
    #[inline(always)]
    pub(super) fn prefetch(&self, rank: u32) {
        prefetch(&self.groups, (rank / GROUP_RANKS) as usize);
    }

    /// It takes no branch on `condition`.
    #[inline(always)]
    pub(super) fn insert_if(&mut self, condition: bool, rank: u32) {
        let group = &mut self.groups[(rank / GROUP_RANKS) as usize];
        group.members |= u32::from(condition) << (rank % GROUP_RANKS);
    }

    /// Numbers the members, and returns how many they are.
    #[inline(always)]
    pub(super) fn number(&mut self) -> u32 {
        let mut count = 0;
        for group in self.groups.iter_mut() {
            group.earlier = count;
            count += group.members.count_ones();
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
        let mut subset = Subset::new(256);
        subset.clear().unwrap();
        (0..256).for_each(|rank| subset.insert_if(members.contains(&rank), rank));

        assert_eq!(subset.number(), 6);
        assert_eq!(
            members.map(|rank| subset.number_of(rank)),
            [0, 1, 2, 3, 4, 5]
        );
        assert!((0..256).filter(|&rank| subset.contains(rank)).eq(members));
    }
}
