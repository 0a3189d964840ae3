//! Records in parts, with the route that gives their order back.
//!
//! A part is a stream of frames that hold whole records. An empty frame ends a section, in each
//! part and in the route.

use super::scatter::Scatter;
use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::memory::Memory;
use crate::solve::storage::stream::{Reader, Stream, Writer};
use crate::solve::text::record::Text;

pub(crate) struct Column<'a> {
    pub parts: Vec<Part<'a>>,
    pub route: Stream<'a>,
}

pub(crate) struct Part<'a> {
    pub records: Stream<'a>,
    pub count: u64,
}

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Keys,
    Pairs,
}

impl Kind {
    /// Takes a key off `records`, and its value if it has one.
    #[inline(always)]
    pub(crate) fn take<'a>(self, records: &mut &'a [u8]) -> (Text<'a>, Option<Text<'a>>) {
        (
            Text::take(records),
            (self == Self::Pairs).then(|| Text::take(records)),
        )
    }
}

/// A column that is being written.
pub(crate) struct Splitter<'a> {
    /// Each part's records, and their number.
    pub parts: Vec<(Writer<'a>, u64)>,
    route: Writer<'a>,
    /// A section ends once it has this many bytes, and the last one has `filled`.
    section_bytes: usize,
    filled: usize,
}

impl<'a> Splitter<'a> {
    pub(crate) fn new(store: &'a Memory, parts: usize, section_bytes: usize) -> Self {
        let parts = (0..parts).map(|_| (Writer::new(store), 0)).collect();
        Self {
            parts,
            route: Writer::new(store),
            section_bytes,
            filled: 0,
        }
    }

    pub(crate) fn add(&mut self, scatter: &Scatter) -> Result<()> {
        if scatter.route.is_empty() {
            return Ok(());
        }
        if self.filled >= self.section_bytes {
            self.end_section()?;
        }
        for ((writer, count), (records, more)) in self.parts.iter_mut().zip(scatter.groups()) {
            if more > 0 {
                writer.frame(records)?;
                *count += more;
                self.filled = self.filled.saturating_add(records.len());
            }
        }
        self.route.frame(&scatter.route)
    }

    fn end_section(&mut self) -> Result<()> {
        self.filled = 0;
        self.parts
            .iter_mut()
            .try_for_each(|(writer, _)| writer.frame::<u8>(&[]))?;
        self.route.frame::<u8>(&[])
    }

    pub(crate) fn finish(mut self) -> Result<Column<'a>> {
        self.end_section()?;
        let part = |(writer, count): (Writer<'a>, _)| {
            Ok(Part {
                records: writer.finish()?,
                count,
            })
        };
        let parts = self.parts.into_iter().map(part).collect::<Result<_>>()?;
        Ok(Column {
            parts,
            route: self.route.finish()?,
        })
    }
}

/// Adds frames to `buffer` until it has `enough` bytes. True if their section ended first.
#[inline(always)]
pub(crate) fn read_section(
    from: &mut Reader,
    buffer: &mut Buffer<u8>,
    enough: usize,
) -> Result<bool> {
    while buffer.len() < enough && !from.is_done() {
        if from.frame(buffer)? == 0 {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The part of each record of a column, in order.
pub(crate) struct Route<'a> {
    reader: Reader<'a>,
    left_in_frame: u64,
}

impl<'a> Route<'a> {
    pub(crate) fn new(route: &'a Stream) -> Self {
        Self {
            reader: route.reader(),
            left_in_frame: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn next_part(&mut self) -> Result<usize> {
        while self.left_in_frame == 0 {
            self.left_in_frame = u64::from_le_bytes(self.reader.array()?);
        }
        self.left_in_frame -= 1;
        self.reader.array().map(|[part]| part.into())
    }
}
