//! Where each `Put` and `Delete` of a round lands, found by a merge sort over time.
//!
//! Think of a list in which a deleted word leaves a hole, and a word that is yet to be put has one
//! waiting. Nothing ever moves in that list. An edit's **place** is its position there.
//!
//! An edit's **time** is how many steps other than `Delete`s come before it in the round.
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
const DELETE_BIT: u64 = 1 << 31;
const TIME_BITS: u64 = DELETE_BIT - 1;

/// ```text
/// a Put       │ place, 32 bits │ 0 │ time, 31 bits, inverted │
/// a Delete    │ place, 32 bits │ 1 │ time, 31 bits           │
/// ```
///
/// So at one place, a late `Put` is less than any early edit, and a late `Delete` is no less.
/// That is the order in which a merge must take them.
#[derive(Clone, Copy, PartialEq, PartialOrd, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Edit(u64);

/// A number of places, in the bits where an `Edit` has them.
type Distance = u64;

impl Edit {
    #[inline(always)]
    pub(super) fn new(is_delete: bool, position: u32, time: u32) -> Self {
        // For a `Put`, the exclusive or with `TIME_BITS` inverts the time.
        let kind = select_unpredictable(is_delete, DELETE_BIT, TIME_BITS);
        Self(u64::from(position) << PLACE_SHIFT | (kind ^ u64::from(time)))
    }

    pub(super) fn place(self) -> u32 {
        (self.0 >> PLACE_SHIFT) as u32
    }

    /// How many steps other than `Delete`s come before it.
    #[inline(always)]
    pub(super) fn time(self) -> u32 {
        let bits = if self.is_delete() { self.0 } else { !self.0 };
        (bits & TIME_BITS) as u32
    }

    pub(super) fn is_delete(self) -> bool {
        self.0 & DELETE_BIT != 0
    }

    fn moved(self, distance: Distance) -> Self {
        Self(self.0 + distance)
    }

    /// An edit that no `Put` at its place exceeds, and that every `Delete` there does.
    fn as_greatest_put(self) -> Self {
        Self(self.0 & !DELETE_BIT | TIME_BITS)
    }

    /// One place if it is a `Delete`. That bit lies just below those of the place.
    fn one_if_delete(self) -> Distance {
        2 * (self.0 & DELETE_BIT)
    }

    /// One place if it is a `Put`.
    fn one_if_put(self) -> Distance {
        2 * (!self.0 & DELETE_BIT)
    }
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
        // Short runs merge twice as fast if their width is a constant.
        match width {
            1 => merge_pairs(from, to, 1),
            2 => merge_pairs(from, to, 2),
            4 => merge_pairs(from, to, 4),
            _ => merge_long_pairs(from, to, width),
        }
        std::mem::swap(&mut from, &mut to);
        is_in_spare = !is_in_spare;
        width *= 2;
    }

    if is_in_spare {
        to.copy_from_slice(from);
    }
}

/// Out of line, so that its loop has all the registers.
#[inline(never)]
fn merge_long_pairs(from: &[Edit], to: &mut [Edit], width: usize) {
    merge_pairs(from, to, width);
}

/// Merges each two runs of `width` edits. The last ones may be shorter.
#[inline(always)]
fn merge_pairs(from: &[Edit], to: &mut [Edit], width: usize) {
    let mut pairs = from.chunks_exact(2 * width);
    let mut rooms = to.chunks_exact_mut(2 * width);
    for (pair, room) in pairs.by_ref().zip(rooms.by_ref()) {
        merge_from_both_ends(pair, room);
    }

    let rest = pairs.remainder();
    merge(rest, width.min(rest.len()), rooms.into_remainder());
}

/// How far a merge has come, from the start or from the end.
struct Cursor {
    /// The next edit of each run, as an index into both runs together.
    early: usize,
    late: usize,
    /// Among the edits that lie before the point that the merge has reached.
    early_deletes: Distance,
    late_puts: Distance,
}

impl Cursor {
    #[inline(always)]
    fn at_start(early_len: usize) -> Self {
        Self {
            early: 0,
            late: early_len,
            early_deletes: 0,
            late_puts: 0,
        }
    }

    #[inline(always)]
    fn at_end(runs: &[Edit], early_len: usize) -> Self {
        let (early, late) = runs.split_at(early_len);
        Self {
            early: early_len - 1,
            late: runs.len() - 1,
            early_deletes: early.iter().map(|edit| edit.one_if_delete()).sum(),
            late_puts: late.iter().map(|edit| edit.one_if_put()).sum(),
        }
    }

    /// Takes the first edit that is left. Neither run may be used up.
    #[inline(always)]
    fn take_first(&mut self, runs: &[Edit]) -> Edit {
        let early = runs[self.early].moved(self.late_puts);
        let late = runs[self.late].moved(self.early_deletes);
        let takes_late = late < early;

        self.early += usize::from(!takes_late);
        self.late += usize::from(takes_late);
        self.early_deletes += select_unpredictable(takes_late, 0, early.one_if_delete());
        self.late_puts += select_unpredictable(takes_late, late.one_if_put(), 0);
        select_unpredictable(takes_late, late, early)
    }

    /// Takes the last edit that is left. Neither run may be used up.
    #[inline(always)]
    fn take_last(&mut self, runs: &[Edit]) -> Edit {
        // Each is moved as if it were the last. If that gives both one place, an early `Delete` is
        // the last, and an early `Put` is not.
        let early = runs[self.early].moved(self.late_puts);
        let late = runs[self.late].moved(self.early_deletes);
        let takes_early = late.as_greatest_put() < early;

        self.early = self.early.wrapping_sub(usize::from(takes_early));
        self.late -= usize::from(!takes_early);
        self.early_deletes -= select_unpredictable(takes_early, early.one_if_delete(), 0);
        self.late_puts -= select_unpredictable(takes_early, 0, late.one_if_put());
        select_unpredictable(takes_early, early, late)
    }
}

/// The first `early_len` of `runs` are the early ones.
fn merge(runs: &[Edit], early_len: usize, merged: &mut [Edit]) {
    let mut cursor = Cursor::at_start(early_len);
    let mut len = 0;
    while cursor.early < early_len && cursor.late < runs.len() {
        merged[len] = cursor.take_first(runs);
        len += 1;
    }

    let early = runs[cursor.early..early_len]
        .iter()
        .map(|edit| edit.moved(cursor.late_puts));
    let late = runs[cursor.late..]
        .iter()
        .map(|edit| edit.moved(cursor.early_deletes));
    for (room, edit) in merged[len..].iter_mut().zip(early.chain(late)) {
        *room = edit;
    }
}

/// As `merge`, for two runs of one length. Each end takes half of the edits, so neither uses a run
/// up too soon, and the processor works on the two at once.
#[inline(always)]
fn merge_from_both_ends(runs: &[Edit], merged: &mut [Edit]) {
    let width = runs.len() / 2;
    let mut front = Cursor::at_start(width);
    let mut back = Cursor::at_end(runs, width);
    let front_sum = front.early + front.late;
    let back_sum = back.early + back.late;

    for taken in 0..width {
        // Each step moves one index of a cursor by one. So the late one follows from the sum that
        // the two began with, and needs no register.
        front.late = front_sum + taken - front.early;
        back.late = back_sum - taken - back.early;
        merged[taken] = front.take_first(runs);
        merged[2 * width - 1 - taken] = back.take_last(runs);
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
