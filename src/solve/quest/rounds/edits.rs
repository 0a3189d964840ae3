//! Where each `Put` and `Delete` of a round lands, found by a merge sort over time.
//!
//! Think of a list in which a deleted word leaves a hole, and a word that is yet to be put has one
//! waiting. Nothing ever moves in that list. An edit's **place** is its position there.
//!
//! For one edit alone, its place is its position. Two runs of edits, one after the other in time and
//! each in order of place, are merged like this:
//! - An *early* edit moves up by one for each late `Put` before it, which now has a hole waiting.
//! - A *late* edit moves up by one for each early `Delete` before it, which has left a hole.
//!
//! ```text
//! early    Put at 1, Delete at 4           merged    Put at 0      late
//! late     Put at 0, Delete at 6                     Put at 2      early, after one late Put
//!                                                    Delete at 5   the same
//!                                                    Delete at 7   late, after one early Delete
//! ```
//!
//! If a round deletes a word that it has put, the two edits have one place, and the `Put` is first.

use bytemuck::{Pod, Zeroable};
use std::hint::select_unpredictable;

const PLACE_SHIFT: u32 = 32;

/// ```text
/// │ place, 32 bits │ time, 31 bits │ 1 for a Delete │
/// ```
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Edit(u64);

/// A number of places, in the bits where an `Edit` has them.
type Distance = u64;

impl Edit {
    #[inline(always)]
    pub(super) fn new(is_delete: bool, position: u32, time: u32) -> Self {
        Self(u64::from(position) << PLACE_SHIFT | u64::from(time << 1) | u64::from(is_delete))
    }

    pub(super) fn place(self) -> u32 {
        (self.0 >> PLACE_SHIFT) as u32
    }

    /// How many steps other than `Delete`s come before it.
    pub(super) fn time(self) -> u32 {
        self.0 as u32 >> 1
    }

    pub(super) fn is_delete(self) -> bool {
        self.0 & 1 == 1
    }

    fn moved(self, distance: Distance) -> Self {
        Self(self.0 + distance)
    }

    /// One place if it is a `Delete`.
    fn if_delete(self) -> Distance {
        (self.0 & 1) << PLACE_SHIFT
    }

    /// One place if it is a `Put`.
    fn if_put(self) -> Distance {
        (!self.0 & 1) << PLACE_SHIFT
    }
}

/// Both have been moved. On a tie, a late `Put` goes first, and a late `Delete` goes last.
fn is_before(early: Edit, late: Edit) -> bool {
    early.place() < late.place() + u32::from(late.is_delete())
}

/// Takes `edits` in order of time, and leaves them in order of place. `spare` is as long.
pub(super) fn place(edits: &mut [Edit], spare: &mut [Edit]) {
    assert_eq!(edits.len(), spare.len());
    let len = edits.len();
    let mut from = edits;
    let mut to = spare;
    let mut is_in_spare = false;

    let mut width = 1;
    while width < len {
        for (runs, merged) in from.chunks(2 * width).zip(to.chunks_mut(2 * width)) {
            let (early, late) = runs.split_at(width.min(runs.len()));
            if late.len() == early.len() {
                merge_from_both_ends(early, late, merged);
            } else {
                merge(early, late, merged);
            }
        }
        std::mem::swap(&mut from, &mut to);
        is_in_spare = !is_in_spare;
        width *= 2;
    }

    if is_in_spare {
        to.copy_from_slice(from);
    }
}

/// How far a merge has come from the start of both runs.
#[derive(Default)]
struct Front {
    early_taken: usize,
    late_taken: usize,
    /// Among the edits that have been taken.
    early_deletes: Distance,
    late_puts: Distance,
}

impl Front {
    /// Takes the first edit that is left. Neither run may be used up.
    #[inline(always)]
    fn take(&mut self, early: &[Edit], late: &[Edit]) -> Edit {
        let early = early[self.early_taken].moved(self.late_puts);
        let late = late[self.late_taken].moved(self.early_deletes);
        let takes_early = is_before(early, late);

        self.early_taken += usize::from(takes_early);
        self.late_taken += usize::from(!takes_early);
        self.early_deletes += select_unpredictable(takes_early, early.if_delete(), 0);
        self.late_puts += select_unpredictable(takes_early, 0, late.if_put());
        select_unpredictable(takes_early, early, late)
    }
}

/// How far a merge has come from the end of both runs.
struct Back {
    early_left: usize,
    late_left: usize,
    /// Among the edits that are left.
    early_deletes: Distance,
    late_puts: Distance,
}

impl Back {
    #[inline(always)]
    fn new(early: &[Edit], late: &[Edit]) -> Self {
        Self {
            early_left: early.len(),
            late_left: late.len(),
            early_deletes: early.iter().map(|edit| edit.if_delete()).sum(),
            late_puts: late.iter().map(|edit| edit.if_put()).sum(),
        }
    }

    /// Takes the last edit that is left. Neither run may be used up.
    #[inline(always)]
    fn take(&mut self, early: &[Edit], late: &[Edit]) -> Edit {
        let early = early[self.early_left - 1];
        let late = late[self.late_left - 1];

        // This is what `Front` would compare, with all the other edits behind it.
        let other_puts = self.late_puts - late.if_put();
        let other_deletes = self.early_deletes - early.if_delete();
        let takes_late = is_before(early.moved(other_puts), late.moved(other_deletes));
        let taken = select_unpredictable(
            takes_late,
            late.moved(self.early_deletes),
            early.moved(self.late_puts),
        );

        self.early_left -= usize::from(!takes_late);
        self.late_left -= usize::from(takes_late);
        self.early_deletes = select_unpredictable(takes_late, self.early_deletes, other_deletes);
        self.late_puts = select_unpredictable(takes_late, other_puts, self.late_puts);
        taken
    }
}

fn merge(early: &[Edit], late: &[Edit], merged: &mut [Edit]) {
    let mut front = Front::default();
    let mut len = 0;
    while front.early_taken < early.len() && front.late_taken < late.len() {
        merged[len] = front.take(early, late);
        len += 1;
    }

    let early = early[front.early_taken..]
        .iter()
        .map(|edit| edit.moved(front.late_puts));
    let late = late[front.late_taken..]
        .iter()
        .map(|edit| edit.moved(front.early_deletes));
    for (room, edit) in merged[len..].iter_mut().zip(early.chain(late)) {
        *room = edit;
    }
}

/// As `merge`, for runs of one length. Each end takes half of the edits, so neither uses a run up
/// too soon, and the processor works on the two at once.
#[inline(always)]
fn merge_from_both_ends(early: &[Edit], late: &[Edit], merged: &mut [Edit]) {
    let mut front = Front::default();
    let mut back = Back::new(early, late);
    let (first_half, second_half) = merged.split_at_mut(early.len());

    for (first, last) in first_half.iter_mut().zip(second_half.iter_mut().rev()) {
        *first = front.take(early, late);
        *last = back.take(early, late);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::random::Random;

    /// The place and the time of each edit, found on a vector in which deleted words stay.
    fn placed_plainly(len: usize, edits: &[Edit]) -> Vec<(u32, u32)> {
        // For each word, the times of the edits that land on it, and whether it is still there.
        let mut list = vec![(Vec::new(), true); len];
        for edit in edits {
            let mut live = (0..list.len()).filter(|&at| list[at].1);
            if edit.is_delete() {
                let at = live.nth(edit.place() as usize).unwrap();
                list[at].0.push(edit.time());
                list[at].1 = false;
            } else {
                let previous = live.take(edit.place() as usize).last();
                list.insert(previous.map_or(0, |at| at + 1), (vec![edit.time()], true));
            }
        }

        let places = (0..).zip(list);
        places
            .flat_map(|(place, (times, _))| times.into_iter().map(move |time| (place, time)))
            .collect()
    }

    #[test]
    fn edits_land_where_they_do_in_a_vector() {
        let mut random = Random::new(1);
        for count in (0..70).chain([128, 255, 600]).cycle().take(400) {
            let first_len = random.pick(&[0, 1, 5, 300]);
            let mut len = first_len as u64;
            let mut edits = Vec::new();
            for time in 0..count {
                let is_delete = len > 0 && random.one_in(2);
                len += u64::from(!is_delete);
                let anywhere = random.below(len);
                let position = random.pick(&[0, len - 1, anywhere, anywhere]);
                len -= u64::from(is_delete);
                edits.push(Edit::new(is_delete, position as u32, time));
            }

            let expected = placed_plainly(first_len, &edits);
            let mut spare = edits.clone();
            place(&mut edits, &mut spare);

            assert_eq!(
                Vec::from_iter(edits.iter().map(|edit| (edit.place(), edit.time()))),
                expected
            );
        }
    }
}
