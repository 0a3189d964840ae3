//! A stretch's log, played a chunk at a time.

use super::list::List;
use super::log::{drop_undone_swaps, Step};
use super::subset::Subset;
use super::words::ranks::Ranks;
use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::memory::Reservation;
use crate::solve::storage::stream::Reader;
use crate::solve::text::simd::with_avx2;

/// A chunk's steps and ranks, and the buffers of the streams that they come from.
const BATCH_BYTES: usize = 3 << 20;

/// What is known of a log beside its frames.
#[derive(Default)]
pub(super) struct Log {
    /// The list that the last stretch left, as places in the first `kept_runs` runs.
    pub kept: Buffer<u32>,
    pub kept_runs: usize,
    /// This many frames hold the first line.
    pub list_chunks: usize,
    /// `log::sorts_first` of each later frame.
    pub sorts_first: Vec<Option<bool>>,
    /// A step sorts words or looks one up. Without one, ranks need be in no order.
    pub compares: bool,
    pub has_look_up: bool,
    /// The length of the list before the first step, and the greatest that it has on the way.
    pub first_len: usize,
    pub most_len: usize,
}

impl Log {
    /// Returns the list after the last step, as ranks below `count`. It reserves `list_memory`.
    pub(super) fn play(
        mut self,
        mut frames: Reader,
        mut ranks: Ranks,
        count: usize,
        memory: usize,
        list_memory: &Reservation,
    ) -> Result<Buffer<u32>> {
        // Unless words are compared, the list keeps nothing for each rank.
        let count = count * usize::from(self.compares);
        let max_ranks = (memory / 32).max(3 * self.most_len);
        // The list is reserved as it grows, since the frames that it has played are gone by then.
        let reserve = |bytes: usize| list_memory.grow_to(bytes + BATCH_BYTES.min(memory / 8));
        reserve(List::bytes_for(self.first_len, count.min(max_ranks), 0))?;

        let mut words = self.first_list(&mut frames, &mut ranks)?;
        // For each frame, whether a `Sort` in a later one undoes the swaps at its end.
        let undone = self.sorts_first.iter().rev().scan(false, |next, sorts| {
            Some(std::mem::replace(next, sorts.unwrap_or(*next)))
        });
        let mut undone = Vec::from_iter(undone).into_iter().rev();
        let mut steps = Buffer::<Step>::default();
        let mut obey = |list: &mut List, table: &[u32], is_undone| -> Result<()> {
            steps.clear();
            frames.frame(&mut steps)?;
            let steps = drop_undone_swaps(&mut steps, is_undone);
            steps
                .iter_mut()
                .for_each(|step| *step = step.renumbered(table));
            let puts = steps.iter().filter(|it| it.adds_word() & !it.looks_up());
            reserve(list.bytes_with(puts.count()))?;
            with_avx2(
                #[inline(always)]
                || list.obey(steps),
            )?;
            // Copies of a word take more, and that shows only as they are played.
            reserve(list.bytes_with(0))
        };
        let mut table = Buffer::default();
        if count <= max_ranks {
            let mut list = List::new(words, count, self.has_look_up)?;
            for is_undone in undone {
                ranks.next(1, &mut table)?;
                obey(&mut list, &table, is_undone)?;
            }
            return Ok(list.take_words()?);
        }
        // Most ranks only pass through the list. So it is played in rounds, each of which numbers
        // just its own words, in the same order.
        while undone.len() > 0 {
            let (mut tables, mut ends) = (Buffer::default(), vec![0]);
            while ends.len() <= undone.len() && tables.len() <= (memory / 64).max(words.len() / 2) {
                ranks.next(1, &mut table)?;
                tables.extend(&table)?;
                ends.push(tables.len());
            }
            let own = Subset::of(count, words.iter().chain(&*tables).copied())?;
            words
                .iter_mut()
                .chain(&mut *tables)
                .for_each(|rank| *rank = own.index_of(*rank));
            let mut list = List::new(words, own.len(), self.has_look_up)?;
            for (ends, is_undone) in ends.windows(2).zip(&mut undone) {
                obey(&mut list, &tables[ends[0]..ends[1]], is_undone)?;
            }
            words = list.take_words()?;
            drop((list, tables));
            let members = own.members()?;
            words
                .iter_mut()
                .for_each(|word| *word = members[*word as usize]);
        }
        Ok(words)
    }

    /// The list before the first step, as ranks.
    fn first_list(&mut self, frames: &mut Reader, ranks: &mut Ranks) -> Result<Buffer<u32>> {
        let (mut words, mut table) = (std::mem::take(&mut self.kept), Buffer::default());
        let mut rank = |words: &mut [u32], runs| {
            let ranked = ranks.next(runs, &mut table);
            ranked.map(|()| {
                words
                    .iter_mut()
                    .for_each(|word| *word = table[*word as usize])
            })
        };
        rank(&mut words, self.kept_runs)?;
        for _ in 0..self.list_chunks {
            let had = words.len();
            frames.frame(&mut words)?;
            rank(&mut words[had..], 1)?;
        }
        Ok(words)
    }
}
