//! A sorted list, as a count for each rank under a tree of sums.
//!
//! ```text
//! the list    0 0 2 3 3 3 │ 5 7 7 │ 8          in groups of 4 ranks; the code has 32
//! counts      2 0 1 3     │ 0 1 0 2 │ 1 0 0 0
//! a node      0             6         9        for each child, the words of those before it
//! ```
//!
//! A count is one byte. A group in which one exceeds that is *crowded*, and has a second array for
//! the multiples of 256.

use crate::solve::buffer::{footprint, Buffer, Fits};
use crate::solve::sums::into_starts;
use crate::solve::text::simd::{self, prefetch};
use std::hint::select_unpredictable;
use std::ops::Range;

/// Two vectors hold the counts of a group.
const GROUP_RANKS: usize = 32;
/// A node is one cache line.
const CHILDREN: usize = 16;
/// A count from this on does not fit its byte.
pub(super) const CROWDED: u32 = 1 << u8::BITS;
/// Summing up so many groups takes as long as one change takes to climb the tree.
const GROUPS_PER_CHANGE: usize = 2;
/// So many ranks take as long to count as one takes to come from memory.
const PREFETCH_RANKS: usize = 48;

type Group = [u8; GROUP_RANKS];
type Crowd = [u32; GROUP_RANKS];
type Node = [u32; CHILDREN];

/// Any `CHILDREN` of these in a row are a mask for the last children of a node.
static ZEROS_THEN_ONES: [Node; 2] = [[0; CHILDREN], [u32::MAX; CHILDREN]];

pub(super) struct Counts {
    groups: Buffer<Group>,
    /// For each group, its index in `crowds`, or 0 if it is not crowded. `crowds[0]` is unused.
    crowd_of_group: Buffer<u32>,
    crowds: Buffer<Crowd>,
    /// The levels of the tree from the bottom up, and where each starts. The last has one node.
    nodes: Buffer<Node>,
    level_starts: Vec<usize>,
    total: u32,
}

fn groups_for(ranks: usize) -> usize {
    ranks / GROUP_RANKS + 1
}

/// How many nodes each level has, from the bottom up.
fn level_lens(groups: usize) -> impl Iterator<Item = usize> {
    let bottom = groups.div_ceil(CHILDREN);
    std::iter::successors(Some(bottom), |&len| {
        (len > 1).then(|| len.div_ceil(CHILDREN))
    })
}

impl Counts {
    /// `read` may overwrite this many ranks after the last.
    pub(super) const SLACK: usize = 4;

    /// Its memory, if up to `max_crowded` of the `ranks` ever have a count of `CROWDED` or more.
    pub(super) fn bytes_for(ranks: usize, max_crowded: usize) -> usize {
        let groups = groups_for(ranks);
        let nodes: usize = level_lens(groups).sum();
        footprint(groups * size_of::<Group>())
            .saturating_add(groups * size_of::<u32>())
            .saturating_add((1 + max_crowded.min(groups)) * size_of::<Crowd>())
            .saturating_add(footprint(nodes * size_of::<Node>()))
    }

    /// An empty list.
    pub(super) fn new(ranks: usize, max_crowded: usize) -> Fits<Self> {
        let groups = groups_for(ranks);
        let mut level_starts = Vec::new();
        let mut nodes = 0;
        for len in level_lens(groups) {
            level_starts.push(nodes);
            nodes += len;
        }

        // With all its room from the start, it is never copied.
        let mut crowds = Buffer::zeroed_on_small_pages(1 + max_crowded.min(groups))?;
        crowds.truncate(1);
        Ok(Self {
            groups: Buffer::zeroed(groups)?,
            crowd_of_group: Buffer::zeroed_on_small_pages(groups)?,
            crowds,
            nodes: Buffer::zeroed(nodes)?,
            level_starts,
            total: 0,
        })
    }

    /// The length of the list.
    pub(super) fn total(&self) -> u32 {
        self.total
    }

    /// Whether one `sum_up` costs less than keeping the tree right through so many `changes`.
    pub(super) fn is_worth_summing_up(&self, changes: usize) -> bool {
        changes > self.groups.len() / GROUPS_PER_CHANGE
    }

    /// Starts to bring what concerns `rank` into the cache.
    #[inline(always)]
    pub(super) fn prefetch(&self, rank: u32) {
        let group = rank as usize / GROUP_RANKS;
        prefetch(&self.groups, group);
        prefetch(&self.nodes, group / CHILDREN);
    }

    #[inline(always)]
    fn crowd(&self, group: usize) -> Option<&Crowd> {
        if self.crowds.len() == 1 {
            return None;
        }
        let crowd = self.crowd_of_group[group] as usize;
        (crowd > 0).then(|| &self.crowds[crowd])
    }

    #[inline(always)]
    pub(super) fn count(&self, rank: u32) -> u32 {
        let rank = rank as usize;
        let multiples = self
            .crowd(rank / GROUP_RANKS)
            .map_or(0, |crowd| crowd[rank % GROUP_RANKS]);
        u32::from(self.groups.as_flattened()[rank]) + multiples
    }

    /// The sum of the first `len` counts of `group`.
    #[inline(always)]
    fn sum_of_first(&self, group: usize, len: usize) -> u32 {
        let of_bytes = simd::sum_of_first(&self.groups[group], len);
        of_bytes
            + self
                .crowd(group)
                .map_or(0, |crowd| crowd[..len].iter().sum())
    }

    /// The position of the first copy of `rank`, or where that would be.
    #[inline(always)]
    pub(super) fn position_of(&self, rank: u32) -> u32 {
        let mut child = rank as usize / GROUP_RANKS;
        let mut position = self.sum_of_first(child, rank as usize % GROUP_RANKS);
        for start in &self.level_starts {
            position += self.nodes[start + child / CHILDREN][child % CHILDREN];
            child /= CHILDREN;
        }
        position
    }

    #[inline(always)]
    pub(super) fn rank_at(&self, mut position: u32) -> u32 {
        assert!(position < self.total);
        let mut at = 0;
        for start in self.level_starts.iter().rev() {
            let node = &self.nodes[start + at];
            // The position lies in the last child that begins at or before it.
            let begun: u32 = node
                .iter()
                .map(|&before| u32::from(before <= position))
                .sum();
            let child = (begun - 1) as usize % CHILDREN;
            position -= node[child];
            at = at * CHILDREN + child;
        }

        // A binary search for the most counts whose words all lie before the position.
        let mut len = 0;
        for power in (0..GROUP_RANKS.ilog2()).rev() {
            let longer = len + (1 << power);
            len = select_unpredictable(self.sum_of_first(at, longer) <= position, longer, len);
        }
        (at * GROUP_RANKS + len) as u32
    }

    /// Writes the ranks at `positions` to the start of `room`.
    pub(super) fn read(&self, positions: Range<u32>, room: &mut [u32]) {
        if positions.is_empty() {
            return;
        }
        let len = positions.len();
        let mut rank = self.rank_at(positions.start);
        let end_of_rank = self.position_of(rank) + self.count(rank);
        let mut filled = len.min((end_of_rank - positions.start) as usize);
        room[..filled].fill(rank);

        let bytes = self.groups.as_flattened();
        let has_crowds = self.crowds.len() > 1;
        while filled < len {
            rank += 1;
            let count = match has_crowds {
                true => self.count(rank) as usize,
                false => usize::from(bytes[rank as usize]),
            };

            // Most counts are 0 or 1, in no pattern. Writing too many spares a branch on them.
            room[filled..filled + Self::SLACK].fill(rank);
            if count > Self::SLACK {
                room[filled..len.min(filled + count)].fill(rank);
            }
            filled += count;
        }
    }

    /// Changes the count of `rank`, which must not fall below 0.
    #[inline(always)]
    pub(super) fn add(&mut self, rank: u32, change: i32) -> Fits<()> {
        self.add_unsummed(rank, change)?;
        self.total = self.total.wrapping_add_signed(change);

        let mut child = rank as usize / GROUP_RANKS;
        let nodes = &mut self.nodes[..];
        for start in &self.level_starts {
            // Only the children after this one have it before them, so the mask picks those.
            let later =
                &ZEROS_THEN_ONES.as_flattened()[CHILDREN - 1 - child % CHILDREN..][..CHILDREN];
            let node = &mut nodes[start + child / CHILDREN];
            let mut sums = *node;
            for (sum, mask) in sums.iter_mut().zip(later) {
                *sum = sum.wrapping_add(mask & change as u32);
            }
            *node = sums;
            child /= CHILDREN;
        }
        Ok(())
    }

    /// As `add`, but positions and the total are wrong until `sum_up`.
    #[inline(always)]
    pub(super) fn add_unsummed(&mut self, rank: u32, change: i32) -> Fits<()> {
        let byte = &mut self.groups.as_flattened_mut()[rank as usize];
        let sum = i32::from(*byte) + change;
        *byte = sum as u8;

        let carry = sum - i32::from(*byte);
        if carry != 0 {
            self.add_to_crowd(rank as usize, carry)?;
        }
        Ok(())
    }

    /// As `add_unsummed`, for one more copy of each of `ranks`.
    pub(super) fn add_each_unsummed(&mut self, ranks: &[u32]) -> Fits<()> {
        let mut bytes = self.groups.as_flattened_mut();
        for (at, &rank) in ranks.iter().enumerate() {
            if let Some(&later) = ranks.get(at + PREFETCH_RANKS) {
                prefetch(bytes, later as usize);
            }

            let count = bytes[rank as usize].wrapping_add(1);
            bytes[rank as usize] = count;
            if count == 0 {
                self.add_to_crowd(rank as usize, CROWDED as i32)?;
                bytes = self.groups.as_flattened_mut();
            }
        }
        Ok(())
    }

    #[cold]
    fn add_to_crowd(&mut self, rank: usize, carry: i32) -> Fits<()> {
        let crowd = &mut self.crowd_of_group[rank / GROUP_RANKS];
        if *crowd == 0 {
            *crowd = self.crowds.len() as u32;
            self.crowds.push([0; GROUP_RANKS])?;
        }

        let multiples = &mut self.crowds[*crowd as usize][rank % GROUP_RANKS];
        *multiples = multiples
            .checked_add_signed(carry)
            .expect("no count is below 0");
        Ok(())
    }

    /// Makes the tree anew from the counts.
    pub(super) fn sum_up(&mut self) {
        // At first, each entry is the total of its own child.
        self.nodes.fill([0; CHILDREN]);
        for group in 0..self.groups.len() {
            self.nodes.as_flattened_mut()[group] = self.sum_of_first(group, GROUP_RANKS);
        }

        for (level, len) in level_lens(self.groups.len()).enumerate() {
            for number in 0..len {
                let total = into_starts(&mut self.nodes[self.level_starts[level] + number]);
                match self.level_starts.get(level + 1) {
                    Some(above) => self.nodes[above + number / CHILDREN][number % CHILDREN] = total,
                    None => self.total = total,
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::random::Random;

    fn assert_is(counts: &Counts, list: &[u32], random: &mut Random) {
        assert_eq!(counts.total() as usize, list.len());
        for (position, &rank) in (0..).zip(list).step_by(1 + list.len() / 300) {
            let first = list.partition_point(|&other| other < rank);
            let end = list.partition_point(|&other| other <= rank);
            assert_eq!(counts.rank_at(position), rank);
            assert_eq!(counts.position_of(rank) as usize, first);
            assert_eq!(counts.count(rank) as usize, end - first);
        }

        let end = random.index(list.len() + 1);
        let start = random.index(end + 1);
        let mut room = vec![0; end - start + Counts::SLACK];
        counts.read(start as u32..end as u32, &mut room);
        assert_eq!(room[..end - start], list[start..end]);
    }

    #[test]
    fn it_is_a_sorted_vector_with_few_or_many_copies_under_any_levels() {
        let mut random = Random::new(1);
        for ranks in [1, 31, 32, 511, 512, 9000, 140_000] {
            let mut counts = Counts::new(ranks, ranks).unwrap();
            let mut list = Vec::<u32>::new();

            for turn in 0..40 {
                let is_summed_later = turn % 3 == 0;
                for _ in 0..20 {
                    let anywhere = random.index(ranks) as u32;
                    let present = list.get(random.index(list.len() + 1)).copied();
                    let rank = random.pick(&[anywhere, ranks as u32 - 1, present.unwrap_or(0)]);
                    let first = list.partition_point(|&other| other < rank);
                    let old = list.partition_point(|&other| other <= rank) - first;
                    let new = random.pick(&[0, 1, 1, 2, 5, old + 1, 255, 256, 600]);

                    list.splice(first..first + old, vec![rank; new]);
                    let add = if is_summed_later {
                        Counts::add_unsummed
                    } else {
                        Counts::add
                    };
                    add(&mut counts, rank, new as i32 - old as i32).unwrap();
                }
                if is_summed_later {
                    counts.sum_up();
                }
                assert_is(&counts, &list, &mut random);
            }
        }
    }
}
