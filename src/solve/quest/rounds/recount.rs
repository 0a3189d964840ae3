//! What a round does to a list that is sorted both before it and after it.
//!
//! Each old word that has a slot leaves the counts, and the word in each slot that survives enters
//! them. For the sought words, which only trade places in a `Swap`, the two are first added up.

use super::counts::Counts;
use super::slots::{Origin, Slot, NONE};
use super::sought::Sought;
use crate::solve::buffer::Fits;

pub(super) struct Recount<'r> {
    counts: &'r mut Counts,
    /// For each sought word, how its count changes. A spare entry follows.
    changes: &'r mut [i32],
}

impl<'r> Recount<'r> {
    /// Takes note of `slots` before they are played. `room` has an entry for each sought word, and
    /// a spare one.
    #[inline(always)]
    pub(super) fn new(
        counts: &'r mut Counts,
        room: &'r mut [u32],
        slots: &[Slot],
        origins: &[Origin],
    ) -> Self {
        let changes: &mut [i32] = bytemuck::cast_slice_mut(room);
        let spare = changes.len() - 1;
        changes.fill(0);
        for (slot, origin) in slots.iter().zip(origins) {
            changes[spare.min(slot.word as usize)] -= i32::from(origin.is_old());
        }
        Self { counts, changes }
    }

    /// Changes the counts, once `slots` have been played.
    #[inline(always)]
    pub(super) fn finish(self, sought: Sought, slots: &mut [Slot], origins: &[Origin]) -> Fits<()> {
        let Self { counts, changes } = self;
        let spare = changes.len() - 1;

        // Positions mean what they did only until the first change. The links are free by now.
        let mut deleted = 0;
        for at in 0..slots.len() {
            let slot = slots[at];
            changes[spare.min(slot.word as usize)] += i32::from(slot.survives());
            slots[deleted].child = origins[at].position();
            deleted += usize::from(slot.word == NONE);
        }
        for slot in &mut slots[..deleted] {
            slot.child = counts.rank_at(slot.child);
        }

        let mut added = 0;
        for at in 0..slots.len() {
            let slot = slots[at];
            slots[added].sibling = slot.word;
            added += usize::from(slot.survives() & (slot.word as usize >= spare));
        }

        let is_summed_later = counts.is_worth_summing_up(slots.len());
        let mut add = |rank, change| match is_summed_later {
            true => counts.add_unsummed(rank, change),
            false => counts.add(rank, change),
        };
        for slot in &slots[..deleted] {
            add(slot.child, -1)?;
        }
        for (&rank, &change) in sought.ranks().iter().zip(changes.iter()) {
            if change != 0 {
                add(rank, change)?;
            }
        }
        for slot in &slots[..added] {
            add(sought.rank_of(slot.sibling), 1)?;
        }

        if is_summed_later {
            counts.sum_up();
        }
        Ok(())
    }
}
