//! The record of each rank, in *volumes* that each fit in memory.

use super::mentions::Page;
use crate::solve::buffer::{footprint, Buffer};
use crate::solve::error::Result;
use crate::solve::pile::Pile;
use crate::solve::sums::into_starts;
use crate::solve::text::record::{record_size, size_of_first, Span, Text, SLACK};
use std::ops::Range;
use std::sync::Arc;

/// The records of a run of ranks.
pub(super) struct Volume<'a> {
    /// Volumes that share a pile follow one another in it.
    pile: Arc<Pile<'a>>,
    range: Range<u64>,
    count: u32,
    longest_record: usize,
}

impl<'a> Volume<'a> {
    /// All of `pile`, which has `count` records.
    pub(super) fn new(pile: Pile<'a>, count: u32, longest_record: usize) -> Self {
        Self {
            range: 0..pile.len(),
            pile: pile.into(),
            count,
            longest_record,
        }
    }

    /// One with no records yet, at `offset` of `pile`.
    pub(super) fn empty_at(pile: &Arc<Pile<'a>>, offset: u64) -> Self {
        Self {
            pile: Arc::clone(pile),
            range: offset..offset,
            count: 0,
            longest_record: 0,
        }
    }

    /// Takes in the page that follows it in its pile.
    pub(super) fn add(&mut self, page: Page) {
        self.range.end += u64::from(page.bytes());
        self.count += page.count();
        self.longest_record = self.longest_record.max(page.longest_record());
    }

    pub(super) fn count(&self) -> u32 {
        self.count
    }

    pub(super) fn end(&self) -> u64 {
        self.range.end
    }

    fn bytes(&self) -> u64 {
        self.range.end - self.range.start
    }

    /// The memory that it takes in a `Table`.
    pub(super) fn table_bytes(&self) -> u64 {
        self.bytes() + u64::from(self.count) * size_of::<u32>() as u64
    }

    /// Reserves its memory. Only the calling thread may do that.
    pub(super) fn admit(&self) -> Result<()> {
        self.pile.admit_all()
    }
}

/// Stores records through a buffer, on any thread.
pub(super) struct VolumeWriter<'a, 'b> {
    pile: Pile<'a>,
    /// `buffer[..filled]` follows the pile.
    buffer: &'b mut [u8],
    filled: usize,
    count: u32,
    longest_record: usize,
}

impl<'a, 'b> VolumeWriter<'a, 'b> {
    pub(super) fn new(pile: Pile<'a>, buffer: &'b mut [u8]) -> Self {
        Self {
            pile,
            buffer,
            filled: 0,
            count: 0,
            longest_record: 0,
        }
    }

    pub(super) fn count(&self) -> u32 {
        self.count
    }

    /// Adds the record whose text lies at `span` of `records`. It takes no branch on `condition`,
    /// unless the buffer is full.
    #[inline(always)]
    pub(super) fn push_if(
        &mut self,
        condition: bool,
        records: &[u8],
        [start, len]: Span,
    ) -> Result<()> {
        let size = record_size(len as usize);
        // The header lies just before the text.
        let record = Text::at(records, [start + len - size as u32, size as u32]);
        self.count += u32::from(condition);
        self.longest_record = self.longest_record.max(size);

        if self.filled + size + SLACK > self.buffer.len() {
            return if condition {
                self.push_past_the_buffer(record.bytes())
            } else {
                Ok(())
            };
        }
        record.copy_wide_to(&mut self.buffer[self.filled..]);
        self.filled += size * usize::from(condition);
        Ok(())
    }

    #[cold]
    fn push_past_the_buffer(&mut self, record: &[u8]) -> Result<()> {
        self.store_buffer()?;
        match self.buffer.get_mut(..record.len()) {
            Some(room) => {
                room.copy_from_slice(record);
                self.filled = record.len();
            }
            None => drop(self.pile.append(record)?),
        }
        Ok(())
    }

    fn store_buffer(&mut self) -> Result<()> {
        self.pile.append(&self.buffer[..self.filled])?;
        self.filled = 0;
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Volume<'a>> {
        self.store_buffer()?;
        Ok(Volume::new(self.pile, self.count, self.longest_record))
    }
}

pub(crate) struct Dictionary<'a> {
    volumes: Vec<Volume<'a>>,
    /// The first rank of each volume, and then the number of ranks.
    first_ranks: Vec<u32>,
}

/// A run of a dictionary's volumes.
#[derive(Clone, Copy)]
pub(super) struct Volumes<'d> {
    volumes: &'d [Volume<'d>],
    /// It is one longer, as in the dictionary.
    first_ranks: &'d [u32],
}

impl<'a> Dictionary<'a> {
    pub(super) fn new(volumes: Vec<Volume<'a>>) -> Self {
        let first_ranks = first_ranks(volumes.iter().map(Volume::count));
        Self {
            volumes,
            first_ranks,
        }
    }

    /// How many ranks there are.
    pub(crate) fn len(&self) -> usize {
        self.first_ranks[self.volumes.len()] as usize
    }

    pub(super) fn volumes(&self) -> Volumes<'_> {
        Volumes {
            volumes: &self.volumes,
            first_ranks: &self.first_ranks,
        }
    }
}

/// Where each run of ranks starts, if they have these `counts`, and then where the last one ends.
pub(super) fn first_ranks(counts: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut firsts = Vec::from_iter(counts.chain([0]));
    into_starts(&mut firsts);
    firsts
}

impl<'d> Volumes<'d> {
    pub(super) fn len(self) -> usize {
        self.volumes.len()
    }

    pub(super) fn ranks(self) -> Range<u32> {
        self.first_ranks[0]..self.first_ranks[self.len()]
    }

    pub(super) fn bytes(self) -> u64 {
        self.volumes.iter().map(Volume::bytes).sum()
    }

    pub(super) fn longest_record(self) -> usize {
        let lengths = self.volumes.iter().map(|volume| volume.longest_record);
        lengths.max().unwrap_or(0)
    }

    /// The memory that a `Table` of them takes.
    pub(super) fn table_bytes(self) -> u64 {
        let records =
            usize::try_from(self.bytes()).map_or(self.bytes(), |len| footprint(len) as u64);
        let starts = footprint(self.ranks().len().saturating_mul(size_of::<u32>()));
        records + starts as u64
    }

    /// Cuts them into up to `max_runs`, each of as many volumes.
    pub(super) fn runs(self, max_runs: usize) -> Vec<Self> {
        let run_len = self.len().div_ceil(max_runs).max(1);
        let run_at = |start: usize| {
            let end = self.len().min(start + run_len);
            Self {
                volumes: &self.volumes[start..end],
                first_ranks: &self.first_ranks[start..=end],
            }
        };
        (0..self.len()).step_by(run_len).map(run_at).collect()
    }

    /// Gives back their memory. No earlier volume may be needed again.
    pub(super) fn discard(self) {
        for volume in self.volumes {
            match volume.range.end {
                end if end == volume.pile.len() => volume.pile.discard(),
                end => volume.pile.discard_before(end),
            }
        }
    }
}

/// Volumes in memory.
#[derive(Default)]
pub(super) struct Table {
    first_rank: u32,
    records: Buffer<u8>,
    /// Where each record starts, and then where the last one ends.
    starts: Buffer<u32>,
}

impl Table {
    /// `volumes` must be under 4 GiB.
    pub(super) fn load(&mut self, volumes: Volumes) -> Result<()> {
        assert!(u32::try_from(volumes.bytes()).is_ok());
        self.first_rank = volumes.ranks().start;
        self.records.reset(volumes.bytes() as usize + SLACK)?;
        self.starts.reset(volumes.ranks().len() + 1)?;

        let mut room = &mut self.records[..];
        for volume in volumes.volumes {
            let (its_room, rest) = room.split_at_mut(volume.bytes() as usize);
            volume.pile.read(volume.range.start, its_room)?;
            room = rest;
        }

        let records = &self.records[..];
        let mut end = 0;
        self.starts[0] = 0;
        for start in &mut self.starts[1..] {
            end += size_of_first(&records[end..]);
            *start = end as u32;
        }
        Ok(())
    }

    /// The whole record of `rank`, with its header.
    #[inline(always)]
    pub(super) fn record(&self, rank: u32) -> Text<'_> {
        let at = (rank - self.first_rank) as usize;
        let start = self.starts[at];
        Text::at(&self.records, [start, self.starts[at + 1] - start])
    }
}
