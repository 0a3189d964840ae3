//! The second step of the sample sort: each part's words, sorted and numbered.

use super::dictionary::{first_ranks, Volume, VolumeWriter};
use super::sample::Sample;
use super::sorter::{self, Sorter, BYTES_PER_WORD};
use super::splitters::Splitters;
use super::{first_rank, RANK_BYTES};
use crate::solve::buffer::{footprint, Buffer};
use crate::solve::error::Result;
use crate::solve::memory::Purpose;
use crate::solve::pile::Pile;
use crate::solve::schedule::Host;
use crate::solve::shuffle::{merge_into, split_again, work_by_part, SCAN_BUFFER_BYTES};
use crate::solve::shuffle::{Lane, Loaded, Part, ResultWriter, Results, Spelling, Split, Work};
use crate::solve::text::record::{list_records, size_of_first, Span, Text, SLACK};

pub(super) struct Ranker<'a> {
    host: Host<'a>,
    is_uniform: Vec<bool>,
}

#[derive(Default)]
pub(super) struct Scratch {
    loaded: Loaded,
    spans: Buffer<Span>,
    /// How many records each section has.
    counts: Vec<usize>,
    sorter: Sorter,
    places: Buffer<u32>,
    volume_buffer: Buffer<u8>,
}

/// What the work on all the parts of a split gives.
pub(super) struct Ranked<'a> {
    /// For each record, its *place*: how many different words of its part come before it.
    pub(super) places: Results<'a>,
    pub(super) first_ranks: FirstRanks,
    pub(super) volumes: Vec<Volume<'a>>,
}

impl<'a> Ranker<'a> {
    pub(super) fn new(host: Host<'a>, splitters: Splitters) -> Self {
        Self {
            host,
            is_uniform: splitters.into_uniform_parts(),
        }
    }

    pub(super) fn run(self, split: &Split) -> Result<Ranked<'a>> {
        let (places, of_parts) = work_by_part(self.host, split, &self)?;
        let count_of = |volumes: &Vec<Volume>| volumes.iter().map(Volume::count).sum();
        let first_ranks = FirstRanks(first_ranks(of_parts.iter().map(count_of)));
        let volumes = of_parts.into_iter().flatten().collect();
        Ok(Ranked {
            places,
            first_ranks,
            volumes,
        })
    }

    /// Whether `part` has one word at most, however many copies of it.
    fn is_uniform(&self, part: Part) -> bool {
        self.is_uniform[part.number()] || part.max_count() <= 1
    }

    /// The work on a uniform part: every place is 0, and the first record is the whole volume.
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

        let buffer = &mut scratch.volume_buffer;
        buffer.reset(self.host.plan().result_buffer_bytes() + SLACK)?;
        let mut volume = VolumeWriter::new(Pile::new(self.host.memory()), buffer);

        for (index, is_repeat) in scratch.sorter.sort(text, spans)? {
            volume.push_if(!is_repeat, text, spans[index])?;
            places[index] = volume.count() - 1;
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

        // Large arrays are rounded up to huge pages, so count them as arrays of eight bytes a word.
        let arrays =
            BYTES_PER_WORD / size_of::<u64>() * footprint(count as usize * size_of::<u64>());
        let volume_buffer = self.host.plan().result_buffer_bytes();
        part.loaded_bytes() + (arrays + volume_buffer) as u64
    }

    fn result_bytes(&self, part: Part) -> u64 {
        let count = part.max_count();
        // It stores a place for each record, and a volume, which has only one of a word's copies.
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

        let parts = self.host.plan().two_or_more_parts(sample.total_weight());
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

/// The first rank of each part. It makes a place in a part into a rank among all of them.
pub(super) struct FirstRanks(Vec<u32>);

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
