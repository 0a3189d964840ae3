//! The rows, read into the two columns of the join.

use super::rows::{self, Names};
use crate::solve::host::Host;
use crate::solve::io::error::Result;
use crate::solve::io::lines::Lines;
use crate::solve::io::reading::{Ending, Reading};
use crate::solve::join::column::Splitter;
use crate::solve::join::scatter::{Partition, Scatter, IDEAL_PART, MOST_PARTS};
use crate::solve::store::{Store, Stream, Writer};
use crate::solve::support::{pages::Pages, simd::positions};

/// The sizes to work in. They rest on a guess, and a wrong one costs only time.
pub(super) struct Sizes {
    pub parts: usize,
    pub block: usize,
    pub chunk: usize,
}

impl Sizes {
    /// For `count` rows like those in `sample`.
    pub(super) fn new(count: u64, sample: &[u8], memory: usize) -> Self {
        let sample = &sample[..sample.len().min(1 << 14)];
        let line = sample.len() / sample.iter().filter(|&&byte| byte == b'\n').count().max(1);
        let names = count.saturating_mul(line.max(40) as u64 - 18);
        // The blocks of both columns' writers take up to a third of the memory.
        let most_parts = (memory / 6 / (1 << 13)).clamp(4, MOST_PARTS);
        let parts = (names / IDEAL_PART.min(memory / 16) as u64).clamp(1, most_parts as u64);
        let block = (names / parts / 32)
            .clamp(1 << 12, 1 << 16)
            .min(memory as u64 / 6 / parts);
        let chunk = (parts << 11)
            .clamp(1 << 18, 1 << 19)
            .min(memory as u64 / 64);
        Self {
            parts: parts as usize,
            block: block as usize,
            chunk: chunk as usize,
        }
    }
}

/// The rows so far.
pub(super) struct Rows<'a> {
    /// Each passer, as a key.
    pub passers: Splitter<'a>,
    /// Each receiver, paired with their passer.
    pub receivers: Splitter<'a>,
    /// For each chunk: the number of its first line, and a frame with a bit set for each row's line.
    pub lines: Writer<'a>,
    store: &'a Store<'a>,
}

#[derive(Default)]
struct Parsed {
    passers: Scatter,
    receivers: Scatter,
    lines: Pages<u64>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(store: &'a Store, sizes: &Sizes) -> Self {
        let passers = Splitter::new(store, sizes.parts, sizes.chunk / 5, true);
        let receivers = Splitter::new(store, sizes.parts, usize::MAX, true);
        Self {
            passers,
            receivers,
            lines: store.writer(true),
            store,
        }
    }

    /// Reads `count` rows, or pauses at a repeat among them.
    pub(super) fn read(
        &mut self,
        lines: &mut Lines,
        count: u64,
        sizes: &Sizes,
        host: &impl Host,
    ) -> Result<Ending> {
        let (store, by) = (self.store, Partition::new(sizes.parts, 0));
        let mut watch = super::watch::Watch {
            store,
            expected: count,
            next_check: 2,
        };
        let (chunk_bytes, thread_bytes) = (sizes.chunk, 7 * sizes.chunk);
        Reading {
            chunk_bytes,
            thread_bytes,
            most_rows: count,
            most_chunks: usize::MAX,
        }
        .run(
            lines,
            host,
            |names: &mut Names, chunk, parsed: &mut Parsed| {
                store.catch_up()?;
                let text = chunk.rest;
                let read = rows::read(chunk, names, &mut parsed.lines);
                let Names { passers, receivers } = names;
                parsed.passers.fill(by, text, passers, &[])?;
                parsed.receivers.fill(by, text, receivers, passers)?;
                read
            },
            |parsed, lines| {
                self.passers.add(&parsed.passers)?;
                self.receivers.add(&parsed.receivers)?;
                self.lines.write(&lines.number().to_le_bytes())?;
                self.lines.frame(&parsed.lines)?;
                if watch.sees_a_repeat([&mut self.passers, &mut self.receivers], host)? {
                    return Ok(false);
                }
                Ok(true)
            },
        )
    }
}

/// The line of a row, from what `Rows::lines` holds.
pub(super) fn line_of(mut row: u64, lines: &Stream) -> Result<u64> {
    let (mut reader, mut bits) = (lines.reader(), Pages::<u64>::default());
    loop {
        let first = u64::from_le_bytes(reader.array()?);
        bits.clear();
        reader.frame(&mut bits)?;
        for (at, &word) in (0..).zip(bits.iter()) {
            match positions(word).nth(row.min(64) as usize) {
                Some(bit) => return Ok(first + 64 * at + bit as u64),
                None => row -= u64::from(word.count_ones()),
            }
        }
    }
}
