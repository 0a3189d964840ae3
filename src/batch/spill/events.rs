//! Passes and catches, as they are kept on disk in line order.

use super::store::{Reader, Stream, Writer};
use crate::solve::error::Result;
use crate::solve::key::{Hasher, Key};

pub const BATCH: usize = 64;
/// A batch ends once its names take this much, so that long ones do not swell it.
const BATCH_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, Default)]
pub struct Event<'a> {
    pub line: u64,
    pub person: Key<'a>,
    /// Who passed to `person`. With none, `person` passes.
    pub caught_from: Option<&'a [u8]>,
}

pub struct EventWriter {
    writer: Writer,
    line: u64,
}

impl EventWriter {
    pub fn new(writer: Writer) -> Self {
        Self { writer, line: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, event: Event) -> Result<()> {
        let step = event.line - std::mem::replace(&mut self.line, event.line);
        self.writer.number(step << 1 | u64::from(event.caught_from.is_some()))?;
        self.writer.text(event.person.text)?;
        event.caught_from.map_or(Ok(()), |passer| self.writer.text(passer))
    }

    pub fn finish(self) -> Result<Stream> {
        self.writer.finish()
    }
}

/// Hands the events of `stream` to `take` in batches, for as long as it returns true.
/// `texts` is room for their names.
pub fn read(
    stream: Stream,
    texts: &mut Vec<u8>,
    mut take: impl FnMut(&[Event]) -> Result<bool>,
) -> Result<()> {
    let (mut reader, hasher, mut line) = (Reader::new(stream), Hasher::seeded(), 0);
    let mut spans = Vec::with_capacity(BATCH);
    while !reader.is_done() {
        let mut end = 0;
        while spans.len() < BATCH && end < BATCH_BYTES && !reader.is_done() {
            let (header, start) = (reader.number()?, end);
            let middle = reader.text(texts, start)?;
            end = if header & 1 == 1 { reader.text(texts, middle)? } else { middle };
            line += header >> 1;
            spans.push((line, start, middle, end));
        }
        let mut batch = [Event::default(); BATCH];
        for (event, &(line, start, middle, end)) in batch.iter_mut().zip(&spans) {
            let caught_from = (end > middle).then(|| &texts[middle..end]);
            *event = Event { line, person: hasher.key(&texts[start..middle]), caught_from };
        }
        if !take(&batch[..spans.len()])? {
            break;
        }
        spans.clear();
    }
    Ok(())
}
