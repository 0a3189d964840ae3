//! A list of ranks, as their words.

use super::collation;
use super::dictionary::{Dictionary, Table, Volumes};
use super::{first_rank, RANK_BYTES};
use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::memory::Purpose;
use crate::solve::pile::Pile;
use crate::solve::quest::rules::Rules;
use crate::solve::schedule::Host;
use crate::solve::shuffle::SCAN_BUFFER_BYTES;
use crate::solve::shuffle::{merge_back, merge_into, split_again, split_pile, work_by_part};
use crate::solve::shuffle::{Lane, Part, ResultWriter, Router, Section, Spelling, Verbatim, Work};
use crate::solve::stream::Reader;
use crate::solve::text::record::{size_of_first, Text, SLACK};

/// A chunk of ranks is made of this many sections, so that it comes near the size that it should.
const SECTIONS_PER_CHUNK: usize = 4;

/// Hands `take` the record of each rank in `list`, as `spelling` has it. It gives back the memory
/// of `list` and `dictionary` as it goes.
pub(crate) fn spell(
    host: Host,
    dictionary: &Dictionary,
    list: Pile,
    spelling: &impl Spelling,
    take: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let volumes = dictionary.volumes();
    if volumes.table_bytes() <= host.plan().small_dictionary_bytes() as u64 {
        return spell_from_one_table(host, volumes, &list, spelling, take);
    }

    let speller = Speller::new(host, volumes);
    let max_count =
        (speller.max_questions / SECTIONS_PER_CHUNK).min(host.plan().page_bytes() / RANK_BYTES);
    let sections = sections_of(list.len(), max_count.max(1));
    let split = split_pile(host, list, sections, &speller)?;

    let (records, _) = work_by_part(host, &split, &speller)?;
    merge_back(host, &split, &records, spelling, take)
}

/// Cuts `bytes` of ranks into sections of up to `max_count`.
fn sections_of(bytes: u64, max_count: usize) -> impl Iterator<Item = Result<Section>> {
    let max_bytes = max_count * RANK_BYTES;
    (0..bytes).step_by(max_bytes).map(move |offset| {
        let len = (bytes - offset).min(max_bytes as u64) as u32;
        Ok(Section::of_questions(offset, len, len / RANK_BYTES as u32))
    })
}

fn spell_from_one_table<S: Spelling>(
    host: Host,
    volumes: Volumes,
    list: &Pile,
    spelling: &S,
    mut take: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let piece_bytes = host.plan().list_piece_bytes();
    let max_bytes = list.len() / RANK_BYTES as u64 * (volumes.longest_record() + S::GROWTH) as u64;
    let full_bytes = max_bytes.min(piece_bytes as u64) as usize;
    let room_bytes = full_bytes + volumes.longest_record() + S::GROWTH + SLACK;
    let bytes = volumes.table_bytes() as usize + piece_bytes + room_bytes;
    let _reservation = host.memory().reserve(Purpose::Work, bytes)?;

    let mut table = Table::default();
    table.load(volumes)?;
    let output = &mut Buffer::zeroed(room_bytes)?[..];
    let mut end = 0;

    for_each_rank(Reader::new(list, 0..list.len(), piece_bytes), |rank| {
        let mut record = table.record(rank).onward();
        end += spelling.spell(0, &mut record, &mut output[end..]);
        if end >= full_bytes {
            take(&output[..end])?;
            end = 0;
        }
        Ok(())
    })?;
    take(&output[..end])
}

#[inline(always)]
fn for_each_rank(mut reader: Reader, mut visit: impl FnMut(u32) -> Result<()>) -> Result<()> {
    while !reader.is_done() {
        let len = reader.peek(RANK_BYTES)?.len();
        let (ranks, rest) = reader.take(len)?.as_chunks();
        assert!(rest.is_empty(), "a buffer holds whole ranks");
        ranks
            .iter()
            .try_for_each(|&rank| visit(u32::from_ne_bytes(rank)))?;
    }
    Ok(())
}

/// Sends each rank to the part that has its volume, and looks it up there.
struct Speller<'d> {
    host: Host<'d>,
    /// The volumes of each part.
    parts: Vec<Volumes<'d>>,
    /// The first rank of each part but the first.
    bounds: Vec<u32>,
    /// So many records of the usual length make a chunk.
    max_questions: usize,
}

impl<'d> Speller<'d> {
    fn new(host: Host<'d>, volumes: Volumes<'d>) -> Self {
        let plan = host.plan();
        let parts = volumes.runs(plan.two_or_more_parts(volumes.table_bytes()));
        let usual_record = volumes.bytes().div_ceil(volumes.ranks().len() as u64) as usize;
        Self {
            host,
            bounds: parts[1..].iter().map(|part| part.ranks().start).collect(),
            max_questions: plan.chunk_bytes(parts.len()).div_ceil(usual_record),
            parts,
        }
    }

    fn volumes_of(&self, part: Part) -> Volumes<'d> {
        self.parts[part.number()]
    }
}

impl Router for Speller<'_> {
    fn parts(&self) -> usize {
        self.parts.len()
    }

    fn size_of(&self, _lane: Lane, _ranks: &[u8]) -> usize {
        RANK_BYTES
    }

    #[inline(always)]
    fn part_of(&self, _lane: Lane, ranks: &[u8]) -> u8 {
        let rank = first_rank(ranks);
        self.bounds.partition_point(|&bound| bound <= rank) as u8
    }

    fn max_questions(&self) -> usize {
        self.max_questions
    }
}

impl<'d> Work for Speller<'d> {
    type Scratch = Table;
    /// The volumes that are no longer needed.
    type Outcome = Volumes<'d>;

    fn scratch_bytes(&self, part: Part) -> u64 {
        match part.max_count() {
            0 => 0,
            _ => self.volumes_of(part).table_bytes() + SCAN_BUFFER_BYTES as u64,
        }
    }

    fn result_bytes(&self, part: Part) -> u64 {
        part.max_count() * self.volumes_of(part).longest_record() as u64
    }

    fn can_split(&self, _part: Part) -> bool {
        true
    }

    fn work(
        &self,
        table: &mut Table,
        part: Part,
        results: &mut ResultWriter,
    ) -> Result<Volumes<'d>> {
        let volumes = self.volumes_of(part);
        if part.max_count() > 0 {
            table.load(volumes)?;
        }

        for section in part.sections() {
            let ranks = part.reader(section?, Lane::Questions);
            for_each_rank(ranks, |rank| results.push(table.record(rank)))?;
            results.end_section()?;
        }
        Ok(volumes)
    }

    fn work_in_pieces(&self, part: Part, results: &mut ResultWriter) -> Result<Volumes<'d>> {
        let volumes = self.volumes_of(part);
        let scratch_bytes = self.scratch_bytes(part);

        // If only the results are large, it is enough that their memory is reserved as they come.
        if volumes.len() == 1 || scratch_bytes <= self.host.plan().max_part_bytes() as u64 {
            let _reservation = self
                .host
                .memory()
                .reserve(Purpose::Work, scratch_bytes as usize)?;
            return self.work(&mut Table::default(), part, results);
        }

        let inner = Self::new(self.host, volumes);
        let split = split_again(self.host, part, &inner)?;
        let (records, _) = work_by_part(self.host, &split, &inner)?;
        merge_into(
            self.host,
            &split,
            &records,
            &Verbatim(size_of_first),
            part,
            results,
        )?;
        Ok(volumes)
    }

    fn finish(&self, volumes: &Volumes<'d>) -> Result<()> {
        volumes.discard();
        Ok(())
    }
}

/// Spells each record as a space and its word.
pub(crate) struct AnswerWords {
    has_keys: bool,
}

impl AnswerWords {
    pub(crate) fn new(rules: Rules) -> Self {
        Self {
            has_keys: rules.dictionary_sort,
        }
    }
}

impl Spelling for AnswerWords {
    const GROWTH: usize = 0;

    fn size_of(&self, records: &[u8]) -> usize {
        size_of_first(records)
    }

    #[inline(always)]
    fn spell(&self, _part: u8, records: &mut &[u8], room: &mut [u8]) -> usize {
        let text = Text::take(records);
        room[0] = b' ';
        if self.has_keys {
            return 1 + collation::write_word(text.bytes(), &mut room[1..]);
        }
        text.copy_wide_to(&mut room[1..]);
        1 + text.len()
    }
}
