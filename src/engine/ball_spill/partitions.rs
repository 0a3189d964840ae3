//! Events split by person, and their answers merged back into row order.

use super::events::{Event, EventWriter};
use super::store::{Reader, Store, Stream, Writer};
use crate::solve::io::error::Result;
use crate::solve::support::key::mix;
use std::sync::Arc;

/// One byte names a partition.
pub(crate) const FAN_OUT: usize = 256;

pub(crate) struct Splitter {
    writers: Vec<EventWriter>,
    route: Writer,
    depth: u64,
}

/// A stream for each partition: of events at first, and of answers once they are joined.
pub(crate) struct Partitions {
    pub streams: Vec<Stream>,
    /// The partition of each pass, in row order.
    pub route: Stream,
    /// How many splits lie above this one.
    pub depth: u64,
}

impl Splitter {
    pub(crate) fn new(store: &Arc<Store>, depth: u64) -> Self {
        let writers = (0..FAN_OUT).map(|_| EventWriter::new(Writer::new(store))).collect();
        Self { writers, route: Writer::new(store), depth }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, event: Event) -> Result<()> {
        // Mixed anew at each depth, and so unrelated to the bits that a partition's table uses.
        let factor = 0x9E37_79B9_7F4A_7C15_u64.wrapping_mul(2 * self.depth + 1);
        let partition = (mix(event.person.hash, factor) >> 24) as u8;
        if event.caught_from.is_empty() {
            self.route.byte(partition)?;
        }
        self.writers[usize::from(partition)].add(event)
    }

    pub(crate) fn finish(self) -> Result<Partitions> {
        let streams = self.writers.into_iter().map(EventWriter::finish).collect::<Result<_>>()?;
        Ok(Partitions { streams, route: self.route.finish()?, depth: self.depth })
    }
}

#[inline(always)]
pub(crate) fn write_answer(answers: &mut Writer, from: &[u8], to: &[u8]) -> Result<()> {
    answers.text(from)?;
    answers.text(to)
}

impl Partitions {
    /// Calls `visit` with each answer in row order: a passer, and whoever passed to them.
    pub(crate) fn merge(self, mut visit: impl FnMut(&[u8], &[u8]) -> Result<()>) -> Result<()> {
        let mut readers: Vec<_> = self.streams.into_iter().map(Reader::new).collect();
        let (mut route, mut names) = (Reader::new(self.route), Vec::new());
        while !route.is_done() {
            let reader = &mut readers[usize::from(route.byte()?)];
            let middle = reader.text(&mut names, 0)?;
            let end = reader.text(&mut names, middle)?;
            visit(&names[..middle], &names[middle..end])?;
        }
        Ok(())
    }
}
