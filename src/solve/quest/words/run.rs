//! A run: different words in a stream, greatest first.
//!
//! It is a series of frames, each a *page* of a few words with their common start left out. A page
//! holds the length of that start, the bytes of its words, the record of its last word whole, and
//! the records of the others' ends.

use crate::solve::buffer::Buffer;
use crate::solve::buffer::Fits;
use crate::solve::error::Result;
use crate::solve::memory::Memory;
use crate::solve::storage::stream::{Reader, Stream, Writer};
use crate::solve::text::record::{Span, Text, SLACK};

/// A page ends with the word that brings it to either of these.
pub(super) const PAGE_WORDS: usize = 64;
const PAGE_BYTES: usize = 1 << 11;
const HEADER: usize = 8;

/// What some words add up to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Totals {
    pub count: usize,
    pub bytes: u64,
    /// The most bytes that the words of one page have.
    pub largest_page: usize,
}

pub(crate) struct Run<'a> {
    pub pages: Stream<'a>,
    pub totals: Totals,
}

/// Buffer in memory, as a part of a run.
#[derive(Default)]
pub(crate) struct Paged {
    frames: Buffer<u8>,
    totals: Totals,
}

impl Paged {
    /// Takes the `words` of `text`, which differ and fall.
    pub(crate) fn fill(&mut self, text: &[u8], mut words: &[Span]) -> Fits<()> {
        let Self { frames, totals } = self;
        frames.clear();
        *totals = Totals {
            count: words.len(),
            ..Totals::default()
        };
        while !words.is_empty() {
            let (mut count, mut bytes) = (0, 0);
            while count < words.len().min(PAGE_WORDS) && bytes < PAGE_BYTES {
                (count, bytes) = (count + 1, bytes + words[count][1] as usize);
            }
            let (last, start) = (Text::at(text, words[count - 1]), frames.len());
            let shared = last.shared(
                Text::at(text, words[0]),
                if count > 1 { usize::MAX } else { 0 },
            );
            let room = frames.lengthen(8 + HEADER + 5 * count + bytes + SLACK)?;
            let mut end = 8 + HEADER + last.write_record(&mut room[8 + HEADER..]);
            for &word in &words[..count - 1] {
                end += Text::at(text, word)
                    .after(shared)
                    .write_record(&mut room[end..]);
            }
            let header =
                [end as u64 - 8, (bytes as u64) << 32 | shared as u64].map(u64::to_le_bytes);
            room[..8 + HEADER].copy_from_slice(header.as_flattened());
            frames.truncate(start + end);
            totals.bytes += bytes as u64;
            totals.largest_page = totals.largest_page.max(bytes);
            words = &words[count..];
        }
        Ok(())
    }
}

pub(crate) struct RunWriter<'a> {
    pages: Writer<'a>,
    totals: Totals,
}

impl<'a> RunWriter<'a> {
    pub(crate) fn new(store: &'a Memory) -> Self {
        Self {
            pages: Writer::new(store),
            totals: Totals::default(),
        }
    }

    pub(crate) fn add(&mut self, Paged { frames, totals }: &Paged) -> Result<()> {
        self.totals.count += totals.count;
        self.totals.bytes += totals.bytes;
        self.totals.largest_page = self.totals.largest_page.max(totals.largest_page);
        self.pages.write(frames)
    }

    pub(crate) fn finish(self) -> Result<Run<'a>> {
        Ok(Run {
            pages: self.pages.finish()?,
            totals: self.totals,
        })
    }
}

/// One page, followed by `SLACK`.
#[derive(Default)]
pub(super) struct Page(Buffer<u8>);

impl Page {
    /// Becomes the next page of `run`. False if there is none.
    pub(super) fn read(&mut self, run: &mut Reader) -> Result<bool> {
        if run.is_done() {
            return Ok(false);
        }
        let length = u64::from_le_bytes(run.array()?) as usize;
        self.0.resize(length + SLACK)?;
        run.read(&mut self.0[..length]).map(|()| true)
    }

    fn field(&self, number: usize) -> usize {
        u32::from_le_bytes(self.0.as_chunks().0[number]) as usize
    }

    /// The sum of its words' lengths.
    pub(super) fn bytes(&self) -> usize {
        self.field(1)
    }

    /// The least word.
    #[inline(always)]
    pub(super) fn last(&self) -> Text<'_> {
        Text::take(&mut &self.0[HEADER..])
    }

    /// Adds the words that are `is_wanted` to `all`. That is asked of each word in turn.
    #[inline(always)]
    pub(super) fn expand(&self, all: &mut Words, mut is_wanted: impl FnMut() -> bool) -> Fits<()> {
        let (mut rest, shared) = (&self.0[HEADER..], self.field(0));
        let (last, mut end, mut count) = (Text::take(&mut rest), all.text.len(), all.spans.len());
        all.text.lengthen(self.bytes() + SLACK)?;
        all.spans.lengthen(PAGE_WORDS)?;
        let (text, spans, start) = (&mut all.text[..], &mut all.spans[..], last.first(shared));
        let mut is_last = false;
        while !is_last {
            is_last = rest.len() <= SLACK;
            let own = if is_last {
                last.after(shared)
            } else {
                Text::take(&mut rest)
            };
            start.copy_to(&mut text[end..]);
            own.copy_to(&mut text[end + shared..]);
            spans[count] = [end as u32, (shared + own.len()) as u32];
            let kept = usize::from(is_wanted());
            (end, count) = (end + kept * (shared + own.len()), count + kept);
        }
        all.text.truncate(end);
        all.spans.truncate(count);
        Ok(())
    }
}

/// Words end to end.
#[derive(Default)]
pub(crate) struct Words {
    pub text: Buffer<u8>,
    pub spans: Buffer<Span>,
}

impl Words {
    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
    }

    /// Adds the words of `runs` that are `is_live`, and calls `take` after each page.
    pub(crate) fn read<'a>(
        &mut self,
        runs: impl IntoIterator<Item = Reader<'a>>,
        mut is_live: impl FnMut() -> bool,
        mut take: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut page = Page::default();
        for mut run in runs {
            while page.read(&mut run)? {
                page.expand(self, &mut is_live)?;
                take(self)?;
            }
        }
        Ok(())
    }
}

impl<'a> Run<'a> {
    /// The run with only the words that are `is_live`.
    pub(crate) fn only(self, store: &'a Memory, is_live: impl FnMut() -> bool) -> Result<Self> {
        let (mut kept, mut paged) = (RunWriter::new(store), Paged::default());
        let mut keep = |words: &mut Words, least: usize| {
            if words.text.len() >= least {
                paged.fill(&words.text, &words.spans)?;
                kept.add(&paged)?;
                words.clear();
            }
            Ok(())
        };
        let mut words = Words::default();
        words.read([self.pages.into_reader()], is_live, |words| {
            keep(words, 16 * PAGE_BYTES)
        })?;
        keep(&mut words, 0).and_then(|()| kept.finish())
    }
}
