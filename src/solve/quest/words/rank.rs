//! The rank of each record, and the dictionary.

use super::dictionary::{first_ranks, Dictionary, Volume};
use super::mentions::{Mentions, Pages};
use super::sample::Sample;
use super::sorter::{self, Sorter, BYTES_PER_WORD};
use super::splitters::Splitters;
use super::{first_rank, RANK_BYTES};
use crate::solve::buffer::{footprint, Buffer};
use crate::solve::error::Result;
use crate::solve::memory::Purpose;
use crate::solve::schedule::Host;
use crate::solve::shuffle::SCAN_BUFFER_BYTES;
use crate::solve::shuffle::{merge_back, merge_into, split_again, split_pile, work_by_part};
use crate::solve::shuffle::{
    Lane, Loaded, Part, ResultWriter, Results, Section, Spelling, Split, Work,
};
use crate::solve::storage::pile::Pile;
use crate::solve::storage::stream::{Reader, Writer};
use crate::solve::text::record::{list_records, record_size, size_of_first, Span, Text, SLACK};
use std::sync::Arc;

/// The ranks of all the records, in their order.
pub(crate) enum Ranks<'a> {
    Stored(Reader<'a>),
    /// Each record's rank is its own number. This is the next one.
    InOrder(u32),
}

impl Ranks<'_> {
    /// Fills `ranks` with the next `count`.
    pub(crate) fn next(&mut self, count: usize, ranks: &mut Buffer<u32>) -> Result<()> {
        ranks.reset(count)?;
        match self {
            Self::Stored(reader) => reader.read(bytemuck::cast_slice_mut(ranks))?,
            Self::InOrder(next) => {
                for (rank, number) in ranks.iter_mut().zip(*next..) {
                    *rank = number;
                }
                *next += count as u32;
            }
        }
        Ok(())
    }
}

pub(crate) fn rank<'a>(
    host: Host<'a>,
    mentions: Mentions<'a>,
) -> Result<(Dictionary<'a>, Ranks<'a>)> {
    let (records, pages, sample) = mentions.finish()?;
    let parts = host.plan().parts(sample.total_weight());
    let splitters = Splitters::choose(host.memory(), &records, sample, parts)?;
    let split = split_pile(host, records, sections_of(pages), &splitters)?;

    let ranked = Ranker::new(host, splitters).run(&split)?;

    let mut ranks = Writer::new(host.memory());
    merge_back(host, &split, &ranked.places, &ranked.first_ranks, |bytes| {
        ranks.write(bytes)
    })?;
    let ranks = Ranks::Stored(ranks.finish()?.into_reader());
    Ok((Dictionary::new(ranked.volumes), ranks))
}

fn sections_of(pages: Pages<'_>) -> impl Iterator<Item = Result<Section>> + '_ {
    let mut end = 0;
    pages.map(move |page| {
        let page = page?;
        let start = end;
        end += u64::from(page.bytes());
        Ok(Section::of_questions(start, page.bytes(), page.count()))
    })
}

/// As `rank`, for words that no command compares. Any numbers will do for those, so the records
/// are the dictionary as they stand.
pub(crate) fn number_in_order<'a>(
    host: Host<'a>,
    mentions: Mentions<'a>,
) -> Result<(Dictionary<'a>, Ranks<'a>)> {
    let (records, pages, sample) = mentions.finish()?;
    let parts = host.plan().parts(sample.total_weight());
    let max_bytes = host.plan().max_part_bytes() as u64 / 2;
    let volume_bytes = max_bytes.min(records.len() / parts as u64 + 1);

    let records = Arc::new(records);
    let mut volumes = vec![Volume::empty_at(&records, 0)];
    for page in pages {
        let last = &volumes[volumes.len() - 1];
        if last.table_bytes() >= volume_bytes {
            volumes.push(Volume::empty_at(&records, last.end()));
        }
        volumes.last_mut().expect("there is one").add(page?);
    }
    Ok((Dictionary::new(volumes), Ranks::InOrder(0)))
}

/// The second step of the shuffle: each part's words, sorted and numbered.
struct Ranker<'a> {
    host: Host<'a>,
    is_uniform: Vec<bool>,
}

struct Ranked<'a> {
    /// For each record, how many different words of its part come before its own.
    places: Results<'a>,
    first_ranks: FirstRanks,
    volumes: Vec<Volume<'a>>,
}

#[derive(Default)]
struct Scratch {
    loaded: Loaded,
    spans: Buffer<Span>,
    /// How many records each section has.
    counts: Vec<usize>,
    sorter: Sorter,
    places: Buffer<u32>,
    volume_buffer: Buffer<u8>,
}

impl<'a> Ranker<'a> {
    fn new(host: Host<'a>, splitters: Splitters) -> Self {
        Self {
            host,
            is_uniform: splitters.into_uniform_parts(),
        }
    }

    fn run(self, split: &Split) -> Result<Ranked<'a>> {
        let (places, of_parts) = work_by_part(self.host, split, &self)?;
        let counts = of_parts
            .iter()
            .map(|volumes| volumes.iter().map(Volume::count).sum());
        Ok(Ranked {
            places,
            first_ranks: FirstRanks(first_ranks(counts)),
            volumes: of_parts.into_iter().flatten().collect(),
        })
    }

    /// Whether `part` has one word at most, however many copies of it.
    fn is_uniform(&self, part: Part) -> bool {
        self.is_uniform[part.number()] || part.max_count() <= 1
    }

    fn rank_copies(&self, part: Part, results: &mut ResultWriter) -> Result<Vec<Volume<'a>>> {
        for section in part.sections() {
            for _ in 0..section?.count(Lane::Questions) {
                results.push(Text::from(&[0; RANK_BYTES][..]))?;
            }
            results.end_section()?;
        }

        let mut volumes = Vec::new();
        part.scan(Lane::Questions, size_of_first, |record, _offset| {
            let pile = Pile::new(self.host.memory());
            pile.append(record)?;
            volumes.push(Volume::new(pile, 1, record.len()));
            Ok(false)
        })?;
        Ok(volumes)
    }

    /// Sorts the words that `scratch` has listed, and fills in their places.
    fn sort(&self, scratch: &mut Scratch) -> Result<Volume<'a>> {
        let text = scratch.loaded.bytes();
        let spans = &scratch.spans[..];
        scratch.places.reset(spans.len())?;
        let places = &mut scratch.places[..];

        scratch
            .volume_buffer
            .reset(self.host.plan().result_buffer_bytes() + SLACK)?;
        let mut volume =
            VolumeWriter::new(Pile::new(self.host.memory()), &mut scratch.volume_buffer);
        for (index, is_repeat) in scratch.sorter.sort(text, spans)? {
            if !is_repeat {
                volume.push(text, spans[index])?;
            }
            places[index] = volume.count - 1;
        }
        volume.finish()
    }
}

impl Scratch {
    fn load(&mut self, part: Part) -> Result<()> {
        part.load(&mut self.loaded)?;
        self.spans.reset(self.loaded.count(Lane::Questions))?;
        self.counts.clear();

        let mut listed = 0;
        for range in self.loaded.ranges(Lane::Questions) {
            let count = list_records(self.loaded.bytes(), range, &mut self.spans[listed..]);
            self.counts.push(count);
            listed += count;
        }
        Ok(())
    }
}

impl<'a> Work for Ranker<'a> {
    type Scratch = Scratch;
    type Outcome = Vec<Volume<'a>>;

    fn scratch_bytes(&self, part: Part) -> u64 {
        let count = part.max_count();
        if self.is_uniform(part) {
            return SCAN_BUFFER_BYTES as u64 + part.len() / count.max(1);
        }
        if count > sorter::MAX_WORDS as u64 {
            return u64::MAX;
        }

        // Each of the arrays is rounded up by as much as one of eight bytes to a word is.
        let arrays =
            BYTES_PER_WORD / size_of::<u64>() * footprint(count as usize * size_of::<u64>());
        let volume_buffer = self.host.plan().result_buffer_bytes();
        part.loaded_bytes() + (arrays + volume_buffer) as u64
    }

    fn result_bytes(&self, part: Part) -> u64 {
        let count = part.max_count();
        let copies = if self.is_uniform(part) {
            count.max(1)
        } else {
            1
        };
        count * RANK_BYTES as u64 + part.len() / copies
    }

    fn can_split(&self, part: Part) -> bool {
        !self.is_uniform(part)
    }

    fn work(
        &self,
        scratch: &mut Scratch,
        part: Part,
        results: &mut ResultWriter,
    ) -> Result<Self::Outcome> {
        if self.is_uniform(part) {
            return self.rank_copies(part, results);
        }
        scratch.load(part)?;
        let volume = self.sort(scratch)?;

        let mut places = &scratch.places[..];
        for &count in &scratch.counts {
            let (of_section, rest) = places.split_at(count);
            results.push(bytemuck::cast_slice(of_section).into())?;
            results.end_section()?;
            places = rest;
        }
        Ok(vec![volume])
    }

    fn work_in_pieces(&self, part: Part, results: &mut ResultWriter) -> Result<Self::Outcome> {
        let memory = self.host.memory();
        let mut sample = Sample::new(memory)?;
        let for_a_record = memory.reservation(Purpose::Work);
        part.scan(Lane::Questions, size_of_first, |record, offset| {
            for_a_record.grow_to(record.len())?;
            sample.offer(offset, record.len());
            Ok(true)
        })?;
        drop(for_a_record);

        let parts = self.host.plan().parts(sample.total_weight()).max(2);
        let splitters = Splitters::choose(memory, part.shelf(), sample, parts)?;
        let split = split_again(self.host, part, &splitters)?;

        let ranked = Self::new(self.host, splitters).run(&split)?;
        merge_into(
            self.host,
            &split,
            &ranked.places,
            &ranked.first_ranks,
            part,
            results,
        )?;
        Ok(ranked.volumes)
    }

    fn finish(&self, volumes: &Self::Outcome) -> Result<()> {
        volumes.iter().try_for_each(Volume::admit)
    }
}

/// Stores records through a buffer, on any thread.
struct VolumeWriter<'a, 'b> {
    pile: Pile<'a>,
    /// `buffer[..filled]` follows the pile. Its last `SLACK` bytes are never filled.
    buffer: &'b mut [u8],
    filled: usize,
    count: u32,
    longest_record: usize,
}

impl<'a, 'b> VolumeWriter<'a, 'b> {
    fn new(pile: Pile<'a>, buffer: &'b mut [u8]) -> Self {
        Self {
            pile,
            buffer,
            filled: 0,
            count: 0,
            longest_record: 0,
        }
    }

    /// Adds the record whose text lies at `span` of `records`.
    #[inline(always)]
    fn push(&mut self, records: &[u8], [start, len]: Span) -> Result<()> {
        let size = record_size(len as usize);
        let record = Text::at(records, [start + len - size as u32, size as u32]);
        self.count += 1;
        self.longest_record = self.longest_record.max(size);

        if self.filled + size + SLACK > self.buffer.len() {
            self.store_buffer()?;
            if size + SLACK > self.buffer.len() {
                return self.pile.append(record.bytes()).map(drop);
            }
        }
        record.copy_wide_to(&mut self.buffer[self.filled..]);
        self.filled += size;
        Ok(())
    }

    fn store_buffer(&mut self) -> Result<()> {
        self.pile.append(&self.buffer[..self.filled])?;
        self.filled = 0;
        Ok(())
    }

    fn finish(mut self) -> Result<Volume<'a>> {
        self.store_buffer()?;
        Ok(Volume::new(self.pile, self.count, self.longest_record))
    }
}

/// The first rank of each part. It makes a place in a part into a rank among all of them.
struct FirstRanks(Vec<u32>);

impl Spelling for FirstRanks {
    const GROWTH: usize = 0;

    fn size_of(&self, _places: &[u8]) -> usize {
        RANK_BYTES
    }

    #[inline(always)]
    fn spell(&self, part: u8, places: &mut &[u8], room: &mut [u8]) -> usize {
        let rank = self.0[usize::from(part)] + first_rank(places);
        *places = &places[RANK_BYTES..];
        room[..RANK_BYTES].copy_from_slice(&rank.to_ne_bytes());
        RANK_BYTES
    }
}
