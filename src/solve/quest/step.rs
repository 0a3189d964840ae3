//! A command as a *step* of eight bytes, with numbers for its words.
//!
//! What the numbers stand for changes as a step goes through the solver:
//!
//! ```text
//!                   a word is                         a position is
//! being parsed      its index in the chunk's spans    the index, as `stored_index` has it
//! parsed            its record in the chunk           the same
//! in the log        the same                          the position in the list
//! read from it      its rank                          the same
//! in a round        its number, as `Sought` has it    for a `Put`, its slot
//! ```

use bytemuck::{Pod, Zeroable};
use std::hint::select_unpredictable;

const FLAG: u32 = 1 << 31;
/// A position that no list reaches, which marks a `Sort`.
const SORT: u32 = FLAG - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Delete { position: u32 },
    Put { word: u32, position: u32 },
    Swap(u32, u32),
    Replace { new: u32, old: u32 },
    Sort,
}

/// An action, packed so that a pass over many needs no branch on their kind.
///
/// ```text
///            first            second
/// Delete     0                position
/// Put        FLAG │ word      position
/// Swap       a                FLAG │ b
/// Replace    FLAG │ new       FLAG │ old
/// Sort       0                SORT
/// ```
///
/// So the first flag says that a word enters the list, and the second that one is looked up.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Step {
    first: u32,
    second: u32,
}

impl Step {
    #[inline(always)]
    pub(super) fn new(action: Action) -> Self {
        let [first, second] = match action {
            Action::Delete { position } => [0, position],
            Action::Put { word, position } => [FLAG | word, position],
            Action::Swap(a, b) => [a, FLAG | b],
            Action::Replace { new, old } => [FLAG | new, FLAG | old],
            Action::Sort => [0, SORT],
        };
        Self { first, second }
    }

    #[inline(always)]
    pub(super) fn action(self) -> Action {
        let word = self.word();
        let operand = self.operand();
        match (self.adds_word(), self.looks_up()) {
            (false, false) if self.is_sort() => Action::Sort,
            (false, false) => Action::Delete { position: operand },
            (true, false) => Action::Put {
                word,
                position: operand,
            },
            (false, true) => Action::Swap(word, operand),
            (true, true) => Action::Replace {
                new: word,
                old: operand,
            },
        }
    }

    /// The first word, or 0 if it has none.
    pub(super) fn word(self) -> u32 {
        self.first & !FLAG
    }

    /// The second word, or else the position.
    pub(super) fn operand(self) -> u32 {
        self.second & !FLAG
    }

    /// The second word, or 0 if it has none.
    pub(super) fn second_word(self) -> u32 {
        self.operand() * u32::from(self.looks_up())
    }

    /// Whether it is a `Put` or a `Replace`.
    pub(super) fn adds_word(self) -> bool {
        self.first >= FLAG
    }

    /// Whether it is a `Swap` or a `Replace`.
    pub(super) fn looks_up(self) -> bool {
        self.second >= FLAG
    }

    /// Whether it names a word.
    pub(super) fn has_word(self) -> bool {
        self.adds_word() | self.looks_up()
    }

    /// How many words it looks up.
    pub(super) fn look_up_count(self) -> usize {
        usize::from(self.looks_up()) + usize::from(self.is_swap())
    }

    /// Whether it is a `Put` or a `Delete`.
    pub(super) fn is_edit(self) -> bool {
        self.second < SORT
    }

    pub(super) fn is_put(self) -> bool {
        self.is_edit() & self.adds_word()
    }

    pub(super) fn is_delete(self) -> bool {
        self.is_edit() & !self.adds_word()
    }

    pub(super) fn is_swap(self) -> bool {
        self.looks_up() & !self.adds_word()
    }

    pub(super) fn is_sort(self) -> bool {
        self.second == SORT
    }

    /// The same `Put` or `Delete` at another position.
    pub(super) fn with_position(self, position: u32) -> Self {
        Self {
            second: position,
            ..self
        }
    }

    /// With these words in place of its own, as far as it has any.
    #[inline(always)]
    pub(super) fn with_words(self, first: u32, second: u32) -> Self {
        Self {
            first: (self.first & FLAG) | (first * u32::from(self.has_word())),
            second: select_unpredictable(self.looks_up(), FLAG | second, self.second),
        }
    }

    /// With a new number for each word. `number_of` is asked for word 0 where there is none.
    #[inline(always)]
    pub(super) fn renumbered(self, mut number_of: impl FnMut(u32) -> u32) -> Self {
        self.with_words(number_of(self.word()), number_of(self.second_word()))
    }
}

/// Drops each `Swap` whose effect a `Sort` undoes, taking a `Sort` to follow `steps[..sorted_len]`.
/// The other steps move to the start, and it returns how many they are.
///
/// Only a `Delete` lets the order of the list decide which words are in it. So a `Swap` matters
/// only if a `Delete` comes between it and the next `Sort`:
///
/// ```text
/// Swap   Delete   Swap      Put   Replace   Sort   Swap
/// kept            dropped                          kept
/// ```
pub(super) fn drop_undone_swaps(steps: &mut [Step], sorted_len: usize) -> usize {
    // It goes backwards, and gathers the steps that it keeps in `steps[first_kept..]`.
    let mut first_kept = sorted_len;
    let mut is_undone = true;
    for at in (0..sorted_len).rev() {
        let step = steps[at];
        is_undone = step.is_sort() | (is_undone & !step.is_delete());
        steps[first_kept - 1] = step;
        first_kept -= usize::from(!(is_undone & step.is_swap()));
    }

    steps.copy_within(first_kept.., 0);
    steps.len() - first_kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use Action::{Delete, Put, Replace, Sort, Swap};

    #[test]
    fn each_action_survives_packing_and_only_its_words_are_renumbered() {
        let position = 1_999_999_999;
        for (before, after) in [
            (Delete { position }, Delete { position }),
            (Put { word: 1, position }, Put { word: 8, position }),
            (Swap(0, 2), Swap(7, 9)),
            (Replace { new: 2, old: 1 }, Replace { new: 9, old: 8 }),
            (Sort, Sort),
        ] {
            let step = Step::new(before);
            assert_eq!(step.action(), before);
            assert_eq!(step.renumbered(|word| word + 7).action(), after);
        }
    }

    #[test]
    fn a_swap_stays_if_a_delete_or_a_later_command_can_see_it() {
        let position = 0;
        let delete = Delete { position };
        let put = Put { word: 5, position };
        let replace = Replace { new: 6, old: 7 };
        let actions = [
            Swap(0, 1),
            delete,
            Swap(2, 3),
            put,
            replace,
            Sort,
            Swap(4, 9),
        ];

        let mut steps = actions.map(Step::new);
        let len = drop_undone_swaps(&mut steps, 5);

        let kept = Vec::from_iter(steps[..len].iter().map(|step| step.action()));
        assert_eq!(kept, [Swap(0, 1), delete, put, replace, Sort, Swap(4, 9)]);
    }
}
