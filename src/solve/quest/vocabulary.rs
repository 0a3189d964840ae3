//! Where the text of the words is kept while the list is played on numbers.

use super::ranking::descending;
use super::stretch::Stretch;
use crate::solve::io::error::Error;
use crate::solve::support::interner::{Interner, BATCH};
use crate::solve::support::pages::{Fits, OutOfMemory, Pages};

/// Each stretch calls `number`, then `rank`, then `keep` or `spell`.
pub(crate) trait Vocabulary {
    type Error: From<Error> + From<OutOfMemory>;

    /// Gives each word an id. One word may get several.
    fn number(
        &mut self,
        words: &[&[u8]],
        ids: &mut [u32; BATCH],
        stretch: &Stretch,
    ) -> Result<(), Self::Error>;

    /// The number of ids or, after `rank`, of ranks.
    fn count(&self) -> usize;

    /// About the bytes that the words take, wherever they are.
    fn weight(&self) -> usize;

    /// Whether a longer stretch could not be played in the memory at hand.
    fn must_end(&self, _stretch: &Stretch) -> bool {
        false
    }

    /// The rank of each id, or none if the ids will do. If the stretch looks words up, equal ones
    /// get one rank, and if it needs an order, ranks rise as the words fall.
    fn rank(&mut self, stretch: &Stretch) -> Result<Option<Pages<u32>>, Self::Error>;

    /// Drops the words that are not in `list`, and turns its ranks into ids.
    fn keep(&mut self, list: &mut [u32]) -> Result<(), Self::Error>;

    /// Calls `take` with the word of each rank in `list`.
    fn spell(
        &mut self,
        list: Pages<u32>,
        take: impl FnMut(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Self::Error>;
}

#[derive(Default)]
pub(crate) struct InMemory {
    words: Interner,
    /// The id of each rank, while those differ.
    ids: Option<Pages<u32>>,
}

impl InMemory {
    #[cfg(feature = "cli")]
    pub(crate) fn interner(&mut self) -> &mut Interner {
        debug_assert!(self.ids.is_none());
        &mut self.words
    }

    /// Until a command looks for a word, hashing only saves memory, and none if all words differ.
    pub(crate) fn needs_index(&self, stretch: &Stretch) -> bool {
        stretch.looks_up() || self.count() < SAMPLE.max(stretch.len() / 64 * 63)
    }

    fn ranks_to_ids(&mut self, list: &mut [u32]) {
        if let Some(ids) = self.ids.take() {
            list.iter_mut().for_each(|word| *word = ids[*word as usize]);
        }
    }
}

impl Vocabulary for InMemory {
    type Error = Error;

    fn number(
        &mut self,
        words: &[&[u8]],
        ids: &mut [u32; BATCH],
        stretch: &Stretch,
    ) -> Result<(), Error> {
        Ok(match self.needs_index(stretch) {
            true => self.words.intern(words, ids),
            false => self.words.append(words, ids),
        }?)
    }

    fn count(&self) -> usize {
        self.words.count()
    }

    fn weight(&self) -> usize {
        self.words.text_bytes() + WORD_WEIGHT * self.count()
    }

    fn rank(&mut self, stretch: &Stretch) -> Result<Option<Pages<u32>>, Error> {
        self.words.drop_index();
        if !stretch.needs_order() && self.words.copies().is_empty() {
            return Ok(None);
        }
        let count = self.count();
        self.ids = stretch.needs_order().then(|| descending(&self.words, 0..count)).transpose()?;
        let mut ranks = Pages::zeroed(count)?;
        for rank in 0..count as u32 {
            ranks[self.ids.as_ref().map_or(rank, |ids| ids[rank as usize]) as usize] = rank;
        }
        for &[copy, first] in self.words.copies() {
            ranks[copy as usize] = ranks[first as usize];
        }
        Ok(Some(ranks))
    }

    fn keep(&mut self, list: &mut [u32]) -> Result<(), Error> {
        self.ranks_to_ids(list);
        let numbers = close_ranks(list, self.count())?;
        self.words.retain(|id| numbers[id] != GONE);
        Ok(())
    }

    fn spell(
        &mut self,
        mut list: Pages<u32>,
        mut take: impl FnMut(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.ranks_to_ids(&mut list);
        self.words.for_each(&list, |_, word| take(word))
    }
}

/// This many words show whether most of them differ.
const SAMPLE: usize = 1 << 15;
/// What a word costs beside its text.
pub(crate) const WORD_WEIGHT: usize = 12;
pub(crate) const GONE: u32 = u32::MAX;

/// Numbers the words of `list` without gaps. Returns the new number of each of `count`, or `GONE`.
pub(crate) fn close_ranks(list: &mut [u32], count: usize) -> Fits<Pages<u32>> {
    let (mut numbers, mut next) = (Pages::<u32>::zeroed(count)?, 0);
    list.iter().for_each(|&word| numbers[word as usize] = 1);
    for number in numbers.iter_mut() {
        (*number, next) = (if *number == 1 { next } else { GONE }, next + *number);
    }
    list.iter_mut().for_each(|word| *word = numbers[*word as usize]);
    Ok(numbers)
}
