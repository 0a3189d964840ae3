//! The length of the list, which is known before any command is played.
//!
//! Whether a `Put` or a `Delete` is obeyed depends on that length alone. So each index becomes a
//! position as it is read, and the commands that are skipped go no further.

use super::rules::Rules;
use super::step::Step;
use std::hint::select_unpredictable;

/// Keeps positions, and the numbers of words, within 31 bits.
pub(super) const MAX_WORDS: usize = 2_000_000_000;
/// `Delete -1` has the lowest index that any list obeys, and a `Put` at `MAX_WORDS + 1` the
/// highest.
const MIN_INDEX: i64 = -1;
const TOO_HIGH_INDEX: i64 = MAX_WORDS as i64 + 2;

/// What a step holds for `index` until that becomes a position: the index, shifted so that it is
/// not negative. None if no list obeys that index.
#[inline(always)]
pub(super) fn stored_index(index: i64) -> Option<u32> {
    let is_possible = (MIN_INDEX..TOO_HIGH_INDEX).contains(&index);
    is_possible.then_some((index - MIN_INDEX) as u32)
}

#[derive(Default)]
pub(super) struct Length {
    now: usize,
    /// The greatest that it has been.
    peak: usize,
}

/// The list has exceeded `MAX_WORDS`.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct TooLong {
    /// How many `Put`s came before the one that did it, among the steps last given.
    pub(super) earlier_puts: usize,
}

impl Length {
    pub(super) fn now(&self) -> usize {
        self.now
    }

    pub(super) fn peak(&self) -> usize {
        self.peak
    }

    /// Adds words of the first line.
    pub(super) fn add(&mut self, words: usize) -> Result<(), TooLong> {
        self.now += words;
        self.peak = self.now;
        if self.now > MAX_WORDS {
            return Err(TooLong { earlier_puts: 0 });
        }
        Ok(())
    }

    /// Turns the indexes in `steps` into positions. The steps that are obeyed move to the start,
    /// and it returns how many they are.
    pub(super) fn resolve_indexes(
        &mut self,
        rules: Rules,
        steps: &mut [Step],
    ) -> Result<usize, TooLong> {
        let mut kept = 0;
        let mut earlier_puts = 0;

        // The kinds of steps come in any order, so nothing here branches on one. Every step is
        // written, and one that is skipped is then overwritten by the next.
        for at in 0..steps.len() {
            let step = steps[at];
            let index = i64::from(step.operand()) + MIN_INDEX;
            let (position, is_obeyed) = rules.position(step.is_put(), index, self.now);
            steps[kept] =
                select_unpredictable(step.is_edit(), step.with_position(position as u32), step);
            kept += usize::from(is_obeyed | !step.is_edit());

            self.now += usize::from(is_obeyed & step.is_put());
            self.now -= usize::from(is_obeyed & step.is_delete());
            self.peak = self.peak.max(self.now);
            if self.now > MAX_WORDS {
                return Err(TooLong { earlier_puts });
            }
            earlier_puts += usize::from(step.is_put());
        }
        Ok(kept)
    }
}

#[cfg(test)]
mod tests {
    use super::super::step::Action::{self, Delete, Put, Sort};
    use super::*;

    fn put(index: i64) -> Action {
        let position = stored_index(index).unwrap();
        Put { word: 0, position }
    }

    fn delete(index: i64) -> Action {
        let position = stored_index(index).unwrap();
        Delete { position }
    }

    fn follow(len: usize, actions: &[Action]) -> Result<Vec<Action>, TooLong> {
        let mut length = Length::default();
        length.add(len)?;
        let mut steps = Vec::from_iter(actions.iter().copied().map(Step::new));
        let kept = length.resolve_indexes(Rules::default(), &mut steps)?;
        Ok(steps[..kept].iter().map(|step| step.action()).collect())
    }

    #[test]
    fn indexes_become_positions_and_skipped_steps_go() {
        let actions = [
            put(4),
            put(3),
            delete(2),
            delete(1),
            Sort,
            put(0),
            delete(-1),
        ];
        let expected = [
            Put {
                word: 0,
                position: 2,
            },
            Delete { position: 2 },
            Sort,
            Delete { position: 0 },
        ];
        assert_eq!(follow(2, &actions).unwrap(), expected);
    }

    #[test]
    fn the_list_may_reach_its_limit_and_not_exceed_it() {
        let append = put(MAX_WORDS as i64 + 1);
        let mut actions = vec![put(1), delete(0), append, put(1)];
        assert_eq!(follow(MAX_WORDS - 1, &actions).unwrap().len(), 3);

        actions.push(append);
        assert_eq!(
            follow(MAX_WORDS - 1, &actions),
            Err(TooLong { earlier_puts: 3 })
        );
        assert!(follow(MAX_WORDS + 1, &[]).is_err());
    }
}
