//! Passes and catches, as they are kept on disk in line order.
//!
//! An event is a header of four bytes, the person's name and, for a catch, the passer's. The header
//! holds the two lengths and the lines since the last event, in fields that rarely overflow. The
//! value of a field that does follows the header, in eight bytes.

use super::store::{Stream, Writer};
use crate::solve::io::error::Result;
use crate::solve::support::key::Key;
use std::ops::Range;

/// The shift and the greatest value of each field.
const FIELDS: [(u32, u64); 3] = [(1, 0x1FF), (10, 0x1FF), (19, 0x1FFF)];
/// The bit that the fields leave free, for the join to use in an event's first byte.
pub(crate) const MARK: u8 = 1;

#[derive(Clone, Copy)]
pub(crate) struct Event<'a> {
    pub line: u64,
    pub person: Key<'a>,
    /// Who passed to `person`. Empty if `person` passes.
    pub caught_from: &'a [u8],
}

pub(crate) struct EventWriter {
    writer: Writer,
    line: u64,
}

impl EventWriter {
    pub(crate) fn new(writer: Writer) -> Self {
        Self { writer, line: 0 }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, Event { line, person, caught_from }: Event) -> Result<()> {
        let step = line - std::mem::replace(&mut self.line, line);
        let values = [person.text.len() as u64, caught_from.len() as u64, step];
        let fields = values.into_iter().zip(FIELDS);
        let header: u64 =
            fields.clone().map(|(value, (shift, most))| value.min(most) << shift).sum();
        self.writer.bytes(&(header as u32).to_le_bytes())?;
        for (value, _) in fields.filter(|&(value, (_, most))| value >= most) {
            self.writer.bytes(&value.to_le_bytes())?;
        }
        self.writer.bytes(person.text)?;
        if !caught_from.is_empty() {
            self.writer.bytes(caught_from)?;
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Stream> {
        self.writer.finish()
    }
}

/// Where the parts of one event lie in a run of them.
pub(crate) struct Layout {
    pub start: usize,
    pub person: Range<usize>,
    /// Ends where the event does.
    pub caught_from: Range<usize>,
    /// The lines since the event before.
    pub step: u64,
}

impl Layout {
    /// The event at `start`, if all of it is in `bytes`.
    #[inline(always)]
    pub(crate) fn at(bytes: &[u8], start: usize) -> Option<Self> {
        let header = u64::from(u32::from_le_bytes(*bytes[start..].first_chunk()?));
        let mut at = start + size_of::<u32>();
        let mut values = FIELDS.map(|(shift, most)| header >> shift & most);
        for (value, (_, most)) in values.iter_mut().zip(FIELDS) {
            if *value == most {
                *value = u64::from_le_bytes(*bytes[at..].first_chunk()?);
                at += size_of::<u64>();
            }
        }
        let middle = at + values[0] as usize;
        let end = middle + values[1] as usize;
        let layout = Self { start, person: at..middle, caught_from: middle..end, step: values[2] };
        (end <= bytes.len()).then_some(layout)
    }

    /// The whole events from `start` on.
    #[inline(always)]
    pub(crate) fn all(bytes: &[u8], mut start: usize) -> impl Iterator<Item = Self> + '_ {
        std::iter::from_fn(
            #[inline(always)]
            move || Self::at(bytes, start).inspect(|event| start = event.caught_from.end),
        )
    }

    pub(crate) fn is_catch(&self) -> bool {
        !self.caught_from.is_empty()
    }
}
