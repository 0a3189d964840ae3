//! The first step, for items that come from a pile and not from the input. The pile is given as
//! sections, and a run of those makes one chunk.

use super::catalog::{Lane, Section};
use super::group::{Grouper, Items};
use super::part::Loaded;
use super::split::{Split, StoredBlock};
use crate::solve::buffer::{Buffer, Fits};
use crate::solve::error::Result;
use crate::solve::pile::Pile;
use crate::solve::schedule::{Flow, Host, Needs, Stage};
use crate::solve::text::record::{Span, Text};
use std::iter::Peekable;

/// What an item takes beyond its bytes: its span and its place in the route.
const BYTES_PER_ITEM: usize = size_of::<Span>() + 1;

/// How a job's items are told apart, and where each goes.
pub(crate) trait Router: Sync {
    fn parts(&self) -> usize;

    /// The size of the first of `items`.
    fn size_of(&self, lane: Lane, items: &[u8]) -> usize;

    /// The part of the first of `items`.
    fn part_of(&self, lane: Lane, items: &[u8]) -> u8;

    /// Fills `route` with the parts of the items at `spans` of `bytes`.
    #[inline(always)]
    fn route(&self, lane: Lane, bytes: &[u8], spans: &[Span], route: &mut [u8]) {
        for (part, &[start, _]) in route.iter_mut().zip(spans) {
            *part = self.part_of(lane, &bytes[start as usize..]);
        }
    }

    /// A limit on the questions in a chunk, for a job whose results are longer than its questions.
    fn max_questions(&self) -> usize {
        usize::MAX
    }
}

/// Splits all the items of `pile`, which its `sections` cover in order. It gives back their memory
/// as it goes.
pub(crate) fn split_pile<'a>(
    host: Host<'a>,
    pile: Pile,
    sections: impl Iterator<Item = Result<Section>>,
    router: &impl Router,
) -> Result<Split<'a>> {
    let split = Split::new(host.memory(), router.parts(), pile.len())?;
    let discard = |done: Section| pile.discard_before(done.offset() + done.len() as u64);
    let chunk_bytes = host.plan().pile_chunk_bytes(router.parts());
    regroup(host, &pile, sections, router, &split, chunk_bytes, discard)?;
    Ok(split)
}

/// Adds the items in `sections` of `pile` to `split`. `on_done` hears of each chunk's last section.
pub(super) fn regroup(
    host: Host,
    pile: &Pile,
    sections: impl Iterator<Item = Result<Section>>,
    router: &impl Router,
    split: &Split,
    chunk_bytes: usize,
    on_done: impl Fn(Section),
) -> Result<()> {
    // So each split leaves no more chunks than items, however many chunks there were before.
    let has_items = |section: &Result<Section>| !matches!(section, Ok(it) if it.len() == 0);
    let mut splitting = Splitting {
        split,
        max_scratch_bytes: 2 * chunk_bytes,
        sections: sections.filter(has_items).peekable(),
        max_questions: router.max_questions(),
        on_done: &on_done,
        longest_piece: 0,
    };

    host.run(&mut splitting, |scratch: &mut Scratch, piece| {
        let sections = piece.sections.iter().copied().map(Ok);
        scratch.loaded.load(pile, sections, piece.len)?;
        scratch.group(router)?;
        split.store(&scratch.grouper, &mut piece.stored)
    })
}

struct Splitting<'a, Sections: Iterator> {
    split: &'a Split<'a>,
    /// A chunk is loaded and then grouped, so this is twice its size.
    max_scratch_bytes: usize,
    sections: Peekable<Sections>,
    max_questions: usize,
    on_done: &'a dyn Fn(Section),
    /// The most scratch space that a piece has been given.
    longest_piece: usize,
}

#[derive(Default)]
struct Piece {
    sections: Vec<Section>,
    /// The bytes of those.
    len: usize,
    stored: StoredBlock,
}

/// The scratch space that `section` takes: it is loaded, listed and grouped.
fn scratch_bytes(section: Section) -> usize {
    let items = section.count(Lane::Questions) + section.count(Lane::Facts);
    2 * section.len() + items * BYTES_PER_ITEM + 2 * size_of::<Section>()
}

impl<Sections: Iterator<Item = Result<Section>>> Stage for Splitting<'_, Sections> {
    type Piece = Piece;

    fn needs(&self) -> Needs {
        Needs::default()
            .per_thread(self.longest_piece + Grouper::bytes_for(self.split.parts(), 0, 0))
            .stored_per_piece(self.longest_piece / 2)
    }

    fn fill(&mut self, piece: &mut Piece, _is_idle: bool) -> Result<bool> {
        let max_bytes = self.max_scratch_bytes;
        piece.sections.clear();
        piece.len = 0;

        let mut bytes = 0;
        let mut questions = 0;
        while questions < self.max_questions {
            let fits = |next: &Result<Section>| match next {
                Ok(section) if bytes > 0 => bytes + scratch_bytes(*section) <= max_bytes,
                _ => true,
            };
            let Some(section) = self.sections.next_if(fits).transpose()? else {
                break;
            };
            bytes += scratch_bytes(section);
            questions += section.count(Lane::Questions);
            piece.len += section.len();
            piece.sections.push(section);
        }

        self.longest_piece = self.longest_piece.max(bytes.next_multiple_of(max_bytes));
        Ok(bytes > 0)
    }

    fn finish(&mut self, piece: &mut Piece) -> Result<Flow> {
        (self.on_done)(*piece.sections.last().expect("a piece has a section"));
        self.split.admit(&piece.stored)?;
        Ok(Flow::Continue)
    }
}

#[derive(Default)]
struct Scratch {
    loaded: Loaded,
    /// Where each item lies in `loaded`: the questions, and then the facts.
    spans: Buffer<Span>,
    grouper: Grouper,
}

impl Scratch {
    fn group(&mut self, router: &impl Router) -> Fits<()> {
        let loaded = &self.loaded;
        let question_count = loaded.count(Lane::Questions);
        self.spans
            .reset(question_count + loaded.count(Lane::Facts))?;

        let (questions, facts) = self.spans.split_at_mut(question_count);
        let questions = Listed::new(router, loaded, Lane::Questions, questions);
        let facts = Listed::new(router, loaded, Lane::Facts, facts);
        self.grouper.group(router.parts(), &questions, &facts)
    }
}

/// The items of one lane, as they were stored.
struct Listed<'l, R> {
    router: &'l R,
    lane: Lane,
    bytes: &'l [u8],
    spans: &'l [Span],
}

impl<'l, R: Router> Listed<'l, R> {
    fn new(router: &'l R, loaded: &'l Loaded, lane: Lane, spans: &'l mut [Span]) -> Self {
        let bytes = loaded.bytes();
        let mut count = 0;
        for range in loaded.ranges(lane) {
            let mut start = range.start;
            while start < range.end {
                let size = router.size_of(lane, &bytes[start..]);
                spans[count] = [start as u32, size as u32];
                count += 1;
                start += size;
            }
        }

        assert_eq!(count, spans.len());
        Self {
            router,
            lane,
            bytes,
            spans,
        }
    }
}

impl<R: Router> Items for Listed<'_, R> {
    fn count(&self) -> usize {
        self.spans.len()
    }

    #[inline(always)]
    fn part_of(&self, item: usize) -> u8 {
        let [start, _] = self.spans[item];
        self.router
            .part_of(self.lane, &self.bytes[start as usize..])
    }

    #[inline(always)]
    fn route(&self, route: &mut [u8]) {
        self.router.route(self.lane, self.bytes, self.spans, route);
    }

    #[inline(always)]
    fn size_of(&self, item: usize) -> usize {
        let [_, size] = self.spans[item];
        size as usize
    }

    #[inline(always)]
    fn write(&self, item: usize, room: &mut [u8]) {
        Text::at(self.bytes, self.spans[item]).copy_wide_to(room);
    }
}
