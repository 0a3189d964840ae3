//! Where the text of the words is kept while the list is played on numbers.

use super::ranking;
use super::stretch::Stretch;
use crate::solve::io::error::Error;
use crate::solve::support::interner::{Interner, BATCH};
use crate::solve::support::pages::{OutOfMemory, Pages};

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
    fn is_full(&self, _stretch: &Stretch) -> bool {
        false
    }

    /// The rank of each id, or none if the ids will do. Equal words get one rank, and if the
    /// stretch needs an order the greatest word gets 0.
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
        _: &Stretch,
    ) -> Result<(), Error> {
        Ok(self.words.intern(words, ids)?)
    }

    fn count(&self) -> usize {
        self.words.count()
    }

    fn weight(&self) -> usize {
        self.words.text_bytes() + WORD_WEIGHT * self.count()
    }

    fn rank(&mut self, stretch: &Stretch) -> Result<Option<Pages<u32>>, Error> {
        self.words.drop_index();
        if !stretch.needs_order() {
            return Ok(None);
        }
        let ids = self.ids.insert(ranking::descending(&self.words)?);
        let mut ranks = Pages::zeroed(ids.len())?;
        ids.iter().zip(0..).for_each(|(&id, rank)| ranks[id as usize] = rank);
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

/// What a word costs beside its text.
pub(crate) const WORD_WEIGHT: usize = 12;
pub(crate) const GONE: u32 = u32::MAX;

/// Numbers the words of `list` without gaps. Returns the new number of each of `count`, or `GONE`.
pub(crate) fn close_ranks(list: &mut [u32], count: usize) -> Result<Pages<u32>, OutOfMemory> {
    let (mut numbers, mut next) = (Pages::<u32>::zeroed(count)?, 0);
    list.iter().for_each(|&word| numbers[word as usize] = 1);
    for number in numbers.iter_mut() {
        (*number, next) = (if *number == 1 { next } else { GONE }, next + *number);
    }
    list.iter_mut().for_each(|word| *word = numbers[*word as usize]);
    Ok(numbers)
}
