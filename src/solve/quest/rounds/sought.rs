//! The words that a round looks up, and the *numbers* that it gives to all its words.
//!
//! The words that are sought come first, in the order of their ranks, so that tables of them are
//! small. Any other word's number is its rank, plus the count of the sought words.
//!
//! ```text
//! steps      Swap 70 9    Replace 5 70    Put 9    Put 41
//! sought     9 70
//! numbers    Swap 1 0     Replace 7 1     Put 0    Put 43
//! ```

use super::subset::Subset;
use crate::solve::buffer::Fits;
use crate::solve::quest::step::Step;
use std::hint::select_unpredictable;

/// So many steps take as long to number as a word takes to come from memory.
const PREFETCH_STEPS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Sought<'r> {
    /// In order.
    ranks: &'r [u32],
}

impl<'r> Sought<'r> {
    /// Gives the words of `steps` their numbers. `room` has a place for each look-up, and one more.
    #[inline(always)]
    pub(super) fn by_sorting(steps: &mut [Step], room: &'r mut [u32]) -> Self {
        let mut len = 0;
        for step in steps.iter() {
            room[len] = step.word();
            len += usize::from(step.is_swap());
            room[len] = step.second_word();
            len += usize::from(step.looks_up());
        }
        room[..len].sort_unstable();

        let count = remove_repeats(&mut room[..len]);
        let ranks = &room[..count];
        for step in steps {
            *step = step.renumbered(|rank| {
                let below = ranks.partition_point(|&other| other < rank);
                let is_sought = ranks.get(below) == Some(&rank);
                select_unpredictable(is_sought, below as u32, count as u32 + rank)
            });
        }
        Self { ranks }
    }

    /// The same through `subset`, which is left holding the words that are sought. That takes less
    /// time for each step, and some for each rank that there is.
    #[inline(always)]
    pub(super) fn by_marking(
        steps: &mut [Step],
        room: &'r mut [u32],
        subset: &mut Subset,
    ) -> Fits<Self> {
        subset.clear()?;
        for (at, step) in steps.iter().enumerate() {
            prefetch_words(subset, steps.get(at + PREFETCH_STEPS));
            subset.insert_if(step.is_swap(), step.word());
            subset.insert_if(step.looks_up(), step.second_word());
        }

        let count = subset.number();
        for at in 0..steps.len() {
            prefetch_words(subset, steps.get(at + PREFETCH_STEPS));
            steps[at] = steps[at].renumbered(|rank| {
                let number = select_unpredictable(
                    subset.contains(rank),
                    subset.number_of(rank),
                    count + rank,
                );
                // This lists the sought ranks. Any other word goes to the spare entry.
                room[number.min(count) as usize] = rank;
                number
            });
        }
        Ok(Self {
            ranks: &room[..count as usize],
        })
    }

    pub(super) fn len(self) -> usize {
        self.ranks.len()
    }

    pub(super) fn ranks(self) -> &'r [u32] {
        self.ranks
    }

    /// The rank of the word with this `number`.
    #[inline(always)]
    pub(super) fn rank_of(self, number: u32) -> u32 {
        let is_sought = (number as usize) < self.len();
        let if_sought = self.ranks.get(number as usize * usize::from(is_sought));
        let otherwise = number.wrapping_sub(self.len() as u32);
        select_unpredictable(is_sought, if_sought.copied().unwrap_or(0), otherwise)
    }
}

#[inline(always)]
fn prefetch_words(subset: &Subset, step: Option<&Step>) {
    if let Some(step) = step {
        subset.prefetch(step.word());
        subset.prefetch(step.second_word());
    }
}

/// Moves the different ones among the sorted `ranks` to the start, and returns how many they are.
#[inline(always)]
fn remove_repeats(ranks: &mut [u32]) -> usize {
    let mut count = ranks.len().min(1);
    for at in 1..ranks.len() {
        let is_new = ranks[at] != ranks[count - 1];
        ranks[count] = ranks[at];
        count += usize::from(is_new);
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::quest::step::Action::{Put, Replace, Swap};

    #[test]
    fn sorting_and_marking_give_the_same_numbers() {
        let put = |word| Put { word, position: 3 };
        let steps = [Swap(70, 9), Replace { new: 5, old: 70 }, put(9), put(41)].map(Step::new);
        let expected = [Swap(1, 0), Replace { new: 7, old: 1 }, put(0), put(43)];

        for marks in [false, true] {
            let mut steps = steps;
            let room = &mut [0; 4];
            let sought = match marks {
                true => Sought::by_marking(&mut steps, room, &mut Subset::new(71)).unwrap(),
                false => Sought::by_sorting(&mut steps, room),
            };

            assert_eq!(steps.map(Step::action), expected);
            assert_eq!(
                [0, 1, 7, 43].map(|number| sought.rank_of(number)),
                [9, 70, 5, 41]
            );
        }
    }
}
