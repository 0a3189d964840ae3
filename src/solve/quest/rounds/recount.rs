//! What a round does to a list that is sorted both before it and after it.
//!
//! Each old word that has a slot leaves the counts, and the word in each slot that survives enters
//! them. For a sought word the two often cancel, as in a `Swap`, so they are first added up.

use super::counts::Counts;
use super::slots::{Slots, NONE};
use super::sought::Sought;
use crate::solve::buffer::Fits;

pub(super) struct Recount<'r> {
    counts: &'r mut Counts,
    is_summed_later: bool,
    /// For each sought word, how its count changes. A spare entry follows, for all other words.
    changes: &'r mut [i32],
}

impl<'r> Recount<'r> {
    /// Takes out the old words of `slots`, before they are played. `room` becomes the `changes`.
    #[inline(always)]
    pub(super) fn start(counts: &'r mut Counts, room: &'r mut [u32], slots: &Slots) -> Fits<Self> {
        room.fill(0);
        let mut recount = Self {
            is_summed_later: counts.is_worth_summing_up(slots.len()),
            counts,
            changes: bytemuck::cast_slice_mut(room),
        };

        // From the end, since taking a word out moves only those after it.
        for (slot, origin) in slots.iter().rev() {
            *recount.change_of(slot.word) -= i32::from(origin.is_old());
            // An old word that is deleted and was not sought is known only by its position.
            if slot.word == NONE {
                recount.add(recount.counts.rank_at(origin.position()), -1)?;
            }
        }
        Ok(recount)
    }

    /// Puts in the words of `slots`, once they have been played.
    #[inline(always)]
    pub(super) fn finish(mut self, sought: Sought, slots: &Slots) -> Fits<()> {
        for (slot, _) in slots.iter() {
            *self.change_of(slot.word) += i32::from(slot.survives());
            if slot.survives() & (slot.word as usize >= sought.len()) {
                self.add(sought.rank_of(slot.word), 1)?;
            }
        }

        for (word, &rank) in sought.ranks().iter().enumerate() {
            if self.changes[word] != 0 {
                self.add(rank, self.changes[word])?;
            }
        }
        if self.is_summed_later {
            self.counts.sum_up();
        }
        Ok(())
    }

    #[inline(always)]
    fn change_of(&mut self, word: u32) -> &mut i32 {
        let spare = self.changes.len() - 1;
        &mut self.changes[spare.min(word as usize)]
    }

    #[inline(always)]
    fn add(&mut self, rank: u32, change: i32) -> Fits<()> {
        if self.is_summed_later {
            return self.counts.add_unsummed(rank, change);
        }
        self.counts.add(rank, change)
    }
}
