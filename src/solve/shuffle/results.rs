//! The results of each part, with a section for each chunk.
//!
//! A part's sections follow one another in a pile of its own. Their lengths are in one table, which
//! is stored in the bands of the catalog: for each band, for each part, for each chunk.

use super::split::Split;
use crate::solve::error::Result;
use crate::solve::memory::Memory;
use crate::solve::pile::Pile;
use crate::solve::text::record::{Text, SLACK};

const LENGTH_BYTES: usize = size_of::<u64>();

pub(crate) struct Results<'a> {
    piles: Vec<Pile<'a>>,
    lengths: Pile<'a>,
    band_chunks: usize,
}

/// Writes the results of one part.
pub(crate) struct ResultWriter<'r> {
    results: &'r Results<'r>,
    part: usize,
    /// `buffer[..filled]` follows the `stored` bytes. Its last `SLACK` bytes are never filled.
    buffer: &'r mut [u8],
    filled: usize,
    stored: u64,
    /// Where the section that is being written starts.
    section_start: u64,
    /// The lengths of the sections that have ended in band number `band`.
    lengths: Vec<u64>,
    band: usize,
    /// Whether it reserves the memory of its results as it stores them.
    admits: bool,
}

impl<'a> Results<'a> {
    pub(super) fn new(memory: &'a Memory<'a>, split: &Split) -> Result<Self> {
        let results = Self {
            piles: (0..split.parts()).map(|_| Pile::new(memory)).collect(),
            lengths: Pile::new(memory),
            band_chunks: split.band_chunks(),
        };

        let bands = split.chunks().div_ceil(split.band_chunks());
        let table_bytes = results.offset_of_lengths(bands, 0);
        results.lengths.admit(table_bytes)?;
        results.lengths.lengthen(table_bytes)?;
        Ok(results)
    }

    fn offset_of_lengths(&self, band: usize, part: usize) -> u64 {
        let runs = band as u64 * self.piles.len() as u64 + part as u64;
        runs * (self.band_chunks * LENGTH_BYTES) as u64
    }

    pub(super) fn pile(&self, part: usize) -> &Pile<'a> {
        &self.piles[part]
    }

    /// The lengths of the sections in `band`: for each part, a run of `band_chunks`.
    pub(super) fn read_lengths(&self, band: usize, lengths: &mut Vec<u64>) -> Result<()> {
        lengths.resize(self.piles.len() * self.band_chunks, 0);
        let room = bytemuck::cast_slice_mut(lengths);
        self.lengths.read(self.offset_of_lengths(band, 0), room)
    }

    pub(super) fn writer<'r>(&'r self, part: usize, buffer: &'r mut [u8]) -> ResultWriter<'r> {
        assert!(buffer.len() > SLACK);
        ResultWriter {
            results: self,
            part,
            buffer,
            filled: 0,
            stored: 0,
            section_start: 0,
            lengths: Vec::with_capacity(self.band_chunks),
            band: 0,
            admits: false,
        }
    }
}

impl ResultWriter<'_> {
    /// One that reserves memory as it goes, which only the calling thread may do.
    pub(super) fn admitting(mut self) -> Self {
        self.admits = true;
        self
    }

    /// Adds the bytes of one or more results.
    #[inline(always)]
    pub(crate) fn push(&mut self, bytes: Text) -> Result<()> {
        let room = &mut self.buffer[self.filled..];
        if bytes.len() + SLACK > room.len() {
            return self.push_past_the_buffer(bytes.bytes());
        }
        bytes.copy_wide_to(room);
        self.filled += bytes.len();
        Ok(())
    }

    #[cold]
    fn push_past_the_buffer(&mut self, mut bytes: &[u8]) -> Result<()> {
        let capacity = self.buffer.len() - SLACK;
        while self.filled + bytes.len() > capacity {
            let (now, later) = bytes.split_at(capacity - self.filled);
            self.buffer[self.filled..capacity].copy_from_slice(now);
            self.filled = capacity;
            self.store_buffer()?;
            bytes = later;
        }

        self.buffer[self.filled..][..bytes.len()].copy_from_slice(bytes);
        self.filled += bytes.len();
        Ok(())
    }

    fn store_buffer(&mut self) -> Result<()> {
        let pile = self.results.pile(self.part);
        if self.admits {
            pile.admit(self.filled as u64)?;
        }
        pile.append(&self.buffer[..self.filled])?;
        self.stored += self.filled as u64;
        self.filled = 0;
        Ok(())
    }

    /// Ends the results for one chunk.
    pub(crate) fn end_section(&mut self) -> Result<()> {
        let end = self.stored + self.filled as u64;
        self.lengths.push(end - self.section_start);
        self.section_start = end;

        if self.lengths.len() == self.results.band_chunks {
            self.store_lengths()?;
        }
        Ok(())
    }

    fn store_lengths(&mut self) -> Result<()> {
        // A short last band is filled up, since a disk cannot read what was never written.
        self.lengths.resize(self.results.band_chunks, 0);
        let offset = self.results.offset_of_lengths(self.band, self.part);
        let bytes = bytemuck::cast_slice(&self.lengths);
        self.results.lengths.write(offset, bytes)?;

        self.lengths.clear();
        self.band += 1;
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<()> {
        if !self.lengths.is_empty() {
            self.store_lengths()?;
        }
        self.store_buffer()
    }
}
