//! The rank of each word of each run that went into the merges.

use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::memory::Memory;
use crate::solve::storage::stream::{Reader, Stream, Writer};
use std::ops::Range;

/// A byte of a merge's notes is the number of a run, and this bit if the word before was the same.
pub(super) const REPEAT: u8 = 1 << 7;
/// So that many runs can be merged at once.
pub(super) const MOST_RUNS: usize = REPEAT as usize;

/// The merge that made a run, if one did.
pub(super) type Origin<'a> = Option<Box<Merged<'a>>>;

pub(super) struct Merged<'a> {
    /// A byte for each word of the `sources`, in the merged order.
    pub notes: Stream<'a>,
    pub sources: Vec<Origin<'a>>,
}

/// The ranks of one run's words.
enum Ranked<'a> {
    /// It was never merged, so they follow one another.
    InTurn(Range<u32>),
    Listed(Reader<'a>, usize),
}

impl Ranked<'_> {
    /// Adds up to `most` more of them to `table`.
    fn take(&mut self, most: usize, table: &mut Buffer<u32>) -> Result<()> {
        match self {
            Self::InTurn(ranks) => {
                let room = table.lengthen(most.min(ranks.len()))?;
                room.iter_mut().zip(ranks).for_each(|(at, rank)| *at = rank);
                Ok(())
            }
            Self::Listed(reader, count) => reader.append(most.min(*count), table),
        }
    }
}

/// Gives the runs' ranks in the order in which the runs were made.
pub(crate) struct Ranks<'a> {
    store: &'a Memory<'a>,
    /// The runs to come, last first.
    stack: Vec<(Origin<'a>, Ranked<'a>)>,
}

impl<'a> Ranks<'a> {
    /// For the runs that the merges have left, each with its number of words.
    pub(super) fn new(store: &'a Memory, runs: impl Iterator<Item = (Origin<'a>, usize)>) -> Self {
        let mut end = 0;
        let mut stack = Vec::from_iter(runs.map(|(origin, count)| {
            end += count as u32;
            (origin, Ranked::InTurn(end - count as u32..end))
        }));
        stack.reverse();
        Self { store, stack }
    }

    /// Fills `table` with the ranks of the words of the next `runs`, or with a 0 if they have none.
    pub(crate) fn next(&mut self, mut runs: usize, table: &mut Buffer<u32>) -> Result<()> {
        table.clear();
        while runs > 0 {
            match self.stack.pop().expect("each run is asked for once") {
                (Some(merged), ranks) => self.hand_down(*merged, ranks)?,
                (None, mut ranks) => ranks.take(usize::MAX, table).map(|()| runs -= 1)?,
            }
        }
        if table.is_empty() {
            table.push(0)?;
        }
        Ok(())
    }

    fn hand_down(
        &mut self,
        Merged { notes, sources }: Merged<'a>,
        mut ranks: Ranked,
    ) -> Result<()> {
        let mut writers = Vec::from_iter(sources.iter().map(|_| Writer::new(self.store)));
        let (mut notes, mut last) = (notes.into_reader(), 0);
        let (mut batch, mut fresh) = (Buffer::<u8>::default(), Buffer::default());
        while !notes.is_done() {
            batch.clear();
            notes.frame(&mut batch)?;
            // The rank before the batch, and then that of each word that is no repeat.
            let count = batch.iter().filter(|&&note| note < REPEAT).count();
            fresh.clear();
            fresh.push(last)?;
            ranks.take(count, &mut fresh)?;
            let mut at = 0;
            for &note in batch.iter() {
                at += usize::from(note < REPEAT);
                writers[usize::from(note % REPEAT)].write(&fresh[at].to_ne_bytes())?;
            }
            last = fresh[count];
        }
        for (origin, writer) in sources.into_iter().zip(writers).rev() {
            let ranks = writer.finish()?;
            let count = ranks.len() as usize / size_of::<u32>();
            self.stack
                .push((origin, Ranked::Listed(ranks.into_reader(), count)));
        }
        Ok(())
    }
}
