//! Runs merged in tiers, so that each word is rewritten once for each tier and no more.
//!
//! A merge goes by *forecasting*: the run whose page ends with the greatest word is the next to
//! need another. So the pages read so far hold every word down to that one, and each such range of
//! words is a piece of work for any thread.

use super::ranks::{Merged, Origin, Ranks, MOST_RUNS, REPEAT};
use super::run::{Page, Paged, Run, RunWriter, Words, PAGE_WORDS};
use super::sorter::Sorter;
use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::memory::{Memory, Purpose};
use crate::solve::quest::workers::Workers;
use crate::solve::storage::stream::{Reader, Writer};
use crate::solve::text::record::{Span, Text};
use std::ops::Range;
use std::sync::Arc;

/// A piece of a merge ends at this many words, which are then sorted within the cache.
const PIECE_WORDS: usize = 1 << 15;
/// The tier of the words that a stretch begins with, which no merge of its own words reaches.
const KEPT_TIER: u8 = 128;

pub(crate) struct Runs<'a> {
    store: &'a Memory<'a>,
    memory: usize,
    /// In the order of their making, each with the number of merges that it has been through.
    runs: Vec<(Run<'a>, Origin<'a>, u8)>,
}

impl<'a> Runs<'a> {
    pub(crate) fn new(store: &'a Memory, memory: usize) -> Self {
        Self {
            store,
            memory,
            runs: Vec::new(),
        }
    }

    pub(crate) fn push(&mut self, run: Run<'a>) {
        self.runs.push((run, None, 0));
    }

    /// Drops the words that are not `is_live`, and returns how many runs are left.
    pub(crate) fn keep(&mut self, mut is_live: impl FnMut() -> bool) -> Result<usize> {
        for (run, ..) in std::mem::take(&mut self.runs) {
            let kept = Some(run.only(self.store, &mut is_live)?).filter(|it| it.totals.count > 0);
            self.runs.extend(kept.map(|run| (run, None, KEPT_TIER)));
        }
        Ok(self.runs.len())
    }

    pub(crate) fn readers(&self) -> impl Iterator<Item = Reader<'_>> {
        self.runs.iter().map(|(run, ..)| run.pages.reader())
    }

    pub(crate) fn into_readers(self) -> impl Iterator<Item = Reader<'a>> {
        self.runs
            .into_iter()
            .map(|(run, ..)| run.pages.into_reader())
    }

    /// The number and the bytes of the words. One that is in several runs counts for each.
    pub(crate) fn size(&self) -> (usize, u64) {
        let totals = self.runs.iter().map(|(run, ..)| run.totals);
        totals.fold((0, 0), |(count, bytes), more| {
            (count + more.count, bytes + more.bytes)
        })
    }

    /// How many more runs make up a merge, if their pages are of the usual size.
    pub(crate) fn wanted(&self) -> usize {
        let most = (self.memory / 4 / (self.store.plan().stream_buffer_bytes() + (1 << 13)))
            .clamp(2, MOST_RUNS);
        most.saturating_sub(self.runs.iter().filter(|run| run.2 == 0).count())
            .max(1)
    }

    /// How many of `runs` there is memory to merge at once. A page is held in up to four copies.
    fn fan_in<'b>(&self, runs: impl Iterator<Item = &'b Run<'b>>) -> usize {
        let mut bytes = 0;
        let fitting = runs.take(MOST_RUNS).take_while(|run| {
            bytes += self.store.plan().stream_buffer_bytes()
                + (4 * run.totals.largest_page).max(1 << 13);
            bytes <= self.memory / 4
        });
        fitting.count().max(2)
    }

    /// Merges the first runs of each tier that has more than one merge takes.
    pub(crate) fn merge_full_tiers(&mut self, host: &Workers) -> Result<()> {
        let mut start = 0;
        while let Some(&(_, _, tier)) = self.runs.get(start) {
            let alike = self.runs[start..].iter().take_while(|run| run.2 == tier);
            let (count, fan_in) = (alike.clone().count(), self.fan_in(alike.map(|run| &run.0)));
            if count > fan_in || count == MOST_RUNS {
                self.merge(start..start + fan_in, tier + 1, host)?;
                start = 0;
            } else {
                start += count;
            }
        }
        Ok(())
    }

    /// A word's rank is its place in the runs, one after another. They are first merged into one,
    /// if words are `to_be_compared`.
    pub(crate) fn rank(&mut self, host: &Workers, to_be_compared: bool) -> Result<Ranks<'a>> {
        // Each pass goes backwards from the smallest runs, and rewrites no word twice.
        let mut end = 0;
        while to_be_compared && self.runs.len() > 1 {
            let fan_in = |end| self.fan_in(self.runs[..end].iter().rev().map(|run| &run.0));
            let count = self.runs.len();
            end = if end < 2 || fan_in(count) == count {
                count
            } else {
                end
            };
            // An early merge takes only as many runs as the last one has no room for.
            let excess = count - fan_in(count);
            let taken = if excess == 0 {
                count
            } else {
                fan_in(end).min(excess + 1)
            };
            self.merge(end - taken..end, 0, host)?;
            end -= taken;
        }
        let runs = self.runs.iter_mut();
        let origins = runs.map(|(run, origin, _)| (origin.take(), run.totals.count));
        Ok(Ranks::new(self.store, origins))
    }

    fn merge(&mut self, range: Range<usize>, tier: u8, host: &Workers) -> Result<()> {
        let (store, place) = (self.store, range.start);
        let (mut readers, mut sources, mut next, mut page_bytes) = (vec![], vec![], vec![], 0);
        for (number, (run, origin, _)) in (0..).zip(self.runs.drain(range)) {
            let mut reader = run.pages.into_reader();
            read_page(&mut reader, number, &mut next)?;
            readers.push(reader);
            sources.push(origin);
            page_bytes += run.totals.largest_page;
        }
        let piece_bytes = (self.memory / 64).min(1 << 19);
        let piece_pages = (PIECE_WORDS / PAGE_WORDS).min(piece_bytes / 512).max(1);
        let (mut merged, mut notes) = (RunWriter::new(store), Writer::new(store));
        let buffer_bytes = readers.len() * store.plan().stream_buffer_bytes();
        let _buffers = store.reserve(Purpose::Work, buffer_bytes + page_bytes)?;
        let mut bound = None;
        host.in_order(
            4 * (piece_bytes + page_bytes) + 32 * PAGE_WORDS * (piece_pages + readers.len()),
            |piece: &mut Piece, _| {
                let mut bytes = 0;
                while bytes < piece_bytes && piece.pages.len() < piece_pages {
                    let Some((page, number)) = next.pop() else {
                        break;
                    };
                    read_page(&mut readers[usize::from(number)], number, &mut next)?;
                    bytes += page.bytes();
                    piece.pages.push((page, number));
                }
                let Some((last, _)) = piece.pages.last() else {
                    return Ok(false);
                };
                piece.least = Arc::clone(last);
                piece.above = bound.replace(Arc::clone(last));
                piece.pages.extend(next.iter().cloned());
                Ok(true)
            },
            |scratch, piece| piece.merge(scratch),
            |piece| {
                merged.add(&piece.paged)?;
                notes.frame(&piece.notes)
            },
        )?;
        let origin = Some(Box::new(Merged {
            notes: notes.finish()?,
            sources,
        }));
        self.runs.insert(place, (merged.finish()?, origin, tier));
        Ok(())
    }
}

/// A page, and the number of its run.
type Source = (Arc<Page>, u8);

/// Adds the next page of run `number` to `next`, which is in the order of the pages' last words.
fn read_page(run: &mut Reader, number: u8, next: &mut Vec<Source>) -> Result<()> {
    let mut page = Page::default();
    if page.read(run)? {
        let at = next.partition_point(|(other, _)| other.last().order(page.last()).is_lt());
        next.insert(at, (Arc::new(page), number));
    }
    Ok(())
}

/// A range of the merged words, taken from `pages`. The last word of the page `above` ended the
/// piece before, and that of `least` ends this one.
#[derive(Default)]
struct Piece {
    pages: Vec<Source>,
    above: Option<Arc<Page>>,
    least: Arc<Page>,
    paged: Paged,
    notes: Buffer<u8>,
}

#[derive(Default)]
struct Scratch {
    all: Words,
    /// The run of each of those.
    runs: Buffer<u8>,
    different: Buffer<Span>,
    sorter: Sorter,
}

impl Piece {
    fn merge(
        &mut self,
        Scratch {
            all,
            runs,
            different,
            sorter,
        }: &mut Scratch,
    ) -> Result<()> {
        let (above, least) = (self.above.take(), std::mem::take(&mut self.least));
        all.clear();
        runs.clear();
        for (page, run) in self.pages.drain(..) {
            let (first, had) = (all.spans.len(), all.text.len());
            page.expand(all, || true)?;
            let Words { text, spans: words } = all;
            let down_to = |bound: &Page| {
                first
                    + words[first..]
                        .partition_point(|&word| Text::at(text, word).order(bound.last()).is_ge())
            };
            let wanted = above.as_deref().map_or(first, down_to)..down_to(&least);
            words.copy_within(wanted.clone(), first);
            words.truncate(first + wanted.len());
            text.truncate(
                words[first..]
                    .last()
                    .map_or(had, |&[start, len]| (start + len) as usize),
            );
            runs.lengthen(wanted.len())?.fill(run);
        }
        let Words { text, spans: words } = all;
        self.notes.resize(words.len())?;
        different.resize(words.len())?;
        let mut count = 0;
        for (note, (at, is_repeat)) in self.notes.iter_mut().zip(sorter.sort(text, words)?) {
            *note = runs[at] | (REPEAT * u8::from(is_repeat));
            different[count] = words[at];
            count += usize::from(!is_repeat);
        }
        Ok(self.paged.fill(text, &different[..count])?)
    }
}
