//! A stretch's commands in eight bytes each, with words as numbers and indexes as positions.

use crate::solve::support::pages::{Fits, Pages, Plain};

const FLAG: u32 = 1 << 31;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Delete { position: u32 },
    Put { word: u32, position: u32 },
    Swap(u32, u32),
    Replace { new: u32, old: u32 },
    Sort,
}

/// An action, packed so that passes over the log need no branch on its kind.
///
/// The first half is always a word, if only word 0. The second is a word if it bears `FLAG`, and a
/// position otherwise. `FLAG` on the first half says that its word enters the list.
#[derive(Clone, Copy)]
pub(super) struct Step(u32, u32);

// SAFETY: it is two integers.
unsafe impl Plain for Step {}

/// The position of `Sort`, which no list reaches.
const NOWHERE: u32 = FLAG - 1;

impl Step {
    #[inline(always)]
    pub(super) fn new(action: Action) -> Self {
        match action {
            Action::Delete { position } => Self(0, position),
            Action::Put { word, position } => Self(word | FLAG, position),
            Action::Swap(a, b) => Self(a, b | FLAG),
            Action::Replace { new, old } => Self(new | FLAG, old | FLAG),
            Action::Sort => Self(0, NOWHERE),
        }
    }

    #[inline(always)]
    pub(super) fn action(self) -> Action {
        match (self.adds_word(), self.looks_up(), self.word(), self.operand()) {
            (false, false, _, NOWHERE) => Action::Sort,
            (false, false, _, position) => Action::Delete { position },
            (true, false, word, position) => Action::Put { word, position },
            (false, true, a, b) => Action::Swap(a, b),
            (true, true, new, old) => Action::Replace { new, old },
        }
    }

    pub(super) fn word(self) -> u32 {
        self.0 & !FLAG
    }

    pub(super) fn operand(self) -> u32 {
        self.1 & !FLAG
    }

    pub(super) fn adds_word(self) -> bool {
        self.0 >= FLAG
    }

    /// Whether `operand` is a word to find.
    pub(super) fn looks_up(self) -> bool {
        self.1 >= FLAG
    }

    pub(super) fn is_swap(self) -> bool {
        self.looks_up() & !self.adds_word()
    }

    pub(super) fn is_sort(self) -> bool {
        self.1 == NOWHERE
    }

    /// The word that `operand` is, or else word 0.
    pub(super) fn sought(self) -> u32 {
        self.operand() * u32::from(self.looks_up())
    }

    #[inline(always)]
    pub(super) fn renumbered(self, numbers: &[u32]) -> Self {
        let sought = numbers[self.sought() as usize] | FLAG;
        let second = std::hint::select_unpredictable(self.looks_up(), sought, self.1);
        Self(self.0 & FLAG | numbers[self.word() as usize], second)
    }
}

/// Drops each `Swap` that a `Sort` undoes before any `Delete` could see it.
pub(super) fn drop_undone_swaps(log: &mut [Step]) -> &[Step] {
    let (mut first_kept, mut is_undone) = (log.len(), false);
    for at in (0..log.len()).rev() {
        let step = log[at];
        is_undone = step.is_sort() | is_undone & (step.adds_word() | step.looks_up());
        log[first_kept - 1] = step;
        first_kept -= usize::from(!(is_undone & step.is_swap()));
    }
    &log[first_kept..]
}

/// A bit for each of `count` words, set for all that `log` looks up. Empty if it looks up none.
pub(super) fn sought_words(log: &[Step], count: usize) -> Fits<Pages<u64>> {
    if !log.iter().any(|step| step.looks_up()) {
        return Ok(Pages::default());
    }
    let mut bits = Pages::zeroed(count.div_ceil(64))?;
    for step in log {
        for (word, is_sought) in [(step.word(), step.is_swap()), (step.sought(), step.looks_up())] {
            bits[word as usize / 64] |= u64::from(is_sought) << (word % 64);
        }
    }
    Ok(bits)
}

#[cfg(test)]
mod tests {
    use super::*;
    use Action::{Delete, Put, Replace, Sort, Swap};

    #[test]
    fn each_action_survives_packing_and_only_its_words_are_renumbered() {
        for (before, after) in [
            (Delete { position: 1_999_999_999 }, Delete { position: 1_999_999_999 }),
            (Put { word: 1, position: 2 }, Put { word: 8, position: 2 }),
            (Swap(0, 2), Swap(7, 9)),
            (Replace { new: 2, old: 1 }, Replace { new: 9, old: 8 }),
            (Sort, Sort),
        ] {
            assert_eq!(Step::new(before).action(), before);
            assert_eq!(Step::new(before).renumbered(&[7, 8, 9]).action(), after);
        }
    }

    #[test]
    fn a_swap_stays_if_a_delete_or_the_answer_can_see_it() {
        let (delete, put) = (Delete { position: 0 }, Put { word: 5, position: 0 });
        let replace = Replace { new: 6, old: 7 };
        let mut log =
            [Swap(0, 1), delete, Swap(2, 3), put, replace, Sort, Swap(4, 64)].map(Step::new);
        let kept = drop_undone_swaps(&mut log);
        let actions = Vec::from_iter(kept.iter().map(|step| step.action()));
        assert_eq!(actions, [Swap(0, 1), delete, put, replace, Sort, Swap(4, 64)]);
        assert_eq!(sought_words(kept, 65).unwrap()[..], [0b1001_0011, 1]);
        assert!(sought_words(&kept[1..3], 65).unwrap().is_empty());
    }
}
