//! One part of a split, and its items in memory.

use super::catalog::{Lane, Section};
use super::split::Split;
use crate::size::KIB;
use crate::solve::buffer::{footprint, Buffer};
use crate::solve::error::Result;
use crate::solve::pile::Pile;
use crate::solve::stream::Reader;
use crate::solve::text::record::{MAX_HEADER_BYTES, SLACK};
use std::ops::Range;

/// Most sections take one read of this size.
pub(crate) const SCAN_BUFFER_BYTES: usize = 16 * KIB;

#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    split: &'a Split<'a>,
    number: usize,
    /// A lane that is left out seems to have no items.
    is_left_out: [bool; 2],
}

/// The sections of a part, or some of them, one after another.
#[derive(Default)]
pub(crate) struct Loaded {
    /// `SLACK` bytes follow the last section.
    bytes: Buffer<u8>,
    /// For each section: where it starts, where its facts start, and where it ends.
    bounds: Buffer<[u32; 3]>,
    counts: [usize; 2],
}

impl<'a> Part<'a> {
    pub(crate) fn new(split: &'a Split<'a>, number: usize) -> Self {
        assert!(number < split.parts());
        Self {
            split,
            number,
            is_left_out: [false; 2],
        }
    }

    pub(crate) fn number(self) -> usize {
        self.number
    }

    /// The pile in which its sections lie.
    pub(crate) fn shelf(self) -> &'a Pile<'a> {
        self.split.shelf_of(self.number)
    }

    pub(crate) fn without(mut self, lane: Lane) -> Self {
        self.is_left_out[lane as usize] = true;
        self
    }

    pub(crate) fn count(self, lane: Lane) -> u64 {
        if self.is_left_out[lane as usize] {
            return 0;
        }
        self.split.totals(self.number).count(lane)
    }

    /// The items of the lane that has more.
    pub(crate) fn max_count(self) -> u64 {
        self.count(Lane::Questions).max(self.count(Lane::Facts))
    }

    pub(crate) fn bytes(self, lane: Lane) -> u64 {
        if self.is_left_out[lane as usize] {
            return 0;
        }
        self.split.totals(self.number).bytes(lane)
    }

    /// The bytes of both lanes.
    pub(crate) fn len(self) -> u64 {
        self.bytes(Lane::Questions) + self.bytes(Lane::Facts)
    }

    /// The memory that it takes once it is loaded.
    pub(crate) fn loaded_bytes(self) -> u64 {
        let bytes = usize::try_from(self.len()).map_or(self.len(), |len| footprint(len) as u64);
        bytes + (self.split.chunks() * size_of::<[u32; 3]>()) as u64
    }

    /// Its section in each chunk.
    pub(crate) fn sections(self) -> impl Iterator<Item = Result<Section>> + 'a {
        self.split.sections(self.number).map(move |section| {
            let left_out = Lane::BOTH
                .into_iter()
                .filter(|&lane| self.is_left_out[lane as usize]);
            Ok(left_out.fold(section?, Section::without))
        })
    }

    /// Loads every section. They must be under 4 GiB.
    pub(crate) fn load(self, loaded: &mut Loaded) -> Result<()> {
        loaded.load(self.shelf(), self.sections(), self.len() as usize)
    }

    /// Reads the items of `lane` in one of its `sections`, with little memory.
    pub(crate) fn reader(self, section: Section, lane: Lane) -> Reader<'a> {
        Reader::new(self.shelf(), section.range_of(lane), SCAN_BUFFER_BYTES)
    }

    /// Reads through `lane`, and hands each record and its offset on the shelf to `visit`, until
    /// that returns false. `size_of` finds the size of a record from its first `MAX_HEADER_BYTES`.
    pub(crate) fn scan(
        self,
        lane: Lane,
        size_of: impl Fn(&[u8]) -> usize,
        mut visit: impl FnMut(&[u8], u64) -> Result<bool>,
    ) -> Result<()> {
        for section in self.sections() {
            let section = section?;
            let mut reader = self.reader(section, lane);
            let mut offset = section.range_of(lane).start;

            while !reader.is_done() {
                let size = size_of(reader.peek(MAX_HEADER_BYTES)?);
                if !visit(reader.take(size)?, offset)? {
                    return Ok(());
                }
                offset += size as u64;
            }
        }
        Ok(())
    }
}

impl Loaded {
    /// Loads `sections` of `pile`, which have `len` bytes in all.
    pub(super) fn load(
        &mut self,
        pile: &Pile,
        sections: impl Iterator<Item = Result<Section>>,
        len: usize,
    ) -> Result<()> {
        assert!(u32::try_from(len).is_ok());
        self.bytes.reset(len + SLACK)?;
        self.bounds.clear();
        self.counts = [0; 2];

        let mut start = 0;
        for section in sections {
            let section = section?;
            let middle = start + section.bytes(Lane::Questions);
            let end = start + section.len();
            pile.read(section.offset(), &mut self.bytes[start..end])?;

            self.bounds.push([start, middle, end].map(|at| at as u32))?;
            for lane in Lane::BOTH {
                self.counts[lane as usize] += section.count(lane);
            }
            start = end;
        }
        Ok(())
    }

    /// All that is loaded, and `SLACK` bytes more.
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn count(&self, lane: Lane) -> usize {
        self.counts[lane as usize]
    }

    /// Where the items of `lane` lie in `bytes`, for each section.
    pub(crate) fn ranges(&self, lane: Lane) -> impl Iterator<Item = Range<usize>> + '_ {
        let range = move |bounds: &[u32; 3]| {
            bounds[lane as usize] as usize..bounds[lane as usize + 1] as usize
        };
        self.bounds.iter().map(range)
    }
}
