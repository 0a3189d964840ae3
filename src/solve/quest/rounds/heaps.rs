//! The steps of a round, played on a pairing heap of slots for each sought word.
//!
//! Slots are numbered in the order of the list, so the top of a heap is its word's first copy.
//! `Put` pushes a slot, and `Swap` and `Replace` move tops from heap to heap. `Delete` does
//! nothing: a slot knows its time of death, and is dropped when it is met after that.

use super::slots::{Slot, Slots, NONE};
use crate::solve::quest::step::{Action, Step};
use crate::solve::text::simd::{ahead, prefetch};
use std::hint::select_unpredictable;

/// A step's slots are fetched this many steps ahead, and its words twice as many.
const PREFETCH_STEPS: usize = 8;

pub(super) struct Heaps<'r> {
    /// For each sought word, its first slot.
    tops: &'r mut [u32],
    slots: &'r mut [Slot],
}

impl<'r> Heaps<'r> {
    /// Puts each old copy of a sought word in its heap. `tops` has an entry for each such word, and
    /// a spare one.
    #[inline(always)]
    pub(super) fn new(tops: &'r mut [u32], slots: &'r mut Slots) -> Self {
        let (slots, origins) = slots.split_mut();
        let spare = tops.len() - 1;
        tops.fill(NONE);

        // A chain of children, each later than its parent, is a heap.
        for (number, (slot, origin)) in slots.iter_mut().zip(origins).enumerate().rev() {
            let is_copy = origin.is_old() & (slot.word != NONE);
            let top = &mut tops[select_unpredictable(is_copy, slot.word as usize, spare)];
            slot.child = select_unpredictable(is_copy, *top, NONE);
            *top = number as u32;
        }

        Self {
            tops: &mut tops[..spare],
            slots,
        }
    }

    /// `steps` has no `Delete`, and a `Put` has its slot for a position.
    #[inline(always)]
    pub(super) fn play(&mut self, steps: &[Step]) {
        for (now, step) in steps.iter().enumerate() {
            if let Some([near, far]) = ahead(steps, now, PREFETCH_STEPS) {
                self.prefetch(near, far);
            }

            match step.action() {
                Action::Put {
                    word,
                    position: slot,
                } => self.push(word, slot),
                Action::Replace { new, old } => self.replace(new, old, now as u32),
                Action::Swap(a, b) => self.swap(a, b, now as u32),
                Action::Delete { .. } | Action::Sort => unreachable!("it is no step of a round"),
            }
        }
    }

    #[inline(always)]
    fn prefetch(&self, near: Step, far: Step) {
        prefetch(self.tops, far.word() as usize);
        prefetch(self.tops, far.second_word() as usize);

        let last_word = self.tops.len() - 1;
        let top_of = |word: u32| self.tops[last_word.min(word as usize)];
        let second_slot =
            select_unpredictable(near.looks_up(), top_of(near.second_word()), near.operand());
        prefetch(self.slots, top_of(near.word()) as usize);
        prefetch(self.slots, second_slot as usize);
    }

    #[inline(always)]
    fn replace(&mut self, new: u32, old: u32, now: u32) {
        if let Some(slot) = self.first(old, now) {
            self.pop(old);
            self.push(new, slot);
        }
    }

    #[inline(always)]
    fn swap(&mut self, a: u32, b: u32, now: u32) {
        let (Some(slot_of_a), Some(slot_of_b)) = (self.first(a, now), self.first(b, now)) else {
            return;
        };
        if a != b {
            self.pop(a);
            self.pop(b);
            self.push(a, slot_of_b);
            self.push(b, slot_of_a);
        }
    }

    /// The slot of the first copy of `word` at the time `now`.
    #[inline(always)]
    fn first(&mut self, word: u32, now: u32) -> Option<u32> {
        loop {
            let top = self.tops[word as usize];
            if self.slots.get(top as usize)?.death > now {
                return Some(top);
            }
            self.pop(word);
        }
    }

    /// Puts `word` in `slot`, which is in no heap.
    #[inline(always)]
    fn push(&mut self, word: u32, slot: u32) {
        self.slots[slot as usize].word = word;
        if let Some(&top) = self.tops.get(word as usize) {
            self.tops[word as usize] = self.meld(top, slot);
        }
    }

    /// Takes the top off the heap of `word`.
    #[inline(always)]
    fn pop(&mut self, word: u32) {
        let top = self.tops[word as usize];
        let child = std::mem::replace(&mut self.slots[top as usize].child, NONE);
        self.tops[word as usize] = match self.slots.get(child as usize) {
            Some(first) if first.sibling != NONE => self.meld_siblings(child),
            _ => child,
        };
    }

    /// Makes one heap of `first` and its siblings: in pairs from the left, and then those from the
    /// right. That keeps the time of a `pop` logarithmic, on average over any steps.
    #[inline(always)]
    fn meld_siblings(&mut self, mut first: u32) -> u32 {
        let mut last_pair = NONE;
        while first != NONE {
            let second = self.slots[first as usize].sibling;
            let next = self
                .slots
                .get(second as usize)
                .map_or(NONE, |slot| slot.sibling);
            let pair = self.meld(first, second);
            self.slots[pair as usize].sibling = last_pair;
            last_pair = pair;
            first = next;
        }

        let mut top = NONE;
        while last_pair != NONE {
            let earlier_pair = std::mem::replace(&mut self.slots[last_pair as usize].sibling, NONE);
            top = self.meld(last_pair, top);
            last_pair = earlier_pair;
        }
        top
    }

    /// Makes one heap of two, and returns its top. One of them may be `NONE`.
    #[inline(always)]
    fn meld(&mut self, a: u32, b: u32) -> u32 {
        let top = a.min(b);
        let below = a.max(b);
        if below != NONE {
            self.slots[below as usize].sibling = self.slots[top as usize].child;
            self.slots[top as usize].child = below;
        }
        top
    }
}
