//! The *log* of a stretch: its commands as *steps* of eight bytes, with numbers for words.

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
#[repr(C)]
pub(super) struct Step(u32, u32);

// SAFETY: it is two integers.
unsafe impl bytemuck::Pod for Step {}
// SAFETY: as above.
unsafe impl bytemuck::Zeroable for Step {}

/// Stands where a position would, and is one that no list reaches.
const SORT: u32 = FLAG - 1;

impl Step {
    #[inline(always)]
    pub(super) fn new(action: Action) -> Self {
        match action {
            Action::Delete { position } => Self(0, position),
            Action::Put { word, position } => Self(word | FLAG, position),
            Action::Swap(a, b) => Self(a, b | FLAG),
            Action::Replace { new, old } => Self(new | FLAG, old | FLAG),
            Action::Sort => Self(0, SORT),
        }
    }

    #[inline(always)]
    pub(super) fn action(self) -> Action {
        match (
            self.adds_word(),
            self.looks_up(),
            self.word(),
            self.operand(),
        ) {
            (false, false, _, SORT) => Action::Sort,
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
        self.1 == SORT
    }

    /// The word that `operand` is, or else word 0.
    pub(super) fn sought(self) -> u32 {
        self.operand() * u32::from(self.looks_up())
    }

    /// The same `Delete` or `Put` at another position.
    pub(super) fn at(self, position: u32) -> Self {
        Self(self.0, position)
    }

    /// `numbers` has word 0 at least.
    #[inline(always)]
    pub(super) fn renumbered(self, numbers: &[u32]) -> Self {
        let sought = numbers[self.sought() as usize] | FLAG;
        let second = std::hint::select_unpredictable(self.looks_up(), sought, self.1);
        Self(self.0 & FLAG | numbers[self.word() as usize], second)
    }
}

/// Whether `log` has a `Sort` before any `Delete`. None if it has neither.
pub(super) fn sorts_first(log: &[Step]) -> Option<bool> {
    log.iter()
        .find(|step| !step.adds_word() && !step.looks_up())
        .map(|step| step.is_sort())
}

/// Drops each `Swap` that a `Sort` undoes before any `Delete` could see it. `is_undone` says
/// whether the steps after `log` sort first.
pub(super) fn drop_undone_swaps(log: &mut [Step], mut is_undone: bool) -> &mut [Step] {
    let mut first_kept = log.len();
    for at in (0..log.len()).rev() {
        let step = log[at];
        is_undone = step.is_sort() | is_undone & (step.adds_word() | step.looks_up());
        log[first_kept - 1] = step;
        first_kept -= usize::from(!(is_undone & step.is_swap()));
    }
    &mut log[first_kept..]
}

#[cfg(test)]
mod tests {
    use super::*;
    use Action::{Delete, Put, Replace, Sort, Swap};

    #[test]
    fn each_action_survives_packing_and_only_its_words_are_renumbered() {
        for (before, after) in [
            (
                Delete {
                    position: 1_999_999_999,
                },
                Delete {
                    position: 1_999_999_999,
                },
            ),
            (
                Put {
                    word: 1,
                    position: 2,
                },
                Put {
                    word: 8,
                    position: 2,
                },
            ),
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
        let (delete, put) = (
            Delete { position: 0 },
            Put {
                word: 5,
                position: 0,
            },
        );
        let replace = Replace { new: 6, old: 7 };
        let mut log = [
            Swap(0, 1),
            delete,
            Swap(2, 3),
            put,
            replace,
            Sort,
            Swap(4, 64),
        ]
        .map(Step::new);
        assert_eq!(
            [0, 2, 6].map(|at| sorts_first(&log[at..])),
            [Some(false), Some(true), None]
        );
        let kept = drop_undone_swaps(&mut log, false);
        let actions = Vec::from_iter(kept.iter().map(|step| step.action()));
        assert_eq!(
            actions,
            [Swap(0, 1), delete, put, replace, Sort, Swap(4, 64)]
        );
        assert_eq!(drop_undone_swaps(kept, true).len(), 5);
    }
}
