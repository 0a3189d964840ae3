//! The *log* of a stretch: its first list and its steps, chunk by chunk.
//!
//! ```text
//! a chunk of the list    │ how many records │ frame: for each word, the number of its record │
//! a chunk of commands    │ how many records │ frame: steps                                   │
//! ```
//!
//! If each word of the list has a record of its own, the frame is empty.

use super::step::Step;
use super::words::Ranks;
use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::memory::Memory;
use crate::solve::pile::Pile;
use crate::solve::stream::{Reader, Writer};

/// What is known of a log without reading it.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    first_len: usize,
    steps: u64,
    /// How often those steps add a word, look one up, and sort.
    additions: u64,
    look_ups: u64,
    sorts: u64,
    /// The commands that were skipped, whose words have records all the same.
    skipped: u64,
    /// The memory that the largest chunk takes as it is read.
    chunk_bytes: usize,
}

impl Summary {
    /// The length of the list before the first step.
    pub(super) fn first_len(self) -> usize {
        self.first_len
    }

    pub(super) fn steps(self) -> u64 {
        self.steps
    }

    /// How many copies of words are ever in the list, at most.
    pub(super) fn copies(self) -> u64 {
        self.first_len as u64 + self.additions
    }

    /// How often the list and the commands name a word, at most.
    pub(super) fn max_names(self) -> u64 {
        self.copies() + self.look_ups + self.skipped
    }

    pub(super) fn looks_up(self) -> bool {
        self.look_ups > 0
    }

    pub(super) fn sorts(self) -> bool {
        self.sorts > 0
    }

    pub(super) fn chunk_bytes(self) -> usize {
        self.chunk_bytes
    }
}

pub(super) struct LogWriter<'a> {
    frames: Writer<'a>,
    list_chunks: u64,
    summary: Summary,
    /// The most records that a chunk with a frame has had, and the longest frame.
    max_records: usize,
    max_frame_bytes: usize,
}

impl<'a> LogWriter<'a> {
    pub(super) fn new(memory: &'a Memory<'a>) -> Self {
        Self {
            frames: Writer::new(memory),
            list_chunks: 0,
            summary: Summary::default(),
            max_records: 0,
            max_frame_bytes: 0,
        }
    }

    pub(super) fn summary(&self) -> Summary {
        Summary {
            chunk_bytes: self.max_records * size_of::<u32>() + self.max_frame_bytes,
            ..self.summary
        }
    }

    /// Adds a word to the list for each of the next `records`.
    pub(super) fn add_list_of_records(&mut self, records: usize) -> Result<()> {
        assert_eq!(self.summary.steps, 0);
        self.list_chunks += 1;
        self.summary.first_len += records;
        self.frames.write(&(records as u64).to_le_bytes())?;
        self.frames.frame::<u32>(&[])
    }

    /// Adds words to the list, as `numbers` among the next `records`.
    pub(super) fn add_list(&mut self, records: usize, numbers: &[u32]) -> Result<()> {
        if numbers.len() == records {
            return self.add_list_of_records(records);
        }
        assert_eq!(self.summary.steps, 0);
        self.list_chunks += 1;
        self.summary.first_len += numbers.len();
        self.add_chunk(records, numbers)
    }

    /// Adds `steps`, whose words are numbers among the next `records`. Their chunk had `skipped` more.
    pub(super) fn add_steps(
        &mut self,
        records: usize,
        steps: &[Step],
        skipped: usize,
    ) -> Result<()> {
        let summary = &mut self.summary;
        summary.skipped += skipped as u64;
        summary.steps += steps.len() as u64;
        for step in steps {
            summary.additions += u64::from(step.adds_word());
            summary.look_ups += step.look_up_count() as u64;
            summary.sorts += u64::from(step.is_sort());
        }
        self.add_chunk(records, steps)
    }

    fn add_chunk<T: bytemuck::Pod>(&mut self, records: usize, items: &[T]) -> Result<()> {
        self.max_records = self.max_records.max(records);
        self.max_frame_bytes = self.max_frame_bytes.max(size_of_val(items));
        self.frames.write(&(records as u64).to_le_bytes())?;
        self.frames.frame(items)
    }

    /// `ranks` has the rank of each record.
    pub(super) fn into_reader(self, ranks: Ranks<'a>) -> Result<LogReader<'a>> {
        Ok(LogReader {
            frames: self.frames.finish()?.into_reader(),
            list_chunks: self.list_chunks,
            ranks,
            table: Buffer::default(),
        })
    }
}

/// Gives the log with ranks for words, and frees what it has given.
pub(super) struct LogReader<'a> {
    frames: Reader<'a>,
    list_chunks: u64,
    ranks: Ranks<'a>,
    /// The ranks of the records of one chunk.
    table: Buffer<u32>,
}

impl<'a> LogReader<'a> {
    /// The list before the first step. It must be read first.
    pub(super) fn first_list(&mut self, memory: &'a Memory<'a>) -> Result<Pile<'a>> {
        let piece_len = memory.plan().list_piece_bytes() / size_of::<u32>();
        let mut list = Writer::new(memory);
        let mut words = Buffer::<u32>::default();

        for _ in 0..self.list_chunks {
            let records = self.record_count()?;
            words.clear();
            if self.frames.frame(&mut words)? > 0 {
                self.ranks.next(records, &mut self.table)?;
                let table = &self.table[..];
                words
                    .iter_mut()
                    .for_each(|word| *word = table[*word as usize]);
                list.write(bytemuck::cast_slice(&words))?;
                continue;
            }

            // The frame is empty, so the list is the records themselves, in order.
            for start in (0..records).step_by(piece_len) {
                self.ranks
                    .next(piece_len.min(records - start), &mut self.table)?;
                list.write(bytemuck::cast_slice(&self.table))?;
            }
        }
        Ok(list.finish()?.into_pile())
    }

    /// Fills `steps` with those of the next chunk. False after the last.
    pub(super) fn next_steps(&mut self, steps: &mut Buffer<Step>) -> Result<bool> {
        if self.frames.is_done() {
            return Ok(false);
        }
        let records = self.record_count()?;
        self.ranks.next(records, &mut self.table)?;
        steps.clear();
        self.frames.frame(steps)?;

        if records > 0 {
            let table = &self.table[..];
            for step in steps.iter_mut() {
                *step = step.renumbered(|word| table[word as usize]);
            }
        }
        Ok(true)
    }

    fn record_count(&mut self) -> Result<usize> {
        Ok(u64::from_le_bytes(self.frames.array()?) as usize)
    }
}
