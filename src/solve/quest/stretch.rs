//! A list, and the commands that have been read for it but not yet played.

use super::list::List;
use super::log::{drop_undone_swaps, sought_words, Step};
use crate::solve::io::error::Error;
use crate::solve::support::pages::{Fits, Pages};
use crate::solve::support::simd::widely;

/// Keeps positions, and the numbers of words, within 31 bits.
const MAX_WORDS: usize = 2_000_000_000;

#[derive(Default)]
pub(crate) struct Stretch {
    /// The words before the first step.
    list: Pages<u32>,
    log: Pages<Step>,
    /// The number of words after the last step, and the greatest on the way.
    len: usize,
    most_len: usize,
    has_sort: bool,
    has_look_up: bool,
    /// The last line that was read.
    line: u64,
}

impl Stretch {
    pub(super) fn starting_with(list: Pages<u32>) -> Self {
        Self { len: list.len(), most_len: list.len(), list, ..Self::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Without a `Sort`, words need only be told apart.
    pub(crate) fn needs_order(&self) -> bool {
        self.has_sort
    }

    /// Without a `Swap` or a `Replace`, equal words need not be known as such.
    pub(crate) fn looks_up(&self) -> bool {
        self.has_look_up
    }

    /// How many of `count` words the list must keep a number for.
    fn tracked(&self, count: usize) -> usize {
        count * usize::from(self.has_sort | self.has_look_up)
    }

    /// Notes what the coming `steps` will need of their words.
    pub(super) fn announce(&mut self, steps: &[Step]) {
        for step in steps {
            self.has_sort |= step.is_sort();
            self.has_look_up |= step.looks_up();
        }
    }

    /// About the bytes that it holds.
    pub(super) fn weight(&self) -> usize {
        size_of_val(&self.list[..]) + size_of_val(&self.log[..])
    }

    /// Adds `words` from `line` to the list, before any step.
    pub(super) fn extend_list(&mut self, words: &[u32], line: u64) -> Result<(), Error> {
        debug_assert!(self.log.is_empty());
        self.list.resize(self.len + words.len())?;
        self.list[self.len..].copy_from_slice(words);
        self.reach(self.list.len(), line)
    }

    /// Adds `steps` up to `line`, which leave `len` words. Theirs are places in `ids`.
    pub(super) fn extend_log(
        &mut self,
        steps: &[Step],
        ids: &[u32],
        len: usize,
        line: u64,
    ) -> Result<(), Error> {
        let had = self.log.len();
        self.log.resize(had + steps.len())?;
        for (logged, step) in self.log[had..].iter_mut().zip(steps) {
            *logged = step.renumbered(ids);
        }
        self.reach(len, line)
    }

    fn reach(&mut self, len: usize, line: u64) -> Result<(), Error> {
        (self.len, self.most_len, self.line) = (len, self.most_len.max(len), line);
        if len > MAX_WORDS {
            return Err(Error::invalid(
                line,
                "the list is past quest's limit of 2,000,000,000 words".into(),
            ));
        }
        Ok(())
    }

    pub(super) fn renumber(&mut self, numbers: &[u32]) {
        self.list.iter_mut().for_each(|word| *word = numbers[*word as usize]);
        self.log.iter_mut().for_each(|step| *step = step.renumbered(numbers));
    }

    /// The list after the last step. Its words are below `count`, and are ranks if there is a `Sort`.
    pub(super) fn play(mut self, count: usize) -> Fits<Pages<u32>> {
        self.log.shrink();
        let count = self.tracked(count);
        let log = drop_undone_swaps(&mut self.log);
        let mut list = List::new(self.list, count, sought_words(log, count)?)?;
        widely(
            #[inline(always)]
            || list.obey(log),
        )?;
        drop(self.log);
        list.take_words()
    }
}

/// What it takes to keep within a memory budget.
#[cfg(feature = "cli")]
impl Stretch {
    pub(crate) fn line(&self) -> u64 {
        self.line.max(1)
    }

    /// The greatest length that the list has.
    pub(crate) fn most_len(&self) -> usize {
        self.most_len
    }

    pub(crate) fn steps(&self) -> usize {
        self.log.len()
    }

    /// The memory that it holds once `more` words, or steps, have come.
    pub(crate) fn bytes_after(&self, more: usize) -> usize {
        self.list.bytes_after(if self.log.is_empty() { more } else { 0 })
            + self.log.bytes_after(more)
    }

    /// The most memory that playing takes, with `count` words and `repeats` as below.
    pub(crate) fn bytes_to_play(&self, count: usize, repeats: usize) -> usize {
        size_of_val(&self.log[..]) + List::most_bytes(self.most_len, self.tracked(count), repeats)
    }

    /// What the list would take with no log, and no word looked up.
    pub(crate) fn least_bytes_to_play(&self, count: usize) -> usize {
        List::most_bytes(self.most_len, count.min(self.most_len), 0)
    }

    /// How often a word enters the list when it has done so before, or 0 if none is looked up.
    /// Words are told apart by their `ranks`, if given, and there are `count` of them.
    pub(crate) fn repeats(&self, count: usize, ranks: Option<&[u32]>) -> Fits<usize> {
        if !self.has_look_up {
            return Ok(0);
        }
        let mut seen = Pages::<u64>::zeroed(count.div_ceil(64))?;
        let added = self.log.iter().map(|step| (step.word(), step.adds_word()));
        let entries = self.list.iter().map(|&word| (word, true)).chain(added);
        Ok(entries.fold(0, |repeats, (id, enters)| {
            let word = ranks.map_or(id, |ranks| ranks[id as usize]);
            let (at, bit) = (word as usize / 64, u64::from(enters) << (word % 64));
            let is_repeat = seen[at] & bit != 0;
            seen[at] |= bit;
            repeats + usize::from(is_repeat)
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_past_the_limit_is_refused() {
        assert!(Stretch::default().reach(2_000_000_000, 7).is_ok());
        let error = Stretch::default().reach(2_000_000_001, 7).unwrap_err().to_string();
        assert_eq!(error, "line 7: the list is past quest's limit of 2,000,000,000 words");
    }
}
