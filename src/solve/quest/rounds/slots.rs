//! The *slots* of a round: the places of the list that it may touch, in the order of the list.
//!
//! There is one for each `Put`, for each old word that is deleted, and for each copy of a sought
//! word that a look-up may reach.

use super::arena::Arena;
use super::counts::Counts;
use super::edits::Edit;
use super::sought::Sought;
use crate::solve::quest::step::Step;
use crate::solve::text::simd::prefetch;
use bytemuck::{Pod, Zeroable};

/// Stands for no slot, no word or no time. It is greater than any real one.
pub(super) const NONE: u32 = u32::MAX;
/// What a slot is made from is fetched this many slots ahead.
const PREFETCH_SLOTS: usize = 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Slot {
    /// The number of the word in it. `NONE` for an old word that is deleted, and was not sought.
    pub(super) word: u32,
    /// The time of the `Delete` that empties it, as `edits` counts time. `NONE` if there is none.
    pub(super) death: u32,
    /// Its links in the heap of its word.
    pub(super) child: u32,
    pub(super) sibling: u32,
}

impl Slot {
    pub(super) fn survives(self) -> bool {
        self.death == NONE
    }
}

/// Where a slot lies in the list as it was before the round.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Origin(u32);

impl Origin {
    /// The word at `position`.
    fn old(position: u32) -> Self {
        Self(position << 1 | 1)
    }

    /// A new place just before that.
    fn before(position: u32) -> Self {
        Self(position << 1)
    }

    pub(super) fn position(self) -> u32 {
        self.0 >> 1
    }

    pub(super) fn is_old(self) -> bool {
        self.0 & 1 == 1
    }
}

/// Slots, and the origin of each.
pub(super) struct Slots<'r> {
    slots: &'r mut [Slot],
    origins: &'r mut [Origin],
    len: usize,
}

impl<'r> Slots<'r> {
    /// None yet, with room for `max_len`.
    #[inline(always)]
    pub(super) fn new(arena: &mut Arena<'r>, max_len: usize) -> Self {
        Self {
            slots: arena.take(max_len),
            origins: arena.take(max_len),
            len: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = (&Slot, &Origin)> {
        self.slots().iter().zip(self.origins())
    }

    pub(super) fn slots(&self) -> &[Slot] {
        &self.slots[..self.len]
    }

    pub(super) fn origins(&self) -> &[Origin] {
        &self.origins[..self.len]
    }

    /// The slots to be changed, and their origins.
    #[inline(always)]
    pub(super) fn split_mut(&mut self) -> (&mut [Slot], &[Origin]) {
        (&mut self.slots[..self.len], &self.origins[..self.len])
    }

    #[inline(always)]
    fn push(&mut self, word: u32, death: u32, origin: Origin) {
        self.slots[self.len] = Slot {
            word,
            death,
            child: NONE,
            sibling: NONE,
        };
        self.origins[self.len] = origin;
        self.len += 1;
    }
}

/// Makes the slots, from the edits and from the copies that it is offered.
pub(super) struct Gatherer<'r, 's> {
    /// A `Put` among them learns its slot, in place of its position.
    steps: &'r mut [Step],
    /// Those that have no slot yet, in order of place.
    edits: &'r [Edit],
    /// How many `Put`s have one.
    puts: u32,
    /// For each sought word, how many more copies a look-up may reach.
    wanted: &'r mut [u32],
    /// How many words want any.
    wanting: usize,
    slots: Slots<'s>,
}

impl<'r, 's> Gatherer<'r, 's> {
    /// `wanted` has how often each sought word is looked up.
    #[inline(always)]
    pub(super) fn new(
        steps: &'r mut [Step],
        edits: &'r [Edit],
        wanted: &'r mut [u32],
        slots: Slots<'s>,
    ) -> Self {
        Self {
            steps,
            edits,
            puts: 0,
            wanting: wanted.len(),
            wanted,
            slots,
        }
    }

    pub(super) fn wants_more(&self) -> bool {
        self.wanting > 0
    }

    /// Shows it a copy of the sought `word`, after any earlier ones. False if it wants no more.
    #[inline(always)]
    pub(super) fn offer(&mut self, word: u32, position: u32) -> bool {
        if self.wanted[word as usize] == 0 {
            return false;
        }
        let death = self.take_edits_up_to(position);
        self.slots.push(word, death, Origin::old(position));

        // A copy that is deleted may be gone before any look-up, so it does not count.
        let wanted = &mut self.wanted[word as usize];
        *wanted -= u32::from(death == NONE);
        self.wanting -= usize::from(*wanted == 0);
        *wanted > 0
    }

    /// Offers it all that it wants of a sorted list.
    #[inline(always)]
    pub(super) fn offer_sorted(&mut self, sought: Sought, counts: &Counts) {
        for (word, &rank) in (0..).zip(sought.ranks()) {
            if let Some(&later) = sought.ranks().get(word as usize + PREFETCH_SLOTS) {
                counts.prefetch(later);
            }

            let copies = counts.count(rank);
            if copies == 0 {
                continue;
            }
            let first = counts.position_of(rank);
            for position in first..first + copies {
                if !self.offer(word, position) {
                    break;
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn finish(mut self) -> Slots<'s> {
        self.take_edits_up_to(NONE);
        self.slots
    }

    /// Gives slots to the edits that land before the old word at `position`. Returns the time at
    /// which that word is deleted, or `NONE`.
    #[inline(always)]
    fn take_edits_up_to(&mut self, position: u32) -> u32 {
        while let [edit, later @ ..] = self.edits {
            // The old list lacks only the places of the `Put`s.
            let old_position = edit.place() - self.puts;
            if old_position > position {
                break;
            }
            self.edits = later;
            if let Some(later) = later.get(PREFETCH_SLOTS) {
                prefetch(self.steps, later.time() as usize);
            }

            if !edit.is_delete() {
                self.take_put(*edit, old_position);
            } else if old_position < position {
                self.slots
                    .push(NONE, edit.time(), Origin::old(old_position));
            } else {
                return edit.time();
            }
        }
        NONE
    }

    #[inline(always)]
    fn take_put(&mut self, put: Edit, old_position: u32) {
        // A `Delete` of the same word would be the next edit.
        let mut death = NONE;
        if let [delete, later @ ..] = self.edits {
            if delete.place() == put.place() {
                death = delete.time();
                self.edits = later;
            }
        }

        let step = &mut self.steps[put.time() as usize];
        *step = step.with_position(self.slots.len() as u32);
        let word = step.word();
        self.slots.push(word, death, Origin::before(old_position));
        self.puts += 1;
    }
}
