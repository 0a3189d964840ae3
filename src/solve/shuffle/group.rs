//! A chunk's items, grouped by part with a counting sort.

use super::catalog::Section;
use crate::solve::buffer::{Buffer, Fits};
use crate::solve::plan::MAX_PARTS;
use crate::solve::text::record::SLACK;

/// The items of one lane of one chunk. Together they take less than 4 GiB.
pub(crate) trait Items {
    fn count(&self) -> usize;

    fn part_of(&self, item: usize) -> u8;

    /// Fills `route` with the part of each item.
    #[inline(always)]
    fn route(&self, route: &mut [u8]) {
        for (item, part) in route.iter_mut().enumerate() {
            *part = self.part_of(item);
        }
    }

    fn size_of(&self, item: usize) -> usize;

    /// Writes the item at the start of `room`, and may overwrite `SLACK` bytes after it.
    fn write(&self, item: usize, room: &mut [u8]);
}

/// One number for each part.
type ByPart = [u32; MAX_PARTS];

/// Scratch space, which holds the last block that it made.
#[derive(Default)]
pub(crate) struct Grouper {
    /// The part of each question, and then of each fact.
    routes: Buffer<u8>,
    question_count: usize,
    block: Buffer<u8>,
    /// One for each part. They follow one another in `block`.
    sections: Vec<Section>,
}

/// How many items of one lane each part gets, and their bytes.
struct Tally {
    counts: ByPart,
    bytes: ByPart,
}

impl Grouper {
    /// The memory that it takes for up to this many items, of this many bytes in all.
    pub(crate) fn bytes_for(parts: usize, items: usize, item_bytes: usize) -> usize {
        items + item_bytes + 2 * parts * SLACK
    }

    pub(crate) fn group(
        &mut self,
        parts: usize,
        questions: &impl Items,
        facts: &impl Items,
    ) -> Fits<()> {
        assert!((1..=MAX_PARTS).contains(&parts));
        self.question_count = questions.count();
        self.routes.reset(questions.count() + facts.count())?;
        let (question_route, fact_route) = self.routes.split_at_mut(questions.count());
        let tallies = [
            route_and_tally(questions, question_route),
            route_and_tally(facts, fact_route),
        ];

        // Writing an item may overwrite what follows it, so the sections start out `SLACK` apart.
        let mut starts = [[0; MAX_PARTS]; 2];
        let mut end = 0;
        for part in 0..parts {
            for (starts, tally) in starts.iter_mut().zip(&tallies) {
                starts[part] = end;
                end += tally.bytes[part] + SLACK as u32;
            }
        }

        self.block.reset(end as usize)?;
        place(questions, question_route, starts[0], &mut self.block);
        place(facts, fact_route, starts[1], &mut self.block);
        self.close_gaps(parts, &starts, &tallies);
        Ok(())
    }

    fn close_gaps(&mut self, parts: usize, starts: &[ByPart; 2], tallies: &[Tally; 2]) {
        let block = &mut self.block[..];
        let mut end = 0;
        self.sections.clear();

        for part in 0..parts {
            let bytes = tallies.each_ref().map(|tally| tally.bytes[part]);
            let counts = tallies.each_ref().map(|tally| tally.counts[part]);
            self.sections.push(Section::new(end as u64, bytes, counts));

            for (starts, bytes) in starts.iter().zip(bytes) {
                let start = starts[part] as usize;
                block.copy_within(start..start + bytes as usize, end);
                end += bytes as usize;
            }
        }
        self.block.truncate(end);
    }

    pub(super) fn block(&self) -> &[u8] {
        &self.block
    }

    pub(super) fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// Both routes, and a section that describes them, as items of one byte each.
    pub(super) fn routes(&self) -> (&[u8], Section) {
        let fact_count = self.routes.len() - self.question_count;
        let counts = [self.question_count as u32, fact_count as u32];
        (&self.routes, Section::new(0, counts, counts))
    }
}

/// Fills `route` with the part of each item, and counts what each part gets.
#[inline(always)]
fn route_and_tally(items: &impl Items, route: &mut [u8]) -> Tally {
    // Two short loops, since a store whose address takes long to compute holds up later loads.
    items.route(route);

    let mut tally = Tally {
        counts: [0; MAX_PARTS],
        bytes: [0; MAX_PARTS],
    };
    for (item, &part) in route.iter().enumerate() {
        tally.counts[usize::from(part)] += 1;
        tally.bytes[usize::from(part)] += items.size_of(item) as u32;
    }
    tally
}

/// Writes each item to where the `next` one of its part goes.
#[inline(always)]
fn place(items: &impl Items, route: &[u8], mut next: ByPart, block: &mut [u8]) {
    for (item, &part) in route.iter().enumerate() {
        let start = next[usize::from(part)];
        next[usize::from(part)] = start + items.size_of(item) as u32;
        items.write(item, &mut block[start as usize..]);
    }
}
